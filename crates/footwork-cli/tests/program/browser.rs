//! Uses the viewer's pages in a real browser: `cargo test --test program browser -- --ignored`.

use footwork::{Goal, LinkKind, MarkerKind, Router, TravelFlags};

use crate::chromium::Browser;
use crate::support::{Folder, islands, number};
use crate::view::demo_nav;

const WEST: &str = "[-300, 60, 0]";
const MIDDLE: &str = "[370, -70, 0]";
const FAR: &str = "[1200, 60, 0]";

#[test]
#[ignore = "needs Chromium"]
fn picking_shows_areas_links_and_travel_times() {
    let folder = Folder::new();
    folder.run("build islands.bsp -o islands.nav", 0);
    folder.run("view islands.nav -o islands.html", 0);
    let nav = footwork::Nav::from_bytes(&folder.read("islands.nav")).unwrap();
    let area_at = |x: f32, y: f32| nav.area(nav.area_at([x, y, 24.0]).unwrap()).unwrap();
    let (west, middle) = (area_at(-300.0, 60.0), area_at(370.0, -70.0));
    let mut page = Browser::open(&folder.path("islands.html"));
    assert_eq!(page.text("h1"), "islands");

    let ground = page.colour_at(WEST);
    assert!(ground[3] == 255 && ground[1] > ground[0] + 50, "{ground:?}");
    page.choose("#slice-top", "-50");
    assert_eq!(page.colour_at(WEST), [0; 4]);
    page.choose("#slice-top", "9999");
    page.click("[name='Areas: ground by height']");
    assert_ne!(page.colour_at(WEST), ground);
    page.click("[name='Areas: ground by height']");

    page.click_in_view(WEST);
    assert_eq!(page.text("#selection h3"), format!("Area {}", west.number));
    assert_eq!(page.fact("#selection", "Flags"), "brink");
    let jump =
        nav.links().filter_map(|link| nav.link(link)).find(|link| link.kind == LinkKind::Jump).unwrap();
    page.click_in_view(&format!("footwork.data.links[{}].runs[0].slice(12, 15)", jump.number));
    let picked = page.ask("footwork.selection.index").as_u64().unwrap() as usize;
    let link = nav.link(nav.links().nth(picked).unwrap()).unwrap();
    assert_eq!(page.text("#selection h3"), format!("Link {picked}: jump"));
    assert!((seconds(&page.fact("#selection", "Cost")) - link.seconds).abs() < 0.011);
    assert!(page.text("#selection").contains(&format!("To area {}", nav.area(link.to).unwrap().number)));

    page.click("#tool-goal");
    page.click_in_view(MIDDLE);
    page.click_in_view(WEST);
    let route = Router::new(&nav).route(west.centre, middle.centre, TravelFlags::ALL).unwrap();
    assert_eq!(page.fact("#route", "To"), format!("area {}", middle.number));
    assert_eq!(page.fact("#route", "Time"), format!("{:.2} s", route.seconds));
    let (near, far) = (page.colour_at(MIDDLE), page.colour_at(WEST));
    assert!(near[1] > 220 && far[1] < 100, "{near:?} {far:?}");
    page.click("[name='Areas: cut off']");
    page.click("#view-all");
    page.click_in_view(FAR);
    assert_eq!(page.fact("#route", "Time"), "no route");
    page.close_with_no_complaints();
}

fn seconds(text: &str) -> f32 {
    text.trim_end_matches(" s").parse().unwrap()
}

