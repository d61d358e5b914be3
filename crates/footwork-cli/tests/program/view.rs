//! What `view` and `--html` write. `browser.rs` tests what the page makes of it.

use base64::prelude::{BASE64_STANDARD, Engine};
use footwork::{Goal, Level, LinkKind, Nav, Profile, Router, TravelFlags, UpAxis, Vec3};
use serde_json::Value;
use tiny_skia::Pixmap;

use crate::support::{Folder, kinds, list, number};

fn data_of(folder: &Folder, page: &str) -> Value {
    let html = String::from_utf8(folder.read(page)).unwrap();
    let packed = html.split(r#"type="text/plain">"#).nth(1).unwrap().split('<').next().unwrap();
    serde_json::from_reader(flate2::read::GzDecoder::new(&BASE64_STANDARD.decode(packed).unwrap()[..]))
        .unwrap()
}

pub fn demo_nav(folder: &Folder) -> Nav {
    folder.run("build demo -o demo.nav", 0);
    Nav::from_bytes(&folder.read("demo.nav")).unwrap()
}

fn named<'a>(objects: &'a Value, name: &str) -> &'a Value {
    list(objects).iter().find(|object| object["name"] == name).unwrap_or_else(|| panic!("no {name}"))
}

#[test]
fn a_page_holds_the_routers_answer_for_every_area_and_goal() {
    let folder = Folder::new();
    let nav = demo_nav(&folder);
    folder.run("view demo.nav -o demo.html", 0);
    let (data, mut router) = (data_of(&folder, "demo.html"), Router::new(&nav));
    let areas: Vec<_> = nav.areas().map(|area| nav.area(area).unwrap()).collect();
    let items = nav.level().markers().filter(|marker| marker.kind == footwork::MarkerKind::Item);
    let items = items.map(|item| (item.name.to_owned(), Goal::item(item.position, item.half_size)));
    let centres =
        areas.iter().step_by(9).map(|area| (format!("area {}", area.number), Goal::Point(area.centre)));
    let mut taken = Vec::new();
    for (name, goal) in items.chain(centres) {
        let stored = named(&data["goals"], &name);
        let cell = |column: &str, row: usize| stored[column][row].as_i64().unwrap();
        for area in &areas {
            let route = router.route(area.centre, goal, TravelFlags::ALL).ok();
            let hundredths = route.as_ref().map_or(-1, |route| (route.seconds * 100.0).round() as i64);
            assert_eq!(cell("hundredths", area.number), hundredths, "from area {} to {name}", area.number);
            let mut next = cell("firsts", area.number);
            for leg in route.iter().flat_map(|route| &route.legs) {
                let row = usize::try_from(next).unwrap();
                let end = Vec3::from([0, 1, 2].map(|axis| cell("ends", row * 3 + axis) as f32));
                assert!(end.distance(leg.to + Vec3::Z * nav.profile().bottom) < 1.0);
                assert_eq!(data["kinds"][cell("kinds", row) as usize]["name"], leg.kind.name());
                assert_eq!(
                    cell("links", row),
                    leg.link.map_or(-1, |link| nav.link(link).unwrap().number as i64)
                );
                assert_eq!(cell("switches", row) == 1, leg.switch.is_some());
                taken.push(leg.kind);
                next = cell("nexts", row);
            }
            assert_eq!(next, -1);
        }
    }
    assert!([LinkKind::Jump, LinkKind::Lift, LinkKind::Teleport].iter().all(|kind| taken.contains(kind)));
}

#[test]
fn a_page_is_the_same_on_any_number_of_threads() {
    let folder = Folder::new();
    folder.run("view islands.bsp -o one.html --threads 1 --goal -400,0,24", 0);
    folder.run("view islands.bsp -o three.html --threads 3 --goal -400,0,24", 0);
    assert!(folder.read("one.html") == folder.read("three.html"));
    assert_eq!(
        named(&data_of(&folder, "one.html")["goals"], "goal 1")["position"],
        serde_json::json!([-400, 0, 0])
    );
}

#[test]
fn a_sealed_room_loses_its_roof_and_the_top_of_its_walls() {
    let mut level = Level::builder();
    level
        .add_box([-16.0, -16.0, -16.0], [528.0, 528.0, 0.0])
        .add_box([-16.0, -16.0, 200.0], [528.0, 528.0, 216.0]);
    for low in [-16.0, 512.0] {
        level
            .add_box([low, 0.0, 0.0], [low + 16.0, 512.0, 200.0])
            .add_box([0.0, low, 0.0], [512.0, low + 16.0, 200.0]);
    }
    let folder = Folder::new();
    let level = level.add_spawn("start", [64.0, 64.0, 100.0]).build().unwrap();
    folder.write("room.nav", Nav::compile(&level, &Profile::quake3()).unwrap().to_bytes());
    folder.run("view room.nav -o room.html", 0);
    let layers = &data_of(&folder, "room.html")["layers"];
    let faces = |name: &str| list(&named(layers, name)["faces"]);
    let top = |name: &str| {
        faces(name)
            .iter()
            .flat_map(|face| list(face).iter().skip(2).step_by(3))
            .map(number)
            .fold(0.0, f64::max)
    };
    assert_eq!((faces("floors and walls").len(), top("floors and walls")), (5, 80.0));
    assert_eq!((faces("ceilings and high walls").len(), top("ceilings and high walls")), (5, 200.0));
}

