//! Nearest goals, random places, walls and flight paths.

use footwork::{Contents, Level, LinkKind, NearestOptions, Router, TravelFlags, Vec3};

use crate::stage::*;

const ALL: TravelFlags = TravelFlags::ALL;

fn options<'a>(change: impl FnOnce(&mut NearestOptions<'a>)) -> NearestOptions<'a> {
    let mut options = NearestOptions::default();
    change(&mut options);
    options
}

#[test]
fn a_goal_600_away_is_nearer_than_one_100_overhead_and_20_seconds_away() {
    let mut level = Level::builder();
    level.floor([-800, 3600], [-200, 0], 0).floor([3200, 3600], [0, 200], 0);
    level.floor([-100, 3000], [-200, 200], 100);
    for step in 0..6 {
        level.block([3000, 3200 - step * 32], [0, 200], [0, step * 16 + 16]);
    }
    let (nav, start) = (level.nav(), on(0.0, -100.0, 0.0));
    let [a, b] = [on(0.0, -100.0, 100.0), on(-600.0, -100.0, 0.0)];
    let mut router = Router::new(&nav);
    for (goals, nearest) in [(&[a, b][..], b), (&[a], a)] {
        let is_goal = |point: Vec3| {
            goals.iter().any(|&goal| flat_distance(point, goal) < 100.0 && (point.z - goal.z).abs() < 20.0)
        };
        let spot = router.nearest_goal(start, &options(|_| {}), is_goal).unwrap();
        assert!(spot.point.distance(nearest) < 101.0 && nav.area_at(spot.point) == Some(spot.area));
        let actual = arrives(&nav, start, spot.point).seconds;
        assert_near(spot.seconds, actual, actual * 0.15);
        assert_eq!(actual > 18.0, nearest == a);
    }
    assert_eq!(
        router.nearest_goal(start, &options(|it| it.max_seconds = 10.0), |point| point.distance(a) < 90.0),
        None
    );
}

#[test]
fn the_nearest_goal_is_the_present_position_if_that_serves() {
    for nav in both(&hall()) {
        let spot = Router::new(&nav).nearest_goal(WEST, &options(|_| {}), |_| true).unwrap();
        assert!(spot.point.distance(WEST) < 0.5 && spot.seconds == 0.0);
        assert_eq!(Router::new(&nav).nearest_goal(WEST, &options(|_| {}), |_| false), None);
    }
}

#[test]
fn a_small_goal_is_found_in_a_large_area() {
    let mut level = Level::builder();
    level.floor([-2000, 2000], [-2000, 2000], 0);
    let (mut router, mut random) = (Router::new(&level.nav()), fastrand::Rng::with_seed(1));
    for _ in 0..20 {
        let goal = on(between(&mut random, -300.0, 300.0), between(&mut random, -300.0, 300.0), 0.0);
        assert!(
            router
                .nearest_goal(on(0.0, 0.0, 0.0), &options(|_| {}), |point| point.distance(goal) < 30.0)
                .is_some(),
            "{goal}"
        );
    }
}

#[test]
fn the_nearest_goal_is_not_towards_a_threat() {
    let mut router = Router::new(&corridor().nav());
    let mut nearest = |threat| {
        let is_goal = |point: Vec3| !(-450.0..200.0).contains(&point.x);
        router.nearest_goal(on(0.0, 100.0, 0.0), &options(|it| it.threat = threat), is_goal).unwrap().point.x
    };
    assert!(nearest(None) > 0.0 && nearest(Some(on(300.0, 100.0, 0.0))) < 0.0);
}

#[test]
fn the_way_to_the_nearest_goal_goes_round_obstacles_and_never_across() {
    let mut router = Router::new(&two_doorways().nav());
    let mut nearest = |obstacles: &[(Vec3, Vec3)]| {
        router
            .nearest_goal(WEST, &options(|it| it.obstacles = obstacles), |point| point.x > 40.0)
            .map(|spot| spot.point.y)
    };
    let [first, second] = DOORWAYS.map(|y| crate_corners(0.0, y));
    assert_near(nearest(&[]).unwrap(), DOORWAYS[0], 100.0);
    assert_near(nearest(&[crate_corners(WEST.x + 45.0, WEST.y)]).unwrap(), DOORWAYS[0], 100.0);
    assert_near(nearest(&[first]).unwrap(), DOORWAYS[1], 100.0);
    assert_eq!(nearest(&[first, second]), None);
}

#[test]
fn no_search_ends_where_the_body_overhangs_a_drop() {
    let mut level = Level::builder();
    level.floor([0, 200], [0, 200], 0).floor([200, 400], [96, 104], 0);
    let mut router = Router::new(&level.nav());
    let mut offered = Vec::new();
    router.nearest_goal(on(-10.0, 100.0, 0.0), &options(|_| {}), |point| {
        offered.push(point);
        false
    });
    assert!(offered.len() > 10);
    offered.extend(
        (0..100).map(|seed| router.random_reachable_point(on(100.0, 100.0, 0.0), ALL, seed).unwrap().point),
    );
    for point in offered {
        let below = router.nav().level().trace_ray(point, point - Vec3::Z * 32.0, &[Contents::Solid]);
        assert!(below.is_some(), "{point} has no floor under its middle");
    }
}

