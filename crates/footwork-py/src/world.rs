//! What changes while a level is played.

use footwork::{MoverId, ThingId};
use pyo3::prelude::*;

use crate::body::Body;
use crate::errors::{ensure, invalid};
use crate::level::Level;
use crate::locked::Locked;
use crate::nav::Nav;
use crate::sim::Sim;
use crate::values::{Bytes, NOT_NEGATIVE, Point, repr, within};

/// The state of a level's doors, lifts and platforms, and the things and obstacles in it.
///
/// Call `advance` once a frame. A game that moves the movers itself then says where each is, with `observe`.
#[pyclass(frozen, module = "footwork")]
pub struct World(Home);

enum Home {
    Own(Box<Locked<(footwork::World, footwork::Level)>>),
    Sim(Py<Sim>),
}

#[pymethods]
impl World {
    #[new]
    fn new(level: &Level) -> Self {
        Self::own(footwork::World::new(&level.0), level)
    }

    /// Lets time pass.
    fn advance(&self, py: Python, seconds: f32) -> PyResult<()> {
        let seconds = within("seconds", seconds, NOT_NEGATIVE)?;
        self.with(py, |world| world.advance(seconds));
        Ok(())
    }

    /// Says where the game has a mover now, as an offset from where it is drawn. `mover` is one of `Level.movers`.
    fn observe(&self, py: Python, mover: u32, offset: Point) -> PyResult<()> {
        self.offset(py, mover)?;
        self.with(py, |world| world.observe(MoverId::from_number(mover), offset.0));
        Ok(())
    }

    /// A mover's offset from where it is drawn.
    fn offset(&self, py: Python, mover: u32) -> PyResult<Point> {
        let offset = self.with(py, |world| world.offset(MoverId::from_number(mover)));
        offset.map(Point).ok_or_else(|| invalid(format!("the level has no mover {mover}")))
    }

    /// Adds an actor or a prop under any id, or says where it is now.
    fn set_thing(&self, py: Python, id: u64, thing: &Thing) -> PyResult<()> {
        ensure!(self.with(py, |world| world.set_thing(ThingId(id), thing.0)), "thing {id} is too far out");
        Ok(())
    }

    /// A thing as it was last set, if it is there.
    fn thing(&self, py: Python, id: u64) -> Option<Thing> {
        self.with(py, |world| world.thing(ThingId(id)).copied()).map(Thing)
    }

    /// Takes out a thing, and says whether it was there.
    fn remove_thing(&self, py: Python, id: u64) -> bool {
        self.with(py, |world| world.remove_thing(ThingId(id))).is_some()
    }

    /// Adds a box that routes keep out of. It is not solid.
    fn add_obstacle(&self, py: Python, corner: Point, opposite: Point) -> PyResult<ObstacleId> {
        let id = self.with(py, |world| world.add_obstacle(corner.0, opposite.0));
        id.map(ObstacleId).ok_or_else(|| invalid("the obstacle is too far out"))
    }

    /// Takes an obstacle away, and says whether it was there.
    fn remove_obstacle(&self, py: Python, obstacle: &ObstacleId) -> bool {
        self.with(py, |world| world.remove_obstacle(obstacle.0))
    }

    /// Moves it to an edited level, with all its state.
    fn set_level(&self, py: Python, level: &Level) -> PyResult<()> {
        let Home::Own(own) = &self.0 else {
            return Err(invalid("a simulation's world changes with Sim.set_nav"));
        };
        let mut own = own.lock(py);
        own.0.set_level(&level.0).map_err(invalid)?;
        own.1 = level.0.clone();
        Ok(())
    }

    /// Its whole state, for a saved game or a rollback.
    fn to_bytes(&self, py: Python) -> Vec<u8> {
        self.with(py, |world| world.to_bytes())
    }

    /// Restores a world.
    #[staticmethod]
    fn from_bytes(level: &Level, data: Bytes) -> PyResult<Self> {
        footwork::World::from_bytes(&level.0, &data).map(|world| Self::own(world, level)).map_err(invalid)
    }

