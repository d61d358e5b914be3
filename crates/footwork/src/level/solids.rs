//! Convex solids laid out for tracing: a tree over their boxes, and their planes in blocks of four.

use std::ops::Range;

use glam::{Vec3, Vec4};

use super::Mask;
use super::data::Solid;
use crate::geometry::{Aabb, BoxTree, Plane};

#[derive(Debug, Clone)]
pub(crate) struct SolidSet {
    entries: Vec<Entry>,
    /// Each entry's bounds again, as vectors.
    boxes: Vec<[Vec4; 2]>,
    blocks: Vec<PlaneBlock>,
    tree: BoxTree,
    pub bounds: Aabb,
}

#[derive(Debug, Clone)]
pub(crate) struct Entry {
    pub bounds: Aabb,
    pub contents: Mask,
    /// The trigger that it belongs to, if its contents say so.
    pub trigger: u32,
    pub material: u32,
    blocks: Range<u32>,
}

/// Four planes. Unused lanes have no normal, and every point is behind them.
#[derive(Debug, Clone)]
struct PlaneBlock {
    normal: [Vec4; 3],
    distance: Vec4,
}

/// A box moving in a straight line.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Sweep {
    from: Vec3,
    to: Vec3,
    half: Vec3,
    /// The box stops this far short of what it hits.
    skin: f32,
}

/// The first thing that a [`Sweep`] met.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Hit {
    pub fraction: f32,
    pub normal: Vec3,
    pub contents: Mask,
    pub material: u32,
    pub mover: Option<u16>,
    pub started_inside: bool,
    /// It was inside one solid all the way.
    pub trapped: bool,
    /// Breaks ties, so that the order of testing does not matter.
    solid: u32,
}

impl Hit {
    pub const NONE: Self = Self {
        fraction: 1.0,
        normal: Vec3::ZERO,
        contents: Mask::NONE,
        material: 0,
        mover: None,
        started_inside: false,
        trapped: false,
        solid: 0,
    };

    pub fn is_clear(&self) -> bool {
        self.fraction >= 1.0 && !self.started_inside
    }

    /// Takes in the result of the same sweep against a mover.
    pub fn merge(&mut self, other: Self, mover: u16) {
        let (started_inside, trapped) =
            (self.started_inside | other.started_inside, self.trapped | other.trapped);
        if other.fraction < self.fraction {
            *self = Self { mover: Some(mover), ..other };
        }
        (self.started_inside, self.trapped) = (started_inside, trapped);
    }
}

impl Sweep {
    pub fn new(from: Vec3, to: Vec3, hull: Aabb, skin: f32) -> Self {
        Self { from: from + hull.centre(), to: to + hull.centre(), half: hull.size() * 0.5, skin }
    }

    pub fn shifted(self, by: Vec3) -> Self {
        Self { from: self.from + by, to: self.to + by, ..self }
    }

    /// Shortens `hit` if the sweep meets a loose box sooner. One that it starts inside does not stop it.
    pub fn against_box(&self, bounds: Aabb, hit: &mut Hit) {
        let (from, to) = (self.from.extend(0.0), self.to.extend(0.0));
        let (min, max) = ((bounds.min - self.half).extend(-1.0), (bounds.max + self.half).extend(1.0));
        let mut crossing = Crossing::new(self.skin);
        if crossing.add(min - from, min - to) && crossing.add(from - max, to - max) && crossing.starts_outside
        {
            let (enter, lane) = (crossing.enter.max_element(), crossing.enter.max_position());
            if (0.0..hit.fraction).contains(&enter) && enter <= crossing.leave.min_element() + 1e-6 {
                let normal = Vec3::AXES[lane] * if crossing.enter_block[lane] == 0.0 { -1.0 } else { 1.0 };
                *hit =
                    Hit { fraction: enter, normal, contents: Mask::SOLID, material: 0, mover: None, ..*hit };
            }
        }
    }

    /// Holds every solid that the sweep could hit.
    pub fn bounds(&self) -> Aabb {
        Aabb::new(self.from, self.to).padded(self.reach())
    }

    fn reach(&self) -> Vec3 {
        self.half + self.skin * 2.0 + self.rounding()
    }

    /// More than the error in an end's height over a plane.
    fn rounding(&self) -> f32 {
        self.from.abs().max(self.to.abs()).max_element() * 1e-6
    }
}

