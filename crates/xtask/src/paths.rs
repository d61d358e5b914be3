//! Finding files.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result};

/// A path in the repository.
pub fn in_repository(path: &str) -> PathBuf {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2);
    root.expect("xtask lies two folders deep").join(path)
}

/// Everything in a folder, sorted by name.
pub fn files_in(dir: &Path) -> Result<Vec<PathBuf>> {
    let mut files = fs::read_dir(dir)
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>())
        .with_context(|| format!("cannot list {}", dir.display()))?;
    files.sort();
    Ok(files)
}
