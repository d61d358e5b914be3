//! Going round props and standing actors, and naming those that cannot be passed.

use footwork::{Level, MoveCommand, MoveStatus, Thing, ThingId, Vec3};

use crate::stage::*;

fn widest(game: &Game) -> f32 {
    game.track().map(|point| (point.y - WEST.y).abs()).fold(0.0, f32::max)
}

#[test]
fn a_prop_or_a_standing_actor_is_passed_on_the_shorter_side_without_a_touch() {
    for nav in both(&hall()) {
        for (side, is_prop) in [(1.0, true), (-1.0, true), (1.0, false), (-1.0, false)] {
            let (mut game, y) = (Game::new(&nav, WEST), 100.0 - side * 12.0);
            let thing = if is_prop { crate_at(0.0, y) } else { player_at(&game, on(0.0, y, 0.0)) };
            game.world.set_thing(OTHER, thing);
            assert!(game.move_to(EAST));
            assert_eq!(game.finish_despite(|game| assert!(game.gap_to(OTHER) > 0.2)), MoveStatus::Done);
            assert!(game.track().all(|point| (point.y - 100.0) * side > -3.0) && widest(&game) < 48.0);
            assert!(game.seconds < 800.0 / nav.profile().run_speed + 0.5);
        }
    }
}

#[test]
fn the_side_with_a_wall_or_a_drop_is_not_taken() {
    let (mut walled, mut open) = (hall(), Level::builder());
    walled.block([-600, 600], [120, 600], [0, 512]);
    open.floor([-600, 600], [-200, 110], 0);
    for level in [walled, open] {
        let mut game = Game::new(&level.nav(), WEST);
        game.world.set_thing(OTHER, Thing::prop([-24.0, 0.0, 0.0], [24.0, 112.0, 90.0]));
        game.carry_out(MoveCommand::To(EAST.into()));
        assert!(game.track().any(|point| point.y < -15.0) && game.track().all(|point| point.z > 23.0));
    }
}

#[test]
fn setting_off_against_its_velocity_counts_as_100_more() {
    let nav = hall().nav();
    // The way round the north end is longer by about 50, and then by over 200.
    for (north, speed, goes_north) in [(190.0, 0.0, false), (190.0, 200.0, true), (330.0, 200.0, false)] {
        let mut game = Game::new(&nav, WEST);
        game.body.velocity = Vec3::Y * speed;
        game.world.set_thing(OTHER, Thing::prop([-350.0, 60.0, 0.0], [-330.0, north, 90.0]));
        assert!(game.move_to(EAST));
        game.step();
        assert_eq!(game.agent.waypoints().next().unwrap().y > WEST.y, goes_north, "{north} at {speed}");
    }
}

#[test]
fn what_is_low_or_overhead_is_ignored() {
    for heights in [[0.0, 16.0], [60.0, 100.0]] {
        let mut game = Game::new(&hall().nav(), WEST);
        game.world.set_thing(OTHER, Thing::prop([-24.0, 76.0, heights[0]], [24.0, 124.0, heights[1]]));
        game.carry_out(MoveCommand::To(EAST.into()));
        assert!(widest(&game) < 0.1, "{heights:?}");
    }
}

#[test]
fn a_flyer_goes_over_a_row_of_props() {
    let mut game = Game::new(&hall().nav_for(&preset("flyer")), WEST);
    game.world.set_thing(OTHER, Thing::prop([-24.0, -600.0, 0.0], [24.0, 600.0, 90.0]));
    game.carry_out(MoveCommand::To(EAST.into()));
    assert!(widest(&game) < 32.0 && game.seconds < 5.0, "{} wide in {} s", widest(&game), game.seconds);
}

#[test]
fn with_avoidance_off_it_walks_into_a_thing_and_names_it() {
    let mut game = Game::new(&hall().nav(), WEST);
    game.restyle(|style| style.avoids = false);
    game.world.set_thing(OTHER, crate_at(0.0, 100.0));
    assert!(game.move_to(EAST));
    game.play(4.0);
    assert_eq!((game.agent.status(), game.agent.blocker()), (MoveStatus::BlockedByObject, Some(OTHER)));
    assert!(game.gap_to(OTHER) < 2.0 && widest(&game) < 0.1);
    game.restyle(|style| style.avoids = true);
    assert_eq!(game.finish(), MoveStatus::Done);
}

