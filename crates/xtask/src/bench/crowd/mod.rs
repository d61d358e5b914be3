//! Times a crowd beside dtCrowd. `peers/README.md` gives the method.

mod errands;
mod growth;
mod ours;
mod report;

use std::path::Path;

use anyhow::{Context, Result};
use clap::{Args, value_parser};
use footwork::{CompileOptions, Level, Nav, Profile, Vec3};
use serde::Deserialize;

use self::errands::{Errands, FRAME, FRAMES_A_RUN, Outcome, WARM_UP_FRAMES};
use self::ours::{Game, Moving, Parts};
pub use self::report::Report;
use self::report::{Measured, Side};
use super::peer::{self, Peer};
use crate::levels::Levels;

const AGENTS: usize = 1000;
const PAIRS: usize = 3000;
const SEED: u32 = 1;

#[derive(Args)]
pub struct Options {
    /// The maps to time [default: all]
    #[arg(value_name = "MAP")]
    maps: Vec<String>,
    /// Report the median of this many runs
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = value_parser!(u16).range(1..))]
    runs: u16,
    /// Leave out the crowd that physics moves, which takes longest
    #[arg(long)]
    no_physics: bool,
    /// Leave out the crowd of 10,000
    #[arg(long)]
    no_growth: bool,
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
}

impl Options {
    /// Every figure, on these maps.
    pub fn all(maps: Vec<String>, runs: u16) -> Self {
        Self { maps, runs, no_physics: false, no_growth: false, json: false }
    }
}

#[derive(Deserialize)]
struct PeerCrowd {
    frame_seconds: f64,
    #[serde(flatten)]
    outcome: Outcome,
}

pub fn run(options: &Options) -> Result<()> {
    let report = measure(options)?;
    if options.json {
        println!("{}", serde_json::to_string(&report)?);
    } else {
        report.print();
    }
    Ok(())
}

pub fn measure(options: &Options) -> Result<Report> {
    let (program, levels) = (peer::compile()?, Levels::fetch(None)?);
    let maps = if options.maps.is_empty() { levels.maps()? } else { options.maps.clone() };
    let mut measured = Vec::new();
    for map in &maps {
        eprintln!("Timing a crowd on {map}");
        let level = measure_level(&program, map, &levels.bsp(map)?, options);
        match level.with_context(|| format!("cannot time a crowd on {map}"))? {
            Some(level) => measured.push(level),
            None => eprintln!("{map} has no floor that both sides can walk, and is left out"),
        }
    }
    let growth = |moving: Moving| {
        let is_wanted = !(options.no_growth || options.no_physics && moving == Moving::Physics);
        is_wanted.then(|| growth::measure(moving, options.runs)).transpose()
    };
    Report::of(measured, [growth(Moving::Carried)?, growth(Moving::Physics)?])
}

fn measure_level(program: &Path, map: &str, bsp: &Path, options: &Options) -> Result<Option<Measured>> {
    let mut peer = Peer::start(program, bsp)?;
    peer.build(1)?;
    let nav =
        Nav::compile_with(&Level::open(bsp)?, &Profile::quake3(), CompileOptions::default().threads(1))?;
    let pairs = peer.sample(SEED, PAIRS)?;
    let Some(errands) = Errands::among(&nav, pairs.as_flattened(), AGENTS, SEED.into()) else {
        return Ok(None);
    };
    let runs = options.runs;
    let played = (WARM_UP_FRAMES + FRAMES_A_RUN * usize::from(runs)) as f64 * f64::from(FRAME);
    let side = |frame_seconds: f64, outcome: &Outcome| Side {
        frame_ms: frame_seconds * 1e3,
        headway: errands.headway(&nav, outcome) / played,
        arrivals: outcome.arrivals.iter().sum::<usize>() as f64,
        overlap: outcome.overlap(&nav),
        waiting: outcome.waiting as f64,
        ..Side::default()
    };
    let ours = |moving: Moving| {
        let mut game = Game::start(&nav, &errands, moving);
        let mut frames: Vec<Parts> = (0..runs).map(|_| game.run()).collect();
        frames.sort_by(|a, b| a.total().total_cmp(&b.total()));
        let (frame, outcome) = (frames[frames.len() / 2], game.outcome());
        Side {
            update_ms: Some(frame.update * 1e3),
            moving_ms: Some(frame.moving * 1e3),
            goals_ms: Some(frame.goals * 1e3),
            burst_ms: Some(game.burst(runs) * 1e3),
            ..side(frame.total(), &outcome)
        }
    };
    let theirs = play_peer(&mut peer, &errands, Vec3::Z * nav.profile().bottom, runs)?;
    Ok(Some(Measured {
        map: map.to_owned(),
        peer: side(theirs.frame_seconds, &theirs.outcome),
        carried: ours(Moving::Carried),
        physics: (!options.no_physics).then(|| ours(Moving::Physics)),
    }))
}

/// The peer's points are on the floor, which is `to_feet` from an origin.
fn play_peer(peer: &mut Peer, errands: &Errands, to_feet: Vec3, runs: u16) -> Result<PeerCrowd> {
    let (agents, goals) = (errands.starts.len(), errands.goals.len());
    let mut request = format!("crowd {WARM_UP_FRAMES} {FRAMES_A_RUN} {runs} {agents} {goals}\n");
    for Vec3 { x, y, z } in errands.starts.iter().chain(&errands.goals).map(|origin| origin + to_feet) {
        request += &format!("{x} {y} {z}\n");
    }
    let mut crowd: PeerCrowd = peer.ask(&request)?;
    crowd.outcome.ends.iter_mut().for_each(|end| end[2] -= to_feet.z);
    Ok(crowd)
}
