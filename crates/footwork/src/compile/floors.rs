//! The walkable faces of grown solids, less all that their neighbours cover.

use std::cmp::Reverse;

use glam::{DVec2, Vec3};
use smallvec::SmallVec;

use super::grow::{Half, Meaning, Volume};
use crate::geometry::polygon::{self, Linear, Polygon};
use crate::geometry::{Aabb, BoxTree, flat};
use crate::nav::{Class, Gate};

/// A tile with more volumes than this is finely tessellated, and a face there may have thousands of neighbours.
const CROWDED: usize = 2048;
/// There a face is first cut by the solids whose boxes cover its own to within each of these margins. They leave
/// little or nothing of it, so the rest need not be looked at.
const MARGINS: [f32; 5] = [0.25, 1.0, 3.0, 8.0, 20.0];

/// A flat convex piece of floor.
#[derive(Debug, Clone)]
pub(super) struct Fragment {
    pub outline: Polygon,
    pub height: Linear,
    pub class: Class,
}

impl Fragment {
    pub fn bounds(&self) -> Aabb {
        bounds_of(&self.outline, self.height)
    }
}

pub(super) fn bounds_of(outline: &[DVec2], height: Linear) -> Aabb {
    let ((min, max), (low, high)) = (polygon::bounds(outline), height.range(outline));
    Aabb { min: min.extend(low).as_vec3(), max: max.extend(high).as_vec3() }
}

/// The floor within `region`, as seen from above.
pub(super) fn find(
    volumes: &[Volume],
    region: Aabb,
    min_floor_normal: f32,
    deck: Option<u16>,
) -> Vec<Fragment> {
    let (mut cutter, mut floors) = (Cutter::new(volumes), Vec::new());
    for (index, volume) in volumes.iter().enumerate().filter(|(_, volume)| volume.bears) {
        let window = volume.bounds.intersection(region);
        let window = polygon::rectangle(flat(window.min).as_dvec2(), flat(window.max).as_dvec2());
        let mut class = Class { deck, material: volume.material, ..Class::default() };
        if let Meaning::Door(gate) = volume.meaning {
            class.gates.push(Gate { away: !gate.away, bears: true, ..gate });
        }
        for (side, top) in volume.halves.iter().enumerate() {
            if top.normal.z < f64::from(min_floor_normal) {
                continue;
            }
            let height = Linear {
                gradient: -top.normal.truncate() / top.normal.z,
                offset: top.distance / top.normal.z,
            };
            let mut outline = window.clone();
            for (_, half) in volume.halves.iter().enumerate().filter(|&(other, _)| other != side) {
                polygon::clip(&mut outline, half.on(height));
            }
            if !polygon::is_sliver(&outline) {
                cutter.add_what_is_left(
                    Fragment { outline, height, class: class.clone() },
                    index,
                    &mut floors,
                );
            }
        }
    }
    floors
}

/// Cuts faces by the volumes round them.
struct Cutter<'a> {
    volumes: &'a [Volume],
    tree: BoxTree,
    /// The last face that each volume was tried on.
    tried_on: Vec<usize>,
    faces: usize,
    near: Vec<Neighbour>,
    face: Vec<Fragment>,
    spare: Vec<Fragment>,
}

/// A volume's number, after what it is sorted by. Large solids go first, and leave little for the rest to cut.
type Neighbour = (Meaning, Reverse<u64>, u32);

impl<'a> Cutter<'a> {
    fn new(volumes: &'a [Volume]) -> Self {
        let tree = BoxTree::new(volumes.iter().map(|volume| volume.bounds));
        let tried_on = vec![0; volumes.len()];
        Self { volumes, tree, tried_on, faces: 0, near: Vec::new(), face: Vec::new(), spare: Vec::new() }
    }

    fn add_what_is_left(&mut self, whole: Fragment, owner: usize, floors: &mut Vec<Fragment>) {
        let (volumes, own) = (self.volumes, self.volumes[owner].bounds);
        self.faces += 1;
        self.tried_on[owner] = self.faces;
        self.face.push(whole);
        let margins = if volumes.len() > CROWDED { &MARGINS[..] } else { &[] };
        for margin in margins.iter().copied().map(Some).chain([None]) {
            let Some(first) = self.face.first() else { return };
            let (height, left) = (first.height, reach_of(&self.face));
            // Where this is inside out, it finds the boxes that span it.
            let region = margin.map_or(left, |margin| {
                left.intersection(Aabb { min: own.max - margin, max: own.min + margin })
            });
            let only = match &self.face[..] {
                [only] => Some(&only.outline),
                _ => None,
            };
            self.near.clear();
            self.tree.overlapping(region, |number| {
                let (volume, tried_on) = (&volumes[number as usize], &mut self.tried_on[number as usize]);
                if (margin.is_none() || volume.meaning == Meaning::Solid)
                    && std::mem::replace(tried_on, self.faces) != self.faces
                    && only.is_none_or(|outline| {
                        !volume.halves.iter().any(|half| is_outside(outline, half.on(height)))
                    })
                {
                    let size = volume.bounds.size();
                    self.near.push((volume.meaning, Reverse((size.x * size.y) as u64), number));
                }
            });
            self.near.sort_unstable();
            cut_by_all(&mut self.face, &mut self.spare, volumes, &self.near, height);
        }
        floors.append(&mut self.face);
    }
}

