//! Running other programs.

use std::io;
use std::process::Command;

use anyhow::{Context, Result, ensure};

/// Runs a program to a successful end. Its output goes to standard error, leaving ours for results.
pub fn run(command: &mut Command) -> Result<()> {
    let program = command.get_program().display().to_string();
    let status = command.stdout(io::stderr()).status().with_context(|| format!("cannot run {program}"))?;
    ensure!(status.success(), "{program} failed ({status})");
    Ok(())
}
