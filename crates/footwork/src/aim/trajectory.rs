//! A line or parabola, and sweeping a box along it.

use std::iter::successors;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Impact, ShotSweep, ShotTracer};
use crate::world::ThingId;

/// An arc collides as chords that end at whole multiples of this time since launch. So it meets the same thing
/// however its flight is cut into frames, and aim foresees just what a projectile does.
const CHORD_SECONDS: f32 = 1.0 / 64.0;
const LENGTH_GROWTH: f32 = 16.0;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Trajectory {
    pub origin: Vec3,
    pub velocity: Vec3,
    pub acceleration: Vec3,
}

impl Trajectory {
    pub fn straight(origin: Vec3, velocity: Vec3) -> Self {
        Self { origin, velocity, acceleration: Vec3::ZERO }
    }

    pub fn at(&self, time: f32) -> Vec3 {
        self.origin + (self.velocity + self.acceleration * (0.5 * time)) * time
    }

    pub fn velocity_at(&self, time: f32) -> Vec3 {
        self.velocity + self.acceleration * time
    }

    /// How far it gets above its origin until `end`.
    pub fn rise(&self, end: f32, up: Vec3) -> f32 {
        let (climb, gravity) = (self.velocity.dot(up), -self.acceleration.dot(up));
        let peak = (climb / gravity).max(0.0).min(end);
        (climb - 0.5 * gravity * peak) * peak
    }

    /// How far the middle of the arc is from that of its chord.
    fn bulge(&self, seconds: f32) -> Vec3 {
        self.acceleration * (seconds * seconds / -8.0)
    }

    fn on_chord(&self, time: f32) -> Vec3 {
        let start = libm::floorf(time / CHORD_SECONDS) * CHORD_SECONDS;
        self.at(time) + self.acceleration * (0.5 * (time - start) * (start + CHORD_SECONDS - time))
    }
}

/// A box that follows a [`Trajectory`].
#[derive(Debug, Clone, Copy)]
pub(super) struct Flight {
    pub path: Trajectory,
    pub half_size: Vec3,
    pub ignored: Option<ThingId>,
    /// The path's time at this moment, or `None` to take things as they stand throughout.
    pub now: Option<f32>,
}

impl Flight {
    /// What it first meets between two times of its path, and when.
    pub fn first_impact(&self, tracer: &dyn ShotTracer, start: f32, end: f32) -> Option<(f32, Impact)> {
        if self.path.acceleration == Vec3::ZERO {
            return self.sweep(tracer, [start, end], Vec3::ZERO);
        }
        // One sweep that is tall enough to hold many chords clears them all. Only near something must it be exact.
        let last = libm::ceilf(end / CHORD_SECONDS) as u32;
        let time_of = |chord: u32| (chord as f32 * CHORD_SECONDS).max(start).min(end);
        let mut chord = (start / CHORD_SECONDS) as u32;
        let mut stride = last.saturating_sub(chord);
        while chord < last {
            stride = stride.clamp(1, last - chord);
            let times = [time_of(chord), time_of(chord + stride)];
            let bulge = if stride == 1 { Vec3::ZERO } else { self.path.bulge(stride as f32 * CHORD_SECONDS) };
            match self.sweep(tracer, times, bulge) {
                None => (chord, stride) = (chord + stride, stride.saturating_mul(2)),
                Some(found) if stride == 1 => return Some(found),
                Some((time, _)) => (chord, stride) = (chord.max((time / CHORD_SECONDS) as u32), stride / 4),
            }
        }
        None
    }

    /// The same for a path that may go far past the level. A trace is only as exact as its farther end, so this
    /// goes in growing lengths.
    pub fn first_impact_ever(&self, tracer: &dyn ShotTracer, end: f32) -> Option<(f32, Impact)> {
        let starts = successors(Some(0.0), |start: &f32| Some((start * LENGTH_GROWTH).max(1.0)));
        starts
            .take_while(|&start| start < end)
            .find_map(|start| self.first_impact(tracer, start, (start * LENGTH_GROWTH).max(1.0).min(end)))
    }

    fn sweep(&self, tracer: &dyn ShotTracer, times: [f32; 2], bulge: Vec3) -> Option<(f32, Impact)> {
        let [from, to] = times.map(|time| self.path.on_chord(time) + bulge * 0.5);
        let impact = tracer.trace(&ShotSweep {
            from,
            to,
            half_size: self.half_size + bulge.abs() * 0.5,
            ignored: self.ignored,
            seconds: times.map(|time| self.now.map_or(0.0, |now| time - now)),
        })?;
        Some((times[0] + (times[1] - times[0]) * impact.fraction, impact))
    }
}
