//! The native part of the Python module. `python/footwork/_native.pyi` has its types.
//!
//! Every class is frozen. What changes is behind a [`locked::Locked`], so any object can be used from any thread.
//! Doc comments on classes and methods are the docstrings.

mod actor;
mod agent;
mod aim;
mod arrays;
mod body;
mod builder;
mod command;
mod editing;
mod errors;
mod goal;
mod level;
mod locked;
mod names;
mod nav;
mod parts;
mod profile;
mod route;
mod router;
mod shape;
mod sim;
mod values;
mod world;

/// The classes of the `footwork` module.
#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        actor::Actor,
        agent::Agent,
        aim::{Aimer, Shot, Weapon},
        body::{Body, Intent},
        builder::LevelBuilder,
        command::Command,
        editing::{LevelEdit, SolidId},
        errors::NoRouteError,
        goal::Goal,
        level::{Hit, Level, Marker},
        nav::Nav,
        parts::{Area, Link, Problem, Report},
        profile::Profile,
        route::{Leg, Reason, Route},
        router::Router,
        shape::{Opener, Shape},
        sim::{Event, Sim},
        world::{ObstacleId, Thing, World},
    };

    #[pymodule_export]
    #[expect(non_upper_case_globals, reason = "it is Python's name")]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
