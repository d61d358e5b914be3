//! All that an agent remembers, and the order of one frame: sense, follow the command, mind others, turn, move.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::carry::Carriage;
use super::coast::Coast;
use super::command::Step;
use super::enemy::Enemy;
use super::fallback::Fallback;
use super::journey::Journey;
use super::kick::{self, Kicks};
use super::moment::{Decision, Moment};
use super::style::Gaze;
use super::traffic::Traffic;
use super::{MoveCommand, MoveFlags, MoveStatus, Style};
use crate::body::Intent;
use crate::geometry::flat;
use crate::random::Random;
use crate::route::Target;
use crate::world::{Manners, ThingId, ThingKind};

/// A thing this near ahead is what blocks the body.
const CONTACT: f32 = 2.0;
const BLOCKED_SECONDS: f32 = 0.75;
const RECOIL_SECONDS: f32 = 0.5;
/// After that, this is how long it may take to fly back, and from how far.
const RETURN_SECONDS: f32 = 1.0;
const RETURN_DISTANCE: f32 = 160.0;
/// A shorter wait for a mover is part of moving.
const NOTABLE_WAIT: f32 = 1.0;
/// It does not turn to a point that is nearer than this: with an enemy, and without.
const NEAREST_FACED: [f32; 2] = [2.0, 0.1];

/// What a crowd reads in every frame comes first, in few lines of the cache.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[repr(C)]
pub(super) struct Mind {
    pub id: Option<ThingId>,
    pub flags: MoveFlags,
    /// It has yet to start its command: that was put off, or it was restored without its plans.
    pub must_restart: bool,
    /// The frames for which a crowd has put that off.
    pub frames_put_off: u8,
    /// If not, its journey has no claim.
    pub may_claim: bool,
    pub style: Style,
    pub coast: Coast,
    /// The velocity that it steered at in the last frame.
    pub steered: Vec3,
    pub gaze: Gaze,
    pub carriage: Carriage,
    pub traffic: Traffic,
    pub random: Random,
    pub command: MoveCommand,
    /// The last command that it was given, even if that has ended.
    pub last_asked: MoveCommand,
    pub target: Option<Target>,
    pub status: MoveStatus,
    pub blocker: Option<ThingId>,
    pub enemy: Option<Enemy>,
    pub journey: Box<Journey>,
    pub fallback: Fallback,
    /// The kicks of the last frame, and those asked for since.
    pub kicks: Box<[Kicks; 2]>,
    /// If not, both are empty.
    pub may_kick: bool,
    pub has_hit_enemy: bool,
    pub slid_for: f32,
    pub until_retry: f32,
    /// Where it last left its blocked radius or attacked, and the seconds since.
    pub stillness: (Vec3, f32),
    waited_for_mover: f32,
    recoil_left: f32,
    /// What last halted a flyer, unless that was a wall.
    halted_by: Option<ThingId>,
}

impl Mind {
    pub fn new(style: Style) -> Self {
        Self {
            id: None,
            style,
            random: Random::new(0),
            command: MoveCommand::None,
            last_asked: MoveCommand::None,
            must_restart: false,
            frames_put_off: 0,
            coast: Coast::default(),
            carriage: Carriage::default(),
            target: None,
            status: MoveStatus::Done,
            flags: MoveFlags { done: true, ..MoveFlags::default() },
            blocker: None,
            enemy: None,
            journey: Box::new(Journey::new()),
            may_claim: false,
            may_kick: false,
            traffic: Traffic::default(),
            fallback: Fallback::default(),
            gaze: Gaze::along(Vec3::X),
            kicks: Default::default(),
            has_hit_enemy: false,
            slid_for: 0.0,
            until_retry: 0.0,
            stillness: (Vec3::ZERO, 0.0),
            steered: Vec3::ZERO,
            waited_for_mover: 0.0,
            recoil_left: -RETURN_SECONDS,
            halted_by: None,
        }
    }

    /// Issues a command, and says whether it could start.
    pub fn obey(&mut self, now: &mut Moment, command: MoveCommand) -> bool {
        self.coast.end();
        let was_lost = self.flags.unreachable && !self.flags.done && command == self.command;
        match self.start(now, command) {
            MoveStatus::DestUnreachable if was_lost => return false,
            status @ (MoveStatus::Done | MoveStatus::DestNotFound | MoveStatus::DestUnreachable) => {
                self.journey.drop_plan(now);
                self.end(status);
            }
            status => {
                self.status = status;
                self.flags = MoveFlags {
                    done: status == MoveStatus::Waiting,
                    unreachable: false,
                    forward: self.travels_forward(),
                    ..self.flags
                };
            }
        }
        !matches!(self.status, MoveStatus::DestNotFound | MoveStatus::DestUnreachable)
    }

