//! Debug views: figures and what they mean, for a game or a tool to draw in its own colours.

mod agents;
mod areas;
mod level;
mod meaning;
mod routes;

use std::fmt;

use glam::Vec3;

pub use meaning::Meaning;

use crate::geometry::{Aabb, Convex, Frame};

/// Something to draw, in the game's own axes and units.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Figure<'a> {
    /// One place.
    Point(Vec3),
    /// A line through two points or more, in the direction of travel if it has one.
    Line(&'a [Vec3]),
    /// A convex polygon, anticlockwise from outside or from above.
    Face(&'a [Vec3]),
    /// A few words about a place. They are for people, and may change between releases.
    Text(Vec3, &'a str),
}

/// Hands the figures of debug views to a function, each with its [`Meaning`]. Each method is one view.
///
/// Areas, links and routes are places of a body's origin: add [`Profile::bottom`](crate::Profile::bottom) to their
/// height to lay them on the floor. A view of something that does not exist is empty. Views allocate, and those of
/// links simulate, so keep the figures of what does not change.
///
/// ```
/// use footwork::{DebugDraw, Figure, Level, LinkKind, Meaning, Nav, Profile, Router, TravelFlags};
///
/// let mut level = Level::builder();
/// level.add_box([0.0, 0.0, -16.0], [256.0, 256.0, 0.0]);
/// level.add_box([416.0, 0.0, -16.0], [672.0, 256.0, 0.0]);
/// let mut router = Router::new(&Nav::compile(&level.build()?, &Profile::quake3())?);
///
/// let mut highest = 0.0_f32;
/// let mut draw = DebugDraw::new(|meaning, figure| {
///     if let (Meaning::Route(LinkKind::Jump), Figure::Line(arc)) = (meaning, figure) {
///         highest = arc.iter().fold(highest, |highest, point| highest.max(point.z));
///     }
/// });
/// draw.route(&mut router, [64.0, 128.0, 24.0], [600.0, 128.0, 24.0], TravelFlags::ALL);
/// assert!(highest > 60.0);
/// # Ok::<(), footwork::Error>(())
/// ```
pub struct DebugDraw<F> {
    sink: F,
}

impl<F> fmt::Debug for DebugDraw<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DebugDraw").finish_non_exhaustive()
    }
}

impl<F: FnMut(Meaning, Figure<'_>)> DebugDraw<F> {
    /// Draws by calling `sink` for each figure.
    pub fn new(sink: F) -> Self {
        Self { sink }
    }

    fn point(&mut self, meaning: Meaning, point: Vec3) {
        (self.sink)(meaning, Figure::Point(point));
    }

    fn line(&mut self, meaning: Meaning, points: &[Vec3]) {
        if points.len() >= 2 && points.iter().all(|point| point.is_finite()) {
            (self.sink)(meaning, Figure::Line(points));
        }
    }

    fn text(&mut self, meaning: Meaning, at: Vec3, text: &str) {
        if !text.is_empty() {
            (self.sink)(meaning, Figure::Text(at, text));
        }
    }

    fn faces(&mut self, meaning: Meaning, faces: Vec<Vec<Vec3>>, place: impl Fn(Vec3) -> Vec3) {
        for mut face in faces {
            face.iter_mut().for_each(|corner| *corner = place(*corner));
            (self.sink)(meaning, Figure::Face(&face));
        }
    }

    fn cuboid(&mut self, meaning: Meaning, bounds: Aabb, frame: Frame) {
        self.faces(meaning, Convex::cuboid(bounds).faces(), |corner| frame.outward(corner));
    }
}
