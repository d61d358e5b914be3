//! A plan that heeds all that is in its way: shut doors, the game's changes, and obstacles.

#[cfg(feature = "parallel")]
use std::sync::Arc;

use glam::Vec3;

use super::detour::Detours;
use super::reason::{self, NoRoute, Obstacle};
use super::switches::Planner;
use super::{Access, Plan, Router, Rules, Target};
use crate::geometry::Aabb;
use crate::level::Keys;
use crate::nav::{Link, Map, Place};

/// After this many searches that each ran into a change, the next takes in all of them.
const PIECEMEAL_SEARCHES: u32 = 4;
const MAX_SEARCHES: u32 = 24;
const MAX_SPARE_PLANS: usize = 4096;

/// What one plan has to cope with.
#[derive(Clone, Copy)]
pub(crate) struct Hindrances<'a> {
    pub access: &'a Access,
    /// The origins that the body must keep out of.
    pub boxes: &'a [Aabb],
    pub velocity: Vec3,
}

impl Router {
    pub(crate) fn plan(
        &mut self,
        from: Place,
        target: Target,
        rules: &Rules,
        hindrances: Hindrances,
    ) -> Option<Plan> {
        let (map, overlay) = (&*self.nav.0, &*self.overlay);
        if overlay.is_empty() && hindrances.boxes.is_empty() {
            return Planner::new(map, &mut self.ways, &mut self.workshop).plan(
                from,
                target,
                rules,
                hindrances.access,
            );
        }
        let mut rules = rules.clone();
        for search in 0..MAX_SEARCHES {
            let mut plan = Planner::new(map, &mut self.ways, &mut self.workshop).plan(
                from,
                target,
                &rules,
                hindrances.access,
            )?;
            if !overlay.is_empty() && overlay.restrict(map, &plan, &mut rules) {
                if search >= PIECEMEAL_SEARCHES {
                    overlay.restrict_wholly(map, &mut rules);
                }
                self.workshop.spare.push(plan);
                continue;
            }
            let mut opened = Rules { closed: rules.closed.clone(), ..Rules::new(rules.flags) };
            for (gate, _) in plan.gates.iter().filter(|_| !hindrances.boxes.is_empty()) {
                if !opened.hoped.contains(&gate.mover) {
                    opened.hoped.push(gate.mover);
                }
            }
            let crosses = |link: &Link| opened.crosses(map, link) && overlay.is_open(map, link);
            let detours = Detours { map, boxes: hindrances.boxes, velocity: hindrances.velocity, crosses };
            let Err(blocker) = (if hindrances.boxes.is_empty() { Ok(()) } else { detours.apply(&mut plan) })
            else {
                return Some(plan);
            };
            let nearest = link_nearest_to(map, &plan, &rules, blocker.centre());
            self.workshop.spare.push(plan);
            whole_of(map, nearest?).for_each(|part| _ = rules.close(part));
        }
        None
    }

    /// Plans with every door shut, and reads the plan.
    pub(super) fn answer<T>(
        &mut self,
        from: Place,
        target: Target,
        rules: &Rules,
        read: impl FnOnce(&Map, &Plan) -> T,
    ) -> Option<T> {
        let boxes = std::mem::take(&mut self.obstacles);
        self.ways.is_sparing = false;
        let plan = self.plan(
            from,
            target,
            rules,
            Hindrances { access: &Access::holding(self.keys), boxes: &boxes, velocity: Vec3::ZERO },
        );
        (self.obstacles, self.ways.is_sparing) = (boxes, true);
        let answer = read(&self.nav.0, plan.as_ref()?);
        plan.into_iter().for_each(|plan| self.recycle(plan));
        Some(answer)
    }

    /// Whether there is a route, obstacles aside.
    pub(crate) fn reaches(&mut self, from: Place, target: Target, rules: &Rules, keys: Keys) -> bool {
        let plan = self.plan(
            from,
            target,
            rules,
            Hindrances { access: &Access::holding(keys), boxes: &[], velocity: Vec3::ZERO },
        );
        plan.map(|plan| self.recycle(plan)).is_some()
    }

