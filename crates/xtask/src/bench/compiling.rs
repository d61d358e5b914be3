//! What compiling takes, and what it saves to store the result.

use std::fs;
use std::time::Instant;

use anyhow::{Context, Result};
use footwork::Nav;

use super::clock::{middle, timed};
use super::samples::Sample::Total;
use super::subject::{Subject, compile};

pub fn against_recast(subject: &mut Subject) -> Result<()> {
    let (peer, ours) = (subject.build_peer(subject.options.runs)?, subject.compile_seconds()?);
    subject.measured.peer.add("compile_seconds", Total(peer.seconds));
    subject.measured.peer.add("polygons", Total(peer.polygons as f64));
    let areas = subject.nav()?.areas().len();
    subject.measured.ours.add("areas", Total(areas as f64));
    subject.measured.ours.add("compile_seconds", Total(ours));
    Ok(())
}

pub fn on_two_threads(subject: &mut Subject) -> Result<()> {
    let (mut one, mut two) = (Vec::new(), Vec::new());
    for _ in 0..subject.options.runs {
        let start = Instant::now();
        subject.compile()?;
        one.push(start.elapsed().as_secs_f64());
        let start = Instant::now();
        compile(&subject.level, 2)?;
        two.push(start.elapsed().as_secs_f64());
    }
    subject.measured.ours.add("one_thread_wall_seconds", Total(middle(one)));
    subject.measured.ours.add("two_threads_wall_seconds", Total(middle(two)));
    Ok(())
}

pub fn stored(subject: &mut Subject) -> Result<()> {
    let (compile_seconds, bytes) = (subject.compile_seconds()?, subject.nav()?.to_bytes());
    let load = |_| {
        let (nav, seconds) = timed(|| Nav::from_bytes(&bytes));
        nav.map(|_| seconds)
    };
    let loads = (0..subject.options.runs).map(load).collect::<Result<Vec<_>, _>>()?;
    let ours = &mut subject.measured.ours;
    ours.add("stored_compile_seconds", Total(compile_seconds));
    ours.add("load_seconds", Total(middle(loads)));
    ours.add("file_bytes", Total(bytes.len() as f64));
    // A level that came with no .aas file is left out of both sides' sizes.
    if let Ok(aas) = fs::metadata(subject.bsp.with_extension("aas")) {
        let level = level_bytes(&bytes).context("the .nav file has no first section")?;
        ours.add("navigation_bytes", Total((bytes.len() as u64 - level) as f64));
        subject.measured.peer.add("navigation_bytes", Total(aas.len() as f64));
    }
    Ok(())
}

/// The length of a `.nav` file's first section, which holds what a game keeps in its `.bsp`.
fn level_bytes(file: &[u8]) -> Option<u64> {
    const HEADER_BYTES: usize = 24;
    Some(u64::from_le_bytes(*file.get(HEADER_BYTES..)?.first_chunk()?))
}
