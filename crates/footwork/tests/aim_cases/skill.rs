//! Error, reaction time and turn speed.

use footwork::{Skill, UpAxis};

use super::*;

fn shooter(seed: u64, error: f32, reaction_time: f32, turn_speed: f32) -> Aimer {
    let (mut aimer, mut skill) = (Aimer::new(seed), Skill::default());
    (skill.error, skill.reaction_time, skill.turn_speed) = (error, reaction_time, turn_speed);
    aimer.set_skill(skill);
    aimer
}

/// Every frame of aiming along X for a time.
fn watch(aimer: &mut Aimer, level: &Level, others: &[Hitbox], seconds: f32, rate: f32) -> Vec<Shot> {
    let tracer = LevelTracer::new(level, others);
    let frames = 0..(seconds * rate).round() as usize;
    frames.map(|_| aimer.aim(&tracer, &Weapon::hitscan(), MUZZLE, &enemy_at(500.0), 1.0 / rate)).collect()
}

fn degrees_off(shot: &Shot) -> f32 {
    shot.facing.cross(shot.direction).length().atan2(shot.facing.dot(shot.direction)).to_degrees()
}

#[test]
fn it_waits_then_turns_then_fires_at_any_frame_rate() {
    for rate in [10.0, 60.0, 250.0] {
        for (facing, degrees) in [(Vec3::Y, 90.0), (Vec3::NEG_X, 180.0)] {
            let mut aimer = shooter(0, 0.0, 0.25, 90.0);
            aimer.set_facing(facing);
            let shots = watch(&mut aimer, &field(&[]), &[], 3.0, rate);
            assert_near(degrees_off(&shots[rate as usize - 1]), degrees - 0.75 * 90.0, 0.02);
            assert!(shots.iter().all(|shot| shot.facing.z.abs() < 1e-4));
            let first = shots.iter().position(|shot| shot.fire).unwrap();
            assert_near((first + 1) as f32 / rate, 0.25 + degrees / 90.0, 1.01 / rate);
        }
    }
}

#[test]
fn it_reacts_afresh_after_long_cover_but_not_after_a_flicker() {
    let (open, covered) = (field(&[]), field(&[wall(250.0, 200.0)]));
    let mut aimer = shooter(0, 0.0, 0.5, f32::INFINITY);
    let frames_until_fire =
        |aimer: &mut Aimer| watch(aimer, &open, &[], 1.0, 64.0).iter().position(|shot| shot.fire);
    assert_eq!(frames_until_fire(&mut aimer), Some(31));
    for (hidden_seconds, frames) in [(2.0 / 64.0, 1), (2.0, 31)] {
        assert!(watch(&mut aimer, &covered, &[], hidden_seconds, 64.0).iter().all(|shot| !shot.fire));
        assert_eq!(frames_until_fire(&mut aimer), Some(frames));
    }
    aimer.forget_target();
    assert_eq!(frames_until_fire(&mut aimer), Some(31));
}

#[test]
fn the_error_fills_its_cone_and_depends_on_seed_and_time_alone() {
    let play = |seed, rate| watch(&mut shooter(seed, 3.0, 0.0, f32::INFINITY), &field(&[]), &[], 100.0, rate);
    let (slow, fast) = (play(7, 10.0), play(7, 50.0));
    for (slow, fast) in slow.iter().zip(fast.iter().skip(4).step_by(5)) {
        assert!(slow.facing.abs_diff_eq(fast.facing, 1e-5) && slow.fire && fast.fire);
    }
    assert_near(fast.iter().map(degrees_off).fold(0.0, f32::max), 2.95, 0.051);
    let mean = fast.iter().map(|shot| shot.facing).sum::<Vec3>().normalize();
    assert!(mean.angle_between(Vec3::X).to_degrees() < 0.4);
    assert_ne!(play(8, 10.0), slow);
}

#[test]
fn an_error_never_sends_a_shot_into_an_ally() {
    let (level, ally) = (field(&[]), [ally_at([250.0, 26.0, 28.0])]);
    let shots = watch(&mut shooter(3, 6.0, 0.0, f32::INFINITY), &level, &ally, 30.0, 20.0);
    for shot in &shots {
        let ray = Projectile::new(&Weapon::hitscan(), MUZZLE, shot.facing, UpAxis::Z);
        let hits_ally = fly(&level, &ally, ray, FRAME).is_some_and(|impact| impact.struck != Struck::Level);
        assert_eq!(shot.fire, !hits_ally);
    }
    assert!(shots.iter().any(|shot| shot.fire) && shots.iter().any(|shot| !shot.fire));
}
