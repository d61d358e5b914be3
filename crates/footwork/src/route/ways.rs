//! Finds the way to a target: from its table if it has one, or else by a search. Both give the same.

use super::cache::{Cache, Key};
use super::search::{Next, Search};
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
    pub seconds: f32,
    /// A door that does not open by itself is on it.
    pub is_gated: bool,
}

impl Way<'_> {
    /// The link by which it leaves its first area for good. One that only leaves to come back in would send a game
    /// that goes link by link round in circles.
    pub fn first_link(&self, map: &Map, rules: &Rules) -> Option<u32> {
        leaving_link(map, rules, self.links.iter().copied())
    }

    pub fn summary(&self, map: &Map, rules: &Rules, from: Place) -> Summary {
        let (mut string, mut exit) = (Taut::ending_at(self.finish), None);
        for &link in self.links.iter().rev() {
            (string, exit) = (string.before(map, rules, link, exit), Some(link));
        }
        Summary::of(map, rules, &string, from)
    }
}

impl Summary {
    fn of(map: &Map, rules: &Rules, string: &Taut, from: Place) -> Self {
        Self { seconds: string.seconds_from(map, rules, from), is_gated: string.is_gated }
    }
}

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
            return Some(Summary::of(map, rules, &table.first_from(map, rules, from)?.string, from));
        }
        Some(self.find_for(map, from, &key)?.summary(map, rules, from))
    }

    /// The same, with the way's [first link](Way::first_link).
    pub fn summary_and_link(
        &mut self,
        map: &Map,
        from: Place,
        target: Target,
        rules: &Rules,
    ) -> Option<(Summary, Option<u32>)> {
        let key = Key::new(map, target, rules);
        if let Some(table) = self.cache.table(&key).filter(|table| table.is_exact) {
            let first = table.first_from(map, rules, from)?;
            let link = leaving_link(map, rules, table.links_from(first.next));
            return Some((Summary::of(map, rules, &first.string, from), link));
        }
        let way = self.find_for(map, from, &key)?;
        Some((way.summary(map, rules, from), way.first_link(map, rules)))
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
    pub fn table(&mut self, map: &Map, target: Target, rules: &Rules) -> Table {
        let key = Key::new(map, target, rules);
        match self.cache.table(&key) {
            Some(table) => table.clone(),
            None => self.tabulate(map, &key),
        }
    }

    fn find_for(&mut self, map: &Map, from: Place, key: &Key) -> Option<Way<'_>> {
        if let Some(table) = self.cache.table(key).filter(|table| table.is_exact) {
            let finish =
                follow(table.first_from(map, key.rules, from)?.next, |node| table.hop(node), &mut self.links);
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
        let hop = |node: usize| (self.search.onward(node).link, self.search.onward(node).next);
        let finish = first.map(|first| follow(first, hop, &mut self.links));
        self.finish = finish.map(|finish| finishes[finish].clone());
    }

    fn tabulate(&mut self, map: &Map, key: &Key) -> Table {
        let finishes = self.cache.finishes(map, key.target);
        let table = Table::new(map, &mut self.search, finishes, key.rules);
        self.cache.keep_table(key, &table);
        table
    }

    fn found(&self) -> Option<Way<'_>> {
        Some(Way { links: &self.links, finish: self.finish.as_ref()? })
    }
}

/// Lists the links from `next` on, and gives the index of the finish.
fn follow(mut next: Next, hop: impl Fn(usize) -> (u32, Next), links: &mut Vec<u32>) -> usize {
    links.clear();
    loop {
        match next.unpacked().map(&hop) {
            Ok((link, after)) => {
                links.push(link);
                next = after;
            }
            Err(finish) => return finish,
        }
    }
}
