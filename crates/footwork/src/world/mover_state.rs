//! Where one mover is in its travel.

use std::f32::consts::{PI, TAU};

use glam::Vec3;
use serde::{Deserialize, Serialize};
use smallvec::{SmallVec, smallvec};

use crate::level::Mover;
use crate::level::mover::{Motion, Shuttle};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct MoverState {
    /// What [`Motion::offset_at`] takes.
    pub clock: f32,
    /// The same before the last advance. Bodies move among the movers as they were, and are then pushed.
    pub earlier_clock: f32,
    pub phase: Phase,
    /// Seconds until a shuttle that has been switched sets off.
    pub starts_in: Option<f32>,
    last_seen: Option<Vec3>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Phase {
    Resting,
    Leaving,
    /// Holds the seconds until it returns.
    Away(f32),
    Returning,
    /// Stays put, for a proof.
    Held,
    /// Not there, for a proof.
    Absent,
}

pub(super) fn advance_all(states: &mut [MoverState], movers: &[Mover], seconds: f32) {
    for (state, mover) in states.iter_mut().zip(movers) {
        state.advance(&mover.motion, seconds);
    }
}

impl MoverState {
    pub const AT_REST: Self = Self::at(0.0, Phase::Resting);

    pub const fn at(clock: f32, phase: Phase) -> Self {
        Self { clock, earlier_clock: clock, phase, starts_in: None, last_seen: None }
    }

    pub fn start(&mut self, delay: f32) {
        if self.phase != Phase::Leaving {
            self.starts_in.get_or_insert(delay);
        }
    }

    /// Undoes the last advance, and turns a door round unless it crushes.
    pub fn block(&mut self, crushes: bool) {
        self.clock = self.earlier_clock;
        self.phase = match (self.phase, crushes) {
            (Phase::Leaving | Phase::Away(_), false) | (Phase::Returning | Phase::Resting, true) => {
                Phase::Returning
            }
            (Phase::Returning | Phase::Resting, false) | (Phase::Leaving | Phase::Away(_), true) => {
                Phase::Leaving
            }
            (fixed, _) => fixed,
        };
    }

    fn advance(&mut self, motion: &Motion, seconds: f32) {
        self.earlier_clock = self.clock;
        match (motion, self.phase) {
            (_, Phase::Held | Phase::Absent) => {}
            (Motion::Shuttle(shuttle), _) => self.advance_shuttle(shuttle, seconds),
            _ => self.clock = motion.period().map_or(0.0, |period| (self.clock + seconds) % period),
        }
    }

    fn advance_shuttle(&mut self, shuttle: &Shuttle, seconds: f32) {
        let share = seconds / shuttle.seconds;
        (self.clock, self.phase) = match self.phase {
            Phase::Leaving if self.clock + share >= 1.0 => (1.0, Phase::Away(shuttle.wait)),
            Phase::Leaving => (self.clock + share, Phase::Leaving),
            Phase::Away(left) if left <= seconds => (1.0, Phase::Returning),
            Phase::Away(left) => (1.0, Phase::Away(left - seconds)),
            Phase::Returning if self.clock <= share => (0.0, Phase::Resting),
            Phase::Returning => (self.clock - share, Phase::Returning),
            still => (self.clock, still),
        };
        self.starts_in = self.starts_in.map(|delay| delay - seconds);
        if self.starts_in.take_if(|delay| *delay < 1e-4).is_some() {
            self.phase = if self.clock >= 1.0 { Phase::Away(shuttle.wait) } else { Phase::Leaving };
        }
    }

    pub(super) fn observe(&mut self, motion: &Motion, offset: Vec3) {
        let before = self.last_seen.replace(offset).unwrap_or(offset);
        match motion {
            Motion::Shuttle(shuttle) => self.observe_shuttle(shuttle, before, offset),
            Motion::Spin { .. } => {}
            _ => self.observe_cycle(motion, before, offset),
        }
    }

    fn observe_shuttle(&mut self, shuttle: &Shuttle, before: Vec3, offset: Vec3) {
        let travel = shuttle.away - shuttle.rest;
        let share_at =
            |at: Vec3| ((at - shuttle.rest).dot(travel) / travel.length_squared().max(1e-12)).clamp(0.0, 1.0);
        let (before, now) = (share_at(before), share_at(offset));
        (self.clock, self.phase) = match self.phase {
            _ if now < 1e-3 => (0.0, Phase::Resting),
            Phase::Away(left) if now > 0.999 => (1.0, Phase::Away(left)),
            // It was due back, so something keeps it away.
            _ if now > 0.999 => (1.0, Phase::Away(shuttle.wait)),
            _ if now < before => (now, Phase::Returning),
            _ => (now, Phase::Leaving),
        };
    }

    /// A cycle passes most places twice; where it was a frame ago tells which time this is.
    fn observe_cycle(&mut self, motion: &Motion, before: Vec3, offset: Vec3) {
        let Some(period) = motion.period() else { return };
        let elapsed = (self.clock - self.earlier_clock).rem_euclid(period);
        let misfit = |clock: f32| {
            let earlier = motion.offset_at((clock - elapsed).rem_euclid(period));
            motion.offset_at(clock).distance(offset) * 2.0 + earlier.distance(before)
        };
        let mut best = (misfit(self.clock) * 0.5, self.clock);
        for clock in clocks_near(motion, offset) {
            let clock = clock.rem_euclid(period);
            if misfit(clock) + 1e-3 < best.0 {
                best = (misfit(clock), clock);
            }
        }
        self.clock = best.1;
    }
}

/// The times in a cycle at which it comes nearest to `offset`.
fn clocks_near(motion: &Motion, offset: Vec3) -> SmallVec<[f32; 16]> {
    match motion {
        Motion::Wave { centre, amplitude, period, phase } => {
            let sine = (offset - centre).dot(*amplitude) / amplitude.length_squared().max(1e-12);
            let angle = libm::asinf(sine.clamp(-1.0, 1.0));
            smallvec![(angle / TAU + phase) * period, ((PI - angle) / TAU + phase) * period]
        }
        Motion::Path(corners) => {
            let mut departure = 0.0;
            let legs = crate::geometry::polygon::edges(corners).map(|(corner, next)| {
                let (leg, arrival) = (next.offset - corner.offset, departure);
                let share =
                    ((offset - corner.offset).dot(leg) / leg.length_squared().max(1e-12)).clamp(0.0, 1.0);
                departure += corner.wait + corner.seconds_to_next;
                if share > 0.0 { arrival + corner.wait + share * corner.seconds_to_next } else { arrival }
            });
            legs.collect()
        }
        Motion::Shuttle(_) | Motion::Spin { .. } => SmallVec::new(),
    }
}
