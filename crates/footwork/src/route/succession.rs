//! Moving a router to another map, with its changes.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::Router;
use super::changes::switched_by;
use super::overlay::Overlay;
use crate::nav::{Map, Nav};

impl Router {
    /// Makes it search another map, as a rule one [recompiled](Nav::recompile) from its own. Its agents follow at
    /// their next call.
    ///
    /// It keeps its keys, its budget, its obstacles and its changes. Where areas or links have been rebuilt, those
    /// that are now in their place take on their changes.
    pub fn set_nav(&mut self, nav: &Nav) {
        if Arc::ptr_eq(&self.nav.0, &nav.0) {
            return;
        }
        let old = std::mem::replace(self, Self::new(nav));
        self.set_cache_budget(old.ways.cache.budget());
        self.overlay = Arc::new(carried(&old.overlay, &old.nav.0, &nav.0));
        (self.keys, self.obstacles) = (old.keys, old.obstacles);
    }
}

fn carried(changes: &Overlay, old: &Map, new: &Map) -> Overlay {
    let mut overlay = Overlay::default();
    // A box is applied afresh, so that the same box switches it all on again.
    let mut boxed = BTreeSet::new();
    for &bounds in &changes.closed_boxes {
        let areas = switched_by(old, bounds);
        if areas.iter().all(|area| changes.closed_areas.contains(area)) {
            boxed.extend(areas);
            overlay.closed_boxes.push(bounds);
            switched_by(new, bounds).into_iter().for_each(|area| overlay.set_area_closed(area, true));
        }
    }
    for &area in changes.closed_areas.difference(&boxed) {
        new.heirs_of_area(old, area).into_iter().for_each(|heir| overlay.set_area_closed(heir, true));
    }
    for &link in &changes.closed_links {
        new.heirs_of_link(old, link).into_iter().for_each(|heir| overlay.set_link_closed(heir, true));
    }
    let mut factors = BTreeMap::new();
    for (&area, &factor) in &changes.area_factors {
        for heir in new.heirs_of_area(old, area) {
            factors.entry(heir).and_modify(|known| *known = factor.max(*known)).or_insert(factor);
        }
    }
    factors.into_iter().for_each(|(area, factor)| overlay.set_area_factor(area, factor));
    for (&material, &factor) in &changes.material_factors {
        overlay.set_material_factor(material, factor);
    }
    overlay
}
