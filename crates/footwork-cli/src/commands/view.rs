//! `footwork view`

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::Args;
use footwork::Vec3;
use footwork_viewer::Page;
use serde_json::json;

use super::Answer;
use crate::arguments::{self, Shared, Source};
use crate::destination::Destination;
use crate::load;
use crate::output::{self, counted};

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    source: Source,
    /// The file to write: a page, a picture or a glTF model
    #[arg(short, long, value_name = "F.html|F.png|F.glb")]
    output: PathBuf,
    /// A point that can be picked as a goal in the page. It may be given more than once
    #[arg(long, value_name = "X,Y,Z", value_parser = arguments::point, allow_hyphen_values = true)]
    goal: Vec<Vec3>,
}

#[derive(PartialEq)]
enum Format {
    Page,
    Picture,
    Gltf,
}

pub fn run(options: &Options, shared: &Shared) -> Result<Answer> {
    let name = options.output.display();
    let extension = options.output.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let format = match extension.as_str() {
        "html" | "htm" => Format::Page,
        "png" => Format::Picture,
        "glb" => Format::Gltf,
        _ => bail!("{name}: must end in .html, .png or .glb"),
    };
    ensure!(format == Format::Page || options.goal.is_empty(), "--goal is only for an .html page");
    let destination = Destination::new(&options.output, &[options.source.file(), shared.profile_file()])?;
    let (nav, title) = (load::nav(&options.source, shared)?, options.source.title());
    let bytes = match format {
        Format::Page => {
            let mut page = Page::new(&nav, &title);
            page.goals = &options.goal;
            page.threads = shared.threads.map(usize::from);
            page.html().into_bytes()
        }
        Format::Picture => footwork_viewer::png(&nav, &title),
        Format::Gltf => footwork_viewer::glb(&nav, &title)?,
    };
    destination.write(&bytes)?;

    let (areas, links, bytes) = (nav.areas().len(), nav.links().len(), bytes.len());
    if shared.json {
        output::line(
            json!({ "file": name.to_string(), "areas": areas, "links": links, "bytes": bytes, "proven": nav.is_proven() }),
        )?;
    } else {
        let (areas, links) = (counted(areas, "area"), counted(links, "link"));
        output::line(format_args!("Wrote {name}: {areas}, {links}, {bytes} bytes."))?;
        if !nav.is_proven() {
            output::line(output::UNPROVEN)?;
        }
    }
    Ok(Answer::Yes)
}
