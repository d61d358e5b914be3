//! The links as a search sees them: a node for each, with fixed costs between the nodes round an area.
//!
//! An edge or a window is one node, at its middle, for both of its ways. The cheapest way through the nodes is
//! unique, since ties break one way. So however it is searched for, it is the same.

mod cost;
mod deltas;
mod landmarks;
mod lanes;
mod sites;
mod spread;

use glam::{Vec2, Vec3};
use smallvec::SmallVec;

pub(crate) use cost::{EXACT_TICKS, GRAIN_TICKS, TICKS_A_SECOND, ticks, ticks_across, ticks_between};
pub(crate) use landmarks::{Bearing, Landmarks, Survey};
pub(crate) use lanes::{Block, LANES, Lanes};
pub(crate) use sites::strong_components;

use super::{Link, Map, Way};
use crate::geometry::flat;
use crate::travel::TravelFlags;

const NO_LINK: u32 = u32::MAX;
/// The two ways through an edge are found apart, so their middles differ a little.
const SAME_MIDDLE: f32 = 1.0;

#[derive(Debug, Default)]
pub(crate) struct Network {
    /// In the order of [`Map::entries`].
    entries: Vec<Entry>,
    first_entry: Vec<u32>,
    /// One for each link.
    pub exits: Vec<Exit>,
    /// One for each link. Those that are not edges have no width.
    pub openings: Vec<Opening>,
    /// Each node's link, and the link back if there is one.
    nodes: Vec<[u32; 2]>,
    /// The movers that a route has to see started.
    pub switched: SmallVec<[u16; 8]>,
    pub least_toll: f32,
}

/// A link, from the area that it enters. Points on a floor have no height, as a walk is measured from above.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Entry {
    pub end: Vec3,
    pub node: u32,
    pub link: u32,
    /// What taking it costs.
    pub ticks: f32,
    pub needs: TravelFlags,
    /// A door that does not open by itself bears on it.
    pub is_gated: bool,
}

/// A link, from the area that it leaves.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Exit {
    pub start: Vec3,
    pub node: u32,
    pub from: u32,
    /// Its place among the entries.
    pub entry: u32,
}

/// The whole edge that a link is a part of, from above.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Opening {
    pub left: Vec2,
    pub right: Vec2,
    /// From the left end, a little way toward the right.
    pub inset: Vec2,
    pub to: u32,
    /// The floor is of one class on both sides.
    pub is_plain: bool,
    pub is_passage: bool,
}

impl Opening {
    pub fn between(left: Vec2, right: Vec2) -> Self {
        let inset = (right - left) * (1.0 / (right - left).length()).min(0.5);
        Self { left, right, inset, ..Self::default() }
    }
}

impl Network {
    pub fn new(map: &Map) -> Self {
        let graph = &map.graph;
        let switched = (0..).zip(&graph.roles).filter(|(_, role)| role.is_switched());
        let mut network = Self {
            switched: switched.map(|(mover, _)| mover).collect(),
            least_toll: map.tolls.iter().copied().fold(f32::MAX, f32::min),
            exits: Vec::with_capacity(graph.links.len()),
            entries: Vec::with_capacity(graph.links.len()),
            openings: openings(map),
            ..Self::default()
        };
        for (index, link) in (0..).zip(&graph.links) {
            network.add_exit(map, index, link);
        }
        for area in 0..graph.areas.len() as u32 {
            network.first_entry.push(network.entries.len() as u32);
            map.entries(area).iter().for_each(|&link| network.add_entry(map, link));
        }
        network.first_entry.push(network.entries.len() as u32);
        network
    }

    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    pub fn entries(&self, area: u32) -> &[Entry] {
        &self.entries[self.first_entry[area as usize] as usize..self.first_entry[area as usize + 1] as usize]
    }

    pub fn exits_of(&self, map: &Map, area: u32) -> &[Exit] {
        let links = map.exits(area);
        &self.exits[links.start as usize..links.end as usize]
    }

    pub fn entry(&self, link: u32) -> &Entry {
        &self.entries[self.exits[link as usize].entry as usize]
    }

    fn links_of(&self, node: u32) -> impl Iterator<Item = u32> + use<> {
        self.nodes[node as usize].into_iter().filter(|&link| link != NO_LINK)
    }

    fn add_exit(&mut self, map: &Map, index: u32, link: &Link) {
        let start = match link.way {
            Way::Edge { left, right } => left.midpoint(right),
            Way::Window(window) => window.centre(),
            Way::Passage(passage) => map.graph.passages[passage as usize].manoeuvre.start,
        };
        let start = map.spot(link.from, start);
        let is_crossing = |link: u32| !self.openings[link as usize].is_passage;
        let is_way_back = |&back: &u32| {
            let exit = &self.exits[back as usize];
            self.openings[back as usize].to == link.from
                && exit.start.distance_squared(start) < SAME_MIDDLE * SAME_MIDDLE
                && is_crossing(back)
                && self.nodes[exit.node as usize][1] == NO_LINK
        };
        let back = (link.to < link.from && is_crossing(index)).then(|| map.exits(link.to).find(is_way_back));
        let (start, node) = match back.flatten().map(|back| self.exits[back as usize]) {
            Some(back) => {
                self.nodes[back.node as usize][1] = index;
                (back.start, back.node)
            }
            None => {
                self.nodes.push([index, NO_LINK]);
                (start, self.nodes.len() as u32 - 1)
            }
        };
        self.exits.push(Exit { start, node, from: link.from, entry: 0 });
    }

    fn add_entry(&mut self, map: &Map, index: u32) {
        let (link, exit) = (map.link(index), &mut self.exits[index as usize]);
        exit.entry = self.entries.len() as u32;
        let crossing = Entry {
            end: exit.start,
            node: exit.node,
            link: index,
            ticks: 0.0,
            needs: TravelFlags::NONE.with(link.kind),
            is_gated: map.gates_on(link).any(|gate| !map.opens_by_itself(gate)),
        };
        self.entries.push(map.passage(link).map_or(crossing, |passage| Entry {
            end: map.spot(link.to, passage.manoeuvre.end()),
            ticks: ticks((passage.seconds + passage.penalty).max(0.0)),
            needs: passage.needs,
            ..crossing
        }));
    }
}

fn openings(map: &Map) -> Vec<Opening> {
    let ends = |link: &Link| match link.way {
        Way::Edge { left, right } => Some([flat(left), flat(right)]),
        _ => None,
    };
    let continues = |part: &Link, next: &Link| {
        (part.from, part.to) == (next.from, next.to)
            && ends(part).zip(ends(next)).is_some_and(|([joint, right], [left, next_right])| {
                joint == next_right && (joint - right).abs_diff_eq(left - joint, 0.05)
            })
    };
    let mut openings = Vec::with_capacity(map.graph.links.len());
    for parts in map.graph.links.chunk_by(continues) {
        let (first, last) = (&parts[0], &parts[parts.len() - 1]);
        let whole = ends(last).zip(ends(first)).map(|([left, _], [_, right])| Opening {
            is_plain: map.area(first.from).class == map.area(first.to).class,
            ..Opening::between(left, right)
        });
        let is_passage = matches!(first.way, Way::Passage(_));
        openings.extend(parts.iter().map(|_| Opening {
            to: first.to,
            is_passage,
            ..whole.unwrap_or_default()
        }));
    }
    openings
}

impl Map {
    /// A point of an area, as the network measures from it.
    pub fn spot(&self, area: u32, point: Vec3) -> Vec3 {
        if self.area(area).class.open { point } else { point.with_z(0.0) }
    }
}
