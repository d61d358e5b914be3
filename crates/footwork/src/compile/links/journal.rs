//! Keeps a record of what a job looks at, and of how its simulations end.
//!
//! After an edit, a job that looked at nothing that has changed keeps its links. Any other is run again, but a
//! simulation that it has run before, far from the solids that changed, is not.

use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::sync::Arc;

use glam::Vec3;

use super::Found;
use super::revision::Revision;
use crate::geometry::{Aabb, Trail};

/// Each query of the areas that goes unnoted stays this near to one that is noted.
const AREA_MARGIN: f32 = 80.0;

pub(super) struct Record {
    /// How many links it found.
    pub links: u32,
    /// Hold the solids and the areas that it looked at, and the marks of the areas that it flooded.
    solids: Aabb,
    areas: Aabb,
    pub flooded: Aabb,
    /// Both are sorted by key.
    runs: Box<[Run]>,
    /// The lowest bit says whether the flight is clear.
    flights: Box<[u64]>,
    trails: Box<[Aabb]>,
}

/// One simulation.
#[derive(Clone)]
struct Run {
    /// A hash of all that it started from, but for the solids.
    key: u64,
    /// Its boxes among the record's trails.
    trail: Range<u32>,
    ending: Ending,
}

#[derive(Clone, Copy)]
pub(super) enum Ending {
    /// A proof, with where the body came to rest each time.
    Proof { rests: Rests, link: Option<u16> },
    /// A run off a ledge.
    Fall(Option<Fall>),
}

/// Whether a rest counts as arriving depends on the areas, so that is asked afresh.
#[derive(Clone, Copy, Default)]
pub(super) struct Rests {
    points: [Vec3; 2],
    count: u8,
    last_arrives: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Fall {
    pub end: Vec3,
    pub seconds: f32,
    pub is_afloat: bool,
}

/// A job's record from before an edit, and the first of its links among the old passages.
#[derive(Clone)]
pub(super) struct Precedent {
    pub record: Arc<Record>,
    pub first_link: u32,
}

pub(super) struct Journal<'a> {
    pub revision: Option<&'a Revision<'a>>,
    pub trail: Trail,
    pub rests: Cell<Rests>,
    /// How many proofs have succeeded.
    pub proven: Cell<u32>,
    solids: Cell<Aabb>,
    areas: Cell<Aabb>,
    flooded: Cell<Aabb>,
    pages: RefCell<Pages>,
}

#[derive(Default)]
struct Pages {
    precedent: Option<Precedent>,
    runs: Vec<Run>,
    flights: Vec<u64>,
    trails: Vec<Aabb>,
}

impl Rests {
    pub fn with(mut self, point: Vec3, arrives: bool) -> Self {
        self.points[usize::from(self.count)] = point;
        Self { count: self.count + 1, last_arrives: arrives, ..self }
    }

    /// Each one, and whether it counted as arriving. A proof ends at the first that does not.
    pub fn iter(self) -> impl Iterator<Item = (Vec3, bool)> {
        (1..=self.count)
            .zip(self.points)
            .map(move |(number, point)| (point, number < self.count || self.last_arrives))
    }
}

impl Precedent {
    pub fn passages(&self) -> Range<u32> {
        self.first_link..self.first_link + self.record.links
    }

    /// Its links, if nothing that it looked at has changed.
    pub fn links_that_stand(&self, revision: &Revision) -> Option<Vec<Found>> {
        let Record { solids, areas, flooded, .. } = *self.record;
        let is_touched = revision.solids.touches(solids)
            || revision.areas.touches(areas)
            || revision.spreads.touches(flooded);
        if is_touched { None } else { self.passages().map(|passage| revision.found(passage)).collect() }
    }
}

fn widen(bounds: &Cell<Aabb>, by: Aabb) {
    bounds.set(bounds.get().union(by));
}

impl<'a> Journal<'a> {
    pub fn new(revision: Option<&'a Revision<'a>>) -> Self {
        let [solids, areas, flooded] = [Aabb::EMPTY; 3].map(Cell::new);
        let (trail, rests, proven, pages) = Default::default();
        Self { revision, trail, rests, proven, solids, areas, flooded, pages }
    }

