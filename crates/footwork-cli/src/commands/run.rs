//! `footwork run`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use footwork::{Actor, Body, Goal, NoRoute, UpAxis, Vec3};
use serde_json::{Value, json};

use super::Answer;
use crate::arguments::{self, Forbidden, Shared, Source};
use crate::destination::Destination;
use crate::load::{self, Loaded};
use crate::output::{self, counted, point_json, point_text, rounded};
use crate::trip::{Outcome, Rules, Runner, Trip};
use crate::trip_list;

const DEFAULT_HZ: f32 = 60.0;
const REFEREE_HZ: f32 = 20.0;
const REFEREE_HEALTH: f32 = 125.0;
const REFEREE_ITEM_HALF_SIZE: f32 = 15.0;
const TRACE_HEADER: &str = "seconds\tx\ty\tz\tvx\tvy\tvz\tyaw\tpitch\tstatus\n";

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
    /// Play this level's rows of a referee trip list. The level is known by its file's stem, or by --map
    #[arg(long, value_name = "F.tsv", conflicts_with_all = ["from", "to", "trace"])]
    trips: Option<PathBuf>,
    /// Frames a second, from 1 to 1000 [default: 60, or 20 with --trips]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = arguments::frame_rate)]
    hz: Option<f32>,
    /// Write the body's state in every frame
    #[arg(long, value_name = "F.tsv")]
    trace: Option<PathBuf>,
    #[command(flatten)]
    forbidden: Forbidden,
}

pub fn run(options: &Options, shared: &Shared) -> Result<Answer> {
    match &options.trips {
        Some(list) => run_list(list, options, shared),
        None => run_one(options, shared),
    }
}

fn run_one(options: &Options, shared: &Shared) -> Result<Answer> {
    let (from, to) = options.from.zip(options.to).context("give --from and --to, or --trips")?;
    let inputs = [options.source.file(), shared.profile_file()];
    let destination = options.trace.as_ref().map(|path| Destination::new(path, &inputs)).transpose()?;
    let nav = Loaded::open(&options.source, shared)?.into_nav(shared)?;
    load::mention_warnings(&nav);

    let hz = options.hz.unwrap_or(DEFAULT_HZ);
    let rules = Rules { hz, flags: options.forbidden.flags(), extends_limit: true };
    let mut trace = TRACE_HEADER.to_owned();
    let trip = Runner::new(&nav, Body::at(from), rules).go(to.into(), |seconds, actor| {
        if destination.is_some() {
            trace += &trace_row(seconds, actor, nav.level().up_axis());
        }
    });
    if let Some(destination) = destination {
        destination.write(trace.as_bytes())?;
    }
    if shared.json {
        output::line(to_json(&trip))?;
    } else {
        output::line(to_text(&trip))?;
    }
    Ok((trip.outcome == Outcome::Arrived).into())
}

fn run_list(list: &Path, options: &Options, shared: &Shared) -> Result<Answer> {
    let loaded = Loaded::open_by_any_name(&options.source, shared)?;
    let stem = options.source.level.file_stem().unwrap_or_default().to_string_lossy();
    let rows = trip_list::read(list, options.source.map.as_deref().unwrap_or(&stem))?;
    let nav = loaded.into_nav(shared)?;
    load::mention_warnings(&nav);

    let hz = options.hz.unwrap_or(REFEREE_HZ);
    let rules = Rules { hz, flags: options.forbidden.flags(), extends_limit: false };
    let mut arrivals = 0;
    for row in &rows {
        let mut body = Body::at(row.start);
        body.health = REFEREE_HEALTH;
        let trip = Runner::new(&nav, body, rules).go(Goal::item(row.goal, REFEREE_ITEM_HALF_SIZE), |_, _| {});
        arrivals += usize::from(trip.outcome == Outcome::Arrived);
        if shared.json {
            let mut json = to_json(&trip);
            json["trip"] = row.trip.into();
            output::line(json)?;
        } else {
            output::line(format_args!("Trip {:<3} {}", row.trip, to_text(&trip)))?;
        }
    }
    if !shared.json {
        output::line(format_args!("Arrived on {arrivals} of {}.", counted(rows.len(), "trip")))?;
    }
    Ok((arrivals == rows.len()).into())
}

fn trace_row(seconds: f64, Actor { agent, body, intent, .. }: &Actor, up: UpAxis) -> String {
    let numbers = [body.position, body.velocity].into_iter().flat_map(|vector| vector.to_array());
    let numbers = numbers.chain([intent.yaw(up), intent.pitch(up)]);
    let cells: String = numbers.map(|number| format!("{:.3}\t", rounded(number))).collect();
    format!("{seconds:.6}\t{cells}{}\n", agent.status().name())
}

fn to_json(trip: &Trip) -> Value {
    json!({
        "outcome": trip.outcome.name(),
        "seconds": rounded(trip.seconds),
        "predicted_seconds": trip.route.as_ref().map(|route| rounded(route.seconds)),
        "end": point_json(trip.end),
        "reason": trip.why.as_ref().map(NoRoute::to_string),
        "obstacle": trip.why.as_ref().map(output::obstacle_json),
    })
}

fn to_text(trip: &Trip) -> String {
    let why = trip.why.as_ref().map_or(String::new(), |why| format!(": {why}"));
    let verb = match trip.outcome {
        Outcome::NoRoute => return format!("No route{why}."),
        Outcome::Arrived => "Arrived",
        Outcome::Died => "Died",
        Outcome::Timeout => "Gave up",
    };
    let predicted =
        trip.route.as_ref().map_or(String::new(), |route| format!(" ({:.2} s predicted)", route.seconds));
    format!("{verb} at {} after {:.2} s{predicted}{why}.", point_text(trip.end), trip.seconds)
}
