//! Builds the tree of planes. It first cuts the planned rooms out of space, exactly. What is left is solid, water or
//! void, and is told apart the more roughly the farther it is from any of them.

use glam::Vec3;

use super::fill::{Filling, Next};
use super::rooms::{Room, Site};
use super::shape::{Shape, heights, reversed, sides_of};
use crate::error::{Result, ensure};
use crate::geometry::{Aabb, Plane};
use crate::nav::{Branch, Fork, Partition};

/// The engine's traces keep a stack of this many nodes.
pub(super) const MAX_DEPTH: usize = 126;
/// A room that pokes through a plane by less is not cut by it.
const SLACK: f32 = 0.25;
/// With more rooms in a cell, only some of their sides are weighed.
const MOST_WEIGHED: usize = 12;
/// Empty space this deep beside the rooms is cut off whole, before their sides can slice it up.
const LEAST_MARGIN: f32 = 24.0;
const THINNEST_LAYER: f32 = 32.0;

/// What is in a cell. A void is not made a room until it is known that its sibling is not the same.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Made(Branch),
    Void(u32),
}

/// The part of a planned room that is in a cell.
type Piece = (u32, Shape);

struct Builder<'a> {
    filling: &'a Filling<'a>,
    rooms: &'a mut Vec<Room>,
    nodes: Vec<Fork>,
}

/// Adds the rooms that it finds to `rooms`. The tree's areas are their indices.
pub(super) fn build(filling: &Filling, rooms: &mut Vec<Room>) -> Result<Partition> {
    let pieces = (0..).zip(rooms.iter().map(|room| room.shape.clone())).collect();
    let world = Shape::cuboid(filling.bounds);
    let mut builder = Builder { filling, rooms, nodes: Vec::new() };
    let inside = builder.part(&world, pieces, &filling.all(), world.faces.len())?;
    let mut root = builder.made(inside, &world);
    for plane in world.planes() {
        root = builder.fork(plane, Branch::Solid, root);
    }
    Ok(Partition { root, nodes: builder.nodes })
}

