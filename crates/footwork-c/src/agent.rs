//! Agents.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use footwork::{Agent, MoveCommand};

use crate::agent_state::{fwAgentState, fwKick};
use crate::basics::{fwBytes, fwThingId, fwVec3, optional_thing};
use crate::body::{fwBody, fwIntent};
use crate::boundary::{Out, amount, create, destroy, need, slice};
use crate::command::{fwCommand, fwStyle};
use crate::nav::fwNav;
use crate::result::{Outcome, fwResult, guard, no};
use crate::route::fwNoRoute;
use crate::router::fwRouter;
use crate::world::fwWorld;

/// Moves one body. Each frame the game says where the body is, and gets a fwIntent to move it by. Its calls need a
/// router of its own nav and a world of its level: with any other, commands fail and it stands still.
pub struct fwAgent(pub(crate) Agent);

unsafe fn obey(
    agent: Option<&mut fwAgent>,
    router: Option<&mut fwRouter>,
    world: Option<&fwWorld>,
    body: *const fwBody,
    command: MoveCommand,
) -> Outcome {
    let agent = &mut need!(agent).0;
    if agent.command(&mut need!(router).0, &need!(world).0, &fwBody::get(body)?, command) {
        Ok(())
    } else {
        Err(no(format!("the command could not start: {}", agent.status().name())))
    }
}

/// Makes an agent with no command. `id` says which of the world's things it is, so that it does not avoid itself,
/// and seeds its random choices. It may be FW_NO_THING.
#[unsafe(no_mangle)]
pub extern "C" fn fwAgent_Create(
    nav: Option<&fwNav>,
    id: fwThingId,
    out: Option<&mut MaybeUninit<*mut fwAgent>>,
) -> fwResult {
    create(out, || {
        let mut agent = Agent::new(&need!(nav).0);
        if let Some(id) = optional_thing(id) {
            agent.set_id(id);
        }
        Ok(fwAgent(agent))
    })
}

/// NULL is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn fwAgent_Destroy(agent: Option<Box<fwAgent>>) {
    destroy(agent);
}

/// Gives its settings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fwAgent_GetStyle(agent: Option<&fwAgent>, out: *mut fwStyle) -> fwResult {
    guard(|| Out::new(out)?.set(need!(agent).0.style().into()))
}

/// Changes its settings. A number that is past its range is brought into it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fwAgent_SetStyle(agent: Option<&mut fwAgent>, style: *const fwStyle) -> fwResult {
    guard(|| {
        let agent = &mut need!(agent).0;
        agent.set_style(fwStyle::get(style, agent.style())?);
        Ok(())
    })
}

/// Gives it a command, in place of the last. FW_NO if that could not start. The same command again, or one whose
/// goal has moved a little, is cheap and keeps its progress.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fwAgent_Command(
    agent: Option<&mut fwAgent>,
    router: Option<&mut fwRouter>,
    world: Option<&fwWorld>,
    body: *const fwBody,
    command: *const fwCommand,
) -> fwResult {
    guard(|| obey(agent, router, world, body, fwCommand::get(command)?))
}

/// Short for fwAgent_Command with FW_MOVE_TO and a point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fwAgent_MoveTo(
    agent: Option<&mut fwAgent>,
    router: Option<&mut fwRouter>,
    world: Option<&fwWorld>,
    body: *const fwBody,
    point: fwVec3,
) -> fwResult {
    guard(|| obey(agent, router, world, body, MoveCommand::To(point.get("point")?.into())))
}

/// Decides a frame that will last `seconds`. For a frame of no time, the intent is to stand still.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fwAgent_Update(
    agent: Option<&mut fwAgent>,
    router: Option<&mut fwRouter>,
    world: Option<&fwWorld>,
    body: *const fwBody,
    seconds: f32,
    out: *mut fwIntent,
) -> fwResult {
    guard(|| {
        let (out, body, seconds) = (Out::new(out)?, fwBody::get(body)?, amount(seconds, "seconds")?);
        out.set(need!(agent).0.update(&mut need!(router).0, &need!(world).0, &body, seconds).into())
    })
}

