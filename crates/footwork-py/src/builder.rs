//! Building a level in code.

use footwork::MoverId;
use pyo3::prelude::*;

use crate::arrays::Points;
use crate::errors::invalid;
use crate::level::Level;
use crate::locked::Locked;
use crate::names;
use crate::shape::{Opener, Shape};
use crate::values::Point;

/// Puts a level together. `up` is "z" or "y", and `gravity` overrides the profile's.
///
/// The first mistake, if any, is raised by `build`. What adds a mover returns its number.
#[pyclass(frozen, module = "footwork")]
pub struct LevelBuilder(Locked<footwork::LevelBuilder>);

#[pymethods]
impl LevelBuilder {
    #[new]
    #[pyo3(signature = (*, up="z", gravity=None))]
    fn new(up: &str, gravity: Option<f32>) -> PyResult<Self> {
        let mut builder = footwork::Level::builder_with_up(names::up_axis(up)?);
        if let Some(gravity) = gravity {
            builder.set_gravity(gravity);
        }
        Ok(Self(Locked::new(builder)))
    }

    /// Adds a solid box between two opposite corners.
    #[pyo3(signature = (corner, opposite, *, material=0))]
    fn add_box(&self, py: Python, corner: Point, opposite: Point, material: u32) {
        self.0.lock(py).set_material(material).add_box(corner.0, opposite.0).set_material(0);
    }

    /// Adds a solid, a clip volume, a liquid or a ladder. `material` is any number, for `Router.set_material_cost`.
    #[pyo3(signature = (shape, contents="solid", *, material=0))]
    fn add(&self, py: Python, shape: &Shape, contents: &str, material: u32) -> PyResult<()> {
        let contents = names::contents(contents)?;
        self.0.detached(py, |builder| {
            builder.set_material(material).add(shape.shape.clone(), contents).set_material(0);
        });
        Ok(())
    }

    /// Adds a volume that kills.
    fn add_hazard(&self, py: Python, shape: &Shape) {
        self.0.lock(py).add_hazard(shape.shape.clone());
    }

    /// Adds a volume that puts a body's origin at `destination`, moving at `exit_velocity`.
    #[pyo3(signature = (shape, destination, exit_velocity=Point::ZERO))]
    fn add_teleporter(&self, py: Python, shape: &Shape, destination: Point, exit_velocity: Point) {
        self.0.lock(py).add_teleporter(shape.shape.clone(), destination.0, exit_velocity.0);
    }

    /// Adds a jump pad, whose launch would carry a point from its centre to the top of an arc at `apex`.
    fn add_jump_pad(&self, py: Python, shape: &Shape, apex: Point) {
        self.0.lock(py).add_jump_pad(shape.shape.clone(), apex.0);
    }

    /// Adds a volume that replaces the velocity of a body that touches it.
    fn add_push(&self, py: Python, shape: &Shape, velocity: Point) {
        self.0.lock(py).add_push(shape.shape.clone(), velocity.0);
    }

    /// Adds a door that slides by `travel`, and returns after `wait` seconds, which may be infinite.
    /// It never opens until it has an opener.
    fn add_door(&self, py: Python, shape: &Shape, travel: Point, speed: f32, wait: f32) -> u32 {
        self.0.lock(py).add_door(shape.shape.clone(), travel.0, speed, wait).number()
    }

    /// Makes `opener` open a door, `delay` seconds after it is used. A door can have several.
    #[pyo3(signature = (door, opener, delay=0.0))]
    fn add_opener(&self, py: Python, door: u32, opener: &Opener, delay: f32) {
        self.0.lock(py).add_opener(MoverId::from_number(door), opener.opener.clone(), delay);
    }

    /// Adds a key that a body picks up by touching a cube, and marks it as an item.
    fn add_key(&self, py: Python, name: &str, centre: Point, half_size: f32) {
        self.0.lock(py).add_key(name, centre.0, half_size);
    }

    /// Makes the openers that a door has so far work only for a body that holds `key`.
    fn lock(&self, py: Python, door: u32, key: &str) {
        self.0.lock(py).lock(MoverId::from_number(door), key);
    }

    /// Adds a lift, drawn at its lowest, that rises by `height` when a body steps onto it.
    fn add_lift(&self, py: Python, shape: &Shape, height: f32, speed: f32) -> u32 {
        self.0.lock(py).add_lift(shape.shape.clone(), height, speed).number()
    }

    /// Adds a platform that swings by `amplitude` to either side, once every `period` seconds.
    fn add_bobbing_platform(&self, py: Python, shape: &Shape, amplitude: Point, period: f32) -> u32 {
        self.0.lock(py).add_bobbing_platform(shape.shape.clone(), amplitude.0, period).number()
    }

    /// Adds a platform that goes round a list of offsets from where it is drawn, waiting at each.
    fn add_train(&self, py: Python, shape: &Shape, offsets: Points, speed: f32, wait: f32) -> u32 {
        self.0.lock(py).add_train(shape.shape.clone(), offsets.points, speed, wait).number()
    }

    /// Adds a one-way link that the game performs, while an intent's `custom_link` is `tag`.
    fn add_custom_link(&self, py: Python, start: Point, end: Point, seconds: f32, tag: u32) {
        self.0.lock(py).add_custom_link(start.0, end.0, seconds, tag);
    }

    /// Marks a place where a body's origin starts.
    fn add_spawn(&self, py: Python, name: &str, origin: Point) {
        self.0.lock(py).add_spawn(name, origin.0);
    }

    /// Marks a cube for bodies to touch.
    fn add_item(&self, py: Python, name: &str, centre: Point, half_size: f32) {
        self.0.lock(py).add_item(name, centre.0, half_size);
    }

    /// The level so far. Raises ValueError for the first shape, mover or marker that is not valid.
    fn build(&self, py: Python) -> PyResult<Level> {
        self.0.detached(py, |builder| builder.build()).map(Level).map_err(invalid)
    }

    fn __repr__(&self) -> &'static str {
        "<LevelBuilder>"
    }
}
