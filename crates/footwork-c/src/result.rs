//! Result codes and their messages, and the guard that keeps panics from C.

use std::borrow::Cow;
use std::cell::Cell;
use std::ffi::c_char;
use std::panic::{AssertUnwindSafe, catch_unwind};

use footwork::{Error, ErrorKind};

/// How a call went. For all but FW_OK, fwGetMessage says why.
/// cbindgen:rename-all=ScreamingSnakeCase
#[repr(u32)]
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(clippy::enum_variant_names, reason = "the prefix is their namespace in C")]
pub enum fwResult {
    /// It was done.
    FwOk,
    /// The call was sound, and the answer is no: there is no route, say, or no more to list.
    FwNo,
    /// An argument is null or out of range, or what a file or buffer holds is wrong.
    FwErrorInvalid,
    /// A file could not be read or written.
    FwErrorIo,
    /// A struct's size is wrong: it did not start from its default, or is of a later header than the library.
    FwErrorStructSize,
    /// A bug in footwork. Destroy the objects that the call could change.
    FwErrorInternal,
}

pub(crate) struct Failure(pub fwResult, pub Cow<'static, str>);

pub(crate) type Outcome<T = ()> = Result<T, Failure>;

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let code = if error.kind() == ErrorKind::Io { fwResult::FwErrorIo } else { fwResult::FwErrorInvalid };
        Self(code, error.to_string().into())
    }
}

pub(crate) fn invalid(message: impl Into<Cow<'static, str>>) -> Failure {
    Failure(fwResult::FwErrorInvalid, message.into())
}

pub(crate) fn no(message: impl Into<Cow<'static, str>>) -> Failure {
    Failure(fwResult::FwNo, message.into())
}

pub(crate) fn require(holds: bool, message: &'static str) -> Outcome {
    if holds { Ok(()) } else { Err(invalid(message)) }
}

const MESSAGE_BYTES: usize = 2048;

thread_local! {
    // A plain array needs no destructor, so it can be used while a thread or the program is ending.
    static MESSAGE: Cell<[u8; MESSAGE_BYTES]> = const { Cell::new([0; MESSAGE_BYTES]) };
}

/// Runs the body of an exported function.
pub(crate) fn guard(body: impl FnOnce() -> Outcome) -> fwResult {
    let outcome = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        let message = format!("a bug in footwork: {}", cause.unwrap_or("it panicked"));
        Err(Failure(fwResult::FwErrorInternal, message.into()))
    });
    outcome.map_or_else(report, |()| fwResult::FwOk)
}

fn report(Failure(code, message): Failure) -> fwResult {
    let length = message.floor_char_boundary(MESSAGE_BYTES - 1);
    let mut bytes = [0; MESSAGE_BYTES];
    bytes[..length].copy_from_slice(&message.as_bytes()[..length]);
    MESSAGE.set(bytes);
    code
}

/// Why the last call on this thread that did not give FW_OK did not, in UTF-8. It is never NULL. The next such
/// call overwrites it. The wording is for people, and may change.
#[unsafe(no_mangle)]
pub extern "C" fn fwGetMessage() -> *const c_char {
    MESSAGE.with(|message| message.as_ptr().cast_const().cast())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn message() -> String {
        unsafe { std::ffi::CStr::from_ptr(fwGetMessage()) }.to_str().unwrap().to_owned()
    }

    #[test]
    fn a_panic_becomes_a_code_and_a_message() {
        assert_eq!(guard(|| panic!("plain")), fwResult::FwErrorInternal);
        assert_eq!(message(), "a bug in footwork: plain");
        assert_eq!(guard(|| panic!("area {}", std::hint::black_box(7))), fwResult::FwErrorInternal);
        assert_eq!(message(), "a bug in footwork: area 7");
    }

    #[test]
    fn a_long_message_is_cut_between_characters() {
        guard(|| Err(invalid("é".repeat(MESSAGE_BYTES))));
        assert_eq!(message(), "é".repeat(MESSAGE_BYTES / 2 - 1));
    }
}