impl SolidSet {
    pub fn new(solids: &[Solid]) -> Self {
        let (mut entries, mut blocks) =
            (Vec::with_capacity(solids.len()), Vec::with_capacity(solids.len() * 2));
        for Solid { piece, contents, trigger, material } in solids {
            let Some(convex) = piece.convex() else { continue };
            let first = blocks.len() as u32;
            blocks.extend(convex.planes.chunks(4).map(PlaneBlock::new));
            entries.push(Entry {
                bounds: convex.bounds,
                contents: *contents,
                trigger: *trigger,
                material: *material,
                blocks: first..blocks.len() as u32,
            });
        }
        let bounds = || entries.iter().map(|entry| entry.bounds);
        Self {
            tree: BoxTree::new(bounds()),
            bounds: Aabb::of_boxes(bounds()),
            boxes: bounds().map(as_vectors).collect(),
            entries,
            blocks,
        }
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn entry(&self, solid: u32) -> &Entry {
        &self.entries[solid as usize]
    }

    /// The slanted planes of a solid.
    pub fn planes(&self, solid: u32) -> impl Iterator<Item = Plane> + '_ {
        let lanes =
            self.blocks_of(self.entry(solid)).iter().flat_map(|block| (0..4).map(|lane| block.plane(lane)));
        lanes.take_while(|plane| plane.normal != Vec3::ZERO)
    }

    fn blocks_of(&self, entry: &Entry) -> &[PlaneBlock] {
        &self.blocks[entry.blocks.start as usize..entry.blocks.end as usize]
    }

    /// Visits the solids whose boxes touch `region`.
    #[inline]
    pub fn near(&self, region: Aabb, mut visit: impl FnMut(u32, &Entry)) {
        self.tree.overlapping(region, |solid| visit(solid, self.entry(solid)));
    }

    pub fn sweep(&self, sweep: &Sweep, mask: Mask) -> Hit {
        let mut hit = Hit::NONE;
        self.tree.along(sweep.from, sweep.to - sweep.from, sweep.reach(), |solid| {
            if self.entry(solid).contents.has(mask) {
                self.sweep_one(solid, sweep, &mut hit);
            }
            hit.fraction
        });
        hit
    }

    /// The same among a short list of solids.
    #[inline]
    pub fn sweep_among(&self, solids: &[u32], sweep: &Sweep) -> Hit {
        let ([low, high], mut hit) = (as_vectors(sweep.bounds()), Hit::NONE);
        for solids in solids.chunks(u64::BITS as usize) {
            // Gathering bits takes no branch, where a branch for each solid would often be mispredicted.
            let mut near = solids.iter().rev().fold(0_u64, |near, &solid| {
                let [min, max] = self.boxes[solid as usize];
                near << 1 | u64::from((min.cmple(high) & max.cmpge(low)).all())
            });
            while near != 0 {
                self.sweep_one(solids[near.trailing_zeros() as usize], sweep, &mut hit);
                near &= near - 1;
            }
        }
        hit
    }

    /// Whether a sweep meets anything. It is quicker than finding what it meets first.
    pub fn blocks(&self, sweep: &Sweep, mask: Mask) -> bool {
        let mut hit = Hit::NONE;
        self.tree.along(sweep.from, sweep.to - sweep.from, sweep.reach(), |solid| {
            if hit.is_clear() && self.entry(solid).contents.has(mask) {
                self.sweep_one(solid, sweep, &mut hit);
            }
            if hit.is_clear() { 1.0 } else { -1.0 }
        });
        !hit.is_clear()
    }

    /// Whether `region` overlaps a solid. Touching is not overlapping.
    pub fn overlaps(&self, solid: u32, region: Aabb) -> bool {
        let entry = self.entry(solid);
        let (centre, half) = (region.centre(), region.size() * 0.5);
        entry.bounds.min.cmplt(region.max).all()
            && entry.bounds.max.cmpgt(region.min).all()
            && self.blocks_of(entry).iter().all(|block| block.project(centre).cmplt(block.grown(half)).all())
    }

    /// Whether a solid holds `point`, its surface included.
    pub fn holds(&self, solid: u32, point: Vec3) -> bool {
        let entry = self.entry(solid);
        entry.bounds.contains(point)
            && self.blocks_of(entry).iter().all(|block| block.project(point).cmple(block.distance).all())
    }

    pub fn any_overlaps(&self, region: Aabb, mask: Mask) -> bool {
        let mut found = false;
        self.near(region, |solid, entry| {
            found = found || entry.contents.has(mask) && self.overlaps(solid, region)
        });
        found
    }

    /// Shortens `hit` if the sweep meets this solid sooner.
    #[inline]
    pub fn sweep_one(&self, solid: u32, sweep: &Sweep, hit: &mut Hit) {
        if sweep.half == Vec3::ZERO {
            self.cross::<true>(solid, sweep, hit);
        } else {
            self.cross::<false>(solid, sweep, hit);
        }
    }

