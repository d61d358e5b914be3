//! Leading, arcs and projectiles.

use footwork::{AimMode, Contents, Shape, ShotKind, UpAxis};

use super::*;

fn runner(x: f32, velocity: [f32; 3]) -> AimTarget {
    let mut target = enemy_at(x);
    (target.velocity, target.gravity) = (velocity.into(), 800.0);
    target
}

/// Where a straight shot of this speed is aimed, for a target that stays at the same X.
fn lead(level: &Level, speed: f32, target: &AimTarget) -> Vec3 {
    let mut aimer = Aimer::new(0);
    // This mode aims at the very centre, even if a ledge hides the feet.
    aimer.set_mode(AimMode::Elfbot);
    let shot = aimer.aim(&LevelTracer::new(level, &[]), &Weapon::projectile(speed), MUZZLE, target, FRAME);
    assert!(shot.fire, "{shot:?}");
    crossing(shot.direction, target.centre.x)
}

fn elevation(shot: &Shot) -> f32 {
    shot.direction.z.asin().to_degrees()
}

#[test]
fn a_runner_is_led_by_the_three_four_five_triangle() {
    let at = lead(&field(&[]), 500.0, &runner(400.0, [0.0, 300.0, 0.0]));
    assert!(at.abs_diff_eq(Vec3::new(400.0, 300.0, 28.0), 0.01), "{at}");
}

#[test]
fn a_hitscan_shot_is_not_led() {
    assert_eq!(
        aim(&field(&[]), &[], &Weapon::hitscan(), &runner(400.0, [0.0, 300.0, 0.0])).direction,
        Vec3::X
    );
}

#[test]
fn a_target_that_outruns_the_shot_is_out_of_range() {
    let shot = aim(&field(&[]), &[], &Weapon::projectile(200.0), &runner(400.0, [300.0, 0.0, 0.0]));
    assert_eq!((shot.outcome, shot.direction), (Err(NoShot::OutOfRange), Vec3::X));
}

#[test]
fn a_falling_target_is_met_in_the_air_or_where_it_lands() {
    // It falls 400 in a second, to 300 above the muzzle.
    let mut target = runner(400.0, [0.0; 3]);
    target.centre.z = 728.0;
    assert_near(lead(&field(&[]), 500.0, &target).z, 328.0, 0.1);
    target.centre.z = 128.0;
    assert_near(lead(&field(&[]), 500.0, &target).z, 28.0, 0.1);
}

#[test]
fn a_jumper_is_met_at_the_top_of_its_jump() {
    // It rises 100 in half a second, and the shot takes as long.
    let speed = 2.0 * 400.0f32.hypot(100.0);
    assert_near(lead(&field(&[]), speed, &runner(400.0, [0.0, 0.0, 400.0])).z, 128.0, 0.1);
}

#[test]
fn a_wall_stops_a_runner_and_a_flyer() {
    let level = field(&[[[300.0, 116.0, 0.0], [500.0, 130.0, 200.0]]]);
    for gravity in [800.0, 0.0] {
        let mut target = runner(400.0, [0.0, 300.0, 0.0]);
        target.gravity = gravity;
        assert_near(lead(&level, 500.0, &target).y, 100.0, 1.0);
    }
}

#[test]
fn a_runner_slides_along_a_wall_that_it_meets_at_a_slant() {
    let at = lead(&field(&[wall(416.0, 200.0)]), 500.0, &runner(400.0, [100.0, 300.0, 0.0]));
    assert_near(at.y, 300.0, 1.0);
}

#[test]
fn a_runner_stops_at_a_ledge_or_falls_off_it() {
    let level = field(&[[[380.0, -100.0, 0.0], [420.0, 84.0, 60.0]]]);
    let mut target = runner(400.0, [0.0, 300.0, 0.0]);
    target.centre.z = 88.0;
    // Its box has floor under it until its centre is at 100.
    let at = lead(&level, 500.0, &target);
    assert_near(at.y, 100.0, 3.0);
    assert_near(at.z, 88.0, 0.1);
    target.stops_at_ledges = false;
    let at = lead(&level, 500.0, &target);
    assert_near(at.y, 300.0, 1.0);
    assert_near(at.z, 28.0, 0.1);
}

#[test]
fn a_runner_follows_stairs_and_ramps_up_and_down() {
    let steps = [1.0, 2.0, 3.0, 4.0].map(|step| [[384.0, 24.0 * step, 0.0], [416.0, 900.0, 16.0 * step]]);
    let mut ramp = Level::builder();
    let side = [(24.0, 0.0), (96.0, 64.0), (900.0, 64.0), (900.0, 0.0)];
    ramp.add(
        Shape::convex(side.into_iter().flat_map(|(y, z)| [[384.0, y, z], [416.0, y, z]])),
        Contents::Solid,
    );
    ramp.add_box([-900.0, -900.0, -16.0], [900.0, 900.0, 0.0]);
    for level in [field(&steps), ramp.build().unwrap()] {
        let at = lead(&level, Vec3::new(400.0, 300.0, 64.0).length(), &runner(400.0, [0.0, 300.0, 0.0]));
        assert!(at.abs_diff_eq(Vec3::new(400.0, 300.0, 92.0), 2.0), "{at}");
        let mut descending = runner(400.0, [0.0, -300.0, 0.0]);
        descending.centre += Vec3::new(0.0, 200.0, 64.0);
        let at = lead(&level, 400.0f32.hypot(100.0), &descending);
        assert!(at.abs_diff_eq(Vec3::new(400.0, -100.0, 28.0), 2.0), "{at}");
    }
}

