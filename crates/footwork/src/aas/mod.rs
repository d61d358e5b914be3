//! Maps that other compilers made: the AAS files of Quake III and Doom 3. They hold no solids, so their links are
//! taken on trust.
//!
//! Each format is read into a [`Survey`], which knows nothing of either, and that becomes a map.

mod cells;
mod doom3;
mod graph;
mod links;
pub(crate) mod quake3;
mod shapes;
mod survey;

use std::sync::Arc;

use survey::Survey;

use crate::error::{Result, ensure};
use crate::level::Level;
use crate::level::data::LevelData;
use crate::nav::{Import, Landmarks, Map, Nav};
use crate::world::Physics;

const MAX_BYTES: usize = 256 << 20;

pub(crate) fn recognises(first_bytes: &[u8]) -> bool {
    quake3::recognises(first_bytes) || doom3::recognises(first_bytes)
}

pub(crate) fn read(bytes: &[u8]) -> Result<Nav> {
    ensure!(bytes.len() <= MAX_BYTES, "is larger than the limit of {MAX_BYTES} bytes");
    let survey: Survey = if quake3::recognises(bytes) { quake3::read(bytes)? } else { doom3::read(bytes)? };
    survey.validate()?;
    let level = Level::new(LevelData { notes: survey.notes(), ..LevelData::default() })?;
    let physics = Physics::new(&level, &survey.profile).map_err(|error| error.at("its body"))?;
    let survey = survey.scaled(physics.0.frame.scale);
    let (graph, parts) = graph::build(&survey, &physics)?;
    let mut map = Map::new(physics, graph);
    map.import = Some(Import { bytes: bytes.to_vec(), partition: survey.partition, parts });
    Ok(Nav(Arc::new(map.with_landmarks(Landmarks::new))))
}
