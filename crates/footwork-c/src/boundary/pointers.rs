//! Handles, arrays, strings and plain results.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;

use crate::result::{Outcome, fwResult, guard, invalid};

/// The argument, unless it is null.
macro_rules! need {
    ($argument:ident) => {
        $argument.ok_or_else(|| $crate::result::invalid(concat!(stringify!($argument), " is null")))?
    };
}
pub(crate) use need;

/// The body of a function that makes a handle. That is left null unless it succeeds.
pub(crate) fn create<T>(
    out: Option<&mut MaybeUninit<*mut T>>,
    make: impl FnOnce() -> Outcome<T>,
) -> fwResult {
    guard(|| {
        let out = need!(out).write(std::ptr::null_mut());
        *out = Box::into_raw(Box::new(make()?));
        Ok(())
    })
}

pub(crate) fn destroy<T>(handle: Option<Box<T>>) {
    guard(|| {
        drop(handle);
        Ok(())
    });
}

/// Gives a result that the caller need not ask for.
pub(crate) fn give<T>(out: Option<&mut MaybeUninit<T>>, value: T) {
    if let Some(out) = out {
        out.write(value);
    }
}

pub(crate) unsafe fn slice<'a, T>(start: *const T, count: usize, name: &str) -> Outcome<&'a [T]> {
    let fault = match count {
        0 => return Ok(&[]),
        _ if start.is_null() => "is null",
        _ if !start.is_aligned() => "is not aligned",
        _ if count > isize::MAX as usize / size_of::<T>() => "has a count that no array can have",
        _ => return Ok(std::slice::from_raw_parts(start, count)),
    };
    Err(invalid(format!("{name} {fault}")))
}

pub(crate) unsafe fn text<'a>(start: *const c_char, name: &str) -> Outcome<&'a str> {
    if start.is_null() {
        return Err(invalid(format!("{name} is null")));
    }
    CStr::from_ptr(start).to_str().map_err(|_| invalid(format!("{name} is not UTF-8")))
}
