//! Shooters.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use footwork::{AimMode, Aimer, LevelTracer, Skill};

use crate::basics::{fwBytes, fwVec3};
use crate::boundary::{Out, amount, choice, create, destroy, mirror, need, read, slice};
use crate::result::{fwResult, guard, require};
use crate::shot::{fwShot, fwTarget, fwWeapon};
use crate::tracer::{Tracer, fwTracer};

/// One shooter's aim: it finds a clear shot, leads a moving target and lobs over walls.
pub struct fwAimer(Aimer);

/// How an aimer looks for a part of its target that shows.
#[repr(u32)]
#[derive(Clone, Copy, PartialEq)]
pub enum fwAimMode {
    /// It aims at the middle of the exposed part, with no randomness.
    Exposed,
    /// The routine of SkinSki's ELFBot: the centre, or else the first of 25 random points that is clear. Its author
    /// asks to be credited wherever it is used.
    Elfbot,
}
mirror!(fwAimMode = AimMode: Exposed Elfbot);

/// How well a shooter aims. The default is perfect.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct fwSkill {
    pub(crate) size: u32,
    mode: MaybeUninit<fwAimMode>,
    /// The most degrees by which the aim wanders off its mark.
    error: f32,
    /// The seconds before it turns to a new target, and before it fires once a shot has opened.
    reaction_time: f32,
    /// The most degrees that it turns in a second.
    turn_speed: f32,
}

impl Default for fwSkill {
    fn default() -> Self {
        let Skill { error, reaction_time, turn_speed, .. } = Skill::default();
        Self { size: 0, mode: MaybeUninit::new(fwAimMode::Exposed), error, reaction_time, turn_speed }
    }
}

/// Makes a perfect shooter. The seed decides the errors of a lesser skill.
#[unsafe(no_mangle)]
pub extern "C" fn fwAimer_Create(seed: u64, out: Option<&mut MaybeUninit<*mut fwAimer>>) -> fwResult {
    create(out, || Ok(fwAimer(Aimer::new(seed))))
}

/// NULL is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn fwAimer_Destroy(aimer: Option<Box<fwAimer>>) {
    destroy(aimer);
}

/// Sets how well it aims.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fwAimer_SetSkill(aimer: Option<&mut fwAimer>, skill: *const fwSkill) -> fwResult {
    guard(|| {
        let (aimer, given, mut skill) = (&mut need!(aimer).0, read(skill)?, Skill::default());
        skill.error = amount(given.error, "fwSkill.error")?;
        skill.reaction_time = amount(given.reaction_time, "fwSkill.reactionTime")?;
        require(given.turn_speed >= 0.0, "fwSkill.turnSpeed must be 0 or more")?;
        skill.turn_speed = given.turn_speed;
        aimer.set_mode(choice(given.mode, "fwSkill.mode")?);
        aimer.set_skill(skill);
        Ok(())
    })
}

/// Aims for a frame that lasts `seconds`. Point the weapon along the shot's `facing`, and fire when it says `fire`.
/// It gives FW_OK whether or not there is a clear shot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fwAimer_Aim(
    aimer: Option<&mut fwAimer>,
    tracer: *const fwTracer,
    weapon: *const fwWeapon,
    muzzle: fwVec3,
    target: *const fwTarget,
    seconds: f32,
    out: *mut fwShot,
) -> fwResult {
    guard(|| {
        let (aimer, out, weapon) = (&mut need!(aimer).0, Out::new(out)?, read(weapon)?.get()?);
        let (muzzle, target, seconds) =
            (muzzle.get("muzzle")?, read(target)?.get()?, amount(seconds, "seconds")?);
        let shot = match fwTracer::get(tracer)? {
            Tracer::Own { physics, world, own } => {
                let tracer = LevelTracer::new(physics.level(), &[]).with_things(world);
                aimer.aim(
                    &own.map_or(tracer, |own| tracer.with_shooter(own)),
                    &weapon,
                    muzzle,
                    &target,
                    seconds,
                )
            }
            Tracer::Game(game) => {
                let shot = aimer.aim(&game, &weapon, muzzle, &target, seconds);
                game.finish()?;
                shot
            }
        };
        out.set(fwShot::new(&shot)?)
    })
}

/// Says where the weapon points now, if something else has turned it. An aimer that is never told starts on its
/// first target.
#[unsafe(no_mangle)]
pub extern "C" fn fwAimer_SetFacing(aimer: Option<&mut fwAimer>, direction: fwVec3) -> fwResult {
    guard(|| {
        need!(aimer).0.set_facing(direction.direction("direction")?);
        Ok(())
    })
}

/// Makes the next target a new one to react to, even if it is the same thing. Call it on losing sight of one.
#[unsafe(no_mangle)]
pub extern "C" fn fwAimer_ForgetTarget(aimer: Option<&mut fwAimer>) -> fwResult {
    guard(|| {
        need!(aimer).0.forget_target();
        Ok(())
    })
}

/// Saves its state.
#[unsafe(no_mangle)]
pub extern "C" fn fwAimer_ToBytes(
    aimer: Option<&fwAimer>,
    out: Option<&mut MaybeUninit<fwBytes>>,
) -> fwResult {
    guard(|| fwBytes::give(out, || Ok(need!(aimer).0.to_bytes())))
}

/// Restores an aimer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fwAimer_FromBytes(
    data: *const c_void,
    count: usize,
    out: Option<&mut MaybeUninit<*mut fwAimer>>,
) -> fwResult {
    create(out, || Ok(fwAimer(Aimer::from_bytes(slice(data.cast(), count, "data")?)?)))
}
