//! Development tasks, run as `cargo xtask`.

mod aas;
mod aim;
mod bench;
mod edits;
mod errands;
mod hulls;
mod levels;
mod meshes;
mod native;
mod paths;
mod physics;
mod process;
mod referee;
mod shortest;
mod sources;
mod statistics;
mod trips;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

/// Development tasks for footwork.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Unpack real levels and the Quake III server from Debian's packages, and print their folder
    Levels {
        /// Where to put them [default: $FOOTWORK_LEVELS, else ~/.cache/footwork-levels]
        dir: Option<PathBuf>,
    },
    /// Route the referee's trips on the levels' own .aas files, and compare with the stock bot's predictions
    Aas(aas::Options),
    /// Export the OpenArena levels' .aas files, play the stock bot on them, and compare with the shipped ones
    Export(referee::export::Options),
    /// Check footwork's physics against recordings of the real engine
    Physics(physics::Options),
    /// Compare what is read from Quake and Half-Life levels with their own hull for the player
    Hulls(hulls::Options),
    /// Measure how often aim finds a shot, against brute force, on the OpenArena levels
    Aim(aim::Options),
    /// Add crates to OpenArena levels, and compare recompiling with a full compile
    Edits(edits::Options),
    /// Send a crowd on random errands through OpenArena levels, and count those that it finishes
    Errands(errands::Options),
    /// Count the pairs that are routed on levels of any format, and play some in the simulator
    Trips(trips::Options),
    /// Play trips in the real Quake III server, and score them against the stock bot
    Referee(Box<referee::Options>),
    /// Compare what is routed on meshes with Recast, or measure how compiling grows with a mesh
    #[command(subcommand)]
    Meshes(meshes::Measure),
    /// Compare routes with the shortest ways, on the OpenArena levels
    Shortest(shortest::Options),
    /// Compare the OpenArena .map sources with the levels that were compiled from them
    Sources(sources::Options),
    /// Time footwork beside Recast and Detour on the OpenArena levels
    Bench(bench::Options),
}

fn run(task: Task) -> Result<ExitCode> {
    match task {
        Task::Levels { dir } => println!("{}", levels::Levels::fetch(dir)?.dir().display()),
        Task::Aas(options) => return aas::run(&options),
        Task::Export(options) => return referee::export::run(&options),
        Task::Physics(options) => return physics::run(&options),
        Task::Hulls(options) => hulls::run(&options)?,
        Task::Aim(options) => return aim::run(&options),
        Task::Edits(options) => return edits::run(&options),
        Task::Errands(options) => return errands::run(&options),
        Task::Trips(options) => return trips::run(&options),
        Task::Referee(options) => return referee::run(&options),
        Task::Meshes(measure) => return meshes::run(&measure),
        Task::Shortest(options) => return shortest::run(&options),
        Task::Sources(options) => return sources::run(&options),
        Task::Bench(options) => bench::run(&options)?,
    }
    Ok(ExitCode::SUCCESS)
}

fn main() -> ExitCode {
    run(Task::parse()).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::from(2)
    })
}
