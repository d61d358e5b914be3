//! A search for one way, a goal's table and a search after an edit all give the same answers.

use footwork::{Contents, Goal, Level, LevelBuilder, LinkKind, Nav, Router, TravelFlags, Vec3};

use crate::harness::*;

const ALL: TravelFlags = TravelFlags::ALL;
const ROAD: u32 = 7;

/// Pillars on a grid make many ways tie. A pool, a teleporter, a low roof and blocks make some one-way or slow.
fn town(seed: u64) -> LevelBuilder {
    let (mut level, mut random) = (Level::builder(), fastrand::Rng::with_seed(seed));
    level.walls([0, 2560], [0, 2048], [-256, 256]).floor([0, 2048], [0, 2048], 0).floor(
        [2048, 2560],
        [0, 2048],
        -200,
    );
    level.add(cuboid([2048, 2560], [0, 2048], [-200, -8]), Contents::Water);
    level.add_teleporter(cuboid([0, 40], [0, 40], [0, 64]), on(1950.0, 1950.0, 0.0), Vec3::ZERO);
    level.block([512, 900], [512, 900], [44, 60]);
    for (x, y) in (1..8).flat_map(|x| (1..8).map(move |y| (x * 256, y * 256))) {
        level.block([x - 32, x + 32], [y - 32, y + 32], [0, [40, 80, 250][random.usize(..3)]]);
    }
    level.set_material(ROAD).block([1050, 1500], [100, 1900], [0, 2]);
    level
}

fn places(nav: &Nav, seed: u64, count: u64) -> Vec<Vec3> {
    let mut router = Router::new(nav);
    let place =
        |index| router.random_reachable_point(on(128.0, 128.0, 0.0), ALL, seed * 1000 + index).unwrap().point;
    (0..count).map(place).collect()
}

fn assert_agree(routers: [&mut Router; 2], starts: &[Vec3], goal: Goal, flags: TravelFlags) {
    let [ours, theirs] = routers.map(|router| {
        let answer = |&from: &Vec3| {
            let legs = router.route(from, goal, flags).map(|route| route.legs).unwrap_or_default();
            let legs: Vec<_> = legs.iter().map(|leg| (leg.kind, leg.from, leg.to, leg.seconds)).collect();
            (router.travel_time(from, goal, flags), legs)
        };
        starts.iter().map(answer).collect::<Vec<_>>()
    });
    assert!(ours.iter().any(|answer| answer.0.is_some()), "nothing leads to {goal:?}");
    ours.iter().zip(&theirs).for_each(|(ours, theirs)| assert_eq!(ours, theirs, "to {goal:?}"));
}

#[test]
fn a_remembered_goal_gives_what_a_search_does() {
    for seed in 0..4 {
        let nav = town(seed).nav();
        let (mut starts, goals) = (places(&nav, seed, 60), places(&nav, seed + 10, 6));
        starts.extend([on(384.0, 384.0, 0.0), on(128.0, 1152.0, 0.0), Vec3::new(2300.0, 700.0, -100.0)]);
        let (mut cold, mut warm) = (Router::new(&nav), Router::new(&nav));
        cold.set_cache_budget(0);
        for (index, point) in goals.into_iter().chain([on(1664.0, 1664.0, 0.0)]).enumerate() {
            let goal = [point.into(), Goal::item(point, 15.0), nav.area_at(point).unwrap().into()][index % 3];
            let flags = [ALL, all_but(LinkKind::Teleport)][index % 2];
            let before = warm.cache_bytes();
            warm.remember(goal, flags);
            assert!(warm.cache_bytes() > before + nav.links().len());
            assert_agree([&mut cold, &mut warm], &starts, goal, flags);
        }
    }
}

#[test]
fn a_goal_that_is_often_asked_about_gets_a_table_and_the_same_answers() {
    let nav = town(1).nav();
    let (starts, goal) = (places(&nav, 1, 400), on(1664.0, 1664.0, 0.0));
    for factor in [1.0, 1000.0] {
        let (mut cold, mut warm) = (Router::new(&nav), Router::new(&nav));
        cold.set_cache_budget(0);
        [&mut cold, &mut warm].into_iter().for_each(|router| router.set_material_cost(ROAD, factor));
        warm.travel_time(on(1600.0, 1400.0, 0.0), goal, ALL).unwrap();
        assert!(warm.cache_bytes() < nav.links().len());
        assert_agree([&mut cold, &mut warm], &starts, goal.into(), ALL);
        assert!(warm.cache_bytes() > nav.links().len());
    }
}

