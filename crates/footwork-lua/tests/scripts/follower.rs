use footwork::{Contents, Shape};
use footwork_lua::Event;

use crate::harness::{Play, YARD, at, shipped};

#[test]
fn it_looks_every_ten_tics_then_follows_and_never_attacks() {
    let mut play = Play::new(shipped("follower", &YARD, 1), at(0, 0));
    let enemy = play.add(at(0, 600), 2);
    play.run(0.05);
    assert_eq!(play.script().state(), "look");

    play.put(enemy, at(-1000, 0));
    let seconds = 0.05 + play.goes(&["follow"]);
    assert!((seconds - 10.0 / 35.0).abs() < 0.04, "{seconds}");
    play.run(1.0);
    let before = play.body(play.hero).position;
    play.run(2.0);
    assert!((play.body(play.hero).position.distance(before) - 350.0).abs() < 10.0);
    play.run(20.0);
    assert!(play.body(play.hero).position.distance(at(-1000, 0)) < 200.0);
    assert!(
        !play.events.is_empty() && play.events.iter().all(|event| *event == Event::Sound("active".into()))
    );

    play.sim().hurt(enemy, 100.0, None);
    play.goes(&["look"]);
}

#[test]
fn it_follows_round_a_wall_that_is_added_on_its_way() {
    let mut play = Play::new(shipped("follower", &YARD, 1), at(0, 0));
    play.add(at(-1200, 0), 2);
    play.goes(&["follow"]);
    play.run(1.0);
    let mut edit = YARD.level().edit();
    edit.add(Shape::cuboid([-816.0, -200.0, 0.0], [-800.0, 200.0, 200.0]), Contents::PlayerClip);
    play.sim().set_nav(&YARD.recompile(&edit.build().unwrap()).unwrap()).unwrap();
    let mut widest = 0.0_f32;
    for _ in 0..60 {
        play.run(0.25);
        widest = widest.max(play.body(play.hero).position.y.abs());
    }
    assert!(widest > 200.0 && play.body(play.hero).position.distance(at(-1200, 0)) < 200.0);
}
