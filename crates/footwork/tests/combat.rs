//! The simulator's health, blows, shots, items and respawning.

use footwork::{Body, Item, Level, Nav, Profile, Sim, SimEvent, ThingId, Vec3, Weapon};

const FRAME: f32 = 1.0 / 60.0;
const A: ThingId = ThingId(0);
const B: ThingId = ThingId(1);
const C: ThingId = ThingId(2);

fn at(x: f32, y: f32) -> Vec3 {
    Vec3::new(x, y, 24.25)
}

/// A floor with a thin wall along y = 100, and an actor at each place.
fn yard(places: &[Vec3]) -> (Nav, Sim) {
    let mut level = Level::builder();
    level.add_box([-999.0, -999.0, -16.0], [999.0, 999.0, 0.0]);
    level.add_box([-999.0, 100.0, 0.0], [999.0, 102.0, 200.0]);
    let nav = Nav::compile(&level.build().unwrap(), &Profile::quake3()).unwrap();
    let mut sim = Sim::new(nav.level());
    places.iter().for_each(|&place| _ = sim.add(&nav, Body::at(place)));
    (nav, sim)
}

fn run(sim: &mut Sim, frames: u32) {
    (0..frames).for_each(|_| sim.step(FRAME));
}

fn healths(sim: &Sim) -> Vec<f32> {
    sim.actors().iter().map(|actor| actor.body.health.round()).collect()
}

#[test]
fn a_blow_lands_within_reach_and_not_through_a_wall() {
    let (_, mut sim) = yard(&[at(0.0, 80.0), at(50.0, 80.0), at(0.0, 120.0)]);
    assert!(!sim.melee(A, B, 19.0, 10.0) && !sim.melee(A, C, 21.0, 10.0));
    assert!(sim.melee(A, B, 21.0, 10.0));
    assert!(!sim.hurt(B, f32::NAN, None) && !sim.hurt(B, -5.0, None) && !sim.hurt(ThingId(9), 5.0, None));
    assert_eq!(healths(&sim), [100.0, 90.0, 100.0]);
}

#[test]
fn a_hitscan_shot_kills_the_first_in_line_at_once() {
    let (_, mut sim) = yard(&[at(0.0, 0.0), at(500.0, 0.0), at(600.0, 0.0)]);
    sim.fire(A, &Weapon::hitscan(), 150.0, at(0.0, 0.0), Vec3::X);
    sim.step(FRAME);
    assert_eq!(healths(&sim), [100.0, 0.0, 100.0]);
    assert!(matches!(sim.events().last(), Some(&SimEvent::Died { victim: B, killer: Some(A), .. })));
    run(&mut sim, 60);
    assert_eq!((sim.score(A).unwrap().kills, sim.score(B).unwrap().deaths), (1, 1));
    assert!(sim.world().thing(B).is_none() && sim.events().is_empty());
}

#[test]
fn a_rocket_takes_time_survives_a_save_and_its_blast_stops_at_walls() {
    let (nav, mut sim) = yard(&[at(0.0, 50.0), at(515.0, 50.0), at(500.0, -15.0), at(500.0, 120.0)]);
    let mut launcher = Weapon::projectile(500.0);
    launcher.blast_radius = 100.0;
    sim.fire(A, &launcher, 80.0, at(0.0, 50.0), Vec3::X);
    run(&mut sim, 30);
    let mut restored = Sim::from_bytes(&[nav], &sim.to_bytes()).unwrap();
    for sim in [&mut sim, &mut restored] {
        assert!(sim.projectiles().next().unwrap().1.position().distance(at(250.0, 50.0)) < 0.1);
        run(sim, 35);
        assert_eq!((healths(sim), sim.projectiles().count()), (vec![100.0, 20.0, 60.0, 100.0], 0));
    }
    assert_eq!(sim.to_bytes(), restored.to_bytes());
}

#[test]
fn killing_an_ally_or_oneself_does_not_score() {
    let (_, mut sim) = yard(&[at(0.0, 0.0), at(100.0, 0.0)]);
    [A, B].into_iter().for_each(|id| sim.actor_mut(id).unwrap().team = 3);
    assert!(sim.hurt(B, 100.0, Some(A)) && sim.hurt(A, 100.0, Some(A)));
    assert_eq!((sim.score(A).unwrap().kills, sim.score(A).unwrap().deaths), (0, 1));
}

#[test]
fn the_dead_come_back_farthest_from_the_living() {
    let (_, mut sim) = yard(&[at(0.0, 0.0), at(100.0, 0.0)]);
    sim.set_respawn(B, 1.0, &[at(0.0, 0.0), at(-700.0, 0.0), at(300.0, 0.0)]);
    sim.hurt(B, 100.0, None);
    run(&mut sim, 58);
    assert_eq!(healths(&sim), [100.0, 0.0]);
    run(&mut sim, 4);
    assert_eq!((healths(&sim), sim.actor(B).unwrap().body.position.x), (vec![100.0, 100.0], -700.0));
}

#[test]
fn an_item_heals_up_to_full_health_and_comes_back() {
    let (_, mut sim) = yard(&[at(0.0, 0.0)]);
    let mut kit = Item::new("kit", at(20.0, 0.0), 10.0);
    (kit.health, kit.respawn_seconds) = (25.0, 1.0);
    sim.add_item(kit);
    sim.hurt(A, 40.0, None);
    run(&mut sim, 50);
    assert_eq!(healths(&sim), [85.0]);
    run(&mut sim, 20);
    assert_eq!((healths(&sim), sim.score(A).unwrap().items), (vec![100.0], 2));
}
