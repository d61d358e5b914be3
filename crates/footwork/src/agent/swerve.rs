//! Chooses a velocity that runs into nobody soon, and that the floor or the open space allows.

use glam::{Vec2, Vec3, Vec4};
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

/// Each turn to each of four sides at three speeds, and standing.
const MAX_CHOICES: usize = (TURNS.len() * 4 - 3) * 3 + 1;

/// Another thing, as the body's origin sees it.
struct Hazard {
    region: Aabb,
    velocity: Vec3,
    /// If the origin is in it already: the axis that leads out soonest.
    way_out: Option<usize>,
}

/// Four velocities, axis by axis.
type Velocities = [Vec4; 3];

impl Hazard {
    fn new(region: Aabb, velocity: Vec3) -> Self {
        let depths = (-region.min).min(region.max);
        Self { region, velocity, way_out: (depths.min_element() > 0.0).then(|| depths.min_position()) }
    }

    /// For each velocity, the share of `horizon` after which the body runs into it, or 1. A walker needs two `axes`.
    #[inline]
    fn hit_by(&self, velocities: &Velocities, axes: usize, horizon: f32) -> Vec4 {
        let motion = |axis: usize| (velocities[axis] - self.velocity[axis]) * horizon;
        if let Some(axis) = self.way_out {
            let middle = self.region.min[axis] + self.region.max[axis];
            return Vec4::select((motion(axis) * middle).cmpgt(Vec4::ZERO), Vec4::ZERO, Vec4::ONE);
        }
        // Standing still is never one's own fault.
        // The mask's type is left unnamed, because glam's `scalar-math` changes it.
        let (mut enter, mut leave, mut moves) = (Vec4::MIN, Vec4::MAX, Vec4::ZERO.cmpne(Vec4::ZERO));
        for axis in 0..axes {
            let is_moving = motion(axis).abs().cmpgt(Vec4::splat(1e-9));
            let inverse = Vec4::select(is_moving, motion(axis).recip(), Vec4::splat(1e18));
            let (a, b) = (inverse * self.region.min[axis], inverse * self.region.max[axis]);
            (enter, leave, moves) = (enter.max(a.min(b)), leave.min(a.max(b)), moves | is_moving);
        }
        Vec4::select(moves & enter.cmplt(leave) & enter.cmpge(Vec4::ZERO), enter.min(Vec4::ONE), Vec4::ONE)
    }
}

fn distances(velocities: &Velocities, from: Vec3) -> Vec4 {
    let (x, y, z) = (velocities[0] - from.x, velocities[1] - from.y, velocities[2] - from.z);
    (x * x + y * y + z * z).map(f32::sqrt)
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
    let is_by_edge = |place: Place, within: f32| map.has_edge_within(place.point, within);
    class.open
        || !is_by_edge(end, LEDGE_DISTANCE)
        || is_by_edge(here, LEDGE_DISTANCE) && (!is_by_edge(end, 1.0) || is_by_edge(here, 1.0))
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
    let (horizon, axes) = (HORIZON.min(desire.reach / speed + 0.05), if is_afloat { 3 } else { 2 });
    let (hazards, is_threatened) = hazards(now, standing, (heading, speed), horizon);
    if !is_threatened {
        return None;
    }

    let left = flat(heading).perp().normalize_or(Vec2::Y).extend(0.0);
    let sides = [left, -left, heading.cross(left), left.cross(heading)];
    // The first choice is to stand.
    let (mut choices, mut count) = ([[0.0; MAX_CHOICES]; 3], 1);
    for (index, side) in sides[..if is_afloat { 4 } else { 2 }].iter().enumerate() {
        for [cosine, sine] in &TURNS[usize::from(index > 0)..] {
            for share in [1.0, 0.5, 0.2] {
                let velocity = (heading * cosine + side * sine) * (speed * share);
                (choices[0][count], choices[1][count], choices[2][count]) = velocity.into();
                count += 1;
            }
        }
    }
    let mut costs = [0.0; MAX_CHOICES];
    for at in (0..count).step_by(4) {
        let four = |axis: usize| Vec4::from_slice(&choices[axis][at..]);
        let velocities = [four(0), four(1), four(2)];
        let hit = |soonest: Vec4, hazard: &Hazard| soonest.min(hazard.hit_by(&velocities, axes, horizon));
        let soonest = hazards.iter().fold(Vec4::ONE, hit) * horizon;
        let danger = 0.35
            * (1.0 / (soonest + 0.08) - 1.0 / (horizon + 0.08))
            * (0.3 + distances(&velocities, Vec3::ZERO) / speed);
        let change = distances(&velocities, heading * speed) + 0.25 * distances(&velocities, body.velocity);
        let goes_left = (heading.x * velocities[1] - heading.y * velocities[0]).cmpgt(Vec4::ONE);
        let cost = change / speed + danger + Vec4::select(goes_left, Vec4::splat(LEFT_COST), Vec4::ZERO);
        cost.write_to_slice(&mut costs[at..]);
    }
    costs[0] += 0.1 + 0.5 * impatience;

    let mut is_exposed = None;
    loop {
        let best = (1..count).fold(0, |best, choice| if costs[choice] < costs[best] { choice } else { best });
        if best == 0 {
            return Some(Vec3::ZERO);
        }
        let velocity = Vec3::new(choices[0][best], choices[1][best], choices[2][best]);
        let is_exposed =
            *is_exposed.get_or_insert_with(|| !is_afloat && now.map().has_edge_within(body.position, 64.0));
        let distance = velocity.length() * if is_exposed { FLOOR_SECONDS } else { FLOOR_SECONDS * 0.4 };
        if is_passable(now, here, velocity.normalize(), distance.min(desire.reach)) {
            return Some(velocity);
        }
        costs[best] = f32::MAX;
    }
}

