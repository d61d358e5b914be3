//! How soon a body gets to a place without a proposed link: by walking and swimming, and by the links found so far.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec3;

use super::Found;
use super::journal::Journal;
use super::prover::Prover;
use super::revision::mark_of;
use crate::nav::{Map, Place, Role, Way};

pub(super) struct Flood<'a> {
    map: &'a Map,
    journal: Option<&'a Journal<'a>>,
    arrivals: Arrivals,
    reached: Vec<u32>,
    pending: BinaryHeap<Reverse<(u32, u32)>>,
    /// Where each known link starts and ends and what it costs, sorted by the area that it leaves.
    shortcuts: Vec<(Place, Place, f32)>,
}

/// The earliest arrival in each area, and where. A flood is local, so only the pages that it touches are made.
struct Arrivals(Vec<Option<Box<Page>>>);

type Page = [(f32, Vec3); PAGE];

const PAGE: usize = 256;
const NEVER: (f32, Vec3) = (f32::MAX, Vec3::ZERO);

impl Arrivals {
    fn at(&self, area: u32) -> (f32, Vec3) {
        self.0[area as usize / PAGE].as_ref().map_or(NEVER, |page| page[area as usize % PAGE])
    }

    fn at_mut(&mut self, area: u32) -> &mut (f32, Vec3) {
        &mut self.0[area as usize / PAGE].get_or_insert_with(|| Box::new([NEVER; PAGE]))[area as usize % PAGE]
    }
}

impl<'a> Flood<'a> {
    pub fn new(&Prover { map, journal, .. }: &Prover<'a>) -> Self {
        let arrivals = Arrivals(vec![None; map.graph.areas.len().div_ceil(PAGE)]);
        Self {
            map,
            journal,
            arrivals,
            reached: Vec::new(),
            pending: BinaryHeap::new(),
            shortcuts: Vec::new(),
        }
    }

    pub fn learn(&mut self, link: &Found) {
        let at = self.shortcuts.partition_point(|known| known.0.area <= link.from);
        self.shortcuts.insert(at, (link.start(), link.end(), link.cost()));
    }

    /// Forgets every arrival, but no link.
    pub fn clear(&mut self) {
        self.reached.drain(..).for_each(|area| self.arrivals.at_mut(area).0 = f32::MAX);
        self.pending.clear();
    }

    pub fn arrive(&mut self, place: Place, seconds: f32) {
        let arrival = self.arrivals.at_mut(place.area);
        if seconds < arrival.0 {
            if arrival.0 == f32::MAX {
                self.reached.push(place.area);
            }
            *arrival = (seconds, place.point);
            self.pending.push(Reverse((seconds.to_bits(), place.area)));
        }
    }

    fn seconds_to(&self, place: Place) -> f32 {
        let (seconds, point) = self.arrivals.at(place.area);
        seconds + point.distance(place.point) * self.map.tolls[place.area as usize]
    }

    /// Whether a body gets to `place` within `limit`. It spreads only as far as it needs to.
    pub fn reaches(&mut self, place: Place, limit: f32) -> bool {
        let map = self.map;
        while self.arrivals.at(place.area).0 > limit {
            let Some(&Reverse((bits, area))) =
                self.pending.peek().filter(|next| f32::from_bits(next.0.0) <= limit)
            else {
                break;
            };
            self.pending.pop();
            let (seconds, point) = self.arrivals.at(area);
            if seconds.to_bits() != bits {
                continue;
            }
            if let Some(journal) = self.journal {
                journal.note_flooded(mark_of(map, area));
            }
            for link in map.exits(area).map(|link| map.link(link)) {
                let is_sure = map.area(link.to).class.gates.iter().all(|gate| {
                    map.graph.roles[usize::from(gate.mover)] == Role::Door { automatic: true } || !gate.away
                });
                if is_sure && !matches!(link.way, Way::Passage(_)) {
                    let crossing = map.crossing(link, point).0;
                    let seconds = seconds + crossing.distance(point) * map.tolls[area as usize] + 1e-4;
                    self.arrive(Place { area: link.to, point: crossing }, seconds);
                }
            }
            let mut next = self.shortcuts.partition_point(|known| known.0.area < area);
            while let Some(&(start, end, cost)) =
                self.shortcuts.get(next).filter(|known| known.0.area == area)
            {
                self.arrive(end, self.seconds_to(start) + cost);
                next += 1;
            }
        }
        self.seconds_to(place) <= limit
    }
}
