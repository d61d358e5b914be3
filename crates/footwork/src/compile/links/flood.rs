//! How soon a body gets to a place without a proposed link: by walking and swimming, and by the links found so far.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec3;

use super::Found;
use crate::nav::{Map, Place, Role, Way};

pub(super) struct Flood<'a> {
    map: &'a Map,
    /// The earliest arrival in each area, and where.
    arrivals: Vec<(f32, Vec3)>,
    reached: Vec<u32>,
    pending: BinaryHeap<Reverse<(u32, u32)>>,
    /// Where each known link starts and ends and what it costs, sorted by the area that it leaves.
    shortcuts: Vec<(Place, Place, f32)>,
}

impl<'a> Flood<'a> {
    pub fn new(map: &'a Map) -> Self {
        let arrivals = vec![(f32::MAX, Vec3::ZERO); map.graph.areas.len()];
        Self { map, arrivals, reached: Vec::new(), pending: BinaryHeap::new(), shortcuts: Vec::new() }
    }

    pub fn learn(&mut self, link: &Found) {
        let at = self.shortcuts.partition_point(|known| known.0.area <= link.from);
        self.shortcuts.insert(at, (link.start(), link.end(), link.cost()));
    }

    /// Forgets every arrival, but no link.
    pub fn clear(&mut self) {
        self.reached.drain(..).for_each(|area| self.arrivals[area as usize].0 = f32::MAX);
        self.pending.clear();
    }

    pub fn arrive(&mut self, place: Place, seconds: f32) {
        let arrival = &mut self.arrivals[place.area as usize];
        if seconds < arrival.0 {
            if arrival.0 == f32::MAX {
                self.reached.push(place.area);
            }
            *arrival = (seconds, place.point);
            self.pending.push(Reverse((seconds.to_bits(), place.area)));
        }
    }

    fn seconds_to(&self, place: Place) -> f32 {
        let (seconds, point) = self.arrivals[place.area as usize];
        seconds + point.distance(place.point) * self.map.tolls[place.area as usize]
    }

    /// Whether a body gets to `place` within `limit`. It spreads only as far as it needs to.
    pub fn reaches(&mut self, place: Place, limit: f32) -> bool {
        let map = self.map;
        while self.arrivals[place.area as usize].0 > limit {
            let Some(&Reverse((bits, area))) =
                self.pending.peek().filter(|next| f32::from_bits(next.0.0) <= limit)
            else {
                break;
            };
            self.pending.pop();
            let (seconds, point) = self.arrivals[area as usize];
            if seconds.to_bits() != bits {
                continue;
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
