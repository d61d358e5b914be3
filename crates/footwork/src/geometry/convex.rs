use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::Aabb;

/// The points `p` with `normal · p = distance`. The normal points out of the solid.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Plane {
    pub normal: Vec3,
    pub distance: f32,
}

impl Plane {
    pub fn height_of(self, point: Vec3) -> f32 {
        self.normal.dot(point) - self.distance
    }

    /// The plane that a box's origin must stay in front of, for the box to stay in front of this one.
    pub fn grown_by(self, hull: Aabb) -> Self {
        let reach = self.normal.abs().dot(hull.size() * 0.5) - self.normal.dot(hull.centre());
        Self { normal: self.normal, distance: self.distance + reach }
    }

    pub fn shifted(self, by: Vec3) -> Self {
        Self { normal: self.normal, distance: self.distance + self.normal.dot(by) }
    }

    pub fn is_axial(self) -> bool {
        self.normal.cmpeq(Vec3::ZERO).bitmask().count_ones() == 2
    }
}

/// A convex solid: a box, cut by slanted planes.
///
/// The planes include a bevel wherever an edge would stick out, so that moving each plane outward grows the
/// solid by a box exactly.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Convex {
    pub bounds: Aabb,
    pub planes: Vec<Plane>,
}

impl Convex {
    pub fn cuboid(bounds: Aabb) -> Self {
        Self { bounds, planes: Vec::new() }
    }

    /// A triangle as a solid with no thickness, or `None` if it has no area.
    pub fn triangle(corners: [Vec3; 3]) -> Option<Self> {
        let points = corners.map(|corner| corner.as_dvec3());
        let normal = (points[1] - points[0]).cross(points[2] - points[0]).try_normalize()?;
        let mut hull = HullPlanes::new(&points);
        hull.add_if_supporting(normal, points[0]);
        for i in 0..3 {
            hull.add_bevels(points[i], points[(i + 1) % 3]);
        }
        Some(hull.finish(Aabb::of_points(corners)))
    }

    /// The convex hull of a few points, or `None` if they lie on one line.
    pub fn hull(corners: &[Vec3]) -> Option<Self> {
        let points: Vec<DVec3> = corners.iter().map(|corner| corner.as_dvec3()).collect();
        let mut hull = HullPlanes::new(&points);
        for (i, &a) in points.iter().enumerate() {
            for (j, &b) in points.iter().enumerate().skip(i + 1) {
                let mut on_hull = false;
                for &c in &points[j + 1..] {
                    let normal = (b - a).cross(c - a);
                    if normal.length() > hull.tolerance * (b - a).length() {
                        on_hull |= hull.add_if_supporting(normal.normalize(), a);
                    }
                }
                hull.has_face |= on_hull;
                hull.add_bevels(a, b);
            }
        }
        hull.has_face.then(|| hull.finish(Aabb::of_points(corners.iter().copied())))
    }

    /// The solid that has these faces: each an outward unit normal and its corners in order.
    #[cfg(feature = "map")]
    pub fn of_faces(faces: &[(DVec3, Vec<DVec3>)]) -> Self {
        /// Planes that should meet in one corner leave shorter edges, which point anywhere.
        const SHORTEST_EDGE: f64 = 0.05;
        let points: Vec<DVec3> = faces.iter().flat_map(|face| face.1.iter().copied()).collect();
        let mut hull = HullPlanes::new(&points);
        for (normal, corners) in faces {
            hull.add(*normal, corners[0]);
        }
        if !hull.planes.is_empty() {
            for (a, b) in faces.iter().flat_map(|face| super::polygon::edges(&face.1)) {
                if a.distance(b) > SHORTEST_EDGE {
                    // The error of the cuts must not slant an edge that runs along an axis.
                    hull.add_bevels(a, DVec3::select((b - a).abs().cmplt(DVec3::splat(1e-6)), a, b));
                }
            }
        }
        // Rounding takes out the error of the cuts, so that solids on one grid line meet exactly.
        let rounded = points.iter().map(|point| ((point * 4096.0).round() / 4096.0 + 0.0).as_vec3());
        hull.finish(Aabb::of_points(rounded))
    }

    pub fn shifted(&self, by: Vec3) -> Self {
        let planes = self.planes.iter().map(|plane| plane.shifted(by)).collect();
        Self { bounds: self.bounds.shifted(by), planes }
    }

    pub fn scaled(&self, by: f32) -> Self {
        let planes = self.planes.iter().map(|plane| Plane { distance: plane.distance * by, ..*plane });
        Self { bounds: self.bounds.scaled(by), planes: planes.collect() }
    }

