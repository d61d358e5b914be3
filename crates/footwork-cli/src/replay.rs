//! The `--html` file of a command that plays something.

use std::path::Path;

use anyhow::Result;
use footwork::{Nav, Vec3};
use footwork_viewer::internal::{Note, add_with_notes};
use footwork_viewer::{Page, Recording};

use crate::arguments::Shared;
use crate::destination::Destination;
use crate::frame::Frame;
use crate::progress;

pub struct Replay {
    /// With none, nothing is recorded.
    destination: Option<Destination>,
    recording: Option<(Nav, Recording)>,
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
            let nav = actor.agent.nav();
            let (_, recording) = self.recording.get_or_insert_with(|| (nav.clone(), Recording::new(nav)));
            let note = |actor: usize| Note {
                status: frame.statuses.get(actor).copied(),
                state: frame.script_state(actor),
                aimer: frame.aimer(actor),
            };
            let notes: Vec<Note> = (0..frame.actors.len()).map(note).collect();
            add_with_notes(recording, frame.seconds, frame.actors, frame.world, &notes, &frame.projectiles());
        }
    }

    pub fn write(self, credits: &Credits, shared: &Shared) -> Result<()> {
        let Some(destination) = self.destination else { return Ok(()) };
        let Some((mut nav, recording)) = self.recording else {
            anyhow::bail!("--html: there are no actors to show")
        };

        // Steering needs no areas, but a level is opened up by them.
        if nav.areas().len() == 0 {
            nav = progress::compiling(shared, |options| {
                Nav::compile_with(nav.level(), nav.profile(), options)
            })?;
        }
        let mut page = Page::new(&nav, credits.title);
        page.summary = credits.summary;
        page.replay = Some(&recording);
        page.cast = credits.cast;
        page.goals = credits.goals;
        page.threads = shared.threads.map(usize::from);
        destination.write(page.html().as_bytes())
    }
}
