//! An intent's velocity, displacement and use, as the physics performs them.

use footwork::{Body, Intent, Level, LevelBuilder, Opener, Physics, Profile, Shape, UpAxis, Vec3, World};

const FRAME: f32 = 0.02;
const START: Vec3 = Vec3::new(0.0, 0.0, 24.125);

fn floor() -> LevelBuilder {
    let mut level = Level::builder();
    level.add_box([-2048.0, -2048.0, -64.0], [2048.0, 2048.0, 0.0]);
    level
}

fn play(
    level: &LevelBuilder,
    profile: &Profile,
    at: Vec3,
    frames: u32,
    fill: impl Fn(&mut Intent),
) -> (Body, World) {
    let level = level.build().unwrap();
    let physics = Physics::new(&level, profile).unwrap();
    let (mut body, mut world, mut intent) = (Body::at(at), World::new(&level), Intent::default());
    fill(&mut intent);
    for _ in 0..frames {
        world.advance(FRAME);
        physics.step(&mut body, &intent, &mut world, FRAME);
    }
    (body, world)
}

fn walk(level: &LevelBuilder, at: Vec3, frames: u32, fill: impl Fn(&mut Intent)) -> Body {
    play(level, &Profile::quake3(), at, frames, fill).0
}

#[track_caller]
fn assert_near(found: Vec3, expected: impl Into<Vec3>, within: f32) {
    let expected = expected.into();
    assert!(found.distance(expected) <= within, "{found} is not {expected}");
}

#[test]
fn a_velocity_has_no_friction_or_acceleration_and_is_horizontal_for_a_walker() {
    let body = walk(&floor(), START, 50, |intent| {
        (intent.velocity, intent.wish) = (Some(Vec3::new(30.0, 0.0, 500.0)), Vec3::Y * 320.0);
    });
    assert_near(body.position, START + Vec3::X * 30.0, 0.01);
    assert_eq!(body.velocity, Vec3::X * 30.0);
}

#[test]
fn a_walker_with_a_velocity_still_falls_and_jumps() {
    let falling =
        walk(&floor(), START + Vec3::Z * 500.0, 25, |intent| intent.velocity = Some(Vec3::X * 100.0));
    assert_near(falling.velocity, [100.0, 0.0, -400.0], 0.1);
    let jumping = walk(&floor(), START, 10, |intent| (intent.velocity, intent.jump) = (Some(Vec3::X), true));
    assert!(jumping.position.z > START.z + 30.0);
}

#[test]
fn a_wall_takes_away_the_velocity_into_it() {
    let mut level = floor();
    level.add_box([40.0, -512.0, 0.0], [60.0, 512.0, 128.0]);
    let body = walk(&level, START, 50, |intent| intent.velocity = Some(Vec3::new(100.0, 50.0, 0.0)));
    assert_near(body.position, [25.0, 50.0, START.z], 0.5);
    assert_near(body.velocity, [0.0, 50.0, 0.0], 3.0);
}

#[test]
fn a_flyer_takes_all_of_a_velocity_and_a_displacement() {
    let (body, _) = play(&floor(), &Profile::preset("flyer").unwrap(), START, 50, |intent| {
        (intent.velocity, intent.displacement) =
            (Some(Vec3::new(10.0, 0.0, 20.0)), Some(Vec3::new(0.0, 1.0, 1.0)));
    });
    assert_near(body.position, START + Vec3::new(10.0, 50.0, 70.0), 0.01);
}

#[test]
fn a_displacement_goes_up_and_down_stairs_stops_at_walls_and_leaves_no_momentum() {
    let mut level = floor();
    for stair in 1..=4 {
        level.add_box([stair as f32 * 32.0, -64.0, 0.0], [400.0, 64.0, stair as f32 * 16.0]);
    }
    level.add_box([300.0, -64.0, 0.0], [400.0, 64.0, 256.0]);
    let top = walk(&level, START, 1, |intent| intent.displacement = Some(Vec3::new(1000.0, 0.0, 99.0)));
    assert_near(top.position, [285.0, 0.0, START.z + 64.0], 0.5);
    assert_eq!(top.velocity, Vec3::ZERO);
    let bottom = walk(&level, top.position, 1, |intent| intent.displacement = Some(Vec3::X * -285.0));
    assert_near(bottom.position, START, 0.5);
    assert!(bottom.on_ground);
}

#[test]
fn motions_are_in_the_games_axes_and_units() {
    let mut level = Level::builder_with_up(UpAxis::Y);
    level.add_box([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0]);
    let (body, _) = play(&level, &Profile::humanoid(), Vec3::ZERO, 50, |intent| {
        (intent.velocity, intent.displacement) = (Some(Vec3::new(0.0, 9.0, 2.0)), Some(Vec3::X * 0.1));
    });
    assert_near(body.position, [5.0, 0.0, 2.0], 0.01);
}

#[test]
fn use_works_on_a_button_or_an_approach_door_that_is_just_ahead() {
    let slab = || Shape::cuboid([50.0, -32.0, 0.0], [58.0, 32.0, 100.0]);
    let opens = |door: Shape, opener: Opener, at: Vec3, facing: Vec3, activate: bool| {
        let mut level = floor();
        let door = level.add_door(door, Vec3::Z * 100.0, 100.0, 5.0);
        level.add_opener(door, opener, 0.0);
        let fill = |intent: &mut Intent| (intent.facing, intent.activate) = (facing, activate);
        play(&level, &Profile::quake3(), at, 10, fill).1.offset(door).unwrap().z > 0.0
    };
    let far_door = Shape::cuboid([500.0, 0.0, 0.0], [508.0, 64.0, 100.0]);
    for (door, opener) in [(slab(), Opener::Approach(0.0)), (far_door, Opener::Button(slab()))] {
        let opens = |at, facing, activate| opens(door.clone(), opener.clone(), at, facing, activate);
        assert!(opens(START, Vec3::X, true));
        assert!(!opens(START, Vec3::X, false));
        assert!(!opens(START, Vec3::NEG_X, true));
        assert!(!opens(START - Vec3::X * 50.0, Vec3::X, true));
        assert!(!opens(START - Vec3::X * 50.0, Vec3::X * 100.0, true), "a long facing reaches no farther");
    }
    assert!(!opens(slab(), Opener::Shot, START, Vec3::X, true));
}

#[test]
fn wild_motions_leave_the_body_finite() {
    for wild in [f32::NAN, f32::INFINITY, f32::MAX, 1e15, 1e-30] {
        let body = walk(&floor(), START, 3, |intent| {
            (intent.velocity, intent.displacement) = (Some(Vec3::splat(wild)), Some(Vec3::splat(wild)));
        });
        assert!(body.position.is_finite() && body.velocity.is_finite(), "{wild}");
    }
}
