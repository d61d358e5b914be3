//! The collision that steering and aim ask about: the game's, or footwork's own.

use std::cell::OnceCell;
use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::ptr::{null, null_mut};

use footwork::{
    Contact, Impact, MoverId, Physics, ShotSweep, ShotTracer, Struck, ThingId, TraceHit, UpAxis, Vec3, World,
};

use crate::basics::{NO_THING, fwMoverId, fwThingId, fwUp, fwVec3, optional_thing, thing, thing_number};
use crate::boundary::{choice, flag, mirror, read};
use crate::physics::fwPhysics;
use crate::result::{Failure, Outcome, invalid, require};
use crate::world::fwWorld;

/// An axis-aligned box, or a point, that moves in a straight line.
#[repr(C)]
pub struct fwSweep {
    pub(crate) size: u32,
    /// Where its centre starts.
    from: fwVec3,
    to: fwVec3,
    /// Zero for a ray.
    half_size: fwVec3,
    /// The seconds from now at which a shot is at `from`. A tracer may move things on by their velocities, or take
    /// them as they stand.
    from_seconds: f32,
    to_seconds: f32,
    /// A thing that it passes through, or FW_NO_THING.
    ignored: fwThingId,
}

/// What stopped a sweep.
#[repr(u32)]
#[derive(Clone, Copy, Default, PartialEq)]
pub enum fwStruck {
    #[default]
    /// The part of the level that stays put.
    Level,
    /// The door, lift or platform that `mover` names.
    Mover,
    /// The thing that `thing` names, which the shooter must not hurt.
    Ally,
    /// Any other actor or prop, which `thing` names.
    Thing,
}
mirror!(fwStruck: Level Mover Ally Thing);

/// Where a sweep was stopped, and by what.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct fwHit {
    pub(crate) size: u32,
    /// The share of the way that was clear, from 0 to 1.
    fraction: f32,
    /// The normal of the surface. Zero if the sweep started inside it.
    normal: fwVec3,
    /// For steering: the game's own number for what the surface is made of.
    material: u32,
    /// For steering: it is a door or a button that this body may use.
    usable: MaybeUninit<bool>,
    /// For aim.
    struck: MaybeUninit<fwStruck>,
    mover: fwMoverId,
    thing: fwThingId,
}

impl Default for fwHit {
    fn default() -> Self {
        Self {
            size: size_of::<Self>() as u32,
            fraction: 0.0,
            normal: fwVec3::default(),
            material: 0,
            usable: MaybeUninit::new(false),
            struck: MaybeUninit::new(fwStruck::Level),
            mover: 0,
            thing: NO_THING,
        }
    }
}

impl From<TraceHit> for fwHit {
    fn from(hit: TraceHit) -> Self {
        Self { fraction: hit.fraction, normal: hit.normal.into(), ..Self::default() }
    }
}

impl fwHit {
    fn get(&self) -> Outcome<(Contact, Struck)> {
        require((0.0..=1.0).contains(&self.fraction), "fwHit.fraction must be from 0 to 1")?;
        let mut contact = Contact::new(self.fraction, self.normal.get("fwHit.normal")?);
        (contact.material, contact.usable) = (self.material, flag(self.usable, "fwHit.usable")?);
        let struck = match choice(self.struck, "fwHit.struck")? {
            fwStruck::Level => Struck::Level,
            fwStruck::Mover => Struck::Mover(MoverId::from_number(self.mover)),
            fwStruck::Ally => Struck::Ally(thing(self.thing, "fwHit.thing")?),
            fwStruck::Thing => Struck::Thing(thing(self.thing, "fwHit.thing")?),
        };
        Ok((contact, struck))
    }
}

/// The game's own collision. It says whether the sweep meets anything, and if so sets the members of `hit`, which
/// start at their defaults, for the first. It leaves out the body that steers or shoots. A hit that is out of range
/// counts as a wall, and the call that asked gives FW_ERROR_INVALID.
pub type fwTraceFn = Option<
    unsafe extern "C" fn(context: *mut c_void, sweep: *const fwSweep, hit: *mut fwHit) -> MaybeUninit<bool>,
>;

/// The collision that steering or aim uses. Set `trace` for the game's own, or `physics` and `world` for footwork's.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct fwTracer {
    pub(crate) size: u32,
    /// For aim with `trace`: which way is up. The default is Z.
    up: MaybeUninit<fwUp>,
    trace: fwTraceFn,
    /// Is passed to `trace`.
    context: *mut c_void,
    physics: *const fwPhysics,
    world: *const fwWorld,
    /// With `world`: the thing that steers or shoots. Those of its team are allies. The default is FW_NO_THING.
    own: fwThingId,
}

impl Default for fwTracer {
    fn default() -> Self {
        Self {
            size: 0,
            up: MaybeUninit::new(fwUp::Z),
            trace: None,
            context: null_mut(),
            physics: null(),
            world: null(),
            own: NO_THING,
        }
    }
}

pub(crate) enum Tracer<'a> {
    Game(GameTracer),
    Own { physics: &'a Physics, world: &'a World, own: Option<ThingId> },
}

impl fwTracer {
    pub(crate) unsafe fn get<'a>(given: *const Self) -> Outcome<Tracer<'a>> {
        let given = read(given)?;
        match (given.trace, given.physics.as_ref(), given.world.as_ref()) {
            (Some(_), None, None) => Ok(Tracer::Game(GameTracer {
                up: choice(given.up, "fwTracer.up")?,
                given,
                fault: OnceCell::new(),
            })),
            (None, Some(physics), Some(world)) => {
                Ok(Tracer::Own { physics: &physics.0, world: &world.0, own: optional_thing(given.own) })
            }
            _ => Err(invalid("a fwTracer needs either trace, or physics and world")),
        }
    }
}

pub(crate) struct GameTracer {
    given: fwTracer,
    up: UpAxis,
    /// The first thing that was wrong with the game's answers.
    fault: OnceCell<Failure>,
}

impl GameTracer {
    pub fn contact(&self, from: Vec3, to: Vec3, half_size: Vec3) -> Option<Contact> {
        self.ask(&ShotSweep::new(from, to, half_size)).map(|(contact, _)| contact)
    }

    pub fn finish(self) -> Outcome {
        self.fault.into_inner().map_or(Ok(()), Err)
    }

    fn ask(&self, sweep: &ShotSweep) -> Option<(Contact, Struck)> {
        let sweep = fwSweep {
            size: size_of::<fwSweep>() as u32,
            from: sweep.from.into(),
            to: sweep.to.into(),
            half_size: sweep.half_size.into(),
            from_seconds: sweep.seconds[0],
            to_seconds: sweep.seconds[1],
            ignored: thing_number(sweep.ignored),
        };
        let mut hit = fwHit::default();
        // SAFETY: the game gave this function and its context for the call that is under way.
        let is_hit = unsafe { self.given.trace?(self.given.context, &sweep, &mut hit) };
        let answer = flag(is_hit, "the result of fwTracer.trace")
            .and_then(|is_hit| is_hit.then(|| hit.get()).transpose());
        answer.unwrap_or_else(|fault| {
            self.fault.get_or_init(|| fault);
            Some((Contact::new(0.0, Vec3::ZERO), Struck::Level))
        })
    }
}

impl ShotTracer for GameTracer {
    fn up_axis(&self) -> UpAxis {
        self.up
    }

    fn trace(&self, sweep: &ShotSweep) -> Option<Impact> {
        self.ask(sweep).map(|(contact, struck)| sweep.stopped(contact.fraction, contact.normal, struck))
    }
}
