//! Cuts back the floor of a body that needs more of it than a corner of its box.

use glam::Vec3;
use smallvec::SmallVec;

use super::floors::{Fragment, bounds_of, walkable_faces};
use super::grow::Volume;
use crate::body::{Physique, Sole};
use crate::geometry::polygon::{self, Linear, Polygon};
use crate::geometry::{Aabb, BoxTree};

/// Rounding and ties can put a floor this far above the box that rests on it.
const SLACK: f64 = 0.05;

/// Where a sole would rest on one face of a solid.
struct Support {
    outline: Polygon,
    height: Linear,
}

/// A support holds a fragment where none of these is positive.
type Limits = SmallVec<[Linear; 10]>;

/// The parts of `fragments` where each of the body's soles has floor under it too.
pub(super) fn keep(
    fragments: Vec<Fragment>,
    volumes: &[Volume],
    region: Aabb,
    physique: &Physique,
) -> Vec<Fragment> {
    if !physique.is_rounded() {
        return fragments;
    }
    physique.soles().into_iter().fold(fragments, |fragments, sole| {
        let mut supports = Vec::new();
        for volume in volumes.iter().filter(|volume| volume.bears) {
            let narrow = narrowed(volume, sole.inset);
            let faces = walkable_faces(&narrow, region, physique.min_floor_normal);
            supports.extend(faces.map(|(outline, height)| Support { outline, height }));
        }
        supported(fragments, &supports, sole)
    })
}

/// The same solid, grown by a box that is narrower by `inset` on each side.
fn narrowed(volume: &Volume, inset: f32) -> Volume {
    let mut narrow = Volume { bounds: volume.bounds.inset(Vec3::new(inset, inset, 0.0)), ..volume.clone() };
    for half in &mut narrow.halves {
        half.distance -= half.normal.truncate().abs().element_sum() * f64::from(inset);
    }
    narrow
}

fn supported(fragments: Vec<Fragment>, supports: &[Support], sole: Sole) -> Vec<Fragment> {
    let tree = BoxTree::new(supports.iter().map(|support| bounds_of(&support.outline, support.height)));
    let (mut kept, mut near, mut last) = (Vec::with_capacity(fragments.len()), Vec::new(), None::<&Support>);
    for fragment in fragments {
        // On a fine mesh, one support holds many fragments in a row.
        if last.is_some_and(|support| support.holds_all_of(&fragment, sole)) {
            kept.push(fragment);
            continue;
        }
        let bounds = fragment.bounds();
        near.clear();
        tree.overlapping(Aabb::new(bounds.min - Vec3::Z * sole.depth, bounds.max + Vec3::Z), |index| {
            near.push(index)
        });
        near.sort_unstable();
        let near = || near.iter().map(|&index| &supports[index as usize]);
        last = near().find(|support| support.holds_all_of(&fragment, sole));
        match last.is_none().then(|| held_parts(&fragment, near(), sole)).flatten() {
            Some(parts) => {
                kept.extend(parts.into_iter().map(|outline| Fragment { outline, ..fragment.clone() }))
            }
            None => kept.push(fragment),
        }
    }
    kept
}

/// `None` if the supports hold all of it between them.
fn held_parts<'a>(
    fragment: &Fragment,
    supports: impl Iterator<Item = &'a Support>,
    sole: Sole,
) -> Option<Vec<Polygon>> {
    let (mut held, mut loose, mut outside) = (Vec::new(), vec![fragment.outline.clone()], Vec::new());
    for support in supports {
        let limits = support.limits(fragment, sole);
        loose.retain(|outline| {
            if limits.iter().any(|limit| limit.range(outline).0 >= 0.0) {
                return true;
            }
            let (mut inside, before) = (outline.clone(), outside.len());
            for &limit in &limits {
                outside.extend(
                    Some(polygon::clipped(&inside, limit.negated())).filter(|part| !polygon::is_sliver(part)),
                );
                polygon::clip(&mut inside, limit);
            }
            if polygon::is_sliver(&inside) {
                outside.truncate(before);
                return true;
            }
            held.push(inside);
            false
        });
        loose.append(&mut outside);
        if loose.is_empty() {
            return None;
        }
    }
    Some(held)
}

impl Support {
    fn limits(&self, fragment: &Fragment, sole: Sole) -> Limits {
        let drop = fragment.height.minus(self.height);
        let sides = polygon::edges(&self.outline).filter(|(a, b)| a.distance_squared(*b) > 1e-10);
        let sides = sides.map(|(a, b)| Linear::right_of(a, b).plus(-1e-6));
        sides.chain([drop.plus(-f64::from(sole.depth)), drop.negated().plus(-SLACK)]).collect()
    }

    fn holds_all_of(&self, fragment: &Fragment, sole: Sole) -> bool {
        let is_within =
            |corner| polygon::edges(&self.outline).all(|(a, b)| (b - a).perp_dot(corner - a) >= 0.0);
        let (least, most) = fragment.height.minus(self.height).range(&fragment.outline);
        least >= -SLACK && most <= f64::from(sole.depth) && fragment.outline.iter().copied().all(is_within)
    }
}
