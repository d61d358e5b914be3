//! Opens up a level like a doll's house. Most of a level's faces are backs, roofs and sky, so it keeps those that
//! are seen from close by in play, and cuts walls off a little over the highest floor that sees them.

use std::collections::BTreeMap;

use footwork::{Contents, Level, Vec3};

use crate::space::{Space, bounds_of, clipped, edges_of, nearest_on_segment, normal_of};

const SPACING: f32 = 48.0;
const WALL_HEIGHT: f32 = 80.0;
const WAIST: f32 = 24.0;
const SIGHT: f32 = 256.0;
/// How many viewpoints of one storey look for a face.
const LOOKS: usize = 6;
const STOREY: f32 = 64.0;
/// A longer face than this is trimmed if most of it is buried, into parts that may be as short as `SPACING`.
const SPRAWLING: f32 = 192.0;
/// With this many halvings, a face that spans a whole level is trimmed only roughly.
const MAX_HALVINGS: u32 = 12;

#[derive(Clone, Copy)]
struct Viewpoint {
    floor: Vec3,
    /// As high over it as walls are kept, or just under the ceiling.
    top: Vec3,
}

pub struct Cutaway<'a> {
    level: &'a Level,
    space: Space,
    /// By squares whose side is `SIGHT`.
    viewpoints: BTreeMap<[i32; 2], Vec<Viewpoint>>,
    /// The share of the floor that has something over it.
    pub roofed_share: f32,
}

/// A face's parts. Either may be empty.
pub struct Cut {
    pub low: Vec<Vec3>,
    pub overhead: Vec<Vec3>,
}

impl Cut {
    /// Parts a face a little over a floor.
    fn over(floor: f32, face: &[Vec3], normal: Vec3) -> Self {
        let top = ((floor + WALL_HEIGHT) / 16.0).round() * 16.0;
        match normal.z {
            ..-0.5 => Self { low: Vec::new(), overhead: face.to_vec() },
            0.7.. if face.iter().any(|corner| corner.z <= top) => {
                Self { low: face.to_vec(), overhead: Vec::new() }
            }
            _ => Self { low: clipped(face, |at| at.z - top), overhead: clipped(face, |at| top - at.z) },
        }
    }
}

fn extent_of(face: &[Vec3]) -> Vec3 {
    let (low, high) = bounds_of(face.iter().copied());
    high - low
}

fn square_of(point: Vec3) -> [i32; 2] {
    [point.x, point.y].map(|axis| (axis / SIGHT).floor() as i32)
}

