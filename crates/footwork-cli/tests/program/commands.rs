use std::io::{Cursor, Write};

use serde_json::json;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::support::{Folder, islands, kinds, list, number};

const OVER_THE_GAP: &str = "--from -400,0,24 --to 300,0,24";
const BOT_CLIP: i32 = 0x40_0000;

#[test]
fn build_describes_the_file_that_it_wrote() {
    let folder = Folder::new();
    let built = folder.json("build islands.bsp -o islands.nav", 0);
    let nav = footwork::Nav::open(folder.path("islands.nav")).unwrap();
    assert_eq!(built["areas"], nav.areas().len());
    assert_eq!(built["bytes"], folder.read("islands.nav").len());
    assert_eq!(built["warnings"], json!([]));
    let links = built["links"].as_object().unwrap();
    assert_eq!(links.values().map(number).sum::<f64>(), nav.links().len() as f64);
    assert!(number(&links["jump"]) >= 2.0 && links["teleport"] == 0);
}

#[test]
fn one_thread_and_two_build_the_same_bytes() {
    let folder = Folder::new();
    folder.run("--threads 1 build demo -o one.nav", 0);
    folder.run("build demo -o two.nav --threads 2", 0);
    assert!(folder.read("one.nav") == folder.read("two.nav"));
}

#[test]
fn a_nav_file_of_any_name_runs_as_its_level_does() {
    let folder = Folder::new();
    folder.run("build islands.bsp -o compiled.bin", 0);
    let direct = folder.json(&format!("run islands.bsp {OVER_THE_GAP} --trace direct.tsv"), 0);
    std::fs::remove_file(folder.path("islands.bsp")).unwrap();
    assert_eq!(folder.json(&format!("run compiled.bin {OVER_THE_GAP} --trace stored.tsv"), 0), direct);
    assert!(folder.read("direct.tsv") == folder.read("stored.tsv"));
}

#[test]
fn a_nav_file_keeps_its_profile_until_another_is_given() {
    let folder = Folder::new();
    folder.write("heavy.toml", "jump_speed = 0");
    folder.run("--profile heavy.toml build islands.bsp -o heavy.nav", 0);
    assert_eq!(folder.run(&format!("route heavy.nav {OVER_THE_GAP}"), 1).stderr, "");
    assert_eq!(folder.run(&format!("route heavy.nav {OVER_THE_GAP} --profile heavy.toml"), 1).stderr, "");
    let again = folder.run(&format!("route heavy.nav {OVER_THE_GAP} --profile quake3"), 0);
    assert!(again.stderr.contains("compiling again"));
}

#[test]
fn a_map_is_chosen_from_an_archive() {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let mut larger = islands();
    larger.entity("item_health", "origin=-100 0 16");
    for (name, bsp) in [("maps/first.bsp", islands()), ("maps/second.bsp", larger)] {
        archive.start_file(name, SimpleFileOptions::default()).unwrap();
        archive.write_all(&bsp.bytes()).unwrap();
    }
    let folder = Folder::new();
    folder.write("both.pk3", archive.finish().unwrap().into_inner());
    assert_eq!(folder.json("check both.pk3 --map first", 0)["pairs"], 1);
    assert_eq!(folder.json("check both.pk3 --map second", 0)["pairs"], 2);
    folder.refuses("check both.pk3", &["both.pk3", "first, second"]);
    folder.refuses("check islands.bsp --map first", &["islands.bsp", "not an archive"]);
}

#[test]
fn a_route_has_legs_that_join_up() {
    let route = Folder::new().json(&format!("route islands.bsp {OVER_THE_GAP}"), 0);
    assert_eq!((&route["reachable"], &route["reason"]), (&json!(true), &json!(null)));
    assert!((2.0..3.5).contains(&number(&route["seconds"])), "{route}");
    assert!(kinds(&route["legs"]).contains(&"jump"));
    let legs = list(&route["legs"]);
    assert_eq!((number(&legs[0]["from"][0]), number(&legs[legs.len() - 1]["to"][0])), (-400.0, 300.0));
    assert!(legs.windows(2).all(|pair| pair[0]["to"] == pair[1]["from"]));
}

#[test]
fn no_route_says_what_where_and_by_how_much() {
    let folder = Folder::new();
    let route = folder.json("route islands.bsp --from -400,0,24 --to 1100,0,24", 1);
    assert_eq!(
        (&route["reachable"], &route["seconds"], &route["legs"]),
        (&json!(false), &json!(null), &json!([]))
    );
    assert!(route["reason"].as_str().unwrap().contains("too wide"));
    let obstacle = &route["obstacle"];
    assert_eq!(obstacle["kind"], "gap_too_wide");
    assert!((400.0..1040.0).contains(&number(&obstacle["position"][0])), "{obstacle}");
    assert!((200.0..450.0).contains(&number(&obstacle["amount"])), "{obstacle}");

    for command in ["route", "run"] {
        let reply = folder.json(&format!("{command} islands.bsp {OVER_THE_GAP} --forbid teleport,jump"), 1);
        assert_eq!(
            (&reply["obstacle"]["kind"], &reply["obstacle"]["link"]),
            (&json!("forbidden"), &json!("jump"))
        );
    }
}

