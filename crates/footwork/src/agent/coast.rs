//! In a crowd, an agent on plain floor holds its course for a few frames between decisions.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::MoveCommand;
use super::journey::revisions;
use super::mind::Mind;
use super::moment::{Desire, Moment};
use crate::body::{Body, Intent};
use crate::geometry::flat;
use crate::nav::Map;
use crate::route::Router;
use crate::world::World;

/// The longest that a course is held: by a carried body, by a solid one, and by one that has to be wary.
pub(super) const CARRIED_SECONDS: f32 = 0.15;
const SOLID_SECONDS: f32 = 0.1;
const WARY_SECONDS: f32 = 0.051;
/// A solid body needs this much of the way to a corner to brake and turn in.
const TURNING_ROOM: f32 = 24.0;
/// Others may shove it this far off its course.
const LEEWAY: f32 = 24.0;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct Coast {
    seconds_left: f32,
    /// The seconds since the frame in which it decided.
    pub elapsed: f32,
    /// Where it decided, and how far from there the course holds.
    from: Vec3,
    reach: f32,
    /// Its intent is a velocity, of this speed at most.
    driven: Option<f32>,
    revisions: [u64; 2],
}

impl Coast {
    /// Makes it decide in the next frame.
    pub fn end(&mut self) {
        self.seconds_left = 0.0;
    }

    /// Whether it holds for a frame of this length.
    pub fn lasts(&self, seconds: f32) -> bool {
        seconds > 0.0 && seconds <= self.seconds_left
    }
}

impl Mind {
    /// The intent that holds its course, in the map's terms. `None` if it is time to decide.
    pub fn hold_course(
        &mut self,
        map: &Map,
        (router, world, body): (&Router, &World, &Body),
        seconds: f32,
    ) -> Option<Intent> {
        let coast = &mut self.coast;
        if !coast.lasts(seconds) {
            return None;
        }
        let (physique, body) = (map.physique(), body.inward(map.setting().frame));
        let holds = body.on_ground
            && body.position.distance_squared(coast.from) < coast.reach * coast.reach
            && body.velocity.length_squared() < physique.run_speed * physique.run_speed * 1.25
            && std::ptr::eq(map, &*router.nav().0)
            && map.setting().fits(world)
            && coast.revisions == revisions(router, world);
        if !holds {
            return None;
        }
        (coast.seconds_left, coast.elapsed) = (coast.seconds_left - seconds, coast.elapsed + seconds);
        if self.style.turn_rate.is_finite() {
            self.gaze.turn(Vec3::ZERO, self.style.turn_rate, seconds);
        }
        if !self.style.strafes {
            self.steered = self.gaze.level().extend(0.0) * self.steered.length();
        }
        let intent = match coast.driven {
            Some(most) => {
                let velocity = self.steered.clamp_length_max(most);
                Intent { wish: velocity, velocity: Some(velocity), ..Intent::default() }
            }
            None => Desire::at(self.steered).intent(&body, physique, seconds),
        };
        Some(Intent { facing: self.gaze.facing, ..intent })
    }

    /// Settles how long the intent that it has just decided on will do.
    pub fn set_course(&mut self, now: &Moment, intent: &Intent) {
        let speed = self.steered.length().max(now.body.velocity.length());
        let Some(seconds) = self.seconds_to_hold(now, speed.max(1.0)) else { return };
        self.coast = Coast {
            seconds_left: seconds - now.stage.seconds,
            elapsed: 0.0,
            from: now.body.position,
            reach: speed * seconds + LEEWAY,
            driven: intent.velocity.map(Vec3::length),
            revisions: revisions(now.router, now.world),
        };
    }

    fn seconds_to_hold(&self, now: &Moment, speed: f32) -> Option<f32> {
        let (position, is_idle) = (now.body.position, self.command == MoveCommand::None);
        let to_corner = match self.journey.steps_left().first() {
            _ if is_idle => f32::MAX,
            Some(step) if self.target.is_some() && !self.flags.unreachable => {
                flat(step.place.point - position).length()
            }
            _ => return None,
        };
        if self.flags.hit_enemy || self.may_kick {
            return None;
        }
        // Each holds on for a time of its own, so that they do not all decide in the same frame.
        let own_share = 0.8 + 0.1 * self.id.map_or(0, |id| id.0 % 5) as f32;
        let longest = if self.enemy.is_some() { WARY_SECONDS } else { f32::MAX };
        if now.is_carried {
            let least = if self.journey.steps_left().len() > 1 { WARY_SECONDS } else { 0.0 };
            return Some((to_corner * 0.8 / speed).max(least).min(CARRIED_SECONDS * own_share).min(longest));
        }
        let is_lined_up = self.style.strafes || self.gaze.facing.dot(self.gaze.wished) > 0.999;
        if !now.is_in_company() || !now.thinks || !is_lined_up {
            return None;
        }
        let is_jammed = now.is_thronged() && speed < now.physique().run_speed * 0.25;
        let seconds = ((to_corner - TURNING_ROOM).max(to_corner * 0.3) / speed)
            .min(SOLID_SECONDS * own_share * if is_jammed { 2.0 } else { 1.0 })
            .min(longest);
        let is_exposed = || now.map().has_edge_within(position, speed * seconds + LEEWAY);
        Some(if seconds > WARY_SECONDS && is_exposed() { WARY_SECONDS } else { seconds })
    }
}
