//! Goals, routes, and the reasons why there are none.

use std::mem::MaybeUninit;

use footwork::{Goal, LinkKind, NoRoute, Obstacle, Route, SwitchUse};

use crate::basics::{fwAreaId, fwKeys, fwLinkId, fwVec3};
use crate::boundary::{Out, choice, destroy, give, mirror, mirrored, need, read, recast};
use crate::result::{Outcome, fwResult, guard, no};

/// A whole way to a goal.
pub struct fwRoute(pub(crate) Route);

/// Which members of a fwGoal count.
#[repr(u32)]
#[derive(Clone, Copy, PartialEq)]
pub enum fwGoalKind {
    /// The body's origin is to be at `point`, which is pushed into the nearest area.
    Point,
    /// Anywhere in `area`.
    Area,
    /// The body is to touch the box of `halfSize` about `point`. It may hang in the air.
    Touch,
}
mirror!(fwGoalKind: Point Area Touch);

/// Where to go. fwMakeGoal fills one in for a point.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct fwGoal {
    pub(crate) size: u32,
    kind: MaybeUninit<fwGoalKind>,
    point: fwVec3,
    half_size: fwVec3,
    area: fwAreaId,
}

impl Default for fwGoal {
    fn default() -> Self {
        let (kind, zero) = (MaybeUninit::new(fwGoalKind::Point), fwVec3::default());
        Self { size: 0, kind, point: zero, half_size: zero, area: fwAreaId::default() }
    }
}

impl fwGoal {
    pub(crate) unsafe fn get(given: *const Self) -> Outcome<Goal> {
        let goal = read(given)?;
        let point = goal.point.get("fwGoal.point");
        Ok(match choice(goal.kind, "fwGoal.kind")? {
            fwGoalKind::Point => Goal::Point(point?),
            fwGoalKind::Area => Goal::Area(goal.area.get()?),
            fwGoalKind::Touch => {
                let (centre, half_size) = (point?, goal.half_size.get("fwGoal.halfSize")?);
                Goal::Touch(centre - half_size, centre + half_size)
            }
        })
    }
}

/// A way of getting from one area to another.
#[repr(u32)]
#[derive(Clone, Copy, Default)]
pub enum fwLinkKind {
    #[default]
    /// Over a floor, with steps and slopes.
    Walk,
    /// The same under a low ceiling.
    Crouch,
    /// Off a ledge.
    Drop,
    /// A jump up onto a ledge.
    Barrier,
    /// A jump across a gap.
    Jump,
    /// Through water, or into or out of it at a shore.
    Swim,
    /// A leap out of water onto a bank.
    WaterJump,
    /// Up or down a ladder.
    Ladder,
    /// Onto a lift, or a ride on it and off.
    Lift,
    /// The same for a platform that moves by itself.
    Platform,
    /// Through a teleporter.
    Teleport,
    /// From a jump pad, or several in a row.
    JumpPad,
    /// Through the air, for a body that flies.
    Fly,
    /// One that the game added, and performs itself.
    Custom,
}
mirror!(fwLinkKind = LinkKind: Walk Crouch Drop Barrier Jump Swim WaterJump Ladder Lift Platform Teleport JumpPad Fly Custom);

/// What a body does to open a door.
#[repr(u32)]
#[derive(Clone, Copy, Default)]
pub enum fwSwitchUse {
    #[default]
    /// Nothing.
    None,
    /// It walks into a trigger.
    Enter,
    /// It bumps into a button.
    Press,
    /// It shoots a target.
    Shoot,
    /// It faces a panel, and uses it.
    Use,
}

/// A straight move, or one link.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct fwLeg {
    pub(crate) size: u32,
    kind: fwLinkKind,
    /// On a lift or platform, this is where the mover starts.
    from: fwVec3,
    to: fwVec3,
    /// How long it should take, with any wait.
    seconds: f32,
    /// What the body does at its end.
    switch_use: fwSwitchUse,
    /// The link, if it takes more than walking, swimming or flying.
    link: fwLinkId,
    /// The keys that the body picks up at its end.
    keys: fwKeys,
}

