//! Moving with no route.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use footwork::{Contact, SteerOptions, Steering, Vec3};

use crate::basics::{fwBytes, fwUp, fwVec3};
use crate::body::{fwBody, fwIntent};
use crate::boundary::{Out, amount, choice, create, destroy, flag, mirror, need, number, read, slice};
use crate::profile::fwProfile;
use crate::result::{Outcome, fwResult, guard};
use crate::tracer::{Tracer, fwTracer};

/// Moves one body with no nav and no route. It bounces off what blocks it, so it suits open ground and simple rooms,
/// and does not promise to arrive. A walker's intent holds a displacement, and a flyer's a velocity.
pub struct fwSteering(Steering);

/// Where steering heads.
#[repr(u32)]
#[derive(Clone, Copy, PartialEq)]
pub enum fwSteer {
    /// To `target`, where it stops.
    Towards,
    /// Away from a body whose origin is at `target`.
    Away,
    /// From one random place in sight to another.
    Wander,
    /// As a wanderer does after a friend who is at `target`.
    Follow,
}
mirror!(fwSteer: Towards Away Wander Follow);

/// How to steer. It may differ from one frame to the next. Quoted distances are for a body 32 wide, and scale with it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct fwSteerDef {
    pub(crate) size: u32,
    kind: MaybeUninit<fwSteer>,
    target: fwVec3,
    /// It moves without changing its facing.
    no_direction_turn: MaybeUninit<bool>,
    /// It holds its heading until it is blocked.
    no_random_turn: MaybeUninit<bool>,
    /// It never seeks a detour.
    stop_if_blocked: MaybeUninit<bool>,
    /// It never uses the door or button that blocks it.
    no_line_use: MaybeUninit<bool>,
    /// It comes at the target by way of random waypoints.
    zigzag: MaybeUninit<bool>,
    /// To a walker, a floor of another material is a wall.
    stay_on_material: MaybeUninit<bool>,
    /// In moving away, it heads straight from the threat.
    flee_straight: MaybeUninit<bool>,
    /// In moving away, it prefers places that the threat cannot see.
    hide: MaybeUninit<bool>,
    /// In moving away, it prefers places with room all round.
    keep_off_walls: MaybeUninit<bool>,
    /// Negative, the default, for the profile's `runSpeed`.
    speed: f32,
    /// How fast a flyer climbs over an obstacle or ducks under it. Negative, the default, for 140.
    float_speed: f32,
    /// A waypoint this near has been reached. Negative, the default, for 64.
    melee_range: f32,
    /// Multiplies the length of a detour. The default is 1.
    detour_factor: f32,
    /// The most degrees that it turns to the target in a step of 2/35 seconds. 0 is instant. The default is 10.
    angle_limit: f32,
    /// The same for a flyer's pitch. The default is 40.
    pitch_limit: f32,
}

impl Default for fwSteerDef {
    fn default() -> Self {
        let (options, off) = (SteerOptions::default(), MaybeUninit::new(false));
        Self {
            size: 0,
            kind: MaybeUninit::new(fwSteer::Towards),
            target: fwVec3::default(),
            no_direction_turn: off,
            no_random_turn: off,
            stop_if_blocked: off,
            no_line_use: off,
            zigzag: off,
            stay_on_material: off,
            flee_straight: off,
            hide: off,
            keep_off_walls: off,
            speed: -1.0,
            float_speed: -1.0,
            melee_range: -1.0,
            detour_factor: options.detour_factor,
            angle_limit: options.angle_limit,
            pitch_limit: options.pitch_limit,
        }
    }
}

impl fwSteerDef {
    fn options(&self) -> Outcome<SteerOptions> {
        let mut options = SteerOptions::default();
        options.no_direction_turn = flag(self.no_direction_turn, "fwSteerDef.noDirectionTurn")?;
        options.no_random_turn = flag(self.no_random_turn, "fwSteerDef.noRandomTurn")?;
        options.stop_if_blocked = flag(self.stop_if_blocked, "fwSteerDef.stopIfBlocked")?;
        options.no_line_use = flag(self.no_line_use, "fwSteerDef.noLineUse")?;
        options.zigzag = flag(self.zigzag, "fwSteerDef.zigzag")?;
        options.stay_on_material = flag(self.stay_on_material, "fwSteerDef.stayOnMaterial")?;
        options.flee_straight = flag(self.flee_straight, "fwSteerDef.fleeStraight")?;
        options.hide = flag(self.hide, "fwSteerDef.hide")?;
        options.keep_off_walls = flag(self.keep_off_walls, "fwSteerDef.keepOffWalls")?;
        // A negative number is the default there too. With `None`, valgrind would report a harmless read to the game.
        options.speed = Some(number(self.speed, "fwSteerDef.speed")?);
        options.float_speed = Some(number(self.float_speed, "fwSteerDef.floatSpeed")?);
        options.melee_range = Some(number(self.melee_range, "fwSteerDef.meleeRange")?);
        options.detour_factor = amount(self.detour_factor, "fwSteerDef.detourFactor")?;
        options.angle_limit = amount(self.angle_limit, "fwSteerDef.angleLimit")?;
        options.pitch_limit = amount(self.pitch_limit, "fwSteerDef.pitchLimit")?;
        Ok(options)
    }
}

