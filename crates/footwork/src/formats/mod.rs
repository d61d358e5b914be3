//! Readers of level files. A format is recognised by its content.

#[cfg(feature = "quake3")]
mod archive;
#[cfg(feature = "quake3")]
mod entities;
#[cfg(feature = "quake3")]
mod quake3;

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use crate::error::{Error, Result, ensure};
use crate::files::{self, MAX_FILE_BYTES};
use crate::level::Level;

const ARCHIVE_MAGIC: &[u8; 2] = b"PK";

impl Level {
    /// Reads a Quake III `.bsp` file, or a `.pk3` archive that holds just one.
    ///
    /// # Errors
    /// Names the file, and what is wrong with it.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        open(path.as_ref(), None).map_err(|error| error.in_file(path.as_ref()))
    }

    /// Reads the level called `map` from an archive.
    ///
    /// # Errors
    /// As [`open`](Self::open). If there is no such level, it lists those that are there.
    pub fn open_map(path: impl AsRef<Path>, map: &str) -> Result<Self> {
        open(path.as_ref(), Some(map)).map_err(|error| error.in_file(path.as_ref()))
    }

    /// As [`open`](Self::open), for a file that is already in memory.
    ///
    /// # Errors
    /// Says what is wrong with it.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        #[cfg(feature = "quake3")]
        if bytes.starts_with(ARCHIVE_MAGIC) {
            return read_archive(std::io::Cursor::new(bytes), None);
        }
        read_level(bytes)
    }
}

fn open(path: &Path, map: Option<&str>) -> Result<Level> {
    let mut magic = [0; 2];
    let is_archive =
        path.is_file() && files::open(path)?.read_exact(&mut magic).is_ok() && magic == *ARCHIVE_MAGIC;
    #[cfg(feature = "quake3")]
    if is_archive {
        return read_archive(files::open(path)?, map);
    }
    let bytes = files::read(path, MAX_FILE_BYTES)?;
    ensure!(is_archive || map.is_none(), "is not an archive, so no map can be chosen from it");
    // The name of a pipe says nothing of what came through it.
    Level::from_bytes(&bytes).map(|level| if path.is_file() { named(level, path) } else { level })
}

/// Names a level that has just been read, and so is not yet shared.
fn named(mut level: Level, file: &Path) -> Level {
    if let Some(indexed) = Arc::get_mut(&mut level.0) {
        indexed.data.name = file.file_stem().map(|stem| stem.to_string_lossy().to_lowercase());
    }
    level
}

#[cfg(feature = "quake3")]
fn read_archive(file: impl Read + std::io::Seek, map: Option<&str>) -> Result<Level> {
    let (name, bytes) = archive::read_map(file, map)?;
    read_level(&bytes).map(|level| named(level, Path::new(&name))).map_err(|error| error.at(name))
}

fn read_level(bytes: &[u8]) -> Result<Level> {
    ensure!(!bytes.is_empty(), "is empty");
    #[cfg(feature = "quake3")]
    if bytes.starts_with(b"IBSP") {
        return quake3::read(bytes);
    }
    Err(Error::new("is not a level in a format that footwork reads (Quake III .bsp or .pk3)"))
}
