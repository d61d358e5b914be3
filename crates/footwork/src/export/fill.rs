//! What is in the space that the planned rooms leave: solid, water to swim in, or void.

use glam::Vec3;

use super::rooms::Room;
use super::shape::{Shape, heights, sides_of};
use crate::aas::quake3::layout::contents;
use crate::formats::Bsp;
use crate::geometry::{Aabb, BoxTree, Plane};
use crate::level::data::Effect;
use crate::level::{Mask, Sweep};
use crate::nav::Map;

/// The tree reaches this far beyond where bots go, so that a fall off the edge still looks like one.
const BORDER: f32 = 512.0;
/// Within each distance of a planned room, solids are followed to within the second number.
const TOLERANCES: [(f32, f32); 2] = [(8.0, 6.0), (128.0, 24.0)];
const ROUGHEST: f32 = 64.0;
const TOLERANCE_IN_WATER: f32 = 3.0;
/// Water reaches this far over its surface, because a bot that wants air makes for a point up there.
pub(super) const FREEBOARD: f32 = 4.0;
/// A cell with more solids in it is halved, which keeps the tree shallow.
const CROWDED: usize = 24;
const WIDEST_WATER: f32 = 768.0;
const MOST_SAMPLES: usize = 24;

/// A convex set of origins.
struct Volume {
    bounds: Aabb,
    planes: Vec<Plane>,
    /// `None` if it is solid.
    contents: Option<u32>,
}

pub(super) struct Filling<'a> {
    pub bounds: Aabb,
    map: &'a Map,
    bsp: &'a Bsp<'a>,
    is_kept: &'a [bool],
    volumes: Vec<Volume>,
    planned: BoxTree,
}

/// What to make of a cell.
pub(super) enum Next {
    Solid,
    Void(u32),
    /// With a free point in it.
    Water(Vec3, u32),
    Split(Plane),
}

enum Overlap {
    None,
    Whole,
    /// With the side that has the most of the cell beyond it.
    Partial(Plane),
}

impl Volume {
    fn overlap(&self, cell: &Shape, centre: Vec3, tolerance: f32) -> Overlap {
        let mut widest = (0.0, Overlap::Whole);
        for &plane in self.planes.iter().filter(|&&plane| heights(cell.bounds, plane).1 > 0.0) {
            let ((low, high), is_outside) = (cell.heights(plane), plane.height_of(centre) > 0.0);
            if is_outside && low > -tolerance {
                return Overlap::None;
            }
            let width = if plane.is_axial() { high * 1.5 } else { high };
            if (is_outside || high > tolerance) && width > widest.0 && high.min(-low) > 0.1 {
                widest = (width, Overlap::Partial(plane));
            }
        }
        widest.1
    }
}

impl<'a> Filling<'a> {
    pub fn new(map: &'a Map, bsp: &'a Bsp, is_kept: &'a [bool], rooms: &[Room]) -> Self {
        let (level, physique) = (&map.setting().level, map.physique());
        let areas =
            map.graph.areas.iter().zip(is_kept).filter(|(_, is_kept)| **is_kept).map(|(area, _)| area.bounds);
        let links = map.graph.links.iter().filter(|link| is_kept[link.from as usize]);
        let flights = links.filter_map(|link| Some(map.passage(link)?.swept));
        let planned = rooms.iter().map(|room| room.shape.bounds);
        let bounds = Aabb::of_boxes(areas.chain(flights).chain(planned.clone())).padded(Vec3::splat(BORDER));
        let bounds = Aabb { min: bounds.min.floor(), max: bounds.max.ceil() };

        let volume = |solid: u32| {
            let entry = level.fixed.entry(solid);
            let has = |mask: Mask| entry.contents.has(mask);
            let hurts = || matches!(level.data.triggers[entry.trigger as usize].effect, Effect::Hurt { .. });
            let feet = Aabb::at(Vec3::Z * physique.depth_marks(false)[0]).including(Vec3::ZERO);
            let (hull, contents) = match () {
                () if has(physique.solid_mask) => (physique.standing, None),
                () if has(Mask::LAVA) => (feet, Some(contents::LAVA)),
                () if has(Mask::SLIME) => (feet, Some(contents::SLIME)),
                () if has(Mask::WATER) => {
                    (Aabb::new(Vec3::ZERO, Vec3::NEG_Z * FREEBOARD), Some(contents::WATER))
                }
                // The format has no other word for what hurts.
                () if has(Mask::TRIGGER) && hurts() => (physique.standing, Some(contents::LAVA)),
                () => return None,
            };
            let planes = sides_of(entry.bounds).chain(level.fixed.planes(solid));
            let planes = planes.map(|plane| plane.grown_by(hull)).collect();
            Some(Volume { bounds: entry.bounds.grown_by(hull), planes, contents })
        };
        let volumes = (0..level.fixed.entries().len() as u32).filter_map(volume).collect();
        Self { bounds, map, bsp, is_kept, volumes, planned: BoxTree::new(planned) }
    }

    pub fn all(&self) -> Vec<u32> {
        (0..self.volumes.len() as u32).collect()
    }

    pub fn near(&self, volumes: &[u32], region: Aabb) -> Vec<u32> {
        volumes
            .iter()
            .copied()
            .filter(|&index| self.volumes[index as usize].bounds.overlaps(region))
            .collect()
    }

    /// The tops of those that are water.
    pub fn surfaces(&self, volumes: &[u32]) -> Vec<f32> {
        let volumes = volumes.iter().map(|&index| &self.volumes[index as usize]);
        volumes
            .filter(|volume| volume.contents == Some(contents::WATER))
            .map(|volume| volume.bounds.max.z)
            .collect()
    }

