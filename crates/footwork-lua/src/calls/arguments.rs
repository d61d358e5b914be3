//! Reads a call's arguments, and says what was expected of one that is wrong.

use footwork::{ThingId, Vec3};
use mlua::{MultiValue, Result, Table, Value};

use crate::error::refusal;

/// Longer text is cut, since what the host is handed is outside the memory budget.
const MAX_TEXT_BYTES: usize = 1024;

/// What an argument or a field can be read as.
pub(super) trait Kind: Sized {
    const NAME: &'static str;

    fn read(value: &Value) -> Option<Self>;
}

impl Kind for f32 {
    const NAME: &'static str = "a number";

    fn read(value: &Value) -> Option<Self> {
        let number = value.as_number().or(value.as_integer().map(|whole| whole as f64));
        number.filter(|number| !number.is_nan()).map(|number| number as f32)
    }
}

impl Kind for bool {
    const NAME: &'static str = "true or false";

    fn read(value: &Value) -> Option<Self> {
        value.as_boolean()
    }
}

impl Kind for String {
    const NAME: &'static str = "a string";

    fn read(value: &Value) -> Option<Self> {
        let bytes = value.as_string()?.as_bytes();
        Some(String::from_utf8_lossy(&bytes[..bytes.len().min(MAX_TEXT_BYTES)]).into_owned())
    }
}

impl Kind for ThingId {
    const NAME: &'static str = "a thing's id";

    fn read(value: &Value) -> Option<Self> {
        value.as_integer().map(|number| Self(number.cast_unsigned()))
    }
}

impl Kind for Vec3 {
    const NAME: &'static str = "a point";

    fn read(value: &Value) -> Option<Self> {
        let axis = |name| f32::read(&value.as_table()?.raw_get(name).ok()?);
        Some(Self::new(axis("x")?, axis("y")?, axis("z")?))
    }
}

impl Kind for Table {
    const NAME: &'static str = "a table";

    fn read(value: &Value) -> Option<Self> {
        value.as_table().cloned()
    }
}

/// Nil and false both mean none, because `data` cannot hold a nil.
impl<T: Kind> Kind for Option<T> {
    const NAME: &'static str = T::NAME;

    fn read(value: &Value) -> Option<Self> {
        if matches!(value, Value::Nil | Value::Boolean(false)) {
            Some(None)
        } else {
            T::read(value).map(Some)
        }
    }
}

fn expect<T: Kind>(value: &Value, what: std::fmt::Arguments) -> Result<T> {
    let found = if value.as_number().is_some_and(f64::is_nan) { "nan" } else { value.type_name() };
    T::read(value).ok_or_else(|| refusal(format_args!("{what} must be {}, not {found}", T::NAME)))
}

pub(super) struct Arguments(pub MultiValue);

impl Arguments {
    /// They count from 1.
    pub fn get<T: Kind>(&self, number: usize) -> Result<T> {
        expect(self.0.get(number - 1).unwrap_or(&Value::Nil), format_args!("argument {number}"))
    }

    /// Reads a table of options, which may be left out. It must hold no key but those that `read` asks for.
    pub fn options(&self, number: usize, read: impl FnOnce(&mut Options) -> Result<()>) -> Result<()> {
        let Some(table) = self.get(number)? else { return Ok(()) };
        let mut options = Options { table, known: Vec::new() };
        read(&mut options)?;
        let keys = options.table.pairs::<Value, Value>().flatten();
        let names = keys.map(|(key, _)| String::read(&key).unwrap_or_else(|| key.type_name().to_owned()));
        match names.filter(|name| !options.known.contains(&name.as_str())).min() {
            Some(name) => Err(refusal(format_args!("\"{name}\" is not one of {}", options.known.join(", ")))),
            None => Ok(()),
        }
    }
}

pub(super) struct Options {
    table: Table,
    known: Vec<&'static str>,
}

impl Options {
    /// Leaves `field` alone if the key is not there.
    pub fn read<T: Kind>(&mut self, key: &'static str, field: &mut T) -> Result<()> {
        self.known.push(key);
        let value: Value = self.table.raw_get(key)?;
        if !value.is_nil() {
            *field = expect(&value, format_args!("{key}"))?;
        }
        Ok(())
    }
}

/// Reads each named field of a struct from the option of the same name.
macro_rules! read_fields {
    ($options:expr, $target:ident: $($field:ident),+) => {
        $($options.read(stringify!($field), &mut $target.$field)?;)+
    };
}
pub(super) use read_fields;
