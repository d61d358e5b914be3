//! What changes while a level is played.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use footwork::{MoverId, Thing, ThingKind, Vec3, World};

use crate::agent::fwAgent;
use crate::basics::{fwBytes, fwMoverId, fwThingId, fwVec3, thing};
use crate::body::fwBody;
use crate::boundary::{amount, choice, create, destroy, give, mirror, need, read, recast, slice};
use crate::level::fwLevel;
use crate::result::{Outcome, fwResult, guard, invalid, no, require};

/// The state of a level's doors, lifts and platforms, and the actors, props and obstacles in it. Bodies of every
/// size share one.
pub struct fwWorld(pub(crate) World);

/// Names an obstacle of one world.
pub type fwObstacleId = u64;

/// What a fwThing is.
#[repr(u32)]
#[derive(Clone, Copy, PartialEq)]
pub enum fwThingKind {
    /// A player or a monster.
    Actor,
    /// A crate, a barrel, or the like.
    Prop,
}
mirror!(fwThingKind = ThingKind: Actor Prop);

/// An actor or a loose prop: a solid box that agents see, avoid, chase and kick.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct fwThing {
    pub(crate) size: u32,
    /// The default is an actor.
    kind: MaybeUninit<fwThingKind>,
    /// An actor's origin, or a prop's centre.
    position: fwVec3,
    velocity: fwVec3,
    /// The least corner of its box, from `position`.
    lower: fwVec3,
    /// The greatest corner of its box, from `position`.
    upper: fwVec3,
    /// The height of its eyes, from `position`.
    eye: f32,
    /// Things of one team are allies, except in team 0.
    team: u32,
    /// A prop can be kicked if this is above 0.
    mass: f32,
}

impl Default for fwThing {
    fn default() -> Self {
        let (kind, zero) = (MaybeUninit::new(fwThingKind::Actor), fwVec3::default());
        Self {
            size: 0,
            kind,
            position: zero,
            velocity: zero,
            lower: zero,
            upper: zero,
            eye: 0.0,
            team: 0,
            mass: 0.0,
        }
    }
}

impl fwThing {
    fn get(&self) -> Outcome<Thing> {
        let mut thing = Thing::prop(Vec3::ZERO, Vec3::ZERO);
        thing.kind = choice(self.kind, "fwThing.kind")?;
        thing.position = self.position.get("fwThing.position")?;
        thing.velocity = self.velocity.get("fwThing.velocity")?;
        (thing.min, thing.max) = (self.lower.get("fwThing.lower")?, self.upper.get("fwThing.upper")?);
        require(thing.min.cmple(thing.max).all(), "fwThing.lower is past fwThing.upper")?;
        (thing.eye, thing.team) = (self.eye, self.team);
        thing.mass = (amount(self.mass, "fwThing.mass")? > 0.0).then_some(self.mass);
        Ok(thing)
    }
}

fn offset_of(world: &World, mover: fwMoverId) -> Outcome<Vec3> {
    world
        .offset(MoverId::from_number(mover))
        .ok_or_else(|| invalid(format!("the level has no mover {mover}")))
}

/// Makes the world of a level as it starts.
#[unsafe(no_mangle)]
pub extern "C" fn fwWorld_Create(
    level: Option<&fwLevel>,
    out: Option<&mut MaybeUninit<*mut fwWorld>>,
) -> fwResult {
    create(out, || Ok(fwWorld(World::new(&need!(level).0))))
}

/// NULL is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn fwWorld_Destroy(world: Option<Box<fwWorld>>) {
    destroy(world);
}

/// Lets time pass. Call it once a frame.
#[unsafe(no_mangle)]
pub extern "C" fn fwWorld_Advance(world: Option<&mut fwWorld>, seconds: f32) -> fwResult {
    guard(|| {
        need!(world).0.advance(amount(seconds, "seconds")?);
        Ok(())
    })
}

