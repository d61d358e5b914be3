//! One frame, in the map's terms.

use glam::{Vec2, Vec3};
use smallvec::SmallVec;

use super::Style;
use super::carry::NEIGHBOURS;
use super::rehearse::Stage;
use crate::body::{Body, Intent, Physique};
use crate::geometry::{Aabb, flat};
use crate::level::Mask;
use crate::nav::{Area, Map, Place};
use crate::route::Router;
use crate::travel::drive;
use crate::world::{MoverState, Nearest, Phase, Scene, Thing, ThingId, ThingKind, World};

/// Only the nearest things within this distance are heeded.
const NOTICE: f32 = 256.0;
pub(super) const MAX_NEAR: usize = 12;
/// With this many actors near, an agent is in company.
const LEAST_COMPANY: usize = 4;
/// A thing that is slower than this is standing.
pub(super) const STILL_SPEED: f32 = 10.0;
/// A floor this far under a body still counts as the one that it follows.
const HIGHEST_HOP: f32 = 112.0;

pub(super) struct Moment<'a> {
    pub router: &'a mut Router,
    pub world: &'a World,
    pub stage: Stage<'a>,
    pub style: Style,
    pub body: Body,
    /// Where the body is on the map, if it is on it.
    pub here: Option<Place>,
    /// The nearest first.
    pub near: SmallVec<[(ThingId, Thing); MAX_NEAR]>,
    /// It looks ahead in this frame. It does not in every one, at high frame rates.
    pub thinks: bool,
    /// The seconds since it last decided, which in a crowd may be several frames.
    pub elapsed: f32,
    /// The body is carried over the areas, so it cannot fall, and others are soft to it.
    pub is_carried: bool,
}

/// What an agent keeps between frames only to save work.
#[derive(Debug, Clone, Default)]
pub(super) struct Scratch {
    movers: Vec<MoverState>,
    /// How far it last had to look for its neighbours.
    radius: f32,
}

/// What an agent means to do in one frame.
#[derive(Debug, Clone, Copy)]
pub(super) enum Decision {
    /// Avoidance and the agent's style may still change it.
    Steer(Desire),
    Exact(Intent),
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Desire {
    pub velocity: Vec3,
    pub crouch: bool,
    /// How far it is to where the body stops.
    pub reach: f32,
}

impl Decision {
    pub const STAND: Self = Self::Steer(Desire { velocity: Vec3::ZERO, crouch: false, reach: 0.0 });
}

impl Desire {
    pub fn at(velocity: Vec3) -> Self {
        Self { velocity, crouch: false, reach: f32::MAX }
    }

    /// Goes by `offset`, and stops there.
    pub fn by(body: &Body, physique: &Physique, offset: Vec3, seconds: f32) -> Self {
        let is_afloat = body.swims() || physique.flies;
        let (direction, reach) = if is_afloat { offset } else { offset.with_z(0.0) }.normalize_and_length();
        let speed = if body.swims() && !physique.flies {
            reach * 4.0
        } else {
            drive::approach_speed(body, physique, reach, 0.0, seconds)
        };
        Self { velocity: direction * speed, crouch: false, reach }
    }

    pub fn intent(self, body: &Body, physique: &Physique, seconds: f32) -> Intent {
        let intent = match body.swims() || physique.flies {
            true => drive::through_space(body, physique, self.velocity, seconds),
            false => drive::at_velocity(body, physique, flat(self.velocity), seconds),
        };
        Intent { crouch: self.crouch, ..intent }
    }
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
    let (reach, reach_down) = if body.on_ground || is_open { (24.0, 24.0) } else { (2.0, HIGHEST_HOP) };
    (map.holding(body.position, is_fit))
        .or_else(|| map.nearest(body.position, reach, reach_down, is_fit))
        .or_else(|| map.nearest(body.position, reach, 24.0, is_fixed))
}

impl<'a> Moment<'a> {
    /// Senses, and then acts. `None` if what the game gave makes no sense. `area` is one that the body is carried over.
    pub fn with<T>(
        map: &'a Map,
        (router, world, body): (&'a mut Router, &'a World, &Body),
        (style, id, area): (Style, Option<ThingId>, Option<u32>),
        scratch: &'a mut Scratch,
        seconds: f32,
        act: impl FnOnce(&mut Self) -> T,
    ) -> Option<T> {
        let fits = std::ptr::eq(map, &*router.nav().0) && map.setting().fits(world);
        if !(fits && body.is_finite() && seconds > 0.0 && seconds.is_finite()) {
            return None;
        }
        let (frame, seconds, blockers) = (map.setting().frame, seconds.clamp(1e-4, 1.0), SmallVec::new());
        let mut now = Self {
            router,
            world,
            stage: Stage { map, movers: &world.movers, scratch: &mut scratch.movers, blockers, seconds },
            style,
            body: body.inward(frame),
            here: area.map(|area| Place { area, point: frame.inward(body.position) }),
            near: SmallVec::new(),
            thinks: true,
            elapsed: seconds,
            is_carried: area.is_some(),
        };
        let count = if now.is_carried { NEIGHBOURS } else { MAX_NEAR };
        let nearest = Nearest { hull: now.hull(), except: id, count, reach: NOTICE };
        world.things.nearest(frame, nearest, &mut scratch.radius, |id, thing| {
            now.near.push((id, thing.inward(frame)))
        });
        if !now.is_carried {
            now.sense();
        }
        Some(act(&mut now))
    }

