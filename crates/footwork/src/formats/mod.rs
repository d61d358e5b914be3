//! Readers of level files. A format is recognised by its content.

#[cfg(feature = "quake3")]
mod archive;
#[cfg(feature = "doom")]
mod doom;
#[cfg(feature = "quake3")]
mod entities;
#[cfg(feature = "quake3")]
mod game;
#[cfg(feature = "map")]
mod map;
#[cfg(feature = "mesh")]
mod mesh;
mod options;
#[cfg(feature = "quake")]
mod quake;
#[cfg(feature = "quake3")]
mod quake3;

#[cfg(feature = "quake3")]
use std::io::Read;
use std::path::Path;

pub use options::ReadOptions;
#[cfg(all(feature = "aas", feature = "quake3"))]
pub(crate) use quake3::whole::{Bsp, read_bsp};

use crate::error::{Error, Result, ensure};
use crate::files::{self, MAX_FILE_BYTES};
use crate::level::Level;
use crate::level::data::LevelData;

/// What a reader is given.
#[cfg_attr(not(feature = "mesh"), allow(dead_code))]
struct Source<'a> {
    bytes: &'a [u8],
    /// Where the bytes came from, if that was a file of their own.
    path: Option<&'a Path>,
    options: &'a ReadOptions,
}

struct Reader {
    recognises: fn(&[u8]) -> bool,
    read: fn(&Source) -> Result<LevelData>,
    holds_maps: bool,
    is_mesh: bool,
}

/// The formats with a magic number come first.
const READERS: &[Reader] = &[
    #[cfg(feature = "quake")]
    Reader { recognises: quake::recognises, read: quake::read, holds_maps: false, is_mesh: false },
    #[cfg(feature = "quake3")]
    Reader { recognises: quake3::recognises, read: quake3::read, holds_maps: false, is_mesh: false },
    #[cfg(feature = "doom")]
    Reader { recognises: doom::recognises, read: doom::read, holds_maps: true, is_mesh: false },
    #[cfg(feature = "mesh")]
    Reader { recognises: mesh::recognises, read: mesh::read, holds_maps: false, is_mesh: true },
    #[cfg(feature = "map")]
    Reader { recognises: map::recognises, read: map::read, holds_maps: false, is_mesh: false },
];

impl Level {
    /// Reads a level's file, or an archive that holds just one level.
    ///
    /// # Errors
    /// Names the file, and what is wrong with it.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_with(path, &ReadOptions::default())
    }

    /// Reads the level called `map` from an archive or a WAD.
    ///
    /// # Errors
    /// As [`open`](Self::open). If there is no such level, it lists those that are there.
    pub fn open_map(path: impl AsRef<Path>, map: &str) -> Result<Self> {
        Self::open_with(path, &ReadOptions::default().map(map))
    }

    /// As [`open`](Self::open), with a say in how it is read.
    ///
    /// # Errors
    /// As [`open`](Self::open). An option that does not apply to the file is refused.
    pub fn open_with(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Self> {
        open(path.as_ref(), options).and_then(Self::new).map_err(|error| error.in_file(path.as_ref()))
    }

    /// As [`open`](Self::open), for a file that is already in memory. It cannot refer to other files.
    ///
    /// # Errors
    /// Says what is wrong with it.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::from_bytes_with(bytes, &ReadOptions::default())
    }

    /// As [`open_with`](Self::open_with), for a file that is already in memory.
    ///
    /// # Errors
    /// Says what is wrong with it.
    pub fn from_bytes_with(bytes: &[u8], options: &ReadOptions) -> Result<Self> {
        Self::new(read(&Source { bytes, path: None, options })?)
    }
}

fn open(path: &Path, options: &ReadOptions) -> Result<LevelData> {
    // An archive may hold far more than its levels, so it is not read whole.
    #[cfg(feature = "quake3")]
    {
        let mut magic = [0; 4];
        if path.is_file() && files::open(path)?.read_exact(&mut magic).is_ok() && archive::recognises(&magic)
        {
            return read_archive(files::open(path)?, options);
        }
    }
    let bytes = files::read(path, MAX_FILE_BYTES)?;
    // The name of a pipe says nothing of what came through it.
    let path = path.is_file().then_some(path);
    read(&Source { bytes: &bytes, path, options }).map(|level| named(level, path))
}

/// Names a level after its file, unless the file had a name for it.
fn named(level: LevelData, file: Option<&Path>) -> LevelData {
    let stem = file.and_then(Path::file_stem).map(|stem| stem.to_string_lossy().to_lowercase());
    LevelData { name: level.name.clone().or(stem), ..level }
}

#[cfg(feature = "quake3")]
fn read_archive(file: impl Read + std::io::Seek, options: &ReadOptions) -> Result<LevelData> {
    let (name, bytes) = archive::read_map(file, options.map.as_deref())?;
    let options = &ReadOptions { map: None, ..options.clone() };
    let level = read_level(&Source { bytes: &bytes, path: None, options });
    level.map(|level| named(level, Some(Path::new(&name)))).map_err(|error| error.at(name))
}

fn read(source: &Source) -> Result<LevelData> {
    #[cfg(feature = "quake3")]
    if archive::recognises(source.bytes) {
        return read_archive(std::io::Cursor::new(source.bytes), source.options);
    }
    read_level(source)
}

fn read_level(source: &Source) -> Result<LevelData> {
    ensure!(!source.bytes.is_empty(), "is empty");
    let reader = READERS.iter().find(|reader| (reader.recognises)(source.bytes)).ok_or_else(|| {
        Error::new("is not a level in a format that footwork reads (.bsp, .map, .wad, .gltf, .glb, .obj, .pk3 or .pak)")
    })?;
    let ReadOptions { map, up, scale } = source.options;
    ensure!(reader.holds_maps || map.is_none(), "is not an archive, so no map can be chosen from it");
    ensure!(
        reader.is_mesh || up.is_none() && scale.is_none(),
        "is not a mesh, so its up axis and scale are its game's"
    );
    (reader.read)(source)
}