    /// Takes back a plan's memory, for the next.
    pub(crate) fn recycle(&mut self, plan: Plan) {
        if self.workshop.spare.len() < MAX_SPARE_PLANS {
            self.workshop.spare.push(plan);
        }
    }

    /// The seconds to a target, with no heed to what has to be opened or gone round.
    pub(crate) fn seconds_to(&mut self, from: Place, target: Target, rules: &Rules) -> Option<f32> {
        Some(self.ways.summary(&self.nav.0, from, target, rules)?.seconds)
    }

    /// Why there is no plan under these rules and round these boxes.
    pub(crate) fn explain(
        &mut self,
        from: Place,
        target: Target,
        rules: &Rules,
        keys: Keys,
        boxes: &[Aabb],
    ) -> NoRoute {
        let map = &*self.nav.0;
        let unhindered = Planner::new(map, &mut self.ways, &mut self.workshop).plan(
            from,
            target,
            rules,
            &Access::holding(keys),
        );
        let Some(plan) = unhindered else {
            return reason::explain(map, &mut self.ways, &mut self.workshop, from, target, rules, keys);
        };
        let mut closed = None;
        plan.visit_links(map, |link| {
            closed = closed.or((!self.overlay.is_open(map, link)).then(|| map.crossing(link, from.point).0))
        });
        let distance = |bounds: &&Aabb| {
            let mut ends = [plan.start].into_iter().chain(plan.steps.iter().map(|step| step.place));
            let is_met = ends
                .clone()
                .skip(1)
                .any(|to| ends.next().is_some_and(|from| bounds.entered_by(from.point, to.point).is_some()));
            (!is_met, bounds.centre().distance(from.point).to_bits())
        };
        match (closed, boxes.iter().min_by_key(distance)) {
            (None, Some(bounds)) => NoRoute::new(map, Obstacle::Obstructed, "", bounds.centre(), None),
            (position, _) => {
                NoRoute::new(map, Obstacle::SwitchedOff, "", position.unwrap_or(from.point), None)
            }
        }
    }

    pub(crate) fn revision(&self) -> u64 {
        self.overlay.revision
    }

    pub(crate) fn has_changes(&self) -> bool {
        !self.overlay.is_empty()
    }

    pub(crate) fn is_enabled(&self, area: u32) -> bool {
        !self.overlay.closed_areas.contains(&area)
    }

    pub(crate) fn lets_through(&self, rules: &Rules, link: &Link) -> bool {
        rules.crosses(&self.nav.0, link) && self.overlay.is_open(&self.nav.0, link)
    }

    /// Becomes one of `count` stand-ins for another router, which share its changes and what is left of its budget.
    #[cfg(feature = "parallel")]
    pub(crate) fn take_after(&mut self, other: &Self, count: usize) {
        if !Arc::ptr_eq(&self.nav.0, &other.nav.0) {
            *self = Self::new(&other.nav);
        }
        self.overlay = Arc::clone(&other.overlay);
        self.ways.cache.set_budget(other.ways.cache.budget().saturating_sub(other.cache_bytes()) / count);
    }
}

/// The open link of a plan that is most to blame for its meeting a box at `point`.
fn link_nearest_to(map: &Map, plan: &Plan, rules: &Rules, point: Vec3) -> Option<u32> {
    let mut nearest: Option<(f32, u32)> = None;
    plan.visit_links(map, |link| {
        let (start, end) = map.crossing(link, point);
        let distance = start.distance(point).min(end.distance(point));
        if nearest.is_none_or(|known| distance < known.0) && rules.lets_try(map, map.index_of(link)) {
            nearest = Some((distance, map.index_of(link)));
        }
    });
    nearest.map(|(_, link)| link)
}

/// A link, with the other parts of its edge.
fn whole_of(map: &Map, index: u32) -> impl Iterator<Item = u32> {
    let link = map.link(index);
    let is_part =
        move |other: &Link| other.to == link.to && map.passage(other).or(map.passage(link)).is_none();
    map.exits(link.from).filter(move |&other| other == index || is_part(map.link(other)))
}
