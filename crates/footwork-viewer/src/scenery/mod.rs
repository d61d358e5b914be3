//! Levels that are built together with their looks.

#![expect(missing_docs, reason = "it is public only through `internal`")]

pub mod masonry;
mod site;
pub mod tour;

use footwork::{Level, Vec3};

pub use site::{Site, Span, cuboid, point};

/// A level, and how it looks.
pub struct Scenery {
    pub level: Level,
    pub(crate) faces: Vec<Face>,
    pub(crate) labels: Vec<(Vec3, &'static str)>,
}

/// Convex, and anticlockwise from outside.
pub struct Face {
    pub corners: Vec<Vec3>,
    pub material: Material,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Material {
    Stone,
    /// What is underground.
    Rock,
    Trim,
    /// What moves.
    Brass,
    Iron,
    Leaf,
    Button,
    Pad,
    Portal,
    Water,
    Lava,
}
