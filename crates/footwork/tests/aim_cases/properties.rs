//! What holds in any scene.

use fastrand::Rng;
use footwork::{AimMode, ShotKind, Skill, UpAxis};

use super::*;

fn within(rng: &mut Rng, min: [f32; 3], max: [f32; 3]) -> Vec3 {
    Vec3::from(min) + (Vec3::from(max) - Vec3::from(min)) * Vec3::new(rng.f32(), rng.f32(), rng.f32())
}

/// Clutter, a bystander and a target that drifts above the floor, beyond the clutter.
struct Duel {
    level: Level,
    weapon: Weapon,
    muzzle: Vec3,
    target: AimTarget,
    hitboxes: [Hitbox; 2],
}

impl Duel {
    fn new(seed: u64, up: UpAxis, scale: f32) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let place = |v: Vec3| scale * if up == UpAxis::Y { Vec3::new(v.x, v.z, -v.y) } else { v };
        let mut builder = Level::builder_with_up(up);
        builder.add_box(place(Vec3::new(-3000.0, -3000.0, -16.0)), place(Vec3::new(3000.0, 3000.0, 0.0)));
        for _ in 0..12 {
            let corner = within(rng, [60.0, -100.0, -20.0], [300.0, 80.0, 120.0]);
            builder.add_box(place(corner), place(corner + within(rng, [2.0; 3], [30.0, 70.0, 70.0])));
        }
        let mut weapon = [Weapon::hitscan(), Weapon::projectile(900.0), grenade()][rng.usize(..3)];
        weapon.radius = f32::from(rng.u8(..2)) * 3.0 * scale;
        (weapon.speed, weapon.gravity) = (weapon.speed * scale, weapon.gravity * scale);
        let half_size = place(HALF_SIZE).abs();
        let mut target =
            AimTarget::new(ENEMY, place(within(rng, [380.0, -50.0, 30.0], [480.0, 50.0, 90.0])), half_size);
        target.velocity = place(within(rng, [0.0, -100.0, 0.0], [50.0, 100.0, 20.0]));
        let mut ally =
            Hitbox::new(BYSTANDER, place(within(rng, [100.0, -90.0, 28.0], [300.0, 90.0, 28.0])), half_size);
        (ally.ally, ally.velocity) = (true, place(within(rng, [0.0, -100.0, 0.0], [0.0, 100.0, 0.0])));
        Self {
            level: builder.build().unwrap(),
            weapon,
            muzzle: place(MUZZLE),
            target,
            hitboxes: [hitbox_of(&target), ally],
        }
    }

    fn aim(&self, aimer: &mut Aimer) -> Shot {
        aimer.aim(
            &LevelTracer::new(&self.level, &self.hitboxes),
            &self.weapon,
            self.muzzle,
            &self.target,
            FRAME,
        )
    }
}

#[test]
fn every_shot_that_is_fired_hits_when_it_was_said_to() {
    let mut kinds = Vec::new();
    for seed in 0..1500 {
        let (up, scale) = if seed % 2 == 0 { (UpAxis::Z, 1.0) } else { (UpAxis::Y, 0.03) };
        let (duel, mut aimer) = (Duel::new(seed, up, scale), Aimer::new(seed));
        aimer.set_mode(if seed % 5 == 0 { AimMode::Elfbot } else { AimMode::Exposed });
        let shot = duel.aim(&mut aimer);
        kinds.push(shot.outcome.ok());
        if shot.fire {
            let projectile = Projectile::new(&duel.weapon, duel.muzzle, shot.facing, up);
            let impact = fly(&duel.level, &duel.hitboxes, projectile, [0.008, 0.05, 0.3][seed as usize % 3]);
            assert_eq!(impact.map(|impact| impact.struck), Some(Struck::Thing(ENEMY)), "seed {seed}");
            assert_near(impact.unwrap().seconds, shot.seconds, 0.005);
        }
    }
    for kind in [None, Some(ShotKind::Direct), Some(ShotKind::HighArc)] {
        assert!(kinds.iter().filter(|&&found| found == kind).count() > 30, "too few of {kind:?}");
    }
}

