//! A walker's steps, its flags, and how it gets round things.

use std::collections::BTreeSet;

use footwork::{Contents, Opener, Shape};

use super::*;

const FAR_AHEAD: Vec3 = Vec3::new(8000.0, 0.0, STANDING);
const FAR_LEFT: Vec3 = Vec3::new(0.0, 8000.0, STANDING);

/// How many frames keep to the course of the first.
fn held(frames: &[Frame]) -> usize {
    frames.iter().take_while(|frame| turn(frame.course(), frames[0].course()) < 0.05).count()
}

#[test]
fn a_step_is_a_displacement_of_the_speed_along_the_heading() {
    let step = Game::walker(&floor(), 0).frame(Order::Towards(FAR_AHEAD));
    assert!(step.moved.abs_diff_eq(Vec3::X * STRIDE, 0.01), "{}", step.moved);
    assert_eq!((step.intent.wish, step.intent.velocity), (Vec3::ZERO, None));
    let slow = Game::walker(&floor(), 0).with(|options| options.speed = Some(175.0)).chase(FAR_AHEAD, 1);
    assert_near(slow[0].moved.x, 10.0, 0.01);
}

#[test]
fn it_stops_on_a_target_even_inside_its_turning_circle() {
    for target in [on_floor(300.0, 0.0), on_floor(0.0, 60.0), on_floor(-30.0, -5.0)] {
        let last = *Game::walker(&floor(), 0).chase(target, 80).last().unwrap();
        assert!(last.body.position.distance(target) < 1.0 && last.moved.length() < 0.01, "{last:?}");
    }
}

#[test]
fn the_angle_limit_bounds_each_turn_and_zero_is_instant() {
    for (limit, expected) in [(None, [10.0, 20.0]), (Some(25.0), [25.0, 50.0]), (Some(0.0), [90.0, 90.0])] {
        let mut game = Game::walker(&floor(), 0);
        game.options.angle_limit = limit.unwrap_or(game.options.angle_limit);
        for (frame, expected) in game.chase(FAR_LEFT, 2).iter().zip(expected) {
            assert_near(frame.course(), expected, 0.01);
            assert_near(frame.yaw(), expected, 0.01);
        }
    }
}

#[test]
fn dont_move_does_nothing() {
    let mut game = Game::walker(&floor(), 0).with(|options| options.dont_move = true);
    let before = game.steering.to_bytes();
    assert!(game.chase(FAR_LEFT, 5).iter().all(|frame| frame.intent == Intent::default()));
    assert_eq!(game.steering.to_bytes(), before);
}

#[test]
fn no_direction_turn_moves_without_changing_the_facing() {
    let mut game = Game::walker(&floor(), 0).with(|options| options.no_direction_turn = true);
    game.steering.face(Vec3::NEG_Y);
    let frames = game.arrive(on_floor(0.0, 400.0), 5.0);
    assert!(frames.iter().all(|frame| turn(frame.yaw(), -90.0) < 0.01));
}

#[test]
fn no_random_turn_holds_the_heading_until_it_is_blocked() {
    let frames = Game::walker(&floor(), 0).with(|options| options.no_random_turn = true).chase(FAR_LEFT, 50);
    assert_eq!((frames[0].course(), held(&frames)), (0.0, 50));
}

#[test]
fn no_random_turn_turns_briefly_after_a_block() {
    for (limit, expected) in [(20.0, 2..=4), (10.0, 3..=6), (5.0, 8..=12), (15.0, 0..=0)] {
        let turns = (0..60).map(|seed| {
            let mut game = Game::walker(&walled(20.0, 8000.0), seed);
            (game.options.no_random_turn, game.options.angle_limit) = (true, limit);
            let frames = game.chase(-FAR_AHEAD, 60);
            frames.windows(2).filter(|pair| turn(pair[0].yaw(), pair[1].yaw()) > 1.0).count()
        });
        assert_eq!(turns.collect::<BTreeSet<_>>(), expected.collect(), "at a limit of {limit}");
    }
}

#[test]
fn stop_if_blocked_seeks_no_detour() {
    let mut game = Game::walker(&walled(200.0, 64.0), 0).with(|options| options.stop_if_blocked = true);
    game.chase(FAR_AHEAD, 5);
    assert!(!game.steering.is_blocked());
    game.chase(FAR_AHEAD, 50);
    assert!(game.steering.is_blocked());
    assert!(game.body.position.distance(on_floor(185.0, 0.0)) < STRIDE);
}

