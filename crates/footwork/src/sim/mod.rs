//! Steps agents, their bodies, props and the world together.

mod combat;
mod event;
mod items;
mod lives;
mod props;
mod saving;

use combat::Missile;
pub use event::SimEvent;
pub use items::Item;
use lives::Life;
pub use lives::Score;

use crate::agent::{Actor, Agent, Crowd, MoveCommand, router_for};
use crate::body::Body;
use crate::error::{Result, ensure};
use crate::level::Level;
use crate::nav::Nav;
use crate::route::{Goal, NoRoute, Router};
use crate::world::{Thing, ThingId, World};

/// Props are numbered from here, and actors from 0.
const FIRST_PROP: u64 = 1 << 32;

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
    level: Level,
    world: World,
    routers: Vec<Router>,
    actors: Vec<Actor>,
    /// One an actor.
    lives: Vec<Life>,
    missiles: Vec<Missile>,
    items: Vec<Item>,
    events: Vec<SimEvent>,
    /// Those since the last frame ended.
    coming_events: Vec<SimEvent>,
    crowd: Crowd,
    props: u64,
    seconds: f64,
}

impl Sim {
    /// The level as it starts, with nobody in it.
    pub fn new(level: &Level) -> Self {
        let (routers, actors, crowd) = Default::default();
        let (lives, missiles, items, events, coming_events) = Default::default();
        let (level, world) = (level.clone(), World::new(level));
        Self {
            level,
            world,
            routers,
            actors,
            lives,
            missiles,
            items,
            events,
            coming_events,
            crowd,
            props: 0,
            seconds: 0.0,
        }
    }

    /// Lets its agents decide on this many threads, or one a core for 0. That changes no result.
    pub fn set_threads(&mut self, threads: usize) {
        self.crowd = Crowd::with_threads(threads);
    }

    /// Adds a body of the profile that `nav` was compiled for, from this simulation's level. Actors are numbered
    /// from 0, and are solid to one another.
    ///
    /// If an earlier or later edit of `nav` is in play, the actor gets that. [`set_nav`](Self::set_nav) changes it.
    pub fn add(&mut self, nav: &Nav, body: Body) -> ThingId {
        let router = self.router_of(nav).unwrap_or(self.routers.len());
        if router == self.routers.len() {
            self.routers.push(Router::new(nav));
        }
        // The level may have been edited since `nav` was made.
        let nav = self.routers[router].nav();
        let (id, mut actor) = (ThingId(self.actors.len() as u64), Actor::new(Agent::new(nav), body));
        actor.agent.set_id(id);
        actor.publish(&mut self.world);
        self.actors.push(actor);
        self.lives.push(Life::new(body.health));
        id
    }

    /// Adds a prop. If it has a mass, it falls, slides and can be kicked.
    pub fn add_prop(&mut self, prop: Thing) -> ThingId {
        let id = ThingId(FIRST_PROP + self.props);
        self.props += 1;
        self.world.set_thing(id, prop);
        id
    }

    fn router_of(&self, nav: &Nav) -> Option<usize> {
        router_for(&self.routers, nav)
    }

    /// Plays on in an edited level. `nav` takes the place of the map that it was [recompiled](Nav::recompile) from.
    /// If there are bodies of several profiles, call it with the map of each.
    ///
    /// # Errors
    /// Says that its level has other movers, or that no actor uses a map that it came from. Nothing is then changed.
    pub fn set_nav(&mut self, nav: &Nav) -> Result<()> {
        let router = self.router_of(nav);
        ensure!(
            router.is_some() || self.routers.is_empty(),
            "the map was not recompiled from one that is in play"
        );
        self.world.set_level(nav.level())?;
        self.level = nav.level().clone();
        router.into_iter().for_each(|router| self.routers[router].set_nav(nav));
        let agents = self.actors.iter_mut().map(|actor| &mut actor.agent);
        agents.filter(|agent| agent.nav().0.is_kin_of(&nav.0)).for_each(|agent| agent.set_nav(nav));
        Ok(())
    }

