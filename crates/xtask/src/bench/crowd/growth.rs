//! What ten times the agents cost, in ten times the floor.

use anyhow::Result;
use footwork::{Level, Nav, Profile, Vec3};

use super::errands::{Errands, GOALS_EACH};
use super::ours::{Game, Moving};
use crate::bench::clock::middle;

/// A hall is made of square bays, each with a pillar in its middle.
const BAY: f32 = 320.0;
const PILLAR: f32 = 64.0;
const AGENTS_A_BAY: usize = 10;
/// A goal is within this many bays of its agent's start, along each axis, and in the same block of ten by ten. So
/// errands are as long in either hall.
const ERRAND_BAYS: i32 = 3;
const BLOCK: i32 = 10;
/// The bays along each side, for 1,000 agents and for 10,000.
const HALLS: [[i32; 2]; 2] = [[BLOCK, BLOCK], [BLOCK * 5, BLOCK * 2]];

/// The seconds of a frame of 1,000 agents and of 10,000: each the median of `runs`, which the two take in turn.
pub fn frames(moving: Moving, runs: u16) -> Result<[f64; 2]> {
    let [small, large] = HALLS.map(hall);
    let halls = [small?, large?];
    let [mut small, mut large] = halls.each_ref().map(|(nav, errands)| Game::start(nav, errands, moving));
    let frames: Vec<[f64; 2]> = (0..runs).map(|_| [small.run().total(), large.run().total()]).collect();
    Ok([0, 1].map(|hall| middle(frames.iter().map(|frame| frame[hall]))))
}

fn hall([columns, rows]: [i32; 2]) -> Result<(Nav, Errands)> {
    let (mut level, profile) = (Level::builder(), Profile::quake3());
    let centre = |[x, y]: [i32; 2]| Vec3::new(x as f32 + 0.5, y as f32 + 0.5, 0.0) * BAY;
    let bays: Vec<[i32; 2]> = (0..columns).flat_map(|x| (0..rows).map(move |y| [x, y])).collect();
    let (far, half) =
        (Vec3::new(columns as f32, rows as f32, 0.0) * BAY, Vec3::new(PILLAR, PILLAR, 0.0) * 0.5);
    level.add_box([0.0, 0.0, -16.0], far);
    for corner in [Vec3::ZERO, far] {
        level.add_box(corner.with_x(0.0) - 8.0, corner.with_x(far.x).with_z(128.0) + 8.0);
        level.add_box(corner.with_y(0.0) - 8.0, corner.with_y(far.y).with_z(128.0) + 8.0);
    }
    for &bay in &bays {
        level.add_box(centre(bay) - half, (centre(bay) + half).with_z(128.0));
    }

    let mut random = fastrand::Rng::with_seed(1);
    let mut homes: Vec<[i32; 2]> = bays.repeat(AGENTS_A_BAY);
    // A game's agents are in no order of place.
    random.shuffle(&mut homes);
    let mut spot_near = |[x, y]: [i32; 2], reach: i32| loop {
        let bay = [x + random.i32(-reach..=reach), y + random.i32(-reach..=reach)];
        let offset = Vec3::new(random.f32() - 0.5, random.f32() - 0.5, 0.0) * (BAY - PILLAR);
        if bay.map(|bay| bay.div_euclid(BLOCK)) == [x / BLOCK, y / BLOCK]
            && offset.abs().max_element() > PILLAR
        {
            break (centre(bay) + offset).with_z(0.125 - profile.bottom);
        }
    };
    let starts = homes.iter().map(|&home| spot_near(home, 0)).collect();
    let goals = homes.repeat(GOALS_EACH).into_iter().map(|home| spot_near(home, ERRAND_BAYS)).collect();
    Ok((Nav::compile(&level.build()?, &profile)?, Errands { starts, goals }))
}
