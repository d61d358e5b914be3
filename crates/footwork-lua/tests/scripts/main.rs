//! Scripts, played through the public API.

mod berserker;
mod calls;
mod deathmatch;
mod follower;
mod harness;
mod sandbox;
mod saving;
mod sentry;