fn reach_of(face: &[Fragment]) -> Aabb {
    Aabb::of_boxes(face.iter().map(Fragment::bounds)).padded(Vec3::splat(0.01))
}

fn cut_by_all(
    face: &mut Vec<Fragment>,
    spare: &mut Vec<Fragment>,
    volumes: &[Volume],
    near: &[Neighbour],
    height: Linear,
) {
    for (done, neighbour) in near.iter().enumerate() {
        if face.is_empty() {
            return;
        }
        // Many fragments and many volumes would take their product, so each half goes on with those near it.
        if face.len() > 32 && near.len() - done > 64 {
            let axis = flat(reach_of(face).size()).max_position();
            face.sort_by(|a, b| a.outline[0][axis].total_cmp(&b.outline[0][axis]));
            let mut far = face.split_off(face.len() / 2);
            for half in [&mut *face, &mut far] {
                let reach = reach_of(half);
                let rest =
                    near[done..].iter().filter(|other| volumes[other.2 as usize].bounds.overlaps(reach));
                cut_by_all(half, spare, volumes, &rest.copied().collect::<Vec<_>>(), height);
            }
            return face.append(&mut far);
        }
        cut(face, spare, &volumes[neighbour.2 as usize], height);
    }
}

const TOUCHING: f64 = 1e-8;

fn is_outside(outline: &[DVec2], side: Linear) -> bool {
    outline.iter().all(|&corner| side.at(corner) >= -TOUCHING)
}

impl Half {
    /// How far outside this half each point of a floor is.
    fn on(&self, height: Linear) -> Linear {
        Linear {
            gradient: self.normal.truncate() + height.gradient * self.normal.z,
            offset: height.offset * self.normal.z - self.distance,
        }
    }
}

/// Splits the fragments of one face where they enter a volume, and applies its meaning to what is inside.
fn cut(face: &mut Vec<Fragment>, spare: &mut Vec<Fragment>, volume: &Volume, height: Linear) {
    let mut sides = SmallVec::<[Linear; 24]>::new();
    sides.extend(volume.halves.iter().map(|half| half.on(height)));
    let sides = &sides[..];
    face.retain_mut(|fragment| {
        if sides.iter().any(|&side| is_outside(&fragment.outline, side)) {
            return true;
        }
        let class = entered(&fragment.class, volume.meaning);
        if class.as_ref() == Some(&fragment.class) {
            return true;
        }
        let mut inside = fragment.outline.clone();
        for &side in sides {
            if inside.iter().any(|&corner| side.at(corner) > TOUCHING) {
                inside = polygon::clipped(&inside, side);
            }
        }
        if polygon::is_sliver(&inside) {
            return true;
        }
        let mut rest = std::mem::take(&mut fragment.outline);
        for &side in sides.iter().filter(|side| side.range(&inside).1 >= -TOUCHING) {
            let outline = polygon::clipped(&rest, side.negated());
            if !polygon::is_sliver(&outline) {
                spare.push(Fragment { outline, height, class: fragment.class.clone() });
                rest = polygon::clipped(&rest, side);
            }
        }
        spare.extend(class.map(|class| Fragment { outline: inside, height, class }));
        false
    });
    face.append(spare);
}

/// What floor of this class is inside a volume, if it is floor at all.
pub(super) fn entered(class: &Class, meaning: Meaning) -> Option<Class> {
    match meaning {
        Meaning::Solid | Meaning::KeepOut | Meaning::Deep => None,
        Meaning::Crouch => Some(Class { crouch: true, ..class.clone() }),
        Meaning::Wade => Some(Class { wade: true, ..class.clone() }),
        Meaning::Slime => Some(Class { wade: true, slime: true, ..class.clone() }),
        Meaning::Film => Some(Class { slime: true, ..class.clone() }),
        Meaning::Door(gate) => match class.gates.iter().find(|known| known.mover == gate.mover) {
            Some(known) => (known.away == gate.away).then(|| class.clone()),
            None => {
                let mut class = class.clone();
                class.gates.push(gate);
                class.gates.sort_unstable();
                Some(class)
            }
        },
    }
}
