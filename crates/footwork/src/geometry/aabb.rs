use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

/// An axis-aligned box.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Aabb {
    pub min: Vec3,
    pub max: Vec3,
}

impl Aabb {
    pub const EMPTY: Self = Self { min: Vec3::MAX, max: Vec3::MIN };

    pub fn new(a: Vec3, b: Vec3) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    pub fn at(point: Vec3) -> Self {
        Self { min: point, max: point }
    }

    pub fn of_points(points: impl IntoIterator<Item = Vec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, Self::including)
    }

    pub fn of_boxes(boxes: impl IntoIterator<Item = Self>) -> Self {
        boxes.into_iter().fold(Self::EMPTY, Self::union)
    }

    /// The box over a rectangle, from the lowest height to the highest.
    pub fn column(min: Vec2, max: Vec2) -> Self {
        Self { min: min.extend(-1e9), max: max.extend(1e9) }
    }

    pub fn is_empty(self) -> bool {
        !self.min.cmple(self.max).all()
    }

    pub fn including(self, point: Vec3) -> Self {
        Self { min: self.min.min(point), max: self.max.max(point) }
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    pub fn padded(self, by: Vec3) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    pub fn shifted(self, by: Vec3) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    pub fn scaled(self, by: f32) -> Self {
        Self { min: self.min * by, max: self.max * by }
    }

    /// Every origin at which `hull` touches this box.
    pub fn grown_by(self, hull: Self) -> Self {
        Self { min: self.min - hull.max, max: self.max - hull.min }
    }

    /// All that `hull` covers while its origin stays in this box.
    pub fn swept_by(self, hull: Self) -> Self {
        Self { min: self.min + hull.min, max: self.max + hull.max }
    }

    pub fn centre(self) -> Vec3 {
        (self.min + self.max) * 0.5
    }

    pub fn size(self) -> Vec3 {
        self.max - self.min
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && self.max.cmpge(other.min).all()
    }

    pub fn contains(self, point: Vec3) -> bool {
        self.min.cmple(point).all() && self.max.cmpge(point).all()
    }

    pub fn encloses(self, other: Self) -> bool {
        self.min.cmple(other.min).all() && self.max.cmpge(other.max).all()
    }

    pub fn nearest(self, point: Vec3) -> Vec3 {
        point.max(self.min).min(self.max)
    }

    /// The share of a segment after which it goes into the box, if it does. One that starts inside and heads away
    /// from the middle does not.
    pub fn entered_by(self, from: Vec3, to: Vec3) -> Option<f32> {
        let motion = to - from;
        let inverse = Vec3::select(motion.abs().cmpgt(Vec3::splat(1e-9)), motion.recip(), Vec3::splat(1e18));
        let [a, b] = [self.min, self.max].map(|side| (side - from) * inverse);
        let (enter, leave) = (a.min(b).max_element(), a.max(b).min_element());
        if enter < 0.0 && leave > 0.0 {
            let depths = (from - self.min).min(self.max - from);
            let axis = depths.min_position();
            return (motion[axis] * (from[axis] - self.centre()[axis]) < 0.0 || motion == Vec3::ZERO)
                .then_some(0.0);
        }
        (enter < leave && (0.0..=1.0).contains(&enter)).then_some(enter)
    }

    /// The same box with each side moved in by `by`, but never past the centre.
    pub fn inset(self, by: Vec3) -> Self {
        self.padded(-by.min(self.size() * 0.5))
    }
}
