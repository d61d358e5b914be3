//! Doors, and all that opens them.

use footwork::{Level, LevelBuilder, MoverId, Nav, Obstacle, Opener, Route, SwitchUse, Vec3};

use crate::harness::*;

const FROM: Vec3 = Vec3::new(-300.0, 0.0, ORIGIN);
const TO: Vec3 = Vec3::new(300.0, 0.0, ORIGIN);
const DOOR: Vec3 = Vec3::new(0.0, 0.0, 64.0);

/// A long room, split by a wall with one door. The near half has a corner at Y = 300.
fn rooms(wait: f32) -> (LevelBuilder, MoverId) {
    let mut level = Level::builder();
    level.room([-500, 500], [-200, 3000]).block([-350, -8], [300, 316], [0, 512]);
    level.block([-8, 8], [-200, -64], [0, 512]).block([-8, 8], [64, 3000], [0, 512]);
    level.block([-8, 8], [-64, 64], [128, 512]);
    let door = level.add_door(cuboid([-8, 8], [-64, 64], [0, 128]), [0.0, 0.0, 124.0], 250.0, wait);
    (level, door)
}

fn opened_by(opener: Opener, delay: f32, wait: f32) -> Nav {
    let (mut level, door) = rooms(wait);
    level.add_opener(door, opener, delay).nav()
}

fn button_at(y: i32) -> Opener {
    Opener::Button(cuboid([-500, -492], [y - 16, y + 16], [16, 48]))
}

fn switches(route: &Route) -> Vec<(SwitchUse, Vec3)> {
    route.legs.iter().filter_map(|leg| Some((leg.switch?, leg.to))).collect()
}

#[test]
fn a_door_that_opens_on_approach_needs_no_detour() {
    let nav = opened_by(Opener::Approach(120.0), 0.0, 2.0);
    for (from, to) in [(FROM, TO), (TO, FROM)] {
        assert_eq!(switches(&route(&nav, from, to)), []);
        assert!(arrives(&nav, from, to).seconds < 600.0 / RUN_SPEED + 0.5);
    }
}

#[test]
fn a_button_round_a_corner_is_on_the_route() {
    let (mut level, door) = rooms(5.0);
    let nav = level.add_opener(door, Opener::Button(cuboid([-216, -184], [316, 324], [16, 48])), 0.0).nav();
    let [(SwitchUse::Press, at)] = switches(&route(&nav, FROM, TO))[..] else { panic!("no one button") };
    assert!(at.y > 316.0 && flat_distance(at, on(-200.0, 324.0, 0.0)) < 48.0, "{at}");
    assert!(arrives(&nav, FROM, TO).track().any(|position| position.y > 316.0));
}

#[test]
fn a_door_that_shuts_before_it_can_be_reached_says_so() {
    let why = no_route(&opened_by(button_at(2900), 0.0, 5.0), FROM, TO);
    assert_eq!(why.obstacle, Obstacle::DoorShutsTooSoon, "{why}");
    assert!(why.position.distance(DOOR) < 1.0, "{why}");
    // From the button, round the corner, to the door; which opens for half a second, then waits.
    let run = (2600.0 + flat_distance(on(-365.0, 285.0, 0.0), DOOR)) / RUN_SPEED;
    assert_near(why.by.unwrap(), run - 5.5, 0.75);
    arrives(&opened_by(button_at(2900), 0.0, 5.5 + why.by.unwrap()), FROM, TO);
}

#[test]
fn a_trigger_is_entered_first() {
    let nav = opened_by(Opener::Trigger(cuboid([-300, -200], [500, 600], [0, 64])), 0.0, 6.0);
    let [(SwitchUse::Enter, at)] = switches(&route(&nav, FROM, TO))[..] else { panic!("no one trigger") };
    assert!((at - on(-250.0, 550.0, 0.0)).abs().max_element() <= 50.0 + HALF_WIDTH, "{at}");
    arrives(&nav, FROM, TO);
}

#[test]
fn a_door_or_a_target_out_of_reach_is_shot() {
    for opener in [Opener::Shot, Opener::Target(cuboid([-116, -84], [316, 324], [300, 332]))] {
        let nav = opened_by(opener, 0.0, 6.0);
        assert!(matches!(switches(&route(&nav, FROM, TO))[..], [(SwitchUse::Shoot, _)]));
        assert!(arrives(&nav, FROM, TO).frames.iter().any(|frame| frame.intent.fire));
    }
}

#[test]
fn a_delay_is_counted_and_waited_out() {
    let nav = opened_by(button_at(0), 6.0, 2.0);
    let least = (177.0 + TO.x) / RUN_SPEED + 6.0;
    for seconds in [route(&nav, FROM, TO).seconds, arrives(&nav, FROM, TO).seconds] {
        assert!((least..least + 1.2).contains(&seconds), "{seconds} s, where {least} is the least");
    }
}

#[test]
fn a_door_that_is_a_bridge_is_crossed_once_it_is_out() {
    let mut level = platforms(600);
    let bridge = level.add_door(cuboid([0, 600], [1000, 1128], [-16, 0]), [0.0, -1064.0, 0.0], 300.0, 8.0);
    level.add_opener(bridge, Opener::Button(cuboid([-216, -184], [100, 132], [0, 48])), 0.0);
    let game = arrives(&level.nav(), FROM, on(900.0, 0.0, 0.0));
    assert!(game.track().all(|position| position.z > ORIGIN - 1.0));
}

#[test]
fn a_door_with_no_switch_in_reach_never_opens() {
    let far_side = Opener::Button(cuboid([492, 500], [-16, 16], [16, 48]));
    for (nav, words) in [(rooms(5.0).0.nav(), "no switch"), (opened_by(far_side, 0.0, 5.0), "out of reach")] {
        let why = no_route(&nav, FROM, TO);
        assert_eq!((why.obstacle, why.by), (Obstacle::DoorNeverOpens, None), "{why}");
        assert!(why.position.distance(DOOR) < 1.0 && why.to_string().contains(words), "{why}");
    }
}
