//! Bodies steer for their goals, with no route and no compiled map.

use anyhow::{Result, bail};
use footwork::{Actor, Body, Goal, Level, MoveStatus, Nav, Sim, SteerOptions, Steering, ThingId, Vec3};

use super::{Outcome, TIME_LIMIT, Trip, touches, upward};
use crate::frame::{Clock, Frame, Watch};

/// A body, and where it is to steer.
pub struct Steerer {
    /// Only its physics are used, so it needs no areas.
    nav: Nav,
    body: Body,
    goal: Goal,
    target: Vec3,
    steering: Steering,
    pub options: SteerOptions,
    trip: Option<Trip>,
}

impl Steerer {
    /// It starts facing its goal.
    pub fn new(nav: &Nav, body: Body, goal: Goal, seed: u64) -> Result<Self> {
        let target = match goal {
            Goal::Point(point) => point,
            Goal::Touch(a, b) => a.midpoint(b),
            _ => bail!("steering needs a point or a box to go to"),
        };
        let mut steering = Steering::new(nav.profile(), nav.level().up_axis(), seed)?;
        steering.face(target - body.position);
        let nav = nav.clone();
        Ok(Self { nav, body, goal, target, steering, options: SteerOptions::default(), trip: None })
    }

    fn outcome(&self, actor: &Actor, seconds: f64) -> Option<Outcome> {
        match () {
            () if actor.body.health <= 0.0 => Some(Outcome::Died),
            () if self.has_arrived(actor) => Some(Outcome::Arrived),
            () => (seconds >= TIME_LIMIT).then_some(Outcome::Timeout),
        }
    }

    fn has_arrived(&self, actor: &Actor) -> bool {
        let Goal::Point(point) = self.goal else { return touches(actor, self.goal) };
        let (profile, up) = (self.nav.profile(), upward(self.nav.level().up_axis()));
        let offset = point - actor.body.position;
        // A walker cannot choose its height, so any within its own will do.
        let excused = if profile.flies { 0.0 } else { offset.dot(up).clamp(profile.bottom, profile.top) };
        (offset - up * excused).length() <= profile.half_width / 2.0
    }

    fn status(&self) -> MoveStatus {
        match &self.trip {
            Some(trip) if trip.outcome == Outcome::Arrived => MoveStatus::Done,
            _ if self.steering.is_blocked() => MoveStatus::BlockedByWall,
            _ => MoveStatus::Moving,
        }
    }
}

/// Plays them together in a fresh copy of the level, until every trip has ended. Gives a trip for each.
pub fn steer(level: &Level, mut steerers: Vec<Steerer>, hz: f32, watch: Watch) -> Vec<Trip> {
    let (mut sim, mut clock) = (Sim::new(level), Clock::new(hz));
    let ids: Vec<ThingId> = steerers.iter().map(|it| sim.add(&it.nav, it.body)).collect();
    loop {
        let seconds = clock.seconds();
        for (steerer, actor) in steerers.iter_mut().zip(sim.actors()).filter(|(it, _)| it.trip.is_none()) {
            steerer.trip =
                steerer.outcome(actor, seconds).map(|it| Trip::new(it, seconds, actor.body.position));
        }
        let statuses: Vec<_> = steerers.iter().map(|steerer| steerer.status().name()).collect();
        watch(&Frame { statuses: &statuses, ..Frame::of(&sim, seconds) });
        if steerers.iter().all(|steerer| steerer.trip.is_some()) {
            return steerers.into_iter().filter_map(|steerer| steerer.trip).collect();
        }
        let frame = clock.tick();
        for (steerer, &id) in steerers.iter_mut().zip(&ids) {
            let (actor, _, world) = sim.parts(id).expect("it is this simulation's");
            steerer.options.dont_move |= steerer.trip.is_some();
            let collision = steerer.nav.physics().collision(world, Some(id));
            actor.intent = steerer.steering.move_towards(
                &actor.body,
                steerer.target,
                &steerer.options,
                collision,
                frame,
            );
        }
        sim.perform(frame);
    }
}