#[test]
fn each_kind_of_blocker_has_its_status_until_it_goes() {
    use MoveStatus::*;
    for nav in both(&corridor()) {
        for status in [BlockedByObject, BlockedByMonster, BlockedByEnemy] {
            let mut game = Game::new(&nav, WEST);
            let mut thing = crate_at(0.0, 100.0);
            if status != BlockedByObject {
                thing.kind = footwork::ThingKind::Actor;
            }
            game.world.set_thing(OTHER, thing);
            game.agent.set_enemy((status == BlockedByEnemy).then_some(OTHER));
            assert!(game.move_to(EAST));
            game.play(4.0);
            for _ in 0..120 {
                game.step();
                assert_eq!(
                    (game.agent.status(), game.agent.blocker()),
                    (status, Some(OTHER)),
                    "at {}",
                    game.body.position
                );
                assert!(!game.agent.flags().done && game.agent.flags().obstacle_in_path);
            }
            game.world.remove_thing(OTHER);
            game.play(0.1);
            assert_eq!((game.agent.status(), game.agent.blocker()), (Moving, None));
            assert!(!game.agent.flags().obstacle_in_path);
            assert_eq!(game.finish(), Done);
        }
    }
}

#[test]
fn an_obstacle_in_the_path_is_flagged_before_contact() {
    for (level, x) in [(corridor(), 0.0), (hall(), EAST.x)] {
        let mut game = Game::new(&level.nav(), WEST);
        game.world.set_thing(OTHER, crate_at(x, 100.0));
        assert!(game.move_to(EAST));
        while game.gap_to(OTHER) > 100.0 {
            assert!(game.seconds < 4.0);
            game.step();
        }
        assert_eq!((game.agent.flags().obstacle_in_path, game.agent.blocker()), (true, Some(OTHER)));
        assert_eq!(game.agent.status(), MoveStatus::Moving);
        game.play(4.0);
        assert_eq!(game.agent.status(), MoveStatus::BlockedByObject);
        assert!(game.gap_to(OTHER) < 2.0);
    }
}

#[test]
fn a_crate_stops_in_one_of_two_doorways_and_then_in_both() {
    let crates = [ThingId(20), ThingId(21)];
    for nav in both(&two_doorways()) {
        let mut game = Game::new(&nav, WEST);
        assert!(game.move_to(EAST));
        game.play(0.3);
        game.world.set_thing(crates[0], crate_at(0.0, DOORWAYS[0]));
        assert_eq!(game.finish(), MoveStatus::Done);
        assert_eq!(doorway_of(game.track()), 1);

        game.world.set_thing(crates[1], crate_at(0.0, DOORWAYS[1]));
        assert!(game.move_to(WEST));
        game.play(12.0);
        assert_eq!(game.agent.status(), MoveStatus::BlockedByObject, "at {}", game.body.position);
        let blocker = game.agent.blocker().unwrap();
        assert!(game.gap_to(blocker) < 2.0);

        game.world.remove_thing(crates[usize::from(blocker == crates[0])]);
        assert_eq!(game.finish(), MoveStatus::Done);
        game.assert_at(WEST);
    }
}

#[test]
fn an_actor_that_goes_the_same_way_is_not_swerved_round() {
    let mut game = Game::new(&hall().nav(), WEST);
    assert!(game.move_to(EAST));
    for _ in 0..90 {
        let mut leader = player_at(&game, game.body.position + Vec3::X * 60.0);
        leader.velocity = Vec3::X * 200.0;
        game.world.set_thing(OTHER, leader);
        game.step();
    }
    assert!(widest(&game) < 1.0 && game.body.position.x > 0.0, "{} wide", widest(&game));
}

#[test]
fn a_field_of_crates_is_crossed() {
    let nav = hall().nav();
    for seed in 0..20 {
        let (mut game, mut random) = (Game::new(&nav, WEST), fastrand::Rng::with_seed(seed));
        for id in 0..14 {
            let spot =
                Vec3::new(between(&mut random, -300.0, 300.0), between(&mut random, -100.0, 300.0), 0.0);
            game.world.set_thing(ThingId(id), crate_at(spot.x, spot.y));
        }
        game.carry_out(MoveCommand::To(EAST.into()));
        assert!(game.seconds < 7.0, "seed {seed} takes {} s", game.seconds);
    }
}