#[test]
fn a_run_arrives_about_when_predicted_or_has_no_route() {
    let folder = Folder::new();
    let run = folder.json(&format!("run islands.bsp {OVER_THE_GAP}"), 0);
    assert_eq!(run["outcome"], "arrived");
    assert!((number(&run["seconds"]) / number(&run["predicted_seconds"]) - 1.0).abs() < 0.25, "{run}");
    assert!((number(&run["end"][0]) - 300.0).abs() <= 16.0, "{run}");

    let run = folder.json("run islands.bsp --from -400,0,24 --to 1100,0,24", 1);
    assert_eq!((&run["outcome"], &run["predicted_seconds"]), (&json!("no_route"), &json!(null)));
    assert_eq!((number(&run["seconds"]), &run["end"]), (0.0, &json!([-400.0, 0.0, 24.0])));
}

#[test]
fn a_trace_has_a_header_and_a_row_a_frame() {
    let folder = Folder::new();
    let run = folder.json("run islands.bsp --from -400,-100,24 --to -400,100,24 --hz 125 --trace t.tsv", 0);
    let trace = String::from_utf8(folder.read("t.tsv")).unwrap();
    let rows: Vec<Vec<&str>> = trace.lines().map(|line| line.split('\t').collect()).collect();
    assert_eq!(rows[0], ["seconds", "x", "y", "z", "vx", "vy", "vz", "yaw", "pitch", "status"]);
    let frames = &rows[1..];
    let cell = |frame: usize, column: usize| frames[frame][column].parse::<f64>().unwrap();
    let last = frames.len() - 1;
    for (frame, row) in frames.iter().enumerate() {
        assert_eq!((row.len(), row[9]), (10, if frame == last { "done" } else { "moving" }));
        assert!((cell(frame, 0) - frame as f64 / 125.0).abs() < 1e-6);
    }
    assert_eq!((cell(last, 0), cell(last, 2)), (number(&run["seconds"]), number(&run["end"][1])));
    assert!((cell(last / 2, 5) - 320.0).abs() < 5.0 && (cell(last / 2, 7) - 90.0).abs() < 1.0);
}

#[test]
fn check_lists_problems_with_position_and_reason() {
    let folder = Folder::new();
    folder.write("far.bsp", islands().entity("item_quad", "origin=1100 0 16").bytes());
    let report = folder.json("check far.bsp", 1);
    assert_eq!((&report["pairs"], &report["routed"]), (&json!(2), &json!(1)));
    assert_eq!(kinds(&report["problems"]), ["item_unreachable"]);
    assert_eq!(number(&report["problems"][0]["position"][0]), 1100.0);
    let reason = report["problems"][0]["reason"].as_str().unwrap();
    assert!(reason.contains("item_quad") && folder.run("check far.bsp", 1).stdout.contains(reason));
}

#[test]
fn what_is_not_modelled_is_listed_harmlessly_and_is_no_problem() {
    let folder = Folder::new();
    folder.write("odd.bsp", islands().entity("shooter_\u{1b}[2J", "origin=0 0 64").bytes());
    let report = folder.json("check odd.bsp", 0);
    assert_eq!((kinds(&report["problems"]), kinds(&report["not_modelled"])), (vec![], vec!["not_modelled"]));
    assert_eq!(folder.json("build odd.bsp -o odd.nav", 0)["warnings"], report["not_modelled"]);
    for text in [folder.run("check odd.bsp", 0).stdout, folder.run("build odd.bsp -o odd.nav", 0).stderr] {
        assert!(text.contains("shooter_") && !text.contains('\u{1b}'), "{text}");
    }
}

#[test]
fn a_human_passes_through_bot_clip() {
    let folder = Folder::new();
    folder
        .write("clip.bsp", islands().cuboid([-200.0, -512.0, 0.0], [-100.0, 512.0, 512.0], BOT_CLIP).bytes());
    assert_eq!(folder.json("check clip.bsp", 1)["routed"], 0);
    assert_eq!(folder.json("check clip.bsp --human", 0)["routed"], 1);
}

#[test]
fn a_closed_pipe_leaves_the_exit_status_to_answer() {
    let folder = Folder::new();
    for (arguments, status) in [("check islands.bsp", 0), ("check missing.bsp", 2)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let exit = folder.command(arguments).stdout(writer.try_clone().unwrap()).stderr(writer).status();
        assert_eq!(exit.unwrap().code(), Some(status));
    }
}

#[test]
fn check_can_ignore_a_kind_of_problem() {
    let folder = Folder::new();
    folder.write("far.bsp", islands().entity("item_quad", "origin=1100 0 16").bytes());
    assert!(
        kinds(&folder.json("check far.bsp --ignore one_way_pit,item_unreachable", 0)["problems"]).is_empty()
    );
    assert_eq!(
        kinds(&folder.json("check far.bsp --ignore one_way_pit", 1)["problems"]),
        ["item_unreachable"]
    );
    folder.refuses("check far.bsp --ignore pits", &["pits", "one_way_pit"]);
}

#[test]
fn build_does_not_replace_a_level() {
    let folder = Folder::new();
    folder.refuses("build demo -o islands.bsp", &["islands.bsp", "is a level"]);
    assert_eq!(folder.read("islands.bsp"), islands().bytes());
}
