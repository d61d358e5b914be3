use footwork::{MoveCommand, ThingId};

use crate::harness::{Play, at};

#[test]
fn every_move_command_reaches_the_agent() {
    let (other, point) = (ThingId(1), at(200, -100).with_z(24.0));
    let cases = [
        ("move_to(point)", MoveCommand::To(point.into())),
        ("move_to { position = point, half_size = 8 }", MoveCommand::To(footwork::Goal::item(point, 8.0))),
        ("move_to_enemy()", MoveCommand::ToEnemy),
        ("move_to_thing(1)", MoveCommand::ToThing(other)),
        ("move_out_of_range(1, 700)", MoveCommand::OutOfRange(other, 700.0)),
        ("move_to_attack_position(2)", MoveCommand::ToAttackPosition(ThingId(2))),
        ("move_to_cover(point)", MoveCommand::ToCover(point)),
        ("move_direct(point)", MoveCommand::Direct(point)),
        ("slide_to(point, 2)", MoveCommand::Slide(point, 2.0)),
        ("wander()", MoveCommand::Wander),
        ("face(1)", MoveCommand::Face(other)),
        ("face_enemy()", MoveCommand::FaceEnemy),
        ("wander() and not stop()", MoveCommand::None),
        ("not move_to_enemy_height() and status() == 'dest_not_found'", MoveCommand::None),
        ("not move_to(vec(0, -400, 185)) and flags().unreachable and why_unreachable()", MoveCommand::None),
    ];
    for (call, expected) in cases {
        let mut play =
            Play::of_state(&format!("local point = vec(200, -100, 24) set_enemy(1) assert({call})"));
        play.add(at(400, 0), 2);
        play.add(at(0, 500), 2);
        play.run(0.05);
        assert_eq!(play.stage.sim().actor(play.hero).unwrap().agent.current_command(), expected, "{call}");
    }
}

#[test]
fn it_waits_for_frames_times_animations_and_moves() {
    let mut play = Play::of_state(
        "local function stamp() print(math.floor(time() * 60 + 0.5)) end
        wait() stamp() wait(0.5) stamp()
        animate('wave') wait_animation() print(time() > 1 and time() < 1.05)
        move_to(vec(300, 0, 24)) wait_until(function() return flags().done end) print(position().x > 280)",
    );
    play.run(3.0);
    assert_eq!(play.printed(), ["1", "31", "true", "true"]);
}

#[test]
fn it_senses_within_its_field_of_view_and_remembers_what_it_saw() {
    let mut play = Play::of_state(
        "set_style { field_of_view = 90 }
        print(can_see(1), can_see(2), find_enemy())
        set_enemy(2) wait(1)
        local foe = enemy()
        print(foe.visible, foe.last_seen.x, math.floor(foe.last_reachable.x + 0.5), foe.seconds_unseen > 0.3)",
    );
    play.add(at(-100, 0), 2);
    let ahead = play.add(at(400, 0), 2);
    play.add(at(200, 50), 1);
    play.run(0.5);
    play.put(ahead, at(100, 600));
    play.run(0.6);
    assert_eq!(play.printed(), ["false true 2", "false 400.0 400 true"]);
}

#[test]
fn steering_flees_and_wanders_only_while_it_is_called() {
    for call in ["steer_away(vec(50, 0, 24), { flee_straight = true })", "steer_wander()"] {
        let mut play = Play::of_state(&format!("while time() < 1 do {call} wait() end"));
        play.run(1.1);
        let end = play.body(play.hero).position;
        play.run(0.5);
        assert!(end.distance(at(0, 0)) > 50.0 && play.body(play.hero).position.distance(end) < 1.0, "{call}");
    }
}

#[test]
fn aim_names_what_is_in_the_way_and_shows_its_tested_shots() {
    let mut play = Play::of_state("print(aim(1))");
    play.add(at(0, 600), 2);
    play.run(1.0 / 60.0);
    assert!(play.printed()[0].starts_with("false blocked by the level"), "{:?}", play.printed());
    assert!(!play.script().aimer().unwrap().tested_shots().is_empty());
}

#[test]
fn the_host_can_set_only_the_data_that_a_script_declares() {
    let mut play = Play::of("data = { speed = 1, goal = false } function states.only() end return 'only'");
    play.set("goal", at(1, 2));
    assert_eq!(play.script().get("goal"), Some(at(1, 2).into()));
    let mut refusal = |key| play.script().set(key, "fast").unwrap_err().cause;
    assert_eq!(refusal("sped"), "its data has no \"sped\". It has: goal, speed");
    assert_eq!(refusal("speed"), "speed must be a number, not a string");
}
