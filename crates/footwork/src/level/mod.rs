//! What a level is, a builder for it, and traces through it.

mod builder;
mod contents;
pub(crate) mod data;
mod difference;
mod edit;
mod keys;
pub(crate) mod mover;
mod naming;
mod shape;
mod solids;
mod switch;
mod tripwire;
mod version1;

use std::sync::{Arc, OnceLock};

use glam::Vec3;
use serde::{Deserialize, Serialize};

pub use builder::{LevelBuilder, Opener};
pub use contents::Contents;
pub(crate) use contents::Mask;
use data::{LevelData, Piece};
pub(crate) use difference::Difference;
pub use edit::LevelEdit;
pub use keys::Keys;
pub(crate) use mover::Mover;
pub use mover::MoverId;
use naming::Names;
pub use naming::SolidId;
pub use shape::Shape;
pub(crate) use solids::{Hit, SolidSet, Sweep};
pub(crate) use tripwire::Tripwire;
pub(crate) use version1::LevelVersion1;

use crate::error::Result;
use crate::geometry::{Aabb, Frame, UpAxis};

/// A level: solids, liquids, ladders, triggers, movers and markers. It never changes, and is cheap to clone.
/// An [edit](Self::edit) gives another.
#[derive(Debug, Clone)]
pub struct Level(pub(crate) Arc<Indexed>);

/// A level's data, with what makes it quick to search.
#[derive(Debug)]
pub(crate) struct Indexed {
    pub data: LevelData,
    /// All that stays put: solids, liquids, ladders and triggers.
    pub fixed: SolidSet,
    pub mover_solids: Vec<SolidSet>,
    pub mover_reach: Vec<Aabb>,
    fingerprint: OnceLock<u32>,
    names: Option<Names>,
    /// The piece that each of `fixed` was made from.
    entry_pieces: OnceLock<Vec<u32>>,
}

/// A place that a level marks.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Marker<'a> {
    /// What it marks.
    pub kind: MarkerKind,
    /// Its name or class, as the level has it.
    pub name: &'a str,
    /// A spawned body's origin, or an item's centre.
    pub position: Vec3,
    /// Half the side of an item's cube.
    pub half_size: f32,
}

/// What a [`Marker`] marks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum MarkerKind {
    /// Where a body starts.
    Spawn,
    /// Something to collect.
    Item,
    /// What ends the level: a cube to touch, or in front of a switch to use.
    Exit,
}

/// Where a trace was stopped.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct TraceHit {
    /// The share of the way that was clear.
    pub fraction: f32,
    /// Where the ray, or the box's centre, stopped.
    pub position: Vec3,
    /// The normal of the surface that it hit. Zero if it started inside a solid.
    pub normal: Vec3,
}

impl Level {
    /// Starts a level in which Z is up.
    pub fn builder() -> LevelBuilder {
        LevelBuilder::new(UpAxis::Z)
    }

    /// Starts a level with another axis up. Every point that goes in or comes out is in the game's own axes.
    pub fn builder_with_up(up: UpAxis) -> LevelBuilder {
        LevelBuilder::new(up)
    }

    pub(crate) fn new(data: LevelData) -> Result<Self> {
        Self::named(data, None)
    }

    fn named(data: LevelData, names: Option<Names>) -> Result<Self> {
        data.validate()?;
        Ok(Self(Arc::new(Indexed {
            fixed: SolidSet::new(&data.solids),
            mover_solids: data.movers.iter().map(|mover| SolidSet::new(&mover.solids)).collect(),
            mover_reach: data.movers.iter().map(Mover::reach).collect(),
            fingerprint: OnceLock::new(),
            entry_pieces: OnceLock::new(),
            names,
            data,
        })))
    }

    /// Tells levels apart in saved states. It goes by the solids' boxes alone, so that it outlives changes to how
    /// a level is held.
    pub(crate) fn fingerprint(&self) -> u32 {
        *self.0.fingerprint.get_or_init(|| {
            let data = &self.0.data;
            let solids = data.solids.iter().chain(data.movers.iter().flat_map(|mover| &mover.solids));
            let corners =
                solids.map(|solid| solid.piece.bounds()).flat_map(|bounds| [bounds.min, bounds.max]);
            let mut bytes = Vec::with_capacity(data.solids.len() * 24);
            corners.for_each(|corner| {
                bytes.extend_from_slice(corner.to_array().map(f32::to_le_bytes).as_flattened())
            });
            crc32fast::hash(&bytes)
        })
    }

    pub(crate) fn frame(&self) -> Frame {
        Frame::unscaled(self.0.data.up)
    }

