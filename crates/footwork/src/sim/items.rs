//! Things to collect.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Sim, SimEvent};
use crate::geometry::Aabb;
use crate::world::ThingId;

/// A cube that an actor collects by touching it. It is not solid.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Item {
    /// What scripts know it as.
    pub name: String,
    /// Its centre.
    pub position: Vec3,
    /// Half the side of its cube.
    pub half_size: f32,
    /// The health that it restores, up to what the actor started with. Default 0.
    pub health: f32,
    /// The seconds for which it is gone once collected. Default infinite.
    pub respawn_seconds: f32,
    /// The seconds until it is back. 0 while it is there.
    pub seconds_left: f32,
}

impl Item {
    /// An item that is there now, does nothing and never comes back.
    pub fn new(name: impl Into<String>, position: impl Into<Vec3>, half_size: f32) -> Self {
        let (name, position) = (name.into(), position.into());
        Self { name, position, half_size, health: 0.0, respawn_seconds: f32::INFINITY, seconds_left: 0.0 }
    }
}

impl Sim {
    /// Adds an item, at the end of [`items`](Self::items).
    pub fn add_item(&mut self, item: Item) {
        self.items.push(item);
    }

    /// Every item, there or not.
    pub fn items(&self) -> &[Item] {
        &self.items
    }

    pub(super) fn collect_items(&mut self, seconds: f32) {
        for (number, item) in self.items.iter_mut().enumerate() {
            item.seconds_left = (item.seconds_left - seconds).max(0.0);
            if item.seconds_left > 0.0 {
                continue;
            }
            let cube = Aabb::at(item.position).padded(Vec3::splat(item.half_size));
            let touches =
                |id: &ThingId| self.world.thing(*id).is_some_and(|thing| thing.bounds().overlaps(cube));
            let Some(id) = (0..self.actors.len() as u64).map(ThingId).find(touches) else { continue };
            let (body, life) = (&mut self.actors[id.0 as usize].body, &mut self.lives[id.0 as usize]);
            body.health = body.health.max(life.full_health.min(body.health + item.health));
            life.score.items += 1;
            item.seconds_left = item.respawn_seconds;
            self.coming_events.push(SimEvent::Collected { actor: id, item: number });
        }
    }
}
