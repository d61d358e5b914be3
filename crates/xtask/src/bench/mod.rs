//! Times footwork beside Recast and Detour on the OpenArena levels. `peers/README.md` gives the method.

mod comparison;
pub mod crowd;
mod ours;
pub mod peer;
mod timings;

use std::path::Path;
use std::slice;

use anyhow::{Context, Result};
use clap::{Args, value_parser};
use serde_json::json;

use self::comparison::{Comparison, Measured, OurSummary};
use self::ours::Ours;
use self::peer::Peer;
use self::timings::{Summary, Timings};
use crate::levels::Levels;

const SEED: u32 = 1;

#[derive(Args)]
pub struct Options {
    /// The maps to time [default: all]
    #[arg(value_name = "MAP")]
    maps: Vec<String>,
    /// Report the median of this many runs
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = value_parser!(u16).range(1..))]
    runs: u16,
    /// Pairs of points to draw on each map
    #[arg(long, value_name = "N", default_value_t = 3000, value_parser = value_parser!(u16).range(1..))]
    pairs: u16,
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(options: &Options) -> Result<()> {
    let program = peer::compile()?;
    let levels = Levels::fetch(None)?;
    let maps = if options.maps.is_empty() { levels.maps()? } else { options.maps.clone() };
    let files = maps.iter().map(|map| levels.bsp(map)).collect::<Result<Vec<_>>>()?;

    let mut levels = Vec::new();
    for (map, bsp) in maps.iter().zip(&files) {
        levels.push(measure(&program, map, bsp, options).with_context(|| format!("cannot time {map}"))?);
    }

    let by_map: Vec<_> =
        levels.iter().map(|level| (&level.map, Comparison::of(slice::from_ref(level)))).collect();
    let (worst_map, worst) =
        by_map.iter().min_by(|a, b| a.1.compile.total_cmp(&b.1.compile)).context("there are no levels")?;
    let total = Comparison::of(&levels);
    if options.json {
        let mut json = json!(total);
        json["runs"] = options.runs.into();
        json["compile_worst"] = worst.compile.into();
        json["compile_worst_map"] = json!(worst_map);
        json["levels"] = by_map
            .iter()
            .map(|(map, comparison)| {
                let mut json = json!(comparison);
                json["map"] = json!(map);
                json
            })
            .collect();
        println!("{json}");
        return Ok(());
    }
    println!("The peer's time over footwork's: above 1, footwork is faster.\n");
    let columns =
        ["pairs", "compile", "two threads", "locate", "path cold", "cold p99", "path cached", "walk line"];
    print_row("", columns.map(String::from));
    for (map, comparison) in &by_map {
        print_row(map, ratios(comparison));
    }
    print_row("all", ratios(&total));
    println!();
    let OurSummary { common, extras } = &total.footwork;
    print_row("Recast and Detour", times(&total.peer, None, total.peer.path_ns));
    print_row("footwork", times(common, Some(extras.two_threads_wall_seconds), extras.path_cached_ns));
    println!("\nThe worst compile ratio is {:.2}, on {worst_map}.", worst.compile);
    Ok(())
}

fn measure(program: &Path, map: &str, bsp: &Path, options: &Options) -> Result<Measured> {
    let runs = options.runs;
    let mut peer = Peer::start(program, bsp)?;
    let built = peer.build(runs)?;
    let ours = Ours::build(bsp, runs)?;
    let mut pairs = peer.sample(SEED, options.pairs.into())?;
    let sampled = pairs.len();
    ours.keep_routable(&mut pairs);
    let (polygons, areas, shared) = (built.polygons, ours.areas(), pairs.len());
    eprintln!(
        "Timing {map}: {polygons} polygons, {areas} areas; footwork routes {shared} of Detour's {sampled} pairs"
    );
    let peer = Timings { compile_seconds: built.seconds, queries: peer.time(&pairs, runs)? };
    let (ours, extras) = ours.time(&pairs, runs)?;
    Ok(Measured { map: map.to_owned(), peer, ours, extras })
}

fn ratios(of: &Comparison) -> impl Iterator<Item = String> {
    let ratios = [
        of.compile,
        of.compile_two_threads,
        of.locate,
        of.path_cold,
        of.path_cold_p99,
        of.path_cached,
        of.walk_line,
    ];
    let cell = |ratio: f64| if ratio.is_finite() { format!("{ratio:.2}") } else { "-".to_owned() };
    [of.peer.pairs.to_string()].into_iter().chain(ratios.map(cell))
}

fn times(of: &Summary, two_threads: Option<f64>, cached_ns: f64) -> impl Iterator<Item = String> {
    let compiles = [Some(of.compile_seconds), two_threads];
    let queries = [of.locate_ns, of.path_ns, of.path_p99_ns, cached_ns, of.walk_line_ns];
    [String::new()]
        .into_iter()
        .chain(compiles.map(|seconds| seconds.map_or("-".to_owned(), |seconds| format!("{seconds:.3} s"))))
        .chain(queries.map(|ns| format!("{ns:.0} ns")))
}

fn print_row(name: &str, cells: impl IntoIterator<Item = String>) {
    println!("{name:20}{}", cells.into_iter().map(|cell| format!("{cell:>13}")).collect::<String>());
}