    fn tolerance_at(&self, region: Aabb) -> f32 {
        let is_within = |distance: f32| {
            let mut is_near = false;
            self.planned.overlapping(region.padded(Vec3::splat(distance)), |_| is_near = true);
            is_near
        };
        TOLERANCES.iter().find(|step| is_within(step.0)).map_or(ROUGHEST, |step| step.1)
    }

    /// Takes from `volumes` those that no part of the cell needs to look at.
    pub fn next(&self, cell: &Shape, volumes: &mut Vec<u32>, may_split: bool) -> Next {
        if self.bsp.is_out_of_play(cell.bounds.inset(Vec3::splat(0.1))) {
            return Next::Solid;
        }
        let centre = cell.centre();
        let (mut contents, mut is_shore) = (0, false);
        for volume in volumes.iter().map(|&index| &self.volumes[index as usize]) {
            if volume.contents == Some(contents::WATER) {
                match volume.overlap(cell, centre, 1.0) {
                    Overlap::Whole => contents |= contents::WATER,
                    Overlap::Partial(_) => is_shore = true,
                    Overlap::None => {}
                }
            }
        }
        let samples = if contents != 0 || is_shore { self.swimming_places(cell) } else { Vec::new() };
        let tolerance = if samples.is_empty() { self.tolerance_at(cell.bounds) } else { TOLERANCE_IN_WATER };

        let (mut is_solid, mut best) = (false, None::<((bool, f32), Plane)>);
        volumes.retain(|&index| {
            let volume = &self.volumes[index as usize];
            let is_water = volume.contents == Some(contents::WATER);
            if is_solid || is_water && contents & contents::WATER != 0 {
                return true;
            }
            match volume.overlap(cell, centre, if is_water { 1.0 } else { tolerance }) {
                // A part of the cell may be nearer to a room, or in water, and so be looked at more closely.
                Overlap::None => {
                    return volume.planes.iter().all(|&plane| heights(cell.bounds, plane).0 < 0.0);
                }
                Overlap::Whole => {
                    is_solid |= volume.contents.is_none();
                    contents |= volume.contents.unwrap_or(0);
                }
                Overlap::Partial(plane) => {
                    let size = volume.bounds.intersection(cell.bounds).size().element_product();
                    let rank = (volume.contents.is_some() && !samples.is_empty(), size);
                    best = best.filter(|best| best.0 >= rank).or(Some((rank, plane)));
                }
            }
            true
        });

        let (size, hub) =
            (cell.bounds.size(), samples.first().copied().filter(|_| contents == contents::WATER));
        let axis = size.max_position();
        let halving = Plane { normal: Vec3::AXES[axis], distance: cell.bounds.centre()[axis].round() };
        match (best.filter(|_| may_split), hub) {
            _ if is_solid => Next::Solid,
            (Some(((true, _), plane)), _) => Next::Split(plane),
            (_, Some(_)) if size[axis] > WIDEST_WATER && may_split => Next::Split(halving),
            (Some(_), Some(hub)) if self.is_open_water(&samples) => Next::Water(hub, contents),
            (Some(_), _) if volumes.len() > CROWDED && size[axis] > 256.0 => Next::Split(halving),
            (Some((_, plane)), _) => Next::Split(plane),
            (None, Some(hub)) => Next::Water(hub, contents),
            (None, None) if self.is_beyond_the_walls(cell) => Next::Solid,
            (None, None) => Next::Void(contents),
        }
    }

    fn is_beyond_the_walls(&self, cell: &Shape) -> bool {
        let centre = cell.centre();
        let mut points =
            [centre].into_iter().chain(cell.corners.iter().map(|corner| corner.midpoint(centre)));
        points.all(|point| self.bsp.is_out_of_play(Aabb::at(point)))
    }

    /// Points spread through a cell that the compiler found a body can swim to. The nearest to its middle is first.
    fn swimming_places(&self, cell: &Shape) -> Vec<Vec3> {
        let (centre, mut places) = (cell.centre(), Vec::new());
        self.map.areas_near(cell.bounds, |index, area| {
            if area.class.open && self.is_kept[index as usize] {
                let shared = area.bounds.intersection(cell.bounds).centre();
                let points = [shared, centre].map(|point| self.map.nearest_in(index, point));
                places.extend(points.into_iter().find(|&point| cell.holds(point)));
            }
        });
        let order =
            |point: &Vec3| (point.distance_squared(centre).to_bits(), point.to_array().map(f32::to_bits));
        places.sort_by_cached_key(order);
        places.iter().copied().step_by(places.len().div_ceil(MOST_SAMPLES).max(1)).collect()
    }

    /// Whether a bot can swim straight between such points. A whole bay is then one room, however rough its bed.
    fn is_open_water(&self, samples: &[Vec3]) -> bool {
        let farthest =
            |from: Vec3| samples.iter().copied().max_by_key(|to| to.distance_squared(from).to_bits());
        let sees = |from: Vec3, to: Vec3| swims_to(self.map, from, to);
        samples.iter().all(|&from| sees(from, samples[0]) && farthest(from).is_some_and(|to| sees(from, to)))
    }
}

/// Whether nothing is between two points but, at most, a bed that a swimmer slides over.
pub(super) fn swims_to(map: &Map, from: Vec3, to: Vec3) -> bool {
    let (physique, solids) = (map.physique(), &map.setting().level.fixed);
    let slim = physique.standing.inset(Vec3::ONE);
    [(from, to), (to, from)].into_iter().all(|(from, to)| {
        let hit = solids.sweep(&Sweep::new(from, to, slim, 0.0), physique.solid_mask);
        let is_bed = hit.normal.z >= physique.min_floor_normal
            && (to - from).normalize_or_zero().dot(hit.normal) > -0.7;
        !hit.started_inside && (hit.fraction >= 1.0 || is_bed)
    })
}
