//! Which fragments of floor a body can step between.

use glam::{DVec2, Vec3};

use super::floors::bounds_of;
use crate::geometry::polygon::{self, Linear};
use crate::geometry::{Aabb, BoxTree};

/// A neighbour is looked for this far beyond an edge, which steps over the cracks that rounding leaves.
const PROBE: f64 = 0.03;

/// A fragment's shape.
#[derive(Clone, Copy)]
pub(super) struct Slab<'a> {
    pub outline: &'a [DVec2],
    pub height: Linear,
}

impl Slab<'_> {
    pub fn bounds(&self) -> Aabb {
        bounds_of(self.outline, self.height)
    }
}

pub(super) struct Adjacency<'a> {
    pub fragments: Vec<Slab<'a>>,
    tree: BoxTree,
    step: f64,
}

/// A stretch of a fragment's edge. The fragment is on its left.
#[derive(Debug, Clone, Copy)]
pub(super) struct Stretch {
    pub fragment: u32,
    pub a: DVec2,
    pub b: DVec2,
    /// The fragment beyond it, if any.
    pub beyond: Option<u32>,
}

impl<'a> Adjacency<'a> {
    pub fn new(fragments: Vec<Slab<'a>>, step_height: f32) -> Self {
        let step = f64::from(step_height) + 0.1;
        Self { tree: BoxTree::new(fragments.iter().map(Slab::bounds)), fragments, step }
    }

    /// Adds the stretches along the `wanted` edges of a fragment, counting as neighbours those that `joins` accepts.
    pub fn go_round(
        &self,
        index: u32,
        wanted: impl Fn(DVec2, DVec2) -> bool,
        joins: impl Fn(usize) -> bool,
        stretches: &mut Vec<Stretch>,
    ) {
        let fragment = self.fragments[index as usize];
        let mut covered: smallvec::SmallVec<[(f64, f64); 16]> = smallvec::SmallVec::new();
        for (a, b) in polygon::edges(fragment.outline) {
            let length = a.distance(b);
            if length < 1e-3 || !wanted(a, b) {
                continue;
            }
            let outward = (a - b).perp() * (PROBE / length);
            let (from, to) = (a + outward, b + outward);
            let lifted = |point: DVec2| point.extend(fragment.height.at(point)).as_vec3();
            let region = Aabb::new(lifted(from), lifted(to)).padded(Vec3::new(0.02, 0.02, self.step as f32));
            let mut add = |(start, end): (f64, f64), beyond| {
                if (end - start) * length > 1e-3 {
                    stretches.push(Stretch {
                        fragment: index,
                        a: a.lerp(b, start),
                        b: a.lerp(b, end),
                        beyond,
                    });
                }
            };
            covered.clear();
            self.tree.overlapping(region, |other_index| {
                let other = self.fragments[other_index as usize];
                if other_index == index || !joins(other_index as usize) {
                    return;
                }
                let rise = other.height.minus(fragment.height);
                let sides = polygon::edges(other.outline).map(|(a, b)| {
                    let gradient = (a - b).perp();
                    Linear { gradient, offset: -gradient.dot(a) - 1e-7 }
                });
                let limits = [rise.plus(-self.step), rise.negated().plus(-self.step)];
                let span = sides.chain(limits).try_fold((0.0, 1.0), |span, side| {
                    Some(side.narrow(from, to, span)).filter(|span| span.0 < span.1)
                });
                if let Some(span) = span {
                    covered.push(span);
                    add(span, Some(other_index));
                }
            });
            polygon::uncovered(&mut covered).for_each(|span| add(span, None));
        }
    }
}
