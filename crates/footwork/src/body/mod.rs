//! Profiles, and one step of movement physics.

mod intent;
mod physique;
mod presets;
mod profile;
mod slide;
mod state;
mod step;

use glam::Vec3;

pub use intent::Intent;
pub(crate) use physique::{Physique, Sole};
pub use profile::Profile;
pub use state::Body;
pub(crate) use state::{Depth, Lock};
pub(crate) use step::{displace, sense, step, velocity_after_friction};

use crate::geometry::Aabb;
use crate::level::{Hit, Mask};

/// What a body's physics asks of the world around it.
pub(crate) trait Surroundings {
    /// Moves `hull` through all that is solid to the body.
    fn sweep(&mut self, from: Vec3, to: Vec3, hull: Aabb) -> Hit;
    fn liquid_at(&mut self, point: Vec3) -> Mask;
    /// The liquids and solids at a point.
    fn contents_at(&mut self, point: Vec3) -> Mask;
    /// Whether `region` overlaps a ladder, liquid or trigger that has some of `mask`.
    fn overlaps(&mut self, region: Aabb, mask: Mask) -> bool;
}
