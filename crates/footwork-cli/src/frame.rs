//! The one shape in which every scene and command shows what it plays.

use footwork::{Actor, Sim, World};
use footwork_lua::Stage;

/// The start of a play, or the state after one of its steps.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    /// Since the play began. It grows from each frame to the next.
    pub seconds: f64,
    /// Each one's body, intent and agent. An actor keeps its place in the list.
    pub actors: &'a [Actor],
    #[allow(dead_code, reason = "a still picture does not show movers or props")]
    pub world: &'a World,
    /// The statuses of the first actors, where steering or a pull drives them and their agents are idle.
    pub statuses: &'a [&'static str],
    /// In a scripted scene: each script's state and aimer, and the simulation's shots, items and events.
    pub stage: Option<&'a Stage>,
}

/// Sees every frame once, in order.
pub type Watch<'a> = &'a mut dyn FnMut(&Frame);

impl<'a> Frame<'a> {
    pub fn of(sim: &'a Sim, seconds: f64) -> Self {
        Self { seconds, actors: sim.actors(), world: sim.world(), statuses: &[], stage: None }
    }

    /// How an actor is getting on, whatever drives it.
    pub fn status(&self, actor: usize) -> &'static str {
        self.statuses.get(actor).copied().unwrap_or_else(|| self.actors[actor].agent.status().name())
    }
}

/// Counts frames, since a sum of their lengths would drift.
#[derive(Clone, Copy)]
pub struct Clock {
    hz: f32,
    frames: u32,
}

impl Clock {
    pub fn new(hz: f32) -> Self {
        Self { hz, frames: 0 }
    }

    pub fn seconds(self) -> f64 {
        f64::from(self.frames) / f64::from(self.hz)
    }

    pub fn seconds_since(self, earlier: Self) -> f64 {
        f64::from(self.frames - earlier.frames) / f64::from(self.hz)
    }

    /// Counts a frame, and gives its length.
    pub fn tick(&mut self) -> f32 {
        self.frames += 1;
        1.0 / self.hz
    }
}
