//! The engine's own times for its traces and its bot library's queries, and the queries that it was timed on.

use anyhow::{Context, Result, bail};
use footwork::Vec3;

use super::server::{Server, Settings, Trips};
use crate::levels::Levels;

/// Places of the player's origin, in the middle of the areas of the level's `.aas` file.
pub struct Query {
    pub from: Vec3,
    /// The ends of a short trace and a long one, each with the share of it that the engine found clear.
    pub ends: [(Vec3, f32); 2],
}

pub struct EngineTimes {
    log: String,
}

impl EngineTimes {
    pub fn take(levels: &Levels, map: &str) -> Result<Self> {
        let settings = Settings {
            trips: Trips::Drawn { seed: 1, count: 1 },
            agent: None,
            frame_ms: 50,
            aas_dir: None,
            trace: false,
            bench: true,
        };
        let played = Server::prepare(levels)?.play(map, &settings)?;
        match played.failure {
            Some(failure) => bail!(failure),
            None => Ok(Self { log: played.log }),
        }
    }

    /// The median time of a kind of query, less that of a call into the engine that does nothing.
    pub fn nanoseconds(&self, name: &str) -> Result<f64> {
        Ok(self.median(name)? - self.median("empty_syscall")?)
    }

    fn median(&self, name: &str) -> Result<f64> {
        let mut lines = self.log.lines().filter_map(|line| line.strip_prefix("FW bench "));
        let median = lines.find_map(|line| match line.split(' ').collect::<Vec<_>>()[..] {
            [_, found, "n", _, "median_ns", median, ..] if found == name => median.parse().ok(),
            _ => None,
        });
        median.with_context(|| format!("the server did not time {name}"))
    }

    pub fn queries(&self) -> Result<Vec<Query>> {
        let read = |line: &str| {
            let numbers: Vec<f32> = line.split(' ').map(|word| word.parse().ok()).collect::<Option<_>>()?;
            let point = |first: usize| Vec3::from_slice(&numbers[first..]);
            (numbers.len() == 11)
                .then(|| Query { from: point(0), ends: [3, 7].map(|end| (point(end), numbers[end + 3])) })
        };
        let lines = self.log.lines().filter_map(|line| line.strip_prefix("FW query "));
        lines.map(|line| read(line).with_context(|| format!("cannot read the query {line}"))).collect()
    }
}
