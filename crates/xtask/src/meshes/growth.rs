//! How the time and memory of compiling grow with a mesh.

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use clap::Args;
use footwork::{CompileOptions, Contents, Level, Nav, Profile};
use rustix::time::{ClockId, clock_gettime};
use serde::{Deserialize, Serialize};

use super::town;
use crate::process::peak_megabytes;

const MAX_MEGABYTES: f64 = 4000.0;
/// Ten times the level may cost twelve times the time.
const MAX_EXCESS: f64 = 1.2;

#[derive(Args)]
pub struct Options {
    /// The triangles in the larger town
    #[arg(long, default_value_t = 1_000_000)]
    triangles: usize,
    /// Metres between the ground's vertices
    #[arg(long, default_value_t = 1.0)]
    spacing: f32,
}

#[derive(Args)]
pub struct Town {
    #[command(flatten)]
    size: Options,
    /// Write the town to this OBJ file too
    #[arg(long)]
    save: Option<PathBuf>,
}

#[derive(Serialize, Deserialize)]
struct Cost {
    triangles: usize,
    areas: usize,
    /// CPU time to read and compile it on one thread.
    seconds: f64,
    peak_megabytes: f64,
}

pub fn run(options: &Options) -> Result<bool> {
    let small = in_own_process(options.triangles / 10, options.spacing)?;
    let large = in_own_process(options.triangles, options.spacing)?;
    let (size, time) = (large.triangles as f64 / small.triangles as f64, large.seconds / small.seconds);
    println!("{size:.2} times the triangles take {time:.2} times the time");
    Ok(time <= size * MAX_EXCESS && large.peak_megabytes <= MAX_MEGABYTES)
}

/// A process has only one peak of memory.
fn in_own_process(triangles: usize, spacing: f32) -> Result<Cost> {
    let output = Command::new(env::current_exe()?)
        .args(["meshes", "town", &format!("--triangles={triangles}"), &format!("--spacing={spacing}")])
        .stderr(Stdio::inherit())
        .output()?;
    ensure!(output.status.success(), "the town of {triangles} triangles failed ({})", output.status);
    let cost: Cost = serde_json::from_slice(&output.stdout)?;
    let Cost { triangles, areas, seconds, peak_megabytes } = cost;
    println!("{triangles:8} triangles {areas:7} areas {seconds:7.1} s {peak_megabytes:6.0} MB");
    Ok(cost)
}

pub fn compile(options: &Town) -> Result<()> {
    ensure!((0.001..=8.0).contains(&options.size.spacing), "the spacing must be from 0.001 to 8");
    let text = town::obj(options.size.triangles, options.size.spacing);
    if let Some(path) = &options.save {
        fs::write(path, &text).with_context(|| format!("cannot write {}", path.display()))?;
    }
    let start = cpu_seconds();
    let level = Level::from_bytes(text.as_bytes())?;
    drop(text);
    let nav = Nav::compile_with(&level, &Profile::humanoid(), CompileOptions::default().threads(1))?;
    let cost = Cost {
        seconds: cpu_seconds() - start,
        triangles: level.faces(Contents::Solid).count(),
        areas: nav.areas().len(),
        peak_megabytes: peak_megabytes().context("cannot read the peak of memory in /proc/self/status")?,
    };
    println!("{}", serde_json::to_string(&cost)?);
    Ok(())
}

fn cpu_seconds() -> f64 {
    let now = clock_gettime(ClockId::ProcessCPUTime);
    now.tv_sec as f64 + now.tv_nsec as f64 * 1e-9
}
