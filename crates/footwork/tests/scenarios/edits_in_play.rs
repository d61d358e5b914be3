//! Routers, agents and simulations that go on while their level changes.

use footwork::{
    Agent, Body, Intent, Level, LevelBuilder, LinkKind, MoveStatus, Nav, Pull, PullStatus, Router, Sim,
    TravelFlags, Vec3, World,
};

use crate::editing::{assert_as_if_compiled, with_solid, without_solid};
use crate::harness::*;

impl Game {
    fn change_to(&mut self, nav: &Nav) {
        self.router.set_nav(nav);
        self.world.set_level(nav.level()).unwrap();
        (self.nav, self.physics) = (nav.clone(), nav.physics().clone());
    }
}

/// Two lanes along X that meet at both ends: the south one is under Y = 300, and the north one is over Y = 700.
fn ring() -> LevelBuilder {
    let mut level = Level::builder();
    level.room([0, 3000], [0, 1000]).block([400, 2600], [300, 700], [0, 512]);
    level
}

const WEST: Vec3 = Vec3::new(100.0, 150.0, ORIGIN);
const EAST: Vec3 = Vec3::new(2900.0, 150.0, ORIGIN);

fn with_wall(nav: &Nav, y: [i32; 2]) -> (Nav, footwork::SolidId) {
    with_solid(nav, cuboid([1700, 1716], y, [0, 512]))
}

fn goes_north(router: &mut Router) -> bool {
    router.route(WEST, EAST, TravelFlags::ALL).unwrap().legs.iter().any(|leg| leg.to.y > 700.0)
}

#[test]
fn an_agent_goes_round_a_new_wall_and_turns_back_when_it_is_removed() {
    let nav = ring().nav();
    let (walled, wall) = with_wall(&nav, [0, 300]);
    let cleared = without_solid(&walled, wall);
    assert_as_if_compiled(&walled, "walled");
    assert_as_if_compiled(&cleared, "cleared");

    let round = Game::new(&nav, WEST).arrive_despite(EAST, |game| {
        if game.frames.len() == 180 {
            game.change_to(&walled);
        }
    });
    assert!(round.track().any(|point| point.y > 700.0));
    assert!(round.frames.iter().all(|frame| matches!(frame.status, MoveStatus::Moving | MoveStatus::Done)));

    let back = Game::new(&nav, WEST).arrive_despite(EAST, |game| match game.frames.len() {
        180 => game.change_to(&walled),
        260 => game.change_to(&cleared),
        _ => {}
    });
    assert!(back.frames[259].body.velocity.x < -300.0 && back.track().all(|point| point.y < 300.0));
}

#[test]
fn an_agent_whose_route_has_gone_says_so_and_goes_on_when_there_is_one_again() {
    let nav = ring().nav();
    let (walled, wall) = with_wall(&nav, [0, 1000]);
    let mut game = Game::new(&nav, WEST);
    assert!(game.move_to(EAST));
    game.play(1.0);
    game.change_to(&walled);
    game.step();
    assert_eq!(game.agent.status(), MoveStatus::DestUnreachable);
    assert!(game.why_unreachable().is_some());
    game.change_to(&without_solid(&walled, wall));
    game.play(10.0);
    assert_eq!(game.agent.status(), MoveStatus::Done);
    assert!(game.body.position.distance(EAST) < 24.0);
}

#[test]
fn an_agent_whose_goal_has_lost_its_floor_stops() {
    let nav = platforms(160).nav();
    let mut game = Game::new(&nav, on(-400.0, 0.0, 0.0));
    assert!(game.move_to(on(500.0, 0.0, 0.0)));
    // It is on its run-up by then.
    while game.agent.current_link().is_none() {
        game.step();
    }
    let far = nav.level().solids_in([400.0, 0.0, -8.0], [401.0, 1.0, 0.0], &nav.profile().solid)[0];
    game.change_to(&without_solid(&nav, far));
    game.play(3.0);
    assert_eq!(game.agent.status(), MoveStatus::DestUnreachable);
    assert!(game.body.on_ground && game.jumps() == 0);
}

