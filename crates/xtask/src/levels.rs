//! Fetches real levels and the Quake III server from Debian's packages. Installs and starts nothing.
//!
//! | Folder | Holds |
//! |---|---|
//! | `openarena/` | 85 `.bsp` files, 84 with the `.aas` that the game ships |
//! | `openarena-sources/` | the `.map` sources of 13 of them |
//! | `doom/` | `freedm.wad` (32 deathmatch levels) and `freedoom1.wad` (36 single-player levels) |
//! | `root/` | the unpacked packages, with the `.pk3` archives |

use std::fs::{self, File};
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::{env, io};

use anyhow::{Context, Result, ensure};
use zip::ZipArchive;

use crate::paths::files_in;
use crate::process;

const PACKAGES: [&str; 13] = [
    "ioquake3-server",
    "openarena-server",
    "openarena-data",
    "openarena-081-maps",
    "openarena-081-misc",
    "openarena-081-players",
    "openarena-081-players-mature",
    "openarena-081-textures",
    "openarena-085-data",
    "openarena-088-data",
    "openarena-oacmp1",
    "freedm",
    "freedoom",
];

/// The folder of levels.
pub struct Levels {
    dir: PathBuf,
}

impl Levels {
    /// Opens `dir` or the default folder, and fills it first unless it is complete.
    pub fn fetch(dir: Option<PathBuf>) -> Result<Self> {
        let dir = dir.or_else(default_dir).context("no home folder: set FOOTWORK_LEVELS")?;
        let levels = Self { dir: path::absolute(dir)? };
        levels
            .complete()
            .with_context(|| format!("cannot fetch the levels into {}", levels.dir.display()))?;
        Ok(levels)
    }

    pub fn dir(&self) -> &Path {
        &self.dir
    }

    /// The Quake III dedicated server.
    pub fn server(&self) -> PathBuf {
        self.dir.join("root/usr/lib/ioquake3/ioq3ded")
    }

    /// The folder in which the server finds `baseoa`.
    pub fn game_dir(&self) -> PathBuf {
        self.dir.join("root/usr/lib/openarena-server")
    }

    /// The `.bsp` file of an OpenArena map.
    pub fn bsp(&self, map: &str) -> Result<PathBuf> {
        let dir = self.dir.join("openarena");
        let path = dir.join(format!("{map}.bsp"));
        ensure!(path.is_file(), "there is no map {map} in {}", dir.display());
        Ok(path)
    }

    /// The names of all OpenArena maps, sorted.
    pub fn maps(&self) -> Result<Vec<String>> {
        let files = files_in(&self.dir.join("openarena"))?;
        let name = |file: &PathBuf| Some(file.file_name()?.to_str()?.strip_suffix(".bsp")?.to_owned());
        Ok(files.iter().filter_map(name).collect())
    }

    fn complete(&self) -> Result<()> {
        let marker = self.dir.join("complete");
        if marker.exists() {
            return Ok(());
        }
        fs::create_dir_all(&self.dir)?;
        // If another process is filling the folder, wait for it.
        let lock = File::open(&self.dir)?;
        lock.lock()?;
        if !marker.exists() {
            self.unpack_packages()?;
            self.extract_openarena()?;
            self.copy_doom()?;
            File::create(marker)?;
        }
        Ok(())
    }

    fn unpack_packages(&self) -> Result<()> {
        let scratch = tempfile::tempdir_in(&self.dir)?;
        let debs = download(scratch.path()).context("cannot download Debian's packages")?;
        for deb in debs {
            process::run(Command::new("dpkg").arg("-x").arg(&deb).arg(self.dir.join("root")))
                .with_context(|| format!("cannot unpack {}", deb.display()))?;
        }
        ensure!(self.server().is_file(), "the packages hold no {}", self.server().display());
        Ok(())
    }

    fn extract_openarena(&self) -> Result<()> {
        // In the engine's order: a later archive overrides an earlier one.
        for file in files_in(&self.game_dir().join("baseoa"))? {
            if file.extension().is_some_and(|extension| extension == "pk3") {
                extract_maps(&file, &self.dir)
                    .with_context(|| format!("cannot extract {}", file.display()))?;
            }
        }
        ensure!(!self.maps()?.is_empty(), "the packages hold no OpenArena map");
        Ok(())
    }

