//! What aim answers.

use std::fmt;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::trajectory::Trajectory;
use super::{Impact, Struck};

/// One frame's aim.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Shot {
    /// The kind of shot that is clear, or why none is.
    pub outcome: Result<ShotKind, NoShot>,
    /// The unit direction of the clear shot. If there is none, the best direction: the low arc to the target's
    /// middle, or straight at it if that is out of range.
    pub direction: Vec3,
    /// The seconds until the clear shot lands. Zero for a hitscan weapon, and if there is no shot.
    pub seconds: f32,
    /// Where the weapon points: `direction`, as well as the [`Skill`](crate::Skill) allows.
    pub facing: Vec3,
    /// Whether to fire along `facing` now.
    pub fire: bool,
}

/// How a clear shot reaches its target.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ShotKind {
    /// In a straight line, or by the low arc.
    Direct,
    /// By the high arc.
    HighArc,
    /// By bursting on a surface near it.
    Splash,
}

/// Why there is no shot.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum NoShot {
    /// Something is in the way: an ally, if one stopped any shot that was tried; otherwise what stopped the first.
    Blocked(Impact),
    /// The shot cannot get there: the target is too far, too high or too fast.
    OutOfRange,
    /// The arc would rise more than the weapon's [`height_ratio`](crate::Weapon::height_ratio) allows.
    TooHigh,
    /// The blast would reach the shooter.
    OwnBlast,
    /// A number in the muzzle, the weapon or the target is not finite, or is negative where it may not be.
    InvalidInput,
}

impl NoShot {
    pub(super) fn is_ally(&self) -> bool {
        matches!(self, Self::Blocked(impact) if impact.struck.is_ally())
    }
}

impl fmt::Display for NoShot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Blocked(Impact { struck, position: at, .. }) => {
                match struck {
                    Struck::Level => write!(f, "blocked by the level"),
                    Struck::Mover(mover) => write!(f, "blocked by mover {}", mover.number()),
                    Struck::Ally(ally) => write!(f, "blocked by ally {}", ally.0),
                    Struck::Thing(thing) => write!(f, "blocked by thing {}", thing.0),
                }?;
                write!(f, " at ({:.1}, {:.1}, {:.1})", at.x, at.y, at.z)
            }
            Self::OutOfRange => f.write_str("the target is out of range"),
            Self::TooHigh => f.write_str("the arc would rise too high"),
            Self::OwnBlast => f.write_str("the blast would reach the shooter"),
            Self::InvalidInput => f.write_str("the muzzle, weapon or target is negative or not finite"),
        }
    }
}

impl std::error::Error for NoShot {}

/// A shot that was tried, for a debug view.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct TestedShot {
    /// Why it would not do, or `None` if it was clear.
    pub refusal: Option<NoShot>,
    /// Whether it is the one that was chosen.
    pub chosen: bool,
    pub(super) path: Trajectory,
    pub(super) end: f32,
}

impl TestedShot {
    /// A point of its line or arc: the muzzle at 0, and where it stopped at 1.
    pub fn point(&self, share: f32) -> Vec3 {
        self.path.at(self.end * share)
    }
}
