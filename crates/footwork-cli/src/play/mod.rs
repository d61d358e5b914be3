//! Takes a body to a goal, frame by frame: by an agent, by steering alone, or by a pull.

mod pulled;
mod routed;
mod steered;
mod together;

use footwork::{Actor, Goal, NoRoute, Route, UpAxis, Vec3};
use serde_json::{Value, json};

use crate::output::{self, point_json, point_text, rounded};
pub use pulled::Puller;
pub use routed::{Rules, Runner};
pub use steered::{Steerer, steer};
pub use together::settle;

pub const DEFAULT_HZ: f32 = 60.0;
pub const TIME_LIMIT: f64 = 60.0;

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

    /// The first failure, if there is one.
    pub fn of_all<'a>(trips: impl IntoIterator<Item = &'a Trip>) -> Self {
        trips.into_iter().map(|trip| trip.outcome).find(|&it| it != Self::Arrived).unwrap_or(Self::Arrived)
    }
}

/// How a trip went.
pub struct Trip {
    pub outcome: Outcome,
    pub seconds: f64,
    pub end: Vec3,
    pub predicted_seconds: Option<f32>,
    /// What was foreseen at the start.
    pub route: Option<Route>,
    /// Why there was no route at the end, if there was none.
    pub why: Option<NoRoute>,
    /// What an obstacle alone does not say about a failure.
    pub remark: Option<&'static str>,
}

impl Trip {
    pub fn new(outcome: Outcome, seconds: f64, end: Vec3) -> Self {
        Self { outcome, seconds, end, predicted_seconds: None, route: None, why: None, remark: None }
    }

    pub fn reason(&self) -> Option<String> {
        match (&self.why, self.remark) {
            (Some(why), Some(remark)) => Some(format!("{why} ({remark})")),
            (why, remark) => why.as_ref().map(NoRoute::to_string).or(remark.map(str::to_owned)),
        }
    }

    pub fn to_json(&self) -> Value {
        json!({
            "outcome": self.outcome.name(),
            "seconds": rounded(self.seconds),
            "predicted_seconds": self.predicted_seconds.map(rounded),
            "end": point_json(self.end),
            "reason": self.reason(),
            "obstacle": self.why.as_ref().map(output::obstacle_json),
        })
    }

    pub fn to_text(&self) -> String {
        let why = self.reason().map_or(String::new(), |why| format!(": {why}"));
        let verb = match self.outcome {
            Outcome::NoRoute => return format!("No route{why}."),
            Outcome::Arrived => "Arrived",
            Outcome::Died => "Died",
            Outcome::Timeout => "Gave up",
        };
        let predicted = self.predicted_seconds.map_or(String::new(), |it| format!(" ({it:.2} s predicted)"));
        format!("{verb} at {} after {:.2} s{predicted}{why}.", point_text(self.end), self.seconds)
    }
}

/// A long way is given three times its predicted time, if that is over the usual limit.
fn time_limit(predicted: Option<f32>) -> f64 {
    TIME_LIMIT.max(3.0 * f64::from(predicted.unwrap_or_default()))
}

pub fn upward(up: UpAxis) -> Vec3 {
    if up == UpAxis::Y { Vec3::Y } else { Vec3::Z }
}

/// Whether a goal is a box that the body touches. That is judged from the body, as a referee would.
fn touches(Actor { agent, body, .. }: &Actor, goal: Goal) -> bool {
    let Goal::Touch(a, b) = goal else { return false };
    let (up, profile) = (upward(agent.nav().level().up_axis()), agent.nav().profile());
    let sideways = (Vec3::ONE - up) * profile.half_width;
    let top = if body.crouched { profile.crouched_top } else { profile.top };
    let (least, most) = (body.position - sideways + up * profile.bottom, body.position + sideways + up * top);
    least.cmple(a.max(b)).all() && most.cmpge(a.min(b)).all()
}
