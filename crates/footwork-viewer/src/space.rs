//! The viewer's coordinates: Z is up and a body is about 32 wide, whatever the level's axes and units.

use footwork::{Nav, UpAxis, Vec3};
use serde_json::Value;

#[derive(Clone, Copy)]
pub struct Space {
    pub is_y_up: bool,
    /// The viewer's units in one of the level's.
    pub scale: f32,
    /// The height at which a body is drawn, from its origin: that of its feet, unless it flies.
    pub feet: f32,
}

impl Space {
    pub fn of(nav: &Nav) -> Self {
        let profile = nav.profile();
        let scale = (16.0 / profile.half_width).log2().round().exp2();
        let feet = if profile.flies { 0.0 } else { profile.bottom * scale };
        Self { is_y_up: nav.level().up_axis() == UpAxis::Y, scale, feet }
    }

    pub fn point(self, point: Vec3) -> Vec3 {
        self.scale * if self.is_y_up { Vec3::new(point.x, -point.z, point.y) } else { point }
    }

    pub fn points(self, points: &[Vec3]) -> Vec<Vec3> {
        points.iter().map(|&point| self.point(point)).collect()
    }

    /// Where a body with this origin is drawn.
    pub fn footing(self, origin: Vec3) -> Vec3 {
        self.point(origin) + Vec3::Z * self.feet
    }

    pub fn footings(self, origins: &[Vec3]) -> Vec<Vec3> {
        origins.iter().map(|&origin| self.footing(origin)).collect()
    }

    pub fn to_level(self, point: Vec3) -> Vec3 {
        (if self.is_y_up { Vec3::new(point.x, point.z, -point.y) } else { point }) / self.scale
    }
}

/// Points as one flat list, to a tenth of a unit.
pub fn flat_json(points: &[Vec3]) -> Value {
    let tenths =
        points.iter().flat_map(|point| point.to_array()).map(|axis| (f64::from(axis) * 10.0).round());
    tenths
        .map(
            |tenths| {
                if tenths % 10.0 == 0.0 { Value::from(tenths as i64 / 10) } else { (tenths / 10.0).into() }
            },
        )
        .collect()
}

pub fn shapes_json(shapes: &[Vec<Vec3>]) -> Value {
    shapes.iter().map(|shape| flat_json(shape)).collect()
}

/// Whole units pack smaller, for shapes that are many and need not be exact.
pub fn rounded(points: Vec<Vec3>) -> Vec<Vec3> {
    points.into_iter().map(Vec3::round).collect()
}

pub fn bounds_of(points: impl IntoIterator<Item = Vec3>) -> (Vec3, Vec3) {
    points.into_iter().fold((Vec3::MAX, Vec3::MIN), |(low, high), at| (low.min(at), high.max(at)))
}

pub fn normal_of(face: &[Vec3]) -> Vec3 {
    face.windows(2).map(|pair| (pair[0] - face[0]).cross(pair[1] - face[0])).sum::<Vec3>().normalize_or_zero()
}

pub fn edges_of(face: &[Vec3]) -> impl Iterator<Item = (Vec3, Vec3)> {
    face.iter().copied().zip(face.iter().copied().cycle().skip(1))
}

pub fn nearest_on_segment(a: Vec3, b: Vec3, point: Vec3) -> Vec3 {
    a.lerp(b, ((point - a).dot(b - a) / a.distance_squared(b).max(1e-9)).clamp(0.0, 1.0))
}

/// The part of a convex face where `height` is not above zero. It is empty if that is no face.
pub fn clipped(face: &[Vec3], height: impl Fn(Vec3) -> f32) -> Vec<Vec3> {
    let mut kept = Vec::new();
    for (a, b) in edges_of(face) {
        let (from, to) = (height(a), height(b));
        kept.extend((from <= 0.0).then_some(a));
        kept.extend((from * to < 0.0).then(|| a.lerp(b, from / (from - to))));
    }
    if kept.len() < 3 { Vec::new() } else { kept }
}

/// A line without the points that lie within a unit of it.
pub fn simplified(line: &[Vec3]) -> Vec<Vec3> {
    let [first, between @ .., last] = line else { return line.to_vec() };
    let strays = between.iter().map(|&point| point.distance(nearest_on_segment(*first, *last, point)));
    match (1..).zip(strays).max_by(|a, b| a.1.total_cmp(&b.1)) {
        Some((index, stray)) if stray > 1.0 => {
            let mut kept = simplified(&line[..=index]);
            kept.extend(&simplified(&line[index..])[1..]);
            kept
        }
        _ => vec![*first, *last],
    }
}
