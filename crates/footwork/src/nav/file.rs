//! The sections of a `.nav` file.

use super::{Graph, Landmarks, Map};
use crate::body::Profile;
use crate::error::{Error, Result};
use crate::level::{Level, LevelVersion1};
use crate::saved::{Format, corrupt, decoded, encoded};
use crate::travel::{CONTROLLERS_VERSION, PROOF_RATES};
use crate::world::Physics;

pub(crate) const FORMAT: Format = Format { magic: b"FOOTWORK", version: 2, name: ".nav file" };

/// In place of the stamp, it says that the last section is an AAS file. That outlives any change to a graph's layout.
const IMPORTED: &[u8] = b"AAS";

pub(crate) enum Stored<'a> {
    Proven(Box<Map>),
    /// Its links must be proven again.
    Stale(Physics),
    Imported(&'a [u8]),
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
    if let Some(import) = &map.import {
        return FORMAT.write(&[Vec::new(), Vec::new(), IMPORTED.to_vec(), import.bytes.clone()]);
    }
    let setting = map.setting();
    let profile = setting.given_profile.to_toml().into_bytes();
    FORMAT.write(&[encoded(&setting.given_level.0.data), profile, stamp(), graph_section(map)])
}

/// The graph, and then the landmarks.
fn graph_section(map: &Map) -> Vec<u8> {
    // A file must not depend on the edits that led to its level.
    let fresh = map.landmarks().is_carried_over.then(|| Landmarks::new(map));
    [encoded(&map.graph), fresh.as_ref().unwrap_or(map.landmarks()).to_bytes()].concat()
}

fn read_graph_section(bytes: &[u8], physics: Physics) -> Result<Map> {
    let (graph, rest): (Graph, _) = postcard::take_from_bytes(bytes).map_err(Error::new)?;
    graph.validate(&physics.0.given_level.0.data)?;
    let map = Map::new(physics, graph);
    let landmarks =
        Landmarks::from_bytes(&map, rest).ok_or_else(|| Error::new("its landmarks do not fit it"))?;
    Ok(map.with_landmarks(|_| landmarks))
}

pub(crate) fn decode(bytes: &[u8]) -> Result<Stored<'_>> {
    let (version, [level, profile, stored_stamp, graph]) = FORMAT.read_versioned(bytes)?;
    if stored_stamp == IMPORTED {
        return Ok(Stored::Imported(graph));
    }
    let data = match version {
        1 => decoded::<LevelVersion1>(level, "level")?.into(),
        _ => decoded(level, "level")?,
    };
    let level = Level::new(data).map_err(|error| corrupt("level", error))?;
    let profile =
        Profile::from_toml(&String::from_utf8_lossy(profile)).map_err(|error| corrupt("profile", error))?;
    let physics = Physics::new(&level, &profile)?;
    if stored_stamp != stamp() {
        return Ok(Stored::Stale(physics));
    }
    let map = read_graph_section(graph, physics).map_err(|error| corrupt("graph", error))?;
    Ok(Stored::Proven(Box::new(map)))
}

impl Map {
    /// Differs between maps whose areas, links or controllers differ.
    pub fn fingerprint(&self) -> u32 {
        *self.fingerprint.get_or_init(|| crc32fast::hash(&[stamp(), encoded(&self.graph)].concat()))
    }
}
