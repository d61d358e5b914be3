//! A game with physics of its own: rapier's character controller moves a capsule, on footwork's intent alone.
//!
//! `enemy.rs` is the part to copy.

mod controller;
mod enemy;
mod mesh;
mod trips;

use std::io::{Write, stdout};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, Result};
use clap::{Parser, value_parser};
use footwork::Router;

use controller::Controller;
use mesh::Mesh;
use trips::Floors;

/// The share of trips that must arrive, in hundredths, for an exit status of 0.
const PASS_MARK: u64 = 99;

/// Sends a capsule on random trips through a level, under rapier's character controller.
///
/// The exit status is 0 if at least 99% arrive, 1 if fewer do, and 2 for bad input.
#[derive(Parser)]
struct Arguments {
    /// `demo`, or a glTF or OBJ file in metres with Y up.
    #[arg(default_value = "demo")]
    level: String,
    /// How many routed trips to make.
    #[arg(long, default_value_t = 100, value_parser = value_parser!(u32).range(1..))]
    trips: u32,
    /// Chooses the trips.
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The game's frames a second.
    #[arg(long, default_value_t = 60, value_parser = value_parser!(u16).range(10..=1000))]
    hz: u16,
    /// Proves links with rapier's controller, instead of with the profile's numbers.
    #[arg(long)]
    prove: bool,
    /// Threads to compile on. 0 is one a core.
    #[arg(long, default_value_t = 0)]
    threads: usize,
}

fn main() -> ExitCode {
    match play(&Arguments::parse()) {
        Ok(passed) => ExitCode::from(u8::from(!passed)),
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}

fn play(arguments: &Arguments) -> Result<bool> {
    let (name, trips, mut out) = (&arguments.level, arguments.trips, stdout());
    let mesh = Mesh::load(name)?;
    let floors = Floors::of(&mesh).with_context(|| name.clone())?;
    let controller = Arc::new(Controller::new(mesh.vertices.clone(), mesh.triangles.clone())?);
    let nav = enemy::compile(&mesh, arguments.prove.then(|| controller.clone()), arguments.threads)?;
    let (triangles, areas, links) = (mesh.triangles.len(), nav.areas().len(), nav.links().len());
    writeln!(out, "{name}: {triangles} triangles, {areas} areas, {links} links")?;

    let (mut router, mut random) = (Router::new(&nav), fastrand::Rng::with_seed(arguments.seed));
    let (mut arrived, mut airborne, mut seconds, mut predicted) = (0_u32, 0_u32, 0.0, 0.0);
    for number in 1..=trips {
        let trip = floors.routed_trip(&controller, &mut router, &mut random).with_context(|| name.clone())?;
        let outcome = trip.run(&controller, &mut router, 1.0 / f32::from(arguments.hz));
        airborne += u32::from(outcome.jumped_or_dropped);
        if outcome.arrived {
            (arrived, seconds, predicted) =
                (arrived + 1, seconds + outcome.seconds, predicted + trip.predicted_seconds);
        } else {
            let (from, to, end) = (trip.start.feet, trip.goal, outcome.end);
            writeln!(
                out,
                "trip {number} from {from:.2} to {to:.2} ended at {end:.2} after {:.1} s",
                outcome.seconds
            )?;
        }
    }
    let share =
        |count: u32| format!("{count} of {trips} ({:.1}%)", f64::from(count) * 100.0 / f64::from(trips));
    writeln!(out, "arrived: {}", share(arrived))?;
    writeln!(out, "with a jump or drop: {}", share(airborne))?;
    writeln!(out, "arrivals took {seconds:.0} s, and were predicted to take {predicted:.0} s")?;
    Ok(u64::from(arrived) * 100 >= u64::from(trips) * PASS_MARK)
}
