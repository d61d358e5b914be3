//! The crowd's figures over several levels, for people and as JSON.

use anyhow::{Result, ensure};
use serde::Serialize;

/// How one crowd did on a level, or its mean over several. Times are of a frame.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Side {
    pub frame_ms: f64,
    pub update_ms: Option<f64>,
    pub moving_ms: Option<f64>,
    pub goals_ms: Option<f64>,
    /// The slowest frame after all are given new goals at once.
    pub burst_ms: Option<f64>,
    /// The route that the mean agent put behind it, as a share of what it would have alone at top speed.
    pub headway: f64,
    pub arrivals: f64,
    pub overlap: f64,
    pub waiting: f64,
}

#[derive(Serialize)]
pub struct Measured {
    pub map: String,
    pub peer: Side,
    pub carried: Side,
    pub physics: Option<Side>,
}

#[derive(Serialize)]
pub struct Report {
    /// dtCrowd's frame over footwork's: with bodies carried as dtCrowd's are, and with physics.
    crowd: f64,
    crowd_physics: Option<f64>,
    /// footwork's slowest frame over dtCrowd's mean frame, on the level where that is greatest.
    crowd_slowest_frame: Option<f64>,
    crowd_physics_slowest_frame: Option<f64>,
    /// A frame of 10,000 agents over one of 1,000.
    crowd_growth: Option<f64>,
    crowd_physics_growth: Option<f64>,
    crowd_means: Measured,
    crowd_levels: Vec<Measured>,
}

/// `None` if any is.
fn mean(levels: &[Measured], figure: impl Fn(&Measured) -> Option<f64>) -> Option<f64> {
    Some(levels.iter().map(figure).sum::<Option<f64>>()? / levels.len() as f64)
}

fn mean_side(levels: &[Measured], side: fn(&Measured) -> Option<Side>) -> Option<Side> {
    let of = |figure: fn(Side) -> Option<f64>| mean(levels, |level| figure(side(level)?));
    Some(Side {
        frame_ms: of(|side| Some(side.frame_ms))?,
        update_ms: of(|side| side.update_ms),
        moving_ms: of(|side| side.moving_ms),
        goals_ms: of(|side| side.goals_ms),
        burst_ms: of(|side| side.burst_ms),
        headway: of(|side| Some(side.headway))?,
        arrivals: of(|side| Some(side.arrivals))?,
        overlap: of(|side| Some(side.overlap))?,
        waiting: of(|side| Some(side.waiting))?,
    })
}

impl Report {
    pub(super) fn of(
        levels: Vec<Measured>,
        [crowd_growth, crowd_physics_growth]: [Option<f64>; 2],
    ) -> Result<Self> {
        ensure!(!levels.is_empty(), "no level has floor that both sides can walk");
        let means = Measured {
            map: "mean".to_owned(),
            peer: mean_side(&levels, |level| Some(level.peer)).unwrap_or_default(),
            carried: mean_side(&levels, |level| Some(level.carried)).unwrap_or_default(),
            physics: mean_side(&levels, |level| level.physics),
        };
        let slowest = |side: fn(&Measured) -> Option<Side>| {
            levels
                .iter()
                .filter_map(|level| Some(side(level)?.burst_ms? / level.peer.frame_ms))
                .reduce(f64::max)
        };
        Ok(Self {
            crowd: means.peer.frame_ms / means.carried.frame_ms,
            crowd_physics: means.physics.map(|physics| means.peer.frame_ms / physics.frame_ms),
            crowd_slowest_frame: slowest(|level| Some(level.carried)),
            crowd_physics_slowest_frame: slowest(|level| level.physics),
            crowd_growth,
            crowd_physics_growth,
            crowd_means: means,
            crowd_levels: levels,
        })
    }

    pub fn print(&self) {
        let row = |name: &str, cells: &[String]| {
            println!("{name:44}{}", cells.iter().map(|cell| format!("{cell:>10}")).collect::<String>());
        };
        let cell = |figure: Option<f64>| figure.map_or("-".to_owned(), |figure| format!("{figure:.2}"));
        let columns =
            ["frame ms", "update", "moving", "goals", "slowest", "headway", "arrivals", "overlap", "waiting"];
        row("1,000 agents", &columns.map(String::from));
        for level in self.crowd_levels.iter().chain([&self.crowd_means]) {
            let sides =
                [("dtCrowd", Some(level.peer)), ("carried", Some(level.carried)), ("physics", level.physics)];
            for (name, side) in sides.into_iter().filter_map(|(name, side)| Some((name, side?))) {
                let times =
                    [Some(side.frame_ms), side.update_ms, side.moving_ms, side.goals_ms, side.burst_ms];
                let results = [side.headway, side.arrivals, side.overlap, side.waiting].map(Some);
                let cells: Vec<String> = times.into_iter().chain(results).map(cell).collect();
                row(&format!("{:24}{name}", level.map), &cells);
            }
        }
        println!();
        row("", &["carried", "physics"].map(String::from));
        row("dtCrowd's frame over footwork's", &[Some(self.crowd), self.crowd_physics].map(cell));
        let slowest = [self.crowd_slowest_frame, self.crowd_physics_slowest_frame];
        row("The slowest frame over dtCrowd's, at worst", &slowest.map(cell));
        row("10,000 agents over 1,000", &[self.crowd_growth, self.crowd_physics_growth].map(cell));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ratio_is_of_total_times_and_the_slowest_frame_is_the_worst_levels() {
        let level = |peer: f64, ours: f64, burst: f64| Measured {
            map: String::new(),
            peer: Side { frame_ms: peer, ..Side::default() },
            carried: Side { frame_ms: ours, burst_ms: Some(burst), ..Side::default() },
            physics: None,
        };
        let report = Report::of(vec![level(4.0, 2.0, 6.0), level(8.0, 1.0, 8.0)], [None; 2]).unwrap();
        assert_eq!((report.crowd, report.crowd_slowest_frame, report.crowd_physics), (4.0, Some(1.5), None));
    }
}
