//! Times footwork beside Recast, Detour and the Quake III engine. `peers/README.md` gives the method.

pub mod clock;
mod compiling;
mod engine;
mod figures;
pub mod peer;
mod queries;
mod report;
mod samples;
mod subject;
mod tiling;

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, ValueEnum, value_parser};

use self::report::Report;
use self::samples::Measured;
use self::subject::Subject;
use crate::levels::Levels;

/// Tiling takes far longer than the rest, so it is done on no more levels than this.
const TILED_LEVELS: usize = 3;

#[derive(Args)]
pub struct Options {
    /// The maps to time [default: all]
    #[arg(value_name = "MAP")]
    maps: Vec<String>,
    /// The parts to run [default: all]
    #[arg(long, value_name = "PART,...", value_delimiter = ',')]
    only: Vec<Part>,
    /// Report the median of this many runs
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = value_parser!(u16).range(1..))]
    runs: u16,
    /// Pairs of points to draw on each map
    #[arg(long, value_name = "N", default_value_t = 3000, value_parser = value_parser!(u16).range(1..))]
    pairs: u16,
    /// Print the figures as JSON, with each level's
    #[arg(long)]
    json: bool,
    /// How the tiling part starts a process of its own
    #[arg(long, hide = true)]
    compile_file: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    /// Compiling on two threads, against one
    Threads,
    /// Compiling, against Recast
    Compile,
    /// The .nav file's size and load time
    File,
    /// Point to area and straight walks, against Detour
    Lookups,
    /// Cold and cached routes, against Detour
    Paths,
    /// Box traces, against the Quake III engine
    Traces,
    /// Cached travel times, against the Quake III bot library
    Travel,
    /// The route cache, against its budget
    Cache,
    /// Ten copies of a level, against one
    Tiling,
}

pub fn run(options: &Options) -> Result<()> {
    if let Some(file) = &options.compile_file {
        return tiling::compile_file(file);
    }
    let levels = Levels::fetch(None)?;
    let maps = if options.maps.is_empty() { levels.maps()? } else { options.maps.clone() };
    let tiled = spread_by_size(&levels, &maps)?;
    let mut measured = Vec::new();
    for map in &maps {
        let is_wanted = |part: &Part| {
            (options.only.is_empty() || options.only.contains(part))
                && (*part != Part::Tiling || tiled.contains(&map))
        };
        let parts: Vec<Part> = Part::value_variants().iter().copied().filter(is_wanted).collect();
        if !parts.is_empty() {
            eprintln!("Timing {map}");
            let level = Subject::open(&levels, options, map).and_then(|subject| measure(subject, &parts));
            measured.push((map.clone(), level.with_context(|| format!("cannot time {map}"))?));
        }
    }
    let report = Report::new(&measured);
    if options.json {
        let mut json = report.json();
        json["runs"] = options.runs.into();
        println!("{json}");
    } else {
        report.print();
    }
    Ok(())
}

fn measure(mut subject: Subject, parts: &[Part]) -> Result<Measured> {
    let mut engine_times = None;
    for part in parts {
        if matches!(part, Part::Traces | Part::Travel) && engine_times.is_none() {
            engine_times = engine::times(&subject)?;
        }
        match (part, &engine_times) {
            (Part::Threads, _) => compiling::on_two_threads(&mut subject)?,
            (Part::Compile, _) => compiling::against_recast(&mut subject)?,
            (Part::File, _) => compiling::stored(&mut subject)?,
            (Part::Lookups, _) => queries::lookups(&mut subject)?,
            (Part::Paths, _) => queries::paths(&mut subject)?,
            (Part::Traces, Some(times)) => engine::traces(&mut subject, times)?,
            (Part::Travel, Some(times)) => engine::travel_times(&mut subject, times)?,
            (Part::Traces | Part::Travel, None) => {}
            (Part::Cache, _) => queries::cache_budget(&mut subject)?,
            (Part::Tiling, _) => tiling::measure(&mut subject)?,
        }
    }
    Ok(subject.measured)
}

/// The middle map of each of a few equal groups, by the size of their files.
fn spread_by_size<'a>(levels: &Levels, maps: &'a [String]) -> Result<Vec<&'a String>> {
    let sized = |map: &'a String| Ok((fs::metadata(levels.bsp(map)?)?.len(), map));
    let mut sized = maps.iter().map(sized).collect::<Result<Vec<_>>>()?;
    sized.sort();
    let middles = (0..TILED_LEVELS).map(|group| (2 * group + 1) * sized.len() / (2 * TILED_LEVELS));
    Ok(middles.filter_map(|index| Some(sized.get(index)?.1)).collect())
}
