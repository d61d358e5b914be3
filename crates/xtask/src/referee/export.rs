//! Exports the levels' `.aas` files, and sets them beside the shipped ones. `docs/export.md` has the figures.

use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Args;
use footwork::{AasExport, CompileOptions, Nav, ReadOptions};
use serde::Serialize;

use super::score::{self, Comparison, Figures};
use super::server::{Server, Settings, Trips};
use super::table::{self, Outcome};
use super::{Tour, TripList, join};
use crate::bench::clock::timed;
use crate::bench::peer::{self, Peer};
use crate::levels::Levels;
use crate::paths::in_repository;

const MIN_ARRIVED: f64 = 0.94;
const MIN_ARRIVED_UNSHIPPED: f64 = 0.85;
const MAX_TIME_RATIO: f64 = 1.05;
const MAX_TIME_OVER_RECAST: f64 = 2.0;
const DRAWN_TRIPS: u16 = 30;
/// The levels with no shipped file are few, so each gets more trips.
const DRAWN_TRIPS_UNSHIPPED: u16 = 100;

#[derive(Args)]
pub struct Options {
    /// The maps to export and play [default: all]
    #[arg(value_name = "MAP")]
    maps: Vec<String>,
    /// Draw a fresh trip list, and play it on the shipped files first
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many maps to play at once. They are exported one at a time, on one thread
    #[arg(long, value_name = "N", default_value = "1")]
    jobs: NonZeroUsize,
    /// Keep the files in this folder
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,
    /// Do not time Recast
    #[arg(long)]
    no_recast: bool,
    /// Allow this many deaths [default: fewer than on the shipped files]
    #[arg(long, value_name = "N")]
    max_deaths: Option<usize>,
    /// List the trips that did not arrive, before the figures
    #[arg(long)]
    failures: bool,
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Default, Serialize)]
struct Report {
    /// Each was opened by footwork's own reader too.
    exported: usize,
    seconds: f64,
    recast_seconds: Option<f64>,
    bytes: u64,
    shipped_bytes: u64,
    shipped_died: usize,
    /// The share of drawn trips that arrive on the levels that ship with no file.
    unshipped_arrived: Option<f64>,
    play: Option<Figures>,
}

