//! What an agent tells the game, besides its intent.

use footwork::{Agent, Kick, MoveStatus};

use crate::basics::{fwThingId, fwVec3, thing_number};
use crate::boundary::{mirror, mirrored};

/// How an agent's command stands. A blocked status is found afresh each frame, and leaves the command running.
#[repr(u32)]
#[derive(Clone, Copy, Default)]
pub enum fwStatus {
    #[default]
    /// It has arrived, or was stopped.
    Done,
    /// It is under way.
    Moving,
    /// It is only facing something.
    Waiting,
    /// It has stood for over a second for a lift, a platform or a door.
    WaitingForMover,
    /// There is no such enemy or thing, or a walker was asked to match a height.
    DestNotFound,
    /// There is no route, no place of the kind asked for, or no free heading. See fwAgent_CheckRoute.
    DestUnreachable,
    /// It is getting nowhere, and no thing is to blame.
    BlockedByWall,
    /// A prop holds it up.
    BlockedByObject,
    /// Its enemy holds it up.
    BlockedByEnemy,
    /// Another actor holds it up.
    BlockedByMonster,
}
mirror!(fwStatus = MoveStatus: Done Moving Waiting WaitingForMover DestNotFound DestUnreachable BlockedByWall BlockedByObject BlockedByEnemy BlockedByMonster);

/// How an agent is getting on.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct fwAgentState {
    pub(crate) size: u32,
    status: fwStatus,
    /// No travel is pending. That is so after a failure too, and while it only faces something.
    done: bool,
    /// The destination has no route now.
    unreachable: bool,
    /// It should play its walk or flight.
    forward: bool,
    /// It has stayed within its style's `blockedRadius`, or a collision has halted a flyer.
    blocked: bool,
    /// A thing covers where it is heading, or cannot be passed.
    obstacle_in_path: bool,
    /// Its enemy is in sight.
    enemy_visible: bool,
    has_enemy_position: bool,
    /// If `hasEnemyPosition`, where it last saw its enemy.
    enemy_position: fwVec3,
    /// The unit direction that it looks in.
    facing: fwVec3,
    /// The thing that holds it up or that it will not be able to pass, or FW_NO_THING.
    blocker: fwThingId,
}

impl From<&Agent> for fwAgentState {
    fn from(agent: &Agent) -> Self {
        let (flags, enemy) = (agent.flags(), agent.enemy());
        let last_seen = enemy.and_then(|enemy| enemy.last_seen);
        Self {
            size: 0,
            status: mirrored(agent.status()),
            done: flags.done,
            unreachable: flags.unreachable,
            forward: flags.forward,
            blocked: flags.blocked,
            obstacle_in_path: flags.obstacle_in_path,
            enemy_visible: enemy.is_some_and(|enemy| enemy.visible),
            has_enemy_position: last_seen.is_some(),
            enemy_position: last_seen.unwrap_or_default().into(),
            facing: agent.facing().into(),
            blocker: thing_number(agent.blocker()),
        }
    }
}

/// A push that the game should give to a prop.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct fwKick {
    pub(crate) size: u32,
    /// The prop's mass times the velocity that it gains.
    impulse: fwVec3,
    thing: fwThingId,
}

impl From<Kick> for fwKick {
    fn from(kick: Kick) -> Self {
        Self { size: 0, impulse: kick.impulse.into(), thing: kick.thing.0 }
    }
}
