//! A graph with what makes it quick to search.

use std::ops::Range;
use std::sync::OnceLock;

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::grid::AreaGrid;
use super::locate::height_slack;
use super::outlines::Outlines;
use super::{Area, Gate, Graph, Import, Landmarks, Link, Network, Passage, Rim, Role, Way};
use crate::body::Physique;
use crate::geometry::{Aabb, BoxTree, Plane, flat, nearest_on_segment, polygon};
use crate::world::{Physics, Setting};

#[derive(Debug)]
pub(crate) struct Map {
    pub physics: Physics,
    pub graph: Graph,
    /// `None` unless another compiler made the graph.
    pub import: Option<Import>,
    /// Each area's [`Class::toll`](super::Class::toll).
    pub tolls: Vec<f32>,
    first_exit: Vec<u32>,
    first_entry: Vec<u32>,
    entries: Vec<u32>,
    area_tree: BoxTree,
    rim_tree: BoxTree,
    pub(super) grid: AreaGrid,
    pub(super) outlines: Outlines,
    pub(super) fingerprint: OnceLock<u32>,
    /// These two are made before a map is handed out. The compiler's own maps do without them.
    network: OnceLock<Network>,
    landmarks: OnceLock<Landmarks>,
    pub(super) lineage: super::Lineage,
    /// `None` unless it was compiled in this process.
    pub workings: Option<crate::compile::Workings>,
}

/// A point, and the area that it is in.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Place {
    pub area: u32,
    pub point: Vec3,
}

impl Map {
    pub fn new(physics: Physics, graph: Graph) -> Self {
        let area_tree = BoxTree::new(graph.areas.iter().map(|area| area.bounds));
        let rim_tree = BoxTree::new(graph.rims.iter().map(|rim| Aabb::new(rim.a, rim.b)));
        Self::with_trees(physics, graph, area_tree, rim_tree)
    }

    /// The same map, after `add` has changed nothing but its links and passages.
    pub fn with_links(mut self, add: impl FnOnce(&mut Graph)) -> Self {
        add(&mut self.graph);
        Self::with_trees(self.physics, self.graph, self.area_tree, self.rim_tree)
    }

    fn with_trees(physics: Physics, graph: Graph, area_tree: BoxTree, rim_tree: BoxTree) -> Self {
        let firsts = |area_of: fn(&Link) -> u32| {
            let mut firsts = vec![0_u32; graph.areas.len() + 1];
            graph.links.iter().for_each(|link| firsts[area_of(link) as usize + 1] += 1);
            (1..firsts.len()).for_each(|area| firsts[area] += firsts[area - 1]);
            firsts
        };
        let first_entry = firsts(|link| link.to);
        let (mut entries, mut next) = (vec![0; graph.links.len()], first_entry.clone());
        for (link, index) in graph.links.iter().zip(0..) {
            entries[next[link.to as usize] as usize] = index;
            next[link.to as usize] += 1;
        }
        let first_exit = firsts(|link| link.from);
        Self {
            grid: AreaGrid::new(&graph.areas, height_slack(&physics.0.physique)),
            outlines: Outlines::new(&graph, &first_exit),
            tolls: graph.areas.iter().map(|area| area.class.toll(&physics.0.physique)).collect(),
            first_exit,
            first_entry,
            entries,
            area_tree,
            rim_tree,
            fingerprint: OnceLock::new(),
            network: OnceLock::new(),
            landmarks: OnceLock::new(),
            import: None,
            workings: None,
            lineage: super::Lineage::default(),
            physics,
            graph,
        }
    }

    pub fn network(&self) -> &Network {
        self.network.get_or_init(|| Network::new(self))
    }

    pub fn landmarks(&self) -> &Landmarks {
        self.landmarks.get_or_init(|| Landmarks::new(self))
    }

    /// The same map, ready to be searched.
    pub fn with_landmarks(self, find: impl FnOnce(&Self) -> Landmarks) -> Self {
        self.landmarks.get_or_init(|| find(&self));
        self.network();
        self
    }

    pub fn setting(&self) -> &Setting {
        &self.physics.0
    }

    pub fn physique(&self) -> &Physique {
        &self.physics.0.physique
    }

    pub fn area(&self, area: u32) -> &Area {
        &self.graph.areas[area as usize]
    }

    pub fn link(&self, link: u32) -> &Link {
        &self.graph.links[link as usize]
    }

    /// The number of one of the map's own links.
    pub fn index_of(&self, link: &Link) -> u32 {
        self.exits(link.from)
            .find(|&index| std::ptr::eq(self.link(index), link))
            .expect("it is this map's link")
    }

    pub fn rims_of(&self, area: u32) -> &[Rim] {
        let first_of = |area: u32| self.graph.rims.partition_point(|rim| rim.area < area);
        &self.graph.rims[first_of(area)..first_of(area + 1)]
    }

    /// The origins that a body must keep out of, to be clear of a box. What it can step over does not count.
    pub fn keep_out_of(&self, bounds: Aabb) -> Aabb {
        let mut region = bounds.grown_by(self.physique().standing);
        region.max.z -= if self.physique().flies { 0.0 } else { self.physique().step_height + 0.5 };
        region
    }

