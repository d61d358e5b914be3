//! What a game has switched off or made dearer.
//!
//! A search first ignores all of it, and takes in only the changes that its route runs into. So a change makes no
//! remembered search stale, and costs nothing to routes that it does not touch.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Act, Plan, Rules};
use crate::nav::{Link, Map, Place};

pub(super) const MAX_FACTOR: f32 = 1000.0;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Overlay {
    pub closed_areas: BTreeSet<u32>,
    pub closed_links: BTreeSet<u32>,
    /// Each is above 1.
    pub area_factors: BTreeMap<u32, f32>,
    pub material_factors: BTreeMap<u32, f32>,
    /// A hash of the rest. A count would not tell an agent that other changes have been restored in their place.
    pub revision: u64,
    /// The boxes that areas were closed by, to close the right ones after an edit.
    pub closed_boxes: Vec<crate::geometry::Aabb>,
}

/// One entry's part of the hash. `list` tells the four apart.
fn mark(list: u64, key: u32, factor: f32) -> u64 {
    let entry = u64::from(key) << 32 | u64::from(factor.to_bits());
    let mixed = (entry ^ entry >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(list);
    (mixed ^ mixed >> 32).wrapping_mul(0xbf58_476d_1ce4_e5b9)
}

/// Gives what that does to the hash.
fn set_member(list: u64, set: &mut BTreeSet<u32>, member: u32, is_in: bool) -> u64 {
    let is_changed = if is_in { set.insert(member) } else { set.remove(&member) };
    if is_changed { mark(list, member, 1.0) } else { 0 }
}

/// Gives what that does to the hash.
fn set_factor(list: u64, factors: &mut BTreeMap<u32, f32>, key: u32, factor: f32) -> u64 {
    let new = (factor > 1.0).then_some(factor.min(MAX_FACTOR));
    let old = match new {
        Some(factor) => factors.insert(key, factor),
        None => factors.remove(&key),
    };
    old.into_iter().chain(new).fold(0, |hash, factor| hash ^ mark(list, key, factor))
}

impl Overlay {
    pub fn set_area_closed(&mut self, area: u32, is_closed: bool) {
        self.revision ^= set_member(0, &mut self.closed_areas, area, is_closed);
    }

    pub fn set_link_closed(&mut self, link: u32, is_closed: bool) {
        self.revision ^= set_member(1, &mut self.closed_links, link, is_closed);
    }

    pub fn set_area_factor(&mut self, area: u32, factor: f32) {
        self.revision ^= set_factor(2, &mut self.area_factors, area, factor);
    }

    pub fn set_material_factor(&mut self, material: u32, factor: f32) {
        self.revision ^= set_factor(3, &mut self.material_factors, material, factor);
    }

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
            // The search may have taken the link or area beside the one that the straightened plan does.
            if !self.is_open(map, link) {
                let beside = map.exits(link.from).filter(|&exit| !self.is_open(map, map.link(exit)));
                beside.for_each(|exit| is_changed |= rules.close(exit));
            }
            if self.factor(map, link.to) > 1.0 {
                let beside = map.exits(link.to).map(|exit| map.link(exit).to);
                beside
                    .chain([link.to])
                    .for_each(|area| is_changed |= rules.make_dearer(area, self.factor(map, area)));
            }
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

/// The plain link that leads to a place on the border of its area: one from `from` if there is one, and the nearest.
fn link_into(map: &Map, from: u32, to: Place) -> Option<&Link> {
    let entries = map.entries(to.area).iter().map(|&link| map.link(link));
    entries
        .filter(|link| map.passage(link).is_none())
        .min_by_key(|link| (link.from != from, map.crossing(link, to.point).1.distance(to.point).to_bits()))
}

impl Plan {
    /// Visits each link that the plan crosses.
    pub fn visit_links(&self, map: &Map, mut visit: impl FnMut(&Link)) {
        let mut from = self.start;
        for step in &self.steps {
            match step.act {
                Act::Take(link) => visit(map.link(link)),
                Act::Move => {
                    let (Ok(end) | Err(end)) =
                        map.straight(from, step.place.point, |link| (visit(link), true).1);
                    // A move that ends on an edge may stop short of the area that the next one starts in.
                    if end.area != step.place.area {
                        link_into(map, end.area, step.place).into_iter().for_each(&mut visit);
                    }
                }
                _ => {}
            }
            from = step.place;
        }
    }
}
