//! The cheapest way through the [network](crate::nav::Network), found by searching backward from a goal.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec3;

use super::{Finish, Rules};
use crate::nav::{Bearing, Landmarks, Map, Network, Place, ticks, ticks_between};

const FINISH: u32 = 1 << 31;

/// A node, or a finish. Of ways that cost the same, that with the least of these is taken.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Next(u32);

/// The best way on from a node.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Onward {
    pub cost: u32,
    /// The node's own link, in the direction that it is taken.
    pub link: u32,
    pub next: Next,
}

#[derive(Debug, Clone, Copy, Default)]
struct Visit {
    /// The search that it is of. One more than that, once it is settled.
    round: u32,
    onward: Onward,
}

/// The memory that searches share, so that none has to clear or allocate any.
#[derive(Debug, Clone, Default)]
pub(super) struct Search {
    visits: Vec<Visit>,
    round: u32,
    pending: BinaryHeap<Reverse<u64>>,
    /// The number of nodes that the last search settled.
    pub work: u32,
}

/// What one search goes by.
#[derive(Clone, Copy)]
struct Task<'a> {
    map: &'a Map,
    network: &'a Network,
    rules: &'a Rules,
    guide: Option<(&'a Landmarks, &'a Bearing)>,
}

impl Next {
    pub const fn node(node: u32) -> Self {
        Self(node)
    }

    pub fn finish(index: usize) -> Self {
        Self(FINISH | index as u32)
    }

    /// The node, or else the index of the finish.
    pub fn unpacked(self) -> Result<usize, usize> {
        if self.0 & FINISH == 0 { Ok(self.0 as usize) } else { Err((self.0 & !FINISH) as usize) }
    }
}

fn usable<'a>(
    map: &'a Map,
    finishes: &'a [Finish],
    rules: &'a Rules,
) -> impl Iterator<Item = (Next, &'a Finish)> {
    let allows =
        |finish: &Finish| finish.leap.as_ref().is_none_or(|leap| rules.allows_passage(map, &leap.passage));
    let all = finishes.iter().enumerate().map(|(index, finish)| (Next::finish(index), finish));
    all.filter(move |(_, finish)| allows(finish))
}

/// The cheapest finish in a place's own area, with its cost.
pub(super) fn finish_at_hand(
    map: &Map,
    finishes: &[Finish],
    rules: &Rules,
    from: Place,
) -> Option<(u32, Next)> {
    let here = usable(map, finishes, rules).filter(|(_, finish)| finish.place.area == from.area);
    let cost = |finish: &Finish| {
        let [start, end] = [from.point, finish.place.point].map(|point| map.spot(from.area, point));
        ticks_between(start, end, rules.toll(map, from.area)) + ticks(finish.cost)
    };
    here.map(|(next, finish)| (cost(finish), next)).min()
}

impl Search {
    /// What to make for first, from one place. It looks at little more than the way itself.
    pub fn first_from(&mut self, map: &Map, finishes: &[Finish], rules: &Rules, from: Place) -> Option<Next> {
        let (network, landmarks) = (map.network(), map.landmarks());
        let (spot, toll) = (map.spot(from.area, from.point), rules.toll(map, from.area));
        let exits = network.exits_of(map, from.area).iter();
        let bearing = landmarks.bearing(exits.map(|exit| (exit, ticks_between(spot, exit.start, toll))));
        let task = Task { map, network, rules, guide: Some((landmarks, &bearing)) };
        let mut best = finish_at_hand(map, finishes, rules, from);
        self.begin(task, finishes);
        while let Some((node, onward)) = self.settle_one(best.map_or(u32::MAX, |best| best.0)) {
            let exit = &network.exits[onward.link as usize];
            if exit.from == from.area {
                let way = (onward.cost.saturating_add(ticks_between(spot, exit.start, toll)), Next(node));
                best = Some(best.map_or(way, |best| best.min(way)));
            }
            self.relax(task, exit.from, exit.start, onward.cost, Next(node));
        }
        best.map(|best| best.1)
    }

    /// Visits every node that has a way on, each after its next.
    pub fn everywhere(
        &mut self,
        map: &Map,
        finishes: &[Finish],
        rules: &Rules,
        mut visit: impl FnMut(usize, Onward),
    ) {
        let task = Task { map, network: map.network(), rules, guide: None };
        self.begin(task, finishes);
        while let Some((node, onward)) = self.settle_one(u32::MAX) {
            visit(node as usize, onward);
            let exit = &task.network.exits[onward.link as usize];
            self.relax(task, exit.from, exit.start, onward.cost, Next(node));
        }
    }

    /// For a node on the way that the last search found.
    pub fn onward(&self, node: usize) -> Onward {
        self.visits[node].onward
    }

    fn begin(&mut self, task: Task, finishes: &[Finish]) {
        let nodes = task.network.node_count();
        if self.visits.len() != nodes || self.round > u32::MAX - 4 {
            (self.visits, self.round) = (vec![Visit::default(); nodes], 0);
            self.pending.reserve(nodes);
        }
        (self.round, self.work) = (self.round + 2, 0);
        self.pending.clear();
        for (next, &Finish { place, cost, .. }) in usable(task.map, finishes, task.rules) {
            self.relax(task, place.area, task.map.spot(place.area, place.point), ticks(cost), next);
        }
    }

    /// The next node, unless every way through it would cost more than `limit`.
    #[inline]
    fn settle_one(&mut self, limit: u32) -> Option<(u32, Onward)> {
        loop {
            let Reverse(packed) =
                self.pending.pop().filter(|Reverse(packed)| (packed >> 32) as u32 <= limit)?;
            let visit = &mut self.visits[packed as u32 as usize];
            if visit.round == self.round {
                (visit.round, self.work) = (visit.round + 1, self.work + 1);
                return Some((packed as u32, visit.onward));
            }
        }
    }

    /// Offers `next`, a way on from a spot in an area, to each link that enters the area.
    #[inline]
    fn relax(
        &mut self,
        Task { map, network, rules, guide }: Task,
        area: u32,
        spot: Vec3,
        cost: u32,
        next: Next,
    ) {
        let (toll, round) = (rules.toll(map, area), self.round);
        for entry in network.entries(area) {
            let cost = cost.saturating_add(entry.ticks + ticks_between(entry.end, spot, toll));
            let visit = &mut self.visits[entry.node as usize];
            let is_worse = (cost, next) >= (visit.onward.cost, visit.onward.next);
            if visit.round > round || visit.round == round && is_worse || !rules.flags.allows_all(entry.needs)
            {
                continue;
            }
            if (entry.is_gated || !rules.closed.is_empty()) && !rules.allows_link(map, entry.link) {
                continue;
            }
            let least =
                guide.map_or(Some(0), |(landmarks, bearing)| landmarks.least_ticks(bearing, entry.node));
            let Some(least) = least else { continue };
            *visit = Visit { round, onward: Onward { cost, link: entry.link, next } };
            self.pending.push(Reverse(u64::from(cost.saturating_add(least)) << 32 | u64::from(entry.node)));
        }
    }
}
