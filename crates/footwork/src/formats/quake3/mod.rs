//! Reads Quake III's compiled levels.

mod lumps;
mod models;
pub(super) mod patch;
#[cfg(feature = "aas")]
pub(super) mod whole;

use super::game::{self, Game};
use super::{Source, entities};
use crate::error::Result;
use crate::level::data::LevelData;
use lumps::Lumps;

pub(super) fn recognises(bytes: &[u8]) -> bool {
    bytes.starts_with(b"IBSP")
}

pub(super) fn read(source: &Source) -> Result<LevelData> {
    let lumps = Lumps::new(source.bytes)?;
    game::assemble(Game::Quake3, entities::parse(lumps.entities)?, models::read_all(&lumps)?)
}
