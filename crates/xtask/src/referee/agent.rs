//! Builds footwork's own agent.

use std::env;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::paths::in_repository;

const PACKAGE: &str = "footwork-referee";

/// Builds the agent, and returns the shell command that starts it.
pub fn build() -> Result<String> {
    let output = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
        .current_dir(in_repository("."))
        .args(["build", "--release", "-p", PACKAGE, "--message-format=json-render-diagnostics"])
        .stderr(Stdio::inherit())
        .output()
        .context("cannot run cargo")?;
    ensure!(output.status.success(), "cannot build {PACKAGE}; --stock and --agent play without it");

    // Only cargo knows where its target folder is.
    String::from_utf8_lossy(&output.stdout)
        .lines()
        .filter_map(|line| serde_json::from_str::<Value>(line).ok())
        .filter(|message| message["target"]["name"] == PACKAGE)
        .find_map(|message| message["executable"].as_str().map(shell_quote))
        .with_context(|| format!("cargo built no program named {PACKAGE}"))
}

fn shell_quote(word: &str) -> String {
    format!("'{}'", word.replace('\'', r"'\''"))
}