/// What stands between a body and its goal.
#[repr(u32)]
#[derive(Clone, Copy, Default)]
pub enum fwReason {
    #[default]
    /// No way is known, but an action that footwork does not model may open one.
    Unknown,
    /// The start or the goal is inside something solid.
    InsideSolid,
    /// There is nowhere to stand, swim or fly near the start or the goal.
    NoFloor,
    /// A gap is wider than the body can jump.
    GapTooWide,
    /// A ledge, or the goal itself, is higher than the body can get.
    LedgeTooHigh,
    /// An opening is narrower than the body.
    OpeningTooNarrow,
    /// An opening is lower than the body, even crouched.
    OpeningTooLow,
    /// Nothing that the body can get to opens a door.
    DoorNeverOpens,
    /// A door shuts before the body can get to it from its switch.
    DoorShutsTooSoon,
    /// The only way is by a kind of link that is not allowed.
    Forbidden,
    /// The only way is by a link that this agent keeps failing.
    Distrusted,
    /// The only way is through an area or a link that the game has switched off.
    SwitchedOff,
    /// The only way is through one of the world's obstacles.
    Obstructed,
    /// Walls or hazards cut the goal off, with no one place nearly passable.
    CutOff,
    /// A door needs a key that the level lacks, or that is out of reach.
    NeedsKey,
    /// A door needs a key that can be reached only through a door that needs it.
    KeyBehindItsDoor,
}

/// Why a goal cannot be reached.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct fwNoRoute {
    pub(crate) size: u32,
    reason: fwReason,
    /// Where that is.
    position: fwVec3,
    /// How much too wide, high, narrow or low it is, or how many seconds too brief. Otherwise 0.
    by: f32,
    /// For FW_REASON_FORBIDDEN, the kind of link.
    forbidden: fwLinkKind,
}

impl fwNoRoute {
    /// Gives FW_NO, with the reason as its message, and in `out` too if there is one.
    pub(crate) fn report<T>(why: &NoRoute, out: Option<Out<Self>>) -> Outcome<T> {
        macro_rules! reason {
            ($($name:ident)+) => {
                match why.obstacle {
                    $(Obstacle::$name => (fwReason::$name, LinkKind::Walk),)+
                    Obstacle::Forbidden(kind) => (fwReason::Forbidden, kind),
                    _ => (fwReason::Unknown, LinkKind::Walk),
                }
            };
        }
        let (reason, kind) = reason! {
            InsideSolid NoFloor GapTooWide LedgeTooHigh OpeningTooNarrow OpeningTooLow DoorNeverOpens
            DoorShutsTooSoon Distrusted SwitchedOff Obstructed CutOff NeedsKey KeyBehindItsDoor
        };
        if let Some(out) = out {
            let (position, by) = (why.position.into(), why.by.unwrap_or(0.0));
            out.set(Self { size: 0, reason, position, by, forbidden: mirrored(kind) })?;
        }
        Err(no(why.to_string()))
    }
}

/// NULL is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn fwRoute_Destroy(route: Option<Box<fwRoute>>) {
    destroy(route);
}

/// Gives how long it should take, and its number of legs: none if the body is there already. Either may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn fwRoute_GetLength(
    route: Option<&fwRoute>,
    seconds: Option<&mut MaybeUninit<f32>>,
    leg_count: Option<&mut MaybeUninit<usize>>,
) -> fwResult {
    guard(|| {
        let route = &need!(route).0;
        give(seconds, route.seconds);
        give(leg_count, route.legs.len());
        Ok(())
    })
}

/// Gives a leg, counting from 0. Each starts where the last one ended. FW_NO past the last.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fwRoute_GetLeg(route: Option<&fwRoute>, index: usize, out: *mut fwLeg) -> fwResult {
    guard(|| {
        let out = Out::new(out)?;
        let leg = need!(route).0.legs.get(index).ok_or(no("the route has no more legs"))?;
        out.set(fwLeg {
            size: 0,
            kind: mirrored(leg.kind),
            from: leg.from.into(),
            to: leg.to.into(),
            seconds: leg.seconds,
            switch_use: match leg.switch {
                None => fwSwitchUse::None,
                Some(SwitchUse::Enter) => fwSwitchUse::Enter,
                Some(SwitchUse::Press) => fwSwitchUse::Press,
                Some(SwitchUse::Shoot) => fwSwitchUse::Shoot,
                Some(_) => fwSwitchUse::Use,
            },
            link: fwLinkId::new(leg.link),
            keys: recast(leg.keys),
        })
    })
}
