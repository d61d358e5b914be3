//! Following enemies and other things, and the flags that go with an enemy.

use footwork::{MoveCommand, MoveStatus, Thing, Vec3};

use crate::stage::*;

#[test]
fn a_missing_enemy_or_thing_is_not_found() {
    use MoveCommand::*;
    for nav in both(&hall()) {
        let mut game = Game::new(&nav, WEST);
        for enemy in [Option::None, Some(ENEMY)] {
            game.agent.set_enemy(enemy);
            for command in [
                ToEnemy,
                ToEnemyHeight,
                FaceEnemy,
                ToThing(OTHER),
                OutOfRange(OTHER, 9.0),
                ToAttackPosition(OTHER),
            ] {
                game.assert_refuses(command, MoveStatus::DestNotFound);
            }
        }
        game.put_enemy(EAST);
        assert!(game.order(ToEnemy));
        game.play(0.5);
        game.world.remove_thing(ENEMY);
        assert_eq!(game.finish(), MoveStatus::DestNotFound);
    }
}

#[test]
fn what_is_chased_is_followed_until_the_boxes_are_within_8() {
    for nav in both(&two_doorways()) {
        for command in [MoveCommand::ToEnemy, MoveCommand::ToThing(ENEMY)] {
            let mut game = Game::new(&nav, WEST);
            game.put_enemy(on(-100.0, 100.0, 0.0));
            assert!(game.order(command));
            let status = game.finish_despite(|game| {
                if !game.agent.flags().done {
                    let (x, y) =
                        ((game.seconds * 190.0).min(400.0), (game.seconds * 100.0 - 210.0).clamp(0.0, 300.0));
                    game.put_enemy(on(x - 100.0, 100.0 + y, 0.0));
                }
            });
            assert_eq!(status, MoveStatus::Done);
            assert!(game.gap_to(ENEMY) <= 8.0, "{} away", game.gap_to(ENEMY));
        }
    }
}

#[test]
fn a_thing_is_followed_out_of_sight_but_an_enemy_only_to_where_it_was_seen() {
    let (seen, hidden) = (on(-200.0, 450.0, 0.0), on(300.0, 450.0, 0.0));
    for nav in both(&two_doorways()) {
        let mut game = Game::new(&nav, WEST);
        game.put_enemy(seen);
        assert!(game.order(MoveCommand::ToEnemy));
        game.put_enemy(hidden);
        assert_eq!(game.finish(), MoveStatus::DestUnreachable);
        assert!(game.agent.flags().unreachable && flat_distance(game.body.position, seen) < 32.0);
        game.carry_out(MoveCommand::ToThing(ENEMY));
        assert!(game.gap_to(ENEMY) <= 8.0);
    }
}

#[test]
fn an_enemy_on_a_ledge_is_followed_to_where_it_could_last_be_reached() {
    let mut level = hall();
    level.block([300, 600], [-600, 600], [0, 120]);
    let (mut game, below) = (Game::new(&level.nav(), WEST), on(0.0, -200.0, 0.0));
    game.put_enemy(below);
    assert!(game.order(MoveCommand::ToEnemy));
    game.put_enemy(on(310.0, 0.0, 120.0));
    assert_eq!(game.finish(), MoveStatus::DestUnreachable);
    let enemy = game.agent.enemy().unwrap();
    assert!(enemy.visible && enemy.last_reachable.unwrap().distance(below) < 1.0);
    assert!(flat_distance(game.body.position, below) < 32.0);
    game.assert_refuses(MoveCommand::ToThing(ENEMY), MoveStatus::DestUnreachable);
}

#[test]
fn a_walker_goes_to_the_floor_up_to_64_under_a_thing() {
    let mut game = Game::new(&hall().nav(), WEST);
    let lamp = |height: f32| Thing::prop([-4.0, -4.0, height], [4.0, 4.0, height + 8.0]);
    game.world.set_thing(OTHER, lamp(200.0));
    game.assert_refuses(MoveCommand::ToThing(OTHER), MoveStatus::DestUnreachable);
    game.world.set_thing(OTHER, lamp(63.0));
    game.carry_out(MoveCommand::ToThing(OTHER));
    assert!(flat_distance(game.body.position, Vec3::ZERO) < 40.0);
}

