//! Times Recast and Detour on the OpenArena levels. `peers/README.md` gives the method.

mod peer;
mod timings;

use std::path::Path;
use std::slice;

use anyhow::{Context, Result};
use clap::{Args, value_parser};
use serde_json::json;

use self::peer::Peer;
use self::timings::{Summary, Timings};
use crate::levels::Levels;

const SEED: u32 = 1;
const PAIRS_A_LEVEL: usize = 3000;

#[derive(Args)]
pub struct Options {
    /// The maps to time [default: all]
    #[arg(value_name = "MAP")]
    maps: Vec<String>,
    /// Report the median of this many runs
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = value_parser!(u16).range(1..))]
    runs: u16,
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(options: &Options) -> Result<()> {
    let program = peer::compile()?;
    let levels = Levels::fetch(None)?;
    let maps = if options.maps.is_empty() { levels.maps()? } else { options.maps.clone() };
    let files = maps.iter().map(|map| levels.bsp(map)).collect::<Result<Vec<_>>>()?;

    let mut timings = Vec::new();
    for (map, bsp) in maps.iter().zip(&files) {
        timings
            .push(measure(&program, map, bsp, options.runs).with_context(|| format!("cannot time {map}"))?);
    }

    let by_map = maps.iter().zip(timings.iter().map(|level| Summary::of(slice::from_ref(level))));
    let total = Summary::of(&timings);
    if options.json {
        let levels: Vec<_> = by_map.map(|(map, peer)| json!({ "map": map, "peer": peer })).collect();
        println!("{}", json!({ "runs": options.runs, "peer": total, "levels": levels }));
    } else {
        let columns = ["pairs", "compile s", "locate ns", "path ns", "path p99 ns", "walk line ns"];
        print_row("Recast and Detour", columns.map(String::from));
        for (map, summary) in by_map {
            print_row(map, cells(&summary));
        }
        print_row("all", cells(&total));
    }
    Ok(())
}

fn measure(program: &Path, map: &str, bsp: &Path, runs: u16) -> Result<Timings> {
    let mut peer = Peer::start(program, bsp)?;
    let built = peer.build(runs)?;
    let pairs = peer.sample(SEED, PAIRS_A_LEVEL)?;
    eprintln!("Timing {map}: {} polygons, {} pairs", built.polygons, pairs.len());
    Ok(Timings { compile_seconds: built.seconds, queries: peer.time(&pairs, runs)? })
}

fn cells(summary: &Summary) -> [String; 6] {
    [
        summary.pairs.to_string(),
        format!("{:.3}", summary.compile_seconds),
        format!("{:.0}", summary.locate_ns),
        format!("{:.0}", summary.path_ns),
        format!("{:.0}", summary.path_p99_ns),
        format!("{:.0}", summary.walk_line_ns),
    ]
}

fn print_row(name: &str, cells: [String; 6]) {
    println!("{name:20}{}", cells.map(|cell| format!("{cell:>14}")).concat());
}
