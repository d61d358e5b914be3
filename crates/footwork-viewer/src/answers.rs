//! The router's own routes from the centre of every area to as many goals as a page has room for.
//!
//! Routes to one goal share their ends, so they are stored as a tree of legs that is rooted at the goal.

use std::collections::HashMap;
use std::hash::Hash;

use footwork::{Goal, LinkKind, Marker, MarkerKind, Router, TravelFlags, Vec3};
use serde_json::{Value, json};

use crate::model::Model;
use crate::space::flat_json;

/// The most routes in a page. They cost up to 20 bytes each, and most of the time that it takes to make.
const ROUTES: usize = 150_000;
const LEAST_GOALS: usize = 4;
/// Routes that go by many switches share little. No more goals are added once a page holds this many legs.
const LEGS: usize = 400_000;
/// Each use of a switch takes searches of its own, where a plain route is a lookup. No more are added after this many.
const SWITCH_USES: usize = 20_000;
/// Goals are worked on in batches that grow to this many, so that where a page stops does not depend on the threads.
const BATCH: usize = 8;

struct Destination {
    name: String,
    goal: Goal,
    /// In the viewer's space.
    position: Vec3,
}

/// What was asked for, then exits, items and areas. When they do not all fit, those chosen are spread over the level.
fn destinations(model: &Model, asked: &[Vec3]) -> Vec<Destination> {
    let space = model.space;
    let at =
        |name: String, point: Vec3| Destination { name, goal: point.into(), position: space.footing(point) };
    let marked = |kind: MarkerKind| {
        let markers = model.nav.level().markers().filter(|marker| marker.kind == kind);
        let destination = |marker: Marker| Destination {
            name: marker.name.to_owned(),
            goal: Goal::item(marker.position, marker.half_size),
            position: space.point(marker.position),
        };
        markers.map(destination).collect()
    };
    let centres = |in_play: bool| {
        let areas = model.areas.iter().filter(move |area| area.is_in_play == in_play);
        areas.map(|area| at(format!("area {}", area.info.number), area.info.centre)).collect()
    };
    let mut chosen: Vec<Destination> =
        (1..).zip(asked).map(|(number, &point)| at(format!("goal {number}"), point)).collect();
    let room = (ROUTES / model.areas.len().max(1)).max(LEAST_GOALS);
    spread(&mut chosen, marked(MarkerKind::Exit), asked.len() + room / 3);
    spread(&mut chosen, marked(MarkerKind::Item), asked.len() + room * 2 / 3);
    spread(&mut chosen, centres(true), asked.len() + room);
    spread(&mut chosen, centres(false), asked.len() + room);
    chosen
}

/// Adds the candidate that is farthest from all that are chosen, until there are `count`.
fn spread(chosen: &mut Vec<Destination>, candidates: Vec<Destination>, count: usize) {
    let gap = |one: &Destination| {
        chosen.iter().map(|other| other.position.distance(one.position)).fold(f32::MAX, f32::min)
    };
    let mut left: Vec<(f32, Destination)> = candidates.into_iter().map(|one| (gap(&one), one)).collect();
    while chosen.len() < count
        && let Some(farthest) = (0..left.len()).max_by(|&a, &b| left[a].0.total_cmp(&left[b].0))
    {
        let (_, next) = left.swap_remove(farthest);
        left.iter_mut().for_each(|(gap, one)| *gap = gap.min(one.position.distance(next.position)));
        chosen.push(next);
    }
}

/// `asked` are points that must be among the goals.
pub fn to_json(model: &Model, asked: &[Vec3], threads: usize) -> Value {
    let (destinations, mut goals, mut legs, mut uses) = (destinations(model, asked), Vec::new(), 0, 0);
    let mut left = &destinations[..];
    while !left.is_empty() && (goals.len() < asked.len() || legs <= LEGS && uses <= SWITCH_USES) {
        let batch;
        (batch, left) = left.split_at(goals.len().clamp(2, BATCH).min(left.len()));
        for (goal, switch_uses) in routes_to_each(model, batch, threads) {
            legs += goal["nexts"].as_array().map_or(0, Vec::len);
            uses += switch_uses;
            goals.push(goal);
        }
    }
    goals.into()
}

fn routes_to_each(model: &Model, destinations: &[Destination], threads: usize) -> Vec<(Value, usize)> {
    let shares = destinations.chunks(destinations.len().div_ceil(threads).max(1));
    std::thread::scope(|scope| {
        let work = |share: &[Destination]| {
            let mut router = Router::new(&model.nav);
            share.iter().map(|destination| routes_to(model, &mut router, destination)).collect::<Vec<_>>()
        };
        let workers: Vec<_> = shares.map(|share| scope.spawn(move || work(share))).collect();
        workers.into_iter().flat_map(|worker| worker.join().expect("a search does not panic")).collect()
    })
}

/// A leg: its end in whole units, its kind, whether it ends at a switch, its link, and the next leg. Absent ones are -1.
type Node = ([i32; 3], LinkKind, bool, i64, i64);

/// The routes, and how many times they use a switch.
fn routes_to(model: &Model, router: &mut Router, destination: &Destination) -> (Value, usize) {
    let mut nodes: Interner<Node> = Interner::default();
    let (mut hundredths, mut firsts, mut switch_uses) = (Vec::new(), Vec::new(), 0);
    for area in &model.areas {
        let (from, goal) = (area.info.centre, destination.goal);
        // Asking for the time first saves the cost of explaining each failure.
        let route = router
            .travel_time(from, goal, TravelFlags::ALL)
            .and_then(|_| router.route(from, goal, TravelFlags::ALL).ok());
        hundredths.push(route.as_ref().map_or(-1, |route| (route.seconds * 100.0).round() as i64));
        firsts.push(route.iter().flat_map(|route| &route.legs).rfold(-1, |next, leg| {
            switch_uses += usize::from(leg.switch.is_some());
            let link = leg.link.and_then(|link| model.nav.link(link)).map_or(-1, |link| link.number as i64);
            let end = model.space.footing(leg.to).round().to_array().map(|axis| axis as i32);
            nodes.index_of((end, leg.kind, leg.switch.is_some(), link, next)) as i64
        }));
    }
    let column = |read: fn(&Node) -> Value| nodes.items.iter().map(read).collect::<Value>();
    let routes = json!({
        "name": destination.name,
        "position": flat_json(&[destination.position]),
        "hundredths": hundredths,
        "firsts": firsts,
        "ends": nodes.items.iter().flat_map(|node| node.0).collect::<Value>(),
        "kinds": column(|node| LinkKind::ALL.iter().position(|&kind| kind == node.1).into()),
        "switches": column(|node| u8::from(node.2).into()),
        "links": column(|node| node.3.into()),
        "nexts": column(|node| node.4.into()),
    });
    (routes, switch_uses)
}

/// Keeps one of each thing, in the order that they first came.
struct Interner<T> {
    items: Vec<T>,
    indices: HashMap<T, usize>,
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Self { items: Vec::new(), indices: HashMap::new() }
    }
}

impl<T: Clone + Eq + Hash> Interner<T> {
    fn index_of(&mut self, item: T) -> usize {
        *self.indices.entry(item).or_insert_with_key(|item| {
            self.items.push(item.clone());
            self.items.len() - 1
        })
    }
}
