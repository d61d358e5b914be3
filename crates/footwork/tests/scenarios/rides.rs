//! Ladders, lifts, platforms and trains.

use footwork::{Body, Contents, Intent, Level, LevelBuilder, LinkKind, MoverId, Nav, Vec3};

use crate::harness::*;

#[test]
fn a_ladder_in_a_shaft_is_left_by_the_open_side_both_ways() {
    // The ladder is on the first wall. Each of the others is beside it or behind the climber.
    let sides = [
        ([32, 300], [-32, 32], [200.0, 0.0]),
        ([-32, 32], [32, 300], [0.0, 200.0]),
        ([-32, 32], [-300, -32], [0.0, -200.0]),
        ([-300, -32], [-32, 32], [-200.0, 0.0]),
    ];
    for (open, &(_, _, [x, y])) in sides.iter().enumerate() {
        let mut level = Level::builder();
        level.floor([-32, 32], [-32, 32], 0).add(cuboid([24, 32], [-16, 16], [30, 400]), Contents::Ladder);
        for (side, &(x, y, _)) in sides.iter().enumerate() {
            level.block(x, y, [-16, if side == open { 400 } else { 700 }]);
        }
        // With harmful falls forbidden, the ladder is the way down too.
        let nav = level.nav_for(&quake3_with(|profile| profile.fall_cost = f32::INFINITY));
        for [dx, dy] in [[0.0, 0.0], [-16.0, -16.0], [16.0, -16.0], [-16.0, 16.0], [16.0, 16.0]] {
            let (bottom, top) = (on(dx, dy, 0.0), on(x + dx, y + dy, 400.0));
            assert!(arrives(&nav, bottom, top).took(LinkKind::Ladder));
            let down = arrives(&nav, top, bottom);
            let safe_speed = (2.0 * 800.0 * nav.profile().safe_fall).sqrt();
            assert!(down.frames.iter().all(|frame| -frame.body.velocity.z < safe_speed));
            for height in [100.0, 300.0] {
                arrives(&nav, Vec3::new(16.0, dy, height), top);
            }
        }
    }
}

/// A lift 128 square at the origin, which serves a ledge 256 high.
fn lift_level() -> (LevelBuilder, MoverId) {
    let mut level = Level::builder();
    level.floor([-600, 64], [-400, 400], 0).block([64, 500], [-400, 400], [-16, 256]);
    let lift = level.add_lift(cuboid([-64, 64], [-64, 64], [0, 8]), 248.0, 150.0);
    (level, lift)
}

/// Plays a trip in which somebody else holds the lift up for the first `seconds`.
fn with_lift_held_up(nav: &Nav, lift: MoverId, from: Vec3, to: Vec3, seconds: f32) -> Game {
    let (mut game, mut rider) = (Game::new(nav, from), Body::at(on(0.0, 0.0, 8.2)));
    let mut ride =
        |game: &mut Game| game.physics.step(&mut rider, &Intent::default(), &mut game.world, FRAME);
    for _ in 0..180 {
        game.world.advance(FRAME);
        ride(&mut game);
    }
    assert_eq!(game.world.offset(lift).unwrap().z, 248.0);
    game.arrive_despite(to, |game| {
        if game.seconds < seconds {
            ride(game);
        }
        let position = game.body.position;
        let is_in_shaft = position.truncate().abs().max_element() < 64.0 + HALF_WIDTH;
        assert!(
            !is_in_shaft || position.z > game.world.offset(lift).unwrap().z,
            "under the lift at {position}"
        );
    })
}

#[test]
fn a_lift_that_is_up_is_waited_for_outside_its_shaft() {
    let (level, lift) = lift_level();
    let (nav, from, to) = (level.nav(), on(-400.0, 100.0, 0.0), on(400.0, 0.0, 256.0));
    assert!(kinds(&route(&nav, from, to)).contains(&LinkKind::Lift));
    for held in [0.0, 3.0, 15.0] {
        let game = with_lift_held_up(&nav, lift, from, to, held);
        // It stays a second, comes down and goes up again.
        assert!(game.seconds > held + 1.0 + 2.0 * 248.0 / 150.0);
        assert!(game.seconds < held + 8.0, "{} s", game.seconds);
    }
}

#[test]
fn a_way_past_a_raised_lift_is_never_under_it() {
    let (level, lift) = lift_level();
    let game = with_lift_held_up(&level.nav(), lift, on(0.0, -300.0, 0.0), on(0.0, 300.0, 0.0), 60.0);
    assert!(game.seconds < 3.0, "{} s", game.seconds);
}

fn crosses_from_20_phases(nav: &Nav, period: f32, ends: [Vec3; 2]) {
    for (phase, [from, to]) in (0..20).flat_map(|phase| [(phase, ends), (phase, [ends[1], ends[0]])]) {
        let mut game = Game::new(nav, from);
        game.play(period * phase as f32 / 20.0);
        let (waited, game) = (game.seconds, game.arrive(to));
        assert!(game.took(LinkKind::Platform));
        assert!(
            game.seconds - waited < period * 1.5 + 4.0,
            "phase {phase} missed its ride: {} s",
            game.seconds
        );
    }
}

#[test]
fn a_platform_that_shuttles_over_the_void_is_ridden_from_20_phases() {
    let mut level = platforms(1000);
    level.add_bobbing_platform(cuboid([436, 564], [-64, 64], [-16, 0]), [420.0, 0.0, 0.0], 8.0);
    crosses_from_20_phases(&level.nav(), 8.0, [on(-200.0, 100.0, 0.0), on(1200.0, -100.0, 0.0)]);
}

#[test]
fn a_train_is_ridden_round_a_corner_and_uphill() {
    let mut level = Level::builder();
    level.floor([-400, 0], [-100, 100], 0).floor([700, 900], [680, 1000], 200);
    let stops = [[0.0, 0.0, 0.0], [720.0, 0.0, 0.0], [720.0, 600.0, 200.0]].map(Vec3::from);
    level.add_train(cuboid([8, 136], [-64, 64], [-16, 0]), stops, 250.0, 1.0);
    let length: f32 = (0..3).map(|stop| stops[stop].distance(stops[(stop + 1) % 3])).sum();
    crosses_from_20_phases(
        &level.nav(),
        length / 250.0 + 3.0,
        [on(-200.0, 0.0, 0.0), on(800.0, 900.0, 200.0)],
    );
}
