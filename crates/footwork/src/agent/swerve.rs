//! Chooses a velocity that runs into nobody soon, and that the floor or the open space allows.

use glam::{Vec2, Vec3};
use smallvec::SmallVec;

use super::journey::{Standing, is_standing};
use super::moment::{Desire, Moment, STILL_SPEED};
use crate::geometry::{Aabb, flat};
use crate::nav::{Link, Place};
use crate::route::Rules;

/// Collisions farther off than this are left for later.
const HORIZON: f32 = 0.7;
const MARGIN: f32 = 2.0;
const LANDING_MARGIN: f32 = 16.0;
const LONGEST_LEAP: f32 = 448.0;
/// A swerve must have floor for this long, and end this far from any drop.
const FLOOR_SECONDS: f32 = 0.15;
const LEDGE_DISTANCE: f32 = 5.0;
/// The cosines and sines of the turns that it weighs, to either side.
const TURNS: [[f32; 2]; 7] =
    [[1.0, 0.0], [0.985, 0.174], [0.924, 0.383], [0.766, 0.643], [0.5, 0.866], [0.087, 0.996], [-0.5, 0.866]];
/// Everyone keeps right, which settles symmetric meetings.
const LEFT_COST: f32 = 0.2;

/// Another thing, as the body's origin sees it.
struct Hazard {
    region: Aabb,
    velocity: Vec3,
    /// The plan already goes round it.
    is_standing: bool,
}

impl Hazard {
    /// The seconds until a body that goes at `velocity` runs into it, if that is within `horizon`.
    fn hit_by(&self, velocity: Vec3, horizon: f32) -> Option<f32> {
        let motion = (velocity - self.velocity) * horizon;
        // Standing still is never one's own fault.
        self.region
            .entered_by(Vec3::ZERO, motion)
            .filter(|_| motion != Vec3::ZERO)
            .map(|share| share * horizon)
    }
}

/// Whether the body can go `distance` along `direction` with no harm, and none of its rules broken.
pub(super) fn is_passable(now: &Moment, here: Place, direction: Vec3, distance: f32) -> bool {
    let (map, rules) = (now.map(), Rules::new(now.style.travel));
    let class = &map.area(here.area).class;
    let is_plain = |link: &Link| {
        let next = &map.area(link.to).class;
        (class.slime || !next.slime)
            && next.gates.iter().all(|gate| !gate.away || class.gates.contains(gate))
            && (!next.gates.is_empty() || now.router.lets_through(&rules, link))
    };
    let Ok(end) = map.straight(here, here.point + direction * distance, is_plain) else { return false };
    let nears_edge =
        |within: f32| map.has_edge_within(end.point, within) && !map.has_edge_within(here.point, within);
    class.open || !nears_edge(LEDGE_DISTANCE) && !nears_edge(1.0)
}

/// `None` if the desired velocity will do. The more `impatience`, from 0 to 1, the wider it goes rather than stop.
pub(super) fn choose(
    now: &Moment,
    here: Place,
    desire: Desire,
    standing: Standing,
    impatience: f32,
) -> Option<Vec3> {
    let (physique, body, is_afloat) = (now.physique(), &now.body, now.is_afloat());
    let top_speed = now.map().area(here.area).class.speed(physique);
    let (heading, speed) = desire.velocity.clamp_length_max(top_speed).normalize_and_length();
    if speed < 1.0 {
        return None;
    }
    let goes_along = |velocity: Vec3| {
        velocity.length() > STILL_SPEED
            && body.velocity.length() > STILL_SPEED
            && velocity.normalize().dot(heading) > 0.7
    };
    let heeded = now
        .near
        .iter()
        .filter(|(id, thing)| now.is_level_with(thing) && !standing.quarry.contains(&Some(*id)));
    let mut hazards: SmallVec<[(Hazard, bool); 24]> = heeded
        .map(|(_, thing)| {
            let margin = if is_standing(thing) { 0.0 } else { MARGIN };
            let mut region = thing
                .bounds()
                .grown_by(physique.standing)
                .padded(Vec3::splat(margin))
                .shifted(-body.position);
            if !is_afloat {
                region = Aabb::column(flat(region.min), flat(region.max));
            }
            let velocity = if is_afloat { thing.velocity } else { thing.velocity.with_z(0.0) };
            (Hazard { region, velocity, is_standing: is_standing(thing) }, goes_along(thing.velocity))
        })
        .collect();
    // Whoever is in the air cannot swerve, so where they will come down is kept free.
    let around = now.hull().padded(Vec3::splat(if is_afloat { 0.0 } else { LONGEST_LEAP }));
    now.world.things.claimants_near(now.map().setting().frame, around, |_, thing| {
        let landing = thing
            .manners
            .and_then(|manners| manners.claim)
            .filter(|claim| claim.is_taken && thing.position != body.position);
        let offset = landing
            .map(|claim| claim.to - body.position)
            .filter(|offset| offset.length() < speed * HORIZON + 64.0);
        let spot =
            offset.map(|offset| Aabb::new(thing.min, thing.max).shifted(offset).grown_by(physique.standing));
        let region = spot.map(|spot| spot.padded(Vec3::splat(LANDING_MARGIN)));
        hazards.extend(
            region.map(|region| (Hazard { region, velocity: Vec3::ZERO, is_standing: false }, false)),
        );
    });
    let horizon = HORIZON.min(desire.reach / speed + 0.05);
    let threatens = |(hazard, goes_along): &(Hazard, bool)| {
        !hazard.is_standing && !goes_along && hazard.hit_by(heading * speed, horizon).is_some()
    };
    if !hazards.iter().any(threatens) {
        return None;
    }

    let cost_of = |velocity: Vec3| {
        let soonest =
            hazards.iter().filter_map(|(hazard, _)| hazard.hit_by(velocity, horizon)).fold(horizon, f32::min);
        let danger =
            0.35 * (1.0 / (soonest + 0.08) - 1.0 / (horizon + 0.08)) * (0.3 + velocity.length() / speed);
        let change = velocity.distance(heading * speed) + 0.25 * velocity.distance(body.velocity);
        change / speed + danger + if flat(heading).perp_dot(flat(velocity)) > 1.0 { LEFT_COST } else { 0.0 }
    };
    let left = flat(heading).perp().normalize_or(Vec2::Y).extend(0.0);
    let sides = [left, -left, heading.cross(left), left.cross(heading)];
    let mut choices: SmallVec<[(f32, Vec3); 80]> = SmallVec::new();
    for (index, side) in sides[..if is_afloat { 4 } else { 2 }].iter().enumerate() {
        for [cosine, sine] in &TURNS[usize::from(index > 0)..] {
            for velocity in
                [speed, speed * 0.5, speed * 0.2].map(|speed| (heading * cosine + side * sine) * speed)
            {
                choices.push((cost_of(velocity), velocity));
            }
        }
    }
    choices.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let standing_cost = cost_of(Vec3::ZERO) + 0.1 + 0.5 * impatience;
    let mut better = choices.into_iter().take_while(|choice| choice.0 < standing_cost).map(|choice| choice.1);
    let is_exposed = !is_afloat && now.map().has_edge_within(body.position, 64.0);
    let chosen = better.find(|velocity| {
        let distance = velocity.length() * if is_exposed { FLOOR_SECONDS } else { FLOOR_SECONDS * 0.4 };
        is_passable(now, here, velocity.normalize(), distance.min(desire.reach))
    });
    Some(chosen.unwrap_or(Vec3::ZERO))
}
