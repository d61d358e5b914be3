//! Spreads the costs from all the landmarks at once, or to them, until none can be lowered.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::cost::GRAIN_SHIFT;
use super::ticks_between;
use crate::nav::Map;

pub(super) const LANDMARKS: usize = 16;
/// So many count in a unit that fits the whole level. The rest count in grains.
pub(super) const COARSE_LANDMARKS: usize = 8;
pub(super) const UNREACHED: i16 = i16::MAX;
/// Any greater cost counts as this.
pub(super) const FAR: i16 = UNREACHED - 1;

pub(crate) type Costs = [i16; LANDMARKS];

/// A cost in each landmark's unit, rounded down.
#[inline]
pub(super) fn in_units(ticks: f32, shift: u32) -> Costs {
    let [coarse, fine] = [shift, GRAIN_SHIFT].map(|shift| (ticks as u32 >> shift).min(FAR as u32) as i16);
    std::array::from_fn(|lane| if lane < COARSE_LANDMARKS { coarse } else { fine })
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Direction {
    Onward,
    Backward,
}

pub(super) struct Spread<'a> {
    map: &'a Map,
    direction: Direction,
    shift: u32,
    costs: Vec<Costs>,
    /// The least of each node's costs that it has yet to pass on.
    news: Vec<i16>,
    pending: BinaryHeap<Reverse<u64>>,
}

impl<'a> Spread<'a> {
    pub fn new(map: &'a Map, direction: Direction, shift: u32, costs: Vec<Costs>) -> Self {
        Self { map, direction, shift, news: vec![UNREACHED; costs.len()], costs, pending: BinaryHeap::new() }
    }

    pub fn from(mut self, nodes: impl Iterator<Item = u32>) -> Vec<Costs> {
        nodes.for_each(|node| self.pass_on(node));
        while let Some(Reverse(packed)) = self.pending.pop() {
            if self.news[packed as u32 as usize] == (packed >> 32) as i16 {
                self.pass_on(packed as u32);
            }
        }
        self.costs
    }

    fn pass_on(&mut self, node: u32) {
        let (map, network, costs) = (self.map, self.map.network(), self.costs[node as usize]);
        self.news[node as usize] = UNREACHED;
        if costs == [UNREACHED; LANDMARKS] {
            return;
        }
        let ceilings = costs.map(|cost| cost.max(FAR));
        for link in network.links_of(node) {
            match self.direction {
                Direction::Onward => {
                    let (entry, area) = (network.entry(link), network.openings[link as usize].to);
                    for exit in network.exits_of(map, area) {
                        let ticks =
                            entry.ticks + ticks_between(entry.end, exit.start, map.tolls[area as usize]);
                        self.offer(exit.node, &costs, &ceilings, ticks);
                    }
                }
                Direction::Backward => {
                    let exit = &network.exits[link as usize];
                    for entry in network.entries(exit.from) {
                        let across = ticks_between(entry.end, exit.start, map.tolls[exit.from as usize]);
                        self.offer(entry.node, &costs, &ceilings, entry.ticks + across);
                    }
                }
            }
        }
    }

    #[inline]
    fn offer(&mut self, node: u32, costs: &Costs, ceilings: &Costs, ticks: f32) {
        // A tick less, so that a search's keys rise strictly along a way, and it meets ties in one order.
        let units = in_units(ticks - 1.0, self.shift);
        let known = &mut self.costs[node as usize];
        let lowered: Costs = std::array::from_fn(|lane| {
            costs[lane].saturating_add(units[lane]).min(ceilings[lane]).min(known[lane])
        });
        if lowered == *known {
            return;
        }
        let news: Costs =
            std::array::from_fn(|lane| if lowered[lane] < known[lane] { lowered[lane] } else { UNREACHED });
        let news = news.into_iter().fold(UNREACHED, i16::min);
        *known = lowered;
        if news < self.news[node as usize] {
            self.news[node as usize] = news;
            self.pending.push(Reverse((news as u64) << 32 | u64::from(node)));
        }
    }
}
