//! `footwork demo`

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use footwork_viewer::internal::{Overview, Track, scene_png};

use super::Answer;
use crate::arguments::Shared;
use crate::destination::Destination;
use crate::output::{self, rounded};
use crate::play::Outcome;
use crate::replay::{Credits, Replay};
use crate::scenes;

#[derive(Args)]
pub struct Options {
    #[arg(default_value = scenes::DEFAULT, help = format!("The scene to play: {}", scenes::names()))]
    scene: String,
    /// The picture to write
    #[arg(short, long, value_name = "F.png", default_value = "footwork-demo.png")]
    output: PathBuf,
    /// The replay page to write
    #[arg(long, value_name = "F.html", default_value = "footwork-demo.html")]
    html: PathBuf,
}

pub fn run(options: &Options, shared: &Shared) -> Result<Answer> {
    let scene = scenes::named(&options.scene)?;
    let destination = Destination::new(&options.output, &[shared.profile_file()])?;
    let page = &options.html;
    ensure!(*page != options.output, "{}: cannot be both the picture and the page", page.display());
    let mut replay = Replay::new(Some(page), &[shared.profile_file()])?;
    let (mut tracks, mut seconds) = (Vec::new(), 0.0);
    let account = scene.play(shared, &mut |frame| {
        tracks.resize_with(frame.actors.len(), Track::default);
        tracks.iter_mut().zip(frame.actors).for_each(|(track, actor)| track.record(actor));
        replay.record(frame);
        seconds = frame.seconds;
    })?;

    let caption = format!("{} in {seconds:.1} seconds", account.summary);
    let overview = Overview {
        name: scene.name,
        scene: &scene.scenery,
        tracks: &tracks,
        cast: &account.cast,
        caption: &caption,
    };
    destination.write(&scene_png(&overview))?;
    let cast = if tracks.len() > 1 { &account.cast[..] } else { &[] };
    replay.write(&Credits { title: scene.name, summary: &caption, cast, goals: &[] }, shared)?;

    if shared.json {
        let mut json = account.details;
        json["scene"] = scene.name.into();
        json["outcome"] = account.outcome.name().into();
        json["seconds"] = rounded(seconds).into();
        json["picture"] = options.output.to_string_lossy().into();
        json["page"] = page.to_string_lossy().into();
        output::line(json)?;
    } else {
        output::line(&account.opening)?;
        for line in &account.lines {
            output::line(format_args!("  {line}"))?;
        }
        output::line(format_args!("{caption}. See the picture in {}", options.output.display()))?;
        output::line(format_args!("Watch the replay: open {} in a browser", page.display()))?;
    }
    Ok((account.outcome == Outcome::Arrived).into())
}
