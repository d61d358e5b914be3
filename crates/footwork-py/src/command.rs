//! What an agent is told to do, and in what style.

use footwork::{Agent, MoveCommand, ThingId};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::names::Names;
use crate::values::{NOT_NEGATIVE, Point, UP_TO_INFINITY, within};

/// Something for an agent to do, other than `move_to` a goal. A `thing` is an id in the world.
#[pyclass(frozen, module = "footwork")]
pub struct Command(pub MoveCommand);

#[pymethods]
impl Command {
    /// Follow a thing wherever it goes.
    #[staticmethod]
    fn to_thing(thing: u64) -> Self {
        Self(MoveCommand::ToThing(ThingId(thing)))
    }

    /// Follow the last place where the agent's enemy was seen and could be reached.
    #[staticmethod]
    fn to_enemy() -> Self {
        Self(MoveCommand::ToEnemy)
    }

    /// Rise or sink to the height of the enemy's eyes. Only for flyers.
    #[staticmethod]
    fn to_enemy_height() -> Self {
        Self(MoveCommand::ToEnemyHeight)
    }

    /// Keep turning to a thing.
    #[staticmethod]
    fn face(thing: u64) -> Self {
        Self(MoveCommand::Face(ThingId(thing)))
    }

    /// Keep turning to where the enemy was last seen.
    #[staticmethod]
    fn face_enemy() -> Self {
        Self(MoveCommand::FaceEnemy)
    }

    /// Go to the nearest place that is at least this far from a thing, and in its sight.
    #[staticmethod]
    fn out_of_range(thing: u64, distance: f32) -> PyResult<Self> {
        Ok(Self(MoveCommand::OutOfRange(ThingId(thing), within("distance", distance, NOT_NEGATIVE)?)))
    }

    /// Go to the nearest place from which a straight shot would hit a thing.
    #[staticmethod]
    fn to_attack_position(thing: u64) -> Self {
        Self(MoveCommand::ToAttackPosition(ThingId(thing)))
    }

    /// Go to the nearest place where none of the body shows from a point.
    #[staticmethod]
    fn to_cover(threat: Point) -> Self {
        Self(MoveCommand::ToCover(threat.0))
    }

    /// Go straight at a point, with no route and no avoidance.
    #[staticmethod]
    fn direct(point: Point) -> Self {
        Self(MoveCommand::Direct(point.0))
    }

    /// Slide to a point in so many seconds, without turning.
    #[staticmethod]
    fn slide(point: Point, seconds: f32) -> PyResult<Self> {
        Ok(Self(MoveCommand::Slide(point.0, within("seconds", seconds, NOT_NEGATIVE)?)))
    }

    /// Roam for ever.
    #[staticmethod]
    fn wander() -> Self {
        Self(MoveCommand::Wander)
    }

    fn __repr__(&self) -> String {
        format!("<Command {:?}>", self.0)
    }
}

type Change = Box<dyn Fn(&mut footwork::Style)>;

/// The keywords of `set_style`, converted before any lock is taken.
pub struct StyleChanges(Vec<Change>);

impl StyleChanges {
    pub fn of(keywords: Option<&Bound<PyDict>>) -> PyResult<Self> {
        let changes = keywords.into_iter().flatten().map(|(key, value)| change(key.extract()?, &value));
        changes.collect::<PyResult<_>>().map(Self)
    }

    pub fn apply(&self, agent: &mut Agent) {
        let mut style = agent.style();
        self.0.iter().for_each(|change| change(&mut style));
        agent.set_style(style);
    }
}

fn change(key: &str, value: &Bound<PyAny>) -> PyResult<Change> {
    fn set<T: Copy + 'static>(value: T, field: fn(&mut footwork::Style) -> &mut T) -> Change {
        Box::new(move |style| *field(style) = value)
    }
    let number = |range| within(key, value.extract()?, range);
    Ok(match key {
        "forbid" => set(value.extract::<Names>()?.forbidden()?, |style| &mut style.travel),
        "pace" => set(number(0.0..=1.0)?, |style| &mut style.pace),
        "turn_rate" => set(number(UP_TO_INFINITY)?, |style| &mut style.turn_rate),
        "field_of_view" => set(number(0.0..=360.0)?, |style| &mut style.field_of_view),
        "strafes" => set(value.extract()?, |style| &mut style.strafes),
        "zigzags" => set(value.extract()?, |style| &mut style.zigzags),
        "avoids" => set(value.extract()?, |style| &mut style.avoids),
        "velocity_driven" => set(value.extract()?, |style| &mut style.velocity_driven),
        _ => {
            return Err(PyTypeError::new_err(format!(
                "set_style() got an unexpected keyword argument '{key}'"
            )));
        }
    })
}
