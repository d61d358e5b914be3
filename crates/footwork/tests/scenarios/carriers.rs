//! Teleporters, jump pads, push volumes and custom links.

use footwork::{Body, Goal, Level, LevelBuilder, LinkKind, MoveStatus, Obstacle, Router, Sim, Vec3};

use crate::harness::*;

#[test]
fn a_teleporter_leads_one_way() {
    let mut level = platforms(2000);
    level.add_teleporter(cuboid([-100, -60], [-32, 32], [0, 96]), on(2100.0, 0.0, 8.0), [400.0, 0.0, 0.0]);
    let (nav, from, to) = (level.nav(), on(-400.0, 150.0, 0.0), on(2300.0, 200.0, 0.0));
    assert_eq!(kinds(&route(&nav, from, to)), [LinkKind::Teleport]);
    assert!(arrives(&nav, from, to).seconds < 3.0);
    assert!(!Game::new(&nav, to).move_to(from));
}

/// A pad at the origin that throws a body onto a ledge 256 high.
fn pad_and_ledge() -> LevelBuilder {
    let mut level = Level::builder();
    level.floor([-400, 400], [-300, 300], 0).block([400, 900], [-300, 300], [-16, 256]);
    level.add_jump_pad(cuboid([-32, 32], [-32, 32], [0, 8]), [400.0, 0.0, 400.0]);
    level
}

#[test]
fn a_pad_is_taken_from_every_side() {
    let (nav, to) = (pad_and_ledge().nav(), on(800.0, 100.0, 256.0));
    for [x, y] in [[-300.0, 0.0], [300.0, 0.0], [0.0, 250.0], [-100.0, -250.0]] {
        assert_eq!(kinds(&route(&nav, on(x, y, 0.0), to)), [LinkKind::JumpPad]);
        assert!(arrives(&nav, on(x, y, 0.0), to).took(LinkKind::JumpPad));
    }
}

#[test]
fn an_item_in_a_pads_arc_is_collected_and_the_pad_is_named_when_forbidden() {
    let (nav, from) = (pad_and_ledge().nav(), on(-300.0, 100.0, 0.0));
    // Halfway to the apex, a parabola has three quarters of its height.
    let item = Goal::item([200.0, 0.0, 320.0], 15.0);
    let mut game = arrives(&nav, from, item);
    game.play(3.0);
    assert!(game.body.on_ground && game.body.health == 100.0);

    let why = Router::new(&nav).route(from, item, all_but(LinkKind::JumpPad)).unwrap_err();
    assert_eq!(why.obstacle, Obstacle::Forbidden(LinkKind::JumpPad), "{why}");
    assert!(why.position.distance(on(0.0, 0.0, 0.0)) < 96.0, "{why}");
    assert!(why.to_string().contains("jump_pad"), "{why}");
}

#[test]
fn a_chain_of_pads_crosses_the_void() {
    let mut level = platforms(1900);
    level.add_jump_pad(cuboid([-96, -32], [-32, 32], [0, 8]), [286.0, 0.0, 300.0]);
    level.add_jump_pad(cuboid([540, 740], [-100, 100], [0, 8]), [990.0, 0.0, 300.0]);
    level.add_jump_pad(cuboid([1200, 1440], [-100, 100], [0, 8]), [1750.0, 0.0, 300.0]);
    let (nav, from, to) = (level.nav(), on(-400.0, 0.0, 0.0), on(2300.0, 0.0, 0.0));
    assert_eq!(kinds(&route(&nav, from, to)), [LinkKind::JumpPad]);
    let game = arrives(&nav, from, to);
    let is_launch = |pair: &&[Frame]| pair[0].body.velocity.z <= 0.0 && pair[1].body.velocity.z > 500.0;
    assert_eq!(game.frames.windows(2).filter(is_launch).count(), 3);
}

#[test]
fn a_pad_that_throws_straight_up_needs_air_control() {
    let mut level = Level::builder();
    level.floor([-300, 140], [-300, 300], 0).block([140, 500], [-300, 300], [-16, 300]);
    level.add_jump_pad(cuboid([-32, 32], [-32, 32], [0, 8]), [0.0, 0.0, 450.0]);
    let (from, to) = (on(-200.0, 0.0, 0.0), on(400.0, 0.0, 300.0));
    assert!(arrives(&level.nav(), from, to).took(LinkKind::JumpPad));
    let helpless = level.nav_for(&quake3_with(|profile| profile.air_acceleration = 0.0));
    assert!(!Game::new(&helpless, from).move_to(to));
}

