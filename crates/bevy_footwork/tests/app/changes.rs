use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_footwork::footwork::{Nav, Opener, Shape};
use bevy_footwork::prelude::*;
use bevy_math::vec3;

use crate::game::{Game, assert_at, greatest};

#[test]
fn goes_round_a_wall_that_is_added_on_the_way_and_straight_once_it_is_gone() {
    let mut game = Game::on_floor();
    let runner = game.runner(1.0, 19.0);
    game.play(0.5);
    let wall = game.block([10.0, 0.0, -5.0], [10.5, 3.0, 3.0]);
    let there = game.track(runner);
    assert!(there.iter().filter(|place| (10.0..10.5).contains(&place.x)).all(|place| place.z > 3.29));
    assert_at(game.place(runner), [19.0, 0.0, 0.0]);

    game.agent(runner).move_to([1.0, 0.0, 0.0]);
    game.play_until(|game| game.place(runner).z > 1.0);
    game.entity(wall).despawn();
    assert!(greatest(&game.track(runner), |place| place.z) < 2.0);
    assert_at(game.place(runner), [1.0, 0.0, 0.0]);
    assert!(game.heard().failed.is_empty() && game.heard().lost.is_empty());
}

#[test]
fn keeps_its_order_while_a_wall_bars_the_only_way() {
    let mut game = Game::on_floor();
    let runner = game.runner(1.0, 19.0);
    game.play(0.5);
    let wall = game.block([10.0, 0.0, -9.0], [10.5, 3.0, 9.0]);
    game.play(3.0);
    let [lost] = &game.heard().lost[..] else { panic!("{:?}", game.heard()) };
    assert!(lost.entity == runner && lost.reason.is_some());
    assert!(game.place(runner).x < 10.0);
    game.entity(wall).despawn();
    game.track(runner);
    assert_at(game.place(runner), [19.0, 0.0, 0.0]);
    assert!(game.heard().failed.is_empty());
}

#[test]
fn fails_when_the_floor_under_its_goal_is_taken_away() {
    let mut game = Game::on_floor();
    let far = game.block([20.0, -1.0, -5.0], [40.0, 0.0, 5.0]);
    let runner = game.runner(1.0, 39.0);
    game.play(0.5);
    game.entity(far).despawn();
    game.play(0.5);
    let [failure] = &game.heard().failed[..] else { panic!("{:?}", game.heard()) };
    assert!(failure.entity == runner && failure.reason.is_some() && game.heard().arrived.is_empty());
}

#[test]
fn agents_carry_on_while_the_level_compiles() {
    let mut game = Game::on_floor();
    let runner = game.runner(1.0, 19.0);
    game.play(0.5);
    game.block([0.0, 0.0, 4.0], [1.0, 1.0, 5.0]);
    game.0.update();
    assert!(game.navigation().is_compiling());
    let before = game.place(runner).x;
    game.0.update();
    assert!((game.place(runner).x - before - 5.0 / 64.0).abs() < 0.005);
}

#[test]
fn an_order_waits_for_a_bridge_that_is_spawned_with_it() {
    let mut game = Game::with_gap(7.0);
    let runner = game.runner(1.0, 1.0);
    game.track(runner);
    game.block([6.0, -1.0, -1.0], [13.0, 0.0, 1.0]);
    game.agent(runner).move_to([17.0, 0.0, 0.0]);
    game.track(runner);
    assert!(game.heard().failed.is_empty());
}

#[test]
fn a_new_agent_does_not_fall_through_a_floor_that_is_not_compiled_yet() {
    let mut game = Game::new();
    let early = game.runner(1.0, 5.0);
    game.play(1.0);
    game.block([0.0, -1.0, -5.0], [20.0, 0.0, 5.0]);
    game.track(early);

    game.block([40.0, -1.0, -5.0], [60.0, 0.0, 5.0]);
    let late = game.runner(41.0, 45.0);
    game.0.update();
    game.0.update();
    assert_eq!(game.place(late), vec3(41.0, 0.0, 0.0));
    game.track(late);
}

