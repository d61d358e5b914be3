//! Kicking props, and the world's grid that finds them.

use footwork::{Body, Level, MoveStatus, Nav, Profile, Sim, Thing, ThingId, UpAxis, Vec3};

use crate::stage::*;

fn barrel(centre: Vec3, half_size: f32) -> Thing {
    let mut barrel = Thing::prop(centre - half_size, centre + half_size);
    barrel.mass = Some(5.0);
    barrel
}

fn kicked(game: &mut Game, force: f32, also: Option<ThingId>) -> Vec<ThingId> {
    game.agent.kick_obstacles(&game.world, &game.body, force, also);
    let intent = game.agent.update(&mut game.router, &game.world, &game.body, FRAME);
    assert_eq!(intent.kick, !game.agent.kicks().is_empty());
    game.agent.kicks().iter().map(|kick| kick.thing).collect()
}

#[test]
fn a_kick_reaches_pushable_props_just_ahead_and_the_one_named() {
    let mut game = Game::new(&hall().nav(), WEST);
    // The box reaches from 15 - 32 + 8 behind to 15 + 32 + 8 ahead, and 15 + 8 aside.
    for (id, (x, y)) in
        (0..).zip([(58.0, 0.0), (60.0, 0.0), (32.0, 26.0), (32.0, 28.0), (-24.0, 0.0), (0.0, 300.0)])
    {
        game.world.set_thing(ThingId(id), barrel(WEST + Vec3::new(x, y, 0.0), 4.0));
    }
    game.world.set_thing(ENEMY, crate_at(WEST.x + 50.0, WEST.y));
    game.put_player(OTHER, WEST + Vec3::X * 40.0);
    assert_eq!(kicked(&mut game, 60.0, Some(ThingId(5))), [0, 2, 5].map(ThingId));
    game.step();
    assert!(game.agent.kicks().is_empty());
}

#[test]
fn an_impulse_is_force_times_mass_away_and_up_and_a_little_aside() {
    let mut game = Game::new(&hall().nav(), WEST);
    game.world.set_thing(OTHER, barrel(WEST + Vec3::X * 40.0, 8.0));
    let (mut least, mut most) = (0.0_f32, 0.0_f32);
    for _ in 0..100 {
        kicked(&mut game, 60.0, None);
        let direction = game.agent.kicks()[0].impulse / (60.0 * 5.0);
        assert!(direction.with_y(0.0).distance(Vec3::new(1.0, 0.0, 0.5)) < 1e-4);
        (least, most) = (least.min(direction.y), most.max(direction.y));
    }
    assert!((-0.5..-0.4).contains(&least) && (0.4..0.5).contains(&most));
}

#[test]
fn walking_into_a_prop_kicks_it_out_of_the_way() {
    let nav = corridor().nav();
    let mut sim = Sim::new(nav.level());
    let (runner, start) = (sim.add(&nav, Body::at(WEST)), Vec3::new(0.0, 100.0, 20.5));
    let prop = sim.add_prop(barrel(start, 20.0));
    assert!(sim.move_to(runner, on(100.0, 100.0, 0.0)));
    let mut impulses = Vec::new();
    for _ in 0..360 {
        sim.step(FRAME);
        impulses.extend(sim.actors()[0].agent.kicks().iter().map(|kick| kick.impulse));
    }
    assert_near(impulses[0].z, 4096.0 * 5.0 * 0.5, 1.0);
    assert!(sim.world().thing(prop).unwrap().position.x > 100.0);
    assert_eq!(sim.actors()[0].agent.status(), MoveStatus::Done);
}

#[test]
fn the_worlds_grid_finds_what_brute_force_does() {
    for (up, profile, unit) in [(UpAxis::Z, Profile::quake3(), 1.0), (UpAxis::Y, Profile::humanoid(), 0.02)] {
        let level = Level::builder_with_up(up).add_box([-1.0; 3], [1.0; 3]).build().unwrap();
        let mut game = Game::new(&Nav::without_areas(&level, &profile).unwrap(), Vec3::ZERO);
        let (mut random, mut found) = (fastrand::Rng::with_seed(3), 0);
        let extent =
            if up == UpAxis::Z { Vec3::new(500.0, 500.0, 30.0) } else { Vec3::new(500.0, 30.0, 500.0) }
                * unit;
        let spot =
            |random: &mut fastrand::Rng| Vec3::from([(); 3].map(|()| between(random, -1.0, 1.0))) * extent;
        // The reach of a kick, measured with a single speck, for which no grid is needed.
        let reaches = |game: &mut Game, point: Vec3| {
            game.world.set_thing(OTHER, barrel(point, 0.0));
            !kicked(game, 1.0, None).is_empty()
        };
        let inside = Vec3::X * 32.0 * unit;
        let [least, most] = [-1.0, 1.0].map(|sign| {
            Vec3::from(Vec3::AXES.map(|axis| {
                let step = |far: f32, halving: i32| {
                    let next = far + 128.0 * unit * 0.5_f32.powi(halving);
                    if reaches(&mut game, inside + axis * sign * next) { next } else { far }
                };
                inside.dot(axis) + sign * (0..20).fold(0.0, step)
            }))
        });
        for round in 0..3000 {
            for _ in 0..4 {
                let id = ThingId(random.u64(..300));
                match (random.u8(..10), game.world.thing(id).copied()) {
                    (0, _) => _ = game.world.remove_thing(id),
                    (1..8, Some(mut thing)) => {
                        thing.position += spot(&mut random) * 0.05;
                        game.world.set_thing(id, thing);
                    }
                    _ => {
                        let half_size = between(&mut random, 1.0, if round % 40 == 0 { 300.0 } else { 20.0 });
                        game.world.set_thing(id, barrel(spot(&mut random), half_size * unit));
                    }
                }
            }
            game.body.position = spot(&mut random);
            let (least, most) = (least + game.body.position, most + game.body.position);
            let touching = game.world.things().filter(|(_, thing)| {
                (thing.position + thing.min).cmple(most).all()
                    && (thing.position + thing.max).cmpge(least).all()
            });
            let expected: Vec<ThingId> = touching.map(|(id, _)| id).collect();
            assert_eq!(kicked(&mut game, 1.0, None), expected, "round {round}");
            found += expected.len();
        }
        assert!(found > 2000, "only {found} were in reach");
    }
}
