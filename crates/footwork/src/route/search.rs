//! The cheapest way through the [network](crate::nav::Network), found by searching backward from a goal.
//!
//! The queue holds areas, each under the key of the best link into it. So a step weighs all of an area's links in
//! one go, and queues one thing.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;

use glam::Vec3;

use super::offers::{Offers, cheapest, relax};
use super::{Finish, Rules};
use crate::nav::{Bearing, LANES, Landmarks, Lanes, Map, Place, ticks, ticks_between};
use crate::prefetch::prefetch;

/// A node, or below zero a finish. Of ways that cost the same, that with the least of these is taken.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Next(pub i32);

/// The best way on from a node.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Onward {
    pub cost: f32,
    /// The node's own link, in the direction that it is taken.
    pub link: u32,
    pub next: Next,
}

/// What a search knows of an area.
#[derive(Debug, Clone, Copy, Default)]
struct Visit {
    /// The search that it is of.
    round: u32,
    /// The least that a way could cost by one of the links into it that are not settled.
    key: f32,
    /// Its blocks that are in use.
    blocks: [u32; 2],
}

/// The memory that searches share, so that none has to clear or allocate any.
#[derive(Debug, Clone, Default)]
pub(super) struct Search {
    /// One for each area.
    visits: Vec<Visit>,
    /// One for each block.
    offers: Vec<Offers>,
    /// One for each node.
    settled: Vec<Onward>,
    round: u32,
    pending: BinaryHeap<Reverse<u64>>,
    /// The number of nodes that the last search settled.
    pub work: u32,
}

/// What one search goes by.
struct Task<'a> {
    map: &'a Map,
    landmarks: &'a Landmarks,
    lanes: &'a Lanes,
    rules: &'a Rules,
    bearing: Option<Bearing>,
}

/// The cheapest of some ways on.
#[derive(Clone, Copy)]
struct Best {
    cost: f32,
    next: Next,
}

impl Next {
    pub const fn node(node: u32) -> Self {
        Self(node as i32)
    }

    fn finish(index: usize) -> Self {
        Self(!(index as i32))
    }

    /// The node, or else the index of the finish.
    pub fn unpacked(self) -> Result<usize, usize> {
        if self.0 >= 0 { Ok(self.0 as usize) } else { Err(!self.0 as usize) }
    }
}

impl Best {
    /// The cheapest finish in a place's own area.
    fn at_hand(map: &Map, finishes: &[Finish], rules: &Rules, from: Place) -> Self {
        let mut best = Self { cost: f32::INFINITY, next: Next(i32::MIN) };
        for (next, finish) in
            usable(map, finishes, rules).filter(|(_, finish)| finish.place.area == from.area)
        {
            let [start, end] = [from.point, finish.place.point].map(|point| map.spot(from.area, point));
            best.weigh(ticks_between(start, end, rules.toll(map, from.area)) + ticks(finish.cost), next);
        }
        best
    }

    #[inline]
    fn weigh(&mut self, cost: f32, next: Next) {
        let is_better = (cost < self.cost) | (cost == self.cost) & (next < self.next);
        *self = std::hint::select_unpredictable(is_better, Self { cost, next }, *self);
    }

    fn next(self) -> Option<Next> {
        self.cost.is_finite().then_some(self.next)
    }
}

impl<'a> Task<'a> {
    fn new(map: &'a Map, rules: &'a Rules, bearing: Option<Bearing>) -> Self {
        Self { map, landmarks: map.landmarks(), lanes: &map.landmarks().lanes, rules, bearing }
    }
}

pub(super) fn usable<'a>(
    map: &'a Map,
    finishes: &'a [Finish],
    rules: &'a Rules,
) -> impl Iterator<Item = (Next, &'a Finish)> {
    let allows =
        |finish: &Finish| finish.leap.as_ref().is_none_or(|leap| rules.allows_passage(map, &leap.passage));
    let all = finishes.iter().enumerate().map(|(index, finish)| (Next::finish(index), finish));
    all.filter(move |(_, finish)| allows(finish))
}

impl Search {
    /// What to make for first, from one place. It looks at little more than the way itself.
    pub fn first_from(&mut self, map: &Map, finishes: &[Finish], rules: &Rules, from: Place) -> Option<Next> {
        let (spot, toll) = (map.spot(from.area, from.point), rules.toll(map, from.area));
        let exits = map.network().exits_of(map, from.area).iter();
        let bearing =
            map.landmarks().bearing(exits.map(|exit| (exit, ticks_between(spot, exit.start, toll))));
        let (task, mut best) =
            (Task::new(map, rules, Some(bearing)), Best::at_hand(map, finishes, rules, from));
        self.begin(&task, finishes);
        while let Some((node, place)) = self.settle_one(&task, best.cost) {
            if place.area == from.area {
                best.weigh(
                    self.settled[node as usize].cost + ticks_between(spot, place.point, toll),
                    Next::node(node),
                );
            }
        }
        best.next()
    }

    /// Visits every node that has a way on, each after its next.
    pub fn everywhere(
        &mut self,
        map: &Map,
        finishes: &[Finish],
        rules: &Rules,
        mut visit: impl FnMut(usize, Onward),
    ) {
        let task = Task::new(map, rules, None);
        self.begin(&task, finishes);
        while let Some((node, _)) = self.settle_one(&task, f32::INFINITY) {
            visit(node as usize, self.onward(node as usize));
        }
    }

