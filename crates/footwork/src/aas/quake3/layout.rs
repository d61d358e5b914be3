//! A Quake III `.aas` file as it is laid out: a header, and fourteen lumps of little-endian records. Nothing here
//! knows what the numbers mean.

use glam::Vec3;

use crate::error::{Error, Result, ensure};

pub(crate) const MAGIC: &[u8; 4] = b"EAAS";
const HEADER_BYTES: usize = 124;
/// In version 5, the header is scrambled from here on.
const SCRAMBLED_FROM: usize = 8;

/// Something of a fixed size in the file.
trait Record {
    const BYTES: usize;

    /// Takes one from the front of `bytes`, which are enough.
    fn take(bytes: &mut &[u8]) -> Self;

    fn put(&self, bytes: &mut Vec<u8>);
}

macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl Record for $number {
            const BYTES: usize = size_of::<Self>();

            fn take(bytes: &mut &[u8]) -> Self {
                let (first, rest) = bytes.split_first_chunk().expect("a lump holds whole records");
                *bytes = rest;
                Self::from_le_bytes(*first)
            }

            fn put(&self, bytes: &mut Vec<u8>) {
                bytes.extend(self.to_le_bytes());
            }
        }
    )*};
}
numbers!(i32, u32, u16, f32);

impl<T: Record, const COUNT: usize> Record for [T; COUNT] {
    const BYTES: usize = T::BYTES * COUNT;

    fn take(bytes: &mut &[u8]) -> Self {
        std::array::from_fn(|_| T::take(bytes))
    }

    fn put(&self, bytes: &mut Vec<u8>) {
        self.iter().for_each(|item| item.put(bytes));
    }
}

impl Record for Vec3 {
    const BYTES: usize = 12;

    fn take(bytes: &mut &[u8]) -> Self {
        Self::from_array(Record::take(bytes))
    }

    fn put(&self, bytes: &mut Vec<u8>) {
        self.to_array().put(bytes);
    }
}

/// Declares records whose fields follow one another with no padding.
macro_rules! records {
    ($($(#[$doc:meta])* $name:ident { $($field:ident: $type:ty),* })*) => {$(
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, Default, PartialEq)]
        pub(crate) struct $name {
            $(pub $field: $type),*
        }

        impl Record for $name {
            const BYTES: usize = 0 $(+ <$type>::BYTES)*;

            fn take(bytes: &mut &[u8]) -> Self {
                Self { $($field: Record::take(bytes)),* }
            }

            fn put(&self, bytes: &mut Vec<u8>) {
                $(self.$field.put(bytes);)*
            }
        }
    )*};
}

records! {
    /// Where a lump is, in bytes.
    Span { offset: u32, length: u32 }
    /// The body's box in one posture.
    BodyBox { presence: u32, flags: u32, min: Vec3, max: Vec3 }
    Plane { normal: Vec3, distance: f32, axis: i32 }
    Face { plane: i32, flags: u32, edge_count: i32, first_edge: i32, front_area: i32, back_area: i32 }
    Area { number: i32, face_count: i32, first_face: i32, min: Vec3, max: Vec3, centre: Vec3 }
    AreaSettings {
        contents: u32, flags: u32, presence: u32, cluster: i32, number_in_cluster: i32, link_count: i32,
        first_link: i32
    }
    /// Lifts, pads and platforms keep other things than indices in `face` and `edge`.
    Link { area: i32, face: i32, edge: i32, start: Vec3, end: Vec3, travel: u32, centiseconds: u16, padding: u16 }
    Node { plane: i32, children: [i32; 2] }
    Portal { area: i32, clusters: [i32; 2], numbers_in_clusters: [i32; 2] }
    Cluster { area_count: i32, reachable_area_count: i32, portal_count: i32, first_portal: i32 }
}

/// The lumps are in the file's order.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct File {
    pub bsp_checksum: u32,
    pub boxes: Vec<BodyBox>,
    pub vertices: Vec<Vec3>,
    pub planes: Vec<Plane>,
    pub edges: Vec<[i32; 2]>,
    pub edge_index: Vec<i32>,
    pub faces: Vec<Face>,
    pub face_index: Vec<i32>,
    pub areas: Vec<Area>,
    pub settings: Vec<AreaSettings>,
    pub links: Vec<Link>,
    pub nodes: Vec<Node>,
    pub portals: Vec<Portal>,
    pub portal_index: Vec<i32>,
    pub clusters: Vec<Cluster>,
}

