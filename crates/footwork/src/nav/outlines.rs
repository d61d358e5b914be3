//! Each ground area's sides, and the edges that lead out of it, laid out to be tested four at a time.

use std::ops::Range;

use glam::{Vec2, Vec4};

use super::{Graph, Link, Way};
use crate::geometry::flat;

/// A point that is all but over an area is well within this of its box, unless the area is a needle.
const MARGIN: f32 = 2.0;

#[derive(Debug)]
pub(super) struct Outlines {
    heads: Vec<Head>,
    blocks: Vec<Block>,
}

#[derive(Debug)]
struct Head {
    /// The least X and Y of its box, and the greatest negated.
    bounds: Vec4,
    /// Where its blocks of sides start, where those of exits start, and where they end.
    blocks: [u32; 3],
    first_exit: u32,
}

/// Two pairs of numbers in each of four lanes, in one line of the cache. A side is its start and its run. An exit
/// is its left end and its right.
#[derive(Debug, Clone, Copy)]
#[repr(align(64))]
struct Block([Vec4; 4]);

/// One area's part of [`Outlines`].
#[derive(Clone, Copy)]
pub(super) struct Outline<'a> {
    head: &'a Head,
    blocks: &'a [Block],
}

/// A line over the floor.
#[derive(Clone, Copy)]
pub(super) struct Ray {
    pub start: Vec2,
    pub direction: Vec2,
}

impl Outlines {
    pub fn new(graph: &Graph, first_exit: &[u32]) -> Self {
        let mut blocks = Vec::with_capacity(graph.areas.len() * 3);
        let heads = graph.areas.iter().zip(first_exit.windows(2)).map(|(area, exits)| {
            let first = blocks.len() as u32;
            let mut middle = first;
            if !area.class.open {
                add_sides(&graph.corners[indices(area.shape.clone())], &mut blocks);
                middle = blocks.len() as u32;
                add_exits(&graph.links[indices(exits[0]..exits[1])], &mut blocks);
            }
            let (min, max) = (area.bounds.min, area.bounds.max);
            Head {
                bounds: Vec4::new(min.x, min.y, -max.x, -max.y) - MARGIN,
                blocks: [first, middle, blocks.len() as u32],
                first_exit: exits[0],
            }
        });
        Self { heads: heads.collect(), blocks }
    }

    #[inline]
    pub fn of(&self, area: u32) -> Outline<'_> {
        Outline { head: &self.heads[area as usize], blocks: &self.blocks }
    }
}

fn indices(range: Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}

/// Spare lanes repeat the last side.
fn add_sides(corners: &[Vec2], blocks: &mut Vec<Block>) {
    blocks.extend((0..corners.len()).step_by(4).map(|first| {
        Block::new(|lane| {
            let side = (first + lane).min(corners.len() - 1);
            [corners[side], *corners.get(side + 1).unwrap_or(&corners[0]) - corners[side]]
        })
    }));
}

/// A lane for each link up to the last edge. The rest have no width, so no line goes through them.
fn add_exits(links: &[Link], blocks: &mut Vec<Block>) {
    let count =
        links.iter().rposition(|link| matches!(link.way, Way::Edge { .. })).map_or(0, |last| last + 1);
    blocks.extend(links[..count].chunks(4).map(|links| {
        Block::new(|lane| match links.get(lane).map(|link| &link.way) {
            Some(&Way::Edge { left, right }) => [flat(left), flat(right)],
            _ => [Vec2::ZERO; 2],
        })
    }));
}

impl Block {
    #[inline]
    fn new(lane: impl Fn(usize) -> [Vec2; 2]) -> Self {
        let [a, b, c, d] = [lane(0), lane(1), lane(2), lane(3)];
        let across =
            |pair: usize, axis: usize| Vec4::new(a[pair][axis], b[pair][axis], c[pair][axis], d[pair][axis]);
        Self([across(0, 0), across(0, 1), across(1, 0), across(1, 1)])
    }
}

impl<'a> Outline<'a> {
    /// An open area has no outline.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.head.blocks[0] == self.head.blocks[1]
    }

    #[inline]
    fn sides(self) -> &'a [Block] {
        &self.blocks[indices(self.head.blocks[0]..self.head.blocks[1])]
    }

    /// Whether a point is over it, or within `slack` of its sides. The slack must be a small part of a unit.
    #[inline]
    pub fn holds(self, point: Vec2, slack: f32) -> bool {
        self.head.bounds.cmple(Vec4::new(point.x, point.y, -point.x, -point.y)).all()
            && self.sides().iter().all(|&Block([x, y, run_x, run_y])| {
                let inside = run_x * (point.y - y) - run_y * (point.x - x);
                let is_near = (inside * inside).cmple(slack * slack * (run_x * run_x + run_y * run_y));
                (inside.cmpge(Vec4::ZERO) | is_near).all()
            })
    }

    /// How far a ray goes before it leaves, up to `length`.
    #[inline]
    pub fn left_after(self, Ray { start, direction }: Ray, length: f32) -> f32 {
        let least = self.sides().iter().fold(Vec4::splat(length), |least, &Block([x, y, run_x, run_y])| {
            let closing = direction.x * run_y - direction.y * run_x;
            let distance = ((x - start.x) * run_y - (y - start.y) * run_x) / closing;
            Vec4::select(closing.cmpgt(Vec4::splat(1e-4)) & distance.cmplt(least), distance, least)
        });
        least.min_element()
    }

    /// Visits the links whose edges a ray's line goes out through, or misses by under `slack`.
    #[inline]
    pub fn exits_along(self, Ray { start, direction }: Ray, slack: f32, mut visit: impl FnMut(u32)) {
        let mut first = self.head.first_exit;
        for blocks in self.blocks[indices(self.head.blocks[1]..self.head.blocks[2])].chunks(16) {
            let mut lanes = blocks.iter().rev().fold(0_u64, |lanes, &Block([left_x, left_y, x, y])| {
                let to_left = direction.x * (left_y - start.y) - direction.y * (left_x - start.x);
                let to_right = direction.y * (x - start.x) - direction.x * (y - start.y);
                let is_ahead = (to_left + to_right).cmpgt(Vec4::splat(1e-3));
                let has_room = to_left.min(to_right).cmpgt(Vec4::splat(-slack));
                lanes << 4 | u64::from((is_ahead & has_room).bitmask())
            });
            while lanes != 0 {
                visit(first + lanes.trailing_zeros());
                lanes &= lanes - 1;
            }
            first += u64::BITS;
        }
    }
}
