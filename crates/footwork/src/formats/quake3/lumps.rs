//! The tables of a Quake III `.bsp` file, read with every index checked.

use std::ops::Range;

use glam::Vec3;

use crate::error::{Error, Result, ensure};

const VERSION: i32 = 46;
const LUMP_COUNT: usize = 17;
const HEADER_BYTES: usize = 8 + 8 * LUMP_COUNT;

pub(super) struct Lumps<'a> {
    pub entities: &'a [u8],
    pub shaders: Table<'a>,
    pub planes: Table<'a>,
    pub nodes: Table<'a>,
    pub leaves: Table<'a>,
    pub models: Table<'a>,
    pub brushes: Table<'a>,
    pub sides: Table<'a>,
    pub vertices: Table<'a>,
    pub surfaces: Table<'a>,
}

#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    name: &'static str,
    bytes: &'a [u8],
    row_bytes: usize,
}

/// One row of a table, as 32-bit words.
#[derive(Clone, Copy)]
pub(super) struct Row<'a>(&'a [u8]);

impl<'a> Lumps<'a> {
    pub fn new(file: &'a [u8]) -> Result<Self> {
        ensure!(file.len() >= 8, "is truncated: it ends within its header");
        let version = Row(file).int(1);
        ensure!(
            version == VERSION,
            "is a version {version} .bsp, and only version {VERSION} (Quake III) is read"
        );
        ensure!(file.len() >= HEADER_BYTES, "is truncated: it ends within its header");
        let lump = |index: usize| {
            let (start, length) = (Row(file).int(2 + 2 * index), Row(file).int(3 + 2 * index));
            ensure!(start >= 0 && length >= 0, "is corrupt: lump {index} has a negative place or size");
            let (end, size) = (start as usize + length as usize, file.len());
            ensure!(
                length == 0 || end <= size,
                "is truncated or corrupt: lump {index} ends at byte {end} of {size}"
            );
            Ok(file.get(start as usize..end).unwrap_or_default())
        };
        (0..LUMP_COUNT).try_for_each(|index| lump(index).map(drop))?;
        let table = |index: usize, name: &'static str, row_bytes: usize| {
            let bytes = lump(index)?;
            ensure!(
                bytes.len() % row_bytes == 0,
                "is corrupt: its {name} lump is not a whole number of rows"
            );
            Ok(Table { name, bytes, row_bytes })
        };
        Ok(Self {
            entities: lump(0)?,
            shaders: table(1, "shader", 72)?,
            planes: table(2, "plane", 16)?,
            nodes: table(3, "node", 36)?,
            leaves: table(4, "leaf", 48)?,
            models: table(7, "model", 40)?,
            brushes: table(8, "brush", 12)?,
            sides: table(9, "brush side", 8)?,
            vertices: table(10, "vertex", 44)?,
            surfaces: table(13, "surface", 104)?,
        })
    }
}

impl<'a> Table<'a> {
    pub fn len(self) -> usize {
        self.bytes.len() / self.row_bytes
    }

    pub fn row(self, index: i32) -> Result<Row<'a>> {
        let start = self.range(index, 1)?.start as usize * self.row_bytes;
        Ok(Row(&self.bytes[start..start + self.row_bytes]))
    }

    pub fn range(self, first: i32, count: i32) -> Result<Range<i32>> {
        let end =
            first.checked_add(count).filter(|&end| first >= 0 && count >= 0 && end as usize <= self.len());
        match end {
            _ if count == 0 => Ok(0..0),
            Some(end) => Ok(first..end),
            None => {
                let (name, rows) = (self.name, self.len());
                Err(Error::new(format_args!("it uses {count} from {name} {first}, but there are {rows}")))
            }
        }
    }
}

impl Row<'_> {
    fn word(self, index: usize) -> [u8; 4] {
        [0, 1, 2, 3].map(|byte| self.0[4 * index + byte])
    }

    pub fn int(self, index: usize) -> i32 {
        i32::from_le_bytes(self.word(index))
    }

    pub fn float(self, index: usize) -> f32 {
        f32::from_le_bytes(self.word(index))
    }

    pub fn vector(self, index: usize) -> Vec3 {
        Vec3::new(self.float(index), self.float(index + 1), self.float(index + 2))
    }
}
