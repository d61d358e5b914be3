//! How a body moves among solids and liquids. The expected values follow from the profile and the geometry.

use fastrand::Rng;
use footwork::{Body, Contents, Intent, Level, LevelBuilder, Physics, Profile, Shape, UpAxis, Vec3, World};

const FRAME: f32 = 0.05;
/// The height of a Quake III body's origin over its floor, with the gap that it keeps.
const STANDING: f32 = 24.125;
const RUN: Vec3 = Vec3::new(320.0, 0.0, 0.0);

struct Player {
    physics: Physics,
    world: World,
    body: Body,
    frame: f32,
}

impl Player {
    fn new(level: &LevelBuilder, profile: &Profile, position: impl Into<Vec3>) -> Self {
        let level = level.build().unwrap();
        let physics = Physics::new(&level, profile).unwrap();
        Self { physics, world: World::new(&level), body: Body::at(position), frame: FRAME }
    }

    fn on(level: &LevelBuilder) -> Self {
        Self::new(level, &Profile::quake3(), Vec3::Z * STANDING)
    }

    fn step(&mut self, intent: Intent) -> Body {
        self.world.advance(self.frame);
        self.physics.step(&mut self.body, &intent, &mut self.world, self.frame);
        self.body
    }

    fn frames(&mut self, intent: Intent, seconds: f32) -> Vec<Body> {
        (0..(seconds / self.frame).round() as usize).map(|_| self.step(intent)).collect()
    }

    fn hold(&mut self, intent: Intent, seconds: f32) -> Body {
        self.frames(intent, seconds);
        self.body
    }
}

fn floor() -> LevelBuilder {
    let mut level = Level::builder();
    level.add_box([-4096.0, -4096.0, -64.0], [4096.0, 4096.0, 0.0]);
    level
}

/// Raises the floor from x = 100 on.
fn ledge(height: f32) -> LevelBuilder {
    let mut level = floor();
    level.add_box([100.0, -512.0, 0.0], [4096.0, 512.0, height]);
    level
}

/// Rises from x = 100 on.
fn ramp(degrees: f32) -> LevelBuilder {
    let top = 2000.0 * degrees.to_radians().tan();
    let side = |y: f32| [[100.0, y, 0.0], [2100.0, y, 0.0], [2100.0, y, top]];
    let mut level = floor();
    level.add(Shape::convex([side(-512.0), side(512.0)].concat()), Contents::Solid);
    level
}

fn flooded(mut level: LevelBuilder, depth: f32, liquid: Contents) -> LevelBuilder {
    level.add(Shape::cuboid([-4096.0, -4096.0, 0.0], [4096.0, 4096.0, depth]), liquid);
    level
}

fn wishing(wish: Vec3) -> Intent {
    let mut intent = Intent::default();
    intent.wish = wish;
    intent
}

fn jumping(wish: Vec3) -> Intent {
    let mut intent = wishing(wish);
    intent.jump = true;
    intent
}

fn crouching(wish: Vec3) -> Intent {
    let mut intent = wishing(wish);
    intent.crouch = true;
    intent
}

fn highest(frames: &[Body]) -> f32 {
    frames.iter().map(|body| body.position.z).fold(f32::MIN, f32::max)
}

#[track_caller]
fn assert_near(actual: f32, expected: f32, tolerance: f32) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}

#[test]
fn a_run_gains_speed_against_friction_up_to_the_run_speed() {
    let frames = Player::on(&floor()).frames(wishing(RUN * 5.0), 1.0);
    let gain = 10.0 * 320.0 * FRAME;
    assert_near(frames[0].velocity.x, gain, 0.01);
    assert_near(frames[1].velocity.x, gain * (1.0 - 6.0 * FRAME) + gain, 0.01);
    frames[2..].iter().for_each(|body| assert_near(body.velocity.x, 320.0, 0.01));
}

#[test]
fn friction_stops_a_run_within_the_distance_that_its_law_gives() {
    let mut player = Player::on(&floor());
    (player.frame, player.body.velocity) = (0.001, RUN);
    let body = player.hold(Intent::default(), 0.5);
    // Speed decays exponentially down to the stop speed, and linearly from there.
    assert_near(body.position.x, (320.0 - 100.0) / 6.0 + 100.0 / (2.0 * 6.0), 0.5);
    assert_eq!(body.velocity, Vec3::ZERO);
}

