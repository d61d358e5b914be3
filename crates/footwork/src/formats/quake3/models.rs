//! The brushes and patches of a `.bsp` file's models, as solids.

use glam::Vec3;

use super::lumps::{Lumps, Row};
use super::patch;
use crate::error::{Error, Result, ensure};
use crate::formats::game::Model;
use crate::geometry::{Aabb, Convex, Plane};
use crate::level::Mask;
use crate::level::data::{Piece, Solid, check_points};

const CONTENTS: [(i32, Mask); 7] = [
    (0x1, Mask::SOLID),
    (0x8, Mask::LAVA),
    (0x10, Mask::SLIME),
    (0x20, Mask::WATER),
    (0x1_0000, Mask::PLAYER_CLIP),
    (0x2_0000, Mask::MONSTER_CLIP),
    (0x40_0000, Mask::BOT_CLIP),
];
const SURFACE_SLICK: i32 = 0x2;
const SURFACE_TYPE_PATCH: i32 = 2;
const MAX_BRUSH_SIDES: i32 = 1024;
const MAX_PATCH_POINTS: i32 = 1024;
const MAX_SOLIDS: usize = 4_000_000;

pub(super) fn read_all(lumps: &Lumps) -> Result<Vec<Model>> {
    ensure!(lumps.models.len() > 0, "is corrupt: it has no models");
    let mut room = MAX_SOLIDS;
    (0..lumps.models.len() as i32)
        .map(|index| {
            read(lumps, index, &mut room).map_err(|error| error.at(format_args!("is corrupt: model {index}")))
        })
        .collect()
}

fn read(lumps: &Lumps, index: i32, room: &mut usize) -> Result<Model> {
    let row = lumps.models.row(index)?;
    let mut take_room = |count: usize| {
        let full =
            || Error::new(format_args!("it has more than the limit of {MAX_SOLIDS} sides and triangles"));
        room.checked_sub(count).map(|left| *room = left).ok_or_else(full)
    };
    let mut solids = Vec::new();
    for number in lumps.brushes.range(row.int(8), row.int(9))? {
        let brush = lumps.brushes.row(number)?;
        solids.extend(read_brush(lumps, brush).map_err(|error| error.at(format_args!("brush {number}")))?);
        take_room(brush.int(1) as usize)?;
    }
    for number in lumps.surfaces.range(row.int(6), row.int(7))? {
        let surface = lumps.surfaces.row(number)?;
        if surface.int(2) == SURFACE_TYPE_PATCH {
            let triangles =
                read_patch(lumps, surface).map_err(|error| error.at(format_args!("patch {number}")))?;
            take_room(triangles.len() + 1)?;
            solids.extend(triangles);
        }
    }
    if index == 0 {
        solids.retain(|solid| solid.contents != Mask::NONE);
        for solid in &mut solids {
            solid.contents = solid.contents | Mask::OUTSIDE.when(is_outside(lumps, &solid.piece)?);
        }
    }
    Ok(Model { solids, bounds: Aabb::new(row.vector(0), row.vector(3)) })
}

fn contents(shader: Row) -> Mask {
    CONTENTS.iter().fold(Mask::NONE, |mask, &(bit, meaning)| mask | meaning.when(shader.int(17) & bit != 0))
}

fn slickness(shader: Row) -> Mask {
    Mask::SLICK.when(shader.int(16) & SURFACE_SLICK != 0)
}

fn plane(lumps: &Lumps, index: i32) -> Result<Plane> {
    lumps.planes.row(index).map(|row| Plane { normal: row.vector(0), distance: row.float(3) })
}

