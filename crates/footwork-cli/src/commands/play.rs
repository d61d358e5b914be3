//! `footwork play`

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;

use super::Answer;
use crate::arguments::Shared;
use crate::scripted::Performance;
use crate::{load, output};

const MAX_SCENE_BYTES: u64 = 1 << 20;

#[derive(Args)]
pub struct Options {
    /// The scene: a level, and actors with their scripts
    #[arg(value_name = "SCENE.toml")]
    scene: PathBuf,
}

pub fn run(options: &Options, shared: &Shared) -> Result<Answer> {
    let text = load::decoded(&load::read(&options.scene, MAX_SCENE_BYTES)?);
    let (name, folder) =
        (options.scene.display().to_string(), options.scene.parent().unwrap_or(Path::new("")));
    let chronicle = Performance::from_toml(&name, &text, folder, shared)?.play(&mut |_| {});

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
