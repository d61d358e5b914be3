//! Writes the `.aas` file that Quake III's own bots need. `docs/export.md` is its manual.
//!
//! The level is compiled as usual. Its floors become the file's areas, a tree is built round them, and its links are
//! put in the bot's terms and rehearsed with a model of the bot.

mod bot;
mod checksum;
mod clusters;
mod extent;
mod file;
mod fill;
mod limits;
mod links;
mod plan;
mod rehearsal;
mod rooms;
mod shape;
mod tree;
mod warnings;

use std::path::Path;

use plan::Plan;

use crate::body::Profile;
use crate::compile::{CompileOptions, Work};
use crate::error::Result;
use crate::formats::{Bsp, ReadOptions, read_bsp};
use crate::level::Level;
use crate::nav::Nav;
use crate::route::Problem;
use crate::travel::LinkKind;

/// An `.aas` file for the bots of Quake III and its kin, and what is in it.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct AasExport {
    /// The whole file. The game looks for it beside the `.bsp`, under the same name.
    pub bytes: Vec<u8>,
    /// How many areas it has, those of empty air among them.
    pub areas: usize,
    /// How many links it has of each kind, leaving out the kinds that it has none of.
    pub links: Vec<(LinkKind, usize)>,
    /// How many clusters its areas are in.
    pub clusters: usize,
    /// Entities that are broken or not modelled, and the spawns and items that leave bots with no route.
    pub warnings: Vec<Problem>,
}

impl AasExport {
    /// Makes the file for a Quake III `.bsp`, or for one in an archive. It is the same on any number of threads.
    ///
    /// # Errors
    /// Names the file, and says what is wrong with it, or which of the engine's limits it is past.
    pub fn of_level(path: impl AsRef<Path>, read: &ReadOptions, options: CompileOptions) -> Result<Self> {
        let path = path.as_ref();
        read_bsp(path, read)
            .and_then(|bytes| export(&bytes, read, options))
            .map_err(|error| error.in_file(path))
    }
}

fn export(bytes: &[u8], read: &ReadOptions, options: CompileOptions) -> Result<AasExport> {
    let level = Level::from_bytes_with(bytes, &ReadOptions { map: None, ..read.clone() })?;
    let report = |share: f32| options.progress.into_iter().for_each(|report| report(share * 0.5));
    let nav = Nav::compile_with(&level, &Profile::quake3(), options.progress(&report))?;
    let plan = Plan::new(&nav.0, &Bsp::new(bytes)?)?;
    let mut links = links::find(&plan, &Work::new(options));
    links.retain(|link| plan.in_tree[link.from as usize] && plan.in_tree[link.to as usize]);
    let overfull = limits::trim(&mut links, plan.rooms.len());
    let overfull = overfull.into_iter().map(|room| warnings::overfull(&plan, room));

    let file = file::assemble(&plan, &links, checksum::of(bytes));
    let (bytes, areas) = (file.to_bytes(), file.areas.len() - 1);
    limits::check_memory(areas, links.len(), bytes.len())?;
    let counts =
        LinkKind::ALL.iter().map(|&kind| (kind, links.iter().filter(|link| link.kind == kind).count()));
    Ok(AasExport {
        bytes,
        areas,
        links: counts.filter(|count| count.1 > 0).collect(),
        clusters: file.clusters.len() - 1,
        warnings: nav.warnings().chain(overfull).chain(warnings::find(&plan, &links)).collect(),
    })
}
