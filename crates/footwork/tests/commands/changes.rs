//! Areas and links that are switched off or made dearer, and box obstacles.

use footwork::{
    AreaId, Level, LinkKind, MoveCommand, MoveStatus, Nav, Obstacle, Opener, Router, TravelFlags, Vec3, World,
};

use crate::stage::*;

const ALL: TravelFlags = TravelFlags::ALL;

/// The two doorways, each with a door that opens on approach.
pub fn doors() -> Nav {
    let mut level = two_doorways();
    for y in DOORWAYS.map(|y| y as i32) {
        let door = level.add_door(cuboid([-4, 4], [y - 32, y + 32], [0, 96]), [0.0, 0.0, 96.0], 400.0, 3.0);
        level.add_opener(door, Opener::Approach(120.0), 0.0);
    }
    level.nav()
}

pub fn lock(router: &mut Router, doorway: usize, is_locked: bool) {
    let (least, most) = crate_corners(0.0, DOORWAYS[doorway]);
    assert!(router.set_areas_enabled(least, most, !is_locked) > 0);
}

pub fn doorway(router: &mut Router) -> Result<usize, Obstacle> {
    let route = router.route(WEST, EAST, ALL).map_err(|why| why.obstacle);
    assert_eq!(router.travel_time(WEST, EAST, ALL).is_some(), route.is_ok());
    route.map(|route| doorway_of([WEST].into_iter().chain(route.legs.iter().map(|leg| leg.to))))
}

#[test]
fn locked_doors_are_routed_round_and_named() {
    let mut router = Router::new(&doors());
    assert_eq!(doorway(&mut router), Ok(0));
    lock(&mut router, 0, true);
    assert_eq!(doorway(&mut router), Ok(1));
    lock(&mut router, 1, true);
    assert_eq!(doorway(&mut router), Err(Obstacle::SwitchedOff));
    assert!(router.travel_time(WEST, on(-60.0, 400.0, 0.0), ALL).is_some());
    lock(&mut router, 0, false);
    assert_eq!(doorway(&mut router), Ok(0));
}

#[test]
fn an_agent_under_way_heeds_a_change() {
    let nav = doors();
    let changes: [fn(&mut Game); 2] = [
        |game| lock(&mut game.router, 0, true),
        |game| _ = game.world.add_obstacle([-8.0, 68.0, 0.0], [8.0, 132.0, 96.0]),
    ];
    for change in changes {
        let mut game = Game::new(&nav, WEST);
        assert!(game.move_to(EAST));
        game.play(0.5);
        change(&mut game);
        assert_eq!((game.finish(), doorway_of(game.track())), (MoveStatus::Done, 1));
    }
}

#[test]
fn an_agent_heeds_restored_changes() {
    let (nav, mut game) = (doors(), Game::new(&doors(), WEST));
    let mut other = Router::new(&nav);
    lock(&mut other, 0, true);
    lock(&mut game.router, 1, true);
    assert!(game.move_to(EAST));
    game.router.restore_changes(&other.changes_to_bytes()).unwrap();
    assert_eq!((game.finish(), doorway_of(game.track())), (MoveStatus::Done, 1));
}

#[test]
fn a_link_is_switched_off_one_way() {
    let (nav, [near, far]) = (platforms(160).nav(), [on(-100.0, 0.0, 0.0), on(300.0, 0.0, 0.0)]);
    let (mut router, mut closed) = (Router::new(&nav), Vec::new());
    while let Ok(route) = router.route(near, far, ALL) {
        let link = route.legs.iter().find_map(|leg| leg.link).unwrap();
        assert!(!closed.contains(&link) && router.set_link_enabled(link, false));
        closed.push(link);
    }
    let jumps = nav.links().filter_map(|link| nav.link(link));
    assert_eq!(
        closed.len(),
        jumps.filter(|link| link.kind == LinkKind::Jump && link.start.x < link.end.x).count()
    );
    assert!(router.route(far, near, ALL).is_ok());
    router.set_link_enabled(closed[0], true);
    assert!(router.route(near, far, ALL).is_ok());
}

#[test]
fn any_one_area_or_link_of_a_corridor_cuts_it() {
    let mut level = corridor();
    level.set_material(1).block([-200, -100], [68, 132], [0, 8]).block([100, 200], [68, 132], [48, 96]);
    let (nav, mut cuts) = (level.nav(), 0);
    let is_on_the_way = |point: Vec3| point.x.abs() < 390.0 && point.z < 60.0;
    for (id, link) in nav.links().map(|id| (id, nav.link(id).unwrap())) {
        let is_onward = nav.area(link.from).unwrap().centre.x < nav.area(link.to).unwrap().centre.x;
        if is_on_the_way(link.start) && is_onward {
            let [mut by_link, mut by_area] = [(); 2].map(|()| Router::new(&nav));
            assert!(by_link.set_link_enabled(id, false) && by_area.set_area_enabled(link.to, false));
            for mut router in [by_link, by_area] {
                assert_eq!(
                    router.route(WEST, EAST, ALL).map_err(|why| why.obstacle),
                    Err(Obstacle::SwitchedOff),
                    "{link:?}"
                );
            }
            cuts += 1;
        }
    }
    assert!(cuts >= 4);
}

#[test]
fn overlapping_obstacles_each_count() {
    for nav in both(&two_doorways()) {
        let (mut router, mut world) = (Router::new(&nav), World::new(nav.level()));
        let boxes = [(0.0, 0), (8.0, 0), (0.0, 1)].map(|(x, doorway)| crate_corners(x, DOORWAYS[doorway]));
        let ids = boxes.map(|(least, most)| world.add_obstacle(least, most).unwrap());
        router.observe(&world);
        assert_eq!(doorway(&mut router), Err(Obstacle::Obstructed));
        for (id, expected) in [(ids[2], 1), (ids[0], 1), (ids[1], 0)] {
            assert!(world.remove_obstacle(id) && !world.remove_obstacle(id));
            router.observe(&world);
            assert_eq!(doorway(&mut router), Ok(expected));
        }
    }
}

