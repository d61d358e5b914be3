//! Finding what shows, and saying why nothing does.

use footwork::{AimMode, Contents, Shape, ShotKind, UpAxis, World};

use super::*;

/// A wall right before a target at 500, with a hole between two Ys and two heights.
fn pierced([left, right]: [f32; 2], [low, high]: [f32; 2]) -> Level {
    field(&[
        [[480.0, -500.0, -1.0], [481.0, left, 500.0]],
        [[480.0, right, -1.0], [481.0, 500.0, 500.0]],
        [[480.0, left, -1.0], [481.0, right, low]],
        [[480.0, left, high], [481.0, right, 500.0]],
    ])
}

fn rocket() -> Weapon {
    let mut rocket = Weapon::projectile(900.0);
    rocket.blast_radius = 120.0;
    rocket
}

#[test]
fn a_target_in_the_open_is_shot_in_the_centre() {
    let shot = aim(&field(&[]), &[], &Weapon::hitscan(), &enemy_at(500.0));
    assert_eq!((shot.outcome, shot.direction, shot.facing), (Ok(ShotKind::Direct), Vec3::X, Vec3::X));
    assert!(shot.fire && shot.seconds == 0.0);
}

#[test]
fn over_a_wall_it_aims_at_the_middle_of_what_shows() {
    for height in [10.0, 20.0, 27.0, 29.0, 36.0, 44.0, 50.0, 54.0] {
        let shot = aim(&field(&[wall(480.0, height)]), &[], &Weapon::hitscan(), &enemy_at(500.0));
        let at = crossing(shot.direction, 484.0);
        assert!(shot.fire);
        assert_near(at.z, (height + 56.0) / 2.0, (56.0 - height) / 4.0);
        assert_near(at.y, 0.0, 0.1);
    }
}

#[test]
fn round_a_corner_it_aims_at_the_middle_of_what_shows() {
    let level = field(&[[[480.0, -500.0, 0.0], [481.0, 8.0, 500.0]]]);
    let at = crossing(aim(&level, &[], &Weapon::hitscan(), &enemy_at(500.0)).direction, 484.0);
    assert_near(at.y, 12.0, 2.0);
    assert_near(at.z, 28.0, 1.0);
}

#[test]
fn a_slit_lets_a_ray_through_but_not_a_wider_shot() {
    let (level, mut weapon) = (pierced([3.0, 9.0], [0.0, 400.0]), Weapon::hitscan());
    let at = crossing(aim(&level, &[], &weapon, &enemy_at(500.0)).direction, 480.5);
    assert_near(at.y, 6.0, 2.5);
    assert_near(at.z, 28.0, 8.0);
    weapon.radius = 3.1;
    assert_eq!(blocker(&aim(&level, &[], &weapon, &enemy_at(500.0))), Some(Struck::Level));
}

#[test]
fn it_finds_a_small_window_wherever_that_is() {
    for (y, z) in [(-14.0, 22.0), (3.0, 23.0), (-5.0, 39.0), (-5.0, 4.0), (2.0, 36.0)] {
        let shot = aim(&pierced([y, y + 10.0], [z, z + 14.0]), &[], &Weapon::hitscan(), &enemy_at(500.0));
        let at = crossing(shot.direction, 480.5);
        assert!(shot.fire, "the window at {y}, {z}");
        assert_near(at.y, y + 5.0, 5.0);
        assert_near(at.z, z + 7.0, 7.0);
    }
}

#[test]
fn it_finds_a_hairline_between_a_near_and_a_far_wall() {
    // As seen on the target's front, the near wall ends at Y = 5 and the far one starts at 5.5.
    let level =
        field(&[[[241.0, -500.0, 0.0], [242.0, 2.5, 500.0]], [[483.0, 5.5, 0.0], [483.5, 500.0, 500.0]]]);
    let shot = aim(&level, &[], &Weapon::hitscan(), &enemy_at(500.0));
    assert!(shot.fire);
    assert_near(crossing(shot.direction, 484.0).y, 5.25, 0.27);
}

#[test]
fn a_wall_that_blocks_the_muzzle_but_not_the_eye_is_named() {
    let (level, target) = (field(&[wall(20.0, 40.0)]), enemy_at(500.0));
    assert!(level.trace_ray(Vec3::new(0.0, 0.0, 50.0), target.centre, &[Contents::Solid]).is_none());
    let shot = aim(&level, &[], &Weapon::hitscan(), &target);
    assert_eq!(shot.outcome.unwrap_err().to_string(), "blocked by the level at (20.0, 0.0, 28.0)");
    assert_eq!((shot.fire, shot.direction), (false, Vec3::X));
}

