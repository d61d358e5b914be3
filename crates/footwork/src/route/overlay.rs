//! What a game has switched off or made dearer.
//!
//! A search first ignores all of it, and takes in only the changes that its route runs into. So a change makes no
//! remembered search stale, and costs nothing to routes that it does not touch.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Act, Plan, Rules};
use crate::nav::{Link, Map};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Overlay {
    pub closed_areas: BTreeSet<u32>,
    pub closed_links: BTreeSet<u32>,
    /// Each is above 1.
    pub area_factors: BTreeMap<u32, f32>,
    pub material_factors: BTreeMap<u32, f32>,
    /// Counts the changes.
    pub revision: u64,
}

impl Overlay {
    pub fn is_empty(&self) -> bool {
        self.closed_areas.is_empty()
            && self.closed_links.is_empty()
            && self.area_factors.is_empty()
            && self.material_factors.is_empty()
    }

    pub fn factor(&self, map: &Map, area: u32) -> f32 {
        let material = self.material_factors.get(&map.area(area).class.material);
        self.area_factors.get(&area).unwrap_or(&1.0) * material.unwrap_or(&1.0)
    }

    pub fn is_open(&self, map: &Map, link: &Link) -> bool {
        !self.closed_areas.contains(&link.to)
            && (self.closed_links.is_empty() || !self.closed_links.contains(&map.index_of(link)))
    }

    /// Adds to `rules` the changes that a plan runs into, and says whether any is new.
    pub fn restrict(&self, map: &Map, plan: &Plan, rules: &mut Rules) -> bool {
        let mut is_changed = rules.make_dearer(plan.start.area, self.factor(map, plan.start.area));
        plan.visit_links(map, |link| {
            if self.closed_areas.contains(&link.to) {
                map.entries(link.to).iter().for_each(|&entry| is_changed |= rules.close(entry));
            }
            is_changed |= !self.is_open(map, link) && rules.close(map.index_of(link));
            is_changed |= rules.make_dearer(link.to, self.factor(map, link.to));
        });
        is_changed
    }

    /// Adds every change to `rules`.
    pub fn restrict_wholly(&self, map: &Map, rules: &mut Rules) {
        let entries = self.closed_areas.iter().flat_map(|&area| map.entries(area));
        entries.chain(&self.closed_links).for_each(|&link| _ = rules.close(link));
        (0..map.graph.areas.len() as u32)
            .for_each(|area| _ = rules.make_dearer(area, self.factor(map, area)));
    }
}

impl Plan {
    /// Visits each link that the plan crosses.
    pub fn visit_links(&self, map: &Map, mut visit: impl FnMut(&Link)) {
        let mut from = self.start;
        for step in &self.steps {
            match step.act {
                Act::Take(link) => visit(map.link(link)),
                Act::Move => _ = map.straight(from, step.place.point, |link| (visit(link), true).1),
                _ => {}
            }
            from = step.place;
        }
    }
}