#[test]
fn run_and_pull_record_from_the_start_to_the_end() {
    let folder = Folder::new();
    for (command, status) in [("run", "done"), ("run --steer", "done"), ("pull", "arrived")] {
        let answer = folder
            .json(&format!("{command} islands.bsp --from -400,0,24 --to -100,0,24 --html trip.html"), 0);
        let data = data_of(&folder, "trip.html");
        let [first, .., last] = list(&data["replay"]["frames"]) else { panic!("{command} has no frames") };
        assert_eq!((number(&first["seconds"]), number(&first["poses"][0]["origin"][0])), (0.0, -400.0));
        assert_eq!(last["seconds"], answer["seconds"]);
        assert!((number(&last["poses"][0]["origin"][0]) - number(&answer["end"][0])).abs() < 0.06);
        assert_eq!(last["poses"][0]["status"], status);
        assert!(!list(&data["areas"]).is_empty());
    }
}

#[test]
fn a_long_play_is_thinned_out_evenly() {
    let folder = Folder::new();
    let agent = "[[agent]]\nscript = \"deathmatch\"\nrespawn = 2\n";
    folder.write(
        "long.toml",
        format!("version = 1\nlevel = \"demo\"\nmap = \"deathmatch\"\nseconds = 300\n{agent}{agent}"),
    );
    folder.run("play long.toml --html long.html", 0);
    let data = data_of(&folder, "long.html");
    let times: Vec<f64> =
        list(&data["replay"]["frames"]).iter().map(|frame| number(&frame["seconds"])).collect();
    assert!((3000..7000).contains(&times.len()), "{}", times.len());
    assert_eq!([times[0], times[times.len() - 1]], [0.0, 300.0]);
    assert!(times.windows(2).all(|pair| (0.001..0.15).contains(&(pair[1] - pair[0]))));
    folder.refuses("play long.toml --html level.bsp", &["level.bsp", ".html"]);
}

#[test]
fn check_lists_its_problems_in_the_page() {
    let (folder, mut bsp) = (Folder::new(), crate::support::islands());
    folder.write("far.bsp", bsp.entity("item_armor_body", "origin=1100 0 16").bytes());
    let answer = folder.json("check far.bsp --html far.html", 1);
    let problems = &data_of(&folder, "far.html")["problems"];
    assert_eq!(kinds(problems), ["item_unreachable"]);
    assert_eq!(problems[0]["reason"], answer["problems"][0]["reason"]);
}

#[test]
fn the_picture_shows_the_links_that_the_level_has() {
    let folder = Folder::new();
    let jump_pixels = |arguments: &str| {
        folder.run(&format!("view islands.bsp -o islands.png {arguments}"), 0);
        let picture = Pixmap::decode_png(&folder.read("islands.png")).unwrap();
        picture.pixels().iter().filter(|it| [it.red(), it.green(), it.blue()] == [0xff, 0xe4, 0x33]).count()
    };
    assert!(jump_pixels("") > 300);
    assert_eq!(jump_pixels("--profile flyer"), 0);
}

#[test]
fn a_model_is_whole_and_in_the_levels_units_with_y_up() {
    let folder = Folder::new();
    let mut level = Level::builder_with_up(UpAxis::Y);
    let level = level
        .add_box([0.0, -1.0, 0.0], [8.0, 0.0, 5.0])
        .add_item("gem", [1.0, 2.0, 3.0], 0.5)
        .build()
        .unwrap();
    folder
        .write("metres.nav", Nav::compile(&level, &Profile::preset("humanoid").unwrap()).unwrap().to_bytes());
    for (level, item, place, most) in [
        ("metres.nav", "gem", [1.0, 2.0, 3.0], [8.0, 0.0, 5.0]),
        ("islands.bsp", "item_health", [300.0, 15.0, 0.0], [1280.0, 0.0, 128.0]),
    ] {
        folder.run(&format!("view {level} -o level.glb"), 0);
        let bytes = folder.read("level.glb");
        let word = |at: usize| u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()) as usize;
        assert_eq!((&bytes[..4], word(4), word(8), word(12) % 4), (&b"glTF"[..], 2, bytes.len(), 0));
        let json: Value = serde_json::from_slice(&bytes[20..20 + word(12)]).unwrap();
        assert_eq!(json["buffers"][0]["byteLength"], bytes.len() - 28 - word(12));
        let is_near = |found: &Value, wanted: [f64; 3]| {
            (0..3).all(|axis| (number(&found[axis]) - wanted[axis]).abs() < 0.2)
        };
        assert!(is_near(&named(&json["nodes"], item)["translation"], place));
        let corners =
            &named(&json["meshes"], "level: floors and walls")["primitives"][0]["attributes"]["POSITION"];
        assert!(is_near(&json["accessors"][number(corners) as usize]["max"], most));
    }
}

#[test]
fn a_level_with_nothing_in_it_can_be_shown() {
    let folder = Folder::new();
    let level =
        Level::builder().add(footwork::Shape::cuboid([0.0; 3], [1.0; 3]), footwork::Contents::Ladder).build();
    folder.write("bare.nav", Nav::compile(&level.unwrap(), &Profile::quake3()).unwrap().to_bytes());
    for file in ["bare.html", "bare.png", "bare.glb"] {
        let answer = folder.json(&format!("view bare.nav -o {file}"), 0);
        assert_eq!((&answer["areas"], &answer["bytes"]), (&0.into(), &folder.read(file).len().into()));
    }
}

#[test]
fn a_file_that_cannot_be_written_is_refused() {
    let folder = Folder::new();
    folder.refuses("view islands.bsp -o islands.svg", &["islands.svg", ".html, .png or .glb"]);
    folder.refuses("view islands.bsp -o islands.png --goal 0,0,0", &["--goal"]);
    folder.refuses("check islands.bsp --html islands.bsp", &["is an input"]);
    folder.refuses("run islands.bsp --from 0,0,24 --to 0,0,24 --html missing/run.html", &["no such folder"]);
}
