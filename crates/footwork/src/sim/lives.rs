//! Dying, scoring and respawning.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Sim, SimEvent};
use crate::body::{Body, Intent};
use crate::world::{Thing, ThingId};

/// What an actor has done so far.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Score {
    /// The actors that it has killed, leaving out itself and its allies.
    pub kills: u32,
    /// The times that it has died, of any cause.
    pub deaths: u32,
    /// The items that it has collected.
    pub items: u32,
}

/// Its layout is part of the saved format.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Life {
    pub score: Score,
    pub full_health: f32,
    seconds_dead: Option<f32>,
    respawn_seconds: f32,
    spawns: Vec<Vec3>,
}

impl Life {
    pub fn new(full_health: f32) -> Self {
        Self {
            score: Score::default(),
            full_health,
            seconds_dead: None,
            respawn_seconds: 0.0,
            spawns: Vec::new(),
        }
    }
}

impl Sim {
    /// An actor's score, if there is one of that id.
    pub fn score(&self, id: ThingId) -> Option<Score> {
        self.actor(id).map(|_| self.lives[id.0 as usize].score)
    }

    /// Makes an actor come back so many seconds after each death, with the health that it was added with. It takes
    /// the one of `places` that is farthest from the living, and waits while all are taken. With none, it stays dead.
    pub fn set_respawn(&mut self, id: ThingId, seconds: f32, places: &[Vec3]) {
        if self.actor(id).is_some() {
            let life = &mut self.lives[id.0 as usize];
            life.respawn_seconds = seconds;
            life.spawns = places.iter().copied().filter(|place| place.is_finite()).collect();
        }
    }

    pub(super) fn notice_death(&mut self, victim: ThingId, killer: Option<ThingId>) {
        let (actor, life) = (&self.actors[victim.0 as usize], &mut self.lives[victim.0 as usize]);
        if actor.body.health > 0.0 || life.seconds_dead.is_some() {
            return;
        }
        life.seconds_dead = Some(0.0);
        life.score.deaths += 1;
        actor.publish(&mut self.world);
        self.coming_events.push(SimEvent::Died { victim, killer });
        let team = actor.team;
        let is_foe = |id: &ThingId| {
            *id != victim && self.actor(*id).is_some_and(|other| team == 0 || other.team != team)
        };
        if let Some(killer) = killer.filter(is_foe) {
            self.lives[killer.0 as usize].score.kills += 1;
        }
    }

    pub(super) fn tend_lives(&mut self, seconds: f32) {
        for index in 0..self.actors.len() {
            self.notice_death(ThingId(index as u64), None);
            let (life, is_dead) = (&mut self.lives[index], self.actors[index].body.health <= 0.0);
            life.seconds_dead = life.seconds_dead.filter(|_| is_dead).map(|dead| dead + seconds);
            if life.seconds_dead.is_some_and(|dead| dead >= life.respawn_seconds)
                && let Some(place) = self.loneliest_spawn(index)
            {
                self.respawn(index, place);
            }
        }
    }

    fn loneliest_spawn(&self, index: usize) -> Option<Vec3> {
        let physics = self.actors[index].agent.nav().physics();
        let is_free = |place: &Vec3| {
            let own = Thing::actor(physics, &Body::at(*place)).bounds();
            self.world.things().all(|(_, thing)| !thing.bounds().overlaps(own))
        };
        let room = |place: Vec3| {
            let living = self.actors.iter().filter(|actor| actor.body.health > 0.0);
            living.map(|actor| actor.body.position.distance(place)).fold(f32::INFINITY, f32::min)
        };
        self.lives[index].spawns.iter().copied().filter(is_free).max_by(|a, b| room(*a).total_cmp(&room(*b)))
    }

    fn respawn(&mut self, index: usize, place: Vec3) {
        let (id, actor, life) = (ThingId(index as u64), &mut self.actors[index], &mut self.lives[index]);
        // A new agent, so that no jump or enemy of the last life is carried over.
        let mut agent = crate::Agent::new(actor.agent.nav());
        agent.set_id(id);
        agent.set_style(actor.agent.style());
        (actor.agent, actor.intent) = (agent, Intent::default());
        actor.body = Body { health: life.full_health, ..Body::at(place) };
        actor.publish(&mut self.world);
        life.seconds_dead = None;
        self.coming_events.push(SimEvent::Respawned { actor: id });
    }
}
