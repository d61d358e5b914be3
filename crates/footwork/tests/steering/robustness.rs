//! Saving, bad input, and allocation.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use super::*;

const TARGET: Vec3 = Vec3::new(900.0, 0.0, STANDING);
const ORDERS: [Order; 3] = [Order::Towards(TARGET), Order::Away(TARGET), Order::Wander];
/// Saved in the middle of a zigzag's step, with a waypoint held.
const VERSION_1: &[u8] = include_bytes!("../fixtures/steering-v1.bin");

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: every call is passed on to the system's allocator unchanged.
#[allow(unsafe_code)]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

fn games() -> [Game; 2] {
    [Game::walker(&room(200.0), 5), Game::flyer(&room(200.0), 100.0)]
        .map(|game| Game { frame_seconds: 0.02, ..game.with(|options| options.zigzag = true) })
}

fn restored(bytes: &[u8]) -> Result<Steering, footwork::Error> {
    Steering::from_bytes(bytes, &Profile::quake3(), UpAxis::Z)
}

#[test]
fn a_frame_allocates_nothing() {
    for mut game in games() {
        let before = ALLOCATIONS.get();
        for order in ORDERS {
            (0..300).for_each(|_| _ = game.frame(order));
        }
        assert_eq!(ALLOCATIONS.get(), before);
    }
}

#[test]
fn the_seed_decides_the_moves() {
    let moves = |seed| Game::walker(&room(200.0), seed).play(Order::Wander, 100);
    assert_eq!(moves(1), moves(1));
    assert_ne!(moves(1), moves(2));
}

#[test]
fn a_restored_state_goes_on_exactly() {
    for mut game in games() {
        for order in ORDERS.repeat(5) {
            let steering =
                Steering::from_bytes(&game.steering.to_bytes(), game.physics.profile(), UpAxis::Z).unwrap();
            assert_eq!(Game { steering, ..game.clone() }.play(order, 67), game.play(order, 67));
        }
    }
}

#[test]
fn a_version_1_state_still_loads() {
    let steering = restored(VERSION_1).unwrap();
    assert!(steering.waypoint().unwrap().abs_diff_eq(Vec3::new(183.95, -23.25, 24.16), 0.01));
    let mut game = Game { steering, frame_seconds: 0.001, ..Game::walker(&floor(), 0) };
    assert_near(game.chase(TARGET, 1)[0].course(), -7.2, 0.1);
}

#[test]
fn a_damaged_or_later_state_is_refused() {
    for index in 0..VERSION_1.len() {
        let mut damaged = VERSION_1.to_vec();
        damaged[index] ^= 0x10;
        assert!(restored(&damaged).is_err() && restored(&VERSION_1[..index]).is_err());
    }
    let later = [&VERSION_1[..8], &[2], &VERSION_1[9..]].concat();
    assert!(restored(&later).unwrap_err().to_string().contains("version 2"));
}

#[test]
fn a_bad_profile_is_refused() {
    let mut profile = Profile::quake3();
    profile.half_width = f32::NAN;
    assert!(Steering::new(&profile, UpAxis::Z, 0).unwrap_err().to_string().contains("half_width"));
}

#[test]
fn a_bad_time_body_or_target_stands_still_and_changes_nothing() {
    for game in games() {
        let lost = Body::at(Vec3::NAN);
        let times = [0.0, -1.0, f32::NAN, f32::INFINITY].map(|seconds| (game.body, TARGET, seconds));
        let places = [(lost, TARGET, STEP), (game.body, Vec3::NAN, STEP), (game.body, Vec3::MAX, STEP)];
        for (body, target, seconds) in times.into_iter().chain(places) {
            let (mut steering, collision) =
                (game.steering.clone(), game.physics.collision(&game.world, None));
            assert_eq!(
                steering.move_towards(&body, target, &game.options, collision, seconds),
                Intent::default()
            );
            assert_eq!(steering.to_bytes(), game.steering.to_bytes());
        }
    }
}

#[test]
fn wild_times_options_and_contacts_give_finite_moves_and_a_state_that_loads() {
    for wild in [f32::NAN, f32::INFINITY, -1.0, 0.0, 1e-30, f32::MAX] {
        for (mut game, seconds) in
            games().into_iter().flat_map(|game| [1e-30, STEP, 1e30].map(|s| (game.clone(), s)))
        {
            let options = &mut game.options;
            (options.speed, options.float_speed, options.melee_range) = (Some(wild), Some(wild), Some(wild));
            (options.detour_factor, options.angle_limit, options.pitch_limit) = (wild, wild, wild);
            game.frame_seconds = seconds;
            let mut frames = ORDERS.map(|order| game.play(order, 3)).concat();
            game.annotate = |_, _| Contact::new(f32::NAN, Vec3::NAN);
            frames.extend(ORDERS.map(|order| game.frame(order)));
            for Frame { intent, .. } in frames {
                assert!(
                    intent.velocity.or(intent.displacement).unwrap().is_finite()
                        && intent.facing.is_normalized()
                );
            }
            assert!(restored(&game.steering.to_bytes()).is_ok());
        }
    }
}
