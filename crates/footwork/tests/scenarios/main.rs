//! Whole levels, built in code, compiled, routed and played through the public API.
//!
//! Sizes suit the `quake3` profile. "Arrives" means that a simulated body, driven only by the agent's intent, gets
//! there unharmed.

mod agent;
mod capsules;
mod carriers;
mod carrying;
mod check;
mod compiling;
mod crowds;
mod doors;
mod editing;
mod edits_in_play;
mod files;
mod ground;
mod harness;
mod jumps;
mod keys;
mod lookups;
mod movement;
mod queries;
mod random;
mod reasons;
mod rides;
mod searches;
mod water;
