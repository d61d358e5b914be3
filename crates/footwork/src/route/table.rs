//! The best way on from everywhere to one goal. It holds what a search from any one place would find.

use std::sync::Arc;

use glam::Vec3;

use super::search::{Next, Search, usable};
use super::taut::Taut;
use super::{Finish, Rules};
use crate::nav::{EXACT_TICKS, GRAIN_TICKS, Map, Place, ticks, ticks_between};

/// More than rounding can take from a way with one more bend in it.
const ROUNDING: f32 = 3.0 * GRAIN_TICKS;

/// It is cheap to clone. Its parts are shared one by one, so that a lookup follows one pointer less.
#[derive(Debug, Clone)]
pub(crate) struct Table {
    pub finishes: Arc<[Finish]>,
    /// No cost is so great that it was rounded, so ties were broken as a search breaks them.
    pub is_exact: bool,
    /// One for each node: its link, and what comes after that.
    hops: Arc<[(u32, Next)]>,
    /// Where each area's choices start, and then where the last end.
    firsts: Arc<[u32]>,
    choices: Arc<[Choice]>,
}

/// A way out of an area, or a finish in it, that may be the best from somewhere in the area.
#[derive(Debug, Clone, Copy)]
pub(super) struct Choice {
    spot: Vec3,
    cost: f32,
    pub next: Next,
    pub string: Taut,
}

impl Table {
    pub(super) fn new(map: &Map, search: &mut Search, finishes: Arc<[Finish]>, rules: &Rules) -> Self {
        let network = map.network();
        let mut hops = vec![(u32::MAX, Next::node(0)); network.node_count()];
        let (mut strings, mut is_exact) = (vec![Taut::default(); hops.len()], true);
        search.everywhere(map, &finishes, rules, |node, onward| {
            let (after, exit) = match onward.next.unpacked() {
                Ok(next) => (strings[next], Some(hops[next].0)),
                Err(finish) => (Taut::ending_at(&finishes[finish]), None),
            };
            (strings[node], hops[node]) =
                (after.before(map, rules, onward.link, exit), (onward.link, onward.next));
            is_exact &= onward.cost < EXACT_TICKS;
        });

        let mut ends: Vec<_> = usable(map, &finishes, rules).collect();
        ends.sort_by_key(|(_, finish)| finish.place.area);
        let (mut ends, mut firsts) = (ends.into_iter().peekable(), vec![0]);
        let (mut choices, mut all) = (Vec::with_capacity(hops.len()), Vec::new());
        for area in 0..map.graph.areas.len() as u32 {
            all.clear();
            while let Some((next, finish)) = ends.next_if(|(_, finish)| finish.place.area == area) {
                let (spot, string) = (map.spot(area, finish.place.point), Taut::ending_at(finish));
                all.push(Choice { spot, cost: ticks(finish.cost), next, string });
            }
            let exits = map.exits(area).zip(network.exits_of(map, area));
            all.extend(exits.filter(|(link, exit)| hops[exit.node as usize].0 == *link).map(|(_, exit)| {
                let (node, next) = (exit.node as usize, Next::node(exit.node));
                Choice { spot: exit.start, cost: search.onward(node).cost, next, string: strings[node] }
            }));
            choices.extend(contenders(&mut all, rules.toll(map, area)));
            firsts.push(choices.len() as u32);
        }
        Self { finishes, is_exact, hops: hops.into(), firsts: firsts.into(), choices: choices.into() }
    }

    /// The most that one takes in a map, its finishes aside.
    pub fn most_bytes_in(map: &Map) -> usize {
        let each_node = size_of::<(u32, Next)>() + size_of::<Choice>();
        map.network().node_count() * each_node + (map.graph.areas.len() + 1) * size_of::<u32>()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.finishes)
            + size_of_val(&*self.hops)
            + size_of_val(&*self.firsts)
            + size_of_val(&*self.choices)
    }

    pub fn leads_from(&self, area: u32) -> bool {
        !self.choices_in(area).is_empty()
    }

    /// What to make for first.
    #[inline]
    pub(super) fn first_from(&self, map: &Map, rules: &Rules, from: Place) -> Option<&Choice> {
        let (spot, toll) = (map.spot(from.area, from.point), rules.toll(map, from.area));
        let choices = self.choices_in(from.area);
        // Floats that are not negative sort as their bits do.
        let ranks = choices.iter().zip(0..).map(|(choice, index)| {
            u64::from((choice.cost + ticks_between(spot, choice.spot, toll)).to_bits()) << 32 | index
        });
        choices.get(ranks.min()? as u32 as usize)
    }

    pub(super) fn hop(&self, node: usize) -> (u32, Next) {
        self.hops[node]
    }

    pub(super) fn links_from(&self, mut next: Next) -> impl Iterator<Item = u32> {
        std::iter::from_fn(move || {
            let link;
            (link, next) = self.hops[next.unpacked().ok()?];
            Some(link)
        })
    }

    #[inline]
    fn choices_in(&self, area: u32) -> &[Choice] {
        &self.choices[self.firsts[area as usize] as usize..self.firsts[area as usize + 1] as usize]
    }
}

/// Leaves out those that cost more than going on from them to the cheapest, as most jumps do. The rest are in the
/// order that breaks ties.
fn contenders(all: &mut Vec<Choice>, toll: f32) -> &[Choice] {
    if let Some(&best) = all.iter().min_by_key(|choice| choice.cost.to_bits()) {
        all.retain(|choice| {
            choice.cost <= best.cost + ticks_between(choice.spot, best.spot, toll) + ROUNDING
        });
    }
    all.sort_unstable_by_key(|choice| choice.next);
    all
}
