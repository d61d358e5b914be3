//! Finds a level in a `.pk3`, which is a zip archive.

use std::io::{BufReader, Read, Seek};

use zip::ZipArchive;

use crate::error::{Error, Result, ensure};
use crate::files::{MAX_FILE_BYTES, read_limited};

/// The name and content of the level called `wanted`, or of the only level.
pub(super) fn read_map(file: impl Read + Seek, wanted: Option<&str>) -> Result<(String, Vec<u8>)> {
    let damaged = |cause| Error::new(format_args!("is a truncated or damaged archive: {cause}"));
    let mut archive = ZipArchive::new(BufReader::new(file)).map_err(damaged)?;
    let mut maps: Vec<(String, usize)> = (0..archive.len())
        .filter_map(|index| {
            let path = archive.name_for_index(index)?.ok()?.to_lowercase();
            // macOS adds a "._" file of attributes for each file that it zips.
            let name = map_name(&path);
            (path.ends_with(".bsp") && !name.starts_with("._")).then_some((name, index))
        })
        .collect();
    maps.sort();
    ensure!(!maps.is_empty(), "is an archive with no .bsp level in it");

    let names = || maps.iter().map(|map| map.0.as_str()).collect::<Vec<_>>().join(", ");
    let (name, index) = match (wanted, &maps[..]) {
        (None, [only]) => only,
        (None, _) => return Err(Error::new(format_args!("holds several maps, so name one: {}", names()))),
        (Some(wanted), _) => maps
            .iter()
            .find(|map| map.0 == map_name(wanted))
            .ok_or_else(|| Error::new(format_args!("has no map \"{wanted}\". It holds: {}", names())))?,
    };
    let entry = archive.by_index(*index).map_err(damaged)?;
    let size = entry.size();
    let name = format!("{name}.bsp");
    let bytes = read_limited(entry, size, MAX_FILE_BYTES).map_err(|error| error.at(&name))?;
    Ok((name, bytes))
}

fn map_name(path: &str) -> String {
    let file = path.trim().rsplit(['/', '\\']).next().unwrap_or_default().to_lowercase();
    file.strip_suffix(".bsp").unwrap_or(&file).to_owned()
}
