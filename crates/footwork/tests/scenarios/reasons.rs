//! Why there is no route. Doors' reasons are with the doors.

use footwork::{Goal, Level, LevelBuilder, LinkKind, MoveStatus, Obstacle, Physics, Router, Vec3};

use crate::harness::*;

const FROM: Vec3 = Vec3::new(-300.0, 0.0, ORIGIN);
const TO: Vec3 = Vec3::new(300.0, 0.0, ORIGIN);

/// A room split by a wall 32 thick, with a hole about Y = 100.
fn wall_with_hole(width: i32, height: i32) -> LevelBuilder {
    let (mut level, x) = (Level::builder(), [-16, 16]);
    level.room([-400, 400], [-300, 300]).block(x, [-300, 300], [height, 512]);
    level.block(x, [-300, 100 - width / 2], [0, 512]).block(x, [100 + width / 2, 300], [0, 512]);
    level
}

#[test]
fn a_start_or_goal_inside_solid() {
    let mut level = Level::builder();
    let nav = level.room([-400, 800], [-400, 400]).block([0, 600], [-300, 300], [0, 512]).nav();
    for (why, subject) in [
        (no_route(&nav, FROM, TO), "the goal"),
        (no_route(&nav, FROM, Goal::item(TO, 15.0)), "the goal"),
        (no_route(&nav, TO, FROM), "the start"),
    ] {
        assert_eq!((why.obstacle, why.position, why.by), (Obstacle::InsideSolid, TO, None));
        assert_eq!(why.to_string(), format!("{subject} at (300, 0, 24) is inside solid"));
    }
}

#[test]
fn a_start_or_goal_over_the_void() {
    let nav = platforms(2000).nav();
    for why in [no_route(&nav, FROM, TO), no_route(&nav, TO, FROM)] {
        assert_eq!((why.obstacle, why.position, why.by), (Obstacle::NoFloor, TO, None));
    }
}

#[test]
fn a_gap_narrowed_by_the_amount_given_can_be_jumped() {
    for gap in [280, 400, 700] {
        let why = no_route(&platforms(gap).nav(), FROM, on(gap as f32 + 300.0, 0.0, 0.0));
        assert_eq!(why.obstacle, Obstacle::GapTooWide, "{why}");
        assert_near(why.by.unwrap(), gap as f32 - JUMP_GAP, 20.0);
        assert_near(why.position.x, 0.0, HALF_WIDTH + 1.0);
        arrives(&platforms(gap - why.by.unwrap().ceil() as i32 - 2).nav(), FROM, on(500.0, 0.0, 0.0));
    }
}

#[test]
fn a_ledge_lowered_by_the_amount_given_can_be_climbed() {
    let ledge = |top: i32| {
        Level::builder().room([-400, 400], [-300, 300]).block([0, 400], [-300, 300], [0, top]).nav()
    };
    for top in [80, 300] {
        let why = no_route(&ledge(top), FROM, on(300.0, 0.0, top as f32));
        assert_eq!(why.obstacle, Obstacle::LedgeTooHigh, "{why}");
        assert_near(why.by.unwrap(), top as f32 - JUMP_HEIGHT - STEP, 4.0);
        assert_near(why.position.x, 0.0, HALF_WIDTH + 1.0);
        assert_near(why.position.z, top as f32 + ORIGIN, 1.0);
        let lower = top - why.by.unwrap().ceil() as i32 - 2;
        arrives(&ledge(lower), FROM, on(300.0, 0.0, lower as f32));
    }
}

#[test]
fn an_item_too_high_to_touch() {
    let (nav, item) = (platforms(2000).nav(), Vec3::new(-200.0, 0.0, 200.0));
    let why = no_route(&nav, FROM, Goal::item(item, 15.0));
    assert_eq!((why.obstacle, why.position), (Obstacle::LedgeTooHigh, item), "{why}");
    assert_near(why.by.unwrap(), 185.0 - 56.0 - JUMP_HEIGHT, 2.0);
    assert_eq!(arrives(&nav, FROM, Goal::item(item.with_z(100.0), 15.0)).jumps(), 1);
}

#[test]
fn an_opening_too_narrow_or_too_low() {
    // The body is 30 wide, and 40 tall when crouched.
    for (width, height, obstacle, by) in
        [(20, 128, Obstacle::OpeningTooNarrow, 10.0), (100, 28, Obstacle::OpeningTooLow, 12.0)]
    {
        let why = no_route(&wall_with_hole(width, height).nav(), FROM, TO);
        assert_eq!(why.obstacle, obstacle, "{why}");
        assert_near(why.by.unwrap(), by, 1.0);
        assert_near(why.position.x, 0.0, 17.0);
        assert_near(why.position.y, 100.0, width as f32 / 2.0);
    }
    arrives(&wall_with_hole(32, 42).nav(), FROM, TO);
}

#[test]
fn a_forbidden_kind_is_named_where_it_is_needed() {
    for (level, kind, x) in
        [(platforms(160), LinkKind::Jump, 0.0), (wall_with_hole(100, 48), LinkKind::Crouch, -16.0)]
    {
        let why = Router::new(&level.nav()).route(FROM, TO, all_but(kind)).unwrap_err();
        assert_eq!((why.obstacle, why.by), (Obstacle::Forbidden(kind), None), "{why}");
        assert_near(why.position.x, x, HALF_WIDTH + 1.0);
    }
}

#[test]
fn a_blank_wall_cuts_the_goal_off() {
    let why = no_route(&wall_with_hole(0, 0).floor([-416, 416], [-316, 316], 528).nav(), FROM, TO);
    assert_eq!((why.obstacle, why.by), (Obstacle::CutOff, None), "{why}");
    assert!(why.position.distance(on(-16.0 - HALF_WIDTH, 0.0, 0.0)) < 1.0, "{why}");
}

#[test]
fn the_only_link_keeps_failing() {
    let nav = Level::builder().room([-400, 400], [-64, 64]).block([0, 400], [-64, 64], [0, 52]).nav();
    let physics = Physics::new(nav.level(), &quake3_with(|profile| profile.jump_speed *= 0.7)).unwrap();
    let mut game = Game { physics, ..Game::new(&nav, FROM) };
    assert!(game.move_to(on(300.0, 0.0, 52.0)));
    game.play(30.0);
    assert_eq!(game.agent.status(), MoveStatus::DestUnreachable);
    let why = game.why_unreachable().unwrap();
    assert_eq!(why.obstacle, Obstacle::Distrusted, "{why}");
    assert!((-160.0..0.0).contains(&why.position.x) && why.to_string().contains("barrier"), "{why}");
}
