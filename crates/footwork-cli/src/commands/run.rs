//! `footwork run`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use footwork::{Body, Goal, Keys, Nav, Vec3};

use super::Answer;
use crate::arguments::{self, Forbidden, Held, Shared, Source};
use crate::frame::Watch;
use crate::load::{self, Loaded};
use crate::output::{self, counted};
use crate::play::{DEFAULT_HZ, Outcome, Rules, Runner, Steerer, Trip, steer};
use crate::replay::{Credits, Replay};
use crate::trace::Trace;
use crate::trip_list;

const REFEREE_HZ: f32 = 20.0;
const REFEREE_HEALTH: f32 = 125.0;
const REFEREE_ITEM_HALF_SIZE: f32 = 15.0;

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    source: Source,
    /// Where the body's origin starts, at rest
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = arguments::point)]
    #[arg(required_unless_present = "trips")]
    from: Option<Vec3>,
    /// Where it is to go
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = arguments::point)]
    #[arg(required_unless_present = "trips")]
    to: Option<Vec3>,
    /// Play this level's rows of a referee trip list. --map overrides the level's own name
    #[arg(long, value_name = "F.tsv", conflicts_with_all = ["from", "to", "trace", "html"])]
    trips: Option<PathBuf>,
    /// Frames a second, from 1 to 1000 [default: 60, or 20 with --trips]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = arguments::frame_rate)]
    hz: Option<f32>,
    /// Write the body's state in every frame
    #[arg(long, value_name = "F.tsv")]
    trace: Option<PathBuf>,
    /// Write a page that replays it
    #[arg(long, value_name = "F.html")]
    html: Option<PathBuf>,
    /// Use steering alone, with no route and no compile
    #[arg(long, conflicts_with = "forbid")]
    steer: bool,
    /// Decides steering's detours [default: 0]
    #[arg(long, value_name = "N", requires = "steer")]
    seed: Option<u64>,
    #[command(flatten)]
    forbidden: Forbidden,
    #[command(flatten)]
    held: Held,
}

pub fn run(options: &Options, shared: &Shared) -> Result<Answer> {
    match &options.trips {
        Some(list) => run_list(list, options, shared),
        None => run_one(options, shared),
    }
}

fn run_one(options: &Options, shared: &Shared) -> Result<Answer> {
    let (from, to) = options.from.zip(options.to).context("give --from and --to, or --trips")?;
    let mut trace = Trace::new(options.trace.as_deref(), &options.source, shared)?;
    let mut replay = Replay::new(options.html.as_deref(), &[options.source.file(), shared.profile_file()])?;
    let driver = Driver::new(Loaded::open(&options.source, shared)?, options, shared)?;
    let hz = options.hz.unwrap_or(DEFAULT_HZ);
    let rules = Rules { hz, flags: options.forbidden.flags(), extends_limit: true };
    let trip = driver.go(Body::at(from), to.into(), rules, &mut |frame| {
        trace.record(frame);
        replay.record(frame);
    })?;
    trace.write()?;
    replay.write(
        &Credits { title: &options.source.title(), summary: &trip.to_text(), cast: &[], goals: &[to] },
        shared,
    )?;
    if shared.json {
        output::line(trip.to_json())?;
    } else {
        output::line(trip.to_text())?;
    }
    Ok((trip.outcome == Outcome::Arrived).into())
}

fn run_list(list: &Path, options: &Options, shared: &Shared) -> Result<Answer> {
    let loaded = Loaded::open_by_any_name(&options.source, shared)?;
    let stem = options.source.level.file_stem().unwrap_or_default().to_string_lossy();
    let rows = trip_list::read(list, options.source.map.as_deref().or(loaded.level.name()).unwrap_or(&stem))?;
    let driver = Driver::new(loaded, options, shared)?;

    let hz = options.hz.unwrap_or(REFEREE_HZ);
    let rules = Rules { hz, flags: options.forbidden.flags(), extends_limit: false };
    let mut arrivals = 0;
    for row in &rows {
        let mut body = Body::at(row.start);
        body.health = REFEREE_HEALTH;
        let trip = driver.go(body, Goal::item(row.goal, REFEREE_ITEM_HALF_SIZE), rules, &mut |_| {})?;
        arrivals += usize::from(trip.outcome == Outcome::Arrived);
        if shared.json {
            let mut json = trip.to_json();
            json["trip"] = row.trip.into();
            output::line(json)?;
        } else {
            output::line(format_args!("Trip {:<3} {}", row.trip, trip.to_text()))?;
        }
    }
    if !shared.json {
        output::line(format_args!("Arrived on {arrivals} of {}.", counted(rows.len(), "trip")))?;
    }
    Ok((arrivals == rows.len()).into())
}

/// What takes the body to its goal.
struct Driver {
    nav: Nav,
    /// With one it steers, and the map has no areas.
    steering_seed: Option<u64>,
    keys: Keys,
}

impl Driver {
    fn new(loaded: Loaded, options: &Options, shared: &Shared) -> Result<Self> {
        let keys = options.held.keys(&loaded.level)?;
        if options.steer {
            let nav = Nav::without_areas(&loaded.level, &loaded.profile)?;
            return Ok(Self { nav, steering_seed: Some(options.seed.unwrap_or_default()), keys });
        }
        let nav = loaded.into_nav(shared)?;
        load::mention_warnings(&nav);
        Ok(Self { nav, steering_seed: None, keys })
    }

    fn go(&self, mut body: Body, goal: Goal, rules: Rules, watch: Watch) -> Result<Trip> {
        body.keys = self.keys;
        let Some(seed) = self.steering_seed else {
            return Ok(Runner::new(&self.nav, body, rules).go(goal, watch));
        };
        let steerer = Steerer::new(&self.nav, body, goal, seed)?;
        Ok(steer(self.nav.level(), vec![steerer], rules.hz, watch).remove(0))
    }
}
