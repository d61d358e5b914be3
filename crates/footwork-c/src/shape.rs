//! Shapes, and what they are made of.

use std::mem::MaybeUninit;
use std::ptr::null;

use footwork::{Contents, Shape};

use crate::basics::fwVec3;
use crate::boundary::{choice, mirror, read, slice};
use crate::result::{Outcome, invalid, require};

/// What a volume is made of.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum fwContents {
    /// Stops bodies, sight and shots.
    Solid,
    /// Invisible, and solid to profiles that list it, as players' do.
    PlayerClip,
    /// The same for monsters.
    MonsterClip,
    /// The same for Quake III's bots.
    BotClip,
    /// Waded through or swum in.
    Water,
    /// Hurts. Routes wade through it at the profile's cost.
    Slime,
    /// Kills. Routes keep out.
    Lava,
    /// Not solid. A body that touches it can climb.
    Ladder,
}
mirror!(fwContents = Contents: Solid PlayerClip MonsterClip BotClip Water Slime Lava Ladder);

/// Which members of a fwShape count.
#[repr(u32)]
#[derive(Clone, Copy, PartialEq)]
pub enum fwShapeKind {
    /// An axis-aligned box between `corner` and `opposite`.
    Box,
    /// The convex hull of up to 256 `points`.
    Hull,
    /// Triangles, solid from both sides: `points` and `indices`. It need not be closed, and has no inside.
    Mesh,
}
mirror!(fwShapeKind: Box Hull Mesh);

/// A volume or a surface. fwMakeBox, fwMakeHull and fwMakeMesh fill one in.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct fwShape {
    pub(crate) size: u32,
    kind: MaybeUninit<fwShapeKind>,
    corner: fwVec3,
    opposite: fwVec3,
    points: *const fwVec3,
    point_count: usize,
    /// Three for each triangle.
    indices: *const u32,
    index_count: usize,
    /// NULL, or another part of the same shape, such as the rail of a lift. There may be 4,096 parts.
    next: *const fwShape,
}

const MAX_PARTS: usize = 4096;

impl Default for fwShape {
    fn default() -> Self {
        Self {
            size: 0,
            kind: MaybeUninit::new(fwShapeKind::Box),
            corner: fwVec3::default(),
            opposite: fwVec3::default(),
            points: null(),
            point_count: 0,
            indices: null(),
            index_count: 0,
            next: null(),
        }
    }
}

impl fwShape {
    pub(crate) unsafe fn get(first: *const Self) -> Outcome<Shape> {
        let mut part = read(first)?;
        let mut whole = part.alone()?;
        for _ in 0..MAX_PARTS {
            if part.next.is_null() {
                return Ok(whole);
            }
            part = read(part.next)?;
            whole = whole.and(part.alone()?);
        }
        Err(invalid(format!("fwShape.next leads in a ring, or to more than {MAX_PARTS} parts")))
    }

    unsafe fn alone(&self) -> Outcome<Shape> {
        let points = || slice(self.points, self.point_count, "fwShape.points");
        Ok(match choice(self.kind, "fwShape.kind")? {
            fwShapeKind::Box => {
                Shape::cuboid(self.corner.get("fwShape.corner")?, self.opposite.get("fwShape.opposite")?)
            }
            fwShapeKind::Hull => Shape::convex(points()?.iter().map(|point| point.unchecked())),
            fwShapeKind::Mesh => {
                let (triangles, rest) = slice(self.indices, self.index_count, "fwShape.indices")?.as_chunks();
                require(rest.is_empty(), "fwShape.indexCount is not a multiple of 3")?;
                Shape::mesh(points()?.iter().map(|point| point.unchecked()), triangles.iter().copied())
            }
        })
    }
}
