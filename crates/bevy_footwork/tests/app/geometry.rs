use std::f32::consts::FRAC_PI_4;

use bevy_ecs::prelude::*;
use bevy_footwork::footwork::Contents;
use bevy_footwork::prelude::*;
use bevy_math::{Quat, Vec3, vec3};
use bevy_transform::prelude::*;

use crate::game::{Game, assert_at, greatest};

#[test]
fn triangles_are_placed_by_their_ancestors() {
    let mut game = Game::new();
    let [a, b, c, d] = [vec3(0.0, 0.0, 0.0), vec3(0.0, 0.0, 1.0), vec3(1.0, 0.0, 1.0), vec3(1.0, 0.0, 0.0)];
    // Mirrored, stretched to 10 by 2, and then turned from X to the diagonal.
    let parent =
        game.spawn(Transform::from_xyz(0.0, 5.0, 0.0).with_rotation(Quat::from_rotation_y(-FRAC_PI_4)));
    let local = Transform::from_xyz(0.0, 0.0, 1.0).with_scale(vec3(10.0, 1.0, -2.0));
    game.spawn((NavGeometry::triangles([[a, b, c], [a, c, d]]), local, ChildOf(parent)));
    let runner = game.runner_with(Profile::humanoid(), vec3(1.0, 5.1, 1.0), vec3(6.0, 5.0, 6.0));
    game.track(runner);
    assert_at(game.place(runner), [6.0, 5.0, 6.0]);

    game.transform(parent).translation.y = 2.0;
    game.play(2.0);
    assert!((game.place(runner).y - 2.0).abs() < 0.05);
}

#[test]
fn a_cuboid_is_where_bevy_puts_its_corners() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut point =
        move |low: f32, high: f32| Vec3::from([(); 3].map(|()| low + random.f32() * (high - low)));
    let (mut game, profile) = (Game::new(), Profile::humanoid());
    game.navigation().keep_compiled(&profile);
    let parent = game.spawn(Transform::IDENTITY);
    let part = game.spawn((NavGeometry::default(), ChildOf(parent)));
    for turn in [0.0, 2.0, 2.0, 0.0, 2.0, 2.0] {
        for entity in [parent, part] {
            let rotation = Quat::from_scaled_axis(point(-turn, turn));
            *game.transform(entity) =
                Transform { translation: point(-3.0, 3.0), rotation, scale: point(0.5, 2.0) };
        }
        let size = point(1.0, 2.0);
        game.entity(part).insert(NavGeometry::cuboid(size));
        game.step();
        let into_part = game.entity(part).get::<GlobalTransform>().unwrap().affine().inverse();
        let level = game.navigation().nav(&profile).unwrap().level().clone();
        let corners: Vec<Vec3> = level.faces(Contents::Solid).flatten().collect();
        assert!(corners.len() >= 24);
        for corner in corners {
            assert!(into_part.transform_point3(corner).abs().abs_diff_eq(size * 0.5, 0.02), "{corner}");
        }
    }
}

#[test]
fn a_convex_ramp_leads_up() {
    let mut game = Game::on_floor();
    let wedge = [-1.0, 1.0].into_iter().flat_map(|z| [[0.0, 0.0, z], [6.0, 0.0, z], [6.0, 3.0, z]]);
    game.spawn((NavGeometry::convex(wedge), Transform::from_xyz(4.0, 0.0, 0.0)));
    game.block([10.0, 0.0, -1.0], [14.0, 3.0, 1.0]);
    let runner = game.runner_with(Profile::humanoid(), vec3(1.0, 0.0, 0.0), vec3(12.0, 3.0, 0.0));
    game.track(runner);
    assert_at(game.place(runner), [12.0, 3.0, 0.0]);
}

#[test]
fn lava_is_kept_out_of() {
    let mut game = Game::on_floor();
    let lava = NavGeometry::cuboid([8.0, 0.2, 6.0]).with_contents(Contents::Lava);
    game.spawn((lava, Transform::from_xyz(10.0, 0.1, 0.0)));
    let runner = game.runner(1.0, 19.0);
    assert!(greatest(&game.track(runner), |place| place.z.abs()) > 3.0);
    assert_eq!(game.entity(runner).get::<NavBody>().unwrap().health, 100.0);
}

#[test]
fn a_materials_cost_outlasts_a_change_to_the_level() {
    let (mut game, profile) = (Game::new(), Profile::humanoid());
    game.block([0.0, -1.0, 3.0], [20.0, 0.0, 13.0]);
    game.spawn((NavGeometry::cuboid([8.0, 0.1, 6.0]).with_material(7), Transform::from_xyz(10.0, 0.05, 8.0)));
    let runner = game.runner_with(profile.clone(), vec3(1.0, 0.0, 8.0), vec3(19.0, 0.0, 8.0));
    let swerve = |place: Vec3| (place.z - 8.0).abs();
    assert!(greatest(&game.track(runner), swerve) < 0.1);
    game.navigation().router(&profile).unwrap().set_material_cost(7, 50.0);
    game.block([0.0, 0.0, 3.0], [1.0, 1.0, 4.0]);
    game.step();
    game.agent(runner).move_to([1.0, 0.0, 8.0]);
    assert!(greatest(&game.track(runner), swerve) > 3.0);
}
