use footwork::Vec3;

use crate::bsp_writer::SOLID;
use crate::support::{Folder, islands, number, vector};

#[test]
fn steering_bounces_round_a_pillar_and_its_trace_shows_its_speed() {
    let folder = Folder::new();
    folder.write("pillar.bsp", islands().cuboid([-272.0, -24.0, 0.0], [-240.0, 24.0, 128.0], SOLID).bytes());
    let run = folder.json("run pillar.bsp --steer --from -450,0,24 --to -60,0,24 --trace run.tsv", 0);
    assert!(run["outcome"] == "arrived" && run["predicted_seconds"].is_null());
    assert!(vector(&run["end"]).distance(Vec3::new(-60.0, 0.0, 24.0)) < 8.0);
    let rows = folder.trace("run.tsv");
    assert!(rows.iter().any(|(row, _)| row[2].abs() > 38.0));
    for pair in rows.windows(2) {
        let (before, after) = (pair[0].0, pair[1].0);
        assert!((1..4).all(|axis| ((after[axis] - before[axis]) * 60.0 - after[axis + 3]).abs() < 0.2));
    }
    assert_eq!([&rows[1].1, &rows[rows.len() - 1].1], ["moving", "done"]);
}

#[test]
fn steering_takes_no_jump_that_a_route_would() {
    let folder = Folder::new();
    let trip = "run islands.bsp --from -400,0,24 --to 300,0,24";
    assert_eq!(folder.json(trip, 0)["outcome"], "arrived");
    let run = folder.json(&format!("{trip} --steer"), 1);
    assert!(run["outcome"] == "timeout" && number(&run["seconds"]) == 60.0, "{run}");
    assert!(number(&run["end"][0]) < 16.0 && number(&run["end"][2]) > 23.0, "{run}");
    assert_ne!(run, folder.json(&format!("{trip} --steer --seed 1"), 1));
    folder.refuses(&format!("{trip} --steer --forbid jump"), &["--steer", "--forbid"]);
    folder.refuses(&format!("{trip} --seed 1"), &["--steer"]);
}

#[test]
fn a_flyer_crosses_a_gap_with_or_without_a_route() {
    for how in ["", "--steer"] {
        let trip = format!("run islands.bsp --profile flyer --from -400,0,24 --to 1100,50,40 {how}");
        let run = Folder::new().json(&trip, 0);
        assert!(vector(&run["end"]).distance(Vec3::new(1100.0, 50.0, 40.0)) < 32.0, "{run}");
        assert!((7.0..10.0).contains(&number(&run["seconds"])), "{run}");
    }
}

#[test]
fn waiting_for_a_mover_does_not_end_a_run() {
    let folder = Folder::new();
    let run = folder.json("run demo --from 1552,640,200 --to 700,640,200 --trace run.tsv", 0);
    assert_eq!(run["outcome"], "arrived");
    assert!(folder.trace("run.tsv").iter().any(|(_, status)| status == "waiting_for_mover"));
}
