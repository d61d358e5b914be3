//! Swims from one water to the next, and the ways in and out at a shore.

use glam::{DVec3, Vec3};

use super::Link;
use crate::export::Plan;
use crate::export::fill::swims_to;
use crate::export::rooms::Site;
use crate::geometry::{Aabb, flat};
use crate::level::Mask;
use crate::nav::{RimKind, Way};
use crate::travel::LinkKind;

/// A swimmer makes for a link's start and nothing else, so that has to be in the next room, by one of these.
const DEPTHS: [f32; 2] = [8.0, 1.0];
const SHORE_SPACING: f32 = 96.0;

/// A point where two waters meet, and the direction from the first into the second.
struct Gap {
    rooms: [u32; 2],
    point: Vec3,
    onward: Vec3,
}

pub(super) fn find(plan: &Plan) -> Vec<Link> {
    let mut gaps = gaps(plan);
    // High is better than low: the bed is rough, and the air is above.
    let detour = |gap: &Gap| {
        let [a, b] = gap.rooms.map(|room| plan.rooms[room as usize].centre);
        gap.point.distance(a.midpoint(b)) - gap.point.z * 0.5
    };
    gaps.sort_by(|a, b| a.rooms.cmp(&b.rooms).then(detour(a).total_cmp(&detour(b))));
    let mut links = shores(plan);
    for group in gaps.chunk_by(|a, b| a.rooms == b.rooms) {
        let Some((gap, toll)) =
            [(10.0, 0.0), (4.0, 0.3), (0.0, 1.5)].into_iter().find_map(|(margin, toll)| {
                Some((group.iter().take(48).find(|gap| is_passable(plan, gap, margin))?, toll))
            })
        else {
            continue;
        };
        for (from, to, onward) in
            [(gap.rooms[0], gap.rooms[1], gap.onward), (gap.rooms[1], gap.rooms[0], -gap.onward)]
        {
            let points = DEPTHS.map(|depth| gap.point + onward * depth);
            let end = points.into_iter().find(|&point| plan.room_at(point) == Some(to)).unwrap_or(points[1]);
            links.push(Link { seconds: toll, ..Link::new(LinkKind::Swim, (from, end), (to, end)) });
        }
    }
    links
}

fn water_at(plan: &Plan, point: Vec3) -> Option<u32> {
    plan.room_at(point).filter(|&room| plan.rooms[room as usize].site == Site::Water)
}

fn is_passable(plan: &Plan, gap: &Gap, margin: f32) -> bool {
    let (map, physique) = (plan.map, plan.map.physique());
    let hull = physique.standing.padded(Vec3::splat(margin)).shifted(gap.point);
    // Just under the surface, a bot bobs out and loses its way.
    let (solids, overhead) = (&map.setting().level.fixed, Aabb::at(gap.point + Vec3::Z * margin));
    (margin == 0.0 || solids.any_overlaps(overhead, Mask::WATER))
        && !solids.any_overlaps(hull, physique.solid_mask)
        && gap.rooms.iter().all(|&room| swims_to(map, plan.rooms[room as usize].centre, gap.point))
}

/// Points on the rooms' faces, and the compiler's own windows, which find the narrow ways.
fn gaps(plan: &Plan) -> Vec<Gap> {
    let mut gaps = Vec::new();
    let mut probe = |point: Vec3, onward: Vec3| {
        let rooms = [-1.0, 1.0].map(|side| water_at(plan, point + onward * side));
        match rooms {
            [Some(a), Some(b)] if a < b => gaps.push(Gap { rooms: [a, b], point, onward }),
            [Some(a), Some(b)] if a > b => gaps.push(Gap { rooms: [b, a], point, onward: -onward }),
            _ => {}
        }
    };
    for (side, corners) in
        plan.rooms.iter().filter(|room| room.site == Site::Water).flat_map(|room| &room.shape.faces)
    {
        let middle = corners.iter().sum::<DVec3>() / corners.len() as f64;
        let spread = corners.iter().flat_map(|&corner| [0.4, 0.8].map(|share| middle.lerp(corner, share)));
        spread.chain([middle]).for_each(|point| probe(point.as_vec3(), side.normal));
    }
    for link in plan.map.graph.links.iter().filter(|link| link.from < link.to) {
        if let Way::Window(window) = link.way {
            probe(window.centre(), Vec3::AXES[window.size().min_position()]);
        }
    }
    gaps
}

/// Where a floor goes on under water.
fn shores(plan: &Plan) -> Vec<Link> {
    let (map, mut links) = (plan.map, Vec::<Link>::new());
    let is_shore = |rim: &&crate::nav::Rim| rim.kind != RimKind::Wall && map.area(rim.area).class.wade;
    for rim in map.graph.rims.iter().filter(is_shore) {
        let (outward, parts) = (rim.outward(), (flat(rim.b - rim.a).length() / SHORE_SPACING).ceil());
        for part in 0..parts as u32 {
            let edge = map.place_in(rim.area, rim.a.lerp(rim.b, (part as f32 + 0.5) / parts));
            let afloat = [12.0, 3.0].map(|distance| edge.point + (outward * distance).extend(0.0));
            let water = afloat.into_iter().find_map(|point| {
                let point = [point, point - Vec3::Z * 4.0]
                    .into_iter()
                    .find(|&point| water_at(plan, point).is_some())?;
                Some((water_at(plan, point)?, point))
            });
            let ashore = map.walk_on(edge, -outward, 12.0, 1.0);
            let (Some(water), Some(floor), Some(dry)) = (water, plan.room_over(edge), plan.room_over(ashore))
            else {
                continue;
            };
            let is_known = |link: &Link| {
                (link.from, link.to) == (floor, water.0) && link.end.distance(water.1) < SHORE_SPACING
            };
            if links.iter().rev().take(32).any(is_known) {
                continue;
            }
            links.push(Link::new(LinkKind::Walk, (floor, edge.point), water));
            // A swimmer cannot step up, so it needs a bed that slopes to the shore.
            let bed = map.floor_under(edge.point + (outward * 2.0).extend(0.0));
            if bed.is_some_and(|bed| bed.z > map.floor_under(edge.point).unwrap_or(edge.point).z - 3.0) {
                let start = ashore.point + Vec3::Z * 4.0;
                links
                    .push(Link { seconds: 0.2, ..Link::new(LinkKind::Swim, (water.0, start), (dry, start)) });
            }
        }
    }
    links
}
