//! What triggers do to a body that touches them.

use glam::Vec3;
use smallvec::SmallVec;

use super::{Events, Scene};
use crate::body::{Body, Lock};
use crate::geometry::Aabb;
use crate::level::Tripwire;
use crate::level::data::Effect;

/// Farther than floors keep from a line that teleports.
const JUST_BEHIND: f32 = 8.0;

impl Scene<'_> {
    /// Whether a line that floors end at lies on a body's way to a point, or is only just behind it.
    pub fn has_teleport_line_between(&mut self, body: &Body, to: Vec3) -> bool {
        let data = &self.setting.level.data;
        if data.tripwires.is_empty() {
            return false;
        }
        let from = body.position - (to - body.position).normalize_or_zero() * JUST_BEHIND;
        let hull = self.physique().hull(body.crouched);
        self.triggers_in(Aabb::new(from, to).swept_by(hull)).into_iter().any(|trigger| {
            let wire = data
                .tripwire(trigger)
                .filter(|_| !matches!(data.triggers[trigger as usize].effect, Effect::Switch(_)));
            let crossing = wire.and_then(|wire| Tripwire { front_only: false, ..wire }.crossing(from, to));
            crossing.is_some_and(|crossing| self.triggers_in(hull.shifted(crossing)).contains(&trigger))
        })
    }

    /// The triggers that fire for a body that has just come from `start`.
    fn triggers_fired(&mut self, body: &Body, start: Vec3) -> SmallVec<[u32; 4]> {
        let (data, here) = (&self.setting.level.data, self.box_of(body));
        if data.tripwires.is_empty() {
            return self.triggers_in(here);
        }
        let box_at = |origin: Vec3| here.shifted(origin - body.position);
        let mut triggers = self.triggers_in(here.union(box_at(start)));
        triggers.retain(|&mut trigger| {
            let region = match data.tripwire(trigger) {
                Some(wire) => wire.crossing(start, body.position).map(box_at),
                None => Some(here),
            };
            region.is_some_and(|region| self.triggers_in(region).contains(&trigger))
        });
        triggers
    }

    pub fn touch_triggers(&mut self, body: &mut Body, start: Vec3, seconds: f32, events: &mut Events) {
        let data = &self.setting.level.data;
        for trigger in self.triggers_fired(body, start) {
            let effect = data.triggers[trigger as usize].effect;
            match effect {
                Effect::Hurt { per_second } => {
                    (body.health, events.harmed) = (body.health - per_second * seconds, true)
                }
                Effect::Unpredictable => events.harmed = true,
                Effect::Teleport { to, velocity, stun } => {
                    (body.position, body.velocity, body.shift) = (to, velocity, Vec3::ZERO);
                    body.lock = (stun > 0.0).then_some((Lock::Stunned, stun));
                }
                Effect::Push { .. } | Effect::Launch { .. } => {
                    body.velocity = effect.push(self.physique().gravity).unwrap_or(body.velocity);
                }
                Effect::Switch(switch) => self.throw_switch(switch as usize, body),
            }
            if effect.carries() {
                events.carried_by = Some(trigger);
            }
        }
        if events.carried_by.is_some() {
            self.sense(body);
        }
    }
}
