//! Each node's cost from and to a few landmarks, which bounds the cost between any two from below. The idea is
//! Goldberg and Harrelson's. It only guides a search: no route depends on it.

use super::cost::GRAIN_SHIFT;
use super::spread::{COARSE_LANDMARKS, Costs, Direction, LANDMARKS, Spread, UNREACHED, in_units};
use super::{Exit, LANES, Lanes, deltas, sites};
use crate::nav::Map;

/// An edit that leaves less than this share of the nodes as they were gets new landmarks.
const LEAST_KEPT: f32 = 0.75;

/// A node's costs from the landmarks, and then those to them, negated. Along any link, none rises by as much as the
/// link costs.
#[derive(Debug, Clone, Copy, PartialEq)]
#[repr(align(64))]
struct Mark([i16; 2 * LANDMARKS]);

#[derive(Debug)]
pub(crate) struct Landmarks {
    pub lanes: Lanes,
    /// One for each node.
    marks: Vec<Mark>,
    /// The coarse landmarks' unit is two to this many ticks.
    shift: u32,
    /// They were mended after an edit, so they differ from those that a fresh compile finds.
    pub is_carried_over: bool,
}

/// The landmarks that have been chosen for a map, before their costs are known.
pub(crate) struct Survey<'a> {
    map: &'a Map,
    sites: sites::Sites,
}

impl Mark {
    fn of(from: &Costs, to: &Costs) -> Self {
        Self(std::array::from_fn(|lane| match lane.checked_sub(LANDMARKS) {
            None => from[lane],
            Some(lane) => UNREACHED - to[lane],
        }))
    }

    fn costs(&self, direction: Direction) -> Costs {
        std::array::from_fn(|lane| match direction {
            Direction::Onward => self.0[lane],
            Direction::Backward => UNREACHED - self.0[LANDMARKS + lane],
        })
    }
}

/// What a search needs to know of the place that it is making for.
pub(crate) struct Bearing {
    mark: Mark,
    /// The landmarks lead to it, so what they do not lead to, it does not either.
    pub is_reached: bool,
}

impl<'a> Survey<'a> {
    /// The parts of the work, which may be done on different threads.
    pub const PARTS: [Direction; 2] = [Direction::Onward, Direction::Backward];

    pub fn part(&self, direction: Direction) -> Vec<Costs> {
        let network = self.map.network();
        let mut costs = vec![[UNREACHED; LANDMARKS]; network.node_count()];
        let nodes = self.sites.nodes.iter();
        nodes.clone().for_each(|&(node, lane)| costs[node as usize][lane] = 0);
        Spread::new(self.map, direction, self.sites.shift, costs).from(nodes.map(|site| site.0))
    }

    pub fn joined(&self, parts: &[Vec<Costs>]) -> Landmarks {
        Landmarks::of(self.map, &parts[0], &parts[1], self.sites.shift)
    }
}

