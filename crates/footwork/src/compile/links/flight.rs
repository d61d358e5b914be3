//! Where a body that is in the air can come down.

use glam::{Vec2, Vec3};

use super::journal::Fall;
use super::prover::{FRAME, LONGEST_LINK};
use crate::body::{Body, Physique};
use crate::geometry::{Aabb, flat};
use crate::nav::{Area, Map, Place};
use crate::travel::{Failure, Trial};
use crate::world::Scene;

const DEEPEST_LANDING: f32 = 1536.0;
const FARTHEST_LANDING: f32 = 8192.0;

/// Lets the body coast, and gives the place where it comes down.
pub(crate) fn natural_landing(map: &Map, trial: &mut Trial, scene: &mut Scene) -> Result<Place, Failure> {
    landing_of(map, come_down(trial, scene)?).ok_or(Failure::Missed)
}

pub(super) fn come_down(trial: &mut Trial, scene: &mut Scene) -> Result<Fall, Failure> {
    match trial.coast(scene, FRAME, trial.seconds + LONGEST_LINK * 0.5) {
        Failure::CameDown => {
            let is_afloat = trial.body.swims() || scene.physique().flies;
            Ok(Fall { end: trial.body.position, seconds: trial.seconds, is_afloat })
        }
        other => Err(other),
    }
}

pub(super) fn landing_of(map: &Map, fall: Fall) -> Option<Place> {
    let is_fit = |area: &Area| area.class.open == fall.is_afloat && area.class.deck.is_none();
    map.holding(fall.end, is_fit).or_else(|| map.nearest(fall.end, 16.0, 24.0, is_fit))
}

/// A flight that air control bends towards a point.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Bend {
    pub seconds: f32,
    /// As [`Aim::steer_below`](crate::travel::Aim::steer_below).
    pub steer_below: f32,
    /// The share of its air control that it needs.
    pub effort: f32,
    steers_after: f32,
    offset: Vec2,
}

impl Bend {
    /// The ways to get to `point` after `seconds`: steering at once, or first rising past what is in the way.
    pub fn all(physique: &Physique, body: &Body, point: Vec3, seconds: f32) -> impl Iterator<Item = Self> {
        let (rise_speed, offset) = (body.velocity.z, flat(point - body.position - body.velocity * seconds));
        let later =
            [0.55, 0.25].map(|share| rise_speed * share).into_iter().filter(move |_| rise_speed > 200.0);
        let headway = flat(body.velocity).dot(offset.normalize_or_zero());
        let top_gain = (physique.run_speed.min(physique.air_speed_limit) - headway).max(0.0);
        let control = physique.air_control().max(1e-3);
        let gravity = physique.gravity;
        [f32::MAX].into_iter().chain(later).filter_map(move |steer_below| {
            let steers_after = (rise_speed - steer_below).max(0.0) / gravity;
            let left = seconds - steers_after;
            let gaining = left.min(top_gain / control);
            let effort = offset.length() / (control * gaining * (left - gaining * 0.5) + 12.0);
            (left > 0.0 && effort < 1.0).then_some(Self {
                seconds,
                steer_below,
                effort,
                steers_after,
                offset,
            })
        })
    }

    /// Where the body is after a share of the flight.
    pub fn at(&self, physique: &Physique, body: &Body, share: f32, highest: f32) -> Vec3 {
        let seconds = self.seconds * share;
        let steered = ((seconds - self.steers_after) / (self.seconds - self.steers_after)).max(0.0);
        // An easy bend is nearly a straight line, and a hard one accelerates all the way.
        let bent = steered * (1.0 - self.effort * (1.0 - steered));
        let point = body.position
            + body.velocity * seconds
            + (self.offset * bent).extend(-0.5 * physique.gravity * seconds * seconds);
        point.with_z(point.z.min(highest - 1.0))
    }
}

/// The nearest point of each floor that air control might bring the body to, and the seconds until it is there.
/// The easiest come first.
pub(crate) fn steered_landings(map: &Map, body: &Body) -> Vec<(Place, f32)> {
    let physique = map.physique();
    let apex = apex_of(physique, body);
    let mut landings = Vec::new();
    map.areas_near(landing_region(physique, body), |index, area| {
        let flight_to =
            |height: f32| physique.seconds_to_land(body.velocity.z, height.min(apex - 1.0) - body.position.z);
        let Some(rough) =
            flight_to(area.bounds.centre().z).filter(|_| !area.class.open && area.class.deck.is_none())
        else {
            return;
        };
        let place = map.place_in(index, body.position + body.velocity * rough);
        if let Some(seconds) =
            flight_to(place.point.z).filter(|_| place.point.z < apex + physique.step_height)
            && let Some(bend) = Bend::all(physique, body, place.point, seconds).next()
        {
            landings.push((bend.effort, place, seconds));
        }
    });
    landings.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.area.cmp(&b.1.area)));
    landings.into_iter().map(|(_, place, seconds)| (place, seconds)).collect()
}

fn apex_of(physique: &Physique, body: &Body) -> f32 {
    body.position.z + body.velocity.z.max(0.0).powi(2) / (2.0 * physique.gravity)
}

/// Holds every floor that air control might bring the body to.
pub(super) fn landing_region(physique: &Physique, body: &Body) -> Aabb {
    let apex = apex_of(physique, body);
    let longest = physique.seconds_to_land(body.velocity.z, -DEEPEST_LANDING).unwrap_or(0.0);
    let drift = (flat(body.velocity) * longest).clamp_length_max(FARTHEST_LANDING);
    let spread = (physique.run_speed * longest).min(FARTHEST_LANDING);
    let region = Aabb::new(body.position.with_z(apex), body.position + drift.extend(-DEEPEST_LANDING));
    region.padded(Vec3::new(spread, spread, 0.0))
}
