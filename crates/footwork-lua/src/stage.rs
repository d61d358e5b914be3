//! Hosts scripts in footwork's own simulator.

use std::collections::BTreeMap;

use footwork::{Item, Sim, SimEvent, ThingId};

use crate::{Event, Host, Script};

/// The simulator has no animations, so each is taken to last this long.
const ANIMATION_SECONDS: f32 = 0.5;

/// A [`Sim`] whose actors have scripts. It carries out their blows and shots, ends each animation after half a
/// second, and restarts a script when its actor respawns.
#[derive(Debug)]
pub struct Stage {
    sim: Sim,
    parts: BTreeMap<ThingId, Part>,
    /// A copy of the simulator's, for scripts to read while they command its agents.
    items: Vec<Item>,
}

#[derive(Debug)]
struct Part {
    script: Script,
    animation_left: f32,
}

impl Stage {
    /// A stage with no scripts yet.
    pub fn new(sim: Sim) -> Self {
        Self { sim, parts: BTreeMap::new(), items: Vec::new() }
    }

    /// The simulation.
    pub fn sim(&self) -> &Sim {
        &self.sim
    }

    /// The same, to change.
    pub fn sim_mut(&mut self) -> &mut Sim {
        &mut self.sim
    }

    /// Gives an actor a script, in place of any that it had.
    pub fn set_script(&mut self, actor: ThingId, script: Script) {
        self.parts.insert(actor, Part { script, animation_left: 0.0 });
    }

    /// An actor's script, if it has one.
    pub fn script(&self, actor: ThingId) -> Option<&Script> {
        self.parts.get(&actor).map(|part| &part.script)
    }

    /// The same, to change.
    pub fn script_mut(&mut self, actor: ThingId) -> Option<&mut Script> {
        self.parts.get_mut(&actor).map(|part| &mut part.script)
    }

    /// Plays one frame. A script that fails stops its own actor, and keeps its [`error`](Script::error).
    pub fn step(&mut self, seconds: f32) {
        if !(seconds > 0.0 && seconds.is_finite()) {
            return;
        }
        self.show_actors();
        self.sim.items().clone_into(&mut self.items);
        for (&id, part) in &mut self.parts {
            let Some((actor, router, world)) = self.sim.parts(id) else { continue };
            part.animation_left -= seconds;
            if part.animation_left <= 0.0 {
                part.script.finish_animation();
            }
            // For the dead no time passes, which only clears their last frame's events.
            let seconds = if actor.body.health > 0.0 { seconds } else { 0.0 };
            let host = Host { items: &self.items, ..Host::new(&mut actor.agent, router, world, &actor.body) };
            _ = part.script.think(host, seconds);
        }
        self.sim.decide(seconds);
        for (&id, part) in &mut self.parts {
            part.act(id, &mut self.sim);
        }
        self.sim.perform(seconds);
        for event in self.sim.events() {
            if let SimEvent::Respawned { actor, .. } = event
                && let Some(part) = self.parts.get_mut(actor)
            {
                part.script.restart();
            }
        }
    }

    /// Scripts run before the simulator tells its world of changes to actors, such as a new team.
    fn show_actors(&mut self) {
        for id in (0..self.sim.actors().len() as u64).map(ThingId) {
            if let Some(actor) = self.sim.actor(id).filter(|actor| actor.body.health > 0.0) {
                let mut thing = actor.agent.thing(&actor.body);
                thing.team = actor.team;
                self.sim.world_mut().set_thing(id, thing);
            }
        }
    }
}

impl Part {
    fn act(&mut self, id: ThingId, sim: &mut Sim) {
        let Some(actor) = sim.actor_mut(id) else { return };
        self.script.amend(&mut actor.intent);
        for event in self.script.events() {
            match *event {
                Event::Animation(_) => self.animation_left = ANIMATION_SECONDS,
                Event::Melee { target, reach, damage } => _ = sim.melee(id, target, reach, damage),
                Event::Fire { weapon, damage, muzzle, direction } => {
                    sim.fire(id, &weapon, damage, muzzle, direction)
                }
                Event::Sound(_) | Event::Print(_) => {}
            }
        }
    }
}
