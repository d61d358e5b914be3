//! Levels that change: what an edit names, and the map that it gives.

use footwork::{
    AreaId, CompileOptions, Contents, Level, LevelBuilder, LinkKind, Nav, Opener, Profile, Router, Shape,
    SolidId, TravelFlags, UpAxis, Vec3,
};

use crate::harness::*;

const SOLID: &[Contents] = &[Contents::Solid];

pub fn with_solid(nav: &Nav, shape: Shape) -> (Nav, SolidId) {
    let mut edit = nav.level().edit();
    let solid = edit.add(shape, Contents::Solid);
    (nav.recompile(&edit.build().unwrap()).unwrap(), solid)
}

pub fn without_solid(nav: &Nav, solid: SolidId) -> Nav {
    nav.recompile(&nav.level().edit().remove(solid).build().unwrap()).unwrap()
}

/// Every area and link, in order, with numbers for ids.
fn described(nav: &Nav) -> Vec<String> {
    let number = |area: AreaId| nav.area(area).unwrap().number;
    let links = nav.links().map(|link| nav.link(link).unwrap()).map(|link| {
        format!("{:?}", (link.kind, number(link.from), number(link.to), link.start, link.end, link.seconds))
    });
    nav.areas().map(|area| format!("{:?}", nav.area(area).unwrap())).chain(links).collect()
}

#[track_caller]
pub fn assert_as_if_compiled(nav: &Nav, story: &str) {
    let fresh = Nav::compile_with(nav.level(), nav.profile(), CompileOptions::default().threads(1)).unwrap();
    let (found, expected) = (described(nav), described(&fresh));
    assert_eq!(found.iter().zip(&expected).find(|(a, b)| a != b), None, "{story}");
    assert_eq!(found.len(), expected.len(), "{story}");
    // What guides a search is carried over from the old map, and must not change a route.
    let places: Vec<Vec3> = nav.areas().map(|area| nav.area(area).unwrap().centre).collect();
    let (mut routers, mut random) = ([nav, &fresh].map(Router::new), fastrand::Rng::with_seed(1));
    for _ in 0..32 {
        let [from, to] = [0; 2].map(|_| *random.choice(&places).unwrap());
        let [found, expected] =
            routers.each_mut().map(|router| router.travel_time(from, to, TravelFlags::ALL));
        assert_eq!(found, expected, "{story}, from {from} to {to}");
    }
}

fn random_shape(random: &mut fastrand::Rng) -> Shape {
    let corner = Vec3::new(between(random, -100.0, 1500.0), between(random, -100.0, 1500.0), 0.0);
    let size =
        Vec3::new(between(random, 24.0, 260.0), between(random, 24.0, 260.0), between(random, 8.0, 150.0));
    let at = |x: f32, y: f32, z: f32| corner + size * Vec3::new(x, y, z);
    match random.u8(..6) {
        0 => Shape::convex(
            [0.0, 1.0].into_iter().flat_map(|y| [at(0.0, y, 0.0), at(1.0, y, 0.0), at(1.0, y, 1.0)]),
        ),
        1 => Shape::mesh(
            [at(0.0, 0.0, 0.0), at(1.0, 0.0, 0.3), at(1.0, 1.0, 0.5), at(0.0, 1.0, 0.0)],
            [[0, 1, 2], [0, 2, 3]],
        ),
        2 => Shape::cuboid(at(0.0, 0.0, 1.0), at(1.0, 1.0, 1.1)),
        3 => Shape::cuboid(at(0.0, 0.0, -3.0), at(1.0, 1.0, -2.0)),
        _ => Shape::cuboid(corner, corner + size),
    }
}

/// Something of every kind that makes links, among random solids.
fn playground(random: &mut fastrand::Rng) -> LevelBuilder {
    let mut level = Level::builder();
    level.floor([0, 700], [0, 1500], 0).floor([850, 1500], [0, 1000], 0).floor(
        [850, 1500],
        [1000, 1500],
        -120,
    );
    level.add(cuboid([850, 1500], [1000, 1500], [-120, -10]), Contents::Water);
    level.block([0, 300], [0, 400], [0, 220]).add(cuboid([300, 304], [40, 90], [0, 220]), Contents::Ladder);
    level.add_lift(cuboid([300, 400], [250, 350], [0, 8]), 212.0, 200.0);
    level.add_bobbing_platform(cuboid([720, 830], [600, 720], [-16, 0]), [0.0, 150.0, 0.0], 4.0);
    level.add_jump_pad(cuboid([500, 560], [700, 760], [0, 8]), [300.0, 450.0, 330.0]);
    level.add_teleporter(cuboid([1300, 1360], [100, 160], [0, 80]), [100.0, 1300.0, 40.0], [200.0, 0.0, 0.0]);
    level.add_custom_link(on(100.0, 100.0, 220.0), on(1200.0, 700.0, 0.0), 2.0, 1);
    let door = level.add_door(cuboid([1000, 1016], [300, 500], [0, 120]), [0.0, 0.0, 120.0], 200.0, 2.0);
    level.add_opener(door, Opener::Approach(80.0), 0.0);
    (0..12).for_each(|_| _ = level.add(random_shape(random), Contents::Solid));
    level
}

