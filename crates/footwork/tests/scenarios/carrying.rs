//! Large crowds: bodies that are carried over the areas, courses that are held, and commands that start in turn.

use std::slice;

use footwork::{
    Actor, Agent, Body, Contents, Crowd, Level, LinkKind, MoveCommand, MoveStatus, Nav, Opener, Router, Sim,
    Thing, ThingId, Vec3, World,
};

use crate::harness::*;

const FRAMES: [f32; 2] = [1.0 / 20.0, FRAME];

#[derive(Clone)]
struct Throng {
    router: Router,
    world: World,
    crowd: Crowd,
    actors: Vec<Actor>,
}

impl Throng {
    fn sent(nav: &Nav, trips: &[(Vec3, Vec3)]) -> Self {
        let actors = trips.iter().zip(0..).map(|(&(from, to), id)| {
            let mut agent = Agent::new(nav);
            agent.set_id(ThingId(id));
            agent.command_soon(MoveCommand::To(to.into()));
            Actor::new(agent, Body::at(from))
        });
        let (router, world) = (Router::new(nav), World::new(nav.level()));
        Self { router, world, crowd: Crowd::default(), actors: actors.collect() }
    }

    fn step(&mut self, seconds: f32) {
        self.crowd.update(slice::from_mut(&mut self.router), &mut self.world, &mut self.actors, seconds);
        self.world.advance(seconds);
        self.crowd.carry(&mut self.world, &mut self.actors, seconds);
    }

    fn played(mut self, frames: u32) -> Vec<Body> {
        (0..frames).for_each(|_| self.step(FRAME));
        self.actors.iter().map(|actor| actor.body).collect()
    }

    /// Plays until each has been at its goal, and shows every frame to `watch`.
    #[track_caller]
    fn finish(&mut self, trips: &[(Vec3, Vec3)], limit: f32, frame: f32, mut watch: impl FnMut(&[Actor])) {
        let mut has_arrived = vec![false; trips.len()];
        for _ in 0..(limit / frame) as u32 {
            self.step(frame);
            watch(&self.actors);
            for ((actor, trip), has_arrived) in self.actors.iter().zip(trips).zip(&mut has_arrived) {
                assert_eq!(actor.body.health, 100.0, "harmed at {}", actor.body.position);
                *has_arrived |=
                    actor.agent.status() == MoveStatus::Done && actor.body.position.distance(trip.1) < 48.0;
            }
            if !has_arrived.contains(&false) {
                return;
            }
        }
        let left = self.actors.iter().zip(has_arrived).filter(|(_, has_arrived)| !has_arrived);
        let story: Vec<_> = left.map(|(actor, _)| (actor.body.position, actor.agent.status())).collect();
        panic!("unfinished at {} Hz: {story:?}", 1.0 / frame);
    }
}

/// `count` trips each way between two squares, ten wide, that are mirrored in X = 0. The east one's floor is at `top`.
fn both_ways(count: i32, top: f32) -> Vec<(Vec3, Vec3)> {
    let ends = (0..count).map(|index| {
        let (x, y) = (300.0 + (index / 10) as f32 * 48.0, (index % 10) as f32 * 48.0 - 216.0);
        (on(-x, y, 0.0), on(x, -y, top))
    });
    ends.flat_map(|(west, east)| [(west, east), (east, west)]).collect()
}

/// Two rooms, with a gateway 128 wide between them, and then stairs up to the east one.
fn gateway() -> Nav {
    let mut level = Level::builder();
    level.room([-900, 900], [-400, 400]).block([-16, 16], [-400, -64], [0, 512]);
    level.block([-16, 16], [64, 400], [0, 512]).stairs(64, [-400, 400], 4).block(
        [192, 900],
        [-400, 400],
        [0, 64],
    );
    level.nav_for(&quake3_with(|profile| profile.jump_speed = 0.0))
}