impl Builder<'_> {
    fn fork(&mut self, plane: Plane, front: Branch, back: Branch) -> Branch {
        self.nodes.push(Fork { plane, front, back });
        Branch::Node(self.nodes.len() as u32 - 1)
    }

    fn room(&mut self, site: Site, shape: &Shape, centre: Vec3, contents: u32) -> Branch {
        self.rooms.push(Room { site, shape: shape.clone(), centre, contents, crouch: false });
        Branch::Area(self.rooms.len() as u32 - 1)
    }

    fn made(&mut self, part: Part, cell: &Shape) -> Branch {
        match part {
            Part::Made(branch) => branch,
            Part::Void(contents) => self.room(Site::Void, cell, cell.centre(), contents),
        }
    }

    fn part(&mut self, cell: &Shape, mut pieces: Vec<Piece>, volumes: &[u32], depth: usize) -> Result<Part> {
        let mut volumes = self.filling.near(volumes, cell.bounds);
        let rooms = &*self.rooms;
        pieces.retain(|piece| {
            rooms[piece.0 as usize].shape.planes().all(|side| cell.heights(side).0 < -SLACK * 0.2)
        });
        let plane = match pieces.first() {
            Some(&(first, _)) if self.open_sides(first, cell).next().is_none() => {
                return Ok(Part::Made(Branch::Area(first)));
            }
            Some(_) => {
                let [x, y, z] = cell.centre().round().to_array();
                ensure!(
                    depth < MAX_DEPTH,
                    "its floor near ({x}, {y}, {z}) is too intricate for the engine's limit of {MAX_DEPTH} nodes in depth"
                );
                let surfaces = self.filling.surfaces(&volumes);
                margin(cell, &pieces, &surfaces).unwrap_or_else(|| self.best_side(cell, &pieces, &surfaces))
            }
            None => match self.filling.next(cell, &mut volumes, depth < MAX_DEPTH) {
                Next::Solid => return Ok(Part::Made(Branch::Solid)),
                Next::Void(contents) => return Ok(Part::Void(contents)),
                Next::Water(hub, contents) => {
                    return Ok(Part::Made(self.room(Site::Water, cell, hub, contents)));
                }
                Next::Split(plane) => plane,
            },
        };

        let mut halves = Vec::with_capacity(2);
        for (side, pieces) in [reversed(plane), plane].into_iter().zip(divided(pieces, plane)) {
            if let Some(half) = cell.behind(side) {
                halves.push((self.part(&half, pieces, &volumes, depth + 1)?, half));
            }
        }
        Ok(match &halves[..] {
            [(front, in_front), (back, behind)] if front != back => {
                let (front, back) = (self.made(*front, in_front), self.made(*back, behind));
                Part::Made(self.fork(plane, front, back))
            }
            _ => halves.first().map_or(Part::Made(Branch::Solid), |half| half.0),
        })
    }

    /// The sides of a room that a cell reaches beyond.
    fn open_sides<'s>(&'s self, room: u32, cell: &'s Shape) -> impl Iterator<Item = Plane> + 's {
        self.rooms[room as usize].shape.planes().filter(|&side| cell.heights(side).1 > SLACK)
    }

    /// The side of a room that shares the rooms out most evenly, and cuts the fewest.
    fn best_side(&self, cell: &Shape, pieces: &[Piece], surfaces: &[f32]) -> Plane {
        let is_crowded = pieces.len() > MOST_WEIGHED;
        let cost = |plane: Plane| {
            let (mut balance, mut cut) = (0_i32, 0);
            for (_, shape) in pieces {
                match if is_crowded { heights(shape.bounds, plane) } else { shape.heights(plane) } {
                    (_, ..SLACK) => balance -= 1,
                    (low, _) if low > -SLACK => balance += 1,
                    _ => cut += 1,
                }
            }
            balance.abs() * 2
                + cut * 6
                + if plane.is_axial() { 0 } else { 3 }
                + if skims(cell, plane, surfaces) { 1000 } else { 0 }
        };
        let weighed = pieces.iter().step_by(pieces.len().div_ceil(MOST_WEIGHED));
        let sides = weighed.flat_map(|piece| self.open_sides(piece.0, cell));
        let middle = Aabb::of_points(pieces.iter().map(|piece| piece.1.bounds.centre())).centre().round();
        let halving = (0..3).map(|axis| Plane { normal: Vec3::AXES[axis], distance: middle[axis] });
        let halving = halving.filter(|&plane| {
            let (low, high) = cell.heights(plane);
            is_crowded && low.abs().min(high) > LEAST_MARGIN && low < 0.0
        });
        sides.chain(halving).min_by_key(|&plane| cost(plane)).expect("the first room has an open side")
    }
}

/// The side of the pieces' box that has the most of the cell beyond it, if that is much.
fn margin(cell: &Shape, pieces: &[Piece], surfaces: &[f32]) -> Option<Plane> {
    let bounds = Aabb::of_boxes(pieces.iter().map(|piece| piece.1.bounds));
    let margins = sides_of(bounds)
        .filter(|&side| !skims(cell, side, surfaces))
        .map(|side| (heights(cell.bounds, side), side));
    let shares = margins
        .filter(|((_, high), _)| *high > LEAST_MARGIN)
        .map(|((low, high), side)| (high / (high - low), side));
    shares.filter(|share| share.0 > 0.25).max_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1)
}

/// Whether a plane would slice a layer off the top of some water. A bot cannot keep to such a layer.
fn skims(cell: &Shape, plane: Plane, surfaces: &[f32]) -> bool {
    let middle = cell.bounds.centre();
    let height = || middle.z - plane.height_of(middle) / plane.normal.z;
    plane.normal.z.abs() > 0.7
        && surfaces.iter().any(|surface| (surface - THINNEST_LAYER..*surface).contains(&height()))
}

/// Those in front of a plane, and those behind it.
fn divided(pieces: Vec<Piece>, plane: Plane) -> [Vec<Piece>; 2] {
    let (mut front, mut back) = (Vec::new(), Vec::new());
    for (room, shape) in pieces {
        match shape.heights(plane) {
            (low, high) if low < -SLACK && high > SLACK => {
                front.extend(shape.behind(reversed(plane)).map(|part| (room, part)));
                back.extend(shape.behind(plane).map(|part| (room, part)));
            }
            (low, high) if high > -low => front.push((room, shape)),
            _ => back.push((room, shape)),
        }
    }
    [front, back]
}
