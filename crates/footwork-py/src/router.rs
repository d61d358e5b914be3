//! Routes and travel times.

use footwork::{Goal, TravelFlags, Vec3};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

use crate::arrays::{Points, array};
use crate::errors::ensure;
use crate::goal::AnyGoal;
use crate::locked::Locked;
use crate::names::Names;
use crate::nav::Nav;
use crate::parts::{Area, Link};
use crate::route::{Reason, Route};
use crate::values::{Point, Real, within};
use crate::world::World;

/// The starts that are answered between one look for Ctrl-C and the next.
const BATCH: usize = 16_384;

/// Finds routes in one Nav, and remembers recent goals. Its answers are for the level as it starts, doors shut.
///
/// Share one between agents. Threads that share one take turns, so give each its own for speed.
/// In its methods, `forbid` names kinds of link to keep off, and `keys` those that the body holds.
#[pyclass(frozen, module = "footwork")]
pub struct Router(pub Locked<footwork::Router>);

#[pymethods]
impl Router {
    #[new]
    fn new(nav: &Nav) -> Self {
        Self(Locked::new(footwork::Router::new(&nav.0)))
    }

    /// The map that it searches.
    #[getter]
    fn nav(&self, py: Python) -> Nav {
        Nav(self.0.lock(py).nav().clone())
    }

    /// Moves it to a recompiled map. It keeps its changes, and agents that are updated with it carry on there.
    fn set_nav(&self, py: Python, nav: &Nav) {
        self.0.detached(py, |router| router.set_nav(&nav.0));
    }

    /// The whole way from a body's origin to a goal. Raises NoRouteError if there is none.
    #[pyo3(signature = (start, goal, *, forbid=Names::NONE, keys=Names::NONE))]
    fn route(&self, py: Python, start: Point, goal: AnyGoal, forbid: Names, keys: Names) -> PyResult<Route> {
        let (route, nav) = self.ask(py, &forbid, &keys, |router, flags| {
            Ok((router.route(start.0, goal.on(router.nav())?, flags), router.nav().clone()))
        })?;
        route.map(|route| Route { route, nav }).or_else(|why| Reason::from(why).raise(py))
    }

    /// The seconds to a goal, with what the profile charges for falls and slime. Infinite if there is no route.
    #[pyo3(signature = (start, goal, *, forbid=Names::NONE, keys=Names::NONE))]
    fn travel_time(
        &self,
        py: Python,
        start: Point,
        goal: AnyGoal,
        forbid: Names,
        keys: Names,
    ) -> PyResult<Real> {
        self.ask(py, &forbid, &keys, |router, flags| {
            Ok(Real(seconds(router, start.0, goal.on(router.nav())?, flags)))
        })
    }