pub fn run(options: &Options) -> Result<ExitCode> {
    let levels = Levels::fetch(None)?;
    let maps = if options.maps.is_empty() { levels.maps()? } else { options.maps.clone() };
    let scratch = tempfile::tempdir()?;
    let dir = options.keep.as_deref().unwrap_or(scratch.path());
    fs::create_dir_all(dir).with_context(|| format!("cannot make {}", dir.display()))?;

    let (mut report, mut shipped, mut unshipped) = (Report::default(), Vec::new(), Vec::new());
    let recast = (!options.no_recast).then(peer::compile).transpose()?;
    for map in maps {
        eprintln!("Exporting {map}");
        let bsp = levels.bsp(&map)?;
        export(&bsp, &dir.join(format!("{map}.aas")), recast.as_deref(), &mut report)?;
        let theirs = fs::metadata(bsp.with_extension("aas")).ok();
        report.shipped_bytes += theirs.as_ref().map_or(0, fs::Metadata::len);
        if theirs.is_some() { &mut shipped } else { &mut unshipped }.push(map);
    }

    let tour = Tour { server: Server::prepare(&levels)?, maps: &shipped, jobs: options.jobs.get() };
    if !shipped.is_empty() {
        play_beside_shipped(&tour, dir, options, &mut report)?;
    }
    if !unshipped.is_empty() {
        let trips = Trips::Drawn { seed: options.seed.unwrap_or(1), count: DRAWN_TRIPS_UNSHIPPED };
        let run = table::parse_results(&results(&Tour { maps: &unshipped, ..tour }, trips, Some(dir))?)?;
        let arrived = run.iter().filter(|attempt| attempt.outcome == Outcome::Arrived).count();
        report.unshipped_arrived = Some(arrived as f64 / run.len().max(1) as f64);
    }

    match options.json {
        true => println!("{}", serde_json::to_string(&report)?),
        false => report.print(),
    }
    let shortfalls = report.shortfalls(options.max_deaths);
    shortfalls.iter().for_each(|shortfall| eprintln!("failed: {shortfall}"));
    Ok(if shortfalls.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// The time counts reading the level too, which Recast's does not.
fn export(bsp: &Path, file: &Path, recast: Option<&Path>, report: &mut Report) -> Result<()> {
    let one_thread = CompileOptions::default().threads(1);
    let (export, seconds) = timed(|| AasExport::of_level(bsp, &ReadOptions::default(), one_thread));
    let bytes = export?.bytes;
    fs::write(file, &bytes).with_context(|| format!("cannot write {}", file.display()))?;
    ensure!(Nav::open(file)?.links().next().is_some(), "{}: is read as having no links", file.display());
    report.exported += 1;
    report.seconds += seconds;
    report.bytes += bytes.len() as u64;
    if let Some(program) = recast {
        *report.recast_seconds.get_or_insert(0.0) += Peer::start(program, bsp)?.build(1)?.seconds;
    }
    Ok(())
}

/// The stock bot's, on the files in `aas_dir` or else on the game's.
fn results(tour: &Tour, trips: Trips, aas_dir: Option<&Path>) -> Result<String> {
    let played =
        tour.play(&Settings { trips, agent: None, frame_ms: 50, aas_dir, trace: false, bench: false })?;
    tour.ensure_finished(&played)?;
    Ok(join(&played, |map| &map.results))
}

fn play_beside_shipped(tour: &Tour, dir: &Path, options: &Options, report: &mut Report) -> Result<()> {
    let mut list = match options.seed {
        Some(seed) => {
            let drawn = results(tour, Trips::Drawn { seed, count: DRAWN_TRIPS }, None)?;
            TripList::parse(table::results_as_trip_list(&drawn))?
        }
        None => TripList::read(&in_repository("referee/trips.tsv"))?,
    };
    list.stock.retain(|attempt| tour.maps.contains(&attempt.map));
    let run = table::parse_results(&results(tour, Trips::Listed(&list.text), Some(dir))?)?;
    let trips = score::compare(&list.stock, &run);
    if options.failures {
        trips.iter().filter_map(Comparison::failure).for_each(|failure| println!("{failure}"));
    }
    report.shipped_died = list.stock.iter().filter(|attempt| attempt.outcome == Outcome::Died).count();
    report.play = Some(Figures::of(&trips));
    Ok(())
}

impl Report {
    fn print(&self) {
        let line = |name: &str, value: String| println!("{name:26}{value}");
        if let Some(play) = &self.play {
            print!("{play}");
            line("shipped_died", self.shipped_died.to_string());
        }
        if let Some(share) = self.unshipped_arrived {
            line("unshipped_arrived", format!("{share:.4}"));
        }
        line("exported_and_read_back", self.exported.to_string());
        line("bytes", self.bytes.to_string());
        line("shipped_bytes", self.shipped_bytes.to_string());
        line("seconds", format!("{:.1}", self.seconds));
        if let Some(recast) = self.recast_seconds {
            line("recast_seconds", format!("{recast:.1}"));
            line("seconds_over_recast", format!("{:.2}", self.seconds / recast));
        }
    }

    fn shortfalls(&self, max_deaths: Option<usize>) -> Vec<String> {
        let (play, max_deaths) =
            (self.play.as_ref(), max_deaths.unwrap_or(self.shipped_died.saturating_sub(1)));
        let checks = [
            (
                play.is_some_and(|play| play.arrived_of_all < MIN_ARRIVED),
                format!("arrived_of_all is below {MIN_ARRIVED}"),
            ),
            (play.is_some_and(|play| play.died > max_deaths), format!("died is above {max_deaths}")),
            (
                play.and_then(|play| play.median_time_ratio).is_some_and(|ratio| ratio > MAX_TIME_RATIO),
                format!("median_time_ratio is above {MAX_TIME_RATIO}"),
            ),
            (
                self.unshipped_arrived.is_some_and(|share| share < MIN_ARRIVED_UNSHIPPED),
                format!("unshipped_arrived is below {MIN_ARRIVED_UNSHIPPED}"),
            ),
            (play.is_some() && self.bytes > self.shipped_bytes, "bytes is above shipped_bytes".to_owned()),
            (
                self.recast_seconds.is_some_and(|recast| self.seconds > recast * MAX_TIME_OVER_RECAST),
                format!("seconds_over_recast is above {MAX_TIME_OVER_RECAST}"),
            ),
        ];
        checks.into_iter().filter(|check| check.0).map(|check| check.1).collect()
    }
}
