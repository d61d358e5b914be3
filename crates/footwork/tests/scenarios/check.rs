//! What `Nav::check` tells a level's designer.

use footwork::{Level, LevelBuilder, Problem, ProblemKind, Vec3};

use crate::harness::*;

/// Two platforms a jump apart, with a spawn and an item on each.
fn arena() -> LevelBuilder {
    let mut level = platforms(160);
    level.add_spawn("west", on(-400.0, 0.0, 0.0)).add_spawn("east", on(600.0, 0.0, 8.0));
    level.add_item("shells", [-200.0, 200.0, 16.0], 15.0).add_item("armour", [400.0, -200.0, 16.0], 15.0);
    level
}

#[track_caller]
fn only_problem(level: &LevelBuilder, kind: ProblemKind, [routed, pairs]: [usize; 2]) -> Problem {
    let mut report = level.nav().check();
    assert_eq!(report.problems.iter().map(|problem| problem.kind).collect::<Vec<_>>(), [kind], "{report:?}");
    assert_eq!([report.routed, report.pairs], [routed, pairs]);
    report.problems.remove(0)
}

#[test]
fn a_clean_level_has_no_problems() {
    let mut level = arena();
    level.add_jump_pad(cuboid([-132, -68], [-232, -168], [0, 8]), [150.0, -200.0, 200.0]);
    level.add_teleporter(cuboid([600, 640], [200, 240], [0, 96]), on(-300.0, 0.0, 1.0), [0.0; 3]);
    let report = level.nav().check();
    assert_eq!((report.pairs, report.routed, report.problems), (4, 4, vec![]));

    let report = Level::builder().nav().check();
    assert_eq!((report.pairs, report.routed, report.problems), (0, 0, vec![]));
}

#[test]
fn an_item_that_nobody_reaches() {
    let (mut level, item) = (arena(), Vec3::new(-300.0, -200.0, 216.0));
    level.block([-332, -268], [-232, -168], [0, 200]).add_item("quad", item, 15.0);
    let problem = only_problem(&level, ProblemKind::ItemUnreachable, [4, 6]);
    assert_eq!(problem.position, item);
    assert!(problem.reason.contains("quad") && problem.reason.contains("too high"), "{problem:?}");
}

#[test]
fn a_spawn_on_an_island_over_the_void_or_in_a_wall() {
    for (spawn, words) in [
        (on(-300.0, 800.0, 0.0), "too wide"),
        (on(-300.0, -2000.0, 0.0), "no safe floor"),
        (on(3000.0, 0.0, 0.0), "inside solid"),
    ] {
        let mut level = arena();
        level.floor([-400, -200], [700, 900], 0).block([2800, 3200], [-200, 200], [-200, 400]);
        let problem = only_problem(level.add_spawn("lost", spawn), ProblemKind::SpawnCutOff, [4, 6]);
        assert_eq!(problem.position, spawn);
        assert!(problem.reason.contains("lost") && problem.reason.contains(words), "{problem:?}");
    }
}

#[test]
fn a_pit_with_no_way_back() {
    let mut level = arena();
    level.floor([-400, -200], [256, 456], -150).add_item("bait", [-300.0, 400.0, -134.0], 15.0);
    let problem = only_problem(&level, ProblemKind::OneWayPit, [6, 6]);
    assert!((problem.position - on(-300.0, 356.0, -150.0)).abs().cmplt(Vec3::new(115.0, 115.0, 1.0)).all());
    assert!(problem.reason.contains("bait") && problem.reason.contains("too high"), "{problem:?}");

    level.add_teleporter(cuboid([-400, -380], [400, 456], [-150, -50]), on(-300.0, 0.0, 1.0), [0.0; 3]);
    assert_eq!(level.nav().check().problems, []);
}

#[test]
fn a_teleporter_into_solid_or_over_the_void() {
    for destination in [[-300.0, 0.0, -8.0], [-300.0, 3000.0, 24.0]] {
        let mut level = arena();
        level.add_teleporter(cuboid([600, 640], [200, 240], [0, 96]), destination, [0.0; 3]);
        let problem = only_problem(&level, ProblemKind::UnlinkedTeleporter, [4, 4]);
        assert_eq!(problem.position, Vec3::new(620.0, 220.0, 48.0));
    }
}

#[test]
fn a_pad_that_throws_into_the_void() {
    let mut level = arena();
    level.add_jump_pad(cuboid([-332, -268], [68, 132], [0, 8]), [-300.0, 1500.0, 200.0]);
    assert_eq!(only_problem(&level, ProblemKind::DeadlyPad, [4, 4]).position, Vec3::new(-300.0, 100.0, 4.0));
}
