//! Many agents at once: passing, taking turns, threads, saving, and memory.

use footwork::{Body, Contents, Level, LevelBuilder, LinkKind, Nav, Profile, Sim, ThingId, Vec3};

use crate::harness::*;

/// Sends each body to its goal, and plays until all are done. None may fall, or overlap another.
#[track_caller]
fn all_finish(nav: &Nav, trips: &[(Vec3, Vec3)], limit: f32, frame: f32) -> Sim {
    let mut sim = Sim::new(nav.level());
    let ids: Vec<ThingId> = trips.iter().map(|trip| sim.add(nav, Body::at(trip.0))).collect();
    for (&id, trip) in ids.iter().zip(trips) {
        assert!(sim.move_to(id, trip.1));
    }
    while sim.actors().iter().any(|actor| !actor.agent.flags().done) {
        sim.step(frame);
        let left: Vec<_> = sim.actors().iter().filter(|actor| !actor.agent.flags().done).collect();
        let story =
            || left.iter().map(|actor| (actor.body.position, actor.agent.status())).collect::<Vec<_>>();
        assert!(sim.seconds() < f64::from(limit), "unfinished at {} Hz: {:?}", 1.0 / frame, story());
        for (index, actor) in sim.actors().iter().enumerate() {
            assert_eq!(actor.body.health, 100.0, "harmed at {}", actor.body.position);
            for other in &sim.actors()[..index] {
                let apart = (other.body.position - actor.body.position).abs();
                assert!(
                    apart.x.max(apart.y) >= 29.9 || apart.z >= 39.9,
                    "two overlap at {}",
                    actor.body.position
                );
            }
        }
    }
    for (actor, trip) in sim.actors().iter().zip(trips) {
        assert!(
            actor.body.position.distance(trip.1) < 48.0,
            "stopped at {}, not {}",
            actor.body.position,
            trip.1
        );
    }
    sim
}

const FRAMES: [f32; 3] = [1.0 / 20.0, 1.0 / 35.0, 1.0 / 60.0];

#[test]
fn ten_against_ten_cross_a_narrow_bridge_without_rails() {
    let mut level = platforms(800);
    level.floor([0, 800], [-48, 48], 0);
    let nav = level.nav_for(&quake3_with(|profile| profile.jump_speed = 0.0));
    let spot = |index: i32, x: f32| {
        on(x + x.signum() * (index / 5) as f32 * 80.0, (index % 5 - 2) as f32 * 80.0, 0.0)
    };
    let trips = (0..10).flat_map(|i| [(spot(i, -100.0), spot(i, 1100.0)), (spot(i, 900.0), spot(i, -300.0))]);
    let trips: Vec<_> = trips.collect();
    for frame in FRAMES {
        all_finish(&nav, &trips, 40.0, frame);
    }
}

#[test]
fn exactly_symmetric_swaps_finish() {
    let nav = Level::builder().room([-600, 600], [-600, 600]).nav();
    for count in [2, 4, 16] {
        let across = |index: u32| {
            let (y, x) = (index as f32 * std::f32::consts::TAU / count as f32).sin_cos();
            (on(x * 400.0, y * 400.0, 0.0), on(x * -400.0, y * -400.0, 0.0))
        };
        for frame in FRAMES {
            // Alone, each would take 2.5 s.
            all_finish(
                &nav,
                &(0..count).map(across).collect::<Vec<_>>(),
                if count < 16 { 4.0 } else { 12.0 },
                frame,
            );
        }
    }
}

/// A corridor 40 wide and 1,200 long, with a bay 48 wide in one side.
fn corridor(bay: i32) -> Nav {
    let mut level = Level::builder();
    level.room([0, 1200], [0, 100]).block([0, bay], [40, 100], [0, 512]).block(
        [bay + 48, 1200],
        [40, 100],
        [0, 512],
    );
    level.nav_for(&quake3_with(|profile| profile.jump_speed = 0.0))
}

#[test]
fn two_pass_in_a_one_wide_corridor_by_its_bay() {
    let (west, east) = (on(50.0, 20.0, 0.0), on(1150.0, 20.0, 0.0));
    for bay in [200, 576, 900] {
        for trips in [[(west, east), (east, west)], [(east, west), (west, east)]] {
            for frame in FRAMES {
                all_finish(&corridor(bay), &trips, 25.0, frame);
            }
        }
    }
}

