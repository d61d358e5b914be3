//! The way out of a jam that giving way does not clear: those in it withdraw for a while, each at a time of its own.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use smallvec::SmallVec;

use super::{Journey, Standing};
use crate::agent::moment::Moment;
use crate::geometry::Aabb;
use crate::nav::Place;
use crate::random::Random;
use crate::route::{Rules, Spread, Target};

/// A body is still in the same jam within this distance.
const JAM_RADIUS: f32 = 96.0;
/// Each of these is a least value, and a range on top that it is drawn from.
const PATIENCE: (f32, f32) = (2.5, 2.0);
const ABSENCE: (f32, f32) = (1.5, 2.5);
const DISTANCE: (f32, f32) = (160.0, 200.0);
const LONGEST_DIVERSION: f32 = 20.0;
const ELBOW_ROOM: f32 = 48.0;
const LONGEST_RETREAT: f32 = 5.0;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct Gridlock {
    anchor: Vec3,
    seconds: f32,
    /// Where it withdraws to, and for how much longer.
    pub refuge: Option<(Place, f32)>,
    /// The links that it has found too crowded, on this journey.
    pub shunned: SmallVec<[u32; 16]>,
}

impl Journey {
    /// Instead of withdrawing from the queue for a link, takes a way that does not need it, if there is a fair one.
    pub(super) fn go_another_way(&mut self, now: &mut Moment, here: Place, target: Target) {
        let (map, steps) = (now.map(), self.steps_left());
        let Some(link) = steps.iter().take(4).find_map(|step| step.link()) else { return };
        let (left, mut rules) =
            (steps.iter().map(|step| step.seconds).sum::<f32>(), self.rules(now.style.travel));
        let crowded = map
            .entries(map.link(link).to)
            .iter()
            .copied()
            .filter(|&other| map.link(other).kind == map.link(link).kind);
        crowded.clone().for_each(|link| _ = rules.close(link));
        let Some(plan) = self.obstacles.plan(now, here, target, &rules, &self.access(now)) else {
            return;
        };
        if plan.seconds() < left + LONGEST_DIVERSION {
            self.gridlock.refuge = None;
            self.gridlock.shunned.extend(crowded);
        }
        now.router.recycle(plan);
    }
}

impl Gridlock {
    /// Says whether it has begun to withdraw, or has stopped. `is_held` says whether others are in its way.
    pub fn changes_plan(
        &mut self,
        now: &mut Moment,
        here: Place,
        rules: &Rules,
        standing: Standing,
        is_held: bool,
    ) -> bool {
        let (position, seconds) = (now.body.position, now.elapsed);
        if let Some((_, left)) = &mut self.refuge {
            *left -= seconds;
            (self.anchor, self.seconds) = (position, 0.0);
            return self.refuge.take_if(|refuge| refuge.1 <= 0.0).is_some();
        }
        if position.distance(self.anchor) > JAM_RADIUS || now.near.is_empty() {
            (self.anchor, self.seconds) = (position, 0.0);
        }
        self.seconds += if is_held { seconds } else { 0.0 };
        if self.seconds < PATIENCE.0 || !now.thinks {
            return false;
        }
        let mut random = Random::new(u64::from(self.anchor.element_sum().to_bits()) ^ standing.rank << 32);
        let mut draw = |(least, range): (f32, f32)| least + range * random.unit();
        let ranks = || now.near.iter().filter_map(|(_, thing)| Some(thing.manners?.rank));
        // Somebody has to stay, and use the room.
        let patience = draw(PATIENCE) * if ranks().all(|rank| rank <= standing.rank) { 2.0 } else { 1.0 };
        if self.seconds < patience || ranks().next().is_none() {
            return false;
        }
        self.seconds = 0.0;
        let others = now.near.iter().filter(|(_, thing)| thing.position.distance(position) < JAM_RADIUS);
        let (sum, count) =
            others.fold((Vec3::ZERO, 0.0), |(sum, count), (_, thing)| (sum + thing.position, count + 1.0));
        let spread = Spread {
            rules,
            threat: (count > 0.0).then(|| sum / count),
            boxes: &[],
            max_seconds: LONGEST_RETREAT,
        };
        let (distance, world, frame) = (draw(DISTANCE), now.world, now.map().setting().frame);
        let refuge = now.router.nearest_place(here, &spread, |place| {
            let mut is_free = place.point.distance(position) > distance;
            if is_free {
                world.things.boxes_near(
                    frame,
                    Aabb::at(place.point).padded(Vec3::splat(ELBOW_ROOM)),
                    |_, _| is_free = false,
                );
            }
            is_free
        });
        self.refuge = refuge.map(|(place, seconds)| (place, seconds * 0.5 + draw(ABSENCE)));
        self.refuge.is_some()
    }
}
