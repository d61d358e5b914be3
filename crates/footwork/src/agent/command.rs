//! Move commands: how each starts, and what it does each frame.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::MoveStatus;
use super::enemy::place_at;
use super::journey::Standing;
use super::mind::Mind;
use super::moment::{Decision, Desire, Moment, gap};
use super::positions::{Position, TOLERANCE};
use super::style::Gaze;
use crate::body::Intent;
use crate::geometry::{Aabb, flat};
use crate::route::{Goal, Target};
use crate::world::{ThingId, is_somewhere};

/// A point is reached from this far away on each level axis, and from this far over and under the feet.
const REACHED_WITHIN: f32 = 16.0;
const REACHED_HEIGHTS: std::ops::RangeInclusive<f32> = -8.0..=64.0;
/// What is chased is reached when the body's box is this near.
const CAUGHT_WITHIN: f32 = 8.0;
const WANDER_AHEAD: f32 = 256.0;
/// A slide of the same length of time, to a point this near, is the one under way.
const SAME_SLIDE_WITHIN: f32 = 32.0;
/// How often an agent whose route has vanished looks for another.
const RETRY_SECONDS: f32 = 0.25;

/// What an agent is to do. It holds one at a time. Points and distances are in the level's units.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum MoveCommand {
    /// Stand.
    #[default]
    None,
    /// Keep turning to where the enemy was last seen.
    FaceEnemy,
    /// Keep turning to a thing.
    Face(ThingId),
    /// Follow the last place where the enemy was seen and could be reached. To arrive and not find it there is a
    /// failure.
    ToEnemy,
    /// Rise or sink to the height of the enemy's eyes, plus [`hover_height`](crate::Style::hover_height). Only for
    /// flyers.
    ToEnemyHeight,
    /// Follow a thing wherever it goes. A walker goes to the floor under it.
    ToThing(ThingId),
    /// Go to the nearest place that is at least this far from a thing, as seen from above, and in its sight.
    OutOfRange(ThingId, f32),
    /// Go to the nearest place, not close by a thing, from which a straight shot would hit it.
    ToAttackPosition(ThingId),
    /// Go to the nearest place where none of the body shows from a point.
    ToCover(Vec3),
    /// Go to a goal by its route.
    To(Goal),
    /// Go straight at a point, with no route and no avoidance.
    Direct(Vec3),
    /// Slide to a point in so many seconds, at a steady velocity and without turning. A walker slides on the level.
    Slide(Vec3, f32),
    /// Roam for ever.
    Wander,
}

/// What a command makes of one frame.
pub(super) enum Step {
    Go(Decision),
    /// Stands, turning towards a point.
    Face(Vec3),
    End(MoveStatus),
}

