//! An agent's command and status, its recovery, and bodies of other games.

use footwork::{
    Body, Goal, Level, LevelBuilder, LinkKind, MoveStatus, Nav, Obstacle, Physics, Profile, Router, Sim,
    TravelFlags, UpAxis, Vec3,
};

use crate::harness::*;

/// Round a wall, up some stairs, over a gap and down a drop.
fn course() -> LevelBuilder {
    let mut level = Level::builder();
    level.floor([0, 600], [0, 600], 0).block([200, 232], [0, 400], [0, 256]).stairs(472, [0, 200], 4);
    level.floor([600, 900], [0, 200], 64).floor([1060, 1400], [0, 200], 64).floor(
        [1400, 1900],
        [0, 600],
        -32,
    );
    level
}

const START: Vec3 = Vec3::new(100.0, 100.0, ORIGIN);
const FINISH: Vec3 = Vec3::new(1800.0, 500.0, ORIGIN - 32.0);

fn statuses(game: &Game) -> Vec<MoveStatus> {
    let mut statuses: Vec<_> = game.frames.iter().map(|frame| frame.status).collect();
    statuses.dedup();
    statuses
}

#[test]
fn a_move_is_moving_then_done_and_the_body_comes_to_rest() {
    let mut game = Game::new(&course().nav(), START);
    assert_eq!(game.agent.status(), MoveStatus::Done);
    assert!(game.move_to(FINISH));
    assert_eq!((game.agent.status(), game.why_unreachable()), (MoveStatus::Moving, None));
    game.play(12.0);
    assert_eq!(statuses(&game), [MoveStatus::Moving, MoveStatus::Done]);
    assert!(game.body.velocity.length() < 1.0 && (game.body.position - FINISH).abs().max_element() <= 16.0);
}

#[test]
fn an_unreachable_goal_fails_at_once_and_ends_the_last_move() {
    let mut game = Game::new(&platforms(400).nav(), on(-400.0, 0.0, 0.0));
    assert!(game.move_to(on(-100.0, 0.0, 0.0)));
    assert!(!game.move_to(on(600.0, 0.0, 0.0)));
    game.play(1.0);
    assert_eq!(statuses(&game), [MoveStatus::DestUnreachable]);
    assert_near(game.body.position.x, -400.0, 0.01);
    assert_eq!(game.why_unreachable().unwrap().obstacle, Obstacle::GapTooWide);
    game.arrive(on(-100.0, 0.0, 0.0));
}

#[test]
fn a_stop_in_mid_jump_still_lands() {
    let mut game = Game::new(&platforms(200).nav(), on(-200.0, 0.0, 0.0));
    assert!(game.move_to(on(700.0, 0.0, 0.0)));
    game.play(0.9);
    assert!(!game.body.on_ground);
    game.agent.stop();
    assert_eq!(game.agent.status(), MoveStatus::Done);
    game.play(2.0);
    assert!(game.body.on_ground && game.body.velocity.length() < 1.0 && game.body.position.x < 400.0);
}

#[test]
fn a_wall_that_the_map_lacks_is_reported_as_blocking() {
    let mut level = Level::builder();
    let nav = level.room([-400, 400], [-64, 64]).nav();
    let real = level.block([0, 32], [-64, 64], [0, 512]).build().unwrap();
    let mut game = Game {
        physics: Physics::new(&real, nav.profile()).unwrap(),
        ..Game::new(&nav, on(-200.0, 0.0, 0.0))
    };
    assert!(game.move_to(on(300.0, 0.0, 0.0)));
    game.play(2.0);
    assert_eq!(statuses(&game)[..2], [MoveStatus::Moving, MoveStatus::BlockedByWall]);
    game.physics = nav.physics().clone();
    game.play(3.0);
    assert_eq!(game.agent.status(), MoveStatus::Done);
}