    pub fn end(&mut self, status: MoveStatus) {
        (self.command, self.target, self.status, self.blocker) = (MoveCommand::None, None, status, None);
        self.coast.end();
        let unreachable = status == MoveStatus::DestUnreachable;
        self.flags =
            MoveFlags { done: true, unreachable, hit_enemy: self.flags.hit_enemy, ..MoveFlags::default() };
    }

    /// Forgets all but its orders. It is the way out for a state that was corrupt when it was restored.
    pub fn start_afresh(&mut self) {
        let Self { id, command, last_asked, status, flags, .. } = *self;
        let (random, enemy) = (self.random.clone(), self.enemy.map(|enemy| Enemy::new(enemy.id)));
        let must_restart = command != MoveCommand::None;
        *self = Self {
            id,
            random,
            command,
            last_asked,
            must_restart,
            status,
            flags,
            enemy,
            ..Self::new(self.style)
        };
    }

    fn travels_forward(&self) -> bool {
        use MoveCommand::{Face, FaceEnemy, None, Slide, ToEnemyHeight};
        !matches!(self.command, None | FaceEnemy | Face(_) | Slide(..) | ToEnemyHeight)
    }

    pub fn watch_enemy(&mut self, now: &mut Moment) {
        if let Some(enemy) = &mut self.enemy {
            let from = self.journey.flight.as_ref().map(|flight| flight.end).or(now.here);
            enemy.watch(now, &self.gaze, from, &self.journey.rules(now.style.travel));
        }
    }

    /// What it tells other agents, if it is on its way and minds them.
    pub fn manners(&self) -> Option<Manners> {
        let (heading, pushes, claim) = (
            self.traffic.heading,
            self.traffic.pushes,
            if self.may_claim { self.journey.report.claim } else { None },
        );
        (!self.flags.done && self.style.avoids).then(|| Manners {
            heading,
            rank: self.traffic.rank(self.id),
            pushes,
            claim,
        })
    }

    pub fn decide(&mut self, now: &mut Moment) -> Intent {
        now.elapsed += std::mem::take(&mut self.coast).elapsed;
        let seconds = now.elapsed;
        if std::mem::take(&mut self.must_restart) {
            let (command, slid_for) = (std::mem::take(&mut self.command), self.slid_for);
            self.obey(now, command);
            self.slid_for = slid_for;
        }

        now.thinks = self.journey.tick(now);
        self.journey.is_jostled = self.traffic.is_jostled();
        (self.until_retry, self.recoil_left) = (self.until_retry - seconds, self.recoil_left - seconds);
        if self.may_kick {
            *self.kicks = [std::mem::take(&mut self.kicks[1]), Kicks::new()];
            self.may_kick = !self.kicks[0].is_empty();
        }
        self.flags.hit_enemy = std::mem::take(&mut self.has_hit_enemy);
        self.enemy
            .iter_mut()
            .filter(|enemy| !enemy.is_visible)
            .for_each(|enemy| enemy.seconds_unseen += seconds);
        if now.thinks {
            self.watch_enemy(now);
        }
        if self.style.zigzags && now.thinks {
            self.journey.zigzag(now, || self.random.unit());
        }

        let was_sliding = matches!(self.command, MoveCommand::Slide(..));
        let (decision, look) = match self.step(now) {
            Step::Go(decision) => (self.recoil(now, decision), None),
            Step::Face(point) => {
                let is_far = flat(point - now.body.position).length()
                    > NEAREST_FACED[usize::from(self.enemy.is_none())];
                let look = if is_far { (point - now.body.position).with_z(0.0) } else { Vec3::ZERO };
                (self.journey.idle(now).unwrap_or(Decision::STAND), Some(look))
            }
            Step::End(status) => {
                if self.command != MoveCommand::None {
                    self.journey.drop_plan(now);
                    self.end(status);
                }
                let halt = Decision::Exact(Intent {
                    velocity: Some(Vec3::ZERO),
                    facing: Vec3::ZERO,
                    ..Intent::default()
                });
                (if was_sliding { halt } else { self.journey.idle(now).unwrap_or(Decision::STAND) }, None)
            }
        };
        let mut intent = self.perform(now, decision, look);
        self.take_stock(now);
        intent.kick = self.may_kick && !self.kicks[0].is_empty();
        let is_walking = matches!(decision, Decision::Steer(desire) if !desire.crouch)
            && now.body.on_ground
            && !now.is_afloat()
            && (self.target.is_none() || self.journey.is_only_walking(now));
        self.review_carriage(now, is_walking);
        if is_walking && now.is_carried == self.carriage.area.is_some() {
            self.set_course(now, &intent);
        }
        intent
    }

