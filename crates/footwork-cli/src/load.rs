//! From the `LEVEL` and `--profile` arguments to a compiled map.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use footwork::{Level, Nav, Profile};

use crate::arguments::{Shared, Source};
use crate::{output, progress, scenes};

const MAX_LEVEL_BYTES: u64 = 1 << 30;

/// A level and the body that is to move in it.
pub struct Loaded {
    pub level: Level,
    pub profile: Profile,
    /// What a `.nav` file held.
    stored: Option<Nav>,
    is_from_archive: bool,
    /// What to call it in messages.
    name: String,
}

impl Loaded {
    pub fn open(source: &Source, shared: &Shared) -> Result<Self> {
        let loaded = Self::open_by_any_name(source, shared)?;
        ensure!(
            loaded.is_from_archive || source.map.is_none(),
            "{}: is not an archive, so no map can be chosen from it",
            loaded.name
        );
        Ok(loaded)
    }

    /// As `open`, for a command in which `--map` may also rename a level that is in no archive.
    pub fn open_by_any_name(source: &Source, shared: &Shared) -> Result<Self> {
        let Some(path) = source.file() else { return Self::of(scenes::default()?.level, "demo", shared) };
        let name = path.display().to_string();
        if is_archive(path) {
            let level =
                source.map.as_ref().map_or_else(|| Level::open(path), |map| Level::open_map(path, map))?;
            return Ok(Self { is_from_archive: true, ..Self::of(level, &name, shared)? });
        }
        let bytes = read(path, MAX_LEVEL_BYTES)?;
        if !Nav::recognises(&bytes) {
            // A level learns its name by being opened, but a pipe cannot be read twice.
            if let Some(Ok(level)) = path.is_file().then(|| Level::open(path)) {
                return Self::of(level, &name, shared);
            }
            match Level::from_bytes(&bytes) {
                Ok(level) => return Self::of(level, &name, shared),
                // The reader of .nav files can better say what is wrong with one.
                Err(_) if path.extension().is_some_and(|extension| extension == "nav") => {}
                Err(error) => return Err(error).context(name),
            }
        }
        let chosen = chosen_profile(shared)?;
        let nav = progress::compiling(shared, |options| Nav::from_bytes_with(&bytes, options));
        let nav = nav.with_context(|| name.clone())?;
        let (level, profile) = (nav.level().clone(), chosen.unwrap_or_else(|| nav.profile().clone()));
        Ok(Self { level, profile, stored: Some(nav), is_from_archive: false, name })
    }

    pub fn of(level: Level, name: &str, shared: &Shared) -> Result<Self> {
        let profile = chosen_profile(shared)?.or_else(|| Profile::preset(level.preset()?));
        let profile = profile.unwrap_or_else(Profile::quake3);
        Ok(Self { level, profile, stored: None, is_from_archive: false, name: name.to_owned() })
    }

    /// Compiles, unless the file held a map for this very profile.
    pub fn into_nav(self, shared: &Shared) -> Result<Nav> {
        match self.stored {
            Some(nav) if *nav.profile() == self.profile => return Ok(nav),
            Some(_) => {
                output::note(format_args!("note: {} is for another profile: compiling again", self.name))
            }
            None => {}
        }
        progress::compiling(shared, |options| Nav::compile_with(&self.level, &self.profile, options))
            .context(self.name)
    }
}

/// For commands that do not list the warnings, but whose answer they may explain.
pub fn mention_warnings(nav: &Nav) {
    let count = nav.warnings().count();
    if count > 0 {
        output::note(format_args!(
            "warning: the level has entities that are broken or not modelled ({count}); `footwork check` lists them"
        ));
    }
}

/// A whole file, which may be a pipe.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let (name, mut bytes) = (path.display(), Vec::new());
    let is_too_large = path.metadata().is_ok_and(|metadata| metadata.len() > limit);
    if !is_too_large {
        File::open(path)
            .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
            .with_context(|| format!("{name}: cannot be read"))?;
    }
    ensure!(
        !is_too_large && bytes.len() as u64 <= limit,
        "{name}: is larger than the limit of {limit} bytes"
    );
    Ok(bytes)
}

/// UTF-8, or UTF-16 with a byte order mark, with any line ends. Other code pages only blur comments and unused cells.
pub fn decoded(bytes: &[u8]) -> String {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&bytes.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>())
    };
    let text = match bytes {
        [0xff, 0xfe, ..] => utf16(u16::from_le_bytes),
        [0xfe, 0xff, ..] => utf16(u16::from_be_bytes),
        _ => String::from_utf8_lossy(bytes).into_owned(),
    };
    text.replace('\u{a0}', " ")
        .replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace(['\u{feff}', '\u{200b}', '\u{1a}'], "")
}

/// An archive may hold far more than its levels, so it is not read whole.
fn is_archive(path: &Path) -> bool {
    let mut magic = [0; 2];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut magic)).is_ok()
        && magic == *b"PK"
}

pub fn chosen_profile(shared: &Shared) -> Result<Option<Profile>> {
    let Some(file) = shared.profile_file() else { return Ok(shared.preset()) };
    ensure!(
        file.try_exists().unwrap_or(true),
        "{}: is neither a file nor a preset. The presets are: {}",
        file.display(),
        Profile::PRESETS.join(", ")
    );
    Ok(Some(Profile::open(file)?))
}
