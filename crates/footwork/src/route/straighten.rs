//! Turns a row of touching areas into the few corners of a taut path.

use glam::Vec3;
use smallvec::SmallVec;

use super::Rules;
use crate::geometry::flat;
use crate::nav::{Link, Map, Place, Way};

/// Room for all but the longest paths, with no allocation.
type Corners = SmallVec<[Place; 256]>;

const HAIRPIN_WIDTH: f32 = 6.0;

/// The corners of a walk, clear of walls and edges. The last is `to`.
pub(super) fn over_floor(map: &Map, from: Place, corridor: &[&Link], to: Place, rules: &Rules) -> Corners {
    let mut path = funnel(from, corridor, to);
    let dearest =
        corridor.iter().map(|link| rules.toll(map, link.to)).fold(rules.toll(map, from.area), f32::max);
    let is_used =
        |link: &Link| corridor.iter().any(|used| map.area(used.to).class == map.area(link.to).class);
    let is_plain =
        |link: &Link| map.area(link.to).class.gates.is_empty() && rules.toll(map, link.to) <= dearest;
    let walks = |from: Place, to: Place| {
        map.walks_to(from, to.point, |link, _| rules.crosses(map, link) && (is_plain(link) || is_used(link)))
    };
    let is_uniform = corridor.iter().all(|link| rules.toll(map, link.to) == rules.toll(map, from.area));
    // The row of areas was one of many, so a corner may stand on open floor.
    let mut index = 1;
    while index + 1 < path.len() {
        let stays_cheap = || {
            let cheapest = rules.toll(map, path[index - 1].area);
            map.walks_to(path[index - 1], path[index + 1].point, |link, _| {
                rules.toll(map, link.to) <= cheapest
            })
        };
        if walks(path[index - 1], path[index + 1]) && (is_uniform || stays_cheap()) {
            path.remove(index);
            index = (index - 1).max(1);
        } else {
            index += 1;
        }
    }
    let mut corners = Corners::new();
    for (index, &corner) in path.iter().enumerate().skip(1) {
        let (before, Some(&after)) = (corners.last().copied().unwrap_or(from), path.get(index + 1)) else {
            break;
        };
        let cleared =
            Some(map.cleared(corner)).filter(|&cleared| walks(before, cleared) && walks(cleared, after));
        let corner = cleared.unwrap_or(corner);
        // A hairpin is taken as two corners, or it would be walked along the very edge that it turns round.
        let [coming, going] = [corner.point - before.point, after.point - corner.point]
            .map(|leg| flat(leg).normalize_or_zero());
        let across = coming.perp() * coming.perp_dot(going).signum();
        let pair = (coming.dot(going) < -0.7)
            .then(|| [-across, across].map(|side| map.walk_on(corner, side, HAIRPIN_WIDTH, 1.0)));
        match pair.filter(|&[near, far]| walks(before, near) && walks(near, far) && walks(far, after)) {
            Some(pair) => corners.extend(pair),
            None => corners.push(corner),
        }
    }
    corners.push(to);
    corners
}

/// The shortest path through a row of edges, from `from` to `to` inclusive.
fn funnel(from: Place, corridor: &[&Link], to: Place) -> Corners {
    // Each edge's left and right ends, drawn in a little so that a line through them is surely over the floor.
    let ends = |index: usize| match corridor.get(index).map(|link| (link.way, link.to)) {
        Some((Way::Edge { left, right }, area)) => {
            let inset = (right - left) * (1.0 / flat(right - left).length()).min(0.5);
            [left + inset, right - inset].map(|point| Place { area, point })
        }
        _ => [to; 2],
    };
    let mut path = Corners::from_slice(&[from]);
    let (mut apex, mut sides, mut index) = (from, [(from, 0); 2], 0);
    while index <= corridor.len() {
        let turn = |a: Place, b: Place| flat(a.point - apex.point).perp_dot(flat(b.point - apex.point));
        let mut bend = None;
        for (side, inward) in [(0, -1.0), (1, 1.0)] {
            let end = ends(index)[side];
            if bend.is_some() || turn(sides[side].0, end) * inward < 0.0 {
                continue;
            }
            if turn(sides[1 - side].0, end) * inward > 0.0 {
                bend = Some(sides[1 - side]);
            } else {
                sides[side] = (end, index);
            }
        }
        if let Some((corner, at)) = bend {
            path.push(corner);
            (apex, sides, index) = (corner, [(corner, at); 2], at);
        }
        index += 1;
    }
    path.push(to);
    path
}

/// The corners of a swim or a flight. The last is `to`.
pub(super) fn through_windows(
    map: &Map,
    from: Place,
    corridor: &[&Link],
    to: Place,
    rules: &Rules,
) -> Corners {
    let mut path = Corners::from_slice(&[from]);
    for link in corridor {
        path.push(Place { area: link.to, point: map.crossing(link, path[path.len() - 1].point).0 });
    }
    path.push(to);
    for pass in 0..6 {
        for step in 0..corridor.len() {
            let index = if pass % 2 == 0 { corridor.len() - step } else { step + 1 };
            let (before, after) = (path[index - 1].point, path[index + 1].point);
            let (near, far) = (before.distance(path[index].point), after.distance(path[index].point));
            let taut: Vec3 = before.lerp(after, near / (near + far).max(1e-6));
            path[index].point = map.crossing(corridor[index - 1], taut).0;
        }
    }
    let mut corners = Corners::new();
    let mut anchor = from;
    for index in 1..path.len() {
        let is_open =
            |next: &Place| map.open_line(anchor, next.point, |link| rules.crosses(map, link)).is_ok();
        if !path.get(index + 1).is_some_and(is_open) {
            anchor = path[index];
            corners.push(anchor);
        }
    }
    corners
}
