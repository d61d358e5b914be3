//! Points, lines and traces go through indexes. These check them against looking at everything.

use footwork::{Contents, Level, Nav, Shape, TravelFlags, Vec3};

use crate::harness::*;
use crate::random::scatter;

fn point_within(random: &mut fastrand::Rng, min: Vec3, max: Vec3) -> Vec3 {
    min + (max - min) * Vec3::new(random.f32(), random.f32(), random.f32())
}

/// Over a floor, the area is the one underfoot. Elsewhere it is the nearest, and a way down counts for a quarter.
fn assert_points_are_located(nav: &Nav, random: &mut fastrand::Rng) {
    let areas: Vec<_> = nav.areas().collect();
    let (mut underfoot, mut beside) = (0, 0);
    for _ in 0..400 {
        let near = nav.area(*random.choice(&areas).unwrap()).unwrap();
        let point = point_within(random, near.min - 24.0, near.max + 24.0);
        let offset_to = |area| nav.push_into_area(area, point).unwrap() - point;
        let distance = |offset: Vec3| offset.with_z(offset.z.max(-0.25 * offset.z)).length();
        let offsets = || areas.iter().map(|&area| offset_to(area));
        let found = nav.area_at(point).map(offset_to);
        let heights =
            offsets().filter(|offset| offset.truncate().length() < 0.01).map(|offset| offset.z.abs());
        let height = heights.fold(f32::MAX, f32::min);
        if height <= STEP + 2.0 {
            assert_near(found.expect("there is a floor").length(), height, 0.05);
            underfoot += 1;
        } else {
            let in_reach = offsets().filter(|offset| {
                offset.z >= -112.0 && offset.with_z(offset.z.max(0.0)).abs().max_element() <= 64.0
            });
            assert_near(
                found.map_or(f32::MAX, distance),
                in_reach.map(distance).fold(f32::MAX, f32::min),
                0.05,
            );
            beside += 1;
        }
    }
    assert!(underfoot > 40 && beside > 40, "{underfoot} points were over a floor, and {beside} were not");
}

#[test]
fn points_are_located_in_clutter() {
    for seed in 0..4 {
        let (mut level, mut random) = (Level::builder(), fastrand::Rng::with_seed(seed));
        scatter(&mut level, &mut random, 24);
        assert_points_are_located(&level.nav(), &mut random);
    }
}

#[test]
fn points_are_located_in_a_tower_of_many_floors() {
    let mut level = Level::builder();
    for storey in 0..80 {
        level.floor([32, 160], [32, 160], storey * 128);
    }
    assert_points_are_located(&level.nav(), &mut fastrand::Rng::with_seed(1));
}

#[test]
fn points_are_located_on_islands_far_apart() {
    let (mut level, mut random) = (Level::builder(), fastrand::Rng::with_seed(2));
    for _ in 0..40 {
        let (x, y) = (random.i32(-20_000..20_000), random.i32(-20_000..20_000));
        level.floor([x, x + 100], [y, y + 100], 0);
    }
    let nav = level.nav();
    assert_points_are_located(&nav, &mut random);
    for nowhere in [Vec3::splat(1e30), Vec3::new(-1e6, 0.0, ORIGIN), Vec3::NAN, Vec3::INFINITY] {
        assert_eq!(nav.area_at(nowhere), None);
    }
}

#[test]
fn a_walk_leaves_an_area_by_any_of_its_many_edges() {
    let mut level = Level::builder();
    level.floor([16, 496], [128, 384], 0);
    let strips = (0..96).flat_map(|strip| [[32, 128], [384, 480]].map(|y| (16 + strip * 5, y)));
    for ((x, y), material) in strips.clone().zip(1..) {
        level.set_material(material).floor([x, x + 5], y, 0);
    }
    let (nav, middle) = (level.nav(), on(256.0, 256.0, 0.0));
    let exits = nav.links().filter(|&link| Some(nav.link(link).unwrap().from) == nav.area_at(middle));
    assert!(exits.count() > 64);
    for (x, y) in strips {
        let goal = on(x as f32 + 3.0, (y[0] + y[1]) as f32 / 2.0, 0.0);
        assert!(nav.walk_path_valid(middle, goal, TravelFlags::ALL).valid, "to {goal}");
        let stopped = nav.walk_path_valid(middle, middle + (goal - middle) * 4.0, TravelFlags::ALL);
        let past_the_floor = (stopped.end - middle).abs() - Vec3::new(240.0, 224.0, 0.0);
        assert!(!stopped.valid);
        assert_near(past_the_floor.x.max(past_the_floor.y), HALF_WIDTH, 1.0);
    }
}

#[test]
fn a_trace_stops_at_the_first_of_solids_of_every_size() {
    let mut random = fastrand::Rng::with_seed(3);
    // Ever smaller clusters, and many boxes in one place, make the deepest tree.
    let place = |random: &mut fastrand::Rng| {
        let spread = Vec3::splat(2_f32.powi(random.i32(-4..13)));
        let corner = point_within(random, spread, spread * 2.0);
        (corner, corner + spread * between(random, 0.01, 0.3))
    };
    let mut boxes: Vec<_> = (0..600).map(|_| place(&mut random)).collect();
    boxes.extend([boxes[0]; 100]);
    let level_of = |boxes: &[(Vec3, Vec3)]| {
        let mut level = Level::builder();
        boxes.iter().for_each(|&(min, max)| _ = level.add(Shape::cuboid(min, max), Contents::Solid));
        level.build().unwrap()
    };
    let (whole, each) = (level_of(&boxes), boxes.chunks(1).map(level_of).collect::<Vec<_>>());
    let mut stopped_on_the_way = 0;
    for _ in 0..300 {
        let ((from, corner), (to, _)) = (place(&mut random), place(&mut random));
        let clear = |level: &Level| {
            let hit = level.trace_box(from, to, (corner - from) * 0.1, &[Contents::Solid]);
            hit.map_or(1.0, |hit| hit.fraction)
        };
        let expected = each.iter().map(clear).fold(1.0, f32::min);
        assert_eq!(clear(&whole), expected, "from {from} to {to}");
        stopped_on_the_way += u32::from(expected > 0.0 && expected < 1.0);
    }
    assert!(stopped_on_the_way > 100, "only {stopped_on_the_way} traces met a solid");
}
