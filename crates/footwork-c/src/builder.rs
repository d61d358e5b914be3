//! Putting a level together.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use footwork::{Level, LevelBuilder, MoverId, Opener};

use crate::basics::{fwMoverId, fwUp, fwVec3};
use crate::boundary::{choice, create, destroy, give, mirror, need, read, slice, text};
use crate::level::fwLevel;
use crate::result::{Outcome, fwResult, guard};
use crate::shape::{fwContents, fwShape};

/// Puts a level together. A part that makes no sense, such as a triangle with a missing vertex or a door with no
/// speed, is reported by fwBuilder_Build.
pub struct fwBuilder(LevelBuilder);

/// What opens a door.
#[repr(u32)]
#[derive(Clone, Copy, PartialEq)]
pub enum fwOpenerKind {
    /// Coming within `distance` of it.
    Approach,
    /// Entering `shape`.
    Trigger,
    /// Bumping into `shape`, which is solid.
    Button,
    /// Shooting `shape`, which is solid.
    Target,
    /// Shooting the door itself.
    Shot,
    /// Using the upright face that looks most along `front`, of the box between `corner` and `opposite`.
    Panel,
}
mirror!(fwOpenerKind: Approach Trigger Button Target Shot Panel);

/// One way to open a door. Its kind says which members count.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct fwOpenerDef {
    pub(crate) size: u32,
    kind: MaybeUninit<fwOpenerKind>,
    /// The seconds from its use until the door moves.
    delay: f32,
    distance: f32,
    corner: fwVec3,
    opposite: fwVec3,
    front: fwVec3,
    shape: *const fwShape,
}

impl Default for fwOpenerDef {
    fn default() -> Self {
        let (kind, zero) = (MaybeUninit::new(fwOpenerKind::Approach), fwVec3::default());
        Self {
            size: 0,
            kind,
            delay: 0.0,
            distance: 0.0,
            corner: zero,
            opposite: zero,
            front: zero,
            shape: std::ptr::null(),
        }
    }
}

impl fwOpenerDef {
    unsafe fn get(&self) -> Outcome<Opener> {
        Ok(match choice(self.kind, "fwOpenerDef.kind")? {
            fwOpenerKind::Approach => Opener::Approach(self.distance),
            fwOpenerKind::Trigger => Opener::Trigger(fwShape::get(self.shape)?),
            fwOpenerKind::Button => Opener::Button(fwShape::get(self.shape)?),
            fwOpenerKind::Target => Opener::Target(fwShape::get(self.shape)?),
            fwOpenerKind::Shot => Opener::Shot,
            fwOpenerKind::Panel => Opener::Panel {
                corners: [self.corner.get("fwOpenerDef.corner")?, self.opposite.get("fwOpenerDef.opposite")?],
                front: self.front.direction("fwOpenerDef.front")?,
            },
        })
    }
}

fn change(
    builder: Option<&mut fwBuilder>,
    add: impl FnOnce(&mut LevelBuilder) -> Outcome<&mut LevelBuilder>,
) -> fwResult {
    guard(|| add(&mut need!(builder).0).map(drop))
}

fn add_mover(
    builder: Option<&mut fwBuilder>,
    id: Option<&mut MaybeUninit<fwMoverId>>,
    add: impl FnOnce(&mut LevelBuilder) -> Outcome<MoverId>,
) -> fwResult {
    guard(|| add(&mut need!(builder).0).map(|mover| give(id, mover.number())))
}

/// Starts an empty level. It need not be sealed.
#[unsafe(no_mangle)]
pub extern "C" fn fwBuilder_Create(
    up: MaybeUninit<fwUp>,
    out: Option<&mut MaybeUninit<*mut fwBuilder>>,
) -> fwResult {
    create(out, || Ok(fwBuilder(Level::builder_with_up(choice(up, "up")?))))
}

/// NULL is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn fwBuilder_Destroy(builder: Option<Box<fwBuilder>>) {
    destroy(builder);
}

/// Gives the level its own gravity, which overrides the profile's.
#[unsafe(no_mangle)]
pub extern "C" fn fwBuilder_SetGravity(builder: Option<&mut fwBuilder>, gravity: f32) -> fwResult {
    change(builder, |level| Ok(level.set_gravity(gravity)))
}

/// Sets the material of the solids that are added from now on: any number that the game likes. It starts as 0.
#[unsafe(no_mangle)]
pub extern "C" fn fwBuilder_SetMaterial(builder: Option<&mut fwBuilder>, material: u32) -> fwResult {
    change(builder, |level| Ok(level.set_material(material)))
}

/// Adds a solid box between two opposite corners.
#[unsafe(no_mangle)]
pub extern "C" fn fwBuilder_AddBox(
    builder: Option<&mut fwBuilder>,
    corner: fwVec3,
    opposite: fwVec3,
) -> fwResult {
    change(builder, |level| Ok(level.add_box(corner.get("corner")?, opposite.get("opposite")?)))
}

/// Adds a solid, a clip volume, a liquid or a ladder.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fwBuilder_AddShape(
    builder: Option<&mut fwBuilder>,
    shape: *const fwShape,
    contents: MaybeUninit<fwContents>,
) -> fwResult {
    change(builder, |level| Ok(level.add(fwShape::get(shape)?, choice(contents, "contents")?)))
}

/// Adds a volume that kills a body that touches it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fwBuilder_AddHazard(
    builder: Option<&mut fwBuilder>,
    shape: *const fwShape,
) -> fwResult {
    change(builder, |level| Ok(level.add_hazard(fwShape::get(shape)?)))
}

