//! Doors, lifts, platforms and triggers, and what they do to bodies.

use footwork::{
    Body, Intent, Level, LevelBuilder, MoverId, Opener, Physics, Profile, Shape, UpAxis, Vec3, World,
};

const FRAME: f32 = 0.05;
/// The height of a Quake III body's origin over its floor, with the gap that it keeps.
const STANDING: f32 = 24.125;
const RUN: Vec3 = Vec3::new(320.0, 0.0, 0.0);

/// One body in a level.
struct Game {
    physics: Physics,
    world: World,
    body: Body,
}

impl Game {
    fn new(level: &LevelBuilder, position: impl Into<Vec3>) -> Self {
        let level = level.build().unwrap();
        let physics = Physics::new(&level, &Profile::quake3()).unwrap();
        Self { physics, world: World::new(&level), body: Body::at(position) }
    }

    fn play(&mut self, intent: Intent, seconds: f32) -> Body {
        for _ in 0..(seconds / FRAME).round() as usize {
            self.world.advance(FRAME);
            self.physics.step(&mut self.body, &intent, &mut self.world, FRAME);
        }
        self.body
    }

    fn go(&mut self, wish: Vec3, seconds: f32) -> Body {
        let mut intent = Intent::default();
        intent.wish = wish;
        self.play(intent, seconds)
    }

    fn wait(&mut self, seconds: f32) -> Body {
        self.go(Vec3::ZERO, seconds)
    }

    fn shoot(&mut self, direction: Vec3) {
        let mut intent = Intent::default();
        (intent.facing, intent.fire) = (direction, true);
        self.play(intent, FRAME);
    }

    fn offset(&self, mover: MoverId) -> Vec3 {
        self.world.offset(mover).unwrap()
    }
}

fn floor() -> LevelBuilder {
    let mut level = Level::builder();
    level.add_box([-2048.0, -2048.0, -64.0], [2048.0, 2048.0, 0.0]);
    level
}

/// A door at x = 200, which takes a second to rise by 100.
fn doorway(wait: f32) -> (LevelBuilder, MoverId) {
    let mut level = floor();
    let door = level.add_door(
        Shape::cuboid([200.0, -64.0, 0.0], [216.0, 64.0, 100.0]),
        Vec3::Z * 100.0,
        100.0,
        wait,
    );
    (level, door)
}

fn door_with(opener: Opener, delay: f32, wait: f32) -> (Game, MoverId) {
    let (mut level, door) = doorway(wait);
    (Game::new(level.add_opener(door, opener, delay), Vec3::Z * STANDING), door)
}

/// A box 100 behind the start.
fn behind() -> Shape {
    Shape::cuboid([-116.0, -32.0, 0.0], [-100.0, 32.0, 64.0])
}

/// A platform whose top is at z = 100.
fn deck() -> Shape {
    Shape::cuboid([-64.0, -64.0, 84.0], [64.0, 64.0, 100.0])
}

#[track_caller]
fn assert_near(actual: Vec3, expected: impl Into<Vec3>, tolerance: f32) {
    let expected = expected.into();
    assert!(actual.abs_diff_eq(expected, tolerance), "{actual} is not within {tolerance} of {expected}");
}

#[test]
fn a_door_with_no_opener_is_a_wall() {
    let (level, door) = doorway(1.0);
    let mut game = Game::new(&level, Vec3::Z * STANDING);
    assert_near(game.go(RUN, 3.0).position, [185.0, 0.0, STANDING], 0.2);
    assert_eq!(game.offset(door), Vec3::ZERO);
}

#[test]
fn a_door_opens_on_approach_stays_open_for_a_body_and_closes_after_its_wait() {
    let (mut game, door) = door_with(Opener::Approach(50.0), 0.0, 2.0);
    game.body.position.x = 200.0 - 50.0 - 16.0;
    game.wait(1.0);
    assert_eq!(game.offset(door), Vec3::ZERO);

    game.body.position.x += 2.0;
    // It sets off in the frame after the touch, and moves in the next.
    game.wait(0.5 + 2.0 * FRAME);
    assert_near(game.offset(door), Vec3::Z * 50.0, 0.01);
    game.wait(10.0);
    assert_eq!(game.offset(door), Vec3::Z * 100.0);

    game.body.position.x = 0.0;
    game.wait(2.5);
    assert_near(game.offset(door), Vec3::Z * 50.0, 100.0 * 2.0 * FRAME + 0.01);
    game.wait(1.0);
    assert_eq!(game.offset(door), Vec3::ZERO);
}

