//! Zigzags, chase goals, wandering and moving away.

use super::*;

const THREAT: Vec3 = Vec3::new(-100.0, 0.0, STANDING);

fn first_waypoints(level: &LevelBuilder, order: Order, change: fn(&mut SteerOptions)) -> Vec<Vec3> {
    (0..40).map(|seed| Game::walker(level, seed).with(change).frame(order).waypoint.unwrap()).collect()
}

fn mean(values: impl ExactSizeIterator<Item = f32>) -> f32 {
    let count = values.len() as f32;
    values.sum::<f32>() / count
}

#[test]
fn a_zigzag_heads_for_the_nearest_of_16_points_within_256() {
    let target = on_floor(3000.0, 0.0);
    let points = first_waypoints(&floor(), Order::Towards(target), |options| options.zigzag = true);
    assert!(points.iter().all(|point| point.truncate().abs().max_element() <= 256.0));
    // The greatest of 16 uniform samples is 15/17 of the way out, on average.
    assert_near(mean(points.iter().map(|point| point.x)), 256.0 * 15.0 / 17.0, 15.0);

    let frames = Game::walker(&floor(), 0).with(|options| options.zigzag = true).arrive(target, 30.0);
    assert!(
        frames.iter().any(|frame| frame.course() > 20.0) && frames.iter().any(|frame| frame.course() < -20.0)
    );
}

#[test]
fn waypoints_can_be_reached() {
    let mut level = Level::builder();
    level
        .add_box([-100.0, -100.0, -16.0], [100.0, 100.0, 0.0])
        .add_box([60.0, -100.0, 0.0], [70.0, 100.0, 99.0]);
    for order in [Order::Towards(on_floor(500.0, 0.0)), Order::Away(THREAT), Order::Wander] {
        for point in first_waypoints(&level, order, |options| options.zigzag = true) {
            assert!((-115.0..45.0).contains(&point.x) && point.y.abs() < 115.0, "{point}");
        }
    }
}

#[test]
fn a_waypoint_lasts_for_its_steps_or_until_it_is_within_melee_range() {
    for (order, steps) in
        [(Order::Towards(on_floor(3000.0, 0.0)), 32), (Order::Away(THREAT), 32), (Order::Wander, 72)]
    {
        let mut game = Game::walker(&floor(), 0).with(|options| options.zigzag = true);
        let frames = game.clone().with(|options| options.speed = Some(1.0)).play(order, 100);
        assert_eq!(frames.iter().take_while(|frame| frame.waypoint == frames[0].waypoint).count(), steps);

        for (given, range) in [(None, 64.0), (Some(30.0), 30.0)] {
            (game.options.melee_range, game.options.angle_limit) = (given, 0.0);
            let frames = game.clone().play(order, 30);
            let last = frames.iter().take_while(|frame| frame.waypoint == frames[0].waypoint).last().unwrap();
            assert_near(
                last.body.position.distance(last.waypoint.unwrap()),
                range - STRIDE / 2.0,
                STRIDE / 2.0,
            );
        }
    }
}

#[test]
fn a_chase_goal_replaces_the_target_and_overrides_fleeing_and_wandering() {
    let goal = on_floor(-200.0, 300.0);
    for order in [Order::Towards(on_floor(500.0, 0.0)), Order::Away(goal), Order::Wander] {
        let mut game = Game::walker(&floor(), 0).with(|options| options.chase_goal = Some(goal));
        game.play(order, 80);
        assert!(game.body.position.distance(goal) < 1.0);
    }
}

#[test]
fn wandering_roams_between_places_in_sight() {
    let points = first_waypoints(&floor(), Order::Wander, |_| {});
    assert!(points.iter().all(|point| point.truncate().abs().max_element() <= 256.0));
    let quadrants: std::collections::BTreeSet<_> =
        points.iter().map(|point| (point.x > 0.0, point.y > 0.0)).collect();
    assert_eq!(quadrants.len(), 4);

    let mut ridge = floor();
    let corners = [-900.0, 900.0].map(|y| [[20.0, y, 0.0], [100.0, y, 70.0], [180.0, y, 0.0]]);
    ridge.add(footwork::Shape::convex(corners.concat()), footwork::Contents::Solid);
    assert!(first_waypoints(&ridge, Order::Wander, |_| {}).iter().all(|point| point.x < 170.0));

    let frames = Game::walker(&room(300.0), 0).play(Order::Wander, 1000);
    assert!(frames.iter().map(|frame| frame.moved.length()).sum::<f32>() > STRIDE * 500.0);
}

#[test]
fn a_wanderers_detours_are_half_as_long() {
    for seed in 0..20 {
        let mut game = Game::walker(&walled(15.2, 8000.0), seed);
        // It meets the wall head on, wherever its waypoint is.
        game.options.no_random_turn = true;
        let frames = game.play(Order::Wander, 40);
        let held = frames.iter().take_while(|frame| turn(frame.yaw(), frames[0].yaw()) < 0.01).count();
        assert!((8..=16).contains(&held), "{held}");
    }
}

#[test]
fn a_friend_follows_its_leader_instead_of_wandering() {
    let leader = on_floor(700.0, -400.0);
    let mut game = Game::walker(&floor(), 0).with(|options| options.leader = Some(leader));
    game.play(Order::Wander, 80);
    assert!(game.body.position.distance(leader) < 1.0);
}

#[test]
fn moving_away_heads_for_the_farthest_of_32_points_within_128() {
    let points = first_waypoints(&floor(), Order::Away(on_floor(-5000.0, 0.0)), |_| {});
    assert!(points.iter().all(|point| point.truncate().abs().max_element() <= 128.0));
    assert_near(mean(points.iter().map(|point| point.x)), 128.0 * 31.0 / 33.0, 4.0);

    for mut game in [Game::walker(&floor(), 0), Game::flyer(&floor(), 100.0)] {
        game.play(Order::Away(THREAT), 150);
        assert!(game.body.position.distance(THREAT) > 800.0, "{}", game.body.position);
    }
}

#[test]
fn it_can_flee_in_a_straight_line() {
    let mut game = Game::walker(&floor(), 0).with(|options| options.flee_straight = true);
    game.play(Order::Away(THREAT), 50);
    assert!(game.body.position.abs_diff_eq(on_floor(STRIDE * 50.0, 0.0), 0.1));
}

#[test]
fn it_can_hide_round_a_corner() {
    let mut level = floor();
    level.add_box([-200.0, 30.0, 0.0], [-40.0, 300.0, 256.0]);
    let (built, threat) = (level.build().unwrap(), on_floor(-600.0, -60.0));
    let hidden = |change| {
        let points = first_waypoints(&level, Order::Away(threat), change);
        points
            .into_iter()
            .filter(|&point| built.trace_ray(threat, point, &[footwork::Contents::Solid]).is_some())
            .count()
    };
    assert!(hidden(|_| {}) < 30);
    assert_eq!(hidden(|options| options.hide = true), 40);
}

#[test]
fn it_can_keep_off_walls() {
    let nearest_to_wall = |change| {
        let points = first_waypoints(&walled(100.0, 8000.0), Order::Away(THREAT), change);
        points.iter().map(|point| 85.0 - point.x).fold(f32::MAX, f32::min)
    };
    assert!(nearest_to_wall(|_| {}) < 8.0);
    assert!(nearest_to_wall(|options| options.keep_off_walls = true) >= 32.0);
}
