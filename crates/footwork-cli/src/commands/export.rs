//! `footwork export`

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use footwork::{AasExport, Level, LinkKind, ReadOptions};
use serde_json::{Map, json};

use super::Answer;
use crate::arguments::Shared;
use crate::destination::Destination;
use crate::output::{self, counted};
use crate::progress;

#[derive(Args)]
pub struct Options {
    /// A Quake III .bsp, or a .pk3 that holds one
    pub level: PathBuf,
    /// The map to take from an archive
    #[arg(long, value_name = "NAME")]
    pub map: Option<String>,
    /// The file to write
    #[arg(short, long, value_name = "F.aas")]
    pub output: PathBuf,
}

pub fn run(options: &Options, shared: &Shared) -> Result<Answer> {
    let name = options.output.display();
    ensure!(
        shared.profile.as_ref().is_none_or(|profile| profile.as_os_str() == "quake3"),
        "export takes no --profile: an .aas file is for Quake III's own player"
    );
    ensure!(
        options.level.as_os_str() != "demo",
        "demo: is not a compiled Quake III level (a version 46 .bsp), so it has no .aas file"
    );
    let destination = Destination::new(&options.output, &[Some(&options.level)])?;
    let is_level = options.output.is_file() && Level::open(&options.output).is_ok();
    ensure!(!is_level, "{name}: is a level, and is not replaced by an .aas file");
    let read = options.map.iter().fold(ReadOptions::default(), ReadOptions::map);
    let export = progress::compiling(shared, |work| AasExport::of_level(&options.level, &read, work))?;
    destination.write(&export.bytes)?;

    for warning in &export.warnings {
        output::note(format_args!("warning: {}", output::problem_text(warning)));
    }
    let count_of =
        |kind: &LinkKind| export.links.iter().find(|links| links.0 == *kind).map_or(0, |links| links.1);
    if shared.json {
        let links = LinkKind::ALL.iter().map(|kind| (kind.to_string(), count_of(kind).into()));
        output::line(json!({
            "areas": export.areas,
            "links": links.collect::<Map<_, _>>(),
            "clusters": export.clusters,
            "bytes": export.bytes.len(),
            "warnings": export.warnings.iter().map(output::problem_json).collect::<Vec<_>>(),
        }))?;
    } else {
        let links = counted(LinkKind::ALL.iter().map(count_of).sum(), "link");
        let (areas, clusters) = (counted(export.areas, "area"), counted(export.clusters, "cluster"));
        output::line(format_args!(
            "Wrote {name}: {areas}, {links}, {clusters}, {} bytes.",
            export.bytes.len()
        ))?;
        for (kind, count) in &export.links {
            output::line(format_args!("  {kind:12}{count:7}"))?;
        }
    }
    Ok(Answer::Yes)
}
