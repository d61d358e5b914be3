//! Which links an agent has stopped believing in.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::geometry::flat;
use crate::nav::Map;

/// A link is distrusted once it and its like have failed this often.
const FAILURES: usize = 2;
/// When there is no other way, distrusted links get this many more chances.
const PARDONS: u32 = 2;
const NEIGHBOURHOOD: f32 = 768.0;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(in crate::agent) struct Trust {
    /// The latest last.
    failures: SmallVec<[u32; 8]>,
    /// Each link whose failures led to distrust.
    pub culprits: SmallVec<[u32; 4]>,
    /// Those, and all like them. Sorted.
    pub distrusted: SmallVec<[u32; 32]>,
    pardons: u32,
}

impl Trust {
    pub fn note_failure(&mut self, map: &Map, link: u32) {
        if self.failures.len() == self.failures.inline_size() {
            self.failures.remove(0);
        }
        self.failures.push(link);
        let count =
            |within| self.failures.iter().filter(|&&failed| are_alike(map, failed, link, within)).count();
        if count(f32::MAX) > FAILURES {
            // The same leap fails elsewhere too, so the fault is the body's and not the place's.
            self.distrust_within(map, link, f32::MAX);
        } else if count(NEIGHBOURHOOD) >= FAILURES {
            self.distrust(map, link);
        }
    }

    pub fn distrust(&mut self, map: &Map, link: u32) {
        self.distrust_within(map, link, NEIGHBOURHOOD);
    }

    fn distrust_within(&mut self, map: &Map, link: u32, within: f32) {
        if !self.culprits.contains(&link) {
            self.culprits.push(link);
        }
        self.distrusted
            .extend((0..map.graph.links.len() as u32).filter(|&other| are_alike(map, link, other, within)));
        self.distrusted.sort_unstable();
        self.distrusted.dedup();
    }

    pub fn note_success(&mut self, map: &Map, link: u32) {
        self.failures.retain(|failed| !are_alike(map, *failed, link, f32::MAX));
        self.culprits.retain(|culprit| *culprit != link);
    }

    /// Trusts every link again, if there are chances left.
    pub fn pardon(&mut self) -> bool {
        let pardons = !self.distrusted.is_empty() && self.pardons < PARDONS;
        if pardons {
            self.pardons += 1;
            self.distrusted.clear();
        }
        pardons
    }

    pub fn links(&self) -> impl Iterator<Item = u32> {
        self.failures.iter().chain(&self.culprits).chain(&self.distrusted).copied()
    }

    pub fn renew_pardons(&mut self) {
        self.pardons = 0;
    }
}

/// Whether what made one link fail would make the other fail too: they make the same leap, near each other.
fn are_alike(map: &Map, failed: u32, other: u32, within: f32) -> bool {
    let (a, b) = (map.link(failed), map.link(other));
    let (Some(first), Some(second)) = (map.passage(a), map.passage(b)) else { return failed == other };
    let (first, second) = (&first.manoeuvre, &second.manoeuvre);
    let [leap, other_leap] = [first, second].map(|manoeuvre| manoeuvre.end() - manoeuvre.takeoff);
    let is_as_hard = match first.jumps && first.aims.len() == 1 && !first.has_deck() {
        true => {
            second.jumps
                && (other_leap.z - leap.z).abs() < 8.0
                && flat(other_leap).length() > flat(leap).length() * 0.5
        }
        false => {
            a.kind == b.kind
                && first.end().distance(second.end()) < 64.0
                && first.takeoff.distance(second.takeoff) < 64.0
        }
    };
    is_as_hard && first.takeoff.distance(second.takeoff) < within
}