/// What the body might run into, and whether it would as it wants to go.
fn hazards(
    now: &Moment,
    standing: Standing,
    (heading, speed): (Vec3, f32),
    horizon: f32,
) -> (SmallVec<[Hazard; 24]>, bool) {
    let (physique, body, is_afloat) = (now.physique(), &now.body, now.is_afloat());
    let wanted = (heading * speed).to_array().map(Vec4::splat);
    let (mut hazards, mut is_threatened) = (SmallVec::new(), false);
    let mut add = |region: Aabb, velocity: Vec3, may_threaten: bool| {
        let hazard = match is_afloat {
            true => Hazard::new(region, velocity),
            false => Hazard::new(Aabb::column(flat(region.min), flat(region.max)), velocity.with_z(0.0)),
        };
        is_threatened = is_threatened
            || may_threaten && hazard.hit_by(&wanted, if is_afloat { 3 } else { 2 }, horizon).x < 1.0;
        hazards.push(hazard);
    };
    let is_moving = body.velocity.length() > STILL_SPEED;
    for (id, thing) in &now.near {
        if now.is_level_with(thing) && !standing.quarry.contains(&Some(*id)) {
            // The plan already goes round what stands.
            let (stands, their_speed) = (is_standing(thing), thing.velocity.length());
            let goes_along =
                is_moving && their_speed > STILL_SPEED && thing.velocity.dot(heading) > 0.7 * their_speed;
            let region = thing.bounds().grown_by(physique.standing).padded(Vec3::splat(if stands {
                0.0
            } else {
                MARGIN
            }));
            add(region.shifted(-body.position), thing.velocity, !stands && !goes_along);
        }
    }
    // Whoever is in the air cannot swerve, so where they will come down is kept free.
    let around = now.hull().padded(Vec3::splat(if is_afloat { 0.0 } else { LONGEST_LEAP }));
    now.world.things.claimants_near(now.map().setting().frame, around, |_, thing| {
        if let Some(claim) = thing.manners.and_then(|manners| manners.claim)
            && claim.is_taken
            && thing.position != body.position
            && claim.to.distance(body.position) < speed * HORIZON + 64.0
        {
            let spot =
                Aabb::new(thing.min, thing.max).shifted(claim.to - body.position).grown_by(physique.standing);
            let region = spot.padded(Vec3::splat(LANDING_MARGIN));
            if is_afloat || region.min.z < 0.0 && region.max.z > 0.0 {
                add(region, Vec3::ZERO, true);
            }
        }
    });
    (hazards, is_threatened)
}
