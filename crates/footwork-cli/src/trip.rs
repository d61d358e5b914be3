//! Plays one agent's way to a goal, frame by frame.

use footwork::{
    Actor, Body, Goal, MoveStatus, Nav, NoRoute, Route, Router, Sim, ThingId, TravelFlags, UpAxis, Vec3,
};

const TIME_LIMIT: f64 = 60.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Arrived,
    NoRoute,
    Died,
    Timeout,
}

impl Outcome {
    pub fn name(self) -> &'static str {
        match self {
            Self::Arrived => "arrived",
            Self::NoRoute => "no_route",
            Self::Died => "died",
            Self::Timeout => "timeout",
        }
    }
}

#[derive(Clone, Copy)]
pub struct Rules {
    pub hz: f32,
    pub flags: TravelFlags,
    /// A long route is given three times its predicted time, if that is over the usual limit.
    pub extends_limit: bool,
}

/// How a trip went.
pub struct Trip {
    pub outcome: Outcome,
    pub seconds: f64,
    pub end: Vec3,
    /// What was foreseen at the start.
    pub route: Option<Route>,
    /// Why the agent had no route at the end, if it had none.
    pub why: Option<NoRoute>,
}

/// One body in a fresh copy of a level.
pub struct Runner {
    sim: Sim,
    id: ThingId,
    router: Router,
    rules: Rules,
}

impl Runner {
    pub fn new(nav: &Nav, body: Body, rules: Rules) -> Self {
        let mut sim = Sim::new(nav.level());
        let id = sim.add(nav, body);
        sim.actor_mut(id).expect("it was just added").agent.set_travel_flags(rules.flags);
        Self { sim, id, router: Router::new(nav), rules }
    }

    /// Goes on from where the body is. `watch` sees the start and every frame, with the seconds since the start.
    pub fn go(&mut self, goal: Goal, mut watch: impl FnMut(f64, &Actor)) -> Trip {
        let route = self.router.route(self.actor().body.position, goal, self.rules.flags).ok();
        let predicted =
            route.as_ref().filter(|_| self.rules.extends_limit).map_or(0.0, |route| route.seconds);
        let limit = TIME_LIMIT.max(3.0 * f64::from(predicted));
        let has_route = self.sim.move_to(self.id, goal);
        let mut frames = 0_u32;
        let (outcome, seconds) = loop {
            let seconds = f64::from(frames) / f64::from(self.rules.hz);
            watch(seconds, self.actor());
            match () {
                () if self.actor().body.health <= 0.0 => break (Outcome::Died, seconds),
                () if self.has_arrived(goal) => break (Outcome::Arrived, seconds),
                () if !has_route => break (Outcome::NoRoute, seconds),
                () if seconds >= limit => break (Outcome::Timeout, seconds),
                () => self.sim.step(1.0 / self.rules.hz),
            }
            frames += 1;
        };
        let why = self.sim.why_unreachable(self.id).filter(|_| outcome != Outcome::Arrived);
        Trip { outcome, seconds, end: self.actor().body.position, route, why }
    }

    fn actor(&self) -> &Actor {
        self.sim.actor(self.id).expect("it is this simulation's")
    }

    /// A touch is judged from the body, as a referee would, and not taken on the agent's word.
    fn has_arrived(&self, goal: Goal) -> bool {
        let Actor { agent, body, .. } = self.actor();
        let Goal::Touch(a, b) = goal else { return agent.status() == MoveStatus::Done };
        let (nav, profile) = (self.router.nav(), self.router.nav().profile());
        let up = if nav.level().up_axis() == UpAxis::Y { Vec3::Y } else { Vec3::Z };
        let sideways = (Vec3::ONE - up) * profile.half_width;
        let top = if body.crouched { profile.crouched_top } else { profile.top };
        let (least, most) =
            (body.position - sideways + up * profile.bottom, body.position + sideways + up * top);
        least.cmple(a.max(b)).all() && most.cmpge(a.min(b)).all()
    }
}
