//! A body's size and abilities.

use std::path::PathBuf;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple, PyType};

use crate::errors::{self, invalid};
use crate::names::{self, Names};
use crate::values::{Real, repr};

/// A body's size and abilities, in the level's units and seconds: a preset, and what differs from it.
///
///     Profile("humanoid", run_speed=4.0, jump_speed=0.0)
///
/// The keywords are its attributes, which are the keys of a profile's TOML file.
#[pyclass(frozen, eq, module = "footwork")]
#[derive(PartialEq)]
pub struct Profile(pub footwork::Profile);

pub fn preset(name: &str) -> PyResult<footwork::Profile> {
    footwork::Profile::preset(name).ok_or_else(|| {
        invalid(format!("there is no preset {name:?}. There are: {}", footwork::Profile::PRESETS.join(", ")))
    })
}

/// A value in TOML, of the type that its key has in `table`.
fn toml_of(table: &str, key: &str, value: &Bound<PyAny>) -> PyResult<String> {
    let usual = table
        .lines()
        .filter_map(|line| line.split_once(" = "))
        .find(|line| line.0 == key && key != "version");
    let Some((_, usual)) = usual else {
        return Err(PyTypeError::new_err(format!("Profile() got an unexpected keyword argument '{key}'")));
    };
    let mistyped = |wanted: &str| PyTypeError::new_err(format!("{key} must be {wanted}, not {value:?}"));
    Ok(match usual {
        "true" | "false" => value.extract::<bool>().map_err(|_| mistyped("a bool"))?.to_string(),
        _ if usual.starts_with('[') => {
            let given = value.extract::<Names>().map_err(|_| mistyped("names of contents"))?;
            let contents = given.0.iter().map(|name| names::contents(name).map(names::contents_name));
            format!("{:?}", contents.collect::<PyResult<Vec<_>>>()?)
        }
        _ => format!("{:?}", value.extract::<f64>().map_err(|_| mistyped("a number"))?).to_lowercase(),
    })
}

macro_rules! methods {
    (numbers { $($number:ident: $number_doc:literal,)* } flags { $($flag:ident: $flag_doc:literal,)* }) => {
        #[pymethods]
        impl Profile {
            #[new]
            #[pyo3(signature = (base="quake3", **changes))]
            fn new(base: &str, changes: Option<&Bound<PyDict>>) -> PyResult<Self> {
                Self::changed(&preset(base)?.to_toml(), format!("base = {base:?}\n"), changes)
            }

            /// An upright capsule under a typical character controller, in metres, with its origin at the feet.
            /// `height` is the whole of it. It runs and jumps as "humanoid" does, but for the keywords given.
            #[staticmethod]
            #[pyo3(signature = (radius, height, **changes))]
            fn capsule(radius: f32, height: f32, changes: Option<&Bound<PyDict>>) -> PyResult<Self> {
                let table = footwork::Profile::capsule(radius, height).to_toml();
                let is_changed = |key| changes.is_some_and(|changes| changes.contains(key).unwrap_or(false));
                let kept = table.lines().filter(|line| !line.split(' ').next().is_some_and(is_changed));
                Self::changed(&table, kept.flat_map(|line| [line, "\n"]).collect(), changes)
            }

            /// The names of the presets.
            #[classattr]
            #[pyo3(name = "PRESETS")]
            fn presets(py: Python) -> PyResult<Bound<PyTuple>> {
                PyTuple::new(py, footwork::Profile::PRESETS)
            }

            /// Reads a TOML file.
            #[staticmethod]
            fn open(py: Python, path: PathBuf) -> PyResult<Self> {
                let profile = py.detach(|| footwork::Profile::open(&path));
                profile.map(Self).map_err(|error| errors::of_file(&error, &path))
            }

            /// Reads the text of a TOML file.
            #[classmethod]
            fn from_toml(_class: &Bound<PyType>, text: &str) -> PyResult<Self> {
                footwork::Profile::from_toml(text).map(Self).map_err(invalid)
            }

            /// The whole profile, as `from_toml` reads it.
            fn to_toml(&self) -> String {
                self.0.to_toml()
            }

            /// The contents that stop it.
            #[getter]
            fn solid(&self) -> Vec<&'static str> {
                self.0.solid.iter().copied().map(names::contents_name).collect()
            }

            $(#[doc = $number_doc] #[getter] fn $number(&self) -> Real { Real(self.0.$number) })*
            $(#[doc = $flag_doc] #[getter] fn $flag(&self) -> bool { self.0.$flag })*

            fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
                Ok((this.get_type().getattr("from_toml")?, (this.get().to_toml(),)))
            }

            fn __repr__(this: &Bound<Self>) -> PyResult<String> {
                match footwork::Profile::PRESETS.iter().find(|name| preset(name).is_ok_and(|it| it == this.get().0)) {
                    Some(name) => Ok(format!("Profile('{name}')")),
                    None => repr(this, &[$(stringify!($number),)* $(stringify!($flag),)* "solid"]),
                }
            }
        }
    };
}

