//! A reader of the format that shares no code with the library's.

use std::collections::BTreeSet;
use std::fs;

use footwork::{AasExport, CompileOptions, Error, ReadOptions, Vec3};

use crate::bsp_writer::Bsp;

pub struct Area {
    pub min: Vec3,
    pub max: Vec3,
    pub contents: i32,
    pub flags: i32,
    pub presence: i32,
    pub cluster: i32,
    pub number_in_cluster: i32,
    pub links: Vec<Link>,
}

#[derive(Debug, Clone, Copy)]
pub struct Link {
    pub to: usize,
    pub face: i32,
    pub edge: i32,
    pub start: Vec3,
    pub end: Vec3,
    pub travel: i32,
    pub time: i32,
}

pub struct File {
    pub export: AasExport,
    pub planes: Vec<(Vec3, f32)>,
    pub areas: Vec<Area>,
    pub nodes: Vec<Vec<i32>>,
    pub portals: Vec<Vec<i32>>,
    pub portal_index: Vec<i32>,
    pub clusters: Vec<Vec<i32>>,
}

pub fn export(level: &[u8], threads: usize) -> Result<AasExport, Error> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.bsp");
    fs::write(&path, level).unwrap();
    AasExport::of_level(path, &ReadOptions::default(), CompileOptions::default().threads(threads))
}

fn words(bytes: &[u8]) -> Vec<i32> {
    bytes.as_chunks().0.iter().map(|&word| i32::from_le_bytes(word)).collect()
}

fn vector(row: &[i32]) -> Vec3 {
    Vec3::from([0, 1, 2].map(|axis| f32::from_bits(row[axis] as u32)))
}

impl File {
    pub fn of(bsp: &Bsp) -> Self {
        let export = export(&bsp.bytes(), 1).unwrap();
        let bytes = &export.bytes;
        assert_eq!(&bytes[..8], b"EAAS\x05\0\0\0");
        let table = words(&(0..116).map(|k| bytes[8 + k] ^ (119 * k) as u8).collect::<Vec<_>>());
        let lump = |index: usize, row_words: usize| -> Vec<Vec<i32>> {
            let (start, length) = (table[1 + 2 * index] as usize, table[2 + 2 * index] as usize);
            assert_eq!(length % (row_words * 4), 0);
            words(&bytes[start..start + length]).chunks(row_words).map(<[i32]>::to_vec).collect()
        };
        let link = |row: &Vec<i32>| Link {
            to: row[0] as usize,
            face: row[1],
            edge: row[2],
            start: vector(&row[3..]),
            end: vector(&row[6..]),
            travel: row[9],
            time: row[10],
        };
        let links: Vec<Link> = lump(9, 11).iter().map(link).collect();
        let area = |(shape, settings): (Vec<i32>, Vec<i32>)| Area {
            min: vector(&shape[3..]),
            max: vector(&shape[6..]),
            contents: settings[0],
            flags: settings[1],
            presence: settings[2],
            cluster: settings[3],
            number_in_cluster: settings[4],
            links: links[settings[6] as usize..][..settings[5] as usize].to_vec(),
        };
        Self {
            planes: lump(2, 5).iter().map(|row| (vector(row), f32::from_bits(row[3] as u32))).collect(),
            areas: lump(7, 12).into_iter().zip(lump(8, 7)).map(area).collect(),
            nodes: lump(10, 3),
            portals: lump(11, 5),
            portal_index: lump(12, 1).concat(),
            clusters: lump(13, 4),
            export,
        }
    }

    /// 0 in solid.
    pub fn area_at(&self, point: impl Into<Vec3>) -> usize {
        let (point, mut node) = (point.into(), 1);
        while node > 0 {
            let row = &self.nodes[node as usize];
            let (normal, distance) = self.planes[row[0] as usize];
            node = if normal.dot(point) > distance { row[1] } else { row[2] };
        }
        -node as usize
    }

    pub fn at(&self, point: [f32; 3]) -> &Area {
        &self.areas[self.area_at(point)]
    }

    pub fn links(&self, travel: i32) -> Vec<Link> {
        self.areas.iter().flat_map(|area| &area.links).copied().filter(|link| link.travel == travel).collect()
    }

    /// Whether links of these travel types, and walks, lead from one point to another.
    pub fn leads(&self, from: [f32; 3], to: [f32; 3], travels: &[i32]) -> bool {
        let (mut seen, mut pending) = (BTreeSet::new(), vec![self.area_at(from)]);
        while let Some(area) = pending.pop() {
            if area != 0 && seen.insert(area) {
                let links = self.areas[area].links.iter();
                pending.extend(
                    links
                        .filter(|link| link.travel == 2 || travels.contains(&link.travel))
                        .map(|link| link.to),
                );
            }
        }
        seen.contains(&self.area_at(to))
    }
}
