//! The point that a step heads for: the target itself, or a waypoint of a zigzag, a flight from a threat or a wander.

use glam::Vec3;

use super::Errand;
use super::state::{Purpose, Waypoint};
use super::step::{ARRIVAL_DISTANCE, Step};

/// How waypoints are drawn, and how long one lasts.
struct Sampling {
    samples: u32,
    range: f32,
    steps: u32,
}

const ZIGZAG: Sampling = Sampling { samples: 16, range: 256.0, steps: 32 };
const FLEE: Sampling = Sampling { samples: 32, range: 128.0, steps: 32 };
const WANDER: Sampling = Sampling { samples: 24, range: 256.0, steps: 72 };
/// A straight flight aims this far ahead, so that it never slows down to arrive.
const STRAIGHT_FLIGHT_LEAD: f32 = 4096.0;
/// The room on every side of a place that is off the walls.
const WALL_ROOM: f32 = 32.0;

impl Step<'_, '_> {
    pub fn target_of(&mut self, errand: Errand) -> Vec3 {
        let held = self.state.waypoint.take();
        match errand {
            Errand::Towards(target) if !self.options.zigzag || self.is_at_hand(target) => target,
            Errand::Towards(target) => {
                self.waypoint(held, Purpose::Zigzag, &ZIGZAG, |step| step.nearest_to(target))
            }
            Errand::Away(threat) if self.options.flee_straight => {
                let away = (-self.offset_to(threat)).normalize_or(self.state.heading.direction());
                self.origin + away * STRAIGHT_FLIGHT_LEAD
            }
            Errand::Away(threat) => {
                self.waypoint(held, Purpose::Flee, &FLEE, |step| step.refuge_from(threat))
            }
            Errand::Wander => self.waypoint(held, Purpose::Wander, &WANDER, Self::somewhere_in_sight),
        }
    }

    fn is_at_hand(&self, point: Vec3) -> bool {
        self.offset_to(point).length() <= self.limits.melee_range.max(ARRIVAL_DISTANCE)
    }

    /// The waypoint that is held, while it lasts, or else a new one.
    fn waypoint(
        &mut self,
        held: Option<Waypoint>,
        purpose: Purpose,
        sampling: &Sampling,
        pick: impl FnOnce(&mut Self) -> Vec3,
    ) -> Vec3 {
        let held = held
            .filter(|held| held.purpose == purpose && held.steps_left > 0 && !self.is_at_hand(held.point));
        let waypoint =
            held.unwrap_or_else(|| Waypoint { purpose, point: pick(self), steps_left: sampling.steps });
        self.state.waypoint = Some(Waypoint { steps_left: waypoint.steps_left - 1, ..waypoint });
        waypoint.point
    }

    fn nearest_to(&mut self, target: Vec3) -> Vec3 {
        self.best_sample(&ZIGZAG, |_, point| -point.distance(target))
    }

    fn refuge_from(&mut self, threat: Vec3) -> Vec3 {
        self.best_sample(&FLEE, |step, point| {
            let is_hidden = step.options.hide && !step.probe.sees(threat, point);
            let has_room = step.options.keep_off_walls && step.probe.has_room(point, WALL_ROOM);
            (is_hidden, has_room, point.distance(threat))
        })
    }

    /// The first sample that is in sight and worth the walk. In a closet, the farthest.
    fn somewhere_in_sight(&mut self) -> Vec3 {
        let mut farthest = self.origin;
        for _ in 0..WANDER.samples {
            let motion = self.random_motion(&WANDER);
            let outcome = self.probe.travel(self.origin, motion);
            let point = outcome.unwrap_or_else(|blockage| blockage.reached);
            if !self.probe.sees(self.origin, point) {
                continue;
            }
            if outcome.is_ok() && !self.is_at_hand(point) {
                return point;
            }
            if point.distance(self.origin) > farthest.distance(self.origin) {
                farthest = point;
            }
        }
        farthest
    }

    /// A sample is as far as the body gets towards a random point, so even in a corridor all are reachable.
    fn best_sample<Merit: PartialOrd>(
        &mut self,
        sampling: &Sampling,
        judge: impl Fn(&mut Self, Vec3) -> Merit,
    ) -> Vec3 {
        let mut best: Option<(Merit, Vec3)> = None;
        for _ in 0..sampling.samples {
            let motion = self.random_motion(sampling);
            let point = self.probe.reach(self.origin, motion);
            let merit = judge(self, point);
            if best.as_ref().is_none_or(|(most, _)| merit > *most) {
                best = Some((merit, point));
            }
        }
        best.map_or(self.origin, |(_, point)| point)
    }

    fn random_motion(&mut self, sampling: &Sampling) -> Vec3 {
        Vec3::from([(); 3].map(|()| self.state.random.unit() * 2.0 - 1.0)) * sampling.range
    }
}
