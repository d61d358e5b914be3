//! The bytes of a `.nav` file. `docs/formats.md` describes them.

use super::{Graph, Map};
use crate::body::Profile;
use crate::error::{Error, Result, ensure};
use crate::level::Level;
use crate::travel::{CONTROLLERS_VERSION, PROOF_RATES};
use crate::world::Physics;

pub(crate) const MAGIC: &[u8; 8] = b"FOOTWORK";
const FORMAT_VERSION: u32 = 1;
const HEADER_BYTES: usize = 24;

pub(crate) struct Stored {
    pub physics: Physics,
    /// `None` if its proofs are stale.
    pub graph: Option<Graph>,
}

/// What the proofs in a file depend on, beside its level and profile.
fn stamp() -> Vec<u8> {
    CONTROLLERS_VERSION
        .to_le_bytes()
        .into_iter()
        .chain(PROOF_RATES.into_iter().flat_map(u16::to_le_bytes))
        .collect()
}

pub(crate) fn encode(map: &Map) -> Vec<u8> {
    let setting = map.setting();
    let sections = [
        postcard::to_stdvec(&setting.given_level.0.data).expect("plain data always encodes"),
        setting.given_profile.to_toml().into_bytes(),
        stamp(),
        postcard::to_stdvec(&map.graph).expect("plain data always encodes"),
    ];
    let mut body = Vec::new();
    for section in sections {
        body.extend((section.len() as u64).to_le_bytes());
        body.extend(section);
    }
    let (checksum, length) = (crc32fast::hash(&body), body.len() as u64);
    [&MAGIC[..], &FORMAT_VERSION.to_le_bytes(), &checksum.to_le_bytes(), &length.to_le_bytes(), &body]
        .concat()
}

pub(crate) fn decode(bytes: &[u8]) -> Result<Stored> {
    ensure!(!bytes.is_empty(), "is empty");
    ensure!(MAGIC.starts_with(&bytes[..bytes.len().min(MAGIC.len())]), "is not a .nav file");
    ensure!(bytes.len() >= HEADER_BYTES, "is truncated: it ends inside its header");
    let number = |bytes: &[u8]| bytes.iter().rev().fold(0_u64, |number, &byte| number << 8 | u64::from(byte));
    let (version, checksum, length) = (number(&bytes[8..12]), number(&bytes[12..16]), number(&bytes[16..24]));
    ensure!(
        version == u64::from(FORMAT_VERSION),
        "is a version {version} .nav file, and this footwork reads version {FORMAT_VERSION}"
    );
    let mut body = &bytes[HEADER_BYTES..];
    let found = body.len() as u64;
    ensure!(found >= length, "is truncated: {found} of its {length} bytes of data are there");
    ensure!(found == length, "is corrupt: it has {} bytes after its end", found - length);
    ensure!(u64::from(crc32fast::hash(body)) == checksum, "is corrupt: its checksum does not match");

    let mut section = || {
        let (length, rest) = body.split_at_checked(8)?;
        let (section, rest) = rest.split_at_checked(usize::try_from(number(length)).ok()?)?;
        body = rest;
        Some(section)
    };
    let [Some(level), Some(profile), Some(stored_stamp), Some(graph)] = [(); 4].map(|()| section()) else {
        return Err(Error::new("is corrupt: a section is missing"));
    };
    let corrupt = |part: &str, error: Error| error.at(format_args!("is corrupt: its {part}"));
    let level = postcard::from_bytes(level).map_err(Error::new).and_then(Level::new);
    let level = level.map_err(|error| corrupt("level", error))?;
    let profile =
        Profile::from_toml(&String::from_utf8_lossy(profile)).map_err(|error| corrupt("profile", error))?;
    let physics = Physics::new(&level, &profile)?;
    if stored_stamp != stamp() {
        return Ok(Stored { physics, graph: None });
    }
    let graph: Graph = postcard::from_bytes(graph).map_err(|error| corrupt("graph", Error::new(error)))?;
    graph.validate(&level.0.data).map_err(|error| corrupt("graph", error))?;
    Ok(Stored { physics, graph: Some(graph) })
}
