//! The shortest way round boxes that stand on a plan's straight moves.

use glam::Vec3;
use smallvec::SmallVec;

use super::{Act, Plan, Step};
use crate::geometry::{Aabb, flat};
use crate::nav::{Link, Map, Place, Way};

/// A detour passes this far from a box where it can, and else as near as the second.
const MARGINS: [f32; 2] = [5.0, 0.5];
const MAX_CORNERS: usize = 64;
/// Boxes and corners of walls this near to the one in the way can shape the detour.
const NEIGHBOURHOOD: f32 = 192.0;
/// Setting off against the body's velocity counts as this much farther.
const TURNING_BACK: f32 = 100.0;
const MAX_DETOURS: usize = 32;

pub(crate) struct Detours<'a, F> {
    pub map: &'a Map,
    /// The origins that the body must keep out of.
    pub boxes: &'a [Aabb],
    pub velocity: Vec3,
    pub crosses: F,
}

/// The first 4 are a box's upright edges, and the next 8 its corners. The last 8 are on its level edges, nearest to
/// `from`: the way over or under a box whose ends are in walls.
fn bend_of(bounds: Aabb, index: usize, from: Vec3, is_open: bool) -> Vec3 {
    let (near, side) =
        (bounds.nearest(from), |bit: usize| if index >> bit & 1 == 0 { bounds.min } else { bounds.max });
    let corner = Vec3::new(side(0).x, side(1).y, side(2).z);
    match index {
        0..4 if is_open => corner.with_z(near.z),
        0..4 => corner.with_z(bounds.centre().z.min(from.z + 48.0)),
        4..12 => corner,
        _ if index & 2 == 0 => corner.with_y(near.y),
        _ => corner.with_x(near.x).with_y(side(0).y),
    }
}

