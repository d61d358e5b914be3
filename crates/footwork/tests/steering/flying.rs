//! The 3D mode.

use super::*;

/// 1.25 units a tic.
const THRUST: f32 = 43.75;
const HEIGHT: f32 = 200.0;
const FAR_AHEAD: Vec3 = Vec3::new(8000.0, 0.0, HEIGHT);

/// A hall 400 high, with slabs across it at x = 200, each between two heights.
fn hall(slabs: &[(f32, f32)]) -> LevelBuilder {
    let mut level = floor();
    level.add_box([-8192.0, -8192.0, 400.0], [8192.0, 8192.0, 432.0]);
    for &(bottom, top) in slabs {
        level.add_box([200.0, -8192.0, bottom], [264.0, 8192.0, top]);
    }
    level
}

#[test]
fn each_step_adds_thrust_up_to_the_speed_cap() {
    let frames = Game::flyer(&floor(), HEIGHT).chase(FAR_AHEAD, 10);
    for (frame, steps) in frames.iter().zip(1..) {
        let expected = Vec3::X * (THRUST * steps as f32).min(200.0);
        assert!(frame.body.velocity.abs_diff_eq(expected, 0.01), "{frame:?}");
    }
}

#[test]
fn nothing_but_thrust_changes_its_height() {
    let mut game = Game::flyer(&floor(), HEIGHT).with(|options| options.no_random_turn = true);
    assert!(game.chase(Vec3::new(500.0, 0.0, 900.0), 30).iter().all(|frame| frame.moved.z == 0.0));
}

#[test]
fn excess_speed_decays_by_the_thrust() {
    let mut game = Game::flyer(&floor(), HEIGHT);
    game.body.velocity = Vec3::X * 600.0;
    for (frame, steps) in game.chase(FAR_AHEAD, 12).iter().zip(1..) {
        assert_near(frame.body.velocity.length(), (600.0 - THRUST * steps as f32).max(200.0), 0.01);
    }
}

#[test]
fn braking_grows_as_the_velocity_points_away_from_the_target() {
    for (cosine, braking) in [(1.0_f32, 0.0), (0.375, THRUST / 2.0), (-0.25, THRUST)] {
        let mut game = Game::flyer(&floor(), HEIGHT);
        let direction = Vec3::new(cosine, (1.0 - cosine * cosine).sqrt(), 0.0);
        game.body.velocity = direction * 100.0;
        let unthrusted = game.chase(FAR_AHEAD, 1)[0].body.velocity - Vec3::X * THRUST;
        assert!(unthrusted.abs_diff_eq(direction * (100.0 - braking), 0.01), "{unthrusted} at {cosine}");
    }
}

#[test]
fn the_pitch_limit_counts_from_the_present_pitch() {
    let high = Vec3::new(1000.0, 0.0, HEIGHT + 1000.0 * 85_f32.to_radians().tan());
    for (limit, expected) in
        [(None, [40.0, 80.0, 85.0]), (Some(15.0), [15.0, 30.0, 45.0]), (Some(0.0), [85.0; 3])]
    {
        let mut game = Game::flyer(&floor(), HEIGHT);
        game.options.pitch_limit = limit.unwrap_or(game.options.pitch_limit);
        for (frame, expected) in game.chase(high, 3).iter().zip(expected) {
            assert_near(-frame.intent.pitch(UpAxis::Z), expected, 0.1);
        }
    }
}

#[test]
fn it_comes_to_rest_at_a_target_in_any_direction() {
    for target in [[300.0, 200.0, 500.0], [0.0, 0.0, 600.0], [-40.0, 10.0, 17.0], [0.0, 50.0, HEIGHT]] {
        let last = *Game::flyer(&floor(), HEIGHT).chase(target.into(), 150).last().unwrap();
        assert!(last.body.position.distance(target.into()) < 2.0 && last.moved.length() < 0.1, "{last:?}");
    }
}

#[test]
fn it_passes_an_obstacle_on_the_nearer_side_that_it_fits_through() {
    let cases: [(&[(f32, f32)], f32); 7] = [
        (&[(0.0, 300.0)], 350.0),
        (&[(100.0, 400.0)], 50.0),
        (&[(100.0, 240.0)], 320.0),
        (&[(160.0, 300.0)], 80.0),
        (&[(50.0, 240.0), (260.0, 400.0)], 25.0),
        (&[(0.0, 300.0), (340.0, 400.0)], 320.0),
        (&[(34.0, 400.0)], 17.0),
    ];
    for (slabs, gap) in cases {
        for rate in [17.5, 60.0] {
            let mut game = Game { frame_seconds: 1.0 / rate, ..Game::flyer(&hall(slabs), HEIGHT) };
            let frames = game.arrive(Vec3::new(500.0, 0.0, HEIGHT), 8.0);
            let passing = frames.iter().find(|frame| frame.body.position.x > 232.0).unwrap().body.position;
            assert_eq!((passing.z > HEIGHT, passing.y), (gap > HEIGHT, 0.0), "{slabs:?}");
        }
    }
}

#[test]
fn it_climbs_at_its_float_speed_with_no_forward_thrust() {
    for (given, expected) in [(None, 140.0), (Some(50.0), 50.0)] {
        let mut game =
            Game::flyer(&hall(&[(0.0, 300.0)]), HEIGHT).with(|options| options.float_speed = given);
        game.body.position.x = 180.0;
        for frame in game.chase(FAR_AHEAD, 5) {
            assert!(frame.body.velocity.abs_diff_eq(Vec3::Z * expected, 0.01), "{frame:?}");
        }
    }
}

#[test]
fn with_neither_side_open_it_bounces_off_and_does_not_brake() {
    let mut game = Game::flyer(&hall(&[(20.0, 380.0)]), HEIGHT);
    game.body.position.x = 180.0;
    let frames = game.chase(FAR_AHEAD, 16);
    assert!(frames.iter().all(|frame| frame.moved.z == 0.0 && turn(frame.course().abs(), 96.0) < 0.1));
    assert_near(frames[2].body.velocity.length(), THRUST * 3.0, 0.01);
}

#[test]
fn the_flight_is_the_same_at_any_frame_rate() {
    let ends = [10, 35, 60, 144].map(|rate| {
        let mut game = Game { frame_seconds: 1.0 / rate as f32, ..Game::flyer(&floor(), HEIGHT) };
        game.chase(Vec3::new(-900.0, 500.0, 700.0), rate * 3).last().unwrap().body.position
    });
    assert!(ends[0].x < -200.0 && ends.iter().all(|end| end.distance(ends[0]) < 1.0), "{ends:?}");
}