#[test]
fn the_low_arc_is_preferred_and_the_high_one_clears_a_wall() {
    // On level ground, sin 2a = g d / v².
    let low = (800.0 * 500.0 / (700.0f32 * 700.0)).asin().to_degrees() / 2.0;
    let shot = aim(&field(&[]), &[], &grenade(), &enemy_at(500.0));
    assert_eq!(shot.outcome, Ok(ShotKind::Direct));
    assert_near(elevation(&shot), low, 0.01);

    let shot = aim(&field(&[wall(250.0, 200.0)]), &[], &grenade(), &enemy_at(500.0));
    assert_eq!(shot.outcome, Ok(ShotKind::HighArc));
    assert_near(elevation(&shot), 90.0 - low, 0.01);

    let shot = aim(&field(&[wall(250.0, 400.0)]), &[], &grenade(), &enemy_at(500.0));
    assert_eq!(blocker(&shot), Some(Struck::Level));
    assert_near(elevation(&shot), low, 0.01);
}

#[test]
fn the_height_ratio_limits_an_arc() {
    // The low arc to 500 rises 65, and the high one 241.
    let outcome = |walls: &[Corners], ratio| {
        let mut weapon = grenade();
        weapon.height_ratio = ratio;
        aim(&field(walls), &[], &weapon, &enemy_at(500.0)).outcome
    };
    assert_eq!(outcome(&[], 0.05), Err(NoShot::TooHigh));
    assert_eq!(outcome(&[wall(250.0, 200.0)], 0.5), Ok(ShotKind::HighArc));
    assert!(outcome(&[wall(250.0, 200.0)], 0.35).is_err());
}

#[test]
fn a_lob_reaches_as_far_as_physics_allows() {
    // It comes down to the muzzle's height at most v² / g = 612.5 away, and to the floor 639.9 away.
    let shot = aim(&field(&[]), &[], &grenade(), &AimTarget::new(ENEMY, [612.0, 0.0, 28.0], Vec3::ZERO));
    assert!(shot.fire);
    assert_near(elevation(&shot), (612.0f32 / 612.5).asin().to_degrees() / 2.0, 0.01);
    let [toes, beyond] = [654.0, 658.0].map(|x| aim(&field(&[]), &[], &grenade(), &enemy_at(x)));
    assert!(toes.fire);
    assert_eq!((beyond.outcome, beyond.direction), (Err(NoShot::OutOfRange), Vec3::X));
}

#[test]
fn a_projectile_lands_in_the_same_place_at_any_frame_rate() {
    let (level, direction) = (field(&[]), Vec3::new(0.6, 0.0, 0.8));
    let seconds = (560.0 + (560.0f32 * 560.0 + 2.0 * 800.0 * 28.0).sqrt()) / 800.0;
    let landings = [0.001, FRAME, 0.05, 0.37, 1e9].map(|frame| {
        fly(&level, &[], Projectile::new(&grenade(), MUZZLE, direction, UpAxis::Z), frame).unwrap()
    });
    for landing in landings {
        assert_near(landing.position.x, 420.0 * seconds, 0.03);
        assert_near(landing.position.x, landings[0].position.x, 0.001);
        assert_near(landing.seconds, seconds, 1e-3);
        assert_eq!((landing.struck, landing.normal), (Struck::Level, Vec3::Z));
    }
}

#[test]
fn a_projectile_follows_its_parabola_until_its_lifetime_ends() {
    let (level, mut weapon) = (field(&[]), grenade());
    weapon.lifetime = 1.0;
    let mut projectile = Projectile::new(&weapon, MUZZLE, Vec3::new(3.0, 0.0, 4.0), UpAxis::Z);
    for is_spent in [false, true, true] {
        assert_eq!(projectile.step(&LevelTracer::new(&level, &[]), 0.7), None);
        assert_eq!(projectile.is_spent(), is_spent);
    }
    assert!(projectile.position().abs_diff_eq(Vec3::new(420.0, 0.0, 188.0), 1e-3));
    assert!(projectile.velocity().abs_diff_eq(Vec3::new(420.0, 0.0, -240.0), 1e-3));
}

#[test]
fn a_projectile_meets_a_box_that_crosses_its_path_within_one_frame() {
    let mut crosser = Hitbox::new(BYSTANDER, [516.0, -500.0, 28.0], HALF_SIZE);
    crosser.velocity = Vec3::Y * 1000.0;
    let projectile = Projectile::new(&Weapon::projectile(1000.0), MUZZLE, Vec3::X, UpAxis::Z);
    let impact = fly(&field(&[]), &[crosser], projectile, 1.0).unwrap();
    assert_eq!((impact.struck, impact.seconds, impact.normal), (Struck::Thing(BYSTANDER), 0.5, Vec3::NEG_X));
}

#[test]
fn a_hitscan_shot_flies_its_whole_range_at_once() {
    let (level, mut weapon) = (field(&[wall(300.0, 100.0)]), Weapon::hitscan());
    for (range, hit) in [(299.0, None), (301.0, Some(300.0)), (f32::INFINITY, Some(300.0))] {
        weapon.range = range;
        let mut shot = Projectile::new(&weapon, MUZZLE, Vec3::X, UpAxis::Z);
        assert_eq!(
            shot.step(&LevelTracer::new(&level, &[]), 0.0).map(|impact| impact.position.x.round()),
            hit
        );
        assert!(shot.is_spent());
    }
}