#[test]
fn a_fall_is_a_parabola_under_the_levels_own_gravity() {
    let mut player = Player::new(floor().set_gravity(200.0), &Profile::quake3(), Vec3::Z * 500.0);
    let body = player.hold(Intent::default(), 1.0);
    assert_near(body.position.z, 500.0 - 0.5 * 200.0, 0.01);
    assert_near(body.velocity.z, -200.0, 0.01);
    let body = player.hold(Intent::default(), 2.0);
    assert!(body.on_ground);
    assert_near(body.position.z, STANDING, 0.13);
}

#[test]
fn a_jump_is_as_high_at_every_frame_rate() {
    for rate in [20.0, 30.0, 60.0, 125.0, 333.0] {
        let mut player = Player::on(&floor());
        player.frame = 1.0 / rate;
        // The apex can fall between two frames.
        let unseen = 0.5 * 800.0 * (0.5 / rate) * (0.5 / rate);
        let height = highest(&player.frames(jumping(Vec3::ZERO), 1.0)) - STANDING;
        assert_near(height, 270.0 * 270.0 / (2.0 * 800.0), unseen + 0.01);
    }
}

#[test]
fn a_held_jump_is_not_repeated_until_it_is_released() {
    let mut player = Player::on(&floor());
    player.hold(jumping(Vec3::ZERO), 1.0);
    assert!(player.frames(jumping(Vec3::ZERO), 1.0).iter().all(|body| body.on_ground));
    player.step(Intent::default());
    assert!(!player.step(jumping(Vec3::ZERO)).on_ground);
}

#[test]
fn air_control_follows_the_profile() {
    for (preset, gain) in [("quake3", 320.0 * 0.5), ("quake", 30.0), ("doom", 0.0)] {
        let mut player = Player::new(&floor(), &Profile::preset(preset).unwrap(), Vec3::Z * 1000.0);
        player.body.velocity = RUN;
        let body = player.hold(wishing(Vec3::Y * 320.0), 0.5);
        assert_near(body.velocity.y, gain, 0.01);
        assert_near(body.velocity.x, 320.0, 0.01);
    }
}

#[test]
fn a_step_is_climbed_at_full_speed_and_a_higher_one_is_a_wall() {
    for rate in [20.0, 125.0] {
        let run_at = |height: f32| {
            let mut player = Player::on(&ledge(height));
            player.frame = 1.0 / rate;
            player.hold(wishing(RUN), 1.0)
        };
        assert_near(run_at(18.0).position.z, STANDING + 18.0, 0.01);
        assert_near(run_at(18.0).position.x, run_at(0.0).position.x, 0.01);
        assert_near(run_at(19.0).position.z, STANDING, 0.01);
        assert_near(run_at(19.0).position.x, 100.0 - 15.0, 0.2);
    }
}

#[test]
fn a_jump_reaches_a_ledge_up_to_its_height_and_a_step() {
    let floor_after_jump = |height: f32| {
        let mut player = Player::on(&ledge(height));
        player.hold(wishing(RUN), 1.0);
        player.hold(jumping(RUN), 2.0).position.z - STANDING
    };
    assert_near(floor_after_jump(60.0), 60.0, 0.2);
    assert_near(floor_after_jump(65.0), 0.0, 0.2);
}

#[test]
fn a_body_slides_along_a_wall_and_stops_in_a_corner() {
    let mut level = ledge(256.0);
    level.add_box([-512.0, 400.0, 0.0], [512.0, 416.0, 256.0]);
    let mut player = Player::on(&level);
    let diagonal = wishing(Vec3::new(200.0, 200.0, 0.0));
    let sliding = player.hold(diagonal, 1.0);
    assert_near(sliding.position.x, 85.0, 0.5);
    assert!(sliding.velocity.y >= 200.0, "{sliding:?}");
    let cornered = player.hold(diagonal, 2.0);
    assert!(cornered.position.abs_diff_eq(Vec3::new(85.0, 385.0, STANDING), 0.5), "{cornered:?}");
}

#[test]
fn a_walkable_slope_is_climbed_and_stood_on() {
    let mut player = Player::on(&ramp(40.0));
    let body = player.hold(wishing(RUN), 2.0);
    assert_near(body.velocity.length(), 320.0, 1.0);
    // The box rests on its front edge.
    assert_near(
        body.position.z - STANDING,
        (body.position.x + 15.0 - 100.0) * 40_f32.to_radians().tan(),
        0.5,
    );
    let stopped = player.hold(Intent::default(), 1.0);
    assert!(stopped.on_ground);
    assert_eq!(player.hold(Intent::default(), 1.0).position, stopped.position);
}

