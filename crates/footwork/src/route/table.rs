//! The best way on from everywhere to one goal. It holds what a search from any one place would find.

use std::sync::Arc;

use super::search::{Best, Next, Onward, Search};
use super::taut::Taut;
use super::{Finish, Rules};
use crate::nav::{EXACT_TICKS, Map, Place, ticks_between};
use crate::prefetch::prefetch;

const UNREACHED: Onward = Onward { cost: f32::INFINITY, link: u32::MAX, next: Next::node(0) };
const PREFETCHED_STRINGS: usize = 12;

#[derive(Debug)]
pub(crate) struct Table {
    pub finishes: Arc<[Finish]>,
    pub rules: Rules,
    /// No cost is so great that it was rounded, so ties were broken as a search breaks them.
    pub is_exact: bool,
    /// These have one for each node.
    onwards: Vec<Onward>,
    strings: Vec<Taut>,
}

impl Table {
    pub(super) fn new(map: &Map, search: &mut Search, finishes: Arc<[Finish]>, rules: &Rules) -> Self {
        let count = map.network().node_count();
        let (onwards, strings) = (vec![UNREACHED; count], vec![Taut::default(); count]);
        let mut table =
            Self { finishes: Arc::clone(&finishes), rules: rules.clone(), is_exact: true, onwards, strings };
        search.everywhere(map, &finishes, rules, |node, onward| {
            table.strings[node] =
                table.string(onward.next).before(map, rules, onward.link, table.link(onward.next));
            table.onwards[node] = onward;
            table.is_exact &= onward.cost < EXACT_TICKS;
        });
        table
    }

    /// What one takes in a map, its finishes aside.
    pub fn bytes_in(map: &Map) -> usize {
        size_of::<Self>() + map.network().node_count() * (size_of::<Onward>() + size_of::<Taut>())
    }

    /// The seconds to the goal.
    pub fn seconds_from(&self, map: &Map, from: Place) -> Option<f32> {
        Some(self.string(self.first_from(map, from)?).seconds_from(map, &self.rules, from))
    }

    /// Tables are too many for the processor's cache, so the string is fetched while its link is being chosen.
    pub(super) fn prefetch_strings(&self, map: &Map, area: u32) {
        let exits = map.network().exits_of(map, area).iter().take(PREFETCHED_STRINGS);
        exits.for_each(|exit| prefetch(&self.strings[exit.node as usize]));
    }

    /// What to make for first.
    pub(super) fn first_from(&self, map: &Map, from: Place) -> Option<Next> {
        let (spot, toll) = (map.spot(from.area, from.point), self.rules.toll(map, from.area));
        let mut best = Best::at_hand(map, &self.finishes, &self.rules, from);
        for (link, exit) in map.exits(from.area).zip(map.network().exits_of(map, from.area)) {
            let onward = &self.onwards[exit.node as usize];
            let cost = std::hint::select_unpredictable(onward.link == link, onward.cost, f32::INFINITY);
            best.weigh(cost + ticks_between(spot, exit.start, toll), Next::node(exit.node));
        }
        best.next()
    }

    pub(super) fn onward(&self, node: usize) -> Onward {
        self.onwards[node]
    }

    pub(super) fn links_from(&self, mut next: Next) -> impl Iterator<Item = u32> {
        std::iter::from_fn(move || {
            let onward = self.onwards[next.unpacked().ok()?];
            next = onward.next;
            Some(onward.link)
        })
    }

    fn link(&self, next: Next) -> Option<u32> {
        next.unpacked().ok().map(|node| self.onwards[node].link)
    }

    pub(super) fn string(&self, next: Next) -> Taut {
        next.unpacked()
            .map_or_else(|finish| Taut::ending_at(&self.finishes[finish]), |node| self.strings[node])
    }
}