    /// Every actor, in the order of their ids.
    pub fn actors(&self) -> &[Actor] {
        &self.actors
    }

    /// An actor, if there is one of that id.
    pub fn actor(&self, id: ThingId) -> Option<&Actor> {
        self.actors.get(usize::try_from(id.0).ok()?)
    }

    /// The same, to change: to knock its body away, say.
    pub fn actor_mut(&mut self, id: ThingId) -> Option<&mut Actor> {
        self.actors.get_mut(usize::try_from(id.0).ok()?)
    }

    /// An actor with its router and the world, which are all that its agent's methods need.
    pub fn parts(&mut self, id: ThingId) -> Option<(&mut Actor, &mut Router, &World)> {
        let router = self.router_of(self.actor(id)?.agent.nav())?;
        Some((&mut self.actors[id.0 as usize], &mut self.routers[router], &self.world))
    }

    /// As [`Agent::command`].
    pub fn command(&mut self, id: ThingId, command: MoveCommand) -> bool {
        self.parts(id)
            .is_some_and(|(actor, router, world)| actor.agent.command(router, world, &actor.body, command))
    }

    /// As [`Agent::move_to`].
    pub fn move_to(&mut self, id: ThingId, goal: impl Into<Goal>) -> bool {
        self.command(id, MoveCommand::To(goal.into()))
    }

    /// As [`Agent::why_unreachable`].
    pub fn why_unreachable(&mut self, id: ThingId) -> Option<NoRoute> {
        let (actor, router, world) = self.parts(id)?;
        actor.agent.why_unreachable(router, world, &actor.body)
    }

    /// The movers, things and obstacles.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The same, to change.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// The time that has been played.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// What happened in the last frame, and in the calls that led up to it. It is not saved.
    pub fn events(&self) -> &[SimEvent] {
        &self.events
    }

    /// Plays one frame: [`decide`](Self::decide), then [`perform`](Self::perform).
    pub fn step(&mut self, seconds: f32) {
        self.decide(seconds);
        self.perform(seconds);
    }

    /// Lets every agent set its actor's intent. A time that is not above zero, or not finite, is ignored.
    pub fn decide(&mut self, seconds: f32) {
        if seconds > 0.0 && seconds.is_finite() {
            self.crowd.update(&mut self.routers, &mut self.world, &mut self.actors, seconds);
        }
    }

    /// Moves the shots, the world, each body by its intent, and the props. Then actors die, respawn and collect items.
    /// A body on a custom link is carried straight to its end, in the link's time.
    pub fn perform(&mut self, seconds: f32) {
        if !(seconds > 0.0 && seconds.is_finite()) {
            return;
        }
        self.seconds += f64::from(seconds);
        self.fly_missiles(seconds);
        self.world.advance(seconds);
        for actor in self.actors.iter_mut().filter(|actor| actor.body.health > 0.0) {
            let Actor { agent, body, intent, .. } = actor;
            match intent.custom_link.and(agent.current_link()).and_then(|link| agent.nav().link(link)) {
                Some(link) => {
                    let stride = link.start.distance(link.end) * seconds / link.seconds.max(seconds);
                    *body = Body {
                        health: body.health,
                        keys: body.keys,
                        ..Body::at(body.position.move_towards(link.end, stride))
                    };
                }
                None => agent.nav().physics().step(body, intent, &mut self.world, seconds),
            }
            agent.kicks().iter().filter(|_| intent.kick).for_each(|kick| props::kick(&mut self.world, kick));
            actor.publish(&mut self.world);
        }
        if let Some(router) = self.routers.first() {
            let mut next = ThingId(FIRST_PROP);
            while let Some(id) =
                self.world.things.first_from(next).filter(|id| id.0 < FIRST_PROP + self.props)
            {
                props::step(router.nav().physics(), &mut self.world, id, seconds);
                next = ThingId(id.0 + 1);
            }
        }
        self.tend_lives(seconds);
        self.collect_items(seconds);
        self.events.clear();
        std::mem::swap(&mut self.events, &mut self.coming_events);
    }
}
