//! Turns a row of touching floors into the few corners of a taut path.

use glam::Vec2;

use super::Rules;
use super::corners::{Corner, Corners};
use crate::geometry::flat;
use crate::nav::{Link, Map, Opening, Place, Way};

const HAIRPIN_WIDTH: f32 = 6.0;
/// Corners this close together are those of two edges that meet at one point.
const SAME_POINT: f32 = 2.5;
/// A line may pass this far beyond the end of an edge.
const SLACK: f32 = 0.05;
/// A corner that is moved clear stays within this many areas of where it was.
const DRIFT: usize = 4;

/// The memory that straightening reuses.
#[derive(Debug, Clone, Default)]
pub(super) struct Straightener {
    corners: Corners,
    openings: Vec<Opening>,
    bends: Vec<Bend>,
}

#[derive(Debug, Clone, Copy)]
struct Bend {
    corner: Corner,
    /// The number of edges that are behind it.
    passed: usize,
}

/// A place on the path, with the number of edges behind it if it is in the row of areas.
#[derive(Clone, Copy)]
struct Stop {
    place: Place,
    passed: Option<usize>,
}

/// A row of floors.
struct Corridor<'a> {
    map: &'a Map,
    rules: &'a Rules,
    from: Place,
    openings: &'a [Opening],
    /// The greatest of its tolls.
    dearest: f32,
}

impl Bend {
    fn stop(&self) -> Stop {
        Stop { place: self.corner.place, passed: Some(self.passed) }
    }
}

impl Straightener {
    /// Gives `walk` each corner, clear of walls and edges, and then `to`. With each it says whether the floor is of
    /// one class all the way there. `walk` answers with the area that it got to.
    pub fn over_floor(
        &mut self,
        map: &Map,
        rules: &Rules,
        [from, to]: [Place; 2],
        links: &[u32],
        mut walk: impl FnMut(Place, bool) -> u32,
    ) {
        self.openings.clear();
        self.openings.reserve(256);
        self.openings.extend(links.iter().map(|&link| opening_of(map, rules, link)));
        let toll = rules.toll(map, from.area);
        let changes = self.openings.iter().filter(|edge| !edge.is_plain || !rules.dearer.is_empty());
        let dearest = changes.map(|edge| rules.toll(map, edge.to)).fold(toll, f32::max);
        let (corridor, bends) =
            (Corridor { map, rules, from, openings: &self.openings, dearest }, &mut self.bends);
        bends.clear();
        bends.reserve(64);
        bends.push(Bend { corner: Corner::at(from), passed: 0 });
        funnel(flat(from.point), corridor.openings, flat(to.point), |edge, side, spot| {
            bends.push(Bend { corner: self.corners.get(map, links[edge], side, spot), passed: edge + 1 });
        });
        bends.push(Bend { corner: Corner::at(to), passed: links.len() });
        corridor.cut_corners(bends);

        let (mut before, mut area) = (bends[0].stop(), from.area);
        let mut go_to = |before: &mut Stop, stop: Stop, is_inside: bool| {
            let is_plain = is_inside && area == before.place.area && corridor.is_plain(*before, stop);
            (area, *before) = (walk(stop.place, is_plain), stop);
        };
        for pair in bends[1..].windows(2) {
            let (bend, after) = (pair[0], pair[1].stop());
            let cleared = corridor.stop_at(bend.corner.cleared, bend.passed);
            let mut is_inside = corridor.holds(before, cleared);
            let is_clear = bend.corner.is_in_the_open()
                || (is_inside || corridor.walks_out(before, cleared)) && corridor.walks(cleared, after);
            let corner = if is_clear { cleared } else { bend.stop() };
            is_inside = if is_clear { is_inside } else { corridor.holds(before, corner) };
            match corridor.hairpin(before, corner, after, bend.passed) {
                Some(pair) => pair.into_iter().for_each(|stop| go_to(&mut before, stop, false)),
                None => go_to(&mut before, corner, is_inside),
            }
        }
        let end = bends[bends.len() - 1].stop();
        let is_inside = corridor.holds(before, end);
        go_to(&mut before, end, is_inside);
    }
}

/// Between floors that cost the same, the whole of an edge may be used, unless a part of it is closed. Elsewhere the
/// search chose its part.
fn opening_of(map: &Map, rules: &Rules, index: u32) -> Opening {
    let whole = map.network().openings[index as usize];
    if whole.is_plain && rules.dearer.is_empty() && rules.closed.is_empty() {
        return whole;
    }
    let is_partly_closed = |from: u32, to: u32| {
        map.exits(from).any(|part| map.link(part).to == to && rules.closed.binary_search(&part).is_ok())
    };
    match *map.link(index) {
        Link { from, to, way: Way::Edge { left, right }, .. }
            if rules.toll(map, from) != rules.toll(map, to) || is_partly_closed(from, to) =>
        {
            Opening { to, is_plain: whole.is_plain, ..Opening::between(flat(left), flat(right)) }
        }
        _ => whole,
    }
}

