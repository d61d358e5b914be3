//! The `--trace` file: the first actor's state in every frame.

use std::path::Path;

use anyhow::Result;
use footwork::{Actor, Vec3};

use crate::arguments::{Shared, Source};
use crate::destination::Destination;
use crate::frame::Frame;
use crate::output::rounded;

const HEADER: &str = "seconds\tx\ty\tz\tvx\tvy\tvz\tyaw\tpitch\tstatus\n";

pub struct Trace {
    /// With none, nothing is recorded.
    destination: Option<Destination>,
    text: String,
    /// The time and position of the last row.
    last: Option<(f64, Vec3)>,
}

impl Trace {
    pub fn new(path: Option<&Path>, source: &Source, shared: &Shared) -> Result<Self> {
        let inputs = [source.file(), shared.profile_file()];
        let destination = path.map(|path| Destination::new(path, &inputs)).transpose()?;
        Ok(Self { destination, text: HEADER.to_owned(), last: None })
    }

    pub fn record(&mut self, frame: &Frame) {
        let (Some(_), Some(actor)) = (&self.destination, frame.actors.first()) else { return };
        let (position, up) = (actor.body.position, actor.agent.nav().level().up_axis());
        let vectors = [position, self.velocity(frame.seconds, actor)];
        let numbers = vectors.into_iter().flat_map(|vector| vector.to_array());
        let numbers = numbers.chain([actor.intent.yaw(up), actor.intent.pitch(up)]);
        let cells: String = numbers.map(|number| format!("{:.3}\t", rounded(number))).collect();
        self.text += &format!("{:.6}\t{cells}{}\n", frame.seconds, frame.status(0));
        self.last = Some((frame.seconds, position));
    }

    /// A body that is moved by displacements has no velocity of its own to show for them.
    fn velocity(&self, seconds: f64, Actor { agent, body, intent, .. }: &Actor) -> Vec3 {
        let (Some(step), Some((then, there))) = (intent.displacement, self.last) else {
            return body.velocity;
        };
        let (moved, elapsed, profile) =
            (body.position - there, (seconds - then) as f32, agent.nav().profile());
        let reach = step.length() + body.velocity.length() * elapsed + profile.top - profile.bottom;
        let was_teleported = moved.length() > reach;
        if was_teleported { body.velocity } else { moved / elapsed }
    }

    pub fn write(self) -> Result<()> {
        self.destination.map_or(Ok(()), |destination| destination.write(self.text.as_bytes()))
    }
}
