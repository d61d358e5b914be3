use glam::{Vec3, Vec4};

use super::Aabb;

/// A four-way tree over numbered boxes. One vector operation tests all four children of a node.
#[derive(Debug, Clone, Default)]
pub(crate) struct BoxTree {
    nodes: Vec<Node>,
}

#[derive(Debug, Clone)]
struct Node {
    min: [Vec4; 3],
    max: [Vec4; 3],
    /// A node's index, or a box's number with `LEAF` set.
    children: [u32; 4],
}

const LEAF: u32 = 1 << 31;
/// Below this depth splits are even, which bounds the depth and so the traversal stack.
const MAX_UNEVEN_DEPTH: usize = 14;
const STACK: usize = 3 * (MAX_UNEVEN_DEPTH + 16) + 4;

type Item = (Aabb, u32);

impl BoxTree {
    pub fn new(boxes: impl IntoIterator<Item = Aabb>) -> Self {
        let mut items: Vec<Item> = boxes.into_iter().zip(0..).collect();
        let mut tree = Self { nodes: Vec::with_capacity(items.len() / 2 + 1) };
        if !items.is_empty() {
            tree.add_node(&mut items, 0);
        }
        tree
    }

    fn add_node(&mut self, items: &mut [Item], depth: usize) -> (u32, Aabb) {
        let index = self.nodes.len();
        self.nodes.push(Node { min: [Vec4::MAX; 3], max: [Vec4::MIN; 3], children: [LEAF; 4] });
        let count = items.len();
        let cuts = if count <= 4 {
            [0, 1, 2, 3, 4].map(|cut| count.min(cut))
        } else {
            let middle = partition(items, depth);
            let (low, high) = items.split_at_mut(middle);
            [0, partition(low, depth), middle, middle + partition(high, depth), count]
        };
        let mut whole = Aabb::EMPTY;
        for lane in 0..4 {
            let (child, bounds) = match &mut items[cuts[lane]..cuts[lane + 1]] {
                [] => continue,
                [(bounds, number)] => (LEAF | *number, *bounds),
                group => self.add_node(group, depth + 1),
            };
            let node = &mut self.nodes[index];
            node.children[lane] = child;
            for axis in 0..3 {
                node.min[axis][lane] = bounds.min[axis];
                node.max[axis][lane] = bounds.max[axis];
            }
            whole = whole.union(bounds);
        }
        (index as u32, whole)
    }

    /// Visits the number of every box that touches `region`, in a fixed order.
    #[inline]
    pub fn overlapping(&self, region: Aabb, mut visit: impl FnMut(u32)) {
        let (low, high) = (region.min.to_array().map(Vec4::splat), region.max.to_array().map(Vec4::splat));
        self.descend(
            &mut (),
            |(), node| {
                let on_axis =
                    |axis: usize| node.min[axis].cmple(high[axis]) & node.max[axis].cmpge(low[axis]);
                (on_axis(0) & on_axis(1) & on_axis(2)).bitmask()
            },
            |(), number| visit(number),
        );
    }

    /// Visits the boxes that a box of half-size `half` meets as its centre goes from `from` by `motion`.
    /// `visit` returns the share of the motion that is still of interest.
    #[inline]
    pub fn along(&self, from: Vec3, motion: Vec3, half: Vec3, mut visit: impl FnMut(u32) -> f32) {
        let inverse = motion.to_array().map(|m| Vec4::splat(if m.abs() > 1e-20 { 1.0 / m } else { 1e20 }));
        let ahead = (from + half).to_array().map(Vec4::splat);
        let behind = (from - half).to_array().map(Vec4::splat);
        self.descend(
            &mut 1.0_f32,
            |&mut limit, node| {
                let (mut enter, mut leave) = (Vec4::ZERO, Vec4::splat(limit));
                for axis in 0..3 {
                    let a = (node.min[axis] - ahead[axis]) * inverse[axis];
                    let b = (node.max[axis] - behind[axis]) * inverse[axis];
                    (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
                }
                (enter.cmple(leave) & node.min[0].cmple(node.max[0])).bitmask()
            },
            |limit, number| *limit = visit(number),
        );
    }

    #[inline]
    fn descend<S>(
        &self,
        state: &mut S,
        test: impl Fn(&mut S, &Node) -> u32,
        mut visit: impl FnMut(&mut S, u32),
    ) {
        let mut stack = [0_u32; STACK];
        let mut pending = usize::from(!self.nodes.is_empty());
        while pending > 0 {
            pending -= 1;
            let node = &self.nodes[stack[pending] as usize];
            let mut lanes = test(state, node);
            while lanes != 0 {
                let child = node.children[lanes.trailing_zeros() as usize & 3];
                lanes &= lanes - 1;
                if child & LEAF == 0 {
                    stack[pending] = child;
                    pending += 1;
                } else {
                    visit(state, child & !LEAF);
                }
            }
        }
    }
}

/// Splits items in two along their longest axis, where the surface area heuristic is least.
fn partition(items: &mut [Item], depth: usize) -> usize {
    const BINS: usize = 8;
    if items.len() <= 2 {
        return items.len().min(1);
    }
    let centres = Aabb::of_points(items.iter().map(|item| item.0.centre()));
    let axis = centres.size().max_position();
    let per_unit = BINS as f32 / centres.size()[axis];
    if items.len() <= 8 || depth >= MAX_UNEVEN_DEPTH || !per_unit.is_finite() {
        let key = |item: &Item| item.0.centre()[axis];
        let middle = items.len() / 2;
        items.select_nth_unstable_by(middle, |a, b| key(a).total_cmp(&key(b)).then(a.1.cmp(&b.1)));
        return middle;
    }
    let bin_of =
        |item: &Item| (((item.0.centre()[axis] - centres.min[axis]) * per_unit) as usize).min(BINS - 1);
    let mut bins = [(Aabb::EMPTY, 0_u32); BINS];
    for item in items.iter() {
        let bin = &mut bins[bin_of(item)];
        *bin = (bin.0.union(item.0), bin.1 + 1);
    }
    let cost = |bins: &[(Aabb, u32)]| {
        let size = Aabb::of_boxes(bins.iter().map(|bin| bin.0)).size();
        (size.x * size.y + size.y * size.z + size.z * size.x)
            * bins.iter().map(|bin| bin.1).sum::<u32>() as f32
    };
    let costs = (1..BINS).map(|cut| (cost(&bins[..cut]) + cost(&bins[cut..]), cut));
    let cut = costs.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(1, |best| best.1);
    let mut low = 0;
    for i in 0..items.len() {
        if bin_of(&items[i]) < cut {
            items.swap(low, i);
            low += 1;
        }
    }
    low
}
