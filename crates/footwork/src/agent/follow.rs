//! Steering along the straight moves of a plan.

use glam::{Vec2, Vec3};

use crate::body::{Body, Intent};
use crate::geometry::flat;
use crate::nav::{Area, Link, Map, Place, Way};
use crate::route::{Act, Step};
use crate::travel::{Pilot, Trial, drive};
use crate::world::Scene;

/// The body steers at a point this far along its way, moved clear of walls and edges.
const LOOK_AHEAD: f32 = 32.0;
/// It turns this far before a corner, if it can.
const CORNER_CUT: f32 = 24.0;
/// It may swing this wide of a corner.
const SWING: f32 = 20.0;
/// A floor this far under a body still counts as the one that it follows.
const HIGHEST_HOP: f32 = 112.0;
const STEEPEST_STAIRS: f32 = 2.5;
const NARROWEST_TREAD: f32 = 3.0;
const PREVIEW_SECONDS: f32 = 0.35;
const LONGEST_PREVIEW: f32 = 1.5;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Follower {
    /// The index of the step that is under way.
    pub step: usize,
    /// The share of its top speed that is safe here.
    pub pace: f32,
}

pub(super) enum Following {
    Going(Intent),
    /// The step cannot be reached in a straight line. The intent makes for it anyway.
    Astray(Intent),
    /// The present step is not a move, or there are no more.
    Stopped,
}

/// The place of a body whose senses are up to date. On a deck, that is where the deck starts.
pub(super) fn place_of(map: &Map, body: &Body, scene: &Scene) -> Option<Place> {
    if let Some(deck) = body.riding() {
        let aboard =
            map.locate(body.position - scene.displacement(Some(deck)), |area| area.class.deck == Some(deck));
        if aboard.is_some() {
            return aboard;
        }
    }
    let is_open = body.swims() || map.physique().flies;
    let is_fixed = |area: &Area| area.class.deck.is_none();
    let is_fit = |area: &Area| is_fixed(area) && area.class.open == is_open;
    let reach = if body.on_ground || is_open { 24.0 } else { 2.0 };
    (map.holding(body.position, is_fit))
        .or_else(|| {
            map.nearest(
                body.position,
                reach,
                if body.on_ground || is_open { 24.0 } else { HIGHEST_HOP },
                is_fit,
            )
        })
        .or_else(|| map.nearest(body.position, reach, 24.0, is_fixed))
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
    let is_narrow = map.extent(area) < NARROWEST_TREAD * flat(area.bounds.size()).length();
    map.exits(here.area).filter(|_| is_narrow).find_map(|link| match map.link(link) {
        &Link { to: above, way: Way::Edge { left, right }, .. } => {
            let middle = flat(left.midpoint(right));
            let rise = map.area(above).height_at(middle) - area.height_at(middle);
            let is_along = flat(left - right).length() > flat(area.bounds.size()).length() * 0.5;
            (is_along && rise > 4.0).then(|| flat(right - left).perp().normalize_or_zero())
        }
        _ => None,
    })
}

impl Follower {
    pub const START: Self = Self { step: 0, pace: 1.0 };

    pub fn steer(
        &mut self,
        map: &Map,
        steps: &[Step],
        body: &Body,
        here: Place,
        shift: Vec3,
        seconds: f32,
    ) -> Following {
        let position = body.position - shift;
        let is_open = map.area(here.area).class.open;
        let is_straight = |to: Place| match is_open {
            true => map.open_line(here, to.point, |_| true).is_ok(),
            false => map.walks_to(here, to.point, |_, _| true),
        };
        let moving = |index: usize| {
            steps.get(index).filter(|step| matches!(step.act, Act::Move)).map(|step| step.place)
        };
        let distance_to = |to: Place| {
            if is_open { to.point.distance(position) } else { flat(to.point - position).length() }
        };
        loop {
            let Some(to) = moving(self.step) else { return Following::Stopped };
            let (distance, next, straight) = (distance_to(to), moving(self.step + 1), is_straight(to));
            // Up very steep steps, the body is under a corner long before it is there.
            let is_level = is_open || to.point.z - position.z < map.height_slack() * 1.5 + distance;
            let is_passed = is_level
                && match next {
                    Some(next) => distance < 1.0 || (distance < CORNER_CUT || !straight) && is_straight(next),
                    None if is_open => distance < 8.0,
                    None => distance < 1.5 && body.on_ground,
                };
            if is_passed && (straight || next.is_some()) {
                self.step += 1;
                continue;
            }
            let next = next.map(|next| next.point - to.point);
            let intent = match is_open || body.swims() {
                true => self.glide(map, body, to.point - position, next, seconds),
                false => self.walk(
                    map,
                    body,
                    Place { point: position.with_z(here.point.z), ..here },
                    to,
                    next,
                    seconds,
                ),
            };
            return if straight { Following::Going(intent) } else { Following::Astray(intent) };
        }
    }