#[test]
fn a_push_volume_carries_a_body_up_a_shaft() {
    let mut level = Level::builder();
    level.floor([-300, 100], [-200, 200], 0).block([100, 500], [-200, 200], [-16, 600]);
    level.add_push(cuboid([0, 100], [-50, 50], [0, 560]), [0.0, 0.0, 500.0]);
    assert!(arrives(&level.nav(), on(-200.0, 0.0, 0.0), on(400.0, 0.0, 600.0)).took(LinkKind::JumpPad));
}

#[test]
fn pads_and_teleporters_are_not_touched_by_accident() {
    let mut level = Level::builder();
    level.room([-600, 600], [-150, 150]).floor([2000, 2400], [-200, 200], 0);
    level.add_jump_pad(cuboid([-250, -150], [-150, 60], [0, 8]), [-400.0, 0.0, 200.0]);
    level.add_teleporter(cuboid([100, 200], [-60, 150], [0, 96]), on(2200.0, 0.0, 1.0), [0.0; 3]);
    let (nav, ends) = (level.nav(), [on(-500.0, 0.0, 0.0), on(500.0, 0.0, 0.0)]);
    for rate in [20.0, 60.0] {
        let game = Game { frame: 1.0 / rate, ..Game::new(&nav, ends[0]) }.arrive(ends[1]);
        for frame in game.frames {
            assert!(frame.body.position.x < 600.0 && frame.body.velocity.z <= 270.0, "{frame:?}");
        }
    }
}

const ZIP_ENDS: [Vec3; 2] = [Vec3::new(0.0, 0.0, ORIGIN), Vec3::new(8000.0, 0.0, ORIGIN)];

/// Walking beside it takes 25 s.
fn zip_line(seconds: f32) -> LevelBuilder {
    let mut level = Level::builder();
    level.floor([-300, 8300], [-128, 128], 0).add_custom_link(ZIP_ENDS[0], ZIP_ENDS[1], seconds, 7);
    level
}

#[test]
fn a_zip_line_is_chosen_only_when_faster_and_only_forwards() {
    let (from, to) = (on(-200.0, 50.0, 0.0), on(8200.0, 0.0, 0.0));
    let fast = zip_line(5.0).nav();
    assert_eq!(kinds(&route(&fast, from, to)), [LinkKind::Custom]);
    assert_near(route(&fast, from, to).seconds, 5.0 + 406.0 / RUN_SPEED, 0.3);
    assert_eq!(kinds(&route(&fast, to, from)), []);
    assert_eq!(kinds(&route(&zip_line(30.0).nav(), from, to)), []);
}

#[test]
fn a_zip_line_is_handed_to_the_host() {
    let (nav, from, to) = (zip_line(5.0).nav(), on(-200.0, 50.0, 0.0), on(8200.0, 0.0, 0.0));
    let mut handed_at = None;
    let game = Game::new(&nav, from).arrive_despite(to, |game| {
        if let Some(tag) = game.frames.last().and_then(|frame| frame.intent.custom_link) {
            assert_eq!(tag, 7);
            handed_at.get_or_insert(game.body.position);
            game.body = Body::at(game.body.position.move_towards(ZIP_ENDS[1], 1600.0 * FRAME));
        }
    });
    assert!(handed_at.unwrap().distance(ZIP_ENDS[0]) < 24.0);
    assert_near(game.seconds, 5.0 + 406.0 / RUN_SPEED, 0.6);

    let mut sim = Sim::new(nav.level());
    let rider = sim.add(&nav, Body::at(from));
    assert!(sim.move_to(rider, to));
    (0..7 * 60).for_each(|_| sim.step(FRAME));
    assert_eq!(sim.actor(rider).unwrap().agent.status(), MoveStatus::Done);
    assert!(sim.actor(rider).unwrap().body.position.distance(to) < 24.0);
}

#[test]
fn a_zip_line_is_kept_when_its_ends_are_rebuilt() {
    let mut level = zip_line(5.0);
    level.floor([-40, 40], [-40, 40], 8).block([7900, 7950], [-128, 40], [0, 200]);
    let route = route(&level.nav(), on(-200.0, 50.0, 0.0), on(8200.0, 0.0, 0.0));
    let leg = route.legs.iter().find(|leg| leg.kind == LinkKind::Custom).unwrap();
    assert!(leg.from.distance(ZIP_ENDS[0]) < STEP && leg.to.distance(ZIP_ENDS[1]) < 1.0, "{leg:?}");
}
