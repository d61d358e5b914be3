use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Aabb;

/// Which way is up in a level's coordinates.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum UpAxis {
    /// As in Quake, Doom and Blender.
    #[default]
    Z,
    /// As in glTF, Bevy and Godot.
    Y,
}

/// Converts between a game's coordinates and the library's own, where Z is up and a body is about 32 wide.
/// The scale is a power of two, so the conversion loses nothing.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Frame {
    pub up: UpAxis,
    pub scale: f32,
}

impl Frame {
    pub fn unscaled(up: UpAxis) -> Self {
        Self { up, scale: 1.0 }
    }

    pub fn inward(self, v: Vec3) -> Vec3 {
        match self.up {
            UpAxis::Z => v * self.scale,
            UpAxis::Y => Vec3::new(v.x, 0.0 - v.z, v.y) * self.scale,
        }
    }

    pub fn outward(self, v: Vec3) -> Vec3 {
        match self.up {
            UpAxis::Z => v / self.scale,
            UpAxis::Y => Vec3::new(v.x, v.z, 0.0 - v.y) / self.scale,
        }
    }

    pub fn box_inward(self, a: Vec3, b: Vec3) -> Aabb {
        Aabb::new(self.inward(a), self.inward(b))
    }

    pub fn box_outward(self, bounds: Aabb) -> (Vec3, Vec3) {
        let outer = Aabb::new(self.outward(bounds.min), self.outward(bounds.max));
        (outer.min, outer.max)
    }

    /// The same axes with no scale, for directions.
    pub fn axes(self) -> Self {
        Self::unscaled(self.up)
    }
}
