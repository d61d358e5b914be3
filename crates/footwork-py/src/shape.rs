//! What a level is built from.

use pyo3::prelude::*;

use crate::arrays::{Points, Triangles};
use crate::values::Point;

/// A volume or a surface, to add to a level. `a | b` is two shapes as one.
#[pyclass(frozen, module = "footwork")]
pub struct Shape {
    pub shape: footwork::Shape,
    description: String,
}

#[pymethods]
impl Shape {
    /// An axis-aligned box between two opposite corners.
    #[staticmethod]
    fn cuboid(corner: Point, opposite: Point) -> Self {
        let description = format!("box from {} to {}", corner.0, opposite.0);
        Self { shape: footwork::Shape::cuboid(corner.0, opposite.0), description }
    }

    /// The convex hull of up to 256 points.
    #[staticmethod]
    fn convex(points: Points) -> Self {
        let description = format!("hull of {} points", points.points.len());
        Self { shape: footwork::Shape::convex(points.points), description }
    }

    /// Triangles, solid from both sides. Each row of `triangles` is three indices into `vertices`.
    #[staticmethod]
    fn mesh(vertices: Points, triangles: Triangles) -> Self {
        let description = format!("mesh of {} triangles", triangles.0.len());
        Self { shape: footwork::Shape::mesh(vertices.points, triangles.0), description }
    }

    fn __or__(&self, other: &Self) -> Self {
        Self {
            shape: self.shape.clone().and(other.shape.clone()),
            description: "of several parts".to_owned(),
        }
    }

    fn __repr__(&self) -> String {
        format!("<Shape {}>", self.description)
    }
}

/// What opens a door.
#[pyclass(frozen, module = "footwork")]
pub struct Opener {
    pub opener: footwork::Opener,
    name: &'static str,
}

#[pymethods]
impl Opener {
    /// Coming within this distance of the door.
    #[staticmethod]
    fn approach(distance: f32) -> Self {
        Self { opener: footwork::Opener::Approach(distance), name: "approach" }
    }

    /// Entering a volume.
    #[staticmethod]
    fn trigger(shape: &Shape) -> Self {
        Self { opener: footwork::Opener::Trigger(shape.shape.clone()), name: "trigger" }
    }

    /// Bumping into a solid button.
    #[staticmethod]
    fn button(shape: &Shape) -> Self {
        Self { opener: footwork::Opener::Button(shape.shape.clone()), name: "button" }
    }

    /// Shooting a solid target, or the door itself if there is no shape.
    #[staticmethod]
    #[pyo3(signature = (shape=None))]
    fn shot(shape: Option<&Shape>) -> Self {
        let target = shape.map(|shape| footwork::Opener::Target(shape.shape.clone()));
        Self { opener: target.unwrap_or(footwork::Opener::Shot), name: "shot" }
    }

    /// Using the upright face of a box that looks most along `front`, from up to two body widths away.
    #[staticmethod]
    fn panel(corner: Point, opposite: Point, front: Point) -> Self {
        let opener = footwork::Opener::Panel { corners: [corner.0, opposite.0], front: front.0 };
        Self { opener, name: "panel" }
    }

    fn __repr__(&self) -> String {
        format!("<Opener {}>", self.name)
    }
}
