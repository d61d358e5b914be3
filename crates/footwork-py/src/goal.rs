//! Where to go.

use pyo3::prelude::*;

use crate::errors::ensure;
use crate::level::Marker;
use crate::parts::Area;
use crate::values::{NOT_NEGATIVE, Point, within};

/// A box for a body to touch. It may hang in the air.
///
/// A point, a Marker or an Area can be given wherever a Goal can.
#[pyclass(frozen, module = "footwork")]
pub struct Goal(footwork::Goal);

#[pymethods]
impl Goal {
    /// A cube.
    #[staticmethod]
    fn item(centre: Point, half_size: f32) -> PyResult<Self> {
        Ok(Self(footwork::Goal::item(centre.0, within("half_size", half_size, NOT_NEGATIVE)?)))
    }

    /// A box between two opposite corners.
    #[staticmethod]
    fn touch(corner: Point, opposite: Point) -> Self {
        Self(footwork::Goal::Touch(corner.0, opposite.0))
    }

    fn __repr__(&self) -> String {
        match self.0 {
            footwork::Goal::Touch(corner, opposite) => format!("Goal.touch({corner}, {opposite})"),
            other => format!("{other:?}"),
        }
    }
}

/// Anything that can be given as a goal.
#[derive(Clone, Copy)]
pub struct AnyGoal(footwork::Goal);

impl AnyGoal {
    pub fn on(self, nav: &footwork::Nav) -> PyResult<footwork::Goal> {
        if let footwork::Goal::Area(area) = self.0 {
            ensure!(nav.area(area).is_some(), "the area is of another map");
        }
        Ok(self.0)
    }
}

impl FromPyObject<'_, '_> for AnyGoal {
    type Error = PyErr;

    fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
        Ok(Self(if let Ok(goal) = object.cast::<Goal>() {
            goal.get().0
        } else if let Ok(area) = object.cast::<Area>() {
            area.get().id.into()
        } else if let Ok(marker) = object.cast::<Marker>() {
            match (marker.get().position.0, marker.get().half_size.0) {
                (origin, 0.0) => origin.into(),
                (centre, half_size) => footwork::Goal::item(centre, half_size),
            }
        } else {
            object.extract::<Point>()?.0.into()
        }))
    }
}
