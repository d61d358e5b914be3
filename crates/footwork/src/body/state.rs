use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::geometry::Frame;
use crate::level::{Keys, Mask};

/// Where a body is and how it moves. A game fills one in each frame, or lets [`Physics`](crate::Physics) move it.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Body {
    /// The origin, as the profile defines it.
    pub position: Vec3,
    /// In units a second.
    pub velocity: Vec3,
    /// It stands on a floor.
    pub on_ground: bool,
    /// It is crouched.
    pub crouched: bool,
    /// Starts at 100. Lava, slime, hazards, crushers and drowning take from it; falls do not.
    pub health: f32,
    /// The keys that it holds. A route fetches those that it lacks.
    ///
    /// A saved [`Sim`](crate::Sim) keeps them. `serde` leaves them out of a body, whose layout is fixed: a game that
    /// stores bodies that way stores this field beside them.
    #[serde(skip)]
    pub keys: Keys,
    /// The surface underfoot, which may be too steep to stand on.
    pub(crate) surface: Option<Surface>,
    pub(crate) depth: Depth,
    pub(crate) liquid: Mask,
    pub(crate) on_ladder: bool,
    pub(crate) jump_held: bool,
    pub(crate) lock: Option<(Lock, f32)>,
    pub(crate) seconds_submerged: f32,
    /// The mover that it ran into during its last step.
    pub(crate) bumped: Option<u16>,
    /// How far it was moved from where the game has it, to make room for its box.
    #[serde(skip)]
    pub(crate) shift: Vec3,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Surface {
    pub normal: Vec3,
    pub slick: bool,
    pub mover: Option<u16>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Depth {
    Dry,
    Wading,
    Swimming,
    Submerged,
}

/// A short spell in which collisions take no speed from the body.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Lock {
    HardLanding,
    /// It has no grip either.
    Stunned,
    /// It has no control either.
    WaterJump,
}

impl Body {
    /// A body at rest.
    pub fn at(position: impl Into<Vec3>) -> Self {
        Self {
            position: position.into(),
            velocity: Vec3::ZERO,
            on_ground: false,
            crouched: false,
            health: 100.0,
            keys: Keys::NONE,
            surface: None,
            depth: Depth::Dry,
            liquid: Mask::NONE,
            on_ladder: false,
            jump_held: false,
            lock: None,
            seconds_submerged: 0.0,
            bumped: None,
            shift: Vec3::ZERO,
        }
    }

    pub(crate) fn is_finite(&self) -> bool {
        self.position.abs().cmplt(Vec3::splat(1e9)).all() && self.velocity.abs().cmplt(Vec3::splat(1e9)).all()
    }

    pub(crate) fn swims(&self) -> bool {
        self.depth >= Depth::Swimming
    }

    pub(crate) fn is_locked(&self, lock: Lock) -> bool {
        self.lock.is_some_and(|(held, _)| held == lock)
    }

    pub(crate) fn has_grip(&self) -> bool {
        self.on_ground && !self.is_locked(Lock::Stunned) && !self.surface.is_some_and(|surface| surface.slick)
    }

    /// The mover that it stands on.
    pub(crate) fn riding(&self) -> Option<u16> {
        self.surface.filter(|_| self.on_ground)?.mover
    }

    pub(crate) fn inward(self, frame: Frame) -> Self {
        Self { position: frame.inward(self.position), velocity: frame.inward(self.velocity), ..self }
    }

    pub(crate) fn outward(self, frame: Frame) -> Self {
        Self { position: frame.outward(self.position), velocity: frame.outward(self.velocity), ..self }
    }
}