#[test]
fn two_hundred_cross_in_a_gateway_and_keep_to_the_floor() {
    let (nav, trips) = (gateway(), both_ways(100, 64.0));
    for frame in FRAMES {
        Throng::sent(&nav, &trips).finish(&trips, 30.0, frame, |actors| {
            for &Vec3 { x, y, z } in actors.iter().map(|actor| &actor.body.position) {
                let is_in_wall = x.abs() < 16.0 + HALF_WIDTH - 0.2 && y.abs() > 64.0 - HALF_WIDTH + 0.2;
                let floor = ((x + HALF_WIDTH - 64.0) / 32.0).ceil().clamp(0.0, 4.0) * 16.0;
                assert!(!is_in_wall && y.abs() < 400.0 - HALF_WIDTH + 0.2, "in a wall at {x}, {y}");
                assert!((z - ORIGIN - floor).abs() <= STEP, "off the floor at {x}, {y}, {z}");
            }
        });
    }
}

#[test]
fn two_that_meet_head_on_step_aside() {
    let nav = Level::builder().room([-600, 600], [-600, 600]).nav();
    let trips = [(on(-400.0, 0.0, 0.0), on(400.0, 0.0, 0.0)), (on(400.0, 0.0, 0.0), on(-400.0, 0.0, 0.0))];
    for frame in FRAMES {
        Throng::sent(&nav, &trips).finish(&trips, 800.0 / RUN_SPEED + 0.5, frame, |actors| {
            let apart = actors[0].body.position.distance(actors[1].body.position);
            assert!(apart > HALF_WIDTH * 2.0 - 3.0, "{apart} apart");
        });
    }
}

#[test]
fn bodies_put_in_one_place_part() {
    let nav = Level::builder().room([-600, 600], [-600, 600]).nav();
    let bodies = Throng::sent(&nav, &[(on(0.0, 0.0, 0.0), on(0.0, 0.0, 0.0)); 5]).played(120);
    for (index, body) in bodies.iter().enumerate() {
        assert!(
            bodies[..index].iter().all(|other| other.position.distance(body.position) > 29.0),
            "{bodies:?}"
        );
    }
}

#[test]
fn nobody_is_pushed_off_a_bridge_that_is_one_body_wide() {
    let mut level = Level::builder();
    level.floor([-900, -200], [-400, 400], 0).floor([200, 900], [-400, 400], 0).floor(
        [-200, 200],
        [-4, 4],
        0,
    );
    let (nav, trips) = (level.nav_for(&quake3_with(|profile| profile.jump_speed = 0.0)), both_ways(20, 0.0));
    for frame in FRAMES {
        Throng::sent(&nav, &trips).finish(&trips, 40.0, frame, |actors| {
            assert!(actors.iter().all(|actor| (actor.body.position.z - ORIGIN).abs() < 1.0));
        });
    }
}

#[test]
fn physics_takes_over_on_stairs_for_a_jump() {
    let mut level = Level::builder();
    level.floor([-900, -60], [-400, 400], 0).stairs(-380, [-400, 400], 10).floor([60, 900], [-400, 400], 160);
    let nav = level.nav();
    let trips = [-200.0, -100.0, 0.0, 100.0, 200.0].map(|y| (on(-800.0, y, 0.0), on(700.0, y, 160.0)));
    for frame in FRAMES {
        let mut has_jumped = [false; 5];
        Throng::sent(&nav, &trips).finish(&trips, 12.0, frame, |actors| {
            for (actor, has_jumped) in actors.iter().zip(&mut has_jumped) {
                let link = actor.agent.current_link().and_then(|link| nav.link(link));
                *has_jumped |= link.is_some_and(|link| link.kind == LinkKind::Jump) && !actor.body.on_ground;
            }
        });
        assert_eq!(has_jumped, [true; 5]);
    }
}

#[test]
fn a_door_opens_for_them_and_holds_them_until_it_has() {
    let mut level = Level::builder();
    level.room([-900, 900], [-400, 400]).block([-8, 8], [-400, -64], [0, 512]).block(
        [-8, 8],
        [64, 400],
        [0, 512],
    );
    level.block([-8, 8], [-64, 64], [128, 512]);
    let door = level.add_door(cuboid([-8, 8], [-64, 64], [0, 128]), [0.0, 0.0, 124.0], 60.0, 2.0);
    let (nav, trips) = (level.add_opener(door, Opener::Approach(60.0), 0.0).nav(), both_ways(10, 0.0));
    let mut throng = Throng::sent(&nav, &trips);
    while throng.world.offset(door).unwrap().z < 50.0 {
        throng.step(FRAME);
        assert!(throng.actors.iter().all(|actor| actor.body.position.x.abs() > 8.0 + HALF_WIDTH - 0.2));
        assert!(throng.actors.iter().all(|actor| !actor.agent.flags().done));
    }
    throng.finish(&trips, 15.0, FRAME, |_| {});
}

