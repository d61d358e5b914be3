//! Drives footwork's agents with Lua scripts, written as states that wait and switch.
//!
//! A game gives each agent a [`Script`], lends it a [`Host`] once a frame, and carries out its [`Event`]s. A
//! [`Stage`] does that for footwork's own simulator. `docs/scripts.md` lists what a script can call.

mod calls;
mod error;
mod event;
mod faculties;
mod sandbox;
mod saving;
mod script;
mod stage;
mod value;

pub use error::ScriptError;
pub use event::Event;
pub use sandbox::Budget;
pub use script::{Host, Script};
pub use stage::Stage;
pub use value::Value;

/// The scripts that come with footwork, each as its name and its source.
pub const SHIPPED: &[(&str, &str)] = &[
    ("berserker", include_str!("../scripts/berserker.lua")),
    ("deathmatch", include_str!("../scripts/deathmatch.lua")),
    ("follower", include_str!("../scripts/follower.lua")),
    ("patrol", include_str!("../scripts/patrol.lua")),
    ("sentry", include_str!("../scripts/sentry.lua")),
];
