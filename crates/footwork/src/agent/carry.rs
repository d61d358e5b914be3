//! Carrying a body over the areas with no physics, where the floor is plain. Carried bodies are soft to one another.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::Agent;
use super::coast::CARRIED_SECONDS;
use super::mind::Mind;
use super::moment::{Moment, gap};
use crate::body::{Body, Intent};
use crate::geometry::{Aabb, flat, polygon};
use crate::level::Mask;
use crate::nav::{Class, Gate, Link, Map, Place};
use crate::world::{MoverState, Scene, Thing, ThingId, ThingKind, World};

/// It is kept apart from this many others.
pub(super) const NEIGHBOURS: usize = 6;
/// Farther than it goes between two decisions.
const LOOKOUT: f32 = 80.0;
/// It is kept this far inside the rims, so that physics can take it over anywhere.
const INSET: f32 = 0.25;
/// The share of an overlap that each of two bodies backs out of in a frame.
const STIFFNESS: f32 = 0.4;
const ELBOW_ROOM: f32 = 24.0;
const LONGEST_FRAME: f32 = 0.25;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct Carriage {
    /// Where the body was left, if it was moved as one of a carried crowd.
    left_at: Option<Vec3>,
    /// It is at the height of its area, which on stairs is not the floor's.
    is_lifted: bool,
    /// The area that it is carried over. `None` while it needs physics.
    pub area: Option<u32>,
    is_near_trigger: bool,
    /// The fastest that others push it, as a share of its top speed.
    pliancy: f32,
    /// Those that it may touch before it next decides.
    neighbours: SmallVec<[ThingId; NEIGHBOURS]>,
}

impl Carriage {
    pub fn neighbours(&self) -> &[ThingId] {
        &self.neighbours
    }

    /// Forgets a body that something else has moved. Gives the area that it is carried over.
    pub fn check(&mut self, position: Vec3) -> Option<u32> {
        if self.left_at.is_some_and(|left_at| left_at != position) {
            *self = Self::default();
        }
        self.area
    }
}

fn is_plain(class: &Class) -> bool {
    !(class.open || class.crouch || class.slime || class.deck.is_some())
        && class.gates.iter().all(|gate| !gate.bears)
}

fn is_free(class: &Class, movers: &[MoverState]) -> bool {
    let is_clear = |gate: &Gate| {
        movers
            .get(usize::from(gate.mover))
            .is_some_and(|door| (door.clock - f32::from(gate.away)).abs() < 0.02)
    };
    is_plain(class) && class.gates.iter().all(is_clear)
}

impl Mind {
    /// Settles whether the body can be carried until its next decision. `is_walking` if that is all that it does.
    pub fn review_carriage(&mut self, now: &Moment, is_walking: bool) {
        if self.carriage.left_at.is_none() {
            return;
        }
        let (map, hull, level) = (now.map(), now.hull(), &now.map().setting().level);
        let is_plain_ahead = |here: &Place| {
            let Some(step) = self.journey.steps_left().first().filter(|_| self.target.is_some()) else {
                return true;
            };
            let (end, mut found) = (flat(here.point).move_towards(flat(step.place.point), LOOKOUT), false);
            let _ = map.walk_line(*here, end, |link, _| {
                found |= !is_plain(&map.area(link.to).class);
                !found
            });
            !found
        };
        let is_among_props = now
            .near
            .iter()
            .any(|(_, thing)| thing.kind == ThingKind::Prop && gap(thing.bounds(), hull) < LOOKOUT);
        let here = now.here.filter(|here| {
            is_walking
                && !is_among_props
                && is_free(&map.area(here.area).class, now.stage.movers)
                && is_plain_ahead(here)
        });
        let carriage = &mut self.carriage;
        carriage.area = here.map(|here| here.area);
        carriage.pliancy = self.traffic.pliancy(self.style.pace);
        let is_near = |(_, thing): &&(ThingId, Thing)| {
            let closing = (thing.velocity - self.steered).length();
            self.style.avoids && gap(thing.bounds(), hull) < ELBOW_ROOM + closing * CARRIED_SECONDS
        };
        carriage.neighbours.clear();
        carriage.neighbours.extend(now.near.iter().take(NEIGHBOURS).filter(is_near).map(|(id, _)| *id));
        carriage.is_near_trigger = false;
        // Floors end at every trigger but a switch's.
        if here.is_some() && !level.data.switches.is_empty() {
            level.fixed.near(hull.padded(Vec3::splat(LOOKOUT)), |_, entry| {
                carriage.is_near_trigger |= entry.contents.has(Mask::TRIGGER);
            });
        }
    }
}

