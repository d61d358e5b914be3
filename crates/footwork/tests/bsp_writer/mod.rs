//! Writes small Quake III `.bsp` files, with only the fields that bear on movement.

use footwork::Vec3;

pub const SOLID: i32 = 0x1;
pub const TRIGGER: i32 = 0x4000_0000;
pub const SURFACE_SLICK: i32 = 0x2;

const ENTITIES: usize = 0;
const SHADERS: usize = 1;
const PLANES: usize = 2;
const NODES: usize = 3;
const LEAVES: usize = 4;
const MODELS: usize = 7;
const BRUSHES: usize = 8;
const SIDES: usize = 9;
const VERTICES: usize = 10;
const SURFACES: usize = 13;

/// Add the world's brushes and patches first: each brush entity after them takes one box as its model.
#[derive(Clone, Default)]
pub struct Bsp {
    /// Each lump's rows.
    lumps: [Vec<Vec<i32>>; 17],
    world_keys: String,
    entities: String,
}

fn words(floats: &[f32]) -> Vec<i32> {
    floats.iter().map(|float| float.to_bits() as i32).collect()
}

/// `pairs` is a list such as "speed=100, origin=0 0 8".
fn keys(pairs: &str) -> String {
    let pairs = pairs.split(", ").filter_map(|pair| pair.split_once('='));
    pairs.map(|(key, value)| format!("\"{key}\" \"{value}\"\n")).collect()
}

impl Bsp {
    pub fn world_keys(&mut self, pairs: &str) -> &mut Self {
        self.world_keys = keys(pairs);
        self
    }

    pub fn cuboid(&mut self, min: [f32; 3], max: [f32; 3], contents: i32) -> &mut Self {
        self.brush(min, max, &[], contents, 0)
    }

    /// A box cut by planes, each given as a normal and a distance.
    pub fn brush(
        &mut self,
        min: [f32; 3],
        max: [f32; 3],
        cuts: &[(Vec3, f32)],
        contents: i32,
        surface: i32,
    ) -> &mut Self {
        let (shader, first_side) = (self.shader(contents, surface), self.count(SIDES));
        let axial = (0..3).flat_map(|axis| [(-Vec3::AXES[axis], -min[axis]), (Vec3::AXES[axis], max[axis])]);
        for (normal, distance) in axial.chain(cuts.iter().copied()) {
            let plane = self.add(PLANES, words(&normal.extend(distance).to_array()), 4);
            self.add(SIDES, vec![plane, shader], 2);
        }
        self.add(BRUSHES, vec![first_side, self.count(SIDES) - first_side, shader], 3);
        self
    }

    pub fn patch(&mut self, rows: [[[f32; 3]; 3]; 3], contents: i32) -> &mut Self {
        let mut surface = vec![self.shader(contents, 0), -1, 2, self.count(VERTICES), 9];
        surface.resize(24, 0);
        surface.extend([3, 3]);
        self.add(SURFACES, surface, 26);
        for point in rows.as_flattened() {
            self.add(VERTICES, words(point), 11);
        }
        self
    }

    pub fn entity(&mut self, class: &str, pairs: &str) -> &mut Self {
        self.entities += &format!("{{\n\"classname\" \"{class}\"\n{}}}\n", keys(pairs));
        self
    }

    /// Models are numbered from 1, in the order of these calls.
    pub fn brush_entity(&mut self, class: &str, pairs: &str, min: [f32; 3], max: [f32; 3]) -> &mut Self {
        let model = [words(&min), words(&max), vec![0, 0, self.count(BRUSHES), 1]].concat();
        let number = self.add(MODELS, model, 10) + 1;
        self.cuboid(min, max, if class.starts_with("trigger_") { TRIGGER } else { SOLID });
        self.entity(class, &format!("model=*{number}, {pairs}"))
    }

    pub fn bytes(&self) -> Vec<u8> {
        let mut whole = self.clone();
        let world_brushes = self.count(BRUSHES) - self.count(MODELS);
        whole.lumps[MODELS].insert(0, vec![0, 0, 0, 0, 0, 0, 0, self.count(SURFACES), 0, world_brushes]);
        // One node, with a leaf that is in play on both sides.
        let plane = whole.add(PLANES, words(&[1.0]), 4);
        whole.add(NODES, vec![plane, -1, -1], 9);
        whole.add(LEAVES, Vec::new(), 12);
        let mut lumps =
            whole.lumps.map(|rows| rows.concat().into_iter().flat_map(i32::to_le_bytes).collect());
        let text = format!("{{\n\"classname\" \"worldspawn\"\n{}}}\n{}\0", self.world_keys, self.entities);
        lumps[ENTITIES] = text.into_bytes();

        let mut file = [*b"IBSP", 46_i32.to_le_bytes()].concat();
        let mut start = 8 + 8 * lumps.len();
        for lump in &lumps {
            file.extend([start, lump.len()].into_iter().flat_map(|number| (number as i32).to_le_bytes()));
            start += lump.len();
        }
        file.extend(lumps.concat());
        file
    }

    fn shader(&mut self, contents: i32, surface: i32) -> i32 {
        self.add(SHADERS, [vec![0; 16], vec![surface, contents]].concat(), 18)
    }

    fn count(&self, lump: usize) -> i32 {
        self.lumps[lump].len() as i32
    }

    /// Pads a row to its length in words, and returns its number.
    fn add(&mut self, lump: usize, mut row: Vec<i32>, length: usize) -> i32 {
        row.resize(length, 0);
        self.lumps[lump].push(row);
        self.count(lump) - 1
    }
}