    /// A flyer that a collision has halted wanders for a moment.
    fn recoil(&mut self, now: &mut Moment, decision: Decision) -> Decision {
        let (physique, body) = (now.physique(), now.body);
        let (heading, speed) = self.steered.normalize_and_length();
        let is_slow =
            physique.flies && speed > physique.run_speed * 0.25 && body.velocity.length() < speed * 0.05;
        let is_halted = is_slow && !self.journey.report.waits_for_mover && {
            let hit = now.stage.scene().trace(
                body.position,
                body.position + heading * CONTACT,
                physique.standing,
                physique.solid_mask,
            );
            hit.fraction < 1.0 && hit.mover.is_none() || now.thing_ahead(heading, CONTACT).is_some()
        };
        self.flags.blocked = is_halted;
        if !self.travels_forward() {
            self.recoil_left = -RETURN_SECONDS;
        } else if is_halted && self.recoil_left <= 0.0 {
            self.halted_by = now.thing_ahead(heading, CONTACT).map(|(id, _)| *id);
            // Wandering will not get it past what its route cannot.
            if self.halted_by.is_none() || self.halted_by != self.journey.obstacles.impassable {
                self.recoil_left = RECOIL_SECONDS;
            }
        }
        let wander = (self.recoil_left > 0.0)
            .then(|| self.fallback_towards(now, body.position + self.gaze.level().extend(0.0) * 256.0));
        wander.flatten().map_or(decision, Decision::Steer)
    }

    /// Turns a decision into an intent, as avoidance and the agent's style allow.
    fn perform(&mut self, now: &mut Moment, decision: Decision, look: Option<Vec3>) -> Intent {
        let (style, seconds, physique) = (self.style, now.stage.seconds, now.physique());
        let mut desire = match decision {
            Decision::Steer(desire) => desire,
            Decision::Exact(intent) => {
                self.traffic.pass_time(now);
                self.steered = Vec3::ZERO;
                // Leaving water, shooting and using go by the view.
                let is_aimed =
                    intent.fire || intent.activate || now.body.swims() && self.journey.flight.is_some();
                self.gaze.turn(
                    intent.facing,
                    if is_aimed { f32::INFINITY } else { style.turn_rate },
                    seconds,
                );
                return Intent { facing: self.gaze.facing, ..intent };
            }
        };
        desire.velocity = desire.velocity.clamp_length_max(physique.run_speed * style.pace);
        if matches!(self.target, Some(Target::Place(_))) && self.journey.steps_left().len() <= 1 {
            // A long frame leaves the body moving at its end, so some of the way is kept to stop in.
            desire.velocity = desire.velocity.clamp_length_max(desire.reach / (seconds * 1.5));
        }
        // Riders who make room for each other step off the lift.
        let avoids = style.avoids
            && !self.flags.done
            && !now.is_being_lifted()
            && !matches!(self.command, MoveCommand::Direct(_) | MoveCommand::ToEnemyHeight);
        desire = match now.is_carried {
            true => self.traffic.shoulder(now, self.standing(), desire, avoids),
            false => self.traffic.negotiate(now, self.id, self.standing(), desire, avoids),
        };

        let onward = if physique.flies { now.body.velocity } else { desire.velocity };
        let is_turning = self.travels_forward() && desire.reach > NEAREST_FACED[1] && onward.length() > 1.0;
        self.gaze.turn(
            look.unwrap_or(if is_turning { onward } else { Vec3::ZERO }),
            style.turn_rate,
            seconds,
        );
        if !style.strafes && now.body.on_ground && !now.is_afloat() {
            desire = self.gaze.forward_part(now, desire);
        }
        self.steered = desire.velocity;
        let is_driven = (style.velocity_driven || now.is_carried) && now.body.on_ground && !now.is_afloat();
        let top_speed =
            now.here.map_or(physique.run_speed, |here| now.map().area(here.area).class.speed(physique));
        let velocity =
            is_driven.then(|| desire.velocity.clamp_length_max(top_speed.min(desire.reach / seconds)));
        Intent { velocity, facing: self.gaze.facing, ..desire.intent(&now.body, physique, seconds) }
    }

