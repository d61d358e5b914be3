use footwork::{Nav, Vec3};

use crate::support::{Folder, list, number, vector};

#[test]
fn a_pull_walks_at_its_own_speed_and_eases_the_view() {
    let folder = Folder::new();
    let pull = folder.json("pull islands.bsp --from -400,-100,24 --to -400,100,24 --trace pull.tsv", 0);
    assert_eq!(pull["outcome"], "arrived");
    assert!(vector(&pull["end"]).distance(Vec3::new(-400.0, 100.0, 24.0)) < 25.0);
    assert!((number(&pull["predicted_seconds"]) - 2.0).abs() < 0.01, "{pull}");
    let rows = folder.trace("pull.tsv");
    let ((first, status), (last, ending)) = (&rows[1], &rows[rows.len() - 1]);
    assert!((first[7] - 9.0).abs() < 0.1 && (last[7] - 90.0).abs() < 0.1);
    assert!((rows[60].0[2] - rows[30].0[2] - 50.0).abs() < 0.5);
    assert_eq!([status, ending], ["active", "arrived"]);
}

#[test]
fn a_pull_only_walks() {
    let folder = Folder::new();
    let pull = folder.json("pull islands.bsp --from -400,0,24 --to 300,0,24", 1);
    assert!(pull["outcome"] == "no_route" && pull["obstacle"]["link"] == "jump", "{pull}");
    let to_area = format!("pull islands.bsp --area {} --from", pull["area"]);
    assert_eq!(folder.json(&format!("{to_area} -400,0,24"), 1)["outcome"], "no_route");
    let end = vector(&folder.json(&format!("{to_area} 180,100,24"), 0)["end"]);
    folder.run("build islands.bsp -o out.nav", 0);
    let nav = Nav::from_bytes(&folder.read("out.nav")).unwrap();
    let centre = nav.area(nav.area_at([300.0, 0.0, 24.0]).unwrap()).unwrap().centre;
    assert!(end.distance(centre) < 34.0, "{end} is far from {centre}");
}

#[test]
fn random_mode_follows_its_seed() {
    let folder = Folder::new();
    let tour = |seed| folder.json(&format!("pull demo --from 48,280,24 --random 3 --seed {seed}"), 0);
    let first = tour(1);
    let pulls = list(&first["pulls"]);
    assert_eq!(pulls.iter().filter(|pull| pull["outcome"] == "arrived").count(), 3);
    let total: f64 = pulls.iter().map(|pull| number(&pull["seconds"])).sum();
    assert!((total - number(&first["seconds"])).abs() < 0.01);
    assert_eq!(first, tour(1));
    assert_ne!(first, tour(2));
}

#[test]
fn a_pull_needs_one_goal_that_exists() {
    let cases = [
        ("", "--area"),
        ("--area 0 --to 0,0,0", "--to"),
        ("--area 9999", "no area 9999"),
        ("--area -1", "--area"),
        ("--random 0", "--random"),
        ("--area 0 --seed 1", "--seed"),
        ("--area 0 --trace islands.bsp", "is an input"),
    ];
    for (goal, cause) in cases {
        Folder::new().refuses(&format!("pull islands.bsp --from -400,0,24 {goal}"), &[cause]);
    }
}
