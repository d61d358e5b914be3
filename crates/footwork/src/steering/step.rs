//! Choosing one step: turning, detours, bouncing off, and using what is in the way.

use glam::Vec3;

use super::options::Limits;
use super::probe::{Blockage, Probe};
use super::state::State;
use super::{Errand, STEP_SECONDS, SteerOptions};
use crate::geometry::{Angles, flat};

const BOUNCE_ANGLES: [f32; 5] = [48.0, 96.0, 144.0, 192.0, 240.0];
const DETOUR_STEPS: (u32, u32) = (16, 32);
/// For this many steps after a detour it prefers the same side, which takes it along a long wall.
const SIDE_STEPS: u32 = 32;
/// The angle limits at which a body that holds its heading turns after a block, and for how many steps.
const BRIEF_TURNS: [(f32, (u32, u32)); 3] = [(20.0, (2, 4)), (10.0, (3, 6)), (5.0, (8, 12))];
/// A walker that has not moved as told for this long is held by something that the callback does not report.
pub(super) const STALL_SECONDS: f32 = 2.0 * STEP_SECONDS;
/// A target this near has no direction.
pub(super) const ARRIVAL_DISTANCE: f32 = 0.5;

/// The choice of one step, from `origin`.
pub(super) struct Step<'a, 'b> {
    pub state: &'a mut State,
    pub probe: &'a mut Probe<'b>,
    pub options: &'a SteerOptions,
    pub limits: Limits,
    pub origin: Vec3,
}

impl Step<'_, '_> {
    /// Sets the heading and the velocity for the next [`STEP_SECONDS`].
    pub fn choose(&mut self, errand: Errand) {
        let is_stalled = self.state.stalled_seconds >= STALL_SECONDS;
        let has_just_used = std::mem::take(&mut self.state.used);
        self.state.blocked = false;
        if is_stalled {
            self.state.stalled_seconds = 0.0;
        }
        if !self.flies() {
            self.state.velocity = Vec3::ZERO;
            if !self.probe.has_floor(self.origin) {
                return;
            }
        }
        let target = self.target_of(errand);
        let state = &mut *self.state;
        let is_detouring = count_down(&mut state.detour_steps);
        let mut seeks = false;
        if !is_detouring {
            count_down(&mut state.side_steps);
            seeks = !self.options.no_random_turn || count_down(&mut state.turning_steps);
        }
        if seeks {
            self.state.heading = self.turned_towards(target);
        }
        let outcome = if is_stalled {
            Err(Blockage { reached: self.origin, usable: false })
        } else {
            self.advance(self.state.heading, seeks.then_some(target))
        };
        let Err(blockage) = outcome else { return };

        if blockage.usable && !self.options.no_line_use && !has_just_used {
            // Using takes a step, in which it still faces what it uses.
            self.state.used = true;
            self.state.detour_steps += u32::from(is_detouring);
            self.halt();
        } else if is_detouring
            && !is_stalled
            && self.advance(self.turned_towards(target), Some(target)).is_ok()
        {
            self.state.detour_steps = 0;
        } else {
            self.allow_brief_turn();
            if self.options.stop_if_blocked || !self.bounce_off() {
                self.halt();
            }
        }
    }

    pub fn flies(&self) -> bool {
        self.probe.physique.flies
    }

    /// The way to a point. A walker takes no account of height.
    pub fn offset_to(&self, point: Vec3) -> Vec3 {
        let offset = point - self.origin;
        if self.flies() { offset } else { offset.with_z(0.0) }
    }

    fn turned_towards(&self, target: Vec3) -> Angles {
        let (heading, offset) = (self.state.heading, self.offset_to(target));
        let wanted = heading.turn_to(Angles::of(offset));
        let limited = |turn: f32, distance: f32, limit: f32| match () {
            () if distance < ARRIVAL_DISTANCE => 0.0,
            () if limit == 0.0 => turn,
            () => turn.clamp(-limit.to_radians(), limit.to_radians()),
        };
        heading.turned(Angles {
            yaw: limited(wanted.yaw, flat(offset).length(), self.limits.angle),
            pitch: limited(wanted.pitch, offset.length(), self.limits.pitch),
        })
    }

    /// Takes a heading, if the body can move along it. `target` is given unless the heading is only being held.
    fn advance(&mut self, heading: Angles, target: Option<Vec3>) -> Result<(), Blockage> {
        if self.flies() {
            self.fly(heading, target)?;
        } else {
            let velocity = heading.direction() * self.speed_towards(heading, target);
            self.probe.travel(self.origin, velocity * STEP_SECONDS)?;
            self.state.velocity = velocity;
        }
        self.state.heading = heading;
        Ok(())
    }

    /// Full speed, unless that would overshoot the target, or circle it for ever.
    pub fn speed_towards(&self, heading: Angles, target: Option<Vec3>) -> f32 {
        let Some(offset) = target.map(|target| self.offset_to(target)) else { return self.limits.speed };
        if offset.length() < ARRIVAL_DISTANCE {
            return 0.0;
        }
        let mut stride = offset.length();
        let aside = libm::sinf(heading.turn_to(Angles::of(offset)).yaw).abs();
        if self.limits.angle > 0.0 && aside > 1e-3 && flat(offset).length() >= ARRIVAL_DISTANCE {
            let radius_through_target = offset.length() / (2.0 * aside);
            stride = stride.min(radius_through_target * self.limits.angle.to_radians());
        }
        self.limits.speed.min(stride / STEP_SECONDS)
    }

    /// Starts a detour on the free heading that is nearest to the blocked one. False if there is none.
    fn bounce_off(&mut self) -> bool {
        let state = &mut *self.state;
        let left_first = if state.side_steps > 0 { state.bounced_left } else { state.random.below(2) == 0 };
        let blocked_yaw = state.heading.yaw;
        for angle in BOUNCE_ANGLES {
            for left in [left_first, !left_first] {
                let heading = Angles::level(blocked_yaw + if left { angle } else { -angle }.to_radians());
                // A flyer bounces to where it has no need to climb.
                let is_level =
                    !self.flies() || self.probe.travel(self.origin, self.look_ahead(heading)).is_ok();
                if is_level && self.advance(heading, None).is_ok() {
                    let steps = self.random_steps(DETOUR_STEPS) as f32 * self.limits.detour_factor;
                    self.state.detour_steps = (steps.round() as u32).saturating_sub(1);
                    (self.state.bounced_left, self.state.side_steps) = (left, SIDE_STEPS);
                    return true;
                }
            }
        }
        false
    }

    fn allow_brief_turn(&mut self) {
        if self.options.no_random_turn {
            let range = BRIEF_TURNS.into_iter().find(|&(limit, _)| limit == self.limits.angle);
            self.state.turning_steps = range.map_or(0, |(_, steps)| self.random_steps(steps));
        }
    }

    fn halt(&mut self) {
        self.state.blocked = true;
        if self.flies() {
            self.brake_fully();
        }
    }

    fn random_steps(&mut self, (least, most): (u32, u32)) -> u32 {
        least + self.state.random.below(most - least + 1)
    }
}

/// Takes one off, and says whether there was one to take.
fn count_down(steps: &mut u32) -> bool {
    let had_any = *steps > 0;
    *steps = steps.saturating_sub(1);
    had_any
}
