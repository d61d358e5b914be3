//! The game's own character controller. It knows nothing of footwork.

use anyhow::Result;
use rapier3d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
use rapier3d::prelude::{Capsule, ColliderBuilder, PhysicsWorld, Pose, Vector};

pub const RADIUS: f32 = 0.3;
pub const HEIGHT: f32 = 1.8;
pub const STEP_HEIGHT: f32 = 0.45;
pub const STEEPEST_SLOPE: f32 = 46_f32.to_radians();
pub const RUN_SPEED: f32 = 6.0;
pub const JUMP_SPEED: f32 = 7.0;
pub const GRAVITY: f32 = 18.0;
pub const GROUND_ACCELERATION: f32 = 40.0;
pub const AIR_ACCELERATION: f32 = 10.0;
/// rapier keeps the capsule this far from what it touches.
const SKIN: f32 = 0.01;

#[derive(Debug, Clone, Copy)]
pub struct Character {
    pub feet: Vector,
    pub velocity: Vector,
    pub grounded: bool,
}

/// A level's collision, and the controller that moves capsules through it.
pub struct Controller {
    world: PhysicsWorld,
    kinematic: KinematicCharacterController,
    capsule: Capsule,
}

impl Controller {
    pub fn new(vertices: Vec<Vector>, triangles: Vec<[u32; 3]>) -> Result<Self> {
        let mut world = PhysicsWorld::new();
        world.insert_collider(ColliderBuilder::trimesh(vertices, triangles)?, None);
        // Queries see a collider only after a step.
        world.step();
        let kinematic = KinematicCharacterController {
            offset: CharacterLength::Absolute(SKIN),
            autostep: Some(CharacterAutostep {
                max_height: CharacterLength::Absolute(STEP_HEIGHT),
                min_width: CharacterLength::Absolute(RADIUS * 0.5),
                include_dynamic_bodies: false,
            }),
            max_slope_climb_angle: STEEPEST_SLOPE,
            min_slope_slide_angle: STEEPEST_SLOPE,
            snap_to_ground: Some(CharacterLength::Absolute(0.2)),
            ..KinematicCharacterController::default()
        };
        Ok(Self { world, kinematic, capsule: Capsule::new_y(HEIGHT * 0.5 - RADIUS, RADIUS) })
    }

    /// One frame, on the input that a player's stick and jump button would give.
    pub fn step(&self, character: &mut Character, wish: Vector, jump: bool, seconds: f32) {
        let Character { feet, velocity, grounded } = *character;
        let acceleration = if grounded { GROUND_ACCELERATION } else { AIR_ACCELERATION };
        let wish = wish.with_y(0.0).clamp_length_max(RUN_SPEED);
        let run = velocity.with_y(0.0).move_towards(wish, acceleration * seconds);
        let rise = if jump && grounded { JUMP_SPEED } else { velocity.y };
        let motion = run.with_y(rise - GRAVITY * seconds * 0.5) * seconds;

        let mut velocity = run.with_y(rise - GRAVITY * seconds);
        let queries = self.world.query_pipeline();
        let moved =
            self.kinematic.move_shape(seconds, &queries, &self.capsule, &pose(feet), motion, |collision| {
                if collision.hit.normal1.y < -0.7 {
                    velocity.y = velocity.y.min(0.0);
                }
            });
        let grounded = moved.grounded && velocity.y <= 0.0;
        if grounded {
            velocity.y = 0.0;
        }
        *character = Character { feet: feet + moved.translation, velocity, grounded };
    }

    /// A character on a point of a floor, unless there is no room for it.
    pub fn spawn(&self, floor: Vector, normal: Vector) -> Option<Character> {
        let feet = floor + Vector::Y * ((RADIUS + SKIN) / normal.y - RADIUS);
        let is_free = self.world.query_pipeline().intersect_shape(pose(feet), &self.capsule).next().is_none();
        is_free.then_some(Character { feet, velocity: Vector::ZERO, grounded: true })
    }
}

fn pose(feet: Vector) -> Pose {
    Pose::from_translation(feet + Vector::Y * HEIGHT * 0.5)
}
