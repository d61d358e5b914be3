//! An agent: it holds a move command, and turns its route into an intent each frame.

mod follow;
mod journey;
mod rehearse;
mod trust;

use std::sync::Arc;

use glam::Vec3;

use crate::body::{Body, Intent};
use crate::geometry::flat;
use crate::nav::{LinkId, Map, Nav};
use crate::route::{Goal, NoRoute, Router, Target};
use crate::travel::TravelFlags;
use crate::world::{MoverState, World};
use journey::{Journey, Moment};
use rehearse::Stage;

/// A point is reached from this far away on each level axis, and from this far over and under it.
const REACHED_WITHIN: f32 = 16.0;
const REACHED_HEIGHTS: std::ops::RangeInclusive<f32> = -8.0..=64.0;
/// How often an agent whose route has vanished looks for another.
const RETRY_SECONDS: f32 = 0.5;

/// How an agent's command stands.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MoveStatus {
    /// It has arrived, or was stopped.
    #[default]
    Done,
    /// It is under way.
    Moving,
    /// There is no route. If one vanished on the way, the agent keeps looking for another.
    DestUnreachable,
    /// It is getting nowhere, and is trying to get round. The command still runs.
    BlockedByWall,
}

impl MoveStatus {
    /// Its name in traces, such as `dest_unreachable`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Done => "done",
            Self::Moving => "moving",
            Self::DestUnreachable => "dest_unreachable",
            Self::BlockedByWall => "blocked_by_wall",
        }
    }
}

/// Takes one body to a goal. Each frame the game says where the body is, and gets an [`Intent`] to move it by.
///
/// ```
/// use footwork::{Agent, Body, Level, MoveStatus, Nav, Profile, Router, World};
///
/// let level = Level::builder().add_box([0.0, 0.0, -16.0], [512.0, 512.0, 0.0]).build()?;
/// let nav = Nav::compile(&level, &Profile::quake3())?;
/// let (mut router, mut world) = (Router::new(&nav), World::new(&level));
/// let (mut agent, mut body) = (Agent::new(&nav), Body::at([64.0, 64.0, 24.0]));
///
/// assert!(agent.move_to(&mut router, &world, &body, [400.0, 400.0, 24.0]));
/// while agent.status() == MoveStatus::Moving {
///     let intent = agent.update(&mut router, &world, &body, 1.0 / 60.0);
///     world.advance(1.0 / 60.0);
///     nav.physics().step(&mut body, &intent, &mut world, 1.0 / 60.0); // or the game's own physics
/// }
/// assert!(body.position.distance([400.0, 400.0, 24.0].into()) < 24.0);
/// # Ok::<(), footwork::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Agent {
    nav: Nav,
    status: MoveStatus,
    /// The last goal that it was given, and the same in the map's terms while it pursues it.
    goal: Option<Goal>,
    target: Option<Target>,
    journey: Journey,
    until_retry: f32,
    last: Intent,
    scratch: Vec<MoverState>,
}

impl Agent {
    /// An agent with no command, that may use every kind of link.
    pub fn new(nav: &Nav) -> Self {
        Self {
            nav: nav.clone(),
            status: MoveStatus::Done,
            goal: None,
            target: None,
            journey: Journey::new(),
            until_retry: 0.0,
            last: Intent::default(),
            scratch: Vec::new(),
        }
    }

    /// Sets the kinds of link that it may use.
    pub fn set_travel_flags(&mut self, flags: TravelFlags) {
        if std::mem::replace(&mut self.journey.flags, flags) != flags {
            self.journey.plan = None;
        }
    }

    /// Sends it to a goal, and says whether it can get there. The same goal again keeps its progress.
    ///
    /// The router must be of the agent's own [`Nav`], and the world of its level: else the goal is unreachable.
    pub fn move_to(
        &mut self,
        router: &mut Router,
        world: &World,
        body: &Body,
        goal: impl Into<Goal>,
    ) -> bool {
        let (map, goal) = (Arc::clone(&self.nav.0), goal.into());
        if self.goal.replace(goal) == Some(goal) && self.target.is_some() {
            return self.status != MoveStatus::DestUnreachable;
        }
        self.journey.trust.renew_pardons();
        (self.target, self.status) = (None, MoveStatus::DestUnreachable);
        let target = Target::of(&map, goal);
        if let (Some(target), Some(mut now)) =
            (target, moment(&map, router, world, body, &mut self.scratch, 0.05))
        {
            if has_reached(&mut now, target) {
                self.status = MoveStatus::Done;
            } else if self
                .journey
                .origin(&mut now)
                .is_some_and(|from| self.journey.replan(&mut now, from, target))
            {
                (self.target, self.status) = (Some(target), MoveStatus::Moving);
            }
        }
        self.status != MoveStatus::DestUnreachable
    }

    /// Ends the command. A jump that is under way is still steered to its landing.
    pub fn stop(&mut self) {
        (self.goal, self.target, self.status, self.journey.plan) = (None, None, MoveStatus::Done, None);
    }

