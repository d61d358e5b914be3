//! Reading a level, and asking what is in it.

use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;
use std::ptr::null;

use footwork::{Level, MarkerKind, ReadOptions};

use crate::basics::{fwKeys, fwUp, fwVec3};
use crate::boundary::{
    Out, choice, create, destroy, flag, from_mask, mirror, mirrored, need, read_optional, recast, slice, text,
};
use crate::result::{Outcome, fwResult, guard, no, require};
use crate::shape::fwContents;
use crate::tracer::fwHit;

/// Solids, liquids, ladders, triggers, movers and markers. It never changes.
pub struct fwLevel(pub(crate) Level);

/// What a level's file does not say about how to read it. A setting that does not apply to the file is refused.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct fwReadDef {
    pub(crate) size: u32,
    /// Whether `up` counts. If not, Y is up in a mesh.
    has_up: MaybeUninit<bool>,
    up: MaybeUninit<fwUp>,
    /// Multiplies a mesh's coordinates. The default is 1.
    scale: f32,
    /// NULL, or which level to take from an archive or a WAD.
    map: *const c_char,
}

impl Default for fwReadDef {
    fn default() -> Self {
        Self {
            size: 0,
            has_up: MaybeUninit::new(false),
            up: MaybeUninit::new(fwUp::Y),
            scale: 1.0,
            map: null(),
        }
    }
}

impl fwReadDef {
    unsafe fn get(given: *const Self) -> Outcome<ReadOptions> {
        let (def, mut options) = (read_optional(given)?, ReadOptions::default());
        if flag(def.has_up, "fwReadDef.hasUp")? {
            options = options.up(choice(def.up, "fwReadDef.up")?);
        }
        if def.scale != 1.0 {
            options = options.scale(def.scale);
        }
        if !def.map.is_null() {
            options = options.map(text(def.map, "fwReadDef.map")?);
        }
        Ok(options)
    }
}

/// What a fwMarker marks.
#[repr(u32)]
#[derive(Clone, Copy, Default)]
pub enum fwMarkerKind {
    /// Where a body's origin starts.
    Spawn,
    #[default]
    /// The centre of something to collect.
    Item,
    /// What ends the level.
    Exit,
}
mirror!(fwMarkerKind = MarkerKind: Spawn Item Exit);

/// A place that a level marks.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct fwMarker {
    pub(crate) size: u32,
    kind: fwMarkerKind,
    position: fwVec3,
    /// Half the side of an item's cube.
    half_size: f32,
    /// Its name or class: `nameLength` bytes, with no NUL after them. They last as long as the fwLevel.
    name: *const c_char,
    name_length: usize,
}

/// Reads a level: glTF, OBJ, a .map source, a Quake-family .bsp, a Doom WAD, or an archive. `def` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fwLevel_Open(
    path: *const c_char,
    def: *const fwReadDef,
    out: Option<&mut MaybeUninit<*mut fwLevel>>,
) -> fwResult {
    create(out, || Ok(fwLevel(Level::open_with(text(path, "path")?, &fwReadDef::get(def)?)?)))
}

/// As fwLevel_Open, for a file that is in memory. It cannot refer to other files.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fwLevel_FromBytes(
    data: *const c_void,
    count: usize,
    def: *const fwReadDef,
    out: Option<&mut MaybeUninit<*mut fwLevel>>,
) -> fwResult {
    create(out, || {
        Ok(fwLevel(Level::from_bytes_with(slice(data.cast(), count, "data")?, &fwReadDef::get(def)?)?))
    })
}

/// NULL is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn fwLevel_Destroy(level: Option<Box<fwLevel>>) {
    destroy(level);
}

/// Gives a spawn point, item or exit, counting from 0. FW_NO past the last.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fwLevel_GetMarker(
    level: Option<&fwLevel>,
    index: usize,
    out: *mut fwMarker,
) -> fwResult {
    guard(|| {
        let out = Out::new(out)?;
        let marker = need!(level).0.markers().nth(index).ok_or(no("the level has no more markers"))?;
        out.set(fwMarker {
            size: 0,
            kind: mirrored(marker.kind),
            position: marker.position.into(),
            half_size: marker.half_size,
            name: marker.name.as_ptr().cast(),
            name_length: marker.name.len(),
        })
    })
}

/// Finds a key by its name, in any letter case. FW_NO if the level has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fwLevel_FindKey(
    level: Option<&fwLevel>,
    name: *const c_char,
    out: Option<&mut MaybeUninit<fwKeys>>,
) -> fwResult {
    guard(|| {
        let (out, name) = (need!(out), text(name, "name")?);
        out.write(recast(
            need!(level).0.key(name).ok_or_else(|| no(format!("the level has no key \"{name}\"")))?,
        ));
        Ok(())
    })
}

/// Moves the centre of an axis-aligned box, or a point if `halfSize` is zero, until it meets any of `contents`: the
/// FW_BIT of each fwContents. It gives the hit's fraction and normal, or FW_NO if the way is clear. Movers are left out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fwLevel_Trace(
    level: Option<&fwLevel>,
    from: fwVec3,
    to: fwVec3,
    half_size: fwVec3,
    contents: u32,
    out: *mut fwHit,
) -> fwResult {
    guard(|| {
        let (level, out) = (&need!(level).0, Out::new(out)?);
        let (from, to, half_size) = (from.get("from")?, to.get("to")?, half_size.get("halfSize")?);
        require(half_size.min_element() >= 0.0, "halfSize is negative")?;
        let contents = from_mask::<fwContents>(contents, "contents")?;
        let hit = if half_size.max_element() == 0.0 {
            level.trace_ray(from, to, &contents)
        } else {
            level.trace_box(from, to, half_size, &contents)
        };
        out.set(hit.ok_or(no("nothing is in the way"))?.into())
    })
}
