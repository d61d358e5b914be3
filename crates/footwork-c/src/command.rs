//! What an agent is told: its command and its style.

use std::mem::MaybeUninit;

use footwork::{MoveCommand, Profile, Style};

use crate::basics::{NO_THING, fwThingId, fwTravelFlags, fwVec3, thing};
use crate::boundary::{amount, choice, flag, mirror, number, optional, read, read_over, recast};
use crate::result::Outcome;
use crate::route::fwGoal;

/// What an agent is to do.
#[repr(u32)]
#[derive(Clone, Copy, PartialEq)]
pub enum fwMove {
    /// Stand.
    None,
    /// Go to `goal` by its route.
    To,
    /// Follow `thing` wherever it goes.
    ToThing,
    /// Go to the last place where the enemy was seen and could be reached.
    ToEnemy,
    /// Fly to the height of the enemy's eyes, plus the style's `hoverHeight`.
    ToEnemyHeight,
    /// Go to the nearest place, not close by `thing`, from which a straight shot would hit it.
    ToAttackPosition,
    /// Go to the nearest place where none of the body shows from `point`.
    ToCover,
    /// Go to the nearest place that is `range` or more from `thing`, and in its sight.
    OutOfRange,
    /// Keep turning to `thing`.
    Face,
    /// Keep turning to where the enemy was last seen.
    FaceEnemy,
    /// Go straight at `point`, with no route and no avoidance.
    Direct,
    /// Slide to `point` in `seconds`, without turning.
    Slide,
    /// Roam for ever.
    Wander,
}
mirror!(fwMove: None To ToThing ToEnemy ToEnemyHeight ToAttackPosition ToCover OutOfRange Face FaceEnemy Direct Slide Wander);

/// A move command. Its kind says which members count.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct fwCommand {
    pub(crate) size: u32,
    kind: MaybeUninit<fwMove>,
    point: fwVec3,
    range: f32,
    seconds: f32,
    goal: *const fwGoal,
    thing: fwThingId,
}

impl Default for fwCommand {
    fn default() -> Self {
        let (kind, point) = (MaybeUninit::new(fwMove::None), fwVec3::default());
        Self { size: 0, kind, point, range: 0.0, seconds: 0.0, goal: std::ptr::null(), thing: NO_THING }
    }
}

impl fwCommand {
    pub(crate) unsafe fn get(given: *const Self) -> Outcome<MoveCommand> {
        let given = read(given)?;
        let point = || given.point.get("fwCommand.point");
        let thing = || thing(given.thing, "fwCommand.thing");
        Ok(match choice(given.kind, "fwCommand.kind")? {
            fwMove::None => MoveCommand::None,
            fwMove::To => MoveCommand::To(fwGoal::get(given.goal)?),
            fwMove::ToThing => MoveCommand::ToThing(thing()?),
            fwMove::ToEnemy => MoveCommand::ToEnemy,
            fwMove::ToEnemyHeight => MoveCommand::ToEnemyHeight,
            fwMove::ToAttackPosition => MoveCommand::ToAttackPosition(thing()?),
            fwMove::ToCover => MoveCommand::ToCover(point()?),
            fwMove::OutOfRange => MoveCommand::OutOfRange(thing()?, amount(given.range, "fwCommand.range")?),
            fwMove::Face => MoveCommand::Face(thing()?),
            fwMove::FaceEnemy => MoveCommand::FaceEnemy,
            fwMove::Direct => MoveCommand::Direct(point()?),
            fwMove::Slide => MoveCommand::Slide(point()?, amount(given.seconds, "fwCommand.seconds")?),
            fwMove::Wander => MoveCommand::Wander,
        })
    }
}

/// An agent's settings. Get them, change what differs, and set them. The defaults are a Quake III player's.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct fwStyle {
    pub(crate) size: u32,
    /// It can move any way, whichever way it faces. Else it walks only along its facing.
    strafes: MaybeUninit<bool>,
    /// It weaves from side to side, where there is room.
    zigzags: MaybeUninit<bool>,
    /// It goes round actors and props, and takes turns with other agents.
    avoids: MaybeUninit<bool>,
    /// On the ground its intent gives a velocity instead of a wish.
    velocity_driven: MaybeUninit<bool>,
    travel: fwTravelFlags,
    /// The share of its top speed that it goes at, between links.
    pace: f32,
    /// Degrees a second. INFINITY turns at once, and 0 never.
    turn_rate: f32,
    /// With an enemy, it is `blocked` once it has neither left this radius nor attacked for 0.75 seconds.
    /// Negative for never.
    blocked_radius: f32,
    /// The speed that it gives a prop by walking into it.
    kick_force: f32,
    /// How far above its enemy's eyes a flyer hovers.
    hover_height: f32,
    /// How wide it sees, in degrees.
    field_of_view: f32,
}

impl Default for fwStyle {
    fn default() -> Self {
        Style::player(&Profile::quake3()).into()
    }
}

impl From<Style> for fwStyle {
    fn from(style: Style) -> Self {
        Self {
            size: 0,
            strafes: MaybeUninit::new(style.strafes),
            zigzags: MaybeUninit::new(style.zigzags),
            avoids: MaybeUninit::new(style.avoids),
            velocity_driven: MaybeUninit::new(style.velocity_driven),
            travel: recast(style.travel),
            pace: style.pace,
            turn_rate: style.turn_rate,
            blocked_radius: style.blocked_radius.unwrap_or(-1.0),
            kick_force: style.kick_force,
            hover_height: style.hover_height,
            field_of_view: style.field_of_view,
        }
    }
}

impl fwStyle {
    pub(crate) unsafe fn get(given: *const Self, mut style: Style) -> Outcome<Style> {
        let given = read_over(given, style.into())?;
        style.strafes = flag(given.strafes, "fwStyle.strafes")?;
        style.zigzags = flag(given.zigzags, "fwStyle.zigzags")?;
        style.avoids = flag(given.avoids, "fwStyle.avoids")?;
        style.velocity_driven = flag(given.velocity_driven, "fwStyle.velocityDriven")?;
        style.travel = recast(given.travel);
        style.pace = amount(given.pace, "fwStyle.pace")?;
        style.turn_rate = number(given.turn_rate, "fwStyle.turnRate")?;
        style.blocked_radius = optional(given.blocked_radius, "fwStyle.blockedRadius")?;
        style.kick_force = amount(given.kick_force, "fwStyle.kickForce")?;
        style.hover_height = number(given.hover_height, "fwStyle.hoverHeight")?;
        style.field_of_view = amount(given.field_of_view, "fwStyle.fieldOfView")?;
        Ok(style)
    }
}