/// Makes steering that faces along X. The same seed and the same calls give the same moves.
#[unsafe(no_mangle)]
pub extern "C" fn fwSteering_Create(
    profile: Option<&fwProfile>,
    up: MaybeUninit<fwUp>,
    seed: u64,
    out: Option<&mut MaybeUninit<*mut fwSteering>>,
) -> fwResult {
    create(out, || Ok(fwSteering(Steering::new(&need!(profile).0, choice(up, "up")?, seed)?)))
}

/// NULL is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn fwSteering_Destroy(steering: Option<Box<fwSteering>>) {
    destroy(steering);
}

/// Decides a frame that will last `seconds`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fwSteering_Update(
    steering: Option<&mut fwSteering>,
    def: *const fwSteerDef,
    tracer: *const fwTracer,
    body: *const fwBody,
    seconds: f32,
    out: *mut fwIntent,
) -> fwResult {
    guard(|| {
        let (steering, out, def) = (&mut need!(steering).0, Out::new(out)?, read(def)?);
        let (kind, target) = (choice(def.kind, "fwSteerDef.kind")?, def.target.get("fwSteerDef.target")?);
        let (mut options, body, seconds) = (def.options()?, fwBody::get(body)?, amount(seconds, "seconds")?);
        options.leader = (kind == fwSteer::Follow).then_some(target);
        let mut steer = |collision: &dyn Fn(Vec3, Vec3, Vec3) -> Option<Contact>| match kind {
            fwSteer::Towards => steering.move_towards(&body, target, &options, collision, seconds),
            fwSteer::Away => steering.move_away(&body, target, &options, collision, seconds),
            fwSteer::Wander | fwSteer::Follow => steering.wander(&body, &options, collision, seconds),
        };
        let intent = match fwTracer::get(tracer)? {
            Tracer::Own { physics, world, own } => steer(&physics.collision(world, own)),
            Tracer::Game(game) => {
                let intent = steer(&|from, to, half_size| game.contact(from, to, half_size));
                game.finish()?;
                intent
            }
        };
        out.set(intent.into())
    })
}

/// Turns it at once, and ends any detour.
#[unsafe(no_mangle)]
pub extern "C" fn fwSteering_SetFacing(steering: Option<&mut fwSteering>, direction: fwVec3) -> fwResult {
    guard(|| {
        need!(steering).0.face(direction.direction("direction")?);
        Ok(())
    })
}

/// Says whether its way is blocked, and it has taken no other.
#[unsafe(no_mangle)]
pub extern "C" fn fwSteering_IsBlocked(
    steering: Option<&fwSteering>,
    out: Option<&mut MaybeUninit<bool>>,
) -> fwResult {
    guard(|| {
        need!(out).write(need!(steering).0.is_blocked());
        Ok(())
    })
}

/// Saves its state.
#[unsafe(no_mangle)]
pub extern "C" fn fwSteering_ToBytes(
    steering: Option<&fwSteering>,
    out: Option<&mut MaybeUninit<fwBytes>>,
) -> fwResult {
    guard(|| fwBytes::give(out, || Ok(need!(steering).0.to_bytes())))
}

/// Restores steering, given the same profile and up axis.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fwSteering_FromBytes(
    profile: Option<&fwProfile>,
    up: MaybeUninit<fwUp>,
    data: *const c_void,
    count: usize,
    out: Option<&mut MaybeUninit<*mut fwSteering>>,
) -> fwResult {
    create(out, || {
        let bytes = slice(data.cast(), count, "data")?;
        Ok(fwSteering(Steering::from_bytes(bytes, &need!(profile).0, choice(up, "up")?)?))
    })
}