impl<F: Fn(&Link) -> bool> Detours<'_, F> {
    /// Bends a plan round the boxes. The error is a box that there is no way round.
    pub fn apply(&self, plan: &mut Plan) -> Result<(), Aabb> {
        let (mut index, mut detours) = (0, 0);
        while let Some(step) = plan.steps.get(index) {
            let from = index.checked_sub(1).map_or(plan.start, |before| plan.steps[before].place);
            if let Some(passage) = step.passage(self.map).filter(|passage| !passage.manoeuvre.has_deck()) {
                let (takeoff, end) = (passage.manoeuvre.takeoff, step.place.point);
                let is_direct = passage.manoeuvre.aims.len() == 1;
                let lines = [(from.point, takeoff), (if is_direct { takeoff } else { end }, end)];
                lines.into_iter().find_map(|(a, b)| self.first_across(a, b)).map_or(Ok(()), Err)?;
            } else if let Some(blocker) =
                self.first_in_way(from, step.place).filter(|_| matches!(step.act, Act::Move))
            {
                detours += 1;
                index += self
                    .go_round(plan, index, from, blocker)
                    .filter(|_| detours <= MAX_DETOURS)
                    .ok_or(blocker)?;
                continue;
            }
            index += 1;
        }
        Ok(())
    }

    fn first_across(&self, from: Vec3, to: Vec3) -> Option<Aabb> {
        self.boxes.iter().copied().find(|bounds| bounds.entered_by(from, to).is_some())
    }

    /// A move follows the floor up and down, so it meets a box if it does as seen from above, at that height.
    fn first_in_way(&self, from: Place, to: Place) -> Option<Aabb> {
        if self.map.area(from.area).class.open {
            return self.first_across(from.point, to.point);
        }
        let meets = self.boxes.iter().filter_map(|&bounds| {
            let share = Aabb::column(flat(bounds.min), flat(bounds.max)).entered_by(from.point, to.point)?;
            let (Ok(there) | Err(there)) =
                self.map.walk_line(from, flat(from.point.lerp(to.point, share)), |_, _| true);
            (bounds.min.z..bounds.max.z).contains(&there.point.z).then_some((share, bounds))
        });
        meets.min_by(|a, b| a.0.total_cmp(&b.0)).map(|first| first.1)
    }

    fn is_clear(&self, from: Place, to: Place) -> bool {
        self.first_in_way(from, to).is_none() && self.map.goes_straight(from, to.point, &self.crosses)
    }

    /// Replaces the moves from `index` on, as far as the first that ends in the open. Gives the number put in.
    fn go_round(&self, plan: &mut Plan, index: usize, from: Place, blocker: Aabb) -> Option<usize> {
        let moves = plan.steps[index..].iter().take_while(|step| matches!(step.act, Act::Move));
        let is_free = |step: &Step| {
            !self.boxes.iter().any(|bounds| bounds.padded(Vec3::splat(0.4)).contains(step.place.point))
        };
        let last = index + moves.clone().position(is_free).or_else(|| moves.count().checked_sub(1))?;
        let mut to = plan.steps[last].place;
        if !is_free(&plan.steps[last]) {
            // Only the plan's very end may be given up, for the nearest place beside the box.
            to = self.beside(to, from).filter(|_| last + 1 == plan.steps.len())?;
        }
        let mut corners = self.corners_near(blocker, from);
        corners.extend([to, from]);
        let path = self.shortest(&corners, index == 0)?;

        let (kind, toll) =
            (plan.steps[last].kind, 1.0 / self.map.area(to.area).class.speed(self.map.physique()));
        plan.steps.drain(index..=last);
        let mut before = from;
        for (at, &place) in (index..).zip(&path) {
            plan.steps.insert(
                at,
                Step { place, kind, seconds: place.point.distance(before.point) * toll, act: Act::Move },
            );
            before = place;
        }
        for (_, step) in plan.gates.iter_mut().filter(|gate| gate.1 >= index) {
            *step = (*step).max(last) - last + index + path.len() - 1;
        }
        Some(path.len())
    }

    /// The free place beside the box that holds `inside`: the nearest to it, or of two as near, to `from`.
    fn beside(&self, inside: Place, from: Place) -> Option<Place> {
        let bounds =
            self.boxes.iter().find(|bounds| bounds.padded(Vec3::splat(0.4)).contains(inside.point))?;
        let bounds = bounds.padded(Vec3::splat(MARGINS[1]));
        let sides = (0..2).flat_map(|axis| {
            [bounds.min, bounds.max].map(|side| {
                let mut point = inside.point;
                point[axis] = side[axis];
                point
            })
        });
        let order =
            |place: &Place| place.point.distance(inside.point) + 0.05 * place.point.distance(from.point);
        sides.filter_map(|point| self.free_place(point, inside)).min_by(|a, b| order(a).total_cmp(&order(b)))
    }

    fn free_place(&self, point: Vec3, like: Place) -> Option<Place> {
        let class = &self.map.area(like.area).class;
        let is_alike =
            |area: &crate::nav::Area| area.class.open == class.open && area.class.deck == class.deck;
        let place = self.map.holding(point, is_alike);
        let place = place.or_else(|| self.map.nearest(point + Vec3::Z * 24.0, 0.01, 72.0, is_alike))?;
        (!self.boxes.iter().any(|bounds| bounds.contains(place.point))).then_some(place)
    }

    /// The places where a way round might bend.
    fn corners_near(&self, blocker: Aabb, from: Place) -> SmallVec<[Place; MAX_CORNERS + 2]> {
        let (map, around) = (self.map, blocker.padded(Vec3::splat(NEIGHBOURHOOD)));
        let is_open = map.area(from.area).class.open;
        let mut corners: SmallVec<[Place; MAX_CORNERS + 2]> = SmallVec::new();
        let mut add = |place: Option<Place>| {
            let is_new =
                |place: &Place| corners.iter().all(|known| known.point.distance_squared(place.point) > 4.0);
            corners.extend(place.filter(is_new).filter(|_| corners.len() < MAX_CORNERS));
        };
        let others = self.boxes.iter().filter(|&&other| other != blocker && other.overlaps(around));
        for bounds in [&blocker].into_iter().chain(others) {
            for corner in 0..if is_open { 20 } else { 4 } {
                add(MARGINS.into_iter().find_map(|margin| {
                    self.free_place(
                        bend_of(bounds.padded(Vec3::splat(margin)), corner, from.point, is_open),
                        from,
                    )
                }));
            }
        }
        map.areas_near(blocker.padded(Vec3::splat(NEIGHBOURHOOD * 0.5)), |area, _| {
            for link in map.exits(area).map(|link| map.link(link)) {
                if let Way::Edge { left, right } = link.way
                    && around.contains(left)
                {
                    let end = map.place_in(area, left.move_towards(right.midpoint(left), MARGINS[0]));
                    add(self.free_place(map.cleared(end).point, from));
                }
            }
        });
        corners
    }

    /// The way from the last of `corners` to the last but one, without its start.
    fn shortest(&self, corners: &[Place], starts_now: bool) -> Option<SmallVec<[Place; 16]>> {
        let (start, end) = (corners.len() - 1, corners.len() - 2);
        // Each corner's distance, the corner before it, and whether it is settled.
        let mut ways = [(f32::MAX, start, false); MAX_CORNERS + 2];
        ways[start].0 = 0.0;
        loop {
            let estimate =
                |corner: usize| ways[corner].0 + corners[corner].point.distance(corners[end].point);
            let open = (0..corners.len()).filter(|&corner| !ways[corner].2 && ways[corner].0 < f32::MAX);
            let here = open.min_by(|&a, &b| estimate(a).total_cmp(&estimate(b)))?;
            if here == end {
                break;
            }
            ways[here].2 = true;
            for next in 0..start {
                let leg = corners[next].point - corners[here].point;
                let turns_back = here == start && starts_now && leg.dot(self.velocity) < 0.0;
                let distance = ways[here].0 + leg.length() + if turns_back { TURNING_BACK } else { 0.0 };
                if distance < ways[next].0 && self.is_clear(corners[here], corners[next]) {
                    ways[next] = (distance, here, false);
                }
            }
        }
        let back = std::iter::successors(Some(end), |&corner| {
            Some(ways[corner].1).filter(|&before| before != start)
        });
        let mut path: SmallVec<[Place; 16]> = back.map(|corner| corners[corner]).collect();
        path.reverse();
        Some(path)
    }
}
