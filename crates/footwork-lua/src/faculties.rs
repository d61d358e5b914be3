//! What a script keeps outside Lua: its clock, randomness, steering and aim.

use footwork::{Aimer, Intent, Nav, Steering, Vec3};

use crate::Event;

#[derive(Debug)]
pub(crate) struct Faculties {
    pub clock: f64,
    pub state_began: f64,
    /// The state of a SplitMix64 generator. It is saved, so the sequence must never change.
    pub random: u64,
    pub steering: Steering,
    pub aimer: Aimer,
    pub is_animating: bool,
    pub this_frame: Output,
    pub has_steered_before: bool,
    pub has_aimed_before: bool,
    pub events: Vec<Event>,
}

/// What a script lays over its agent's intent.
#[derive(Debug, Default)]
pub(crate) struct Output {
    pub steered: Option<Intent>,
    pub aimed: Option<Vec3>,
    /// The agent's move depends on where it looks.
    pub needs_view: bool,
}

impl Faculties {
    pub fn new(nav: &Nav, seed: u64) -> Result<Self, footwork::Error> {
        Ok(Self {
            clock: 0.0,
            state_began: 0.0,
            // Steering draws from the same generator.
            random: !seed,
            steering: Steering::new(nav.profile(), nav.level().up_axis(), seed)?,
            aimer: Aimer::new(seed),
            is_animating: false,
            this_frame: Output::default(),
            has_steered_before: false,
            has_aimed_before: false,
            events: Vec::new(),
        })
    }

    pub fn begin_frame(&mut self) {
        let last = std::mem::take(&mut self.this_frame);
        (self.has_steered_before, self.has_aimed_before) = (last.steered.is_some(), last.aimed.is_some());
        self.events.clear();
    }

    /// From 0 up to, but not including, 1.
    pub fn draw(&mut self) -> f64 {
        self.random = self.random.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.random ^ (self.random >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ (mixed >> 31)) >> 11) as f64 / (1u64 << 53) as f64
    }
}
