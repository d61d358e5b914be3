//! The promise itself, on random levels: a route that is given can really be followed.

use footwork::{Level, LevelBuilder, Nav, Router, TravelFlags, Vec3};

use crate::harness::*;

pub fn scatter(level: &mut LevelBuilder, random: &mut fastrand::Rng, count: u32) {
    for _ in 0..count {
        let (x, y, top) = (random.i32(0..1000), random.i32(0..1000), random.i32(8..160));
        let (x, y) = ([x, x + random.i32(40..300)], [y, y + random.i32(40..300)]);
        match random.u8(..5) {
            0 => level.ramp(x, y, [0, top]),
            1 => level.ramp([x[1], x[0]], y, [0, top]),
            2 => level.floor(x, y, top),
            _ => level.block(x, y, [-16, top / 2]),
        };
    }
}

/// A place where a body comes to rest if it is let down from the sky.
fn standing_place(nav: &Nav, random: &mut fastrand::Rng) -> Vec3 {
    let half_size = Vec3::new(HALF_WIDTH, HALF_WIDTH, 28.0);
    loop {
        let sky = Vec3::new(between(random, 20.0, 1280.0), between(random, 20.0, 1280.0), 400.0);
        let hit = nav.level().trace_box(sky, sky.with_z(-100.0), half_size, &nav.profile().solid);
        if let Some(hit) = hit.filter(|hit| hit.normal.z > 0.71) {
            return hit.position - Vec3::Z * 3.875;
        }
    }
}

fn routes_are_followed(build: impl Fn(&mut LevelBuilder, &mut fastrand::Rng)) {
    let (mut routed, mut failures) = (0, Vec::new());
    for seed in 0..24 {
        let (mut level, mut random) = (Level::builder(), fastrand::Rng::with_seed(seed));
        build(&mut level, &mut random);
        let nav = level.nav();
        let mut router = Router::new(&nav);
        for rate in [20.0, 60.0, 125.0].repeat(4) {
            let (from, to) = (standing_place(&nav, &mut random), standing_place(&nav, &mut random));
            let Ok(route) = router.route(from, to, TravelFlags::ALL) else { continue };
            routed += 1;
            let mut game = Game { frame: 1.0 / rate, ..Game::new(&nav, from) };
            let mut outcome = game.travel(to, |_| {});
            let seconds = game.seconds;
            // It must be able to stay there, too.
            game.play(1.5);
            if outcome.is_ok() && (game.body.health < 100.0 || seconds > route.seconds * 2.0 + 2.0) {
                let (predicted, health) = (route.seconds, game.body.health);
                outcome = Err(format!("from {from} to {to}: {seconds} s, not {predicted}; health {health}"));
            }
            failures.extend(outcome.err().map(|story| format!("seed {seed} at {rate} Hz, {story}")));
        }
    }
    assert!(failures.is_empty(), "{} of {routed} failed:\n{}", failures.len(), failures.join("\n"));
    assert!(routed > 24 * 12 / 3, "only {routed} trips have routes");
}

#[test]
fn routes_in_cluttered_rooms_are_followed() {
    routes_are_followed(|level, random| scatter(level.room([0, 1300], [0, 1300]), random, 30));
}

#[test]
fn routes_over_the_void_are_followed() {
    routes_are_followed(|level, random| scatter(level, random, 24));
}