    fn copy_doom(&self) -> Result<()> {
        let dir = self.dir.join("doom");
        fs::create_dir_all(&dir)?;
        for name in ["freedm.wad", "freedoom1.wad"] {
            let wad = self.dir.join("root/usr/share/games/doom").join(name);
            fs::copy(&wad, dir.join(name)).with_context(|| format!("cannot copy {}", wad.display()))?;
        }
        Ok(())
    }
}

fn default_dir() -> Option<PathBuf> {
    let chosen = env::var_os("FOOTWORK_LEVELS").filter(|dir| !dir.is_empty());
    chosen.map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cache/footwork-levels")))
}

/// Downloads the packages into a scratch folder and returns their files.
fn download(scratch: &Path) -> Result<Vec<PathBuf>> {
    let debs = scratch.join("debs");
    fs::create_dir(&debs)?;
    let apt = |options: &[String]| {
        let mut command = Command::new("apt-get");
        command.current_dir(&debs).args(options);
        command
    };
    if process::run(apt(&[]).arg("download").args(PACKAGES)).is_err() {
        // The system's lists may be missing or stale, and only root can update those.
        eprintln!("Trying again with fresh package lists");
        let (lists, cache) = (scratch.join("lists"), scratch.join("cache"));
        fs::create_dir_all(lists.join("partial"))?;
        fs::create_dir_all(cache.join("archives/partial"))?;
        let private =
            [format!("-oDir::State::Lists={}", lists.display()), format!("-oDir::Cache={}", cache.display())];
        process::run(apt(&private).arg("update"))?;
        process::run(apt(&private).arg("download").args(PACKAGES))?;
    }
    files_in(&debs)
}

fn extract_maps(pk3: &Path, levels_dir: &Path) -> Result<()> {
    let mut archive = ZipArchive::new(io::BufReader::new(File::open(pk3)?))?;
    for index in 0..archive.len() {
        let mut entry = archive.by_index(index)?;
        if let Some((folder, name)) = entry.enclosed_name().as_deref().and_then(destination) {
            let dir = levels_dir.join(folder);
            fs::create_dir_all(&dir)?;
            io::copy(&mut entry, &mut File::create(dir.join(name))?)?;
        }
    }
    Ok(())
}

/// The folder and file name for an archive's entry, if it is one that we keep.
fn destination(entry: &Path) -> Option<(&'static str, &str)> {
    let folder = match (entry.parent()?.to_str()?, entry.extension()?.to_str()?) {
        ("maps", "bsp" | "aas") => "openarena",
        ("sources/maps", "map") => "openarena-sources",
        _ => return None,
    };
    Some((folder, entry.file_name()?.to_str()?))
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use zip::ZipWriter;
    use zip::write::SimpleFileOptions;

    use super::*;

    fn empty_levels() -> (tempfile::TempDir, Levels) {
        let scratch = tempfile::tempdir().unwrap();
        let levels = Levels { dir: scratch.path().to_owned() };
        fs::create_dir_all(levels.game_dir().join("baseoa")).unwrap();
        (scratch, levels)
    }

    fn add_archive(levels: &Levels, name: &str, entries: &[&str]) {
        let mut archive = ZipWriter::new(File::create(levels.game_dir().join("baseoa").join(name)).unwrap());
        for entry in entries {
            archive.start_file(*entry, SimpleFileOptions::default()).unwrap();
            archive.write_all(name.as_bytes()).unwrap();
        }
        archive.finish().unwrap();
    }

    #[test]
    fn only_maps_are_extracted_and_a_later_archive_wins() {
        let (_scratch, levels) = empty_levels();
        add_archive(&levels, "pak1.pk3", &["maps/hall.bsp", "maps/old/yard.bsp", "maps/hall.jpg"]);
        add_archive(&levels, "pak0.pk3", &["maps/hall.bsp", "maps/hall.aas", "sources/maps/hall.map"]);
        levels.extract_openarena().unwrap();

        assert_eq!(levels.maps().unwrap(), ["hall"]);
        assert_eq!(fs::read_to_string(levels.bsp("hall").unwrap()).unwrap(), "pak1.pk3");
        assert_eq!(files_in(&levels.dir.join("openarena")).unwrap().len(), 2);
        assert!(levels.dir.join("openarena-sources/hall.map").is_file());
    }

    #[test]
    fn a_corrupt_archive_is_named() {
        let (_scratch, levels) = empty_levels();
        fs::write(levels.game_dir().join("baseoa/pak0.pk3"), "not a zip").unwrap();
        assert!(levels.extract_openarena().unwrap_err().to_string().contains("pak0.pk3"));
    }
}
