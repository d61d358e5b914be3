//! Keeps what is known of recent goals, within a budget. A route never depends on what is kept.
//!
//! A goal gets a table once the searches for it have done as much work as a table takes. So no order of questions
//! costs much more than twice what it would with foresight.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::sync::Arc;

use super::{Finish, Rules, Table, Target};
use crate::nav::Map;
use crate::travel::TravelFlags;

/// It bounds the time that keeping one more takes.
const MAX_KEPT: usize = 4096;
/// What keeping anything takes, in a map that may be half empty.
const ENTRY_BYTES: usize = 2 * (size_of::<Entry>() + size_of::<u64>());
const TALLY_ROWS: usize = 64;
/// What a search costs beside its nodes, in nodes.
const SETTING_OUT: u32 = 8;

/// What a table is for.
pub(super) struct Key<'a> {
    pub target: Target,
    pub rules: &'a Rules,
    is_hopeful: bool,
    hash: u64,
}

#[derive(Debug, Clone)]
enum Kept {
    Finishes(Arc<[Finish]>),
    /// For the [hopeful](Rules::hopeful) rules with these flags. Most are, and whole rules are slow to compare.
    HopefulTable(Table, TravelFlags),
    Table(Table, Box<Rules>),
}

/// Passes on a number that is a hash already.
#[derive(Default)]
struct Hashed(u64);

