//! Numbered boxes in square cells, as seen from above. Moving one costs the same however many there are.

use glam::{IVec2, Vec3, Vec3A};

use crate::geometry::Aabb;
use crate::prefetch::prefetch;

const NONE: u32 = u32::MAX;
/// More boxes than this do not stay in the cache.
const CACHED_NODES: usize = 2048;

#[derive(Debug, Clone, Default)]
pub(super) struct Grid {
    cells_per_unit: f32,
    /// The grid wraps round after this many cells, which is a power of two.
    side: usize,
    /// No box in a cell is wider.
    widest: f32,
    /// Each cell's first box. The last list holds those that are wider than a cell.
    heads: Vec<u32>,
    nodes: Vec<Node>,
    /// The list that each is in.
    lists: Vec<u32>,
    count: usize,
}

#[derive(Debug, Clone, Copy)]
#[repr(C, align(32))]
struct Node {
    min: Vec3,
    next: u32,
    max: Vec3,
    previous: u32,
}

impl Node {
    const ABSENT: Self = Self { min: Vec3::INFINITY, next: NONE, max: Vec3::NEG_INFINITY, previous: NONE };
}

impl Grid {
    /// Empties it, and makes room for numbers below `capacity`.
    pub fn reset(&mut self, cell: f32, capacity: usize) {
        self.side = (capacity * 2).isqrt().next_power_of_two();
        (self.cells_per_unit, self.widest, self.count) = (1.0 / cell, 0.0, 0);
        self.heads.clear();
        self.heads.resize(self.side * self.side + 1, NONE);
        self.nodes.clear();
        self.nodes.resize(capacity, Node::ABSENT);
        self.lists.clear();
        self.lists.resize(capacity, NONE);
    }

    pub fn capacity(&self) -> usize {
        self.nodes.len()
    }

    pub fn bounds(&self, number: usize) -> Aabb {
        Aabb { min: self.nodes[number].min, max: self.nodes[number].max }
    }

    #[inline]
    pub fn prefetch(&self, number: usize) {
        prefetch(&self.nodes[number].next);
    }

    /// Rounding towards zero makes the cells on the axes twice as wide, which is harmless, and is quicker.
    fn cell_of(&self, point: Vec3A) -> IVec2 {
        (point * self.cells_per_unit).truncate().as_ivec2()
    }

    fn list_of(&self, x: i32, y: i32) -> usize {
        (x as usize & (self.side - 1)) + (y as usize & (self.side - 1)) * self.side
    }

    /// A box is in the cell of its least corner.
    pub fn place(&mut self, number: usize, bounds: Aabb) {
        let (min, max) = (Vec3A::from(bounds.min), Vec3A::from(bounds.max));
        let (cell, width) = (self.cell_of(min), (max - min).truncate().max_element());
        let fits = width * self.cells_per_unit <= 1.0;
        let list = if fits { self.list_of(cell.x, cell.y) } else { self.heads.len() - 1 };
        if fits && width > self.widest {
            self.widest = width;
        }
        if self.lists[number] != list as u32 {
            self.remove(number);
            let next = std::mem::replace(&mut self.heads[list], number as u32);
            if let Some(follower) = self.nodes.get_mut(next as usize) {
                follower.previous = number as u32;
            }
            (self.nodes[number].next, self.lists[number]) = (next, list as u32);
            self.count += 1;
        }
        (self.nodes[number].min, self.nodes[number].max) = (bounds.min, bounds.max);
    }

    pub fn remove(&mut self, number: usize) {
        let list = self.lists[number];
        if list == NONE {
            return;
        }
        self.lists[number] = NONE;
        let Node { next, previous, .. } = std::mem::replace(&mut self.nodes[number], Node::ABSENT);
        match self.nodes.get_mut(previous as usize) {
            Some(leader) => leader.next = next,
            None => self.heads[list as usize] = next,
        }
        if let Some(follower) = self.nodes.get_mut(next as usize) {
            follower.previous = previous;
        }
        self.count -= 1;
    }

    /// Visits, in no fixed order, each box that touches `region`: its number, and its least and greatest corners.
    #[inline]
    pub fn touching(&self, region: Aabb, mut visit: impl FnMut(usize, Vec3A, Vec3A)) {
        if self.count == 0 {
            return;
        }
        let (min, max) = (Vec3A::from(region.min), Vec3A::from(region.max));
        let mut offer = |number: usize, node: &Node| {
            let (least, greatest) = (Vec3A::from(node.min), Vec3A::from(node.max));
            if (least.cmple(max) & greatest.cmpge(min)).all() {
                visit(number, least, greatest);
            }
        };
        let (low, high) = (self.cell_of(min - self.widest * 1.01), self.cell_of(max));
        let span = high.saturating_sub(low);
        if span.max_element() >= self.side as i32 {
            let present = self.nodes.iter().enumerate().filter(|(number, _)| self.lists[*number] != NONE);
            return present.for_each(|(number, node)| offer(number, node));
        }
        if self.nodes.len() > CACHED_NODES {
            for (x, y) in (0..span.y + 1).flat_map(|y| (0..span.x + 1).map(move |x| (x, y))) {
                self.prefetch(
                    (self.heads[self.list_of(low.x + x, low.y + y)] as usize).min(self.nodes.len() - 1),
                );
            }
        }
        let mut follow = |list: usize| {
            let mut number = self.heads[list] as usize;
            while let Some(node) = self.nodes.get(number) {
                offer(number, node);
                number = node.next as usize;
            }
        };
        follow(self.heads.len() - 1);
        for y in 0..span.y + 1 {
            for x in 0..span.x + 1 {
                follow(self.list_of(low.x + x, low.y + y));
            }
        }
    }
}