/// Says how it is getting on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fwAgent_GetState(agent: Option<&fwAgent>, out: *mut fwAgentState) -> fwResult {
    guard(|| Out::new(out)?.set((&need!(agent).0).into()))
}

/// If its status is FW_STATUS_DEST_UNREACHABLE for want of a route, gives FW_NO and the reason, as
/// fwRouter_FindRoute does. `why` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fwAgent_CheckRoute(
    agent: Option<&mut fwAgent>,
    router: Option<&mut fwRouter>,
    world: Option<&fwWorld>,
    body: *const fwBody,
    why: *mut fwNoRoute,
) -> fwResult {
    guard(|| {
        let why = if why.is_null() { None } else { Some(Out::new(why)?) };
        let reason =
            need!(agent).0.why_unreachable(&mut need!(router).0, &need!(world).0, &fwBody::get(body)?);
        reason.map_or(Ok(()), |reason| fwNoRoute::report(&reason, why))
    })
}

/// Gives a corner of its way that is still to come. Number 0 is where it is heading now. FW_NO past the last.
#[unsafe(no_mangle)]
pub extern "C" fn fwAgent_GetWaypoint(
    agent: Option<&fwAgent>,
    index: usize,
    out: Option<&mut MaybeUninit<fwVec3>>,
) -> fwResult {
    guard(|| {
        need!(out)
            .write(need!(agent).0.waypoints().nth(index).ok_or(no("there are no more waypoints"))?.into());
        Ok(())
    })
}

/// Gives one of this frame's pushes, counting from 0. FW_NO past the last.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fwAgent_GetKick(
    agent: Option<&fwAgent>,
    index: usize,
    out: *mut fwKick,
) -> fwResult {
    guard(|| {
        Out::new(out)?.set((*need!(agent).0.kicks().get(index).ok_or(no("there are no more kicks"))?).into())
    })
}

/// Turns it at once, as when it spawns.
#[unsafe(no_mangle)]
pub extern "C" fn fwAgent_SetFacing(agent: Option<&mut fwAgent>, direction: fwVec3) -> fwResult {
    guard(|| {
        need!(agent).0.set_facing(direction.direction("direction")?);
        Ok(())
    })
}

/// Gives it an enemy to keep track of, or FW_NO_THING. It learns where a new one is, even if it cannot see it.
#[unsafe(no_mangle)]
pub extern "C" fn fwAgent_SetEnemy(agent: Option<&mut fwAgent>, enemy: fwThingId) -> fwResult {
    guard(|| {
        need!(agent).0.set_enemy(optional_thing(enemy));
        Ok(())
    })
}

/// Tells it that it has attacked, so that it is not `blocked` for standing still.
#[unsafe(no_mangle)]
pub extern "C" fn fwAgent_NoteAttack(agent: Option<&mut fwAgent>) -> fwResult {
    guard(|| {
        need!(agent).0.note_attack();
        Ok(())
    })
}

/// Saves all that it remembers.
#[unsafe(no_mangle)]
pub extern "C" fn fwAgent_ToBytes(
    agent: Option<&fwAgent>,
    out: Option<&mut MaybeUninit<fwBytes>>,
) -> fwResult {
    guard(|| fwBytes::give(out, || Ok(need!(agent).0.to_bytes())))
}

/// Restores an agent of this nav. It goes on exactly as it would have; or, under another release, plans afresh.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fwAgent_FromBytes(
    nav: Option<&fwNav>,
    data: *const c_void,
    count: usize,
    out: Option<&mut MaybeUninit<*mut fwAgent>>,
) -> fwResult {
    create(out, || Ok(fwAgent(Agent::from_bytes(&need!(nav).0, slice(data.cast(), count, "data")?)?)))
}
