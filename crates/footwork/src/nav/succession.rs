//! What the areas and links of one map have become in another, as after an edit.

use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::{Area, Link, Map, Place, Way};
use crate::geometry::{Aabb, flat};

/// A passage whose two ends have moved this far between them is another one.
const PASSAGE_DRIFT: f32 = 64.0;
/// Edges this near to one line are on it.
const EDGE_SLACK: f32 = 0.5;

/// Where a map stands among those that were recompiled from one another.
#[derive(Debug, Default)]
pub(crate) struct Lineage {
    /// They all share it.
    family: Arc<()>,
    /// The generation of each tile's links, which can change while its areas do not. Empty until the first edit.
    pub(super) link_generations: Vec<u32>,
}

impl Map {
    /// Whether both were recompiled from one map, or are that map.
    pub fn is_kin_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.lineage.family, &other.lineage.family)
    }

    pub(super) fn link_generation(&self, tile: usize) -> u32 {
        self.lineage.link_generations.get(tile).copied().unwrap_or(self.graph.tiles[tile].generation)
    }

    /// Takes over the ids of every tile that is as it was in `old`, and gives the rest new ones. Those come from
    /// what is in the tile, so two edits of one map do not share them.
    pub fn succeed(&mut self, old: &Self) {
        let mut link_generations = Vec::with_capacity(self.graph.tiles.len());

        let olds: Vec<Option<usize>> = self.graph.tiles.iter().map(|tile| old.tile_at(tile.key)).collect();
        for (index, &was) in olds.iter().enumerate() {
            let areas = self.graph.tiles[index].areas.clone();
            let kept = was.map(|was| &old.graph.tiles[was]).filter(|was| {
                was.areas.len() == areas.len()
                    && was.areas.clone().zip(areas.clone()).all(|(a, b)| is_same_area(old, a, self, b))
            });
            let corners = areas.flat_map(|area| [self.area(area).bounds.min, self.area(area).bounds.max]);
            let before = was.map_or(0, |was| old.graph.tiles[was].generation);
            let generation = kept.map_or_else(|| generation_after(before, corners), |was| was.generation);
            self.graph.tiles[index].generation = generation;
        }
        for (index, &was) in olds.iter().enumerate() {
            let links = self.links_of(index);
            let kept = was.filter(|&was| {
                old.links_of(was).len() == links.len()
                    && old.links_of(was).zip(links.clone()).all(|(a, b)| is_same_way(old, a, self, b))
            });
            let ends = links.flat_map(|link| <[Vec3; 2]>::from(self.crossing(self.link(link), Vec3::ZERO)));
            let before = was.map_or(0, |was| old.link_generation(was));
            link_generations.push(kept.map_or_else(|| generation_after(before, ends), |_| before));
        }
        self.lineage = Lineage { family: Arc::clone(&old.lineage.family), link_generations };
    }

    /// The area that is just as one of `old` was.
    pub fn same_area(&self, old: &Self, area: u32) -> Option<u32> {
        let was = &old.graph.tiles[old.tile_of(area)];
        let areas = self.graph.tiles[self.tile_at(was.key)?].areas.clone();
        let likeliest = areas.clone().nth((area - was.areas.start) as usize);
        likeliest.into_iter().chain(areas).find(|&other| is_same_area(old, area, self, other))
    }

    /// The areas that have taken the place of one of `old`: they hold its middle, or it holds theirs.
    pub fn heirs_of_area(&self, old: &Self, area: u32) -> Vec<u32> {
        if let Some(same) = self.same_area(old, area) {
            return vec![same];
        }
        let (was, mut heirs) = (old.area(area), Vec::new());
        let holds = |map: &Self, area: u32, point: Vec3| {
            let offset = map.nearest_in(area, point) - point;
            flat(offset).length() < 0.01
                && offset.z.abs() < if was.class.open { 0.01 } else { map.height_slack() }
        };
        self.areas_near(was.bounds.padded(Vec3::Z * self.height_slack()), |index, other| {
            if is_like(was, other)
                && (holds(old, area, self.centre(index).point) || holds(self, index, old.centre(area).point))
            {
                heirs.push(index);
            }
        });
        heirs.sort_unstable();
        heirs
    }

    /// The same point, or the nearest that there now is.
    pub fn heir_of_place(&self, old: &Self, place: Place) -> Option<Place> {
        let same = self.same_area(old, place.area).map(|area| Place { area, ..place });
        same.or_else(|| self.locate(place.point, |area| is_like(old.area(place.area), area)))
    }

    /// The link that is taken just as one of `old` was.
    pub fn same_link(&self, old: &Self, link: u32) -> Option<u32> {
        self.links_near(old, link).into_iter().find(|&other| is_same_way(old, link, self, other))
    }

    /// The links that have taken the place of one of `old`.
    pub fn heirs_of_link(&self, old: &Self, link: u32) -> Vec<u32> {
        if let Some(same) = self.same_link(old, link) {
            return vec![same];
        }
        let (was, mut near) = (old.link(link), self.links_near(old, link));
        if let Way::Passage(_) = was.way {
            let (start, end) = old.crossing(was, Vec3::ZERO);
            let tag = |map: &Self, link: &Link| map.passage(link).map(|passage| passage.custom);
            let drifts = near.into_iter().filter_map(|index| {
                let other = self.link(index);
                let (other_start, other_end) = self.crossing(other, start);
                let drift = other_start.distance(start) + other_end.distance(end);
                // A custom link is the game's own, however far its ends have been pushed.
                let is_near = drift < PASSAGE_DRIFT || tag(old, was).flatten().is_some();
                (other.kind == was.kind && tag(self, other) == tag(old, was) && is_near)
                    .then_some((drift.to_bits(), index))
            });
            return drifts.min().map(|(_, index)| index).into_iter().collect();
        }
        near.retain(|&other| match (was.way, self.link(other).way) {
            (Way::Edge { left, right }, Way::Edge { left: other_left, right: other_right }) => {
                (left.z - other_left.z).abs() < self.height_slack() + left.distance(other_left)
                    && share_a_stretch([left, right].map(flat), [other_left, other_right].map(flat))
            }
            (Way::Window(window), Way::Window(other_window)) => {
                let heading = |map: &Self, link: &Link| map.area(link.to).bounds.centre() - window.centre();
                window.overlaps(other_window) && heading(old, was).dot(heading(self, self.link(other))) > 0.0
            }
            _ => false,
        });
        near
    }

    /// The links that leave the areas round the start of one of `old`, in order.
    fn links_near(&self, old: &Self, link: u32) -> Vec<u32> {
        let was = old.link(link);
        let start = match was.way {
            Way::Edge { left, right } => Aabb::new(left, right),
            Way::Window(window) => window,
            Way::Passage(_) => Aabb::at(old.crossing(was, Vec3::ZERO).0),
        };
        let mut links: Vec<u32> =
            self.same_area(old, was.from).into_iter().flat_map(|area| self.exits(area)).collect();
        self.areas_near(start.padded(Vec3::splat(PASSAGE_DRIFT * 2.0)), |area, _| {
            links.extend(self.exits(area))
        });
        links.sort_unstable();
        links.dedup();
        links
    }
}

