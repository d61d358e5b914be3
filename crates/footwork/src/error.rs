use std::fmt;
use std::path::{Path, PathBuf};

/// Bad input, or a file that could not be read or written. Its message names the file, place and cause.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error {
    file: Option<PathBuf>,
    kind: ErrorKind,
    cause: String,
}

/// What sort of [`Error`] it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A value, or what a file holds, is wrong or past a limit.
    Invalid,
    /// A file could not be read or written.
    Io,
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// What sort of error it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn new(cause: impl fmt::Display) -> Self {
        Self { file: None, kind: ErrorKind::Invalid, cause: cause.to_string() }
    }

    pub(crate) fn io(cause: impl fmt::Display) -> Self {
        Self { kind: ErrorKind::Io, ..Self::new(cause) }
    }

    pub(crate) fn in_file(mut self, path: &Path) -> Self {
        self.file.get_or_insert_with(|| path.to_owned());
        self
    }

    pub(crate) fn at(mut self, place: impl fmt::Display) -> Self {
        self.cause = format!("{place}: {}", self.cause);
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.file {
            Some(file) => write!(f, "{}: {}", file.display(), self.cause),
            None => f.write_str(&self.cause),
        }
    }
}

impl std::error::Error for Error {}

/// Returns an [`Error`] with a formatted cause unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($cause:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::error::Error::new(format_args!($($cause)+)));
        }
    };
}
pub(crate) use ensure;