#[test]
fn neither_the_units_nor_the_seed_change_a_shot() {
    for seed in 0..300 {
        let large = Duel::new(seed, UpAxis::Z, 1.0).aim(&mut Aimer::new(1));
        let small = Duel::new(seed, UpAxis::Z, 1.0 / 32.0).aim(&mut Aimer::new(2));
        assert_eq!(
            (large.outcome.ok(), large.direction),
            (small.outcome.ok(), small.direction),
            "seed {seed}"
        );
    }
}

#[test]
fn a_game_with_y_up_gets_the_same_shots() {
    for seed in 0..300 {
        let [z_up, y_up] = [UpAxis::Z, UpAxis::Y].map(|up| Duel::new(seed, up, 1.0).aim(&mut Aimer::new(0)));
        let turned = Vec3::new(y_up.direction.x, -y_up.direction.z, y_up.direction.y);
        assert_eq!(z_up.outcome.ok(), y_up.outcome.ok(), "seed {seed}");
        assert!(z_up.direction.abs_diff_eq(turned, 1e-3), "seed {seed}: {z_up:?}, {y_up:?}");
    }
}

#[test]
fn the_record_of_tested_shots_never_moves_once_warm() {
    let mut aimer = Aimer::new(0);
    aim_with_blast(0, &mut aimer);
    let address = aimer.tested_shots().as_ptr();
    let most = (1..300).map(|seed| aim_with_blast(seed, &mut aimer)).max();
    assert!(most > Some(128) && aimer.tested_shots().as_ptr() == address);

    fn aim_with_blast(seed: u64, aimer: &mut Aimer) -> usize {
        let mut duel = Duel::new(seed, UpAxis::Z, 1.0);
        duel.weapon.blast_radius = 900.0;
        duel.aim(aimer);
        aimer.tested_shots().len()
    }
}

#[test]
fn any_numbers_give_unit_directions_and_no_shot_unless_they_are_finite() {
    let odd = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, 1e18, 1e9, 1e-20, 1e-44, 0.0, -1.0];
    let mut aimer = Aimer::new(0);
    for seed in 0..3000 {
        let (mut duel, mut rng, mut skill) =
            (Duel::new(seed % 30, UpAxis::Z, 1.0), Rng::with_seed(seed), Skill::default());
        let (mut seconds, Duel { weapon, muzzle, target, hitboxes: [_, ally], .. }) = (FRAME, &mut duel);
        (target.gravity, weapon.blast_radius) = (800.0, 100.0);
        let numbers = [
            &mut seconds,
            &mut muzzle.x,
            &mut ally.centre.y,
            &mut ally.velocity.x,
            &mut skill.error,
            &mut skill.reaction_time,
            &mut skill.turn_speed,
            &mut weapon.speed,
            &mut weapon.gravity,
            &mut weapon.radius,
            &mut weapon.range,
            &mut weapon.lifetime,
            &mut weapon.height_ratio,
            &mut weapon.blast_radius,
            &mut target.centre.z,
            &mut target.half_size.x,
            &mut target.half_size.z,
            &mut target.velocity.y,
            &mut target.gravity,
        ];
        numbers
            .into_iter()
            .filter_map(|number| (rng.u8(..8) == 0).then(|| (number, odd[rng.usize(..odd.len())])))
            .for_each(|(number, value)| *number = value);
        aimer.set_skill(skill);
        let tracer = LevelTracer::new(&duel.level, &duel.hitboxes);
        let shot = aimer.aim(&tracer, &duel.weapon, duel.muzzle, &duel.target, seconds);
        assert!(shot.direction.is_normalized() && shot.facing.is_normalized(), "seed {seed}: {shot:?}");
        if !(duel.muzzle + duel.target.centre + duel.target.velocity + duel.weapon.radius).is_finite() {
            assert!(!shot.fire && shot.outcome.is_err(), "seed {seed}");
        }
        let mut projectile = Projectile::new(&duel.weapon, duel.muzzle, shot.facing, UpAxis::Z);
        for seconds in [seconds, f32::MAX] {
            projectile.step(&tracer, seconds);
        }
        assert!(projectile.is_spent(), "seed {seed}");
    }
}