    /// Whether an area reaches into a box.
    pub fn touches(&self, area: &Area, region: Aabb) -> bool {
        let (centre, half) = (flat(region.centre()), flat(region.size()) * 0.5);
        let reaches =
            |(a, b): (Vec2, Vec2)| (b - a).perp_dot(centre - a) + (b - a).perp().abs().dot(half) > 0.0;
        area.bounds.overlaps(region) && (area.class.open || polygon::edges(self.corners(area)).all(reaches))
    }

    pub fn passage(&self, link: &Link) -> Option<&Passage> {
        match link.way {
            Way::Passage(passage) => Some(&self.graph.passages[passage as usize]),
            _ => None,
        }
    }

    /// The doors that bear on a link, and on the area that it enters.
    pub fn gates_on(&self, link: &Link) -> impl Iterator<Item = Gate> + use<'_> {
        let own = self.passage(link).map_or(&[][..], |passage| &passage.gates);
        own.iter().chain(&self.area(link.to).class.gates).copied()
    }

    /// Whether a body must not go on until a door is wholly in place: it is the floor, or it would crush.
    pub fn is_awaited(&self, gate: Gate) -> bool {
        gate.bears || gate.away && self.setting().level.data.movers[usize::from(gate.mover)].crushes
    }

    pub fn opens_by_itself(&self, gate: Gate) -> bool {
        self.graph.roles[usize::from(gate.mover)] == Role::Door { automatic: true }
    }

    /// The links that leave an area.
    pub fn exits(&self, area: u32) -> Range<u32> {
        self.first_exit[area as usize]..self.first_exit[area as usize + 1]
    }

    /// The links that enter an area.
    pub fn entries(&self, area: u32) -> &[u32] {
        &self.entries[self.first_entry[area as usize] as usize..self.first_entry[area as usize + 1] as usize]
    }

    /// Where a link starts and ends, for a body that is best served by passing close to `near`.
    pub fn crossing(&self, link: &Link, near: Vec3) -> (Vec3, Vec3) {
        let point = match link.way {
            Way::Edge { left, right } => nearest_on_segment(left, right, flat(near)),
            Way::Window(window) => window.nearest(near),
            Way::Passage(passage) => {
                let manoeuvre = &self.graph.passages[passage as usize].manoeuvre;
                return (manoeuvre.start, manoeuvre.end());
            }
        };
        (point, point)
    }

    pub fn areas_near(&self, region: Aabb, mut visit: impl FnMut(u32, &Area)) {
        self.area_tree.overlapping(region, |area| visit(area, self.area(area)));
    }

    pub fn rims_near(&self, region: Aabb, mut visit: impl FnMut(&Rim)) {
        self.rim_tree.overlapping(region, |rim| visit(&self.graph.rims[rim as usize]));
    }

    /// A ground area's corners, anticlockwise.
    pub fn corners(&self, area: &Area) -> &[Vec2] {
        &self.graph.corners[area.shape.start as usize..area.shape.end as usize]
    }

    /// The planes that an open area lies in front of.
    pub fn planes(&self, area: &Area) -> &[Plane] {
        &self.graph.planes[area.shape.start as usize..area.shape.end as usize]
    }

    /// Whether a point is over a ground area, or within `slack` of its edges.
    pub fn is_over(&self, area: &Area, point: Vec2, slack: f32) -> bool {
        polygon::edges(self.corners(area)).all(|(a, b)| {
            let inside = (b - a).perp_dot(point - a);
            inside >= 0.0 || inside * inside <= slack * slack * a.distance_squared(b)
        })
    }

    /// The point of an area that is nearest to `point`. On the ground, that is as seen from above.
    pub fn nearest_in(&self, index: u32, point: Vec3) -> Vec3 {
        let area = self.area(index);
        if area.class.open {
            let mut nearest = area.bounds.nearest(point);
            for _ in 0..if area.shape.is_empty() { 0 } else { 8 } {
                let pushed =
                    |point: Vec3, plane: &Plane| point - plane.normal * plane.height_of(point).min(0.0);
                nearest = area.bounds.nearest(self.planes(area).iter().fold(nearest, pushed));
            }
            return nearest;
        }
        let (point, mut best) = (flat(point), (f32::MAX, flat(point)));
        for (a, b) in polygon::edges(self.corners(area)).filter(|&(a, b)| (b - a).perp_dot(point - a) < 0.0) {
            let on_edge = a + (b - a) * ((point - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0);
            if on_edge.distance_squared(point) < best.0 {
                best = (on_edge.distance_squared(point), on_edge);
            }
        }
        best.1.extend(area.height_at(best.1))
    }

    pub fn place_in(&self, area: u32, near: Vec3) -> Place {
        Place { area, point: self.nearest_in(area, near) }
    }

    pub fn centre(&self, index: u32) -> Place {
        let area = self.area(index);
        if area.class.open {
            return self.place_in(index, area.bounds.centre());
        }
        let centre = self.corners(area).iter().sum::<Vec2>() / area.shape.len() as f32;
        Place { area: index, point: centre.extend(area.height_at(centre)) }
    }

    /// The size of a ground area, as seen from above.
    pub fn extent(&self, area: &Area) -> f32 {
        let corners = self.corners(area);
        corners.windows(2).map(|pair| (pair[0] - corners[0]).perp_dot(pair[1] - corners[0])).sum::<f32>()
            * 0.5
    }
}
