//! From a point to an area.

use glam::Vec3;
use smallvec::SmallVec;

use super::{Area, Map, Place};
use crate::body::Physique;
use crate::geometry::{Aabb, Plane, flat};
use crate::level::Sweep;

/// How far sideways and upward, and how far downward, the nearest area is looked for.
const REACH: f32 = 64.0;
const REACH_DOWN: f32 = 112.0;
/// More than the error in a point of an area.
const ROUNDING: f32 = 0.25;

impl Map {
    /// The area that holds `point`, or else the nearest within reach, and the nearest point in it.
    pub fn locate(&self, point: Vec3, accept: impl Fn(&Area) -> bool) -> Option<Place> {
        self.holding(point, &accept)
            .or_else(|| self.import.as_ref()?.locate(self, point, &accept))
            .or_else(|| self.nearest(point, REACH, REACH_DOWN, &accept))
    }

    /// The open area that holds `point`, or the floor that a body there stands on.
    pub fn holding(&self, point: Vec3, accept: impl Fn(&Area) -> bool) -> Option<Place> {
        let slack = self.height_slack();
        let region = Aabb::at(point).padded(Vec3::new(0.01, 0.01, slack));
        // The distance, the area, and the height in it.
        let mut best = (slack, u32::MAX, 0.0);
        let mut consider = |index: u32| {
            let area = self.area(index);
            let (is_inside, z) = if area.class.open {
                let is_in_front = |plane: &Plane| plane.height_of(point) >= 0.0;
                (area.bounds.contains(point) && self.planes(area).iter().all(is_in_front), point.z)
            } else {
                let is_over = self.outlines.of(index).holds(flat(point), 0.01);
                (is_over && area.bounds.overlaps(region), area.height_at(flat(point)))
            };
            let distance = (z - point.z).abs();
            if is_inside && (distance < best.0 || distance == best.0 && index < best.1) && accept(area) {
                best = (distance, index, z);
            }
        };
        match self.grid.candidates(point) {
            Some(candidates) => candidates.for_each(consider),
            None => self.crowded_areas_near(region, &mut consider),
        }
        (best.1 != u32::MAX).then(|| Place { area: best.1, point: point.with_z(best.2) })
    }

    #[cold]
    fn crowded_areas_near(&self, region: Aabb, visit: &mut dyn FnMut(u32)) {
        self.areas_near(region, |index, _| visit(index));
    }

    /// The nearest place within `reach`, or `reach_down` below. Falling is easy, so a way down counts for less.
    pub fn nearest(
        &self,
        point: Vec3,
        reach: f32,
        reach_down: f32,
        accept: impl Fn(&Area) -> bool,
    ) -> Option<Place> {
        let region = Aabb::new(point - Vec3::new(reach, reach, reach_down), point + reach);
        let downward = if self.physique().flies { 1.0 } else { 0.25 };
        let distance_to = |other: Vec3| {
            let offset = other - point;
            offset.with_z(offset.z.max(-offset.z * downward)).length_squared()
        };
        // An area's box is no farther than the area. The area with the nearest box rules out most others.
        let mut near: SmallVec<[(f32, u32); 64]> = SmallVec::new();
        self.areas_near(region, |index, area| {
            if accept(area) {
                near.push((distance_to(area.bounds.padded(Vec3::splat(ROUNDING)).nearest(point)), index));
            }
        });
        let first = (0..near.len()).min_by_key(|&at| near[at].0.to_bits())?;
        near.swap(0, first);
        let mut best: Option<(f32, Place)> = None;
        for &(at_least, index) in &near {
            if best.is_some_and(|(least, _)| least < at_least) {
                continue;
            }
            let place = self.place_in(index, point);
            let distance = distance_to(place.point);
            let is_better = best.is_none_or(|(least, place)| (distance, index) < (least, place.area));
            if is_better && region.contains(place.point) {
                best = Some((distance, place));
            }
        }
        best.map(|(_, place)| place)
    }

    /// Where exactly a body stands, near a point of a ground area. Movers are left out.
    pub fn floor_under(&self, point: Vec3) -> Option<Vec3> {
        let (physique, slack) = (self.physique(), Vec3::Z * self.height_slack() * 0.6);
        let sweep = Sweep::new(point + slack, point - slack, physique.crouching, Physique::SKIN);
        let hit = self.setting().level.fixed.sweep(&sweep, physique.solid_mask);
        (!hit.started_inside && hit.fraction < 1.0).then(|| point + slack * (1.0 - 2.0 * hit.fraction))
    }

    /// Whether a body that has come to rest at `position` has only to walk to `end`, or is in water as `end` is.
    pub fn is_as_good_as(&self, position: Vec3, end: Place) -> bool {
        let class = &self.area(end.area).class;
        if class.open {
            let place = self.nearest(position, 24.0, 24.0, |area| area.class.open);
            return place.is_some_and(|place| {
                place.point.distance(end.point) < 64.0 || self.open_line(place, end.point, |_| true).is_ok()
            });
        }
        let place = self.holding(position, |area| area.class.deck == class.deck && !area.class.open);
        // A body that came down short, with a door or slime between it and the end, is not there.
        let is_passable = |area: u32| {
            let between = &self.area(area).class;
            (class.slime || !between.slime)
                && between.gates.iter().all(|gate| gate.bears || class.gates.contains(gate))
        };
        place.is_some_and(|place| self.walks_to(place, end.point, |link, _| is_passable(link.to)))
    }

    /// How far a body that stands in a ground area may be from the area's plane.
    pub fn height_slack(&self) -> f32 {
        height_slack(self.physique())
    }
}

pub(super) fn height_slack(physique: &Physique) -> f32 {
    physique.step_height.max(4.0) + 2.0
}