#[test]
fn only_a_flyer_matches_its_enemys_height() {
    let [walker, flyer] = both(&hall());
    let mut game = Game::new(&walker, WEST);
    game.put_enemy(EAST);
    game.assert_refuses(MoveCommand::ToEnemyHeight, MoveStatus::DestNotFound);
    for start in [30.0, 400.0] {
        let mut game = Game::new(&flyer, WEST.with_z(start));
        game.put_enemy(EAST);
        game.restyle(|style| style.hover_height = 100.0);
        assert!(game.order(MoveCommand::ToEnemyHeight) && !game.agent.flags().forward);
        assert_eq!(game.finish(), MoveStatus::Done);
        game.play(1.0);
        assert!(
            game.body.position.distance(WEST.with_z(ORIGIN + 26.0 + 100.0)) <= 4.0,
            "{}",
            game.body.position
        );
    }
}

#[test]
fn sight_is_limited_by_walls_and_the_field_of_view() {
    let mut game = Game::new(&two_doorways().nav(), WEST);
    game.restyle(|style| style.field_of_view = 90.0);
    for (x, y, shows) in
        [(400.0, 100.0, true), (400.0, 500.0, false), (-300.0, 190.0, true), (-300.0, 210.0, false)]
    {
        game.put_player(OTHER, on(x, y, 0.0));
        assert_eq!(game.agent.can_see(&mut game.router, &game.world, &game.body, OTHER), shows, "{x}, {y}");
    }
}

#[test]
fn blocked_needs_a_radius_an_enemy_and_750_ms_with_no_move_or_attack() {
    let nav = hall().nav();
    let is_blocked_after = |game: &mut Game, seconds: f32| {
        game.play(seconds);
        game.agent.flags().blocked
    };
    let mut game = Game::new(&nav, WEST);
    game.put_enemy(on(0.0, -400.0, 0.0));
    assert!(!is_blocked_after(&mut game, 2.0));
    game.restyle(|style| style.blocked_radius = Some(10.0));
    assert!(!is_blocked_after(&mut game, 0.7) && is_blocked_after(&mut game, 0.1));
    game.agent.note_attack();
    assert!(!is_blocked_after(&mut game, 0.7) && is_blocked_after(&mut game, 0.1));
    game.move_to(EAST);
    assert!(!is_blocked_after(&mut game, 1.5));
    game.agent.stop();
    game.agent.set_enemy(None);
    assert!(!is_blocked_after(&mut game, 2.0));
}

#[test]
fn a_flyer_that_is_halted_is_blocked_and_wanders_for_half_a_second() {
    let mut game = Game::new(&hall().nav_for(&preset("flyer")), Vec3::new(400.0, 0.0, 200.0));
    assert!(game.order(MoveCommand::Direct(Vec3::new(900.0, 0.0, 200.0))));
    while !game.agent.flags().blocked {
        assert!(game.seconds < 2.0);
        game.step();
    }
    let halted = game.body.position;
    assert_near(halted.x, 584.0, 1.0);
    game.play(0.45);
    assert!(game.body.position.distance(halted) > 40.0);
    assert_eq!(game.agent.status(), MoveStatus::BlockedByWall);
    assert!(game.frames.last().unwrap().intent.wish.x < 1.0);
    game.play(0.07);
    assert!(game.frames.last().unwrap().intent.wish.x > 50.0);
}

#[test]
fn a_hit_on_the_enemy_shows_until_the_script_has_had_a_frame_to_see_it() {
    let mut game = Game::new(&hall().nav(), WEST);
    assert!(!game.agent.flags().hit_enemy);
    game.agent.note_hit_enemy();
    for shows in [true, true, false] {
        assert_eq!(game.agent.flags().hit_enemy, shows);
        game.step();
    }
}