impl Mind {
    /// Takes on a command, and gives the status that it starts with.
    pub fn start(&mut self, now: &mut Moment, command: MoveCommand) -> MoveStatus {
        let (frame, is_running) = (now.map().setting().frame, !self.flags.done);
        let is_same_kind =
            is_running && std::mem::discriminant(&command) == std::mem::discriminant(&self.command);
        if is_same_kind && command == self.command && self.position_wanted(now).is_none() {
            return self.status;
        }
        if !is_same_kind {
            (self.target, self.flags.unreachable) = (None, false);
            self.journey.headway.restart(now.body.position);
            self.stillness = (now.body.position, 0.0);
        }
        let is_same_slide = matches!(
            (self.command, command),
            (MoveCommand::Slide(old, before), MoveCommand::Slide(new, seconds))
                if seconds == before && old.distance(new) * frame.scale < SAME_SLIDE_WITHIN
        );
        self.slid_for = if is_same_slide { self.slid_for } else { 0.0 };
        (self.command, self.last_asked, self.until_retry) = (command, command, 0.0);
        self.journey.trust.renew_pardons();
        if matches!(command, MoveCommand::FaceEnemy | MoveCommand::ToEnemy | MoveCommand::ToEnemyHeight) {
            self.watch_enemy(now);
        }
        let target = match command {
            MoveCommand::To(goal) if !now.map().graph.areas.is_empty() => Some(Target::of(now.map(), goal)),
            MoveCommand::OutOfRange(id, _) | MoveCommand::ToAttackPosition(id) if now.thing(id).is_none() => {
                return MoveStatus::DestNotFound;
            }
            MoveCommand::Direct(point) | MoveCommand::Slide(point, _) | MoveCommand::ToCover(point)
                if !is_somewhere(point) =>
            {
                return MoveStatus::DestUnreachable;
            }
            MoveCommand::Slide(..) => {
                self.gaze = Gaze::along(self.gaze.facing);
                return MoveStatus::Moving;
            }
            _ => match self.position_wanted(now) {
                Some(position) if position.holds(now, self.id, now.body.position, 0.0) => {
                    return MoveStatus::Done;
                }
                Some(position) => Some(match self.target {
                    Some(Target::Place(place)) if position.holds(now, self.id, place.point, TOLERANCE) => {
                        self.target
                    }
                    _ => position.find(now, self.id, &self.journey).map(Target::Place),
                }),
                None => None,
            },
        };
        let status = match target {
            Some(None) => MoveStatus::DestUnreachable,
            Some(Some(target)) if self.has_reached(now, target) => MoveStatus::Done,
            Some(Some(target)) if self.aim_for(now, target) => MoveStatus::Moving,
            Some(Some(_)) => MoveStatus::DestUnreachable,
            None => self.first_status(now),
        };
        // A goal that has only moved keeps what was known of the way, such as that it is blocked.
        if is_same_kind && status == MoveStatus::Moving && self.status != MoveStatus::DestUnreachable {
            self.status
        } else {
            status
        }
    }

    /// For commands whose destination is found afresh each frame.
    fn first_status(&mut self, now: &mut Moment) -> MoveStatus {
        let has_areas = !now.map().graph.areas.is_empty();
        match self.chased(now) {
            Some(Err(status)) => status,
            Some(Ok((target, _))) if has_areas => {
                let is_routed = target.is_some_and(|target| self.aim_for(now, target));
                if is_routed { MoveStatus::Moving } else { MoveStatus::DestUnreachable }
            }
            _ => match self.step(now) {
                Step::Go(_) if self.flags.unreachable => MoveStatus::DestUnreachable,
                Step::Go(_) => MoveStatus::Moving,
                Step::Face(_) => MoveStatus::Waiting,
                Step::End(status) => status,
            },
        }
    }

    fn position_wanted(&self, now: &Moment) -> Option<Position> {
        let frame = now.map().setting().frame;
        match self.command {
            MoveCommand::OutOfRange(id, range) => {
                Some(Position::OutOfRange(now.thing(id)?, range * frame.scale))
            }
            MoveCommand::ToAttackPosition(id) => Some(Position::ToAttack(id, now.thing(id)?)),
            MoveCommand::ToCover(point) => Some(Position::Cover(frame.inward(point))),
            _ => None,
        }
    }

    /// Makes for a target, and says whether there is a route.
    fn aim_for(&mut self, now: &mut Moment, target: Target) -> bool {
        let old = self.target.replace(target);
        old == Some(target) && !self.flags.unreachable || self.journey.retarget(now, old, target)
    }

    /// For a command that chases: where its route leads, and where the quarry is; or the status that it ends with.
    fn chased(&self, now: &Moment) -> Option<Result<(Option<Target>, Vec3), MoveStatus>> {
        let (id, enemy) = match self.command {
            MoveCommand::ToThing(id) => (Some(id), None),
            MoveCommand::ToEnemy => (self.enemy.map(|enemy| enemy.id), self.enemy),
            _ => return None,
        };
        let Some(thing) = id.and_then(|id| now.thing(id)) else { return Some(Err(MoveStatus::DestNotFound)) };
        if enemy.is_none_or(|enemy| enemy.is_visible) && gap(thing.bounds(), now.hull()) <= CAUGHT_WITHIN {
            return Some(Err(MoveStatus::Done));
        }
        let place = enemy.map_or_else(|| place_at(now, &thing), |enemy| enemy.last_reachable);
        let point = place
            .map(|place| place.point)
            .or(enemy.and_then(|enemy| enemy.last_seen))
            .unwrap_or(thing.position);
        let is_there = gap(Aabb::at(point), now.hull()) <= CAUGHT_WITHIN;
        Some(match enemy {
            _ if !is_there => Ok((place.map(Target::Place), point)),
            Some(enemy) if !enemy.is_visible || place_at(now, &thing) != place => {
                Err(MoveStatus::DestUnreachable)
            }
            _ => Err(MoveStatus::Done),
        })
    }

