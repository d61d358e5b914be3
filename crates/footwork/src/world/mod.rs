//! What changes while a level is played: movers, and the bodies that triggers and movers act on.

mod mover_state;
mod physics;
mod play;
mod saving;
mod scene;
mod switches;
mod thing;
mod thing_id;
mod things;
mod triggers;

use glam::Vec3;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

pub(crate) use mover_state::{MoverState, Phase};
pub use physics::Physics;
pub(crate) use physics::{LONGEST_STEP, Setting};
pub(crate) use play::Events;
pub(crate) use scene::Scene;
pub(crate) use thing::{Claim, Manners, is_somewhere};
pub use thing::{Thing, ThingKind};
pub use thing_id::ThingId;
use things::Things;

use crate::error::{Result, ensure};
use crate::geometry::{Aabb, Frame};
use crate::level::{Level, MoverId};

/// Names an obstacle of one [`World`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ObstacleId(u64);

/// The state of a level's doors, lifts and platforms, and the actors, props and obstacles in it. Bodies of every size share one.
///
/// Call [`advance`](Self::advance) once a frame. A game that moves them itself then says where each one is, with
/// [`observe`](Self::observe).
#[derive(Debug, Clone)]
pub struct World {
    level: Level,
    pub(crate) movers: Vec<MoverState>,
    pub(crate) things: Things,
    /// In the game's coordinates.
    pub(crate) obstacles: Vec<(ObstacleId, Aabb)>,
    /// Counts the changes to them.
    pub(crate) obstacle_revision: u64,
}

impl World {
    /// The level as it starts.
    pub fn new(level: &Level) -> Self {
        Self {
            level: level.clone(),
            movers: vec![MoverState::AT_REST; level.0.data.movers.len()],
            things: Things::new(level.frame()),
            obstacles: Vec::new(),
            obstacle_revision: 0,
        }
    }

    /// Moves it to an [edited](Level::edit) level, with all its state. Until then, what it saves is the old level's.
    ///
    /// # Errors
    /// Says that the level has other movers, or another axis up. It is then unchanged.
    pub fn set_level(&mut self, level: &Level) -> Result<()> {
        ensure!(level.up_axis() == self.level.up_axis(), "the level has another axis up than the world's");
        ensure!(level.movers().eq(self.level.movers()), "the level has other movers than the world's");
        self.level = level.clone();
        Ok(())
    }

    /// Lets time pass. A time that is negative or not finite is ignored.
    pub fn advance(&mut self, seconds: f32) {
        if seconds.is_finite() && seconds >= 0.0 {
            mover_state::advance_all(&mut self.movers, &self.level.0.data.movers, seconds);
        }
    }

    /// Says where the game has a mover now, as an offset from where it is drawn. Its direction and phase are
    /// worked out from that. A mover that the level does not have is ignored.
    pub fn observe(&mut self, mover: MoverId, offset: Vec3) {
        if let Some(index) = self.index_of(mover).filter(|_| offset.is_finite()) {
            self.movers[index]
                .observe(&self.level.0.data.movers[index].motion, self.level.frame().inward(offset));
        }
    }

    /// A mover's offset from where it is drawn.
    pub fn offset(&self, mover: MoverId) -> Option<Vec3> {
        let index = self.index_of(mover)?;
        Some(
            self.level
                .frame()
                .outward(self.level.0.data.movers[index].motion.offset_at(self.movers[index].clock)),
        )
    }

    /// Adds an actor or a prop, or says where it is now. One that is not finite is refused.
    pub fn set_thing(&mut self, id: ThingId, thing: Thing) -> bool {
        thing.is_finite().then(|| self.things.set(id, thing)).is_some()
    }

    /// Takes out a thing: an actor that has died, say.
    pub fn remove_thing(&mut self, id: ThingId) -> Option<Thing> {
        self.things.remove(id)
    }

    /// A thing, as it was last set.
    pub fn thing(&self, id: ThingId) -> Option<&Thing> {
        self.things.get(id)
    }

    /// Every thing, in the order of their ids.
    pub fn things(&self) -> impl ExactSizeIterator<Item = (ThingId, &Thing)> {
        self.things.all().iter().map(|(id, thing)| (*id, thing))
    }

    /// Adds a box, between two opposite corners, that routes keep out of. It is not solid, and boxes may overlap.
    /// `None` if it is not finite.
    pub fn add_obstacle(&mut self, corner: impl Into<Vec3>, opposite: impl Into<Vec3>) -> Option<ObstacleId> {
        let (corner, opposite) = (corner.into(), opposite.into());
        (is_somewhere(corner) && is_somewhere(opposite)).then(|| {
            self.obstacle_revision += 1;
            self.obstacles.push((ObstacleId(self.obstacle_revision), Aabb::new(corner, opposite)));
            ObstacleId(self.obstacle_revision)
        })
    }

    /// Takes an obstacle away. False if it was not there.
    pub fn remove_obstacle(&mut self, id: ObstacleId) -> bool {
        let index = self.obstacles.iter().position(|obstacle| obstacle.0 == id);
        self.obstacle_revision += u64::from(index.is_some());
        index.map(|index| self.obstacles.remove(index)).is_some()
    }

    /// The boxes of the things within `reach` of `own`, less those that overlap it, in the order of their ids.
    pub(crate) fn solids_near(&self, frame: Frame, own: Aabb, reach: f32) -> SmallVec<[Aabb; 32]> {
        let mut near: SmallVec<[(ThingId, Aabb); 32]> = SmallVec::new();
        self.things.near(frame, own.padded(Vec3::splat(reach)), |id, thing| near.push((id, thing.bounds())));
        near.sort_unstable_by_key(|thing| thing.0);
        near.into_iter()
            .map(|thing| thing.1)
            .filter(|bounds| !bounds.inset(Vec3::splat(0.01)).overlaps(own))
            .collect()
    }

    fn index_of(&self, id: MoverId) -> Option<usize> {
        self.level.0.data.movers.iter().position(|mover| mover.number == id.number())
    }
}
