use glam::Vec3;
use serde::{Deserialize, Serialize};
use smallvec::{SmallVec, smallvec};

use crate::body::Physique;
use crate::geometry::{Aabb, flat};
use crate::level::data::LevelData;

/// All that a [`Pilot`](super::Pilot) needs to take a link: a run-up, perhaps a jump, and a row of places to make for.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Manoeuvre {
    /// Where it was proven from, at rest.
    pub start: Vec3,
    /// Where the body jumps, or leaves the ledge.
    pub takeoff: Vec3,
    /// The fastest that it may go at the take-off.
    pub speed: f32,
    pub jumps: bool,
    pub crouches: bool,
    /// Never empty. The last is where it ends.
    pub aims: SmallVec<[Aim; 3]>,
    /// The movers that the start and the end ride on.
    pub start_deck: Option<u16>,
    pub end_deck: Option<u16>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Aim {
    pub point: Vec3,
    pub until: Until,
    /// In the air, the body coasts while it rises faster than this. That takes it past overhangs.
    pub steer_below: f32,
    /// The point is to be passed on the way up, not on the way down.
    pub rising: bool,
}

/// What ends the pursuit of an [`Aim`].
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Until {
    Standing,
    Swimming,
    /// This pad or teleporter takes the body.
    Carried(u32),
    OnLadder,
    /// The body's box touches this one.
    Touching(Aabb),
}

impl Aim {
    pub fn new(point: Vec3, until: Until) -> Self {
        Self { point, until, steer_below: f32::MAX, rising: false }
    }

    /// No steering at all: wherever the flight ends is right.
    pub fn coasting(point: Vec3) -> Self {
        Self { steer_below: f32::MIN, ..Self::new(point, Until::Standing) }
    }
}

impl Manoeuvre {
    pub fn new(physique: &Physique, start: Vec3, takeoff: Vec3, jumps: bool, aim: Aim) -> Self {
        let aims = smallvec![aim];
        let mut manoeuvre = Self {
            start,
            takeoff,
            speed: 0.0,
            jumps,
            crouches: false,
            aims,
            start_deck: None,
            end_deck: None,
        };
        manoeuvre.fit_speed(physique, Vec3::ZERO);
        manoeuvre
    }

    /// Sets the take-off speed so that the body does not overshoot its first aim, which movers have put `shift`
    /// farther away.
    pub fn fit_speed(&mut self, physique: &Physique, shift: Vec3) {
        let leap = self.aims[0].point + shift - self.takeoff;
        let flight = physique.seconds_to_land(if self.jumps { physique.jump_speed } else { 0.0 }, leap.z);
        self.speed = match flight {
            Some(seconds) if self.jumps || -leap.z > physique.step_height => (flat(leap).length() / seconds
                + 0.3 * physique.air_control() * seconds)
                .min(physique.run_speed),
            _ => physique.run_speed,
        };
    }

    #[must_use]
    pub fn then(&self, aim: Aim) -> Self {
        let mut longer = self.clone();
        longer.aims.push(aim);
        longer
    }

    pub fn last_aim(&self) -> &Aim {
        &self.aims[self.aims.len() - 1]
    }

    pub fn end(&self) -> Vec3 {
        self.last_aim().point
    }

    /// Whether one that was read from a file is whole, and names only what the level has.
    pub fn fits(&self, level: &LevelData) -> bool {
        let is_valid = |aim: &Aim| match aim.until {
            Until::Carried(trigger) => (trigger as usize) < level.triggers.len(),
            _ => aim.point.is_finite(),
        };
        let mut decks = [self.start_deck, self.end_deck].into_iter().flatten();
        !self.aims.is_empty()
            && self.aims.iter().all(is_valid)
            && decks.all(|deck| usize::from(deck) < level.movers.len())
    }

    pub fn has_deck(&self) -> bool {
        self.start_deck.or(self.end_deck).is_some()
    }
}
