//! Building levels, and tracing rays and boxes through them.

use fastrand::Rng;
use footwork::{
    Contents, Level, LevelBuilder, MarkerKind, MoverId, Opener, Physics, Profile, Shape, UpAxis, Vec3,
};

const SOLID: &[Contents] = &[Contents::Solid];

fn level_of(shapes: impl IntoIterator<Item = Shape>) -> Level {
    let mut level = Level::builder();
    for shape in shapes {
        level.add(shape, Contents::Solid);
    }
    level.build().unwrap()
}

fn cube() -> Shape {
    Shape::cuboid([0.0; 3], [64.0; 3])
}

fn random_point(rng: &mut Rng, reach: f32) -> Vec3 {
    Vec3::from_array([(); 3].map(|()| (rng.f32() * 2.0 - 1.0) * reach))
}

#[test]
fn a_trace_stops_at_the_face_that_it_meets() {
    let level = level_of([cube()]);
    let (from, to) = (Vec3::new(-64.0, 8.0, 8.0), Vec3::new(192.0, 8.0, 8.0));
    let ray = level.trace_ray(from, to, SOLID).unwrap();
    assert_eq!((ray.fraction, ray.position, ray.normal), (0.25, Vec3::new(0.0, 8.0, 8.0), Vec3::NEG_X));
    let cuboid = level.trace_box(to, from, Vec3::new(16.0, 1.0, 1.0), SOLID).unwrap();
    assert_eq!((cuboid.position, cuboid.normal), (Vec3::new(80.0, 8.0, 8.0), Vec3::X));
}

#[test]
fn a_trace_that_starts_inside_goes_nowhere() {
    for far in [500.0, 1e7] {
        let hit = level_of([cube()]).trace_ray(Vec3::splat(8.0), Vec3::splat(far), SOLID).unwrap();
        assert_eq!((hit.fraction, hit.position, hit.normal), (0.0, Vec3::splat(8.0), Vec3::ZERO));
    }
}

#[test]
fn touching_a_floor_is_not_hitting_it() {
    let level = level_of([cube(), Shape::cuboid([64.0, 0.0, 0.0], [128.0, 64.0, 64.0])]);
    let (on_floor, farther, above) =
        (Vec3::new(8.0, 8.0, 64.0), Vec3::new(120.0, 8.0, 64.0), Vec3::splat(99.0));
    assert_eq!(level.trace_ray(on_floor, above, SOLID), None);
    assert_eq!(level.trace_ray(above, on_floor, SOLID), None);
    assert_eq!(level.trace_ray(on_floor, farther, SOLID), None);
    assert_eq!(level.trace_box(on_floor + Vec3::Z, farther + Vec3::Z, Vec3::ONE, SOLID), None);
}

#[test]
fn a_ray_does_not_slip_between_boxes_that_touch() {
    let corners = [(-64.0, -64.0), (-64.0, 64.0), (64.0, -64.0), (64.0, 64.0)];
    for axis in 0..3 {
        let [along, u, v] = [0, 1, 2].map(|turn| Vec3::AXES[(axis + turn) % 3]);
        let wall = level_of(corners.map(|(a, b)| Shape::cuboid(Vec3::ZERO, u * a + v * b - along * 16.0)));
        for on_seam in [Vec3::ZERO, u * 8.0, v * -8.0] {
            let hit = wall.trace_ray(on_seam + along * 64.0, on_seam - along * 64.0, SOLID);
            assert_eq!(hit.map(|hit| (hit.position, hit.normal)), Some((on_seam, along)));
        }
    }
}

