//! Scene files: actors with scripts in a level. `docs/scenes.md` describes them.

mod casting;
mod chronicle;
mod document;
mod furniture;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use footwork::{Nav, Profile, Sim, UpAxis};
use footwork_lua::Stage;

use crate::arguments::{self, Shared, Source};
use crate::frame::{Clock, Frame, Watch};
use crate::load::Loaded;
use crate::play::DEFAULT_HZ;
use crate::{progress, scenes};
pub use chronicle::Chronicle;
use document::{Document, Entry, Section};

const VERSION: u32 = 1;
const MAX_AGENTS: usize = 4096;
/// The level is compiled for each.
const MAX_PROFILES: usize = 64;
const KEYS: &[&str] = &[
    "version",
    "level",
    "map",
    "up",
    "scale",
    "seconds",
    "seed",
    "hz",
    "level_items",
    "player",
    "agent",
    "prop",
    "item",
];

/// A scene in play.
pub struct Performance {
    pub stage: Stage,
    /// Each actor's name.
    pub cast: Vec<String>,
    clock: Clock,
    frames_left: u32,
}

impl Performance {
    /// `name` is for messages. The files that the scene names are looked for in `folder`.
    pub fn from_toml(name: &str, text: &str, folder: &Path, shared: &Shared) -> Result<Self> {
        ensure!(!text.trim().is_empty(), "{name}: is empty");
        let document = Document { name, text };
        let root = document.parse()?;
        let root = Entry { document, key: "scene", value: &root };
        // A later version may have other keys, so this comes first.
        if let Some(version) =
            root.entries()?.into_iter().find(|entry| entry.key.eq_ignore_ascii_case("version"))
            && version.whole()? != VERSION
        {
            return Err(version.expected(format_args!("{VERSION}, the only one that this footwork reads")));
        }
        let scene = root.section(KEYS)?;
        let hz = scene.number_or("hz", 1.0..=1000.0, DEFAULT_HZ)?;
        let seconds = scene.required("seconds")?.number(0.0..=86_400.0)?;
        let seed = scene.get("seed").map_or(Ok(0), Entry::whole)?;
        let mut roles = Vec::from_iter(scene.get("player").map(|it| it.section(casting::KEYS)).transpose()?);
        roles.extend(scene.sections("agent", casting::KEYS, MAX_AGENTS)?);
        ensure!(!roles.is_empty(), "{name}: has no [[agent]] and no [player]");
        let cast = casting::names(&roles)?;

        let loaded = open_level(&scene, folder, shared)?;
        let mut stage = Stage::new(Sim::new(&loaded.level));
        stage.sim_mut().set_threads(shared.threads.map_or(0, usize::from));
        furniture::furnish(&scene, &loaded.level, stage.sim_mut())?;
        let (navs, mut spawns_taken) = (compile(&roles, loaded, folder, shared)?, 0);
        for (role, nav) in roles.iter().zip(&navs) {
            let id = casting::place(role, nav, stage.sim_mut(), &mut spawns_taken)?;
            let seed = u64::from(seed) << 32 | id.0;
            stage.sim_mut().actor_mut(id).expect("it was just added").agent.set_seed(seed);
            if let Some(script) = casting::script(role, nav, seed, folder, &cast)? {
                stage.set_script(id, script);
            }
        }
        Ok(Self { stage, cast, clock: Clock::new(hz), frames_left: (seconds * hz).round() as u32 })
    }

    /// Plays one frame, unless the time is up.
    pub fn step(&mut self) -> bool {
        let is_on = self.frames_left > 0;
        if is_on {
            self.frames_left -= 1;
            self.stage.step(self.clock.tick());
        }
        is_on
    }

    pub fn frame(&self) -> Frame<'_> {
        Frame { stage: Some(&self.stage), ..Frame::of(self.stage.sim(), self.clock.seconds()) }
    }

    /// Plays to the end.
    pub fn play(&mut self, watch: Watch) -> Chronicle {
        let mut chronicle = Chronicle::new(&self.cast);
        loop {
            chronicle.record(&self.frame());
            watch(&self.frame());
            if !self.step() {
                return chronicle;
            }
        }
    }
}

/// A file that a scene names. A scene written on Windows reads the same elsewhere.
fn beside(folder: &Path, name: &str) -> PathBuf {
    folder.join(name.replace('\\', "/"))
}

fn open_level(scene: &Section, folder: &Path, shared: &Shared) -> Result<Loaded> {
    let (level, map) = (scene.required("level")?, scene.get("map"));
    let map_name = map.map(Entry::text).transpose()?;
    let (up, scale) = (scene.get("up"), scene.get("scale"));
    if level.text()?.eq_ignore_ascii_case("demo") {
        if let Some(entry) = up.or(scale) {
            return Err(entry.complaint("demo is not a mesh, so it has its own up axis and scale"));
        }
        let built_in = scenes::named(map_name.unwrap_or(scenes::DEFAULT));
        let built_in = built_in.map_err(|error| map.unwrap_or(level).complaint(error))?;
        return Loaded::of(built_in.scenery.level, built_in.name, shared);
    }
    let source = Source {
        level: beside(folder, level.text()?),
        map: map_name.map(str::to_owned),
        up: up.map(up_axis).transpose()?,
        scale: scale.map(|entry| entry.number(1e-6..=1e6)).transpose()?,
    };
    Loaded::open(&source, shared).map_err(|error| level.complaint(format_args!("{error:#}")))
}

fn up_axis(entry: Entry) -> Result<UpAxis> {
    let axis = entry.value.get_ref().as_str().and_then(|name| arguments::up_axis(name).ok());
    axis.ok_or_else(|| entry.expected("\"y\" or \"z\""))
}

/// Each role's map. Roles of one profile share theirs.
fn compile(roles: &[Section], loaded: Loaded, folder: &Path, shared: &Shared) -> Result<Vec<Nav>> {
    let chosen = |role: &Section| role.get("profile").map(|entry| casting::profile(entry, folder));
    let profiles = roles.iter().map(|role| chosen(role).unwrap_or_else(|| Ok(loaded.profile.clone())));
    let (profiles, level) = (profiles.collect::<Result<Vec<Profile>>>()?, loaded.level.clone());
    let mut distinct = Vec::new();
    for (role, profile) in roles.iter().zip(&profiles) {
        distinct.extend((!distinct.contains(&profile)).then_some(profile));
        if distinct.len() > MAX_PROFILES {
            let cause = format!("this actor's profile is past the limit of {MAX_PROFILES} that differ");
            return Err(role.whole.complaint(cause));
        }
    }
    let usual = profiles.contains(&loaded.profile).then(|| loaded.into_nav(shared)).transpose()?;
    let mut navs: Vec<Nav> = Vec::new();
    for (role, profile) in roles.iter().zip(&profiles) {
        navs.push(match navs.iter().chain(&usual).find(|nav| nav.profile() == profile) {
            Some(nav) => nav.clone(),
            None => progress::compiling(shared, |options| Nav::compile_with(&level, profile, options))
                .map_err(|error| role.get("profile").unwrap_or(role.whole).complaint(error))?,
        });
    }
    Ok(navs)
}