    /// `travel_time` from each point of an array of shape (..., 3), as float32 of shape (...).
    #[pyo3(signature = (starts, goal, *, forbid=Names::NONE, keys=Names::NONE))]
    fn travel_times<'py>(
        &self,
        py: Python<'py>,
        starts: Points,
        goal: AnyGoal,
        forbid: Names,
        keys: Names,
    ) -> PyResult<Bound<'py, PyAny>> {
        array(py, &self.table(py, &starts.points, &[goal], &forbid, &keys)?, &starts.shape)
    }

    /// `travel_times` to each of several goals, as float32 of shape (..., len(goals)).
    #[pyo3(signature = (starts, goals, *, forbid=Names::NONE, keys=Names::NONE))]
    fn travel_time_table<'py>(
        &self,
        starts: Points,
        goals: &Bound<'py, PyAny>,
        forbid: Names,
        keys: Names,
    ) -> PyResult<Bound<'py, PyAny>> {
        let py = goals.py();
        let goals: Vec<AnyGoal> = goals.try_iter()?.map(|goal| goal?.extract()).collect::<PyResult<_>>()?;
        let shape = [&starts.shape[..], &[goals.len()]].concat();
        array(py, &self.table(py, &starts.points, &goals, &forbid, &keys)?, &shape)
    }

    /// A place that a body can get to from `start`. All floor is equally likely, and the seed decides.
    #[pyo3(signature = (start, seed, *, forbid=Names::NONE, keys=Names::NONE))]
    fn random_point(
        &self,
        py: Python,
        start: Point,
        seed: u64,
        forbid: Names,
        keys: Names,
    ) -> PyResult<Option<Point>> {
        self.ask(py, &forbid, &keys, |router, flags| {
            Ok(router.random_reachable_point(start.0, flags, seed).map(|spot| Point(spot.point)))
        })
    }

    /// Lets routes enter an area, or not.
    fn set_area_enabled(&self, py: Python, area: &Area, enabled: bool) -> PyResult<()> {
        ensure!(self.0.lock(py).set_area_enabled(area.id, enabled), "the area is of another map");
        Ok(())
    }

    /// Switches the doorways that a box touches, or all the areas if it touches no doorway. Returns how many.
    fn set_areas_enabled(&self, py: Python, corner: Point, opposite: Point, enabled: bool) -> usize {
        self.0.lock(py).set_areas_enabled(corner.0, opposite.0, enabled)
    }

    /// Lets routes take a link, or not.
    fn set_link_enabled(&self, py: Python, link: &Link, enabled: bool) -> PyResult<()> {
        ensure!(self.0.lock(py).set_link_enabled(link.id, enabled), "the link is of another map");
        Ok(())
    }

    /// Counts each second in an area as `factor` seconds, from 1 to 1,000.
    fn set_area_cost(&self, py: Python, area: &Area, factor: f32) -> PyResult<()> {
        let factor = within("factor", factor, 1.0..=1000.0)?;
        ensure!(self.0.lock(py).set_area_cost(area.id, factor), "the area is of another map");
        Ok(())
    }

    /// As `set_area_cost`, for all floor of one material.
    fn set_material_cost(&self, py: Python, material: u32, factor: f32) -> PyResult<()> {
        let factor = within("factor", factor, 1.0..=1000.0)?;
        self.0.lock(py).set_material_cost(material, factor);
        Ok(())
    }

    /// Makes its own answers keep out of the world's obstacles, as they are now. Agents see those by themselves.
    fn observe(&self, py: Python, world: &World) {
        let mut router = self.0.lock(py);
        world.with(py, |world| router.observe(world));
    }

    fn __repr__(&self, py: Python) -> String {
        let router = self.0.lock(py);
        format!("<Router areas={} cache_bytes={}>", router.nav().areas().len(), router.cache_bytes())
    }
}

fn seconds(router: &mut footwork::Router, start: Vec3, goal: Goal, flags: TravelFlags) -> f32 {
    router.travel_time(start, goal, flags).unwrap_or(f32::INFINITY)
}

impl Router {
    fn ask<R: Send>(
        &self,
        py: Python,
        forbid: &Names,
        keys: &Names,
        question: impl FnOnce(&mut footwork::Router, TravelFlags) -> PyResult<R> + Send,
    ) -> PyResult<R> {
        let flags = forbid.forbidden()?;
        self.0.detached(py, |router| {
            router.set_keys(keys.keys(router.nav().level())?);
            question(router, flags)
        })
    }

    /// A row for each start. It goes goal by goal, since one search serves every start.
    fn table(
        &self,
        py: Python,
        starts: &[Vec3],
        goals: &[AnyGoal],
        forbid: &Names,
        keys: &Names,
    ) -> PyResult<Vec<f32>> {
        let (mut table, cells) = (Vec::new(), starts.len().saturating_mul(goals.len()));
        table
            .try_reserve_exact(cells)
            .map_err(|_| PyMemoryError::new_err(format!("a table of {cells} times")))?;
        table.resize(cells, 0.0);
        for (column, goal) in goals.iter().enumerate() {
            for (starts, rows) in starts.chunks(BATCH).zip(table.chunks_mut(BATCH * goals.len())) {
                self.ask(py, forbid, keys, |router, flags| {
                    let goal = goal.on(router.nav())?;
                    for (&start, row) in starts.iter().zip(rows.chunks_mut(goals.len())) {
                        row[column] = seconds(router, start, goal, flags);
                    }
                    Ok(())
                })?;
                py.check_signals()?;
            }
        }
        Ok(table)
    }
}
