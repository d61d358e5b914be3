//! A manoeuvre played out in simulation. The compiler proves links with it, and an agent rehearses them.

use glam::Vec3;

use super::wariness::{Played, Wariness};
use super::{Aim, Manoeuvre, Pilot, Progress, Until, drive};
use crate::body::{Body, Intent, Lock};
use crate::geometry::{Aabb, flat};
use crate::level::Mask;
use crate::world::{Events, Movement, Scene};

/// After landing, a body has this long to come to a safe stop.
const SETTLING_SECONDS: f32 = 1.0;
const SETTLED_SPEED: f32 = 24.0;

/// A simulated body, and what has happened to it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Trial {
    pub body: Body,
    pub pilot: Pilot,
    pub seconds: f32,
    /// Where the body was a frame ago.
    pub position_before: Vec3,
    /// All the places that the origin has been.
    pub swept: Aabb,
    pub seconds_in_slime: f32,
    /// The fastest that it has hit a floor.
    pub impact_speed: f32,
    /// The longest that it has been off the floor, as a height fallen.
    pub fall: f32,
    /// The same as a distance over the ground.
    pub longest_leap: f32,
    pub water_jumped: bool,
    pub climbed: bool,
    pub swam: bool,
    last_carrier: Option<u32>,
    highest_since_floor: f32,
    last_on_floor: Vec3,
    wariness: Option<Wariness>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Failure {
    Harmed,
    /// A pad or teleporter that is no part of the plan took it.
    Carried(u32),
    Missed,
    /// It is far below its aim, and still falling.
    FellPast,
    /// It came down on a floor or in water, while it coasted.
    CameDown,
}

impl Trial {
    pub fn new(mut body: Body, pilot: Pilot, scene: &mut Scene) -> Self {
        scene.sense(&mut body);
        Self {
            body,
            pilot,
            seconds: 0.0,
            position_before: body.position,
            swept: Aabb::at(body.position),
            seconds_in_slime: 0.0,
            impact_speed: 0.0,
            fall: 0.0,
            longest_leap: 0.0,
            last_on_floor: body.position,
            water_jumped: false,
            climbed: false,
            swam: false,
            last_carrier: None,
            wariness: None,
            highest_since_floor: body.position.z,
        }
    }

    /// Makes it fail wherever a rounded body might. That suits a choice to take a link, and not one to give it up.
    #[must_use]
    pub fn wary(self, scene: &Scene) -> Self {
        Self { wariness: scene.physique().is_rounded().then(Wariness::default), ..self }
    }

    /// Plays frames of `frame` seconds until the last aim is met, or the trial is `limit` seconds old.
    pub fn perform(
        &mut self,
        manoeuvre: &Manoeuvre,
        scene: &mut Scene,
        frame: f32,
        limit: f32,
    ) -> Result<(), Failure> {
        self.perform_watched(manoeuvre, scene, frame, limit, |_| {})
    }

    pub fn perform_watched(
        &mut self,
        manoeuvre: &Manoeuvre,
        scene: &mut Scene,
        frame: f32,
        limit: f32,
        mut watch: impl FnMut(&Self),
    ) -> Result<(), Failure> {
        while self.seconds < limit {
            let intent = match self.pilot.steer(manoeuvre, &self.body, scene, frame) {
                Progress::Going(intent) => intent,
                Progress::Finished => return Ok(()),
                Progress::Missed => return Err(Failure::Missed),
            };
            let events =
                self.prove_frame(scene, &intent, frame, manoeuvre.jumps && !self.pilot.has_jumped)?;
            watch(self);
            let expected = |aim: &Aim| events.carried_by.map(Until::Carried) == Some(aim.until);
            self.check(events, manoeuvre.aims[..=self.pilot.aim].iter().rev().take(2).any(expected))?;

            let target = self.pilot.target(manoeuvre, scene);
            let is_falling_past = !self.body.on_ground && !self.body.on_ladder && self.body.velocity.z < 0.0;
            if is_falling_past && events.carried_by.is_none() && self.body.position.z < target.z - 96.0 {
                return Err(Failure::FellPast);
            }
        }
        Err(Failure::Missed)
    }

