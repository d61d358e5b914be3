//! What a body has, to get through doors with: its keys, and the doors that are open for now.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Act, Plan};
use crate::level::Keys;
use crate::nav::{Map, Role};

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Access {
    /// Doors that are open, each with the seconds until it shuts. A lift that has been called is one.
    pub doors: SmallVec<[(u16, f32); 8]>,
    pub keys: Keys,
}

/// Whether a route has to see to it that a mover is started.
pub(crate) fn is_switched(role: Role) -> bool {
    role.is_switched()
}

/// The seconds for which a door is passable, once it has been started after `delay`.
pub(crate) fn open_for(map: &Map, door: u16, delay: f32) -> f32 {
    let shuttle = map.setting().level.data.movers[usize::from(door)].shuttle();
    shuttle.map_or(0.0, |shuttle| delay + shuttle.seconds * 1.2 + shuttle.wait)
}

impl Access {
    pub fn holding(keys: Keys) -> Self {
        Self { keys, ..Self::default() }
    }

    pub fn open(&mut self, door: u16, seconds: f32) {
        self.doors.retain(|known| known.0 != door);
        self.doors.push((door, seconds));
    }

    pub fn throw(&mut self, map: &Map, switch: u32) {
        let switch = &map.setting().level.data.switches[switch as usize];
        self.keys |= switch.gives;
        for &(door, delay) in &switch.starts {
            if is_switched(map.graph.roles[usize::from(door)]) {
                self.open(door, open_for(map, door, delay));
            }
        }
    }

    pub fn pass_time(&mut self, seconds: f32) {
        self.doors.retain(|door| {
            door.1 -= seconds;
            door.1 > 0.0
        });
    }

    /// What the body has at the end of a plan.
    pub fn after(&self, map: &Map, plan: &Plan) -> Self {
        let mut access = self.clone();
        for step in &plan.steps {
            access.pass_time(step.seconds);
            if let Act::Throw(switch) = step.act {
                access.throw(map, switch);
            }
        }
        access
    }

    /// The first open door that shuts before a plan is through it, and by how many seconds.
    pub fn first_late(&self, map: &Map, plan: &Plan) -> Option<(u16, f32)> {
        self.doors.iter().find_map(|&(door, seconds)| {
            let mut steps =
                plan.gates.iter().filter(|(gate, _)| gate.away && gate.mover == door).map(|gate| gate.1);
            // A lift has only to be there for boarding: that link's time holds the ride.
            let taken = match map.graph.roles[usize::from(door)] {
                Role::Deck { .. } => steps.next()?,
                _ => steps.rfind(|&step| step > 0)? + 1,
            };
            let late = plan.seconds_through(taken.min(plan.steps.len())) - seconds;
            (late > 0.0).then_some((door, late))
        })
    }
}
