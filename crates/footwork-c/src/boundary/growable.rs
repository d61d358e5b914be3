//! Structs that start with their size, so that later releases can add to their ends.

use std::ptr::copy_nonoverlapping;

use crate::result::{Failure, Outcome, fwResult, invalid};

const SIZE_BYTES: usize = size_of::<u32>();

/// # Safety
/// It is `repr(C)`, and starts with a `u32`. If it is ever [`read`], any bits are valid for each of its fields.
pub(crate) unsafe trait Growable: Copy + Default {
    const NAME: &'static str;
}

/// The size of the caller's version of `T`.
unsafe fn size_at<T: Growable>(given: *const T) -> Outcome<usize> {
    if given.is_null() {
        return Err(invalid(format!("the {} is null", T::NAME)));
    }
    let (name, size, ours) = (T::NAME, given.cast::<u32>().read_unaligned() as usize, size_of::<T>());
    // A multiple of the alignment cannot end within a number or a pointer.
    if size > 0 && size <= ours && size.is_multiple_of(align_of::<T>()) {
        return Ok(size);
    }
    let advice = if size > ours { ", and use a library as new as the header" } else { "" };
    let message = format!(
        "{name}.size is {size}, and the library's is {ours}: start from fwDefault{}(){advice}",
        name.trim_start_matches("fw")
    );
    Err(Failure(fwResult::FwErrorStructSize, message.into()))
}

/// The caller's struct, with what it is too old to have taken from `rest`.
pub(crate) unsafe fn read_over<T: Growable>(given: *const T, mut rest: T) -> Outcome<T> {
    copy_nonoverlapping(given.cast::<u8>(), (&raw mut rest).cast(), size_at(given)?);
    Ok(rest)
}

pub(crate) unsafe fn read<T: Growable>(given: *const T) -> Outcome<T> {
    read_over(given, T::default())
}

pub(crate) unsafe fn read_optional<T: Growable>(given: *const T) -> Outcome<T> {
    if given.is_null() { Ok(T::default()) } else { read(given) }
}

pub(crate) unsafe fn fill<T: Growable>(out: *mut T) -> Outcome {
    Out::new(out)?.set(T::default())
}

/// A struct to fill in. It is checked before the work is done, so that a refused call changes nothing.
pub(crate) struct Out<T> {
    start: *mut T,
    size: usize,
}

impl<T: Growable> Out<T> {
    pub unsafe fn new(start: *mut T) -> Outcome<Self> {
        Ok(Self { start, size: size_at(start)? })
    }

    /// Writes as much of `value` as the caller has room for, but for its size.
    pub fn set(self, value: T) -> Outcome {
        let (from, to) = ((&raw const value).cast::<u8>(), self.start.cast::<u8>());
        // SAFETY: `new` found that both have `size` bytes, and that those include the size.
        unsafe { copy_nonoverlapping(from.add(SIZE_BYTES), to.add(SIZE_BYTES), self.size - SIZE_BYTES) };
        Ok(())
    }
}
