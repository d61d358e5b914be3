//! Reading and writing whole files, with errors that name them.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::Path;
use std::sync::atomic::{AtomicU32, Ordering};

use crate::error::{Error, Result, ensure};

/// The largest level or `.nav` file, unpacked.
pub(crate) const MAX_FILE_BYTES: u64 = 1 << 30;

pub(crate) fn open(path: &Path) -> Result<File> {
    File::open(path).map_err(|cause| Error::io(format_args!("cannot be read: {cause}")).in_file(path))
}

pub(crate) fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let file = open(path)?;
    let size = file.metadata().map_or(0, |metadata| metadata.len());
    read_limited(file, size, limit).map_err(|error| error.in_file(path))
}

/// Reads to the end. `stated_size` only allows a quick refusal: pipes and archives can lie about it.
pub(crate) fn read_limited(source: impl Read, stated_size: u64, limit: u64) -> Result<Vec<u8>> {
    ensure!(stated_size <= limit, "is larger than the limit of {limit} bytes");
    let mut bytes = Vec::with_capacity(stated_size.min(1 << 26) as usize);
    source
        .take(limit + 1)
        .read_to_end(&mut bytes)
        .map_err(|cause| Error::io(format_args!("cannot be read: {cause}")))?;
    ensure!(bytes.len() as u64 <= limit, "is larger than the limit of {limit} bytes");
    Ok(bytes)
}

/// Replaces `path` with a complete file, or leaves it as it was.
pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    // Tells apart the scratch files of threads that save to one path.
    static WRITES: AtomicU32 = AtomicU32::new(0);
    let mut scratch = path.as_os_str().to_owned();
    scratch.push(format!(".{}-{}.part", std::process::id(), WRITES.fetch_add(1, Ordering::Relaxed)));
    File::create(&scratch)
        .and_then(|mut file| file.write_all(bytes).and_then(|()| file.sync_all()))
        .and_then(|()| fs::rename(&scratch, path))
        .map_err(|cause| {
            let _ = fs::remove_file(&scratch);
            Error::io(format_args!("cannot be written: {cause}")).in_file(path)
        })
}

/// Text as editors save it: UTF-8, UTF-16 with a byte order mark, or a code page in the comments.
pub(crate) fn text(bytes: &[u8]) -> String {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&bytes.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>())
    };
    let text = match bytes {
        [0xff, 0xfe, ..] => utf16(u16::from_le_bytes),
        [0xfe, 0xff, ..] => utf16(u16::from_be_bytes),
        _ => String::from_utf8_lossy(bytes).into_owned(),
    };
    text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ")
}