    fn has_reached(&self, now: &mut Moment, target: Target) -> bool {
        match target {
            Target::Place(place) => {
                let class = &now.map().area(place.area).class;
                let point = place.point + now.stage.scene().displacement(class.deck);
                let rise = (point.z - now.body.position.z).abs();
                // The floor over or under it is not the one that was meant.
                // Nor has a body arrived that is falling past it.
                let is_falling_past =
                    now.is_falling() && point.z > now.body.position.z + TOLERANCE * 2.0 && !class.open;
                // With no friction to stop it, a body that eases would slide on past.
                let is_passing = now.physique().eases
                    && !now.is_afloat()
                    && (now.is_falling()
                        || now.body.velocity.length_squared() > 2.0 * now.physique().braking() * TOLERANCE);
                self.is_at(now, point)
                    && !is_passing
                    && !is_falling_past
                    && rise <= if class.open { self.tolerance(now) } else { now.map().height_slack() }
            }
            Target::Area(area) => now.here.is_some_and(|here| here.area == area),
            Target::Touch { bounds, .. } => bounds.inset(Vec3::splat(0.01)).overlaps(now.hull()),
            Target::Air | Target::Switch(_) => false,
        }
    }

    fn tolerance(&self, now: &Moment) -> f32 {
        let is_exact = matches!(
            self.command,
            MoveCommand::OutOfRange(..) | MoveCommand::ToAttackPosition(_) | MoveCommand::ToCover(_)
        );
        if is_exact || now.style.velocity_driven && !now.physique().flies {
            TOLERANCE
        } else {
            REACHED_WITHIN
        }
    }

    fn is_at(&self, now: &Moment, point: Vec3) -> bool {
        let left = point - now.body.position;
        let is_level = if now.physique().flies {
            left.z.abs() <= REACHED_WITHIN
        } else {
            REACHED_HEIGHTS.contains(&(left.z - now.physique().bottom))
        };
        is_level && flat(left).abs().max_element() <= self.tolerance(now)
    }

    /// What it is after, which it does not avoid.
    pub fn standing(&self) -> Standing {
        let thing = if let MoveCommand::ToThing(id) = self.command { Some(id) } else { None };
        Standing { rank: self.traffic.rank(self.id), quarry: [thing, self.enemy.map(|enemy| enemy.id)] }
    }

