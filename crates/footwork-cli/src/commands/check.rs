//! `footwork check`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use footwork::{Contents, Problem, ProblemKind};
use footwork_viewer::Page;
use serde_json::json;

use super::Answer;
use crate::arguments::{Shared, Source};
use crate::destination::Destination;
use crate::load::Loaded;
use crate::output::{self, counted, point_text, problem_json, problem_text};

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    source: Source,
    /// Take a human player's view, in which bot clip is not solid
    #[arg(long)]
    human: bool,
    /// Leave out problems of these kinds, such as the pits of a level that is meant to have them
    #[arg(long, value_name = "KIND,...", value_delimiter = ',', value_parser = problem_kind)]
    ignore: Vec<ProblemKind>,
    /// Write a page that shows the problems
    #[arg(long, value_name = "F.html")]
    html: Option<PathBuf>,
}

fn problem_kind(text: &str) -> Result<ProblemKind, String> {
    use ProblemKind::{DeadlyPad, ItemUnreachable, OneWayPit, SpawnCutOff, UnlinkedPad, UnlinkedTeleporter};
    let kinds = [
        ItemUnreachable,
        SpawnCutOff,
        OneWayPit,
        UnlinkedTeleporter,
        UnlinkedPad,
        DeadlyPad,
        ProblemKind::Unknown,
    ];
    let kind = kinds.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(text.trim()));
    kind.ok_or_else(|| format!("it is not one of {}", kinds.map(ProblemKind::name).join(", ")))
}

pub fn run(options: &Options, shared: &Shared) -> Result<Answer> {
    let inputs = [options.source.file(), shared.profile_file()];
    let destination = options.html.as_ref().map(|path| Destination::new(path, &inputs)).transpose()?;
    let mut loaded = Loaded::open(&options.source, shared)?;
    if options.human {
        loaded.profile.solid.retain(|&contents| contents != Contents::BotClip);
    }
    let nav = loaded.into_nav(shared)?;
    let mut report = nav.check();
    report.problems.retain(|problem| !options.ignore.contains(&problem.kind));
    // The report has the other warnings among its problems.
    let not_modelled: Vec<Problem> =
        nav.warnings().filter(|warning| warning.kind == ProblemKind::NotModelled).collect();
    if report.pairs == 0 {
        output::note("warning: the level has no spawns or no items, so no routes were checked");
    }
    let summary = format!("Routed {} of {} of spawn and item.", report.routed, counted(report.pairs, "pair"));
    if let Some(destination) = destination {
        let (title, problems) = (options.source.title(), [&report.problems[..], &not_modelled].concat());
        let mut page = Page::new(&nav, &title);
        page.summary = &summary;
        page.problems = Some(problems);
        page.threads = shared.threads.map(usize::from);
        destination.write(page.html().as_bytes())?;
    }

    if shared.json {
        output::line(json!({
            "pairs": report.pairs,
            "routed": report.routed,
            "problems": report.problems.iter().map(problem_json).collect::<Vec<_>>(),
            "not_modelled": not_modelled.iter().map(problem_json).collect::<Vec<_>>(),
        }))?;
    } else {
        output::line(summary)?;
        match report.problems.len() {
            0 => output::line("No problems.")?,
            count => output::line(format_args!("{}:", counted(count, "problem")))?,
        }
        for problem in &report.problems {
            output::line(format_args!("  {}", problem_text(problem)))?;
        }
        if !not_modelled.is_empty() {
            output::line("Not modelled, so routes near these may differ in the game:")?;
        }
        for entity in &not_modelled {
            output::line(format_args!("  at {}: {}", point_text(entity.position), entity.reason))?;
        }
    }
    Ok(report.problems.is_empty().into())
}
