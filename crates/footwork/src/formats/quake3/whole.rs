//! A `.bsp` file as a whole, for the export, which needs more of it than a level keeps.

use std::io::Read;
use std::path::Path;

use super::lumps::Lumps;
use super::models::{is_out_of_play, read_brush};
use crate::error::{Result, ensure};
use crate::files::{self, MAX_FILE_BYTES};
use crate::formats::{ReadOptions, archive};
use crate::geometry::{Aabb, Convex};

const START: &[u8] = b"IBSP\x2e\0\0\0";
const DO_NOT_ENTER: i32 = 0x20_0000;

/// The bytes of a Quake III level, from its own file or from an archive.
pub(crate) fn read_bsp(path: &Path, options: &ReadOptions) -> Result<Vec<u8>> {
    let mut magic = [0; 4];
    let is_archive =
        path.is_file() && files::open(path)?.read_exact(&mut magic).is_ok() && archive::recognises(&magic);
    let bytes = match is_archive {
        true => archive::read_map(files::open(path)?, options.map.as_deref())?.1,
        false => files::read(path, MAX_FILE_BYTES)?,
    };
    ensure!(
        bytes.starts_with(START),
        "is not a compiled Quake III level (a version 46 .bsp). An .aas file belongs to one, and holds its checksum"
    );
    ensure!(is_archive || options.map.is_none(), "is not an archive, so no map can be chosen from it");
    Ok(bytes)
}

pub(crate) struct Bsp<'a>(Lumps<'a>);

impl<'a> Bsp<'a> {
    pub fn new(bytes: &'a [u8]) -> Result<Self> {
        Lumps::new(bytes).map(Self)
    }

    /// Whether all of a box is in the walls or beyond them. No part of a level that leaks is beyond its walls.
    pub fn is_out_of_play(&self, region: Aabb) -> bool {
        is_out_of_play(&self.0, region).unwrap_or(false)
    }

    /// The brushes with which the designer keeps bots out.
    pub fn do_not_enter(&self) -> Result<Vec<Convex>> {
        let (lumps, world) = (&self.0, self.0.models.row(0)?);
        let mut brushes = Vec::new();
        for number in lumps.brushes.range(world.int(8), world.int(9))? {
            let brush = lumps.brushes.row(number)?;
            if lumps.shaders.row(brush.int(2))?.int(17) & DO_NOT_ENTER != 0 {
                brushes.extend(
                    read_brush(lumps, brush)?.and_then(|solid| Some(solid.piece.convex()?.into_owned())),
                );
            }
        }
        Ok(brushes)
    }
}
