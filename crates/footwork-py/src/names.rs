//! The library's enums and sets, which are strings in Python.

use footwork::{Contents, Keys, Level, LinkKind, TravelFlags, UpAxis};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::errors::invalid;

const CONTENTS: &[(&str, Contents)] = &[
    ("solid", Contents::Solid),
    ("player_clip", Contents::PlayerClip),
    ("monster_clip", Contents::MonsterClip),
    ("bot_clip", Contents::BotClip),
    ("water", Contents::Water),
    ("slime", Contents::Slime),
    ("lava", Contents::Lava),
    ("ladder", Contents::Ladder),
];

pub fn choose<T: Copy>(what: &str, name: &str, choices: &[(&str, T)]) -> PyResult<T> {
    let found = choices.iter().find(|choice| choice.0.eq_ignore_ascii_case(name));
    found.map(|choice| choice.1).ok_or_else(|| {
        let names: Vec<&str> = choices.iter().map(|choice| choice.0).collect();
        let names = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
        invalid(format!("there is no {what} {name:?}. There are: {names}"))
    })
}

pub fn contents(name: &str) -> PyResult<Contents> {
    choose("kind of contents", name, CONTENTS)
}

pub fn contents_name(contents: Contents) -> &'static str {
    CONTENTS.iter().find(|entry| entry.1 == contents).map_or("other", |entry| entry.0)
}

pub fn up_axis(name: &str) -> PyResult<UpAxis> {
    choose("up axis", name, &[("z", UpAxis::Z), ("y", UpAxis::Y)])
}

pub fn key_names(level: &Level, keys: Keys) -> Vec<String> {
    let is_held = |name: &&str| level.key(name).is_some_and(|key| keys.contains(key));
    level.key_names().filter(is_held).map(str::to_owned).collect()
}

/// One string, or any iterable of them.
#[derive(Clone, Default)]
pub struct Names(pub Vec<String>);

impl FromPyObject<'_, '_> for Names {
    type Error = PyErr;

    fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
        if object.is_instance_of::<PyString>() {
            return Ok(Self(vec![object.extract()?]));
        }
        object.try_iter()?.map(|name| name?.extract()).collect::<PyResult<_>>().map(Self)
    }
}

impl Names {
    pub const NONE: Self = Self(Vec::new());

    /// Every kind of link but these.
    pub fn forbidden(&self) -> PyResult<TravelFlags> {
        let kinds: Vec<_> = LinkKind::ALL.iter().map(|&kind| (kind.name(), kind)).collect();
        self.0.iter().try_fold(TravelFlags::ALL, |flags, name| {
            Ok(flags.without(choose("kind of link", name, &kinds)?))
        })
    }

    pub fn keys(&self, level: &Level) -> PyResult<Keys> {
        let known: Vec<_> = level.key_names().filter_map(|name| Some((name, level.key(name)?))).collect();
        self.0.iter().try_fold(Keys::NONE, |keys, name| Ok(keys | choose("key", name, &known)?))
    }
}
