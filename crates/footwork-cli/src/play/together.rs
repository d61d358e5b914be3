//! Several agents carry out their commands at once.

use footwork::{MoveStatus, Sim};

use super::{Outcome, TIME_LIMIT};
use crate::frame::{Clock, Frame, Watch};

/// Plays until every command has ended, and gives the worst that came of one.
pub fn settle(sim: &mut Sim, clock: &mut Clock, watch: Watch) -> Outcome {
    let start = *clock;
    loop {
        let mut agents = sim.actors().iter().map(|actor| &actor.agent);
        let are_done = agents.clone().all(|agent| agent.flags().done);
        match () {
            () if sim.actors().iter().any(|actor| actor.body.health <= 0.0) => return Outcome::Died,
            () if are_done && agents.all(|agent| agent.status() == MoveStatus::Done) => {
                return Outcome::Arrived;
            }
            () if are_done => return Outcome::NoRoute,
            () if clock.seconds_since(start) >= TIME_LIMIT => return Outcome::Timeout,
            () => sim.step(clock.tick()),
        }
        watch(&Frame::of(sim, clock.seconds()));
    }
}
