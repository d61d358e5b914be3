//! Numbers and ids that make no sense give an error or a status.

use footwork::{
    Body, MoveCommand, MoveStatus, NearestOptions, Router, Sim, Thing, ThingId, TravelFlags, Vec3, World,
};

use crate::stage::*;

const SENSELESS: [f32; 5] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, -1e30];

fn commands(point: Vec3, number: f32) -> [MoveCommand; 12] {
    use MoveCommand::*;
    [
        FaceEnemy,
        Face(ENEMY),
        ToEnemy,
        ToEnemyHeight,
        ToThing(ENEMY),
        OutOfRange(ENEMY, number),
        ToAttackPosition(ENEMY),
        ToCover(point),
        To(point.into()),
        Direct(point),
        Slide(point, number),
        Wander,
    ]
}

#[track_caller]
fn assert_recovers(mut game: Game) {
    for frame in &game.frames {
        let intent = frame.intent;
        assert!(
            (intent.wish + intent.velocity.unwrap_or_default()).is_finite() && intent.facing.is_normalized(),
            "{intent:?}"
        );
    }
    (game.body, game.frame, game.seconds) = (Body::at(WEST), FRAME, 0.0);
    game.agent.set_style(footwork::Style::player(game.nav.profile()));
    game.carry_out(MoveCommand::To(EAST.into()));
}

#[test]
fn senseless_points_are_refused() {
    for nav in both(&two_doorways()) {
        for bad in SENSELESS.map(|number| WEST.with_x(number)) {
            let mut game = Game::new(&nav, WEST);
            for command in [
                MoveCommand::To(bad.into()),
                MoveCommand::Direct(bad),
                MoveCommand::Slide(bad, 1.0),
                MoveCommand::ToCover(bad),
            ] {
                game.assert_refuses(command, MoveStatus::DestUnreachable);
            }
            assert!(!game.world.set_thing(OTHER, Thing::prop(bad, WEST)));
            assert_eq!(game.world.add_obstacle(bad, WEST), None);
        }
    }
}

#[test]
fn no_command_is_harmed_by_senseless_numbers_frames_bodies_or_styles() {
    for nav in both(&two_doorways()) {
        for number in SENSELESS.into_iter().chain([0.0, 1e-30, 1e6]) {
            for command in commands(on(300.0, 400.0, 0.0), number) {
                let mut game = Game::new(&nav, WEST);
                game.put_enemy(on(-200.0, 400.0, 0.0));
                game.order(command);
                game.play(0.1);
                game.frame = number;
                (0..3).for_each(|_| game.step());
                game.frame = FRAME;
                game.restyle(|style| {
                    (style.pace, style.turn_rate, style.hover_height) = (number, number, number);
                    (style.blocked_radius, style.kick_force, style.field_of_view) =
                        (Some(number), number, number);
                });
                game.agent.set_facing(Vec3::splat(number));
                game.play(0.1);
                game.body.position.y = number;
                game.agent.kick_obstacles(&game.world, &game.body, number, Some(ENEMY));
                game.play(0.1);
                game.order(command);
                assert_recovers(game);
            }
        }
    }
}

#[test]
fn searches_from_nowhere_find_nothing() {
    let mut router = Router::new(&hall().nav());
    for number in SENSELESS {
        let (bad, mut options) = (WEST.with_y(number), NearestOptions::default());
        assert_eq!(router.nearest_goal(bad, &options, |_| true), None);
        assert_eq!(router.random_reachable_point(bad, TravelFlags::ALL, 0), None);
        assert!(router.wall_outlines(bad, 100.0, TravelFlags::ALL).is_empty());
        assert!(
            router.wall_edges(WEST, number, TravelFlags::ALL).iter().flatten().all(|end| end.is_finite())
        );
        assert_eq!(router.set_areas_enabled(bad, bad, false), 0);
        options.threat = Some(bad);
        assert!(router.nearest_goal(WEST, &options, |point| point.x > 0.0).is_some());
        router.set_material_cost(0, number);
        assert!(router.travel_time(WEST, EAST, TravelFlags::ALL).is_some_and(f32::is_finite));
    }
}

#[test]
fn ids_and_parts_of_another_map_are_refused() {
    let (nav, other) = (corridor().nav(), platforms(160).nav());
    let mut game = Game::new(&nav, WEST);
    let area = other.areas().find(|&area| nav.area(area).is_none()).unwrap();
    let link = other.links().find(|&link| nav.link(link).is_none()).unwrap();
    assert!(!game.router.set_area_enabled(area, false) && !game.router.set_area_cost(area, 2.0));
    assert!(!game.router.set_link_enabled(link, false));
    game.assert_refuses(MoveCommand::To(area.into()), MoveStatus::DestUnreachable);
    assert!(!game.agent.move_to(&mut Router::new(&other), &game.world, &game.body, EAST));
    assert!(!game.agent.move_to(
        &mut game.router,
        &World::new(crate::changes::doors().level()),
        &game.body,
        EAST
    ));
    assert!(!Sim::new(nav.level()).move_to(ThingId(u64::MAX), EAST));
    assert_recovers(game);
}
