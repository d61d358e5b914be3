//! Small values whose layout is fixed for good.

use std::mem::MaybeUninit;

use footwork::{AreaId, LinkId, ThingId, UpAxis, Vec3};

use crate::boundary::{mirror, need, pack, unpack};
use crate::result::{Outcome, invalid};

/// A point or a direction, in the game's own axes and units.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct fwVec3 {
    x: f32,
    y: f32,
    z: f32,
}

impl fwVec3 {
    pub(crate) fn unchecked(self) -> Vec3 {
        Vec3::new(self.x, self.y, self.z)
    }

    pub(crate) fn get(self, name: &str) -> Outcome<Vec3> {
        let vector = self.unchecked();
        if vector.is_finite() {
            Ok(vector)
        } else {
            Err(invalid(format!("{name} is {vector}, which is not finite")))
        }
    }

    pub(crate) fn direction(self, name: &str) -> Outcome<Vec3> {
        let vector = self.get(name)?;
        if vector == Vec3::ZERO { Err(invalid(format!("{name} is zero"))) } else { Ok(vector) }
    }
}

impl From<Vec3> for fwVec3 {
    fn from(vector: Vec3) -> Self {
        Self { x: vector.x, y: vector.y, z: vector.z }
    }
}

/// Which way is up.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum fwUp {
    /// As in Quake, Doom and Blender.
    Z,
    /// As in glTF and Godot.
    Y,
}
mirror!(fwUp = UpAxis: Z Y);

/// Names an actor or a prop by the game's own number: any but FW_NO_THING.
pub type fwThingId = u64;

pub(crate) const NO_THING: fwThingId = u64::MAX;

pub(crate) fn optional_thing(id: fwThingId) -> Option<ThingId> {
    (id != NO_THING).then_some(ThingId(id))
}

pub(crate) fn thing(id: fwThingId, name: &str) -> Outcome<ThingId> {
    optional_thing(id).ok_or_else(|| invalid(format!("{name} is FW_NO_THING")))
}

pub(crate) fn thing_number(id: Option<ThingId>) -> fwThingId {
    id.map_or(NO_THING, |id| id.0)
}

/// Names a door, lift, button or platform of one level. In a .bsp file it is the number of its brush model.
pub type fwMoverId = u32;

/// A set of one level's keys, a bit for each. Join sets with `|`.
pub type fwKeys = u64;

/// The kinds of link that a route may use: FW_TRAVEL_ALL, or the FW_BIT of each fwLinkKind. Spare bits stand for
/// the kinds of later releases.
pub type fwTravelFlags = u32;

/// Names an area of a nav. All zeros names none. Compare ids with memcmp, and do not store them in files.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct fwAreaId {
    opaque: [u8; 24],
}

impl fwAreaId {
    pub(crate) fn new(id: AreaId) -> Self {
        Self { opaque: pack(Some(id)) }
    }

    pub(crate) fn get(self) -> Outcome<AreaId> {
        unpack(&self.opaque).ok().flatten().ok_or_else(|| invalid("the fwAreaId names no area"))
    }
}

/// Names a link of a nav, as fwAreaId names an area.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct fwLinkId {
    opaque: [u8; 24],
}

impl fwLinkId {
    pub(crate) fn new(id: Option<LinkId>) -> Self {
        Self { opaque: pack(id) }
    }

    pub(crate) fn get(self) -> Outcome<LinkId> {
        unpack(&self.opaque).ok().flatten().ok_or_else(|| invalid("the fwLinkId names no link"))
    }
}

/// Saved state, which every later release can load. Give it back with fwBytes_Free.
#[repr(C)]
pub struct fwBytes {
    data: *mut u8,
    count: usize,
}

impl fwBytes {
    const EMPTY: Self = Self { data: std::ptr::null_mut(), count: 0 };

    /// Leaves `out` empty unless `save` succeeds.
    pub(crate) fn give(
        out: Option<&mut MaybeUninit<Self>>,
        save: impl FnOnce() -> Outcome<Vec<u8>>,
    ) -> Outcome {
        let out = need!(out).write(Self::EMPTY);
        let bytes = Box::into_raw(save()?.into_boxed_slice());
        *out = Self { data: bytes.cast(), count: bytes.len() };
        Ok(())
    }
}

/// Frees bytes that footwork gave, and leaves them empty. NULL and empty bytes are ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fwBytes_Free(bytes: Option<&mut fwBytes>) {
    if let Some(bytes) = bytes.filter(|bytes| !bytes.data.is_null()) {
        drop(Box::from_raw(std::ptr::slice_from_raw_parts_mut(bytes.data, bytes.count)));
        *bytes = fwBytes::EMPTY;
    }
}
