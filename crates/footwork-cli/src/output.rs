//! Printing, for people and as JSON. Levels supply some of the text, so none of it may command a terminal.

use std::fmt::Display;
use std::io::{ErrorKind, Write, stderr, stdout};

use anyhow::{Context, Result};
use footwork::{NoRoute, Obstacle, Problem, Vec3};
pub use footwork_viewer::internal::{counted, point_text, rounded};
use serde_json::{Value, json};

/// What is said of anything that comes from an AAS file.
pub const UNPROVEN: &str =
    "Unproven: the links and times are the AAS file's own, and footwork has not tried them.";

/// Prints a line of the answer. A reader that has gone away is no error: the exit status still answers.
pub fn line(text: impl Display) -> Result<()> {
    match writeln!(stdout(), "{}", harmless(&text.to_string())) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result.context("standard output cannot be written"),
    }
}

/// Prints a line on standard error.
pub fn note(text: impl Display) {
    // There is nowhere left to report a failure.
    let _ = writeln!(stderr(), "{}", harmless(&text.to_string()));
}

/// Spells out control characters, and those that reorder text. JSON reads the same spelling back.
fn harmless(text: &str) -> String {
    let mut result = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
            result += &format!("\\u{:04x}", u32::from(character));
        } else {
            result.push(character);
        }
    }
    result
}

pub fn point_json(point: Vec3) -> Value {
    json!(point.to_array().map(rounded))
}

pub fn problem_json(problem: &Problem) -> Value {
    json!({ "kind": problem.kind.name(), "position": point_json(problem.position), "reason": problem.reason })
}

pub fn problem_text(problem: &Problem) -> String {
    format!("{} at {}: {}", problem.kind.name(), point_text(problem.position), problem.reason)
}

pub fn obstacle_json(why: &NoRoute) -> Value {
    let kind = why.obstacle.name();
    let mut json =
        json!({ "kind": kind, "position": point_json(why.position), "amount": why.by.map(rounded) });
    if let Obstacle::Forbidden(link) = why.obstacle {
        json["link"] = link.name().into();
    }
    json
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn harmless_json_reads_back_the_same() {
        let value = json!("é\u{1b}[2J\u{9b}\u{7f}\u{202e}\n");
        let printed = harmless(&value.to_string());
        assert_eq!(printed, r#""é\u001b[2J\u009b\u007f\u202e\n""#);
        assert_eq!(serde_json::from_str::<Value>(&printed).unwrap(), value);
    }
}
