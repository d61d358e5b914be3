//! Straight lines through open areas.

use glam::Vec3;

use super::{Link, Map, Place, Way};

/// A line is followed in from this far beyond each area's side.
const SLACK: f32 = 0.05;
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
        let (mut index, mut reached) = (from.area, 0.0);
        for _ in 0..MAX_AREAS {
            reached = self.span_in(index, from.point, direction).map_or(reached, |span| span.1.max(reached));
            if reached >= length {
                return Ok(Place { area: index, point: to });
            }
            let onward = self.exits(index).map(|link| self.link(link)).find(|link| {
                matches!(link.way, Way::Window(_))
                    && self
                        .span_in(link.to, from.point, direction)
                        .is_some_and(|(enter, leave)| enter <= reached && leave > reached)
                    && cross(link)
            });
            match onward {
                Some(link) => index = link.to,
                None => break,
            }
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
        let sides = (0..3).flat_map(|axis| {
            [
                (from[axis] - area.bounds.min[axis], direction[axis]),
                (area.bounds.max[axis] - from[axis], -direction[axis]),
            ]
        });
        let slants =
            self.planes(area).iter().map(|plane| (plane.height_of(from), plane.normal.dot(direction)));
        sides.chain(slants).try_fold((f32::MIN, f32::MAX), |(enter, leave), (height, rate)| {
            let distance = -(height + SLACK) / rate;
            let span = match rate {
                1e-6.. => (distance.max(enter), leave),
                ..-1e-6 => (enter, distance.min(leave)),
                _ if height < -SLACK => return None,
                _ => (enter, leave),
            };
            (span.0 <= span.1).then_some(span)
        })
    }
}
