//! Ids for a level's fixed solids, and ways to find them.

use std::ops::Range;

use glam::Vec3;

use super::data::Solid;
use super::{Contents, Hit, Level, Mask, Sweep};
use crate::geometry::Aabb;

/// Names a fixed solid of a [`Level`], and of every level that is [edited](Level::edit) from it. That is a shape
/// that an edit added, or else one brush or triangle.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SolidId {
    pub(super) family: u32,
    pub(super) number: u32,
}

impl SolidId {
    /// The id as a number, for a script or another language.
    pub fn to_bits(self) -> u64 {
        u64::from(self.family) << 32 | u64::from(self.number)
    }

    /// The id that gave this number. A level refuses one that is not its own.
    pub fn from_bits(bits: u64) -> Self {
        Self { family: (bits >> 32) as u32, number: bits as u32 }
    }
}

/// What an edited level calls its solids. Any other level numbers them in order.
#[derive(Debug)]
pub(super) struct Names {
    /// The fingerprint of the level that the edits began with.
    pub family: u32,
    /// One a piece, in rising order.
    pub numbers: Vec<u32>,
    pub next_number: u32,
}

impl Level {
    /// The solids that have any of `contents` and reach into the box between two opposite corners, in order.
    /// Those that only touch it are left out, and so are movers.
    pub fn solids_in(
        &self,
        corner: impl Into<Vec3>,
        opposite: impl Into<Vec3>,
        contents: &[Contents],
    ) -> Vec<SolidId> {
        let (corner, opposite) = (corner.into(), opposite.into());
        if !(corner - opposite).is_finite() {
            return Vec::new();
        }
        let region = self.frame().box_inward(corner, opposite);
        self.solids_where(region, contents, |entry| self.0.fixed.overlaps(entry, region))
    }

    /// The solid that stops the same [`trace_ray`](Self::trace_ray).
    pub fn solid_on_ray(
        &self,
        from: impl Into<Vec3>,
        to: impl Into<Vec3>,
        contents: &[Contents],
    ) -> Option<SolidId> {
        let (from, to, frame) = (from.into(), to.into(), self.frame());
        let first = self.trace_ray(from, to, contents)?;
        let sweep = Sweep::new(frame.inward(from), frame.inward(to), Aabb::at(Vec3::ZERO), 0.0);
        let stops_it = |entry: u32| {
            let mut hit = Hit::NONE;
            self.0.fixed.sweep_one(entry, &sweep, &mut hit);
            hit.started_inside || hit.fraction <= first.fraction
        };
        let around =
            Aabb::at(frame.inward(first.position)).padded(Vec3::splat(from.distance(to) * 1e-4 + 0.1));
        self.solids_where(around, contents, stops_it).first().copied()
    }

    /// The least and greatest corners of a solid's box. `None` if the level does not have it.
    pub fn solid_bounds(&self, solid: SolidId) -> Option<(Vec3, Vec3)> {
        let boxes = self.pieces_of(solid)?.iter().map(|solid| solid.piece.bounds());
        Some(self.frame().box_outward(Aabb::of_boxes(boxes)))
    }

    fn solids_where(&self, region: Aabb, contents: &[Contents], test: impl Fn(u32) -> bool) -> Vec<SolidId> {
        let (mask, mut solids) = (Mask::of(contents), Vec::new());
        self.0.fixed.near(region, |index, entry| {
            if entry.contents.has(mask) && !entry.contents.has(Mask::TRIGGER) && test(index) {
                solids.push(self.solid_id(self.number_at(self.piece_of_entry(index))));
            }
        });
        solids.sort_unstable();
        solids.dedup();
        solids
    }

    /// A triangle with no area has no entry.
    fn piece_of_entry(&self, entry: u32) -> usize {
        let solids = &self.0.data.solids;
        if solids.len() == self.0.fixed.entries().len() {
            return entry as usize;
        }
        let pieces =
            || (0..solids.len() as u32).filter(|&index| solids[index as usize].piece.convex().is_some());
        self.0.entry_pieces.get_or_init(|| pieces().collect())[entry as usize] as usize
    }

    pub(super) fn family(&self) -> u32 {
        self.0.names.as_ref().map_or_else(|| self.fingerprint(), |names| names.family)
    }

    pub(super) fn solid_id(&self, number: u32) -> SolidId {
        SolidId { family: self.family(), number }
    }

    pub(super) fn next_number(&self) -> u32 {
        self.0.names.as_ref().map_or(self.0.data.solids.len() as u32, |names| names.next_number)
    }

    pub(super) fn number_at(&self, piece: usize) -> u32 {
        self.0.names.as_ref().map_or(piece as u32, |names| names.numbers[piece])
    }

    /// Where the pieces of a solid are, or would be.
    pub(super) fn span_of(&self, number: u32) -> Range<usize> {
        let count = self.0.data.solids.len();
        match &self.0.names {
            Some(Names { numbers, .. }) => {
                numbers.partition_point(|&other| other < number)
                    ..numbers.partition_point(|&other| other <= number)
            }
            None => count.min(number as usize)..count.min((number as usize).saturating_add(1)),
        }
    }

    pub(super) fn pieces_of(&self, solid: SolidId) -> Option<&[Solid]> {
        let pieces = &self.0.data.solids[self.span_of(solid.number)];
        let is_editable = pieces.first().is_some_and(|first| !first.contents.has(Mask::TRIGGER));
        (is_editable && solid.family == self.family()).then_some(pieces)
    }
}
