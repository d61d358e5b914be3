//! What changes while a level is played: movers, and the bodies that triggers and movers act on.

mod mover_state;
mod physics;
mod play;
mod scene;
mod thing_id;

use glam::Vec3;

pub(crate) use mover_state::{MoverState, Phase};
pub use physics::Physics;
pub(crate) use physics::{LONGEST_STEP, Setting};
pub(crate) use play::Events;
pub(crate) use scene::Scene;
pub use thing_id::ThingId;

use crate::level::{Level, MoverId};

/// The state of a level's doors, lifts and platforms. Bodies of every size share one.
///
/// Call [`advance`](Self::advance) once a frame. A game that moves them itself then says where each one is, with
/// [`observe`](Self::observe).
#[derive(Debug, Clone)]
pub struct World {
    level: Level,
    pub(crate) movers: Vec<MoverState>,
}

impl World {
    /// The level as it starts.
    pub fn new(level: &Level) -> Self {
        Self { level: level.clone(), movers: vec![MoverState::AT_REST; level.0.data.movers.len()] }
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

    fn index_of(&self, id: MoverId) -> Option<usize> {
        self.level.0.data.movers.iter().position(|mover| mover.number == id.number())
    }
}
