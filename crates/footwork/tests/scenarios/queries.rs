//! What a game asks of a `Nav` and a `Router` when it does its own steering.

use footwork::{Contents, Goal, Level, LinkKind, Nav, Router, TravelFlags, Vec3};

use crate::harness::*;

const ALL: TravelFlags = TravelFlags::ALL;

/// A room 1,600 square, and the centres of its pillars, which are 80 square.
fn pillar_field() -> (Nav, Vec<Vec3>) {
    let (mut level, mut random, mut centres) = (Level::builder(), fastrand::Rng::with_seed(2), Vec::new());
    level.room([0, 1600], [0, 1600]);
    for cell in 0..36 {
        let [x, y] = [cell % 6, cell / 6].map(|index| 200 + index * 240 + random.i32(-50..=50));
        level.block([x - 40, x + 40], [y - 40, y + 40], [0, 512]);
        centres.push(on(x as f32, y as f32, 0.0));
    }
    (level.nav(), centres)
}

const PILLAR_REACH: f32 = 40.0 + HALF_WIDTH;

fn free_points(pillars: &[Vec3], count: usize) -> Vec<Vec3> {
    let mut random = fastrand::Rng::with_seed(3);
    let points = std::iter::repeat_with(|| {
        on(between(&mut random, 20.0, 1580.0), between(&mut random, 20.0, 1580.0), 0.0)
    });
    let is_free =
        |point: &Vec3| pillars.iter().all(|pillar| (pillar - point).abs().max_element() > PILLAR_REACH + 1.0);
    points.filter(is_free).take(count).collect()
}

/// Whether a segment misses every pillar, grown by the body and then by `margin`.
fn is_clear(pillars: &[Vec3], a: Vec3, b: Vec3, margin: f32) -> bool {
    pillars.iter().all(|&pillar| {
        let [first, second] =
            [-1.0, 1.0].map(|side| ((pillar + side * (PILLAR_REACH + margin) - a) / (b - a)).truncate());
        first.min(second).max_element().max(0.0) >= first.max(second).min_element().min(1.0)
    })
}

/// Dijkstra's search over the corners that see each other.
fn shortest_path(pillars: &[Vec3], from: Vec3, to: Vec3) -> f32 {
    let corners = [[-1.0, -1.0, 0.0], [-1.0, 1.0, 0.0], [1.0, -1.0, 0.0], [1.0, 1.0, 0.0]].map(Vec3::from);
    let corners = pillars.iter().flat_map(|pillar| corners.map(|corner| pillar + corner * PILLAR_REACH));
    let mut open: Vec<(Vec3, f32)> = corners.chain([to]).map(|point| (point, f32::MAX)).collect();
    let (mut here, mut length) = (from, 0.0);
    while here != to {
        for (point, best) in open.iter_mut().filter(|(point, _)| is_clear(pillars, here, *point, -0.01)) {
            *best = best.min(length + here.distance(*point));
        }
        let nearest = (0..open.len()).min_by(|&a, &b| open[a].1.total_cmp(&open[b].1)).unwrap();
        (here, length) = open.swap_remove(nearest);
    }
    length
}

#[test]
fn area_at_gives_the_area_that_holds_a_point_or_else_the_nearest() {
    let mut level = Level::builder();
    let nav = level
        .floor([0, 200], [0, 200], 0)
        .floor([280, 480], [0, 200], 0)
        .floor([0, 200], [0, 200], 200)
        .nav();
    let [west, east, upper] =
        [on(100.0, 100.0, 0.0), on(380.0, 100.0, 0.0), on(100.0, 100.0, 200.0)].map(|point| {
            let area = nav.area_at(point).unwrap();
            assert!(nav.push_into_area(area, point).unwrap().distance(point) < 0.25);
            Some(area)
        });
    assert!(west != east && west != upper && east != upper);
    assert_eq!(nav.area_at(on(235.0, 100.0, 0.0)), west);
    assert_eq!(nav.area_at(on(245.0, 100.0, 0.0)), east);
    assert_eq!(nav.area_at(on(100.0, 100.0, 80.0)), west, "in the air");
    assert_eq!(nav.area_at([100.0, 100.0, 200.0]), upper, "given by its feet");
    for nowhere in [on(-100.0, 100.0, 0.0), on(380.0, 100.0, 200.0), Vec3::NAN, Vec3::INFINITY, Vec3::MAX] {
        assert_eq!(nav.area_at(nowhere), None, "{nowhere}");
    }
}

