//! A game's own movement step, in place of the profile's physics.

use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use glam::Vec3;

use super::Scene;
use crate::body::{Body, Intent};
use crate::error::{Result, ensure};

const LONGEST_NAME: usize = 64;

type Step = dyn Fn(&mut Body, &Intent, f32) + Send + Sync;

/// A game's own character controller, for the compiler to prove links with, and for agents to rehearse them with.
/// Give it to [`CompileOptions::movement`](crate::CompileOptions::movement). Cheap to clone.
#[derive(Clone)]
pub struct Movement {
    name: Arc<str>,
    step: Arc<Step>,
}

// A step is to keep no state, so a panic in one leaves nothing half done.
impl UnwindSafe for Movement {}
impl RefUnwindSafe for Movement {}

impl Movement {
    /// `step` moves a body by an intent for some seconds, in the game's axes and units. It sets the body's `position`,
    /// `velocity` and `on_ground`, and `crouched` if it can crouch.
    ///
    /// It is called from any thread, for bodies that are only imagined, so its result must follow from its arguments
    /// alone. It collides with the level's fixed solids and nothing else: close to a door, a lift or a thing, the
    /// profile's physics stand in. footwork applies pads, teleporters and hazards after it.
    ///
    /// `name` is how a `.nav` file knows it, so change the name whenever the step changes. It has up to 64 ASCII
    /// letters, digits, spaces and any of `.-_/+:`.
    pub fn new(name: &str, step: impl Fn(&mut Body, &Intent, f32) + Send + Sync + 'static) -> Self {
        Self { name: name.into(), step: Arc::new(step) }
    }

    /// The name that it was given.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn validate(&self) -> Result<()> {
        let is_plain = |letter: char| letter.is_ascii_alphanumeric() || " .-_/+:".contains(letter);
        ensure!(
            (1..=LONGEST_NAME).contains(&self.name.len()) && self.name.chars().all(is_plain),
            "a movement's name is 1 to {LONGEST_NAME} ASCII letters, digits, spaces and any of .-_/+:, not {:?}",
            self.name
        );
        Ok(())
    }
}

impl fmt::Debug for Movement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Movement").field("name", &self.name).finish_non_exhaustive()
    }
}

impl<'a> Scene<'a> {
    /// The game's movement, unless the body could meet something in this frame that only the scene has.
    #[inline]
    pub fn movement_for(&self, body: &Body, seconds: f32) -> Option<&'a Movement> {
        let (movement, physique) = (self.setting.movement.as_ref()?, self.physique());
        let reach = (body.velocity.length() + physique.run_speed) * seconds + physique.step_height;
        let around = self.box_of(body).padded(Vec3::splat(reach));
        let level = &self.setting.level;
        let meets_mover = (0..self.movers.len() as u16).any(|mover| {
            level.mover_reach[usize::from(mover)].overlaps(around)
                && self.is_solid(mover)
                && level.mover_solids[usize::from(mover)].bounds.shifted(self.offset(mover)).overlaps(around)
        });
        (!meets_mover && !self.blockers.iter().any(|blocker| blocker.overlaps(around))).then_some(movement)
    }

    /// Says whether the step gave a body that makes sense. If not, the body stays as it was.
    pub(super) fn move_by(
        &mut self,
        movement: &Movement,
        body: &mut Body,
        intent: &Intent,
        seconds: f32,
    ) -> bool {
        let frame = self.setting.frame;
        let mut given =
            Body { position: body.position - body.shift, shift: Vec3::ZERO, ..*body }.outward(frame);
        (movement.step)(&mut given, &intent.outward(frame), seconds);
        let Body { position, velocity, on_ground, crouched, .. } = given.inward(frame);
        let moved = Body { position, velocity, on_ground, crouched, lock: None, bumped: None, ..*body };
        if moved.is_finite() {
            *body = moved;
            self.take_in(body);
        }
        moved.is_finite()
    }
}
