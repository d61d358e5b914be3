//! State that Python's threads share.

use std::sync::{Mutex, MutexGuard, PoisonError};

use pyo3::prelude::*;
use pyo3::sync::MutexExt;

/// A value that one thread uses at a time.
///
/// Locks are taken in the order agent or aimer, router, world (which may be a simulation's). No Python code runs
/// while one is held: arguments are converted before, and results after.
pub struct Locked<T>(Mutex<T>);

impl<T> Locked<T> {
    pub fn new(value: T) -> Self {
        Self(Mutex::new(value))
    }

    /// Waits without the GIL, which the holder may need in order to finish.
    pub fn lock(&self, py: Python) -> MutexGuard<'_, T> {
        self.0.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner)
    }

    /// For work that is long enough to let other threads run.
    pub fn detached<R: Send>(&self, py: Python, work: impl FnOnce(&mut T) -> R + Send) -> R
    where
        T: Send,
    {
        py.detach(|| work(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner)))
    }
}
