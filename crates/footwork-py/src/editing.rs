//! Changing a level's solids.

use pyo3::prelude::*;

use crate::errors::invalid;
use crate::level::Level;
use crate::locked::Locked;
use crate::names;
use crate::shape::Shape;
use crate::values::Point;

/// Names a fixed solid of a level, and of every level that is edited from it.
#[pyclass(frozen, eq, hash, module = "footwork")]
#[derive(PartialEq, Hash)]
pub struct SolidId(pub footwork::SolidId);

#[pymethods]
impl SolidId {
    fn __repr__(&self) -> String {
        format!("<SolidId {:#x}>", self.0.to_bits())
    }
}

/// Changes to a level's fixed solids. Get one from `Level.edit`. The first mistake, if any, is raised by `build`.
#[pyclass(frozen, module = "footwork")]
pub struct LevelEdit(Locked<footwork::LevelEdit>);

impl LevelEdit {
    pub fn of(level: &footwork::Level) -> Self {
        Self(Locked::new(level.edit()))
    }
}

#[pymethods]
impl LevelEdit {
    /// Adds a solid, a clip volume, a liquid or a ladder.
    #[pyo3(signature = (shape, contents="solid", *, material=0))]
    fn add(&self, py: Python, shape: &Shape, contents: &str, material: u32) -> PyResult<SolidId> {
        let contents = names::contents(contents)?;
        Ok(SolidId(
            self.0.detached(py, |edit| edit.set_material(material).add(shape.shape.clone(), contents)),
        ))
    }

    /// Moves a solid from where it now is.
    fn move_by(&self, py: Python, solid: &SolidId, offset: Point) {
        self.0.lock(py).move_by(solid.0, offset.0);
    }

    /// Takes a solid away.
    fn remove(&self, py: Python, solid: &SolidId) {
        self.0.lock(py).remove(solid.0);
    }

    /// The changed level, for `Nav.recompile`. Raises ValueError for a solid that is not valid, or not the level's.
    fn build(&self, py: Python) -> PyResult<Level> {
        self.0.detached(py, |edit| edit.build()).map(Level).map_err(invalid)
    }

    fn __repr__(&self) -> &'static str {
        "<LevelEdit>"
    }
}
