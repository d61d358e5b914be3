//! The closed-loop controller that performs a [`Manoeuvre`]. It goes by the body's state alone, so it copes with
//! any frame rate and with physics that differ a little from the profile's.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::{Aim, Manoeuvre, Until, drive};
use crate::body::{Body, Intent, Physique};
use crate::geometry::flat;
use crate::level::data::Effect;
use crate::world::Scene;

/// A landing this near the end counts, if the rest can be walked.
const LANDING_RADIUS: f32 = 112.0;
const LAST_STRIDES: f32 = 32.0;
/// A body that makes no headway for this long is stuck.
const STALL_SECONDS: f32 = 0.45;

/// How far a manoeuvre has come.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Pilot {
    /// The index of the aim that it is making for.
    pub aim: usize,
    /// It has left the floor, or been carried.
    pub has_flown: bool,
    pub has_jumped: bool,
    /// It jumps this far before the take-off. Proofs set it, to have a margin.
    pub handicap: f32,
    stunned_for: f32,
    stalled_for: f32,
    last_position: Option<Vec3>,
}

pub(crate) enum Progress {
    Going(Intent),
    /// The last aim is met.
    Finished,
    /// It has come down somewhere else, or is stuck.
    Missed,
}

impl Pilot {
    /// A pilot for a body that is already in the air.
    pub fn in_flight() -> Self {
        Self { has_flown: true, has_jumped: true, ..Self::default() }
    }

    pub fn with_handicap(handicap: f32) -> Self {
        Self { handicap, ..Self::default() }
    }

    /// Decides one frame, for a body whose senses are up to date.
    pub fn steer(&mut self, manoeuvre: &Manoeuvre, body: &Body, scene: &mut Scene, seconds: f32) -> Progress {
        let physique = scene.physique();
        self.stunned_for -= seconds;
        let moved = self.last_position.map_or(f32::MAX, |last| last.distance(body.position));
        // A game may keep the velocity of a body that rubs along a wall. On a run-up, that soon takes it off its line.
        let rubs = scene.setting.box_stands_in()
            && body.on_ground
            && moved < flat(body.velocity).length() * seconds * 0.4;
        self.stalled_for = match () {
            () if rubs => self.stalled_for + seconds * 2.0,
            () if moved < physique.run_speed * 0.02 * seconds => self.stalled_for + seconds,
            () => 0.0,
        };
        self.has_flown |= !body.on_ground;
        if scene.setting.box_stands_in() && body.on_ground && self.aim == 0 && !self.has_jumped {
            // A bump in the run-up is not the flight.
            let (takeoff, aim) = (manoeuvre.takeoff, manoeuvre.aims[0].point);
            self.has_flown &=
                !manoeuvre.jumps && body.position.distance(aim) < body.position.distance(takeoff);
        }
        // A game may have missed the jump.
        self.has_jumped &= self.has_flown || self.aim > 0;

        let is_met = self.is_met(manoeuvre, body, scene);
        self.last_position = Some(body.position);
        if is_met {
            self.aim += 1;
            if self.aim == manoeuvre.aims.len() {
                self.aim -= 1;
                return Progress::Finished;
            }
        }
        let aim = &manoeuvre.aims[self.aim];
        let target = self.target(manoeuvre, scene);
        let is_too_low =
            target.z - body.position.z > physique.step_height + flat(target - body.position).length();
        let has_fallen_short =
            body.on_ground && !body.swims() && !body.on_ladder && self.has_jumped && is_too_low;
        if self.stalled_for > STALL_SECONDS || (has_fallen_short && self.stunned_for <= 0.0) {
            return Progress::Missed;
        }

        let intent = if physique.flies {
            drive::through_space(
                body,
                physique,
                (target - body.position).normalize_or_zero() * physique.run_speed,
                seconds,
            )
        } else if body.on_ladder && (self.aim > 0 || !body.on_ground) {
            self.climb(manoeuvre, body, physique, target, seconds)
        } else if body.swims() {
            swim(aim, body, physique, target, seconds)
        } else if body.on_ground {
            self.run(manoeuvre, body, scene, target, seconds)
        } else {
            fly(aim, body, physique, target, seconds)
        };
        // A run-up to a jump is taken upright.
        let crouch = manoeuvre.crouches && !intent.jump && (self.has_jumped || !manoeuvre.jumps);
        Progress::Going(Intent { crouch, ..intent })
    }

    /// The present aim's point, where it is now.
    pub fn target(&self, manoeuvre: &Manoeuvre, scene: &Scene) -> Vec3 {
        let is_last = self.aim + 1 == manoeuvre.aims.len();
        manoeuvre.aims[self.aim].point + scene.displacement(manoeuvre.end_deck.filter(|_| is_last))
    }