/// For a game that moves its own doors and lifts: says where one is, as an offset from where it is drawn. Call it
/// after fwWorld_Advance.
#[unsafe(no_mangle)]
pub extern "C" fn fwWorld_SetMoverOffset(
    world: Option<&mut fwWorld>,
    mover: fwMoverId,
    offset: fwVec3,
) -> fwResult {
    guard(|| {
        let world = &mut need!(world).0;
        offset_of(world, mover)?;
        world.observe(MoverId::from_number(mover), offset.get("offset")?);
        Ok(())
    })
}

/// Gives a mover's offset from where it is drawn.
#[unsafe(no_mangle)]
pub extern "C" fn fwWorld_GetMoverOffset(
    world: Option<&fwWorld>,
    mover: fwMoverId,
    out: Option<&mut MaybeUninit<fwVec3>>,
) -> fwResult {
    guard(|| {
        need!(out).write(offset_of(&need!(world).0, mover)?.into());
        Ok(())
    })
}

/// Adds an actor or a prop, or says where it is now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fwWorld_SetThing(
    world: Option<&mut fwWorld>,
    id: fwThingId,
    state: *const fwThing,
) -> fwResult {
    guard(|| {
        let is_sound = need!(world).0.set_thing(thing(id, "id")?, read(state)?.get()?);
        require(is_sound, "a number of the fwThing is too large, or not finite")
    })
}

/// The same for a body that an agent drives, under the agent's id. It also tells other agents where this one wants
/// to go, so that they take turns.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fwWorld_SetAgent(
    world: Option<&mut fwWorld>,
    agent: Option<&fwAgent>,
    body: *const fwBody,
    team: u32,
) -> fwResult {
    guard(|| {
        let agent = &need!(agent).0;
        let id = agent.id().ok_or(invalid("the agent's id is FW_NO_THING"))?;
        let mut thing = agent.thing(&fwBody::get(body)?);
        thing.team = team;
        require(need!(world).0.set_thing(id, thing), "a number of the fwBody is too large")
    })
}

/// Takes a thing out. FW_NO if it was not there.
#[unsafe(no_mangle)]
pub extern "C" fn fwWorld_RemoveThing(world: Option<&mut fwWorld>, id: fwThingId) -> fwResult {
    guard(|| need!(world).0.remove_thing(thing(id, "id")?).map(drop).ok_or(no("the world has no such thing")))
}

/// Adds a box that routes keep out of. It is not solid, and boxes may overlap. `id` may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn fwWorld_AddObstacle(
    world: Option<&mut fwWorld>,
    corner: fwVec3,
    opposite: fwVec3,
    id: Option<&mut MaybeUninit<fwObstacleId>>,
) -> fwResult {
    guard(|| {
        let added = need!(world).0.add_obstacle(corner.get("corner")?, opposite.get("opposite")?);
        added.map(|added| give(id, recast(added))).ok_or(invalid("the box is too large"))
    })
}

/// Takes an obstacle away. FW_NO if it was not there.
#[unsafe(no_mangle)]
pub extern "C" fn fwWorld_RemoveObstacle(world: Option<&mut fwWorld>, id: fwObstacleId) -> fwResult {
    guard(|| {
        need!(world).0.remove_obstacle(recast(id)).then_some(()).ok_or(no("the world has no such obstacle"))
    })
}

/// Saves its whole state.
#[unsafe(no_mangle)]
pub extern "C" fn fwWorld_ToBytes(
    world: Option<&fwWorld>,
    out: Option<&mut MaybeUninit<fwBytes>>,
) -> fwResult {
    guard(|| fwBytes::give(out, || Ok(need!(world).0.to_bytes())))
}

/// Restores a world of this level.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fwWorld_FromBytes(
    level: Option<&fwLevel>,
    data: *const c_void,
    count: usize,
    out: Option<&mut MaybeUninit<*mut fwWorld>>,
) -> fwResult {
    create(out, || Ok(fwWorld(World::from_bytes(&need!(level).0, slice(data.cast(), count, "data")?)?)))
}

/// Moves it to an edited level, with all its state. A level with other movers is refused.
#[unsafe(no_mangle)]
pub extern "C" fn fwWorld_SetLevel(world: Option<&mut fwWorld>, level: Option<&fwLevel>) -> fwResult {
    guard(|| Ok(need!(world).0.set_level(&need!(level).0)?))
}
