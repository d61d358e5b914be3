use bevy_ecs::prelude::{Component, Entity};
use bevy_math::{Affine3A, Vec3};
use bevy_transform::prelude::Transform;
use footwork::{ObstacleId, Thing, ThingKind, World};

use crate::thing_id;

/// Velocities are averaged over about this long, as the game may move an obstacle less often than agents decide.
const VELOCITY_SECONDS: f32 = 0.1;
/// An actor's eyes are this share of its height over its middle.
const EYE_HEIGHT: f32 = 0.4;

/// A box that agents go round. It may move in every frame, as nothing is compiled for it; nor is it a floor to plan
/// on. Once turned, it counts as the upright box that holds it. It is ignored on an agent.
#[derive(Component, Debug, Clone, Copy, PartialEq)]
#[require(Transform)]
pub struct NavObstacle {
    /// `None` for a zone to keep out of.
    kind: Option<ThingKind>,
    size: Vec3,
    offset: Vec3,
}

/// What the world has been told of an entity.
#[derive(Debug, Default)]
pub(crate) struct Track {
    zone: Option<(ObstacleId, [Vec3; 2])>,
}

impl Default for NavObstacle {
    /// A prop of one metre.
    fn default() -> Self {
        Self::prop(Vec3::ONE)
    }
}

impl NavObstacle {
    /// A solid thing, such as a crate, of this full size and centred on the entity.
    pub fn prop(size: impl Into<Vec3>) -> Self {
        Self { kind: Some(ThingKind::Prop), size: size.into(), offset: Vec3::ZERO }
    }

    /// A character that no agent drives, such as the player.
    pub fn actor(size: impl Into<Vec3>) -> Self {
        Self { kind: Some(ThingKind::Actor), ..Self::prop(size) }
    }

    /// A zone that is not solid but that no route may cross, such as a fire.
    pub fn keep_out(size: impl Into<Vec3>) -> Self {
        Self { kind: None, ..Self::prop(size) }
    }

    /// Puts its centre here in the entity's own space.
    #[must_use]
    pub fn with_offset(self, offset: impl Into<Vec3>) -> Self {
        Self { offset: offset.into(), ..self }
    }

    pub(crate) fn publish(
        &self,
        (entity, placement): (Entity, Affine3A),
        track: &mut Track,
        world: &mut World,
        seconds: f32,
    ) {
        let (id, centre) = (thing_id(entity), placement.transform_point3(self.offset));
        let half = placement.matrix3.abs() * (self.size.abs() * 0.5);
        let corners = [centre - half, centre + half];
        track.set_zone(world, self.kind.is_none().then_some(corners));
        let thing = self.kind.map(|kind| {
            let mut thing = Thing::prop(corners[0], corners[1]);
            thing.kind = kind;
            thing.eye = if kind == ThingKind::Actor { half.y * 2.0 * EYE_HEIGHT } else { 0.0 };
            if let Some(old) = world.thing(id) {
                let moved = thing.position - old.position;
                thing.velocity = (old.velocity * VELOCITY_SECONDS + moved) / (VELOCITY_SECONDS + seconds);
            }
            thing
        });
        set_thing(world, entity, thing);
    }
}

impl Track {
    pub fn set_zone(&mut self, world: &mut World, corners: Option<[Vec3; 2]>) {
        if self.zone.map(|zone| zone.1) != corners {
            if let Some((id, _)) = self.zone {
                world.remove_obstacle(id);
            }
            self.zone = corners.and_then(|[min, max]| Some((world.add_obstacle(min, max)?, [min, max])));
        }
    }
}

/// A thing that is not finite is nowhere, rather than where it last was.
pub(crate) fn set_thing(world: &mut World, entity: Entity, thing: Option<Thing>) {
    if !thing.is_some_and(|thing| world.set_thing(thing_id(entity), thing)) {
        world.remove_thing(thing_id(entity));
    }
}
