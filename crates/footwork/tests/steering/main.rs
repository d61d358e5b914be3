//! Steering without a route, as seen in how a body moves.

mod errands;
mod flying;
mod robustness;
mod walking;

use footwork::{
    Body, Contact, Intent, Level, LevelBuilder, Physics, Profile, SteerOptions, Steering, UpAxis, Vec3, World,
};

/// A frame of this length holds exactly one step.
const STEP: f32 = 2.0 / 35.0;
/// How far the `quake3` body goes in a step.
const STRIDE: f32 = 320.0 * STEP;
/// The height of its origin over the floor, with the gap that it keeps.
const STANDING: f32 = 24.125;

#[derive(Clone, Copy)]
enum Order {
    Towards(Vec3),
    Away(Vec3),
    Wander,
}

/// One steered body in a level.
#[derive(Clone)]
struct Game {
    physics: Physics,
    world: World,
    body: Body,
    steering: Steering,
    options: SteerOptions,
    frame_seconds: f32,
    /// Adds what a game would know to a contact, given where the box's centre stopped.
    annotate: fn(Vec3, Contact) -> Contact,
}

/// What one frame did.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Frame {
    intent: Intent,
    moved: Vec3,
    body: Body,
    waypoint: Option<Vec3>,
}

impl Frame {
    /// The direction in which the body moved, in degrees.
    fn course(&self) -> f32 {
        self.moved.y.atan2(self.moved.x).to_degrees()
    }

    fn yaw(&self) -> f32 {
        self.intent.yaw(UpAxis::Z)
    }
}

impl Game {
    fn new(level: &LevelBuilder, profile: &Profile, position: Vec3, seed: u64) -> Self {
        let level = level.build().unwrap();
        Self {
            physics: Physics::new(&level, profile).unwrap(),
            world: World::new(&level),
            body: Body::at(position),
            steering: Steering::new(profile, level.up_axis(), seed).unwrap(),
            options: SteerOptions::default(),
            frame_seconds: STEP,
            annotate: |_, contact| contact,
        }
    }

    fn walker(level: &LevelBuilder, seed: u64) -> Self {
        Self::new(level, &Profile::quake3(), on_floor(0.0, 0.0), seed)
    }

    fn flyer(level: &LevelBuilder, height: f32) -> Self {
        Self::new(level, &Profile::preset("flyer").unwrap(), Vec3::Z * height, 1)
    }

    fn with(mut self, change: impl FnOnce(&mut SteerOptions)) -> Self {
        change(&mut self.options);
        self
    }

    fn frame(&mut self, order: Order) -> Frame {
        let (before, seconds) = (self.body, self.frame_seconds);
        let intent = {
            let (plain, annotate) = (self.physics.collision(&self.world, None), self.annotate);
            let collision = |from: Vec3, to, half| {
                plain(from, to, half).map(|hit| annotate(from.lerp(to, hit.fraction), hit))
            };
            match order {
                Order::Towards(target) => {
                    self.steering.move_towards(&before, target, &self.options, collision, seconds)
                }
                Order::Away(threat) => {
                    self.steering.move_away(&before, threat, &self.options, collision, seconds)
                }
                Order::Wander => self.steering.wander(&before, &self.options, collision, seconds),
            }
        };
        self.world.advance(seconds);
        self.physics.step(&mut self.body, &intent, &mut self.world, seconds);
        let moved = self.body.position - before.position;
        Frame { intent, moved, body: self.body, waypoint: self.steering.waypoint() }
    }

    fn play(&mut self, order: Order, frames: usize) -> Vec<Frame> {
        (0..frames).map(|_| self.frame(order)).collect()
    }

    fn chase(&mut self, target: Vec3, frames: usize) -> Vec<Frame> {
        self.play(Order::Towards(target), frames)
    }

    /// The frames until the body is within its own half width of `target`.
    #[track_caller]
    fn arrive(&mut self, target: Vec3, within_seconds: f32) -> Vec<Frame> {
        let mut frames = Vec::new();
        while self.body.position.distance(target) > self.physics.profile().half_width {
            let is_in_time = frames.len() as f32 * self.frame_seconds < within_seconds;
            assert!(is_in_time, "it is at {}, not {target}", self.body.position);
            frames.push(self.frame(Order::Towards(target)));
        }
        frames
    }
}

fn on_floor(x: f32, y: f32) -> Vec3 {
    Vec3::new(x, y, STANDING)
}

fn floor() -> LevelBuilder {
    let mut level = Level::builder();
    level.add_box([-8192.0, -8192.0, -64.0], [8192.0, 8192.0, 0.0]);
    level
}

/// A floor with a wall across X, that starts at `x` and goes `half_length` to either side.
fn walled(x: f32, half_length: f32) -> LevelBuilder {
    let mut level = floor();
    level.add_box([x, -half_length, 0.0], [x + 32.0, half_length, 256.0]);
    level
}

/// A floor with four walls round the origin.
fn room(half_side: f32) -> LevelBuilder {
    let mut level = floor();
    for side in [-half_side, half_side] {
        let outer = side + side.signum() * 32.0;
        level
            .add_box([side, -outer, 0.0], [outer, outer, 256.0])
            .add_box([-outer, side, 0.0], [outer, outer, 256.0]);
    }
    level
}

/// The size of the turn between two directions, in degrees.
fn turn(from: f32, to: f32) -> f32 {
    ((to - from + 180.0).rem_euclid(360.0) - 180.0).abs()
}

#[track_caller]
fn assert_near(found: f32, expected: f32, within: f32) {
    assert!((found - expected).abs() <= within, "{found} is not {expected}");
}
