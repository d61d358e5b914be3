//! Links that are proven with a game's own movement.

use footwork::{
    CompileOptions, Contents, Level, LinkKind, Movement, Nav, Opener, Physics, Profile, Router, TravelFlags,
    Vec3, World,
};

use crate::harness::*;

const WEST: Vec3 = Vec3::new(-400.0, 0.0, ORIGIN);
const EAST: Vec3 = Vec3::new(600.0, 0.0, ORIGIN);

/// A game whose jump is not the profile's. It knows only the solids of `level`.
fn jumper(level: &Level, jump_speed: f32) -> Movement {
    let physics = Physics::new(level, &quake3_with(|profile| profile.jump_speed = jump_speed)).unwrap();
    Movement::new(&format!("jumps at {jump_speed}"), move |body, intent, seconds| {
        physics.step(body, intent, &mut World::new(physics.level()), seconds);
    })
}

fn with(movement: &Movement) -> CompileOptions<'_> {
    CompileOptions::default().movement(movement)
}

fn compiled(level: &Level, movement: &Movement) -> Nav {
    Nav::compile_with(level, &Profile::quake3(), with(movement)).unwrap()
}

fn crosses(nav: &Nav) -> bool {
    Router::new(nav).route(WEST, EAST, TravelFlags::ALL).is_ok()
}

fn gap(share: f32) -> Level {
    platforms((JUMP_GAP * share) as i32).build().unwrap()
}

#[test]
fn a_weaker_mover_gets_only_the_jumps_that_it_can_make() {
    let wide = gap(0.8);
    assert!(crosses(&Nav::compile(&wide, &Profile::quake3()).unwrap()));
    assert!(!crosses(&compiled(&wide, &jumper(&wide, 150.0))));
    let narrow = gap(0.52);
    let game = arrives(&compiled(&narrow, &jumper(&narrow, 150.0)), WEST, EAST);
    let highest = game.track().map(|position| position.z - ORIGIN).fold(0.0, f32::max);
    assert_near(highest, 150.0 * 150.0 / 1600.0, 1.0);
}

#[test]
fn a_stronger_mover_gets_a_jump_that_the_profile_misses_and_its_agents_take_it() {
    let level = gap(1.07);
    assert!(!crosses(&Nav::compile(&level, &Profile::quake3()).unwrap()));
    let game = arrives(&compiled(&level, &jumper(&level, 330.0)), WEST, EAST);
    assert!(game.took(LinkKind::Jump));
}

#[test]
fn lifts_doors_and_teleporters_work_though_the_movement_knows_nothing_of_them() {
    let mut level = Level::builder();
    level.floor([-512, 0], [-64, 64], 0).block([0, 400], [-64, 64], [-16, 200]).floor(
        [2000, 2400],
        [-64, 64],
        0,
    );
    let solids = level.build().unwrap();
    level.add_lift(cuboid([-100, 0], [-64, 64], [0, 8]), 192.0, 200.0);
    let door = level.add_door(cuboid([200, 208], [-256, 256], [200, 328]), [0.0, 0.0, 128.0], 200.0, 3.0);
    level.add_opener(door, Opener::Approach(60.0), 0.0);
    level.add_teleporter(cuboid([340, 360], [-64, 64], [200, 264]), on(2100.0, 0.0, 1.0), [0.0; 3]);
    let game =
        arrives(&compiled(&level.build().unwrap(), &jumper(&solids, 200.0)), WEST, on(2300.0, 0.0, 0.0));
    assert!(game.took(LinkKind::Lift) && game.took(LinkKind::Teleport));
}

#[test]
fn a_file_is_never_proven_with_other_physics_unasked() {
    let level = gap(0.8);
    let (weak, strong) = (jumper(&level, 150.0), jumper(&level, 300.0));
    let bytes = compiled(&level, &weak).to_bytes();
    let stored = fixture("movement-v2.nav", 2, || bytes.clone());
    for bytes in [&bytes, &stored] {
        let refusal = Nav::from_bytes(bytes).map(drop).unwrap_err().to_string();
        assert!(refusal.contains("own movement, \"jumps at 150\""), "{refusal}");
        assert!(!crosses(&Nav::from_bytes_with(bytes, with(&weak)).unwrap()));
        assert!(crosses(&Nav::from_bytes_with(bytes, with(&strong)).unwrap()));
    }
    let same_name = Movement::new(weak.name(), |_, _, _| panic!("a fresh file needs no proofs"));
    assert!(Nav::from_bytes_with(&bytes, with(&same_name)).unwrap().to_bytes() == bytes);

    let plain = Nav::compile(&level, &Profile::quake3()).unwrap().to_bytes();
    assert!(!crosses(&Nav::from_bytes_with(&plain, with(&weak)).unwrap()));
}

#[test]
fn recompiling_keeps_the_movement_or_takes_another() {
    let level = gap(0.8);
    let nav = compiled(&level, &jumper(&level, 150.0));
    assert!(!crosses(&nav.recompile(&level).unwrap()));
    assert!(crosses(&nav.recompile_with(&level, with(&jumper(&level, 300.0))).unwrap()));

    let mut edit = level.edit();
    edit.add(cuboid([70, 130], [-256, 256], [-16, 0]), Contents::Solid);
    let bridged = edit.build().unwrap();
    let movement = jumper(&bridged, 150.0);
    let again = nav.recompile_with(&bridged, with(&movement)).unwrap();
    assert_eq!(again.links().len(), compiled(&bridged, &movement).links().len());
    arrives(&again, WEST, EAST);
}

#[test]
fn a_bad_name_is_refused_and_a_step_that_makes_no_sense_proves_nothing() {
    let level = gap(0.4);
    for name in ["", "a\"b", "two\nlines", &"x".repeat(65)] {
        let result = Nav::compile_with(&level, &Profile::quake3(), with(&Movement::new(name, |_, _, _| {})));
        assert!(result.map(drop).unwrap_err().to_string().contains("a movement's name"));
    }
    assert!(!crosses(&compiled(&level, &Movement::new("lost", |body, _, _| body.position = Vec3::NAN))));
    assert!(!crosses(&compiled(&level, &Movement::new("still", |_, _, _| {}))));
}
