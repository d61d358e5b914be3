//! Changing a level's solids.

use std::mem::MaybeUninit;

use footwork::{LevelEdit, SolidId};

use crate::basics::fwVec3;
use crate::boundary::{choice, create, destroy, from_mask, give, need};
use crate::level::fwLevel;
use crate::result::{fwResult, guard, no};
use crate::shape::{fwContents, fwShape};

/// Changes to a level's fixed solids. A shape that makes no sense, or an id that the level lacks, is reported by
/// fwEdit_Build.
pub struct fwEdit(LevelEdit);

/// Names a fixed solid of a level, and of every level that is edited from it: a shape that an edit added, or else
/// one brush or triangle.
pub type fwSolidId = u64;

/// Gives one of the solids that have any of `contents` (the FW_BIT of each fwContents) and reach into a box,
/// counting from 0. FW_NO past the last.
#[unsafe(no_mangle)]
pub extern "C" fn fwLevel_FindSolid(
    level: Option<&fwLevel>,
    corner: fwVec3,
    opposite: fwVec3,
    contents: u32,
    index: usize,
    out: Option<&mut MaybeUninit<fwSolidId>>,
) -> fwResult {
    guard(|| {
        let (out, contents) = (need!(out), from_mask::<fwContents>(contents, "contents")?);
        let solids = need!(level).0.solids_in(corner.get("corner")?, opposite.get("opposite")?, &contents);
        out.write(solids.get(index).ok_or(no("the box has no more solids"))?.to_bits());
        Ok(())
    })
}

/// Starts to change a level. The level itself stays as it is.
#[unsafe(no_mangle)]
pub extern "C" fn fwEdit_Create(
    level: Option<&fwLevel>,
    out: Option<&mut MaybeUninit<*mut fwEdit>>,
) -> fwResult {
    create(out, || Ok(fwEdit(need!(level).0.edit())))
}

/// NULL is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn fwEdit_Destroy(edit: Option<Box<fwEdit>>) {
    destroy(edit);
}

/// Adds a solid, a clip volume, a liquid or a ladder. `id` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fwEdit_Add(
    edit: Option<&mut fwEdit>,
    shape: *const fwShape,
    contents: MaybeUninit<fwContents>,
    material: u32,
    id: Option<&mut MaybeUninit<fwSolidId>>,
) -> fwResult {
    guard(|| {
        let (shape, contents) = (fwShape::get(shape)?, choice(contents, "contents")?);
        give(id, need!(edit).0.set_material(material).add(shape, contents).to_bits());
        Ok(())
    })
}

/// Moves a solid from where it now is.
#[unsafe(no_mangle)]
pub extern "C" fn fwEdit_MoveBy(edit: Option<&mut fwEdit>, solid: fwSolidId, offset: fwVec3) -> fwResult {
    guard(|| {
        need!(edit).0.move_by(SolidId::from_bits(solid), offset.get("offset")?);
        Ok(())
    })
}

/// Takes a solid away.
#[unsafe(no_mangle)]
pub extern "C" fn fwEdit_Remove(edit: Option<&mut fwEdit>, solid: fwSolidId) -> fwResult {
    guard(|| {
        need!(edit).0.remove(SolidId::from_bits(solid));
        Ok(())
    })
}

/// Makes the level with these changes, for fwNav_Recompile and fwWorld_SetLevel.
#[unsafe(no_mangle)]
pub extern "C" fn fwEdit_Build(
    edit: Option<&fwEdit>,
    out: Option<&mut MaybeUninit<*mut fwLevel>>,
) -> fwResult {
    create(out, || Ok(fwLevel(need!(edit).0.build()?)))
}
