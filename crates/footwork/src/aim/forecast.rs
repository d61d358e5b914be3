//! Where a target will be, worked out only as far ahead as is asked.

use glam::Vec3;

use super::tracer::unit_up;
use super::trajectory::{Flight, Trajectory};
use super::{AimTarget, Impact, ShotSweep, ShotTracer};

/// After this many moves the target is taken to carry on as in the last.
const MOST_MOVES: usize = 256;
/// The box is swept this much smaller, so that resting on a floor or against a wall is not a collision.
const SKIN_SHARE: f32 = 0.02;
/// The step that a walker climbs, as a share of its height.
const STEP_SHARE: f32 = 1.0 / 3.0;
/// The least upward part of a floor's normal.
const FLOOR_NORMAL: f32 = 0.7;
/// Less of a stride than this is no progress.
const LEAST_STRIDE_SHARE: f32 = 0.05;
const LEDGE_HALVINGS: usize = 5;
/// A target that is deflected this often without getting anywhere is in a corner.
const MOST_DEFLECTIONS: u8 = 3;
const SECONDS_IN_ONE_MOVE: f32 = 1.0;

/// A part of the target's way, which lasts until the next starts.
#[derive(Debug, Clone, Copy)]
pub(super) struct Stretch {
    start: f32,
    path: Trajectory,
}

pub(super) struct Forecast<'a> {
    tracer: &'a dyn ShotTracer,
    target: &'a AimTarget,
    up: Vec3,
    stretches: &'a mut Vec<Stretch>,
    moves: usize,
    /// The time up to which the way is known. The fields below describe the target then.
    known: f32,
    position: Vec3,
    velocity: Vec3,
    on_ground: bool,
    deflections: u8,
}

impl<'a> Forecast<'a> {
    pub fn new(tracer: &'a dyn ShotTracer, target: &'a AimTarget, stretches: &'a mut Vec<Stretch>) -> Self {
        stretches.clear();
        stretches.reserve(MOST_MOVES);
        Self {
            tracer,
            target,
            up: unit_up(tracer.up_axis()),
            stretches,
            moves: 0,
            known: 0.0,
            position: target.centre,
            velocity: target.velocity,
            on_ground: false,
            deflections: 0,
        }
    }

    pub fn centre_at(&mut self, seconds: f32) -> Vec3 {
        self.stretch_at(seconds).map_or(self.target.centre, |on| on.path.at(seconds - on.start))
    }

    pub fn velocity_at(&mut self, seconds: f32) -> Vec3 {
        self.stretch_at(seconds).map_or(Vec3::ZERO, |on| on.path.velocity_at(seconds - on.start))
    }

    fn stretch_at(&mut self, seconds: f32) -> Option<Stretch> {
        while self.known < seconds && self.moves < MOST_MOVES {
            self.extend();
        }
        let started = self.stretches.partition_point(|stretch| stretch.start <= seconds);
        Some(self.stretches[started.checked_sub(1)?])
    }

    fn extend(&mut self) {
        let falls = self.target.gravity > 0.0;
        if self.moves == 0 && falls && self.starts_on_ground() {
            self.land();
        }
        self.moves += 1;
        let at_rest = self.velocity == Vec3::ZERO && (self.on_ground || !falls);
        if at_rest || self.deflections > MOST_DEFLECTIONS {
            self.finish(Vec3::ZERO);
        } else if self.on_ground {
            self.walk();
        } else {
            self.fly();
        }
    }

    fn starts_on_ground(&self) -> bool {
        let reach = self.up * (self.target.half_size.dot(self.up) * SKIN_SHARE * 2.0);
        self.sweep(self.position, self.position - reach, self.hull(), 0.0).is_some_and(|floor| {
            // Running up a slope rises, and running down one leaves its plane. Only a jump does both.
            let lift = self.velocity.dot(self.up).min(self.velocity.dot(floor.normal));
            self.is_floor(&floor) && lift <= 0.1 * self.velocity.length()
        })
    }

    fn fly(&mut self) {
        let acceleration = self.up * -self.target.gravity;
        let path = Trajectory { origin: self.position, velocity: self.velocity, acceleration };
        let ignored = Some(self.target.id);
        let flight = Flight { path, half_size: self.hull(), ignored, now: Some(-self.known) };
        let found = flight.first_impact(self.tracer, 0.0, SECONDS_IN_ONE_MOVE);
        if found.is_some_and(|(_, impact)| impact.normal == Vec3::ZERO) {
            // It overlaps something, so traces say nothing about where it can go.
            return self.finish(self.velocity);
        }
        let seconds = found.map_or(SECONDS_IN_ONE_MOVE, |(seconds, _)| seconds);
        self.record(path, seconds);
        self.velocity = path.velocity_at(seconds);
        let Some((_, impact)) = found else { return };
        self.position = impact.position + self.skin_against(impact.normal);
        if self.target.gravity > 0.0 && self.is_floor(&impact) {
            self.land();
        } else {
            self.deflect(impact.normal);
        }
    }