    /// The map's name, in lower case and with no extension, as its file or archive gave it. A `.nav` file keeps it.
    /// A level that was built in code, or read from the bytes of a lone level file, has none.
    pub fn name(&self) -> Option<&str> {
        self.0.data.name.as_deref()
    }

    /// Which way is up.
    pub fn up_axis(&self) -> UpAxis {
        self.0.data.up
    }

    /// The level's own gravity, if it sets one.
    pub fn gravity(&self) -> Option<f32> {
        self.0.data.gravity
    }

    /// The name of the [`Profile`](crate::Profile) preset for the game that the level's file was made for.
    pub fn preset(&self) -> Option<&str> {
        self.0.data.preset.as_deref()
    }

    /// The names of its keys, such as `gold`.
    pub fn key_names(&self) -> impl Iterator<Item = &str> {
        self.0.data.keys.iter().map(String::as_str).filter(|name| !name.is_empty())
    }

    /// A key by its name, in any letter case.
    pub fn key(&self, name: &str) -> Option<Keys> {
        let is_it = |known: &String| !known.is_empty() && known.eq_ignore_ascii_case(name.trim());
        self.0.data.keys.iter().position(is_it).map(Keys::only)
    }

    /// The number of a material that the level's file names, in any letter case.
    pub fn material(&self, name: &str) -> Option<u32> {
        let is_it = |known: &String| known.eq_ignore_ascii_case(name.trim());
        self.0.data.materials.iter().position(is_it).map(|index| index as u32)
    }

    /// What the level's file calls a material.
    pub fn material_name(&self, material: u32) -> Option<&str> {
        self.0.data.materials.get(material as usize).map(String::as_str).filter(|name| !name.is_empty())
    }

    /// The spawn points, items and exits.
    pub fn markers(&self) -> impl Iterator<Item = Marker<'_>> {
        self.0.data.markers.iter().map(|marker| Marker {
            kind: marker.kind,
            name: &marker.name,
            position: self.frame().outward(marker.position),
            half_size: marker.half_size,
        })
    }

    /// The doors, lifts, buttons and platforms.
    pub fn movers(&self) -> impl Iterator<Item = MoverId> {
        self.0.data.movers.iter().map(|mover| MoverId(mover.number))
    }

    /// The faces of all that is made of `contents`, for drawing: convex, and anticlockwise from outside.
    /// Movers are included where they start.
    pub fn faces(&self, contents: Contents) -> impl Iterator<Item = Vec<Vec3>> {
        let data = &self.0.data;
        let moving = data.movers.iter().flat_map(|mover| {
            let offset = mover.motion.offset_at(0.0);
            mover.solids.iter().map(move |solid| (solid, offset))
        });
        let solids = data.solids.iter().map(|solid| (solid, Vec3::ZERO)).chain(moving);
        solids.filter(move |(solid, _)| solid.contents.has(contents.into())).flat_map(|(solid, offset)| {
            let mut faces = match &solid.piece {
                Piece::Convex(convex) => convex.faces(),
                Piece::Triangle(corners) => vec![corners.to_vec()],
            };
            faces.iter_mut().flatten().for_each(|corner| *corner = self.frame().outward(*corner + offset));
            faces
        })
    }

    /// Where a ray is first stopped by any of `contents`. Movers are left out.
    ///
    /// A ray never slips through the seam between two solids, so one that runs along the very surface of a wall or
    /// ceiling may be stopped. One that runs along a floor is not.
    pub fn trace_ray(&self, from: Vec3, to: Vec3, contents: &[Contents]) -> Option<TraceHit> {
        self.trace_box(from, to, Vec3::ZERO, contents)
    }

    /// Where an axis-aligned box is first stopped by any of `contents`, as its centre goes from `from` to `to`.
    /// Movers are left out. A trace that is not finite hits nothing.
    pub fn trace_box(
        &self,
        from: Vec3,
        to: Vec3,
        half_size: Vec3,
        contents: &[Contents],
    ) -> Option<TraceHit> {
        if !(from + to + half_size).is_finite() {
            return None;
        }
        let frame = self.frame();
        let sweep =
            Sweep::new(frame.inward(from), frame.inward(to), frame.box_inward(-half_size, half_size), 0.0);
        let hit = self.0.fixed.sweep(&sweep, Mask::of(contents));
        if hit.started_inside {
            return Some(TraceHit { fraction: 0.0, position: from, normal: Vec3::ZERO });
        }
        (hit.fraction < 1.0).then(|| TraceHit {
            fraction: hit.fraction,
            position: from + (to - from) * hit.fraction,
            normal: frame.outward(hit.normal),
        })
    }
}