#[test]
fn a_bounce_takes_the_first_free_heading_on_a_random_side_whatever_the_angle_limit() {
    for (level, angle) in [(walled(30.0, 8000.0), 48), (walled(20.0, 8000.0), 96)] {
        let courses =
            (0..20).map(|seed| Game::walker(&level, seed).chase(FAR_AHEAD, 1)[0].course().round() as i32);
        assert_eq!(courses.collect::<BTreeSet<_>>(), BTreeSet::from([-angle, angle]));
    }
    for (half_width, angle) in [(28.0, 144.0), (21.0, 168.0)] {
        let mut dead_end = walled(20.0, 64.0);
        for side in [-1.0, 1.0] {
            dead_end.add_box([-500.0, side * half_width, 0.0], [20.0, side * 64.0, 256.0]);
        }
        assert_near(Game::walker(&dead_end, 0).chase(FAR_AHEAD, 1)[0].course().abs(), angle, 0.1);
    }
    let mut boxed_in = Game::walker(&room(20.0), 0);
    assert_eq!(boxed_in.chase(FAR_AHEAD, 1)[0].moved, Vec3::ZERO);
    assert!(boxed_in.steering.is_blocked());
}

#[test]
fn a_detour_lasts_16_to_32_steps_times_the_factor() {
    for (factor, expected) in [(1.0, (16, 32)), (0.5, (8, 16)), (2.0, (32, 64))] {
        let lengths: BTreeSet<usize> = (0..100)
            .map(|seed| {
                Game::walker(&walled(20.0, 8000.0), seed).with(|options| options.detour_factor = factor)
            })
            .map(|mut game| held(&game.chase(FAR_AHEAD, 70)))
            .collect();
        assert_eq!((*lengths.first().unwrap(), *lengths.last().unwrap()), expected);
    }
}

#[test]
fn it_keeps_to_the_side_that_last_worked() {
    for seed in 0..10 {
        let mut game = Game::walker(&walled(20.0, 8000.0), seed).with(|options| options.angle_limit = 0.0);
        let frames = game.chase(FAR_AHEAD.with_x(1e6), 150);
        let strides = frames.iter().filter(|frame| frame.moved.y.abs() > 5.0);
        assert!(strides.clone().count() > 100);
        assert!(strides.into_iter().all(|frame| frame.moved.y.signum() == frames[0].moved.y.signum()));
    }
}

#[test]
fn blocked_during_a_detour_it_tries_turning_to_the_target() {
    let mut level = walled(20.0, 30.0);
    level
        .add_box([-500.0, 150.0, 0.0], [0.0, 182.0, 256.0])
        .add_box([-500.0, -182.0, 0.0], [0.0, -150.0, 256.0]);
    let frames = Game::walker(&level, 0).with(|options| options.angle_limit = 0.0).chase(FAR_AHEAD, 16);
    let detour = held(&frames);
    assert!(detour < 10);
    assert_near(frames[detour].course(), 0.0, 2.0);
}

#[test]
fn it_gets_round_walls() {
    for seed in 0..20 {
        let frames = Game::walker(&walled(200.0, 200.0), seed).arrive(on_floor(600.0, 0.0), 20.0);
        assert!(frames.iter().any(|frame| frame.body.position.y.abs() > 200.0));
    }
}

#[test]
fn it_opens_a_door_that_blocks_it_unless_told_not_to() {
    let mut level = room(200.0);
    let door = level.add_door(
        Shape::cuboid([60.0, -200.0, 0.0], [76.0, 200.0, 256.0]),
        Vec3::Z * 100.0,
        200.0,
        60.0,
    );
    level.add_opener(door, Opener::Approach(0.0), 0.0);
    let target = on_floor(140.0, 0.0);
    for seed in 0..5 {
        assert!(Game::walker(&level, seed).arrive(target, 20.0).iter().any(|frame| frame.intent.activate));
        let mut game = Game::walker(&level, seed).with(|options| options.no_line_use = true);
        assert!(game.chase(target, 200).iter().all(|frame| !frame.intent.activate));
        assert_eq!(game.world.offset(door), Some(Vec3::ZERO));
    }
}

#[test]
fn it_presses_a_button_that_blocks_a_detour() {
    let mut level = walled(20.0, 8000.0);
    let door =
        level.add_door(Shape::cuboid([900.0, 0.0, 0.0], [916.0, 64.0, 64.0]), Vec3::Z * 64.0, 200.0, 60.0);
    for y in [-166.0, 150.0] {
        level.add_opener(door, Opener::Button(Shape::cuboid([-100.0, y, 0.0], [20.0, y + 16.0, 64.0])), 0.0);
    }
    let mut game = Game::walker(&level, 0);
    let frames = game.chase(FAR_AHEAD, 15);
    assert!(!frames[0].intent.activate && frames.iter().any(|frame| frame.intent.activate));
    assert!(game.world.offset(door).unwrap().z > 0.0);
}

#[test]
fn another_floor_material_is_a_wall_to_a_body_that_cannot_leave_its_own() {
    for stays in [false, true] {
        let mut game = Game::walker(&floor(), 0).with(|options| options.stay_on_material = stays);
        game.annotate = |at, mut contact| {
            contact.material = if at.x > 100.0 { 7 } else { 3 };
            contact
        };
        let frames = game.chase(on_floor(400.0, 0.0), 300);
        assert_eq!(frames.iter().all(|frame| frame.body.position.x <= 100.01), stays);
        assert!(frames.iter().any(|frame| frame.body.position.x > 80.0));
    }
}

