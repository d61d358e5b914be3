//! The ways to get a body's origin into a box: by walking, swimming, dropping or jumping.

use glam::{Vec2, Vec3};

use super::flood::Flood;
use super::prover::{Draft, Prover};
use super::worthwhile_beyond;
use crate::body::Physique;
use crate::geometry::{Aabb, flat};
use crate::nav::{Map, Place};
use crate::travel::{Aim, LinkKind, Manoeuvre, Until};

/// An aim is this far inside the box, which is just inside what the body must touch.
const DEPTH: f32 = 22.0;
const HIGHEST_DROP: f32 = 768.0;
/// A floor this near to the box leads straight into it.
const ADJOINING: f32 = 12.0;
const MAX_FAILURES: u32 = 48;

/// Offers drafts that end in `region`, easiest first, and skips those that start near one that was taken.
pub(super) fn offer<'a>(
    prover: &mut Prover<'a>,
    region: Aabb,
    until: Until,
    kind: LinkKind,
    mut take: impl FnMut(&mut Prover<'a>, Draft) -> bool,
) {
    let (mut flood, mut failures) = (Flood::new(prover), 0);
    let (map, physique) = (prover.map, prover.map.physique());
    let reach = physique.jump_reach(-HIGHEST_DROP).unwrap_or(0.0).min(2048.0);
    prover.note_areas(around(physique, region, reach));
    for (place, seconds) in starts(map, region, reach) {
        if flood.reaches(place, if seconds > 0.0 { worthwhile_beyond(seconds) + 0.5 } else { 0.4 }) {
            continue;
        }
        for draft in drafts(prover, place, region, until, kind) {
            if take(prover, draft) {
                flood.arrive(place, 0.0);
                break;
            }
            failures += 1;
        }
        if failures > MAX_FAILURES {
            return;
        }
    }
}

/// Whether a body can simply walk or swim in.
pub(super) fn adjoins_floor(map: &Map, region: Aabb) -> bool {
    starts(map, region, ADJOINING * 2.0).iter().any(|start| start.1 == 0.0)
}

/// Where a body might start from, up to `reach` to the side of a region.
fn around(physique: &Physique, region: Aabb, reach: f32) -> Aabb {
    region.swept_by(Aabb::new(
        Vec3::new(-reach, -reach, -physique.climb_height()),
        Vec3::new(reach, reach, HIGHEST_DROP),
    ))
}

/// The nearest point of each area in reach, with the seconds of flight from it.
fn starts(map: &Map, region: Aabb, reach: f32) -> Vec<(Place, f32)> {
    let physique = map.physique();
    let mut starts = Vec::new();
    map.areas_near(around(physique, region, reach), |index, area| {
        let first = map.nearest_in(index, region.centre());
        let place = map.place_in(index, region.inset(Vec3::splat(DEPTH)).nearest(first));
        let offset = region.nearest(place.point) - place.point;
        let gap = flat(offset).length();
        let seconds = match () {
            () if area.class.deck.is_some() => None,
            () if area.class.open => (offset.length() < ADJOINING * 2.0).then_some(0.0),
            () if gap < ADJOINING && offset.z.abs() < physique.step_height => Some(0.0),
            () => physique
                .seconds_to_land(physique.jump_speed, region.min.z - place.point.z)
                .filter(|flight| gap < flight * physique.run_speed)
                .map(|_| 0.3 + offset.length() / physique.run_speed),
        };
        starts.extend(seconds.map(|seconds| (place, seconds)));
    });
    let order = |&(place, seconds): &(Place, f32)| seconds * 1e4 + place.point.distance(region.centre());
    starts.sort_by(|a, b| order(a).total_cmp(&order(b)).then(a.0.area.cmp(&b.0.area)));
    starts
}

fn drafts(prover: &mut Prover, place: Place, region: Aabb, until: Until, kind: LinkKind) -> Vec<Draft> {
    let (map, physique) = (prover.map, prover.map.physique());
    let core = region.inset(Vec3::new(DEPTH, DEPTH, 4.0));
    let points = [core.nearest(place.point), core.nearest(region.centre().with_z(place.point.z))];
    let points = &points[..if points[0].distance(points[1]) > 8.0 { 2 } else { 1 }];
    if map.area(place.area).class.open {
        let draft = |&point: &Vec3| {
            let manoeuvre = Manoeuvre::new(physique, place.point, place.point, false, Aim::new(point, until));
            Draft { from: place.area, to: place.area, kind, manoeuvre, clock: 0.0 }
        };
        return points.iter().map(draft).collect();
    }
    let mut drafts = Vec::new();
    for jumps in [false, true] {
        for &point in points {
            let (direction, gap) = flat(point - place.point).normalize_and_length();
            let (rise, rise_speed) = (point.z - place.point.z, if jumps { physique.jump_speed } else { 0.0 });
            let walks_in = !jumps && gap < DEPTH * 4.0 + ADJOINING && rise.abs() < physique.step_height * 2.0;
            let lowest = physique.seconds_to_land(rise_speed, core.min.z.min(point.z - 4.0) - place.point.z);
            let flight = lowest.filter(|flight| gap - DEPTH < flight * physique.run_speed);
            if !walks_in && (flight.is_none() || jumps && rise_speed == 0.0) {
                continue;
            }
            // Far off, the body has fallen below where it started by the time that it gets there.
            let soonest = gap / physique.run_speed;
            let height = place.point.z + (rise_speed - 0.5 * physique.gravity * soonest) * soonest;
            let is_late = !walks_in && soonest * physique.gravity > rise_speed;
            let point = if is_late { core.nearest(point.with_z(height.min(point.z))) } else { point };
            let seconds = physique.seconds_to_land(rise_speed, point.z - place.point.z).unwrap_or(soonest);
            let arc = |share: f32| {
                let height =
                    place.point.z + (rise_speed - 0.5 * physique.gravity * seconds * share) * seconds * share;
                (flat(place.point) + direction * (4.0 + (gap - DEPTH * 0.5).max(0.0) * share)).extend(height)
            };
            if !walks_in && gap > DEPTH * 2.0 && !prover.may_fly(3, arc) {
                continue;
            }
            let takeoff = map.walk_on(place, -direction.normalize_or(Vec2::X), 2.0, 0.5);
            if let Some(mut draft) = prover.draft(kind, takeoff, jumps, (Aim::new(point, until), place.area))
            {
                draft.manoeuvre.speed = if walks_in { physique.run_speed } else { draft.manoeuvre.speed };
                drafts.push(draft);
            }
        }
    }
    drafts
}
