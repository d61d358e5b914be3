//! Turning, and the styles of monsters and of those who weave.

use footwork::{Level, MoveCommand, MoveStatus, Style, Vec3};

use crate::stage::*;

/// The yaw after each frame of a second's turn from 0 towards 135°.
fn turn(rate: f32, frame: f32) -> Vec<f32> {
    let mut game = Game { frame, ..Game::new(&hall().nav(), on(0.0, 0.0, 0.0)) };
    game.restyle(|style| style.turn_rate = rate);
    game.put_player(OTHER, on(-200.0, 200.0, 0.0));
    assert!(game.order(MoveCommand::Face(OTHER)));
    game.play(1.0);
    game.frames.iter().map(|frame| yaw(frame.intent.facing)).collect()
}

#[test]
fn a_turn_speeds_up_to_its_rate_and_never_overshoots_at_any_frame_rate() {
    for frame in [0.05, FRAME, 0.004] {
        let yaws = turn(360.0, frame);
        assert!(yaws.windows(2).all(|pair| (-1e-3..=360.0 * frame + 1e-2).contains(&(pair[1] - pair[0]))));
        assert!(yaws.iter().all(|&yaw| yaw <= 135.001));
        // At 60 × 135° a second squared, getting up to speed costs 360² / (2 × 8,100) = 8°.
        assert_near(yaws[(0.2 / frame).round() as usize - 1], 360.0 * 0.2 - 8.0, 2.0);
        assert_near(yaws[(0.5 / frame) as usize], 135.0, 1e-3);
    }
    assert!(turn(0.0, FRAME).iter().all(|yaw| yaw.abs() < 1e-3));
    assert_near(turn(f32::INFINITY, FRAME)[0], 135.0, 1e-3);
}

#[test]
fn a_point_within_2_units_is_not_turned_to_with_an_enemy() {
    for (has_enemy, offset, turns) in
        [(true, 1.5, false), (true, 2.5, true), (false, 1.5, true), (false, 0.05, false)]
    {
        let mut game = Game::new(&hall().nav(), WEST);
        game.put_player(ENEMY, WEST + Vec3::new(0.0, offset, 200.0));
        game.agent.set_enemy(has_enemy.then_some(ENEMY));
        assert!(game.order(MoveCommand::Face(ENEMY)));
        game.play(0.1);
        assert_near(yaw(game.agent.facing()), if turns { 90.0 } else { 0.0 }, 0.1);
    }
}

#[test]
fn a_flyer_that_turns_slowly_keeps_its_yaw_while_it_rises_straight_up() {
    let mut game = Game::new(&hall().nav_for(&preset("flyer")), WEST);
    game.restyle(|style| style.turn_rate = 90.0);
    game.agent.set_facing(Vec3::NEG_Y);
    game.carry_out(MoveCommand::Direct(WEST.with_z(300.0)));
    assert_near(yaw(game.agent.facing()), -90.0, 0.1);
}

#[test]
fn a_monster_walks_along_its_facing_round_the_corners_of_a_catwalk() {
    let mut level = Level::builder();
    level.floor([0, 400], [0, 48], 0).floor([352, 400], [48, 200], 0).floor([0, 400], [200, 248], 0);
    level.floor([0, 48], [248, 600], 0);
    for profile in [preset("doom3"), preset("quake3")] {
        let nav = level.nav_for(&profile);
        for frame in [0.05, FRAME, 0.008] {
            let [start, goal] = [24.0, 570.0].map(|y| Vec3::new(24.0, y, -profile.bottom));
            let mut game = Game { frame, ..Game::new(&nav, start) };
            assert_eq!(game.agent.style() == Style::monster(&profile), profile.monster);
            game.agent.set_style(Style::monster(&profile));
            game.agent.set_facing(Vec3::NEG_X);
            game.carry_out(MoveCommand::To(goal.into()));
            game.assert_at(goal);
            let (mut forward, mut sideways) = (0.0, 0.0);
            for pair in game.frames.windows(2) {
                let (before, facing) = (pair[0].intent.facing, pair[1].intent.facing);
                assert!(before.angle_between(facing).to_degrees() <= 360.0 * frame + 0.1);
                assert!(pair[1].body.position.z > start.z - 1.0);
                forward += pair[1].body.velocity.dot(facing);
                sideways += pair[1].body.velocity.cross(facing).length();
            }
            assert!(sideways < forward * 0.1, "{sideways} sideways to {forward} forward");
        }
    }
}

#[test]
fn a_monster_does_not_jump() {
    let mut game = Game::new(&platforms(100).nav(), on(-100.0, 0.0, 0.0));
    assert!(game.move_to(on(200.0, 0.0, 0.0)));
    game.agent.set_style(Style::monster(game.nav.profile()));
    game.play(3.0);
    assert_eq!((game.agent.status(), game.jumps()), (MoveStatus::DestUnreachable, 0));
    assert!(game.body.on_ground);
}

#[test]
fn a_zigzag_weaves_where_there_is_room_and_still_arrives() {
    let mut bridge = Level::builder();
    bridge.floor([-600, 600], [76, 124], 0);
    for (level, least, most) in [(hall(), 48.0, 500.0), (bridge, 0.0, 39.0)] {
        let nav = level.nav();
        for seed in 0..8 {
            let mut game = Game::new(&nav, WEST);
            game.agent.set_seed(seed);
            game.restyle(|style| style.zigzags = true);
            game.carry_out(MoveCommand::To(EAST.into()));
            game.assert_at(EAST);
            let widest = game.track().map(|point| (point.y - EAST.y).abs()).fold(0.0, f32::max);
            assert!(
                (least..most).contains(&widest) && game.seconds < 6.0,
                "{widest} wide in {} s",
                game.seconds
            );
        }
    }
}

#[test]
fn pace_is_a_share_of_top_speed() {
    for nav in both(&hall()) {
        let mut game = Game::new(&nav, WEST);
        game.restyle(|style| style.pace = 0.5);
        game.move_to(EAST);
        game.play(2.0);
        assert_near(game.body.velocity.length(), nav.profile().run_speed * 0.5, 2.0);
        assert_eq!(game.finish(), MoveStatus::Done);
    }
}