#[test]
fn an_agent_arrives_whenever_both_ends_of_its_jump_are_rebuilt() {
    let nav = platforms(160).nav();
    let (edited, _) = with_solid(
        &nav,
        cuboid([-90, -30], [120, 180], [0, 64]).and(cuboid([190, 250], [-180, -120], [0, 64])),
    );
    let (from, to) = (on(-300.0, 0.0, 0.0), on(500.0, 0.0, 0.0));
    let (plain, mut in_the_air) = (arrives(&nav, from, to), 0);
    for moment in (0..plain.frames.len()).step_by(5) {
        let game = Game::new(&nav, from).arrive_despite(to, |game| {
            if game.frames.len() == moment {
                in_the_air += u32::from(!game.body.on_ground);
                game.change_to(&edited);
            }
        });
        assert!(game.seconds < plain.seconds + 0.75, "{} s after an edit in frame {moment}", game.seconds);
    }
    assert!(in_the_air > 5);
}

#[test]
fn an_agent_gets_to_an_area_that_is_rebuilt() {
    let nav = ring().nav();
    let goal = nav.area_at(EAST).unwrap();
    let (edited, _) = with_solid(&nav, cuboid([2900, 2964], [20, 84], [0, 64]));
    assert!(edited.area(goal).is_none());
    let mut game = Game::new(&nav, WEST);
    assert!(game.move_to(goal));
    game.change_to(&edited);
    game.play(12.0);
    assert_eq!(game.agent.status(), MoveStatus::Done);
    assert!(nav.push_into_area(goal, game.body.position).unwrap().distance(game.body.position) < 64.0);
}

#[test]
fn a_zip_line_is_kept_when_its_ends_are_rebuilt_under_its_rider() {
    let mut level = Level::builder();
    level.floor([-300, 8300], [-128, 128], 0).add_custom_link(
        on(0.0, 0.0, 0.0),
        on(8000.0, 0.0, 0.0),
        5.0,
        7,
    );
    let (nav, to) = (level.nav(), on(8200.0, 0.0, 0.0));
    let (edited, _) =
        with_solid(&nav, cuboid([-40, 40], [-40, 40], [0, 8]).and(cuboid([7960, 8040], [-40, 40], [0, 16])));
    assert_as_if_compiled(&edited, "with new ends");
    assert_eq!(kinds(&route(&edited, on(-200.0, 0.0, 0.0), to)), [LinkKind::Custom]);

    let mut sim = Sim::new(nav.level());
    let rider = sim.add(&nav, Body::at(on(-200.0, 0.0, 0.0)));
    assert!(sim.move_to(rider, to));
    (0..3 * 60).for_each(|_| sim.step(FRAME));
    assert!(sim.actor(rider).unwrap().intent.custom_link.is_some());
    sim.set_nav(&edited).unwrap();
    (0..4 * 60).for_each(|_| sim.step(FRAME));
    assert!(sim.actor(rider).unwrap().body.position.distance(to) < 24.0);
}

#[test]
fn a_router_keeps_its_changes_where_the_map_is_rebuilt_and_where_it_is_not() {
    let nav = ring().nav();
    let lane = nav.area_at(on(1300.0, 150.0, 0.0)).unwrap();
    let changes: [&dyn Fn(&mut Router); 5] = [
        &|router| assert!(router.set_area_enabled(lane, false)),
        &|router| assert!(router.set_area_cost(lane, 100.0)),
        &|router| assert!(router.set_areas_enabled([1200.0, 0.0, 0.0], [1210.0, 300.0, 50.0], false) > 0),
        &|router| {
            let entries = nav.links().filter(|&link| nav.link(link).unwrap().to == lane);
            entries.for_each(|link| assert!(router.set_link_enabled(link, false)));
        },
        &|router| {
            let mut world = World::new(nav.level());
            world.add_obstacle([1200.0, 0.0, 0.0], [1210.0, 300.0, 100.0]);
            router.observe(&world);
        },
    ];
    for x in [100, 1040, 1400] {
        let (edited, _) = with_solid(&nav, cuboid([x, x + 64], [200, 264], [0, 64]));
        assert!(!goes_north(&mut Router::new(&edited)));
        for (index, change) in changes.iter().enumerate() {
            let mut router = Router::new(&nav);
            change(&mut router);
            router.restore_changes(&router.changes_to_bytes()).unwrap();
            router.set_nav(&edited);
            assert!(goes_north(&mut router), "change {index}, crate at {x}");
            if index == 2 {
                router.set_areas_enabled([1200.0, 0.0, 0.0], [1210.0, 300.0, 50.0], true);
                assert!(!goes_north(&mut router), "crate at {x}");
            }
        }
    }
}