    pub fn step(&mut self, now: &mut Moment) -> Step {
        let (frame, position) = (now.map().setting().frame, now.body.position);
        let enemy = self.enemy.filter(|enemy| now.thing(enemy.id).is_some());
        let facing = |point: Option<Vec3>| point.map_or(Step::End(MoveStatus::DestNotFound), Step::Face);
        match self.command {
            MoveCommand::None => Step::End(MoveStatus::Done),
            MoveCommand::FaceEnemy => facing(enemy.and_then(|enemy| enemy.last_seen)),
            MoveCommand::Face(id) => facing(now.thing(id).map(|thing| thing.position)),
            MoveCommand::ToEnemyHeight => match enemy.filter(|_| now.physique().flies) {
                None => Step::End(MoveStatus::DestNotFound),
                Some(enemy) => match enemy.eye_height + now.style.hover_height * frame.scale - position.z {
                    rise if rise.abs() <= TOLERANCE => Step::End(MoveStatus::Done),
                    rise => Step::Go(Decision::Steer(now.go_by(Vec3::Z * rise))),
                },
            },
            MoveCommand::Direct(point) if self.is_at(now, frame.inward(point)) => Step::End(MoveStatus::Done),
            MoveCommand::Direct(point) => {
                Step::Go(Decision::Steer(now.go_by(frame.inward(point) - position)))
            }
            MoveCommand::Slide(_, seconds)
                if self.slid_for > 0.0 && (self.slid_for + 1e-4 >= seconds || seconds.is_nan()) =>
            {
                Step::End(MoveStatus::Done)
            }
            MoveCommand::Slide(point, seconds) => {
                let velocity =
                    (frame.inward(point) - position) / (seconds - self.slid_for).max(now.stage.seconds);
                self.slid_for += now.stage.seconds;
                let velocity = Some(if now.physique().flies { velocity } else { velocity.with_z(0.0) });
                Step::Go(Decision::Exact(Intent { velocity, facing: Vec3::ZERO, ..Intent::default() }))
            }
            MoveCommand::Wander => {
                self.feel_way(now, position + self.gaze.level().extend(0.0) * WANDER_AHEAD)
            }
            MoveCommand::ToEnemy | MoveCommand::ToThing(_) => match self.chased(now) {
                Some(Ok((target, point))) => {
                    let may_try = !self.flags.unreachable || self.until_retry <= 0.0;
                    let is_routed = target.is_some_and(|target| may_try && self.aim_for(now, target));
                    self.pursue(now, target.filter(|_| is_routed), point)
                }
                Some(Err(status)) => Step::End(status),
                None => Step::End(MoveStatus::DestNotFound),
            },
            MoveCommand::To(goal) if self.target.is_none() => match goal {
                Goal::Point(point) if self.is_at(now, frame.inward(point)) => Step::End(MoveStatus::Done),
                Goal::Point(point) if is_somewhere(point) => self.feel_way(now, frame.inward(point)),
                Goal::Touch(a, b) if frame.box_inward(a, b).overlaps(now.hull()) => {
                    Step::End(MoveStatus::Done)
                }
                Goal::Touch(a, b) if is_somewhere(a) && is_somewhere(b) => {
                    self.feel_way(now, frame.box_inward(a, b).centre())
                }
                _ => Step::End(MoveStatus::DestUnreachable),
            },
            _ => match self.target {
                Some(target) if self.has_reached(now, target) => Step::End(MoveStatus::Done),
                Some(target) => self.pursue(now, Some(target), target.point(now.map())),
                None => Step::End(MoveStatus::DestUnreachable),
            },
        }
    }

    /// Follows the route to a target; or, while there is none, feels its way towards `point`.
    fn pursue(&mut self, now: &mut Moment, target: Option<Target>, point: Vec3) -> Step {
        if !self.flags.unreachable || self.until_retry <= 0.0 {
            self.until_retry = RETRY_SECONDS;
            let standing = self.standing();
            let decision = target.and_then(|target| self.journey.advance(now, target, standing));
            self.flags.unreachable = decision.is_none() && !now.map().graph.areas.is_empty();
            if let Some(decision) = decision {
                return Step::Go(decision);
            }
        }
        match self.journey.idle(now) {
            Some(decision) => Step::Go(decision),
            None if self.flags.unreachable => {
                Step::Go(Decision::Steer(self.fallback_towards(now, point).unwrap_or_default()))
            }
            None => self.feel_way(now, point),
        }
    }

    fn feel_way(&mut self, now: &mut Moment, point: Vec3) -> Step {
        let desire = self.fallback_towards(now, point);
        self.flags.unreachable = desire.is_none();
        Step::Go(Decision::Steer(desire.unwrap_or_default()))
    }

    pub fn fallback_towards(&mut self, now: &mut Moment, point: Vec3) -> Option<Desire> {
        let quarry = match self.command {
            MoveCommand::ToThing(id) => Some(id),
            MoveCommand::ToEnemy => self.enemy.map(|enemy| enemy.id),
            _ => None,
        };
        self.fallback.steer(now, point, quarry, &mut self.random)
    }
}
