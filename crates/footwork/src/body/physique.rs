use std::f32::consts::SQRT_2;
use std::ops::Deref;

use glam::Vec3;

use super::Profile;
use crate::geometry::Aabb;
use crate::level::Mask;

/// As a share of the top speed, which a body that thrusts never quite reaches.
const FASTEST_RUN_UP: f32 = 0.97;
/// A run-up gives this much more of the top speed than a leap needs.
const SPARE_SPEED: f32 = 0.05;

/// The least part of its width that a body stands on. A capsule rests safely with its axis this near to an edge, and
/// rolls over cracks as wide as this.
const LEAST_SOLE: f32 = 0.25;

/// A part of a body's underside that must have floor beneath it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Sole {
    /// How far in from each side of the box it is.
    pub inset: f32,
    /// How far under the box that floor may be, as it is on stairs and slopes.
    pub depth: f32,
}

/// A profile in the library's own units, with what follows from it.
#[derive(Debug, Clone)]
pub(crate) struct Physique {
    profile: Profile,
    pub standing: Aabb,
    pub crouching: Aabb,
    pub solid_mask: Mask,
}

impl Deref for Physique {
    type Target = Profile;

    fn deref(&self) -> &Profile {
        &self.profile
    }
}

impl Physique {
    /// A body stays this far from what it touches.
    pub const SKIN: f32 = 0.125;
    /// A game's own collision may let a body this far into a wall. From deeper inside, none gets out.
    pub const DEEPEST_OVERLAP: f32 = 4.0;
    /// A body that thrusts drops off a ledge as fast as if it had been falling for a tic and a half.
    pub const LEDGE_HEAD_START: f32 = 1.5 / 35.0;

    /// The power of two that makes a body about 32 wide and 56 tall. Every distance in the library's code is for
    /// such a body.
    pub fn scale_for(profile: &Profile) -> f32 {
        let size = (profile.half_width * 2.0).max((profile.top - profile.bottom) * 0.5);
        libm::exp2f(libm::roundf(libm::log2f(32.0 / size) + 0.1))
    }

    pub fn new(profile: &Profile, level_gravity: Option<f32>, scale: f32) -> Self {
        let mut p = profile.clone();
        p.gravity = level_gravity.unwrap_or(p.gravity);
        p.crouched_top = if p.crouch_speed > 0.0 && !p.flies { p.crouched_top.min(p.top) } else { p.top };
        if p.eases {
            (p.friction, p.water_friction, p.air_speed_limit) = (0.0, 0.0, f32::INFINITY);
        }
        p.thrusts &= !p.flies && p.friction > 0.0;
        let lengths = [
            &mut p.half_width,
            &mut p.bottom,
            &mut p.top,
            &mut p.crouched_top,
            &mut p.eye,
            &mut p.crouched_eye,
        ];
        let more_lengths = [&mut p.foothold, &mut p.step_height, &mut p.safe_fall, &mut p.gravity];
        let speeds =
            [&mut p.run_speed, &mut p.crouch_speed, &mut p.swim_speed, &mut p.climb_speed, &mut p.jump_speed];
        let more_speeds = [&mut p.water_jump_speed, &mut p.air_speed_limit, &mut p.stop_speed];
        for value in lengths.into_iter().chain(more_lengths).chain(speeds).chain(more_speeds) {
            *value *= scale;
        }
        let hull = |top: f32| Aabb {
            min: Vec3::new(-p.half_width, -p.half_width, p.bottom),
            max: Vec3::new(p.half_width, p.half_width, top),
        };
        Self {
            standing: hull(p.top),
            crouching: hull(p.crouched_top),
            solid_mask: Mask::of(&p.solid),
            profile: p,
        }
    }

    /// Whether it needs more floor than a corner of its box.
    pub fn is_rounded(&self) -> bool {
        self.foothold > 0.0 && !self.flies
    }

    /// How far the box reaches past the part that it stands on.
    pub fn overhang(&self) -> f32 {
        self.foothold.min(self.half_width * (1.0 - LEAST_SOLE))
    }

    /// The floor may fall away by a step under each half of the overhang. So stairs hold the body from any side, and
    /// a wall with a moulding on it is not taken for stairs.
    pub fn soles(&self) -> [Sole; 2] {
        let inset = self.overhang() * 0.5;
        let steepest = (1.0 - self.min_floor_normal.powi(2)).sqrt() / self.min_floor_normal;
        let depth = self.step_height.max(inset * SQRT_2 * steepest) + Self::SKIN;
        [Sole { inset, depth }, Sole { inset: inset * 2.0, depth: depth * 2.0 }]
    }

    pub fn can_crouch(&self) -> bool {
        self.crouched_top < self.top
    }

    /// The run that it needs from rest to clear `leap`, if that is longer than `least`.
    pub fn run_up(&self, leap: Vec3, least: f32) -> f32 {
        let rise_speed =
            if self.jump_speed > 0.0 { self.jump_speed } else { -self.gravity * Self::LEDGE_HEAD_START };
        let Some(flight) =
            self.seconds_to_land(rise_speed, leap.z - self.step_height).filter(|_| self.thrusts)
        else {
            return least;
        };
        // The speed closes on the top speed at the rate of friction.
        let share = (leap.truncate().length() / flight / self.run_speed + SPARE_SPEED).min(FASTEST_RUN_UP);
        ((-libm::logf(1.0 - share) - share) * self.run_speed / self.friction).max(least)
    }

    pub fn hull(&self, crouched: bool) -> Aabb {
        if crouched { self.crouching } else { self.standing }
    }

    /// The heights above the origin at which liquid counts as wading, swimming and submerged.
    pub fn depth_marks(&self, crouched: bool) -> [f32; 3] {
        let eye = if crouched { self.crouched_eye } else { self.eye };
        [self.bottom + 1.0, (self.bottom + eye) * 0.5, eye]
    }

    pub fn wade_speed(&self) -> f32 {
        self.run_speed - (self.run_speed - self.swim_speed).max(0.0) / 3.0
    }

    pub fn jump_height(&self) -> f32 {
        self.jump_speed * self.jump_speed / (2.0 * self.gravity)
    }

    /// The highest ledge that it gets onto: it can step up at the top of a jump.
    pub fn climb_height(&self) -> f32 {
        self.jump_height() + self.step_height
    }

    /// Seconds until a body that is rising at `rise_speed` comes down to `height` above where it is now.
    pub fn seconds_to_land(&self, rise_speed: f32, height: f32) -> Option<f32> {
        let squared = rise_speed * rise_speed - 2.0 * self.gravity * height;
        let seconds = (rise_speed + squared.max(0.0).sqrt()) / self.gravity;
        (squared >= 0.0 && seconds > 0.0).then_some(seconds)
    }

    /// How far a running jump carries the origin, to land `height` above the take-off.
    pub fn jump_reach(&self, height: f32) -> Option<f32> {
        self.seconds_to_land(self.jump_speed, height - self.step_height)
            .map(|seconds| seconds * self.run_speed)
    }

    /// Deceleration on the ground that it can count on at any speed.
    pub fn braking(&self) -> f32 {
        0.7 * (self.ground_acceleration * self.run_speed + self.friction * self.stop_speed)
    }

    /// How fast air control can change its velocity.
    pub fn air_control(&self) -> f32 {
        (self.air_acceleration * self.run_speed).min(self.air_speed_limit * 20.0)
    }
}