#[test]
fn any_series_of_edits_gives_the_map_that_a_full_compile_does() {
    let seeds = std::env::var("FOOTWORK_EDIT_SEEDS").map_or(6, |seeds| seeds.parse().unwrap());
    for seed in 0..seeds {
        let mut random = fastrand::Rng::with_seed(seed);
        let profile = match seed % 6 {
            0 => Profile::preset("flyer").unwrap(),
            1 => Profile::preset("doom").unwrap(),
            // The level is scaled for this one.
            2 => quake3_with(|profile| (profile.half_width, profile.top) = (30.0, 60.0)),
            _ => Profile::quake3(),
        };
        let mut nav = playground(&mut random).nav_for(&profile);
        for round in 0..8 {
            let mut solids = nav.level().solids_in(
                [-1e4; 3],
                [1e4; 3],
                &[Contents::Solid, Contents::Water, Contents::Ladder],
            );
            let mut edit = nav.level().edit();
            for _ in 0..random.u8(1..3) {
                let solid = solids.swap_remove(random.usize(..solids.len()));
                match random.u8(..8) {
                    0 | 1 => _ = edit.remove(solid),
                    2 | 3 => _ = edit.move_by(solid, [0; 3].map(|_| between(&mut random, -60.0, 60.0))),
                    4 => {
                        let kinds = [Contents::Water, Contents::Lava, Contents::Slime, Contents::Ladder];
                        edit.add(random_shape(&mut random), random.choice(kinds).unwrap());
                    }
                    _ => _ = edit.add(random_shape(&mut random), Contents::Solid),
                }
            }
            let options = CompileOptions::default().threads(1 + round % 2);
            nav = nav.recompile_with(&edit.build().unwrap(), options).unwrap();
            assert_as_if_compiled(&nav, &format!("seed {seed}, round {round}"));
        }
    }
}

#[test]
fn a_crate_in_a_lifts_shaft_stops_it_until_it_is_taken_away() {
    let mut level = Level::builder();
    level.floor([0, 1200], [0, 400], 0).block([0, 300], [0, 400], [0, 220]);
    level.add_lift(cuboid([300, 400], [150, 250], [0, 8]), 212.0, 200.0);
    let (nav, from, to) = (level.nav(), on(900.0, 200.0, 0.0), on(100.0, 200.0, 220.0));
    let (jammed, solid) = with_solid(&nav, cuboid([300, 400], [150, 250], [120, 140]));
    assert_as_if_compiled(&jammed, "jammed");
    no_route(&jammed, from, to);
    let freed = without_solid(&jammed, solid);
    assert_eq!(described(&freed), described(&nav));
    assert!(arrives(&freed, from, to).took(LinkKind::Lift));
}

#[test]
fn any_level_can_be_given_and_any_map_can_be_edited() {
    let mut level = playground(&mut fastrand::Rng::with_seed(1));
    let nav = level.nav();
    let afresh = level.block([400, 470], [1000, 1070], [0, 40]).build().unwrap();
    assert_as_if_compiled(&nav.recompile(&afresh).unwrap(), "built afresh");
    let with_a_pad =
        level.add_push(cuboid([100, 160], [900, 960], [0, 8]), [300.0, 0.0, 500.0]).build().unwrap();
    assert_as_if_compiled(&nav.recompile(&with_a_pad).unwrap(), "with another trigger");
    assert_as_if_compiled(&nav.recompile(&platforms(160).build().unwrap()).unwrap(), "another level");
    let bare = Nav::without_areas(&afresh, nav.profile()).unwrap();
    assert_as_if_compiled(&bare.recompile(&afresh).unwrap(), "from no areas");

    let opened = Nav::from_bytes(&nav.to_bytes()).unwrap();
    let far = opened.area_at(on(1400.0, 800.0, 0.0)).unwrap();
    let edited = std::thread::spawn(move || with_solid(&opened, cuboid([100, 160], [1100, 1160], [0, 40])).0);
    let edited = edited.join().unwrap();
    assert_as_if_compiled(&edited, "from a file");
    assert!(edited.area(far).is_some());
    let reopened = Nav::from_bytes(&edited.to_bytes()).unwrap();
    assert!(reopened.areas().eq(edited.areas()) && reopened.links().eq(edited.links()));
}

