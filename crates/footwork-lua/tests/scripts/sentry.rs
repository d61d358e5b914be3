use footwork::{Thing, ThingId, Vec3};
use footwork_lua::Value;

use crate::harness::{FRAME, PLINTH, Play, YARD, at, shipped};

const PLAYER: ThingId = ThingId(1);
const HIDDEN: Vec3 = Vec3::new(0.0, 500.0, 24.25);

fn sentry(player: Vec3) -> Play {
    let mut play = Play::new(shipped("sentry", &YARD, 1), at(0, 0));
    play.add(player, 1);
    play.set("player", PLAYER);
    play
}

fn give_tour(play: &mut Play, stops: &[Vec3]) {
    play.set("tour", stops.iter().copied().collect::<Value>());
}

fn in_state(state: &str) -> Play {
    let (player, way): (Vec3, &[&str]) = match state {
        "get_closer" => (at(-900, 0), &[]),
        "wait" => (at(-100, 0), &["wait"]),
        "find_player" => (HIDDEN, &["find_player"]),
        "cant_reach" => (PLINTH, &["cant_reach"]),
        _ => (at(100, 100), &["wait", "lead_onward"]),
    };
    let mut play = sentry(player);
    if state == "lead_onward" {
        give_tour(&mut play, &[at(1200, 0), at(1200, -300)]);
    }
    play.goes(way);
    assert_eq!(play.script().state(), state);
    play
}

#[test]
fn it_gets_closer_until_a_visible_player_is_within_280() {
    let mut play = in_state("get_closer");
    play.goes(&["wait"]);
    let range = play.body(play.hero).position.distance(at(-900, 0));
    assert!((260.0..=280.0).contains(&range), "{range}");
}

#[test]
fn an_unseen_player_is_near_only_within_140() {
    for (y, next) in [(400, "wait"), (430, "find_player")] {
        let mut play = sentry(at(0, y));
        play.put(play.hero, at(0, 270));
        play.goes(&[next]);
    }
}

#[test]
fn it_goes_to_the_last_reachable_place_before_it_gives_up() {
    let mut play = in_state("get_closer");
    play.run(0.1);
    play.put(PLAYER, PLINTH);
    play.goes(&["cant_reach"]);
    assert!(play.body(play.hero).position.distance(at(-900, 0)) < 32.0);
}

#[test]
fn an_enemy_switches_every_state_to_combat() {
    for state in ["get_closer", "wait", "find_player", "cant_reach", "lead_onward"] {
        let mut play = in_state(state);
        play.add(at(500, -200), 2);
        assert!(play.goes(&["combat"]) < 0.05, "{state}");
    }
}

#[test]
fn a_lost_player_is_looked_for() {
    for state in ["get_closer", "wait", "lead_onward"] {
        let mut play = in_state(state);
        play.put(PLAYER, at(-300, 500));
        assert!(play.goes(&["find_player"]) < 0.05, "{state}");
    }
}

#[test]
fn getting_closer_puts_an_unreachable_player_before_an_enemy_and_an_enemy_before_a_lost_player() {
    for (player, next) in [(PLINTH, "cant_reach"), (HIDDEN, "combat")] {
        let mut play = sentry(player);
        play.add(at(500, -200), 2);
        play.goes(&[next]);
    }
}

#[test]
fn it_leads_on_when_the_player_is_ahead() {
    for (state, ahead) in [("wait", at(200, 0)), ("find_player", at(500, 500))] {
        let mut play = in_state(state);
        give_tour(&mut play, &[at(1200, 400)]);
        play.put(PLAYER, ahead);
        play.goes(&["lead_onward"]);
    }
}

#[test]
fn it_leads_on_when_the_player_approaches() {
    let mut play = sentry(at(-250, 0));
    give_tour(&mut play, &[at(1200, 0)]);
    play.goes(&["wait"]);
    play.run(1.0);
    assert_eq!(play.script().state(), "wait");
    play.sim().move_to(PLAYER, at(-100, 0));
    assert!(play.goes(&["lead_onward"]) < 0.5);
}

