//! Times footwork, in the same way that `peers/src` times Recast and Detour.

use std::hint::black_box;
use std::path::Path;
use std::time::Instant;

use anyhow::{Result, ensure};
use footwork::{CompileOptions, Level, Nav, Profile, Router, TravelFlags, Vec3};
use rustix::time::{ClockId, clock_gettime};

use super::peer::Pair;
use super::timings::{Extras, QueryTimes, Timings};
use crate::statistics::median;

const FLAGS: TravelFlags = TravelFlags::ALL;
/// The goals that are in the cache together, as if for so many agents.
const CACHED_GOALS: usize = 32;

/// A compiled level, and what compiling it took.
pub struct Ours {
    nav: Nav,
    compile_seconds: f64,
    one_thread_wall_seconds: f64,
    two_threads_wall_seconds: f64,
}

impl Ours {
    pub fn build(bsp: &Path, runs: u16) -> Result<Self> {
        let (level, profile) = (Level::open(bsp)?, Profile::quake3());
        let compile = |threads| -> Result<(Nav, f64, f64)> {
            let (wall, cpu) = (Instant::now(), cpu_seconds());
            let nav = Nav::compile_with(&level, &profile, CompileOptions::default().threads(threads))?;
            Ok((nav, cpu_seconds() - cpu, wall.elapsed().as_secs_f64()))
        };
        let (mut cpu, mut one, mut two) = (Vec::new(), Vec::new(), Vec::new());
        loop {
            // On one thread, all the work is the calling thread's.
            let (nav, cpu_seconds, wall_seconds) = compile(1)?;
            cpu.push(cpu_seconds);
            one.push(wall_seconds);
            two.push(compile(2)?.2);
            if cpu.len() >= usize::from(runs) {
                return Ok(Self {
                    nav,
                    compile_seconds: middle(cpu),
                    one_thread_wall_seconds: middle(one),
                    two_threads_wall_seconds: middle(two),
                });
            }
        }
    }

    pub fn areas(&self) -> usize {
        self.nav.areas().len()
    }

    pub fn keep_routable(&self, pairs: &mut Vec<Pair>) {
        let mut router = Router::new(&self.nav);
        pairs.retain(|pair| {
            let [from, to] = self.origins(pair);
            router.travel_time(from, to, FLAGS).is_some()
        });
    }

    /// Times the queries on pairs that it can route, as the median of `runs` passes.
    pub fn time(&self, pairs: &[Pair], runs: u16) -> Result<(Timings, Extras)> {
        let pairs: Vec<[Vec3; 2]> = pairs.iter().map(|pair| self.origins(pair)).collect();
        let mean_ns = |pass: &mut dyn FnMut() -> f64| {
            middle((0..runs).map(|_| pass()).collect()) * 1e9 / pairs.len().max(1) as f64
        };
        let mut router = Router::new(&self.nav);
        let clock_ns = mean_ns(&mut || seconds_for_all(&pairs, |_| cpu_seconds()));
        let (mut cold, mut cold_means) = (vec![Vec::new(); pairs.len()], Vec::new());
        for _ in 0..runs {
            let mut total = 0.0;
            for (&[from, to], samples) in pairs.iter().zip(&mut cold) {
                forget(&mut router);
                let start = cpu_seconds();
                let is_routed = black_box(router.route(from, to, FLAGS)).is_ok();
                let ns = ((cpu_seconds() - start) * 1e9 - clock_ns).max(0.0);
                ensure!(is_routed, "footwork has a travel time but no route from {from} to {to}");
                samples.push(ns);
                total += ns;
            }
            cold_means.push(total / pairs.len().max(1) as f64);
        }
        let path_cached_ns = mean_ns(&mut || {
            let batches = pairs.chunks(CACHED_GOALS).map(|batch| {
                forget(&mut router);
                let mut pass = || seconds_for_all(batch, |[from, to]| router.route(from, to, FLAGS));
                pass(); // fills the cache
                pass()
            });
            batches.sum()
        });
        let queries = QueryTimes {
            locate_ns: mean_ns(&mut || seconds_for_all(&pairs, |[from, _]| self.nav.area_at(from))),
            path_ns: middle(cold_means),
            walk_line_ns: mean_ns(&mut || {
                seconds_for_all(&pairs, |[from, to]| self.nav.walk_path_valid(from, to, FLAGS))
            }),
            each_path_ns: cold.into_iter().map(middle).collect(),
        };
        let extras = Extras {
            one_thread_wall_seconds: self.one_thread_wall_seconds,
            two_threads_wall_seconds: self.two_threads_wall_seconds,
            path_cached_ns,
        };
        Ok((Timings { compile_seconds: self.compile_seconds, queries }, extras))
    }

    /// The peer's points are on the floor.
    fn origins(&self, pair: &Pair) -> [Vec3; 2] {
        pair.map(|point| Vec3::from(point) - Vec3::Z * self.nav.profile().bottom)
    }
}

/// Empties the cache, but keeps the router, as Detour keeps its query object.
fn forget(router: &mut Router) {
    router.set_cache_budget(0);
    router.set_cache_budget(usize::MAX);
}

fn seconds_for_all<T>(pairs: &[[Vec3; 2]], mut ask: impl FnMut([Vec3; 2]) -> T) -> f64 {
    let start = cpu_seconds();
    for &pair in pairs {
        black_box(ask(black_box(pair)));
    }
    cpu_seconds() - start
}

fn cpu_seconds() -> f64 {
    let now = clock_gettime(ClockId::ThreadCPUTime);
    now.tv_sec as f64 + now.tv_nsec as f64 * 1e-9
}

fn middle(samples: Vec<f64>) -> f64 {
    median(samples).expect("there is at least one run")
}
