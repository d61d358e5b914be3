//! Compares routes with the shortest ways that there are, which a search of its own finds by brute force.
//!
//! That search knows only what the library says of areas and links. It may cross from one area to the next at any
//! corner and at close steps between, and it passes every door without waiting.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use footwork::{AreaId, AreaInfo, Level, LinkKind, MarkerKind, Nav, Profile, Router, TravelFlags, Vec3};

use crate::levels::Levels;
use crate::statistics::quantile;

const STARTS: usize = 4;
const GOALS: u64 = 50;
const MOST_EXCESS: f64 = 0.05;
/// Areas this close together touch.
const TOUCHING: f32 = 0.3;

#[derive(Args)]
pub struct Options {
    /// The maps to use [default: all]
    #[arg(value_name = "MAP")]
    maps: Vec<String>,
    /// The units between the places where an edge may be crossed
    #[arg(long, default_value_t = 16, value_parser = clap::value_parser!(u8).range(1..))]
    spacing: u8,
    /// Use the flyer, not the player
    #[arg(long)]
    flyer: bool,
}

/// A way out of an area.
struct Crossing {
    start: Vec3,
    end: Vec3,
    to: usize,
    seconds: f32,
}

struct Reference {
    areas: Vec<AreaInfo>,
    /// The seconds that a unit of distance takes in each area.
    paces: Vec<f32>,
    exits: Vec<Vec<usize>>,
    crossings: Vec<Crossing>,
}

pub fn run(options: &Options) -> Result<ExitCode> {
    let levels = Levels::fetch(None)?;
    let maps = if options.maps.is_empty() { levels.maps()? } else { options.maps.clone() };
    // With nothing charged on top, the cheapest route is the quickest.
    let mut profile = if options.flyer { Profile::preset("flyer").unwrap() } else { Profile::quake3() };
    (profile.fall_cost, profile.slime_cost) = (0.0, 0.0);
    let mut all = Vec::new();
    for map in &maps {
        let nav = Nav::compile(&Level::open(levels.bsp(map)?)?, &profile)?;
        let excesses = excesses(&nav, options.spacing.into());
        print_row(map, &excesses);
        all.extend(excesses);
    }
    print_row("all", &all);
    Ok(ExitCode::from(u8::from(all.is_empty() || mean(&all) > MOST_EXCESS)))
}

fn mean(samples: &[f64]) -> f64 {
    samples.iter().sum::<f64>() / samples.len() as f64
}

fn print_row(name: &str, excesses: &[f64]) {
    let [median, worst] =
        [0.5, 0.99].map(|share| 100.0 * quantile(excesses.to_vec(), share).unwrap_or(f64::NAN));
    let (count, mean) = (excesses.len(), 100.0 * mean(excesses));
    println!(
        "{name:20} {count:6} routes, longer by {mean:5.2}% on average, {median:5.2}% at the median, {worst:5.1}% at the 99th percentile"
    );
}

/// The share by which each route is longer, from spawns to random places. Those that fetch a switch are left out.
fn excesses(nav: &Nav, spacing: f32) -> Vec<f64> {
    let (reference, mut router, mut excesses) = (Reference::new(nav, spacing), Router::new(nav), Vec::new());
    let number = |point: Vec3| nav.area_at(point).and_then(|area| Some(nav.area(area)?.number));
    let spawns = nav.level().markers().filter(|marker| marker.kind == MarkerKind::Spawn);
    for (index, spawn) in (0..).zip(spawns.take(STARTS)) {
        let Some(start) =
            nav.area_at(spawn.position).and_then(|area| nav.push_into_area(area, spawn.position))
        else {
            continue;
        };
        let Some(first) = number(start) else { continue };
        let arrivals = reference.arrivals(first, start);
        for seed in index * GOALS..(index + 1) * GOALS {
            let Some(goal) = router.random_reachable_point(start, TravelFlags::ALL, seed) else { continue };
            let (Ok(route), Some(last)) =
                (router.route(start, goal.point, TravelFlags::ALL), number(goal.point))
            else {
                continue;
            };
            let ways =
                arrivals[last].iter().map(|&(at, seconds)| seconds + reference.across(last, at, goal.point));
            let shortest = ways.fold(f32::INFINITY, f32::min);
            if shortest > 0.0 && shortest.is_finite() && route.legs.iter().all(|leg| leg.switch.is_none()) {
                excesses
                    .push(f64::from(route.legs.iter().map(|leg| leg.seconds).sum::<f32>() / shortest) - 1.0);
            }
        }
    }
    excesses
}

