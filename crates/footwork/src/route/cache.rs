//! Keeps what is known of recent goals, within a budget. A route never depends on what is kept.
//!
//! A goal gets a table once the searches for it have done as much work as a table takes. So no order of questions
//! costs much more than twice what it would with foresight.

use std::sync::Arc;

use super::{Finish, Rules, Table, Target};
use crate::nav::Map;

/// It bounds the time that keeping one more takes.
const MAX_KEPT: usize = 4096;
/// What keeping anything takes, in lists that may be half empty.
const ENTRY_BYTES: usize = 2 * (size_of::<Entry>() + size_of::<u64>());
const TALLY_ROWS: usize = 64;
/// What a search costs beside its nodes, in nodes.
const SETTING_OUT: u32 = 8;

/// What a table is for.
pub(super) struct Key<'a> {
    pub target: Target,
    pub rules: &'a Rules,
    hash: u64,
}

#[derive(Debug, Clone)]
enum Kept {
    Finishes(Arc<[Finish]>),
    Table(Arc<Table>),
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
    /// Sorted, and in step with the entries.
    hashes: Vec<u64>,
    entries: Vec<Entry>,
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
    pub fn new(map: &Map, target: Target, rules: &'a Rules) -> Self {
        let target = target.coarse(map);
        let mut hash = mixed(hash_of(target), rules.flags.bits());
        hash = rules.opened.iter().fold(hash, |hash, &door| mixed(hash, !u32::from(door)));
        hash = rules.hoped.iter().fold(hash, |hash, &door| mixed(hash, door.into()));
        hash = rules.closed.iter().fold(hash, |hash, &link| mixed(hash, link));
        hash = rules.dearer.iter().fold(hash, |hash, &(area, factor)| mixed(hash, area ^ factor.to_bits()));
        Self { target, rules, hash }
    }
}

impl Cache {
    pub fn new(budget: usize) -> Self {
        let (hashes, entries, switch_areas) = Default::default();
        let tallies = Box::new([[Tally::default(); 4]; TALLY_ROWS]);
        Self { hashes, entries, tallies, tally_bytes: 0, entry_bytes: 0, budget, clock: 0, switch_areas }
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

    pub fn table(&mut self, key: &Key) -> Option<&Arc<Table>> {
        match self.kept(key.hash, key.target)? {
            Kept::Table(table) if table.rules == *key.rules => Some(table),
            _ => None,
        }
    }

    pub fn keep_table(&mut self, map: &Map, key: &Key, table: &Arc<Table>) {
        let bytes = Table::bytes_in(map) + size_of_val(&*table.finishes);
        self.keep(key.hash, key.target, Kept::Table(Arc::clone(table)), bytes);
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
        self.bytes() + Table::bytes_in(map) < self.budget / 2 && self.entries.len() < MAX_KEPT / 2
    }

    /// Counts a search's work toward a table.
    pub fn has_earned_table(&mut self, map: &Map, key: &Key, work: u32) -> bool {
        if Table::bytes_in(map) + size_of_val(&*self.tallies) > self.budget {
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

    fn kept(&mut self, hash: u64, target: Target) -> Option<&Kept> {
        let entry = &mut self.entries[self.hashes.binary_search(&hash).ok()?];
        self.clock += 1;
        entry.last_used = self.clock;
        (entry.target == target).then_some(&entry.kept)
    }

    fn keep(&mut self, hash: u64, target: Target, kept: Kept, bytes: usize) {
        if let Ok(index) = self.hashes.binary_search(&hash) {
            self.forget(index);
        }
        let (index, bytes) = (self.hashes.partition_point(|&other| other < hash), bytes + ENTRY_BYTES);
        (self.clock, self.entry_bytes) = (self.clock + 1, self.entry_bytes + bytes);
        self.hashes.insert(index, hash);
        self.entries.insert(index, Entry { target, kept, bytes, last_used: self.clock });
        self.trim();
    }

    fn forget(&mut self, index: usize) {
        self.hashes.remove(index);
        self.entry_bytes -= self.entries.remove(index).bytes;
    }

    fn trim(&mut self) {
        while self.bytes() > self.budget || self.entries.len() > MAX_KEPT {
            match (0..self.entries.len()).min_by_key(|&index| self.entries[index].last_used) {
                Some(oldest) => self.forget(oldest),
                None => (*self.tallies, self.tally_bytes) = ([[Tally::default(); 4]; TALLY_ROWS], 0),
            }
        }
    }
}
