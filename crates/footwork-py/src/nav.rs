//! The compiled map.

use std::path::PathBuf;

use footwork::CompileOptions;
use footwork_viewer::Page;
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::arrays::Points;
use crate::body::{Body, Intent};
use crate::errors::{self, ensure, invalid};
use crate::level::Level;
use crate::parts::{Area, Link, Problem, Report};
use crate::profile::{self, Profile};
use crate::values::{self, Bytes, Point};
use crate::world::World;

/// Everywhere that one kind of body can go in one level, and how. It never changes, and can be pickled.
///
/// Get one from `Nav.compile` or `Nav.open`, and ask a `Router` for routes.
#[pyclass(frozen, module = "footwork")]
pub struct Nav(pub footwork::Nav);

fn options(threads: Option<i64>) -> PyResult<CompileOptions<'static>> {
    Ok(CompileOptions::default().threads(values::threads(threads)?))
}

pub fn title_of<'a>(nav: &'a footwork::Nav, title: Option<&'a str>) -> &'a str {
    title.or(nav.level().name()).unwrap_or("level")
}

#[pymethods]
impl Nav {
    /// Works out everywhere that a body can go in a level.
    ///
    /// `profile` is a Profile or a preset's name. The default is the level's `preset`, or else "quake3".
    /// It uses every core unless `threads` is given, which changes no result.
    #[staticmethod]
    #[pyo3(signature = (level, profile=None, *, threads=None))]
    fn compile(
        py: Python,
        level: &Level,
        profile: Option<&Bound<PyAny>>,
        threads: Option<i64>,
    ) -> PyResult<Self> {
        let profile = match profile {
            None => profile::preset(level.0.preset().unwrap_or("quake3"))?,
            Some(given) if let Ok(name) = given.extract::<&str>() => profile::preset(name)?,
            Some(given) => given.cast::<Profile>()?.get().0.clone(),
        };
        let options = options(threads)?;
        py.detach(|| footwork::Nav::compile_with(&level.0, &profile, options)).map(Self).map_err(invalid)
    }

    /// The map of a changed level, for the same body. Only what differs is compiled again.
    #[pyo3(signature = (level, *, threads=None))]
    fn recompile(&self, py: Python, level: &Level, threads: Option<i64>) -> PyResult<Self> {
        let options = options(threads)?;
        py.detach(|| self.0.recompile_with(&level.0, options)).map(Self).map_err(invalid)
    }

    /// Reads a .nav file, or another compiler's AAS file.
    #[staticmethod]
    fn open(py: Python, path: PathBuf) -> PyResult<Self> {
        py.detach(|| footwork::Nav::open(&path)).map(Self).map_err(|error| errors::of_file(&error, &path))
    }

    /// As `open`, for a file that is in memory.
    #[classmethod]
    fn from_bytes(class: &Bound<PyType>, data: Bytes) -> PyResult<Self> {
        class.py().detach(|| footwork::Nav::from_bytes(&data)).map(Self).map_err(invalid)
    }

    /// Writes a .nav file, which holds the level and the profile too.
    fn save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        py.detach(|| self.0.save(&path)).map_err(|error| errors::of_file(&error, &path))
    }

    /// The bytes of a .nav file.
    fn to_bytes(&self, py: Python) -> Vec<u8> {
        py.detach(|| self.0.to_bytes())
    }

    /// The level that it was compiled from.
    #[getter]
    fn level(&self) -> Level {
        Level(self.0.level().clone())
    }

    /// The profile that it was compiled for.
    #[getter]
    fn profile(&self) -> Profile {
        Profile(self.0.profile().clone())
    }

    /// False if it came from an AAS file, whose links are taken on trust and whose level has no solids.
    #[getter]
    fn is_proven(&self) -> bool {
        self.0.is_proven()
    }

    /// A list of every area.
    fn areas(&self) -> Vec<Area> {
        self.0.areas().filter_map(|id| Area::of(&self.0, id)).collect()
    }

    /// A list of every link.
    fn links(&self) -> Vec<Link> {
        self.0.links().filter_map(|id| Link::of(&self.0, id)).collect()
    }

    /// The area that holds a body whose origin is at `point`, or else one that is near.
    fn area_at(&self, point: Point) -> Option<Area> {
        Area::of(&self.0, self.0.area_at(point.0)?)
    }

    /// Can every spawn reach every item, and get back?
    fn check(&self, py: Python) -> PyResult<Report> {
        self.ensure_solids()?;
        Ok(py.detach(|| self.0.check()).into())
    }

    /// The entities of the level's file that bear on movement, and are broken or not modelled.
    fn warnings(&self) -> Vec<Problem> {
        self.0.warnings().map(Problem::from).collect()
    }

    /// The body after one frame of footwork's own physics. Call it after `World.advance`.
    fn step(&self, py: Python, body: &Body, intent: &Intent, world: &World, seconds: f32) -> PyResult<Body> {
        self.ensure_solids()?;
        let (mut moved, seconds) = (body.in_level(self.0.level())?, values::frame(seconds)?);
        world.with_level_of(py, &self.0, |world| {
            self.0.physics().step(&mut moved, &intent.intent, world, seconds)
        })?;
        Ok(Body::of(moved, self.0.level()))
    }

    /// An HTML file that shows the areas, links and routes, offline. `goals` are added to those that it can route to.
    #[pyo3(signature = (*, title=None, goals=None))]
    fn page(&self, py: Python, title: Option<&str>, goals: Option<Points>) -> Vec<u8> {
        let goals = goals.map(|goals| goals.points).unwrap_or_default();
        py.detach(|| {
            let mut page = Page::new(&self.0, title_of(&self.0, title));
            page.goals = &goals;
            page.html().into_bytes()
        })
    }

    /// A PNG file that shows the level, its areas and its links.
    #[pyo3(signature = (*, title=None))]
    fn picture(&self, py: Python, title: Option<&str>) -> Vec<u8> {
        py.detach(|| footwork_viewer::png(&self.0, title_of(&self.0, title)))
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, (Vec<u8>,))> {
        Ok((this.get_type().getattr("from_bytes")?, (this.get().to_bytes(this.py()),)))
    }

    fn __repr__(&self) -> String {
        let name = self.0.level().name().map_or(String::new(), |name| format!(" {name:?}"));
        format!("<Nav{name} areas={} links={}>", self.0.areas().len(), self.0.links().len())
    }
}

impl Nav {
    pub fn ensure_solids(&self) -> PyResult<()> {
        ensure!(self.0.is_proven(), "the map is from an AAS file, which does not have the level's solids");
        Ok(())
    }
}
