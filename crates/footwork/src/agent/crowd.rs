//! Updates many agents at once, on all cores.

#[cfg(feature = "parallel")]
use std::sync::Arc;

use super::Agent;
use crate::body::{Body, Intent};
use crate::route::Router;
use crate::world::World;

/// A thread is not worth starting for fewer agents.
#[cfg(feature = "parallel")]
const LEAST_SHARE: usize = 8;

/// A body and the agent that drives it.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Actor {
    /// What decides.
    pub agent: Agent,
    /// What moves. At no health it is left alone, and is in nobody's way.
    pub body: Body,
    /// What the agent decided in the last frame.
    pub intent: Intent,
    /// Actors of one team are allies, except in team 0.
    pub team: u32,
}

impl Actor {
    /// An actor of team 0.
    pub fn new(agent: Agent, body: Body) -> Self {
        Self { agent, body, intent: Intent::default(), team: 0 }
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
        actors.iter().for_each(|actor| actor.publish(world));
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
}

fn update_each(routers: &mut [Router], world: &World, actors: &mut [Actor], seconds: f32) {
    for Actor { agent, body, intent, .. } in actors.iter_mut().filter(|actor| actor.body.health > 0.0) {
        let router = super::router_for(routers, agent.nav()).map(|index| &mut routers[index]);
        *intent = router.map_or_else(Intent::default, |router| agent.update(router, world, body, seconds));
    }
}