    /// Lets go of the controls until something happens, and says what did.
    pub fn coast(&mut self, scene: &mut Scene, frame: f32, limit: f32) -> Failure {
        while self.seconds < limit {
            let events = self.play(scene, &drive::coasting(&self.body, scene.physique()), frame);
            if let Err(failure) = self.check(events, events.carried_by == self.last_carrier) {
                return failure;
            }
            let is_down = self.body.on_ground || self.body.swims() || scene.physique().flies;
            if is_down && events.carried_by.is_none() && !self.body.is_locked(Lock::Stunned) {
                return Failure::CameDown;
            }
        }
        Failure::Missed
    }

    /// Brakes towards `point`, which moves with `deck`, until the body is nearly still on a floor or in water.
    pub fn settle(
        &mut self,
        point: Vec3,
        deck: Option<u16>,
        scene: &mut Scene,
        frame: f32,
    ) -> Result<(), Failure> {
        let (physique, limit) = (scene.physique(), self.seconds + SETTLING_SECONDS);
        while self.seconds < limit {
            let body = &self.body;
            let left = point + scene.displacement(deck) - body.position;
            let intent = if body.swims() || physique.flies {
                if body.velocity.length() < physique.swim_speed.max(SETTLED_SPEED) {
                    return Ok(());
                }
                drive::through_space(body, physique, left, frame)
            } else if body.on_ground && flat(body.velocity).length() < SETTLED_SPEED {
                return Ok(());
            } else {
                drive::at_velocity(body, physique, flat(left).clamp_length_max(SETTLED_SPEED * 0.5), frame)
            };
            let intent = Intent { crouch: body.crouched, ..intent };
            let events = self.prove_frame(scene, &intent, frame, false)?;
            self.check(events, false)?;
        }
        Err(Failure::Missed)
    }

    /// Plays a frame that decides whether a link is taken: with the game's own movement, if there is one.
    fn prove_frame(
        &mut self,
        scene: &mut Scene,
        intent: &Intent,
        frame: f32,
        runs_up: bool,
    ) -> Result<Events, Failure> {
        let movement = scene.movement_for(&self.body, frame);
        let Some(mut wariness) = self.wariness.filter(|_| movement.is_none()) else {
            return Ok(self.play_by(movement, scene, intent, frame));
        };
        let before = self.body;
        let events = self.play(scene, intent, frame);
        let is_accepted = wariness.accepts(
            &mut self.body,
            Played {
                before: &before,
                intent,
                runs_up,
                is_handicapped: self.pilot.handicap > 0.0,
                seconds: frame,
            },
            scene,
        );
        self.wariness = Some(wariness);
        if is_accepted { Ok(events) } else { Err(Failure::Missed) }
    }

    /// Plays one frame with the profile's physics, and keeps the record.
    pub fn play(&mut self, scene: &mut Scene, intent: &Intent, frame: f32) -> Events {
        self.play_by(None, scene, intent, frame)
    }

    fn play_by(
        &mut self,
        movement: Option<&Movement>,
        scene: &mut Scene,
        intent: &Intent,
        frame: f32,
    ) -> Events {
        let fall_speed = -self.body.velocity.z;
        self.position_before = self.body.position;
        let events = scene.play(movement, &mut self.body, intent, frame);
        let body = &self.body;
        self.seconds += frame;
        self.swept = self.swept.including(body.position);
        self.seconds_in_slime += if body.liquid.has(Mask::SLIME) { frame } else { 0.0 };
        self.water_jumped |= body.is_locked(Lock::WaterJump);
        self.climbed |= body.on_ladder && !body.on_ground;
        self.swam |= body.swims();
        self.highest_since_floor = self.highest_since_floor.max(body.position.z);
        self.fall = self.fall.max(self.highest_since_floor - body.position.z);
        if !body.on_ground && !body.swims() {
            self.longest_leap = self.longest_leap.max(flat(body.position - self.last_on_floor).length());
        }
        if body.on_ground {
            (self.highest_since_floor, self.last_on_floor) = (body.position.z, body.position);
            self.impact_speed = self.impact_speed.max(if body.swims() { 0.0 } else { fall_speed });
        }
        events
    }

    fn check(&mut self, events: Events, carrier_is_expected: bool) -> Result<(), Failure> {
        match events.carried_by {
            _ if events.harmed => Err(Failure::Harmed),
            Some(trigger) if !carrier_is_expected => Err(Failure::Carried(trigger)),
            carrier => {
                self.last_carrier = carrier;
                Ok(())
            }
        }
    }
}