#[test]
fn they_go_round_props_and_keep_out_of_slime() {
    let mut level = Level::builder();
    level.room([-900, 900], [-400, 400]).add(cuboid([-100, 100], [120, 400], [0, 8]), Contents::Slime);
    let nav = level.nav_for(&quake3_with(|profile| (profile.jump_speed, profile.slime_cost) = (0.0, 100.0)));
    let trips = both_ways(3, 0.0);
    let mut throng = Throng::sent(&nav, &trips);
    throng.world.set_thing(ThingId(1000), Thing::prop([-40.0, -40.0, 0.0], [40.0, 40.0, 80.0]));
    throng.finish(&trips, 15.0, FRAME, |actors| {
        assert!(
            actors
                .iter()
                .all(|actor| actor.body.position.truncate().abs().max_element() > 40.0 + HALF_WIDTH - 0.2)
        );
    });
}

#[test]
fn threads_and_saving_change_nothing() {
    let nav = gateway();
    let mut throng = Throng::sent(&nav, &both_ways(60, 64.0));
    let threaded = Throng { crowd: Crowd::with_threads(3), ..throng.clone() };
    (0..100).for_each(|_| throng.step(FRAME));
    let mut restored = throng.clone();
    (restored.router, restored.world) =
        (Router::new(&nav), World::from_bytes(nav.level(), &throng.world.to_bytes()).unwrap());
    for actor in &mut restored.actors {
        actor.agent = Agent::from_bytes(&nav, &actor.agent.to_bytes()).unwrap();
    }
    let bodies = throng.played(100);
    assert!(bodies == restored.played(100) && bodies == threaded.played(200));
}

#[test]
fn commands_given_all_at_once_start_in_turn_within_eight_frames() {
    let nav = gateway();
    let mut trips = both_ways(100, 64.0);
    trips[199].1 = on(5000.0, 0.0, 0.0);
    let mut throng = Throng::sent(&nav, &trips);
    let routed =
        |throng: &Throng| throng.actors.iter().filter(|actor| actor.agent.destination().is_some()).count();
    throng.step(FRAME);
    assert!((1..100).contains(&routed(&throng)), "{} started at once", routed(&throng));
    assert!(
        throng
            .actors
            .iter()
            .all(|actor| actor.agent.status() == MoveStatus::Moving && !actor.agent.flags().done)
    );
    (1..8).for_each(|_| throng.step(FRAME));
    assert_eq!((routed(&throng), throng.actors[199].agent.status()), (199, MoveStatus::DestUnreachable));
}

#[test]
fn a_body_that_the_game_moves_away_is_not_carried_on_from_where_it_was() {
    let (nav, mut trips) = (gateway(), both_ways(1, 64.0));
    trips.truncate(1);
    let mut throng = Throng::sent(&nav, &trips);
    (0..20).for_each(|_| throng.step(FRAME));
    throng.actors[0].body.position = on(800.0, 300.0, 200.0);
    throng.finish(&trips, 3.5, FRAME, |actors| assert!(actors[0].body.position.x > 250.0));
}

#[test]
fn a_solid_body_that_holds_its_course_in_company_still_obeys_at_once() {
    let nav = Level::builder().room([-2000, 2000], [-400, 400]).nav();
    let mut sim = Sim::new(nav.level());
    for row in 0..10 {
        let y = row as f32 * 60.0 - 270.0;
        let id = sim.add(&nav, Body::at(on(-1000.0, y, 0.0)));
        assert!(sim.move_to(id, on(1900.0, y, 0.0)));
    }
    for index in 0..10 {
        (0..13).for_each(|_| sim.step(FRAME));
        let (id, before) = (ThingId(index), sim.actors()[index as usize].body);
        match index % 2 {
            0 => sim.actor_mut(id).unwrap().agent.stop(),
            _ => assert!(sim.move_to(id, before.position.with_x(-1900.0))),
        }
        sim.step(FRAME);
        assert!(sim.actors()[index as usize].body.velocity.x < before.velocity.x - 40.0);
    }
}
