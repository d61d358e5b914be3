use bevy_ecs::prelude::*;
use bevy_math::{Affine3A, Vec3};
use bevy_time::Time;
use bevy_transform::prelude::Transform;

use crate::obstacle::set_thing;
use crate::sense::placement;
use crate::{NavAgent, NavBody, NavIntent, Navigation};

/// Moves an agent with footwork's own physics, for a game that has no character controller. It collides with the
/// compiled level, other agents and props, and its forward (-Z) turns the way that it looks.
///
/// Write its `Transform` to teleport it, and its [`NavBody`]'s velocity to knock it. While its intent names a custom
/// link, it is the game's to move.
#[derive(Component, Debug, Clone, Copy, Default, PartialEq, Eq)]
#[require(NavAgent)]
pub struct NavPhysics;

pub(crate) fn step(
    mut bodies: Query<(Entity, &NavAgent, &NavIntent, &mut NavBody), With<NavPhysics>>,
    parents: Query<&ChildOf>,
    mut transforms: Query<&mut Transform>,
    time: Res<Time>,
    mut navigation: ResMut<Navigation>,
) {
    for (entity, own, intent, mut body) in &mut bodies {
        let is_free = body.health > 0.0 && intent.custom_link.is_none() && time.delta_secs() > 0.0;
        let Some(agent) = own.agent().filter(|_| is_free) else { continue };
        let before = body.position;
        agent.nav().physics().step(&mut body, intent, &mut navigation.world, time.delta_secs());
        set_thing(&mut navigation.world, entity, Some(agent.thing(&body)));

        let into_parent = parents.get(entity).map_or(Affine3A::IDENTITY, |child_of| {
            placement(child_of.parent(), &parents, &transforms.as_readonly()).inverse()
        });
        let Ok(mut transform) = transforms.get_mut(entity) else { continue };
        let mut moved = *transform;
        // Converting there and back is not exact, and would make a child creep as it stands.
        if body.position != before {
            moved.translation = into_parent.transform_point3(body.position);
        }
        if let Some(forward) = intent.facing.with_y(0.0).try_normalize() {
            moved.look_to(into_parent.transform_vector3(forward), into_parent.transform_vector3(Vec3::Y));
        }
        if moved.is_finite() {
            transform.set_if_neq(moved);
        }
    }
}