impl Hasher for Hashed {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| mixed(hash, byte.into()));
    }

    fn write_u64(&mut self, hash: u64) {
        // A product's low bits are its weakest, and they choose the bucket.
        self.0 = hash ^ hash >> 32;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

#[derive(Debug, Clone)]
struct Entry {
    target: Target,
    kept: Kept,
    bytes: usize,
    last_used: u64,
}

/// The work that searches for one key have done.
#[derive(Debug, Clone, Copy, Default)]
struct Tally {
    hash: u32,
    work: u32,
}

#[derive(Debug, Clone)]
pub(super) struct Cache {
    entries: HashMap<u64, Entry, BuildHasherDefault<Hashed>>,
    tallies: Box<[[Tally; 4]; TALLY_ROWS]>,
    tally_bytes: usize,
    entry_bytes: usize,
    budget: usize,
    clock: u64,
    /// The areas from which each switch can be thrown, once they have been asked for.
    switch_areas: Vec<Option<Vec<u32>>>,
}

fn mixed(hash: u64, word: u32) -> u64 {
    (hash.rotate_left(29) ^ u64::from(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

fn hash_of(target: Target) -> u64 {
    let (tag, points) = match target {
        Target::Place(place) => (place.area, [place.point; 2]),
        Target::Touch { bounds, leaps } => (u32::from(leaps), [bounds.min, bounds.max]),
        Target::Area(index) => return mixed(1, index),
        Target::Switch(index) => return mixed(2, index),
        Target::Air => return mixed(3, 0),
    };
    let words = [points[0].x, points[0].y, points[1].z, points[1].x + points[1].y].map(f32::to_bits);
    words.into_iter().fold(u64::from(tag), mixed)
}

impl<'a> Key<'a> {
    #[inline]
    pub fn new(map: &Map, target: Target, rules: &'a Rules) -> Self {
        let target = target.coarse(map);
        let mut hash = mixed(hash_of(target), rules.flags.bits());
        let is_hopeful = rules.is_hopeful(map);
        if !is_hopeful {
            hash = rules.opened.iter().fold(!hash, |hash, &door| mixed(hash, !u32::from(door)));
            hash = rules.hoped.iter().fold(hash, |hash, &door| mixed(hash, door.into()));
            hash = rules.closed.iter().fold(hash, |hash, &link| mixed(hash, link));
            hash =
                rules.dearer.iter().fold(hash, |hash, &(area, factor)| mixed(hash, area ^ factor.to_bits()));
        }
        Self { target, rules, is_hopeful, hash }
    }
}

impl Cache {
    pub fn new(budget: usize) -> Self {
        let (entries, switch_areas) = Default::default();
        let tallies = Box::new([[Tally::default(); 4]; TALLY_ROWS]);
        Self { entries, tallies, tally_bytes: 0, entry_bytes: 0, budget, clock: 0, switch_areas }
    }

    pub fn set_budget(&mut self, budget: usize) {
        self.budget = budget;
        self.trim();
    }

    pub fn budget(&self) -> usize {
        self.budget
    }

    pub fn bytes(&self) -> usize {
        self.entry_bytes + self.tally_bytes
    }

    #[inline]
    pub fn table(&mut self, key: &Key) -> Option<&Table> {
        match self.kept(key.hash, key.target)? {
            Kept::HopefulTable(table, flags) if key.is_hopeful && *flags == key.rules.flags => Some(table),
            Kept::Table(table, rules) if **rules == *key.rules => Some(table),
            _ => None,
        }
    }

    pub fn keep_table(&mut self, key: &Key, table: &Table) {
        let (kept, beside) = match key.is_hopeful {
            true => (Kept::HopefulTable(table.clone(), key.rules.flags), 0),
            false => (Kept::Table(table.clone(), Box::new(key.rules.clone())), size_of::<Rules>()),
        };
        self.keep(key.hash, key.target, kept, table.bytes() + beside);
    }

    pub fn finishes(&mut self, map: &Map, target: Target) -> Arc<[Finish]> {
        if let Some(Kept::Finishes(finishes)) = self.kept(hash_of(target), target) {
            return Arc::clone(finishes);
        }
        let finishes: Arc<[Finish]> = target.finishes(map).into();
        let leaps = finishes.iter().filter_map(|finish| finish.leap.as_deref());
        let bytes = size_of_val(&*finishes) + leaps.map(size_of_val).sum::<usize>();
        if !matches!(target, Target::Place(_)) {
            self.keep(hash_of(target), target, Kept::Finishes(Arc::clone(&finishes)), bytes);
        }
        finishes
    }

    /// Whether one more table would leave half of the budget free.
    pub fn has_room_to_spare(&self, map: &Map) -> bool {
        self.bytes() + Table::most_bytes_in(map) < self.budget / 2 && self.entries.len() < MAX_KEPT / 2
    }

    /// Counts a search's work toward a table.
    pub fn has_earned_table(&mut self, map: &Map, key: &Key, work: u32) -> bool {
        if Table::most_bytes_in(map) + size_of_val(&*self.tallies) > self.budget {
            return false;
        }
        let (row, hash) = (&mut self.tallies[(key.hash >> 32) as usize % TALLY_ROWS], key.hash as u32);
        let Some(tally) = row.iter_mut().min_by_key(|tally| (tally.hash != hash, tally.work)) else {
            return false;
        };
        self.tally_bytes += if tally.work == 0 { size_of::<Tally>() } else { 0 };
        let work = if tally.hash == hash { tally.work } else { 0 } + work + SETTING_OUT;
        let has_earned = work as usize > map.network().node_count() + 4 * SETTING_OUT as usize;
        *tally = Tally { hash, work: if has_earned { 1 } else { work } };
        self.trim();
        has_earned
    }

    pub fn switch_areas(&mut self, map: &Map, switch: u32) -> &[u32] {
        self.switch_areas.resize(map.setting().level.data.switches.len(), None);
        self.switch_areas[switch as usize].get_or_insert_with(|| {
            Target::Switch(switch).finishes(map).iter().map(|finish| finish.place.area).collect()
        })
    }

    #[inline]
    fn kept(&mut self, hash: u64, target: Target) -> Option<&Kept> {
        let entry = self.entries.get_mut(&hash)?;
        self.clock += 1;
        entry.last_used = self.clock;
        (entry.target == target).then_some(&entry.kept)
    }

    fn keep(&mut self, hash: u64, target: Target, kept: Kept, bytes: usize) {
        self.forget(hash);
        let bytes = bytes + ENTRY_BYTES;
        (self.clock, self.entry_bytes) = (self.clock + 1, self.entry_bytes + bytes);
        self.entries.insert(hash, Entry { target, kept, bytes, last_used: self.clock });
        self.trim();
    }

    fn forget(&mut self, hash: u64) {
        self.entry_bytes -= self.entries.remove(&hash).map_or(0, |entry| entry.bytes);
    }

    fn trim(&mut self) {
        while self.bytes() > self.budget || self.entries.len() > MAX_KEPT {
            match self.entries.iter().min_by_key(|(_, entry)| entry.last_used) {
                Some((&oldest, _)) => self.forget(oldest),
                None => (*self.tallies, self.tally_bytes) = ([[Tally::default(); 4]; TALLY_ROWS], 0),
            }
        }
    }
}
