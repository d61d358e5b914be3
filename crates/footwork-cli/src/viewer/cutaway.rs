//! Opens up a level like a doll's house. Most of a level's faces are backs, roofs and sky, so it keeps those that
//! are seen from close by in play, and cuts walls off a little over the highest floor that sees them.

use std::collections::BTreeMap;

use footwork::{Contents, Level, Vec3};

use super::space::{Space, bounds_of, clipped, edges_of, nearest_on_segment, normal_of};

const SPACING: f32 = 48.0;
const WALL_HEIGHT: f32 = 80.0;
const WAIST: f32 = 24.0;
const SIGHT: f32 = 256.0;
/// How many viewpoints of one storey look for a face.
const LOOKS: usize = 6;
const STOREY: f32 = 64.0;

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
#[derive(Default)]
pub struct Cut {
    pub low: Vec<Vec3>,
    pub overhead: Vec<Vec3>,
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

    pub fn cut(&self, face: &[Vec3]) -> Cut {
        let normal = normal_of(face);
        let Some(floor) = self.highest_floor_seeing(face, normal) else { return Cut::default() };
        let top = ((floor + WALL_HEIGHT) / 16.0).round() * 16.0;
        match normal.z {
            ..-0.5 => Cut { low: Vec::new(), overhead: face.to_vec() },
            0.7.. if face.iter().any(|corner| corner.z <= top) => {
                Cut { low: face.to_vec(), overhead: Vec::new() }
            }
            _ => Cut { low: clipped(face, |at| at.z - top), overhead: clipped(face, |at| top - at.z) },
        }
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