#[test]
fn push_into_area_gives_the_nearest_point() {
    let nav = Level::builder().room([20, 220], [20, 220]).nav();
    let area = nav.area_at(on(100.0, 100.0, 0.0)).unwrap();
    for point in [[100.0, 120.0, 90.0], [-500.0, 120.0, 24.0], [900.0, 900.0, -300.0]].map(Vec3::from) {
        let nearest = point.clamp(on(35.0, 35.0, 0.0), on(205.0, 205.0, 0.0));
        assert!(nav.push_into_area(area, point).unwrap().distance(nearest) < 0.5, "{point}");
    }
    assert_eq!(nav.push_into_area(area, Vec3::NAN), None);
    assert_eq!(Level::builder().nav().push_into_area(area, Vec3::ZERO), None);
}

#[test]
fn walk_path_valid_agrees_with_geometry_among_pillars() {
    let (nav, pillars) = pillar_field();
    let mut counts = [0; 2];
    for pair in free_points(&pillars, 600).windows(2) {
        let (line, clear) = (nav.walk_path_valid(pair[0], pair[1], ALL), |to, margin| {
            is_clear(&pillars, pair[0], to, margin)
        });
        assert!(if line.valid { clear(pair[1], -0.5) } else { !clear(pair[1], 0.5) }, "{pair:?}");
        // It ends at the goal, or against the first pillar.
        let is_at_pillar = clear(line.end, -0.5) && !clear(line.end, 0.5);
        assert!(
            if line.valid { line.end.distance(pair[1]) < 0.5 } else { is_at_pillar },
            "{pair:?}: {line:?}"
        );
        counts[usize::from(line.valid)] += 1;
    }
    assert!(counts[0] > 50 && counts[1] > 50, "{counts:?}");
}

#[test]
fn walk_path_valid_follows_steps_and_stops_at_ledges_and_forbidden_areas() {
    let mut level = platforms(160);
    level.stairs(-256, [100, 256], 4).block([-128, 0], [100, 256], [0, 64]).floor(
        [-400, -300],
        [-256, -100],
        64,
    );
    let nav = level.floor([160, 672], [-256, 256], 200).nav();
    assert!(nav.walk_path_valid(on(-400.0, 180.0, 0.0), on(-50.0, 180.0, 64.0), ALL).valid);
    assert!(!nav.walk_path_valid(on(-50.0, 180.0, 64.0), on(-50.0, 0.0, 0.0), ALL).valid);
    assert!(!nav.walk_path_valid(on(200.0, 0.0, 0.0), on(600.0, 0.0, 200.0), ALL).valid, "another storey");

    let line = nav.walk_path_valid(on(-400.0, 0.0, 0.0), on(400.0, 0.0, 0.0), ALL);
    assert!(!line.valid && line.end.distance(on(HALF_WIDTH, 0.0, 0.0)) < 1.0, "{line:?}");
    assert_eq!(line.area, nav.area_at(line.end));

    let under = |flags| nav.walk_path_valid(on(-480.0, -180.0, 0.0), on(-200.0, -180.0, 0.0), flags);
    assert!(under(ALL).valid && !under(all_but(LinkKind::Crouch)).valid);
    assert_near(under(all_but(LinkKind::Crouch)).end.x, -400.0 - HALF_WIDTH, 1.0);
    assert_eq!(nav.walk_path_valid([0.0, 5000.0, 0.0], on(-400.0, 0.0, 0.0), ALL).area, None);
}

#[test]
fn the_same_area_gives_no_link_and_no_time() {
    let (nav, here) = (platforms(160).nav(), on(-300.0, 100.0, 0.0));
    for goal in [Goal::Area(nav.area_at(here).unwrap()), Goal::Point(here)] {
        let next = Router::new(&nav).next_link(here, goal, ALL).unwrap();
        assert_eq!((next.link, next.seconds), (None, 0.0));
        assert_eq!(route(&nav, here, goal).legs, []);
    }
}

