//! Straight lines over the floor.

use glam::{Vec2, Vec3};

use super::outlines::Ray;
use super::{Link, Map, Place, Way};
use crate::geometry::flat;

/// A line that passes this near to an edge between areas goes through it.
const SLACK: f32 = 0.08;
/// A line that crosses this many edges in one place is going round in circles, among floors that overlap.
const MAX_STALLS: u32 = 32;
const MAX_AREAS: usize = 1 << 16;

impl Map {
    /// Follows the floor from `from` straight to `to`. At each edge on the way, `cross` is given the link and the
    /// distance so far, and says whether to go on. The error is where the floor ended.
    pub fn walk_line(
        &self,
        from: Place,
        to: Vec2,
        mut cross: impl FnMut(&Link, f32) -> bool,
    ) -> Result<Place, Place> {
        let start = flat(from.point);
        let (direction, length) = (to - start).normalize_and_length();
        let (ray, mut index) = (Ray { start, direction }, from.area);
        if self.outlines.of(index).is_empty() {
            return Err(from);
        }
        // A door that is a floor has an area at each end of its travel, so one edge may lead to either.
        let mut shut = None;
        let (mut farthest, mut stalls) = (f32::MIN, 0);
        for _ in 0..MAX_AREAS {
            let outline = self.outlines.of(index);
            let place_at =
                |point: Vec2| Place { area: index, point: point.extend(self.area(index).height_at(point)) };
            if outline.holds(to, SLACK) {
                return Ok(place_at(to));
            }
            let mut best: Option<(f32, &Link, f32)> = None;
            outline.exits_along(ray, SLACK, |link| {
                let link = self.link(link);
                let Way::Edge { left, right } = link.way else { return };
                let (left, right) = (flat(left) - start, flat(right) - start);
                let (to_left, to_right) = (direction.perp_dot(left), -direction.perp_dot(right));
                let room = to_left.min(to_right);
                if shut != Some(link.to) && best.is_none_or(|best| room > best.0) {
                    let share = (to_left / (to_left + to_right)).clamp(0.0, 1.0);
                    best = Some((room, link, direction.dot(left + (right - left) * share)));
                }
            });
            if let Some((_, _, distance)) = best {
                (farthest, stalls) =
                    if distance > farthest + SLACK { (distance, 0) } else { (farthest, stalls + 1) };
            }
            match best.filter(|_| stalls < MAX_STALLS) {
                Some((_, link, distance)) if cross(link, distance.clamp(0.0, length)) => {
                    (index, shut) = (link.to, None)
                }
                Some((_, link, _)) if shut.is_none() && !self.area(link.to).class.gates.is_empty() => {
                    shut = Some(link.to)
                }
                _ => return Err(place_at(start + direction * outline.left_after(ray, length).max(0.0))),
            }
        }
        Err(from)
    }

    /// Whether the floor leads straight to `to`, and not to somewhere over or under it.
    pub fn walks_to(&self, from: Place, to: Vec3, cross: impl FnMut(&Link, f32) -> bool) -> bool {
        let slack = self.height_slack() * 1.5;
        self.walk_line(from, flat(to), cross).is_ok_and(|end| (end.point.z - to.z).abs() <= slack)
    }

    /// Goes `distance` along `direction` on floor of one kind, or stops up to `margin` short of where that ends.
    pub fn walk_on(&self, from: Place, direction: Vec2, distance: f32, margin: f32) -> Place {
        let class = &self.area(from.area).class;
        let is_alike = |link: &Link, _| {
            let other = &self.area(link.to).class;
            (class.crouch || !other.crouch) && other.gates.iter().all(|gate| class.gates.contains(gate))
        };
        let reach = |distance: f32| self.walk_line(from, flat(from.point) + direction * distance, is_alike);
        let room =
            reach(distance + margin).map_or_else(|end| flat(end.point - from.point).length(), |_| f32::MAX);
        reach(distance.min((room - margin).max(room * 0.5))).unwrap_or(from)
    }
}
