//! Checks footwork's physics against recordings of the real engine, one frame at a time.

mod recording;

use std::fs;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Args;
use footwork::{Body, Level, Physics, Profile, Vec3, World};

use crate::levels::Levels;
use crate::paths::in_repository;
use recording::Recording;

const FRAME_SECONDS: f32 = 0.05;
const MAX_POSITION_ERROR: f32 = 0.1;
const MAX_VELOCITY_ERROR: f32 = 1.0;
const MIN_MATCHING_SHARE: f64 = 0.99;

#[derive(Args)]
pub struct Options {
    /// List the frames that do not match
    #[arg(long)]
    failures: bool,
}

/// How far one of footwork's steps landed from the engine's.
struct Step {
    recording: String,
    frame: usize,
    in_water: bool,
    position_error: Vec3,
    velocity_error: Vec3,
}

impl Step {
    fn matches(&self) -> bool {
        self.position_error.length() <= MAX_POSITION_ERROR
            && self.velocity_error.length() <= MAX_VELOCITY_ERROR
    }
}

pub fn run(options: &Options) -> Result<ExitCode> {
    let levels = Levels::fetch(None)?;
    let path = in_repository("referee/physics-traces.tsv");
    let read = || recording::parse(&fs::read_to_string(&path)?);
    let recordings = read().with_context(|| format!("cannot read {}", path.display()))?;

    let mut steps = Vec::new();
    for of_one_map in recordings.chunk_by(|a, b| a.map == b.map) {
        let physics = Physics::new(&Level::open(levels.bsp(&of_one_map[0].map)?)?, &Profile::quake3())?;
        steps.extend(of_one_map.iter().flat_map(|recording| replay(recording, &physics)));
    }
    for step in steps.iter().filter(|step| options.failures && !step.matches()) {
        println!(
            "{} frame {}: position off by {:.3}, velocity by {:.2}",
            step.recording, step.frame, step.position_error, step.velocity_error
        );
    }
    let passes = [("out of water", false), ("in water", true)].map(|(place, in_water)| {
        report(place, &steps.iter().filter(|step| step.in_water == in_water).collect::<Vec<_>>())
    });
    if passes.contains(&false) {
        eprintln!("fewer than {:.0}% of the frames match", MIN_MATCHING_SHARE * 100.0);
        return Ok(ExitCode::FAILURE);
    }
    Ok(ExitCode::SUCCESS)
}

/// One body plays the whole recording, so that what it remembers, such as a held jump, carries over.
fn replay(recording: &Recording, physics: &Physics) -> Vec<Step> {
    let mut world = World::new(physics.level());
    let mut body = Body::at(Vec3::ZERO);
    body.crouched = recording.frames[0].crouched;
    let steps = recording.frames.windows(2).zip(1..).map(|(pair, frame)| {
        let (before, after) = (&pair[0], &pair[1]);
        (body.position, body.velocity) = (before.position, before.velocity);
        world.advance(FRAME_SECONDS);
        physics.step(&mut body, &after.intent(before, physics.profile()), &mut world, FRAME_SECONDS);
        Step {
            recording: recording.name.clone(),
            frame,
            in_water: before.water_level > 0,
            position_error: body.position - after.position,
            velocity_error: body.velocity - after.velocity,
        }
    });
    steps.collect()
}

/// Prints the figures, and says whether they pass.
fn report(place: &str, steps: &[&Step]) -> bool {
    let matching = steps.iter().filter(|step| step.matches()).count();
    let share = matching as f64 / steps.len() as f64;
    let worst = |error: fn(&Step) -> Vec3| steps.iter().map(|step| error(step).length()).fold(0.0, f32::max);
    println!(
        "{place}: {matching} of {} frames match ({:.2}%); at worst {:.3} units and {:.3} units/s off",
        steps.len(),
        share * 100.0,
        worst(|step| step.position_error),
        worst(|step| step.velocity_error),
    );
    share >= MIN_MATCHING_SHARE
}