fn generation_after(before: u32, points: impl Iterator<Item = Vec3>) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(before ^ 1);
    points.flat_map(|point| point.to_array()).for_each(|axis| hasher.update(&axis.to_le_bytes()));
    hasher.finalize()
}

fn is_like(a: &Area, b: &Area) -> bool {
    (a.class.open, a.class.deck) == (b.class.open, b.class.deck)
}

pub(crate) fn is_same_area(old: &Map, a: u32, new: &Map, b: u32) -> bool {
    let (a, b) = (old.area(a), new.area(b));
    (a.bounds, a.floor, &a.class) == (b.bounds, b.floor, &b.class)
        && if a.class.open { old.planes(a) == new.planes(b) } else { old.corners(a) == new.corners(b) }
}

/// Whether two links are crossed at the same place, in the same way.
fn is_same_way(old: &Map, a: u32, new: &Map, b: u32) -> bool {
    let (a, b) = (old.link(a), new.link(b));
    a.kind == b.kind
        && match (old.passage(a), new.passage(b)) {
            (Some(a), Some(b)) => (&a.manoeuvre, a.custom) == (&b.manoeuvre, b.custom),
            // A window is the same from both sides.
            (None, None) if matches!(a.way, Way::Window(_)) => {
                a.way == b.way && old.area(a.to).bounds == new.area(b.to).bounds
            }
            (None, None) => a.way == b.way,
            _ => false,
        }
}

fn share_a_stretch([start, end]: [Vec2; 2], other: [Vec2; 2]) -> bool {
    let (direction, length) = (end - start).normalize_and_length();
    let [from, to] = other.map(|point| direction.dot(point - start));
    other.iter().all(|&point| direction.perp_dot(point - start).abs() < EDGE_SLACK)
        && to.min(length) - from.max(0.0) > EDGE_SLACK
}