#[test]
fn a_steep_slope_is_slid_down() {
    let mut player = Player::new(&ramp(50.0), &Profile::quake3(), [500.0, 0.0, 540.0]);
    let frames = player.frames(wishing(RUN), 4.0);
    assert!(frames.iter().all(|body| !body.on_ground || body.position.z < STANDING + 1.0));
    assert!(player.body.position.z < 100.0, "{:?}", player.body);
}

#[test]
fn a_low_tunnel_admits_only_a_crouched_body_which_cannot_stand_up_in_it() {
    let mut level = floor();
    level.add_box([100.0, -512.0, 41.0], [300.0, 512.0, 256.0]);
    let mut player = Player::on(&level);
    assert_near(player.hold(wishing(RUN), 1.0).position.x, 85.0, 0.2);
    player.hold(crouching(RUN), 1.0);
    let inside = player.hold(wishing(RUN), 0.5);
    assert!(inside.crouched);
    assert_near(inside.velocity.x, 80.0, 0.01);
    assert!(!player.hold(wishing(RUN), 2.0).crouched);
}

#[test]
fn clip_stops_only_the_profiles_that_list_it() {
    let mut level = floor();
    level.add(Shape::cuboid([100.0, -512.0, 0.0], [116.0, 512.0, 256.0]), Contents::BotClip);
    let passes = |profile| {
        Player::new(&level, &profile, Vec3::Z * STANDING).hold(wishing(RUN), 1.0).position.x > 116.0
    };
    assert!(!passes(Profile::quake3()));
    assert!(passes(Profile::preset("quake").unwrap()));
}

#[test]
fn a_body_that_starts_on_or_just_in_the_floor_runs_off() {
    for depth in [0.0, 0.001, 4.0] {
        let body =
            Player::new(&floor(), &Profile::quake3(), Vec3::Z * (24.0 - depth)).hold(wishing(RUN), 1.0);
        assert!(body.on_ground && body.position.x > 280.0 && body.position.z >= 24.0, "{body:?}");
    }
}

#[test]
fn a_swimmer_goes_any_way_at_the_swim_speed_and_sinks_when_idle() {
    let mut player =
        Player::new(&flooded(floor(), 1000.0, Contents::Water), &Profile::quake3(), Vec3::Z * 500.0);
    let direction = Vec3::new(2.0, -1.0, 2.0) / 3.0;
    let body = player.hold(wishing(direction * 320.0), 2.0);
    assert!(body.velocity.abs_diff_eq(direction * 160.0, 0.1), "{body:?}");
    let body = player.hold(Intent::default(), 4.0);
    assert!(body.velocity.abs_diff_eq(Vec3::NEG_Z * 60.0, 0.1), "{body:?}");
}

#[test]
fn wading_is_a_third_of_the_way_from_running_to_swimming() {
    let body = Player::on(&flooded(floor(), 10.0, Contents::Water)).hold(wishing(RUN), 1.0);
    assert_near(body.velocity.x, 320.0 - (320.0 - 160.0) / 3.0, 0.01);
}

#[test]
fn a_swimmer_leaps_onto_a_low_bank_but_not_a_high_one() {
    let gets_out = |bank_over_water: f32| {
        let level = flooded(ledge(200.0 + bank_over_water), 200.0, Contents::Water);
        let mut player = Player::new(&level, &Profile::quake3(), Vec3::Z * 150.0);
        player.hold(wishing(Vec3::new(100.0, 0.0, 100.0)), 4.0).position.x > 100.0
    };
    assert!(gets_out(8.0));
    assert!(!gets_out(64.0));
}

#[test]
fn a_swimmer_leaps_at_a_bank_whose_top_is_under_water() {
    let level = flooded(ledge(192.0), 200.0, Contents::Water);
    let body = Player::new(&level, &Profile::quake3(), [80.0, 0.0, 178.0]).step(wishing(RUN));
    // Gravity acts twice over on the leap.
    assert_near(body.velocity.z, 350.0 - 2.0 * 800.0 * FRAME, 0.01);
}

