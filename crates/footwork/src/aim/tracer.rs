//! What aim needs from a game's collision.

use glam::Vec3;

use crate::geometry::{Frame, UpAxis};
use crate::level::MoverId;
use crate::world::ThingId;

/// A game's collision, as one shooter's shots meet it. [`LevelTracer`](crate::LevelTracer) is a ready-made one.
pub trait ShotTracer {
    /// Which way is up.
    fn up_axis(&self) -> UpAxis;

    /// The first thing that a sweep meets, made with [`ShotSweep::stopped`]. The shooter never stops a sweep.
    /// One that starts inside something is stopped at once, with a normal of zero.
    fn trace(&self, sweep: &ShotSweep) -> Option<Impact>;
}

/// An axis-aligned box, or a point, that moves in a straight line.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct ShotSweep {
    /// Where its centre starts.
    pub from: Vec3,
    /// Where its centre ends.
    pub to: Vec3,
    /// Half its size. Zero for a ray.
    pub half_size: Vec3,
    /// A thing that it passes through.
    pub ignored: Option<ThingId>,
    /// The seconds from now at which it is at `from` and at `to`. A tracer may move things on by their velocities
    /// to those times, or take them as they stand.
    pub seconds: [f32; 2],
}

impl ShotSweep {
    /// A sweep that happens now and ignores nothing.
    pub fn new(from: Vec3, to: Vec3, half_size: Vec3) -> Self {
        Self { from, to, half_size, ignored: None, seconds: [0.0; 2] }
    }

    /// Says that the sweep was stopped after `fraction` of its way, by a surface with this unit `normal`.
    pub fn stopped(&self, fraction: f32, normal: Vec3, struck: Struck) -> Impact {
        let fraction = if fraction > 0.0 { fraction.min(1.0) } else { 0.0 };
        let [start, end] = self.seconds;
        Impact {
            position: self.from + (self.to - self.from) * fraction,
            normal: normal.normalize_or_zero(),
            struck,
            seconds: start + (end - start) * fraction,
            fraction,
        }
    }
}

/// Where a shot was stopped, and by what.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Impact {
    /// Where the shot's centre stopped.
    pub position: Vec3,
    /// The normal of the surface that it hit. Zero if it started inside.
    pub normal: Vec3,
    /// What it hit.
    pub struck: Struck,
    /// The seconds from now until it hits. For a projectile, that is from the start of its step.
    pub seconds: f32,
    pub(super) fraction: f32,
}

/// What stopped a shot. The target is the thing that has the [target's id](crate::AimTarget::id).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Struck {
    /// The part of the level that stays put.
    Level,
    /// A door, lift or platform.
    Mover(MoverId),
    /// A thing that the shooter must not hurt.
    Ally(ThingId),
    /// Any other actor or prop.
    Thing(ThingId),
}

impl Struck {
    /// The actor or prop, if it was one.
    pub fn thing(self) -> Option<ThingId> {
        match self {
            Self::Ally(thing) | Self::Thing(thing) => Some(thing),
            Self::Level | Self::Mover(_) => None,
        }
    }

    pub(super) fn is_ally(self) -> bool {
        matches!(self, Self::Ally(_))
    }
}

pub(super) fn unit_up(axis: UpAxis) -> Vec3 {
    Frame::unscaled(axis).outward(Vec3::Z)
}
