//! Going out of range, to an attack position and to cover.

use footwork::{Contents, LevelBuilder, MoveCommand, MoveStatus, Vec3};

use crate::stage::*;

const ON_LEDGE: Vec3 = Vec3::new(470.0, 0.0, 128.0 + ORIGIN);
const THEIR_EYE: Vec3 = Vec3::new(470.0, 0.0, 128.0 + ORIGIN + 26.0);

/// A row of pillars, and a ledge that a walker cannot climb.
fn pillars() -> LevelBuilder {
    let mut level = hall();
    for y in [-300, 0, 300] {
        level.block([-48, 48], [y - 48, y + 48], [0, 512]);
    }
    level.block([450, 600], [-600, 600], [0, 128]);
    level
}

fn is_clear(game: &Game, from: Vec3, to: Vec3) -> bool {
    game.nav.level().trace_ray(from, to, &[Contents::Solid]).is_none()
}

fn eye_of(game: &Game) -> Vec3 {
    game.body.position + Vec3::Z * game.nav.profile().eye
}

fn has_shot(game: &Game) -> bool {
    [THEIR_EYE, ON_LEDGE + Vec3::Z * 4.0].into_iter().any(|mark| is_clear(game, eye_of(game), mark))
}

fn is_hidden(game: &Game) -> bool {
    let own = game.agent.thing(&game.body);
    let shares = (0..125).map(|i| Vec3::new((i % 5) as f32, (i / 5 % 5) as f32, (i / 25) as f32) / 4.0);
    shares
        .map(|share| own.position + own.min + (own.max - own.min) * share)
        .all(|point| !is_clear(game, THEIR_EYE, point))
}

/// Runs a command once, or again in every frame, and lets the body come to rest.
fn settle(game: &mut Game, command: MoveCommand, reissues: bool) {
    assert!(game.order(command), "{command:?} from {}", game.body.position);
    let status = game.finish_despite(|game| assert!(!reissues || game.order(command)));
    assert_eq!(status, MoveStatus::Done);
    game.play(1.0);
}

#[test]
fn among_pillars_an_attack_position_has_a_clear_shot_at_an_enemy_on_a_ledge() {
    for nav in both(&pillars()) {
        for (start, reissues) in
            [(-80.0, false), (-300.0, false), (-80.0, true), (430.0, false), (430.0, true)]
        {
            let mut game = Game::new(&nav, on(start, 0.0, 0.0));
            game.put_enemy(ON_LEDGE);
            assert!(!has_shot(&game));
            settle(&mut game, MoveCommand::ToAttackPosition(ENEMY), reissues);
            assert!(
                has_shot(&game) && flat_distance(game.body.position, ON_LEDGE) > 64.0,
                "{}",
                game.body.position
            );
            assert!(game.body.position.distance(on(start, 0.0, 0.0)) < 200.0, "{}", game.body.position);
        }
    }
}

#[test]
fn an_attack_position_is_over_64_away_and_not_behind_another_thing() {
    let mut game = Game::new(&hall().nav(), WEST);
    game.put_enemy(WEST + Vec3::X * 40.0);
    settle(&mut game, MoveCommand::ToAttackPosition(ENEMY), false);
    assert!((64.0..160.0).contains(&flat_distance(game.body.position, WEST + Vec3::X * 40.0)));

    let mut game = Game::new(&game.nav, WEST);
    game.put_enemy(EAST);
    game.world.set_thing(OTHER, crate_at(0.0, 100.0));
    settle(&mut game, MoveCommand::ToAttackPosition(ENEMY), false);
    let passing = EAST.lerp(game.body.position, (EAST.x + 24.0) / (EAST.x - game.body.position.x));
    assert!((passing.y - 100.0).abs() > 24.0, "{}", game.body.position);
}

#[test]
fn cover_hides_the_whole_body() {
    for nav in both(&pillars()) {
        for (x, y) in [(-200.0, 150.0), (-500.0, -150.0), (100.0, 150.0), (-100.0, 50.0), (-300.0, 300.0)] {
            for reissues in [false, true] {
                let mut game = Game::new(&nav, on(x, y, 0.0));
                assert!(!is_hidden(&game), "{x}, {y}");
                settle(&mut game, MoveCommand::ToCover(THEIR_EYE), reissues);
                assert!(is_hidden(&game), "from {x}, {y} to {}, {reissues}", game.body.position);
            }
        }
    }
}

#[test]
fn out_of_range_is_far_enough_and_still_in_sight() {
    let threat = on(150.0, 0.0, 0.0);
    for nav in both(&pillars()) {
        for reissues in [false, true] {
            let mut game = Game::new(&nav, on(100.0, 20.0, 0.0));
            game.put_player(OTHER, threat);
            settle(&mut game, MoveCommand::OutOfRange(OTHER, 400.0), reissues);
            assert!(
                (400.0..520.0).contains(&flat_distance(game.body.position, threat)),
                "{}",
                game.body.position
            );
            assert!(is_clear(&game, threat + Vec3::Z * 26.0, eye_of(&game)));
        }
    }
}

#[test]
fn a_humanoid_in_a_y_up_level_keeps_its_distance_and_takes_cover_in_metres() {
    let mut level = footwork::Level::builder_with_up(footwork::UpAxis::Y);
    level.add_box([-12.0, -0.5, -12.0], [12.0, 0.0, 12.0]).add_box([-1.0, 0.0, 4.0], [1.0, 3.0, 5.0]);
    let mut game = Game::new(&level.nav_for(&preset("humanoid")), Vec3::X);
    game.world.set_thing(ENEMY, footwork::Thing::actor(&game.physics, &footwork::Body::at(Vec3::ZERO)));
    settle(&mut game, MoveCommand::OutOfRange(ENEMY, 6.0), false);
    assert!((6.0..7.5).contains(&game.body.position.length()), "{}", game.body.position);
    settle(&mut game, MoveCommand::ToCover(Vec3::Y * 1.65), false);
    let hidden = game.body.position;
    assert!(hidden.z > 5.0 && hidden.x.abs() + 0.3 < hidden.z / 4.0, "{hidden}");
    game.carry_out(MoveCommand::ToThing(ENEMY));
    // For this body a metre is 32 units, so 8 are a quarter of one.
    assert!(game.gap_to(ENEMY) <= 0.25);
}

#[test]
fn a_place_that_already_serves_is_kept_and_none_at_all_is_unreachable() {
    let mut game = Game::new(&hall().nav(), WEST);
    game.put_enemy(EAST);
    for command in [MoveCommand::ToAttackPosition(ENEMY), MoveCommand::OutOfRange(ENEMY, 700.0)] {
        assert!(game.order(command));
        assert_eq!(game.agent.status(), MoveStatus::Done);
    }
    game.assert_refuses(MoveCommand::ToCover(EAST), MoveStatus::DestUnreachable);
    game.assert_refuses(MoveCommand::OutOfRange(ENEMY, 2000.0), MoveStatus::DestUnreachable);
    game.put_enemy(on(900.0, 0.0, 0.0));
    game.assert_refuses(MoveCommand::ToAttackPosition(ENEMY), MoveStatus::DestUnreachable);
}
