//! The sections of a `.nav` file.

use super::{Graph, Landmarks, Map};
use crate::body::Profile;
use crate::error::{Error, Result};
use crate::level::{Level, LevelVersion1};
use crate::saved::{Format, corrupt, decoded, encoded};
use crate::travel::{CONTROLLERS_VERSION, PROOF_RATES};
use crate::world::{Movement, Physics};

pub(crate) const FORMAT: Format = Format { magic: b"FOOTWORK", version: 2, name: ".nav file" };

/// In place of the stamp, it says that the last section is an AAS file. That outlives any change to a graph's layout.
const IMPORTED: &[u8] = b"AAS";

/// Starts the first line of the profile's section, if a game's movement proved the links. A release that has no
/// movements refuses the line, where it would take a new stamp for a stale one and prove them with its own physics.
const MOVEMENT_KEY: &str = "movement = \"";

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
    let movement = setting.movement_name().map(|name| format!("{MOVEMENT_KEY}{name}\"\n"));
    let profile = (movement.unwrap_or_default() + &setting.given_profile.to_toml()).into_bytes();

    FORMAT.write(&[encoded(&setting.given_level.0.data), profile, stamp(), graph_section(map)])
}

/// The graph, the generations of its links' ids, and then the landmarks.
fn graph_section(map: &Map) -> Vec<u8> {
    // Landmarks that were mended after edits guide less well.
    let fresh = map.landmarks().is_carried_over.then(|| Landmarks::new(map));
    let landmarks = fresh.as_ref().unwrap_or(map.landmarks());
    [encoded(&(&map.graph, &map.lineage.link_generations)), landmarks.to_bytes()].concat()
}

fn read_graph_section(bytes: &[u8], physics: Physics) -> Result<Map> {
    let ((graph, link_generations), rest): ((Graph, _), _) =
        postcard::take_from_bytes(bytes).map_err(Error::new)?;
    graph.validate(&physics.0.given_level.0.data)?;
    let mut map = Map::new(physics, graph);
    map.lineage.link_generations = link_generations;
    let landmarks =
        Landmarks::from_bytes(&map, rest).ok_or_else(|| Error::new("its landmarks do not fit it"))?;
    Ok(map.with_landmarks(|_| landmarks))
}

pub(crate) fn decode<'a>(bytes: &'a [u8], movement: Option<&Movement>) -> Result<Stored<'a>> {
    let (version, [level, profile, stored_stamp, graph]) = FORMAT.read_versioned(bytes)?;
    if stored_stamp == IMPORTED {
        return Ok(Stored::Imported(graph));
    }
    let data = match version {
        1 => decoded::<LevelVersion1>(level, "level")?.into(),
        _ => decoded(level, "level")?,
    };
    let level = Level::new(data).map_err(|error| corrupt("level", error))?;
    let text = String::from_utf8_lossy(profile);
    let named = text.strip_prefix(MOVEMENT_KEY).and_then(|rest| rest.split_once("\"\n"));
    let (proven_with, text) = named.map_or((None, &*text), |(name, rest)| (Some(name), rest));
    let profile = Profile::from_toml(text).map_err(|error| corrupt("profile", error))?;
    if let (Some(name), None) = (proven_with, movement) {
        return Err(Error::new(format_args!(
            "was proven with a game's own movement, {name:?}: read it with that in its `CompileOptions`"
        )));
    }
    let physics = Physics::with_movement(&level, &profile, movement)?;
    if stored_stamp != stamp() || proven_with != physics.0.movement_name() {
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
