use std::fmt;

/// What went wrong in a script. It prints as `file:line: cause`.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScriptError {
    /// The name that the script was given.
    pub file: String,
    /// The line, from 1, unless the fault is in data or a saved state.
    pub line: Option<usize>,
    /// What went wrong.
    pub cause: String,
}

impl fmt::Display for ScriptError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}: {}", self.file, self.cause),
            None => write!(f, "{}: {}", self.file, self.cause),
        }
    }
}

impl std::error::Error for ScriptError {}

/// An error to raise in Lua.
pub(crate) fn refusal(cause: impl fmt::Display) -> mlua::Error {
    mlua::Error::runtime(cause)
}

/// The message at the bottom of an error, with no traceback.
pub(crate) fn cause_of(error: &mlua::Error) -> String {
    match error {
        mlua::Error::CallbackError { cause, .. } => cause_of(cause),
        mlua::Error::MemoryError(_) => "it has used up its memory budget".to_owned(),
        mlua::Error::RuntimeError(message) | mlua::Error::SyntaxError { message, .. } => {
            let message = message.split("\nstack traceback:").next().unwrap_or(message);
            // Lua names a table that is raised by its address.
            let is_address = message.starts_with("table: ") || message.starts_with("function: ");
            if is_address { "error needs a message".to_owned() } else { message.to_owned() }
        }
        other => other.to_string(),
    }
}