#[test]
fn a_button_or_trigger_opens_its_door_after_the_delay() {
    for opener in [Opener::Button(behind()), Opener::Trigger(behind())] {
        let (mut game, door) = door_with(opener, 2.0, f32::INFINITY);
        game.go(-RUN, 0.4);
        game.wait(1.5);
        assert_eq!(game.offset(door), Vec3::ZERO);
        game.body = Body::at(Vec3::Z * STANDING);
        game.wait(30.0);
        assert_eq!(game.offset(door), Vec3::Z * 100.0);
        assert!(game.go(RUN, 1.0).position.x > 216.0);
    }
}

#[test]
fn only_a_shot_that_hits_opens_a_door() {
    for (opener, direction) in [(Opener::Shot, Vec3::X), (Opener::Target(behind()), Vec3::NEG_X)] {
        let (mut game, door) = door_with(opener, 0.0, f32::INFINITY);
        game.shoot(-direction);
        game.go(direction * 320.0, 2.0);
        assert_eq!(game.offset(door), Vec3::ZERO);
        game.shoot(direction);
        game.wait(2.0);
        assert_eq!(game.offset(door), Vec3::Z * 100.0);
    }
}

#[test]
fn a_wall_of_two_boxes_stops_a_shot_along_their_seam() {
    let (mut level, door) = doorway(f32::INFINITY);
    level.add_opener(door, Opener::Shot, 0.0);
    level.add_box([100.0, -64.0, 0.0], [116.0, 0.0, 100.0]).add_box([100.0, 0.0, 0.0], [116.0, 64.0, 100.0]);
    let mut game = Game::new(&level, Vec3::Z * STANDING);
    game.shoot(Vec3::X);
    game.wait(1.0);
    assert_eq!(game.offset(door), Vec3::ZERO);
}

#[test]
fn a_door_that_closes_on_a_body_turns_back_and_does_no_harm() {
    let (mut game, door) = door_with(Opener::Shot, 0.0, 0.5);
    game.shoot(Vec3::X);
    game.wait(1.2);
    game.body.position.x = 208.0;
    let heights = [(); 100].map(|()| {
        game.wait(FRAME);
        game.offset(door).z
    });
    let lowest = heights.into_iter().fold(f32::MAX, f32::min);
    assert!((56.0..=62.0).contains(&lowest), "{lowest}");
    assert!(heights[50..].contains(&100.0));
    assert_eq!((game.body.position, game.body.health), (Vec3::new(208.0, 0.0, STANDING), 100.0));
}

#[test]
fn a_sliding_door_pushes_a_body_ahead_of_it() {
    let mut level = floor();
    let door = level.add_door(behind(), Vec3::X * 200.0, 100.0, f32::INFINITY);
    let mut game = Game::new(level.add_opener(door, Opener::Approach(500.0), 0.0), Vec3::Z * STANDING);
    let gap = game.wait(3.0).position.x - 15.0 - 100.0;
    assert_near(game.offset(door), Vec3::X * 200.0, 0.0);
    assert!((0.0..=100.0 * FRAME + 0.01).contains(&gap), "{gap}");
}

#[test]
fn a_lift_carries_its_rider_up_waits_for_it_to_leave_and_comes_down() {
    let mut level = floor();
    let lift = level.add_lift(deck(), 200.0, 100.0);
    let mut game = Game::new(&level, [60.0, 0.0, 100.0 + STANDING]);
    game.wait(1.0);
    assert_eq!(game.offset(lift), Vec3::ZERO, "its edge does not start it");

    game.body.position.x = 0.0;
    for _ in 0..100 {
        let body = game.wait(FRAME);
        assert!(body.on_ground);
        assert_near(body.position - game.offset(lift), Vec3::Z * (100.0 + STANDING), 0.01);
    }
    assert_eq!(game.offset(lift), Vec3::Z * 200.0);

    game.body.position.x = 500.0;
    game.wait(0.9);
    assert_eq!(game.offset(lift), Vec3::Z * 200.0);
    game.wait(2.3);
    assert_eq!(game.offset(lift), Vec3::ZERO);
}