#[test]
fn it_watches_a_trailing_player_for_three_seconds_and_then_gets_closer() {
    let mut play = in_state("wait");
    play.put(PLAYER, at(-600, 0));
    assert!((play.goes(&["get_closer"]) - 3.0).abs() < 0.05);
    let hero = play.hero;
    assert!(play.sim().actor(hero).unwrap().agent.facing().x < -0.99);
}

#[test]
fn it_waits_once_it_has_found_the_player() {
    let mut play = in_state("find_player");
    play.goes(&["wait"]);
    assert!(play.body(play.hero).position.x.abs() > 550.0);
}

#[test]
fn it_gives_up_looking_for_a_player_that_it_cannot_reach() {
    let mut play = in_state("find_player");
    play.put(PLAYER, at(0, 308).with_z(224.25));
    play.put(play.hero, at(0, 1000));
    play.set("last_reachable", at(0, 1000));
    play.goes(&["cant_reach"]);
}

#[test]
fn it_stands_until_the_player_can_be_reached_again() {
    let mut play = in_state("cant_reach");
    play.run(2.0);
    assert!(play.body(play.hero).position.distance(at(0, 0)) < 1.0);
    play.put(PLAYER, at(-300, 0));
    play.goes(&["wait"]);
}

#[test]
fn it_waits_at_the_end_of_its_tour() {
    let mut play = in_state("lead_onward");
    play.goes(&["wait"]);
    assert!(play.body(play.hero).position.distance(at(1200, -300)) < 32.0);
}

#[test]
fn it_waits_if_its_tour_is_taken_away() {
    let mut play = in_state("lead_onward");
    give_tour(&mut play, &[]);
    assert!(play.goes(&["wait"]) < 0.05);
}

#[test]
fn combat_ends_when_it_has_shot_its_enemy_dead() {
    let mut play = in_state("wait");
    let enemy = play.add(at(500, 0), 2);
    play.goes(&["combat", "get_closer"]);
    assert_eq!((play.body(enemy).health, play.body(PLAYER).health), (0.0, 100.0));
}

#[test]
fn it_moves_for_a_shot_instead_of_firing_through_the_player() {
    let mut play = sentry(at(-40, 0));
    let enemy = play.add(at(-600, 0), 2);
    play.goes(&["combat", "get_closer"]);
    assert_eq!((play.body(enemy).health, play.body(PLAYER).health), (0.0, 100.0));
    assert!(play.body(play.hero).position.distance(at(0, 0)) > 8.0);
}

#[test]
fn combat_ends_when_the_enemy_is_unseen_for_three_seconds() {
    let mut play = in_state("wait");
    let enemy = play.add(at(500, 0), 2);
    play.goes(&["combat"]);
    play.run(0.1);
    play.put(enemy, at(0, 600));
    play.put(play.hero, at(0, 250));
    let hero = play.hero;
    let agent = &mut play.sim().actor_mut(hero).unwrap().agent;
    let mut style = agent.style();
    style.pace = 0.05;
    agent.set_style(style);
    assert!((2.9..3.4).contains(&play.goes(&["get_closer"])));
}

#[test]
fn it_kicks_a_prop_that_blocks_it() {
    let mut play = in_state("get_closer");
    let hero = play.hero;
    let agent = &mut play.sim().actor_mut(hero).unwrap().agent;
    let mut style = agent.style();
    (style.avoids, style.kick_force) = (false, 0.0);
    agent.set_style(style);
    let mut barrel = Thing::prop([-132.0, -16.0, 0.25], [-100.0, 16.0, 48.0]);
    barrel.mass = Some(10.0);
    let id = play.sim().add_prop(barrel);
    play.run(3.0);
    assert!(play.sim().world().thing(id).unwrap().position.x < barrel.position.x - 16.0);
}

#[test]
fn it_behaves_alike_whether_it_issues_its_move_every_frame_or_every_tenth() {
    let [(often, here), (seldom, there)] = [1.0, 10.0].map(|frames| {
        let mut play = sentry(HIDDEN);
        play.set("frames_between_moves", frames);
        play.sim().move_to(PLAYER, at(-300, 900));
        let seconds = play.goes(&["find_player", "wait", "get_closer", "wait"]);
        (seconds, play.body(play.hero).position)
    });
    assert!((often - seldom).abs() <= 10.0 * FRAME, "{often} s and {seldom} s");
    assert!(here.distance(there) < 32.0, "{here} and {there}");
}
