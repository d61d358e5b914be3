//! The autopilot that drives a player to an area.

use std::collections::BTreeSet;

use footwork::{
    Body, Goal, Intent, Level, LevelBuilder, Nav, Opener, Profile, Pull, PullStatus, Router, Shape, UpAxis,
    Vec3, World,
};

const STANDING: f32 = 24.125;
const START: Vec3 = Vec3::new(0.0, 0.0, STANDING);

struct Game {
    router: Router,
    world: World,
    body: Body,
    pull: Pull,
    input: Intent,
    frame_seconds: f32,
}

impl Game {
    fn new(level: &LevelBuilder, goal: impl Into<Goal>) -> Self {
        Self::of(&Nav::compile(&level.build().unwrap(), &Profile::quake3()).unwrap(), START, goal)
    }

    fn of(nav: &Nav, start: Vec3, goal: impl Into<Goal>) -> Self {
        let mut pull = Pull::default();
        pull.start(goal);
        let (router, world) = (Router::new(nav), World::new(nav.level()));
        Self {
            router,
            world,
            body: Body::at(start),
            pull,
            input: Intent::default(),
            frame_seconds: 1.0 / 60.0,
        }
    }

    fn frame(&mut self) -> Intent {
        let intent = self.pull.update(&mut self.router, Some(&self.body), self.input, self.frame_seconds);
        self.world.advance(self.frame_seconds);
        self.router.nav().physics().step(&mut self.body, &intent, &mut self.world, self.frame_seconds);
        intent
    }

    fn finish(&mut self) -> PullStatus {
        for _ in 0..(120.0 / self.frame_seconds) as usize {
            self.frame();
            if self.pull.status() != PullStatus::Active {
                break;
            }
        }
        self.pull.status()
    }
}

fn floor() -> LevelBuilder {
    let mut level = Level::builder();
    level.add_box([-1024.0, -1024.0, -16.0], [1024.0, 1024.0, 0.0]);
    level
}

/// Narrow stairs, and a catwalk that doubles back round a wall, all over a void. It ends at (0, 400, 64).
fn catwalk(up: UpAxis, scale: f32) -> (LevelBuilder, impl Fn([f32; 3]) -> Vec3) {
    let place = move |[x, y, z]: [f32; 3]| if up == UpAxis::Y { Vec3::new(x, z, -y) } else { Vec3::new(x, y, z) } * scale;
    let mut level = Level::builder_with_up(up);
    let mut add = |a, b| _ = level.add_box(place(a), place(b));
    add([-48.0, -48.0, -16.0], [100.0, 48.0, 0.0]);
    for stair in 0..8 {
        add([100.0 + stair as f32 * 16.0, -16.0, -16.0], [400.0, 16.0, (stair + 1) as f32 * 8.0]);
    }
    add([368.0, 16.0, 48.0], [400.0, 200.0, 64.0]);
    add([200.0, 168.0, 48.0], [368.0, 200.0, 64.0]);
    add([200.0, 200.0, 48.0], [232.0, 350.0, 64.0]);
    add([-48.0, 350.0, 48.0], [232.0, 450.0, 64.0]);
    add([100.0, 350.0, 64.0], [116.0, 400.0, 200.0]);
    (level, place)
}

#[track_caller]
fn assert_near(found: f32, expected: f32, within: f32) {
    assert!((found - expected).abs() <= within, "{found} is not {expected}");
}

#[test]
fn without_a_body_it_does_nothing_and_stays_active() {
    let mut game = Game::new(&floor(), [500.0, 500.0, STANDING]);
    let (fine, lost) = (game.body, Body::at(Vec3::NAN));
    for (body, seconds) in [(None, 0.1), (Some(&lost), 0.1), (Some(&fine), 0.0), (Some(&fine), f32::NAN)] {
        assert_eq!(game.pull.update(&mut game.router, body, game.input, seconds), game.input);
        assert_eq!(game.pull.status(), PullStatus::Active);
    }
}

#[test]
fn with_no_goal_it_has_finished() {
    assert_eq!(Pull::default().status(), PullStatus::Idle);
    let mut game = Game::new(&floor(), [500.0, 500.0, STANDING]);
    game.pull.stop();
    assert_eq!((game.frame(), game.pull.status()), (game.input, PullStatus::Idle));
}

