//! Steering along the straight moves of a plan.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::moment::{Desire, place_of};
use crate::body::Body;
use crate::geometry::{Aabb, flat};
use crate::level::Sweep;
use crate::nav::{Link, Map, Place, Way};
use crate::route::{Act, Step};
use crate::travel::{Pilot, Trial, drive};
use crate::world::Scene;

/// The body steers at a point this far along its way, moved clear of walls and edges.
const LOOK_AHEAD: f32 = 32.0;
/// It turns this far before a corner, if it can.
const CORNER_CUT: f32 = 24.0;
/// It may swing this wide of a corner, on foot and in flight.
const SWING: f32 = 20.0;
const FLYING_SWING: f32 = 4.0;
/// A flyer keeps this far from walls where it can.
const FLYING_MARGIN: f32 = 2.5;
/// The slope at which it leaves a wall that it is touching.
const FLYING_SHYNESS: f32 = 0.4;
const STEEPEST_STAIRS: f32 = 2.5;
const NARROWEST_TREAD: f32 = 3.0;
const PREVIEW_SECONDS: f32 = 0.35;
const LONGEST_PREVIEW: f32 = 1.5;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Follower {
    /// The index of the step that is under way.
    pub step: usize,
    /// The share of its top speed that is safe here.
    pub pace: f32,
}

/// What a follower follows.
#[derive(Clone, Copy)]
pub(super) struct Course<'a> {
    pub map: &'a Map,
    pub steps: &'a [Step],
    /// The origins that it must keep out of.
    pub boxes: &'a [Aabb],
    /// Others have pushed it about, so it need not pass close to its corners.
    pub is_jostled: bool,
    /// The body slides along rims, so it need not keep clear of them.
    pub is_carried: bool,
    pub seconds: f32,
}

pub(super) enum Following {
    Going(Desire),
    /// The step cannot be reached in a straight line. It makes for it anyway.
    Astray(Desire),
    /// The present step is not a move, or there are no more.
    Stopped,
}

impl Course<'_> {
    fn moving(&self, index: usize) -> Option<Place> {
        self.steps.get(index).filter(|step| matches!(step.act, Act::Move)).map(|step| step.place)
    }

    /// Whether a corner can be left out on the way to `to`.
    fn may_cut(&self, here: Place, to: Place) -> bool {
        let (map, physique) = (self.map, self.map.physique());
        let scrapes = || {
            let sweep = Sweep::new(here.point, to.point, physique.standing.padded(Vec3::ONE), 0.0);
            physique.flies && map.setting().level.fixed.blocks(&sweep, physique.solid_mask)
        };
        let stays_dry = |link: &Link| !map.area(link.to).class.slime || map.area(to.area).class.slime;
        map.goes_straight(here, to.point, stays_dry)
            && self.boxes.iter().all(|bounds| bounds.entered_by(here.point, to.point).is_none())
            && !scrapes()
    }
}

/// The way straight up, for a body on steps so narrow that any other heading would take it off them.
fn up_narrow_steps(map: &Map, here: Place, to: Place) -> Option<Vec2> {
    let area = map.area(here.area);
    if to.point.z - here.point.z < flat(to.point - here.point).length().max(4.0) {
        return None;
    }
    if flat(area.floor).length() > STEEPEST_STAIRS {
        return Some(flat(area.floor).normalize());
    }
    let length = flat(area.bounds.size()).length();
    let is_narrow = map.extent(area) < NARROWEST_TREAD * length;
    map.exits(here.area).filter(|_| is_narrow).find_map(|link| match *map.link(link) {
        Link { to: above, way: Way::Edge { left, right }, .. } => {
            let middle = flat(left.midpoint(right));
            let rise = map.area(above).height_at(middle) - area.height_at(middle);
            (flat(left - right).length() > length * 0.5 && rise > 4.0)
                .then(|| flat(right - left).perp().normalize_or_zero())
        }
        _ => None,
    })
}