#[test]
fn every_kind_of_change_to_an_entity_counts() {
    let mut game = Game::on_floor();
    let wall = game.block([10.0, 0.0, -9.0], [10.5, 3.0, 9.0]);
    type Change = fn(&mut EntityWorldMut);
    let changes: [(Change, bool); 7] = [
        (|_| {}, false),
        (|wall| wall.get_mut::<bevy_transform::prelude::Transform>().unwrap().translation.z = 10.0, true),
        (|wall| _ = wall.insert(NavGeometry::cuboid([0.5, 3.0, 40.0])), false),
        (|wall| _ = wall.insert(Disabled), true),
        (|wall| _ = wall.remove::<Disabled>(), false),
        (|wall| _ = wall.remove::<NavGeometry>(), true),
        (|wall| _ = wall.insert(NavGeometry::cuboid([0.5, 3.0, 40.0])), false),
    ];
    for (index, (change, is_open)) in changes.into_iter().enumerate() {
        change(&mut game.entity(wall));
        assert_eq!(game.seconds(1.0, 19.0).is_some(), is_open, "change {index}");
    }
}

#[test]
fn what_changes_nothing_compiles_nothing() {
    let mut game = Game::on_floor();
    let wall = game.block([10.0, 0.0, -1.0], [11.0, 3.0, 1.0]);
    game.block([3.0, 0.0, 3.0], [4.0, 1.0, 4.0]);
    game.seconds(1.0, 19.0).unwrap();
    game.transform(wall).set_changed();
    game.entity(wall).insert((Name::new("wall"), NavGeometry::cuboid([1.0, 3.0, 2.0])));
    game.runner(1.0, 19.0);
    game.0.update();
    assert!(!game.navigation().is_compiling());
}

#[test]
fn changes_made_during_a_compile_are_not_lost() {
    let (mut game, mut random) = (Game::on_floor(), fastrand::Rng::with_seed(1));
    let (mut blocks, profile) = (Vec::new(), Profile::humanoid());
    game.navigation().keep_compiled(&profile);
    for _ in 0..30 {
        let x = random.f32() * 19.0;
        match random.u8(0..4) {
            0 if !blocks.is_empty() => {
                game.entity(blocks.swap_remove(random.usize(..blocks.len()))).despawn()
            }
            1 if !blocks.is_empty() => game.transform(blocks[0]).translation.x = x,
            _ => blocks.push(game.block([x, 0.0, -1.0], [x + 0.5, 3.0, 1.0])),
        }
        game.0.update();
    }
    game.step();
    let nav: Nav = game.navigation().nav(&profile).unwrap().clone();
    let solid = bevy_footwork::footwork::Contents::Solid;
    assert_eq!(nav.level().faces(solid).count(), (blocks.len() + 1) * 6);
    for block in blocks {
        let middle = game.place(block);
        let hit = nav.level().trace_ray(middle.with_z(4.0), middle, &[solid]);
        assert!(hit.is_some(), "there is no block at {middle}");
    }
}

#[test]
fn a_map_with_no_agents_lasts_until_the_level_changes() {
    let (mut game, profile) = (Game::on_floor(), Profile::humanoid());
    let runner = game.runner(1.0, 19.0);
    game.play(0.1);
    game.entity(runner).despawn();
    game.play(0.1);
    assert!(game.navigation().nav(&profile).is_some());
    game.block([0.0, 0.0, 4.0], [1.0, 1.0, 5.0]);
    game.step();
    assert!(game.navigation().nav(&profile).is_none());
    let runner = game.runner(1.0, 5.0);
    game.track(runner);
}

#[test]
fn the_whole_level_can_be_despawned_under_an_agent() {
    let mut game = Game::new();
    let floor = game.block([0.0, -1.0, -5.0], [20.0, 0.0, 5.0]);
    let runner = game.runner(1.0, 19.0);
    game.play(0.5);
    game.entity(floor).despawn();
    game.play(1.0);
    assert!(game.entity(runner).get::<NavBody>().unwrap().health <= 0.0, "it is out of the level");
    assert_eq!(game.heard().failed.len(), 1);
    assert!(game.heard().arrived.is_empty() && game.heard().compile_failures.is_empty());
}

#[test]
fn a_door_in_the_base_is_opened_on_the_way() {
    let mut game = Game::on_floor();
    let runner = game.runner(1.0, 19.0);
    game.play(0.25);
    let door = game.navigation().set_base(|level| {
        let door =
            level.add_door(Shape::cuboid([10.0, 0.0, -9.0], [10.2, 3.0, 9.0]), [0.0, 3.0, 0.0], 3.0, 30.0);
        level.add_opener(door, Opener::Approach(2.0), 0.0);
        door
    });
    game.play(0.25);
    assert_eq!(game.navigation().world().offset(door).unwrap().y, 0.0);
    game.track(runner);
    game.block([0.0, 0.0, 4.0], [1.0, 1.0, 5.0]);
    game.play(0.1);
    assert!((game.navigation().world().offset(door).unwrap().y - 3.0).abs() < 0.01);
}
