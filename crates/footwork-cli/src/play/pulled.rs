//! The autopilot pulls a player who leaves the controls alone.

use footwork::{
    AreaId, Body, Goal, Intent, LinkKind, Nav, NoRoute, Pull, PullStatus, Route, Router, Sim, ThingId,
    TravelFlags, Vec3,
};

use super::{Outcome, Trip, time_limit, upward};
use crate::frame::{Clock, Frame, Watch};

/// So short that no corner is near enough to slow the pull.
const INSTANT: f32 = 1e-4;

/// One player in a fresh copy of a level.
pub struct Puller {
    sim: Sim,
    id: ThingId,
    router: Router,
    pull: Pull,
    clock: Clock,
}

impl Puller {
    /// `pull` has been started.
    pub fn new(nav: &Nav, body: Body, pull: Pull, hz: f32) -> Self {
        let mut sim = Sim::new(nav.level());
        let id = sim.add(nav, body);
        Self { sim, id, router: Router::new(nav), pull, clock: Clock::new(hz) }
    }

    /// The area that the latest pull led to, if its goal was one.
    pub fn area(&self) -> Option<AreaId> {
        if let Some(Goal::Area(area)) = self.pull.goal() { Some(area) } else { None }
    }

    /// Plays until a pull ends. In random mode, another call plays the next.
    pub fn go(&mut self, watch: Watch) -> Trip {
        let (start, body) = (self.clock, self.body());
        if start.seconds() == 0.0 {
            self.show(watch);
        }
        // Random mode picks its goal in the first frame.
        self.step(watch);
        let route = self.route_from(body.position).and_then(Result::ok);
        let predicted_seconds = route.as_ref().and_then(|route| self.predict(&body, route));
        let (outcome, remark) = loop {
            match self.pull.status() {
                _ if self.body().health <= 0.0 => break (Outcome::Died, None),
                PullStatus::Arrived => break (Outcome::Arrived, None),
                PullStatus::Blocked => break (Outcome::Timeout, Some("the body was held up")),
                PullStatus::Active if self.clock.seconds_since(start) >= time_limit(predicted_seconds) => {
                    break (Outcome::Timeout, None);
                }
                PullStatus::Active => self.step(watch),
                _ => break (Outcome::NoRoute, Some("a pull only walks, and uses no switches")),
            }
        };
        let end = self.body().position;
        let why = self.route_from(end).and_then(Result::err).filter(|_| outcome == Outcome::NoRoute);
        Trip {
            predicted_seconds,
            route,
            why,
            remark,
            ..Trip::new(outcome, self.clock.seconds_since(start), end)
        }
    }

    fn body(&self) -> Body {
        self.sim.actor(self.id).expect("it is this simulation's").body
    }

    fn step(&mut self, watch: Watch) {
        let seconds = self.clock.tick();
        let actor = self.sim.actor_mut(self.id).expect("it is this simulation's");
        actor.intent = self.pull.update(&mut self.router, Some(&actor.body), Intent::default(), seconds);
        self.sim.perform(seconds);
        self.show(watch);
    }

    fn show(&self, watch: Watch) {
        watch(&Frame {
            statuses: &[self.pull.status().name()],
            ..Frame::of(&self.sim, self.clock.seconds())
        });
    }

    fn route_from(&mut self, from: Vec3) -> Option<Result<Route, NoRoute>> {
        let centre = self.area().and_then(|area| self.router.nav().area(area)).map(|area| area.centre.into());
        let goal = centre.or(self.pull.goal())?;
        Some(self.router.route(from, goal, TravelFlags::NONE.with(LinkKind::Walk)))
    }

    /// A route's own time is a runner's, so its length is divided by the speed at which a pull sets off.
    fn predict(&mut self, body: &Body, route: &Route) -> Option<f32> {
        let mut trial = Pull::default();
        trial.start(self.pull.goal()?);
        let velocity = trial.update(&mut self.router, Some(body), Intent::default(), INSTANT).velocity?;
        let level = Vec3::ONE - upward(self.router.nav().level().up_axis());
        let length: f32 = route.legs.iter().map(|leg| ((leg.to - leg.from) * level).length()).sum();
        Some(length / (velocity * level).length()).filter(|seconds| seconds.is_finite())
    }
}
