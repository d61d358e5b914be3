//! How a map with no passages yet differs from the one before an edit.

use super::Found;
use crate::compile::change::{Change, pair_in_order};
use crate::geometry::{Aabb, Zone};
use crate::nav::{Link, Map, Rim, Way, is_same_area};

pub(super) struct Revision<'a> {
    pub old: &'a Map,
    /// Where a body would now meet something else.
    pub solids: &'a Zone,
    /// Holds each area that has come or gone, and each rim and edge that has changed.
    pub areas: Zone,
    /// The [marks](mark_of) of the areas from which a flood would now spread differently.
    pub spreads: Zone,
    /// The areas that have gone from the old map, and those that have come in the new one.
    pub gone: Vec<u32>,
    pub come: Vec<u32>,
    pub has_other_roles: bool,
    successors: Vec<Option<u32>>,
    /// The old link that takes each passage.
    link_of: Vec<u32>,
}

/// A point that stands for an area in any map.
pub(super) fn mark_of(map: &Map, area: u32) -> Aabb {
    Aabb::at(map.area(area).bounds.centre())
}

impl<'a> Revision<'a> {
    pub fn new(change: &'a Change, map: &Map) -> Self {
        let old = change.old;
        let (mut successors, mut come) = (vec![None; old.graph.areas.len()], Vec::new());
        let has_other_roles = old.graph.roles != map.graph.roles;
        for tile in &map.graph.tiles {
            let was = old.tile_at(tile.key).map_or(0..0, |was| old.graph.tiles[was].areas.clone());
            let is_same = |a: usize, b: usize| {
                is_same_area(old, was.start + a as u32, map, tile.areas.start + b as u32)
            };
            for (area, pair) in tile.areas.clone().zip(pair_in_order(was.len(), tile.areas.len(), is_same)) {
                match pair {
                    Some(index) => successors[was.start as usize + index] = Some(area),
                    None => come.push(area),
                }
            }
        }
        let gone: Vec<u32> =
            (0..successors.len() as u32).filter(|&area| successors[area as usize].is_none()).collect();
        let unpaired = gone.iter().map(|&area| (old, area)).chain(come.iter().map(|&area| (map, area)));
        let mut boxes: Vec<Aabb> = unpaired.clone().map(|(map, area)| map.area(area).bounds).collect();
        let mut marks: Vec<Aabb> = unpaired.map(|(map, area)| mark_of(map, area)).collect();
        for (was, area) in (0..).zip(&successors).filter_map(|(was, area)| Some((was, (*area)?))) {
            let [before, after] = [(old, was), (map, area)].map(|(map, area)| {
                map.exits(area).map(|link| map.link(link)).filter(|link| !matches!(link.way, Way::Passage(_)))
            });
            let is_kept = |a: &Link, b: &Link| successors[a.to as usize] == Some(b.to) && a.way == b.way;
            if !before
                .clone()
                .map(|link| (successors[link.to as usize], link.way))
                .eq(after.clone().map(|link| (Some(link.to), link.way)))
            {
                marks.push(mark_of(map, area));
                boxes.extend(before.clone().filter(|a| !after.clone().any(|b| is_kept(a, b))).map(bounds_of));
                boxes.extend(after.clone().filter(|b| !before.clone().any(|a| is_kept(a, b))).map(bounds_of));
            }
            let (before, after) = (old.rims_of(was), map.rims_of(area));
            let shape = |rim: &Rim| (rim.a, rim.b, rim.kind);
            if !before.iter().map(shape).eq(after.iter().map(shape)) {
                boxes.push(Aabb::of_points(before.iter().chain(after).flat_map(|rim| [rim.a, rim.b])));
            }
        }
        let mut link_of = vec![0; old.graph.passages.len()];
        for (index, link) in (0..).zip(&old.graph.links) {
            if let Way::Passage(passage) = link.way {
                link_of[passage as usize] = index;
            }
        }
        let (areas, spreads) = (Zone::new(boxes), Zone::new(marks));
        Self {
            old,
            solids: &change.hazards,
            areas,
            spreads,
            gone,
            come,
            has_other_roles,
            successors,
            link_of,
        }
    }

    pub fn successor(&self, area: u32) -> Option<u32> {
        self.successors[area as usize]
    }

    pub fn old_link(&self, passage: u32) -> &'a Link {
        self.old.link(self.link_of[passage as usize])
    }

    /// One of the old passages, if the areas at its ends are still there.
    pub fn found(&self, passage: u32) -> Option<Found> {
        let link = self.old_link(passage);
        let (from, to) = (self.successor(link.from)?, self.successor(link.to)?);
        Some(Found { from, to, kind: link.kind, passage: self.old.graph.passages[passage as usize].clone() })
    }
}

fn bounds_of(link: &Link) -> Aabb {
    match link.way {
        Way::Edge { left, right } => Aabb::new(left, right),
        Way::Window(window) => window,
        Way::Passage(_) => Aabb::EMPTY,
    }
}
