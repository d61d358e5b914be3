//! `footwork build`

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use footwork::{Level, LinkKind};
use serde_json::{Map, json};

use super::Answer;
use crate::arguments::{Shared, Source};
use crate::destination::Destination;
use crate::load::Loaded;
use crate::output::{self, counted};

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    source: Source,
    /// The file to write
    #[arg(short, long, value_name = "F.nav")]
    output: PathBuf,
}

pub fn run(options: &Options, shared: &Shared) -> Result<Answer> {
    let destination = Destination::new(&options.output, &[options.source.file(), shared.profile_file()])?;
    let is_level = options.output.is_file() && Level::open(&options.output).is_ok();
    ensure!(!is_level, "{}: is a level, and is not replaced by a .nav file", options.output.display());
    let nav = Loaded::open(&options.source, shared)?.into_nav(shared)?;
    let bytes = nav.to_bytes();
    destination.write(&bytes)?;

    let warnings: Vec<_> = nav.warnings().collect();
    for warning in &warnings {
        output::note(format_args!("warning: {}", output::problem_text(warning)));
    }
    let kinds: Vec<LinkKind> = nav.links().filter_map(|link| Some(nav.link(link)?.kind)).collect();
    let counts = LinkKind::ALL.iter().map(|kind| (kind, kinds.iter().filter(|&other| other == kind).count()));
    if shared.json {
        output::line(json!({
            "areas": nav.areas().len(),
            "links": counts.map(|(kind, count)| (kind.to_string(), count.into())).collect::<Map<_, _>>(),
            "bytes": bytes.len(),
            "warnings": warnings.iter().map(output::problem_json).collect::<Vec<_>>(),
        }))?;
    } else {
        let (areas, links) = (counted(nav.areas().len(), "area"), counted(kinds.len(), "link"));
        output::line(format_args!(
            "Wrote {}: {areas}, {links}, {} bytes.",
            options.output.display(),
            bytes.len()
        ))?;
        for (kind, count) in counts.filter(|&(_, count)| count > 0) {
            output::line(format_args!("  {kind:12}{count:7}"))?;
        }
    }
    Ok(Answer::Yes)
}