impl Agent {
    /// Moves its body for a frame: over the areas where it can, and else by physics.
    pub(super) fn carry(&mut self, body: &mut Body, intent: &Intent, world: &mut World, seconds: f32) {
        let (map, carriage) = (&*self.nav.0, &mut self.mind.carriage);
        let (frame, physique) = (map.setting().frame, map.physique());
        let mut inner = body.inward(frame);
        let wanted = flat(frame.inward(intent.velocity.unwrap_or(intent.wish)));
        let is_walking = !(intent.jump || intent.crouch || intent.fire || intent.activate)
            && intent.displacement.is_none()
            && wanted.is_finite()
            && inner.velocity.z <= 0.0
            && inner.velocity.length_squared() < physique.run_speed * physique.run_speed * 1.5
            && seconds <= LONGEST_FRAME
            && map.setting().fits(world);
        let area = carriage.check(inner.position);
        let Some(area) = area.filter(|&area| is_walking && is_free(&map.area(area).class, &world.movers))
        else {
            if area.is_some() {
                self.mind.coast.end();
            }
            if carriage.is_lifted {
                body.position = frame.outward(set_down(map, inner.position));
            }
            self.nav.physics().step(body, intent, world, seconds);
            *carriage = Carriage { left_at: Some(frame.inward(body.position)), ..Carriage::default() };
            return;
        };

        let (start, wanted) = (inner.position, wanted.clamp_length_max(physique.run_speed));
        let velocity = flat(inner.velocity).move_towards(wanted, physique.braking() * seconds);
        let push = push_on(physique.standing.shifted(start), self.mind.id, carriage, map, world);
        let motion =
            velocity * seconds + push.clamp_length_max(carriage.pliancy * physique.run_speed * seconds);
        let (end, wall) = slide(map, &world.movers, Place { area, point: start }, motion);
        inner.velocity = (velocity - wall * velocity.dot(wall).min(0.0)).extend(0.0);
        (inner.position, inner.on_ground, inner.crouched) = (end.point, true, false);
        (carriage.area, carriage.is_lifted, carriage.left_at) = (Some(end.area), true, Some(end.point));
        if carriage.is_near_trigger {
            let mut scene = Scene::new(map.setting(), &mut world.movers);
            scene.touch_triggers(&mut inner, start, seconds, &mut Default::default());
        }
        *body = inner.outward(frame);
    }
}

/// The way out of its neighbours, each taken as an upright cylinder.
fn push_on(hull: Aabb, id: Option<ThingId>, carriage: &Carriage, map: &Map, world: &World) -> Vec2 {
    let mut push = Vec2::ZERO;
    for other in carriage.neighbours.iter().copied() {
        let Some(theirs) = world.things.bounds_of(map.setting().frame, other) else { continue };
        let (away, room) = (flat(hull.centre() - theirs.centre()), (hull.size().x + theirs.size().x) * 0.5);
        if away.length_squared() < room * room && theirs.min.z < hull.max.z && theirs.max.z > hull.min.z {
            let (direction, distance) = away.normalize_and_length();
            // Two in the very same place go opposite ways.
            let sign = if distance == 0.0 && id < Some(other) { -1.0 } else { 1.0 };
            push += direction * ((room - distance) * STIFFNESS * sign);
        }
    }
    push
}

/// Goes by `motion`, and along what stops it. Gives the end, and the normal of the last wall or zero.
fn slide(map: &Map, movers: &[MoverState], mut from: Place, mut motion: Vec2) -> (Place, Vec2) {
    let mut wall = Vec2::ZERO;
    for _ in 0..2 {
        let to = flat(from.point) + motion;
        let crosses = |link: &Link, _| is_free(&map.area(link.to).class, movers);
        let end = match map.walk_line(from, to, crosses) {
            Ok(end) => return (end, wall),
            Err(end) => end,
        };
        let (area, point) = (map.area(end.area), flat(end.point));
        let mut nearest = f32::MAX;
        for (a, b) in polygon::edges(map.corners(area)).filter(|&(a, b)| (b - a).perp_dot(to - a) < 0.0) {
            let inward = (b - a).perp().normalize_or_zero();
            if inward.dot(point - a) < nearest {
                (nearest, wall) = (inward.dot(point - a), inward);
            }
        }
        from = map.place_in(end.area, (point + wall * INSET).extend(0.0));
        motion = to - point - wall * (to - point).dot(wall).min(0.0);
    }
    (from, wall)
}

/// Where a carried body stands on the real floor.
fn set_down(map: &Map, position: Vec3) -> Vec3 {
    let sides = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::NEG_X, Vec3::NEG_Y];
    let diagonals = [1.0, -1.0].into_iter().flat_map(|x| [1.0, -1.0].map(|y| Vec3::new(x, y, 0.0)));
    sides.into_iter().chain(diagonals).find_map(|side| map.floor_under(position + side)).unwrap_or(position)
}