    fn sense(&mut self) {
        let (map, hull, is_held_up) = (self.map(), self.hull(), self.body.on_ground);
        let standing = self.near.iter().filter(|(_, thing)| thing.velocity.length() < STILL_SPEED * 4.0);
        let boxes = standing.map(|(_, thing)| thing.bounds());
        self.stage.blockers.extend(boxes.filter(|bounds| !bounds.inset(Vec3::splat(0.01)).overlaps(hull)));
        let (body, mut scene) = (&mut self.body, self.stage.scene());
        scene.take_in(body);
        // An agent lets go of the jump button as soon as it is in the air.
        body.jump_held = false;
        // The game may know of a floor that the level does not have.
        body.on_ground |= is_held_up && body.velocity.z.abs() < 1.0 && !map.physique().flies;
        self.here = place_of(map, body, &scene);
    }

    pub fn map(&self) -> &'a Map {
        self.stage.map
    }

    pub fn physique(&self) -> &'a Physique {
        self.stage.map.physique()
    }

    pub fn hull(&self) -> Aabb {
        self.physique().hull(self.body.crouched).shifted(self.body.position)
    }

    pub fn eye(&self) -> Vec3 {
        self.body.position + Vec3::Z * self.physique().depth_marks(self.body.crouched)[2]
    }

    /// Whether so many actors are near that it spares its thoughts.
    pub fn is_in_company(&self) -> bool {
        self.near.iter().filter(|(_, thing)| thing.kind == ThingKind::Actor).count() >= LEAST_COMPANY
    }

    /// Whether there are more than it can heed.
    pub fn is_thronged(&self) -> bool {
        self.near.len() == MAX_NEAR && self.is_in_company()
    }

    pub fn is_afloat(&self) -> bool {
        self.body.swims() || self.physique().flies
    }

    /// It is in the air, with nothing to push against.
    pub fn is_falling(&self) -> bool {
        !self.body.on_ground && !self.body.on_ladder && !self.is_afloat()
    }

    /// It rides a deck that is on its way out.
    pub fn is_being_lifted(&self) -> bool {
        let deck = self.body.riding().and_then(|deck| self.stage.movers.get(usize::from(deck)));
        deck.is_some_and(|deck| deck.phase == Phase::Leaving)
    }

    /// How far the deck that it rides is from where that starts.
    pub fn shift(&mut self) -> Vec3 {
        let deck = self.here.and_then(|here| self.map().area(here.area).class.deck);
        deck.map_or(Vec3::ZERO, |deck| self.stage.scene().displacement(Some(deck)))
    }

    pub fn thing(&self, id: ThingId) -> Option<Thing> {
        self.world.things.get(id).map(|thing| thing.inward(self.map().setting().frame))
    }

    /// Whether the level and its movers leave a line of sight clear.
    pub fn sees(&mut self, from: Vec3, to: Vec3) -> bool {
        is_in_sight(&self.stage.scene(), from, to)
    }

    pub fn go_by(&self, offset: Vec3) -> Desire {
        Desire::by(&self.body, self.physique(), offset, self.stage.seconds)
    }

    /// Brakes to a stop. Its facing is zero, which leaves the view as it was.
    pub fn stand(&self) -> Intent {
        Intent {
            facing: Vec3::ZERO,
            ..Desire::default().intent(&self.body, self.physique(), self.stage.seconds)
        }
    }

    /// Whether a thing is at a height where it is in the way: not one to step over, nor overhead.
    pub fn is_level_with(&self, thing: &Thing) -> bool {
        let region = self.map().keep_out_of(thing.bounds());
        self.is_afloat() || (region.min.z + 1.0..region.max.z).contains(&self.body.position.z)
    }

    /// The nearest thing that the body would run into within `distance`, going along `direction`.
    pub fn thing_ahead(&self, direction: Vec3, distance: f32) -> Option<&(ThingId, Thing)> {
        let (from, to) = (self.body.position, self.body.position + direction * distance);
        let (hull, swept) = (self.physique().hull(self.body.crouched), Aabb::new(from, to).padded(Vec3::ONE));
        self.near.iter().find(|(_, thing)| {
            let region = thing.bounds().grown_by(hull).padded(Vec2::ONE.extend(0.0));
            region.overlaps(swept) && self.is_level_with(thing) && region.entered_by(from, to).is_some()
        })
    }
}

pub(super) fn is_in_sight(scene: &Scene, from: Vec3, to: Vec3) -> bool {
    scene.trace(from, to, Aabb::at(Vec3::ZERO), Mask::SOLID).is_clear()
}

/// The distance between two boxes.
pub(super) fn gap(a: Aabb, b: Aabb) -> f32 {
    (a.min - b.max).max(b.min - a.max).max(Vec3::ZERO).length()
}
