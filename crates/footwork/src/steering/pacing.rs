//! Spreading steps of a fixed duration over frames of any length.

use glam::Vec3;

use super::step::{STALL_SECONDS, Step};
use super::{Errand, STEP_SECONDS};
use crate::body::{Body, Intent};
use crate::geometry::{Angles, flat};

/// What rounding leaves of a step that is over.
const NO_TIME: f32 = 1e-6;
/// A walker that goes less than this share of the way that it was told has not moved.
const LEAST_PROGRESS: f32 = 0.25;
/// A shorter move may be lost in rounding, so it shows nothing.
const LEAST_TELLING_MOVE: f32 = 0.05;

impl Step<'_, '_> {
    /// Goes on with the step that is under way, and chooses each one that falls due.
    pub fn play_frame(mut self, body: &Body, errand: Errand, seconds: f32) -> Intent {
        self.observe(body, seconds);
        let (mut motion, mut left, mut activate) = (Vec3::ZERO, seconds, false);
        loop {
            if self.state.step_left <= NO_TIME {
                if activate {
                    break;
                }
                self.choose(errand);
                (self.state.step_left, activate) = (STEP_SECONDS, self.state.used);
            }
            let spent = left.min(self.state.step_left);
            let further = motion + self.state.velocity * spent;
            // The frame's displacement is one straight line, which may cut a corner that its steps went round.
            let end = if self.flies() {
                Ok(body.position + further)
            } else {
                self.probe.travel(body.position, further)
            };
            let Ok(end) = end else {
                if motion == Vec3::ZERO {
                    (self.state.step_left, self.state.stalled_seconds) = (0.0, STALL_SECONDS);
                }
                break;
            };
            (self.origin, motion, left) = (end, further, left - spent);
            self.state.step_left -= spent;
            if left <= NO_TIME {
                break;
            }
        }

        if !self.options.no_direction_turn {
            self.state.facing = self.state.heading;
        }
        let facing = if activate { Angles::level(self.state.heading.yaw) } else { self.state.facing };
        let intent = Intent { facing: facing.direction(), activate, ..Intent::default() };
        if self.flies() {
            self.state.given_velocity = motion / seconds;
            Intent { velocity: Some(self.state.given_velocity), ..intent }
        } else {
            self.state.last_move = Some((body.position, motion.length()));
            Intent { displacement: Some(motion), ..intent }
        }
    }

    /// Takes in what became of the last frame's intent.
    fn observe(&mut self, body: &Body, seconds: f32) {
        let (flies, state) = (self.flies(), &mut *self.state);
        if flies {
            state.velocity += body.velocity - state.given_velocity;
        } else if let Some((from, told)) = state.last_move.filter(|&(_, told)| told >= LEAST_TELLING_MOVE) {
            let has_moved = flat(body.position - from).length() >= told * LEAST_PROGRESS;
            state.stalled_seconds = if has_moved { 0.0 } else { state.stalled_seconds + seconds };
        }
    }
}