    /// For a node on the way that the last search found.
    pub fn onward(&self, node: usize) -> Onward {
        self.settled[node]
    }

    fn begin(&mut self, task: &Task, finishes: &[Finish]) {
        let Task { map, lanes, .. } = *task;
        if self.visits.len() != lanes.gateways.len() || self.round == u32::MAX {
            (self.visits, self.round) = (vec![Visit::default(); lanes.gateways.len()], 0);
            self.pending.reserve(lanes.gateways.len());
        }
        self.offers.resize(lanes.blocks.len(), Offers::NONE);
        self.settled.resize(map.network().node_count(), Onward::default());
        (self.round, self.work) = (self.round + 1, 0);
        self.pending.clear();
        for (next, &Finish { place, cost, .. }) in usable(map, finishes, task.rules) {
            self.open(task, place.area);
            self.offer(task, place.area, map.spot(place.area, place.point), ticks(cost), next);
        }
    }

    /// Settles the next node, unless every way through it would cost more than `limit`. Gives where it starts.
    #[inline]
    fn settle_one(&mut self, task: &Task, limit: f32) -> Option<(u32, Place)> {
        let (first, index) = loop {
            let mut top =
                self.pending.peek_mut().filter(|top| f32::from_bits((top.0 >> 32) as u32) <= limit)?;
            let area = top.0 as u32;
            let visit = &mut self.visits[area as usize];
            if top.0 != queued(visit.key, area) {
                PeekMut::pop(top);
                continue;
            }
            let [first, end] = visit.blocks;
            let (index, runner_up) = cheapest(&self.offers[first as usize..end as usize], visit.key);
            visit.key = runner_up;
            match runner_up < f32::INFINITY {
                true => top.0 = queued(runner_up, area),
                false => _ = PeekMut::pop(top),
            }
            break (first, index);
        };
        let (block, lane) = (first as usize + index / LANES, index % LANES);
        let (slot, node) = (task.lanes.slots[block * LANES + lane], task.lanes.blocks[block].nodes[lane]);
        let (cost, next) = self.offers[block].take(lane);
        self.settled[node as usize] = Onward { cost, link: slot.link, next };
        self.work += 1;
        // Whoever is on the other side is better off not crossing.
        self.open(task, slot.from);
        self.offers[slot.back as usize / LANES].take(slot.back as usize % LANES);
        self.offer(task, slot.from, slot.start, cost, Next::node(node));
        Some((node, Place { area: slot.from, point: slot.start }))
    }

    /// Readies the links into an area, the first time that a search comes to it.
    #[inline]
    fn open(&mut self, Task { map, landmarks, lanes, rules, bearing }: &Task, area: u32) {
        if self.visits[area as usize].round == self.round {
            return;
        }
        let gateway = &lanes.gateways[area as usize];
        let is_reached = bearing.as_ref().is_some_and(|bearing| bearing.is_reached);
        let [first, mut end] =
            [gateway.blocks.start, if is_reached { gateway.reached_end } else { gateway.blocks.end }];
        let (is_choosy, allows) =
            (!rules.flags.allows_all(gateway.needs), |needs| rules.flags.allows_all(needs));
        while is_choosy && end > first && !lanes.blocks[end as usize - 1].needs.into_iter().any(allows) {
            end -= 1;
        }
        self.visits[area as usize] = Visit { round: self.round, key: f32::INFINITY, blocks: [first, end] };
        let blocks = first as usize..end as usize;
        lanes.slots[blocks.start * LANES..blocks.end * LANES].first_chunk::<LANES>().map(prefetch);
        for (offers, block) in self.offers[blocks.clone()].iter_mut().zip(&lanes.blocks[blocks.clone()]) {
            let mut least =
                bearing.as_ref().map_or([0.0; LANES], |from| landmarks.least_ticks(from, block.nodes));
            for (least, needs) in least.iter_mut().zip(block.needs) {
                *least = if allows(needs) { *least } else { f32::INFINITY };
            }
            *offers = Offers::new(least);
        }
        if gateway.is_gated || !rules.closed.is_empty() {
            for slot in blocks.start * LANES..blocks.end * LANES {
                if lanes.slots[slot].link().is_some_and(|link| !rules.allows_link(map, link)) {
                    self.offers[slot / LANES].take(slot % LANES);
                }
            }
        }
    }

    /// Offers `next`, a way on from a spot in an area, to each link that enters the area.
    #[inline]
    fn offer(&mut self, task: &Task, area: u32, spot: Vec3, cost: f32, next: Next) {
        let Visit { key: known, blocks: [first, end], .. } = self.visits[area as usize];
        let (blocks, toll) = (first as usize..end as usize, task.rules.toll(task.map, area));
        let key = relax(&mut self.offers[blocks.clone()], &task.lanes.blocks[blocks], spot, toll, cost, next);
        self.visits[area as usize].key = key;
        if key != known && key < f32::INFINITY {
            self.pending.push(Reverse(queued(key, area)));
        }
    }
}

/// Floats that are not negative sort as their bits do.
fn queued(key: f32, area: u32) -> u64 {
    u64::from(key.to_bits()) << 32 | u64::from(area)
}
