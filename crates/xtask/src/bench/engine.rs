//! Box traces against the Quake III engine, and cached travel times against its bot library.

use anyhow::Result;
use footwork::{Contents, Level, Router, Vec3};

use super::clock::mean_ns;
use super::queries::FLAGS;
use super::samples::Sample::{Mean, Total};
use super::subject::Subject;
use crate::referee::timing::{EngineTimes, Query};

/// The player's box, and its centre from its origin.
const HALF_SIZE: Vec3 = Vec3::new(15.0, 15.0, 28.0);
const CENTRE: Vec3 = Vec3::new(0.0, 0.0, 4.0);
/// The engine stops an eighth of a unit off a surface, which is a longer way back along a trace that grazes it.
const AGREEMENT: f32 = 2.0;
const DEEPEST_DROP: f32 = 4096.0;

/// `None` for a level with no `.aas` file, which the server cannot time.
pub fn times(subject: &Subject) -> Result<Option<EngineTimes>> {
    let has_aas = subject.bsp.with_extension("aas").is_file();
    has_aas.then(|| EngineTimes::take(subject.levels, subject.map)).transpose()
}

/// The share of the way that the player's box finds clear.
fn trace(level: &Level, from: Vec3, to: Vec3) -> f32 {
    let hit =
        level.trace_box(from + CENTRE, to + CENTRE, HALF_SIZE, &[Contents::Solid, Contents::PlayerClip]);
    hit.map_or(1.0, |hit| hit.fraction)
}

pub fn traces(subject: &mut Subject, engine: &EngineTimes) -> Result<()> {
    let (queries, level, measured) = (engine.queries()?, &subject.level, &mut subject.measured);
    for (end, name) in ["box_trace_short_ns", "box_trace_long_ns"].into_iter().enumerate() {
        let lines: Vec<_> = queries.iter().map(|query| (query.from, query.ends[end].0)).collect();
        let ours = mean_ns(&lines, subject.options.runs, |(from, to)| trace(level, from, to));
        measured.peer.add(name, Mean(engine.nanoseconds(name.trim_end_matches("_ns"))?, lines.len()));
        measured.ours.add(name, Mean(ours, lines.len()));
        let agrees = |Query { from, ends }: &&Query| {
            let (to, clear) = ends[end];
            (trace(level, *from, to) - clear).abs() * from.distance(to) <= AGREEMENT
        };
        measured.ours.add("traces", Total(lines.len() as f64));
        measured.ours.add("traces_that_agree", Total(queries.iter().filter(agrees).count() as f64));
    }
    Ok(())
}

pub fn travel_times(subject: &mut Subject, engine: &EngineTimes) -> Result<()> {
    let nav = subject.nav()?;
    // The library's areas are volumes, and its times are for a body on their floor.
    let standing = |point: Vec3| {
        let floor =
            point - Vec3::Z * DEEPEST_DROP * trace(nav.level(), point, point - Vec3::Z * DEEPEST_DROP);
        let area = nav.area_at(floor)?;
        Some((area, nav.push_into_area(area, floor)?))
    };
    let ends = |query: &Query| Some((standing(query.from)?.1, standing(query.ends[1].0)?.0));
    let pairs: Vec<_> = engine.queries()?.iter().filter_map(ends).collect();
    let mut router = Router::new(&nav);
    router.set_cache_budget(usize::MAX);
    let ours = mean_ns(&pairs, subject.options.runs, |(from, goal)| router.travel_time(from, goal, FLAGS));
    let (from_area, to_locate) = (engine.nanoseconds("route_warm")?, engine.nanoseconds("point_area")?);
    subject.measured.peer.add("travel_time_from_area_ns", Mean(from_area, pairs.len()));
    subject.measured.peer.add("travel_time_ns", Mean(to_locate + from_area, pairs.len()));
    subject.measured.ours.add("travel_time_ns", Mean(ours, pairs.len()));
    Ok(())
}
