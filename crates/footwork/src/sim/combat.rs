//! Melee, shots and blasts, and the damage that they do.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Sim, SimEvent};
use crate::aim::{LevelTracer, Projectile, ProjectileState, ShotSweep, ShotTracer, Weapon};
use crate::world::ThingId;

/// A blast starts this share of its radius off the surface, which would otherwise shield everything.
const BLAST_LIFT: f32 = 0.01;

/// A projectile, and what it does when it lands.
#[derive(Debug, Clone)]
pub(super) struct Missile {
    pub projectile: Projectile,
    pub warhead: Warhead,
}

/// Its layout is part of the saved format.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) struct Warhead {
    shooter: ThingId,
    damage: f32,
    blast_radius: f32,
}

impl Missile {
    pub fn stored(&self) -> (ProjectileState, Warhead) {
        (self.projectile.0.clone(), self.warhead)
    }

    pub fn restored((state, warhead): (ProjectileState, Warhead)) -> Self {
        Self { projectile: Projectile(state), warhead }
    }
}

impl Sim {
    /// Takes health from a living actor, and says whether it did. The damage must be above zero.
    pub fn hurt(&mut self, victim: ThingId, damage: f32, attacker: Option<ThingId>) -> bool {
        let Some(actor) = self.actor_mut(victim).filter(|actor| actor.body.health > 0.0 && damage > 0.0)
        else {
            return false;
        };
        let damage = damage.min(actor.body.health);
        actor.body.health -= damage;
        self.coming_events.push(SimEvent::Hurt { victim, damage, attacker });
        if let Some(attacker) = attacker.and_then(|id| self.actor_mut(id))
            && attacker.agent.enemy().is_some_and(|enemy| enemy.id == victim)
        {
            attacker.agent.note_hit_enemy();
        }
        self.notice_death(victim, attacker);
        true
    }

    /// Strikes a blow. It lands if the two boxes are within `reach` and no wall is between them.
    pub fn melee(&mut self, attacker: ThingId, victim: ThingId, reach: f32, damage: f32) -> bool {
        let [Some(own), Some(other)] = [attacker, victim].map(|id| Some(self.world.thing(id)?.bounds()))
        else {
            return false;
        };
        let gap = (own.min - other.max).max(other.min - own.max).max(Vec3::ZERO).length();
        gap <= reach
            && self.is_open_between(own.centre(), other.nearest(own.centre()))
            && self.hurt(victim, damage, Some(attacker))
    }

    /// Fires a shot, which flies from the next [`perform`](Self::perform). What it hits takes `damage`. Others in its
    /// blast take a share that falls to nothing at the blast's edge.
    pub fn fire(&mut self, shooter: ThingId, weapon: &Weapon, damage: f32, muzzle: Vec3, direction: Vec3) {
        let projectile = Projectile::new(weapon, muzzle, direction, self.level.up_axis());
        let warhead = Warhead { shooter, damage, blast_radius: weapon.blast_radius };
        self.missiles.push(Missile { projectile, warhead });
    }

    /// The shots in flight, oldest first, each with its shooter.
    pub fn projectiles(&self) -> impl Iterator<Item = (ThingId, &Projectile)> {
        self.missiles.iter().map(|missile| (missile.warhead.shooter, &missile.projectile))
    }

    pub(super) fn fly_missiles(&mut self, seconds: f32) {
        for index in 0..self.missiles.len() {
            let Missile { projectile, warhead } = &mut self.missiles[index];
            let (warhead, from) = (*warhead, projectile.position());
            let Warhead { shooter, damage, blast_radius } = warhead;
            let tracer = LevelTracer::new(&self.level, &[]).with_things(&self.world).with_shooter(shooter);
            let Some(impact) = projectile.step(&tracer, seconds) else { continue };
            self.coming_events.push(SimEvent::ShotEnded { shooter, from, to: impact.position });
            let struck = impact.struck.thing();
            if let Some(victim) = struck {
                self.hurt(victim, damage, Some(shooter));
            }
            if blast_radius > 0.0 {
                self.blast(impact.position + impact.normal * blast_radius * BLAST_LIFT, warhead, struck);
            }
        }
        self.missiles.retain(|missile| !missile.projectile.is_spent());
    }

    fn blast(&mut self, centre: Vec3, warhead: Warhead, already_hurt: Option<ThingId>) {
        for victim in (0..self.actors.len() as u64).map(ThingId).filter(|&id| Some(id) != already_hurt) {
            let Some(bounds) = self.world.thing(victim).map(|thing| thing.bounds()) else { continue };
            let nearest = bounds.nearest(centre);
            let share = 1.0 - nearest.distance(centre) / warhead.blast_radius;
            if share > 0.0 && [nearest, bounds.centre()].iter().any(|&to| self.is_open_between(centre, to)) {
                self.hurt(victim, warhead.damage * share, Some(warhead.shooter));
            }
        }
    }

    fn is_open_between(&self, from: Vec3, to: Vec3) -> bool {
        let tracer = LevelTracer::new(&self.level, &[]).with_world(&self.world);
        tracer.trace(&ShotSweep::new(from, to, Vec3::ZERO)).is_none()
    }
}