#[test]
fn an_obstacle_on_open_floor_costs_only_the_way_round() {
    let mut game = Game::new(&hall().nav(), WEST);
    game.world.add_obstacle([-50.0, 0.0, 0.0], [50.0, 200.0, 90.0]);
    game.router.observe(&game.world);
    let taut = 2.0 * 335.0_f32.hypot(115.0) + 130.0;
    assert_near(game.router.travel_time(WEST, EAST, ALL).unwrap(), taut / RUN_SPEED, 0.05);
    game.carry_out(MoveCommand::To(EAST.into()));
    assert!(game.track().all(|point| point.x.abs() > 65.0 || (point.y - 100.0).abs() > 114.0));
}

#[test]
fn an_obstacle_is_heeded_within_one_area_too() {
    let mut game = Game::new(&corridor().nav(), WEST);
    game.world.add_obstacle([-300.0, 0.0, 0.0], [-290.0, 200.0, 90.0]);
    game.router.observe(&game.world);
    assert_eq!(game.router.travel_time(WEST, WEST + Vec3::X * 200.0, ALL), None);
    game.assert_refuses(MoveCommand::To((WEST + Vec3::X * 200.0).into()), MoveStatus::DestUnreachable);
    assert_eq!(game.why_unreachable().unwrap().obstacle, Obstacle::Obstructed);
}

/// A patch of material 1, 200 square, on the line from `WEST` to `EAST`.
fn mud() -> Nav {
    let mut level = Level::builder();
    level.floor([-600, -100], [-300, 500], 0).floor([100, 600], [-300, 500], 0);
    level.floor([-100, 100], [-300, 0], 0).floor([-100, 100], [200, 500], 0);
    level.set_material(1).floor([-100, 100], [0, 200], 0);
    level.nav()
}

#[test]
fn dear_floor_is_gone_round_once_that_is_cheaper() {
    let nav = mud();
    let muddy: Vec<AreaId> = nav.areas().filter(|&area| nav.area(area).unwrap().material == 1).collect();
    for by_area in [false, true] {
        // The way round is about 30 longer, and the patch is about 200 across.
        for (factor, goes_round) in [(1.05, false), (3.0, true), (1.0, false)] {
            let mut game = Game::new(&nav, WEST);
            match by_area {
                true => muddy.iter().for_each(|&area| assert!(game.router.set_area_cost(area, factor))),
                false => game.router.set_material_cost(1, factor),
            }
            game.carry_out(MoveCommand::To(EAST.into()));
            let crosses = game.track().any(|point| flat_distance(point, on(0.0, 100.0, 0.0)) < 70.0);
            assert_eq!(crosses, !goes_round, "at a factor of {factor}");
        }
    }
}

#[test]
fn a_change_leaves_the_routes_that_it_does_not_touch_cached() {
    let mut router = Router::new(&doors());
    let before = (router.route(WEST, EAST, ALL), router.cache_bytes());
    lock(&mut router, 1, true);
    assert!(before.1 > 0 && router.cache_bytes() == before.1);
    assert_eq!((router.route(WEST, EAST, ALL), router.cache_bytes()), before);
    lock(&mut router, 1, false);
    lock(&mut router, 0, true);
    assert_eq!(doorway(&mut router), Ok(1));
    let grown = router.cache_bytes();
    lock(&mut router, 0, false);
    assert_eq!((router.route(WEST, EAST, ALL), router.cache_bytes()), (before.0, grown));
}

#[test]
fn answers_after_changes_depend_on_neither_the_cache_nor_the_history() {
    let mut level = hall();
    for (x, y) in (0..16).map(|index| (index % 4 * 240 - 400, index / 4 * 240 - 400)) {
        level.block([x, x + 80], [y, y + 80], [0, 512]);
    }
    let (nav, mut random) = (level.nav(), fastrand::Rng::with_seed(4));
    let (areas, mut warm): (Vec<AreaId>, _) = (nav.areas().collect(), Router::new(&nav));
    let (mut closed, mut routed) = (Vec::new(), 0);
    for _ in 0..300 {
        let area = areas[random.usize(..areas.len())];
        if random.bool() {
            warm.set_area_cost(area, between(&mut random, 0.0, 4.0));
        } else if !closed.contains(&area) {
            closed.push(area);
            warm.set_area_enabled(area, false);
        }
        if closed.len() > 5 {
            warm.set_area_enabled(closed.remove(0), true);
        }
        let mut cold = Router::new(&nav);
        cold.set_cache_budget(0);
        cold.restore_changes(&warm.changes_to_bytes()).unwrap();
        let route = warm.route(on(-500.0, -500.0, 0.0), on(500.0, 500.0, 0.0), ALL);
        assert_eq!(route, cold.route(on(-500.0, -500.0, 0.0), on(500.0, 500.0, 0.0), ALL));
        routed += usize::from(route.is_ok());
        let first = nav.area_at(on(-500.0, -500.0, 0.0));
        for leg in route.iter().flat_map(|route| &route.legs) {
            let is_shut = |point: Vec3| {
                nav.area_at(point).is_some_and(|area| closed.contains(&area) && Some(area) != first)
            };
            let middle = leg.from.midpoint(leg.to);
            assert!(
                ![Vec3::X, Vec3::Y, Vec3::NEG_X, Vec3::NEG_Y].into_iter().all(|side| is_shut(middle + side))
            );
        }
    }
    assert!(routed > 100);
}
