//! The time along a row of links, as that of a string pulled taut through them.
//!
//! It is worked out backward from the goal. Each link keeps the last corner that the way bends round, and the wedge
//! in which that corner is in plain view. So open floor costs the same however it was cut into areas.

use glam::{Vec2, Vec3};

use super::{Finish, Rules};
use crate::geometry::flat;
use crate::nav::{Map, Opening, Place, TICKS_A_SECOND, Way, ticks};

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Taut {
    corner: Vec3,
    /// From the corner to the goal.
    cost: f32,
    /// What bounds the view from the corner, back through the link.
    left: Vec2,
    right: Vec2,
    /// A door that does not open by itself is on the way.
    pub is_gated: bool,
}

impl Taut {
    pub fn ending_at(finish: &Finish) -> Self {
        let is_gated = finish.leap.as_ref().is_some_and(|leap| !leap.passage.gates.is_empty());
        Self::at(finish.place.point, ticks(finish.cost), is_gated)
    }

    /// The string from a link on. This one starts in the area that the link enters, and leaves it by `exit`.
    pub fn before(self, map: &Map, rules: &Rules, index: u32, exit: Option<u32>) -> Self {
        let (link, entry) = (map.link(index), map.network().entry(index));
        let (toll, is_gated) = (rules.toll(map, link.to), self.is_gated || entry.is_gated);
        // An edge's ends, as they are seen on the way back.
        let ends_of = |link: u32| {
            let Opening { left, right, .. } = map.network().openings[link as usize];
            (left != right).then_some([right, left])
        };
        match (link.way, ends_of(index)) {
            (Way::Edge { .. }, Some(ends)) if rules.toll(map, link.from) == toll => {
                Self { is_gated, ..self.through(exit.and_then(ends_of), ends, toll) }
            }
            _ => {
                let (start, end) = map.crossing(link, self.corner);
                let cost = self.cost_from(end, toll, map.area(link.to).class.open);
                Self::at(start, cost + entry.ticks, is_gated)
            }
        }
    }

    /// The seconds from a place in the area that it starts in.
    pub fn seconds_from(&self, map: &Map, rules: &Rules, from: Place) -> f32 {
        self.cost_from(from.point, rules.toll(map, from.area), map.area(from.area).class.open)
            / TICKS_A_SECOND
    }

    fn at(corner: Vec3, cost: f32, is_gated: bool) -> Self {
        Self { corner, cost, left: flat(corner), right: flat(corner), is_gated }
    }

    fn is_left_of_view(&self, point: Vec2) -> bool {
        (self.left - flat(self.corner)).perp_dot(point - flat(self.corner)) > 0.0
    }

    fn is_right_of_view(&self, point: Vec2) -> bool {
        (self.right - flat(self.corner)).perp_dot(point - flat(self.corner)) < 0.0
    }

    /// The cost from a point in the area that the link leaves.
    fn cost_from(&self, point: Vec3, toll: f32, is_open: bool) -> f32 {
        let (corner, spot) = (flat(self.corner), flat(point));
        let distance = match () {
            () if is_open => self.corner.distance(point),
            () if self.is_left_of_view(spot) => corner.distance(self.left) + self.left.distance(spot),
            () if self.is_right_of_view(spot) => corner.distance(self.right) + self.right.distance(spot),
            () => corner.distance(spot),
        };
        self.cost + ticks(distance * toll)
    }

    /// Carries the view on through another edge. `own` is the edge that it has just come through.
    fn through(mut self, own: Option<[Vec2; 2]>, [left, right]: [Vec2; 2], toll: f32) -> Self {
        for wedge in [own, None] {
            let bend = match () {
                () if self.is_left_of_view(left) && self.is_left_of_view(right) => self.left,
                () if self.is_right_of_view(left) && self.is_right_of_view(right) => self.right,
                () => break,
            };
            self.cost += ticks(flat(self.corner).distance(bend) * toll);
            self.corner = bend.extend(self.corner.z);
            [self.left, self.right] = wedge.unwrap_or([bend; 2]);
        }
        let (keeps_left, keeps_right) = (self.is_left_of_view(left), self.is_right_of_view(right));
        Self {
            left: if keeps_left { self.left } else { left },
            right: if keeps_right { self.right } else { right },
            ..self
        }
    }
}
