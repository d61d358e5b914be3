use glam::Vec3;

use crate::world::ThingId;

/// Something that happened in a [`Sim`](crate::Sim).
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum SimEvent {
    /// A shot hit something.
    #[non_exhaustive]
    ShotEnded {
        /// Who fired it.
        shooter: ThingId,
        /// Where it was as the frame began: for a hitscan shot, the muzzle.
        from: Vec3,
        /// Where it stopped.
        to: Vec3,
    },
    /// A blow, a shot or [`Sim::hurt`](crate::Sim::hurt) took health. The level's own hazards raise no event.
    #[non_exhaustive]
    Hurt {
        /// Who lost it.
        victim: ThingId,
        /// How much.
        damage: f32,
        /// Who took it.
        attacker: Option<ThingId>,
    },
    /// An actor died.
    #[non_exhaustive]
    Died {
        /// Who died.
        victim: ThingId,
        /// Who struck the last blow, unless it was the level.
        killer: Option<ThingId>,
    },
    /// An actor came back.
    #[non_exhaustive]
    Respawned {
        /// Who it is.
        actor: ThingId,
    },
    /// An actor collected an item.
    #[non_exhaustive]
    Collected {
        /// Who it is.
        actor: ThingId,
        /// Its index in [`Sim::items`](crate::Sim::items).
        item: usize,
    },
}