impl<'a> Cutaway<'a> {
    /// `floors` are the faces of the areas in play.
    pub fn new<'f>(level: &'a Level, space: Space, floors: impl Iterator<Item = &'f Vec<Vec3>>) -> Self {
        let mut cutaway = Self { level, space, viewpoints: BTreeMap::new(), roofed_share: 0.0 };
        let mut spots = BTreeMap::new();
        for point in floors.flat_map(|floor| samples_of(floor)) {
            spots.entry((point / SPACING).floor().to_array().map(|axis| axis as i32)).or_insert(point);
        }
        for &floor in spots.values() {
            let waist = floor + Vec3::Z * WAIST;
            let headroom = cutaway.clear_share(waist, waist + Vec3::Z * 16384.0) * 16384.0;
            cutaway.roofed_share += f32::from(headroom < 16384.0) / spots.len() as f32;
            let top = waist + Vec3::Z * (headroom - 2.0).clamp(0.0, WALL_HEIGHT - WAIST);
            cutaway.viewpoints.entry(square_of(floor)).or_default().push(Viewpoint { floor, top });
        }
        cutaway
    }

    /// What is kept of a face. A level that is stored as a tree has solids that reach deep into the rock, so that
    /// a ledge can be the one bare corner of a face that would hide whole rooms below.
    pub fn cut(&self, face: &[Vec3]) -> Vec<Cut> {
        let normal = normal_of(face);
        let Some(floor) = self.highest_floor_seeing(face, normal) else { return Vec::new() };
        if extent_of(face).max_element() < SPRAWLING || self.bare_share(face, normal) > 0.5 {
            return vec![Cut::over(floor, face, normal)];
        }
        let (mut cuts, mut pending) = (Vec::new(), vec![(face.to_vec(), 0)]);
        while let Some((part, halvings)) = pending.pop() {
            let (bare, extent) = (self.bare_share(&part, normal), extent_of(&part));
            if bare == 0.0 {
                continue;
            } else if bare > 0.7 || extent.max_element() < SPACING || halvings == MAX_HALVINGS {
                cuts.extend(
                    self.highest_floor_seeing(&part, normal).map(|floor| Cut::over(floor, &part, normal)),
                );
                continue;
            }
            let axis = extent.max_position();
            let middle = bounds_of(part.iter().copied()).0[axis] + extent[axis] * 0.5;
            let halves = [1.0, -1.0].map(|side| clipped(&part, |at| (at[axis] - middle) * side));
            pending
                .extend(halves.into_iter().filter(|half| !half.is_empty()).map(|half| (half, halvings + 1)));
        }
        cuts
    }

    /// The share of a face that no other solid lies against.
    fn bare_share(&self, face: &[Vec3], normal: Vec3) -> f32 {
        let is_bare = |point: Vec3| self.clear_share(point + normal * 0.5, point + normal) > 0.0;
        let (bare, all) =
            samples_of(face).fold((0, 0), |(bare, all), at| (bare + u32::from(is_bare(at)), all + 1));
        bare as f32 / all as f32
    }

    fn highest_floor_seeing(&self, face: &[Vec3], normal: Vec3) -> Option<f32> {
        let (low, high) = bounds_of(face.iter().copied());
        let ([west, south], [east, north]) = (square_of(low - SIGHT), square_of(high + SIGHT));
        let squares = self.viewpoints.range([west, south]..=[east, north]);
        let near =
            squares.filter(|(square, _)| (south..=north).contains(&square[1])).flat_map(|(_, all)| all);
        let mut looks: Vec<(i32, f32, Viewpoint)> = near
            .filter(|view| {
                (view.top - face[0]).dot(normal).max((view.floor + Vec3::Z * WAIST - face[0]).dot(normal))
                    > 1.0
            })
            .map(|&view| {
                (-(view.floor.z / STOREY).floor() as i32, view.top.distance(view.top.clamp(low, high)), view)
            })
            .filter(|look| look.1 < SIGHT)
            .collect();
        looks.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let middle = face.iter().sum::<Vec3>() / face.len() as f32;
        let chosen = looks.chunk_by(|a, b| a.0 == b.0).flat_map(|storey| {
            let spread = storey.iter().step_by(storey.len().div_ceil(LOOKS)).skip(1);
            storey.iter().take(2).chain(spread)
        });
        let sees = |eye: Vec3| {
            let mark = nearest_on_face(face, normal, eye).move_towards(middle, 8.0);
            (eye - mark).dot(normal) > 0.0
                && eye.distance(mark) < SIGHT * 1.25
                && [mark, mark.move_towards(middle, SPACING)]
                    .iter()
                    .any(|&mark| self.clear_share(eye, mark + normal * 0.5) == 1.0)
        };
        chosen
            .map(|look| look.2)
            .find(|view| sees(view.top) || sees(view.floor + Vec3::Z * WAIST))
            .map(|view| view.floor.z)
    }

    fn clear_share(&self, from: Vec3, to: Vec3) -> f32 {
        let hit =
            self.level.trace_ray(self.space.to_level(from), self.space.to_level(to), &[Contents::Solid]);
        hit.map_or(1.0, |hit| hit.fraction)
    }
}

fn nearest_on_face(face: &[Vec3], normal: Vec3, point: Vec3) -> Vec3 {
    let outside = edges_of(face).filter(|&(a, b)| (b - a).cross(point - a).dot(normal) < 0.0);
    let on_edges = outside.map(|(a, b)| nearest_on_segment(a, b, point));
    on_edges
        .min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)))
        .unwrap_or(point - normal * (point - face[0]).dot(normal))
}

/// Points spread over a convex face, along spokes from its middle to its edges.
fn samples_of(face: &[Vec3]) -> impl Iterator<Item = Vec3> {
    let along = |a: Vec3, b: Vec3| {
        let count = (a.distance(b) / SPACING).ceil().clamp(1.0, 64.0);
        (0..count as u8).map(move |index| a.lerp(b, f32::from(index) / count))
    };
    let middle = face.iter().sum::<Vec3>() / face.len() as f32;
    edges_of(face)
        .flat_map(move |(a, b)| along(a, b))
        .flat_map(move |rim| along(rim.move_towards(middle, 2.0), middle))
}
