//! Fetching what a pass over a crowd will soon need, so that a crowd too large for the cache does not wait for memory.
//!
//! Each stage follows pointers that the one before has fetched, so it looks less far ahead.

use super::Actor;
use crate::prefetch::prefetch;
use crate::world::World;

/// How many actors ahead each stage works.
const STAGES: [usize; 3] = [16, 10, 5];

#[inline]
pub(super) fn for_publishing(coming: &[Actor], world: &World) {
    if let Some(Actor { agent, body, team, .. }) = coming.get(STAGES[0]) {
        prefetch(body);
        prefetch(team);
        prefetch(&agent.mind.id);
        prefetch(&agent.mind.style);
        prefetch(&agent.mind.traffic.heading);
        prefetch(&agent.mind.traffic.borrowed);
        prefetch(&agent.mind.journey);
    }
    if let Some(id) = coming.get(STAGES[1]).and_then(|actor| actor.agent.id()) {
        world.things.prefetch(id, true);
    }
}

#[inline]
pub(super) fn for_updating(coming: &[Actor], world: &World, seconds: f32) {
    if let Some(Actor { agent, body, intent, .. }) = coming.get(STAGES[0]) {
        prefetch(body);
        prefetch(intent);
        prefetch(&agent.mind.id);
        prefetch(&agent.mind.style);
        prefetch(&agent.mind.coast);
        prefetch(&agent.mind.gaze);
    }
    let deciding = |stage: usize| {
        coming.get(STAGES[stage]).map(|actor| &actor.agent).filter(|agent| !agent.mind.coast.lasts(seconds))
    };
    if let Some(agent) = deciding(1) {
        prefetch(agent);
        agent.mind.journey.prefetch();
    }
    if let Some(agent) = deciding(2) {
        agent.mind.journey.steps_left().iter().take(2).for_each(prefetch);
        agent.mind.carriage.neighbours().iter().for_each(|&id| world.things.prefetch(id, true));
        agent.mind.carriage.area.into_iter().for_each(|area| agent.nav.0.prefetch_area(area));
    }
}

#[inline]
pub(super) fn for_carrying(coming: &[Actor], world: &World) {
    if let Some(Actor { agent, body, intent, .. }) = coming.get(STAGES[0]) {
        prefetch(body);
        prefetch(intent);
        prefetch(&agent.mind.id);
        prefetch(&agent.mind.carriage);
    }
    if let Some(Actor { agent, .. }) = coming.get(STAGES[1]) {
        agent.mind.carriage.neighbours().iter().for_each(|&id| world.things.prefetch(id, false));
        agent.mind.carriage.area.into_iter().for_each(|area| agent.nav.0.prefetch_area(area));
    }
    if let Some(Actor { agent, .. }) = coming.get(STAGES[2]) {
        agent.mind.carriage.area.into_iter().for_each(|area| agent.nav.0.prefetch_outline(area));
    }
}