#[test]
fn a_diver_drowns_only_once_its_breath_is_out() {
    let mut player = Player::on(&flooded(floor(), 200.0, Contents::Water));
    assert_eq!(player.hold(Intent::default(), 11.9).health, 100.0);
    assert!(player.hold(Intent::default(), 1.0).health < 100.0);
    assert!(player.hold(Intent::default(), 15.0).health <= 0.0);
}

#[test]
fn lava_hurts_more_than_slime_and_both_by_depth() {
    let damage = |liquid, depth| {
        100.0 - Player::on(&flooded(floor(), depth, liquid)).hold(Intent::default(), 0.5).health
    };
    assert!(
        damage(Contents::Lava, 10.0) > damage(Contents::Slime, 10.0) && damage(Contents::Slime, 10.0) > 0.0
    );
    assert_near(damage(Contents::Lava, 100.0), 3.0 * damage(Contents::Lava, 10.0), 0.01);
}

#[test]
fn a_ladder_is_climbed_hung_on_and_left_at_the_top() {
    let mut level = ledge(400.0);
    level.add(Shape::cuboid([96.0, -16.0, 0.0], [100.0, 16.0, 400.0]), Contents::Ladder);
    let mut player = Player::on(&level);
    player.hold(wishing(RUN), 1.0);
    let climbed = player.hold(wishing(Vec3::Z * 320.0), 1.0).position;
    assert_near(climbed.z, STANDING + 200.0, 0.01);
    assert_eq!(player.hold(Intent::default(), 1.0).position, climbed);
    let body = player.hold(wishing(Vec3::new(100.0, 0.0, 170.0)), 3.0);
    assert!(body.on_ground && body.position.x > 115.0, "{body:?}");
    assert_near(body.position.z, STANDING + 400.0, 0.2);

    let mut profile = Profile::quake3();
    profile.climb_speed = 0.0;
    let mut player = Player::new(&level, &profile, [84.0, 0.0, STANDING]);
    assert_near(player.hold(wishing(Vec3::Z * 320.0), 1.0).position.z, STANDING, 0.01);
}

#[test]
fn a_flyer_climbs_at_its_speed_and_hovers() {
    let mut player = Player::new(&floor(), &Profile::preset("flyer").unwrap(), Vec3::Z * 100.0);
    assert_near(player.hold(wishing(Vec3::Z * 320.0), 1.0).velocity.z, 200.0, 0.01);
    let stopped = player.hold(Intent::default(), 1.0).position;
    assert_eq!(player.hold(Intent::default(), 1.0).position, stopped);
}

#[test]
fn a_long_frame_is_taken_in_steps_and_passes_through_nothing() {
    let mut player = Player::on(&ledge(256.0));
    (player.frame, player.body.velocity) = (1.0, Vec3::X * 1e5);
    let body = player.step(wishing(RUN));
    assert!(body.position.x <= 85.0 && body.position.z >= 24.0, "{body:?}");
}

#[test]
fn input_that_is_not_finite_moves_nothing() {
    let mut player = Player::on(&floor());
    let start = player.step(Intent::default());
    assert_eq!(player.step(wishing(Vec3::NAN)), start);
    for seconds in [f32::NAN, f32::INFINITY, -1.0, 0.0] {
        player.frame = seconds;
        assert_eq!(player.step(wishing(RUN)), start);
    }
}

fn random_point(rng: &mut Rng, reach: f32) -> Vec3 {
    Vec3::from_array([(); 3].map(|()| (rng.f32() * 2.0 - 1.0) * reach))
}

/// A closed room of boxes, rocks and loose triangles, clear at the top. `place` converts each point.
fn cluttered_room(seed: u64, up: UpAxis, place: impl Fn(Vec3) -> Vec3) -> LevelBuilder {
    let (mut rng, mut level) = (Rng::with_seed(seed), Level::builder_with_up(up));
    for outward in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
        level.add_box(place(outward * 512.0 - 256.0), place(outward * 512.0 + 256.0));
    }
    for _ in 0..12 {
        let mut points = |count: usize| {
            let centre = random_point(&mut rng, 256.0).with_z(-240.0);
            (0..count).map(|_| place(centre + random_point(&mut rng, 70.0))).collect::<Vec<_>>()
        };
        let corners = points(2);
        level.add_box(corners[0], corners[1]);
        level.add(Shape::convex(points(6)), Contents::Solid);
        level.add(Shape::mesh(points(3), [[0, 1, 2]]), Contents::Solid);
    }
    level.add(
        Shape::cuboid(place(Vec3::splat(-256.0)), place(Vec3::new(-100.0, 256.0, -170.0))),
        Contents::Water,
    );
    level
}