/// Adds a volume that puts a body's origin at `destination`, moving at `velocity`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fwBuilder_AddTeleporter(
    builder: Option<&mut fwBuilder>,
    shape: *const fwShape,
    destination: fwVec3,
    velocity: fwVec3,
) -> fwResult {
    change(builder, |level| {
        Ok(level.add_teleporter(
            fwShape::get(shape)?,
            destination.get("destination")?,
            velocity.get("velocity")?,
        ))
    })
}

/// Adds a jump pad. Its launch would carry a point from the volume's centre to the top of an arc at `apex`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fwBuilder_AddJumpPad(
    builder: Option<&mut fwBuilder>,
    shape: *const fwShape,
    apex: fwVec3,
) -> fwResult {
    change(builder, |level| Ok(level.add_jump_pad(fwShape::get(shape)?, apex.get("apex")?)))
}

/// Adds a volume that replaces the velocity of a body that touches it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fwBuilder_AddPush(
    builder: Option<&mut fwBuilder>,
    shape: *const fwShape,
    velocity: fwVec3,
) -> fwResult {
    change(builder, |level| Ok(level.add_push(fwShape::get(shape)?, velocity.get("velocity")?)))
}

/// Adds a door that slides by `travel` when opened, and returns after `wait` seconds, which may be INFINITY. It can
/// be a bridge too, or a lift that is called. It never opens until it has an opener. `id` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fwBuilder_AddDoor(
    builder: Option<&mut fwBuilder>,
    shape: *const fwShape,
    travel: fwVec3,
    speed: f32,
    wait: f32,
    id: Option<&mut MaybeUninit<fwMoverId>>,
) -> fwResult {
    add_mover(builder, id, |level| {
        Ok(level.add_door(fwShape::get(shape)?, travel.get("travel")?, speed, wait))
    })
}

/// Adds a way to open a door. It can have several.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fwBuilder_AddOpener(
    builder: Option<&mut fwBuilder>,
    door: fwMoverId,
    def: *const fwOpenerDef,
) -> fwResult {
    change(builder, |level| {
        let def = read(def)?;
        Ok(level.add_opener(MoverId::from_number(door), def.get()?, def.delay))
    })
}

/// Adds a key that a body picks up by touching a cube. Keys of one name are the same.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fwBuilder_AddKey(
    builder: Option<&mut fwBuilder>,
    name: *const c_char,
    centre: fwVec3,
    half_size: f32,
) -> fwResult {
    change(builder, |level| Ok(level.add_key(text(name, "name")?, centre.get("centre")?, half_size)))
}

/// Makes the openers that a door has so far work only for a body that holds the key of this name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fwBuilder_LockDoor(
    builder: Option<&mut fwBuilder>,
    door: fwMoverId,
    key: *const c_char,
) -> fwResult {
    change(builder, |level| Ok(level.lock(MoverId::from_number(door), text(key, "key")?)))
}

/// Adds a lift, drawn at its lowest. It rises by `height` when a body steps onto its middle, and comes down a
/// second after the last rider has left. `id` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fwBuilder_AddLift(
    builder: Option<&mut fwBuilder>,
    shape: *const fwShape,
    height: f32,
    speed: f32,
    id: Option<&mut MaybeUninit<fwMoverId>>,
) -> fwResult {
    add_mover(builder, id, |level| Ok(level.add_lift(fwShape::get(shape)?, height, speed)))
}

/// Adds a platform that swings by `amplitude` to either side of where it is drawn, once every `period` seconds.
/// `id` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fwBuilder_AddBobbingPlatform(
    builder: Option<&mut fwBuilder>,
    shape: *const fwShape,
    amplitude: fwVec3,
    period: f32,
    id: Option<&mut MaybeUninit<fwMoverId>>,
) -> fwResult {
    add_mover(builder, id, |level| {
        Ok(level.add_bobbing_platform(fwShape::get(shape)?, amplitude.get("amplitude")?, period))
    })
}

/// Adds a platform that goes round a list of offsets from where it is drawn, and stops for `wait` seconds at each.
/// `id` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fwBuilder_AddTrain(
    builder: Option<&mut fwBuilder>,
    shape: *const fwShape,
    offsets: *const fwVec3,
    count: usize,
    speed: f32,
    wait: f32,
    id: Option<&mut MaybeUninit<fwMoverId>>,
) -> fwResult {
    add_mover(builder, id, |level| {
        let offsets = slice(offsets, count, "offsets")?.iter().map(|offset| offset.unchecked());
        Ok(level.add_train(fwShape::get(shape)?, offsets, speed, wait))
    })
}

/// Adds a one-way link between two places where a body stands, such as a zip line. The game performs it: an agent
/// that comes to `from` names `tag` in its fwIntent until the body is at `to`.
#[unsafe(no_mangle)]
pub extern "C" fn fwBuilder_AddCustomLink(
    builder: Option<&mut fwBuilder>,
    from: fwVec3,
    to: fwVec3,
    seconds: f32,
    tag: u32,
) -> fwResult {
    change(builder, |level| Ok(level.add_custom_link(from.get("from")?, to.get("to")?, seconds, tag)))
}

/// Makes the level, or names the first part that is not valid. The builder can be added to and built again.
#[unsafe(no_mangle)]
pub extern "C" fn fwBuilder_Build(
    builder: Option<&fwBuilder>,
    out: Option<&mut MaybeUninit<*mut fwLevel>>,
) -> fwResult {
    create(out, || Ok(fwLevel(need!(builder).0.build()?)))
}
