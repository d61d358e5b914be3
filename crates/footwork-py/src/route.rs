//! A router's answers.

use footwork::{Nav, NoRoute, SwitchUse};
use pyo3::prelude::*;

use crate::errors::NoRouteError;
use crate::names;
use crate::parts::Link;
use crate::values::{Point, Real, repr};

/// A whole way to a goal.
#[pyclass(frozen, module = "footwork")]
pub struct Route {
    pub route: footwork::Route,
    pub nav: Nav,
}

#[pymethods]
impl Route {
    /// How long it should take.
    #[getter]
    fn seconds(&self) -> Real {
        Real(self.route.seconds)
    }

    /// Each starts where the last one ended. There are none if the body is there already.
    #[getter]
    fn legs(&self) -> Vec<Leg> {
        self.route.legs.iter().map(|&leg| Leg { leg, nav: self.nav.clone() }).collect()
    }

    fn __repr__(&self) -> String {
        let mut kinds: Vec<&str> = self.route.legs.iter().map(|leg| leg.kind.name()).collect();
        kinds.dedup();
        format!("<Route {:.2} s: {}>", self.route.seconds, kinds.join(", "))
    }
}

/// A straight move, or one link.
#[pyclass(frozen, module = "footwork")]
pub struct Leg {
    leg: footwork::Leg,
    nav: Nav,
}

#[pymethods]
impl Leg {
    /// How it is travelled, such as "jump".
    #[getter]
    fn kind(&self) -> &'static str {
        self.leg.kind.name()
    }

    /// Where it starts.
    #[getter]
    fn start(&self) -> Point {
        Point(self.leg.from)
    }

    /// Where it ends.
    #[getter]
    fn end(&self) -> Point {
        Point(self.leg.to)
    }

    /// How long it should take, with any wait.
    #[getter]
    fn seconds(&self) -> Real {
        Real(self.leg.seconds)
    }

    /// The link, if it takes more than walking, swimming or flying.
    #[getter]
    fn link(&self) -> Option<Link> {
        Link::of(&self.nav, self.leg.link?)
    }

    /// What the body does at its end to open a door: "enter", "press", "shoot" or "use".
    #[getter]
    fn switch(&self) -> Option<&'static str> {
        self.leg.switch.map(|switch| match switch {
            SwitchUse::Enter => "enter",
            SwitchUse::Press => "press",
            SwitchUse::Shoot => "shoot",
            _ => "use",
        })
    }

    /// The keys that the body picks up at its end.
    #[getter]
    fn keys(&self) -> Vec<String> {
        names::key_names(self.nav.level(), self.leg.keys)
    }

    fn __repr__(this: &Bound<Self>) -> PyResult<String> {
        repr(this, &["kind", "start", "end", "seconds"])
    }
}

/// Why a goal cannot be reached. It prints as a sentence.
#[pyclass(frozen, module = "footwork")]
pub struct Reason {
    /// What stands in the way, such as "gap_too_wide".
    #[pyo3(get)]
    obstacle: String,
    /// Where it is.
    #[pyo3(get)]
    position: Point,
    /// How much too wide, high, narrow or low it is, or how many seconds too brief.
    #[pyo3(get)]
    by: Option<Real>,
    text: String,
}

impl From<NoRoute> for Reason {
    fn from(why: NoRoute) -> Self {
        Self::new(why.obstacle.name().to_owned(), Point(why.position), why.by, why.to_string())
    }
}

impl Reason {
    pub fn raise<T>(self, py: Python) -> PyResult<T> {
        let error = NoRouteError::new_err(self.text.clone());
        error.value(py).setattr("reason", self)?;
        Err(error)
    }
}

#[pymethods]
impl Reason {
    /// It is there for `pickle`, so that a `NoRouteError` can leave a worker process.
    #[new]
    fn new(obstacle: String, position: Point, by: Option<f32>, text: String) -> Self {
        Self { obstacle, position, by: by.map(Real), text }
    }

    fn __getnewargs__(&self) -> (&str, Point, Option<Real>, &str) {
        (&self.obstacle, self.position, self.by, &self.text)
    }

    fn __str__(&self) -> &str {
        &self.text
    }

    fn __repr__(this: &Bound<Self>) -> PyResult<String> {
        repr(this, &["obstacle", "position", "by"])
    }
}
