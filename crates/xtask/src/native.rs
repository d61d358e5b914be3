//! Builds the repository's C and C++ programs into the target folder.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;
use std::{env, fs};

use anyhow::{Context, Result};

use crate::paths::{files_in, in_repository};
use crate::process;

/// A program or library made of every source file in one folder.
pub struct Target {
    pub name: &'static str,
    pub source_dir: &'static str,
    pub compiler: &'static str,
    /// They follow the sources, so they may name libraries.
    pub flags: &'static [&'static str],
}

impl Target {
    /// Compiles it unless it is up to date, and returns its path.
    pub fn build(&self) -> Result<PathBuf> {
        let xtask = env::current_exe()?;
        let output_dir = xtask.with_file_name("native");
        let output = output_dir.join(self.name);
        let source_dir = in_repository(self.source_dir);
        let mut files = files_in(&source_dir)?;

        // The folder changes when a file is removed, and xtask itself holds the flags.
        let built = modified(&output);
        if files.iter().chain([&source_dir, &xtask]).all(|input| modified(input) < built) {
            return Ok(output);
        }

        eprintln!("Compiling {}", self.source_dir);
        files.retain(|file| file.extension().is_some_and(|extension| extension == "c" || extension == "cpp"));
        fs::create_dir_all(&output_dir)?;
        // Renamed into place, so that a run in progress never sees half a file.
        let scratch = tempfile::tempdir_in(&output_dir)?;
        let fresh = scratch.path().join(self.name);
        let mut compiler = Command::new(self.compiler);
        compiler.args(["-O2", "-Wall", "-Wextra", "-o"]).arg(&fresh).args(files).args(self.flags);
        process::run(&mut compiler).with_context(|| format!("cannot compile {}", self.source_dir))?;
        fs::rename(fresh, &output)?;
        Ok(output)
    }
}

fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).and_then(|metadata| metadata.modified()).ok()
}
