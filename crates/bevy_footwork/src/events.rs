use std::fmt;

use bevy_ecs::prelude::*;
use footwork::{Error, MoveCommand, MoveStatus, NoRoute, Profile};

/// An agent has done what it was told. Stopping it, or giving it another order, does not count.
#[derive(EntityEvent, Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Arrived {
    /// The agent.
    pub entity: Entity,
    /// What it was told.
    pub command: MoveCommand,
}

/// An agent cannot do what it was told, and has given up.
#[derive(EntityEvent, Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct MoveFailed {
    /// The agent.
    pub entity: Entity,
    /// What it was told.
    pub command: MoveCommand,
    /// [`MoveStatus::DestUnreachable`] or [`MoveStatus::DestNotFound`].
    pub status: MoveStatus,
    /// Why there is no route, if the lack of one is the cause. That is slow to find, so of an agent's failures in a
    /// row only the first has it.
    pub reason: Option<NoRoute>,
}

/// An agent's route has gone while it was under way. It keeps its order, and feels its way until there is another.
#[derive(EntityEvent, Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct RouteLost {
    /// The agent.
    pub entity: Entity,
    /// Why there is no route, if it was going to a goal, a thing or an enemy in sight.
    pub reason: Option<NoRoute>,
}

/// Something could not be compiled. It prints as a sentence, which is also logged as a warning.
///
/// With neither `geometry` nor `profile`, the level as a whole is at fault, and every map stays as it was.
#[derive(Event, Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct CompileFailed {
    /// What is wrong.
    pub error: Error,
    /// The entity whose [`NavGeometry`](crate::NavGeometry) or transform is at fault. It is left out of the level.
    pub geometry: Option<Entity>,
    /// The profile that has no new map. Its agents keep the one that they had, or wait.
    pub profile: Option<Profile>,
}

impl CompileFailed {
    pub(crate) fn new(error: Error) -> Self {
        Self { error, geometry: None, profile: None }
    }
}

impl fmt::Display for CompileFailed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.geometry, &self.profile) {
            (Some(entity), _) => write!(f, "entity {entity} is left out of the level: {}", self.error),
            (None, Some(_)) => write!(f, "a map cannot be compiled: {}", self.error),
            (None, None) => write!(f, "the level cannot be built: {}", self.error),
        }
    }
}