    /// Each face's corners, anticlockwise from outside. Bevels have none.
    pub fn faces(&self) -> Vec<Vec<Vec3>> {
        let sides = (0..3).flat_map(|axis| {
            let normal = Vec3::AXES[axis];
            let (min, max) = (self.bounds.min[axis], self.bounds.max[axis]);
            [Plane { normal, distance: max }, Plane { normal: -normal, distance: -min }]
        });
        let planes: Vec<Plane> = sides.chain(self.planes.iter().copied()).collect();
        let size = f64::from(self.bounds.size().length());
        let tolerance = size * 1e-5;
        let face_of = |which: usize| {
            let normal = planes[which].normal.as_dvec3();
            let middle = self.bounds.centre();
            let centre = middle.as_dvec3() - normal * f64::from(planes[which].height_of(middle));
            let u = normal.normalize().any_orthonormal_vector() * size;
            let v = normal.cross(u);
            let square = vec![centre - u - v, centre + u - v, centre + u + v, centre - u + v];
            let others = planes.iter().enumerate().filter(|&(other, _)| other != which);
            let face = others.fold(square, |face, (_, &plane)| {
                behind(&face, plane.normal.as_dvec3(), f64::from(plane.distance), tolerance)
            });
            let twice_area: DVec3 = face.windows(2).map(|w| (w[0] - face[0]).cross(w[1] - face[0])).sum();
            // What is left of a bevel is no wider than the tolerance, however long it is.
            let length = face.iter().map(|corner| corner.distance(face[0])).fold(tolerance, f64::max);
            (twice_area.length() > length * tolerance * 8.0)
                .then(|| face.iter().map(|p| p.as_vec3()).collect())
        };
        (0..planes.len()).filter_map(face_of).collect()
    }
}

/// The part of a polygon that lies behind a plane.
pub(crate) fn behind(polygon: &[DVec3], normal: DVec3, distance: f64, tolerance: f64) -> Vec<DVec3> {
    let height = |point: DVec3| normal.dot(point) - distance;
    let mut kept = Vec::with_capacity(polygon.len() + 1);
    for (i, &a) in polygon.iter().enumerate() {
        let b = polygon[(i + 1) % polygon.len()];
        let (above_a, above_b) = (height(a), height(b));
        if above_a <= tolerance {
            kept.push(a);
        }
        if above_a.min(above_b) < -tolerance && above_a.max(above_b) > tolerance {
            kept.push(a + (b - a) * (above_a / (above_a - above_b)));
        }
    }
    kept
}

/// Collects the distinct slanted planes that touch a set of points and have all of them behind.
struct HullPlanes<'a> {
    points: &'a [DVec3],
    tolerance: f64,
    planes: SmallVec<[Plane; 12]>,
    has_face: bool,
}

impl<'a> HullPlanes<'a> {
    fn new(points: &'a [DVec3]) -> Self {
        let size = points.iter().map(|point| point.distance_squared(points[0])).fold(0.0, f64::max).sqrt();
        Self { points, tolerance: size * 1e-6, planes: SmallVec::new(), has_face: false }
    }

    /// Tries both senses of `normal`, and says whether either supports the points.
    fn add_if_supporting(&mut self, normal: DVec3, through: DVec3) -> bool {
        let heights = self.points.iter().map(|&point| normal.dot(point - through));
        let (is_over, is_under) = heights.fold((false, false), |(is_over, is_under), height| {
            (is_over | (height > self.tolerance), is_under | (height < -self.tolerance))
        });
        if is_over & is_under {
            return false;
        }
        self.add(normal * if is_over { -1.0 } else { 1.0 }, through);
        if !(is_over | is_under) {
            self.add(-normal, through);
        }
        true
    }

    #[inline]
    fn add(&mut self, normal: DVec3, through: DVec3) {
        let rounded = normal.as_vec3();
        let plane = Plane { normal: rounded, distance: rounded.as_dvec3().dot(through) as f32 };
        let is_new = |known: &Plane| known.normal.distance_squared(rounded) > 1e-10;
        if !plane.is_axial() && self.planes.iter().all(is_new) {
            self.planes.push(plane);
        }
    }

    fn add_bevels(&mut self, a: DVec3, b: DVec3) {
        for axis in DVec3::AXES {
            let normal = (b - a).cross(axis);
            // The box has the planes that face along an axis.
            let is_slanted = normal.cmpeq(DVec3::ZERO).bitmask().count_ones() < 2;
            if is_slanted && normal.length() > self.tolerance {
                self.add_if_supporting(normal.normalize(), a);
            }
        }
    }

    fn finish(self, bounds: Aabb) -> Convex {
        Convex { bounds, planes: self.planes.to_vec() }
    }
}