#[test]
fn a_point_is_reached_within_16_on_each_axis_and_not_from_another_storey() {
    let mut level = Level::builder();
    level.room([-400, 400], [-400, 400]).floor([-64, 64], [-64, 64], 80).stairs(-192, [-64, 64], 4);
    let nav = level.nav();
    let status_for = |from: Vec3, goal: Vec3| {
        let mut game = Game::new(&nav, from);
        assert!(game.move_to(goal));
        game.agent.status()
    };
    let here = on(200.0, 200.0, 0.0);
    for offset in [[0.0, 0.0, 0.0], [15.5, -15.5, 0.0], [0.0, 0.0, -31.0], [0.0, 0.0, 39.0]] {
        assert_eq!(status_for(here, here + Vec3::from(offset)), MoveStatus::Done, "{offset:?}");
    }
    for offset in [[16.5, 0.0, 0.0], [0.0, -16.5, 0.0]] {
        assert_eq!(status_for(here, here + Vec3::from(offset)), MoveStatus::Moving, "{offset:?}");
    }
    assert_eq!(status_for(on(0.0, 0.0, 0.0), on(0.0, 0.0, 80.0)), MoveStatus::Moving);
    assert_eq!(status_for(on(0.0, 0.0, 80.0), on(0.0, 0.0, 0.0)), MoveStatus::Moving);
}

#[test]
fn the_same_goal_each_frame_changes_nothing() {
    let nav = course().nav();
    let again = Game::new(&nav, START).arrive_despite(FINISH, |game| assert!(game.move_to(FINISH)));
    assert!(again.frames == arrives(&nav, START, FINISH).frames);
}

#[test]
fn a_goal_that_moves_each_frame_is_reached_as_soon() {
    let nav = course().nav();
    let chase = Game::new(&nav, START).arrive_despite(FINISH, |game| {
        assert!(game.move_to(FINISH + Vec3::Y * game.seconds.sin() * 8.0));
    });
    assert_near(chase.seconds, arrives(&nav, START, FINISH).seconds, 0.5);
}

#[test]
fn an_area_is_a_goal() {
    let nav = course().nav();
    let area = nav.area_at(FINISH).unwrap();
    assert_eq!(nav.area_at(arrives(&nav, START, area).body.position), Some(area));
}

#[test]
fn senseless_goals_are_unreachable() {
    let nav = course().nav();
    for bad in [Vec3::NAN, Vec3::INFINITY, Vec3::NEG_INFINITY, Vec3::MAX, Vec3::new(100.0, 100.0, 1e30)] {
        for goal in [Goal::Point(bad), Goal::item(bad, 15.0), Goal::item(START, f32::NAN)] {
            let mut game = Game::new(&nav, START);
            assert!(!game.move_to(goal) && game.why_unreachable().is_some(), "{goal:?}");
            assert!(game.router.route(START, goal, TravelFlags::ALL).is_err());
        }
        assert!(!Game::new(&nav, bad).move_to(FINISH));
        assert!(Router::new(&nav).route(bad, FINISH, TravelFlags::ALL).is_err());
    }
}

#[test]
fn senseless_frames_and_bodies_do_no_lasting_harm() {
    let times = [0.0, -1.0, f32::NAN, f32::INFINITY, f32::MIN_POSITIVE, 1e-9, 1e9, f32::MAX];
    let vectors = [Vec3::NAN, Vec3::INFINITY, Vec3::MAX, Vec3::splat(-1e8)];
    let nav = course().nav();
    for before in [0.0, 1.0, 3.6, 4.0] {
        let mut game = Game::new(&nav, START);
        assert!(game.move_to(FINISH));
        game.play(before);
        let mut inputs = times.map(|seconds| (game.body, seconds)).to_vec();
        for vector in vectors {
            let (mut lost, mut hurled) = (game.body, game.body);
            (lost.position, hurled.velocity) = (vector, vector);
            inputs.extend([(lost, FRAME), (hurled, FRAME)]);
        }
        for (body, seconds) in inputs {
            let mut game = game.clone();
            let intent = game.agent.update(&mut game.router, &game.world, &body, seconds);
            assert!(
                intent.wish.is_finite() && intent.facing.is_normalized(),
                "{intent:?} for {seconds} s, {body:?}"
            );
            // This host throws the intent away, which an agent that is about to jump cannot be asked to survive.
            if game.body.position.x < 600.0 {
                game.arrive(FINISH);
            }
        }
    }
    let mut sim = Sim::new(nav.level());
    let runner = sim.add(&nav, Body::at(START));
    assert!(sim.move_to(runner, FINISH));
    times.into_iter().for_each(|seconds| sim.step(seconds));
    assert!(sim.actor(runner).unwrap().body.position.is_finite());
}

