//! A flyer's step: thrust, the speed cap, slowing down, and getting over or under obstacles.

use glam::Vec3;

use super::probe::Blockage;
use super::step::Step;
use super::{STEP_SECONDS, TICS_A_SECOND};
use crate::geometry::Angles;

/// What a step adds to the speed: 1.25 units a tic.
const THRUST: f32 = 1.25 * TICS_A_SECOND;
/// Braking is as strong as the thrust when the velocity has this cosine to the target.
const FULL_BRAKING_COSINE: f32 = -0.25;
/// It slows so that the target stays this many steps away, or it would fly through.
const LANDING_STEPS: f32 = 4.0;
const LEAST_LOOK_AHEAD: f32 = 16.0;

impl Step<'_, '_> {
    pub fn fly(&mut self, heading: Angles, target: Option<Vec3>) -> Result<(), Blockage> {
        let offset = target.map(|target| self.offset_to(target));
        let distance = offset.map_or(f32::INFINITY, Vec3::length);
        let level = Angles::level(heading.yaw);
        let [ahead, level_ahead] =
            [heading, level].map(|way| self.look_ahead(way).clamp_length_max(distance));
        // Where only its pitch is in the way, it skims the floor or the ceiling.
        let way = match self.probe.travel(self.origin, ahead) {
            Ok(_) => heading,
            Err(_) => match self.probe.travel(self.origin, level_ahead) {
                Ok(_) => level,
                Err(blockage) => return self.scale_obstacle(level_ahead).ok_or(blockage),
            },
        };

        let top_speed = self.speed_towards(heading, target).min(distance / (LANDING_STEPS * STEP_SECONDS));
        let (direction, speed) = self.state.velocity.normalize_and_length();
        let cosine = offset.map_or(1.0, |offset| direction.dot(offset.normalize_or_zero()));
        let braking = THRUST * (1.0 - cosine) / (1.0 - FULL_BRAKING_COSINE);
        let velocity = direction * (speed - braking).max(0.0) + way.direction() * THRUST;
        self.state.velocity = velocity.clamp_length_max(top_speed.max(speed - THRUST));
        Ok(())
    }

    /// The move that must be clear for it to thrust along a heading.
    pub fn look_ahead(&self, heading: Angles) -> Vec3 {
        heading.direction() * (self.limits.speed * STEP_SECONDS).max(LEAST_LOOK_AHEAD)
    }

    pub fn brake_fully(&mut self) {
        self.state.velocity = self.state.velocity.move_towards(Vec3::ZERO, THRUST);
    }

    /// Heads for the nearest height at which `ahead` is clear, if there is one.
    fn scale_obstacle(&mut self, ahead: Vec3) -> Option<()> {
        let float_speed = Some(self.limits.float_speed).filter(|&speed| speed > 0.0)?;
        let climb = self.probe.nearest_opening(self.origin, ahead)?;
        self.state.velocity.z = (climb / STEP_SECONDS).clamp(-float_speed, float_speed);
        Some(())
    }
}
