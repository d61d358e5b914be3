//! Walks from one floor to the next.

use glam::{Vec2, Vec3};

use super::{Link, toll_of_doors};
use crate::export::Plan;
use crate::export::rooms::Site;
use crate::geometry::{flat, nearest_on_segment};
use crate::nav::{Place, Way};
use crate::travel::LinkKind;

/// A walk ends this far over the edge.
const STRIDE: f32 = 5.0;
/// Of two ways between the same rooms, one that is nearer than this to the other is left out.
const SPACING: f32 = 40.0;
/// A bot overshoots a corner by a body's width, so each distance from a deadly edge costs the second number.
const BRINK_TOLLS: [(f32, f32); 3] = [(6.0, 3.0), (14.0, 1.0), (28.0, 0.25)];
const LEDGE_TOLLS: [(f32, f32); 3] = [(4.0, 1.0), (12.0, 0.3), (28.0, 0.1)];
const NARROW: f32 = 6.0;

pub(super) fn find(plan: &Plan) -> Vec<Link> {
    let map = plan.map;
    let mut found: Vec<(f32, Link)> = Vec::new();
    for link in map.graph.links.iter().filter(|link| !plan.over[link.from as usize].is_empty()) {
        if let Way::Edge { left, right } = link.way {
            found.extend(across(plan, link.from, left, right));
        }
    }
    for room in plan.over.iter().filter(|rooms| rooms.len() > 1).flat_map(Clone::clone) {
        found.extend(out_of_part(plan, room));
    }
    found.sort_by(|a, b| (a.1.from, a.1.to).cmp(&(b.1.from, b.1.to)).then(b.0.total_cmp(&a.0)));
    let mut links: Vec<Link> = Vec::new();
    for group in found.chunk_by(|a, b| (a.1.from, a.1.to) == (b.1.from, b.1.to)) {
        let first = links.len();
        for &(width, link) in group {
            if width * 4.0 >= group[0].0
                && links[first..].iter().all(|kept| kept.start.distance(link.start) > SPACING)
            {
                links.push(link);
            }
        }
    }
    links
}

/// The link over an edge of an area, with the edge's width. It passes over slivers, which a bot would never notice.
fn across(plan: &Plan, area: u32, left: Vec3, right: Vec3) -> Option<(f32, Link)> {
    let (map, width) = (plan.map, flat(left - right).length());
    let (middle, onward) = (left.midpoint(right), -flat(left - right).perp() / width);
    let cleared = flat(middle) + map.clearance(Place { area, point: middle });
    let start = nearest_on_segment(left.lerp(right, 0.2), right.lerp(left, 0.2), cleared);
    let before = map.place_in(area, start - onward.extend(0.0) * 0.05);
    let end = match map.walk_line(before, flat(start) + onward * STRIDE, |_, _| true) {
        Ok(end) => end,
        Err(end) => Place { point: end.point.midpoint(start), ..end },
    };
    let from = plan.room_over(Place { area, point: start - onward.extend(0.0) })?;
    let to = plan.room_over(end).filter(|&to| to != from)?;

    let (here, beyond) = (&map.area(area).class, &map.area(end.area).class);
    let doors = toll_of_doors(plan, beyond.gates.iter().copied().filter(|gate| !here.gates.contains(gate)))?;
    let brink = BRINK_TOLLS.iter().find(|toll| map.has_brink_within(start, toll.0));
    let ledge = || LEDGE_TOLLS.iter().find(|toll| map.has_edge_within(start, toll.0));
    let risk = brink.or_else(ledge).map_or(0.0, |toll| toll.1);
    let bother =
        if width < NARROW { 0.15 } else { 0.0 } + if beyond.crouch && !here.crouch { 1.0 } else { 0.0 };
    let link = Link::new(LinkKind::Walk, (from, start), (to, end.point));
    Some((width, Link { seconds: doors + risk + bother, ..link }))
}

/// The links both ways over the sides of a room that is only a part of its area.
fn out_of_part(plan: &Plan, room: u32) -> Vec<(f32, Link)> {
    let (room, mut links) = (&plan.rooms[room as usize], Vec::new());
    let Site::Floor(area) = room.site else { return links };
    for (side, corners) in room.shape.faces.iter().filter(|face| face.0.normal.z == 0.0) {
        let leftward: Vec2 = flat(side.normal).perp();
        let along = |corner: &Vec3| flat(*corner).dot(leftward);
        let corners = corners.iter().map(|corner| plan.map.nearest_in(area, corner.as_vec3()));
        let ends = [
            corners.clone().max_by(|a, b| along(a).total_cmp(&along(b))),
            corners.min_by(|a, b| along(a).total_cmp(&along(b))),
        ];
        let [Some(left), Some(right)] = ends else { continue };
        let parts = (left.distance(right) / (SPACING * 2.0)).ceil();
        for part in 0..parts as u32 {
            let [left, right] = [part, part + 1].map(|part| left.lerp(right, part as f32 / parts));
            let Some(out) = across(plan, area, left, right) else { continue };
            if let Site::Floor(beyond) = plan.rooms[out.1.to as usize].site {
                links.extend(across(plan, beyond, right, left));
            }
            links.push(out);
        }
    }
    links
}