#[test]
fn random_points_cover_the_floor_evenly_and_never_the_table_top() {
    let mut level = hall();
    level.block([-100, 100], [-100, 100], [0, 100]).block([300, 340], [-600, 500], [0, 16]);
    let (mut router, mut quarters) = (Router::new(&level.nav()), [0; 4]);
    for seed in 0..800 {
        let spot = router.random_reachable_point(WEST, ALL, seed).unwrap();
        assert!(spot.point.z < 50.0 && router.travel_time(WEST, spot.point, ALL).is_some(), "{}", spot.point);
        assert_eq!(router.random_reachable_point(WEST, ALL, seed), Some(spot));
        quarters[usize::from(spot.point.x > 0.0) * 2 + usize::from(spot.point.y > 0.0)] += 1;
    }
    // Four standard deviations.
    assert!(quarters.iter().all(|count| (150..250).contains(count)), "{quarters:?}");

    let mut router = Router::new(&level.nav_for(&preset("flyer")));
    let points: Vec<Vec3> =
        (0..50).map(|seed| router.random_reachable_point(WEST, ALL, seed).unwrap().point).collect();
    assert!(points.iter().all(|&point| router.travel_time(WEST, point, ALL).is_some()));
    assert!(points.iter().any(|point| point.z > 300.0));
}

/// Positive if it runs anticlockwise.
fn enclosed(outline: &[Vec3]) -> f32 {
    outline.windows(2).map(|pair| pair[0].cross(pair[1]).z * 0.5).sum()
}

#[test]
fn wall_outlines_are_the_room_and_its_pillar_less_the_bodys_width() {
    let mut level = hall();
    level.block([-50, 50], [-50, 50], [0, 512]);
    let router = Router::new(&level.nav());
    let mut outlines = router.wall_outlines(WEST, 2000.0, ALL);
    outlines.sort_by(|a, b| enclosed(a).total_cmp(&enclosed(b)));
    assert_eq!(outlines.len(), 2);
    for (outline, side, sign) in [(&outlines[0], 130.0, -1.0), (&outlines[1], 1170.0, 1.0)] {
        assert_eq!(outline.first(), outline.last());
        assert_near((enclosed(outline) * sign).sqrt(), side, 1.0);
    }
    let near = router.wall_edges(WEST, 250.0, ALL);
    assert!(!near.is_empty() && near.iter().flatten().all(|end| (end.x + 585.0).abs() < 0.5), "{near:?}");
    assert!(router.wall_edges(WEST, 100.0, ALL).is_empty());
}

#[test]
fn an_edge_is_a_wall_only_if_no_permitted_link_crosses_it() {
    let mut tunnel = corridor();
    tunnel.block([-50, 50], [68, 132], [48, 96]);
    let mut step_down = Level::builder();
    step_down.room([-600, 600], [68, 132]).block([-600, -80], [68, 132], [0, 100]);
    for (level, start, kind) in
        [(tunnel, WEST, LinkKind::Crouch), (step_down, WEST + Vec3::Z * 100.0, LinkKind::Drop)]
    {
        let router = Router::new(&level.nav());
        let is_walled = |flags| {
            router
                .wall_edges(start, 400.0, flags)
                .iter()
                .any(|[a, b]| (a.x + 65.0).abs() < 2.0 && b.y > a.y + 8.0)
        };
        assert!(!is_walled(ALL) && is_walled(TravelFlags::NONE.with(LinkKind::Walk)), "{kind:?}");
    }
}

#[test]
fn a_fly_path_is_valid_just_when_the_bodys_box_clears_the_solids() {
    let (nav, mut random, mut valid) =
        (two_doorways().nav_for(&preset("flyer")), fastrand::Rng::with_seed(2), 0);
    for _ in 0..500 {
        let [from, to] = [-1.0, 1.0].map(|side| {
            Vec3::new(
                side * between(&mut random, 40.0, 300.0),
                between(&mut random, 50.0, 150.0),
                between(&mut random, 20.0, 120.0),
            )
        });
        let (path, hit) = (
            nav.fly_path_valid(from, to),
            nav.level().trace_box(from, to, Vec3::splat(16.0), &[Contents::Solid]),
        );
        assert_eq!(path.valid, hit.is_none(), "{from} to {to}");
        assert!(path.end.x <= hit.map_or(to, |hit| hit.position).x + 0.5 && (!path.valid || path.end == to));
        valid += usize::from(path.valid);
    }
    assert!((50..450).contains(&valid));
}

#[test]
fn fly_paths_lead_to_the_goal_by_clear_lines() {
    let [walker, flyer] = both(&two_doorways());
    let (mut router, goal) = (Router::new(&flyer), Vec3::new(300.0, 400.0, 400.0));
    let mut point = Vec3::new(-400.0, 400.0, 300.0);
    for _ in 0..6 {
        let path = router.fly_path_to_goal(point, goal, ALL).unwrap();
        assert!(path.kind == LinkKind::Fly && path.link.is_none());
        assert!(flyer.fly_path_valid(point, path.move_goal).valid, "{point} to {}", path.move_goal);
        point = path.move_goal;
    }
    assert!(point.distance(goal) < 0.1);
    assert_eq!(router.fly_path_to_goal(point, [0.0, 1e5, 0.0], ALL), None);
    assert_eq!(Router::new(&walker).fly_path_to_goal(WEST, EAST, ALL), None);
}