impl File {
    pub fn read(bytes: &[u8]) -> Result<Self> {
        let header = bytes.first_chunk::<HEADER_BYTES>();
        let mut header = *header.ok_or_else(|| Error::new("is truncated: it ends inside its header"))?;
        let version = i32::take(&mut &header[MAGIC.len()..]);
        ensure!(
            matches!(version, 4 | 5),
            "is a version {version} Quake III .aas file, and footwork reads versions 4 and 5"
        );
        if version == 5 {
            scramble(&mut header);
        }
        let table = &mut &header[SCRAMBLED_FROM..];
        Ok(Self {
            bsp_checksum: u32::take(table),
            boxes: lump(bytes, table, "boxes")?,
            vertices: lump(bytes, table, "vertices")?,
            planes: lump(bytes, table, "planes")?,
            edges: lump(bytes, table, "edges")?,
            edge_index: lump(bytes, table, "edge indices")?,
            faces: lump(bytes, table, "faces")?,
            face_index: lump(bytes, table, "face indices")?,
            areas: lump(bytes, table, "areas")?,
            settings: lump(bytes, table, "area settings")?,
            links: lump(bytes, table, "links")?,
            nodes: lump(bytes, table, "nodes")?,
            portals: lump(bytes, table, "portals")?,
            portal_index: lump(bytes, table, "portal indices")?,
            clusters: lump(bytes, table, "clusters")?,
        })
    }

    /// As version 5.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (mut header, mut bytes) = (MAGIC.to_vec(), vec![0; HEADER_BYTES]);
        [5, self.bsp_checksum].put(&mut header);
        let (table, file) = (&mut header, &mut bytes);
        put_lump(&self.boxes, table, file);
        put_lump(&self.vertices, table, file);
        put_lump(&self.planes, table, file);
        put_lump(&self.edges, table, file);
        put_lump(&self.edge_index, table, file);
        put_lump(&self.faces, table, file);
        put_lump(&self.face_index, table, file);
        put_lump(&self.areas, table, file);
        put_lump(&self.settings, table, file);
        put_lump(&self.links, table, file);
        put_lump(&self.nodes, table, file);
        put_lump(&self.portals, table, file);
        put_lump(&self.portal_index, table, file);
        put_lump(&self.clusters, table, file);
        bytes[..HEADER_BYTES].copy_from_slice(&header);
        scramble(bytes.first_chunk_mut().expect("it starts with its header"));
        bytes
    }
}

fn put_lump<T: Record>(records: &[T], table: &mut Vec<u8>, file: &mut Vec<u8>) {
    Span { offset: file.len() as u32, length: (records.len() * T::BYTES) as u32 }.put(table);
    records.iter().for_each(|record| record.put(file));
}

/// It is its own inverse.
fn scramble(header: &mut [u8; HEADER_BYTES]) {
    header[SCRAMBLED_FROM..]
        .iter_mut()
        .zip(0_u8..)
        .for_each(|(byte, index)| *byte ^= index.wrapping_mul(119));
}

/// The lump that is next in the header's table.
fn lump<T: Record>(file: &[u8], table: &mut &[u8], name: &str) -> Result<Vec<T>> {
    let Span { offset, length } = Span::take(table);
    let bytes = file.get(offset as usize..).and_then(|rest| rest.get(..length as usize));
    let bytes = bytes.or((length == 0).then_some(&[])).ok_or_else(|| {
        Error::new(format_args!("is truncated or corrupt: its {name} lie past its end, at byte {offset}"))
    })?;
    ensure!(
        bytes.len().is_multiple_of(T::BYTES),
        "is corrupt: its {name} take {length} bytes, which is no multiple of {}",
        T::BYTES
    );
    Ok(bytes.chunks_exact(T::BYTES).map(|mut record| T::take(&mut record)).collect())
}

pub(crate) mod presence {
    pub const STANDING: u32 = 2;
    pub const CROUCHING: u32 = 4;
}

pub(crate) mod area_flags {
    pub const GROUNDED: u32 = 1;
    pub const LIQUID: u32 = 4;
    pub const DISABLED: u32 = 8;
}

pub(crate) mod contents {
    pub const WATER: u32 = 1;
    pub const LAVA: u32 = 2;
    pub const SLIME: u32 = 4;
    pub const CLUSTER_PORTAL: u32 = 8;
    pub const TELEPORTER: u32 = 64;
    pub const JUMP_PAD: u32 = 128;
    pub const DO_NOT_ENTER: u32 = 256;
    pub const MOVER: u32 = 1024;
    /// The number of a mover's model is kept above this bit.
    pub const MODEL_SHIFT: u32 = 24;
    pub const ONE_TEAM_ONLY: u32 = 2048 | 4096;
}

/// Values of [`Link::travel`]. One with a higher bit set is for one team only.
pub(crate) mod travel {
    pub const WALK: u32 = 2;
    pub const CROUCH: u32 = 3;
    pub const BARRIER_JUMP: u32 = 4;
    pub const JUMP: u32 = 5;
    pub const LADDER: u32 = 6;
    pub const WALK_OFF_LEDGE: u32 = 7;
    pub const SWIM: u32 = 8;
    pub const WATER_JUMP: u32 = 9;
    pub const TELEPORT: u32 = 10;
    pub const ELEVATOR: u32 = 11;
    pub const JUMP_PAD: u32 = 18;
    pub const BOBBING_PLATFORM: u32 = 19;
}
