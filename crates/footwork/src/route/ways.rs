//! Finds the way to a target: from its table if it has one, or else by a search. Both give the same.

use std::sync::Arc;

use super::cache::{Cache, Key};
use super::search::{Next, Onward, Search};
use super::taut::Taut;
use super::{Finish, Rules, Table, Target};
use crate::nav::{Map, Place};

/// A search that settles no more nodes than this is as quick as an agent needs.
const LITTLE_WORK: u32 = 256;
const LONGEST_LOOP: usize = 8;

#[derive(Debug, Clone)]
pub(super) struct Ways {
    pub cache: Cache,
    /// Only long searches count toward a table, so that an ordinary frame makes none.
    pub is_sparing: bool,
    /// Every search makes a table, while there is room.
    pub is_eager: bool,
    search: Search,
    links: Vec<u32>,
    finish: Option<Finish>,
}

/// A row of links, and where it ends.
#[derive(Clone, Copy)]
pub(super) struct Way<'a> {
    pub links: &'a [u32],
    pub finish: &'a Finish,
}

/// What a way comes to.
#[derive(Clone, Copy)]
pub(super) struct Summary {
    pub first_link: Option<u32>,
    pub seconds: f32,
    /// A door that does not open by itself is on it.
    pub is_gated: bool,
}

impl Way<'_> {
    pub fn first_link(&self, map: &Map, rules: &Rules) -> Option<u32> {
        leaving_link(map, rules, self.links.iter().copied())
    }

    pub fn summary(&self, map: &Map, rules: &Rules, from: Place) -> Summary {
        let (mut string, mut exit) = (Taut::ending_at(self.finish), None);
        for &link in self.links.iter().rev() {
            (string, exit) = (string.before(map, rules, link, exit), Some(link));
        }
        let seconds = string.seconds_from(map, rules, from);
        Summary { first_link: self.first_link(map, rules), seconds, is_gated: string.is_gated }
    }
}

/// The link by which a way leaves its first area for good. One that only leaves to come back in would send a game
/// that goes link by link round in circles.
fn leaving_link(map: &Map, rules: &Rules, mut links: impl Iterator<Item = u32>) -> Option<u32> {
    let (network, first) = (map.network(), links.next()?);
    let area = network.exits[first as usize].from;
    // Only a slow area is worth leaving and coming back into.
    if rules.toll(map, area) <= network.least_toll {
        return Some(first);
    }
    let plain = ([first].into_iter().chain(links).take(LONGEST_LOOP))
        .take_while(|&link| !network.openings[link as usize].is_passage);
    plain.filter(|&again| network.exits[again as usize].from == area).last().or(Some(first))
}

impl Ways {
    pub fn new(budget: usize) -> Self {
        let (cache, search) = (Cache::new(budget), Search::default());
        Self {
            cache,
            is_sparing: true,
            is_eager: false,
            search,
            links: Vec::with_capacity(256),
            finish: None,
        }
    }

    pub fn find(&mut self, map: &Map, from: Place, target: Target, rules: &Rules) -> Option<Way<'_>> {
        self.find_for(map, from, &Key::new(map, target, rules))
    }

    pub fn summary(&mut self, map: &Map, from: Place, target: Target, rules: &Rules) -> Option<Summary> {
        let key = Key::new(map, target, rules);
        if let Some(table) = self.cache.table(&key).filter(|table| table.is_exact) {
            table.prefetch_strings(map, from.area);
            let first = table.first_from(map, from)?;
            let (string, first_link) =
                (table.string(first), leaving_link(map, rules, table.links_from(first)));
            let seconds = string.seconds_from(map, rules, from);
            return Some(Summary { first_link, seconds, is_gated: string.is_gated });
        }
        Some(self.find_for(map, from, &key)?.summary(map, rules, from))
    }

    /// The way to the best of some finishes that are not worth remembering.
    pub fn find_among(
        &mut self,
        map: &Map,
        from: Place,
        finishes: &[Finish],
        rules: &Rules,
    ) -> Option<Way<'_>> {
        self.search_among(map, from, finishes, rules);
        self.found()
    }

    pub fn has_table(&mut self, map: &Map, target: Target, rules: &Rules) -> bool {
        self.cache.table(&Key::new(map, target, rules)).is_some()
    }

    /// The table for a target, which is made if need be.
    pub fn table(&mut self, map: &Map, target: Target, rules: &Rules) -> Arc<Table> {
        let key = Key::new(map, target, rules);
        match self.cache.table(&key) {
            Some(table) => Arc::clone(table),
            None => self.tabulate(map, &key),
        }
    }

    fn find_for(&mut self, map: &Map, from: Place, key: &Key) -> Option<Way<'_>> {
        if let Some(table) = self.cache.table(key).filter(|table| table.is_exact) {
            let finish = follow(table.first_from(map, from)?, |node| table.onward(node), &mut self.links);
            self.finish = Some(table.finishes[finish].clone());
            return self.found();
        }
        if let Target::Place(place) = key.target {
            self.search_among(map, from, &[Finish::at(place)], key.rules);
        } else {
            let finishes = self.cache.finishes(map, key.target);
            self.search_among(map, from, &finishes, key.rules);
        }
        let work = self.search.work;
        if self.is_eager && self.cache.has_room_to_spare(map)
            || (work > LITTLE_WORK || !self.is_sparing) && self.cache.has_earned_table(map, key, work)
        {
            self.tabulate(map, key);
        }
        self.found()
    }

    fn search_among(&mut self, map: &Map, from: Place, finishes: &[Finish], rules: &Rules) {
        let first = self.search.first_from(map, finishes, rules, from);
        let finish = first.map(|first| follow(first, |node| self.search.onward(node), &mut self.links));
        self.finish = finish.map(|finish| finishes[finish].clone());
    }

    fn tabulate(&mut self, map: &Map, key: &Key) -> Arc<Table> {
        let finishes = self.cache.finishes(map, key.target);
        let table = Arc::new(Table::new(map, &mut self.search, finishes, key.rules));
        self.cache.keep_table(map, key, &table);
        table
    }

    fn found(&self) -> Option<Way<'_>> {
        Some(Way { links: &self.links, finish: self.finish.as_ref()? })
    }
}

/// Lists the links from `next` on, and gives the index of the finish.
fn follow(mut next: Next, onward: impl Fn(usize) -> Onward, links: &mut Vec<u32>) -> usize {
    links.clear();
    loop {
        match next.unpacked().map(&onward) {
            Ok(onward) => {
                links.push(onward.link);
                next = onward.next;
            }
            Err(finish) => return finish,
        }
    }
}
