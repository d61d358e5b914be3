use bevy_footwork::footwork::Obstacle;
use bevy_footwork::prelude::*;
use bevy_footwork::thing_id;
use bevy_math::{Vec3Swizzles, vec3};
use bevy_transform::prelude::*;

use crate::game::{Game, assert_at, greatest};

#[test]
fn agents_of_two_sizes_pass_head_on_without_touching() {
    let mut game = Game::on_floor();
    let mut wide = Profile::humanoid();
    wide.half_width = 0.6;
    // With no physics to hold them apart, only avoidance can.
    let goals = [(Profile::humanoid(), 2.0, 18.0), (wide, 18.0, 2.0)];
    let pair = goals.map(|(profile, from, to)| {
        game.spawn((NavAgent::new(profile).going_to([to, 0.0, 0.0]), Transform::from_xyz(from, 0.0, 0.0)))
    });
    game.play_until(|game| {
        for entity in pair {
            let mut entity = game.entity(entity);
            let wish = entity.get::<NavIntent>().unwrap().wish;
            let mut body = entity.get_mut::<NavBody>().unwrap();
            let velocity = body.velocity.move_towards(wish, 40.0 / 64.0);
            (body.velocity, body.on_ground) = (velocity, true);
            entity.get_mut::<Transform>().unwrap().translation += velocity / 64.0;
        }
        let apart = (game.place(pair[0]) - game.place(pair[1])).xz().abs().max_element();
        assert!(apart > 0.89, "they are {apart} apart");
        game.heard().arrived.len() == 2
    });
}

#[test]
fn a_prop_is_gone_round_with_no_compiling() {
    let mut game = Game::on_floor();
    let runner = game.runner(1.0, 19.0);
    game.play(0.25);
    let prop = NavObstacle::prop([1.0, 1.0, 2.0]).with_offset([0.0, 0.5, 0.0]);
    game.spawn((prop, Transform::from_xyz(10.0, 0.0, 0.0).with_scale(vec3(1.0, 2.0, 2.0))));
    game.0.update();
    assert!(!game.navigation().is_compiling());
    assert!((2.29..3.5).contains(&greatest(&game.track(runner), |place| place.z.abs())));
}

#[test]
fn a_zone_bars_the_way_until_it_is_moved_or_despawned() {
    let mut game = Game::on_floor();
    let fire = game.spawn((NavObstacle::keep_out([8.0, 6.0, 20.0]), Transform::from_xyz(10.0, 1.0, 0.0)));
    let runner = game.runner(1.0, 19.0);
    game.play(0.25);
    assert_eq!(game.heard().failed[0].reason.as_ref().unwrap().obstacle, Obstacle::Obstructed);
    game.transform(fire).translation.z = 11.0;
    assert!(game.seconds(1.0, 19.0).is_some());
    game.transform(fire).translation.z = 0.0;
    assert!(game.seconds(1.0, 19.0).is_none());
    game.entity(fire).despawn();
    game.agent(runner).move_to([19.0, 0.0, 0.0]);
    assert!(greatest(&game.track(runner), |place| place.z.abs()) < 0.1);
}

#[test]
fn chases_a_player_who_moves_and_fails_when_that_is_despawned() {
    let mut game = Game::on_floor();
    let player = game.spawn((NavObstacle::actor([0.6, 1.8, 0.6]), Transform::from_xyz(10.0, 0.9, -4.0)));
    let hunter = game.spawn((NavPhysics, Transform::from_xyz(1.0, 0.0, 0.0)));
    game.agent(hunter).chase(player);
    game.play_until(|game| {
        game.transform(player).translation.z += 2.0 / 64.0;
        !game.heard().arrived.is_empty()
    });
    assert!((game.place(hunter) - game.place(player)).xz().abs().max_element() < 0.9);
    let velocity = game.navigation().world().thing(thing_id(player)).unwrap().velocity;
    assert!(velocity.abs_diff_eq(vec3(0.0, 0.0, 2.0), 0.05), "{velocity}");

    game.transform(player).translation.x = 19.0;
    game.agent(hunter).chase(player);
    game.play(0.25);
    game.entity(player).despawn();
    game.step();
    let [failure] = &game.heard().failed[..] else { panic!("{:?}", game.heard()) };
    assert_eq!((failure.entity, failure.status), (hunter, MoveStatus::DestNotFound));
}

#[test]
fn the_despawned_and_the_dead_are_in_nobodys_way() {
    let mut game = Game::on_floor();
    let [gone, dead] = [6.0, 12.0].map(|x| game.runner(x, 19.0));
    game.play(0.1);
    assert_eq!(game.navigation().world().things().len(), 2);
    game.entity(gone).despawn();
    game.entity(dead).get_mut::<NavBody>().unwrap().health = 0.0;
    game.step();
    assert_eq!(game.navigation().world().things().len(), 0);
    let runner = game.runner(1.0, 19.0);
    assert!(greatest(&game.track(runner), |place| place.z.abs()) < 0.1);
    assert_at(game.place(dead), [12.0, 0.0, 0.0]);
    assert_eq!(game.heard().failed.iter().map(|failure| failure.entity).collect::<Vec<_>>(), [dead]);
}

#[test]
fn an_observer_may_despawn_the_agent() {
    use bevy_ecs::prelude::*;
    let mut game = Game::on_floor();
    let runner = game.runner(1.0, 3.0);
    game.entity(runner)
        .observe(|on: On<Arrived>, mut commands: Commands| commands.entity(on.entity).despawn());
    game.play(2.0);
    assert!(game.0.world().get_entity(runner).is_err());
    assert_eq!(game.navigation().world().things().len(), 0);
}