    fn is_met(&mut self, manoeuvre: &Manoeuvre, body: &Body, scene: &mut Scene) -> bool {
        let physique = scene.physique();
        let hull = physique.hull(body.crouched).shifted(body.position);
        match manoeuvre.aims[self.aim].until {
            Until::Standing => {
                let left = self.target(manoeuvre, scene) - body.position;
                let (distance, radius) =
                    (flat(left).length(), if self.has_flown { LANDING_RADIUS } else { 16.0 });
                let is_near = distance < radius && left.z.abs() < 4.0 + distance * 0.6;
                let is_aboard = manoeuvre.end_deck.is_none_or(|deck| body.riding() == Some(deck));
                let has_alighted = manoeuvre.start_deck.is_none_or(|deck| body.riding() != Some(deck));
                body.on_ground
                    && !body.swims()
                    && is_near
                    && is_aboard
                    && has_alighted
                    && self.stunned_for <= 0.0
                    && !scene.has_teleport_line_between(body, body.position + left)
            }
            Until::Swimming => (body.swims() || physique.flies) && self.stunned_for <= 0.0,
            Until::OnLadder => body.on_ladder,
            Until::Touching(region) => region.overlaps(hull),
            Until::Carried(trigger) => {
                let is_carried = match scene.setting.level.data.triggers[trigger as usize].effect {
                    Effect::Teleport { to, stun, .. } => {
                        let came_from = self.last_position.unwrap_or(body.position);
                        let has_jumped_there = body.position.distance(to) < came_from.distance(to) * 0.4;
                        let is_there = has_jumped_there && body.position.distance(to) < 64.0;
                        self.stunned_for = if is_there { stun } else { self.stunned_for };
                        is_there
                    }
                    _ => scene.triggers_in(hull).contains(&trigger),
                };
                (self.has_flown, self.has_jumped) =
                    (self.has_flown | is_carried, self.has_jumped | is_carried);
                is_carried
            }
        }
    }

    fn run(
        &mut self,
        manoeuvre: &Manoeuvre,
        body: &Body,
        scene: &mut Scene,
        target: Vec3,
        seconds: f32,
    ) -> Intent {
        let physique = scene.physique();
        let takeoff = manoeuvre.takeoff + scene.displacement(manoeuvre.start_deck);
        let (heading, leap) = flat(target - takeoff).normalize_and_length();
        let to_takeoff = flat(takeoff - body.position);
        let run_left = if leap > 1.0 { to_takeoff.dot(heading) } else { to_takeoff.length() };
        let stride = flat(body.velocity).length() * seconds;

        if self.aim > 0 || self.has_jumped || (self.has_flown && run_left < 0.0) {
            // Down again short of the aim: on a step, or beside a pad.
            let (direction, distance) = flat(target - body.position).normalize_and_length();
            let final_speed = physique.run_speed * 0.25;
            let speed = drive::approach_speed(body, physique, distance, final_speed, seconds);
            return drive::at_velocity(body, physique, direction * speed, seconds);
        }
        // A run-up that is out of line may come to the edge before the take-off.
        let mut is_at_edge = || run_left < LAST_STRIDES && scene.runs_out_of_floor(body, seconds);
        if manoeuvre.jumps && (run_left - self.handicap < stride.max(1.0) || is_at_edge()) {
            self.has_jumped = true;
            let airborne =
                Body { on_ground: false, velocity: body.velocity.with_z(physique.jump_speed), ..*body };
            return Intent { jump: true, ..fly(&manoeuvre.aims[0], &airborne, physique, target, seconds) };
        }
        // Making for a point between the take-off and the aim lines the body up with the leap.
        let lead = flat(takeoff) + heading * (32.0 - run_left * 0.5).clamp(0.0, leap);
        let direction =
            if run_left > 0.0 { lead - flat(body.position) } else { flat(target - body.position) };
        let speed = drive::approach_speed(body, physique, run_left - stride * 0.5, manoeuvre.speed, seconds);
        drive::at_velocity(body, physique, direction.normalize_or(heading) * speed, seconds)
    }

    fn climb(
        &self,
        manoeuvre: &Manoeuvre,
        body: &Body,
        physique: &Physique,
        target: Vec3,
        seconds: f32,
    ) -> Intent {
        let rise = target.z - body.position.z;
        let ladder =
            self.aim.checked_sub(1).map(|aim| manoeuvre.aims[aim]).filter(|aim| aim.until == Until::OnLadder);
        let column = ladder.filter(|_| rise.abs() > physique.step_height).map_or(target, |aim| aim.point);
        let across = (flat(column - body.position) / seconds).clamp_length_max(physique.climb_speed * 0.5);
        // It aims a little high, to clear the lip, until it is over the end.
        let lip = flat(target - body.position).length().min(4.0);
        let wish = across.extend(((rise + lip) / seconds).clamp(-physique.climb_speed, physique.climb_speed));
        let facing = flat(target - body.position).normalize_or(Vec2::X).extend(0.0);
        Intent { wish, facing, ..Intent::default() }
    }
}

fn fly(aim: &Aim, body: &Body, physique: &Physique, target: Vec3, seconds: f32) -> Intent {
    if body.velocity.z > aim.steer_below {
        return Intent {
            facing: flat(body.velocity).normalize_or(Vec2::X).extend(0.0),
            ..drive::coasting(body, physique)
        };
    }
    let left = target - body.position;
    let to_apex = body.velocity.z / physique.gravity;
    let landing = physique.seconds_to_land(body.velocity.z, left.z);
    let flight = match landing {
        Some(landing) if aim.rising && left.z > 0.0 => 2.0 * to_apex - landing,
        Some(landing) => landing,
        None => to_apex,
    };
    drive::at_velocity(body, physique, flat(left) / flight.max(seconds), seconds)
}

fn swim(aim: &Aim, body: &Body, physique: &Physique, target: Vec3, seconds: f32) -> Intent {
    let mut direction = (target - body.position).normalize_or_zero();
    if aim.until != Until::Standing {
        return drive::through_space(body, physique, direction * physique.swim_speed, seconds);
    }
    // Getting out takes a push up as well as on, and the view on the bank.
    direction =
        flat(direction).normalize_or_zero().extend(if direction.z > -0.1 { 0.8 } else { direction.z });
    let facing = direction.normalize_or(Vec3::X);
    Intent { wish: facing * physique.swim_speed, facing, ..Intent::default() }
}