    /// Runs a job. Its links must be those that it proved, in order.
    pub fn record(&self, precedent: Option<Precedent>, job: impl FnOnce() -> usize) -> Arc<Record> {
        self.pages.borrow_mut().precedent = precedent;
        self.proven.set(0);
        let links = job() as u32;
        self.end_trail(false);
        let Pages { runs, flights, trails, .. } = &mut *self.pages.borrow_mut();
        runs.sort_unstable_by_key(|run| run.key);
        flights.sort_unstable();
        flights.dedup();
        Arc::new(Record {
            links,
            solids: self.solids.replace(Aabb::EMPTY),
            areas: self.areas.replace(Aabb::EMPTY).padded(Vec3::splat(AREA_MARGIN)),
            flooded: self.flooded.replace(Aabb::EMPTY),
            runs: runs.drain(..).collect(),
            flights: flights.drain(..).collect(),
            trails: trails.drain(..).collect(),
        })
    }

    pub fn note_areas(&self, region: Aabb) {
        widen(&self.areas, region);
    }

    #[inline]
    pub fn note_flooded(&self, mark: Aabb) {
        widen(&self.flooded, mark);
    }

    /// Notes the solids that scenes have looked at, and gives their boxes if those are to be kept.
    fn end_trail(&self, keeps: bool) -> Range<u32> {
        let trails = &mut self.pages.borrow_mut().trails;
        let first = trails.len();
        self.trail.drain_into(trails);
        trails[first..].iter().for_each(|&bounds| widen(&self.solids, bounds));
        trails.truncate(if keeps { trails.len() } else { first });
        first as u32..trails.len() as u32
    }

    /// Gives what `recall` makes of a simulation's earlier ending, and of the first of the earlier links; or else
    /// simulates it.
    pub fn run<T>(
        &self,
        key: u64,
        recall: impl FnOnce(Ending, u32) -> Option<(T, Option<Ending>)>,
        simulate: impl FnOnce() -> (T, Option<Ending>),
    ) -> T {
        let precedent = self.pages.borrow().precedent.clone();
        let recalled =
            precedent.as_ref().zip(self.revision).and_then(|(Precedent { record, first_link }, revision)| {
                let run = &record.runs[record.runs.binary_search_by_key(&key, |run| run.key).ok()?];
                let trail = &record.trails[run.trail.start as usize..run.trail.end as usize];
                let stands = !trail.iter().any(|&bounds| revision.solids.touches(bounds));
                Some((stands.then(|| recall(run.ending, *first_link))??, trail))
            });
        let ((result, ending), trail) = match recalled {
            Some((outcome, trail)) => {
                let trails = &mut self.pages.borrow_mut().trails;
                trail.iter().for_each(|&bounds| widen(&self.solids, bounds));
                trails.extend_from_slice(trail);
                (outcome, (trails.len() - trail.len()) as u32..trails.len() as u32)
            }
            None => {
                self.end_trail(false);
                let outcome = simulate();
                let keeps = outcome.1.is_some();
                (outcome, self.end_trail(keeps))
            }
        };
        self.pages.borrow_mut().runs.extend(ending.map(|ending| Run { key, trail, ending }));
        result
    }

    /// Whether a flight that stays within `bounds` is clear.
    pub fn flight(
        &self,
        key: u64,
        bounds: Aabb,
        is_touched: impl FnOnce(&Revision) -> bool,
        test: impl FnOnce() -> bool,
    ) -> bool {
        widen(&self.solids, bounds);
        let Pages { precedent, flights, .. } = &mut *self.pages.borrow_mut();
        let recalled = precedent.as_ref().zip(self.revision).and_then(|(precedent, revision)| {
            let known = &precedent.record.flights;
            let flight = known[known.binary_search_by_key(&(key >> 1), |flight| flight >> 1).ok()?];
            (!(revision.solids.touches(bounds) && is_touched(revision))).then_some(flight & 1 == 1)
        });
        let is_clear = recalled.unwrap_or_else(test);
        flights.push(key & !1 | u64::from(is_clear));
        is_clear
    }
}