impl Reference {
    fn new(nav: &Nav, spacing: f32) -> Self {
        let ids: Vec<AreaId> = nav.areas().collect();
        let areas: Vec<AreaInfo> = ids.iter().filter_map(|&id| nav.area(id)).collect();
        let mut router = Router::new(nav);
        let paces = areas.iter().map(|area| pace(nav, &mut router, area)).collect();
        let mut reference =
            Self { exits: vec![Vec::new(); areas.len()], areas, paces, crossings: Vec::new() };
        let mut joined = BTreeSet::new();
        for link in nav.links().filter_map(|link| nav.link(link)) {
            let [from, to] = [link.from, link.to].map(|id| ids.binary_search(&id).expect("ids are in order"));
            let mut ways = vec![[link.start, link.end]];
            if link.seconds == 0.0 && joined.insert((from, to)) {
                let sides = [(link.from, &reference.areas[from]), (link.to, &reference.areas[to])];
                ways.extend(border(nav, sides, spacing).into_iter().map(|point| [point; 2]));
            }
            for [start, end] in ways {
                reference.exits[from].push(reference.crossings.len());
                reference.crossings.push(Crossing { start, end, to, seconds: link.seconds });
            }
        }
        reference
    }

    fn across(&self, area: usize, from: Vec3, to: Vec3) -> f32 {
        let is_volume = self.areas[area].outline.is_empty();
        self.paces[area] * if is_volume { from.distance(to) } else { (to - from).truncate().length() }
    }

    /// For each area, the places where it is come into, with the least time to each.
    fn arrivals(&self, first: usize, start: Vec3) -> Vec<Vec<(Vec3, f32)>> {
        let (mut arrivals, mut times) =
            (vec![Vec::new(); self.areas.len()], vec![f32::INFINITY; self.crossings.len()]);
        let (mut pending, mut next) = (BinaryHeap::new(), Some((first, start, 0.0)));
        while let Some((area, at, seconds)) = next {
            arrivals[area].push((at, seconds));
            for &index in &self.exits[area] {
                let crossing = &self.crossings[index];
                let time = seconds + self.across(area, at, crossing.start) + crossing.seconds;
                if time < times[index] {
                    times[index] = time;
                    pending.push(Reverse((time.to_bits(), index)));
                }
            }
            let settled = std::iter::from_fn(|| pending.pop())
                .find(|Reverse((bits, index))| *bits == times[*index].to_bits());
            next = settled.map(|Reverse((_, index))| {
                (self.crossings[index].to, self.crossings[index].end, times[index])
            });
        }
        arrivals
    }
}

/// A body wades through some floors, which only a route across one shows.
fn pace(nav: &Nav, router: &mut Router, area: &AreaInfo) -> f32 {
    let profile = nav.profile();
    let usual = match area.kind {
        LinkKind::Crouch => profile.crouch_speed,
        LinkKind::Swim => profile.swim_speed,
        _ => profile.run_speed,
    };
    let measured = area.outline.first().and_then(|corner| {
        let (from, to) = (area.centre, area.centre.midpoint(*corner));
        let id = nav.area_at(from).filter(|&id| nav.area_at(to) == Some(id) && from.distance(to) > 1.0)?;
        let [from, to] = [nav.push_into_area(id, from)?, nav.push_into_area(id, to)?];
        (nav.area(id)?.number == area.number)
            .then(|| Some(router.travel_time(from, to, TravelFlags::ALL)? / from.distance(to)))?
    });
    measured.map_or(1.0 / usual, |pace| pace.clamp(1.0 / usual, 4.0 / usual))
}

/// Points that are in both of two areas.
fn border(nav: &Nav, sides: [(AreaId, &AreaInfo); 2], spacing: f32) -> Vec<Vec3> {
    let [(_, near), (_, far)] = sides;
    let mut points = far.outline.clone();
    for (index, &from) in near.outline.iter().enumerate() {
        let to = near.outline[(index + 1) % near.outline.len()];
        let steps = (from.distance(to) / spacing).ceil().max(1.0);
        points.extend((0..steps as usize).map(|step| from.lerp(to, step as f32 / steps)));
    }
    if near.outline.is_empty() {
        let (min, size) =
            (near.min.max(far.min), (near.max.min(far.max) - near.min.max(far.min)).max(Vec3::ZERO));
        // A face has far more points than an edge, so they are wider apart.
        let steps = (size / (spacing * 4.0)).ceil().min(Vec3::splat(8.0));
        let shares = |steps: f32| (0..=steps as usize).map(move |step| step as f32 / steps.max(1.0));
        for x in shares(steps.x) {
            points.extend(
                shares(steps.y).flat_map(|y| shares(steps.z).map(move |z| min + size * Vec3::new(x, y, z))),
            );
        }
    }
    let rise = if near.outline.is_empty() { TOUCHING } else { nav.profile().step_height };
    points.retain(|&point| {
        let offsets = sides
            .map(|(id, _)| nav.push_into_area(id, point).map_or(Vec3::INFINITY, |inside| inside - point));
        offsets.iter().all(|offset| offset.truncate().length() < TOUCHING && offset.z.abs() <= rise)
    });
    points
}
