//! Both libraries' times over some levels, and their ratios.

use serde::Serialize;

use super::timings::{Extras, Summary, Timings};

pub struct Measured {
    pub map: String,
    pub peer: Timings,
    pub ours: Timings,
    pub extras: Extras,
}

/// A ratio is the peer's time over ours, so footwork is ahead above 1. With no pairs, a query's is not a number.
#[derive(Serialize)]
pub struct Comparison {
    pub compile: f64,
    /// Our own wall time on one thread, over that on two.
    pub compile_two_threads: f64,
    pub locate: f64,
    pub path_cold: f64,
    pub path_cold_p99: f64,
    pub path_cached: f64,
    pub walk_line: f64,
    pub peer: Summary,
    pub footwork: OurSummary,
}

#[derive(Serialize)]
pub struct OurSummary {
    #[serde(flatten)]
    pub common: Summary,
    #[serde(flatten)]
    pub extras: Extras,
}

impl Comparison {
    pub fn of(levels: &[Measured]) -> Self {
        let peer = Summary::of(levels.iter().map(|level| &level.peer));
        let ours = Summary::of(levels.iter().map(|level| &level.ours));
        let sum = |part: fn(&Measured) -> f64| levels.iter().map(part).sum::<f64>();
        let extras = Extras {
            one_thread_wall_seconds: sum(|level| level.extras.one_thread_wall_seconds),
            two_threads_wall_seconds: sum(|level| level.extras.two_threads_wall_seconds),
            path_cached_ns: sum(|level| {
                level.extras.path_cached_ns * level.ours.queries.each_path_ns.len() as f64
            }) / ours.pairs as f64,
        };
        Self {
            compile: peer.compile_seconds / ours.compile_seconds,
            compile_two_threads: extras.one_thread_wall_seconds / extras.two_threads_wall_seconds,
            locate: peer.locate_ns / ours.locate_ns,
            path_cold: peer.path_ns / ours.path_ns,
            path_cold_p99: peer.path_p99_ns / ours.path_p99_ns,
            path_cached: peer.path_ns / extras.path_cached_ns,
            walk_line: peer.walk_line_ns / ours.walk_line_ns,
            peer,
            footwork: OurSummary { common: ours, extras },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::timings::QueryTimes;
    use super::*;

    fn level(pairs: usize, our_time: f64) -> Measured {
        let timings = |time: f64| Timings {
            compile_seconds: time,
            queries: QueryTimes {
                locate_ns: time,
                path_ns: time,
                walk_line_ns: time,
                each_path_ns: vec![time; pairs],
            },
        };
        let extras = Extras {
            one_thread_wall_seconds: our_time,
            two_threads_wall_seconds: 1.0,
            path_cached_ns: our_time / 4.0,
        };
        Measured { map: String::new(), peer: timings(12.0), ours: timings(our_time), extras }
    }

    #[test]
    fn ratios_are_of_totals_and_above_one_when_we_are_faster() {
        let both = Comparison::of(&[level(3, 1.0), level(1, 5.0)]);
        assert_eq!((both.compile, both.compile_two_threads), (4.0, 3.0));
        assert_eq!((both.locate, both.path_cold, both.path_cached, both.walk_line), (6.0, 6.0, 24.0, 6.0));
    }

    #[test]
    fn a_level_with_no_pairs_counts_only_for_compiling() {
        let both = Comparison::of(&[level(3, 1.0), level(0, 5.0)]);
        assert_eq!((both.compile, both.locate, both.path_cached), (4.0, 12.0, 48.0));
    }
}
