//! The library's errors as Python's exceptions.

use std::path::Path;

use footwork::{Error, ErrorKind};
use pyo3::PyErr;
use pyo3::exceptions::{PyException, PyOSError, PyValueError};

pyo3::create_exception!(footwork, NoRouteError, PyException, "There is no route. Its `reason` says why.");

pub fn invalid(cause: impl ToString) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// Raises `ValueError` with a formatted message unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($cause:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::errors::invalid(format!($($cause)+)));
        }
    };
}
pub(crate) use ensure;

/// Given the system's code, `OSError` turns itself into `FileNotFoundError` and the like.
pub fn of_file(error: &Error, path: &Path) -> PyErr {
    if error.kind() != ErrorKind::Io {
        return invalid(error);
    }
    let message = error.to_string();
    // The library's errors can be cloned, so they hold the system's as text.
    let parts = message.strip_suffix(')').and_then(|rest| rest.rsplit_once(" (os error "));
    let Some((cause, code)) = parts.and_then(|(cause, code)| Some((cause, code.parse::<i32>().ok()?))) else {
        return PyOSError::new_err(message);
    };
    let cause = cause.strip_prefix(&format!("{}: ", path.display())).unwrap_or(cause);
    PyOSError::new_err((code, cause.to_owned(), path.as_os_str().to_owned(), cfg!(windows).then_some(code)))
}