/// The greatest speed at which a body can turn from one heading to the next, or 0 to stop.
fn corner_speed(braking: f32, swing: f32, heading: Vec3, next: Option<Vec3>) -> f32 {
    let Some(next) = next.map(Vec3::normalize_or_zero) else { return 0.0 };
    let sharpness = if heading.dot(next) > 0.0 { heading.cross(next).length() } else { 1.0 };
    (2.0 * braking * swing).sqrt() / sharpness.max(0.01)
}

impl Follower {
    pub const START: Self = Self { step: 0, pace: 1.0 };

    /// `shift` is how far the deck that the body rides is from where that starts.
    pub fn steer(&mut self, course: Course, body: &Body, here: Place, shift: Vec3) -> Following {
        let (map, position) = (course.map, body.position - shift);
        let is_open = map.area(here.area).class.open;
        loop {
            let Some(to) = course.moving(self.step) else { return Following::Stopped };
            let left = to.point - position;
            let distance = if is_open { left.length() } else { flat(left).length() };
            let (next, is_straight) =
                (course.moving(self.step + 1), map.goes_straight(here, to.point, |_| true));
            // Up very steep steps, the body is under a corner long before it is there.
            let is_level = is_open || left.z < map.height_slack() * 1.5 + distance;
            let is_passed = match next {
                Some(_) if distance < 1.0 => true,
                Some(next) => {
                    (distance < CORNER_CUT || !is_straight || course.is_jostled) && course.may_cut(here, next)
                }
                None if is_open => is_straight && distance < 4.0,
                None => is_straight && distance < 1.5 && body.on_ground,
            };
            if is_level && is_passed {
                self.step += 1;
                continue;
            }
            let next = next.map(|next| next.point - to.point);
            let mut desire = match is_open || body.swims() {
                true => glide(course, body, left, next),
                false => {
                    self.walk(course, body, Place { point: position.with_z(here.point.z), ..here }, to, next)
                }
            };
            desire.reach = if next.is_some() { f32::MAX } else { distance };
            return if is_straight { Following::Going(desire) } else { Following::Astray(desire) };
        }
    }

    fn walk(&self, course: Course, body: &Body, here: Place, to: Place, next: Option<Vec3>) -> Desire {
        let (map, physique, position, seconds) =
            (course.map, course.map.physique(), flat(here.point), course.seconds);
        let (direction, distance) = (flat(to.point) - position).normalize_and_length();
        let stride = flat(body.velocity).length().max(physique.run_speed * 0.25) * seconds;
        let reach = LOOK_AHEAD.max(stride * 1.5);
        let mut crouch = map.area(here.area).class.crouch;
        let ahead = map.walk_line(here, position + direction * reach.min(distance + 8.0), |link, after| {
            crouch |= map.area(link.to).class.crouch && after < stride + 4.0;
            true
        });
        let top_speed = physique.run_speed * self.pace;
        if let Some(uphill) = up_narrow_steps(map, here, to) {
            return Desire { crouch, ..Desire::at(uphill.extend(0.0) * top_speed) };
        }
        let aside = ahead
            .ok()
            .filter(|_| distance > reach && !course.is_carried)
            .map(|ahead| (ahead.point, map.clearance(ahead)));
        let clear =
            aside.filter(|&(_, aside)| aside != Vec2::ZERO).map(|(ahead, aside)| ahead + aside.extend(0.0));
        let heading = match clear.filter(|&point| course.may_cut(here, Place { point, ..here })) {
            Some(clear) => (flat(clear) - position).normalize_or(direction),
            None => direction,
        };
        let last =
            corner_speed(physique.braking(), SWING, direction.extend(0.0), next.map(|next| next.with_z(0.0)));
        // A corner that could not be cut must not be run past.
        let speed = drive::approach_speed(body, physique, distance, last, seconds)
            .min(top_speed)
            .min(distance / seconds);
        Desire { crouch, ..Desire::at(heading.extend(0.0) * speed) }
    }

