//! Bodies that need more floor than a corner of a box, and that move as most engines' controllers do. In metres.

use footwork::{
    Body, Contents, Intent, Level, LevelBuilder, LinkKind, Nav, Physics, Profile, Shape, TravelFlags, Vec3,
    World,
};
use glam::Quat;

use crate::harness::*;

const RADIUS: f32 = 0.3;

fn capsule() -> Profile {
    Profile::capsule(RADIUS, 1.8)
}

fn boxed() -> Profile {
    let mut profile = capsule();
    profile.foothold = 0.0;
    profile
}

/// A box that is turned about the origin.
fn turned(level: &mut LevelBuilder, turn: Quat, min: [f32; 3], max: [f32; 3]) {
    let corners = (0..8).map(|corner| [0, 1, 2].map(|axis| [min, max][corner >> axis & 1][axis]));
    level.add(Shape::convex(corners.map(|corner| turn * Vec3::from(corner))), Contents::Solid);
}

fn walks(nav: &Nav, from: Vec3, to: Vec3) -> bool {
    nav.walk_path_valid(from, to, TravelFlags::NONE.with(LinkKind::Walk)).valid
}

fn islands(gap: f32) -> LevelBuilder {
    let mut level = Level::builder();
    level.add_box([-8.0, -3.0, -1.0], [0.0, 3.0, 0.0]).add_box([gap, -3.0, -1.0], [gap + 8.0, 3.0, 0.0]);
    level
}

const WEST: Vec3 = Vec3::new(-5.0, 0.0, 0.0);
const EAST: Vec3 = Vec3::new(10.0, 0.0, 0.0);

#[test]
fn the_floor_ends_sooner_by_the_foothold() {
    for (foothold, overhang) in [(0.0, RADIUS), (0.1, RADIUS - 0.1), (RADIUS, RADIUS * 0.25)] {
        let mut profile = capsule();
        profile.foothold = foothold;
        let walk = islands(20.0).nav_for(&profile).walk_path_valid(WEST, EAST, TravelFlags::ALL);
        assert_near(walk.end.x, overhang, 0.01);
    }
}

#[test]
fn a_capsule_walks_over_a_crack_but_not_over_a_gap_that_a_box_spans() {
    assert!(walks(&islands(0.1).nav_for(&capsule()), WEST, -WEST));
    assert!(walks(&islands(0.5).nav_for(&boxed()), WEST, -WEST));
    let nav = islands(0.5).nav_for(&capsule());
    assert!(!walks(&nav, WEST, -WEST));
    assert_eq!(arrives(&nav, WEST, -WEST).jumps(), 1);
}

#[test]
fn a_moulding_on_a_wall_is_no_floor_for_a_capsule() {
    let has_floor = |profile: &Profile, depth: f32| {
        let mut level = Level::builder();
        level.add_box([-1.0, 0.0, 0.0], [0.0, 8.0, 6.0]).add_box([0.0, 0.0, 1.9], [depth, 8.0, 2.0]);
        level.nav_for(profile).area_at([RADIUS + 0.02, 4.0, 2.0]).is_some()
    };
    assert!(has_floor(&boxed(), 0.15));
    assert!(!has_floor(&capsule(), 0.15));
    assert!(has_floor(&capsule(), 0.5));
}

#[test]
fn stairs_and_ramps_are_walked_whichever_way_they_lie() {
    let mut random = fastrand::Rng::with_seed(3);
    for case in 0..16 {
        let turn = Quat::from_rotation_z(
            if case < 2 { 45.0 } else { between(&mut random, 0.0, 360.0) }.to_radians(),
        );
        let (rise, tread) = (between(&mut random, 0.1, 0.24), between(&mut random, 0.25, 0.4));
        let mut level = Level::builder();
        turned(&mut level, turn, [-3.0, -1.0, -1.0], [0.0, 1.0, 0.0]);
        turned(&mut level, turn, [tread * 8.0, -1.0, -1.0], [7.0, 1.0, rise * 8.0]);
        if case % 2 == 0 {
            for step in (0..8).map(|step| step as f32) {
                turned(&mut level, turn, [tread * step, -1.0, -1.0], [7.0, 1.0, rise * (step + 1.0)]);
            }
        } else {
            let corners = [(0.0, -1.0), (0.0, 1.0), (8.0, 1.0), (8.0, -1.0)];
            let corners = corners.map(|(along, y)| turn * Vec3::new(tread * along, y, rise * along));
            level.add(Shape::mesh(corners, [[0, 1, 2], [0, 2, 3]]), Contents::Solid);
        }
        let (foot, top) = (turn * Vec3::new(-2.0, 0.0, 0.0), turn * Vec3::new(6.0, 0.0, rise * 8.0));
        let nav = level.nav_for(&capsule());
        assert!(walks(&nav, foot, top) && walks(&nav, top, foot), "case {case}: {rise} by {tread}");
    }
}

