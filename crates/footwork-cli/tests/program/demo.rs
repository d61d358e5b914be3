use std::collections::BTreeSet;

use footwork::LinkKind;
use tiny_skia::Pixmap;

use crate::support::{Folder, kinds, list, number, vector};

#[test]
fn the_tour_takes_every_kind_of_link_but_fly() {
    let tour = Folder::new().json("demo tour", 0);
    assert_eq!(tour["outcome"], "arrived");
    let taken: BTreeSet<&str> =
        list(&tour["stages"]).iter().flat_map(|stage| kinds(&stage["legs"])).collect();
    let expected = LinkKind::ALL.iter().filter(|&&kind| kind != LinkKind::Fly).map(|kind| kind.name());
    assert_eq!(taken, expected.collect());
}

#[test]
fn the_tour_opens_a_door_by_its_button() {
    let folder = Folder::new();
    let tour = folder.json("demo", 0);
    let legs = list(&tour["stages"][0]["legs"]);
    let [from, to] = [&legs[0]["from"], &legs[legs.len() - 1]["to"]].map(|point| point.to_string());
    let route = folder.json(&format!("route demo --from {from} --to {to}"), 0);
    assert!(list(&route["legs"]).iter().any(|leg| leg["switch"] == "press"), "{route}");
    assert!(folder.run("demo", 0).stdout.contains("open a door"));
}

#[test]
fn the_picture_shows_the_track_that_was_played() {
    let folder = Folder::new();
    folder.run("demo", 0);
    folder.write("heavy.toml", "jump_speed = 0");
    let failed = folder.json("demo --profile heavy.toml -o stuck.png", 1);
    assert_eq!(failed["outcome"], "no_route");
    let jump_pad_pixels = |name: &str| {
        let picture = Pixmap::decode_png(&folder.read(name)).unwrap();
        picture
            .pixels()
            .iter()
            .filter(|pixel| pixel.green() > 220 && pixel.red() < 80 && pixel.blue() < 130)
            .count()
    };
    assert!(jump_pad_pixels("footwork-demo.png") > 1000);
    assert_eq!(jump_pad_pixels("stuck.png"), 0);
}

#[test]
fn the_demo_level_passes_its_check() {
    let report = Folder::new().json("check demo", 0);
    assert!(number(&report["pairs"]) > 1.0 && report["routed"] == report["pairs"]);
    assert!(list(&report["problems"]).is_empty() && list(&report["not_modelled"]).is_empty());
}

#[test]
fn an_unknown_scene_lists_those_that_there_are() {
    Folder::new().refuses("demo picnic", &["picnic", "tour", "flight", "steering", "cover", "crowd"]);
}

#[test]
fn the_flight_is_flown_and_is_beyond_a_walker() {
    let folder = Folder::new();
    let flight = folder.json("demo flight", 0);
    let taken: Vec<&str> = list(&flight["stages"]).iter().flat_map(|stage| kinds(&stage["legs"])).collect();
    assert_eq!(taken, ["fly"; 5]);
    assert_eq!(folder.json("demo flight --profile quake3", 1)["outcome"], "no_route");
}

#[test]
fn each_steered_body_arrives_and_has_its_own_track() {
    let folder = Folder::new();
    let scene = folder.json("demo steering", 0);
    assert_eq!(list(&scene["actors"]).iter().filter(|actor| actor["outcome"] == "arrived").count(), 3);
    let picture = Pixmap::decode_png(&folder.read("footwork-demo.png")).unwrap();
    for colour in [[0xff, 0xe4, 0x33], [0x5e, 0xe7, 0xff], [0xff, 0x7a, 0xb8]] {
        let pixels = picture.pixels().iter().filter(|it| [it.red(), it.green(), it.blue()] == colour);
        assert!(pixels.count() > 1000, "{colour:?}");
    }
}

#[test]
fn raiders_who_were_seen_end_up_hidden() {
    let scene = Folder::new().json("demo cover", 0);
    assert_eq!(list(&scene["alarms"]).len(), 2);
    for alarm in list(&scene["alarms"]) {
        assert!(number(&alarm["seen_before"]) > 0.0 && alarm["seen_after"] == 0, "{alarm}");
    }
}

#[test]
fn the_whole_crowd_gets_across_alike_on_any_number_of_threads() {
    let folder = Folder::new();
    let scene = folder.json("demo crowd --threads 1", 0);
    assert_eq!(list(&scene["actors"]).len(), 20);
    for actor in list(&scene["actors"]) {
        assert!(vector(&actor["end"]).distance(vector(&actor["goal"])) < 48.0, "{actor}");
    }
    assert_eq!(scene, folder.json("demo crowd --threads 2", 0));
}
