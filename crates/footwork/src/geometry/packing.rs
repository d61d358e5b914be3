//! Puts boxes in an order in which those that belong together are together, and splits runs of them.
//!
//! Trees are built at every load and edit. This is several times quicker than weighing splits by surface area, and
//! its trees are as quick to search.

use glam::Vec3;

use super::Aabb;

/// A box's number, under a key. Each four bits of the key say whether the box is large for its cube of space, and
/// which eighth of that cube its centre is in.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Packed(u64);

/// Each byte, with three zeros after every bit.
const SPREAD: [u32; 256] = {
    let (mut table, mut byte) = ([0; 256], 1);
    while byte < 256 {
        table[byte] = table[byte >> 1] << 4 | byte as u32 & 1;
        byte += 1;
    }
    table
};

/// A longer run whose keys are all alike is given finer ones.
const LONGEST_ALIKE: usize = 8;

impl Packed {
    pub fn new(number: u32) -> Self {
        Self(number.into())
    }

    pub fn number(self) -> u32 {
        self.0 as u32
    }

    fn key(self) -> u32 {
        (self.0 >> 32) as u32
    }
}

/// Gives a run new keys, within the cube round its centres, and sorts it.
pub(super) fn sort(run: &mut [Packed], boxes: &[Aabb]) {
    let centres = Aabb::of_points(run.iter().map(|item| boxes[item.number() as usize].centre()));
    let scale = 255.0 / centres.size().max_element().max(1e-9);
    let spread = |value: f32| SPREAD[usize::from(value as u8)];
    for item in run.iter_mut() {
        let bounds = boxes[item.number() as usize];
        let Vec3 { x, y, z } = (bounds.centre() - centres.min) * scale;
        let size = (bounds.size().max_element() * scale * 0.25) as u8;
        let is_large = SPREAD[0xff >> size.leading_zeros()];
        let key = is_large << 3 | spread(x) << 2 | spread(y) << 1 | spread(z);
        item.0 = u64::from(key) << 32 | u64::from(item.number());
    }
    run.sort_unstable();
}

/// Where to cut a sorted run of two or more.
#[inline]
pub(super) fn split(run: &mut [Packed], boxes: &[Aabb]) -> usize {
    let differences = |run: &[Packed]| run[0].key() ^ run[run.len() - 1].key();
    if differences(run) == 0 && run.len() > LONGEST_ALIKE {
        sort(run, boxes);
    }
    match differences(run).checked_ilog2() {
        Some(bit) => run.partition_point(|item| item.key() >> bit & 1 == 0),
        None => run.len() / 2,
    }
}
