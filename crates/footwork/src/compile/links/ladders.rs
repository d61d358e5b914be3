//! Links up and down ladders, between every two floors that a ladder serves.

use glam::Vec3;

use super::flood::Flood;
use super::prover::{Draft, Found, Prover};
use crate::geometry::{Aabb, flat};
use crate::level::Mask;
use crate::nav::{Map, Place};
use crate::travel::{Aim, LinkKind, Manoeuvre, Until};

/// A floor this near to the climbing line is served by it.
const REACH: f32 = 56.0;
const MAX_LANDINGS: usize = 8;

/// The box of each ladder. Pieces that touch are one ladder.
pub(super) fn find(map: &Map) -> Vec<Aabb> {
    let physique = map.physique();
    let mut ladders: Vec<Aabb> = Vec::new();
    let pieces = map.setting().level.fixed.entries().iter().filter(|entry| entry.contents.has(Mask::LADDER));
    for piece in pieces.filter(|_| physique.climb_speed > 0.0 && !physique.flies) {
        let touching = ladders.extract_if(.., |ladder| ladder.overlaps(piece.bounds.padded(Vec3::ONE)));
        let whole = touching.fold(piece.bounds, Aabb::union);
        ladders.push(whole);
    }
    ladders
}

pub(super) fn link(prover: &mut Prover, ladder: Aabb) -> Vec<Found> {
    let (map, physique) = (prover.map, prover.map.physique());
    let region = ladder.grown_by(physique.standing);
    let column = climbing_line(prover, region);
    let landings = landings(prover, region, column);
    let mut found = Vec::new();
    for &from in &landings {
        for &to in landings.iter().filter(|to| (to.point.z - from.point.z).abs() > physique.step_height) {
            let outward = flat(to.point - column).normalize_or_zero();
            let Some((exit, to_area)) = prover.aim_at(map.walk_on(to, outward, 24.0, 16.0)) else { continue };
            let hold = Aim::new(
                column.with_z(from.point.z.clamp(region.min.z + 4.0, region.max.z - 4.0)),
                Until::OnLadder,
            );
            let mount = if map.area(from.area).class.open {
                let manoeuvre = Manoeuvre::new(physique, from.point, from.point, false, hold);
                Some(Draft { from: from.area, to: to_area, kind: LinkKind::Ladder, manoeuvre, clock: 0.0 })
            } else {
                // The floor's nearest point is on its very rim, where a body does not quite stand.
                let takeoff = map.walk_on(from, flat(from.point - column).normalize_or_zero(), 2.0, 0.5);
                prover.draft(LinkKind::Ladder, takeoff, from.point.z < region.min.z + 1.0, (hold, to_area))
            };
            let Some(mut draft) = mount.map(|mount| mount.then(exit, to_area)) else { continue };
            // Going down, the body must not be past the ladder by the time that it has dropped onto it.
            let top_speed = draft.manoeuvre.speed;
            let shares = if to.point.z < from.point.z { &[0.5, 0.15][..] } else { &[f32::MAX] };
            found.extend(shares.iter().find_map(|share| {
                draft.manoeuvre.speed = top_speed.min(physique.climb_speed * share);
                prover.prove(&draft)
            }));
        }
    }
    found
}

/// A point on the upright line along which a body holds the ladder and is longest unhindered.
fn climbing_line(prover: &mut Prover, region: Aabb) -> Vec3 {
    const SHARES: [f32; 5] = [0.5, 0.25, 0.75, 0.08, 0.92];
    let physique = prover.map.physique();
    let scene = prover.scene(&[], 0.0);
    let points = (0..25).map(|i| region.min + region.size() * Vec3::new(SHARES[i % 5], SHARES[i / 5], 0.5));
    // A ladder that is a wall itself is held only from the very edge of the region.
    let edge = region.inset(Vec3::splat(2.0)).size() * 0.5;
    let edges = [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y].map(|side| region.centre() + side * edge);
    let scored = points.chain(edges).map(|point| {
        let free = |height: f32| {
            let hit = scene.trace(
                point,
                point.with_z(height),
                physique.standing.padded(Vec3::ONE),
                physique.solid_mask,
            );
            if hit.started_inside { 0.0 } else { hit.fraction }
        };
        (free(region.min.z) + free(region.max.z), point)
    });
    scored
        .reduce(|best, next| if next.0 > best.0 + 0.01 { next } else { best })
        .map_or(region.centre(), |best| best.1)
}

/// One place on each floor beside the line.
fn landings(prover: &Prover, region: Aabb, column: Vec3) -> Vec<Place> {
    let (map, physique) = (prover.map, prover.map.physique());
    let (low, high) = (region.min.z - physique.jump_height(), region.max.z + physique.step_height);
    let beside = Aabb::new(column.with_z(low), column.with_z(high)).padded(Vec3::new(REACH, REACH, 0.0));
    prover.note_areas(beside);
    let mut places = Vec::new();
    map.areas_near(beside, |index, area| {
        let place = map.place_in(index, column.with_z(high));
        places.extend((beside.contains(place.point) && area.class.deck.is_none()).then_some(place));
    });
    places.sort_by(|a, b| {
        flat(a.point - column).length().total_cmp(&flat(b.point - column).length()).then(a.area.cmp(&b.area))
    });
    let mut flood = Flood::new(prover);
    places.retain(|&place| {
        let is_new = !flood.reaches(place, 1.0);
        if is_new {
            flood.arrive(place, 0.0);
        }
        is_new
    });
    places.truncate(MAX_LANDINGS);
    places
}
