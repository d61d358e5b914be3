//! Swimming, getting in and out, and breathing.

use footwork::{Contents, Level, LevelBuilder, LinkKind, Router, TravelFlags, Vec3};

use crate::harness::*;

/// A pool 400 deep from X = 0 to 800, between banks at height 0.
fn pool(surface: i32) -> LevelBuilder {
    let mut level = Level::builder();
    level.walls([-300, 1100], [-200, 200], [-416, 512]).floor([0, 800], [-200, 200], -400);
    level.block([-300, 0], [-200, 200], [-416, 0]).block([800, 1100], [-200, 200], [-416, 0]);
    level.add(cuboid([0, 800], [-200, 200], [-400, surface]), Contents::Water);
    level
}

#[test]
fn open_water_is_swum_in_a_straight_line() {
    let (nav, from, to) = (pool(-8).nav(), Vec3::new(100.0, -150.0, -350.0), Vec3::new(700.0, 150.0, -100.0));
    assert_near(route(&nav, from, to).seconds, from.distance(to) / 160.0, 0.3);
    assert_near(arrives(&nav, from, to).seconds, from.distance(to) / 160.0, 0.5);
}

#[test]
fn a_swimmer_goes_under_one_wall_and_over_the_next() {
    let mut level = pool(-8);
    level.block([250, 282], [-200, 200], [-300, 512]).block([500, 532], [-200, 200], [-400, -150]);
    let (nav, from, to) = (level.nav(), Vec3::new(100.0, 0.0, -60.0), Vec3::new(700.0, 100.0, -350.0));
    assert!(kinds(&route(&nav, from, to)).iter().all(|&kind| kind == LinkKind::Swim));
    arrives(&nav, from, to);
    arrives(&nav, to, from);
}

#[test]
fn water_is_entered_from_a_bank_and_left_by_a_water_jump() {
    let (nav, from, to) = (pool(-12).nav(), on(-200.0, 0.0, 0.0), on(1000.0, 0.0, 0.0));
    assert_eq!(kinds(&route(&nav, from, to)).last(), Some(&LinkKind::WaterJump));
    assert!(arrives(&nav, from, to).took(LinkKind::WaterJump));
    let deep = Vec3::new(400.0, 0.0, -300.0);
    arrives(&nav, from, deep);
    arrives(&nav, deep, from);
}

#[test]
fn a_high_bank_lets_a_body_in_but_not_out() {
    let (nav, bank, water) = (pool(-100).nav(), on(-200.0, 0.0, 0.0), Vec3::new(400.0, 0.0, -200.0));
    arrives(&nav, bank, water);
    assert!(!Game::new(&nav, water).move_to(bank));
}

#[test]
fn a_beach_is_walked_into_and_out_of() {
    let mut level = pool(-8);
    let nav = level.ramp([200, 800], [-200, 200], [-400, 0]).nav();
    let (land, water) = (on(1000.0, 0.0, 0.0), Vec3::new(100.0, 0.0, -200.0));
    for (from, to) in [(land, water), (water, land)] {
        let mut game = Game::new(&nav, from);
        game.agent.set_travel_flags(TravelFlags::NONE.with(LinkKind::Walk).with(LinkKind::Swim));
        game.arrive(to);
    }
}

#[test]
fn a_body_that_cannot_swim_has_no_route_over_deep_water() {
    let nav = pool(-12).nav_for(&quake3_with(|profile| profile.swim_speed = 0.0));
    assert!(!Game::new(&nav, on(-200.0, 0.0, 0.0)).move_to(on(1000.0, 0.0, 0.0)));
}

/// A flooded tunnel 4,800 long, which is 30 s of swimming on 12 s of breath. Each pocket is a chimney with air.
fn tunnel(pockets: &[i32]) -> LevelBuilder {
    let (mut level, y) = (Level::builder(), [-64, 64]);
    level.walls([0, 4800], y, [-16, 400]).floor([0, 4800], y, 0);
    level.add(cuboid([0, 4800], y, [0, 200]), Contents::Water);
    for pair in pockets.windows(2) {
        level.block([pair[0] + 128, pair[1]], y, [128, 400]);
    }
    level
}

const MOUTHS: [Vec3; 2] = [Vec3::new(64.0, 0.0, 185.0), Vec3::new(4736.0, 0.0, 185.0)];

#[test]
fn a_long_flooded_tunnel_is_swum_from_air_pocket_to_air_pocket() {
    let game = arrives(&tunnel(&[0, 1200, 2300, 3500, 4672]).nav(), MOUTHS[0], MOUTHS[1]);
    let eye = game.nav.profile().eye;
    assert!(game.track().any(|position| (1000.0..4000.0).contains(&position.x) && position.z + eye > 200.0));
}

#[test]
fn a_tunnel_that_would_drown_the_body_is_no_route() {
    let level = tunnel(&[0, 4672]);
    assert_eq!(Router::new(&level.nav()).travel_time(MOUTHS[0], MOUTHS[1], TravelFlags::ALL), None);
    arrives(&level.nav_for(&quake3_with(|profile| profile.breath = 40.0)), MOUTHS[0], MOUTHS[1]);
}