#[test]
fn an_ally_is_named_while_it_crosses_the_line_of_fire() {
    for (y, is_in_the_way) in [(-40.0, false), (-8.0, true), (0.0, true), (8.0, true), (40.0, false)] {
        let shot = aim(&field(&[]), &[ally_at([100.0, y, 28.0])], &Weapon::hitscan(), &enemy_at(500.0));
        assert_eq!(blocker(&shot), is_in_the_way.then_some(Struck::Ally(BYSTANDER)));
        assert_eq!(shot.fire, !is_in_the_way);
    }
}

#[test]
fn a_projectile_spares_an_ally_whether_it_keeps_moving_or_stops() {
    // The rocket passes X = 300 after a third of a second.
    for y in [-100.0, 0.0] {
        let mut ally = ally_at([300.0, y, 28.0]);
        ally.velocity = Vec3::Y * 300.0;
        let shot = aim(&field(&[]), &[ally], &rocket(), &enemy_at(1500.0));
        assert_eq!(blocker(&shot), Some(Struck::Ally(BYSTANDER)));
    }
}

#[test]
fn the_shooter_does_not_block_its_own_shot() {
    let (level, shooter) = (field(&[]), [Hitbox::new(BYSTANDER, MUZZLE, HALF_SIZE)]);
    let tracer = LevelTracer::new(&level, &shooter);
    let shoot = |tracer| Aimer::new(0).aim(&tracer, &Weapon::hitscan(), MUZZLE, &enemy_at(500.0), FRAME);
    assert_eq!(blocker(&shoot(tracer)), Some(Struck::Thing(BYSTANDER)));
    assert!(shoot(tracer.with_shooter(BYSTANDER)).fire);
}

#[test]
fn a_door_is_named_until_it_opens() {
    let mut builder = Level::builder();
    builder.add_box([-100.0, -100.0, -16.0], [600.0, 100.0, 0.0]);
    let door = builder.add_door(
        Shape::cuboid([200.0, -64.0, 0.0], [208.0, 64.0, 128.0]),
        [0.0, 0.0, 120.0],
        100.0,
        2.0,
    );
    let level = builder.build().unwrap();
    let mut world = World::new(&level);
    let shoot = |world: &World| {
        let tracer = LevelTracer::new(&level, &[]).with_world(world);
        Aimer::new(0).aim(&tracer, &Weapon::hitscan(), MUZZLE, &enemy_at(500.0), FRAME)
    };
    assert_eq!(blocker(&shoot(&world)), Some(Struck::Mover(door)));
    world.observe(door, Vec3::Z * 120.0);
    assert!(shoot(&world).fire);
}

#[test]
fn a_muzzle_inside_the_target_hits() {
    for weapon in [Weapon::hitscan(), Weapon::projectile(900.0), grenade()] {
        for x in [0.0, 5.0] {
            let shot = aim(&field(&[]), &[], &weapon, &enemy_at(x));
            assert!(shot.fire && shot.seconds == 0.0 && shot.direction.is_normalized(), "{shot:?}");
        }
    }
}

#[test]
fn range_and_blast_are_measured_to_where_the_shot_lands() {
    // With no floor near, there is nothing to splash.
    let level = Level::builder().add_box([0.0, 0.0, -900.0], [1.0, 1.0, -899.0]).build().unwrap();
    let mut weapon = rocket();
    (weapon.blast_margin, weapon.range) = (30.0, 600.0);
    let outcomes = [150.0, 170.0, 610.0, 620.0].map(|x| aim(&level, &[], &weapon, &enemy_at(x)).outcome);
    assert_eq!(
        outcomes,
        [Err(NoShot::OwnBlast), Ok(ShotKind::Direct), Ok(ShotKind::Direct), Err(NoShot::OutOfRange)]
    );
}

#[test]
fn a_hidden_target_is_splashed_from_the_wall_behind_it() {
    let pillar = [[440.0, -20.0, 0.0], [460.0, 20.0, 200.0]];
    let (level, target) = (field(&[pillar, wall(540.0, 200.0)]), enemy_at(500.0));
    let shot = aim(&level, &[], &rocket(), &target);
    assert_eq!(shot.outcome, Ok(ShotKind::Splash));
    let projectile = Projectile::new(&rocket(), MUZZLE, shot.direction, UpAxis::Z);
    let burst = fly(&level, &[hitbox_of(&target)], projectile, FRAME).unwrap();
    assert_near(burst.seconds, shot.seconds, 1e-3);
    assert!(burst.position.distance(target.centre) < 70.0, "{burst:?}");
    assert!(level.trace_ray(target.centre, burst.position + burst.normal, &[Contents::Solid]).is_none());

    assert_eq!(blocker(&aim(&level, &[], &Weapon::projectile(900.0), &target)), Some(Struck::Level));
}