#[test]
fn a_bobbing_platform_follows_a_sine_and_keeps_its_rider() {
    for amplitude in [Vec3::Z * 64.0, Vec3::X * 300.0, Vec3::new(-50.0, 80.0, 40.0)] {
        let mut level = floor();
        let platform = level.add_bobbing_platform(deck(), amplitude, 2.0);
        let start = Vec3::Z * (100.0 + STANDING);
        let mut game = Game::new(&level, start);
        for frame in 1..=200 {
            let body = game.wait(FRAME);
            let expected = amplitude * (frame as f32 * FRAME * std::f32::consts::PI).sin();
            assert_near(game.offset(platform), expected, 0.05);
            assert_near(body.position, start + expected, 0.05);
        }
    }
}

/// A level with a train that waits a second at each corner of a triangle, and goes round in 15 seconds.
fn railway() -> (Level, MoverId) {
    let mut level = floor();
    let train =
        level.add_train(deck(), [[0.0, 0.0, 0.0], [300.0, 0.0, 0.0], [300.0, 400.0, 0.0]], 100.0, 1.0);
    (level.build().unwrap(), train)
}

#[test]
fn a_train_waits_at_each_corner_and_goes_round() {
    let (level, train) = railway();
    let timetable =
        [(0.5, 0.0, 0.0), (2.0, 100.0, 0.0), (4.5, 300.0, 0.0), (7.0, 300.0, 200.0), (12.5, 150.0, 200.0)];
    for (seconds, x, y) in timetable {
        let mut world = World::new(&level);
        world.advance(seconds);
        assert_near(world.offset(train).unwrap(), [x, y, 0.0], 0.01);
        world.advance(15.0);
        assert_near(world.offset(train).unwrap(), [x, y, 0.0], 0.01);
    }
}

#[test]
fn observing_a_platform_for_a_few_frames_predicts_where_it_goes() {
    let mut bobbing = floor();
    let platform = bobbing.add_bobbing_platform(deck(), Vec3::Z * 64.0, 4.0);
    let cases = [
        ((bobbing.build().unwrap(), platform), [0.3, 0.95, 1.7, 2.2, 3.6]),
        (railway(), [1.5, 3.0, 6.0, 11.0, 14.0]),
    ];
    for ((level, mover), head_starts) in cases {
        for head_start in head_starts {
            let (mut real, mut model) = (World::new(&level), World::new(&level));
            real.advance(head_start);
            for frame in 0..40 {
                real.advance(FRAME);
                model.advance(FRAME);
                if frame < 4 {
                    model.observe(mover, real.offset(mover).unwrap());
                }
                assert_near(model.offset(mover).unwrap(), real.offset(mover).unwrap(), 0.1);
            }
        }
    }
}

#[test]
fn an_observed_door_goes_on_the_way_it_was_seen_to_move() {
    let (level, door) = doorway(5.0);
    for (seen, expected) in
        [([40.0, 45.0], 65.0), ([45.0, 40.0], 20.0), ([95.0, 100.0], 100.0), ([5.0, 0.0], 0.0)]
    {
        let mut world = World::new(&level.build().unwrap());
        for height in seen {
            world.advance(FRAME);
            world.observe(door, Vec3::Z * height);
        }
        world.advance(0.2);
        assert_near(world.offset(door).unwrap(), Vec3::Z * expected, 0.01);
    }
}

#[test]
fn a_door_that_the_game_holds_part_open_stays_so() {
    let (level, door) = doorway(5.0);
    let mut game = Game::new(&level, Vec3::Z * STANDING);
    for _ in 0..20 {
        game.world.advance(FRAME);
        game.world.observe(door, Vec3::Z * 30.0);
        assert_near(game.offset(door), Vec3::Z * 30.0, 0.01);
    }
}

