use bevy_app::{App, FixedUpdate, Plugin, PostUpdate};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy_transform::TransformSystems;

use crate::{Navigation, compile, decide, geometry, physics, sense};

/// Compiles the level and runs its agents. It needs Bevy's `TimePlugin` and `TransformPlugin`.
#[derive(Debug, Clone)]
pub struct FootworkPlugin {
    schedule: InternedScheduleLabel,
}

impl Default for FootworkPlugin {
    /// Runs agents in [`FixedUpdate`].
    fn default() -> Self {
        Self::in_schedule(FixedUpdate)
    }
}

impl FootworkPlugin {
    /// Runs agents in the schedule where the game moves its characters.
    pub fn in_schedule(schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern() }
    }
}

/// The plugin's systems. The first three run in this order, in the plugin's schedule.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FootworkSystems {
    /// Reads where agents and obstacles are from their transforms.
    Sense,
    /// Takes up orders, writes each [`NavIntent`](crate::NavIntent), and triggers the agents' events.
    Decide,
    /// Moves bodies by their intents. The game's own character controller goes here.
    Move,
    /// Notices changes to the level, starts compiling them, and takes up maps that are done. It runs in
    /// [`PostUpdate`], after transforms are propagated.
    Compile,
}

impl Plugin for FootworkPlugin {
    fn build(&self, app: &mut App) {
        use FootworkSystems::{Compile, Decide, Move, Sense};
        app.init_resource::<Navigation>()
            .configure_sets(self.schedule, (Sense, Decide, Move).chain())
            .add_systems(
                self.schedule,
                (
                    (sense::forget_missing, sense::obstacles, sense::agents).chain().in_set(Sense),
                    decide::agents.in_set(Decide),
                    physics::step.in_set(Move),
                ),
            )
            .configure_sets(PostUpdate, Compile.after(TransformSystems::Propagate))
            .add_systems(
                PostUpdate,
                (geometry::gather, compile::enrol, compile::finish, compile::start).chain().in_set(Compile),
            );
    }
}
