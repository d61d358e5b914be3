//! Moves the characters of 3D action games. Give it a level and a body: it works out everywhere that the body can
//! go and how, and takes it there frame by frame. A route from footwork is one that the body can really follow.
//!
//! 1. Build a [`Level`], or read one from a file.
//! 2. Describe the body with a [`Profile`], and compile the two into a [`Nav`].
//! 3. Ask a [`Router`] for routes, or give an [`Agent`] a [`Goal`] and move the body by its [`Intent`] each frame.
//!
//! [`Physics`] moves a [`Body`] if the game has no physics of its own, and [`Sim`] plays a whole level.

#[cfg(feature = "aas")]
mod aas;
mod agent;
mod aim;
mod body;
mod compile;
mod debug;
mod error;
#[cfg(all(feature = "aas", feature = "quake3"))]
mod export;
mod files;
mod formats;
mod geometry;
mod level;
mod nav;
mod prefetch;
mod pull;
mod random;
mod route;
mod saved;
mod sim;
mod steering;
mod travel;
mod world;

pub use agent::{Actor, Agent, Crowd, EnemyInfo, Kick, MoveCommand, MoveFlags, MoveStatus, Style};
pub use aim::{
    AimMode, AimTarget, Aimer, Hitbox, Impact, LevelTracer, NoShot, Projectile, Shot, ShotKind, ShotSweep,
    ShotTracer, Skill, Struck, TestedShot, Weapon,
};
pub use body::{Body, Intent, Profile};
pub use compile::CompileOptions;
pub use debug::{DebugDraw, Figure, Meaning};
pub use error::{Error, ErrorKind};
#[cfg(all(feature = "aas", feature = "quake3"))]
pub use export::AasExport;
pub use formats::ReadOptions;
pub use geometry::UpAxis;
pub use glam::Vec3;
pub use level::{
    Contents, Keys, Level, LevelBuilder, LevelEdit, Marker, MarkerKind, MoverId, Opener, Shape, SolidId,
    TraceHit,
};
pub use nav::{AreaId, AreaInfo, LinkId, LinkInfo, Nav, StraightPath};
pub use pull::{Pull, PullStatus};
pub use route::{
    Goal, Leg, NearestOptions, NextLink, NoRoute, Obstacle, Problem, ProblemKind, Report, Route, Router,
    Spot, SwitchUse, WalkPath,
};
pub use sim::{Item, Score, Sim, SimEvent};
pub use steering::{Contact, SteerOptions, Steering};
pub use travel::{LinkKind, TravelFlags};
pub use world::{Movement, ObstacleId, Physics, Thing, ThingId, ThingKind, World};
