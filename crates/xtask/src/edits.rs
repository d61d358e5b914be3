//! Adds crates to real levels, and compares recompiling with compiling. The method is in `docs/editing.md`.

use std::cmp::Reverse;
use std::fs;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Args;
use footwork::{
    CompileOptions, Contents, Level, LinkKind, MarkerKind, Nav, Profile, Router, Shape, TravelFlags, Vec3,
};
use rustix::time::{ClockId, clock_gettime};
use serde::Serialize;

use crate::levels::Levels;

const MOST_SHARE: f64 = 0.05;
const DEFAULT_LEVELS: usize = 10;
const CRATE: Vec3 = Vec3::splat(64.0);
const DRAWS: usize = 10_000;

#[derive(Args)]
pub struct Options {
    /// The maps to use [default: the ten with the largest files]
    maps: Vec<String>,
    /// Decides where the crates go
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Crates on each map, each added to the map as it came
    #[arg(long, default_value_t = 16)]
    crates: usize,
    /// Compare only this many of them with a full compile [default: all]
    #[arg(long)]
    checked: Option<usize>,
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
}

/// Times are of the processor, on one thread.
#[derive(Serialize)]
struct Tally {
    map: String,
    compile_seconds: f64,
    /// From the start of an edit to the new map, as shares of that.
    mean_share: f64,
    worst_share: f64,
    checked: usize,
    /// Those of the checked whose areas or links differ from a full compile's.
    different: usize,
}

pub fn run(options: &Options) -> Result<ExitCode> {
    let levels = Levels::fetch(None)?;
    let mut maps = options.maps.clone();
    if maps.is_empty() {
        maps = levels.maps()?;
        maps.sort_by_cached_key(|map| {
            Reverse(levels.bsp(map).ok().and_then(|file| Some(fs::metadata(file).ok()?.len())))
        });
        maps.truncate(DEFAULT_LEVELS);
    }
    let tally =
        |map: &String| measure(map, &Level::open(levels.bsp(map)?)?, options).with_context(|| map.clone());
    let tallies = maps.iter().map(tally).collect::<Result<Vec<_>>>()?;
    if options.json {
        println!("{}", serde_json::to_string_pretty(&tallies)?);
    } else {
        println!(
            "{:<18}{:>10}{:>8}{:>8}{:>9}{:>11}",
            "map", "compile", "mean", "worst", "checked", "different"
        );
        for Tally { map, compile_seconds, mean_share, worst_share, checked, different } in &tallies {
            let (mean, worst) = (mean_share * 100.0, worst_share * 100.0);
            println!("{map:<18}{compile_seconds:>8.3} s{mean:>7.1}%{worst:>7.1}%{checked:>9}{different:>11}");
        }
    }
    let passes = tallies.iter().all(|tally| tally.mean_share < MOST_SHARE && tally.different == 0);
    Ok(if passes { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn timed<T>(work: impl FnOnce() -> Result<T, footwork::Error>) -> Result<(T, f64)> {
    let now = || {
        let time = clock_gettime(ClockId::ThreadCPUTime);
        time.tv_sec as f64 + time.tv_nsec as f64 * 1e-9
    };
    let start = now();
    Ok((work()?, now() - start))
}

fn measure(map: &str, level: &Level, options: &Options) -> Result<Tally> {
    let (profile, one_thread) = (Profile::quake3(), CompileOptions::default().threads(1));
    let (nav, compile_seconds) = timed(|| Nav::compile_with(level, &profile, one_thread))?;
    let (mut random, mut router) = (fastrand::Rng::with_seed(options.seed), Router::new(&nav));
    let (mut shares, checked, mut different) =
        (Vec::new(), options.checked.unwrap_or(usize::MAX).min(options.crates), 0);
    for index in 0..options.crates {
        let foot = place_for_crate(&mut router, &mut random).context("no floor has room for a crate")?;
        let corner = foot - CRATE.with_z(0.0) * 0.5;
        let (edited, seconds) = timed(|| {
            let mut edit = level.edit();
            edit.add(Shape::cuboid(corner, corner + CRATE), Contents::Solid);
            nav.recompile_with(&edit.build()?, one_thread)
        })?;
        shares.push(seconds / compile_seconds);
        if index < checked && !is_same(&edited, &Nav::compile_with(edited.level(), &profile, one_thread)?) {
            eprintln!("{map}: a crate at {foot} gives another map than a full compile");
            different += 1;
        }
    }
    let mean_share = shares.iter().sum::<f64>() / shares.len().max(1) as f64;
    let worst_share = shares.into_iter().fold(0.0, f64::max);
    Ok(Tally { map: map.to_owned(), compile_seconds, mean_share, worst_share, checked, different })
}

/// A point of the floor that a body can get to from a spawn and back, with room above it. All are as likely.
fn place_for_crate(router: &mut Router, random: &mut fastrand::Rng) -> Option<Vec3> {
    let nav = router.nav().clone();
    let spawns: Vec<_> = nav.level().markers().filter(|marker| marker.kind == MarkerKind::Spawn).collect();
    let floors = nav.areas().filter_map(|id| Some((id, nav.area(id)?)));
    let floors: Vec<_> =
        floors.filter(|(_, area)| area.kind == LinkKind::Walk && area.mover.is_none()).collect();
    let extents = floors.iter().scan(0.0, |sum, (_, area)| {
        *sum += (area.max - area.min).truncate().element_product();
        Some(*sum)
    });
    let extents: Vec<f32> = extents.collect();
    (0..DRAWS).find_map(|_| {
        let (spawn, drawn) = (random.choice(&spawns)?.position, random.f32() * extents.last()?);
        let (id, area) = floors.get(extents.partition_point(|&sum| sum < drawn))?;
        let point = area.min + (area.max - area.min) * Vec3::new(random.f32(), random.f32(), 0.0);
        let origin = nav.push_into_area(*id, point).filter(|origin| origin.truncate() == point.truncate())?;
        let (high, half) = (origin + Vec3::Z * CRATE.z * 0.5, CRATE * 0.5);
        let rest = nav.level().trace_box(
            high,
            high - Vec3::Z * CRATE.z,
            half,
            &[Contents::Solid, Contents::PlayerClip],
        )?;
        let mut leads = |from: Vec3, to: Vec3| router.travel_time(from, to, TravelFlags::ALL).is_some();
        (rest.fraction > 0.0 && leads(origin, spawn) && leads(spawn, origin))
            .then_some(rest.position - Vec3::Z * half.z)
    })
}

/// Whether two maps have the same areas and links, in the same order.
fn is_same(a: &Nav, b: &Nav) -> bool {
    let areas = |nav: &Nav| nav.areas().map(|area| nav.area(area)).collect::<Vec<_>>();
    let links = |nav: &Nav| {
        let links = nav.links().filter_map(|link| nav.link(link));
        let number = |area| nav.area(area).map(|area| area.number);
        links
            .map(|link| (link.kind, number(link.from), number(link.to), link.start, link.end, link.seconds))
            .collect::<Vec<_>>()
    };
    areas(a) == areas(b) && links(a) == links(b)
}
