//! Straight lines through open areas.

use glam::Vec3;

use super::{Link, Map, Place, Way};
use crate::geometry::Aabb;

/// A line is followed in from this far beyond each area's side.
const SLACK: f32 = 0.05;
/// The next area is surely within this of where a line leaves the last.
const NEAR: f32 = 0.5;
const MAX_AREAS: usize = 1 << 16;

impl Map {
    /// Follows a line through water or air, by the links that `cross` accepts. The error is where it ended.
    pub fn open_line(
        &self,
        from: Place,
        to: Vec3,
        mut cross: impl FnMut(&Link) -> bool,
    ) -> Result<Place, Place> {
        let (direction, length) = (to - from.point).normalize_and_length();
        let mut index = from.area;
        let mut reached = self.span_in(index, from.point, direction).map_or(0.0, |span| span.1.max(0.0));
        for _ in 0..MAX_AREAS {
            if reached >= length {
                return Ok(Place { area: index, point: to });
            }
            let here = Aabb::at(from.point + direction * reached).padded(Vec3::splat(NEAR));
            let onward = self.exits(index).map(|link| self.link(link)).find_map(|link| {
                let is_near = matches!(link.way, Way::Window(_)) && self.area(link.to).bounds.overlaps(here);
                let (enter, leave) = is_near.then(|| self.span_in(link.to, from.point, direction))??;
                (enter <= reached && leave > reached && cross(link)).then_some((link.to, leave))
            });
            let Some(onward) = onward else { break };
            (index, reached) = onward;
        }
        Err(self.place_in(index, from.point + direction * reached))
    }

    /// Follows a line over the floor, or through water or air, whichever it starts in.
    pub fn straight(
        &self,
        from: Place,
        to: Vec3,
        mut cross: impl FnMut(&Link) -> bool,
    ) -> Result<Place, Place> {
        match self.area(from.area).class.open {
            true => self.open_line(from, to, cross),
            false => self.walk_line(from, to.truncate(), |link, _| cross(link)),
        }
    }

    /// Whether that line leads to `to`, and not to a floor over or under it.
    pub fn goes_straight(&self, from: Place, to: Vec3, cross: impl FnMut(&Link) -> bool) -> bool {
        self.straight(from, to, cross)
            .is_ok_and(|end| (end.point.z - to.z).abs() <= self.height_slack() * 1.5)
    }

    /// The distances at which a line enters and leaves an open area.
    fn span_in(&self, index: u32, from: Vec3, direction: Vec3) -> Option<(f32, f32)> {
        let area = Some(self.area(index)).filter(|area| area.class.open)?;
        let (mut enter, mut leave) = (f32::MIN, f32::MAX);
        let mut clip = |height: f32, rate: f32| {
            let distance = -(height + SLACK) / rate;
            let is_along = rate.abs() < 1e-6;
            let is_outside = is_along & (height < -SLACK);
            enter = if (rate >= 1e-6) & (distance > enter) { distance } else { enter };
            leave = if (rate <= -1e-6) & (distance < leave) { distance } else { leave };
            leave = if is_outside { f32::NEG_INFINITY } else { leave };
        };
        for axis in 0..3 {
            clip(from[axis] - area.bounds.min[axis], direction[axis]);
            clip(area.bounds.max[axis] - from[axis], -direction[axis]);
        }
        self.planes(area).iter().for_each(|plane| clip(plane.height_of(from), plane.normal.dot(direction)));
        (enter <= leave).then_some((enter, leave))
    }
}