#[test]
#[ignore = "needs Chromium"]
fn the_demo_replays_and_shows_the_routers_routes() {
    let folder = Folder::new();
    let (nav, demo) = (demo_nav(&folder), folder.json("demo", 0));
    let mut page = Browser::open(&folder.path(demo["page"].as_str().unwrap()));
    let legs = crate::support::list(&demo["stages"][0]["legs"]);
    let jump = legs.iter().position(|leg| leg["kind"] == "jump").unwrap();
    let in_the_air = legs[..=jump].iter().map(|leg| number(&leg["seconds"])).sum::<f64>() - 0.3;
    page.choose("#scrub", &in_the_air.to_string());
    assert_eq!(page.fact("#agent", "Link"), "jump");
    assert_eq!(page.fact("#agent", "Status"), "moving");
    assert!(page.fact("#agent", "Command").starts_with("touch"));
    assert!(page.fact("#agent", "Actual heading").ends_with('°'));

    page.click("#follow");
    let position = page.fact("#agent", "Position");
    page.wait_for(&format!(
        "[{position}].every((axis, i) => Math.abs(axis - footwork.camera.target[i]) < 1)"
    ));
    page.choose("#speed", "8");
    page.click("#play");
    page.wait_for("footwork.seconds > 5");
    page.choose("#scrub", "999");
    assert_eq!(page.text("#clock"), format!("{0:.2} / {0:.2} s", number(&demo["seconds"])));

    let item = nav.level().markers().filter(|marker| marker.kind == MarkerKind::Item).last().unwrap();
    page.choose("#goals", item.name);
    let (mut router, mut compared) = (Router::new(&nav), 0);
    for area in nav.areas().step_by(40).filter_map(|area| nav.area(area)) {
        let Ok(route) =
            router.route(area.centre, Goal::item(item.position, item.half_size), TravelFlags::ALL)
        else {
            continue;
        };
        page.ask(&format!("footwork.set({{ start: {} }})", area.number));
        assert!((seconds(&page.fact("#route", "Time")) - route.seconds).abs() < 0.006);
        let shown: Vec<String> =
            page.text("#route").lines().filter(|line| line.starts_with("link ")).map(String::from).collect();
        let links = route.legs.iter().filter_map(|leg| nav.link(leg.link?));
        assert_eq!(shown, links.map(|link| format!("link {}", link.number)).collect::<Vec<_>>());
        compared += shown.len();
    }
    assert!(compared > 5);
    page.close_with_no_complaints();
}

#[test]
#[ignore = "needs Chromium"]
fn a_problem_leads_to_its_place_and_names_stay_text() {
    const NAME: &str = "item_</script><img/src=missing.png/onerror=alert(1)>&amp;";
    const TITLE: &str = "<b>far";
    let folder = Folder::new();
    folder.write(&format!("{TITLE}.bsp"), islands().entity(NAME, "origin=1100 0 16").bytes());
    let report = folder.json(&format!("check {TITLE}.bsp --html far.html"), 1);
    let reason = report["problems"][0]["reason"].as_str().unwrap();
    assert!(reason.contains(NAME), "{reason}");

    let mut page = Browser::open(&folder.path("far.html"));
    assert_eq!(page.text("h1"), TITLE);
    page.click(".problem");
    assert_eq!(page.fact("#selection", "Reason"), reason);
    let place = &report["problems"][0]["position"];
    page.wait_for(&format!("{place}.every((axis, i) => Math.abs(axis - footwork.camera.target[i]) < 0.1)"));
    page.choose("#goals", NAME);
    page.click_in_view("footwork.data.areas[0].centre");
    assert_eq!(page.ask("footwork.goal.name"), NAME);
    assert_eq!(page.ask("document.querySelectorAll('img, h1 b').length"), 0);
    page.close_with_no_complaints();
}

#[test]
#[ignore = "needs Chromium"]
fn a_scripted_replay_shows_states_and_shots() {
    let folder = Folder::new();
    let scene = include_str!("../../scenes/deathmatch.toml").replace("seconds = 30", "seconds = 10");
    folder.write("match.toml", scene);
    let played = folder.json("play match.toml --html match.html", 0);
    let mut page = Browser::open(&folder.path("match.html"));
    page.choose("#cast", played["actors"][1]["name"].as_str().unwrap());
    page.choose("#scrub", "10");
    assert_eq!(page.fact("#agent", "Script state"), played["actors"][1]["state"]);
    let aiming = page.ask(
        "(({ frames, styles }) => frames.find(({ poses }) =>
            poses[1].figures.some(([style]) => styles[style].name === 'chosen shot')).seconds)(footwork.data.replay)",
    );
    page.choose("#scrub", &(number(&aiming) + 0.001).to_string());
    assert!(page.fact("#agent", "Shots").ends_with("tested, 1 chosen"));
    page.close_with_no_complaints();
}