    fn __repr__(&self, py: Python) -> String {
        self.with_level(py, |world, level| {
            format!("<World movers={} things={}>", level.movers().count(), world.things().len())
        })
    }
}

impl World {
    fn own(world: footwork::World, level: &Level) -> Self {
        Self(Home::Own(Box::new(Locked::new((world, level.0.clone())))))
    }

    pub fn of_sim(sim: Py<Sim>) -> Self {
        Self(Home::Sim(sim))
    }

    pub fn with_level<R>(
        &self,
        py: Python,
        act: impl FnOnce(&mut footwork::World, &footwork::Level) -> R,
    ) -> R {
        match &self.0 {
            Home::Own(own) => {
                let (world, level) = &mut *own.lock(py);
                act(world, level)
            }
            Home::Sim(sim) => {
                let play = &mut *sim.get().0.lock(py);
                act(play.sim.world_mut(), &play.level)
            }
        }
    }

    pub fn with<R>(&self, py: Python, act: impl FnOnce(&mut footwork::World) -> R) -> R {
        self.with_level(py, |world, _| act(world))
    }

    /// Raises where the library would do nothing, for a world of another level.
    pub fn with_level_of<R>(
        &self,
        py: Python,
        nav: &footwork::Nav,
        act: impl FnOnce(&mut footwork::World) -> R,
    ) -> PyResult<R> {
        self.with_level(py, |world, level| {
            ensure!(are_alike(level, nav.level()), "the world is of another level than the map");
            Ok(act(world))
        })
    }
}

/// Whether one level could be an edit of the other.
pub fn are_alike(a: &footwork::Level, b: &footwork::Level) -> bool {
    a.up_axis() == b.up_axis() && a.movers().eq(b.movers())
}

/// Names an obstacle of one World.
#[pyclass(frozen, eq, hash, module = "footwork")]
#[derive(PartialEq, Hash)]
pub struct ObstacleId(footwork::ObstacleId);

#[pymethods]
impl ObstacleId {
    fn __repr__(&self) -> String {
        format!("{:?}", self.0)
    }
}

/// An actor or a prop: a solid box that agents see, avoid, chase and aim at.
#[pyclass(frozen, module = "footwork")]
pub struct Thing(pub footwork::Thing);

#[pymethods]
impl Thing {
    /// An actor of the map's profile, such as the player. Things of one team are allies, except in team 0.
    #[staticmethod]
    #[pyo3(signature = (nav, body, *, team=0))]
    fn actor(nav: &Nav, body: &Body, team: u32) -> PyResult<Self> {
        let mut thing = footwork::Thing::actor(nav.0.physics(), &body.in_level(nav.0.level())?);
        thing.team = team;
        Ok(Self(thing))
    }

    /// A prop between two opposite corners. In a Sim, one with a mass falls, slides and can be kicked.
    #[staticmethod]
    #[pyo3(signature = (corner, opposite, *, velocity=Point::ZERO, mass=None))]
    fn prop(corner: Point, opposite: Point, velocity: Point, mass: Option<f32>) -> PyResult<Self> {
        ensure!(mass.is_none_or(|mass| mass > 0.0 && mass.is_finite()), "mass must be finite and above 0");
        let mut thing = footwork::Thing::prop(corner.0, opposite.0);
        (thing.velocity, thing.mass) = (velocity.0, mass);
        Ok(Self(thing))
    }

    /// An actor's origin, or a prop's centre.
    #[getter]
    fn position(&self) -> Point {
        Point(self.0.position)
    }

    /// In units a second.
    #[getter]
    fn velocity(&self) -> Point {
        Point(self.0.velocity)
    }

    /// Its team.
    #[getter]
    fn team(&self) -> u32 {
        self.0.team
    }

    fn __repr__(this: &Bound<Self>) -> PyResult<String> {
        repr(this, &["position", "velocity", "team"])
    }
}
