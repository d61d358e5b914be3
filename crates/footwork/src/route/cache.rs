//! Keeps the tables of recent goals, within a budget. A route never depends on what is kept.

use std::sync::Arc;

use super::{Rules, Table, Target};
use crate::nav::Map;

#[derive(Debug, Clone)]
pub(super) struct Cache {
    /// The most recently used is last.
    entries: Vec<(Target, Arc<Table>)>,
    budget: usize,
    /// The areas from which each switch can be thrown, once they have been asked for.
    switch_areas: Vec<Option<Vec<u32>>>,
}

impl Cache {
    pub fn new(budget: usize) -> Self {
        Self { entries: Vec::new(), budget, switch_areas: Vec::new() }
    }

    pub fn set_budget(&mut self, budget: usize) {
        self.budget = budget;
        self.trim();
    }

    pub fn budget(&self) -> usize {
        self.budget
    }

    pub fn bytes(&self) -> usize {
        self.entries.iter().map(|entry| entry.1.bytes()).sum()
    }

    pub fn table(&mut self, map: &Map, target: Target, rules: &Rules) -> Arc<Table> {
        let target = target.coarse(map);
        if let Some(index) =
            self.entries.iter().rposition(|entry| entry.0 == target && entry.1.rules == *rules)
        {
            let table = Arc::clone(&self.entries[index].1);
            self.entries[index..].rotate_left(1);
            return table;
        }
        let mut finishes = target.finishes(map);
        finishes.retain(|finish| {
            finish.leap.as_ref().is_none_or(|leap| rules.allows_passage(map, &leap.passage))
        });
        let table = Arc::new(Table::new(map, finishes, rules));
        self.entries.push((target, Arc::clone(&table)));
        self.trim();
        table
    }

    pub fn switch_areas(&mut self, map: &Map, switch: u32) -> &[u32] {
        self.switch_areas.resize(map.setting().level.data.switches.len(), None);
        self.switch_areas[switch as usize].get_or_insert_with(|| {
            Target::Switch(switch).finishes(map).iter().map(|finish| finish.place.area).collect()
        })
    }

    fn trim(&mut self) {
        let mut room = self.budget;
        let fits = |entry: &&(Target, Arc<Table>)| {
            room.checked_sub(entry.1.bytes()).map(|left| room = left).is_some()
        };
        let kept = self.entries.iter().rev().take_while(fits).count();
        self.entries.drain(..self.entries.len() - kept);
    }
}
