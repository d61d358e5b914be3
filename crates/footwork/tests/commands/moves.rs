//! The commands that go to a point, and those that only stand or turn.

use footwork::{Goal, MoveCommand, MoveFlags, MoveStatus, Vec3};

use crate::stage::*;

fn travel_flags(flags: MoveFlags) -> [bool; 3] {
    [flags.done, flags.unreachable, flags.forward]
}

#[test]
fn none_and_stop_leave_it_standing_and_done() {
    for nav in both(&hall()) {
        for stop in
            [|game: &mut Game| game.agent.stop(), |game: &mut Game| assert!(game.order(MoveCommand::None))]
        {
            let mut game = Game::new(&nav, WEST);
            game.move_to(EAST);
            game.play(1.0);
            stop(&mut game);
            assert_eq!(
                (game.agent.status(), game.agent.current_command()),
                (MoveStatus::Done, MoveCommand::None)
            );
            assert_eq!(travel_flags(game.agent.flags()), [true, false, false]);
            game.play(1.0);
            assert!(game.body.velocity.length() < 1.0 && game.body.position.x < 0.0);
        }
    }
}

#[test]
fn facing_a_thing_follows_it_and_goes_nowhere() {
    for nav in both(&hall()) {
        let mut game = Game::new(&nav, on(0.0, 0.0, 0.0));
        game.assert_refuses(MoveCommand::Face(OTHER), MoveStatus::DestNotFound);
        game.put_player(OTHER, EAST);
        assert!(game.order(MoveCommand::Face(OTHER)));
        for (x, y, bearing) in [(0.0, 200.0, 90.0), (-200.0, -200.0, -135.0)] {
            game.put_player(OTHER, on(x, y, 0.0));
            game.play(0.2);
            assert_near(yaw(game.agent.facing()), bearing, 0.1);
            assert_eq!((game.agent.status(), game.agent.flags().done), (MoveStatus::Waiting, true));
        }
        assert!(!game.agent.flags().forward && flat_distance(game.body.position, Vec3::ZERO) < 0.01);
        game.world.remove_thing(OTHER);
        game.step();
        assert_eq!(game.agent.status(), MoveStatus::DestNotFound);
    }
}

#[test]
fn facing_the_enemy_keeps_to_where_it_was_last_seen() {
    let mut game = Game::new(&two_doorways().nav(), WEST);
    game.assert_refuses(MoveCommand::FaceEnemy, MoveStatus::DestNotFound);
    let seen = WEST + Vec3::Y * 300.0;
    game.put_enemy(seen);
    assert!(game.order(MoveCommand::FaceEnemy));
    game.play(0.2);
    game.put_enemy(on(300.0, 500.0, 0.0));
    game.play(1.0);
    assert_near(yaw(game.agent.facing()), 90.0, 0.1);
    let enemy = game.agent.enemy().unwrap();
    assert_eq!(
        (game.agent.status(), enemy.visible, enemy.last_seen),
        (MoveStatus::Waiting, false, Some(seen))
    );
    assert_near(enemy.seconds_unseen, 1.0, 0.1);
}

#[test]
fn a_move_to_where_it_is_succeeds_as_done() {
    for nav in both(&hall()) {
        let mut game = Game::new(&nav, WEST);
        assert!(game.move_to(WEST + Vec3::new(15.0, -15.0, 0.0)));
        assert_eq!((game.agent.status(), game.agent.flags().done), (MoveStatus::Done, true));
        assert!(game.move_to(WEST + Vec3::X * 17.0));
        assert_eq!(game.agent.status(), MoveStatus::Moving);
    }
}

#[test]
fn a_move_records_its_pushed_destination_and_drops_its_goal_thing() {
    for nav in both(&hall()) {
        let mut game = Game::new(&nav, WEST);
        game.put_player(OTHER, on(-400.0, -400.0, 0.0));
        assert!(game.order(MoveCommand::ToThing(OTHER)));
        assert!(game.move_to([598.0, 100.0, ORIGIN]));
        assert_eq!((game.agent.status(), game.body.position), (MoveStatus::Moving, WEST));
        assert_eq!(travel_flags(game.agent.flags()), [false, false, true]);
        let pushed = game.agent.destination().unwrap();
        assert_near(pushed.x, 600.0 - nav.profile().half_width, 2.0);
        assert_eq!(game.finish(), MoveStatus::Done);
        game.assert_at(pushed);
    }
}

#[test]
fn a_missing_area_or_path_fails_and_does_not_taint_the_next_command() {
    let mut level = hall();
    level.block([-16, 16], [-600, 600], [0, 512]);
    for nav in both(&level) {
        let (mut game, near) = (Game::new(&nav, WEST), WEST + Vec3::Y * 200.0);
        let commands = [
            MoveCommand::Direct(near),
            MoveCommand::Wander,
            MoveCommand::Slide(near, 1.0),
            MoveCommand::To(near.into()),
        ];
        for next in commands {
            game.assert_refuses(MoveCommand::To([0.0, 1e5, 0.0].into()), MoveStatus::DestUnreachable);
            game.assert_refuses(MoveCommand::To(EAST.into()), MoveStatus::DestUnreachable);
            assert!(game.order(next) && !game.agent.flags().unreachable, "{next:?}");
        }
    }
}

