//! Where a body's route begins.

use glam::Vec3;
use smallvec::SmallVec;

use crate::body::{Body, Physique};
use crate::compile::links::natural_landing;
use crate::geometry::Aabb;
use crate::level::{Mask, Sweep};
use crate::nav::{Area, Map, Place};
use crate::travel::{Failure, Pilot, Trial};
use crate::world::{MoverState, Scene};

/// Frames in the grip of pads and teleporters, after which a body is taken never to come down.
const MAX_CARRIES: u32 = 64;
/// A body that is back in a trigger's grip after this many seconds goes round for ever.
const ONE_THROW: f32 = 0.5;
/// A fall of no more than this is worked out, not played.
const PLAIN_FALL: f32 = 128.0;
const TALLEST_LADDER: f32 = 4096.0;

/// The place where a body is, or where it will come down, and the seconds until then.
pub(crate) fn starting_place(map: &Map, body: &Body, movers: &[MoverState]) -> Option<(Place, f32)> {
    let position = Some(body.position).filter(|_| body.is_finite())?;
    let is_fixed = |area: &Area| area.class.deck.is_none();
    if let Some(place) = map.holding(position, is_fixed) {
        return Some((place, 0.0));
    }
    let is_at_rest = |area: &Area| {
        area.class.deck.is_some_and(|deck| movers.get(usize::from(deck)) == Some(&MoverState::AT_REST))
    };
    if let Some(place) = map.holding(position, is_at_rest).filter(|_| body.velocity == Vec3::ZERO) {
        return Some((place, 0.0));
    }
    if let Some(landing) = plain_fall(map, body) {
        return Some(landing);
    }
    let mut movers = movers.to_vec();
    let mut scene = Scene::new(map.setting(), &mut movers);
    let mut trial = Trial::new(*body, Pilot::in_flight(), &mut scene);
    let physique = map.physique();
    if trial.body.on_ladder
        && let Some(foot) = map.nearest(position, physique.half_width * 4.0, TALLEST_LADDER, is_fixed)
    {
        return Some((foot, foot.point.distance(position) / physique.climb_speed));
    }
    let is_free = !scene.trace(position, position, physique.crouching, physique.solid_mask).started_inside;
    let mut carriers = SmallVec::<[(u32, f32); 8]>::new();
    for _ in 0..if is_free && !physique.flies { MAX_CARRIES } else { 0 } {
        let landing = natural_landing(map, &mut trial, &mut scene);
        let aboard = trial.body.riding().and_then(|deck| {
            map.locate(trial.body.position - scene.displacement(Some(deck)), |area| {
                area.class.deck == Some(deck)
            })
        });
        match aboard.ok_or(()).or(landing) {
            Ok(place) => return Some((place, trial.seconds)),
            Err(Failure::Carried(trigger)) => {
                if carriers.iter().any(|&(known, when)| known == trigger && trial.seconds - when > ONE_THROW)
                {
                    break;
                }
                carriers.push((trigger, trial.seconds));
            }
            Err(_) => break,
        }
    }
    map.locate(position, is_fixed).map(|place| (place, 0.0))
}

/// Where a body that is at rest comes down, if there is nothing but air between it and a floor close below.
fn plain_fall(map: &Map, body: &Body) -> Option<(Place, f32)> {
    let (physique, level, from) = (map.physique(), &map.setting().level, body.position);
    if physique.flies || body.velocity != Vec3::ZERO {
        return None;
    }
    let hit = level.fixed.sweep(
        &Sweep::new(from, from - Vec3::Z * PLAIN_FALL, physique.standing, Physique::SKIN),
        physique.solid_mask,
    );
    let drop = Some(PLAIN_FALL * hit.fraction)
        .filter(|_| !hit.started_inside && hit.normal.z >= physique.min_floor_normal)?;
    let shaft = Aabb::new(from, from - Vec3::Z * drop).swept_by(physique.standing).padded(Vec3::ONE);
    let is_eventful = level.fixed.any_overlaps(shaft, Mask::LIQUID | Mask::LADDER | Mask::TRIGGER)
        || level.mover_reach.iter().any(|reach| reach.overlaps(shaft));
    let place = map.holding(from - Vec3::Z * drop, |area| !area.class.open && area.class.deck.is_none());
    Some((place.filter(|_| !is_eventful)?, (2.0 * drop / physique.gravity).sqrt()))
}
