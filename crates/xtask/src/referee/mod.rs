//! Plays trips in the real Quake III server and scores them. `referee/README.md` is the manual.

mod agent;
pub mod export;
mod options;
mod score;
mod server;
mod table;
pub mod timing;

use std::collections::HashSet;
use std::fs;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use rayon::prelude::*;

pub use self::options::Options;
use self::score::{Comparison, Figures};
use self::server::{Played, Server, Settings, Trips};
use self::table::Attempt;
use crate::levels::Levels;
use crate::paths::in_repository;

pub fn run(options: &Options) -> Result<ExitCode> {
    let mut list =
        TripList::read(&options.trips.clone().unwrap_or_else(|| in_repository("referee/trips.tsv")))?;
    let maps = choose_maps(options, &list)?;
    let levels = Levels::fetch(None)?;
    for map in &maps {
        levels.bsp(map)?;
    }
    let agent = match &options.agent {
        None if !options.stock => Some(agent::build()?),
        given => given.clone(),
    };
    let tour = Tour { server: Server::prepare(&levels)?, maps: &maps, jobs: options.jobs.get() };

    if let Some(seed) = options.seed {
        list = draw_trips(&tour, seed, options)?;
    }
    list.stock.retain(|attempt| maps.contains(&attempt.map));
    ensure!(!list.stock.is_empty(), "there is no trip to play");

    let played = tour.play(&Settings {
        trips: Trips::Listed(&list.text),
        agent: agent.as_deref(),
        frame_ms: options.frame_ms,
        aas_dir: options.aas_dir.as_deref(),
        trace: options.trace.is_some(),
        bench: options.bench,
    })?;
    let results = join(&played, |map| &map.results);
    let figures = print_score(&list.stock, &table::parse_results(&results)?, options)?;
    save(options.out.as_deref(), &results)?;
    save(options.detail.as_deref(), &join(&played, |map| &map.details))?;
    save(options.trace.as_deref(), &join(&played, |map| &map.trace))?;
    save(options.log.as_deref(), &played.iter().map(|map| map.log.as_str()).collect::<String>())?;
    tour.ensure_finished(&played)?;

    let shortfalls = figures.shortfalls(options.min_arrived, options.max_deaths);
    for shortfall in &shortfalls {
        eprintln!("failed: {shortfall}");
    }
    Ok(if shortfalls.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

struct TripList {
    text: String,
    stock: Vec<Attempt>,
}

impl TripList {
    fn parse(text: String) -> Result<Self> {
        Ok(Self { stock: table::parse_trip_list(&text)?, text })
    }

    fn read(path: &Path) -> Result<Self> {
        let read = || Self::parse(fs::read_to_string(path)?);
        read().with_context(|| format!("cannot read the trip list {}", path.display()))
    }
}

/// The maps asked for, or else the list's: each once, in order.
fn choose_maps(options: &Options, list: &TripList) -> Result<Vec<String>> {
    let listed = || list.stock.iter().map(|attempt| &attempt.map);
    if options.seed.is_none() {
        for map in &options.maps {
            ensure!(listed().any(|name| name == map), "the trip list has no map {map}");
        }
    }
    let mut maps = if options.maps.is_empty() { listed().cloned().collect() } else { options.maps.clone() };
    let mut seen = HashSet::new();
    maps.retain(|map| seen.insert(map.clone()));
    Ok(maps)
}

/// Draws trips and plays the stock bot on them, with the game's own `.aas` files.
fn draw_trips(tour: &Tour, seed: u64, options: &Options) -> Result<TripList> {
    let played = tour.play(&Settings {
        trips: Trips::Drawn { seed, count: options.count },
        agent: None,
        frame_ms: options.frame_ms,
        aas_dir: None,
        trace: false,
        bench: false,
    })?;
    tour.ensure_finished(&played)?;
    let text = table::results_as_trip_list(&join(&played, |map| &map.results));
    save(options.save_trips.as_deref(), &text)?;
    TripList::parse(text)
}

/// The maps of a run, and the means to play them.
struct Tour<'a> {
    server: Server<'a>,
    maps: &'a [String],
    jobs: usize,
}

impl Tour<'_> {
    /// Answers in the order of the maps, however many play at once.
    fn play(&self, settings: &Settings) -> Result<Vec<Played>> {
        let player = if settings.agent.is_some() { "the agent" } else { "the stock bot" };
        let play_map = |map: &String| {
            eprintln!("Playing {player} on {map}");
            self.server.play(map, settings)
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.jobs).build()?;
        let played: Vec<Played> =
            pool.install(|| self.maps.par_iter().with_max_len(1).map(play_map).collect::<Result<_>>())?;
        for timing in
            played.iter().flat_map(|map| map.log.lines()).filter(|line| line.starts_with("FW bench"))
        {
            eprintln!("{timing}");
        }
        Ok(played)
    }

    fn ensure_finished(&self, played: &[Played]) -> Result<()> {
        let describe = |(map, played): (_, &Played)| Some(format!("{map}: {}", played.failure.as_ref()?));
        let failures: Vec<String> = self.maps.iter().zip(played).filter_map(describe).collect();
        if !failures.is_empty() {
            bail!("not every map was played to the end\n{}", failures.join("\n"));
        }
        Ok(())
    }
}

fn join(played: &[Played], table: fn(&Played) -> &str) -> String {
    table::concatenate(played.iter().map(table))
}

fn print_score(stock: &[Attempt], run: &[Attempt], options: &Options) -> Result<Figures> {
    let trips = score::compare(stock, run);
    if options.failures {
        for failure in trips.iter().filter_map(Comparison::failure) {
            println!("{failure}");
        }
    }
    let figures = Figures::of(&trips);
    if options.json {
        println!("{}", serde_json::to_string(&figures)?);
    } else {
        print!("{figures}");
    }
    Ok(figures)
}

fn save(path: Option<&Path>, text: &str) -> Result<()> {
    let Some(path) = path else { return Ok(()) };
    fs::write(path, text).with_context(|| format!("cannot write {}", path.display()))
}
