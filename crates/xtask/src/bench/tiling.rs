//! What a level costs when ten copies of it are joined into one.

use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use footwork::{Contents, Level, LinkInfo, LinkKind, MarkerKind, Nav, Router, Shape, Vec3};

use super::clock::{middle, timed};
use super::queries::{FLAGS, cold_paths};
use super::samples::Sample::{Mean, Total};
use super::subject::{Subject, compile};
use crate::process::peak_megabytes;

const COPIES: usize = 10;
const COLUMNS: usize = 5;
const GAP: f32 = 2048.0;
/// The compiler's tile, so that every copy is cut alike.
const TILE: f32 = 512.0;
const MAX_PAIRS: u16 = 500;

/// A level in parts that the builder takes.
struct Pattern {
    surfaces: Vec<(Contents, Vec<Vec3>)>,
    /// Pads and teleporters, which have no faces.
    carriers: Vec<LinkInfo>,
    spawns: Vec<Vec3>,
    stride: Vec3,
}

impl Pattern {
    fn of(nav: &Nav) -> Self {
        let level = nav.level();
        let surfaces = [Contents::Solid, Contents::PlayerClip].map(|contents| {
            let fan =
                |face: Vec<Vec3>| (2..face.len()).flat_map(move |last| [face[0], face[last - 1], face[last]]);
            (contents, level.faces(contents).flat_map(fan).collect::<Vec<_>>())
        });
        let corners = || surfaces.iter().flat_map(|surface| surface.1.iter().copied());
        let size = corners().fold(Vec3::MIN, Vec3::max) - corners().fold(Vec3::MAX, Vec3::min);
        let links = nav.links().filter_map(|link| nav.link(link));
        let spawns = level.markers().filter(|marker| marker.kind == MarkerKind::Spawn);
        Self {
            carriers: links
                .filter(|link| matches!(link.kind, LinkKind::JumpPad | LinkKind::Teleport))
                .collect(),
            spawns: spawns.map(|marker| marker.position).collect(),
            stride: ((size + GAP) / TILE).ceil() * TILE,
            surfaces: surfaces.into_iter().filter(|surface| !surface.1.is_empty()).collect(),
        }
    }

    fn offset(&self, copy: usize) -> Vec3 {
        Vec3::new((copy % COLUMNS) as f32, (copy / COLUMNS) as f32, 0.0) * self.stride
    }

    /// Each copy's spawn points lead to the next copy's and back, so that a search can spread through them all.
    fn tiled(&self, copies: usize, speed: f32) -> Result<Level> {
        let mut level = Level::builder();
        for copy in 0..copies {
            let offset = self.offset(copy);
            for (contents, corners) in &self.surfaces {
                let triangles =
                    (0..corners.len() as u32).step_by(3).map(|first| [first, first + 1, first + 2]);
                level.add(Shape::mesh(corners.iter().map(|&corner| corner + offset), triangles), *contents);
            }
            for link in &self.carriers {
                level.add_custom_link(link.start + offset, link.end + offset, link.seconds, 0);
            }
            for spawn in self.spawns.iter().filter(|_| copy > 0) {
                let (here, before) = (*spawn + offset, *spawn + self.offset(copy - 1));
                let seconds = here.distance(before) / speed;
                level.add_custom_link(here, before, seconds, 0).add_custom_link(before, here, seconds, 0);
            }
        }
        Ok(level.build()?)
    }
}

pub fn measure(subject: &mut Subject) -> Result<()> {
    let (original, runs) = (subject.nav()?, subject.options.runs);
    let (pattern, profile) = (Pattern::of(&original), original.profile());
    let mut compiled = |copies, seconds_name, bytes_name| -> Result<Nav> {
        let level = pattern.tiled(copies, profile.run_speed)?;
        let (nav, [seconds, bytes]) = compile_in_own_process(&Nav::without_areas(&level, profile)?, runs)?;
        subject.measured.ours.add(seconds_name, Total(seconds));
        subject.measured.ours.add(bytes_name, Total(bytes));
        Ok(nav)
    };
    let one = compiled(1, "untiled_compile_seconds", "untiled_peak_bytes")?;
    let ten = compiled(COPIES, "tiled_compile_seconds", "tiled_peak_bytes")?;

    let on_floor = |point: Vec3| one.push_into_area(one.area_at(point)?, point);
    let places: Vec<Vec3> = subject.level.markers().filter_map(|marker| on_floor(marker.position)).collect();
    let (mut random, mut routers) = (fastrand::Rng::with_seed(1), [&one, &ten].map(Router::new));
    let (mut near, mut spread) = (Vec::new(), Vec::new());
    for index in 0..subject.options.pairs.min(MAX_PAIRS) {
        let [Some(&from), Some(&to)] = [(); 2].map(|()| random.choice(&places)) else { break };
        let offset = pattern.offset(usize::from(index) % COPIES);
        let pairs = [[from, to], [from + offset, to + offset]];
        let is_routed =
            |(router, [from, to]): (&mut Router, [Vec3; 2])| router.travel_time(from, to, FLAGS).is_some();
        if routers.iter_mut().zip(pairs).all(is_routed) {
            near.push(pairs[0]);
            spread.push(pairs[1]);
        }
    }
    for (name, nav, pairs) in [("untiled_path_ns", &one, near), ("tiled_path_ns", &ten, spread)] {
        subject.measured.ours.add(name, Mean(cold_paths(nav, &pairs, runs)?.0, pairs.len()));
    }
    Ok(())
}

/// The map, the seconds and the peak of memory in bytes. A process has only one peak.
fn compile_in_own_process(bare: &Nav, runs: u16) -> Result<(Nav, [f64; 2])> {
    let scratch = tempfile::tempdir()?;
    let file = scratch.path().join("level.nav");
    let mut costs: Vec<[f64; 2]> = Vec::new();
    for _ in 0..runs {
        bare.save(&file)?;
        let mut command = Command::new(env::current_exe()?);
        let output =
            command.args(["bench", "--compile-file"]).arg(&file).stderr(Stdio::inherit()).output()?;
        ensure!(output.status.success(), "the tiled level did not compile ({})", output.status);
        costs.push(serde_json::from_slice(&output.stdout)?);
    }
    Ok((Nav::open(&file)?, [0, 1].map(|part| middle(costs.iter().map(|cost| cost[part])))))
}

/// Compiles the level of a `.nav` file into that file, and prints what that took.
pub fn compile_file(file: &Path) -> Result<()> {
    let peak = || peak_megabytes().context("cannot read the peak of memory in /proc/self/status");
    let before = peak()?;
    let level = Nav::open(file)?.level().clone();
    let (nav, seconds) = timed(|| compile(&level, 1));
    println!("[{seconds}, {}]", (peak()? - before) * 1e6);
    Ok(fs::write(file, nav?.to_bytes())?)
}