#[test]
fn bad_times_offsets_and_movers_are_ignored() {
    let (level, train) = railway();
    let mut world = World::new(&level);
    world.advance(2.0);
    [f32::NAN, f32::INFINITY, -1.0].into_iter().for_each(|seconds| world.advance(seconds));
    world.observe(train, Vec3::NAN);
    world.observe(MoverId::from_number(9), Vec3::X);
    assert_near(world.offset(train).unwrap(), Vec3::X * 100.0, 0.01);
    assert_eq!(world.offset(MoverId::from_number(9)), None);
}

#[test]
fn another_levels_world_moves_no_body() {
    let mut game = Game::new(&floor(), Vec3::Z * 100.0);
    game.world = World::new(&railway().0);
    assert_eq!(game.go(RUN, 1.0), Body::at(Vec3::Z * 100.0));
}

#[test]
fn bodies_of_two_sizes_share_a_lift_in_a_level_with_y_up() {
    let mut level = Level::builder_with_up(UpAxis::Y);
    let lift = level.add_lift(Shape::cuboid([-3.0, -0.5, -3.0], [3.0, 0.0, 3.0]), 4.0, 2.0);
    let level = level.build().unwrap();
    let mut giant = Profile::humanoid();
    (giant.half_width, giant.top) = (1.0, 4.0);
    let mut riders = [(Profile::humanoid(), 0.0), (giant, 2.5)]
        .map(|(profile, x)| (Physics::new(&level, &profile).unwrap(), Body::at([x, 0.0, 0.0])));
    let mut world = World::new(&level);
    for _ in 0..60 {
        world.advance(FRAME);
        for (physics, body) in &mut riders {
            physics.step(body, &Intent::default(), &mut world, FRAME);
        }
    }
    assert_near(world.offset(lift).unwrap(), Vec3::Y * 4.0, 0.0);
    assert_near(riders[0].1.position, [0.0, 4.0, 0.0], 0.02);
    assert_near(riders[1].1.position, [2.5, 4.0, 0.0], 0.02);
}

#[test]
fn a_teleporter_sets_position_and_velocity() {
    let mut level = floor();
    level.add_teleporter(behind(), [500.0, 600.0, 700.0], Vec3::Y * 400.0);
    let body = Game::new(&level, [-90.0, 0.0, STANDING]).wait(FRAME);
    assert_eq!((body.position, body.velocity), (Vec3::new(500.0, 600.0, 700.0), Vec3::Y * 400.0));
    assert!(!body.on_ground);
}

#[test]
fn a_jump_pad_throws_a_body_to_its_apex_under_any_gravity() {
    for gravity in [200.0, 800.0] {
        let mut level = floor();
        // It takes a second to rise by half the gravity.
        let rise = Vec3::new(300.0, -100.0, gravity / 2.0);
        level.set_gravity(gravity).add_jump_pad(Shape::cuboid([-32.0, -32.0, -1.0], [32.0, 32.0, 1.0]), rise);
        let body = Game::new(&level, Vec3::Z * STANDING).wait(FRAME + 1.0);
        assert_near(body.position, rise + Vec3::Z * STANDING, 0.01);
        assert_near(body.velocity, rise.with_z(0.0), 0.01);
    }
}

#[test]
fn a_push_replaces_the_velocity() {
    let mut level = floor();
    let mut game = Game::new(level.add_push(behind(), [0.0, 100.0, 500.0]), [-90.0, 0.0, STANDING]);
    assert_eq!(game.go(-RUN, FRAME).velocity, Vec3::new(0.0, 100.0, 500.0));
}

#[test]
fn a_hazard_and_the_void_kill_but_a_fall_does_not() {
    let mut level = floor();
    level.add_hazard(behind());
    let health_from = |position: [f32; 3]| Game::new(&level, position).wait(3.0).health;
    assert!(health_from([-90.0, 0.0, STANDING]) <= 0.0);
    assert!(health_from([3000.0, 0.0, 0.0]) <= 0.0);
    assert_eq!(health_from([500.0, 0.0, 2000.0]), 100.0);
}
