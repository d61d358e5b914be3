//! Updates many agents at once, on all cores.

#[cfg(feature = "parallel")]
use std::sync::Arc;

use glam::Vec3;

use super::{Agent, foresight};
use crate::body::{Body, Intent};
use crate::route::Router;
use crate::world::World;

/// A thread is not worth starting for fewer agents.
#[cfg(feature = "parallel")]
const LEAST_SHARE: usize = 8;

/// In a small map, commands that were put off are started within this many frames, and at least so many in each.
const STARTING_FRAMES: usize = 8;
const LEAST_STARTS: usize = 64;
/// A start counts as its map's links, within these bounds. What its search really costs depends on what is cached,
/// and no result may.
const SMALL_MAP: usize = 4096;
const LARGE_MAP: usize = 3 * SMALL_MAP;

/// A body and the agent that drives it.
#[derive(Debug, Clone)]
#[non_exhaustive]
#[repr(C)] // It keeps what every frame reads together.
pub struct Actor {
    /// What the agent decided in the last frame.
    pub intent: Intent,
    /// What moves. At no health it is left alone, and is in nobody's way.
    pub body: Body,
    /// Actors of one team are allies, except in team 0.
    pub team: u32,
    /// What decides.
    pub agent: Agent,
}

impl Actor {
    /// An actor of team 0.
    pub fn new(agent: Agent, body: Body) -> Self {
        Self { agent, body, intent: Intent::default(), team: 0 }
    }

    /// Puts off the start of its command, if this frame has had its share and it can safely stand.
    fn take_turn_to_start(&mut self, budget: &mut usize) {
        let mind = &mut self.agent.mind;
        let is_due = mind.must_restart && self.body.health > 0.0;
        let waits = is_due
            && *budget == 0
            && usize::from(mind.frames_put_off) < STARTING_FRAMES * LARGE_MAP / SMALL_MAP - 1
            && mind.journey.flight.is_none()
            && (self.body.on_ground || self.body.velocity == Vec3::ZERO || self.agent.nav.profile().flies);
        mind.frames_put_off = if waits { mind.frames_put_off + 1 } else { 0 };
        if is_due {
            *budget = budget.saturating_sub(self.agent.nav.0.graph.links.len().clamp(SMALL_MAP, LARGE_MAP));
        }
    }

    /// Puts it in the world, or takes it out if it is dead.
    pub(crate) fn publish(&self, world: &mut World) {
        match self.agent.id() {
            Some(id) if self.body.health > 0.0 => {
                _ = world.set_thing(id, crate::Thing { team: self.team, ..self.agent.thing(&self.body) })
            }
            Some(id) => _ = world.remove_thing(id),
            None => {}
        }
    }
}

/// Updates agents of any sizes together. The result is the same on any number of threads.
#[derive(Debug, Clone, Default)]
pub struct Crowd {
    /// Each thread's own routers, so that none waits for another.
    #[cfg(feature = "parallel")]
    workers: Vec<Vec<Router>>,
    #[cfg(feature = "parallel")]
    pool: Option<Arc<rayon::ThreadPool>>,
}

impl Crowd {
    /// A crowd that uses this many threads, or one a core for 0. The default uses only the caller's.
    pub fn with_threads(threads: usize) -> Self {
        #[cfg(feature = "parallel")]
        if threads != 1
            && let Ok(pool) = rayon::ThreadPoolBuilder::new().num_threads(threads.min(256)).build()
        {
            return Self {
                workers: vec![Vec::new(); pool.current_num_threads()],
                pool: Some(Arc::new(pool)),
            };
        }
        let _ = threads;
        Self::default()
    }

    /// Puts each actor that has an [id](Agent::set_id) in the world as a thing, and then sets each one's intent.
    ///
    /// `routers` holds one for each [`Nav`](crate::Nav) that the agents use. An agent with none stands still.
    pub fn update(&mut self, routers: &mut [Router], world: &mut World, actors: &mut [Actor], seconds: f32) {
        let mut budget = actors.len().div_ceil(STARTING_FRAMES).max(LEAST_STARTS) * SMALL_MAP;
        for index in 0..actors.len() {
            foresight::for_publishing(&actors[index..], world);
            actors[index].publish(world);
            actors[index].take_turn_to_start(&mut budget);
        }
        let world = &*world;
        #[cfg(feature = "parallel")]
        if let Some(pool) = self.pool.as_ref().filter(|_| actors.len() >= LEAST_SHARE * 2) {
            use rayon::prelude::*;
            let threads = self.workers.len();
            for own in &mut self.workers {
                own.truncate(routers.len());
                own.extend(routers[own.len()..].iter().map(|router| Router::new(router.nav())));
                own.iter_mut().zip(&*routers).for_each(|(own, router)| own.take_after(router, threads));
            }
            let shares = actors.par_chunks_mut(actors.len().div_ceil(threads).max(LEAST_SHARE));
            return pool.install(|| {
                shares.zip(&mut self.workers).for_each(|(share, own)| update_each(own, world, share, seconds))
            });
        }
        update_each(routers, world, actors, seconds);
    }

    /// Moves the bodies by their intents, in place of [`Physics::step`](crate::Physics::step) and far more cheaply.
    /// Call it after [`update`](Self::update) and [`World::advance`].
    ///
    /// On plain floor a body is carried over the areas. It cannot fall there, it goes up stairs as if they were a
    /// ramp, and it is soft to other actors: they push each other apart, and squeeze past in a jam. Near links and
    /// props, and in water or the air, physics moves it as usual.
    pub fn carry(&mut self, world: &mut World, actors: &mut [Actor], seconds: f32) {
        if !(seconds > 0.0 && seconds.is_finite()) {
            return;
        }
        for index in 0..actors.len() {
            foresight::for_carrying(&actors[index..], world);
            let Actor { agent, body, intent, .. } = &mut actors[index];
            if body.health > 0.0 {
                agent.carry(body, intent, world, seconds);
            }
        }
    }
}

fn update_each(routers: &mut [Router], world: &World, actors: &mut [Actor], seconds: f32) {
    for index in 0..actors.len() {
        foresight::for_updating(&actors[index..], world, seconds);
        let Actor { agent, body, intent, .. } = &mut actors[index];
        let router = super::router_for(routers, agent.nav()).map(|index| &mut routers[index]);
        if body.health > 0.0 && agent.mind.frames_put_off == 0 {
            *intent =
                router.map_or_else(Intent::default, |router| agent.update(router, world, body, seconds));
            continue;
        }
        router.into_iter().for_each(|router| agent.keep_up_with(router));
        if body.health > 0.0 {
            *intent = Intent { facing: agent.facing(), crouch: body.crouched, ..Intent::default() };
        }
    }
}