#[test]
fn a_capsule_jumps_no_farther_than_its_middle_flies() {
    let profile = capsule();
    let flight = 2.0 * profile.jump_speed / profile.gravity * profile.run_speed;
    no_route(&islands(flight + 0.1).nav_for(&profile), WEST, EAST);
    assert_eq!(kinds(&route(&islands(flight + 0.1).nav_for(&boxed()), WEST, EAST)), [LinkKind::Jump]);
    let game = arrives(&islands(flight * 0.75).nav_for(&profile), WEST, EAST);
    assert_eq!(game.jumps(), 1);
}

#[test]
fn an_agent_starts_from_where_only_a_capsule_fits() {
    // It touches a wall that lies diagonally, so a corner of its box is well inside.
    let turn = Quat::from_rotation_z(45_f32.to_radians());
    let mut level = islands(2.0);
    turned(&mut level, turn, [-7.0, 0.0, 0.0], [-4.0, 6.0, 3.0]);
    let mut game = Game::new(&level.nav_for(&capsule()), turn * Vec3::new(-4.0 + RADIUS, 3.0, 0.01));
    game.body.on_ground = true;
    assert!(game.move_to([6.0, 0.0, 0.0]), "{:?}", game.why_unreachable());
}

#[test]
fn a_body_that_eases_gains_and_loses_speed_evenly() {
    let (level, mut profile) = (islands(0.0).build().unwrap(), capsule());
    (profile.run_speed, profile.ground_acceleration) = (6.0, 2.0);
    let (physics, mut world) = (Physics::new(&level, &profile).unwrap(), World::new(&level));
    let (mut body, mut intent) = (Body::at([-6.0, 0.0, 0.004]), Intent::default());
    for (wish, frames, speed) in
        [(6.0, 15, 3.0), (6.0, 30, 6.0), (2.0, 10, 4.0), (2.0, 30, 2.0), (0.0, 10, 0.0)]
    {
        intent.wish = Vec3::X * wish;
        (0..frames).for_each(|_| physics.step(&mut body, &intent, &mut world, FRAME));
        assert_near(body.velocity.x, speed, 0.01);
    }
}

#[test]
fn a_game_that_takes_the_wish_as_its_velocity_arrives_without_dithering() {
    let mut game = Game::new(&islands(0.0).nav_for(&capsule()), WEST);
    let goal = Vec3::new(4.0, 2.0, 0.0);
    assert!(game.move_to(goal));
    for _ in 0..180 {
        let wish = game.agent.update(&mut game.router, &game.world, &game.body, FRAME).wish;
        assert!(wish.dot(goal - WEST) >= 0.0, "{wish} at {}", game.body.position);
        (game.body.position, game.body.velocity, game.body.on_ground) =
            (game.body.position + wish * FRAME, wish, true);
    }
    assert!(game.agent.flags().done && game.body.position.distance(goal) < RADIUS);
}

#[test]
fn one_that_starts_just_under_a_low_ceiling_crouches_out() {
    let mut level = Level::builder();
    level.add_box([-8.0, -3.0, -1.0], [8.0, 3.0, 0.0]).add_box([-8.0, -3.0, 1.5], [0.0, 3.0, 3.0]);
    let nav = level.nav_for(&Profile::humanoid());
    let game = arrives(&nav, Vec3::new(RADIUS - 0.05, 0.0, 0.01), Vec3::new(5.0, 0.0, 0.0));
    assert!(game.seconds < 3.0, "{} s", game.seconds);
}
