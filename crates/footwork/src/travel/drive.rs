//! Intents that bring a body to a desired velocity, by running the profile's physics backwards.

use glam::{Vec2, Vec3};

use crate::body::{Body, Intent, Physique, velocity_after_friction};
use crate::geometry::flat;

/// The wish that changes `velocity` to `desired`, or by as much as one frame allows.
fn wish_for(velocity: Vec3, desired: Vec3, gain: f32, top_speed: f32) -> Vec3 {
    let (direction, change) = (desired - velocity).normalize_and_length();
    if change < 0.01 || gain <= 0.0 {
        return desired.clamp_length_max(top_speed);
    }
    direction * (change / gain).max(change + velocity.dot(direction)).min(top_speed)
}

/// Moves at `desired` on the ground, or as near to it as air control allows.
pub(crate) fn at_velocity(body: &Body, physique: &Physique, desired: Vec2, seconds: f32) -> Intent {
    let velocity = flat(velocity_after_friction(body, physique, seconds));
    let (rate, reachable) = if body.has_grip() {
        (physique.ground_acceleration, physique.run_speed)
    } else {
        // Asking for speed that cannot be had would drown out the steering.
        (physique.air_acceleration, velocity.length().max(physique.run_speed.min(physique.air_speed_limit)))
    };
    let desired = desired.clamp_length_max(reachable);
    let wish = if physique.eases {
        desired.extend(0.0)
    } else if physique.thrusts && body.has_grip() && !body.swims() && rate * seconds > 0.0 {
        ((desired - velocity) / (rate * seconds)).clamp_length_max(physique.run_speed).extend(0.0)
    } else {
        wish_for(velocity.extend(0.0), desired.extend(0.0), rate * seconds, physique.run_speed)
    };
    Intent {
        wish,
        facing: desired.try_normalize().or(velocity.try_normalize()).unwrap_or(Vec2::X).extend(0.0),
        ..Intent::default()
    }
}

/// Leaves a flight as it is. To a body that eases, no wish would be a wish to stop.
pub(crate) fn coasting(body: &Body, physique: &Physique) -> Intent {
    let keeps_going = physique.eases && !body.on_ground && !body.swims() && !physique.flies;
    Intent { wish: if keeps_going { body.velocity.with_z(0.0) } else { Vec3::ZERO }, ..Intent::default() }
}

/// The greatest speed from which the body can slow to `final_speed` within `distance`.
pub(crate) fn approach_speed(
    body: &Body,
    physique: &Physique,
    distance: f32,
    final_speed: f32,
    seconds: f32,
) -> f32 {
    let braking = if body.has_grip() || physique.flies { physique.braking() } else { physique.air_control() };
    let braked = (final_speed * final_speed + 2.0 * braking * distance.max(0.0)).sqrt();
    braked.min(final_speed.max(distance / seconds)).min(physique.run_speed)
}

/// Swims or flies at `desired`, looking where it pushes.
pub(crate) fn through_space(body: &Body, physique: &Physique, desired: Vec3, seconds: f32) -> Intent {
    let (rate, top_speed) = match physique.flies {
        true => (physique.ground_acceleration, physique.run_speed),
        false => (physique.water_acceleration, physique.swim_speed),
    };
    let velocity = velocity_after_friction(body, physique, seconds);
    let desired = desired.clamp_length_max(top_speed);
    let wish = if physique.eases { desired } else { wish_for(velocity, desired, rate * seconds, top_speed) };
    Intent { wish, facing: wish.normalize_or(Vec3::X), ..Intent::default() }
}
