//! A body's size and abilities.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use footwork::{Profile, Steering, UpAxis};

use crate::boundary::{Out, create, destroy, flag, from_mask, need, read_over, text, to_mask};
use crate::result::{Outcome, fwResult, guard, invalid};
use crate::shape::fwContents;

/// A body's size and abilities. It is all that the compiler is told.
pub struct fwProfile(pub(crate) Profile);

/// A profile's values, in the level's units and seconds. Get them, change what differs, and set them.
/// The defaults are those of the `quake3` preset.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct fwProfileDef {
    pub(crate) size: u32,
    /// It flies, and ignores gravity.
    flies: MaybeUninit<bool>,
    /// Its agents start in a monster's style: they only walk or fly, and move along their facing.
    monster: MaybeUninit<bool>,
    /// It moves as Doom's player does, not as Quake's.
    thrusts: MaybeUninit<bool>,
    /// It moves as most engines' character controllers do: its wish is the velocity to move towards.
    eases: MaybeUninit<bool>,
    /// What stops it: the FW_BIT of each fwContents.
    solid: u32,
    /// Half the side of its square box.
    half_width: f32,
    /// The height of the box's bottom, from the origin.
    bottom: f32,
    /// The height of the box's top, from the origin.
    top: f32,
    /// The same when crouched. It cannot crouch unless this is below `top`.
    crouched_top: f32,
    /// The height of the eyes, from the origin.
    eye: f32,
    /// The same when crouched.
    crouched_eye: f32,
    /// How much floor it needs, measured in from its side: 0 for a box, `halfWidth` for a capsule.
    foothold: f32,
    /// The highest step that it walks up.
    step_height: f32,
    /// The least upward part of a walkable floor's normal.
    min_floor_normal: f32,
    /// Downward acceleration, unless the level sets its own.
    gravity: f32,
    /// Top speed on the ground, or in flight.
    run_speed: f32,
    /// Top speed when crouched.
    crouch_speed: f32,
    /// Top speed in water. 0 if it cannot swim.
    swim_speed: f32,
    /// Speed on a ladder. 0 if it cannot climb.
    climb_speed: f32,
    /// Upward speed at the start of a jump. 0 if it cannot jump.
    jump_speed: f32,
    /// Upward speed of the leap out of water at a low bank. 0 if it has none.
    water_jump_speed: f32,
    /// On the ground it gains this many times the wished speed each second, up to that speed.
    ground_acceleration: f32,
    /// The same in the air.
    air_acceleration: f32,
    /// Air control adds no speed along the wish past this.
    air_speed_limit: f32,
    /// As `groundAcceleration`, in water.
    water_acceleration: f32,
    /// On the ground it loses this many times its speed each second.
    friction: f32,
    /// The same in water, for each third of the body that is under.
    water_friction: f32,
    /// Below this speed, friction brakes as it does at this speed.
    stop_speed: f32,
    /// Seconds under water before it starts to drown.
    breath: f32,
    /// Falls from up to this height do no harm.
    safe_fall: f32,
    /// Seconds that a route will spend to avoid a fall of twice `safeFall`. INFINITY forbids harmful falls.
    fall_cost: f32,
    /// Seconds that a route will spend to avoid a second in shallow slime. INFINITY forbids slime.
    slime_cost: f32,
}

macro_rules! conversions {
    ($($flag:ident)+; $($number:ident)+) => {
        impl fwProfileDef {
            fn of(profile: &Profile) -> Self {
                Self {
                    size: 0,
                    solid: to_mask::<fwContents>(&profile.solid),
                    $($flag: MaybeUninit::new(profile.$flag),)+
                    $($number: profile.$number,)+
                }
            }

            fn apply(&self, profile: &mut Profile) -> Outcome {
                profile.solid = from_mask::<fwContents>(self.solid, "fwProfileDef.solid")?;
                $(profile.$flag = flag(self.$flag, concat!("fwProfileDef.", stringify!($flag)))?;)+
                $(profile.$number = self.$number;)+
                Ok(())
            }
        }
    };
}

conversions! {
    flies monster thrusts eases;
    half_width bottom top crouched_top eye crouched_eye foothold step_height min_floor_normal gravity
    run_speed crouch_speed swim_speed climb_speed jump_speed water_jump_speed
    ground_acceleration air_acceleration air_speed_limit water_acceleration friction water_friction stop_speed
    breath safe_fall fall_cost slime_cost
}

impl Default for fwProfileDef {
    fn default() -> Self {
        Self::of(&Profile::quake3())
    }
}

/// Starts from a preset: `humanoid` (in metres, with its origin at the feet), `quake`, `quake2`, `quake3`,
/// `half_life`, `doom`, `doom3` or `flyer`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fwProfile_Create(
    preset: *const c_char,
    out: Option<&mut MaybeUninit<*mut fwProfile>>,
) -> fwResult {
    create(out, || {
        let name = text(preset, "preset")?;
        let unknown =
            || invalid(format!("\"{name}\" is not a preset. They are: {}", Profile::PRESETS.join(", ")));
        Profile::preset(name).map(fwProfile).ok_or_else(unknown)
    })
}

/// An upright capsule under a typical character controller, in metres, with its origin at the feet. `height` is the
/// whole of it. It eases towards its wish, and runs and jumps as `humanoid` does until it is given the game's numbers.
#[unsafe(no_mangle)]
pub extern "C" fn fwProfile_CreateCapsule(
    radius: f32,
    height: f32,
    out: Option<&mut MaybeUninit<*mut fwProfile>>,
) -> fwResult {
    create(out, || checked(Profile::capsule(radius, height)).map(fwProfile))
}

/// Reads the text of a profile in TOML.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fwProfile_FromToml(
    toml: *const c_char,
    out: Option<&mut MaybeUninit<*mut fwProfile>>,
) -> fwResult {
    create(out, || Ok(fwProfile(Profile::from_toml(text(toml, "toml")?)?)))
}

/// NULL is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn fwProfile_Destroy(profile: Option<Box<fwProfile>>) {
    destroy(profile);
}

/// Gives its values.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fwProfile_GetDef(profile: Option<&fwProfile>, out: *mut fwProfileDef) -> fwResult {
    guard(|| Out::new(out)?.set(fwProfileDef::of(&need!(profile).0)))
}

/// Changes its values, unless one is out of range. What was made from the profile earlier is not affected.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fwProfile_SetDef(
    profile: Option<&mut fwProfile>,
    def: *const fwProfileDef,
) -> fwResult {
    guard(|| {
        let profile = &mut need!(profile).0;
        let mut changed = profile.clone();
        read_over(def, fwProfileDef::of(profile))?.apply(&mut changed)?;
        *profile = checked(changed)?;
        Ok(())
    })
}

fn checked(profile: Profile) -> Outcome<Profile> {
    // The cheapest public call that checks a profile.
    Steering::new(&profile, UpAxis::Z, 0)?;
    Ok(profile)
}
