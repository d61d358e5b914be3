//! An agent whose body a simulation moves.

use footwork::ThingId;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::body::{Body, Intent};
use crate::command::{Command, StyleChanges};
use crate::goal::AnyGoal;
use crate::parts::Link;
use crate::route::Reason;
use crate::sim::Sim;
use crate::values::{Point, points};

/// A body in a Sim, and the agent that drives it. Get one from `Sim.add`.
#[pyclass(frozen, module = "footwork")]
pub struct Actor {
    pub sim: Py<Sim>,
    /// Its id among the world's things, and its place in `Sim.actors`.
    #[pyo3(get)]
    pub id: u64,
}

#[pymethods]
impl Actor {
    /// Sends it to a goal, and says whether it could start.
    fn move_to(&self, py: Python, goal: AnyGoal) -> PyResult<bool> {
        let goal = self.with(py, |actor| goal.on(actor.agent.nav()))?;
        Ok(self.detached(py, |sim, id| sim.move_to(id, goal)))
    }

    /// Gives it another kind of command, and says whether that could start.
    fn command(&self, py: Python, command: &Command) -> bool {
        self.detached(py, |sim, id| sim.command(id, command.0))
    }

    /// Why it has no route, if its status is "dest_unreachable" for that reason.
    fn why_unreachable(&self, py: Python) -> Option<Reason> {
        self.detached(py, |sim, id| sim.why_unreachable(id)).map(Reason::from)
    }

    /// Ends the command.
    fn stop(&self, py: Python) {
        self.with(py, |actor| actor.agent.stop());
    }

    /// As `Agent.set_style`.
    #[pyo3(signature = (**style))]
    fn set_style(&self, py: Python, style: Option<&Bound<PyDict>>) -> PyResult<()> {
        let changes = StyleChanges::of(style)?;
        self.with(py, |actor| changes.apply(&mut actor.agent));
        Ok(())
    }

    /// Gives it a thing to keep track of as its enemy, or none.
    fn set_enemy(&self, py: Python, thing: Option<u64>) {
        self.with(py, |actor| actor.agent.set_enemy(thing.map(ThingId)));
    }

    /// Its body now. Assign another to move it, or to knock it away.
    #[getter]
    fn body(&self, py: Python) -> Body {
        self.with(py, |actor| Body::of(actor.body, actor.agent.nav().level()))
    }

    #[setter]
    fn set_body(&self, py: Python, body: &Body) -> PyResult<()> {
        self.with(py, |actor| body.in_level(actor.agent.nav().level()).map(|body| actor.body = body))
    }

    /// What it did in the last frame. One that is assigned between `Sim.decide` and `Sim.perform` overrules the agent.
    #[getter]
    fn intent(&self, py: Python) -> Intent {
        self.with(py, |actor| Intent { intent: actor.intent, up: actor.agent.nav().level().up_axis() })
    }

    #[setter]
    fn set_intent(&self, py: Python, intent: &Intent) {
        self.with(py, |actor| actor.intent = intent.intent);
    }

    /// How its command stands, such as "moving", "done" or "dest_unreachable".
    #[getter]
    fn status(&self, py: Python) -> &'static str {
        self.with(py, |actor| actor.agent.status().name())
    }

    /// No travel is pending. That is so after a failure too: see `status`.
    #[getter]
    fn done(&self, py: Python) -> bool {
        self.with(py, |actor| actor.agent.flags().done)
    }

    /// The corners of its way that are still to come.
    #[getter]
    fn waypoints(&self, py: Python) -> Vec<Point> {
        self.with(py, |actor| points(actor.agent.waypoints()))
    }

    /// The link that it is taking, if that is more than walking, swimming or flying.
    #[getter]
    fn link(&self, py: Python) -> Option<Link> {
        self.with(py, |actor| Link::of(actor.agent.nav(), actor.agent.current_link()?))
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.sim.is(&other.sim) && self.id == other.id
    }

    fn __hash__(&self) -> u64 {
        self.id
    }

    fn __repr__(&self, py: Python) -> String {
        self.with(py, |actor| {
            format!("<Actor {} {} at {:.1}>", self.id, actor.agent.status().name(), actor.body.position)
        })
    }
}

impl Actor {
    fn with<R>(&self, py: Python, act: impl FnOnce(&mut footwork::Actor) -> R) -> R {
        act(self.sim.get().0.lock(py).sim.actor_mut(ThingId(self.id)).expect("actors are never removed"))
    }

    fn detached<R: Send>(&self, py: Python, act: impl FnOnce(&mut footwork::Sim, ThingId) -> R + Send) -> R {
        self.sim.get().0.detached(py, |play| act(&mut play.sim, ThingId(self.id)))
    }
}
