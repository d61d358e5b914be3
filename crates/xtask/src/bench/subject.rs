//! One level, with what several parts of the benchmark need of it. Nothing is made until a part asks for it.

use std::path::PathBuf;

use anyhow::Result;
use footwork::{CompileOptions, Level, Nav, Profile, Vec3};

use super::Options;
use super::clock::{middle, timed};
use super::peer::{self, Built, Pair, Peer};
use super::samples::Measured;
use crate::levels::Levels;

const SEED: u32 = 1;

pub struct Subject<'a> {
    pub levels: &'a Levels,
    pub options: &'a Options,
    pub map: &'a str,
    pub bsp: PathBuf,
    pub level: Level,
    pub measured: Measured,
    nav: Option<Nav>,
    compile_seconds: Vec<f64>,
    peer: Option<Peer>,
    pairs: Option<Vec<Pair>>,
}

impl<'a> Subject<'a> {
    pub fn open(levels: &'a Levels, options: &'a Options, map: &'a str) -> Result<Self> {
        let bsp = levels.bsp(map)?;
        let (level, (measured, nav, compile_seconds, peer, pairs)) = (Level::open(&bsp)?, Default::default());
        Ok(Self { levels, options, map, bsp, level, measured, nav, compile_seconds, peer, pairs })
    }

    /// Compiles the level on one thread, where all the work is the calling thread's.
    pub fn compile(&mut self) -> Result<Nav> {
        let (nav, seconds) = timed(|| compile(&self.level, 1));
        self.compile_seconds.push(seconds);
        Ok(self.nav.insert(nav?).clone())
    }

    pub fn nav(&mut self) -> Result<Nav> {
        self.nav.clone().map_or_else(|| self.compile(), Ok)
    }

    pub fn compile_seconds(&mut self) -> Result<f64> {
        while self.compile_seconds.len() < self.options.runs.into() {
            self.compile()?;
        }
        Ok(middle(self.compile_seconds.iter().copied()))
    }

    /// Has Recast build its navmesh.
    pub fn build_peer(&mut self, runs: u16) -> Result<Built> {
        let peer = self.peer.insert(Peer::start(&peer::compile()?, &self.bsp)?);
        let built = peer.build(runs)?;
        peer.save(&peer::stored_navmesh(self.levels, self.map)?)?;
        Ok(built)
    }

    /// Detour, with its navmesh ready.
    pub fn peer(&mut self) -> Result<&mut Peer> {
        if self.peer.is_none() {
            let stored = peer::stored_navmesh(self.levels, self.map)?;
            if stored.is_file() {
                self.peer.insert(Peer::start(&peer::compile()?, &self.bsp)?).load(&stored)?;
            } else {
                self.build_peer(1)?;
            }
        }
        Ok(self.peer.as_mut().expect("it has just been started"))
    }

    /// Pairs that Detour can route.
    pub fn pairs(&mut self) -> Result<Vec<Pair>> {
        if self.pairs.is_none() {
            let count = self.options.pairs.into();
            self.pairs = Some(self.peer()?.sample(SEED, count)?);
        }
        Ok(self.pairs.clone().unwrap_or_default())
    }
}

pub fn compile(level: &Level, threads: usize) -> Result<Nav> {
    Ok(Nav::compile_with(level, &Profile::quake3(), CompileOptions::default().threads(threads))?)
}

/// The peer's points are on the floor.
pub fn origins(nav: &Nav, pair: &Pair) -> [Vec3; 2] {
    pair.map(|point| Vec3::from(point) - Vec3::Z * nav.profile().bottom)
}
