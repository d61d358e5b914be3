//! Four causeways meet at a fountain, and a party sets out from each for the one opposite.

use anyhow::Result;
use footwork::{Body, MoveStatus, Sim, Vec3};
use footwork_viewer::internal::Material::{Brass, Rock, Stone, Trim, Water};
use footwork_viewer::internal::masonry::{column, drum, paving, roof};
use footwork_viewer::internal::{Site, Span, point};
use serde_json::json;

use super::{Account, Setting};
use crate::frame::{Clock, Frame, Watch};
use crate::output::{counted, point_json};
use crate::play::{DEFAULT_HZ, settle};

const PARTIES: [(&str, [i16; 2]); 4] =
    [("west", [-1, 0]), ("east", [1, 0]), ("south", [0, -1]), ("north", [0, 1])];
/// Each member's distance from the fountain at the start and at the end, and to the side of the causeway's middle.
const PLACES: [[i16; 3]; 5] =
    [[480, 590, -110], [480, 590, 0], [480, 590, 110], [590, 480, -55], [590, 480, 55]];
const EDGE: i16 = 656;
const CAUSEWAY: i16 = 176;

pub fn build(site: &mut Site) {
    paving(site, [-EDGE, EDGE], [-CAUSEWAY, CAUSEWAY]);
    for north in [-1, 1] {
        paving(site, [-CAUSEWAY, CAUSEWAY], span(north, CAUSEWAY, EDGE));
        for east in [-1, 1] {
            let (x, y) = (span(east, CAUSEWAY, EDGE), span(north, CAUSEWAY, EDGE));
            site.block(Rock, x, y, [-80, -64]);
            site.block(Water, x, y, [-64, -20]);
            column(site, [east * (CAUSEWAY + 24), north * (CAUSEWAY + 24)], 18, [-64, 56]);
            let (x, y) = (span(east, 440, 520), span(north, 440, 520));
            site.block(Trim, x, y, [-64, 8]);
            roof(site, Brass, span(east, 456, 504), span(north, 456, 504), [8, 120]);
        }
    }
    drum(site, Trim, [0, 0], 52, [0, 60]);
    drum(site, Stone, [0, 0], 12, [60, 96]);
    drum(site, Brass, [0, 0], 28, [96, 104]);
}

fn span(sign: i16, near: i16, far: i16) -> Span {
    if sign < 0 { [-far, -near] } else { [near, far] }
}

pub fn play(setting: &Setting, watch: Watch) -> Result<Account> {
    let nav = setting.compile(&setting.profile)?;
    let (mut sim, mut cast, mut goals) = (Sim::new(nav.level()), Vec::new(), Vec::new());
    sim.set_threads(setting.shared.threads.map_or(0, usize::from));
    for (name, [x, y]) in PARTIES {
        let at =
            |out, side| point(x * out + y * side, y * out + x * side, 0) - Vec3::Z * nav.profile().bottom;
        for [start, end, side] in PLACES {
            let (id, goal) = (sim.add(&nav, Body::at(at(start, side))), at(-end, side));
            sim.move_to(id, goal);
            cast.push(name.to_owned());
            goals.push(goal);
        }
    }
    watch(&Frame::of(&sim, 0.0));
    let mut finishes = vec![0.0; cast.len()];
    let outcome = settle(&mut sim, &mut Clock::new(DEFAULT_HZ), &mut |frame| {
        let under_way = finishes.iter_mut().zip(frame.actors).filter(|(_, actor)| !actor.agent.flags().done);
        under_way.for_each(|(finish, _)| *finish = frame.seconds);
        watch(frame);
    });

    let arrived: Vec<bool> = sim.actors().iter().map(|it| it.agent.status() == MoveStatus::Done).collect();
    let count = |arrived: &[bool]| arrived.iter().filter(|&&has| has).count();
    let parties = PARTIES.iter().zip(arrived.chunks(PLACES.len()).zip(finishes.chunks(PLACES.len())));
    let lines = parties.map(|((name, _), (arrived, finishes))| {
        let last = finishes.iter().copied().fold(0.0, f64::max);
        format!("{name:7}{} of {} across after {last:.1} s", count(arrived), arrived.len())
    });
    let actors = sim.actors().iter().zip(cast.iter().zip(goals)).map(|(actor, (name, goal))| {
        let (status, end) = (actor.agent.status().name(), point_json(actor.body.position));
        json!({ "name": name, "status": status, "goal": point_json(goal), "end": end })
    });
    Ok(Account {
        outcome,
        opening: format!("{} set out at once, and make way for one another:", counted(cast.len(), "agent")),
        lines: lines.collect(),
        summary: format!("{} across", counted(count(&arrived), "agent")),
        details: json!({ "actors": actors.collect::<Vec<_>>() }),
        cast,
    })
}