#[test]
fn a_ray_does_not_slip_between_the_triangles_of_a_mesh() {
    const SIDE: u32 = 8;
    let mut rng = Rng::with_seed(1);
    for origin in [Vec3::ZERO, Vec3::new(3000.3, -2000.7, 500.1)] {
        let grid = (0..SIDE * SIDE).map(|i| Vec3::new((i % SIDE) as f32, (i / SIDE) as f32, rng.f32() * 0.3));
        let vertices: Vec<Vec3> = grid.map(|point| origin + point * 33.3).collect();
        let cells = (0..SIDE * (SIDE - 1)).filter(|i| i % SIDE < SIDE - 1);
        let triangles = cells.flat_map(|i| [[i, i + 1, i + SIDE + 1], [i, i + SIDE + 1, i + SIDE]]);
        let terrain = level_of([Shape::mesh(vertices.clone(), triangles)]);
        for _ in 0..2000 {
            let corner = rng.u32(1..SIDE - 1) * SIDE + rng.u32(1..SIDE - 1);
            let next = corner + [1, SIDE, SIDE + 1][rng.usize(..3)];
            let share = if rng.bool() { 0.0 } else { rng.f32() * 0.9 };
            let on_edge = vertices[corner as usize].lerp(vertices[next as usize], share);
            let lean = if rng.bool() { Vec3::ZERO } else { random_point(&mut rng, 0.5) };
            let up = (Vec3::Z + lean) * (1.0 + rng.f32() * 50.0);
            let hit = terrain.trace_ray(on_edge + up, on_edge - up, SOLID);
            assert!(
                hit.is_some_and(|hit| hit.position.distance(on_edge) < 0.05),
                "{on_edge} from {up}: {hit:?}"
            );
        }
    }
}

