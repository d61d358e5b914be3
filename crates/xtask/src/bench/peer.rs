//! Drives the Recast and Detour program in `peers/src`. `peers/README.md` gives its protocol.

use std::fs;
use std::hash::{DefaultHasher, Hasher};
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::levels::Levels;
use crate::native::Target;
use crate::paths::in_repository;

const HEADERS: &str = "/usr/include/recastnavigation";

const PROGRAM: Target = Target {
    name: "recast-peer",
    source_dir: "peers/src",
    compiler: "g++",
    flags: &["-std=c++17", "-isystem", HEADERS, "-lRecast", "-lDetour"],
};

/// A start and a goal in Quake's axes and units, at floor level.
pub type Pair = [[f32; 3]; 2];

#[derive(Deserialize)]
pub struct Built {
    pub seconds: f64,
    pub polygons: usize,
}

/// Nanoseconds a query, as the mean over a list of pairs.
#[derive(Deserialize)]
pub struct LookupTimes {
    pub locate_ns: f64,
    pub walk_line_ns: f64,
}

#[derive(Deserialize)]
pub struct PathTimes {
    pub mean_ns: f64,
    /// Each pair's path, timed alone.
    pub each_ns: Vec<f64>,
}

/// Compiles the program and returns its path.
pub fn compile() -> Result<PathBuf> {
    ensure!(
        Path::new(HEADERS).join("Recast.h").is_file(),
        "Recast and Detour are not in {HEADERS}; install them with `apt-get install librecast-dev`"
    );
    PROGRAM.build()
}

/// Where a map's navmesh is kept between runs. The name changes with all that goes into it.
pub fn stored_navmesh(levels: &Levels, map: &str) -> Result<PathBuf> {
    let sources = ["bsp.cpp", "level.cpp", "navmesh.cpp", "navmesh.h", "store.cpp"];
    let sources = sources.map(|name| in_repository(PROGRAM.source_dir).join(name));
    let mut hasher = DefaultHasher::new();
    for input in sources.into_iter().chain([Path::new(HEADERS).join("DetourNavMesh.h"), levels.bsp(map)?]) {
        hasher.write(&fs::read(&input).with_context(|| format!("cannot read {}", input.display()))?);
    }
    Ok(levels.dir().join(format!("navmeshes/{map}-{:016x}", hasher.finish())))
}

/// The program at work on one level. It is idle between calls, so it disturbs no other timing.
pub struct Peer {
    process: Child,
    requests: ChildStdin,
    answers: BufReader<ChildStdout>,
}

impl Peer {
    pub fn start(program: &Path, level: &Path) -> Result<Self> {
        let mut process = Command::new(program)
            .arg(level)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot run {}", program.display()))?;
        let requests = process.stdin.take().expect("its input is piped");
        let answers = BufReader::new(process.stdout.take().expect("its output is piped"));
        Ok(Self { process, requests, answers })
    }

    /// Builds the navmesh that the other calls use, and gives the median time of `runs` builds.
    pub fn build(&mut self, runs: u16) -> Result<Built> {
        self.ask(&format!("build {runs}\n"))
    }

    /// Draws `count` pairs, and gives those that Detour can route.
    pub fn sample(&mut self, seed: u32, count: usize) -> Result<Vec<Pair>> {
        self.ask(&format!("sample {seed} {count}\n"))
    }

    /// As `sample`, over every island.
    pub fn connected(&mut self, seed: u32, count: usize) -> Result<Vec<Pair>> {
        self.ask(&format!("connected {seed} {count}\n"))
    }

    /// Keeps the navmesh in a file, which is never there in part.
    pub fn save(&mut self, path: &Path) -> Result<()> {
        let dir = path.parent().context("a navmesh needs a folder")?;
        fs::create_dir_all(dir)?;
        let scratch = tempfile::NamedTempFile::new_in(dir)?.into_temp_path();
        self.ask::<()>(&format!("save {}\n", scratch.display()))?;
        Ok(scratch.persist(path)?)
    }

    /// Takes a saved navmesh, in place of building one.
    pub fn load(&mut self, path: &Path) -> Result<()> {
        self.ask(&format!("load {}\n", path.display()))
    }

    /// The median of `runs` passes over one pair or more.
    pub fn time_lookups(&mut self, pairs: &[Pair], runs: u16) -> Result<LookupTimes> {
        self.time("lookups", pairs, runs)
    }

    /// The same, for pairs that Detour can route.
    pub fn time_paths(&mut self, pairs: &[Pair], runs: u16) -> Result<PathTimes> {
        self.time("paths", pairs, runs)
    }

    fn time<T: DeserializeOwned>(&mut self, what: &str, pairs: &[Pair], runs: u16) -> Result<T> {
        let mut request = format!("{what} {runs} {}\n", pairs.len());
        for [x, y, z] in pairs.as_flattened() {
            request += &format!("{x} {y} {z}\n");
        }
        self.ask(&request)
    }

    fn ask<T: DeserializeOwned>(&mut self, request: &str) -> Result<T> {
        self.requests.write_all(request.as_bytes()).context("the peer has stopped")?;
        let mut answer = String::new();
        ensure!(self.answers.read_line(&mut answer)? > 0, "the peer stopped without an answer");
        serde_json::from_str(&answer).context("cannot read the peer's answer")
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        // These fail only if it has ended already.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