    /// A box overlaps both sides of a seam between solids, but a ray would only touch each, so it needs more care.
    #[inline]
    fn cross<const IS_RAY: bool>(&self, solid: u32, sweep: &Sweep, hit: &mut Hit) {
        let entry = self.entry(solid);
        let (from, to) = (sweep.from.extend(0.0), sweep.to.extend(0.0));
        let ([min, max], half) = (self.boxes[solid as usize], sweep.half.extend(1.0));
        let (min, max) = (min - half, max + half);
        let mut crossing = Crossing::new(sweep.skin);
        let mut grazes = false;
        let mut add = |mut start: Vec4, mut end: Vec4, upward: Vec4| {
            if IS_RAY {
                // A ray that lies in a plane counts as behind it, unless the plane is a floor.
                // The cap leaves out unused lanes, which every point is 1 behind.
                let in_plane = start.abs().max(end.abs()).cmple(Vec4::splat(sweep.rounding().min(0.5)));
                let behind = in_plane & upward.cmplt(Vec4::splat(0.5));
                grazes |= behind.any();
                [start, end] = [start, end].map(|height| Vec4::select(behind, Vec4::NEG_ONE, height));
            }
            crossing.add(start, end)
        };
        if !add(min - from, min - to, Vec4::NEG_Z) || !add(from - max, to - max, Vec4::Z) {
            return;
        }
        let blocks = self.blocks_of(entry);
        for block in blocks {
            let distance = block.grown(sweep.half);
            if !add(block.project(sweep.from) - distance, block.project(sweep.to) - distance, block.normal[2])
            {
                return;
            }
        }
        if !crossing.starts_outside {
            if grazes {
                return;
            }
            hit.started_inside = true;
            if !crossing.ends_outside {
                *hit = Hit {
                    fraction: 0.0,
                    trapped: true,
                    started_inside: true,
                    contents: entry.contents,
                    ..Hit::NONE
                };
            }
            return;
        }
        let enter = crossing.enter.max_element();
        let sooner = enter < hit.fraction || (enter == hit.fraction && solid < hit.solid);
        let slack = if IS_RAY { sweep.rounding() / sweep.from.distance(sweep.to) } else { 0.0 };
        if sooner && enter >= 0.0 && enter <= crossing.leave.min_element() + slack.max(1e-6) {
            let lane = crossing.enter.max_position();
            hit.normal = match crossing.enter_block[lane] as usize {
                0 => Vec3::ZERO - Vec3::AXES[lane],
                1 => Vec3::AXES[lane],
                block => blocks[block - 2].plane(lane).normal,
            };
            (hit.fraction, hit.contents, hit.material, hit.solid) =
                (enter, entry.contents, entry.material, solid);
        }
    }
}

#[inline]
fn as_vectors(bounds: Aabb) -> [Vec4; 2] {
    [bounds.min.extend(0.0), bounds.max.extend(0.0)]
}

/// The part of a segment that is behind every plane seen so far, lane by lane.
struct Crossing {
    skin: Vec4,
    enter: Vec4,
    enter_block: Vec4,
    leave: Vec4,
    block: f32,
    starts_outside: bool,
    ends_outside: bool,
}

impl Crossing {
    #[inline]
    fn new(skin: f32) -> Self {
        Self {
            skin: Vec4::splat(skin),
            enter: Vec4::NEG_ONE,
            enter_block: Vec4::ZERO,
            leave: Vec4::ONE,
            block: 0.0,
            starts_outside: false,
            ends_outside: false,
        }
    }

    /// Takes the heights of the segment's ends over four planes. False if one of them keeps it clear.
    #[inline]
    fn add(&mut self, start: Vec4, end: Vec4) -> bool {
        let (starts_out, ends_out) = (start.cmpge(Vec4::ZERO), end.cmpge(Vec4::ZERO));
        if (starts_out & end.cmpge(start.min(self.skin))).any() {
            return false;
        }
        if (starts_out | ends_out).any() {
            let share = (start + Vec4::select(starts_out, -self.skin, self.skin)) / (start - end);
            let entered = share.max(Vec4::ZERO);
            let later = starts_out & entered.cmpgt(self.enter);
            self.enter = Vec4::select(later, entered, self.enter);
            self.enter_block = Vec4::select(later, Vec4::splat(self.block), self.enter_block);
            self.leave = Vec4::select(ends_out & !starts_out, self.leave.min(share), self.leave);
            self.starts_outside |= starts_out.any();
            self.ends_outside |= ends_out.any();
        }
        self.block += 1.0;
        true
    }
}

impl PlaneBlock {
    fn new(planes: &[Plane]) -> Self {
        const UNUSED: Plane = Plane { normal: Vec3::ZERO, distance: 1.0 };
        let [a, b, c, d] = [0, 1, 2, 3].map(|lane| planes.get(lane).unwrap_or(&UNUSED));
        let across = |part: fn(&Plane) -> f32| Vec4::new(part(a), part(b), part(c), part(d));
        Self {
            normal: [across(|p| p.normal.x), across(|p| p.normal.y), across(|p| p.normal.z)],
            distance: across(|p| p.distance),
        }
    }

    fn plane(&self, lane: usize) -> Plane {
        Plane { normal: Vec3::from_array(self.normal.map(|axis| axis[lane])), distance: self.distance[lane] }
    }

    #[inline]
    fn project(&self, point: Vec3) -> Vec4 {
        self.normal[0] * point.x + self.normal[1] * point.y + self.normal[2] * point.z
    }

    #[inline]
    fn grown(&self, half: Vec3) -> Vec4 {
        let [x, y, z] = self.normal.map(Vec4::abs);
        self.distance + (x * half.x + y * half.y + z * half.z)
    }
}
