//! Finds where the floor that a body can reach comes nearest to joining the floor that leads to its goal.

use glam::Vec3;

use super::reason::{NoRoute, Obstacle};
use super::{Rules, Table};
use crate::geometry::{Aabb, flat, nearest_on_segment};
use crate::nav::{Map, Place, Rim, RimKind};

/// Floors farther apart than this are not compared.
const REACH: f32 = 1024.0;
const THICKEST_WALL: f32 = 320.0;
/// A proven jump leaves this much of its reach unused.
const JUMP_MARGIN: f32 = 20.0;
const MAX_TRIALS: usize = 4096;

struct Miss {
    obstacle: Obstacle,
    position: Vec3,
    by: f32,
}

/// Which areas a body can get to from any of `starts`.
pub(super) fn reachable(map: &Map, starts: impl IntoIterator<Item = u32>, rules: &Rules) -> Vec<bool> {
    let mut reached = vec![false; map.graph.areas.len()];
    let mut pending: Vec<u32> = starts.into_iter().collect();
    while let Some(area) = pending.pop() {
        if !std::mem::replace(&mut reached[area as usize], true) {
            pending.extend(
                map.exits(area).filter(|&link| rules.allows_link(map, link)).map(|link| map.link(link).to),
            );
        }
    }
    reached
}

pub(super) fn nearest_miss(map: &Map, from: Place, goal: Vec3, tables: &[Table], rules: &Rules) -> NoRoute {
    let reached = reachable(map, [from.area], rules);
    let leads_on = |area: u32| tables.iter().any(|table| table.leads_from(area));
    let leads: Vec<bool> =
        (0..reached.len() as u32).map(|area| !reached[area as usize] && leads_on(area)).collect();

    let (mut leaps, mut openings) = (Vec::new(), Vec::new());
    for rim in map.graph.rims.iter().filter(|rim| reached[rim.area as usize]) {
        map.areas_near(Aabb::new(rim.a, rim.b).padded(Vec3::splat(REACH)), |index, area| {
            if !leads[index as usize] || area.class.open {
                return;
            }
            let near = nearest_on_segment(rim.a, rim.b, flat(map.nearest_in(index, rim.a.midpoint(rim.b))));
            let far = map.nearest_in(index, near);
            leaps.extend(leap_miss(map, near, far).map(|miss| (miss, near, far)));
            let is_beyond = (0.0..THICKEST_WALL).contains(&flat(far - near).dot(rim.outward()));
            let is_level =
                (far.z - near.z).abs() < map.height_slack() && flat(far - near).length() < THICKEST_WALL;
            if rim.kind == RimKind::Wall
                && is_beyond
                && is_level
                && openings.last().is_none_or(|last| *last != rim)
            {
                openings.push(rim);
            }
        });
    }
    // The floor under an overhang, such as a table, has no rim there: only the overhang has.
    for rim in map.graph.rims.iter().filter(|rim| leads[rim.area as usize] && rim.kind != RimKind::Wall) {
        let far = rim.a.midpoint(rim.b);
        let beside = far + rim.outward().extend(0.0) * 0.5;
        map.areas_near(Aabb::new(beside, beside - Vec3::Z * REACH), |index, area| {
            if reached[index as usize] && !area.class.open {
                let near = map.nearest_in(index, beside);
                leaps.extend(leap_miss(map, near, far).map(|miss| (miss, near, far)));
            }
        });
    }
    let order = |miss: &Miss| miss.by + miss.position.distance(goal) * 0.01;
    leaps.sort_by(|a, b| order(&a.0).total_cmp(&order(&b.0)));
    let leap = leaps
        .into_iter()
        .take(MAX_TRIALS)
        .find(|&(_, near, far)| is_open_between(map, near, far))
        .map(|leap| leap.0);
    let openings = openings.into_iter().take(MAX_TRIALS / 16).filter_map(|rim| opening_in(map, rim, &leads));
    match leap.into_iter().chain(openings).min_by(|a, b| order(a).total_cmp(&order(b))) {
        Some(miss) => NoRoute::new(map, miss.obstacle, "ledge", miss.position, Some(miss.by)),
        None => {
            let points = (0..)
                .zip(&reached)
                .filter(|(_, reached)| **reached)
                .map(|(area, _)| map.nearest_in(area, goal));
            let nearest =
                points.min_by(|a, b| a.distance(goal).total_cmp(&b.distance(goal))).unwrap_or(from.point);
            NoRoute::new(map, Obstacle::CutOff, "", nearest, None)
        }
    }
}

