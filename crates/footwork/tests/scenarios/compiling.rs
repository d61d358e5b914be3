//! Awkward geometry, compiled with no settings.

use std::f32::consts::PI;

use footwork::{Contents, Level, Obstacle, Router, Shape, TravelFlags, Vec3};

use crate::harness::*;

#[test]
fn every_standing_place_on_slivers_and_overlapping_brushes_is_in_an_area() {
    let (mut random, mut level) = (fastrand::Rng::with_seed(1), Level::builder());
    let mut contents = [Contents::Solid, Contents::Solid, Contents::PlayerClip].into_iter().cycle();
    let mut x = 0.0;
    while x < 512.0 {
        let (width, top) = (between(&mut random, 0.05, 6.0), between(&mut random, -0.5, 0.5));
        level.add(Shape::cuboid([x, 0.0, -16.0], [x + width, 512.0, top]), contents.next().unwrap());
        x += width + between(&mut random, -0.04, 1.0);
    }
    for _ in 0..40 {
        let mut corner = || [between(&mut random, 0.0, 512.0), between(&mut random, 0.0, 512.0)];
        let (a, b) = (corner(), corner());
        let (width, top) = (between(&mut random, 0.1, 40.0), between(&mut random, 0.0, 12.0));
        let outline = [a, b, [b[0] + width, b[1] + width * 0.3]];
        let corners = outline.into_iter().flat_map(|[x, y]| [[x, y, -8.0], [x, y, top]]);
        level.add(Shape::convex(corners), contents.next().unwrap());
    }
    let nav = level.nav();

    let (half_size, solid) = (Vec3::new(HALF_WIDTH, HALF_WIDTH, 28.0), &nav.profile().solid);
    for _ in 0..4000 {
        let above = Vec3::new(between(&mut random, -14.0, 524.0), between(&mut random, -14.0, 526.0), 100.0);
        let hit = nav.level().trace_box(above, above.with_z(-100.0), half_size, solid).unwrap();
        let origin = hit.position - Vec3::Z * 4.0;
        let area = nav.area_at(origin).unwrap_or_else(|| panic!("no area at {origin}"));
        let inside = nav.push_into_area(area, origin).unwrap();
        let is_in = flat_distance(inside, origin) < 0.25 && (inside.z - origin.z).abs() <= STEP;
        assert!(is_in, "{origin} is outside its area, whose nearest point is {inside}");
    }
}

/// A sheet of `2 * along * across` triangles over the unit square.
fn sheet(along: u32, across: u32, at: impl Fn(f32, f32) -> [f32; 3]) -> Shape {
    let grid = |rows: u32, columns: u32| (0..rows).flat_map(move |i| (0..columns).map(move |j| (i, j)));
    let vertices =
        grid(along + 1, across + 1).map(|(i, j)| at(i as f32 / along as f32, j as f32 / across as f32));
    let triangles = grid(along, across).flat_map(|(i, j)| {
        let [a, b] = [i, i + 1].map(|i| i * (across + 1) + j);
        [[a, b, b + 1], [a, b + 1, a + 1]]
    });
    Shape::mesh(vertices, triangles)
}

#[test]
fn spawns_reach_each_other_in_an_unsealed_room_of_200_000_triangles() {
    let mut level = Level::builder();
    level.add(sheet(20, 20, |u, v| [u * 8192.0 - 4096.0, v * 8192.0 - 4096.0, 0.0]), Contents::Solid);
    let mut spawns = vec![on(0.0, 0.0, 0.0), on(-3900.0, 3900.0, 0.0)];
    for turn in 0..4 {
        let turned = |[x, y, z]: [f32; 3]| [[x, y, z], [-y, x, z], [-x, -y, z], [y, -x, z]][turn];
        // 2,400 triangles: a quarter circle that eases up to a balcony.
        let ramp = sheet(120, 10, |u, v| {
            let (angle, radius) = (u * PI / 2.0, 1200.0 + v * 400.0);
            turned([
                1800.0 + radius * angle.cos(),
                1800.0 + radius * angle.sin(),
                160.0 * (1.0 - (u * PI).cos()),
            ])
        });
        level.add(ramp, Contents::Solid);
        level.add(
            sheet(1, 1, |u, v| turned([1400.0 + u * 400.0, 3000.0 + v * 400.0, 320.0])),
            Contents::Solid,
        );
        spawns.push(turned([1600.0, 3200.0, 320.0 + ORIGIN]).into());
        // 47,400 triangles: an arcade of ten pointed arches.
        for arch in 0..10 {
            let arch = sheet(158, 15, |u, v| {
                let side = u * 2.0 - 1.0;
                turned([
                    400.0 + arch as f32 * 350.0 + v * 240.0,
                    side * 300.0,
                    1400.0 * (1.0 - side.abs()) * (1.0 + side.abs() * 0.5),
                ])
            });
            level.add(arch, Contents::Solid);
        }
        spawns.push(turned([3950.0, 0.0, ORIGIN]).into());
    }
    let nav = level.nav();
    assert!(nav.level().faces(Contents::Solid).count() >= 200_000);

    let mut router = Router::new(&nav);
    for &to in &spawns {
        for &from in &spawns {
            let route = router
                .route(from, to, TravelFlags::ALL)
                .unwrap_or_else(|why| panic!("{from} to {to}: {why}"));
            assert!(route.legs.last().is_none_or(|leg| leg.to.distance(to) < STEP));
        }
    }
    arrives(&nav, spawns[3], spawns[2]);
}

#[test]
fn each_body_takes_the_best_door_that_it_fits() {
    let mut level = Level::builder();
    level.room([-400, 400], [-200, 700]);
    for y in [[-200, -20], [20, 450], [550, 700]] {
        level.block([-16, 16], y, [0, 512]);
    }
    for (width, door) in [(32.0, 0.0), (96.0, 500.0)] {
        let nav = level.nav_for(&quake3_with(|profile| profile.half_width = width / 2.0));
        let game = arrives(&nav, on(-300.0, 0.0, 0.0), on(300.0, 0.0, 0.0));
        assert_near(game.track().find(|position| position.x > 0.0).unwrap().y, door, 4.0);
    }
}

#[test]
fn a_table_top_out_of_reach_names_the_missing_height() {
    let mut level = Level::builder();
    level.room([-400, 400], [-400, 400]).floor([-64, 64], [-64, 64], 100).block([-8, 8], [-8, 8], [0, 84]);
    let why = no_route(&level.nav(), on(-300.0, 0.0, 0.0), on(0.0, 0.0, 100.0));
    assert_eq!(why.obstacle, Obstacle::LedgeTooHigh, "{why}");
    assert_near(why.by.unwrap(), 100.0 - JUMP_HEIGHT - STEP, 2.0);
    assert!(why.position.truncate().abs().max_element() <= 64.0 + HALF_WIDTH + 1.0, "{why}");
    assert!(why.to_string().contains("36 units too high"), "{why}");
}
