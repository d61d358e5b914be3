//! The figures that are reported: each is one measurement over another, with the value that it should reach.

use std::fmt;

use self::Goal::{AtLeast, AtMost, Shown};
use self::Side::{Ours, Peer};
use super::samples::Measured;

pub struct Figure {
    pub key: &'static str,
    pub over: Side,
    pub under: Side,
    pub goal: Goal,
    /// It is that of the level where it is least, not that of the totals.
    pub is_worst: bool,
}

#[derive(Clone, Copy)]
pub enum Side {
    Peer(&'static str),
    Ours(&'static str),
}

#[derive(Clone, Copy)]
pub enum Goal {
    AtLeast(f64),
    AtMost(f64),
    Shown,
}

const fn ratio(key: &'static str, over: Side, under: Side, goal: Goal) -> Figure {
    Figure { key, over, under, goal, is_worst: false }
}

const fn versus(key: &'static str, name: &'static str, goal: Goal) -> Figure {
    ratio(key, Peer(name), Ours(name), goal)
}

const fn worst(figure: Figure) -> Figure {
    Figure { is_worst: true, ..figure }
}

pub const FIGURES: &[Figure] = &[
    versus("compile", "compile_seconds", AtLeast(1.5)),
    worst(versus("compile_worst", "compile_seconds", AtLeast(0.33))),
    ratio(
        "compile_two_threads",
        Ours("one_thread_wall_seconds"),
        Ours("two_threads_wall_seconds"),
        AtLeast(1.7),
    ),
    versus("locate", "locate_ns", AtLeast(3.0)),
    versus("walk_line", "walk_line_ns", AtLeast(1.0)),
    versus("path_cold", "path_ns", AtLeast(2.0)),
    versus("path_cold_p99", "path_p99_ns", AtLeast(2.0)),
    versus("path_cached", "path_cached_ns", AtLeast(5.0)),
    versus("travel_time", "travel_time_ns", AtLeast(1.0)),
    ratio("travel_time_from_area", Peer("travel_time_from_area_ns"), Ours("travel_time_ns"), Shown),
    versus("box_trace_short", "box_trace_short_ns", AtLeast(2.0)),
    versus("box_trace_long", "box_trace_long_ns", AtLeast(2.0)),
    ratio("box_traces_agree", Ours("traces_that_agree"), Ours("traces"), Shown),
    versus("nav_size", "navigation_bytes", AtLeast(1.0)),
    ratio("nav_load", Ours("stored_compile_seconds"), Ours("load_seconds"), AtLeast(50.0)),
    ratio("tiled_compile", Ours("tiled_compile_seconds"), Ours("untiled_compile_seconds"), AtMost(12.0)),
    ratio("tiled_memory", Ours("tiled_peak_bytes"), Ours("untiled_peak_bytes"), AtMost(12.0)),
    ratio("tiled_path_cold", Ours("tiled_path_ns"), Ours("untiled_path_ns"), AtMost(3.0)),
    worst(ratio("cache_budget", Ours("cache_budget_bytes"), Ours("cache_peak_bytes"), AtLeast(1.0))),
    versus("crowd", "crowd_ns", AtLeast(3.0)),
    worst(ratio("crowd_burst", Peer("crowd_ns"), Ours("crowd_burst_ns"), AtLeast(0.5))),
    ratio("crowd_headway", Ours("crowd_headway"), Peer("crowd_headway"), AtLeast(1.0)),
    ratio("crowd_overlap", Ours("crowd_overlap"), Peer("crowd_overlap"), AtMost(1.0)),
    ratio("crowd_waiting", Ours("crowd_waiting"), Ours("crowd_agents"), AtMost(0.0)),
    ratio("crowd_stranded", Ours("crowd_stranded"), Ours("crowd_agents"), Shown),
    ratio("crowd_growth", Ours("hall_of_10000_ns"), Ours("hall_of_1000_ns"), AtMost(12.0)),
    ratio("crowd_physics", Peer("crowd_ns"), Ours("crowd_physics_ns"), Shown),
    worst(ratio("crowd_physics_burst", Peer("crowd_ns"), Ours("crowd_physics_burst_ns"), Shown)),
    ratio("crowd_physics_headway", Ours("crowd_physics_headway"), Peer("crowd_headway"), Shown),
    ratio("crowd_physics_growth", Ours("physics_hall_of_10000_ns"), Ours("physics_hall_of_1000_ns"), Shown),
];

impl Side {
    pub fn name(self) -> &'static str {
        let (Peer(name) | Ours(name)) = self;
        name
    }

    pub fn of(self, measured: &Measured) -> Option<f64> {
        match self {
            Peer(name) => measured.peer.get(name),
            Ours(name) => measured.ours.get(name),
        }
    }
}

impl Figure {
    /// `None` if either side was not measured.
    pub fn of(&self, measured: &Measured) -> Option<f64> {
        Some(self.over.of(measured)? / self.under.of(measured)?)
    }
}

impl Goal {
    pub fn is_met_by(self, value: f64) -> bool {
        match self {
            AtLeast(least) => value >= least,
            AtMost(most) => value <= most,
            Shown => true,
        }
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self {
            AtLeast(least) => format!("at least {least}"),
            AtMost(most) => format!("at most {most}"),
            Shown => String::new(),
        })
    }
}
