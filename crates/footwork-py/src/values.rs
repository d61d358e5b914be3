//! Numbers, points and bytes, as they cross into and out of Python.

use std::convert::Infallible;
use std::ops::RangeInclusive;

use footwork::Vec3;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyBytes, PyDict, PyFloat, PyString, PyTuple};

use crate::errors::{ensure, invalid};

/// A number on its way out, as the shortest decimal that is the same `f32`: so 0.3 comes back as 0.3.
#[derive(Clone, Copy, PartialEq)]
pub struct Real(pub f32);

impl<'py> IntoPyObject<'py> for Real {
    type Target = PyFloat;
    type Output = Bound<'py, PyFloat>;
    type Error = Infallible;

    fn into_pyobject(self, py: Python<'py>) -> Result<Self::Output, Infallible> {
        Ok(PyFloat::new(py, self.0.to_string().parse().unwrap_or(self.0.into())))
    }
}

/// Any sequence of three finite numbers on the way in, and a tuple on the way out.
#[derive(Clone, Copy, PartialEq)]
pub struct Point(pub Vec3);

impl Point {
    pub const ZERO: Self = Self(Vec3::ZERO);
}

impl FromPyObject<'_, '_> for Point {
    type Error = PyErr;

    fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
        let is_other = object.is_instance_of::<PyString>()
            || object.is_instance_of::<PyBytes>()
            || object.is_instance_of::<PyDict>();
        let Some(length) = object.len().ok().filter(|_| !is_other) else {
            let kind = object.get_type().name()?;
            return Err(PyTypeError::new_err(format!("a point is a sequence of 3 numbers, not {kind}")));
        };
        ensure!(length == 3, "a point has 3 numbers, not {length}");
        let axis = |index: usize| object.get_item(index)?.extract::<f32>();
        let point = Vec3::new(axis(0)?, axis(1)?, axis(2)?);
        ensure!(point.is_finite(), "the point {point} is not finite");
        Ok(Self(point))
    }
}

impl<'py> IntoPyObject<'py> for Point {
    type Target = PyTuple;
    type Output = Bound<'py, PyTuple>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        PyTuple::new(py, self.0.to_array().map(Real))
    }
}

pub fn points(points: impl IntoIterator<Item = Vec3>) -> Vec<Point> {
    points.into_iter().map(Point).collect()
}

/// `bytes` or `bytearray`.
pub type Bytes = PyBackedBytes;

pub const NOT_NEGATIVE: RangeInclusive<f32> = 0.0..=f32::MAX;
pub const UP_TO_INFINITY: RangeInclusive<f32> = 0.0..=f32::INFINITY;

/// The library ignores or clamps a number that is out of range, where Python's custom is to raise.
pub fn within(name: &str, value: f32, range: RangeInclusive<f32>) -> PyResult<f32> {
    let (least, most) = (*range.start(), *range.end());
    match () {
        () if range.contains(&value) => Ok(value),
        () if least == f32::MIN => Err(invalid(format!("{name} must be finite, not {value}"))),
        () if most == f32::MAX => {
            Err(invalid(format!("{name} must be finite and at least {least}, not {value}")))
        }
        () => Err(invalid(format!("{name} must be from {least} to {most}, not {value}"))),
    }
}

/// The length of a frame.
pub fn frame(seconds: f32) -> PyResult<f32> {
    ensure!(
        seconds > 0.0 && seconds <= 1.0,
        "a frame's seconds must be above 0 and at most 1, not {seconds}"
    );
    Ok(seconds)
}

/// 0 is the library's word for one a core.
pub fn threads(count: Option<i64>) -> PyResult<usize> {
    let Some(count) = count else { return Ok(0) };
    ensure!((1..=1024).contains(&count), "threads must be None or from 1 to 1024, not {count}");
    Ok(count as usize)
}

/// Such as `Leg(kind='walk', seconds=1.5)`.
pub fn repr(object: &Bound<PyAny>, attributes: &[&str]) -> PyResult<String> {
    let parts = attributes.iter().map(|name| Ok(format!("{name}={}", object.getattr(name)?.repr()?)));
    Ok(format!("{}({})", object.get_type().name()?, parts.collect::<PyResult<Vec<_>>>()?.join(", ")))
}
