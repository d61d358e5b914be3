//! Points, lines and routes, against Detour.

use anyhow::{Result, ensure};
use footwork::{Nav, Router, TravelFlags, Vec3};

use super::clock::{cpu_seconds, mean_ns, middle, seconds_for_all, timed};
use super::samples::Sample::{Mean, Slowest, Total};
use super::subject::{Subject, origins};

pub const FLAGS: TravelFlags = TravelFlags::ALL;
/// The goals that are in the cache together, as if for so many agents.
const CACHED_GOALS: usize = 32;

pub fn lookups(subject: &mut Subject) -> Result<()> {
    let (nav, pairs, runs) = (subject.nav()?, subject.pairs()?, subject.options.runs);
    if pairs.is_empty() {
        return Ok(());
    }
    let peer = subject.peer()?.time_lookups(&pairs, runs)?;
    let pairs: Vec<_> = pairs.iter().map(|pair| origins(&nav, pair)).collect();
    let locate = mean_ns(&pairs, runs, |[from, _]| nav.area_at(from));
    let walk_line = mean_ns(&pairs, runs, |[from, to]| nav.walk_path_valid(from, to, FLAGS));
    for (name, peer, ours) in
        [("locate_ns", peer.locate_ns, locate), ("walk_line_ns", peer.walk_line_ns, walk_line)]
    {
        subject.measured.peer.add(name, Mean(peer, pairs.len()));
        subject.measured.ours.add(name, Mean(ours, pairs.len()));
    }
    Ok(())
}

pub fn paths(subject: &mut Subject) -> Result<()> {
    let (nav, mut pairs, runs) = (subject.nav()?, subject.pairs()?, subject.options.runs);
    let (mut router, sampled) = (Router::new(&nav), pairs.len());
    pairs.retain(|pair| {
        let [from, to] = origins(&nav, pair);
        router.travel_time(from, to, FLAGS).is_some()
    });
    let count = pairs.len();
    subject.measured.ours.add("pairs_not_routed", Total((sampled - count) as f64));
    if count == 0 {
        return Ok(());
    }
    let peer = subject.peer()?.time_paths(&pairs, runs)?;
    let pairs: Vec<_> = pairs.iter().map(|pair| origins(&nav, pair)).collect();
    let (cold, each) = cold_paths(&nav, &pairs, runs)?;
    let sides =
        [(&mut subject.measured.peer, peer.mean_ns, peer.each_ns), (&mut subject.measured.ours, cold, each)];
    for (side, mean, each) in sides {
        side.add("pairs", Total(count as f64));
        side.add("path_ns", Mean(mean, count));
        side.add("path_p99_ns", Slowest(each));
    }
    subject.measured.ours.add("path_cached_ns", Mean(cached_paths(&nav, &pairs, runs), count));
    Ok(())
}

/// The nanoseconds of a route to a goal that was never seen before: the mean, and each pair's.
pub fn cold_paths(nav: &Nav, pairs: &[[Vec3; 2]], runs: u16) -> Result<(f64, Vec<f64>)> {
    let mut router = Router::new(nav);
    let clock_ns = mean_ns(pairs, runs, |_| cpu_seconds());
    let mut passes = Vec::new();
    for _ in 0..runs {
        let time = |&[from, to]: &[Vec3; 2]| {
            forget(&mut router);
            let (is_routed, seconds) = timed(|| std::hint::black_box(router.route(from, to, FLAGS)).is_ok());
            ensure!(is_routed, "footwork has a travel time but no route from {from} to {to}");
            Ok((seconds * 1e9 - clock_ns).max(0.0))
        };
        passes.push(pairs.iter().map(time).collect::<Result<Vec<_>>>()?);
    }
    let mean = middle(passes.iter().map(|pass| pass.iter().sum::<f64>() / pairs.len() as f64));
    Ok((mean, (0..pairs.len()).map(|pair| middle(passes.iter().map(|pass| pass[pair]))).collect()))
}

fn cached_paths(nav: &Nav, pairs: &[[Vec3; 2]], runs: u16) -> f64 {
    let mut router = Router::new(nav);
    let mut time = |batch| {
        forget(&mut router);
        let mut pass = || seconds_for_all(batch, |[from, to]: [Vec3; 2]| router.route(from, to, FLAGS));
        pass(); // fills the cache
        pass()
    };
    middle((0..runs).map(|_| pairs.chunks(CACHED_GOALS).map(&mut time).sum())) * 1e9 / pairs.len() as f64
}

/// Empties the cache, but keeps the router, as Detour keeps its query object.
fn forget(router: &mut Router) {
    router.set_cache_budget(0);
    router.set_cache_budget(usize::MAX);
}

/// Asks for routes and times between markers, with room to remember only a quarter of them.
pub fn cache_budget(subject: &mut Subject) -> Result<()> {
    let nav = subject.nav()?;
    let places: Vec<Vec3> = subject.level.markers().map(|marker| marker.position).collect();
    let peak_within = |budget: usize| {
        let mut router = Router::new(&nav);
        router.set_cache_budget(budget);
        let goals = places.iter().take(CACHED_GOALS);
        let held =
            goals.flat_map(|to| places.iter().take(4).map(move |from| (*from, *to))).map(|(from, to)| {
                if router.travel_time(from, to, FLAGS).is_some() {
                    _ = router.route(from, to, FLAGS);
                }
                router.cache_bytes()
            });
        held.max().unwrap_or(0)
    };
    let budget = peak_within(usize::MAX) / 4;
    if budget > 0 {
        subject.measured.ours.add("cache_budget_bytes", Total(budget as f64));
        subject.measured.ours.add("cache_peak_bytes", Total(peak_within(budget) as f64));
    }
    Ok(())
}
