//! What a compiled map is made of, and what is wrong with it.

use footwork::{AreaId, AreaInfo, LinkId, LinkInfo, Nav};
use pyo3::prelude::*;

use crate::values::{Point, Real, points, repr};

/// A convex region where a body's origin may be. It can be given as a goal.
#[pyclass(frozen, module = "footwork")]
pub struct Area {
    pub id: AreaId,
    info: AreaInfo,
}

impl Area {
    pub fn of(nav: &Nav, id: AreaId) -> Option<Self> {
        Some(Self { id, info: nav.area(id)? })
    }
}

#[pymethods]
impl Area {
    /// Its place in `Nav.areas`.
    #[getter]
    fn number(&self) -> usize {
        self.info.number
    }

    /// How a body moves in it: "walk", "crouch", "swim" or "fly".
    #[getter]
    fn kind(&self) -> &'static str {
        self.info.kind.name()
    }

    /// A point inside it.
    #[getter]
    fn centre(&self) -> Point {
        Point(self.info.centre)
    }

    /// A floor's corners, anticlockwise from above. Empty for a volume.
    #[getter]
    fn outline(&self) -> Vec<Point> {
        points(self.info.outline.iter().copied())
    }

    /// Its floor's material.
    #[getter]
    fn material(&self) -> u32 {
        self.info.material
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.id == other.id && self.info == other.info
    }

    fn __hash__(&self) -> usize {
        self.info.number
    }

    fn __repr__(this: &Bound<Self>) -> PyResult<String> {
        repr(this, &["number", "kind", "centre"])
    }
}

/// A one-way passage between areas.
#[pyclass(frozen, module = "footwork")]
pub struct Link {
    pub id: LinkId,
    info: LinkInfo,
    nav: Nav,
}

impl Link {
    pub fn of(nav: &Nav, id: LinkId) -> Option<Self> {
        Some(Self { id, info: nav.link(id)?, nav: nav.clone() })
    }
}

#[pymethods]
impl Link {
    /// Its place in `Nav.links`.
    #[getter]
    fn number(&self) -> usize {
        self.info.number
    }

    /// How it is taken, such as "jump".
    #[getter]
    fn kind(&self) -> &'static str {
        self.info.kind.name()
    }

    /// Where it starts.
    #[getter]
    fn start(&self) -> Point {
        Point(self.info.start)
    }

    /// Where it ends.
    #[getter]
    fn end(&self) -> Point {
        Point(self.info.end)
    }

    /// The area that it leaves.
    #[getter]
    fn start_area(&self) -> Option<Area> {
        Area::of(&self.nav, self.info.from)
    }

    /// The area that it enters.
    #[getter]
    fn end_area(&self) -> Option<Area> {
        Area::of(&self.nav, self.info.to)
    }

    /// How long it takes. Zero between areas that touch.
    #[getter]
    fn seconds(&self) -> Real {
        Real(self.info.seconds)
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.id == other.id && self.info == other.info
    }

    fn __hash__(&self) -> usize {
        self.info.number
    }

    fn __repr__(this: &Bound<Self>) -> PyResult<String> {
        repr(this, &["number", "kind", "start", "end"])
    }
}

/// One thing that is wrong with a level, and where.
#[pyclass(frozen, get_all, module = "footwork")]
#[derive(Clone)]
pub struct Problem {
    /// What sort of thing it is, such as "one_way_pit".
    kind: &'static str,
    /// Where to look.
    position: Point,
    /// What is wrong, as a sentence.
    reason: String,
}

impl From<footwork::Problem> for Problem {
    fn from(problem: footwork::Problem) -> Self {
        Self { kind: problem.kind.name(), position: Point(problem.position), reason: problem.reason }
    }
}

#[pymethods]
impl Problem {
    fn __repr__(this: &Bound<Self>) -> PyResult<String> {
        repr(this, &["kind", "position", "reason"])
    }
}

/// The findings of `Nav.check`.
#[pyclass(frozen, get_all, module = "footwork")]
pub struct Report {
    /// Spawns times items.
    pairs: usize,
    /// The pairs that have a route.
    routed: usize,
    /// What is wrong with the level.
    problems: Vec<Problem>,
}

impl From<footwork::Report> for Report {
    fn from(report: footwork::Report) -> Self {
        let problems = report.problems.into_iter().map(Problem::from).collect();
        Self { pairs: report.pairs, routed: report.routed, problems }
    }
}

#[pymethods]
impl Report {
    fn __repr__(&self) -> String {
        format!("<Report pairs={} routed={} problems={}>", self.pairs, self.routed, self.problems.len())
    }
}
