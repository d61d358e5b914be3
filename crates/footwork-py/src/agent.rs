//! An agent whose body the game moves.

use footwork::{MoveCommand, ThingId};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::body::{Body, Intent};
use crate::command::{Command, StyleChanges};
use crate::errors::{ensure, invalid};
use crate::goal::AnyGoal;
use crate::locked::Locked;
use crate::nav::Nav;
use crate::parts::Link;
use crate::route::Reason;
use crate::router::Router;
use crate::values::{self, Bytes, Point, points};
use crate::world::{Thing, World};

/// Moves one body. Each frame the game says where the body is, and gets an Intent to move it by.
///
/// `id` says which of the world's things it is, so that it does not avoid itself. `seed` decides its random choices.
#[pyclass(frozen, module = "footwork")]
pub struct Agent(Locked<footwork::Agent>);

#[pymethods]
impl Agent {
    #[new]
    #[pyo3(signature = (nav, *, id=None, seed=None))]
    fn new(nav: &Nav, id: Option<u64>, seed: Option<u64>) -> Self {
        let mut agent = footwork::Agent::new(&nav.0);
        id.into_iter().for_each(|id| agent.set_id(ThingId(id)));
        seed.into_iter().for_each(|seed| agent.set_seed(seed));
        Self(Locked::new(agent))
    }

    /// Sends it to a goal, and says whether it could start. It moves on later updates.
    fn move_to(
        &self,
        py: Python,
        router: &Router,
        world: &World,
        body: &Body,
        goal: AnyGoal,
    ) -> PyResult<bool> {
        self.play(py, router, world, body, |agent, router, world, body| {
            let goal = goal.on(router.nav())?;
            Ok(py.detach(|| agent.command(router, world, body, MoveCommand::To(goal))))
        })?
    }

    /// Gives it another kind of command, and says whether that could start.
    fn command(
        &self,
        py: Python,
        router: &Router,
        world: &World,
        body: &Body,
        command: &Command,
    ) -> PyResult<bool> {
        self.play(py, router, world, body, |agent, router, world, body| {
            py.detach(|| agent.command(router, world, body, command.0))
        })
    }

    /// Decides a frame that will last `seconds`.
    fn update(
        &self,
        py: Python,
        router: &Router,
        world: &World,
        body: &Body,
        seconds: f32,
    ) -> PyResult<Intent> {
        let seconds = values::frame(seconds)?;
        // It keeps the GIL, as getting that back from a busy thread takes far longer than a frame's work.
        self.play(py, router, world, body, |agent, router, world, body| Intent {
            intent: agent.update(router, world, body, seconds),
            up: agent.nav().level().up_axis(),
        })
    }

    /// Why it has no route, if its status is "dest_unreachable" for that reason.
    fn why_unreachable(
        &self,
        py: Python,
        router: &Router,
        world: &World,
        body: &Body,
    ) -> PyResult<Option<Reason>> {
        self.play(py, router, world, body, |agent, router, world, body| {
            py.detach(|| agent.why_unreachable(router, world, body)).map(Reason::from)
        })
    }

    /// Whether a thing's eyes or its middle show, within its field of view.
    fn can_see(&self, py: Python, router: &Router, world: &World, body: &Body, thing: u64) -> PyResult<bool> {
        self.play(py, router, world, body, |agent, router, world, body| {
            agent.can_see(router, world, body, ThingId(thing))
        })
    }

    /// Ends the command. A jump that is under way is still steered to its landing.
    fn stop(&self, py: Python) {
        self.0.lock(py).stop();
    }

    /// Changes some of: forbid, pace, turn_rate, field_of_view, strafes, zigzags, avoids and velocity_driven.
    #[pyo3(signature = (**style))]
    fn set_style(&self, py: Python, style: Option<&Bound<PyDict>>) -> PyResult<()> {
        StyleChanges::of(style)?.apply(&mut self.0.lock(py));
        Ok(())
    }

    /// Gives it a thing to keep track of as its enemy, or none.
    fn set_enemy(&self, py: Python, thing: Option<u64>) {
        self.0.lock(py).set_enemy(thing.map(ThingId));
    }

    /// Turns it at once, as when it spawns.
    fn set_facing(&self, py: Python, direction: Point) -> PyResult<()> {
        ensure!(direction != Point::ZERO, "the direction must not be zero");
        self.0.lock(py).set_facing(direction.0);
        Ok(())
    }

    /// Its body as a thing, for `World.set_thing`. That also lets other agents take turns with it.
    #[pyo3(signature = (body, *, team=0))]
    fn thing(&self, py: Python, body: &Body, team: u32) -> PyResult<Thing> {
        let agent = self.0.lock(py);
        let mut thing = agent.thing(&body.in_level(agent.nav().level())?);
        thing.team = team;
        Ok(Thing(thing))
    }

    /// How its command stands, such as "moving", "done" or "dest_unreachable".
    #[getter]
    fn status(&self, py: Python) -> &'static str {
        self.0.lock(py).status().name()
    }

    /// No travel is pending. That is so after a failure too: see `status`.
    #[getter]
    fn done(&self, py: Python) -> bool {
        self.0.lock(py).flags().done
    }

    /// The corners of its way that are still to come.
    #[getter]
    fn waypoints(&self, py: Python) -> Vec<Point> {
        points(self.0.lock(py).waypoints())
    }

    /// The link that it is taking, if that is more than walking, swimming or flying.
    #[getter]
    fn link(&self, py: Python) -> Option<Link> {
        let agent = self.0.lock(py);
        Link::of(agent.nav(), agent.current_link()?)
    }

    /// All that it remembers, for a saved game or a rollback.
    fn to_bytes(&self, py: Python) -> Vec<u8> {
        self.0.lock(py).to_bytes()
    }

    /// Restores an agent, which goes on exactly as it would have.
    #[staticmethod]
    fn from_bytes(nav: &Nav, data: Bytes) -> PyResult<Self> {
        footwork::Agent::from_bytes(&nav.0, &data).map(|agent| Self(Locked::new(agent))).map_err(invalid)
    }

    fn __repr__(&self, py: Python) -> String {
        format!("<Agent {}>", self.status(py))
    }
}

impl Agent {
    fn play<R>(
        &self,
        py: Python,
        router: &Router,
        world: &World,
        body: &Body,
        act: impl FnOnce(&mut footwork::Agent, &mut footwork::Router, &footwork::World, &footwork::Body) -> R,
    ) -> PyResult<R> {
        let (mut agent, mut router) = (self.0.lock(py), router.0.lock(py));
        let nav = router.nav().clone();
        let body = body.in_level(nav.level())?;
        let result = world.with_level_of(py, &nav, |world| act(&mut agent, &mut router, world, &body))?;
        // By now the agent has moved to the router's map, if that was recompiled from its own.
        let is_on_its_map = std::ptr::eq(agent.nav().physics(), nav.physics());
        ensure!(is_on_its_map, "the router is of another map than the agent");
        Ok(result)
    }
}
