//! One library's times on a level, and their summary over many levels.

use serde::{Deserialize, Serialize};

use crate::statistics::quantile;

/// Nanoseconds a query, as the mean over a list of pairs.
#[derive(Default, Deserialize)]
pub struct QueryTimes {
    pub locate_ns: f64,
    pub path_ns: f64,
    pub walk_line_ns: f64,
    /// Each pair's path, timed alone.
    pub each_path_ns: Vec<f64>,
}

pub struct Timings {
    pub compile_seconds: f64,
    pub queries: QueryTimes,
}

/// What only footwork is timed on.
#[derive(Serialize)]
pub struct Extras {
    pub one_thread_wall_seconds: f64,
    pub two_threads_wall_seconds: f64,
    pub path_cached_ns: f64,
}

/// Compile times add up, and every pair weighs the same in the query times.
#[derive(Debug, PartialEq, Serialize)]
pub struct Summary {
    pub pairs: usize,
    pub compile_seconds: f64,
    pub locate_ns: f64,
    pub path_ns: f64,
    pub path_p99_ns: f64,
    pub walk_line_ns: f64,
}

impl Summary {
    pub fn of<'a>(levels: impl Iterator<Item = &'a Timings> + Clone) -> Self {
        let queries = || levels.clone().map(|level| &level.queries);
        let paths: Vec<f64> = queries().flat_map(|times| &times.each_path_ns).copied().collect();
        let pairs = paths.len();
        let mean = |time: fn(&QueryTimes) -> f64| {
            queries().map(|times| time(times) * times.each_path_ns.len() as f64).sum::<f64>() / pairs as f64
        };
        Self {
            pairs,
            compile_seconds: levels.clone().map(|level| level.compile_seconds).sum(),
            locate_ns: mean(|times| times.locate_ns),
            path_ns: mean(|times| times.path_ns),
            path_p99_ns: quantile(paths, 0.99).unwrap_or(f64::NAN),
            walk_line_ns: mean(|times| times.walk_line_ns),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn level(pairs: usize, ns: f64) -> Timings {
        let each_path_ns = vec![10.0 * ns; pairs];
        let queries = QueryTimes { locate_ns: ns, path_ns: 10.0 * ns, walk_line_ns: 2.0 * ns, each_path_ns };
        Timings { compile_seconds: 1.5, queries }
    }

    #[test]
    fn a_level_weighs_as_much_as_its_pairs() {
        let expected = Summary {
            pairs: 101,
            compile_seconds: 3.0,
            locate_ns: 2.0,
            path_ns: 20.0,
            path_p99_ns: 10.0,
            walk_line_ns: 4.0,
        };
        assert_eq!(Summary::of([level(100, 1.0), level(1, 102.0)].iter()), expected);
    }
}
