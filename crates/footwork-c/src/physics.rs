//! footwork's own movement, for a game that has none.

use std::mem::MaybeUninit;

use footwork::Physics;

use crate::body::{fwBody, fwIntent};
use crate::boundary::{Out, amount, create, destroy, need};
use crate::level::fwLevel;
use crate::profile::fwProfile;
use crate::result::{fwResult, guard};
use crate::world::fwWorld;

/// Moves bodies of one profile through one level, for a game that has no physics of its own. It never changes.
pub struct fwPhysics(pub(crate) Physics);

/// Makes physics with no nav. With one, fwNav_CreatePhysics is quicker.
#[unsafe(no_mangle)]
pub extern "C" fn fwPhysics_Create(
    level: Option<&fwLevel>,
    profile: Option<&fwProfile>,
    out: Option<&mut MaybeUninit<*mut fwPhysics>>,
) -> fwResult {
    create(out, || Ok(fwPhysics(Physics::new(&need!(level).0, &need!(profile).0)?)))
}

/// NULL is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn fwPhysics_Destroy(physics: Option<Box<fwPhysics>>) {
    destroy(physics);
}

/// Moves a body for one frame, of a second at most. Call it after fwWorld_Advance. The world's things are solid to
/// it, but for those that it already overlaps, such as its own. In another level's world it does not move.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fwPhysics_Step(
    physics: Option<&fwPhysics>,
    body: *mut fwBody,
    intent: *const fwIntent,
    world: Option<&mut fwWorld>,
    seconds: f32,
) -> fwResult {
    guard(|| {
        let (mut moved, intent) = (fwBody::get(body)?, fwIntent::get(intent)?);
        need!(physics).0.step(&mut moved, &intent, &mut need!(world).0, amount(seconds, "seconds")?);
        Out::new(body)?.set(moved.into())
    })
}
