//! The defaults of the structs that can grow. To return one by value would fix its size, so the header's inline
//! `fwDefault` functions have it filled in.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use crate::agent_state::{fwAgentState, fwKick};
use crate::aim::fwSkill;
use crate::body::{fwBody, fwIntent};
use crate::boundary::{Growable, choice, fill, mirror};
use crate::builder::fwOpenerDef;
use crate::command::{fwCommand, fwStyle};
use crate::level::{fwMarker, fwReadDef};
use crate::nav::fwCompileDef;
use crate::profile::fwProfileDef;
use crate::result::{Outcome, fwResult, guard};
use crate::route::{fwGoal, fwLeg, fwNoRoute};
use crate::shape::fwShape;
use crate::shot::{fwShot, fwTarget, fwWeapon};
use crate::steering::fwSteerDef;
use crate::tracer::{fwHit, fwTracer};
use crate::world::fwThing;

/// Names a struct for fwSetDefaults.
#[repr(u32)]
#[derive(Clone, Copy, PartialEq)]
pub enum fwStruct {
    AgentState,
    Body,
    Command,
    CompileDef,
    Goal,
    Hit,
    Intent,
    Kick,
    Leg,
    Marker,
    NoRoute,
    OpenerDef,
    ProfileDef,
    ReadDef,
    Shape,
    Shot,
    Skill,
    SteerDef,
    Style,
    Target,
    Thing,
    Tracer,
    Weapon,
}

macro_rules! growable {
    ($($kind:ident: $name:ident,)+) => {
        mirror!(fwStruct: $($kind)+);

        // SAFETY: each is `repr(C)`, and those that come in hold only numbers, pointers and `MaybeUninit`s.
        $(unsafe impl Growable for $name {
            const NAME: &'static str = {
                assert!(std::mem::offset_of!($name, size) == 0);
                stringify!($name)
            };
        })+

        unsafe fn set_defaults(kind: fwStruct, value: *mut c_void) -> Outcome {
            match kind {
                $(fwStruct::$kind => fill::<$name>(value.cast()),)+
            }
        }
    };
}

growable! {
    AgentState: fwAgentState,
    Body: fwBody,
    Command: fwCommand,
    CompileDef: fwCompileDef,
    Goal: fwGoal,
    Hit: fwHit,
    Intent: fwIntent,
    Kick: fwKick,
    Leg: fwLeg,
    Marker: fwMarker,
    NoRoute: fwNoRoute,
    OpenerDef: fwOpenerDef,
    ProfileDef: fwProfileDef,
    ReadDef: fwReadDef,
    Shape: fwShape,
    Shot: fwShot,
    Skill: fwSkill,
    SteerDef: fwSteerDef,
    Style: fwStyle,
    Target: fwTarget,
    Thing: fwThing,
    Tracer: fwTracer,
    Weapon: fwWeapon,
}

/// Fills in a struct whose `size` is set. It is for other languages: in C, call the struct's fwDefault function.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fwSetDefaults(kind: MaybeUninit<fwStruct>, value: *mut c_void) -> fwResult {
    guard(|| set_defaults(choice(kind, "kind")?, value))
}
