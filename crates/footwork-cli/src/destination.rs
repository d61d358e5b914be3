//! Output files.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

/// A place to write to. It is checked at the start, so that a slip does not cost a whole compile.
pub struct Destination {
    given: PathBuf,
    /// With symbolic links followed, so that they stay links.
    resolved: PathBuf,
}

impl Destination {
    pub fn new(path: &Path, inputs: &[Option<&Path>]) -> Result<Self> {
        let name = path.display();
        let resolved = path.canonicalize().or_else(|_| std::path::absolute(path));
        let resolved = resolved.with_context(|| format!("{name}: cannot be written"))?;
        let is_input =
            inputs.iter().flatten().any(|input| input.canonicalize().is_ok_and(|it| it == resolved));
        ensure!(!is_input, "{name}: is an input of this command, so it is not written over");
        ensure!(!resolved.is_dir(), "{name}: cannot be written: it is a folder");
        ensure!(resolved.parent().is_some_and(Path::is_dir), "{name}: cannot be written: no such folder");
        Ok(Self { given: path.to_owned(), resolved })
    }

    /// Replaces the file with a complete one, or leaves it as it was.
    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        // A pipe or a device is to be written to, not replaced.
        let is_stream = self.resolved.metadata().is_ok_and(|metadata| !metadata.is_file());
        match if is_stream { fs::write(&self.resolved, bytes) } else { self.replace(bytes) } {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            result => result.with_context(|| format!("{}: cannot be written", self.given.display())),
        }
    }

    fn replace(&self, bytes: &[u8]) -> io::Result<()> {
        let folder = self.resolved.parent().unwrap_or(&self.resolved);
        // Made by hand to get the usual permissions, as a temporary file's are private.
        let mut scratch =
            tempfile::Builder::new().suffix(".part").make_in(folder, |path| File::create_new(path))?;
        scratch.write_all(bytes)?;
        scratch.as_file().sync_all()?;
        scratch.persist(&self.resolved)?;
        Ok(())
    }
}