    /// Plays the next moments, and says whether the body is then still on its way.
    pub fn is_safe(mut self, course: Course, body: &Body, scene: &mut Scene) -> bool {
        let (map, mut trial) = (course.map, Trial::new(*body, Pilot::default(), scene));
        while trial.seconds < LONGEST_PREVIEW {
            let body = &trial.body;
            let Some(here) = place_of(map, body, scene) else { return false };
            let is_down = body.on_ground || body.swims();
            let is_settled = trial.seconds >= PREVIEW_SECONDS * 2.0 || flat(body.velocity).length() < 64.0;
            let desire =
                match self.steer(course, body, here, scene.displacement(map.area(here.area).class.deck)) {
                    Following::Going(_) if is_down && trial.seconds >= PREVIEW_SECONDS => return true,
                    Following::Astray(_)
                        if is_down
                            && trial.fall.min(course.steps[self.step].place.point.z - body.position.z)
                                > map.height_slack() =>
                    {
                        return false;
                    }
                    Following::Astray(_) | Following::Stopped if is_down && is_settled => return true,
                    Following::Going(desire) | Following::Astray(desire) => desire,
                    Following::Stopped => Desire::default(),
                };
            let events =
                trial.play(scene, &desire.intent(body, map.physique(), course.seconds), course.seconds);
            if events.harmed || events.carried_by.is_some() || scene.teeters(&trial.body) {
                return false;
            }
        }
        false
    }
}

fn glide(course: Course, body: &Body, left: Vec3, next: Option<Vec3>) -> Desire {
    let physique = course.map.physique();
    let (mut direction, distance) = left.normalize_and_length();
    let (braking, swing, top_speed) = match physique.flies {
        true => (physique.braking(), FLYING_SWING, physique.run_speed),
        false => (physique.water_acceleration * physique.swim_speed, SWING, physique.swim_speed),
    };
    let last = corner_speed(braking, swing, direction, next);
    let mut speed = (last * last + 2.0 * braking * distance)
        .sqrt()
        .min(last.max(distance / course.seconds))
        .min(top_speed);
    if physique.flies {
        speed = speed.min(distance / course.seconds);
        direction = off_walls(course.map, body.position, direction, distance.min(LOOK_AHEAD));
        let away = out_of_margin(course.map, body.position) * (distance / LOOK_AHEAD).min(1.0);
        direction = (direction + away * FLYING_SHYNESS).normalize_or(direction);
    }
    Desire::at(direction * speed)
}

/// Bends a flyer's heading away from a wall that it would graze within `distance`.
fn off_walls(map: &Map, position: Vec3, direction: Vec3, distance: f32) -> Vec3 {
    let (physique, solids) = (map.physique(), &map.setting().level.fixed);
    let grazed = [FLYING_MARGIN, FLYING_MARGIN * 0.2].into_iter().find_map(|margin| {
        let sweep = Sweep::new(
            position,
            position + direction * distance,
            physique.standing.padded(Vec3::splat(margin)),
            0.0,
        );
        Some(solids.sweep(&sweep, physique.solid_mask)).filter(|hit| !hit.started_inside)
    });
    match grazed.map(|hit| (hit, -direction.dot(hit.normal))) {
        // A wall that it meets head on is the edge of an opening, and no bend helps there.
        Some((hit, closing)) if hit.fraction < 1.0 && closing < 0.7 && distance > 8.0 => {
            (direction + hit.normal * (closing * (1.0 - hit.fraction) + 0.01)).normalize()
        }
        _ => direction,
    }
}

/// The way out from the walls that a flyer is too near to: the longer the nearer, up to about 1.
fn out_of_margin(map: &Map, position: Vec3) -> Vec3 {
    let (physique, solids) = (map.physique(), &map.setting().level.fixed);
    if !solids.any_overlaps(
        physique.standing.padded(Vec3::splat(FLYING_MARGIN)).shifted(position),
        physique.solid_mask,
    ) {
        return Vec3::ZERO;
    }
    let push = |side: Vec3| {
        let sweep = Sweep::new(position, position + side * FLYING_MARGIN, physique.standing, 0.0);
        let hit = solids.sweep(&sweep, physique.solid_mask);
        hit.normal * (1.0 - hit.fraction)
    };
    Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]).map(push).sum::<Vec3>().clamp_length_max(1.0)
}
