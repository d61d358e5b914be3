//! Drives the referee's player with a footwork agent, as any game would: it turns the engine's state into a body,
//! and the agent's intent into a user command. `referee/README.md` describes the protocol.

mod command;
mod message;

use std::io::{BufRead, Write, stdin, stdout};

use anyhow::{Context, Result};
use footwork::{Agent, CompileOptions, Goal, Level, Nav, Profile, Router, World};

use command::UserCommand;
use message::{Message, State};

const ITEM_HALF_SIZE: f32 = 15.0;

struct Trip {
    goal: Goal,
    agent: Agent,
    world: World,
    has_begun: bool,
}

fn main() -> Result<()> {
    let path = std::env::var_os("FW_LEVEL")
        .context("FW_LEVEL is not set: this program is started by the referee")?;
    let level = Level::open(path)?;
    let nav = Nav::compile_with(&level, &Profile::quake3(), CompileOptions::default().threads(1))?;
    let (mut router, mut trip, mut frame) = (Router::new(&nav), None, 0.05);
    let mut output = stdout().lock();
    for line in stdin().lock().lines() {
        let line = line?;
        match Message::parse(&line).with_context(|| format!("bad line from the referee: {line}"))? {
            Message::Map { frame_seconds } => frame = frame_seconds,
            Message::Trip { goal } => {
                let goal = Goal::item(goal, ITEM_HALF_SIZE);
                trip =
                    Some(Trip { goal, agent: Agent::new(&nav), world: World::new(&level), has_begun: false });
            }
            Message::State(state) => {
                match trip.as_mut().context("a state came before its trip")?.answer(
                    &mut router,
                    &state,
                    frame,
                ) {
                    Some(command) => writeln!(output, "{command}")?,
                    None => writeln!(output, "stop")?,
                }
                output.flush()?;
            }
            Message::End => trip = None,
        }
    }
    Ok(())
}

impl Trip {
    /// `None` if there is no route.
    fn answer(&mut self, router: &mut Router, state: &State, seconds: f32) -> Option<UserCommand> {
        self.world.advance(seconds);
        for &(mover, offset) in &state.movers {
            self.world.observe(mover, offset);
        }
        if !std::mem::replace(&mut self.has_begun, true)
            && !self.agent.move_to(router, &self.world, &state.body, self.goal)
        {
            return None;
        }
        let intent = self.agent.update(router, &self.world, &state.body, seconds);
        Some(UserCommand::new(&intent, state.swims, router.nav().profile().run_speed))
    }
}