    /// Works out the status and the flags, and kicks what the body walks into.
    fn take_stock(&mut self, now: &mut Moment) {
        let (body, seconds, frame) = (now.body, now.elapsed, now.map().setting().frame);
        let radius = self.style.blocked_radius.map(|radius| radius * frame.scale);
        let is_still = radius.is_some_and(|radius| body.position.distance(self.stillness.0) <= radius);
        self.stillness = if is_still && self.enemy.is_some() && body.on_ground {
            (self.stillness.0, self.stillness.1 + seconds)
        } else {
            (body.position, 0.0)
        };
        if !now.physique().flies {
            self.flags.blocked = self.stillness.1 >= BLOCKED_SECONDS;
        }
        if self.flags.done {
            return;
        }
        let is_halted = self.is_still_halted(now);
        let touched =
            now.thing_ahead(self.traffic.heading, CONTACT).filter(|_| self.traffic.heading != Vec3::ZERO);
        if let Some((id, thing)) = touched.filter(|(_, thing)| thing.kind == ThingKind::Prop) {
            self.may_kick = true;
            kick::add(
                &mut self.kicks[0],
                frame,
                body.position,
                (*id, thing),
                self.style.kick_force,
                &mut self.random,
            );
        }
        let is_held = body.velocity.dot(self.traffic.heading) < now.physique().run_speed * 0.1;
        let report = self.journey.report;
        let impassable = self.journey.obstacles.impassable.filter(|_| self.target.is_some());
        self.blocker = (touched.filter(|_| is_held).map(|(id, _)| *id))
            .or(self.halted_by.filter(|_| is_halted))
            .or(self.traffic.blocker())
            .or(report.waits_for);
        self.flags.obstacle_in_path = impassable.or(self.blocker).is_some();
        self.waited_for_mover = if report.waits_for_mover { self.waited_for_mover + seconds } else { 0.0 };
        let is_walled = is_halted
            || self.journey.headway.is_stuck()
            || self.target.is_none() && self.is_against_wall(now);
        self.status = match self.blocker.and_then(|id| Some((id, now.thing(id)?.kind))) {
            _ if self.flags.unreachable => MoveStatus::DestUnreachable,
            Some((id, _)) if self.enemy.is_some_and(|enemy| enemy.id == id) => MoveStatus::BlockedByEnemy,
            Some((_, ThingKind::Prop)) => MoveStatus::BlockedByObject,
            Some((_, ThingKind::Actor)) => MoveStatus::BlockedByMonster,
            None if self.waited_for_mover > NOTABLE_WAIT => MoveStatus::WaitingForMover,
            None if is_walled => MoveStatus::BlockedByWall,
            None => MoveStatus::Moving,
        };
    }

    /// What halted a flyer blocks it while it recoils, and while it flies back at the same thing.
    fn is_still_halted(&self, now: &mut Moment) -> bool {
        let (physique, from, heading) = (now.physique(), now.body.position, self.traffic.heading);
        match self.halted_by {
            _ if self.recoil_left <= -RETURN_SECONDS => false,
            Some(id) if self.recoil_left > 0.0 => now.thing(id).is_some(),
            Some(id) => now.thing_ahead(heading, RETURN_DISTANCE).is_some_and(|ahead| ahead.0 == id),
            None if self.recoil_left > 0.0 => true,
            None => {
                let to = from + heading * RETURN_DISTANCE;
                self.target.is_none()
                    && !now.stage.scene().trace(from, to, physique.standing, physique.solid_mask).is_clear()
            }
        }
    }

    fn is_against_wall(&self, now: &mut Moment) -> bool {
        let (physique, heading, body) = (now.physique(), self.traffic.heading, now.body);
        let from = body.position + Vec3::Z * if now.is_afloat() { 0.0 } else { physique.step_height };
        heading != Vec3::ZERO
            && body.velocity.dot(heading) < physique.run_speed * 0.1
            && now
                .stage
                .scene()
                .trace(from, from + heading * CONTACT, physique.hull(body.crouched), physique.solid_mask)
                .fraction
                < 1.0
    }
}
