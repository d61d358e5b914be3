//! Drives the Recast and Detour program in `peers/src`. `peers/README.md` gives its protocol.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::timings::QueryTimes;
use crate::native::Target;

const HEADERS: &str = "/usr/include/recastnavigation";

const PROGRAM: Target = Target {
    name: "recast-peer",
    source_dir: "peers/src",
    compiler: "g++",
    flags: &["-std=c++17", "-isystem", HEADERS, "-lRecast", "-lDetour", "-lDetourCrowd"],
};

/// A start and a goal in Quake's axes and units, at floor level.
pub type Pair = [[f32; 3]; 2];

#[derive(Deserialize)]
pub struct Built {
    pub seconds: f64,
    pub polygons: usize,
}

/// Compiles the program and returns its path.
pub fn compile() -> Result<PathBuf> {
    ensure!(
        Path::new(HEADERS).join("Recast.h").is_file(),
        "Recast and Detour are not in {HEADERS}; install them with `apt-get install librecast-dev`"
    );
    PROGRAM.build()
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

    /// Times the queries on pairs that Detour can route, as the median of `runs` passes.
    pub fn time(&mut self, pairs: &[Pair], runs: u16) -> Result<QueryTimes> {
        if pairs.is_empty() {
            return Ok(QueryTimes::default());
        }
        let mut request = format!("time {runs} {}\n", pairs.len());
        for [x, y, z] in pairs.as_flattened() {
            request += &format!("{x} {y} {z}\n");
        }
        self.ask(&request)
    }

    pub(super) fn ask<T: DeserializeOwned>(&mut self, request: &str) -> Result<T> {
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
