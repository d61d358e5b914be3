//! Checks on all that crosses between C and Rust.

mod enums;
mod growable;
mod packing;
mod pointers;

pub(crate) use enums::{Mirror, choice, flag, from_mask, mirror, mirrored, to_mask};
pub(crate) use growable::{Growable, Out, fill, read, read_optional, read_over};
pub(crate) use packing::{pack, recast, unpack};
pub(crate) use pointers::{create, destroy, give, need, slice, text};

use crate::result::{Outcome, invalid};

pub(crate) fn number(value: f32, name: &str) -> Outcome<f32> {
    if value.is_nan() { Err(invalid(format!("{name} is not a number"))) } else { Ok(value) }
}

pub(crate) fn amount(value: f32, name: &str) -> Outcome<f32> {
    if value >= 0.0 && value.is_finite() {
        Ok(value)
    } else {
        Err(invalid(format!("{name} is {value}, and must be finite and not negative")))
    }
}

/// A number that C leaves out by making it negative.
pub(crate) fn optional(value: f32, name: &str) -> Outcome<Option<f32>> {
    Ok((number(value, name)? >= 0.0).then_some(value))
}
