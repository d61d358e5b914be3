use footwork::{Thing, ThingId};
use footwork_lua::Value;

use crate::harness::{Play, YARD, at, shipped};

const PREY: ThingId = ThingId(1);

fn raging() -> Play {
    let mut play = Play::new(shipped("berserker", &YARD, 1), at(0, 0));
    play.add(at(600, 0), 2);
    play.goes(&["stalk", "rage"]);
    play.run(0.1);
    play
}

fn charging() -> Play {
    let mut play = raging();
    play.goes(&["start", "leg"]);
    play.run(0.2);
    play
}

/// Whether it feels pain, avoids things, and hurts on contact; and its pace.
fn temper(play: &mut Play) -> (bool, bool, bool, f32) {
    let style = play.stage.sim().actor(play.hero).unwrap().agent.style();
    let mut is_set = |key| play.script().get(key) == Some(Value::Bool(true));
    (is_set("feels_pain"), style.avoids, is_set("hurts_on_contact"), style.pace)
}

const CALM: (bool, bool, bool, f32) = (true, true, false, 0.5);

#[test]
fn in_a_rage_it_faces_the_enemy_and_feels_no_pain() {
    let mut play = raging();
    let hero = play.hero;
    play.put(PREY, at(-600, 0));
    play.sim().hurt(hero, 10.0, None);
    play.goes(&["start"]);
    assert_eq!(temper(&mut play), (false, false, false, 0.5));
    assert!(play.sim().actor(hero).unwrap().agent.facing().x < -0.99);
    assert!(play.has_played("rage") && !play.has_played("pain"));
    play.goes(&["leg"]);
    assert_eq!(temper(&mut play), (false, false, true, 1.0));
}

#[test]
fn a_rage_that_turns_to_melee_restores_everything() {
    let mut play = raging();
    let hero = play.hero;
    play.put(PREY, at(50, 0));
    play.goes(&["claw"]);
    assert_eq!(temper(&mut play), CALM);
    play.sim().hurt(hero, 10.0, None);
    play.goes(&["stalk"]);
    assert!(play.has_played("pain"));
    assert_eq!(play.body(PREY).health, 80.0);
}

#[test]
fn a_charge_that_hits_hurts_once_and_finishes() {
    let mut play = charging();
    play.goes(&["hit", "finish", "stalk"]);
    assert_eq!(play.body(PREY).health, 60.0);
    assert!(play.has_played("hit"));
    assert_eq!(temper(&mut play), CALM);
}

#[test]
fn a_sidestep_makes_it_miss() {
    let mut play = charging();
    play.put(PREY, at(600, -120));
    play.goes(&["miss"]);
    assert!(play.body(play.hero).position.distance(at(600, 0)) < 32.0, "its one move is not corrected");
    play.goes(&["finish", "stalk"]);
    assert!(play.has_played("miss"));
    assert_eq!((play.body(PREY).health, temper(&mut play)), (100.0, CALM));
}

#[test]
fn an_enemy_that_keeps_its_bearing_gets_another_leg() {
    let mut play = charging();
    play.put(PREY, at(1100, -150));
    play.goes(&["miss", "leg", "hit"]);
    assert!(!play.has_played("miss"));
}

#[test]
fn a_blocked_charge_finishes_with_contact_damage_off() {
    let mut play = charging();
    play.sim().add_prop(Thing::prop([200.0, -280.0, 0.0], [232.0, 280.0, 48.0]));
    play.goes(&["miss", "finish", "stalk"]);
    assert!(play.body(play.hero).position.x < 200.0 && !play.has_played("miss"));
    assert_eq!(temper(&mut play), CALM);
}

#[test]
fn a_leg_runs_out_of_time() {
    let mut play = charging();
    let hero = play.hero;
    let agent = &mut play.sim().actor_mut(hero).unwrap().agent;
    let mut style = agent.style();
    style.pace = 0.3;
    agent.set_style(style);
    let seconds = 0.2 + play.goes(&["miss"]);
    assert!((seconds - (600.0 + 256.0) / 320.0).abs() < 0.1, "{seconds}");
}

#[test]
fn a_charge_kicks_props_aside() {
    let mut play = charging();
    let mut barrel = Thing::prop([300.0, -16.0, 0.25], [332.0, 16.0, 40.0]);
    barrel.mass = Some(10.0);
    let id = play.sim().add_prop(barrel);
    while play.sim().world().thing(id).unwrap().velocity.x == 0.0 {
        assert!(play.body(play.hero).position.x < 275.0 && play.script().state() == "leg");
        play.run(1.0 / 60.0);
    }
    assert!((play.sim().world().thing(id).unwrap().velocity.x - 200.0).abs() < 30.0);
}

#[test]
fn it_calms_down_when_its_enemy_dies_in_mid_charge() {
    let mut play = charging();
    play.sim().hurt(PREY, 100.0, None);
    play.goes(&["miss", "finish", "stalk", "idle"]);
    assert_eq!(temper(&mut play), CALM);
}