#[test]
fn a_point_is_reached_from_8_under_the_feet_to_64_over_them() {
    let mut game = Game::new(&hall().nav(), WEST);
    for (height, is_reached) in [(-9.0, false), (-7.0, true), (63.0, true), (65.0, false)] {
        assert!(game.order(MoveCommand::Direct(WEST.with_z(height))));
        assert_eq!(game.agent.flags().done, is_reached, "at {height}");
    }
}

#[test]
fn a_velocity_driven_walker_stops_within_4_and_never_overshoots() {
    let nav = hall().nav();
    for frame in [1.0 / 125.0, FRAME, 0.05, 0.1] {
        for is_driven in [false, true] {
            let mut game = Game { frame, ..Game::new(&nav, WEST) };
            game.restyle(|style| style.velocity_driven = is_driven);
            game.carry_out(MoveCommand::To(EAST.into()));
            assert_near(game.body.position.x, EAST.x, if is_driven { 4.0 } else { 16.0 });
            game.play(1.0);
            assert!(game.track().all(|point| point.x <= EAST.x + 0.01), "{frame} s: {}", game.body.position);
            assert_eq!(game.frames[5].intent.velocity.is_some(), is_driven);
        }
    }
}

#[test]
fn a_flyer_goes_through_a_doorway_to_a_point_in_the_air_facing_its_velocity() {
    let mut game = Game::new(&two_doorways().nav_for(&preset("flyer")), Vec3::new(-400.0, 400.0, 300.0));
    let goal = Vec3::new(300.0, 400.0, 400.0);
    assert!(game.move_to(goal));
    game.play(1.0);
    assert!(game.agent.facing().dot(game.body.velocity.normalize()) > 0.99);
    assert_eq!(game.finish(), MoveStatus::Done);
    game.assert_at(goal);
    assert_eq!(doorway_of(game.track()), 0);
    game.carry_out(MoveCommand::To(Goal::item([-300.0, -300.0, 200.0], 15.0)));
    assert!((game.body.position - Vec3::new(-300.0, -300.0, 200.0)).abs().max_element() <= 31.0);
}

#[test]
fn direct_goes_straight_with_no_route_or_avoidance() {
    for nav in both(&two_doorways()) {
        let mut game = Game::new(&nav, WEST);
        game.carry_out(MoveCommand::Direct(EAST));
        game.assert_at(EAST);

        let mut game = Game::new(&nav, WEST.with_y(300.0));
        assert!(game.order(MoveCommand::Direct(EAST.with_y(300.0))));
        game.play(4.0);
        assert_eq!((game.agent.status(), game.agent.blocker()), (MoveStatus::BlockedByWall, None));

        let mut game = Game::new(&nav, WEST.with_y(300.0));
        game.world.set_thing(OTHER, crate_at(-200.0, 300.0));
        assert!(game.order(MoveCommand::Direct(EAST.with_y(300.0))));
        while game.agent.status() == MoveStatus::Moving {
            assert!(game.seconds < 2.0);
            game.step();
        }
        assert_eq!((game.agent.status(), game.agent.blocker()), (MoveStatus::BlockedByObject, Some(OTHER)));
        assert!(game.track().all(|point| (point.y - 300.0).abs() < 0.1));
    }
}

#[test]
fn a_slide_is_steady_and_on_time_and_level_for_a_walker() {
    for nav in both(&hall()) {
        let (mut game, offset) = (Game::new(&nav, WEST), Vec3::new(120.0, -160.0, 100.0));
        game.play(0.2);
        let (start, first) = (game.body.position, game.frames.len());
        assert!(game.order(MoveCommand::Slide(start + offset, 2.0)));
        assert_eq!(travel_flags(game.agent.flags()), [false, false, false]);
        assert_eq!(game.finish(), MoveStatus::Done);
        assert_near(game.seconds, 2.2, FRAME * 1.5);
        game.play(0.5);
        let offset = if nav.profile().flies { offset } else { offset.with_z(0.0) };
        for (frame, point) in game.track().skip(first).enumerate() {
            let expected = start + offset * ((frame + 1) as f32 * FRAME / 2.0).min(1.0);
            assert!(point.distance(expected) < 0.5, "{point} is not {expected}");
        }
        assert_eq!(game.agent.facing(), Vec3::X);
    }
}

#[test]
fn a_slide_ends_a_turn_that_was_under_way() {
    let mut game = Game::new(&hall().nav(), WEST);
    game.restyle(|style| style.turn_rate = 90.0);
    game.move_to(WEST + Vec3::Y * 300.0);
    game.play(0.3);
    let before = yaw(game.agent.facing());
    game.carry_out(MoveCommand::Slide(EAST, 1.0));
    assert_near(yaw(game.agent.facing()), before, 0.01);
}

#[test]
fn a_wait_for_a_slow_door_has_its_own_status() {
    let mut level = corridor();
    let door = level.add_door(cuboid([-8, 8], [68, 132], [0, 96]), [0.0, 0.0, 96.0], 16.0, 5.0);
    level.add_opener(door, footwork::Opener::Approach(60.0), 0.0);
    let mut game = Game::new(&level.nav(), WEST);
    game.carry_out(MoveCommand::To(EAST.into()));
    assert!(game.frames.iter().any(|frame| frame.status == MoveStatus::WaitingForMover));
    assert!(game.frames.iter().all(|frame| frame.status != MoveStatus::BlockedByWall));
}