#[test]
fn routes_after_edits_are_those_of_a_full_compile() {
    let (mut random, mut nav) =
        (fastrand::Rng::with_seed(3), town(2).block([1000, 1024], [0, 1900], [0, 250]).nav());
    let (starts, mut added) = (places(&nav, 2, 40), Vec::new());
    for (round, goal) in places(&nav, 3, 8).into_iter().enumerate() {
        // What is taken away makes ways shorter than the landmarks say, and what is added makes them longer.
        let mut edit = nav.level().edit();
        match added.pop().filter(|_| round % 3 == 2) {
            Some(wall) => _ = edit.remove(wall),
            None => {
                let (x, y) = (random.i32(100..1700), random.i32(100..1900));
                added.push(edit.add(cuboid([x, x + 300], [y, y + 16], [0, 250]), Contents::Solid));
            }
        }
        nav = nav.recompile(&edit.build().unwrap()).unwrap();
        let afresh = Nav::compile(nav.level(), nav.profile()).unwrap();
        assert_agree([&mut Router::new(&nav), &mut Router::new(&afresh)], &starts, goal.into(), ALL);
    }
}

#[test]
fn a_way_that_takes_minutes_is_still_the_shorter_of_two() {
    let mut level = Level::builder();
    level.floor([0, 40_000], [0, 100], 0).floor([0, 40_000], [900, 1000], 0);
    level.floor([0, 100], [0, 1000], 0).floor([39_900, 40_000], [0, 1000], 0);
    let (nav, from, to) = (level.nav(), on(19_000.0, 50.0, 0.0), on(20_000.0, 950.0, 0.0));
    assert_near(route(&nav, from, to).seconds * RUN_SPEED, 18_900.0 + 800.0 + 19_900.0, 200.0);
}

#[test]
fn a_level_that_takes_minutes_to_cross_gives_the_same_answers_cold_and_warm() {
    let mut level = town(2);
    level.floor([2560, 45_000], [0, 400], 256).add_custom_link(
        on(128.0, 128.0, 0.0),
        on(2700.0, 200.0, 256.0),
        9.0,
        0,
    );
    level.add_custom_link(on(2700.0, 200.0, 256.0), on(128.0, 128.0, 0.0), 9.0, 0);
    (3..45).for_each(|pillar| _ = level.block([pillar * 1000, pillar * 1000 + 64], [168, 232], [256, 500]));
    let compiled = level.nav();
    let starts = [places(&compiled, 1, 20), places(&town(2).nav(), 1, 20)].concat();
    for nav in [Nav::from_bytes(&compiled.to_bytes()).unwrap(), compiled] {
        let (mut cold, mut warm) = (Router::new(&nav), Router::new(&nav));
        cold.set_cache_budget(0);
        for goal in [on(1664.0, 1664.0, 0.0), on(20_500.0, 200.0, 256.0), on(44_900.0, 200.0, 256.0)] {
            warm.remember(goal, ALL);
            assert_agree([&mut cold, &mut warm], &starts, goal.into(), ALL);
        }
        let seconds = cold.travel_time(on(2700.0, 50.0, 256.0), on(44_900.0, 50.0, 256.0), ALL).unwrap();
        assert_near(seconds * RUN_SPEED, 42_200.0, 50.0);
    }
}

#[test]
fn dear_floor_is_gone_round_even_where_it_is_cut_in_two() {
    // A tile's edge runs along Y = 0.
    let mut level = Level::builder();
    level.floor([0, 1000], [-300, 300], 0).set_material(ROAD).block([300, 700], [-150, 150], [0, 4]);
    let mut router = Router::new(&level.nav());
    router.set_material_cost(ROAD, 50.0);
    let route = router.route(on(50.0, 50.0, 0.0), on(950.0, 50.0, 0.0), ALL).unwrap();
    assert!(route.legs.iter().any(|leg| leg.to.y.abs() >= 150.0), "{route:?}");
}

#[test]
fn a_dear_floor_is_gone_round_though_a_strip_of_it_lies_in_another_tile() {
    let mut level = Level::builder();
    level.floor([0, 768], [0, 500], 0).set_material(ROAD).block([280, 440], [0, 400], [0, 4]);
    let mut router = Router::new(&level.nav());
    router.set_material_cost(ROAD, 1000.0);
    let route = router.route(on(64.0, 64.0, 0.0), on(704.0, 64.0, 0.0), ALL).unwrap();
    assert!(route.legs.iter().any(|leg| leg.to.y >= 400.0), "{route:?}");
}

#[test]
fn a_route_keeps_off_the_closed_parts_of_a_long_edge() {
    let nav = Level::builder().floor([0, 1000], [20, 490], 0).nav();
    let (from, to) = (on(400.0, 60.0, 0.0), on(620.0, 60.0, 0.0));
    let mut router = Router::new(&nav);
    let (west, east) = (nav.area_at(from).unwrap(), nav.area_at(to).unwrap());
    let parts = nav.links().map(|id| (id, nav.link(id).unwrap()));
    let parts: Vec<_> = parts.filter(|(_, link)| (link.from, link.to) == (west, east)).collect();
    assert!(parts.len() >= 3);
    for (id, _) in parts.iter().filter(|(_, link)| link.start.y < 255.0) {
        router.set_link_enabled(*id, false);
    }
    let route = router.route(from, to, ALL).unwrap();
    assert!(route.legs.iter().any(|leg| leg.to.y > 240.0), "{route:?}");
}
