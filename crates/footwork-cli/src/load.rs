//! From the `LEVEL` and `--profile` arguments to a compiled map.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use footwork::{Level, Nav, Profile};

use crate::arguments::{Shared, Source};
use crate::{output, progress};

const MAX_LEVEL_BYTES: u64 = 1 << 30;

/// A level and the body that is to move in it.
pub struct Loaded {
    pub level: Level,
    pub profile: Profile,
    /// What a `.nav` or AAS file held.
    stored: Option<Nav>,

    /// What to call it in messages.
    name: String,
}

impl Loaded {
    /// For a command that needs the level's solids.
    pub fn open(source: &Source, shared: &Shared) -> Result<Self> {
        let loaded = Self::open_any(source, shared)?;
        ensure!(
            loaded.stored.as_ref().is_none_or(Nav::is_proven),
            "{}: is an AAS file, which has areas and links but not the level's solids, so only `route` and `view` \
             take it. Give this command the level itself",
            loaded.name
        );
        Ok(loaded)
    }

    fn open_any(source: &Source, shared: &Shared) -> Result<Self> {
        let Some(path) = source.file() else {
            refuse_read_options(source)?;
            return Self::of(footwork_viewer::demo_level(), "demo", shared);
        };
        let name = path.display().to_string();
        // A level learns its name and finds its neighbours by being opened, but a pipe cannot be read twice.
        let piped = if path.is_file() { None } else { Some(read(path, MAX_LEVEL_BYTES)?) };
        let is_nav = piped.as_deref().map_or_else(|| Nav::recognises(&first_bytes(path)), Nav::recognises);
        if !is_nav {
            let level = match &piped {
                Some(bytes) => Level::from_bytes_with(bytes, &source.read_options()).context(name.clone()),
                None => Level::open_with(path, &source.read_options()).map_err(Into::into),
            };
            // The reader of .nav and AAS files can better say what is wrong with one that no other reader knows.
            let is_strange = level.as_ref().is_err_and(|error| {
                ["is not a level in a format", "is empty"]
                    .iter()
                    .any(|cause| format!("{error:#}").contains(cause))
            });
            if !is_strange
                || path.extension().is_none_or(|extension| !is_of_a_map(&extension.to_string_lossy()))
            {
                return Self::of(level?, &name, shared);
            }
        }
        refuse_read_options(source)?;
        let bytes = piped.map_or_else(|| read(path, MAX_LEVEL_BYTES), Ok)?;
        let chosen = chosen_profile(shared)?;
        let nav = progress::compiling(shared, |options| Nav::from_bytes_with(&bytes, options));
        let nav = nav.with_context(|| name.clone())?;
        ensure!(
            nav.is_proven() || chosen.is_none(),
            "{name}: is an AAS file, which was made for one body, so it takes no --profile"
        );
        let (level, profile) = (nav.level().clone(), chosen.unwrap_or_else(|| nav.profile().clone()));
        Ok(Self { level, profile, stored: Some(nav), name })
    }

    /// As `open`, for a command in which `--map` may also rename a level that is in no archive.
    pub fn open_by_any_name(source: &Source, shared: &Shared) -> Result<Self> {
        let holds_maps = source.file().filter(|path| path.is_file()).is_some_and(|path| {
            let magic = first_bytes(path);
            [&b"PK"[..], b"PACK", b"IWAD", b"PWAD"].iter().any(|known| magic.starts_with(known))
        });
        Self::open(&Source { map: source.map.clone().filter(|_| holds_maps), ..source.clone() }, shared)
    }

    pub fn of(level: Level, name: &str, shared: &Shared) -> Result<Self> {
        let profile = chosen_profile(shared)?.or_else(|| Profile::preset(level.preset()?));
        let profile = profile.unwrap_or_else(Profile::quake3);
        Ok(Self { level, profile, stored: None, name: name.to_owned() })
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

/// For a command that needs only areas and links, and so takes an AAS file too.
pub fn nav(source: &Source, shared: &Shared) -> Result<Nav> {
    Loaded::open_any(source, shared)?.into_nav(shared)
}

fn is_of_a_map(extension: &str) -> bool {
    let extension = extension.to_lowercase();
    extension == "nav" || extension.starts_with("aas")
}

/// For commands that do not list the warnings, but whose answer they may explain.
pub fn mention_warnings(nav: &Nav) {
    let count = nav.warnings().count();
    if !nav.is_proven() {
        nav.warnings().for_each(|warning| output::note(format_args!("warning: {}", warning.reason)));
    } else if count > 0 {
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

/// Enough to tell formats apart. What cannot be read is reported by whatever reads it next.
fn first_bytes(path: &Path) -> Vec<u8> {
    let mut bytes = Vec::new();
    let _ = File::open(path).and_then(|file| file.take(4096).read_to_end(&mut bytes));
    bytes
}

fn refuse_read_options(source: &Source) -> Result<()> {
    let name = source.level.display();
    ensure!(source.map.is_none(), "{name}: is not an archive, so no map can be chosen from it");
    ensure!(
        source.up.is_none() && source.scale.is_none(),
        "{name}: is not a mesh, so it has its own up axis and scale"
    );
    Ok(())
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
