use serde::{Deserialize, Serialize};

/// How an agent's command stands. A blocked status is found afresh each frame, and leaves the command running.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum MoveStatus {
    /// It has arrived, or was stopped.
    #[default]
    Done,
    /// It is under way.
    Moving,
    /// It is only facing something.
    Waiting,
    /// It has stood for over a second for a lift, a platform or a door. The command still runs.
    WaitingForMover,
    /// There is no such enemy or thing, or a walker was asked to match a height.
    DestNotFound,
    /// There is no route, no place of the kind asked for, or no free heading. If the route vanished on the way, the
    /// command still runs, and the agent feels its way until there is one again.
    DestUnreachable,
    /// It is getting nowhere, and no thing is to blame.
    BlockedByWall,
    /// A prop holds it up.
    BlockedByObject,
    /// Its enemy holds it up.
    BlockedByEnemy,
    /// Another actor holds it up, or it is waiting for that one's turn to end.
    BlockedByMonster,
}

impl MoveStatus {
    /// Its name in traces and scripts, such as `dest_unreachable`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Done => "done",
            Self::Moving => "moving",
            Self::Waiting => "waiting",
            Self::WaitingForMover => "waiting_for_mover",
            Self::DestNotFound => "dest_not_found",
            Self::DestUnreachable => "dest_unreachable",
            Self::BlockedByWall => "blocked_by_wall",
            Self::BlockedByObject => "blocked_by_object",
            Self::BlockedByEnemy => "blocked_by_enemy",
            Self::BlockedByMonster => "blocked_by_monster",
        }
    }
}

/// What a script polls.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MoveFlags {
    /// No travel is pending. That is so after a failure too, and while it only faces something.
    pub done: bool,
    /// The destination has no route now.
    pub unreachable: bool,
    /// It should play its walk or flight. It should not while it slides or matches a height.
    pub forward: bool,
    /// In the last frame, a walker with an enemy had stayed within its
    /// [`blocked_radius`](crate::Style::blocked_radius), or a collision had halted a flyer.
    pub blocked: bool,
    /// It has [damaged its enemy](crate::Agent::note_hit_enemy) since the frame before last.
    pub hit_enemy: bool,
    /// A thing covers where it is heading, or cannot be passed, even if it is not touching that yet.
    pub obstacle_in_path: bool,
}
