//! The simulator.

use footwork::{Item, SimEvent, ThingId};
use footwork_viewer::{Page, Recording};
use pyo3::prelude::*;

use crate::actor::Actor;
use crate::aim::Weapon;
use crate::body::Body;
use crate::errors::{ensure, invalid};
use crate::level::Level;
use crate::locked::Locked;
use crate::nav::{Nav, title_of};
use crate::values::{self, Bytes, NOT_NEGATIVE, Point, Real, UP_TO_INFINITY, repr, within};
use crate::world::{Thing, World, are_alike};

/// The frames that `run` plays between one look for Ctrl-C and the next.
const BATCH: u64 = 256;

/// A level in play, with footwork's own physics. It stands in for a game.
///
/// With `record`, it keeps frames for `page`. `threads` is how many its agents decide on, which changes no result.
#[pyclass(frozen, module = "footwork")]
pub struct Sim(pub Locked<Play>);

pub struct Play {
    pub sim: footwork::Sim,
    pub level: footwork::Level,
    records: bool,
    /// It begins with the first frame that has an actor.
    recording: Option<Recording>,
    events: Vec<SimEvent>,
}

impl Play {
    fn record(&mut self) {
        if let Some(first) = self.sim.actors().first().filter(|_| self.records) {
            let recording = self.recording.get_or_insert_with(|| Recording::new(first.agent.nav()));
            recording.add(self.sim.seconds(), self.sim.actors(), self.sim.world());
        }
    }

    fn perform(&mut self, seconds: f32) {
        if self.recording.is_none() {
            self.record();
        }
        self.sim.perform(seconds);
        self.events.extend(self.sim.events());
        self.record();
    }

    fn is_over(&self) -> bool {
        self.sim.actors().iter().all(|actor| actor.agent.flags().done || actor.body.health <= 0.0)
    }

    /// Gives up after so many frames, and says whether it is over.
    fn run(&mut self, frames: u64, seconds: f32) -> bool {
        for _ in 0..frames {
            if self.is_over() {
                break;
            }
            self.sim.decide(seconds);
            self.perform(seconds);
        }
        self.is_over()
    }
}

#[pymethods]
impl Sim {
    #[new]
    #[pyo3(signature = (level, *, record=false, threads=1))]
    fn new(level: &Level, record: bool, threads: i64) -> PyResult<Self> {
        let mut sim = footwork::Sim::new(&level.0);
        if threads != 1 {
            sim.set_threads(values::threads(Some(threads))?);
        }
        Ok(Self::of(sim, &level.0, record))
    }

    /// Adds a Body, or one at rest at a point, of the profile that `nav` was compiled for. If another edit of
    /// `nav` is in play, the actor gets that: `set_nav` changes it.
    #[pyo3(signature = (nav, body, *, team=0))]
    fn add(this: &Bound<Self>, nav: &Nav, body: &Bound<PyAny>, team: u32) -> PyResult<Actor> {
        nav.ensure_solids()?;
        let body = match body.cast::<Body>() {
            Ok(body) => body.get().in_level(nav.0.level())?,
            Err(_) => footwork::Body::at(body.extract::<Point>()?.0),
        };
        let mut play = this.get().0.lock(this.py());
        ensure!(are_alike(&play.level, nav.0.level()), "the map is of another level than the simulation");
        let id = play.sim.add(&nav.0, body);
        play.sim.actor_mut(id).into_iter().for_each(|actor| actor.team = team);
        Ok(Actor { sim: this.clone().unbind(), id: id.0 })
    }

    /// Adds a `Thing.prop`, and returns its id in the world.
    fn add_prop(&self, py: Python, prop: &Thing) -> u64 {
        self.0.lock(py).sim.add_prop(prop.0).0
    }