    /// The greatest speed at which the body can turn from one heading to the next, or 0 to stop.
    fn corner_speed(braking: f32, heading: Vec3, next: Option<Vec3>) -> f32 {
        let Some(next) = next.map(Vec3::normalize_or_zero) else { return 0.0 };
        let sharpness = if heading.dot(next) > 0.0 { heading.cross(next).length() } else { 1.0 };
        (2.0 * braking * SWING).sqrt() / sharpness.max(0.01)
    }

    fn glide(&self, map: &Map, body: &Body, left: Vec3, next: Option<Vec3>, seconds: f32) -> Intent {
        let physique = map.physique();
        let (direction, distance) = left.normalize_and_length();
        let braking = if physique.flies {
            physique.braking()
        } else {
            physique.water_acceleration * physique.swim_speed
        };
        let last = Self::corner_speed(braking, direction, next);
        let speed = (last * last + 2.0 * braking * distance).sqrt().min(last.max(distance / seconds));
        drive::through_space(body, physique, direction * speed, seconds)
    }

    fn walk(
        &self,
        map: &Map,
        body: &Body,
        here: Place,
        to: Place,
        next: Option<Vec3>,
        seconds: f32,
    ) -> Intent {
        let (physique, position) = (map.physique(), flat(here.point));
        let (direction, distance) = (flat(to.point) - position).normalize_and_length();
        let stride = flat(body.velocity).length().max(physique.run_speed * 0.25) * seconds;
        let reach = LOOK_AHEAD.max(stride * 1.5);
        let mut crouch = map.area(here.area).class.crouch;
        let ahead = map.walk_line(here, position + direction * reach.min(distance + 8.0), |link, after| {
            crouch |= map.area(link.to).class.crouch && after < stride + 4.0;
            true
        });
        let aside =
            ahead.ok().filter(|_| distance > reach).map(|ahead| (flat(ahead.point), map.clearance(ahead)));
        let clear = aside.filter(|&(_, aside)| aside != Vec2::ZERO).map(|(ahead, aside)| ahead + aside);
        let mut heading = match clear.filter(|&clear| map.walk_line(here, clear, |_, _| true).is_ok()) {
            Some(clear) => (clear - position).normalize_or(direction),
            None => direction,
        };
        let last =
            Self::corner_speed(physique.braking(), direction.extend(0.0), next.map(|next| next.with_z(0.0)));
        let mut speed = drive::approach_speed(body, physique, distance, last, seconds)
            .min(physique.run_speed * self.pace);
        if let Some(uphill) = up_narrow_steps(map, here, to) {
            (heading, speed) = (uphill, physique.run_speed * self.pace);
        } else if distance < stride && next.is_some() {
            // The corner could not be cut, so the body must not run past it.
            speed = speed.min(distance / seconds);
        }
        Intent { crouch, ..drive::at_velocity(body, physique, heading * speed, seconds) }
    }

    /// Plays the next moments, and says whether the body is then still on its way.
    pub fn is_safe(
        mut self,
        map: &Map,
        steps: &[Step],
        body: &Body,
        scene: &mut Scene,
        seconds: f32,
    ) -> bool {
        let mut trial = Trial::new(*body, Pilot::default(), scene);
        while trial.seconds < LONGEST_PREVIEW {
            let body = &trial.body;
            let Some(here) = place_of(map, body, scene) else { return false };
            let shift = scene.displacement(map.area(here.area).class.deck);
            let is_down = body.on_ground || body.swims();
            let intent = match self.steer(map, steps, body, here, shift, seconds) {
                Following::Going(_) if is_down && trial.seconds >= PREVIEW_SECONDS => return true,
                Following::Going(intent) => intent,
                Following::Astray(_)
                    if is_down
                        && trial.fall > map.height_slack()
                        && trial.body.position.z < steps[self.step].place.point.z - map.height_slack() =>
                {
                    return false;
                }
                Following::Astray(_) | Following::Stopped if is_down => return true,
                Following::Astray(intent) => intent,
                Following::Stopped => drive::at_velocity(body, map.physique(), Vec2::ZERO, seconds),
            };
            let events = trial.play(scene, &intent, seconds);
            if events.harmed || events.carried_by.is_some() {
                return false;
            }
        }
        false
    }
}
