//! What is fired, and at what.

use glam::Vec3;

use crate::world::ThingId;

/// No projectile flies longer, which bounds the work of following one.
const LONGEST_LIFETIME: f32 = 600.0;

/// How a weapon's shots fly, in the game's units. No value may be negative.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Weapon {
    /// The speed at the muzzle. Infinite for a shot that arrives at once.
    pub speed: f32,
    /// The shot's downward acceleration. Default 0.
    pub gravity: f32,
    /// Half the side of the shot's cube. Default 0.
    pub radius: f32,
    /// How far from the muzzle the shot may be aimed. Default infinite.
    pub range: f32,
    /// The seconds for which a projectile flies. Default 10; more than 600 counts as 600.
    pub lifetime: f32,
    /// An arc may rise above the muzzle by this many times the target's distance. Default 1.
    pub height_ratio: f32,
    /// How far the blast reaches. Above 0, it allows splash shots. Default 0.
    pub blast_radius: f32,
    /// How far the shooter's body reaches from the muzzle. Blasts are kept this much farther off. Default 0.
    pub blast_margin: f32,
}

impl Weapon {
    /// A ray that arrives at once.
    pub fn hitscan() -> Self {
        Self::projectile(f32::INFINITY)
    }

    /// A point that flies straight.
    pub fn projectile(speed: f32) -> Self {
        Self {
            speed,
            gravity: 0.0,
            radius: 0.0,
            range: f32::INFINITY,
            lifetime: 10.0,
            height_ratio: 1.0,
            blast_radius: 0.0,
            blast_margin: 0.0,
        }
    }

    pub(super) fn is_valid(&self) -> bool {
        let finite = [self.gravity, self.radius, self.blast_radius, self.blast_margin];
        self.speed > 0.0
            && finite.iter().all(|value| (0.0..f32::INFINITY).contains(value))
            && [self.range, self.lifetime, self.height_ratio].iter().all(|&limit| limit >= 0.0)
    }

    pub(super) fn is_hitscan(&self) -> bool {
        self.speed == f32::INFINITY
    }

    pub(super) fn lobs(&self) -> bool {
        self.gravity > 0.0 && !self.is_hitscan()
    }

    pub(super) fn longest_flight(&self) -> f32 {
        self.lifetime.min(LONGEST_LIFETIME)
    }

    pub(super) fn hurts_shooter_at(&self, distance: f32) -> bool {
        self.blast_radius > 0.0 && distance < self.blast_radius + self.blast_margin
    }
}

/// What to hit: an axis-aligned box, and how it moves. A shot that touches any of the box counts as a hit.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct AimTarget {
    /// The thing that the tracer knows it as.
    pub id: ThingId,
    /// The middle of its box.
    pub centre: Vec3,
    /// Half the size of its box.
    pub half_size: Vec3,
    /// Its velocity now. It is expected to keep it, sliding along what it meets.
    pub velocity: Vec3,
    /// Its downward acceleration. Above 0 it falls, lands, and follows slopes and steps; at 0 it flies. Default 0.
    pub gravity: f32,
    /// Whether a target with gravity is expected to stop at a ledge instead of running off it. Default true.
    pub stops_at_ledges: bool,
}

impl AimTarget {
    /// A target that stays where it is.
    pub fn new(id: ThingId, centre: impl Into<Vec3>, half_size: impl Into<Vec3>) -> Self {
        let (centre, half_size) = (centre.into(), half_size.into());
        Self { id, centre, half_size, velocity: Vec3::ZERO, gravity: 0.0, stops_at_ledges: true }
    }

    pub(super) fn is_valid(&self) -> bool {
        [self.centre, self.half_size, self.velocity].iter().all(|vector| vector.length().is_finite())
            && self.half_size.min_element() >= 0.0
            && (0.0..f32::INFINITY).contains(&self.gravity)
    }
}
