//! Keeps the maps up with the level. One job runs at a time, and the changes made meanwhile all go into the next.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use footwork::{Error, Level, LevelBuilder, Nav, Profile, Router, UpAxis};

use crate::agent::Wait;
use crate::background::Background;
use crate::geometry::Placed;
use crate::navigation::Map;
use crate::{CompileFailed, NavAgent, Navigation};

/// What a level is built from. Cheap to clone.
#[derive(Debug, Clone, Default)]
pub(crate) struct Source {
    /// Counts the changes. At 0 there has never been a level, and nothing is compiled.
    pub revision: u64,
    pub base: Option<Arc<LevelBuilder>>,
    pub parts: Arc<[Placed]>,
}

#[derive(Debug)]
pub(crate) struct Compiled {
    source: Source,
    level: Option<Level>,
    navs: Vec<(Arc<Profile>, Option<Nav>)>,
    failures: Vec<CompileFailed>,
}

impl Source {
    fn has_base(&self, base: Option<&Arc<LevelBuilder>>) -> bool {
        self.base.as_ref().map(Arc::as_ptr) == base.map(Arc::as_ptr)
    }

    fn compile(&self, wanted: &[(Arc<Profile>, Option<Nav>)]) -> Compiled {
        let mut failures = Vec::new();
        let level = self.level(&mut failures).map_err(|error| failures.push(CompileFailed::new(error))).ok();
        let mut nav_for = |profile: &Profile, old: Option<&Nav>| {
            let level = level.as_ref()?;
            let nav = old.map_or_else(|| Nav::compile(level, profile), |old| old.recompile(level));
            let blame = |error| CompileFailed { profile: Some(profile.clone()), ..CompileFailed::new(error) };
            nav.map_err(|error| failures.push(blame(error))).ok()
        };
        let navs = wanted
            .iter()
            .map(|(profile, old)| (Arc::clone(profile), nav_for(profile, old.as_ref())))
            .collect();
        Compiled { source: self.clone(), level, navs, failures }
    }

    /// Builds the level, leaving out each part that is not valid by itself.
    fn level(&self, failures: &mut Vec<CompileFailed>) -> Result<Level, Error> {
        let base = self.base.as_deref();
        build(base, self.parts.iter()).or_else(|_| {
            let is_valid = |part: &&Placed| {
                let blame =
                    |error| CompileFailed { geometry: Some(part.entity), ..CompileFailed::new(error) };
                build(None, [*part]).map_err(|error| failures.push(blame(error))).is_ok()
            };
            build(base, self.parts.iter().filter(is_valid))
        })
    }
}

fn build<'a>(
    base: Option<&LevelBuilder>,
    parts: impl IntoIterator<Item = &'a Placed>,
) -> Result<Level, Error> {
    let mut level = base.cloned().unwrap_or_else(|| Level::builder_with_up(UpAxis::Y));
    parts.into_iter().for_each(|part| part.add_to(&mut level));
    level.build()
}

/// Finds each new agent a map, and tells those that wait for the level which revision that is.
pub(crate) fn enrol(mut agents: Query<&mut NavAgent>, mut navigation: ResMut<Navigation>) {
    for mut agent in &mut agents {
        if Map::of(&mut navigation.maps, &agent.profile).is_none() {
            agent.profile = Arc::clone(&navigation.map_for(&agent.profile).profile);
        }
        if agent.wait == Wait::ForFrameEnd {
            agent.wait = Wait::ForRevision(navigation.source.revision);
        }
    }
}

pub(crate) fn finish(mut navigation: ResMut<Navigation>, mut commands: Commands) {
    let navigation = &mut *navigation;
    let Some(job) = navigation.job.take_if(|job| job.is_done()) else { return };
    let Compiled { source, level, navs, failures } = job.wait();
    if let Some(level) = level
        && (!source.has_base(navigation.world_base.as_ref()) || navigation.world.set_level(&level).is_err())
    {
        (navigation.world, navigation.world_base) = (footwork::World::new(&level), source.base);
        navigation.tracks.clear();
    }
    for (profile, nav) in navs {
        let Some(map) = Map::of(&mut navigation.maps, &profile) else { continue };
        map.revision = source.revision;
        let Some(nav) = nav else { continue };
        map.lines.take();
        match &mut map.router {
            Some(router) => router.set_nav(&nav),
            None => map.router = Some(Router::new(&nav)),
        }
    }
    for failure in failures {
        log::warn!("{failure}");
        commands.trigger(failure);
    }
}

pub(crate) fn start(mut navigation: ResMut<Navigation>) {
    if navigation.job.is_some() || !navigation.is_compiling() {
        return;
    }
    let source = navigation.source.clone();
    let is_behind = |map: &Map| map.revision < source.revision;
    navigation.maps.retain(|map| !is_behind(map) || map.is_kept || Arc::strong_count(&map.profile) > 1);
    let wanted: Vec<_> = (navigation.maps.iter().filter(|map| is_behind(map)))
        .map(|map| (Arc::clone(&map.profile), map.router.as_ref().map(|router| router.nav().clone())))
        .collect();
    if !wanted.is_empty() {
        navigation.job = Some(Background::start(move || source.compile(&wanted)));
    }
}
