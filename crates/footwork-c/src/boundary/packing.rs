//! Lets C hold the library's opaque values by way of their `serde` form, which is checked when it comes back.

use serde::Serialize;
use serde::de::DeserializeOwned;

/// `None` is all zeros.
pub(crate) fn pack<T: Serialize, const N: usize>(value: Option<T>) -> [u8; N] {
    let mut bytes = [0; N];
    postcard::to_slice(&value, &mut bytes).expect("the header leaves room for it");
    bytes
}

pub(crate) fn unpack<T: DeserializeOwned>(bytes: &[u8]) -> postcard::Result<Option<T>> {
    postcard::from_bytes(bytes)
}

/// Converts between an integer and a type that wraps one of the same width.
pub(crate) fn recast<T: DeserializeOwned>(value: impl Serialize) -> T {
    unpack(&pack::<_, 16>(Some(value))).ok().flatten().expect("both are one integer")
}
