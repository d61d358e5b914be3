//! Steps agents, their bodies and the world together.

use std::sync::Arc;

use crate::agent::Agent;
use crate::body::{Body, Intent};
use crate::level::Level;
use crate::nav::Nav;
use crate::route::{Goal, NoRoute, Router};
use crate::world::World;

/// A level in play, with footwork's own physics. It stands in for a game, in tests and tools.
///
/// ```
/// use footwork::{Body, Level, MoveStatus, Nav, Profile, Sim};
///
/// let level = Level::builder().add_box([0.0, 0.0, -16.0], [512.0, 512.0, 0.0]).build()?;
/// let nav = Nav::compile(&level, &Profile::quake3())?;
/// let mut sim = Sim::new(&level);
/// let runner = sim.add(&nav, Body::at([64.0, 64.0, 24.0]));
///
/// sim.move_to(runner, [400.0, 400.0, 24.0]);
/// (0..120).for_each(|_| sim.step(1.0 / 60.0));
/// assert_eq!(sim.actor(runner).map(|actor| actor.agent.status()), Some(MoveStatus::Done));
/// # Ok::<(), footwork::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Sim {
    world: World,
    routers: Vec<Router>,
    actors: Vec<Actor>,
    seconds: f64,
}

/// Names an [`Actor`] of one [`Sim`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ActorId(usize);

/// A body and the agent that drives it.
#[derive(Debug, Clone)]
pub struct Actor {
    /// What decides.
    pub agent: Agent,
    /// What moves. At no health it stays where it is.
    pub body: Body,
    /// What the agent decided in the last frame.
    pub intent: Intent,
    router: usize,
}

impl Sim {
    /// The level as it starts, with nobody in it.
    pub fn new(level: &Level) -> Self {
        Self { world: World::new(level), routers: Vec::new(), actors: Vec::new(), seconds: 0.0 }
    }

    /// Adds a body of the profile that `nav` was compiled for, from this simulation's level.
    pub fn add(&mut self, nav: &Nav, body: Body) -> ActorId {
        let known = self.routers.iter().position(|router| Arc::ptr_eq(&router.nav().0, &nav.0));
        let router = known.unwrap_or_else(|| {
            self.routers.push(Router::new(nav));
            self.routers.len() - 1
        });
        self.actors.push(Actor { agent: Agent::new(nav), body, intent: Intent::default(), router });
        ActorId(self.actors.len() - 1)
    }

    /// An actor, unless the id is another simulation's.
    pub fn actor(&self, id: ActorId) -> Option<&Actor> {
        self.actors.get(id.0)
    }

    /// The same, to change: to knock its body away, say.
    pub fn actor_mut(&mut self, id: ActorId) -> Option<&mut Actor> {
        self.actors.get_mut(id.0)
    }

    /// As [`Agent::move_to`].
    pub fn move_to(&mut self, id: ActorId, goal: impl Into<Goal>) -> bool {
        let Some(actor) = self.actors.get_mut(id.0) else { return false };
        actor.agent.move_to(&mut self.routers[actor.router], &self.world, &actor.body, goal)
    }

    /// As [`Agent::why_unreachable`].
    pub fn why_unreachable(&mut self, id: ActorId) -> Option<NoRoute> {
        let actor = self.actors.get_mut(id.0)?;
        actor.agent.why_unreachable(&mut self.routers[actor.router], &self.world, &actor.body)
    }

    /// The doors, lifts and platforms.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The time that has been played.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// Plays one frame. A time that is not above zero, or not finite, is ignored. A body on a custom link is carried
    /// straight to its end, in the link's time.
    pub fn step(&mut self, seconds: f32) {
        if !(seconds > 0.0 && seconds.is_finite()) {
            return;
        }
        self.seconds += f64::from(seconds);
        for actor in self.actors.iter_mut().filter(|actor| actor.body.health > 0.0) {
            actor.intent =
                actor.agent.update(&mut self.routers[actor.router], &self.world, &actor.body, seconds);
        }
        self.world.advance(seconds);
        for Actor { agent, body, intent, router } in
            self.actors.iter_mut().filter(|actor| actor.body.health > 0.0)
        {
            let nav = self.routers[*router].nav();
            match intent.custom_link.and(agent.current_link()).and_then(|link| nav.link(link)) {
                Some(link) => {
                    let stride = link.start.distance(link.end) * seconds / link.seconds.max(seconds);
                    *body = Body {
                        health: body.health,
                        ..Body::at(body.position.move_towards(link.end, stride))
                    };
                }
                None => nav.physics().step(body, intent, &mut self.world, seconds),
            }
        }
    }
}