fn random_intents(seed: u64) -> impl Iterator<Item = Intent> {
    let mut rng = Rng::with_seed(seed);
    (0..60).flat_map(move |_| {
        let mut intent = wishing(random_point(&mut rng, 400.0));
        (intent.facing, intent.jump, intent.crouch) = (intent.wish.normalize(), rng.bool(), rng.u8(..5) == 0);
        std::iter::repeat_n(intent, rng.usize(1..20))
    })
}

#[test]
fn a_body_never_enters_a_solid() {
    for seed in 0..60 {
        let profile = Profile::preset(["quake3", "quake", "doom", "flyer"][seed as usize % 4]).unwrap();
        let mut player = Player::new(&cluttered_room(seed, UpAxis::Z, |point| point), &profile, Vec3::ZERO);
        player.frame = [0.008, 0.016, 0.05][seed as usize % 3];
        for intent in random_intents(seed) {
            let body = player.step(intent);
            let top = if body.crouched { profile.crouched_top } else { profile.top };
            let centre = body.position + Vec3::Z * (profile.bottom + top) * 0.5;
            let half = Vec3::new(profile.half_width, profile.half_width, (top - profile.bottom) * 0.5);
            let hit = player.physics.level().trace_box(centre, centre, half, &[Contents::Solid]);
            assert!(hit.is_none() && centre.abs().max_element() < 256.0, "seed {seed}: {body:?}");
        }
    }
}

#[test]
fn a_level_in_metres_with_y_up_gives_the_same_motion() {
    let y_up = |v: Vec3| Vec3::new(v.x, v.z, -v.y);
    let in_metres = |v: Vec3| y_up(v) / 32.0;
    let mut small = Profile::quake3();
    let lengths = [&mut small.half_width, &mut small.bottom, &mut small.top, &mut small.crouched_top];
    let heights = [&mut small.eye, &mut small.crouched_eye, &mut small.step_height, &mut small.safe_fall];
    let speeds =
        [&mut small.run_speed, &mut small.crouch_speed, &mut small.swim_speed, &mut small.climb_speed];
    let rest =
        [&mut small.jump_speed, &mut small.water_jump_speed, &mut small.stop_speed, &mut small.gravity];
    [lengths, heights, speeds, rest].into_iter().flatten().for_each(|value| *value /= 32.0);

    for seed in 0..8 {
        let room = cluttered_room(seed, UpAxis::Z, |point| point);
        let mut in_units = Player::new(&room, &Profile::quake3(), Vec3::ZERO);
        let mut twin = Player::new(&cluttered_room(seed, UpAxis::Y, in_metres), &small, Vec3::ZERO);
        for mut intent in random_intents(seed) {
            let expected = in_units.step(intent);
            (intent.wish, intent.facing) = (in_metres(intent.wish), y_up(intent.facing));
            let body = twin.step(intent);
            assert_eq!(body.position, in_metres(expected.position), "seed {seed}");
            assert_eq!(body.velocity, in_metres(expected.velocity), "seed {seed}");
        }
    }
}

#[test]
fn every_walking_preset_runs_at_its_speed_and_jumps_to_its_height() {
    let profiles = Profile::PRESETS.iter().map(|name| Profile::preset(name).unwrap());
    for profile in profiles.filter(|profile| !profile.flies) {
        let mut player = Player::new(&floor(), &profile, Vec3::Z * -profile.bottom);
        player.frame = 0.01;
        let wish = Vec3::X * profile.run_speed;
        assert_near(player.hold(wishing(wish), 3.0).velocity.x / profile.run_speed, 1.0, 0.001);
        let height = highest(&player.frames(jumping(wish), 1.0)) + profile.bottom;
        assert_near(height, profile.jump_speed.powi(2) / (2.0 * profile.gravity), profile.half_width * 0.01);
    }
}

#[test]
fn view_angles_mean_the_same_whichever_axis_is_up() {
    let mut intent = Intent::default();
    for (up, facing) in [(UpAxis::Z, Vec3::new(0.0, 1.0, -1.0)), (UpAxis::Y, Vec3::new(0.0, -1.0, -1.0))] {
        intent.facing = facing.normalize();
        assert_near(intent.yaw(up), 90.0, 0.001);
        assert_near(intent.pitch(up), 45.0, 0.001);
    }
}