#[test]
fn a_ledge_is_a_wall_at_any_frame_rate() {
    let mut level = floor();
    level
        .add_box([-100.0, -100.0, 0.0], [100.0, 100.0, 24.0])
        .add_box([100.0, -8.0, 0.0], [400.0, 8.0, 24.0]);
    for (seed, rate) in (0..).zip([3.0, 10.0, 20.0, 60.0, 250.0]) {
        let mut game = Game::new(&level, &Profile::quake3(), on_floor(0.0, 0.0) + Vec3::Z * 24.0, seed);
        game.frame_seconds = 1.0 / rate;
        let frames = game.chase(on_floor(600.0, 90.0), rate as usize * 30);
        assert!(frames.iter().all(|frame| frame.body.position.z > STANDING + 23.0), "at {rate} Hz");
        assert!(frames.iter().map(|frame| frame.moved.length()).sum::<f32>() > 3000.0, "at {rate} Hz");
    }
}

#[test]
fn it_walks_up_stairs_and_down_a_ramp() {
    let mut level = floor();
    for stair in 1..=6 {
        level.add_box([stair as f32 * 16.0 + 50.0, -500.0, 0.0], [300.0, 500.0, stair as f32 * 18.0]);
    }
    let wedge = [-500.0, 500.0].map(|y| [[300.0, y, 0.0], [300.0, y, 108.0], [420.0, y, 0.0]]);
    level.add(Shape::convex(wedge.concat()), Contents::Solid);
    for rate in [17.5, 60.0] {
        let mut game = Game { frame_seconds: 1.0 / rate, ..Game::walker(&level, 0) };
        let there = game.arrive(on_floor(600.0, 0.0), 2.0);
        game.steering.face(Vec3::NEG_X);
        let back = game.arrive(on_floor(0.0, 0.0), 2.0);
        assert!(
            there.iter().chain(&back).all(|frame| frame.body.on_ground && frame.body.position.y.abs() < 0.1)
        );
    }
}

#[test]
fn it_takes_no_steps_while_it_falls() {
    let mut game = Game::new(&floor(), &Profile::quake3(), Vec3::Z * 300.0, 0);
    assert!(game.chase(FAR_AHEAD, 10).iter().all(|frame| frame.moved.x == 0.0));
    assert!(!game.steering.is_blocked());
    game.arrive(on_floor(200.0, 0.0), 2.0);
}

#[test]
fn it_bounces_off_what_stops_the_body_although_the_callback_does_not_report_it() {
    let (open, mut game) = (floor().build().unwrap(), Game::walker(&walled(100.0, 40.0), 0));
    let collision = |from, to, half| open.trace_box(from, to, half, &[Contents::Solid]).map(Contact::from);
    for _ in 0..300 {
        let intent =
            game.steering.move_towards(&game.body, on_floor(400.0, 0.0), &game.options, collision, STEP);
        game.physics.step(&mut game.body, &intent, &mut game.world, STEP);
    }
    assert!(game.body.position.distance(on_floor(400.0, 0.0)) < 1.0, "{}", game.body.position);
}

#[test]
fn the_path_is_the_same_at_any_frame_rate() {
    let ends = [15, 35, 60, 144].map(|rate| {
        let mut game = Game { frame_seconds: 1.0 / rate as f32, ..Game::walker(&walled(300.0, 400.0), 3) };
        game.chase(on_floor(2000.0, 500.0), rate * 4).last().unwrap().body.position
    });
    assert!(ends[0].x > 332.0 && ends.iter().all(|end| end.distance(ends[0]) < 1.0), "{ends:?}");
}

#[test]
fn it_works_in_metres_with_y_up() {
    let mut level = Level::builder_with_up(UpAxis::Y);
    level.add_box([-30.0, -1.0, -30.0], [30.0, 0.0, 30.0]).add_box([-2.0, 0.0, 4.0], [2.0, 3.0, 4.5]);
    level.add_box([-30.0, 0.0, 8.0], [30.0, 0.3, 30.0]);
    let mut game =
        Game { frame_seconds: 1.0 / 60.0, ..Game::new(&level, &Profile::humanoid(), Vec3::ZERO, 0) };
    let frames = game.arrive(Vec3::new(0.0, 0.3, 12.0), 15.0);
    assert_near(frames[5].moved.length() * 60.0, 5.0, 0.01);

    // A capsule keeps its middle over the floor, and waypoints lie within 8 metres.
    game.body = Body::at([28.0, 0.0, -28.0]);
    assert!(game.chase(Vec3::new(40.0, 0.0, -28.0), 600).iter().all(|frame| frame.body.position.x < 30.02));
    let first = game.play(Order::Wander, 5)[4];
    assert!((1.5..12.0).contains(&first.waypoint.unwrap().distance(first.body.position)));
}
