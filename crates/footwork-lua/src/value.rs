//! A script's data, outside Lua.

use std::cmp::Ordering;

use footwork::{ThingId, Vec3};
use mlua::IntoLua;

use crate::error::refusal;
use crate::sandbox::Sandbox;

pub(crate) const MAX_DEPTH: usize = 32;

/// A value in a script's `data`.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// True or false.
    Bool(bool),
    /// A whole number, or a thing's id.
    Integer(i64),
    /// Any other number.
    Number(f64),
    /// A string.
    Text(String),
    /// What `vec` makes.
    Point([f64; 3]),
    /// Keys and their values, in the order of `pairs`. A list's keys count from 1.
    Table(Vec<(Value, Value)>),
}

impl From<bool> for Value {
    fn from(value: bool) -> Self {
        Self::Bool(value)
    }
}

impl From<f64> for Value {
    fn from(value: f64) -> Self {
        Self::Number(value)
    }
}

impl From<&str> for Value {
    fn from(value: &str) -> Self {
        Self::Text(value.to_owned())
    }
}

impl From<ThingId> for Value {
    fn from(id: ThingId) -> Self {
        Self::Integer(id.0.cast_signed())
    }
}

impl From<Vec3> for Value {
    fn from(point: Vec3) -> Self {
        Self::Point(point.to_array().map(f64::from))
    }
}

impl<T: Into<Value>> FromIterator<T> for Value {
    /// Makes a list.
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        Self::Table((1..).map(Self::Integer).zip(values.into_iter().map(Into::into)).collect())
    }
}

impl Value {
    pub(crate) fn kind(&self) -> &'static str {
        match self {
            Self::Bool(_) => "true or false",
            Self::Integer(_) | Self::Number(_) => "a number",
            Self::Text(_) => "a string",
            Self::Point(_) => "a point",
            Self::Table(_) => "a list or a table",
        }
    }

    fn key_order(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Integer(a), Self::Integer(b)) => a.cmp(b),
            (Self::Number(a), Self::Number(b)) => a.total_cmp(b),
            (Self::Integer(a), Self::Number(b)) => (*a as f64).total_cmp(b),
            (Self::Number(a), Self::Integer(b)) => a.total_cmp(&(*b as f64)),
            (Self::Text(a), Self::Text(b)) => a.cmp(b),
            (Self::Text(_), _) => Ordering::Greater,
            _ => Ordering::Less,
        }
    }
}

impl Sandbox {
    pub fn point(&self, axes: [f64; 3]) -> mlua::Result<mlua::Value> {
        let table = self.lua.create_table_from(["x", "y", "z"].into_iter().zip(axes))?;
        table.set_metatable(Some(self.point.clone()))?;
        Ok(mlua::Value::Table(table))
    }

    pub fn import(&self, value: &Value) -> mlua::Result<mlua::Value> {
        match value {
            Value::Bool(value) => value.into_lua(&self.lua),
            Value::Integer(value) => value.into_lua(&self.lua),
            Value::Number(value) => value.into_lua(&self.lua),
            Value::Text(value) => value.as_str().into_lua(&self.lua),
            Value::Point(axes) => self.point(*axes),
            Value::Table(entries) => {
                let table = self.lua.create_table()?;
                for (key, value) in entries {
                    table.raw_set(self.import(key)?, self.import(value)?)?;
                }
                Ok(mlua::Value::Table(table))
            }
        }
    }

    pub fn export(&self, value: &mlua::Value) -> mlua::Result<Value> {
        // A table that appears many times is copied as often, so the copy needs a limit of its own.
        let mut room = self.budget.bytes;
        export_within(value, 0, &mut room)
    }
}

fn export_within(value: &mlua::Value, depth: usize, room: &mut usize) -> mlua::Result<Value> {
    let size = 8 + value.as_string().map_or(0, |text| text.as_bytes().len());
    *room = room.checked_sub(size).ok_or_else(|| refusal("data is larger than the memory budget"))?;
    Ok(match value {
        mlua::Value::Boolean(value) => Value::Bool(*value),
        mlua::Value::Integer(value) => Value::Integer(*value),
        mlua::Value::Number(value) => Value::Number(*value),
        mlua::Value::String(text) => Value::Text(text.to_str()?.to_owned()),
        mlua::Value::Table(point) if point.metatable().is_some() => {
            Value::Point([point.raw_get("x")?, point.raw_get("y")?, point.raw_get("z")?])
        }
        mlua::Value::Table(_) if depth >= MAX_DEPTH => {
            return Err(refusal(format_args!("data holds itself, or tables more than {MAX_DEPTH} deep")));
        }
        mlua::Value::Table(table) => {
            let mut entries = Vec::new();
            for entry in table.pairs::<mlua::Value, mlua::Value>() {
                let (key, value) = entry?;
                if !(key.is_string() || key.is_integer() || key.is_number()) {
                    return Err(refusal("data has a key that is neither a number nor a string"));
                }
                entries.push((export_within(&key, depth, room)?, export_within(&value, depth + 1, room)?));
            }
            entries.sort_by(|a, b| a.0.key_order(&b.0));
            Value::Table(entries)
        }
        other => return Err(refusal(format_args!("data cannot hold a {}", other.type_name()))),
    })
}
