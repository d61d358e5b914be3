//! Doors, lifts, buttons and platforms: solids that move by fixed rules.

use std::f32::consts::TAU;

use glam::Vec3;
use serde::{Deserialize, Serialize};
use smallvec::{SmallVec, smallvec};

use super::data::{Solid, check_amount, check_points};
use crate::error::{Result, ensure};
use crate::geometry::Aabb;

/// Names a door, lift, button or platform of one level.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct MoverId(pub(crate) u32);

impl MoverId {
    /// The mover that a level file knows by this number: in a `.bsp`, the number of its brush model.
    pub fn from_number(number: u32) -> Self {
        Self(number)
    }

    /// The number that the level knows it by.
    pub fn number(self) -> u32 {
        self.0
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Mover {
    pub number: u32,
    /// Where they are when the mover's offset is zero.
    pub solids: Vec<Solid>,
    pub motion: Motion,
    /// It kills what blocks it, where another would turn back.
    pub crushes: bool,
}

/// How a mover's offset changes.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) enum Motion {
    Shuttle(Shuttle),
    /// A sine wave, `phase` of a period behind the clock.
    Wave {
        centre: Vec3,
        amplitude: Vec3,
        period: f32,
        phase: f32,
    },
    /// Round and round a list of corners.
    Path(Vec<Corner>),
    /// Turns on the spot. It stays within `reach`, and is treated as a hazard.
    Spin {
        reach: Aabb,
    },
}

/// Rests until a switch starts it, travels, waits and comes back.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Shuttle {
    pub rest: Vec3,
    pub away: Vec3,
    pub seconds: f32,
    /// Seconds away before it returns. Infinite if it never does.
    pub wait: f32,
    /// The wait starts again whenever a body touches it.
    pub waits_for_riders: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Corner {
    pub offset: Vec3,
    pub wait: f32,
    pub seconds_to_next: f32,
}

impl Motion {
    /// The seconds after which a mover that runs by itself repeats.
    pub fn period(&self) -> Option<f32> {
        match self {
            Self::Wave { period, .. } => Some(*period),
            Self::Path(corners) => {
                Some(corners.iter().map(|corner| corner.wait + corner.seconds_to_next).sum())
            }
            Self::Shuttle(_) | Self::Spin { .. } => None,
        }
    }

    /// The offset at `clock`: seconds into the period, or the share of a shuttle's travel.
    pub fn offset_at(&self, clock: f32) -> Vec3 {
        match self {
            Self::Shuttle(shuttle) => shuttle.rest + (shuttle.away - shuttle.rest) * clock,
            Self::Wave { centre, amplitude, period, phase } => {
                centre + amplitude * libm::sinf((clock / period - phase) * TAU)
            }
            Self::Path(corners) => {
                let mut left = clock;
                for (i, corner) in corners.iter().enumerate() {
                    left -= corner.wait;
                    if left < corner.seconds_to_next {
                        let next = corners[(i + 1) % corners.len()].offset;
                        return corner.offset
                            + (next - corner.offset) * (left / corner.seconds_to_next).max(0.0);
                    }
                    left -= corner.seconds_to_next;
                }
                corners[0].offset
            }
            Self::Spin { .. } => Vec3::ZERO,
        }
    }

    /// The offsets between which it travels in straight lines.
    pub fn stops(&self) -> SmallVec<[Vec3; 4]> {
        match self {
            Self::Shuttle(shuttle) => smallvec![shuttle.rest, shuttle.away],
            Self::Wave { centre, amplitude, .. } => smallvec![centre - amplitude, centre + amplitude],
            Self::Path(corners) => corners.iter().map(|corner| corner.offset).collect(),
            Self::Spin { .. } => smallvec![Vec3::ZERO],
        }
    }
}

impl Mover {
    pub fn bounds(&self) -> Aabb {
        Aabb::of_boxes(self.solids.iter().map(|solid| solid.piece.bounds()))
    }

    /// All the space that it ever takes.
    pub fn reach(&self) -> Aabb {
        match &self.motion {
            Motion::Spin { reach } => *reach,
            motion => Aabb::of_points(motion.stops()).swept_by(self.bounds()),
        }
    }

    pub fn shuttle(&self) -> Option<&Shuttle> {
        match &self.motion {
            Motion::Shuttle(shuttle) => Some(shuttle),
            _ => None,
        }
    }

    pub fn scaled(&self, by: f32) -> Self {
        let mut motion = self.motion.clone();
        match &mut motion {
            Motion::Shuttle(shuttle) => (shuttle.rest, shuttle.away) = (shuttle.rest * by, shuttle.away * by),
            Motion::Wave { centre, amplitude, .. } => (*centre, *amplitude) = (*centre * by, *amplitude * by),
            Motion::Path(corners) => corners.iter_mut().for_each(|corner| corner.offset *= by),
            Motion::Spin { reach } => *reach = reach.scaled(by),
        }
        Self { solids: self.solids.iter().map(|solid| solid.scaled(by)).collect(), motion, ..*self }
    }

    pub fn validate(&self) -> Result<()> {
        ensure!(!self.solids.is_empty(), "it has no solids");
        self.solids.iter().try_for_each(|solid| solid.piece.validate())?;
        match &self.motion {
            Motion::Shuttle(shuttle) => {
                ensure!(
                    shuttle.seconds > 0.0 && shuttle.seconds.is_finite(),
                    "its speed and travel must be above zero"
                );
                ensure!(shuttle.wait >= 0.0, "its wait must be zero or more, not {}", shuttle.wait);
            }
            Motion::Wave { phase, .. } => {
                ensure!(phase.is_finite(), "its phase is not a finite number");
            }
            Motion::Path(corners) => {
                ensure!(corners.len() >= 2, "its path needs two corners or more");
                for corner in corners {
                    check_amount("its wait", corner.wait)?;
                    check_amount("its travel time", corner.seconds_to_next)?;
                }
            }
            Motion::Spin { reach } => check_points(&[reach.min, reach.max])?,
        }
        if let Some(period) = self.motion.period() {
            ensure!(period > 0.0 && period.is_finite(), "its period must be above zero, not {period}");
        }
        check_points(&self.motion.stops())
    }
}
