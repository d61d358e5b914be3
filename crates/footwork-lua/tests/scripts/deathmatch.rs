use footwork::Item;

use crate::harness::{Play, YARD, at, shipped};

fn bot() -> Play {
    let mut play = Play::new(shipped("deathmatch", &YARD, 1), at(500, 200));
    play.goes(&["collect"]);
    play
}

#[test]
fn it_collects_items() {
    let mut play = bot();
    for place in [at(-300, 0), at(0, 600)] {
        play.sim().add_item(Item::new("gem", place, 15.0));
    }
    play.run(15.0);
    assert_eq!(play.stage.sim().score(play.hero).unwrap().items, 2);
}

#[test]
fn it_hunts_an_enemy_that_hides() {
    let mut play = bot();
    let enemy = play.add(at(700, 380), 2);
    play.goes(&["fight"]);
    play.run(0.1);
    play.put(enemy, at(0, 360));
    play.put(play.hero, at(0, 200));
    play.goes(&["hunt", "fight"]);
    assert!(play.body(play.hero).position.x > 550.0 && play.body(enemy).health == 100.0);
    play.run(20.0);
    assert_eq!((play.body(enemy).health, play.script().state()), (0.0, "collect"));
}

#[test]
fn it_takes_cover_when_hurt() {
    let mut play = bot();
    let (hero, enemy) = (play.hero, play.add(at(0, -200), 2));
    play.sim().actor_mut(enemy).unwrap().body.health = 1000.0;
    play.sim().hurt(hero, 80.0, None);
    play.goes(&["fight", "take_cover", "collect"]);
    let (actor, router, world) = play.sim().parts(enemy).unwrap();
    assert!(!actor.agent.can_see(router, world, &actor.body, hero));
}

#[test]
fn it_starts_afresh_when_it_respawns() {
    let mut play = bot();
    let hero = play.hero;
    play.sim().set_respawn(hero, 1.0, &[at(0, 900)]);
    play.sim().hurt(hero, 100.0, None);
    assert!((play.goes(&["spawn"]) - 1.0).abs() < 0.05);
}
