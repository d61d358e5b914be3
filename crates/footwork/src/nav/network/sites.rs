//! Chooses landmarks: far apart, in the part of the level where a body is likeliest to be.
//!
//! In a level that takes minutes to cross, a landmark is too far off to guide a short route. So there each of those
//! that count in grains stands in several places, and a cost is from the nearest.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec3;

use super::cost::GRAIN_SHIFT;
use super::spread::{COARSE_LANDMARKS, FAR, LANDMARKS};
use super::{TICKS_A_SECOND, ticks_between};
use crate::level::MarkerKind;
use crate::nav::Map;

pub(super) const MAX_SHIFT: u32 = 15;
/// Such a landmark is repeated until nowhere is farther from it than this, or it has so many places.
const NEIGHBOURHOOD: u32 = 40 * TICKS_A_SECOND as u32;
const MAX_PLACES: usize = 64;

pub(super) struct Sites {
    /// Each with its number. Parts of the level that nothing joins each have their own of every number.
    pub nodes: Vec<(u32, usize)>,
    /// What makes the costs in this level fit a mark.
    pub shift: u32,
}

pub(super) fn choose(map: &Map) -> Sites {
    let mut distances = Distances::new(map);
    let (mut nodes, mut widest) = (Vec::new(), 0);
    for heartland in heartlands(map) {
        let farthest = |distances: &Distances| {
            heartland.iter().map(|&area| (distances.ticks[area as usize], area)).max().unwrap_or_default()
        };
        // The first is as far as can be from anywhere.
        distances.add(heartland[0]);
        let (mut site, mut width) = (farthest(&distances).1, 0);
        heartland.iter().for_each(|&area| distances.ticks[area as usize] = u32::MAX);
        for lane in 0..LANDMARKS {
            let places = match lane >= COARSE_LANDMARKS && width >> GRAIN_SHIFT >= FAR as u32 {
                true => distances.add_all_over(&heartland, site),
                false => {
                    distances.add(site);
                    vec![site]
                }
            };
            let exits = places.into_iter().filter_map(|area| map.network().exits_of(map, area).first());
            nodes.extend(exits.map(|exit| (exit.node, lane)));
            let (ticks, next) = farthest(&distances);
            (width, site) = (width.max(ticks), next);
        }
        widest = widest.max(width);
    }
    let shift = (GRAIN_SHIFT..MAX_SHIFT).find(|shift| widest >> shift < FAR as u32).unwrap_or(MAX_SHIFT);
    Sites { nodes, shift }
}

/// For each part of the level that links join, the best set of areas in which each leads to every other: that with
/// most spawns, or else with most areas.
fn heartlands(map: &Map) -> Vec<Vec<u32>> {
    let count = map.graph.areas.len();
    let mut spawns = vec![0_u32; count];
    let markers = map.setting().level.data.markers.iter().filter(|marker| marker.kind == MarkerKind::Spawn);
    for place in markers.filter_map(|spawn| map.locate(spawn.position, |_| true)) {
        spawns[place.area as usize] += 1;
    }
    let mut components = strong_components(map, &vec![true; count]);
    components.retain(|component| component.len() > 1);
    components.sort_by_cached_key(|component| {
        Reverse((component.iter().map(|&area| spawns[area as usize]).sum::<u32>(), component.len()))
    });
    let mut is_served = vec![false; count];
    components.retain(|component| {
        let is_first = !is_served[component[0] as usize];
        let mut pending = vec![component[0]];
        while let Some(area) = pending.pop() {
            if !std::mem::replace(&mut is_served[area as usize], true) {
                pending.extend(map.exits(area).map(|link| map.link(link).to));
                pending.extend(map.entries(area).iter().map(|&link| map.link(link).from));
            }
        }
        is_first
    });
    components
}

/// Roughly what it costs to get to each area from the nearest of some.
struct Distances<'a> {
    map: &'a Map,
    ticks: Vec<u32>,
    /// Where each is come into.
    points: Vec<Vec3>,
}

impl<'a> Distances<'a> {
    fn new(map: &'a Map) -> Self {
        let count = map.graph.areas.len();
        Self { map, ticks: vec![u32::MAX; count], points: vec![Vec3::ZERO; count] }
    }

    /// Adds `first`, and others that are far from it and from one another. Each is as far as can be from any so far.
    fn add_all_over(&mut self, heartland: &[u32], first: u32) -> Vec<u32> {
        let (mut own, mut places, mut next) = (Self::new(self.map), Vec::new(), Some(first));
        while let Some(site) = next.filter(|_| places.len() < MAX_PLACES) {
            self.add(site);
            own.add(site);
            places.push(site);
            let remote = heartland.iter().copied().filter(|&area| own.ticks[area as usize] > NEIGHBOURHOOD);
            next = remote.max_by_key(|&area| self.ticks[area as usize]);
        }
        places
    }

    fn add(&mut self, site: u32) {
        let (map, network) = (self.map, self.map.network());
        (self.ticks[site as usize], self.points[site as usize]) = (0, map.spot(site, map.centre(site).point));
        let mut pending = BinaryHeap::from([Reverse((0, site))]);
        while let Some(Reverse((ticks, area))) = pending.pop() {
            let (point, toll) = (self.points[area as usize], map.tolls[area as usize]);
            if ticks > self.ticks[area as usize] {
                continue;
            }
            for link in map.exits(area) {
                let (entry, to) = (network.entry(link), network.openings[link as usize].to);
                let step =
                    (ticks_between(point, network.exits[link as usize].start, toll) + entry.ticks) as u32;
                if ticks.saturating_add(step) < self.ticks[to as usize] {
                    (self.ticks[to as usize], self.points[to as usize]) = (ticks + step, entry.end);
                    pending.push(Reverse((ticks + step, to)));
                }
            }
        }
    }
}

/// The sets of areas, among those `within`, in which each can be reached from every other. Each is sorted.
pub(crate) fn strong_components(map: &Map, within: &[bool]) -> Vec<Vec<u32>> {
    let (mut unseen, mut finished) = (within.to_vec(), Vec::new());
    for root in 0..within.len() as u32 {
        let mut path: Vec<_> =
            std::mem::take(&mut unseen[root as usize]).then(|| (root, map.exits(root))).into_iter().collect();
        while let Some((area, exits)) = path.last_mut() {
            match exits.next().map(|link| map.link(link).to) {
                Some(next) if std::mem::take(&mut unseen[next as usize]) => {
                    path.push((next, map.exits(next)))
                }
                Some(_) => {}
                None => {
                    finished.push(*area);
                    path.pop();
                }
            }
        }
    }
    let (mut unplaced, mut components) = (within.to_vec(), Vec::new());
    for root in finished.into_iter().rev() {
        let (mut pending, mut component) = (vec![root], Vec::new());
        while let Some(area) = pending.pop() {
            if std::mem::take(&mut unplaced[area as usize]) {
                component.push(area);
                pending.extend(map.entries(area).iter().map(|&link| map.link(link).from));
            }
        }
        component.sort_unstable();
        components.extend((!component.is_empty()).then_some(component));
    }
    components
}
