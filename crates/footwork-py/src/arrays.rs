//! NumPy arrays. They cross as bytes, which needs no C API and so suits every NumPy.

use footwork::Vec3;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes};

use crate::errors::ensure;

/// Anything that NumPy can make an array of, whose last axis is 3 long.
pub struct Points {
    /// Without the last axis.
    pub shape: Vec<usize>,
    pub points: Vec<Vec3>,
}

impl FromPyObject<'_, '_> for Points {
    type Error = PyErr;

    fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
        let (shape, points) = triples(&object, ("fiu", "numbers"), "float32", f32::from_ne_bytes)?;
        let points: Vec<Vec3> = points.into_iter().map(Vec3::from).collect();
        let bad = points.iter().position(|point| !point.is_finite());
        ensure!(bad.is_none(), "point {} is not finite", bad.unwrap_or_default());
        Ok(Self { shape, points })
    }
}

/// Rows of three indices.
pub struct Triangles(pub Vec<[u32; 3]>);

impl FromPyObject<'_, '_> for Triangles {
    type Error = PyErr;

    fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
        let (_, rows) = triples(&object, ("iu", "integers"), "int64", i64::from_ne_bytes)?;
        let bad = rows.iter().position(|row| row.iter().any(|&index| u32::try_from(index).is_err()));
        ensure!(bad.is_none(), "triangle {} has an index that is out of range", bad.unwrap_or_default());
        Ok(Self(rows.into_iter().map(|row| row.map(|index| index as u32)).collect()))
    }
}

/// `kinds` are NumPy's letters for the types that are accepted.
fn triples<T, const BYTES: usize>(
    object: &Bound<PyAny>,
    (kinds, wanted): (&str, &str),
    dtype: &str,
    read: fn([u8; BYTES]) -> T,
) -> PyResult<(Vec<usize>, Vec<[T; 3]>)> {
    let array = object.py().import("numpy")?.call_method1("asarray", (object,))?;
    let mut shape: Vec<usize> = array.getattr("shape")?.extract()?;
    if shape == [0] {
        return Ok((shape, Vec::new()));
    }
    let given = array.getattr("dtype")?;
    if !kinds.contains(given.getattr("kind")?.extract::<char>()?) {
        return Err(PyTypeError::new_err(format!("expected an array of {wanted}, not of {given}")));
    }
    ensure!(shape.pop() == Some(3), "expected an array of shape (..., 3), not {}", array.getattr("shape")?);
    let bytes = array.call_method1("astype", (dtype,))?.call_method0("tobytes")?.cast_into::<PyBytes>()?;
    let numbers = bytes.as_bytes().as_chunks::<BYTES>().0;
    Ok((shape, numbers.as_chunks::<3>().0.iter().map(|row| row.map(read)).collect()))
}

pub fn array<'py>(py: Python<'py>, numbers: &[f32], shape: &[usize]) -> PyResult<Bound<'py, PyAny>> {
    let bytes: Vec<u8> = numbers.iter().flat_map(|number| number.to_ne_bytes()).collect();
    let flat = py.import("numpy")?.call_method1("frombuffer", (PyByteArray::new(py, &bytes), "float32"))?;
    flat.call_method1("reshape", (shape,))
}
