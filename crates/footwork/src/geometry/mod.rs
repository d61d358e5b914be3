//! Boxes, planes, polygons, convex solids and a tree over boxes. Z is up.

mod aabb;
mod angles;
mod axes;
mod convex;
mod packing;
pub(crate) mod polygon;
mod trail;
mod tree;

pub(crate) use aabb::Aabb;
pub(crate) use angles::Angles;
pub(crate) use axes::Frame;
pub use axes::UpAxis;
#[cfg(any(feature = "map", all(feature = "aas", feature = "quake3")))]
pub(crate) use convex::behind;
pub(crate) use convex::{Convex, Plane};
pub(crate) use trail::{Trail, Zone};
pub(crate) use tree::BoxTree;

use glam::{Vec2, Vec3};

/// The horizontal part of a vector.
pub(crate) fn flat(v: Vec3) -> Vec2 {
    v.truncate()
}

/// The point of the segment from `a` to `b` that is horizontally nearest to `point`.
pub(crate) fn nearest_on_segment(a: Vec3, b: Vec3, point: Vec2) -> Vec3 {
    let along = flat(b - a);
    let share = (point - flat(a)).dot(along) / along.length_squared().max(1e-12);
    a + (b - a) * share.clamp(0.0, 1.0)
}
