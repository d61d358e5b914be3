//! Writes `.aas` files for levels that the tests make, and reads them as the engine would.
#![cfg(all(feature = "aas", feature = "quake3"))]

#[allow(dead_code)]
#[path = "../bsp_writer/mod.rs"]
mod bsp_writer;
mod file;
mod invariants;
mod levels;
mod links;