#[test]
fn ids_far_from_an_edit_stay_valid_and_those_of_what_has_changed_are_refused() {
    let mut level = Level::builder();
    level.floor([20, 3000], [20, 480], 0).block([2700, 2800], [200, 300], [0, 40]);
    let nav = level.nav();
    let (edited, _) = with_solid(&nav, cuboid([200, 264], [200, 264], [0, 40]));
    let (other, _) = with_solid(&nav, cuboid([300, 364], [200, 264], [0, 40]));
    for id in nav.areas() {
        let (before, after) = (nav.area(id).unwrap(), edited.area(id));
        assert_eq!(after.map(|area| area.outline), (before.centre.x > 512.0).then_some(before.outline));
    }
    let mut kept = 0;
    for id in nav.links() {
        let (before, after) = (nav.link(id).unwrap(), edited.link(id));
        assert!(after.is_some() || before.start.x <= 1024.0, "{before:?}");
        assert!(after.is_none_or(
            |after| (after.kind, after.start, after.end) == (before.kind, before.start, before.end)
        ));
        kept += usize::from(after.is_some_and(|link| link.kind == LinkKind::Barrier));
    }
    assert!(kept > 0);
    let beside = edited.area_at(on(100.0, 100.0, 0.0)).unwrap();
    assert!(nav.area(beside).is_none() && other.area(beside).is_none());
}

#[test]
fn solids_are_named_by_a_ray_or_a_box_and_keep_their_names() {
    let mut level = Level::builder_with_up(UpAxis::Y);
    level.add(Shape::mesh([[0.0; 3], [1.0; 3], [2.0; 3]], [[0, 1, 2]]), Contents::Solid);
    level.add_box([0.0, -1.0, 0.0], [20.0, 0.0, 20.0]).add_box([4.0, 0.0, 4.0], [5.0, 1.0, 5.0]);
    level.add_box([8.0, 0.0, 4.0], [9.0, 2.0, 5.0]).add_hazard(Shape::cuboid([0.0; 3], [20.0; 3]));
    let level = level.build().unwrap();
    let low = level.solid_on_ray([1.0, 0.5, 4.5], [19.0, 0.5, 4.5], SOLID).unwrap();
    let tall = level.solid_on_ray([1.0, 1.5, 4.5], [19.0, 1.5, 4.5], SOLID).unwrap();
    assert_eq!(level.solid_bounds(low), Some((Vec3::new(4.0, 0.0, 4.0), Vec3::new(5.0, 1.0, 5.0))));
    assert_eq!(level.solids_in([3.0, 0.0, 3.0], [10.0, 3.0, 10.0], SOLID), [low, tall]);
    assert_eq!(level.solid_on_ray([1.0, 3.0, 4.5], [19.0, 3.0, 4.5], SOLID), None);

    let mut edit = level.edit();
    let pair = Shape::cuboid([12.0, 0.0, 4.0], [13.0, 1.0, 5.0])
        .and(Shape::cuboid([14.0, 0.0, 4.0], [15.0, 1.0, 5.0]));
    let pair = edit.add(pair, Contents::Solid);
    let edited =
        edit.remove(low).move_by(tall, [0.0, 1.0, 0.0]).move_by(tall, [0.0, 1.0, 0.0]).build().unwrap();
    assert_eq!(edited.solid_bounds(low), None);
    assert_eq!(edited.solid_bounds(tall), Some((Vec3::new(8.0, 2.0, 4.0), Vec3::new(9.0, 4.0, 5.0))));
    assert_eq!(edited.solid_on_ray([1.0, 0.5, 4.5], [19.0, 0.5, 4.5], SOLID), Some(pair));
    assert_eq!(edited.solids_in([3.0, 0.0, 3.0], [19.0, 3.0, 10.0], SOLID), [tall, pair]);
    let emptied = edited.edit().remove(SolidId::from_bits(pair.to_bits())).build().unwrap();
    assert_eq!(emptied.trace_ray([1.0, 0.5, 4.5].into(), [19.0, 0.5, 4.5].into(), SOLID), None);
    assert_eq!(level.solids_in([3.0, 0.0, 3.0], [19.0, 3.0, 10.0], SOLID), [low, tall]);
}

#[test]
fn a_bad_edit_names_the_solid_and_the_cause() {
    let level = platforms(160).build().unwrap();
    let first = level.solids_in([-20.0; 3], [20.0; 3], SOLID)[0];
    let foreign = platforms(200).build().unwrap().solids_in([-20.0; 3], [20.0; 3], SOLID)[0];
    let error = |edit: &footwork::LevelEdit| edit.build().unwrap_err().to_string();
    let gone = "solid 0: it has been removed, or is another level's";
    assert_eq!(error(level.edit().remove(first).move_by(first, Vec3::X)), gone);
    assert_eq!(error(level.edit().remove(first).build().unwrap().edit().remove(first)), gone);
    assert_eq!(error(level.edit().remove(foreign)), gone);
    assert!(error(level.edit().remove(SolidId::from_bits(u64::MAX))).contains("another level's"));
    assert!(error(level.edit().move_by(first, Vec3::NAN)).contains("not a finite point"));
    assert!(error(level.edit().move_by(first, Vec3::NEG_X * 262_000.0)).contains("past the limit"));
    let mut edit = level.edit();
    edit.add(Shape::mesh([Vec3::ZERO], [[0, 1, 2]]), Contents::Solid);
    assert_eq!(error(&edit), "solid 2: triangle 0 uses vertex 2, but there are 1");
    assert_eq!(level.solids_in(Vec3::NAN, Vec3::ONE, SOLID), []);
    assert_eq!(level.solid_on_ray(Vec3::NAN, Vec3::ONE, SOLID), None);
}