#[test]
fn a_crowd_carries_on_and_is_saved_with_the_edited_level() {
    let nav = ring().nav();
    let (walled, _) = with_wall(&nav, [0, 300]);
    let mut sim = Sim::new(nav.level());
    sim.set_threads(2);
    for index in 0..16 {
        let offset = Vec3::new((index % 4) as f32 * 70.0, (index / 4) as f32 * 70.0, 0.0);
        let id = sim.add(&nav, Body::at(on(60.0, 40.0, 0.0) + offset));
        assert!(sim.move_to(id, on(2700.0, 40.0, 0.0) + offset));
    }
    (0..20).for_each(|_| sim.step(0.05));
    assert!(sim.set_nav(&ring().nav()).unwrap_err().to_string().contains("not recompiled"));
    sim.set_nav(&walled).unwrap();
    assert!(Sim::from_bytes(std::slice::from_ref(&nav), &sim.to_bytes()).is_err());
    let mut restored =
        Sim::from_bytes(&[Nav::from_bytes(&walled.to_bytes()).unwrap()], &sim.to_bytes()).unwrap();
    for sim in [&mut sim, &mut restored] {
        (0..600).for_each(|_| sim.step(0.05));
        assert!(sim.actors().iter().all(|actor| actor.body.position.x > 2600.0));
    }
    assert!(sim.actors().iter().zip(restored.actors()).all(|(a, b)| a.body == b.body));
}

#[test]
fn a_dead_actor_follows_an_edit_too() {
    let nav = ring().nav();
    let (walled, _) = with_wall(&nav, [0, 300]);
    let mut actors = [footwork::Actor::new(Agent::new(&nav), Body::at(WEST))];
    actors[0].body.health = 0.0;
    let (mut routers, mut world) = ([Router::new(&walled)], World::new(walled.level()));
    footwork::Crowd::default().update(&mut routers, &mut world, &mut actors, FRAME);
    assert!(Agent::from_bytes(&walled, &actors[0].agent.to_bytes()).is_ok());
}

#[test]
fn a_world_refuses_a_level_with_other_movers() {
    let mut level = ring();
    let mut world = World::new(&level.build().unwrap());
    level.add_lift(cuboid([0, 100], [0, 100], [0, 8]), 100.0, 100.0);
    assert!(world.set_level(&level.build().unwrap()).unwrap_err().to_string().contains("other movers"));
}

#[test]
fn a_pull_goes_round_a_new_wall_without_touching_it() {
    let nav = Level::builder().room([0, 1000], [0, 600]).nav();
    let (walled, _) = with_solid(&nav, cuboid([500, 516], [0, 400], [0, 512]));
    let (mut game, mut pull) = (Game::new(&nav, on(100.0, 100.0, 0.0)), Pull::default());
    pull.start(on(900.0, 100.0, 0.0));
    for frame in 0..20 * 60 {
        if frame == 30 {
            game.change_to(&walled);
        }
        let intent = pull.update(&mut game.router, Some(&game.body), Intent::default(), FRAME);
        game.physics.step(&mut game.body, &intent, &mut game.world, FRAME);
        assert!(game.body.position.distance(on(485.0, 100.0, 0.0)) > 100.0);
    }
    assert_eq!(pull.status(), PullStatus::Arrived);
}
