//! What a game and an agent tell each other each frame.

use footwork::{Level, UpAxis};
use pyo3::prelude::*;

use crate::errors::ensure;
use crate::names::{self, Names};
use crate::values::{Point, Real, repr, within};

/// Where a body is and how it moves. It never changes: make one each frame, or use `replace`.
#[pyclass(frozen, module = "footwork")]
pub struct Body {
    body: footwork::Body,
    /// By name, since a body is made with no level at hand.
    keys: Names,
}

impl Body {
    pub fn of(body: footwork::Body, level: &Level) -> Self {
        Self { body, keys: Names(names::key_names(level, body.keys)) }
    }

    pub fn in_level(&self, level: &Level) -> PyResult<footwork::Body> {
        let mut body = self.body;
        body.keys = self.keys.keys(level)?;
        Ok(body)
    }
}

#[pymethods]
impl Body {
    #[new]
    #[pyo3(signature = (position, velocity=None, *, on_ground=None, crouched=None, health=None, keys=None))]
    fn new(
        position: Point,
        velocity: Option<Point>,
        on_ground: Option<bool>,
        crouched: Option<bool>,
        health: Option<f32>,
        keys: Option<Names>,
    ) -> PyResult<Self> {
        let at_rest = Self { body: footwork::Body::at(position.0), keys: Names::NONE };
        at_rest.replace(None, velocity, on_ground, crouched, health, keys)
    }

    /// A copy with some attributes changed.
    #[pyo3(signature = (*, position=None, velocity=None, on_ground=None, crouched=None, health=None, keys=None))]
    fn replace(
        &self,
        position: Option<Point>,
        velocity: Option<Point>,
        on_ground: Option<bool>,
        crouched: Option<bool>,
        health: Option<f32>,
        keys: Option<Names>,
    ) -> PyResult<Self> {
        let mut body = self.body;
        body.position = position.map_or(body.position, |it| it.0);
        body.velocity = velocity.map_or(body.velocity, |it| it.0);
        body.on_ground = on_ground.unwrap_or(body.on_ground);
        body.crouched = crouched.unwrap_or(body.crouched);
        body.health = within("health", health.unwrap_or(body.health), f32::MIN..=f32::MAX)?;
        Ok(Self { body, keys: keys.unwrap_or_else(|| self.keys.clone()) })
    }

    /// The origin, as the profile defines it.
    #[getter]
    fn position(&self) -> Point {
        Point(self.body.position)
    }

    /// In units a second.
    #[getter]
    fn velocity(&self) -> Point {
        Point(self.body.velocity)
    }

    /// It stands on a floor.
    #[getter]
    fn on_ground(&self) -> bool {
        self.body.on_ground
    }

    /// It is crouched.
    #[getter]
    fn crouched(&self) -> bool {
        self.body.crouched
    }

    /// It starts at 100.
    #[getter]
    fn health(&self) -> Real {
        Real(self.body.health)
    }

    /// The names of the keys that it holds. A route fetches those that it lacks.
    #[getter]
    fn keys(&self) -> Vec<String> {
        self.keys.0.clone()
    }

    fn __repr__(this: &Bound<Self>) -> PyResult<String> {
        repr(this, &["position", "velocity", "on_ground", "crouched", "health", "keys"])
    }
}

/// What a body should try to do for one frame. It takes the place of a player's input.
///
/// An agent gives one each frame. Make your own to move a body by hand; `up` is only for `yaw` and `pitch`.
#[pyclass(frozen, module = "footwork")]
pub struct Intent {
    pub intent: footwork::Intent,
    pub up: UpAxis,
}

#[pymethods]
impl Intent {
    #[new]
    #[pyo3(signature = (wish=Point::ZERO, *, facing=None, jump=false, crouch=false, fire=false, activate=false, up="z"))]
    fn new(
        wish: Point,
        facing: Option<Point>,
        jump: bool,
        crouch: bool,
        fire: bool,
        activate: bool,
        up: &str,
    ) -> PyResult<Self> {
        let mut intent = footwork::Intent::default();
        (intent.wish, intent.jump, intent.crouch, intent.fire, intent.activate) =
            (wish.0, jump, crouch, fire, activate);
        intent.facing = facing.map_or(intent.facing, |it| it.0.normalize_or_zero());
        ensure!(intent.facing != footwork::Vec3::ZERO, "facing must not be zero");
        Ok(Self { intent, up: names::up_axis(up)? })
    }

    /// The wished direction and speed. It has a vertical part only in water, in flight and on a ladder.
    #[getter]
    fn wish(&self) -> Point {
        Point(self.intent.wish)
    }

    /// If there is one, it takes the place of `wish`: the body moves at it, with no friction or acceleration.
    #[getter]
    fn velocity(&self) -> Option<Point> {
        self.intent.velocity.map(Point)
    }

    /// A step to take in this frame, on top of any other motion.
    #[getter]
    fn displacement(&self) -> Option<Point> {
        self.intent.displacement.map(Point)
    }

    /// The unit direction to look in.
    #[getter]
    fn facing(&self) -> Point {
        Point(self.intent.facing)
    }

    /// The view's turn in degrees, anticlockwise from X as seen from above.
    #[getter]
    fn yaw(&self) -> Real {
        Real(self.intent.yaw(self.up))
    }

    /// The view's angle below the horizon in degrees.
    #[getter]
    fn pitch(&self) -> Real {
        Real(self.intent.pitch(self.up))
    }

    /// Hold the jump button.
    #[getter]
    fn jump(&self) -> bool {
        self.intent.jump
    }

    /// Hold the crouch button.
    #[getter]
    fn crouch(&self) -> bool {
        self.intent.crouch
    }

    /// Shoot along `facing`.
    #[getter]
    fn fire(&self) -> bool {
        self.intent.fire
    }

    /// Use what is just ahead: a switch or a door.
    #[getter]
    fn activate(&self) -> bool {
        self.intent.activate
    }

    /// The tag of a custom link that the game should now perform.
    #[getter]
    fn custom_link(&self) -> Option<u32> {
        self.intent.custom_link
    }

    fn __repr__(this: &Bound<Self>) -> PyResult<String> {
        repr(this, &["wish", "facing", "jump", "crouch", "fire", "activate"])
    }
}
