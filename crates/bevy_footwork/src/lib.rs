//! A Bevy plugin for [footwork]: agents that walk, jump and drop through a level that may change under them.
//!
//! 1. Add [`FootworkPlugin`], and give the level's entities a [`NavGeometry`].
//! 2. Spawn a [`NavAgent`], and tell it where to go.
//! 3. Give it [`NavPhysics`], or move it by its [`NavIntent`] in [`FootworkSystems::Move`].
//! 4. Observe [`Arrived`] and [`MoveFailed`].
//!
//! Y is up, and the units are metres.

mod agent;
mod background;
mod compile;
mod decide;
mod events;
mod geometry;
mod lines;
mod navigation;
mod obstacle;
mod physics;
mod plugin;
mod sense;

pub use agent::{NavAgent, NavBody, NavIntent};
pub use events::{Arrived, CompileFailed, MoveFailed, RouteLost};
pub use footwork;
pub use geometry::NavGeometry;
pub use lines::NavLine;
pub use navigation::Navigation;
pub use obstacle::NavObstacle;
pub use physics::NavPhysics;
pub use plugin::{FootworkPlugin, FootworkSystems};
pub use sense::{entity_of, thing_id};

/// The plugin, with its components, resource and events.
pub mod prelude {
    pub use footwork::{MoveCommand, MoveStatus, Profile};

    pub use crate::{
        Arrived, CompileFailed, FootworkPlugin, FootworkSystems, MoveFailed, NavAgent, NavBody, NavGeometry,
        NavIntent, NavObstacle, NavPhysics, Navigation, RouteLost,
    };
}
