//! Jumps, barriers and drops.

use std::f32::consts::TAU;

use footwork::{Level, LinkKind, Obstacle, Physics, Vec3};

use crate::harness::*;

#[test]
fn platforms_160_apart_are_crossed_both_ways() {
    let (nav, ends) = (platforms(160).nav(), [on(-300.0, 0.0, 0.0), on(460.0, 100.0, 0.0)]);
    for (from, to) in [(ends[0], ends[1]), (ends[1], ends[0])] {
        assert_eq!(kinds(&route(&nav, from, to)), [LinkKind::Jump]);
        assert_eq!(arrives(&nav, from, to).jumps(), 1);
    }
}

#[test]
fn platforms_340_apart_are_too_far_and_by_how_much() {
    let (nav, ends) = (platforms(340).nav(), [on(-300.0, 0.0, 0.0), on(640.0, 0.0, 0.0)]);
    for (from, to) in [(ends[0], ends[1]), (ends[1], ends[0])] {
        let why = no_route(&nav, from, to);
        assert_eq!(why.obstacle, Obstacle::GapTooWide, "{why}");
        assert_near(why.by.unwrap(), 340.0 - JUMP_GAP, 20.0);
        assert!((0.0..=340.0).contains(&why.position.x) && why.position.y.abs() < 272.0, "{why}");
    }
}

#[test]
fn a_low_crate_is_climbed_and_a_high_one_only_left() {
    let mut level = Level::builder();
    level.room([-700, 700], [-300, 300]);
    level.block([-500, -372], [-64, 64], [0, 40]).block([372, 500], [-64, 64], [0, 120]);
    let nav = level.nav();
    let (ground, low, high) = (on(0.0, 0.0, 0.0), on(-436.0, 0.0, 40.0), on(436.0, 0.0, 120.0));
    assert!(arrives(&nav, ground, low).took(LinkKind::Barrier));
    assert!(arrives(&nav, low, ground).took(LinkKind::Drop));
    assert!(arrives(&nav, high, ground).took(LinkKind::Drop));
    assert_eq!(no_route(&nav, ground, high).obstacle, Obstacle::LedgeTooHigh);
}

#[test]
fn a_long_ledge_has_few_links_and_is_left_near_where_the_agent_stands() {
    let mut level = Level::builder();
    level.room([-256, 256], [0, 2048]).block([-256, 0], [0, 2048], [0, 128]);
    let nav = level.nav();
    let is_on_ledge = |point: Vec3| (point.z - 128.0 - ORIGIN).abs() < 1.0;
    let links = nav.links().map(|link| nav.link(link).unwrap());
    let count = links.filter(|link| is_on_ledge(link.start) && link.end.z < 100.0).count();
    assert!((1..=2048 / 64).contains(&count), "{count} links");
    for y in (40..2048).step_by(131).map(|y| y as f32) {
        let game = arrives(&nav, on(-100.0, y, 128.0), on(200.0, y, 0.0));
        assert_near(game.track().find(|position| position.z < 140.0).unwrap().y, y, 128.0);
    }
}

#[test]
fn five_platforms_in_a_row_go_as_the_route_said() {
    let (mut level, tops) = (Level::builder(), [0, 0, 24, -16, 0]);
    for (index, top) in (0..).zip(tops) {
        level.floor([index * 352, index * 352 + 192], [-96, 96], top);
    }
    let (nav, from, to) = (level.nav(), on(40.0, 0.0, 0.0), on(1540.0, 0.0, 0.0));
    let route = route(&nav, from, to);
    assert_eq!(kinds(&route), [LinkKind::Jump; 4]);
    for (index, leg) in route.legs.iter().filter(|leg| leg.kind == LinkKind::Jump).enumerate() {
        for (end, platform) in [(leg.from, index), (leg.to, index + 1)] {
            assert_near(end.x, platform as f32 * 352.0 + 96.0, 96.0 + HALF_WIDTH);
            assert_near(end.z, tops[platform] as f32 + ORIGIN, 0.5);
        }
        let least = flat_distance(leg.from, leg.to) / RUN_SPEED;
        assert!((least * 0.95..least + 0.5).contains(&leg.seconds), "{leg:?}");
        assert_eq!(nav.link(leg.link.unwrap()).unwrap().kind, LinkKind::Jump);
    }
    assert_near(route.legs.iter().map(|leg| leg.seconds).sum(), route.seconds, 0.01);
    assert_eq!(arrives(&nav, from, to).jumps(), 4);
}

