//! Loose props: boxes that fall, slide and stop.

use glam::Vec3;

use crate::agent::Kick;
use crate::body::Surroundings;
use crate::geometry::{Aabb, flat};
use crate::world::{Physics, Scene, Thing, ThingId, World};

/// On a floor, a prop loses this share of gravity in speed each second.
const FRICTION: f32 = 0.8;
/// No kick sends a prop faster than this.
const TOP_SPEED: f32 = 1200.0;
const MAX_IMPACTS: u32 = 4;

pub(super) fn kick(world: &mut World, kick: &Kick) {
    if let Some((prop, mass)) = world.thing(kick.thing).and_then(|prop| Some((*prop, prop.mass?))) {
        world.set_thing(kick.thing, Thing { velocity: prop.velocity + kick.impulse / mass, ..prop });
    }
}

/// Moves a prop for a frame, under the gravity of `physics`. One that falls out of the level is gone.
pub(super) fn step(physics: &Physics, world: &mut World, id: ThingId, seconds: f32) {
    let (setting, seconds) = (&*physics.0, seconds.min(1.0));
    let Some(given) = world.thing(id).copied().filter(|prop| prop.mass.is_some() && setting.fits(world))
    else {
        return;
    };
    let prop = given.inward(setting.frame);
    let (hull, gravity, mut position) =
        (Aabb::new(prop.min, prop.max), setting.physique.gravity, prop.position);
    let mut velocity = prop.velocity.clamp_length_max(TOP_SPEED) - Vec3::Z * gravity * seconds;
    let blockers = world.solids_near(setting.frame, prop.bounds(), Vec3::splat(velocity.length() * seconds));
    let mut scene = Scene::new(setting, &mut world.movers);
    scene.blockers = &blockers;
    let mut seconds_left = seconds;
    for _ in 0..MAX_IMPACTS {
        let hit = scene.sweep(position, position + velocity * seconds_left, hull);
        position += velocity * seconds_left * hit.fraction;
        if hit.fraction >= 1.0 {
            break;
        }
        seconds_left *= 1.0 - hit.fraction;
        velocity =
            if hit.trapped { Vec3::ZERO } else { velocity - hit.normal * velocity.dot(hit.normal).min(0.0) };
        if hit.normal.z > 0.7 {
            velocity = flat(velocity)
                .move_towards(glam::Vec2::ZERO, FRICTION * gravity * seconds)
                .extend(velocity.z.max(0.0));
        }
    }
    drop(scene);
    if position.z < setting.bounds.min.z - 1024.0 {
        world.remove_thing(id);
    } else {
        let (position, velocity) = (setting.frame.outward(position), setting.frame.outward(velocity));
        world.set_thing(id, Thing { position, velocity, ..given });
    }
}
