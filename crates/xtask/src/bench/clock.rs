//! Timing, in the same way as `peers/src`: the thread's CPU time, and the median of several runs.

use std::hint::black_box;

use rustix::time::{ClockId, clock_gettime};

use crate::statistics::median;

pub fn cpu_seconds() -> f64 {
    let now = clock_gettime(ClockId::ThreadCPUTime);
    now.tv_sec as f64 + now.tv_nsec as f64 * 1e-9
}

/// What the work gave, and its seconds.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = cpu_seconds();
    (black_box(work()), cpu_seconds() - start)
}

pub fn middle(samples: impl IntoIterator<Item = f64>) -> f64 {
    median(samples.into_iter().collect()).expect("there is at least one run")
}

pub fn seconds_for_all<Q: Copy, T>(queries: &[Q], mut ask: impl FnMut(Q) -> T) -> f64 {
    timed(|| queries.iter().for_each(|&query| _ = black_box(ask(black_box(query))))).1
}

/// Nanoseconds a query. A pass that is not timed warms the caches.
pub fn mean_ns<Q: Copy, T>(queries: &[Q], runs: u16, mut ask: impl FnMut(Q) -> T) -> f64 {
    seconds_for_all(queries, &mut ask);
    middle((0..runs).map(|_| seconds_for_all(queries, &mut ask))) * 1e9 / queries.len() as f64
}
