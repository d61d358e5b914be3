use footwork::Vec3;
use serde_json::Value;

use crate::bsp_writer::{Bsp, SOLID};
use crate::support::{Folder, number, vector};

const AIM: &str = "aim wall.bsp --from 0,0,40 --at 500,0,24";
const MUZZLE: Vec3 = Vec3::new(0.0, 0.0, 40.0);

/// The target, which is 56 tall, stands behind a wall of this height.
#[track_caller]
fn aim(wall: f32, options: &str, status: i32) -> Value {
    let (folder, mut bsp) = (Folder::new(), Bsp::default());
    bsp.cuboid([-100.0, -900.0, -16.0], [900.0, 900.0, 0.0], SOLID);
    bsp.cuboid([400.0, -900.0, 0.0], [410.0, 900.0, wall], SOLID);
    bsp.cuboid([540.0, -900.0, 0.0], [550.0, 900.0, 200.0], SOLID);
    folder.write("wall.bsp", bsp.bytes());
    let shot = folder.json(&format!("{AIM} {options}"), status);
    assert!((vector(&shot["direction"]).length() - 1.0).abs() < 1e-5, "{shot}");
    assert_eq!((shot["clear"] == true, shot["reason"].is_null()), (status == 0, status == 0));
    shot
}

#[test]
fn both_modes_find_the_head_that_shows_over_a_wall() {
    let shots = ["", "--mode elfbot"].map(|mode| vector(&aim(42.0, mode, 0)["direction"]));
    for direction in shots {
        let [at_wall, at_target] = [400.0, 485.0].map(|x| MUZZLE + direction * x / direction.x);
        assert!(at_wall.z > 42.0 && at_target.z < 56.0 && at_target.y.abs() < 15.0, "{direction}");
    }
    assert_ne!(shots[0], shots[1]);
}

#[test]
fn a_hidden_target_has_no_shot_but_a_lob_or_a_splash() {
    assert!(aim(64.0, "", 1)["reason"].as_str().unwrap().contains("blocked by the level at (400.0"));
    assert_eq!(aim(64.0, "--splash 120", 0)["kind"], "splash");
    assert_eq!(aim(120.0, "--speed 700 --gravity 800", 0)["kind"], "high_arc");
    assert!(aim(1.0, "--speed 100 --gravity 800", 1)["reason"].as_str().unwrap().contains("out of range"));
}

#[test]
fn a_wide_shot_needs_a_wider_opening() {
    let folder = Folder::new();
    let mut bsp = Bsp::default();
    for y in [[-900.0, -4.0], [4.0, 900.0]] {
        bsp.cuboid([400.0, y[0], -900.0], [410.0, y[1], 900.0], SOLID);
    }
    folder.write("wall.bsp", bsp.bytes());
    assert!(folder.run(&format!("{AIM} --radius 2"), 0).stdout.starts_with("Clear"));
    assert!(folder.run(&format!("{AIM} --radius 6"), 1).stdout.starts_with("No clear shot"));
}

#[test]
fn a_moving_target_is_led() {
    let shot = aim(1.0, "--speed 900 --target-velocity 0,-300,0", 0);
    let seconds = number(&shot["seconds"]) as f32;
    let miss =
        MUZZLE + vector(&shot["direction"]) * 900.0 * seconds - Vec3::new(500.0, -300.0 * seconds, 28.0);
    assert!(seconds > 0.5 && miss.abs().cmple(Vec3::new(16.0, 16.0, 28.0)).all(), "{shot}");
}

#[test]
fn skill_delays_and_spoils_the_shot_but_not_the_direction() {
    let perfect = aim(1.0, "", 0);
    assert_eq!(number(&perfect["fires_after"]), 0.0);
    let shaky = aim(1.0, "--error 5 --reaction-time 0.5", 0);
    let off = vector(&shaky["facing"]).angle_between(vector(&perfect["direction"])).to_degrees();
    assert!(off > 0.05 && off <= 5.0 && (0.49..0.55).contains(&number(&shaky["fires_after"])), "{shaky}");
    assert!(vector(&shaky["direction"]).abs_diff_eq(vector(&perfect["direction"]), 1e-4));
    let slow = aim(1.0, "--facing 0,1,0 --turn-speed 45", 0);
    assert!((1.9..2.1).contains(&number(&slow["fires_after"])), "{slow}");
}

#[test]
fn absurd_weapons_are_refused() {
    let options = [
        "--radius -1",
        "--speed 0",
        "--speed NaN",
        "--gravity 800",
        "--splash 1e30",
        "--target-velocity 5",
        "--mode psychic",
        "--error 400",
        "--facing 0,0,0",
        "--turn-speed 90",
    ];
    for option in options {
        let name = option.split(' ').next().unwrap();
        Folder::new().refuses(&format!("aim demo --from 0,0,0 --at 9,9,9 {option}"), &[name]);
    }
}