#[test]
fn three_up_and_three_down_a_ladder_take_turns() {
    let mut level = Level::builder();
    level.room([-500, 500], [-300, 300]).block([0, 500], [-300, 300], [0, 300]);
    level.add(cuboid([-8, 0], [-16, 16], [0, 300]), Contents::Ladder);
    let nav = level
        .nav_for(&quake3_with(|profile| (profile.safe_fall, profile.fall_cost) = (100.0, f32::INFINITY)));
    let trips = [-100.0, 0.0, 100.0]
        .map(|y| [(on(-200.0, y, 0.0), on(400.0, y, 300.0)), (on(200.0, y, 300.0), on(-400.0, y, 0.0))]);
    assert!(
        trips.as_flattened().iter().all(|trip| kinds(&route(&nav, trip.0, trip.1)) == [LinkKind::Ladder])
    );
    for frame in FRAMES {
        all_finish(&nav, trips.as_flattened(), 30.0, frame);
    }
}

/// Two yards with a gap to jump between them, and a lift to a gallery.
fn town() -> LevelBuilder {
    let mut level = Level::builder();
    level.floor([-900, 0], [-500, 500], 0).floor([160, 900], [-500, 500], 0).block(
        [-900, -600],
        [-500, 500],
        [0, 256],
    );
    level.add_lift(cuboid([-600, -440], [-80, 80], [0, 8]), 248.0, 200.0);
    level
}

#[test]
fn a_dozen_share_one_lift() {
    let nav = town().nav();
    let trips: Vec<_> = (0..12)
        .map(|index| {
            let (x, y) = ((index % 2) as f32 * 100.0, (index / 2) as f32 * 140.0 - 350.0);
            (on(-300.0 + x, y, 0.0), on(-850.0 + x, y, 256.0))
        })
        .collect();
    for frame in FRAMES {
        all_finish(&nav, &trips, 40.0, frame);
    }
}

/// 32 agents of two sizes, each on its way to somewhere far.
fn rush_hour(navs: &[Nav; 2]) -> Sim {
    let mut sim = Sim::new(navs[0].level());
    for index in 0..32 {
        let (x, y) = ([-350.0, -200.0, 350.0, 500.0][index % 4], (index / 4) as f32 * 110.0 - 385.0);
        let id = sim.add(&navs[index / 16], Body::at(on(x, y, 0.0)));
        assert!(sim.move_to(
            id,
            if index % 2 == 0 {
                on(-800.0, y, 256.0)
            } else {
                on(300.0 - x * 2.0_f32.min(x.abs() / 200.0) * 0.9, -y, 0.0)
            }
        ));
    }
    sim
}

fn two_sizes() -> [Nav; 2] {
    let level = town().build().unwrap();
    [Profile::quake3(), quake3_with(|profile| profile.half_width = 22.0)]
        .map(|profile| Nav::compile(&level, &profile).unwrap())
}

fn played(mut sim: Sim, frames: u32) -> Sim {
    (0..frames).for_each(|_| sim.step(FRAME));
    sim
}

#[test]
fn a_crowd_of_mixed_sizes_moves_alike_on_any_number_of_threads() {
    let navs = two_sizes();
    let [alone, two, five] = [1, 2, 5].map(|threads| {
        let mut sim = rush_hour(&navs);
        sim.set_threads(threads);
        played(sim, 400).to_bytes()
    });
    assert!(alone == two && alone == five);
    assert!(alone != rush_hour(&navs).to_bytes());
}

#[test]
fn a_restored_crowd_goes_on_bit_for_bit_with_cold_caches() {
    let (navs, mut checked) = (two_sizes(), 0);
    let mut sim = rush_hour(&navs);
    let is_doing = |sim: &Sim, doing: &dyn Fn(&footwork::Actor) -> bool| sim.actors().iter().any(doing);
    while checked < 3 {
        sim = played(sim, 10);
        assert!(sim.seconds() < 30.0, "nobody was ever in mid-jump while another rode the lift");
        let jumps = |actor: &footwork::Actor| !actor.body.on_ground && actor.agent.current_link().is_some();
        let rides = |actor: &footwork::Actor| {
            actor.body.on_ground
                && (60.0..250.0).contains(&actor.body.position.z)
                && actor.body.position.x < -420.0
        };
        if is_doing(&sim, &jumps) && is_doing(&sim, &rides) {
            let restored = Sim::from_bytes(&navs, &sim.to_bytes()).unwrap();
            assert!(played(restored, 100).to_bytes() == played(sim.clone(), 100).to_bytes());
            checked += 1;
        }
    }
}
