//! Noticing that a body gets nowhere, whether it stands still or goes round in circles, and doing something about it.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Journey;
use crate::agent::moment::{Decision, Desire, Moment};
use crate::body::Intent;
use crate::nav::{Map, Place};
use crate::route::Plan;
use crate::travel::LinkKind;

const STUCK_SECONDS: f32 = 0.8;
const STUCK_RADIUS: f32 = 12.0;
const SHUFFLE_SECONDS: f32 = 0.35;
/// It may go this long without getting nearer than it has been, on top of the time to make up a setback.
const GRACE_SECONDS: f32 = 2.5;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(in crate::agent) struct Headway {
    /// Where the body last moved on, and the seconds since.
    anchor: (Vec3, f32),
    /// The shuffles that it has made to get unstuck, and the seconds left of this one.
    shuffles: u32,
    shuffle_left: f32,
    record: Option<Record>,
    /// The link that it was about to take when it was nearest.
    pub suspect: Option<u32>,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
struct Record {
    /// The least seconds that have been left to go, and the most since then.
    least: f32,
    most: f32,
    age: f32,
}

impl Headway {
    pub fn is_stuck(&self) -> bool {
        self.shuffles > 0
    }

    pub fn restart(&mut self, position: Vec3) {
        (self.anchor, self.shuffles, self.shuffle_left) = ((position, 0.0), 0, 0.0);
    }

    pub fn forget_record(&mut self) {
        self.record = None;
    }

    /// When the body stands still against its will, it hops and sidesteps a little.
    pub(super) fn watch(&mut self, now: &Moment, desire: Desire, is_excused: bool) -> Decision {
        let (map, body, physique, seconds) = (now.map(), now.body, now.physique(), now.elapsed);
        let speed = now.here.map_or(physique.run_speed, |here| map.area(here.area).class.speed(physique));
        let radius = STUCK_RADIUS.min(speed * now.style.pace * STUCK_SECONDS * 0.2)
            * (1.0 + self.shuffles.min(4) as f32);
        if is_excused || body.position.distance(self.anchor.0) > radius && self.shuffle_left <= 0.0 {
            self.restart(body.position);
        }
        (self.anchor.1, self.shuffle_left) = (self.anchor.1 + seconds, self.shuffle_left - seconds);
        if self.anchor.1 > STUCK_SECONDS {
            (self.anchor.1, self.shuffles, self.shuffle_left) = (0.0, self.shuffles + 1, SHUFFLE_SECONDS);
        }
        if self.shuffle_left <= 0.0 {
            return Decision::Steer(desire);
        }
        let is_exposed = map.has_edge_within(body.position, physique.run_speed * 0.4);
        let ahead = desire.velocity.normalize_or_zero();
        let side = ahead.cross(Vec3::Z) * [0.0, 1.5, -1.5][self.shuffles as usize % 3];
        let velocity =
            (ahead + side).normalize_or_zero() * physique.run_speed * if is_exposed { 0.1 } else { 1.0 };
        // A game's controller may refuse a step that the map has, so its body hops even near an edge.
        let may_hop = !is_exposed || map.setting().box_stands_in();
        let jump = body.on_ground && may_hop && now.style.travel.allows(LinkKind::Barrier);
        let intent = Desire { velocity, ..desire }.intent(&body, physique, now.stage.seconds);
        Decision::Exact(Intent { jump, crouch: intent.crouch && !jump, ..intent })
    }

    /// Takes in the seconds that are left to go, and says whether they are the least so far.
    fn is_nearest_yet(&mut self, left: f32, seconds: f32) -> bool {
        match &mut self.record {
            Some(record) if left > record.least - 0.01 => {
                (record.most, record.age) = (record.most.max(left), record.age + seconds)
            }
            record => *record = Some(Record { least: left, most: left, age: 0.0 }),
        }
        self.record.is_some_and(|record| record.age == 0.0)
    }

    fn is_overdue(&self) -> bool {
        self.record.is_some_and(|record| record.age > GRACE_SECONDS + (record.most - record.least) * 1.5)
    }
}

impl Journey {
    /// Watches a move for headway. `None` gives the plan up.
    pub(super) fn move_on(
        &mut self,
        now: &mut Moment,
        plan: &Plan,
        here: Place,
        desire: Desire,
    ) -> Option<Decision> {
        let (map, steps) = (now.map(), &plan.steps[self.follower.step..]);
        let is_slow = now.body.velocity.length() < desire.velocity.length() * 0.2;
        let is_held = || now.thing_ahead(desire.velocity.normalize_or_zero(), 4.0).is_some();
        let is_excused = self.is_jostled || is_held() || is_slow && self.waits_at_door(now, here);
        let decision = self.headway.watch(now, desire, is_excused);
        if is_excused {
            self.headway.forget_record();
            if now.is_carried {
                return Some(decision);
            }
        }
        let to_corner =
            here.point.distance(steps[0].place.point) / map.area(here.area).class.speed(now.physique());
        let left = steps[1..].iter().fold(to_corner, |sum, step| sum + step.seconds);
        // An agent that its style slows makes its headway more slowly.
        let seconds = now.elapsed * now.style.pace * if now.style.strafes { 1.0 } else { 0.5 };
        if self.headway.is_nearest_yet(left, seconds) || self.headway.suspect.is_none() {
            let next_link = steps.get(1).and_then(|step| step.link()).filter(|_| to_corner < 0.25);
            self.headway.suspect =
                next_link.or_else(|| first_edge(map, here, steps[0].place)).or(self.headway.suspect);
        }
        if self.headway.is_overdue() {
            self.headway.forget_record();
            self.headway
                .suspect
                .take()
                .or(plan.first_link)
                .into_iter()
                .for_each(|link| self.trust.distrust(map, link));
            return None;
        }
        Some(decision)
    }
}

/// The first link on a straight move.
fn first_edge(map: &Map, from: Place, to: Place) -> Option<u32> {
    let mut first = None;
    let _ = map.straight(from, to.point, |link| {
        first = Some(map.index_of(link));
        false
    });
    first
}
