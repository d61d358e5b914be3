//! The places along ledges that links are tried from, and the areas in reach of each.

use glam::{Vec2, Vec3};

use crate::geometry::{Aabb, flat, nearest_on_segment};
use crate::nav::{Map, Place, Rim, RimKind, Tile};

const SITE_SPACING: f32 = 48.0;
/// Only a straight run off a ledge is tried for a longer fall.
const DEEPEST_AIMED_FALL: f32 = 1024.0;
pub(super) const RUN_UP_SECONDS: f32 = 0.15;

/// A short stretch of rim.
#[derive(Clone, Copy)]
pub(super) struct Site {
    pub place: Place,
    pub ends: [Vec3; 2],
    pub outward: Vec2,
}

/// An area that a leap from a site might reach.
pub(super) struct Target {
    /// Its nearest point.
    pub place: Place,
    pub takeoff: Vec3,
    pub seconds: f32,
}

pub(super) fn sites(map: &Map, tile: &Tile) -> Vec<Site> {
    let first_of = |area: u32| map.graph.rims.partition_point(|rim| rim.area < area);
    let rims = &map.graph.rims[first_of(tile.areas.start)..first_of(tile.areas.end)];
    let mut rims: Vec<&Rim> = rims
        .iter()
        .filter(|rim| rim.kind != RimKind::Wall && map.area(rim.area).class.deck.is_none())
        .collect();
    // Long rims go first: they make the plainest links.
    rims.sort_by(|a, b| b.a.distance_squared(b.b).total_cmp(&a.a.distance_squared(a.b)));
    let mut sites: Vec<Site> = Vec::new();
    for rim in rims {
        let (parts, outward) = ((rim.a.distance(rim.b) / SITE_SPACING).ceil() as u32, rim.outward());
        for part in 0..parts {
            let part = (part + parts / 2) % parts;
            let ends = [part, part + 1].map(|part| rim.a.lerp(rim.b, part as f32 / parts as f32));
            let point = ends[0].midpoint(ends[1]);
            let is_alike =
                |site: &Site| site.place.point.distance(point) < 20.0 && site.outward.dot(outward) > 0.6;
            let place = map.place_in(rim.area, point);
            let room = map.walk_line(place, flat(point) - outward * 1.5, |_, _| true);
            if room.is_ok() && !sites.iter().any(is_alike) {
                sites.push(Site { place, ends, outward });
            }
        }
    }
    sites
}

/// Only the areas that touch this box can be a site's targets.
pub(super) fn range_of(map: &Map, site: &Site) -> Aabb {
    let (physique, origin) = (map.physique(), site.place.point);
    let reach = physique.jump_reach(-DEEPEST_AIMED_FALL).unwrap_or(0.0).min(2048.0);
    Aabb::new(
        origin - Vec3::new(reach, reach, DEEPEST_AIMED_FALL),
        origin + Vec3::new(reach, reach, physique.climb_height()),
    )
}

pub(super) fn target_in(map: &Map, site: &Site, index: u32) -> Option<Target> {
    let (physique, area, origin) = (map.physique(), map.area(index), site.place.point);
    let beyond = origin + site.outward.extend(0.0) * 12.0;
    let (centre, half) = (flat(area.bounds.centre() - origin), flat(area.bounds.size()) * 0.5);
    let is_ahead = centre.dot(site.outward) + half.dot(site.outward.abs()) > 1.0;
    let is_in_reach = || {
        let least_gap = (centre.abs() - half).max(Vec2::ZERO).length() - SITE_SPACING * 0.5;
        physique.jump_reach(area.bounds.min.z - origin.z).is_some_and(|reach| least_gap < reach)
    };
    if !is_ahead || area.class.open || area.class.deck.is_some() || !is_in_reach() {
        return None;
    }
    let takeoff = nearest_on_segment(site.ends[0], site.ends[1], flat(map.nearest_in(index, beyond)));
    let place = map.place_in(index, takeoff + (beyond - origin));
    let (leap, gap) = (place.point - takeoff, flat(place.point - takeoff).length());
    let flight = physique.seconds_to_land(physique.jump_speed, leap.z - physique.step_height)?;
    (gap < flight * physique.run_speed && flat(leap).dot(site.outward) > gap * 0.2).then(|| {
        let fall = physique.seconds_to_land(0.0, leap.z).filter(|fall| gap < fall * physique.run_speed);
        let seconds = fall.unwrap_or(flight).max(gap / physique.run_speed) + RUN_UP_SECONDS;
        Target { place, takeoff, seconds }
    })
}