#[test]
fn a_hairpin_at_speed_2000_and_20_hz_has_no_doubling_back() {
    let mut level = Level::builder();
    level.room([0, 2000], [-144, 144]).block([0, 1850], [-16, 16], [0, 512]);
    let nav = level.nav_for(&quake3_with(|profile| profile.run_speed = 2000.0));
    let goal = on(200.0, 80.0, 0.0);
    let mut game = Game { frame: 0.05, ..Game::new(&nav, on(100.0, -80.0, 0.0)) }.arrive(goal);
    assert!(game.seconds < 3500.0 / 2000.0 + 1.0, "{} s", game.seconds);
    game.play(2.0);
    assert_eq!(statuses(&game), [MoveStatus::Moving, MoveStatus::Done]);
    let track: Vec<Vec3> = game.track().collect();
    let mut outwards: Vec<bool> = track
        .windows(2)
        .map(|pair| pair[1].x - pair[0].x)
        .filter(|x| x.abs() > 0.5)
        .map(|x| x > 0.0)
        .collect();
    outwards.dedup();
    assert_eq!(outwards, [true, false]);
    assert!(flat_distance(game.body.position, goal) < 24.0, "it slid on to {}", game.body.position);
}

#[test]
fn an_agent_knocked_onto_a_crate_gets_down_and_goes_on() {
    let mut level = Level::builder();
    let bare = level.room([-600, 600], [-400, 400]).nav();
    let known = level.block([-64, 64], [150, 278], [0, 100]).nav();
    // The crate may be part of the level, or a prop that only the host's physics has.
    for nav in [&known, &bare] {
        let mut game = Game { physics: known.physics().clone(), ..Game::new(nav, on(-500.0, 0.0, 0.0)) };
        let mut is_knocked = false;
        game = game.arrive_despite(on(500.0, 0.0, 0.0), |game| {
            if game.body.position.x > 0.0 && !std::mem::replace(&mut is_knocked, true) {
                game.body = Body::at(on(0.0, 190.0, 110.0));
                game.body.velocity = Vec3::new(0.0, 100.0, -50.0);
            }
        });
        assert!(game.frames.iter().any(|frame| frame.body.on_ground && frame.body.position.z > 120.0));
        assert!(game.seconds < 5.5, "{} s", game.seconds);
    }
}

#[test]
fn predicted_times_are_within_15_percent() {
    // One goal is 100 overhead but some 20 s away, by far stairs. The other is 600 away on the level.
    let mut level = Level::builder();
    level.room([-700, 3400], [-200, 200]).floor([-100, 3400], [0, 200], 100);
    level.stairs(3000, [-200, 0], 6).block([3192, 3400], [-200, 0], [0, 100]);
    let (gallery, here, course) = (level.nav(), on(0.0, 100.0, 0.0), course().nav());
    let (overhead, level) = (on(0.0, 100.0, 100.0), on(-600.0, 100.0, 0.0));
    assert_near(route(&gallery, here, overhead).seconds, 20.0, 1.5);
    for (nav, from, to) in [(&gallery, here, overhead), (&gallery, here, level), (&course, START, FINISH)] {
        let actual = arrives(nav, from, to).seconds;
        assert_near(route(nav, from, to).seconds, actual, actual * 0.15);
        assert_near(Router::new(nav).travel_time(from, to, TravelFlags::ALL).unwrap(), actual, actual * 0.15);
    }
}