    /// Adds a cube that an actor collects by touching it, and returns its number.
    #[pyo3(signature = (name, centre, half_size, *, health=0.0, respawn_seconds=None))]
    fn add_item(
        &self,
        py: Python,
        name: &str,
        centre: Point,
        half_size: f32,
        health: f32,
        respawn_seconds: Option<f32>,
    ) -> PyResult<usize> {
        let mut item = Item::new(name, centre.0, within("half_size", half_size, NOT_NEGATIVE)?);
        item.health = within("health", health, NOT_NEGATIVE)?;
        item.respawn_seconds =
            within("respawn_seconds", respawn_seconds.unwrap_or(f32::INFINITY), UP_TO_INFINITY)?;
        let sim = &mut self.0.lock(py).sim;
        sim.add_item(item);
        Ok(sim.items().len() - 1)
    }

    /// Plays one frame: `decide`, then `perform`.
    fn step(&self, py: Python, seconds: f32) -> PyResult<()> {
        let seconds = values::frame(seconds)?;
        self.0.detached(py, |play| {
            play.events.clear();
            play.sim.decide(seconds);
            play.perform(seconds);
        });
        Ok(())
    }

    /// Lets every agent set its actor's intent.
    fn decide(&self, py: Python, seconds: f32) -> PyResult<()> {
        let seconds = values::frame(seconds)?;
        self.0.detached(py, |play| play.sim.decide(seconds));
        Ok(())
    }

    /// Moves the shots, the world, each body by its intent, and the props.
    fn perform(&self, py: Python, seconds: f32) -> PyResult<()> {
        let seconds = values::frame(seconds)?;
        self.0.detached(py, |play| {
            play.events.clear();
            play.perform(seconds);
        });
        Ok(())
    }

    /// Plays until every actor is `done` or dead, for `limit` seconds at most. Returns False if the time ran out.
    #[pyo3(signature = (limit=60.0, *, hz=60.0))]
    fn run(&self, py: Python, limit: f32, hz: f32) -> PyResult<bool> {
        let hz = within("hz", hz, 1.0..=1000.0)?;
        let mut left = (within("limit", limit, UP_TO_INFINITY)? * hz).round() as u64;
        self.0.lock(py).events.clear();
        loop {
            let frames = left.min(BATCH);
            left -= frames;
            let is_over = self.0.detached(py, |play| play.run(frames, 1.0 / hz));
            if is_over || left == 0 {
                return Ok(is_over);
            }
            py.check_signals()?;
        }
    }

    /// Fires a shot for the actor whose id is `shooter`. What it hits takes `damage`.
    fn fire(
        &self,
        py: Python,
        shooter: u64,
        weapon: &Weapon,
        damage: f32,
        muzzle: Point,
        direction: Point,
    ) -> PyResult<()> {
        let (damage, sim) = (within("damage", damage, NOT_NEGATIVE)?, &mut self.0.lock(py).sim);
        ensure!(sim.actor(ThingId(shooter)).is_some(), "there is no actor {shooter}");
        ensure!(direction != Point::ZERO, "the direction must not be zero");
        sim.fire(ThingId(shooter), &weapon.0, damage, muzzle.0, direction.0);
        Ok(())
    }

    /// Plays on in an edited level. `nav` takes the place of the map that it was recompiled from.
    fn set_nav(&self, py: Python, nav: &Nav) -> PyResult<()> {
        self.0
            .detached(py, |play| play.sim.set_nav(&nav.0).map(|()| play.level = nav.0.level().clone()))
            .map_err(invalid)
    }

    /// Every actor, in the order of their ids.
    #[getter]
    fn actors(this: &Bound<Self>) -> Vec<Actor> {
        let count = this.get().0.lock(this.py()).sim.actors().len() as u64;
        (0..count).map(|id| Actor { sim: this.clone().unbind(), id }).collect()
    }

    /// Its own world, and not a copy.
    #[getter]
    fn world(this: &Bound<Self>) -> World {
        World::of_sim(this.clone().unbind())
    }

    /// The time that has been played.
    #[getter]
    fn seconds(&self, py: Python) -> f64 {
        self.0.lock(py).sim.seconds()
    }

