//! Prints checksums of a compiled level and of traces, lines, routes and frames in it. They are the same on every
//! machine, with vector code on or off: `.ci/scalar` compares the two.

use std::fmt::Debug;

use footwork::{Body, Contents, Error, Level, Nav, Profile, Router, Shape, Sim, TravelFlags, Vec3};

const SIDE: f32 = 900.0;

/// A number is printed with every digit that tells it from the next.
fn print(name: &str, results: impl Debug) {
    println!("{name} {:08x}", crc32fast::hash(format!("{results:?}").as_bytes()));
}

fn main() -> Result<(), Error> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut within = |size: Vec3| Vec3::new(random.f32(), random.f32(), random.f32()) * size;
    let mut level = Level::builder();
    level.add_box([-64.0, -64.0, -16.0], [SIDE + 256.0, SIDE + 256.0, 0.0]);
    level.add_bobbing_platform(Shape::cuboid([0.0, 0.0, 100.0], [96.0, 96.0, 108.0]), [0.0, 0.0, 32.0], 4.0);
    for _ in 0..8 {
        let [block, rock] = [(); 2].map(|()| within(Vec3::new(SIDE, SIDE, 0.0)));
        level.add_box(block, block + 16.0 + within(Vec3::new(160.0, 160.0, 48.0)));
        let corners = [(); 8].map(|()| rock + within(Vec3::new(256.0, 256.0, 64.0)));
        level.add(Shape::convex(corners), Contents::Solid);
    }
    let level = level.build()?;
    let nav = Nav::compile(&level, &Profile::quake3())?;
    print("nav", nav.to_bytes());

    let pairs = [(); 500].map(|()| [(); 2].map(|()| within(Vec3::new(SIDE, SIDE, 48.0)) + Vec3::Z * 24.0));
    let (solid, flags) = ([Contents::Solid], TravelFlags::ALL);
    print("rays", pairs.map(|[from, to]| level.trace_ray(from, to, &solid)));
    print("boxes", pairs.map(|[from, to]| level.trace_box(from, to, Vec3::splat(12.0), &solid)));
    print("areas", pairs.map(|[from, _]| nav.area_at(from)));
    print("walks", pairs.map(|[from, to]| nav.walk_path_valid(from, to, flags)));
    let mut router = Router::new(&nav);
    print("routes", pairs[..40].iter().map(|&[from, to]| router.route(from, to, flags)).collect::<Vec<_>>());

    let mut sim = Sim::new(&level);
    for &[from, to] in &pairs[..12] {
        let actor = sim.add(&nav, Body::at(from.with_z(160.0)));
        sim.move_to(actor, to);
    }
    for _ in 0..180 {
        sim.step(1.0 / 30.0);
    }
    print("frames", sim.to_bytes());
    Ok(())
}