methods! {
    numbers {
        half_width: "Half the side of the body's square box.",
        bottom: "The height of the box's bottom, from the origin.",
        top: "The height of the box's top, from the origin.",
        crouched_top: "The top when crouched. A body cannot crouch unless this is below `top`.",
        eye: "The height of the eyes, from the origin.",
        crouched_eye: "The eyes when crouched.",
        foothold: "How much floor it needs, measured in from its side: 0 for a box, `half_width` for a capsule.",
        step_height: "The highest step that it walks up.",
        min_floor_normal: "The least upward part of a walkable floor's normal.",
        gravity: "Downward acceleration, unless the level sets its own.",
        run_speed: "Top speed on the ground, or in flight.",
        crouch_speed: "Top speed when crouched.",
        swim_speed: "Top speed in water. 0 if it cannot swim.",
        climb_speed: "Speed on a ladder. 0 if it cannot climb.",
        jump_speed: "Upward speed at the start of a jump. 0 if it cannot jump.",
        water_jump_speed: "Upward speed of the leap out of water. 0 if it has none.",
        ground_acceleration: "On the ground it gains this many times the wished speed each second.",
        air_acceleration: "In the air it gains this many times the wished speed each second.",
        air_speed_limit: "Air control adds no speed along the wish past this.",
        water_acceleration: "In water it gains this many times the wished speed each second.",
        friction: "On the ground it loses this many times its speed each second.",
        water_friction: "Friction in water, for each third of the body that is under.",
        stop_speed: "Below this speed, friction brakes as it does at this speed.",
        breath: "Seconds under water before it starts to drown.",
        safe_fall: "Falls from up to this height do no harm.",
        fall_cost: "Seconds that a route will spend to avoid a fall of twice `safe_fall`.",
        slime_cost: "Seconds that a route will spend to avoid a second in slime.",
    }
    flags {
        thrusts: "It moves as Doom's player does.",
        eases: "It moves as most engines' character controllers do: its wish is the velocity to move towards.",
        flies: "It flies, and ignores gravity.",
        monster: "Its agents only walk or fly, turn gradually, and move along their facing.",
    }
}

impl Profile {
    /// It goes by way of TOML to get that reader's checks, and its rules for a resized body.
    fn changed(table: &str, mut text: String, changes: Option<&Bound<PyDict>>) -> PyResult<Self> {
        for (key, value) in changes.into_iter().flatten() {
            let key: String = key.extract()?;
            text += &format!("{key} = {}\n", toml_of(table, &key, &value)?);
        }
        footwork::Profile::from_toml(&text).map(Self).map_err(|error| {
            let message = error.to_string();
            invalid(
                message
                    .strip_prefix("line ")
                    .and_then(|rest| rest.split_once(": "))
                    .map_or(&*message, |it| it.1),
            )
        })
    }
}
