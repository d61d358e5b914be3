//! A garden, which two walkers and a flyer cross by steering alone.

use anyhow::Result;
use footwork::{Body, Nav};
use footwork_viewer::internal::Material::{Brass, Leaf, Trim};
use footwork_viewer::internal::masonry::{column, drum, paving, roof, tower};
use footwork_viewer::internal::{Site, point};
use serde_json::json;

use super::{Account, Setting};
use crate::frame::Watch;
use crate::output::counted;
use crate::play::{DEFAULT_HZ, Outcome, Steerer, steer};

/// Each one's name, and how far north its start and goal are.
const CAST: [(&str, i16); 3] = [("straight", 160), ("zigzag", 480), ("flyer", 800)];
const START: i16 = 80;
const GOAL: i16 = 1488;

pub fn build(site: &mut Site) {
    paving(site, [0, 1600], [0, 960]);
    let hedges = [([352, 400], [96, 256]), ([960, 1008], [64, 224]), ([640, 688], [400, 560])];
    for (x, y) in hedges {
        site.block(Leaf, x, y, [0, 48]);
    }
    for at in [[672, 208], [1216, 176], [352, 496], [1056, 464], [1248, 560]] {
        column(site, at, 26, [0, 88]);
        drum(site, Leaf, at, 22, [88, 108]);
    }
    tower(site, [416, 464], [672, 960], [0, 144]);
    tower(site, [960, 1008], [672, 960], [0, 240]);
    for (_, y) in &CAST[..2] {
        drum(site, Brass, [GOAL, *y], 44, [0, 2]);
    }
    column(site, [GOAL, CAST[2].1], 36, [0, 96]);
    for x in [32, 1568] {
        site.block(Trim, [x - 20, x + 20], [908, 948], [0, 120]);
        roof(site, Brass, [x - 26, x + 26], [902, 954], [120, 176]);
    }
}

pub fn play(setting: &Setting, watch: Watch) -> Result<Account> {
    let level = &setting.scene.scenery.level;
    let [walker, flyer] = [&setting.profile, &super::flyer()].map(|it| Nav::without_areas(level, it));
    let (walker, flyer) = (walker?, flyer?);
    let mut steerers = Vec::new();
    for (seed, (name, y)) in (0..).zip(CAST) {
        let (nav, [low, high]) = if name == "flyer" { (&flyer, [48, 128]) } else { (&walker, [24, 26]) };
        let mut steerer =
            Steerer::new(nav, Body::at(point(START, y, low)), point(GOAL, y, high).into(), seed)?;
        (steerer.options.zigzag, steerer.options.detour_factor) = (name == "zigzag", 0.3);
        steerers.push(steerer);
    }
    let trips = steer(level, steerers, DEFAULT_HZ, watch);

    let named = || CAST.iter().map(|&(name, _)| name).zip(&trips);
    let actors = named().map(|(name, trip)| {
        let mut json = trip.to_json();
        json["name"] = name.into();
        json
    });
    let arrivals = trips.iter().filter(|trip| trip.outcome == Outcome::Arrived).count();
    Ok(Account {
        outcome: Outcome::of_all(&trips),
        opening: "Nothing is compiled. Each turns towards its goal, and bounces off what it meets:"
            .to_owned(),
        lines: named().map(|(name, trip)| format!("{name:10}{}", trip.to_text())).collect(),
        summary: format!("{} reached with no route", counted(arrivals, "goal")),
        cast: named().map(|(name, _)| name.to_owned()).collect(),
        details: json!({ "actors": actors.collect::<Vec<_>>() }),
    })
}
