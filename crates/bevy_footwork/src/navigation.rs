use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use bevy_ecs::prelude::{Entity, Resource};
use footwork::{Level, LevelBuilder, Nav, Profile, Router, UpAxis, World};

use crate::background::Background;
use crate::compile::{Compiled, Source};
use crate::lines::{self, NavLine};
use crate::obstacle::Track;

/// The compiled maps, one for each profile in use, and the world that all agents share.
#[derive(Resource, Debug)]
pub struct Navigation {
    pub(crate) source: Source,
    pub(crate) maps: Vec<Map>,
    pub(crate) job: Option<Background<Compiled>>,
    pub(crate) world: World,
    /// The base that the world's movers are from.
    pub(crate) world_base: Option<Arc<LevelBuilder>>,
    /// The agents and obstacles that the plugin has put in the world.
    pub(crate) tracks: BTreeMap<Entity, Track>,
}

/// All that is kept for one profile.
#[derive(Debug)]
pub(crate) struct Map {
    /// Its agents hold this very `Arc`, so they are found and counted by it.
    pub profile: Arc<Profile>,
    pub is_kept: bool,
    /// The revision of the level that was last compiled for it, or that failed to be.
    pub revision: u64,
    pub router: Option<Router>,
    pub lines: OnceLock<Vec<NavLine>>,
}

impl Map {
    pub fn of<'a>(maps: &'a mut [Self], profile: &Arc<Profile>) -> Option<&'a mut Self> {
        maps.iter_mut().find(|map| Arc::ptr_eq(&map.profile, profile))
    }
}

impl Default for Navigation {
    fn default() -> Self {
        let empty = Level::builder_with_up(UpAxis::Y).build().expect("an empty level has no mistakes");
        let (source, maps, job, world_base, tracks) = Default::default();
        Self { source, maps, job, world: World::new(&empty), world_base, tracks }
    }
}

impl Navigation {
    /// Whether a map is behind the level, as that stood at the end of the last frame.
    pub fn is_compiling(&self) -> bool {
        self.job.is_some() || self.maps.iter().any(|map| map.revision < self.source.revision)
    }

    /// Keeps a map for a profile even while no agent has it, so that the first to be spawned need not wait. Other
    /// maps are dropped if the level changes while they have no agents.
    pub fn keep_compiled(&mut self, profile: &Profile) {
        self.map_for(profile).is_kept = true;
    }

    /// Sets what the level holds besides its entities: doors, lifts, pads, teleporters, hazards and custom links.
    /// Once that is compiled, the [world](Self::world) starts afresh.
    ///
    /// `build` is given an empty builder in which Y is up, and its result is returned.
    pub fn set_base<T>(&mut self, build: impl FnOnce(&mut LevelBuilder) -> T) -> T {
        let mut base = Level::builder_with_up(UpAxis::Y);
        let result = build(&mut base);
        self.source.base = Some(Arc::new(base));
        self.source.revision += 1;
        result
    }

    /// The latest map for a profile, once there is one.
    pub fn nav(&self, profile: &Profile) -> Option<&Nav> {
        Some(self.maps.iter().find(|map| *map.profile == *profile)?.router.as_ref()?.nav())
    }

    /// The router that a profile's agents use, to ask for routes or to change costs. It heeds the obstacles.
    pub fn router(&mut self, profile: &Profile) -> Option<&mut Router> {
        let router = self.maps.iter_mut().find(|map| *map.profile == *profile)?.router.as_mut()?;
        router.observe(&self.world);
        Some(router)
    }

    /// The movers, and the agents and obstacles by their [`thing_id`](crate::thing_id).
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The same, to change: to say where the game has a door, say.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// The outlines of a map's areas and the paths of its jumps and other links, at the height of the feet. The
    /// first call for each new map simulates the links, and so is slow.
    pub fn lines(&self, profile: &Profile) -> &[NavLine] {
        let map = self.maps.iter().find(|map| *map.profile == *profile);
        let compiled = map.and_then(|map| Some((&map.lines, map.router.as_ref()?.nav())));
        compiled.map_or(&[], |(lines, nav)| lines.get_or_init(|| lines::of_map(nav)))
    }

    pub(crate) fn map_for(&mut self, profile: &Profile) -> &mut Map {
        // A profile that holds a NaN is not equal to itself, but its text is.
        let index = (self.maps.iter().position(|map| *map.profile == *profile)).or_else(|| {
            self.maps.iter().position(|map| format!("{:?}", map.profile) == format!("{profile:?}"))
        });
        let index = index.unwrap_or_else(|| {
            let (profile, lines) = (Arc::new(profile.clone()), OnceLock::new());
            self.maps.push(Map { profile, is_kept: false, revision: 0, router: None, lines });
            self.maps.len() - 1
        });
        &mut self.maps[index]
    }
}
