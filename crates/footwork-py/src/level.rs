//! Levels and their markers.

use std::path::PathBuf;

use footwork::{Contents, MarkerKind, ReadOptions, UpAxis};
use pyo3::prelude::*;

use crate::editing::{LevelEdit, SolidId};
use crate::errors::{self, invalid};
use crate::names::{self, Names};
use crate::values::{Bytes, Point, Real, repr};

/// A level: solids, liquids, ladders, triggers, movers and markers. It never changes.
///
/// Get one from `Level.open`, `Level.demo` or a `LevelBuilder`.
#[pyclass(frozen, module = "footwork")]
pub struct Level(pub footwork::Level);

fn read_options(map: Option<&str>, up: Option<&str>, scale: Option<f32>) -> PyResult<ReadOptions> {
    let options = map.into_iter().fold(ReadOptions::default(), ReadOptions::map);
    let options = up.map(names::up_axis).transpose()?.into_iter().fold(options, ReadOptions::up);
    Ok(scale.into_iter().fold(options, ReadOptions::scale))
}

fn contents_or_solid(given: Option<Names>) -> PyResult<Vec<Contents>> {
    given
        .map_or(Ok(vec![Contents::Solid]), |given| given.0.iter().map(|name| names::contents(name)).collect())
}

#[pymethods]
impl Level {
    /// Reads a mesh, a .map source, a .bsp, a WAD or an archive.
    ///
    /// `map` picks a level from an archive or a WAD. `up` and `scale` are for a mesh, which is otherwise Y-up.
    #[staticmethod]
    #[pyo3(signature = (path, map=None, *, up=None, scale=None))]
    fn open(
        py: Python,
        path: PathBuf,
        map: Option<&str>,
        up: Option<&str>,
        scale: Option<f32>,
    ) -> PyResult<Self> {
        let options = read_options(map, up, scale)?;
        let level = py.detach(|| footwork::Level::open_with(&path, &options));
        level.map(Self).map_err(|error| errors::of_file(&error, &path))
    }

    /// As `open`, for a file that is in memory.
    #[staticmethod]
    #[pyo3(signature = (data, map=None, *, up=None, scale=None))]
    fn from_bytes(
        py: Python,
        data: Bytes,
        map: Option<&str>,
        up: Option<&str>,
        scale: Option<f32>,
    ) -> PyResult<Self> {
        let options = read_options(map, up, scale)?;
        py.detach(|| footwork::Level::from_bytes_with(&data, &options)).map(Self).map_err(invalid)
    }

    /// A built-in citadel with spawns, items and every kind of link.
    #[staticmethod]
    fn demo(py: Python) -> Self {
        Self(py.detach(footwork_viewer::demo_level))
    }

    /// The map's name in lower case, if it came from a file.
    #[getter]
    fn name(&self) -> Option<&str> {
        self.0.name()
    }

    /// Which axis is up: "z" or "y".
    #[getter]
    fn up(&self) -> &'static str {
        if self.0.up_axis() == UpAxis::Y { "y" } else { "z" }
    }

    /// The level's own gravity, if it sets one.
    #[getter]
    fn gravity(&self) -> Option<Real> {
        self.0.gravity().map(Real)
    }

    /// The preset for the game that its file was made for.
    #[getter]
    fn preset(&self) -> Option<&str> {
        self.0.preset()
    }

    /// The names of its keys.
    #[getter]
    fn keys(&self) -> Vec<&str> {
        self.0.key_names().collect()
    }

    /// The numbers of its doors, lifts, buttons and platforms.
    #[getter]
    fn movers(&self) -> Vec<u32> {
        self.0.movers().map(|mover| mover.number()).collect()
    }

    /// Where bodies start.
    #[getter]
    fn spawns(&self) -> Vec<Marker> {
        self.markers(MarkerKind::Spawn)
    }

    /// What there is to collect.
    #[getter]
    fn items(&self) -> Vec<Marker> {
        self.markers(MarkerKind::Item)
    }

    /// What ends the level.
    #[getter]
    fn exits(&self) -> Vec<Marker> {
        self.markers(MarkerKind::Exit)
    }

    /// The number of a material that its file names.
    fn material(&self, name: &str) -> Option<u32> {
        self.0.material(name)
    }

    /// Where a ray, or a box of `half_size`, is first stopped. `contents` is "solid" by default. Movers are left out.
    #[pyo3(signature = (start, end, *, half_size=None, contents=None))]
    fn trace(
        &self,
        start: Point,
        end: Point,
        half_size: Option<Point>,
        contents: Option<Names>,
    ) -> PyResult<Option<Hit>> {
        let contents = contents_or_solid(contents)?;
        let hit = match half_size {
            Some(half_size) => self.0.trace_box(start.0, end.0, half_size.0, &contents),
            None => self.0.trace_ray(start.0, end.0, &contents),
        };
        Ok(hit.map(|hit| Hit {
            fraction: Real(hit.fraction),
            position: Point(hit.position),
            normal: Point(hit.normal),
        }))
    }

    /// The fixed solids that reach into a box, for an edit to move or remove. `contents` is "solid" by default.
    #[pyo3(signature = (corner, opposite, *, contents=None))]
    fn solids_in(&self, corner: Point, opposite: Point, contents: Option<Names>) -> PyResult<Vec<SolidId>> {
        Ok(self
            .0
            .solids_in(corner.0, opposite.0, &contents_or_solid(contents)?)
            .into_iter()
            .map(SolidId)
            .collect())
    }

    /// Starts a changed copy of the level.
    fn edit(&self) -> LevelEdit {
        LevelEdit::of(&self.0)
    }

    fn __repr__(&self) -> String {
        let count = |kind| self.markers(kind).len();
        let (spawns, items, movers) =
            (count(MarkerKind::Spawn), count(MarkerKind::Item), self.0.movers().count());
        let name = self.name().map_or(String::new(), |name| format!(" {name:?}"));
        format!("<Level{name} spawns={spawns} items={items} movers={movers}>")
    }
}

impl Level {
    fn markers(&self, kind: MarkerKind) -> Vec<Marker> {
        let marker = |marker: footwork::Marker| Marker {
            name: marker.name.to_owned(),
            position: Point(marker.position),
            half_size: Real(marker.half_size),
        };
        self.0.markers().filter(|marker| marker.kind == kind).map(marker).collect()
    }
}

/// A spawn, an item or an exit. It can be given as a goal.
#[pyclass(frozen, get_all, eq, module = "footwork")]
#[derive(PartialEq)]
pub struct Marker {
    /// Its name or class, as the level has it.
    name: String,
    /// A spawned body's origin, or an item's centre.
    pub position: Point,
    /// Half the side of its cube. 0 for a spawn.
    pub half_size: Real,
}

#[pymethods]
impl Marker {
    fn __repr__(this: &Bound<Self>) -> PyResult<String> {
        repr(this, &["name", "position", "half_size"])
    }
}

/// Where a trace was stopped.
#[pyclass(frozen, get_all, module = "footwork")]
pub struct Hit {
    /// The share of the way that was clear.
    fraction: Real,
    /// Where the ray, or the box's centre, stopped.
    position: Point,
    /// The surface's normal. Zero if the trace started inside a solid.
    normal: Point,
}

#[pymethods]
impl Hit {
    fn __repr__(this: &Bound<Self>) -> PyResult<String> {
        repr(this, &["fraction", "position", "normal"])
    }
}
