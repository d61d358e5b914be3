//! One module a command.

mod aim;
mod build;
mod check;
mod demo;
pub mod export;
mod play;
mod pull;
mod route;
mod run;
mod view;

use anyhow::Result;
use clap::Subcommand;

use crate::arguments::Shared;

#[derive(Subcommand)]
pub enum Command {
    /// Play a built-in scene, and write a picture and a replay page of it
    Demo(demo::Options),
    /// Compile a level to a .nav file
    Build(build::Options),
    /// Find the way between two points, or say why there is none
    Route(route::Options),
    /// Move an agent to a goal under physics
    Run(run::Options),
    /// Check that every spawn can reach every item, and get back
    Check(check::Options),
    /// Pull a player to an area or a point, as an autopilot
    Pull(pull::Options),
    /// Find a clear shot at a body, or say why there is none
    Aim(aim::Options),
    /// Show what was compiled, as a page, a picture or a glTF model
    View(view::Options),
    /// Run agents and their scripts in a level
    Play(play::Options),
    /// Write the .aas file that Quake III's own bots need. `footwork -bsp2aas LEVEL.bsp` does the same
    Export(export::Options),
}

/// What a command that had good input comes to.
pub enum Answer {
    Yes,
    No,
}

impl From<bool> for Answer {
    fn from(is_yes: bool) -> Self {
        if is_yes { Self::Yes } else { Self::No }
    }
}

impl Command {
    pub fn run(&self, shared: &Shared) -> Result<Answer> {
        match self {
            Self::Demo(options) => demo::run(options, shared),
            Self::Build(options) => build::run(options, shared),
            Self::Route(options) => route::run(options, shared),
            Self::Run(options) => run::run(options, shared),
            Self::Check(options) => check::run(options, shared),
            Self::Pull(options) => pull::run(options, shared),
            Self::Aim(options) => aim::run(options, shared),
            Self::View(options) => view::run(options, shared),
            Self::Play(options) => play::run(options, shared),
            Self::Export(options) => export::run(options, shared),
        }
    }
}
