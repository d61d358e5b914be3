//! Enums and bools, whose bits C may have set to anything.

use std::mem::MaybeUninit;

use crate::result::{Outcome, invalid};

/// A `repr(u32)` enum of the header.
pub(crate) trait Mirror: Copy + 'static {
    /// What its values stand for.
    type Native: Copy + PartialEq;
    const VALUES: &'static [(Self, Self::Native)];
    fn number(self) -> u32;
}

/// Pairs an enum's values with those of the same names in another; or with themselves, if no other is given.
macro_rules! mirror {
    ($ours:ident: $($value:ident)+) => { mirror!($ours = $ours: $($value)+); };
    ($ours:ident = $native:ident: $($value:ident)+) => {
        impl $crate::boundary::Mirror for $ours {
            type Native = $native;
            const VALUES: &'static [(Self, $native)] = &[$((Self::$value, $native::$value)),+];
            fn number(self) -> u32 {
                // Fails to compile if a value is left out.
                match self { $(Self::$value)|+ => self as u32 }
            }
        }
    };
}
pub(crate) use mirror;

pub(crate) fn choice<T: Mirror>(raw: MaybeUninit<T>, name: &str) -> Outcome<T::Native> {
    const { assert!(size_of::<T>() == size_of::<u32>()) };
    // SAFETY: C or a default has set these four bytes, and any bits are a u32.
    let number = unsafe { raw.as_ptr().cast::<u32>().read() };
    let found = T::VALUES.iter().find(|(ours, _)| ours.number() == number);
    found
        .map(|&(_, native)| native)
        .ok_or_else(|| invalid(format!("{name} is {number}, which is not in its enum")))
}

pub(crate) fn flag(raw: MaybeUninit<bool>, name: &str) -> Outcome<bool> {
    // SAFETY: C or a default has set this byte, and any bits are a u8.
    match unsafe { raw.as_ptr().cast::<u8>().read() } {
        byte @ (0 | 1) => Ok(byte == 1),
        byte => Err(invalid(format!("{name} is {byte}, which is neither true nor false"))),
    }
}

/// The header's value for one of the library's, or its default if it has none.
pub(crate) fn mirrored<T: Mirror + Default>(native: T::Native) -> T {
    T::VALUES.iter().find(|(_, value)| *value == native).map(|&(ours, _)| ours).unwrap_or_default()
}

pub(crate) fn to_mask<T: Mirror>(set: &[T::Native]) -> u32 {
    T::VALUES.iter().filter(|(_, native)| set.contains(native)).map(|(ours, _)| 1 << ours.number()).sum()
}

pub(crate) fn from_mask<T: Mirror>(mask: u32, name: &str) -> Outcome<Vec<T::Native>> {
    let chosen = T::VALUES.iter().filter(|(ours, _)| mask & 1 << ours.number() != 0);
    let set: Vec<T::Native> = chosen.map(|&(_, native)| native).collect();
    if set.len() == mask.count_ones() as usize {
        Ok(set)
    } else {
        Err(invalid(format!("{name} is {mask:#x}, which has a bit that is not in its enum")))
    }
}
