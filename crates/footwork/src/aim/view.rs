//! A box as an eye sees it. Points are measured from the box's centre.

use glam::{Vec2, Vec3};

use super::tracer::unit_up;
use crate::geometry::{Frame, UpAxis};

/// Shots keep this share of the box between them and its outline, so that rounding cannot make them miss.
const INSET_SHARE: f32 = 0.004;

#[derive(Debug, Clone, Copy)]
pub(super) struct View {
    eye: Vec3,
    up: UpAxis,
    pub half_size: Vec3,
    /// Unit vectors across the line of sight: a level one, then an upright one.
    pub across: [Vec3; 2],
}

impl View {
    pub fn new(eye: Vec3, half_size: Vec3, up: UpAxis) -> Self {
        let ahead = (-eye).normalize_or(Vec3::X);
        let right = ahead.cross(unit_up(up)).normalize_or(Vec3::X);
        Self { eye, up, half_size: half_size * (1.0 - INSET_SHARE), across: [right, right.cross(ahead)] }
    }

    /// A corner's number has a bit set for each axis on which it is positive with Z up, so that ties break the same
    /// way in any game's axes.
    pub fn corners_of(half_size: Vec3, up: UpAxis) -> [Vec3; 8] {
        let side = |corner: usize, axis: usize| if corner >> axis & 1 == 1 { 1.0 } else { -1.0 };
        std::array::from_fn(|corner| {
            half_size
                * Frame::unscaled(up).outward(Vec3::new(side(corner, 0), side(corner, 1), side(corner, 2)))
        })
    }

    pub fn corners(&self) -> [Vec3; 8] {
        Self::corners_of(self.half_size, self.up)
    }

    /// The edges between a face that is seen and one that is not, as pairs of corners' numbers.
    pub fn outline(&self) -> impl Iterator<Item = [usize; 2]> {
        let frame = Frame::unscaled(self.up);
        let (eye, half_size) = (frame.inward(self.eye), frame.inward(self.half_size).abs());
        let is_seen = move |corner: usize, axis: usize| {
            (if corner >> axis & 1 == 1 { eye[axis] } else { -eye[axis] }) > half_size[axis]
        };
        let edges = (0..8).flat_map(|corner| (0..3).map(move |axis| (corner, axis)));
        edges
            .filter(move |&(corner, axis)| {
                corner >> axis & 1 == 0 && is_seen(corner, (axis + 1) % 3) != is_seen(corner, (axis + 2) % 3)
            })
            .map(|(corner, axis)| [corner, corner | 1 << axis])
    }

    /// Where a point appears, in units of the box's half width and half height as they appear.
    pub fn project(&self, point: Vec3) -> Vec2 {
        let depth = 1.0 - point.dot(self.eye) / self.eye.length_squared();
        Vec2::from(self.across.map(|axis| point.dot(axis) / self.extent(axis))) / depth.max(0.1)
    }

    pub fn extent(&self, direction: Vec3) -> f32 {
        direction.abs().dot(self.half_size)
    }

    /// The point that appears in the same place and is half way through the box, if it appears within the outline.
    pub fn deepen(&self, point: Vec3) -> Option<Vec3> {
        let sight = point - self.eye;
        let crossing = line_through_box(point, sight, self.half_size)?;
        Some(point + sight * (0.5 * (crossing.enter.max(-1.0) + crossing.leave)))
            .filter(|point| point.is_finite())
    }
}

/// Where a line is inside a box, in multiples of its direction.
pub(super) struct Crossing {
    pub enter: f32,
    pub leave: f32,
    /// The axis of the face by which it enters.
    pub axis: usize,
}

pub(super) fn line_through_box(from: Vec3, along: Vec3, half_size: Vec3) -> Option<Crossing> {
    if !(from + along + half_size).is_finite() {
        return None;
    }
    let mut crossing = Crossing { enter: f32::NEG_INFINITY, leave: f32::INFINITY, axis: 0 };
    for axis in 0..3 {
        if along[axis] == 0.0 {
            if from[axis].abs() > half_size[axis] {
                return None;
            }
            continue;
        }
        let side = half_size[axis] * along[axis].signum();
        let [enter, leave] = [-side, side].map(|face| (face - from[axis]) / along[axis]);
        if enter > crossing.enter {
            (crossing.enter, crossing.axis) = (enter, axis);
        }
        crossing.leave = crossing.leave.min(leave);
    }
    (crossing.enter <= crossing.leave).then_some(crossing)
}
