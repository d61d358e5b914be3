//! The plugin in a headless app.

mod agents;
mod bad_input;
mod changes;
mod game;
mod geometry;
mod obstacles;