impl Landmarks {
    pub fn survey(map: &Map) -> Survey<'_> {
        Survey { map, sites: sites::choose(map) }
    }

    pub fn new(map: &Map) -> Self {
        let survey = Self::survey(map);
        survey.joined(&Survey::PARTS.map(|direction| survey.part(direction)))
    }

    fn of(map: &Map, from: &[Costs], to: &[Costs], shift: u32) -> Self {
        Self::marked(map, from.iter().zip(to).map(|(from, to)| Mark::of(from, to)).collect(), shift)
    }

    fn marked(map: &Map, marks: Vec<Mark>, shift: u32) -> Self {
        Self {
            lanes: Lanes::new(map, |node| marks[node as usize].0[0] != UNREACHED),
            marks,
            shift,
            is_carried_over: false,
        }
    }

    /// Those of `old`, lowered wherever they no longer hold in `map`. A way that has grown longer leaves them
    /// true, if a little less sharp. `None` if too little is left of `old`.
    pub fn carried_over(old: &Map, map: &Map) -> Option<Self> {
        let (landmarks, kept) = (old.landmarks(), kept_nodes(old, map));
        if (kept.iter().flatten().count() as f32) < kept.len() as f32 * LEAST_KEPT {
            return None;
        }
        let (network, areas) = (map.network(), changed_areas(old, map, &kept));
        let [from, to] = Survey::PARTS.map(|direction| {
            let costs = kept.iter().map(|node| {
                node.map_or([UNREACHED; LANDMARKS], |node| landmarks.marks[node as usize].costs(direction))
            });
            let (spread, areas) =
                (Spread::new(map, direction, landmarks.shift, costs.collect()), areas.iter());
            match direction {
                Direction::Onward => {
                    spread.from(areas.flat_map(|&area| network.entries(area)).map(|entry| entry.node))
                }
                Direction::Backward => {
                    spread.from(areas.flat_map(|&area| network.exits_of(map, area)).map(|exit| exit.node))
                }
            }
        });
        Some(Self { is_carried_over: true, ..Self::of(map, &from, &to, landmarks.shift) })
    }

    /// For a place from which each of `exits` costs so many ticks to get to.
    pub fn bearing<'a>(&self, exits: impl Iterator<Item = (&'a Exit, f32)>) -> Bearing {
        let mut bearing = Bearing { mark: Mark([0; 2 * LANDMARKS]), is_reached: true };
        for (exit, ticks) in exits {
            let (mark, units) = (&self.marks[exit.node as usize], in_units(ticks, self.shift));
            for (lane, own) in bearing.mark.0.iter_mut().enumerate() {
                *own = (*own).max(mark.0[lane].wrapping_sub(units[lane % LANDMARKS]));
            }
            bearing.is_reached &= mark.0[0] != UNREACHED;
        }
        bearing
    }

    /// The least that the way from a place to each of some nodes can cost.
    #[inline(always)]
    pub fn least_ticks(&self, bearing: &Bearing, nodes: [u32; LANES]) -> [f32; LANES] {
        if self.shift > GRAIN_SHIFT {
            return self.least_ticks_in_two_units(bearing, nodes);
        }
        let mut greatest = [0; LANES];
        for lane in 0..LANES {
            let mark = &self.marks[nodes[lane] as usize].0;
            let rises = mark.iter().zip(&bearing.mark.0).map(|(there, here)| there.wrapping_sub(*here));
            greatest[lane] = i32::from(rises.fold(0, i16::max));
        }
        greatest.map(|units| (units << GRAIN_SHIFT) as f32)
    }

    #[inline(never)]
    fn least_ticks_in_two_units(&self, bearing: &Bearing, nodes: [u32; LANES]) -> [f32; LANES] {
        nodes.map(|node| {
            let rise = |lane: usize| self.marks[node as usize].0[lane].wrapping_sub(bearing.mark.0[lane]);
            let rises: Costs = std::array::from_fn(|lane| rise(lane).max(rise(LANDMARKS + lane)));
            let greatest = |rises: &[i16]| i32::from(rises.iter().copied().fold(0, i16::max));
            let (coarse, fine) = rises.split_at(COARSE_LANDMARKS);
            (greatest(coarse) << self.shift).max(greatest(fine) << GRAIN_SHIFT) as f32
        })
    }

    /// A node is mostly near the one before it, so each mark is stored as its difference from that one's.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (mut bytes, mut previous) = (vec![self.shift as u8], Mark([0; 2 * LANDMARKS]));
        for mark in &self.marks {
            let eights = mark.0.as_chunks().0.iter().zip(previous.0.as_chunks().0);
            eights.for_each(|(numbers, previous)| deltas::write(numbers, previous, &mut bytes));
            previous = *mark;
        }
        bytes
    }

    /// `None` unless there is a mark for each node. Wrong costs can only make routes worse.
    pub fn from_bytes(map: &Map, mut bytes: &[u8]) -> Option<Self> {
        let (shift, count) = (u32::from(*bytes.split_off_first()?), map.network().node_count());
        let (mut marks, mut mark) = (Vec::with_capacity(count), [0; 2 * LANDMARKS]);
        for _ in 0..count {
            mark.as_chunks_mut().0.iter_mut().try_for_each(|numbers| deltas::read(numbers, &mut bytes))?;
            marks.push(Mark(mark.map(|cost| cost.max(0))));
        }
        (bytes.is_empty() && (GRAIN_SHIFT..=sites::MAX_SHIFT).contains(&shift))
            .then(|| Self::marked(map, marks, shift))
    }
}

/// For each node of `map`, the one of `old` that is in the same place in the same tile.
fn kept_nodes(old: &Map, map: &Map) -> Vec<Option<u32>> {
    let exits_in = |map: &Map, areas: &std::ops::Range<u32>| match areas.is_empty() {
        true => 0..0,
        false => map.exits(areas.start).start as usize..map.exits(areas.end - 1).end as usize,
    };
    let mut kept = vec![None; map.network().node_count()];
    for tile in &map.graph.tiles {
        let Ok(index) = old.graph.tiles.binary_search_by_key(&tile.key, |tile| tile.key) else { continue };
        let before = &old.network().exits[exits_in(old, &old.graph.tiles[index].areas)];
        let after = &map.network().exits[exits_in(map, &tile.areas)];
        let is_same = |(before, after): &(&Exit, &Exit)| before.start == after.start;
        let leading = before.iter().zip(after).take_while(is_same);
        let trailing = before.iter().rev().zip(after.iter().rev()).take_while(is_same);
        leading.chain(trailing).for_each(|(before, after)| kept[after.node as usize] = Some(before.node));
    }
    kept
}

/// The areas of `map` with a way across that `old` did not have. Across any other, the old costs still hold.
fn changed_areas(old: &Map, map: &Map, kept: &[Option<u32>]) -> Vec<u32> {
    let (before, after) = (old.network(), map.network());
    let is_as_it_was = |area: u32, was: u32| {
        let entries =
            after.entries(area).iter().map(|entry| (kept[entry.node as usize], entry.end, entry.ticks));
        let exits = after.exits_of(map, area).iter().map(|exit| (kept[exit.node as usize], exit.start));
        entries.eq(before.entries(was).iter().map(|entry| (Some(entry.node), entry.end, entry.ticks)))
            && exits.eq(before.exits_of(old, was).iter().map(|exit| (Some(exit.node), exit.start)))
    };
    let areas = 0..map.graph.areas.len() as u32;
    areas.filter(|&area| !old.same_area(map, area).is_some_and(|was| is_as_it_was(area, was))).collect()
}
