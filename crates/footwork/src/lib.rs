//! footwork

mod body;
mod compile;
mod error;
mod files;
mod formats;
mod geometry;
mod level;
mod nav;
mod travel;
mod world;

pub use body::{Body, Intent, Profile};
pub use compile::CompileOptions;
pub use error::Error;
pub use geometry::UpAxis;
pub use glam::Vec3;
pub use level::{Contents, Level, LevelBuilder, Marker, MarkerKind, MoverId, Opener, Shape, TraceHit};
pub use nav::{AreaId, AreaInfo, LinkId, LinkInfo, Nav, WalkLine};
pub use travel::{LinkKind, TravelFlags};
pub use world::{Physics, World};