/// When a moving box first touches the hull of some points, by trying every axis that could separate them.
fn first_touch(points: &[Vec3], from: Vec3, to: Vec3, half: Vec3) -> Option<f64> {
    let points: Vec<_> = points.iter().map(|point| point.as_dvec3()).collect();
    let mut edges = Vec3::AXES.map(|axis| axis.as_dvec3()).to_vec();
    for (i, a) in points.iter().enumerate() {
        edges.extend(points[..i].iter().map(|b| a - b));
    }
    let (mut enter, mut leave) = (0.0_f64, 1.0_f64);
    for (i, edge) in edges.iter().enumerate() {
        for axis in edges[..i].iter().filter_map(|other| edge.cross(*other).try_normalize()) {
            let (start, speed) = (axis.dot(from.as_dvec3()), axis.dot(to.as_dvec3() - from.as_dvec3()));
            let reach = axis.abs().dot(half.as_dvec3());
            let heights = || points.iter().map(|point| axis.dot(*point) - start);
            let a = (heights().fold(f64::MAX, f64::min) - reach) / speed;
            let b = (heights().fold(f64::MIN, f64::max) + reach) / speed;
            (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
            if enter > leave + 1e-9 {
                return None;
            }
        }
    }
    Some(enter)
}

/// A box, a triangle or a hull, and its corners.
fn random_shape(rng: &mut Rng) -> (Shape, Vec<Vec3>) {
    let centre = random_point(rng, 400.0);
    let points: Vec<Vec3> = (0..rng.usize(2..8)).map(|_| centre + random_point(rng, 90.0)).collect();
    match points[..] {
        [a, b] => {
            let corner = |i: usize| Vec3::new([a.x, b.x][i & 1], [a.y, b.y][i >> 1 & 1], [a.z, b.z][i >> 2]);
            (Shape::cuboid(a, b), (0..8).map(corner).collect())
        }
        [_, _, _] => (Shape::mesh(points.clone(), [[0, 1, 2]]), points),
        _ => (Shape::convex(points.clone()), points),
    }
}

#[test]
fn traces_agree_with_a_separating_axis_test_of_every_solid() {
    let (mut hits, mut misses) = (0, 0);
    for seed in 0..20 {
        let mut rng = Rng::with_seed(seed);
        let (shapes, hulls): (Vec<_>, Vec<_>) = (0..=seed * 8).map(|_| random_shape(&mut rng)).unzip();
        let level = level_of(shapes);
        for _ in 0..200 {
            let (from, to) = (random_point(&mut rng, 500.0), random_point(&mut rng, 500.0));
            let half = if rng.bool() { Vec3::ZERO } else { random_point(&mut rng, 40.0).abs() };
            let touches = hulls.iter().filter_map(|hull| first_touch(hull, from, to, half));
            match (level.trace_box(from, to, half, SOLID), touches.reduce(f64::min)) {
                (None, None) => misses += 1,
                (Some(hit), Some(expected)) if (f64::from(hit.fraction) - expected).abs() < 1e-4 => {
                    assert!(expected == 0.0 || hit.normal.is_normalized() && hit.normal.dot(to - from) < 0.0);
                    hits += 1;
                }
                differing => panic!("seed {seed}, {half} from {from} to {to}: {differing:?}"),
            }
        }
    }
    assert!(hits > 1000 && misses > 1000, "{hits} hits and {misses} misses are too few to tell");
}

#[test]
fn a_trace_sees_only_the_contents_that_it_is_given_and_no_movers() {
    let mut level = Level::builder();
    let slab = |top: f32| Shape::cuboid([-8.0, -8.0, top - 8.0], [8.0, 8.0, top]);
    level
        .add(slab(0.0), Contents::Solid)
        .add(slab(16.0), Contents::Water)
        .add(slab(32.0), Contents::PlayerClip);
    level.add_hazard(slab(48.0)).add_lift(slab(56.0), 8.0, 8.0);
    let level = level.build().unwrap();
    let top = |contents| level.trace_ray(Vec3::Z * 64.0, Vec3::Z * -64.0, contents).map(|hit| hit.position.z);
    assert_eq!(top(SOLID), Some(0.0));
    assert_eq!(top(&[Contents::Solid, Contents::Water]), Some(16.0));
    assert_eq!(top(&[Contents::PlayerClip]), Some(32.0));
    assert_eq!(top(&[Contents::Lava]), None);
}

#[test]
fn empty_levels_flat_triangles_and_traces_that_are_not_finite_hit_nothing() {
    let line = Shape::mesh([Vec3::NEG_X, Vec3::ZERO, Vec3::X], [[0, 1, 2], [0, 0, 0]]);
    for level in [level_of([]), level_of([line])] {
        assert_eq!(level.trace_box(Vec3::Z * 9.0, Vec3::Z * -9.0, Vec3::ONE, SOLID), None);
    }
    assert_eq!(level_of([cube()]).trace_ray(Vec3::ONE, Vec3::NAN, SOLID), None);
}

#[test]
fn a_level_with_y_up_answers_in_its_own_axes() {
    let mut level = Level::builder_with_up(UpAxis::Y);
    level.add_box([0.0, 0.0, 0.0], [1.0, 2.0, 4.0]).add_spawn("start", [1.0, 2.0, 3.0]);
    let level = level.add_item("key", [4.0, 5.0, 6.0], 0.5).build().unwrap();
    let hit = level.trace_box(Vec3::new(0.5, 1.0, 8.0), Vec3::new(0.5, 1.0, 0.0), Vec3::Z, SOLID).unwrap();
    assert_eq!((hit.position.z, hit.normal), (5.0, Vec3::Z));
    let far_corner = level.faces(Contents::Solid).flatten().fold(Vec3::MIN, Vec3::max);
    assert!(far_corner.abs_diff_eq(Vec3::new(1.0, 2.0, 4.0), 1e-5));
    let markers: Vec<_> =
        level.markers().map(|m| (m.kind, m.name, m.position.to_array(), m.half_size)).collect();
    assert_eq!(
        markers,
        [(MarkerKind::Spawn, "start", [1.0, 2.0, 3.0], 0.0), (MarkerKind::Item, "key", [4.0, 5.0, 6.0], 0.5)]
    );
}

#[test]
fn the_faces_of_a_solid_enclose_its_volume() {
    let octahedron = Vec3::AXES.into_iter().flat_map(|axis| [100.0 + axis * 30.0, 100.0 - axis * 30.0]);
    let cases = [
        (cube(), 6, 64.0 * 64.0 * 64.0),
        (Shape::cuboid([0.0; 3], [4096.0, 8.0, 8.0]), 6, 4096.0 * 8.0 * 8.0),
        (Shape::convex(octahedron), 8, 4.0 / 3.0 * 30.0 * 30.0 * 30.0),
    ];
    for (shape, count, volume) in cases {
        let faces: Vec<_> = level_of([shape]).faces(Contents::Solid).collect();
        // The cones from the origin add up to the volume only if every face is anticlockwise from outside.
        let cone =
            |face: &Vec<Vec3>| face.windows(2).map(|w| face[0].dot(w[0].cross(w[1])) / 6.0).sum::<f32>();
        assert_eq!(faces.len(), count);
        assert!((faces.iter().map(cone).sum::<f32>() / volume - 1.0).abs() < 1e-3);
    }
}

/// The error of a level that has one sound shape, and then what `add` adds.
fn mistake(add: impl FnOnce(&mut LevelBuilder) -> &mut LevelBuilder) -> String {
    add(Level::builder().add(cube(), Contents::Solid)).build().unwrap_err().to_string()
}

#[test]
fn a_bad_shape_is_named_with_its_fault() {
    let cases = [
        (Shape::cuboid([f32::NAN, 0.0, 0.0], Vec3::ONE), "[NaN, 0, 0] is not a finite point"),
        (Shape::cuboid([1e6, 0.0, 0.0], Vec3::ONE), "[1000000, 0, 0] is past the limit of ±262144"),
        (Shape::convex([Vec3::ZERO, Vec3::ONE, Vec3::splat(2.0)]), "its points lie on one line"),
        (Shape::convex([Vec3::ZERO; 0]), "its points lie on one line"),
        (Shape::convex([Vec3::ZERO; 257]), "257 points are more than the limit of 256"),
        (Shape::mesh(Vec3::AXES, [[0, 1, 2], [0, 3, 1]]), "triangle 1 uses vertex 3, but there are 3"),
    ];
    for (shape, fault) in cases {
        let with_a_later_mistake =
            mistake(|level| level.add(shape, Contents::Solid).add_box(Vec3::NAN, Vec3::ONE));
        assert_eq!(with_a_later_mistake, format!("shape 1: {fault}"));
    }
}

#[test]
fn a_bad_mover_is_named_with_its_fault() {
    type Add = fn(&mut LevelBuilder) -> MoverId;
    let cases: [(Add, &str); 7] = [
        (|level| level.add_door(cube(), Vec3::Z, 0.0, 1.0), "its speed and travel must be above zero"),
        (|level| level.add_door(cube(), Vec3::Z, 1.0, -1.0), "its wait must be zero or more, not -1"),
        (|level| level.add_lift(cube(), -8.0, 1.0), "its speed and travel must be above zero"),
        (|level| level.add_lift(Shape::mesh(Vec3::AXES, []), 8.0, 1.0), "it has no solids"),
        (|level| level.add_bobbing_platform(cube(), Vec3::Z, 0.0), "its period must be above zero, not 0"),
        (|level| level.add_train(cube(), [Vec3::Z; 0], 1.0, 1.0), "its path needs two corners or more"),
        (|level| level.add_train(cube(), Vec3::AXES, 0.0, 1.0), "its travel time must be a finite number"),
    ];
    for (add, fault) in cases {
        let error = mistake(|level| {
            add(level);
            level
        });
        assert!(error.starts_with(&format!("shape 1: {fault}")), "{error}");
    }
}

#[test]
fn other_mistakes_say_what_is_wrong() {
    let opener = |opener: Opener, delay: f32| {
        mistake(|level| {
            let door = level.add_door(cube(), Vec3::Z, 1.0, 1.0);
            level.add_opener(door, opener, delay)
        })
    };
    let cases = [
        (mistake(|level| level.set_gravity(-9.8)), "gravity must be above zero, not -9.8"),
        (mistake(|level| level.add_jump_pad(cube(), Vec3::ZERO)), "shape 1: its apex is not above it"),
        (
            mistake(|level| level.add_teleporter(cube(), Vec3::NAN, Vec3::ZERO)),
            "shape 1: [NaN, NaN, NaN] is not",
        ),
        (mistake(|level| level.add_hazard(Shape::mesh(Vec3::AXES, []))), "shape 1: it has no solids"),
        (mistake(|level| level.add_item("key", Vec3::ZERO, -1.0)), "marker 0: its size must be"),
        (
            mistake(|level| level.add_custom_link(Vec3::ZERO, Vec3::X, f32::NAN, 0)),
            "custom link 0: its time must be",
        ),
        (
            mistake(|level| level.add_opener(MoverId::from_number(3), Opener::Shot, 0.0)),
            "door 3 is not of this level",
        ),
        (opener(Opener::Shot, -1.0), "door 0: its delay must be"),
        (opener(Opener::Approach(-1.0), 0.0), "door 0: its opener's distance must be"),
        (opener(Opener::Trigger(Shape::mesh(Vec3::AXES, [])), 0.0), "shape 2: it has no solids"),
    ];
    for (error, expected) in cases {
        assert!(error.starts_with(expected), "{error}");
    }
}

#[test]
fn a_level_in_other_units_than_its_body_is_refused() {
    let level = level_of([Shape::cuboid([0.0; 3], [20_000.0; 3])]);
    let error = Physics::new(&level, &Profile::humanoid()).unwrap_err().to_string();
    assert!(error.contains("are their units the same?"), "{error}");
}
