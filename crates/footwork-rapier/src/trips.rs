//! Draws random trips from the triangles, and judges each by where the capsule ends.

use anyhow::{Result, bail, ensure};
use fastrand::Rng;
use footwork::{MoveStatus, Router, TravelFlags, Vec3, World};

use crate::controller::{Character, Controller, STEEPEST_SLOPE, STEP_HEIGHT};
use crate::enemy::Enemy;
use crate::mesh::Mesh;

const SHORTEST_TRIP: f32 = 5.0;
const MOST_DRAWS: u32 = 10_000;
/// A route is for a trip only if it starts and ends this near. The router also takes points that are well off a floor.
const ROUTED_WITHIN: f32 = 0.4;
const ARRIVED_WITHIN: f32 = 1.0;
/// After it says that it has arrived, the capsule must still be there this much later.
const STANDING_SECONDS: f32 = 0.5;

pub struct Trip {
    pub start: Character,
    pub goal: Vec3,
    pub predicted_seconds: f32,
}

pub struct Outcome {
    pub arrived: bool,
    pub jumped_or_dropped: bool,
    pub seconds: f32,
    pub end: Vec3,
}

/// The triangles that are level enough to stand on, each with the area of all up to it.
pub struct Floors(Vec<([Vec3; 3], f32)>);

fn doubled_normal([a, b, c]: [Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a)
}

impl Floors {
    pub fn of(mesh: &Mesh) -> Result<Self> {
        let level = mesh
            .corners()
            .filter(|&corners| doubled_normal(corners).normalize_or_zero().y > STEEPEST_SLOPE.cos());
        let summed = level.scan(0.0, |area, corners| {
            *area += doubled_normal(corners).y;
            Some((corners, *area))
        });
        let floors: Vec<([Vec3; 3], f32)> = summed.collect();
        ensure!(!floors.is_empty(), "no triangle faces up");
        Ok(Self(floors))
    }

    /// All floor is equally likely.
    fn spawn(&self, controller: &Controller, random: &mut Rng) -> Option<Character> {
        let area = self.0.last()?.1 * random.f32();
        let (corners @ [a, b, c], _) = self.0[self.0.partition_point(|floor| floor.1 < area)];
        let point = a.lerp(b.lerp(c, random.f32()), random.f32().sqrt());
        controller.spawn(point, doubled_normal(corners).normalize())
    }

    /// Draws pairs of places until one has a route.
    pub fn routed_trip(
        &self,
        controller: &Controller,
        router: &mut Router,
        random: &mut Rng,
    ) -> Result<Trip> {
        for _ in 0..MOST_DRAWS {
            if let (Some(start), Some(end)) = (self.spawn(controller, random), self.spawn(controller, random))
                && start.feet.distance(end.feet) >= SHORTEST_TRIP
                && let Ok(route) = router.route(start.feet, end.feet, TravelFlags::ALL)
                && route.legs.first().is_some_and(|leg| leg.from.distance(start.feet) < ROUTED_WITHIN)
                && route.legs.last().is_some_and(|leg| leg.to.distance(end.feet) < ROUTED_WITHIN)
            {
                return Ok(Trip { start, goal: end.feet, predicted_seconds: route.seconds });
            }
        }
        bail!(
            "none of {MOST_DRAWS} random pairs of places has a route and is {SHORTEST_TRIP} m apart. Is it in metres?"
        )
    }
}

impl Trip {
    /// It has twice the predicted time, and five seconds.
    pub fn run(&self, controller: &Controller, router: &mut Router, frame: f32) -> Outcome {
        let world = World::new(router.nav().level());
        let mut enemy = Enemy::new(router, &world, self.start, self.goal);
        let (mut seconds, mut jumped_or_dropped, mut last_floor) = (0.0, false, self.start.feet.y);
        while enemy.status() != MoveStatus::Done && seconds < self.predicted_seconds * 2.0 + 5.0 {
            let jumped = enemy.update(router, &world, controller, frame).jump;
            let Character { feet, grounded, .. } = enemy.character;
            jumped_or_dropped |= jumped || last_floor - feet.y > STEP_HEIGHT * 2.0;
            last_floor = if grounded { feet.y } else { last_floor };
            seconds += frame;
        }
        let is_done = enemy.status() == MoveStatus::Done;
        for _ in 0..(STANDING_SECONDS / frame).ceil() as u32 {
            enemy.update(router, &world, controller, frame);
        }
        let Character { feet: end, grounded, .. } = enemy.character;
        let arrived = is_done && grounded && end.distance(self.goal) < ARRIVED_WITHIN;
        Outcome { arrived, jumped_or_dropped, seconds, end }
    }
}
