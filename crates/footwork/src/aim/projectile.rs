//! A shot in flight.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::tracer::unit_up;
use super::trajectory::{Flight, Trajectory};
use super::{Impact, ShotTracer, Weapon};
use crate::geometry::UpAxis;

/// How far a hitscan shot with no range goes: past any level.
const FARTHEST: f32 = 1e6;

/// A shot in flight. Its path and what it hits do not depend on the frame rate. It ends at the first thing that it
/// meets, and does not bounce.
#[derive(Debug, Clone, PartialEq)]
pub struct Projectile(pub(crate) ProjectileState);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct ProjectileState {
    path: Trajectory,
    radius: f32,
    /// The path's time is then a distance, and all of it passes in one step.
    hitscan: bool,
    age: f64,
    lifetime: f32,
    spent: bool,
}

impl Projectile {
    /// Fires a weapon. If a number is not valid or there is no direction, the projectile is spent from the start.
    pub fn new(weapon: &Weapon, muzzle: Vec3, direction: Vec3, up: UpAxis) -> Self {
        let direction = direction.try_normalize().filter(|_| weapon.is_valid() && muzzle.is_finite());
        let still = Trajectory::straight(muzzle, Vec3::ZERO);
        Self(ProjectileState {
            path: direction.map_or(still, |direction| launch(weapon, muzzle, direction, unit_up(up))),
            radius: weapon.radius,
            hitscan: weapon.is_hitscan(),
            age: 0.0,
            lifetime: path_end(weapon),
            spent: direction.is_none(),
        })
    }

    /// Flies for a time, and returns what it hit. Things are taken to be where they are at the step's start, so
    /// step projectiles before moving them. A hitscan shot flies all the way in its first step.
    /// A time that is negative or not finite is ignored.
    pub fn step(&mut self, tracer: &dyn ShotTracer, seconds: f32) -> Option<Impact> {
        let state = &mut self.0;
        if state.spent || !(0.0..f32::INFINITY).contains(&seconds) {
            return None;
        }
        let (start, lifetime) = (state.age as f32, f64::from(state.lifetime));
        state.age = if state.hitscan { lifetime } else { lifetime.min(state.age + f64::from(seconds)) };
        let flight = Flight {
            path: state.path,
            half_size: Vec3::splat(state.radius),
            ignored: None,
            now: (!state.hitscan).then_some(start),
        };
        let found = if state.hitscan {
            flight.first_impact_ever(tracer, state.lifetime)
        } else {
            flight.first_impact(tracer, start, state.age as f32)
        };
        state.spent = found.is_some() || state.age >= lifetime;
        let (time, impact) = found?;
        state.age = f64::from(time);
        Some(impact)
    }

    /// Where its centre is.
    pub fn position(&self) -> Vec3 {
        self.0.path.at(self.0.age as f32)
    }

    /// Its velocity. For a hitscan shot, its unit direction.
    pub fn velocity(&self) -> Vec3 {
        self.0.path.velocity_at(self.0.age as f32)
    }

    /// Whether it has hit something or outlived the weapon's lifetime.
    pub fn is_spent(&self) -> bool {
        self.0.spent
    }
}

/// The path of a shot. That of a hitscan shot has unit speed, so that its time is a distance.
pub(super) fn launch(weapon: &Weapon, muzzle: Vec3, direction: Vec3, up: Vec3) -> Trajectory {
    if weapon.is_hitscan() {
        return Trajectory::straight(muzzle, direction);
    }
    Trajectory { origin: muzzle, velocity: direction * weapon.speed, acceleration: up * -weapon.gravity }
}

/// The last time of a path that [`launch`] gives.
pub(super) fn path_end(weapon: &Weapon) -> f32 {
    if weapon.is_hitscan() { weapon.range.min(FARTHEST) } else { weapon.longest_flight() }
}