impl Corridor<'_> {
    fn area(&self, passed: usize) -> u32 {
        passed.checked_sub(1).map_or(self.from.area, |edge| self.openings[edge].to)
    }

    fn stop_at(&self, place: Place, near: usize) -> Stop {
        let mut nearby = near.saturating_sub(DRIFT)..=(near + DRIFT).min(self.openings.len());
        let is_there = |passed: &usize| self.area(*passed) == place.area;
        Stop { place, passed: Some(near).filter(is_there).or_else(|| nearby.find(is_there)) }
    }

    fn edges_between(&self, from: Stop, to: Stop) -> Option<&[Opening]> {
        self.openings.get(from.passed?..to.passed?)
    }

    /// Whether a straight line stays in the row.
    fn holds(&self, from: Stop, to: Stop) -> bool {
        let (start, along) = (flat(from.place.point), flat(to.place.point - from.place.point));
        let slack = SLACK * along.abs().max_element();
        self.edges_between(from, to).is_some_and(|edges| {
            edges.iter().all(|edge| {
                along.perp_dot(edge.left - start).min((edge.right - start).perp_dot(along)) >= -slack
            })
        })
    }

    fn is_plain(&self, from: Stop, to: Stop) -> bool {
        self.edges_between(from, to).is_some_and(|edges| edges.iter().all(|edge| edge.is_plain))
    }

    fn walks(&self, from: Stop, to: Stop) -> bool {
        self.holds(from, to) || self.walks_out(from, to)
    }

    fn walks_out(&self, from: Stop, to: Stop) -> bool {
        self.walks_out_within(from, to, self.dearest)
    }

    /// Whether a line that leaves the row can be walked, with no toll over `most` and no door of its own.
    fn walks_out_within(&self, from: Stop, to: Stop, most: f32) -> bool {
        let (map, rules) = (self.map, self.rules);
        let is_used =
            |area: u32| self.openings.iter().any(|edge| map.area(edge.to).class == map.area(area).class);
        map.walks_to(from.place, to.place.point, |link, _| {
            rules.toll(map, link.to) <= most
                && rules.crosses(map, link)
                && (map.area(link.to).class.gates.is_empty() || is_used(link.to))
        })
    }

    /// The row of areas was one of many, so a corner may stand on open floor.
    fn cut_corners(&self, bends: &mut Vec<Bend>) {
        let (mut kept, last) = (0, bends.len() - 1);
        for index in 1..=last {
            while kept > 0 && self.is_needless(bends[kept - 1].stop(), bends[kept], bends[index].stop()) {
                kept -= 1;
            }
            kept += 1;
            bends[kept] = bends[index];
        }
        bends.truncate(kept + 1);
    }

    fn is_needless(&self, before: Stop, bend: Bend, after: Stop) -> bool {
        if bend.corner.is_in_the_open() {
            return self.walks_out_within(before, after, self.rules.toll(self.map, before.place.area));
        }
        let is_beside = |other: Stop| {
            flat(other.place.point - bend.corner.place.point).length_squared() < SAME_POINT * SAME_POINT
        };
        (is_beside(before) || is_beside(after)) && self.holds(before, after)
    }

    /// A hairpin is taken as two corners, or it would be walked along the very edge that it turns round.
    fn hairpin(&self, before: Stop, corner: Stop, after: Stop, passed: usize) -> Option<[Stop; 2]> {
        let legs =
            [corner.place.point - before.place.point, after.place.point - corner.place.point].map(flat);
        let [coming, going] = (legs[0].dot(legs[1]) < 0.0).then(|| legs.map(Vec2::normalize_or_zero))?;
        let across = (coming.dot(going) < -0.7).then(|| coming.perp() * coming.perp_dot(going).signum())?;
        let [near, far] = [-across, across]
            .map(|side| self.stop_at(self.map.walk_on(corner.place, side, HAIRPIN_WIDTH, 1.0), passed));
        (self.walks(before, near) && self.walks(near, far) && self.walks(far, after)).then_some([near, far])
    }
}

/// Gives `bend` the edge, its end and the spot at which the shortest path through a row of edges turns, in order.
/// The ends are drawn in a little, so that a line through them is surely over the floor.
fn funnel(from: Vec2, edges: &[Opening], to: Vec2, mut bend: impl FnMut(usize, usize, Vec2)) {
    let (mut apex, mut index) = (from, 0);
    // Each side's end as seen from the apex, the spot itself, and its edge.
    let [mut left, mut right] = [(Vec2::ZERO, from, 0); 2];
    while index <= edges.len() {
        let [new_left, new_right] =
            edges.get(index).map_or([to; 2], |edge| [edge.left + edge.inset, edge.right - edge.inset]);
        let (to_left, to_right) = (new_left - apex, new_right - apex);
        let turn = if right.0.perp_dot(to_left) < 0.0 && left.0.perp_dot(to_left) <= 0.0 {
            Some((1, right))
        } else {
            if left.0.perp_dot(to_left) <= 0.0 {
                left = (to_left, new_left, index);
            }
            let narrows = right.0.perp_dot(to_right) >= 0.0;
            let crosses = narrows && left.0.perp_dot(to_right) > 0.0;
            if narrows && !crosses {
                right = (to_right, new_right, index);
            }
            crosses.then_some((0, left))
        };
        if let Some((side, (_, spot, edge))) = turn {
            if edge == edges.len() {
                return;
            }
            bend(edge, side, spot);
            (apex, index) = (spot, edge);
            [left, right] = [(Vec2::ZERO, spot, edge); 2];
        }
        index += 1;
    }
}