/// By how much a leap falls short, if it does.
fn leap_miss(map: &Map, near: Vec3, far: Vec3) -> Option<Miss> {
    let physique = map.physique();
    let (gap, rise) = (flat(far - near).length(), far.z - near.z);
    let reach = physique.jump_reach(rise.min(physique.climb_height() - 0.01)).unwrap_or(0.0);
    let (too_wide, too_high) = (gap - (reach - JUMP_MARGIN).max(1.0), rise - physique.climb_height());
    match (too_wide > 0.0, too_high > 0.0) {
        (false, true) => Some(Miss { obstacle: Obstacle::LedgeTooHigh, position: far, by: too_high }),
        (true, false) => Some(Miss { obstacle: Obstacle::GapTooWide, position: near, by: too_wide }),
        _ => None,
    }
}

/// Whether nothing but height or distance parts two places.
fn is_open_between(map: &Map, near: Vec3, far: Vec3) -> bool {
    let top = near.z.max(far.z) + map.height_slack();
    let path = [near + Vec3::Z * 8.0, near.with_z(top), far.with_z(top), far + Vec3::Z * 8.0];
    path.windows(2).all(|leg| free_distance(map, leg[0], leg[1]) >= leg[0].distance(leg[1]))
}

fn free_distance(map: &Map, from: Vec3, to: Vec3) -> f32 {
    let sweep = crate::level::Sweep::new(from, to, Aabb::at(Vec3::ZERO), 0.0);
    let hit = map.setting().level.fixed.sweep(&sweep, map.physique().solid_mask);
    if hit.started_inside { 0.0 } else { hit.fraction * from.distance(to) }
}

/// The hole in a wall that comes nearest to letting the body through to a floor that `leads` on.
fn opening_in(map: &Map, rim: &Rim, leads: &[bool]) -> Option<Miss> {
    let (physique, outward) = (map.physique(), rim.outward().extend(0.0));
    let (width, height) = (physique.half_width * 2.0, physique.crouched_top - physique.bottom);
    let (sideways, samples) = (outward.cross(Vec3::Z), (rim.a.distance(rim.b) / 4.0).ceil() as u32);
    let misses = (0..=samples).filter_map(|sample| {
        let origin = rim.a.lerp(rim.b, sample as f32 / samples as f32);
        let knee = origin + Vec3::Z * (physique.bottom + 4.0);
        let depth = free_distance(map, knee, knee + outward * THICKEST_WALL);
        let is_through = |distance: &f32| {
            map.holding(origin + outward * *distance, |_| true)
                .is_some_and(|place| leads[place.area as usize])
        };
        let distances = (1..(depth / 4.0) as u32).map(|part| part as f32 * 4.0);
        let length = distances.clone().find(is_through)?;
        let shortfalls = distances.take_while(|&distance| distance < length).flat_map(|distance| {
            let point = knee + outward * distance;
            let room = |axis: Vec3| {
                free_distance(map, point, point + axis * 256.0)
                    + free_distance(map, point, point - axis * 256.0)
            };
            let position = origin + outward * distance;
            [
                (Obstacle::OpeningTooNarrow, width - room(sideways)),
                (Obstacle::OpeningTooLow, height - room(Vec3::Z)),
            ]
            .map(|(obstacle, by)| Miss { obstacle, position, by })
        });
        shortfalls
            .max_by(|a, b| a.by.total_cmp(&b.by))
            .filter(|miss| miss.by > -0.5)
            .map(|miss| Miss { by: miss.by.max(0.5), ..miss })
    });
    misses.min_by(|a, b| a.by.total_cmp(&b.by))
}
