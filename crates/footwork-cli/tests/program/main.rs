//! Runs the `footwork` program as a user would, on levels that need no game data.

#[allow(dead_code)]
#[path = "../../../footwork/tests/aas/sample.rs"]
mod aas_sample;
#[allow(dead_code)]
#[path = "../../../footwork/tests/bsp_writer/mod.rs"]
mod bsp_writer;
mod chromium;
mod play;
mod support;

mod aas;
mod aim;
mod bad_input;
mod browser;
mod commands;
mod demo;
mod export;
mod pull;
mod run;
mod scene_limits;
mod trips;
mod view;
