use bevy_ecs::prelude::*;
use bevy_footwork::footwork::Shape;
use bevy_footwork::prelude::*;
use bevy_math::{Quat, Vec3, vec3};
use bevy_transform::prelude::*;

use crate::game::{Game, assert_at};

#[test]
fn a_bad_profile_is_reported_once_and_spoils_no_other() {
    for half_width in [-1.0, f32::NAN] {
        let mut game = Game::on_floor();
        let mut bad = Profile::humanoid();
        bad.half_width = half_width;
        let waiting = [2.0, 4.0].map(|z| game.runner_with(bad.clone(), vec3(1.0, 0.0, z), vec3(5.0, 0.0, z)));
        let runner = game.runner(1.0, 5.0);
        game.track(runner);
        let [failure] = &game.heard().compile_failures[..] else { panic!("{:?}", game.heard()) };
        assert!(failure.profile.is_some() && failure.to_string().contains("half_width"), "{failure}");
        assert_eq!((game.agent(waiting[0]).status(), game.place(waiting[0])), (None, vec3(1.0, 0.0, 2.0)));
    }
}

#[test]
fn bad_geometry_is_named_and_left_out() {
    let cube = NavGeometry::default;
    let cases = [
        (cube(), Transform::from_xyz(f32::NAN, 0.0, 0.0)),
        (cube(), Transform::from_rotation(Quat::NAN)),
        (cube(), Transform::from_scale(Vec3::INFINITY)),
        (NavGeometry::cuboid(Vec3::NAN), Transform::IDENTITY),
        (NavGeometry::convex([Vec3::ZERO, Vec3::X]), Transform::IDENTITY),
        (NavGeometry::triangles([[Vec3::ZERO, Vec3::X, Vec3::NAN]]), Transform::IDENTITY),
    ];
    for case in cases {
        let mut game = Game::on_floor();
        let bad = game.spawn(case.clone());
        assert!(game.seconds(2.0, 19.0).is_some(), "{case:?}");
        game.transform(bad).set_changed();
        game.step();
        let [failure] = &game.heard().compile_failures[..] else { panic!("{case:?}: {:?}", game.heard()) };
        assert_eq!(failure.geometry, Some(bad));
        assert!(failure.to_string().contains(&bad.to_string()));
    }
}

#[test]
fn a_part_that_is_scaled_to_nothing_spoils_nothing() {
    let mut game = Game::on_floor();
    let nothing = Transform::from_xyz(10.0, 0.0, 3.0).with_scale(Vec3::ZERO);
    game.spawn((NavGeometry::default(), nothing));
    game.spawn((NavGeometry::triangles([[Vec3::ZERO, Vec3::X, Vec3::Z]]), nothing));
    game.spawn(NavGeometry::triangles([]));
    assert!(game.seconds(1.0, 19.0).is_some());
}

#[test]
fn a_bad_base_leaves_the_maps_as_they_were() {
    let mut game = Game::on_floor();
    let runner = game.runner(1.0, 19.0);
    game.play(0.25);
    game.navigation().set_base(|level| _ = level.add_hazard(Shape::cuboid(Vec3::ZERO, Vec3::NAN)));
    game.track(runner);
    let [failure] = &game.heard().compile_failures[..] else { panic!("{:?}", game.heard()) };
    assert!(failure.geometry.is_none() && failure.profile.is_none());
}

#[test]
fn an_agent_that_is_nowhere_fails_and_recovers() {
    let mut game = Game::on_floor();
    let lost = game.runner(f32::NAN, 5.0);
    game.spawn((NavObstacle::default(), Transform::from_xyz(f32::NAN, 0.0, 0.0)));
    game.spawn((NavObstacle::keep_out(Vec3::ONE), Transform::from_xyz(f32::NAN, 0.0, 0.0)));
    game.play(0.25);
    let [failure] = &game.heard().failed[..] else { panic!("{:?}", game.heard()) };
    assert!(failure.entity == lost && failure.reason.is_some());
    assert_eq!(game.entity(lost).get::<NavIntent>().unwrap().wish, Vec3::ZERO);
    assert_eq!(game.navigation().world().things().len(), 0);

    game.transform(lost).translation = vec3(1.0, 0.0, 0.0);
    game.agent(lost).move_to([5.0, 0.0, 0.0]);
    game.track(lost);
    assert_at(game.place(lost), [5.0, 0.0, 0.0]);
}

#[test]
fn a_goal_that_is_nowhere_fails() {
    let mut game = Game::on_floor();
    let runner = game.runner(1.0, f32::NAN);
    game.play(0.25);
    assert_eq!(game.heard().failed.len(), 1);
    assert_at(game.place(runner), [1.0, 0.0, 0.0]);
}

#[test]
fn a_parent_with_no_size_gives_its_child_no_nan() {
    let mut game = Game::on_floor();
    let parent = game.spawn(Transform::from_xyz(1.0, 0.0, 0.0).with_scale(Vec3::ZERO));
    let runner = game.spawn((NavAgent::default().going_to([5.0, 0.0, 0.0]), NavPhysics, ChildOf(parent)));
    game.play(0.25);
    assert!(game.transform(runner).is_finite());
}