    /// Decides a frame that will last `seconds`. With a time or a body that is not finite, it stands still.
    pub fn update(&mut self, router: &mut Router, world: &World, body: &Body, seconds: f32) -> Intent {
        let (map, frame) = (Arc::clone(&self.nav.0), self.nav.frame());
        let Some(mut now) = moment(&map, router, world, body, &mut self.scratch, seconds) else {
            return Intent { facing: self.last.facing, ..Intent::default() }.outward(frame);
        };
        now.body.jump_held = self.last.jump;
        now.thinks = self.journey.tick(&now.body, seconds);
        self.until_retry -= seconds;
        if self.target.take_if(|target| has_reached(&mut now, *target)).is_some() {
            (self.status, self.journey.plan) = (MoveStatus::Done, None);
        }
        let mut intent = None;
        if let Some(target) =
            self.target.filter(|_| self.status != MoveStatus::DestUnreachable || self.until_retry <= 0.0)
        {
            intent = self.journey.advance(&mut now, target);
            self.until_retry = RETRY_SECONDS;
            self.status = match intent {
                None => MoveStatus::DestUnreachable,
                Some(_) if self.journey.is_blocked => MoveStatus::BlockedByWall,
                Some(_) => MoveStatus::Moving,
            };
        }
        let mut intent = intent.unwrap_or_else(|| self.journey.idle(&mut now));
        intent.facing = intent.facing.try_normalize().unwrap_or(self.last.facing);
        // A jump needs the button to have been let go.
        intent.jump &= !self.last.jump;
        self.last = intent;
        intent.outward(frame)
    }

    /// How its command stands.
    pub fn status(&self) -> MoveStatus {
        self.status
    }

    /// The link that it is taking, if that is more than walking, swimming or flying.
    pub fn current_link(&self) -> Option<LinkId> {
        self.journey.flight.as_ref()?.link.map(|link| self.nav.0.link_id(link))
    }

    /// The links that it has failed to take, again and again. It avoids them and their like while there is another
    /// way.
    pub fn failed_links(&self) -> impl Iterator<Item = LinkId> {
        self.journey.trust.culprits.iter().map(|&link| self.nav.0.link_id(link))
    }

    /// Why its status is [`MoveStatus::DestUnreachable`], or `None` if it is not.
    pub fn why_unreachable(&mut self, router: &mut Router, world: &World, body: &Body) -> Option<NoRoute> {
        let (map, goal) =
            (Arc::clone(&self.nav.0), self.goal.filter(|_| self.status == MoveStatus::DestUnreachable)?);
        let Some(target) = Target::of(&map, goal) else { return Some(NoRoute::goal_is_nowhere(&map, goal)) };
        let from = moment(&map, router, world, body, &mut self.scratch, 0.05)
            .and_then(|mut now| self.journey.origin(&mut now));
        Some(match from {
            Some(from) => router.explain(from, target, &self.journey.rules()),
            None => NoRoute::nowhere(&map, "the body", self.nav.frame().inward(body.position)),
        })
    }
}

/// The frame in the map's terms, or `None` if what the game gave makes no sense.
fn moment<'a>(
    map: &'a Map,
    router: &'a mut Router,
    world: &'a World,
    body: &Body,
    scratch: &'a mut Vec<MoverState>,
    seconds: f32,
) -> Option<Moment<'a>> {
    let fits = std::ptr::eq(map, &*router.nav().0) && map.setting().fits(world);
    if !(fits && body.is_finite() && seconds > 0.0 && seconds.is_finite()) {
        return None;
    }
    let mut stage = Stage { map, movers: &world.movers, scratch, seconds: seconds.min(1.0) };
    let mut sensed = body.inward(map.setting().frame);
    stage.scene().sense(&mut sensed);
    // The game may know of a floor that the level does not have.
    sensed.on_ground |= body.on_ground && sensed.velocity.z.abs() < 1.0 && !map.physique().flies;
    Some(Moment { router, stage, body: sensed, thinks: true })
}

fn has_reached(now: &mut Moment, target: Target) -> bool {
    let (map, body) = (now.stage.map, now.body);
    match target {
        Target::Place(place) => {
            let class = &map.area(place.area).class;
            let left = place.point + now.stage.scene().displacement(class.deck) - body.position;
            let is_level = match class.open {
                true => left.z.abs() <= REACHED_WITHIN,
                false => {
                    REACHED_HEIGHTS.contains(&(left.z - map.physique().bottom))
                        && left.z.abs() <= map.height_slack()
                }
            };
            is_level && flat(left).abs().max_element() <= REACHED_WITHIN
        }
        Target::Area(area) => {
            follow::place_of(map, &body, &now.stage.scene()).is_some_and(|place| place.area == area)
        }
        Target::Touch { bounds, .. } => bounds
            .inset(Vec3::splat(0.01))
            .overlaps(map.physique().hull(body.crouched).shifted(body.position)),
        Target::Air => false,
    }
}
