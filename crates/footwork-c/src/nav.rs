//! Compiling, loading and saving.

use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;

use footwork::{CompileOptions, Error, Nav};

use crate::basics::{fwAreaId, fwBytes, fwVec3};
use crate::boundary::{create, destroy, give, need, read_optional, slice, text};
use crate::level::fwLevel;
use crate::physics::fwPhysics;
use crate::profile::fwProfile;
use crate::result::{Outcome, fwResult, guard, no, require};

/// Everywhere that one kind of body can go in one level, and how. It never changes.
pub struct fwNav(pub(crate) Nav);

/// Is told the share of compiling that is done, from 0 to 1. It is called on any of the threads, even on several
/// at once.
pub type fwProgressFn = Option<unsafe extern "C" fn(context: *mut c_void, share: f32)>;

/// How the work of compiling is done. None of it changes the result.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct fwCompileDef {
    pub(crate) size: u32,
    /// Up to 256. The default, 0, is one a core.
    threads: u32,
    /// May be NULL.
    progress: fwProgressFn,
    /// Is passed to `progress`.
    context: *mut c_void,
}

// SAFETY: only `progress` uses `context`, and the header says that it is called from many threads.
unsafe impl Sync for fwCompileDef {}

impl fwCompileDef {
    unsafe fn run(
        given: *const Self,
        compile: impl FnOnce(CompileOptions) -> Result<Nav, Error>,
    ) -> Outcome<fwNav> {
        let def = read_optional(given)?;
        require(def.threads <= 256, "fwCompileDef.threads is more than 256")?;
        let report = |share: f32| def.report(share);
        Ok(fwNav(compile(CompileOptions::default().threads(def.threads as usize).progress(&report))?))
    }

    unsafe fn report(&self, share: f32) {
        if let Some(progress) = self.progress {
            progress(self.context, share);
        }
    }
}

/// Works out everywhere that a body can go in a level. `def` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fwNav_Compile(
    level: Option<&fwLevel>,
    profile: Option<&fwProfile>,
    def: *const fwCompileDef,
    out: Option<&mut MaybeUninit<*mut fwNav>>,
) -> fwResult {
    create(out, || {
        let (level, profile) = (&need!(level).0, &need!(profile).0);
        fwCompileDef::run(def, |options| Nav::compile_with(level, profile, options))
    })
}

/// Compiles a changed level for the same body, and redoes only what differs. The old nav stays usable, even while
/// this runs on another thread. Then see fwRouter_SetNav. `def` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fwNav_Recompile(
    nav: Option<&fwNav>,
    level: Option<&fwLevel>,
    def: *const fwCompileDef,
    out: Option<&mut MaybeUninit<*mut fwNav>>,
) -> fwResult {
    create(out, || {
        let (nav, level) = (&need!(nav).0, &need!(level).0);
        fwCompileDef::run(def, |options| nav.recompile_with(level, options))
    })
}

/// Reads a .nav file. If another release proved its links, they are proven again. It also reads the AAS files of
/// Quake III and Doom 3, whose links are taken on trust.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fwNav_Open(
    path: *const c_char,
    out: Option<&mut MaybeUninit<*mut fwNav>>,
) -> fwResult {
    create(out, || Ok(fwNav(Nav::open(text(path, "path")?)?)))
}

/// As fwNav_Open, for a file that is in memory. `def`, which may be NULL, is for proving links again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fwNav_FromBytes(
    data: *const c_void,
    count: usize,
    def: *const fwCompileDef,
    out: Option<&mut MaybeUninit<*mut fwNav>>,
) -> fwResult {
    create(out, || {
        let bytes = slice(data.cast(), count, "data")?;
        fwCompileDef::run(def, |options| Nav::from_bytes_with(bytes, options))
    })
}

/// NULL is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn fwNav_Destroy(nav: Option<Box<fwNav>>) {
    destroy(nav);
}

/// Writes a .nav file, which holds the level and the profile too. A file is replaced only by a complete one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fwNav_Save(nav: Option<&fwNav>, path: *const c_char) -> fwResult {
    guard(|| Ok(need!(nav).0.save(text(path, "path")?)?))
}

/// Gives the bytes of a .nav file.
#[unsafe(no_mangle)]
pub extern "C" fn fwNav_ToBytes(nav: Option<&fwNav>, out: Option<&mut MaybeUninit<fwBytes>>) -> fwResult {
    guard(|| fwBytes::give(out, || Ok(need!(nav).0.to_bytes())))
}

/// Makes a new handle to the level that it was compiled from.
#[unsafe(no_mangle)]
pub extern "C" fn fwNav_CreateLevel(
    nav: Option<&fwNav>,
    out: Option<&mut MaybeUninit<*mut fwLevel>>,
) -> fwResult {
    create(out, || Ok(fwLevel(need!(nav).0.level().clone())))
}

/// Makes a copy of the profile that it was compiled for.
#[unsafe(no_mangle)]
pub extern "C" fn fwNav_CreateProfile(
    nav: Option<&fwNav>,
    out: Option<&mut MaybeUninit<*mut fwProfile>>,
) -> fwResult {
    create(out, || Ok(fwProfile(need!(nav).0.profile().clone())))
}

/// Makes a new handle to the physics that its links were proven with.
#[unsafe(no_mangle)]
pub extern "C" fn fwNav_CreatePhysics(
    nav: Option<&fwNav>,
    out: Option<&mut MaybeUninit<*mut fwPhysics>>,
) -> fwResult {
    create(out, || Ok(fwPhysics(need!(nav).0.physics().clone())))
}

/// Finds the area that holds a body whose origin is at `point`, or else one close by, and the nearest point in it.
/// FW_NO if there is none. `area` and `nearest` may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn fwNav_FindArea(
    nav: Option<&fwNav>,
    point: fwVec3,
    area: Option<&mut MaybeUninit<fwAreaId>>,
    nearest: Option<&mut MaybeUninit<fwVec3>>,
) -> fwResult {
    guard(|| {
        let (nav, point) = (&need!(nav).0, point.get("point")?);
        let found = nav.area_at(point).ok_or(no("there is no area near the point"))?;
        give(area, fwAreaId::new(found));
        give(nearest, nav.push_into_area(found, point).unwrap_or(point).into());
        Ok(())
    })
}
