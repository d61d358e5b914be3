//! Tells footwork's world where the entities are.

use bevy_ecs::prelude::*;
use bevy_math::{Affine3A, Vec3};
use bevy_time::Time;
use bevy_transform::prelude::Transform;
use footwork::{Agent, ThingId};

use crate::navigation::Map;
use crate::obstacle::set_thing;
use crate::{NavAgent, NavBody, NavObstacle, Navigation};

/// An entity's name in footwork's commands and its world.
pub fn thing_id(entity: Entity) -> ThingId {
    ThingId(entity.to_bits())
}

/// The entity that a [`thing_id`] was made from, such as an agent's blocker.
pub fn entity_of(thing: ThingId) -> Option<Entity> {
    Entity::try_from_bits(thing.0)
}

/// From an entity's own space to the world's. Its `GlobalTransform` will not do, as that is a frame old, and a
/// frame may hold several steps.
pub(crate) fn placement(
    entity: Entity,
    parents: &Query<&ChildOf>,
    transforms: &Query<&Transform>,
) -> Affine3A {
    let chain = [entity].into_iter().chain(parents.iter_ancestors(entity));
    (chain.map_while(|link| transforms.get(link).ok()))
        .fold(Affine3A::IDENTITY, |inner, outer| outer.compute_affine() * inner)
}

pub(crate) fn forget_missing(
    agents: Query<(), With<NavAgent>>,
    obstacles: Query<(), With<NavObstacle>>,
    mut navigation: ResMut<Navigation>,
) {
    let Navigation { tracks, world, .. } = &mut *navigation;
    tracks.retain(|&entity, track| {
        let is_there = agents.contains(entity) || obstacles.contains(entity);
        if !is_there {
            track.set_zone(world, None);
            set_thing(world, entity, None);
        }
        is_there
    });
}

pub(crate) fn obstacles(
    obstacles: Query<(Entity, &NavObstacle), Without<NavAgent>>,
    (parents, transforms): (Query<&ChildOf>, Query<&Transform>),
    time: Res<Time>,
    mut navigation: ResMut<Navigation>,
) {
    let Navigation { tracks, world, .. } = &mut *navigation;
    for (entity, obstacle) in &obstacles {
        let place = (entity, placement(entity, &parents, &transforms));
        obstacle.publish(place, tracks.entry(entity).or_default(), world, time.delta_secs());
    }
}

pub(crate) fn agents(
    mut agents: Query<(Entity, &mut NavAgent, &mut NavBody)>,
    (parents, transforms): (Query<&ChildOf>, Query<&Transform>),
    mut navigation: ResMut<Navigation>,
) {
    let Navigation { maps, tracks, world, .. } = &mut *navigation;
    for (entity, mut own, mut body) in &mut agents {
        let placement = placement(entity, &parents, &transforms);
        body.position = placement.translation.into();
        if own.agent.is_none()
            && let Some(map) = Map::of(maps, &own.profile).filter(|map| own.wait.is_over(map.revision))
            && let Some(router) = &map.router
        {
            let mut agent = Agent::new(router.nav());
            agent.set_facing(placement.transform_vector3(Vec3::NEG_Z));
            own.wake(agent);
        }
        // One that was cloned from another entity has that one's id.
        if let Some(agent) = own.agent.as_mut().filter(|agent| agent.id() != Some(thing_id(entity))) {
            agent.set_id(thing_id(entity));
        }
        tracks.entry(entity).or_default().set_zone(world, None);
        let living = own.agent.as_ref().filter(|_| body.health > 0.0);
        set_thing(world, entity, living.map(|agent| agent.thing(&body)));
    }
}
