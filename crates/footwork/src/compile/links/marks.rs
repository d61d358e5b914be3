//! Sets of areas that mean the same in the maps before and after an edit.

use glam::Vec3;

use crate::geometry::Aabb;
use crate::nav::Map;

/// Stands for an area in any map.
#[derive(Clone, Copy)]
pub(super) struct Mark(Vec3);

/// A Bloom filter within a box: it may hold a mark that was never added.
#[derive(Clone)]
pub(super) struct Marks {
    bounds: Aabb,
    bits: [u64; 16],
}

impl Mark {
    #[inline]
    pub fn of(map: &Map, area: u32) -> Self {
        Self(map.area(area).bounds.centre())
    }

    /// Two words of the filter, and a bit in each.
    #[inline]
    fn bits(self) -> [(usize, u64); 2] {
        // Adding zero makes the two zeros one.
        let [x, y, z] = (self.0 + 0.0).to_array().map(|axis| u64::from(axis.to_bits()));
        let mixed = (x << 32 ^ y).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let hash = (mixed ^ mixed >> 29 ^ z).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        [hash >> 54, hash >> 44 & 1023].map(|bit| (bit as usize / 64, 1 << (bit % 64)))
    }
}

impl Default for Marks {
    fn default() -> Self {
        Self { bounds: Aabb::EMPTY, bits: [0; 16] }
    }
}

impl Marks {
    #[inline]
    pub fn add(&mut self, mark: Mark) {
        self.bounds = self.bounds.including(mark.0);
        mark.bits().into_iter().for_each(|(word, bit)| self.bits[word] |= bit);
    }

    pub fn holds_any(&self, marks: &[Mark]) -> bool {
        let has_bit = |(word, bit): (usize, u64)| self.bits[word] & bit != 0;
        marks.iter().any(|mark| self.bounds.contains(mark.0) && mark.bits().into_iter().all(has_bit))
    }
}