    /// Takes a stride of the target's own width, so that no gap that it would fall into is passed over.
    fn walk(&mut self) {
        let width = 2.0 * (self.target.half_size + self.up * f32::MAX).min_element();
        let seconds = (width / self.velocity.length()).min(SECONDS_IN_ONE_MOVE);
        let stride = self.velocity * seconds;
        let (raise, hull) = self.above_the_knees();
        let wall = self.sweep(self.position + raise, self.position + raise + stride, hull, seconds);
        if seconds <= 0.0 || wall.is_some_and(|wall| wall.normal == Vec3::ZERO) {
            return self.finish(self.velocity);
        }
        let free = wall.map_or(1.0, |wall| wall.fraction);
        if let Some(wall) = wall.filter(|_| free < LEAST_STRIDE_SHARE) {
            return self.deflect(wall.normal.reject_from_normalized(self.up).normalize_or_zero());
        }
        let clearance = wall.map_or(Vec3::ZERO, |wall| self.skin_against(wall.normal));
        match self.farthest_footing(stride * free + clearance) {
            Some((share, end)) => {
                let seconds = seconds * free * share;
                self.record(Trajectory::straight(self.position, (end - self.position) / seconds), seconds);
            }
            None if self.target.stops_at_ledges => self.finish(Vec3::ZERO),
            None => self.on_ground = false,
        }
    }

    /// The share of `stride` that has a floor under its end, and where the target then stands.
    fn farthest_footing(&self, stride: Vec3) -> Option<(f32, Vec3)> {
        let footing = |share: f32| {
            let (raise, hull) = self.above_the_knees();
            let top = self.position + raise + stride * share;
            let floor = self.sweep(top, top - raise * 4.0, hull, 0.0).filter(|floor| self.is_floor(floor))?;
            Some((share, floor.position + raise + self.skin_against(self.up)))
        };
        footing(1.0).or_else(|| {
            let (mut best, mut share, mut change) = (None, 0.5, 0.25);
            for _ in 0..LEDGE_HALVINGS {
                let found = footing(share);
                share += if found.is_some() { change } else { -change };
                (best, change) = (found.or(best), change * 0.5);
            }
            best.filter(|&(share, _)| share >= LEAST_STRIDE_SHARE)
        })
    }

    fn land(&mut self) {
        self.on_ground = true;
        self.velocity = self.velocity.reject_from_normalized(self.up);
    }

    fn deflect(&mut self, normal: Vec3) {
        self.velocity -= normal * self.velocity.dot(normal).min(0.0);
        self.deflections += 1;
    }

    fn record(&mut self, path: Trajectory, seconds: f32) {
        self.stretches.push(Stretch { start: self.known, path });
        self.known += seconds;
        self.position = path.at(seconds);
        if self.position.distance(path.origin) > self.target.half_size.length() * SKIN_SHARE * 2.0 {
            self.deflections = 0;
        }
    }

    fn finish(&mut self, velocity: Vec3) {
        self.stretches
            .push(Stretch { start: self.known, path: Trajectory::straight(self.position, velocity) });
        self.known = f32::INFINITY;
    }

    fn sweep(&self, from: Vec3, to: Vec3, half_size: Vec3, seconds: f32) -> Option<Impact> {
        let seconds = [self.known, self.known + seconds];
        self.tracer.trace(&ShotSweep { from, to, half_size, ignored: Some(self.target.id), seconds })
    }

    fn hull(&self) -> Vec3 {
        self.target.half_size * (1.0 - SKIN_SHARE)
    }

    /// The hull without its lowest step's worth: how far its centre is raised, and its half size.
    fn above_the_knees(&self) -> (Vec3, Vec3) {
        let raise = self.up * (self.target.half_size.dot(self.up) * STEP_SHARE);
        (raise, self.hull() - raise)
    }

    /// From where the hull touches a surface to where the whole box does.
    fn skin_against(&self, normal: Vec3) -> Vec3 {
        normal * (normal.abs().dot(self.target.half_size) * SKIN_SHARE)
    }

    fn is_floor(&self, impact: &Impact) -> bool {
        impact.normal.dot(self.up) >= FLOOR_NORMAL
    }
}
