//! The `--html` file of a command that plays something.

use std::path::Path;

use anyhow::Result;
use footwork::{Nav, Vec3};

use super::Page;
use super::recording::Recording;
use crate::arguments::Shared;
use crate::destination::Destination;
use crate::frame::Frame;
use crate::progress;

pub struct Replay {
    /// With none, nothing is recorded.
    destination: Option<Destination>,
    recording: Option<Recording>,
}

/// What is known about a play once it is over.
pub struct Credits<'a> {
    pub title: &'a str,
    pub summary: &'a str,
    /// A name for each actor.
    pub cast: &'a [String],
    pub goals: &'a [Vec3],
}

impl Replay {
    pub fn new(path: Option<&Path>, inputs: &[Option<&Path>]) -> Result<Self> {
        Ok(Self {
            destination: path.map(|path| Destination::new(path, inputs)).transpose()?,
            recording: None,
        })
    }

    /// The page shows the first actor's map.
    pub fn record(&mut self, frame: &Frame) {
        if let (Some(_), Some(actor)) = (&self.destination, frame.actors.first()) {
            self.recording.get_or_insert_with(|| Recording::new(actor.agent.nav())).add(frame);
        }
    }

    pub fn write(self, credits: &Credits, shared: &Shared) -> Result<()> {
        let Some(destination) = self.destination else { return Ok(()) };
        let Some(recording) = self.recording else { anyhow::bail!("--html: there are no actors to show") };
        let mut nav = recording.nav.clone();
        // Steering needs no areas, but a level is opened up by them.
        if nav.areas().len() == 0 {
            nav = progress::compiling(shared, |options| {
                Nav::compile_with(nav.level(), nav.profile(), options)
            })?;
        }
        let page = Page {
            summary: credits.summary,
            replay: Some(recording.into_json(credits.cast)),
            goals: credits.goals,
            ..Page::new(&nav, credits.title)
        };
        destination.write(&page.html(shared)?)
    }
}
