//! `footwork pull`

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{ArgGroup, Args, value_parser};
use footwork::{AreaId, Body, Nav, Pull, Vec3};
use serde_json::Value;

use super::Answer;
use crate::arguments::{self, Shared, Source};
use crate::load::{self, Loaded};
use crate::output::{self, counted, rounded};
use crate::play::{DEFAULT_HZ, Outcome, Puller, Trip};
use crate::replay::{Credits, Replay};
use crate::trace::Trace;

#[derive(Args)]
#[command(group = ArgGroup::new("goal").required(true))]
pub struct Options {
    #[command(flatten)]
    source: Source,
    /// Where the player's origin starts, at rest
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = arguments::point)]
    from: Vec3,
    /// Pull to the centre of the area with this number
    #[arg(long, value_name = "N", group = "goal", allow_negative_numbers = true)]
    area: Option<usize>,
    /// Pull to a point
    #[arg(long, value_name = "X,Y,Z", group = "goal", allow_hyphen_values = true)]
    #[arg(value_parser = arguments::point)]
    to: Option<Vec3>,
    /// Pull to N random areas in turn, from 1 to 100 [default: 5]
    #[arg(long, value_name = "N", group = "goal", num_args = 0..=1, default_missing_value = "5")]
    #[arg(allow_negative_numbers = true, value_parser = value_parser!(u16).range(1..=100))]
    random: Option<u16>,
    /// Decides the random areas
    #[arg(long, value_name = "N", default_value_t = 0, conflicts_with_all = ["area", "to"])]
    seed: u64,
    /// Frames a second, from 1 to 1000
    #[arg(long, value_name = "N", default_value_t = DEFAULT_HZ, allow_negative_numbers = true)]
    #[arg(value_parser = arguments::frame_rate)]
    hz: f32,
    /// Write the body's state in every frame
    #[arg(long, value_name = "F.tsv")]
    trace: Option<PathBuf>,
    /// Write a page that replays it
    #[arg(long, value_name = "F.html")]
    html: Option<PathBuf>,
}

/// A pull, and the number of the area that it led to.
type Stage = (Trip, Option<usize>);

pub fn run(options: &Options, shared: &Shared) -> Result<Answer> {
    let mut trace = Trace::new(options.trace.as_deref(), &options.source, shared)?;
    let mut replay = Replay::new(options.html.as_deref(), &[options.source.file(), shared.profile_file()])?;
    let nav = Loaded::open(&options.source, shared)?.into_nav(shared)?;
    load::mention_warnings(&nav);

    let mut pull = Pull::default();
    match (options.area, options.to) {
        (Some(number), _) => pull.start(numbered(&nav, number)?),
        (_, Some(point)) => pull.start(point),
        _ => pull.start_random(options.seed),
    }
    let mut puller = Puller::new(&nav, Body::at(options.from), pull, options.hz);
    let mut stages: Vec<Stage> = Vec::new();
    let goes_on = |stages: &[Stage]| stages.last().is_none_or(|(trip, _)| trip.outcome == Outcome::Arrived);
    while stages.len() < options.random.map_or(1, usize::from) && goes_on(&stages) {
        let trip = puller.go(&mut |frame| {
            trace.record(frame);
            replay.record(frame);
        });
        let area = puller.area().or_else(|| nav.area_at(options.to?));
        stages.push((trip, area.and_then(|area| nav.area(area)).map(|area| area.number)));
    }
    trace.write()?;
    let summary = stages.last().map(|(trip, _)| trip.to_text()).unwrap_or_default();
    let (title, cast) = (options.source.title(), ["player".to_owned()]);
    replay.write(
        &Credits { title: &title, summary: &summary, cast: &cast, goals: options.to.as_slice() },
        shared,
    )?;

    if shared.json {
        output::line(to_json(&stages, options.random.is_some()))?;
    } else {
        for (trip, area) in &stages {
            let area = area.map_or(String::new(), |number| format!("Area {number}: "));
            output::line(format_args!("{area}{}", trip.to_text()))?;
        }
    }
    Ok(goes_on(&stages).into())
}

fn numbered(nav: &Nav, number: usize) -> Result<AreaId> {
    let found = nav.areas().find(|&id| nav.area(id).is_some_and(|area| area.number == number));
    let count = counted(nav.areas().len(), "area");
    found
        .with_context(|| format!("--area: there is no area {number}. The level has {count}, numbered from 0"))
}

/// The last pull, with the times of them all.
fn to_json(stages: &[Stage], lists_them: bool) -> Value {
    let each = stages.iter().map(|(trip, area)| {
        let mut json = trip.to_json();
        json["area"] = (*area).into();
        json
    });
    let each: Vec<Value> = each.collect();
    let mut json = each.last().cloned().unwrap_or_default();
    if lists_them {
        let trips = || stages.iter().map(|(trip, _)| trip);
        let predicted = trips().filter_map(|trip| trip.predicted_seconds).reduce(|a, b| a + b);
        json["seconds"] = rounded(trips().map(|trip| trip.seconds).sum::<f64>()).into();
        json["predicted_seconds"] = predicted.map(rounded).into();
        json["pulls"] = each.into();
    }
    json
}