#[test]
fn a_jump_is_taken_from_16_headings_with_no_shuffling() {
    // A pier on each side, so that there is only one jump, with floor all round the start.
    let mut level = Level::builder();
    level.floor([-512, 0], [-256, 256], 0).floor([180, 600], [-48, 48], 0);
    let (nav, goal) = (level.nav(), on(500.0, 0.0, 0.0));
    for (index, speed) in (0..16).flat_map(|index| [(index, 0.0), (index, RUN_SPEED)]) {
        let angle = index as f32 / 16.0 * TAU;
        let heading = Vec3::new(angle.cos(), angle.sin(), 0.0);
        let mut game = Game::new(&nav, on(-110.0, 0.0, 0.0) - heading * 100.0);
        game.body.velocity = heading * speed;
        let game = game.arrive(goal);
        assert_eq!(game.jumps(), 1, "heading {index} at {speed}");

        // Backing off once for a run-up is two reversals, on top of one to shed the speed that it came with.
        let before = game.frames.iter().take_while(|frame| !frame.intent.jump);
        let mut forwards: Vec<bool> = before
            .clone()
            .map(|frame| frame.body.velocity.x)
            .filter(|x| x.abs() > 10.0)
            .map(|x| x > 0.0)
            .collect();
        forwards.dedup();
        assert!(forwards.len() <= 3, "heading {index} at {speed} goes to and fro: {forwards:?}");
        let dawdling = before.filter(|frame| frame.body.velocity.length() < 100.0).count() as f32 * FRAME;
        assert!(dawdling < 0.4, "heading {index} at {speed} dawdles for {dawdling} s");
    }
}

#[test]
fn a_near_limit_jump_succeeds_at_every_frame_rate() {
    let (nav, goal) = (platforms((JUMP_GAP * 0.95) as i32).nav(), on(500.0, 0.0, 0.0));
    // Each start meets the edge at another part of a frame.
    for start in (0..8).map(|index| on(-200.0 - index as f32 * 2.3, 0.0, 0.0)) {
        for rate in [20.0, 35.0, 60.0, 125.0] {
            let game = Game { frame: 1.0 / rate, ..Game::new(&nav, start) };
            assert_eq!(game.arrive(goal).jumps(), 1, "at {rate} Hz");
        }
        let mut random = fastrand::Rng::with_seed(start.x.to_bits().into());
        let uneven = |game: &mut Game| game.frame = between(&mut random, 0.004, 0.05);
        assert_eq!(Game::new(&nav, start).arrive_despite(goal, uneven).jumps(), 1);
    }
}

#[test]
fn a_host_with_a_weaker_jump_takes_the_stairs_and_names_the_link() {
    // The ledge is 52 high. A jump and a step reach 63 by the profile, and 40 in the host.
    let mut level = Level::builder();
    level.room([-400, 400], [-200, 1200]).block([0, 400], [-200, 1200], [0, 52]).stairs(-96, [1100, 1200], 3);
    let (nav, from, to) = (level.nav(), on(-200.0, 0.0, 0.0), on(200.0, 0.0, 52.0));
    assert_eq!(kinds(&route(&nav, from, to)), [LinkKind::Barrier]);

    let physics = Physics::new(nav.level(), &quake3_with(|profile| profile.jump_speed *= 0.7)).unwrap();
    let game = Game { physics, ..Game::new(&nav, from) }.arrive(to);
    assert!((1..=3).contains(&game.jumps()), "{} tries", game.jumps());
    assert!(game.track().any(|position| position.y > 1080.0));
    let failed: Vec<_> = game.agent.failed_links().map(|link| nav.link(link).unwrap()).collect();
    assert!(!failed.is_empty());
    assert!(
        failed.iter().all(|link| link.kind == LinkKind::Barrier && link.end.x > -HALF_WIDTH),
        "{failed:?}"
    );
}

#[test]
fn speed_is_carried_through_a_jump_and_a_drop() {
    let mut level = platforms(160);
    level.floor([672, 1500], [-256, 256], -64);
    let game = arrives(&level.nav(), on(-480.0, 0.0, 0.0), on(1400.0, 0.0, -64.0));
    for frame in game.frames.iter().filter(|frame| (-300.0..1200.0).contains(&frame.body.position.x)) {
        let speed = frame.body.velocity.truncate().length();
        assert!(speed > RUN_SPEED * 0.75, "{speed} at {}", frame.body.position);
    }
    assert!(game.seconds < 1880.0 / RUN_SPEED * 1.1, "{} s", game.seconds);
}
