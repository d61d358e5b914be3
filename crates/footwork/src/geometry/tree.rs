use glam::{Vec3, Vec4};

use super::Aabb;
use super::packing::{self, Packed};

/// A four-way tree over numbered boxes. One vector operation tests all four children of a node.
#[derive(Debug, Clone, Default)]
pub(crate) struct BoxTree {
    nodes: Vec<Node>,
}

#[derive(Debug, Clone)]
struct Node {
    min: [Vec4; 3],
    max: [Vec4; 3],
    /// A node's index, or a box's number.
    children: [u32; 4],
    /// A bit for each lane that holds a node, and for each that holds a box.
    branches: u32,
    leaves: u32,
}

/// Below this depth splits are even, which bounds the depth and so the traversal stack.
const MAX_UNEVEN_DEPTH: usize = 14;
const STACK: usize = 3 * (MAX_UNEVEN_DEPTH + 16);

impl BoxTree {
    pub fn new(boxes: impl IntoIterator<Item = Aabb>) -> Self {
        let boxes: Vec<Aabb> = boxes.into_iter().collect();
        let mut run: Vec<Packed> = (0..boxes.len() as u32).map(Packed::new).collect();
        let mut tree = Self { nodes: Vec::with_capacity(boxes.len() / 2 + 1) };
        if !run.is_empty() {
            packing::sort(&mut run, &boxes);
            tree.add_node(&mut run, &boxes, 0);
        }
        tree
    }

    /// The node comes after all that is under it, so the root is last.
    fn add_node(&mut self, run: &mut [Packed], boxes: &[Aabb], depth: usize) -> Aabb {
        let (mut children, mut bounds) = ([0; 4], [Aabb::EMPTY; 4]);
        let (mut branches, mut leaves) = (0, 0);
        if run.len() <= 4 {
            for lane in 0..4 {
                children[lane] = run[lane.min(run.len() - 1)].number();
                bounds[lane] = boxes[children[lane] as usize];
            }
            leaves = (1 << run.len()) - 1;
        } else {
            for (lane, (start, end)) in quarters(run, boxes, depth).into_iter().enumerate() {
                if end - start == 1 {
                    children[lane] = run[start].number();
                    bounds[lane] = boxes[children[lane] as usize];
                    leaves |= 1 << lane;
                } else {
                    bounds[lane] = self.add_node(&mut run[start..end], boxes, depth + 1);
                    children[lane] = self.nodes.len() as u32 - 1;
                    branches |= 1 << lane;
                }
            }
        }
        let [a, b, c, d] = bounds;
        let (min, max) = (across(a.min, b.min, c.min, d.min), across(a.max, b.max, c.max, d.max));
        self.nodes.push(Node { min, max, children, branches, leaves });
        a.union(b).union(c.union(d))
    }

    /// Visits the number of every box that touches `region`, in a fixed order.
    #[inline]
    pub fn overlapping(&self, region: Aabb, visit: impl FnMut(u32)) {
        let (low, high) = (splat(region.min), splat(region.max));
        let test = |(): &(), node: &Node| {
            let on_axis = |axis: usize| node.min[axis].cmple(high[axis]) & node.max[axis].cmpge(low[axis]);
            (on_axis(0) & on_axis(1) & on_axis(2)).bitmask()
        };
        self.descend((), test, visit);
    }

    /// Visits the boxes that a box of half-size `half` meets as its centre goes from `from` by `motion`.
    /// `visit` returns the share of the motion that is still of interest.
    #[inline]
    pub fn along(&self, from: Vec3, motion: Vec3, half: Vec3, visit: impl FnMut(u32) -> f32) {
        let inverse =
            splat(Vec3::select(motion.abs().cmpgt(Vec3::splat(1e-20)), motion.recip(), Vec3::splat(1e20)));
        let (ahead, behind) = (splat(from + half), splat(from - half));
        let test = |&limit: &f32, node: &Node| {
            let (mut enter, mut leave) = (Vec4::ZERO, Vec4::splat(limit));
            for axis in 0..3 {
                let a = (node.min[axis] - ahead[axis]) * inverse[axis];
                let b = (node.max[axis] - behind[axis]) * inverse[axis];
                (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
            }
            enter.cmple(leave).bitmask()
        };
        self.descend(1.0, test, visit);
    }

    #[inline]
    fn descend<S>(&self, mut state: S, test: impl Fn(&S, &Node) -> u32, mut visit: impl FnMut(u32) -> S) {
        let Some(mut node) = self.nodes.last() else { return };
        let (mut stack, mut pending) = ([0_u32; STACK], 0);
        loop {
            let lanes = test(&state, node);
            node.children_in(lanes & node.leaves).for_each(|number| state = visit(number));
            let mut branches = node.children_in(lanes & node.branches);
            let next = match branches.next() {
                Some(first) => first,
                None if pending == 0 => return,
                None => {
                    pending -= 1;
                    stack[pending]
                }
            };
            for branch in branches {
                stack[pending] = branch;
                pending += 1;
            }
            node = &self.nodes[next as usize];
        }
    }
}

impl Node {
    #[inline]
    fn children_in(&self, mut lanes: u32) -> impl Iterator<Item = u32> {
        std::iter::from_fn(move || {
            let lane = (lanes != 0).then(|| lanes.trailing_zeros() as usize & 3)?;
            lanes &= lanes - 1;
            Some(self.children[lane])
        })
    }
}

/// Cuts a run of over four into four, each time cutting the longest part.
#[inline]
fn quarters(run: &mut [Packed], boxes: &[Aabb], depth: usize) -> [(usize, usize); 4] {
    let mut parts = [(0, run.len()), (0, 0), (0, 0), (0, 0)];
    for spare in 1..4 {
        let longest = (0..4).map(|lane| (parts[lane].1 - parts[lane].0) << 2 | lane).fold(0, usize::max) & 3;
        let (start, end) = parts[longest];
        let part = &mut run[start..end];
        let cut = start + if depth < MAX_UNEVEN_DEPTH { packing::split(part, boxes) } else { part.len() / 2 };
        (parts[longest], parts[spare]) = ((start, cut), (cut, end));
    }
    parts
}

#[inline]
fn splat(v: Vec3) -> [Vec4; 3] {
    [Vec4::splat(v.x), Vec4::splat(v.y), Vec4::splat(v.z)]
}

#[inline]
fn across(a: Vec3, b: Vec3, c: Vec3, d: Vec3) -> [Vec4; 3] {
    [Vec4::new(a.x, b.x, c.x, d.x), Vec4::new(a.y, b.y, c.y, d.y), Vec4::new(a.z, b.z, c.z, d.z)]
}
