//! What the engine relies on in any file.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use footwork::{Level, Nav, Profile, Router, TravelFlags, Vec3};

use crate::bsp_writer::{Bsp, SOLID};
use crate::file::{File, export};
use crate::levels::{SPAWN, jumble, lane, slab};

fn check_tree(file: &File) {
    for pair in file.planes.chunks(2) {
        assert!(pair[0].0.is_normalized() && pair[0] == (-pair[1].0, -pair[1].1));
    }
    let (mut nodes, mut areas, mut pending) = (BTreeSet::new(), BTreeSet::new(), vec![(1, 1)]);
    while let Some((child, depth)) = pending.pop() {
        if child > 0 {
            assert!(nodes.insert(child) && depth < 127);
            pending.extend(file.nodes[child as usize][1..].iter().map(|&child| (child, depth + 1)));
        } else if child < 0 {
            areas.insert(-child as usize);
        }
    }
    assert_eq!(nodes.len(), file.nodes.len() - 1);
    assert!(areas.into_iter().eq(1..file.areas.len()));
    assert_eq!(file.area_at([0.0, 0.0, 1e5]), 0);
}

/// What lies between two points of an area is in it too, but for the half unit by which a side may be moved.
fn check_convexity(file: &File, random: &mut Rng) {
    let mut tried = 0;
    for (number, area) in file.areas.iter().enumerate().skip(1) {
        let mut draw =
            || area.min + (area.max - area.min) * Vec3::new(random.f32(), random.f32(), random.f32());
        let ways = || Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
        let is_deep_in = |point: &Vec3| ways().all(|way| file.area_at(*point + way * 1.5) == number);
        let points: Vec<Vec3> = (0..24).map(|_| draw()).filter(is_deep_in).collect();
        for pair in points.windows(2) {
            assert_eq!(file.area_at(pair[0].lerp(pair[1], random.f32())), number, "between {pair:?}");
            tried += 1;
        }
    }
    assert!(tried > file.areas.len());
}

fn check_links(file: &File) {
    let mut entries = vec![0; file.areas.len()];
    for area in &file.areas {
        assert!(area.links.len() <= 128);
        for link in &area.links {
            entries[link.to] += 1;
            assert!(
                !file.areas[link.to].links.is_empty(),
                "the engine cannot route to an area with no links"
            );
            assert!((1..=0xffff).contains(&link.time) && (link.start + link.end).is_finite());
        }
    }
    assert!(entries.into_iter().all(|count| count <= 128));
}

/// An area's clusters, each with its number there.
fn homes(file: &File, area: usize) -> BTreeMap<i32, i32> {
    match file.areas[area].cluster {
        0 => BTreeMap::new(),
        portal @ ..0 => {
            let row = &file.portals[-portal as usize];
            assert!(row[0] as usize == area && row[1] != row[2] && file.areas[area].contents & 8 != 0);
            BTreeMap::from([(row[1], row[3]), (row[2], row[4])])
        }
        cluster => BTreeMap::from([(cluster, file.areas[area].number_in_cluster)]),
    }
}

fn check_clusters(file: &File) {
    let mut members = vec![Vec::new(); file.clusters.len()];
    for (number, area) in file.areas.iter().enumerate() {
        let own = homes(file, number);
        own.iter().for_each(|(&cluster, &number)| members[cluster as usize].push(number));
        for link in &area.links {
            let other = homes(file, link.to);
            let shared = own.keys().filter(|cluster| other.contains_key(cluster)).count();
            assert!(shared > 0 && shared == own.len().min(other.len()), "a link leaves its cluster");
        }
    }
    for ((number, cluster), mut members) in (0..).zip(&file.clusters).zip(members).skip(1) {
        members.sort_unstable();
        assert!(members.into_iter().eq(0..cluster[0]) && cluster[1] == cluster[0]);
        let portals = (1..file.portals.len() as i32)
            .filter(|&portal| file.portals[portal as usize][1..3].contains(&number));
        assert!(portals.eq(file.portal_index[cluster[3] as usize..][..cluster[2] as usize].iter().copied()));
    }
}

fn checked(bsp: &Bsp) -> File {
    let file = File::of(bsp);
    check_tree(&file);
    check_convexity(&file, &mut Rng::with_seed(1));
    check_links(&file);
    check_clusters(&file);
    assert_eq!((file.export.areas + 1, file.export.clusters + 1), (file.areas.len(), file.clusters.len()));
    file
}

