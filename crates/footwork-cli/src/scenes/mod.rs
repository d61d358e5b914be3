//! The built-in scenes.

mod behaviours;
mod cover;
mod crowd;
mod errands;
mod flight;

mod steering;

use anyhow::{Context, Result};
use footwork::{Marker, MarkerKind, Nav, Profile};
use footwork_viewer::internal::{Scenery, Site, tour};
use serde_json::Value;

use crate::arguments::Shared;
use crate::frame::Watch;
use crate::play::Outcome;
use crate::{load, progress};

pub const DEFAULT: &str = "tour";

/// A new scene needs a module, and a row here.
const SCENES: &[Plan] = &[
    Plan { name: "tour", build: tour::build, profile: Profile::quake3, play: errands::play },
    Plan { name: "flight", build: flight::build, profile: flyer, play: errands::play },
    Plan { name: "steering", build: steering::build, profile: Profile::quake3, play: steering::play },
    Plan { name: "cover", build: cover::build, profile: Profile::quake3, play: cover::play },
    Plan { name: "crowd", build: crowd::build, profile: Profile::quake3, play: crowd::play },
    Plan { name: "sentry", build: behaviours::street, profile: Profile::quake3, play: behaviours::play },
    Plan { name: "berserker", build: behaviours::court, profile: Profile::quake3, play: behaviours::play },
    Plan { name: "follower", build: behaviours::street, profile: Profile::quake3, play: behaviours::play },
    Plan { name: "deathmatch", build: behaviours::arena, profile: Profile::quake3, play: behaviours::play },
];

struct Plan {
    name: &'static str,
    build: fn(&mut Site),
    /// The body, unless `--profile` gives another.
    profile: fn() -> Profile,
    play: fn(&Setting, Watch) -> Result<Account>,
}

/// A level, how it looks, and what happens in it.
pub struct Scene {
    pub name: &'static str,
    pub scenery: Scenery,
    plan: &'static Plan,
}

impl Scene {
    pub fn play(&self, shared: &Shared, watch: Watch) -> Result<Account> {
        let profile = load::chosen_profile(shared)?.unwrap_or_else(self.plan.profile);
        (self.plan.play)(&Setting { scene: self, profile, shared }, watch)
    }
}

fn flyer() -> Profile {
    Profile::preset("flyer").expect("it is a preset")
}

/// What a scene is played with.
struct Setting<'a> {
    scene: &'a Scene,
    profile: Profile,
    shared: &'a Shared,
}

impl Setting<'_> {
    fn compile(&self, profile: &Profile) -> Result<Nav> {
        progress::compiling(self.shared, |options| {
            Nav::compile_with(&self.scene.scenery.level, profile, options)
        })
        .context(self.scene.name)
    }

    fn markers(&self, kind: MarkerKind) -> impl Iterator<Item = Marker<'_>> {
        self.scene.scenery.level.markers().filter(move |marker| marker.kind == kind)
    }
}

/// What came of playing a scene.
pub struct Account {
    /// `Arrived` if everyone did what they set out to.
    pub outcome: Outcome,
    /// A sentence that leads into `lines`.
    pub opening: String,
    pub lines: Vec<String>,
    /// Such as "6 items reached".
    pub summary: String,
    /// A name for each actor. In a picture, those of one name share a colour.
    pub cast: Vec<String>,
    /// An object with the scene's own JSON keys.
    pub details: Value,
}

pub fn names() -> String {
    SCENES.iter().map(|plan| plan.name).collect::<Vec<_>>().join(", ")
}

pub fn named(wanted: &str) -> Result<Scene> {
    let plan = SCENES.iter().find(|plan| plan.name.eq_ignore_ascii_case(wanted.trim()));
    let plan =
        plan.with_context(|| format!("there is no scene \"{wanted}\". The scenes are: {}", names()))?;
    let mut site = Site::default();
    (plan.build)(&mut site);
    Ok(Scene { name: plan.name, scenery: site.finish()?, plan })
}
