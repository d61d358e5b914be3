use glam::Vec3;

use super::data::{Piece, check_points};
use crate::error::{Error, Result, ensure};
use crate::geometry::{Convex, Frame};

const MAX_HULL_POINTS: usize = 256;

/// A volume or a surface, to add to a level.
#[derive(Debug, Clone, PartialEq)]
pub struct Shape(Vec<Part>);

#[derive(Debug, Clone, PartialEq)]
enum Part {
    Cuboid(Vec3, Vec3),
    Hull(Vec<Vec3>),
    Mesh(Vec<Vec3>, Vec<[u32; 3]>),
}

impl Shape {
    /// An axis-aligned box between two opposite corners.
    pub fn cuboid(corner: impl Into<Vec3>, opposite: impl Into<Vec3>) -> Self {
        Self(vec![Part::Cuboid(corner.into(), opposite.into())])
    }

    /// The convex hull of up to 256 points.
    pub fn convex(points: impl IntoIterator<Item = impl Into<Vec3>>) -> Self {
        Self(vec![Part::Hull(points.into_iter().map(Into::into).collect())])
    }

    /// Triangles, solid from both sides. The mesh need not be closed, and has no inside.
    pub fn mesh(
        vertices: impl IntoIterator<Item = impl Into<Vec3>>,
        triangles: impl IntoIterator<Item = [u32; 3]>,
    ) -> Self {
        Self(vec![Part::Mesh(
            vertices.into_iter().map(Into::into).collect(),
            triangles.into_iter().collect(),
        )])
    }

    /// This shape and another as one, such as the frame and the floor of a lift.
    #[must_use]
    pub fn and(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }

    pub(crate) fn into_pieces(self, frame: Frame) -> Result<Vec<Piece>> {
        let mut pieces = Vec::new();
        for part in self.0 {
            match part {
                Part::Cuboid(a, b) => {
                    check_points(&[a, b])?;
                    pieces.push(Piece::Convex(Convex::cuboid(frame.box_inward(a, b))));
                }
                Part::Hull(points) => {
                    let count = points.len();
                    ensure!(
                        count <= MAX_HULL_POINTS,
                        "{count} points are more than the limit of {MAX_HULL_POINTS}"
                    );
                    check_points(&points)?;
                    let points: Vec<Vec3> = points.into_iter().map(|point| frame.inward(point)).collect();
                    let hull =
                        Convex::hull(&points).ok_or_else(|| Error::new("its points lie on one line"))?;
                    pieces.push(Piece::Convex(hull));
                }
                Part::Mesh(vertices, triangles) => {
                    check_points(&vertices)?;
                    for (i, triangle) in triangles.into_iter().enumerate() {
                        let (last, count) = (triangle.into_iter().fold(0, u32::max), vertices.len());
                        ensure!(
                            (last as usize) < count,
                            "triangle {i} uses vertex {last}, but there are {count}"
                        );
                        pieces.push(Piece::Triangle(
                            triangle.map(|corner| frame.inward(vertices[corner as usize])),
                        ));
                    }
                }
            }
        }
        Ok(pieces)
    }
}