#[test]
fn there_is_no_splash_through_a_wall_or_at_the_shooters_feet() {
    assert_eq!(
        blocker(&aim(&field(&[wall(470.0, 900.0)]), &[], &rocket(), &enemy_at(500.0))),
        Some(Struck::Level)
    );
    let level = field(&[[[30.0, -10.0, 0.0], [34.0, 10.0, 200.0]], wall(90.0, 200.0)]);
    let mut weapon = rocket();
    weapon.blast_margin = 100.0;
    assert!(!aim(&level, &[], &weapon, &enemy_at(66.0)).fire);
    (weapon.blast_radius, weapon.blast_margin) = (60.0, 0.0);
    assert_eq!(aim(&level, &[], &weapon, &enemy_at(66.0)).outcome, Ok(ShotKind::Splash));
}

#[test]
fn the_aim_holds_still_in_a_still_scene() {
    for level in [field(&[wall(480.0, 44.0)]), pierced([3.0, 9.0], [0.0, 400.0])] {
        for mode in [AimMode::Exposed, AimMode::Elfbot] {
            let (tracer, mut aimer) = (LevelTracer::new(&level, &[]), Aimer::new(1));
            aimer.set_mode(mode);
            let frames =
                (0..20).map(|_| aimer.aim(&tracer, &Weapon::hitscan(), MUZZLE, &enemy_at(500.0), FRAME));
            let shots: Vec<Shot> = frames.skip_while(|shot| !shot.fire).collect();
            assert!(shots.len() > 10 && shots.iter().all(|shot| *shot == shots[0]), "{mode:?}");
        }
    }
}

#[test]
fn the_aim_glides_over_a_target_that_rises_from_cover() {
    let (level, mut target, mut aimer) = (field(&[wall(480.0, 54.0)]), enemy_at(500.0), Aimer::new(0));
    let mut heights = Vec::new();
    for _ in 0..150 {
        let shot = aimer.aim(&LevelTracer::new(&level, &[]), &Weapon::hitscan(), MUZZLE, &target, FRAME);
        assert!(shot.fire);
        heights.push(crossing(shot.direction, 500.0).z - target.centre.z);
        target.centre.z += 0.5;
    }
    assert!(heights.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 1.3), "{heights:?}");
    assert_near(heights[149], 0.0, 0.01);
}

#[test]
fn elfbot_tries_the_centre_and_then_at_most_25_points_of_the_whole_box() {
    let tries = |height: f32, seed| {
        let (level, mut aimer) = (field(&[wall(480.0, height)]), Aimer::new(seed));
        aimer.set_mode(AimMode::Elfbot);
        let shot =
            aimer.aim(&LevelTracer::new(&level, &[]), &Weapon::hitscan(), MUZZLE, &enemy_at(500.0), FRAME);
        assert!(shot.direction.is_normalized());
        (shot.fire, aimer.tested_shots().len())
    };
    assert_eq!([tries(10.0, 0), tries(100.0, 0)], [(true, 1), (false, 26)]);
    // Lines over the wall pass its top 4.8 units at the centre, so 25 tries succeed 1 - (1 - 4.8 / 56)^25 of the time.
    let successes = (0..1000).filter(|&seed| tries(50.3, seed).0).count();
    assert_near(successes as f32 / 1000.0, 0.893, 0.03);
}

#[test]
fn the_tested_shots_show_where_each_ended_and_which_was_chosen() {
    let (level, mut aimer) = (field(&[wall(480.0, 44.0)]), Aimer::new(0));
    let shot = aimer.aim(&LevelTracer::new(&level, &[]), &Weapon::hitscan(), MUZZLE, &enemy_at(500.0), FRAME);
    for tested in aimer.tested_shots() {
        assert_eq!(tested.point(0.0), MUZZLE);
        assert_near(tested.point(1.0).x, if tested.refusal.is_some() { 480.0 } else { 484.0 }, 0.01);
    }
    let chosen: Vec<_> = aimer.tested_shots().iter().filter(|tested| tested.chosen).collect();
    assert_eq!(chosen.len(), 1);
    assert!((chosen[0].point(1.0) - MUZZLE).normalize().abs_diff_eq(shot.direction, 1e-5));
}