#[test]
fn travel_time_is_that_of_the_shortest_path() {
    let (nav, pillars) = pillar_field();
    let (mut router, mut wrong) = (Router::new(&nav), Vec::new());
    for pair in free_points(&pillars, 100).windows(2) {
        let seconds = router.travel_time(pair[0], pair[1], ALL).unwrap();
        let least = shortest_path(&pillars, pair[0], pair[1]) / RUN_SPEED;
        if (seconds - least).abs() > least * 0.15 + 0.1 {
            wrong.push(format!("{pair:?}: {seconds} s against {least}"));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn next_links_lead_to_the_goal() {
    let (nav, pillars) = pillar_field();
    let mut router = Router::new(&nav);
    for pair in free_points(&pillars, 40).windows(2) {
        let first = router.next_link(pair[0], pair[1], ALL).unwrap();
        // A game would step just inside the area that each link enters, and ask again.
        let enter = |next: &footwork::NextLink| {
            let link = nav.link(next.link?).unwrap();
            router.next_link(link.end.move_towards(nav.area(link.to).unwrap().centre, 2.0), pair[1], ALL)
        };
        let last = std::iter::successors(Some(first), enter).take(nav.areas().len()).last().unwrap();
        assert_eq!(last.link, None, "{pair:?} goes round in circles");
    }
}

#[test]
fn a_forbidden_kind_gives_the_way_round_or_nothing() {
    let (from, to) = (on(-100.0, 0.0, 0.0), on(260.0, 0.0, 0.0));
    let mut router = Router::new(&platforms(160).nav());
    assert!(router.travel_time(from, to, ALL).is_some());
    assert_eq!(router.next_link(from, to, all_but(LinkKind::Jump)), None);
    assert_eq!(router.walk_path_to_goal(from, to, all_but(LinkKind::Jump)), None);

    let mut router = Router::new(&platforms(160).floor([-100, 260], [256, 400], 0).nav());
    let round = 2.0 * flat_distance(from, on(HALF_WIDTH, 256.0 - HALF_WIDTH, 0.0)) + 160.0 - 2.0 * HALF_WIDTH;
    assert_near(router.travel_time(from, to, all_but(LinkKind::Jump)).unwrap(), round / RUN_SPEED, 0.25);
    assert!(router.travel_time(from, to, ALL).unwrap() < 1.6);
}

#[test]
fn answers_depend_on_neither_the_cache_nor_the_order_of_queries() {
    let (mut level, mut random) = (Level::builder(), fastrand::Rng::with_seed(4));
    level.room([0, 1200], [0, 1200]);
    for _ in 0..25 {
        let (x, y) = (random.i32(0..1100), random.i32(0..1100));
        level.block([x, x + 100], [y, y + 100], [0, random.i32(20..120)]);
    }
    let nav = level.nav();
    let centres: Vec<Vec3> =
        nav.areas().map(|area| nav.area(area).unwrap().centre).filter(|centre| centre.z < 200.0).collect();
    // Few goals, some of them close together, so that queries meet each other's leavings.
    let goals = centres.iter().step_by(centres.len() / 5).flat_map(|&centre| {
        [
            centre.into(),
            (centre + Vec3::X * 5.0).into(),
            nav.area_at(centre).unwrap().into(),
            Goal::item(centre, 15.0),
        ]
    });
    let goals: Vec<Goal> = goals.collect();
    let mut queries: Vec<_> = (0..200)
        .map(|_| {
            let flags = [ALL, all_but(LinkKind::Barrier), all_but(LinkKind::Drop)][random.usize(..3)];
            (centres[random.usize(..centres.len())], goals[random.usize(..goals.len())], flags)
        })
        .map(|query| (query, None))
        .collect();
    for budget in [0, 100, 200_000, 64 << 20] {
        let mut router = Router::new(&nav);
        router.set_cache_budget(budget);
        for ((from, goal, flags), expected) in &mut queries {
            let answer = (
                router.next_link(*from, *goal, *flags),
                router.walk_path_to_goal(*from, *goal, *flags),
                router.route(*from, *goal, *flags),
            );
            assert_eq!(*expected.get_or_insert_with(|| answer.clone()), answer);
            assert!(router.cache_bytes() <= budget, "{} bytes of {budget}", router.cache_bytes());
        }
        assert_eq!(router.cache_bytes() > 0, budget > 100);
        router.set_cache_budget(budget / 1000);
        assert!(router.cache_bytes() <= budget / 1000);
        random.shuffle(&mut queries);
    }
}

#[test]
fn the_move_goal_is_the_destination_whenever_that_is_straight_ahead() {
    // However many areas lie between, and whether or not the middles of their borders are in sight.
    let (nav, pillars) = pillar_field();
    let (mut router, mut straight) = (Router::new(&nav), 0);
    for pair in free_points(&pillars, 600).windows(2) {
        let path = router.walk_path_to_goal(pair[0], pair[1], ALL).unwrap();
        assert_eq!((path.kind, path.link, path.secondary_goal), (LinkKind::Walk, None, pair[0]));
        assert!(is_clear(&pillars, pair[0], path.move_goal, -0.5), "{pair:?}: {path:?}");
        assert!(nav.push_into_area(path.move_area, path.move_goal).unwrap().distance(path.move_goal) < 0.5);
        if is_clear(&pillars, pair[0], pair[1], 0.5) {
            assert!(path.move_goal.distance(pair[1]) < 0.5, "{pair:?}: {path:?}");
            straight += 1;
        }
    }
    assert!(straight > 50);
}

#[test]
fn a_link_gives_the_path_its_type_and_secondary_goal() {
    let mut level = Level::builder();
    let step = level.room([-512, 512], [-256, 256]).block([0, 512], [-256, 256], [0, 40]).nav();
    let (low, high) = (on(-300.0, 0.0, 0.0), on(300.0, 0.0, 40.0));
    for (nav, from, to, kind) in [
        (&platforms(160).nav(), low, on(400.0, 0.0, 0.0), LinkKind::Jump),
        (&step, low, high, LinkKind::Barrier),
        (&step, high, low, LinkKind::Drop),
    ] {
        let path = Router::new(nav).walk_path_to_goal(from, to, ALL).unwrap();
        let link = nav.link(path.link.unwrap()).unwrap();
        assert_eq!((path.kind, link.kind, path.secondary_goal), (kind, kind, link.end));
        assert!(nav.walk_path_valid(from, path.move_goal, ALL).valid);
        assert!(nav.walk_path_valid(path.secondary_goal, to, ALL).valid);
        assert_near(path.move_goal.x, 0.0, if kind == LinkKind::Barrier { 128.0 } else { 20.0 });
    }
}

#[test]
fn legs_join_up_and_are_nearly_the_shortest() {
    let ((nav, pillars), mut ratios) = (pillar_field(), Vec::new());
    for pair in free_points(&pillars, 100).windows(2) {
        let (route, mut here, mut length) = (route(&nav, pair[0], pair[1]), pair[0], 0.0);
        for leg in &route.legs {
            assert!(leg.from.distance(here) < 0.25 && is_clear(&pillars, leg.from, leg.to, -0.5), "{leg:?}");
            (here, length) = (leg.to, length + leg.from.distance(leg.to));
        }
        assert!(here.distance(pair[1]) < 0.25);
        ratios.push(length / shortest_path(&pillars, pair[0], pair[1]));
    }
    // The search keeps one way on from each edge, so now and then it goes round a pillar by the longer side.
    assert!(ratios.iter().all(|ratio| (0.999..1.1).contains(ratio)), "{ratios:?}");
    assert!(ratios.iter().sum::<f32>() / (ratios.len() as f32) < 1.02, "{ratios:?}");
}

#[test]
fn clip_is_solid_only_to_the_profiles_that_list_it() {
    let mut level = Level::builder();
    level.room([-400, 400], [-100, 100]).add(cuboid([-8, 8], [-100, 100], [0, 512]), Contents::BotClip);
    let (from, to) = (on(-300.0, 0.0, 0.0), on(300.0, 0.0, 0.0));
    assert_eq!(Router::new(&level.nav()).travel_time(from, to, ALL), None);
    arrives(&level.nav_for(&quake3_with(|profile| profile.solid = vec![Contents::Solid])), from, to);
}