#[test]
fn a_humanoid_crosses_a_y_up_level_in_metres() {
    let mut level = Level::builder_with_up(UpAxis::Y);
    level.add_box([0.0, -0.5, 0.0], [10.0, 0.0, 6.0]).add_box([3.0, 0.0, 0.0], [3.5, 3.0, 4.0]);
    level.add_box([7.0, 0.0, 0.0], [10.0, 0.8, 6.0]).add_box([13.0, 0.0, 0.0], [18.0, 0.8, 6.0]);
    level.add_box([26.0, 0.0, 0.0], [30.0, 0.8, 6.0]);
    let (nav, from, to) =
        (level.nav_for(&Profile::humanoid()), Vec3::new(1.0, 0.0, 1.0), Vec3::new(16.0, 0.8, 2.0));
    let route = route(&nav, from, to);
    assert_eq!(kinds(&route), [LinkKind::Barrier, LinkKind::Jump]);
    let game = arrives(&nav, from, to);
    assert!(
        (game.body.position - to).abs().max_element() <= 0.5 && game.track().any(|position| position.z > 4.3)
    );
    assert!(game.frames.iter().all(|frame| frame.intent.wish.y == 0.0 && frame.intent.wish.length() < 5.01));
    assert_near(route.seconds, game.seconds, game.seconds * 0.15);

    let why = no_route(&nav, from, Vec3::new(28.0, 0.8, 2.0));
    assert_eq!(why.obstacle, Obstacle::GapTooWide, "{why}");
    assert_near(why.by.unwrap(), 8.0 - 5.0 * 2.0 * 4.5 / 9.81, 0.5);
    assert!((why.position.x - 18.0).abs() < 0.31 && (why.position.y - 0.8).abs() < 0.01, "{why}");
}

#[test]
fn every_walking_preset_arrives_on_a_plain_course() {
    for name in Profile::PRESETS.iter().filter(|&&name| name != "flyer") {
        // The course is drawn for a body 32 wide, and has a corner, stairs and a drop.
        let profile = Profile::preset(name).unwrap();
        let (unit, mut level) = (profile.half_width / 16.0, Level::builder());
        let mut add = |least: [f32; 3], most: [f32; 3]| {
            _ = level.add_box(Vec3::from(least) * unit, Vec3::from(most) * unit)
        };
        add([0.0, 0.0, -16.0], [1400.0, 500.0, 0.0]);
        add([200.0, 0.0, 0.0], [232.0, 350.0, 300.0]);
        (0..6).for_each(|step| {
            add([500.0 + step as f32 * 40.0, 0.0, 0.0], [1000.0, 500.0, 12.0 + step as f32 * 12.0])
        });
        let [from, to] = [100.0, 1300.0].map(|x| Vec3::new(x * unit, 100.0 * unit, -profile.bottom));
        let nav = level.nav_for(&profile);
        for rate in [35.0, 60.0] {
            let mut game = Game { frame: 1.0 / rate, ..Game::new(&nav, from) };
            // A monster only walks, unless it is told that it may drop.
            game.agent.set_travel_flags(TravelFlags::ALL);
            assert_eq!(game.travel(to, |_| {}), Ok(()), "{name} at {rate} Hz");
            assert!(
                game.seconds < 1600.0 * unit / profile.run_speed * 1.3 + 1.0,
                "{name}: {} s",
                game.seconds
            );
        }
    }
}

#[test]
fn the_same_calls_give_the_same_frames() {
    let (first, second) = (course().nav(), Nav::from_bytes(&course().nav().to_bytes()).unwrap());
    let play = |mut game: Game| {
        let mut random = fastrand::Rng::with_seed(6);
        game = game.arrive_despite(FINISH, |game| game.frame = between(&mut random, 0.005, 0.04));
        format!("{:?}", game.frames)
    };
    let mut forgetful = Game::new(&second, START);
    forgetful.router.set_cache_budget(0);
    assert!(play(Game::new(&first, START)) == play(forgetful));
}

#[test]
fn a_body_that_is_sunk_in_the_floor_is_told_so() {
    let mut game = Game::new(&platforms(160).nav(), Vec3::new(-200.0, 0.0, 0.0));
    assert!(!game.move_to(on(-400.0, 0.0, 0.0)));
    assert_eq!(game.why_unreachable().map(|why| why.obstacle), Some(Obstacle::InsideSolid));
}