#[test]
fn it_finishes_when_the_areas_centre_is_in_the_box_grown_by_8() {
    let nav = Nav::compile(&floor().build().unwrap(), &Profile::quake3()).unwrap();
    let area = nav.area_at([200.0, 200.0, STANDING]).unwrap();
    let centre = nav.area(area).unwrap().centre;
    for (offset, status) in [(22.9, PullStatus::Arrived), (23.1, PullStatus::Active)] {
        let mut game = Game::of(&nav, centre + Vec3::new(offset, offset, 0.0), area);
        assert_eq!(
            (game.frame().velocity.is_some(), game.pull.status()),
            (status == PullStatus::Active, status)
        );
    }
    let mut game = Game::of(&nav, centre - Vec3::X * 300.0, area);
    assert_eq!(game.finish(), PullStatus::Arrived);
    assert_near(game.body.position.distance(centre), 22.0, 2.0);
}

#[test]
fn it_finishes_when_the_way_takes_more_than_walking() {
    let mut level = floor();
    level.add_box([200.0, -100.0, 0.0], [400.0, 100.0, 40.0]);
    let (top, below) = (Vec3::new(300.0, 0.0, 40.0 + STANDING), START);
    let nav = Nav::compile(&level.build().unwrap(), &Profile::quake3()).unwrap();
    for (from, to) in [(below, top), (top, below), (below, Vec3::NAN), (below, Vec3::splat(1e6))] {
        let mut game = Game::of(&nav, from, to);
        assert_eq!((game.frame(), game.pull.status()), (game.input, PullStatus::NoRoute), "to {to}");
    }
}

#[test]
fn the_view_aims_at_the_move_goal_with_its_height_halved() {
    let mut level = floor();
    let wedge = [-200.0, 200.0].map(|y| [[-100.0, y, 0.0], [700.0, y, 0.0], [700.0, y, 400.0]]);
    level.add(Shape::convex(wedge.concat()), footwork::Contents::Solid);
    let nav = Nav::compile(&level.build().unwrap(), &Profile::quake3()).unwrap();
    let mut game = Game::of(&nav, Vec3::new(0.0, 0.0, 82.0), [600.0, 0.0, 382.0]);
    let settled = (0..120).map(|_| game.frame()).last().unwrap();
    assert_near(-settled.pitch(UpAxis::Z), 0.25_f32.atan().to_degrees(), 0.2);
}

#[test]
fn the_view_closes_a_tenth_of_its_error_in_a_sixtieth_of_a_second_at_any_frame_rate() {
    let goal = [0.0, 900.0, STANDING];
    assert_near(Game::new(&floor(), goal).frame().yaw(UpAxis::Z), 9.0, 0.01);
    for rate in [20, 60, 240] {
        let mut game = Game { frame_seconds: 1.0 / rate as f32, ..Game::new(&floor(), goal) };
        let after_a_quarter_second = (0..rate / 4).map(|_| game.frame()).last().unwrap();
        assert_near(after_a_quarter_second.yaw(UpAxis::Z), 90.0 * (1.0 - 0.9_f32.powi(15)), 0.05);
    }
}

#[test]
fn the_view_turns_the_short_way_round() {
    let mut game = Game::new(&floor(), [-600.0, -600.0, STANDING]);
    game.input.facing = Vec3::new(-1.0, 1.0, 0.0).normalize();
    assert_near(game.frame().yaw(UpAxis::Z), 135.0 + 9.0, 0.01);
}

#[test]
fn the_easing_is_an_offset_on_top_of_the_players_own_look() {
    let mut game = Game::new(&floor(), [0.0, 900.0, STANDING]);
    (0..120).for_each(|_| _ = game.frame());
    game.input.facing = Vec3::new(1.0, 1.0, 0.0).normalize();
    assert_near(game.frame().yaw(UpAxis::Z), 90.0 + 45.0 * 0.9, 0.01);
    game.pull.stop();
    game.input.facing = Vec3::X;
    assert_near(game.frame().yaw(UpAxis::Z), 90.0 - 4.5, 0.01);
}

#[test]
fn the_horizontal_velocity_is_100_whatever_the_view_and_the_vertical_is_untouched() {
    let mut game = Game::new(&floor(), [0.0, 900.0, STANDING]);
    game.input.wish = Vec3::X * 320.0;
    game.frame();
    assert!(game.body.velocity.abs_diff_eq(Vec3::Y * 100.0, 0.01), "{}", game.body.velocity);
    assert_eq!(game.pull.status(), PullStatus::Active);
    game.body.velocity.z = 200.0;
    game.frame();
    assert!(game.body.velocity.abs_diff_eq(Vec3::new(0.0, 100.0, 200.0 - 800.0 / 60.0), 0.01));
}

