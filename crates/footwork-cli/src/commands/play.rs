//! `footwork play`

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;

use super::Answer;
use crate::arguments::Shared;
use crate::replay::{Credits, Replay};
use crate::scripted::Performance;
use crate::{load, output};

const MAX_SCENE_BYTES: u64 = 1 << 20;

#[derive(Args)]
pub struct Options {
    /// The scene: a level, and actors with their scripts
    #[arg(value_name = "SCENE.toml")]
    scene: PathBuf,
    /// Write a page that replays it
    #[arg(long, value_name = "F.html")]
    html: Option<PathBuf>,
}

pub fn run(options: &Options, shared: &Shared) -> Result<Answer> {
    // The scene names more inputs, which the page must not be written over.
    if let Some(page) = &options.html {
        let is_page = page
            .extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("html") || it.eq_ignore_ascii_case("htm"));
        ensure!(is_page, "{}: must end in .html", page.display());
    }
    let text = load::decoded(&load::read(&options.scene, MAX_SCENE_BYTES)?);
    let (name, folder) =
        (options.scene.display().to_string(), options.scene.parent().unwrap_or(Path::new("")));
    let mut performance = Performance::from_toml(&name, &text, folder, shared)?;
    let mut replay = Replay::new(options.html.as_deref(), &[Some(&options.scene), shared.profile_file()])?;
    let chronicle = performance.play(&mut |frame| replay.record(frame));
    let title = options.scene.file_stem().unwrap_or_default().to_string_lossy();
    replay.write(
        &Credits { title: &title, summary: &chronicle.summary(), cast: &performance.cast, goals: &[] },
        shared,
    )?;

    if shared.json {
        output::line(chronicle.to_json())?;
    } else {
        output::line(format_args!("{} for {:.1} seconds:", chronicle.summary(), chronicle.seconds()))?;
        for line in chronicle.lines() {
            output::line(format_args!("  {line}"))?;
        }
        chronicle.failures().try_for_each(output::line)?;
    }
    let is_clean = chronicle.failures().next().is_none();
    Ok(is_clean.into())
}
