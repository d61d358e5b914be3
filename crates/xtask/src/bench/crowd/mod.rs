//! Times a crowd beside dtCrowd. `peers/README.md` gives the method.

mod errands;
mod growth;
mod ours;

use anyhow::Result;
use footwork::{Nav, Vec3};
use serde::Deserialize;

use self::errands::{Errands, FRAMES_A_RUN, Outcome, WARM_UP_FRAMES};
use self::ours::Game;
pub use self::ours::Moving;
use super::samples::{Sample, Samples};
use super::subject::Subject;

const AGENTS: usize = 1000;

/// The names of a frame's time, its three parts, and the slowest frame.
const CARRIED_TIMES: [&str; 5] =
    ["crowd_ns", "crowd_update_ns", "crowd_moving_ns", "crowd_goals_ns", "crowd_burst_ns"];
const PHYSICS_TIMES: [&str; 5] = [
    "crowd_physics_ns",
    "crowd_physics_update_ns",
    "crowd_physics_moving_ns",
    "crowd_physics_goals_ns",
    "crowd_physics_burst_ns",
];
const CARRIED_OUTCOME: [&str; 4] = ["crowd_headway", "crowd_overlap", "crowd_waiting", "crowd_stranded"];
const PHYSICS_OUTCOME: [&str; 4] =
    ["crowd_physics_headway", "crowd_physics_overlap", "crowd_physics_waiting", "crowd_physics_stranded"];

#[derive(Deserialize)]
struct PeerCrowd {
    frame_seconds: f64,
    #[serde(flatten)]
    outcome: Outcome,
}

pub fn against_detour(subject: &mut Subject, moving: Moving) -> Result<()> {
    let (nav, runs) = (subject.nav()?, subject.options.runs);
    let Some(errands) = Errands::among(&nav, subject.pairs()?.as_flattened(), AGENTS) else {
        eprintln!("{} has no floor that both sides can walk, so it has no crowd", subject.map);
        return Ok(());
    };
    if subject.measured.peer.get(CARRIED_TIMES[0]).is_none() {
        let theirs = play_peer(subject, &errands, Vec3::Z * nav.profile().bottom)?;
        subject.measured.peer.add(CARRIED_TIMES[0], Sample::Mean(theirs.frame_seconds * 1e9, 1));
        judge(&mut subject.measured.peer, CARRIED_OUTCOME, (&nav, &errands, runs), &theirs.outcome);
        subject.measured.ours.add("crowd_agents", Sample::Mean(AGENTS as f64, 1));
    }

    let (times, outcome) = match moving {
        Moving::Carried => (CARRIED_TIMES, CARRIED_OUTCOME),
        Moving::Physics => (PHYSICS_TIMES, PHYSICS_OUTCOME),
    };
    let mut game = Game::start(&nav, &errands, moving);
    let frame = game.median_run(runs);
    judge(&mut subject.measured.ours, outcome, (&nav, &errands, runs), &game.outcome());
    let seconds = [frame.total(), frame.update, frame.moving, frame.goals, game.burst(runs)];
    for (name, seconds) in times.into_iter().zip(seconds) {
        subject.measured.ours.add(name, Sample::Mean(seconds * 1e9, 1));
    }
    Ok(())
}

/// Ten times the agents in ten times the floor. It has levels of its own.
pub fn growth(subject: &mut Subject) -> Result<()> {
    let names = [
        (Moving::Carried, ["hall_of_1000_ns", "hall_of_10000_ns"]),
        (Moving::Physics, ["physics_hall_of_1000_ns", "physics_hall_of_10000_ns"]),
    ];
    for (moving, names) in names {
        for (name, seconds) in names.into_iter().zip(growth::frames(moving, subject.options.runs)?) {
            subject.measured.ours.add(name, Sample::Mean(seconds * 1e9, 1));
        }
    }
    Ok(())
}

fn judge(
    side: &mut Samples,
    names: [&'static str; 4],
    (nav, errands, runs): (&Nav, &Errands, u16),
    end: &Outcome,
) {
    let figures =
        [errands.headway(nav, end, runs), end.overlap(nav), end.waiting as f64, end.stranded as f64];
    names.into_iter().zip(figures).for_each(|(name, figure)| side.add(name, Sample::Mean(figure, 1)));
}

/// The peer's points are on the floor, which is `to_feet` from an origin.
fn play_peer(subject: &mut Subject, errands: &Errands, to_feet: Vec3) -> Result<PeerCrowd> {
    let (runs, agents, goals) = (subject.options.runs, errands.starts.len(), errands.goals.len());
    let mut request = format!("crowd {WARM_UP_FRAMES} {FRAMES_A_RUN} {runs} {agents} {goals}\n");
    for Vec3 { x, y, z } in errands.starts.iter().chain(&errands.goals).map(|origin| origin + to_feet) {
        request += &format!("{x} {y} {z}\n");
    }
    let mut crowd: PeerCrowd = subject.peer()?.ask(&request)?;
    crowd.outcome.ends.iter_mut().for_each(|end| end[2] -= to_feet.z);
    Ok(crowd)
}
