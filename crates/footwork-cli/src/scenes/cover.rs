//! A yard under a rampart. Raiders hide from its sentry, and hide again when he changes his post.

use anyhow::Result;
use footwork::{Actor, Body, Contents, Level, MoveCommand, Sim, Vec3};
use footwork_viewer::internal::Material::{Brass, Stone};
use footwork_viewer::internal::masonry::{battlements, column, paving, roof, tower, windows};
use footwork_viewer::internal::{Site, point};
use serde_json::json;

use super::{Account, Setting};
use crate::frame::{Clock, Frame, Watch};
use crate::output::{counted, point_json};
use crate::play::{DEFAULT_HZ, Outcome, settle};

const RAMPART: i16 = 128;
const POSTS: [(&str, i16); 2] = [("west post", 208), ("east post", 1200)];
const WALKWAY: i16 = 856;
const RAIDERS: [[i16; 2]; 4] = [[160, 560], [560, 680], [720, 400], [1120, 640]];

pub fn build(site: &mut Site) {
    paving(site, [0, 1408], [0, 960]);
    tower(site, [128, 1280], [832, 960], [0, RAMPART]);
    battlements(site, [144, 1280], 936, RAMPART);
    for west in [0, 1280] {
        tower(site, [west, west + 128], [800, 960], [0, 256]);
        windows(site, &[west + 48], 800, 136);
        roof(site, Brass, [west - 8, west + 136], [792, 968], [256, 344]);
    }
    for (x, y) in [([224, 336], [304, 352]), ([864, 976], [464, 512]), ([592, 720], [160, 208])] {
        tower(site, x, y, [0, 88]);
    }
    column(site, [480, 496], 44, [0, 112]);
    column(site, [1136, 288], 48, [0, 112]);
    // These are too low to hide behind.
    for (x, y) in [(752, 624), (112, 144), (928, 96)] {
        site.block(Stone, [x, x + 64], [y, y + 48], [0, 24]);
    }
    for (name, x) in POSTS {
        site.label(point(x, WALKWAY, RAMPART + 24), name);
    }
}

pub fn play(setting: &Setting, watch: Watch) -> Result<Account> {
    let (nav, level) = (setting.compile(&setting.profile)?, &setting.scene.scenery.level);
    let standing = |x, y, floor| point(x, y, floor) - Vec3::Z * nav.profile().bottom;
    let (mut sim, mut clock) = (Sim::new(level), Clock::new(DEFAULT_HZ));
    let sentry = sim.add(&nav, Body::at(standing(POSTS[0].1, WALKWAY, RAMPART)));
    let raiders = RAIDERS.map(|[x, y]| sim.add(&nav, Body::at(standing(x, y, 0))));
    watch(&Frame::of(&sim, 0.0));

    let (mut outcome, mut lines, mut alarms, mut hidden) = (Outcome::Arrived, Vec::new(), Vec::new(), 0);
    for (post, x) in POSTS {
        sim.move_to(sentry, standing(x, WALKWAY, RAMPART));
        let walked = settle(&mut sim, &mut clock, watch);
        let eye = sim.actors()[0].body.position + Vec3::Z * nav.profile().eye;
        let count_seen = |sim: &Sim| sim.actors()[1..].iter().filter(|it| shows(level, eye, it)).count();
        let (seen_before, start) = (count_seen(&sim), clock);
        for raider in raiders {
            sim.command(raider, MoveCommand::ToCover(eye));
        }
        let hid = settle(&mut sim, &mut clock, watch);
        let (seen_after, seconds) = (count_seen(&sim), clock.seconds_since(start));
        hidden = raiders.len() - seen_after;
        lines.push(format!("From the {post} he sees {seen_before}, and {seconds:.1} s later {seen_after}."));
        alarms.push(json!({ "eye": point_json(eye), "seen_before": seen_before, "seen_after": seen_after }));
        let in_sight = if seen_after == 0 { Outcome::Arrived } else { Outcome::NoRoute };
        outcome = [outcome, walked, hid].into_iter().find(|&it| it != Outcome::Arrived).unwrap_or(in_sight);
    }
    let names = (1..=raiders.len()).map(|number| format!("raider {number}"));
    Ok(Account {
        outcome,
        opening: format!(
            "{} take the nearest cover whenever the sentry halts:",
            counted(raiders.len(), "raider")
        ),
        lines,
        summary: format!("{} hidden", counted(hidden, "raider")),
        cast: std::iter::once("sentry".to_owned()).chain(names).collect(),
        details: json!({ "alarms": alarms }),
    })
}

/// Judged by rays to the body's middle and eyes, and not taken on the agent's word.
fn shows(level: &Level, eye: Vec3, Actor { agent, body, .. }: &Actor) -> bool {
    let profile = agent.nav().profile();
    [profile.bottom.midpoint(profile.top), profile.eye]
        .into_iter()
        .any(|height| level.trace_ray(eye, body.position + Vec3::Z * height, &[Contents::Solid]).is_none())
}
