//! Props and standing actors, which an agent plans its way round.

use glam::Vec3;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::Standing;
use crate::agent::moment::{Moment, STILL_SPEED};
use crate::geometry::Aabb;
use crate::nav::Place;
use crate::route::{Access, Hindrances, Plan, Rules, Step, Target};
use crate::world::{Thing, ThingId, ThingKind};

/// It looks this far along its way.
const LOOKOUT: f32 = 256.0;
const BERTH: f32 = 3.0;
const MAX_KNOWN: usize = 16;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(in crate::agent) struct Obstacles {
    /// The things that it has found in its way, each with the origins that it bars.
    known: SmallVec<[(ThingId, Aabb); MAX_KNOWN]>,
    /// The origins that the plan keeps out of: the world's obstacles, and those things.
    pub boxes: Vec<Aabb>,
    /// A thing that there is no way round, or that covers where the plan ends.
    pub impassable: Option<ThingId>,
}

/// Whether a thing will stay where it is, as far as anyone can tell.
pub(in crate::agent) fn is_standing(thing: &Thing) -> bool {
    thing.manners.is_none() && thing.velocity.length() < STILL_SPEED
}

impl Obstacles {
    /// Takes note of things that have come into its way or left it, and says whether any has.
    pub(super) fn look(&mut self, now: &Moment, here: Place, steps: &[Step], standing: Standing) -> bool {
        let knows_none = self.boxes.is_empty() && self.impassable.is_none();
        if now.is_carried && knows_none && now.near.iter().all(|(_, thing)| thing.kind == ThingKind::Actor) {
            return false;
        }
        let (map, count) = (now.map(), self.known.len());
        let is_obstacle = |id: ThingId, thing: &Thing| {
            let is_soft = now.is_carried && thing.kind == ThingKind::Actor;
            now.style.avoids && !is_soft && is_standing(thing) && !standing.quarry.contains(&Some(id))
        };
        self.known.retain(|&mut (id, region)| {
            now.thing(id).is_some_and(|thing| {
                is_obstacle(id, &thing) && map.keep_out_of(thing.bounds()).min.distance(region.min) < 2.0
            })
        });
        let mut has_changed = self.known.len() != count;
        for (id, thing) in now.near.iter().filter(|(id, thing)| is_obstacle(*id, thing)) {
            let region = map.keep_out_of(thing.bounds());
            let (mut from, mut looked) = (here.point, 0.0);
            let is_in_way = steps.iter().any(|step| {
                let meets = looked < LOOKOUT && region.entered_by(from, step.place.point).is_some();
                (from, looked) = (step.place.point, looked + from.distance(step.place.point));
                meets
            });
            // One that stands beside a known obstacle would only be run into on the way round.
            let adjoins = self.known.iter().any(|known| known.1.padded(Vec3::splat(16.0)).overlaps(region));
            if (is_in_way || adjoins && has_changed) && self.known.iter().all(|known| known.0 != *id) {
                if self.known.len() == MAX_KNOWN {
                    self.known.remove(0);
                }
                self.known.push((*id, region));
                has_changed = true;
            }
        }
        has_changed
    }

    /// A plan that goes round all that it knows of; or, if there is none, one that goes up to the thing in the way.
    pub(super) fn plan(
        &mut self,
        now: &mut Moment,
        from: Place,
        target: Target,
        rules: &Rules,
        access: &Access,
    ) -> Option<Plan> {
        let (map, frame, velocity) = (now.map(), now.map().setting().frame, now.body.velocity);
        self.boxes.clear();
        self.boxes.extend(
            now.world
                .obstacles
                .iter()
                .map(|(_, bounds)| map.keep_out_of(frame.box_inward(bounds.min, bounds.max))),
        );
        let fixed = self.boxes.len();
        self.boxes.extend(self.known.iter().map(|known| known.1));
        let mut plan_round =
            |boxes: &[Aabb]| now.router.plan(from, target, rules, Hindrances { access, boxes, velocity });
        if let Some(plan) = plan_round(&self.boxes) {
            let covers = |known: &&(ThingId, Aabb)| matches!(target, Target::Place(place) if known.1.contains(place.point));
            self.impassable = self.known.iter().find(covers).map(|known| known.0);
            // The plan may squeeze past a box, but the body is not to graze one by cutting a corner.
            self.boxes.iter_mut().for_each(|bounds| *bounds = bounds.padded(Vec3::splat(BERTH)));
            return Some(plan);
        }
        self.boxes.truncate(fixed);
        let plan = (!self.known.is_empty()).then(|| plan_round(&self.boxes)).flatten();
        let corners = plan
            .iter()
            .flat_map(|plan| [plan.start].into_iter().chain(plan.steps.iter().map(|step| step.place)));
        let mut legs = corners.clone().zip(corners.skip(1));
        let first = legs.find_map(|(a, b)| {
            self.known.iter().find(|known| known.1.entered_by(a.point, b.point).is_some())
        });
        self.impassable = first.map(|known| known.0);
        plan
    }
}