    /// What happened in the last call to `step`, `perform` or `run`.
    #[getter]
    fn events(&self, py: Python) -> Vec<Event> {
        self.0.lock(py).events.iter().filter_map(Event::of).collect()
    }

    /// An HTML file that replays what has been played, offline. It needs `record`.
    #[pyo3(signature = (*, title=None))]
    fn page(&self, py: Python, title: Option<&str>) -> PyResult<Vec<u8>> {
        self.0.detached(py, |play| {
            ensure!(play.records, "nothing was recorded: use Sim(level, record=True)");
            let (Some(recording), Some(first)) = (&play.recording, play.sim.actors().first()) else {
                return Err(invalid("no frame with an actor has been played"));
            };
            let cast = vec!["actor".to_owned(); play.sim.actors().len()];
            let mut page = Page::new(first.agent.nav(), title_of(first.agent.nav(), title));
            (page.replay, page.cast) = (Some(recording), &cast);
            Ok(page.html().into_bytes())
        })
    }

    /// Its whole state, but for any recording.
    fn to_bytes(&self, py: Python) -> Vec<u8> {
        self.0.detached(py, |play| play.sim.to_bytes())
    }

    /// Restores a simulation, which goes on exactly as it would have. `navs` are its actors' maps.
    #[staticmethod]
    #[pyo3(signature = (navs, data, *, record=false))]
    fn from_bytes(py: Python, navs: Vec<Bound<Nav>>, data: Bytes, record: bool) -> PyResult<Self> {
        let navs: Vec<footwork::Nav> = navs.iter().map(|nav| nav.get().0.clone()).collect();
        let level = navs.first().ok_or_else(|| invalid("navs is empty"))?.level();
        let sim = py.detach(|| footwork::Sim::from_bytes(&navs, &data)).map_err(invalid)?;
        Ok(Self::of(sim, level, record))
    }

    fn __repr__(&self, py: Python) -> String {
        let sim = &self.0.lock(py).sim;
        format!("<Sim actors={} seconds={:.2}>", sim.actors().len(), sim.seconds())
    }
}

impl Sim {
    fn of(sim: footwork::Sim, level: &footwork::Level, records: bool) -> Self {
        Self(Locked::new(Play { sim, level: level.clone(), records, recording: None, events: Vec::new() }))
    }
}

/// Something that happened in a Sim. What does not apply to its kind is None.
#[pyclass(frozen, get_all, module = "footwork")]
#[derive(Default)]
pub struct Event {
    /// "shot_ended", "hurt", "died", "respawned" or "collected".
    kind: &'static str,
    /// The id of the shooter, the victim, or whoever came back or collected.
    actor: u64,
    /// The id of the attacker or killer, unless it was the level.
    by: Option<u64>,
    /// The health that was lost.
    damage: Option<Real>,
    /// Where the shot stopped.
    position: Option<Point>,
    /// The number that `Sim.add_item` gave.
    item: Option<usize>,
}

impl Event {
    fn of(event: &SimEvent) -> Option<Self> {
        let of = |kind, actor: ThingId| Self { kind, actor: actor.0, ..Self::default() };
        Some(match *event {
            SimEvent::ShotEnded { shooter, to, .. } => {
                Self { position: Some(Point(to)), ..of("shot_ended", shooter) }
            }
            SimEvent::Hurt { victim, damage, attacker, .. } => {
                Self { damage: Some(Real(damage)), by: attacker.map(|id| id.0), ..of("hurt", victim) }
            }
            SimEvent::Died { victim, killer, .. } => Self { by: killer.map(|id| id.0), ..of("died", victim) },
            SimEvent::Respawned { actor, .. } => of("respawned", actor),
            SimEvent::Collected { actor, item, .. } => Self { item: Some(item), ..of("collected", actor) },
            _ => return None,
        })
    }
}

#[pymethods]
impl Event {
    fn __repr__(this: &Bound<Self>) -> PyResult<String> {
        repr(this, &["kind", "actor", "by", "damage", "position", "item"])
    }
}