/// The map compiler has already added the bevels, the six axial ones included.
pub(super) fn read_brush(lumps: &Lumps, brush: Row) -> Result<Option<Solid>> {
    ensure!(brush.int(1) <= MAX_BRUSH_SIDES, "it has more than the limit of {MAX_BRUSH_SIDES} sides");
    let mut contents = contents(lumps.shaders.row(brush.int(2))?);
    let mut convex = Convex::cuboid(Aabb { min: Vec3::NEG_INFINITY, max: Vec3::INFINITY });
    for number in lumps.sides.range(brush.int(0), brush.int(1))? {
        let side = lumps.sides.row(number)?;
        let plane = plane(lumps, side.int(0))?;
        ensure!(
            plane.normal.is_finite() && plane.distance.is_finite(),
            "plane {} is not finite",
            side.int(0)
        );
        if plane.normal.z > 0.5 {
            contents = contents | lumps.shaders.row(side.int(1)).map_or(Mask::NONE, slickness);
        }
        let axis = plane.normal.abs().max_position();
        let Aabb { min, max } = &mut convex.bounds;
        match (plane.is_axial(), plane.normal[axis] > 0.0) {
            (true, true) => max[axis] = max[axis].min(plane.distance),
            (true, false) => min[axis] = min[axis].max(-plane.distance),
            (false, _) => convex.planes.push(plane),
        }
    }
    if brush.int(1) == 0 || convex.bounds.is_empty() {
        return Ok(None);
    }
    ensure!(convex.bounds.size().is_finite(), "it lacks one of its six axial sides");
    let piece = Piece::Convex(convex);
    piece.validate()?;
    Ok(Some(Solid::new(piece, contents)))
}

fn read_patch(lumps: &Lumps, surface: Row) -> Result<Vec<Solid>> {
    let shader = lumps.shaders.row(surface.int(0))?;
    if contents(shader) == Mask::NONE {
        return Ok(Vec::new());
    }
    let (width, height) = (surface.int(24), surface.int(25));
    let is_valid = |side: i32| (3..=MAX_PATCH_POINTS).contains(&side) && side % 2 == 1;
    ensure!(
        is_valid(width) && is_valid(height) && width * height <= MAX_PATCH_POINTS,
        "{width} by {height} is not a valid size"
    );
    let points = lumps.vertices.range(surface.int(3), width * height)?;
    let points: Vec<Vec3> = points.map(|i| Ok(lumps.vertices.row(i)?.vector(0))).collect::<Result<_>>()?;
    check_points(&points)?;
    let rows: Vec<Vec<Vec3>> = points.chunks(width as usize).map(<[Vec3]>::to_vec).collect();
    let solid = |corners| Solid::new(Piece::Triangle(corners), contents(shader) | slickness(shader));
    Ok(patch::triangles(&rows, [patch::QUAKE3; 2])?.into_iter().map(solid).collect())
}

/// Whether all the space just above a solid is out of play, going by the file's own tree.
fn is_outside(lumps: &Lumps, piece: &Piece) -> Result<bool> {
    let bounds = piece.bounds();
    let has_slope = match piece {
        Piece::Convex(convex) => convex.planes.iter().any(|plane| plane.normal.z > 0.1),
        Piece::Triangle(_) => true,
    };
    let mut above = bounds.inset(Vec3::splat(0.5));
    above.min.z = if has_slope { bounds.min.z } else { bounds.max.z + 0.5 };
    above.max.z = bounds.max.z + 1.0;
    is_out_of_play(lumps, above)
}

pub(super) fn is_out_of_play(lumps: &Lumps, region: Aabb) -> Result<bool> {
    let mut pending = vec![0];
    // A sound tree visits no node twice.
    for _ in 0..=2 * lumps.nodes.len() + 1 {
        match pending.pop() {
            _ if lumps.nodes.len() == 0 => return Ok(false),
            None => return Ok(true),
            Some(leaf @ ..0) if lumps.leaves.row(-1 - leaf)?.int(0) >= 0 => return Ok(false),
            Some(..0) => {}
            Some(node) => {
                let node = lumps.nodes.row(node)?;
                let plane = plane(lumps, node.int(0))?;
                let (height, reach) =
                    (plane.height_of(region.centre()), plane.normal.abs().dot(region.size() * 0.5));
                pending.extend((height > -reach).then(|| node.int(1)));
                pending.extend((height <= reach).then(|| node.int(2)));
            }
        }
    }
    Err(Error::new("its node tree has a loop"))
}
