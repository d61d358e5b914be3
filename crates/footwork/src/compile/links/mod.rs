//! Links that take more than walking or swimming. Each kind is proposed from geometry, kept only if it saves time,
//! and proven by the [`Prover`].

mod approaches;
mod carriers;
mod decks;
mod flight;
mod flood;
mod journal;
mod ladders;
mod ledges;
mod prover;
mod recall;
mod replay;
mod revision;
mod rounds;
mod sites;
mod touches;
mod tripwires;

use std::sync::Arc;

use glam::Vec3;

pub(crate) use flight::{natural_landing, steered_landings};
pub(crate) use prover::Found;
pub(crate) use replay::replay;
pub(crate) use touches::ways_to_touch;

use super::Work;
use super::change::Change;
use crate::geometry::Aabb;
use crate::level::data::CustomLink;
use crate::nav::{Gates, Graph, Link, Map, Passage, Role, Way};
use crate::travel::{Aim, LinkKind, Manoeuvre, TravelFlags, Until};
use journal::{Journal, Precedent, Record};
use prover::Prover;
use revision::Revision;
use rounds::Round;

/// The links that one job finds depend on no other job's.
#[derive(Clone, Copy, PartialEq)]
enum Job {
    Ledges([i16; 2]),
    Carrier(u32),
    Deck(u16, Vec3),
    Ladder(Aabb),
}

/// What every job looked at, so that an edit need not run them all again.
pub(super) struct Records {
    midair: Vec<u32>,
    /// Each with the first of its links among the map's passages. Those of tiles come last, in order.
    jobs: Vec<(Job, u32, Done)>,
}

enum Done {
    Whole(Arc<Record>),
    Round(Round),
}

impl Records {
    fn of(&self, job: Job) -> Option<(&Done, u32)> {
        let tile_of = |job: Job| if let Job::Ledges(key) = job { Some(key) } else { None };
        let first = self.jobs.partition_point(|known| tile_of(known.0) < tile_of(job));
        let mut alike = self.jobs[first..].iter().take_while(|known| tile_of(known.0) == tile_of(job));
        alike.find(|known| known.0 == job).map(|(_, first_link, done)| (done, *first_link))
    }
}

/// The links of each job in turn.
pub(super) fn find_all(map: &Map, change: Option<&Change>, work: &Work) -> (Vec<Vec<Found>>, Records) {
    let data = &map.setting().level.data;
    let carriers = (0..).zip(&data.triggers).filter(|(_, trigger)| trigger.effect.carries());
    let decks = (0..).zip(&map.graph.roles).filter_map(|(deck, role)| match *role {
        Role::Deck { hub, .. } => Some(Job::Deck(deck, hub)),
        _ => None,
    });
    let jobs: Vec<Job> = (carriers.map(|(trigger, _)| Job::Carrier(trigger)).chain(decks))
        .chain(ladders::find(map).into_iter().map(Job::Ladder))
        .chain(map.graph.tiles.iter().map(|tile| Job::Ledges(tile.key)))
        .collect();
    let (midair, revision) = (carriers::in_midair(map), change.map(|change| Revision::new(change, map)));
    let earlier = change.map(|change| &change.workings.records);
    let results = work.map(0.35..1.0, &jobs, |&job| run(job, map, &midair, earlier.zip(revision.as_ref())));

    let (mut found, mut records, mut first_link) = (Vec::new(), Records { midair, jobs: Vec::new() }, 0);
    for (job, (links, done)) in jobs.into_iter().zip(results) {
        records.jobs.push((job, first_link, done));
        first_link += links.len() as u32;
        found.push(links);
    }
    found.push(data.custom_links.iter().filter_map(|link| custom(map, link)).collect());
    (found, records)
}

fn run(job: Job, map: &Map, midair: &[u32], earlier: Option<(&Records, &Revision)>) -> (Vec<Found>, Done) {
    let (journal, mut prover) = (Journal::new(earlier.map(|(_, revision)| revision)), Prover::new(map));
    prover.journal = Some(&journal);
    let (precedent, round) = match earlier.and_then(|(records, _)| records.of(job)) {
        Some((Done::Whole(record), first_link)) => {
            (Some(Precedent { record: Arc::clone(record), first_link }), None)
        }
        Some((Done::Round(round), first_link)) => (None, Some((round, first_link))),
        None => (None, None),
    };
    if let Some((precedent, (records, revision))) = precedent.as_ref().zip(earlier)
        && records.midair == midair
        && !revision.has_other_roles
        && let Some(links) = precedent.links_that_stand(revision)
    {
        return (links, Done::Whole(Arc::clone(&precedent.record)));
    }
    let whole = |link: &mut dyn FnMut() -> Vec<Found>| {
        let mut found = Vec::new();
        let record = journal.record(precedent, || {
            found = link();
            found.len()
        });
        (found, Done::Whole(record))
    };
    match job {
        Job::Carrier(trigger) => whole(&mut || carriers::link(&mut prover, trigger, midair)),
        Job::Deck(deck, hub) => whole(&mut || decks::link(&mut prover, deck, hub)),
        Job::Ladder(bounds) => whole(&mut || ladders::link(&mut prover, bounds)),
        Job::Ledges(key) => {
            let tile = &map.graph.tiles[map.graph.tiles.partition_point(|tile| tile.key < key)];
            let (found, round) = rounds::link(&mut prover, &journal, tile, round);
            (found, Done::Round(round))
        }
    }
}

fn custom(map: &Map, link: &CustomLink) -> Option<Found> {
    let [from, to] = [link.from, link.to].map(|end| map.locate(end, |area| area.class.deck.is_none()));
    let (from, to) = (from?, to?);
    let until = if map.area(to.area).class.open { Until::Swimming } else { Until::Standing };
    let passage = Passage {
        manoeuvre: Manoeuvre::new(map.physique(), from.point, from.point, false, Aim::new(to.point, until)),
        seconds: link.seconds,
        penalty: 0.0,
        needs: TravelFlags::NONE.with(LinkKind::Custom),
        gates: Gates::new(),
        swept: Aabb::new(from.point, to.point),
        custom: Some(link.tag),
    };
    Some(Found { from: from.area, to: to.area, kind: LinkKind::Custom, passage })
}

pub(super) fn add(graph: &mut Graph, found: Vec<Vec<Found>>) {
    let count = found.iter().map(Vec::len).sum();
    graph.links.reserve_exact(count);
    graph.passages.reserve_exact(count);
    for Found { from, to, kind, passage } in found.into_iter().flatten() {
        graph.links.push(Link { from, to, kind, way: Way::Passage(graph.passages.len() as u32) });
        graph.passages.push(passage);
    }
    graph.links.sort_by_key(|link| link.from);
}

/// A link is worth having if every other way takes longer than this.
fn worthwhile_beyond(seconds: f32) -> f32 {
    seconds * 1.25 + 0.65
}