#[test]
fn random_levels_make_sound_files() {
    for seed in 0..12 {
        let (bsp, mut random) = (jumble(seed), Rng::with_seed(seed));
        let file = checked(&bsp);
        // Wherever the compiler lets a body stand on the yard, a bot is in an area that has links.
        let nav = Nav::compile(&Level::from_bytes(&bsp.bytes()).unwrap(), &Profile::quake3()).unwrap();
        let (start, mut walked) = (Vec3::new(-560.0, -560.0, 24.125), 0);
        for _ in 0..200 {
            let point = Vec3::new(random.f32() * 1100.0 - 550.0, random.f32() * 800.0 - 550.0, 24.125);
            let path = nav.walk_path_valid(start, point, TravelFlags::ALL);
            if path.valid {
                let area = file.at((path.end + Vec3::Z * 4.0).into());
                assert!(area.flags & 1 != 0 && !area.links.is_empty(), "seed {seed}, at {point}");
                walked += 1;
            }
        }
        assert!(walked > 0);
    }
}

#[test]
fn a_long_level_is_cut_into_clusters() {
    let mut bsp = Bsp::default();
    slab(&mut bsp, -512.0, 64000.0, 0.0).entity("info_player_deathmatch", "origin=-400 0 24");
    for pillar in 0..500 {
        bsp.cuboid([pillar as f32 * 128.0, -16.0, 0.0], [pillar as f32 * 128.0 + 32.0, 16.0, 400.0], SOLID);
    }
    let file = checked(&bsp);
    assert!(file.clusters.len() > 2 && file.portals.len() > 1);
    assert!(file.leads(SPAWN, [63950.0, 0.0, 25.0], &[]));
}

#[test]
fn an_area_with_too_many_links_is_trimmed_and_reported() {
    let mut bsp = Bsp::default();
    bsp.cuboid([-1500.0, -1500.0, -16.0], [1500.0, 1500.0, 0.0], SOLID);
    bsp.entity("info_player_deathmatch", "origin=-1400 0 24");
    bsp.entity("misc_teleporter_dest", "targetname=exit, origin=-1400 200 32");
    for index in 0..144 {
        let (x, y) = ((index % 12) as f32 * 160.0 - 800.0, (index / 12) as f32 * 160.0 - 800.0);
        bsp.brush_entity("trigger_teleport", "target=exit", [x, y, 0.0], [x + 32.0, y + 32.0, 64.0]);
    }
    let warnings = checked(&bsp).export.warnings;
    assert!(warnings.iter().any(|warning| warning.reason.contains("limit of 128")), "{warnings:?}");
}

#[test]
fn the_checksum_covers_bytes_that_no_lump_holds() {
    let level = lane().bytes();
    let [plain, padded] = [&level, &[&level[..], &[0]].concat()].map(|bytes| export(bytes, 1).unwrap().bytes);
    assert_ne!(plain[8..12], padded[8..12]);
    assert!(plain[12..] == padded[12..]);
}

#[test]
fn threads_change_nothing() {
    let level = jumble(3).bytes();
    assert_eq!(export(&level, 1), export(&level, 3));
}

#[test]
fn our_reader_routes_on_it() {
    let mut bsp = lane();
    slab(&mut bsp, 128.0, 1024.0, 0.0);
    let nav = Nav::from_bytes(&export(&bsp.bytes(), 1).unwrap().bytes).unwrap();
    let route = Router::new(&nav).route(SPAWN, [600.0, 0.0, 25.0], TravelFlags::ALL).unwrap();
    assert!(route.legs.iter().any(|leg| leg.kind == footwork::LinkKind::Jump));
    // 1,000 units at the format's 303 a second, and the caution that a jump over the void is charged.
    assert!((3.0..6.0).contains(&route.seconds), "{}", route.seconds);
}

#[test]
fn what_cannot_be_exported_is_refused_by_name() {
    let refusal = |bytes: &[u8]| export(bytes, 1).unwrap_err().to_string();
    assert!(
        refusal(b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
            .contains("level.bsp: is not a compiled Quake III level")
    );
    assert!(refusal(b"IBSP\x26\0\0\0").contains("is not a compiled Quake III level"));
    assert!(refusal(&lane().bytes()[..300]).contains("truncated"));
    assert!(refusal(&Bsp::default().bytes()).contains("has no floor"));
}