#[test]
fn it_arrives_over_stairs_and_round_corners_without_falling() {
    for (up, scale, profile) in
        [(UpAxis::Z, 1.0, Profile::quake3()), (UpAxis::Y, 1.0 / 32.0, Profile::humanoid())]
    {
        let (level, place) = catwalk(up, scale);
        let nav = Nav::compile(&level.build().unwrap(), &profile).unwrap();
        let origin = 0.125 - profile.bottom / scale;
        let ends = [place([0.0, 0.0, origin]), place([0.0, 400.0, 64.0 + origin])];
        for rate in [1e-9, 5.0, 20.0, 60.0, 250.0] {
            for [from, to] in [ends, [ends[1], ends[0]]] {
                let mut game = Game { frame_seconds: 1.0 / rate, ..Game::of(&nav, from, to) };
                let is_over = |_: &usize| (game.frame(), game.pull.status()).1 != PullStatus::Active;
                (0..10_000).find(is_over);
                assert_eq!(game.pull.status(), PullStatus::Arrived, "at {} at {rate} Hz", game.body.position);
                assert!(game.body.position.distance(to) < 40.0 * scale);
            }
        }
    }
}

#[test]
fn it_waits_for_a_door_and_gives_up_when_it_is_held() {
    let mut level = Level::builder();
    level.add_box([-64.0, -64.0, -16.0], [600.0, 64.0, 0.0]);
    let door = level.add_door(
        Shape::cuboid([200.0, -128.0, 0.0], [216.0, 128.0, 100.0]),
        Vec3::Z * 100.0,
        40.0,
        9.0,
    );
    level.add_opener(door, Opener::Approach(32.0), 0.0);
    assert_eq!(Game::new(&level, [500.0, 0.0, STANDING]).finish(), PullStatus::Arrived);

    let mut held = Game::new(&level, [500.0, 0.0, STANDING]);
    let statuses = [(); 7].map(|()| {
        held.pull.update(&mut held.router, Some(&held.body), held.input, 1.0);
        held.pull.status()
    });
    assert_eq!((statuses[3], statuses[6]), (PullStatus::Active, PullStatus::Blocked));
}

#[test]
fn a_door_that_needs_a_button_is_no_route() {
    let mut level = Level::builder();
    level.add_box([-64.0, -64.0, -16.0], [600.0, 64.0, 0.0]);
    let door = level.add_door(
        Shape::cuboid([200.0, -128.0, 0.0], [216.0, 128.0, 100.0]),
        Vec3::Z * 100.0,
        99.0,
        9.0,
    );
    level.add_opener(door, Opener::Button(Shape::cuboid([100.0, 48.0, 0.0], [132.0, 64.0, 64.0])), 0.0);
    assert_eq!(Game::new(&level, [500.0, 0.0, STANDING]).finish(), PullStatus::NoRoute);
}

#[test]
fn a_body_that_is_moved_off_its_way_gets_a_new_route() {
    let mut level = floor();
    level.add_box([-200.0, 200.0, 0.0], [900.0, 232.0, 200.0]);
    let mut game = Game::new(&level, [500.0, 0.0, STANDING]);
    game.frame();
    game.body.position = Vec3::new(500.0, 300.0, STANDING);
    assert_eq!(game.finish(), PullStatus::Arrived);
}

#[test]
fn random_mode_picks_another_reachable_area_whenever_a_pull_finishes() {
    let (mut level, _) = catwalk(UpAxis::Z, 1.0);
    level.add_box([2000.0, 0.0, -16.0], [3000.0, 1000.0, 0.0]);
    let nav = Nav::compile(&level.build().unwrap(), &Profile::quake3()).unwrap();
    let tour = |seed| {
        let mut game = Game::of(&nav, START, START);
        game.pull.start_random(seed);
        [(); 20].map(|()| {
            assert_eq!(game.finish(), PullStatus::Arrived, "at {}", game.body.position);
            let Some(Goal::Area(area)) = game.pull.goal() else { panic!("the goal is not an area") };
            area
        })
    };
    let areas = tour(1);
    assert!(areas.windows(2).all(|pair| pair[0] != pair[1]) && BTreeSet::from(areas).len() > 4);
    assert_eq!(areas, tour(1));
    assert_ne!(areas, tour(2));
}

#[test]
fn random_mode_says_when_there_is_nowhere_to_go() {
    let mut level = Level::builder();
    level.add_box([-8.0, -8.0, -16.0], [8.0, 8.0, 0.0]);
    let mut game = Game::new(&level, START);
    game.pull.start_random(0);
    assert_eq!(game.finish(), PullStatus::NoRoute);
}
