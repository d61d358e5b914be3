//! Convex shapes with their faces, to be cut by planes.

use glam::{DVec2, DVec3, Vec3};

use crate::geometry::{Aabb, Plane, behind, polygon};

/// Corners this near to a plane are on it.
const ON_PLANE: f32 = 0.01;

#[derive(Debug, Clone)]
pub(super) struct Shape {
    /// Each plane faces out.
    pub faces: Vec<(Plane, Vec<DVec3>)>,
    pub corners: Vec<Vec3>,
    pub bounds: Aabb,
}

pub(super) fn reversed(plane: Plane) -> Plane {
    Plane { normal: -plane.normal, distance: -plane.distance }
}

/// The sides of a box, facing out.
pub(super) fn sides_of(bounds: Aabb) -> impl Iterator<Item = Plane> + Clone {
    (0..3).flat_map(move |axis| {
        let normal = Vec3::AXES[axis];
        [Plane { normal, distance: bounds.max[axis] }, Plane { normal: -normal, distance: -bounds.min[axis] }]
    })
}

/// The least and greatest heights of a box over a plane.
pub(super) fn heights(bounds: Aabb, plane: Plane) -> (f32, f32) {
    let (middle, reach) = (plane.height_of(bounds.centre()), plane.normal.abs().dot(bounds.size() * 0.5));
    (middle - reach, middle + reach)
}

impl Shape {
    pub fn cuboid(bounds: Aabb) -> Self {
        let face = |plane: Plane| {
            let axis = plane.normal.abs().max_position();
            let corner = |ends: [Vec3; 2]| {
                let mut corner = plane.normal * plane.distance;
                (1..3)
                    .map(|turn| (axis + turn) % 3)
                    .zip(ends)
                    .for_each(|(other, end)| corner[other] = end[other]);
                corner.as_dvec3()
            };
            let Aabb { min, max } = bounds;
            (plane, [[min, min], [max, min], [max, max], [min, max]].map(corner).to_vec())
        };
        Self::of_faces(sides_of(bounds).map(face).collect())
    }

    fn of_faces(faces: Vec<(Plane, Vec<DVec3>)>) -> Self {
        let mut corners: Vec<Vec3> = Vec::with_capacity(faces.len() * 2);
        for corner in faces.iter().flat_map(|face| &face.1).map(|corner| corner.as_vec3()) {
            if !corners.iter().any(|known| known.distance_squared(corner) < ON_PLANE * ON_PLANE) {
                corners.push(corner);
            }
        }
        Self { bounds: Aabb::of_points(corners.iter().copied()), faces, corners }
    }

    pub fn planes(&self) -> impl Iterator<Item = Plane> + Clone + '_ {
        self.faces.iter().map(|face| face.0)
    }

    /// Its least and greatest heights over a plane.
    pub fn heights(&self, plane: Plane) -> (f32, f32) {
        let heights = self.corners.iter().map(|&corner| plane.height_of(corner));
        heights.fold((f32::MAX, f32::MIN), |(low, high), height| (low.min(height), high.max(height)))
    }

    pub fn centre(&self) -> Vec3 {
        self.corners.iter().sum::<Vec3>() / self.corners.len() as f32
    }

    pub fn holds(&self, point: Vec3) -> bool {
        self.planes().all(|plane| plane.height_of(point) < 0.0)
    }

    /// The part that lies behind a plane.
    pub fn behind(&self, plane: Plane) -> Option<Self> {
        let (low, high) = self.heights(plane);
        if low > -ON_PLANE * 2.0 {
            return None;
        } else if high < ON_PLANE * 2.0 {
            return Some(self.clone());
        }
        let (normal, distance, tolerance) =
            (plane.normal.as_dvec3(), f64::from(plane.distance), f64::from(ON_PLANE));
        let cut = self.faces.iter().map(|(own, face)| (*own, behind(face, normal, distance, tolerance)));
        let mut faces: Vec<_> = cut.filter(|face| face.1.len() >= 3).collect();

        let (u, v) = normal.normalize().any_orthonormal_pair();
        let on_plane = faces
            .iter()
            .flat_map(|face| &face.1)
            .filter(|corner| corner.dot(normal) - distance >= -tolerance);
        let mut spots: Vec<DVec2> = on_plane.map(|corner| DVec2::new(corner.dot(u), corner.dot(v))).collect();
        let origin = normal * (distance / normal.length_squared());
        let cap =
            polygon::hull(&mut spots, tolerance).into_iter().map(|spot| origin + u * spot.x + v * spot.y);
        faces.push((plane, cap.collect()));
        faces.retain(|face| face.1.len() >= 3);
        (faces.len() >= 4).then(|| Self::of_faces(faces))
    }

    pub fn behind_all(&self, planes: impl IntoIterator<Item = Plane>) -> Option<Self> {
        planes.into_iter().try_fold(self.clone(), |shape, plane| match shape.heights(plane).1 < ON_PLANE {
            true => Some(shape),
            false => shape.behind(plane),
        })
    }
}
