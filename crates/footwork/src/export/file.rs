//! Puts rooms, links, clusters and the tree into the file's records. Like bspc's `-optimize`, it writes no faces: the
//! engine uses them only to find links.

use std::collections::BTreeMap;

use glam::Vec3;

use super::Plan;
use super::clusters::{self, Home};
use super::links::Link;
use super::rooms::{Room, Site};
use super::shape::reversed;
use crate::aas::quake3::layout::{self, File, area_flags, contents, presence, travel};
use crate::geometry::{Plane, flat};
use crate::nav::Branch;
use crate::travel::LinkKind;

const WAY_OUT_REACH: f32 = 128.0;

/// The links are sorted by the room that they leave. A room that is not `in_tree` has none, and is left out.
pub(super) fn assemble(plan: &Plan, links: &[Link], bsp_checksum: u32) -> File {
    let physique = plan.map.physique();
    let boxes = [(presence::STANDING, 0, physique.standing), (presence::CROUCHING, 1, physique.crouching)];
    let mut file = File {
        bsp_checksum,
        boxes: boxes
            .map(|(presence, flags, hull)| layout::BodyBox { presence, flags, min: hull.min, max: hull.max })
            .to_vec(),
        vertices: vec![Vec3::ZERO],
        planes: Vec::new(),
        edges: vec![[0; 2]],
        edge_index: vec![0],
        faces: vec![Default::default()],
        face_index: vec![0],
        areas: vec![Default::default()],
        settings: vec![Default::default()],
        links: vec![Default::default()],
        nodes: vec![Default::default()],
        portals: vec![Default::default()],
        portal_index: Vec::new(),
        clusters: vec![Default::default()],
    };
    let mut count = 0;
    let numbers: Vec<i32> = plan
        .in_tree
        .iter()
        .map(|&is_there| {
            count += i32::from(is_there);
            count
        })
        .collect();
    let (homes, clusters) = clusters::find(plan.rooms.len(), links);
    file.clusters.resize(clusters as usize + 1, Default::default());

    let mut links = links.iter().peekable();
    for (index, room) in plan.rooms.iter().enumerate().filter(|&(index, _)| plan.in_tree[index]) {
        let first = file.links.len();
        while let Some(link) = links.next_if(|link| link.from as usize == index) {
            file.links.push(link_record(plan, link, numbers[link.to as usize]));
        }
        add_area(&mut file, room, first, homes[index]);
    }
    add_ways_out(&mut file, plan, &numbers);
    for (number, cluster) in (0..).zip(&mut file.clusters).skip(1) {
        let portals = (0..).zip(&file.portals).filter(|(_, portal)| portal.clusters.contains(&number));
        cluster.first_portal = file.portal_index.len() as i32;
        file.portal_index.extend(portals.map(|(index, _)| index));
        cluster.portal_count = file.portal_index.len() as i32 - cluster.first_portal;
    }
    add_branch(&mut file, plan, plan.tree.root, &numbers, &mut BTreeMap::new());
    file
}

fn add_area(file: &mut File, room: &Room, first_link: usize, home: Home) {
    let (number, bounds) = (file.areas.len() as i32, room.shape.bounds);
    file.areas.push(layout::Area {
        number,
        min: bounds.min,
        max: bounds.max,
        centre: room.centre,
        ..Default::default()
    });
    let link_count = (file.links.len() - first_link) as i32;
    let mut settings = layout::AreaSettings {
        contents: room.contents,
        flags: match room.site {
            Site::Floor(_) => area_flags::GROUNDED,
            Site::Water | Site::Void if room.contents != 0 => area_flags::LIQUID,
            _ => 0,
        },
        presence: presence::CROUCHING | if room.crouch { 0 } else { presence::STANDING },
        link_count,
        first_link: if link_count > 0 { first_link as i32 } else { 0 },
        ..Default::default()
    };
    let mut enrol = |cluster: u32| {
        let cluster = &mut file.clusters[cluster as usize];
        cluster.area_count += 1;
        cluster.reachable_area_count += 1;
        cluster.area_count - 1
    };
    match home {
        Home::None => {}
        Home::Cluster(cluster) => {
            (settings.cluster, settings.number_in_cluster) = (cluster as i32, enrol(cluster))
        }
        Home::Portal(cluster) => {
            let both = [cluster, cluster + 1];
            settings.cluster = -(file.portals.len() as i32);
            settings.contents |= contents::CLUSTER_PORTAL;
            let numbers_in_clusters = both.map(&mut enrol);
            file.portals.push(layout::Portal {
                area: number,
                clusters: both.map(|one| one as i32),
                numbers_in_clusters,
            });
        }
    }
    file.settings.push(settings);
}

/// A bot that is knocked onto something with no links would stand there for good. But the engine tries an area's
/// first link even if it is said to have none, so each void names a walk on the nearest floor.
fn add_ways_out(file: &mut File, plan: &Plan, numbers: &[i32]) {
    for (room, &number) in plan.rooms.iter().zip(numbers).filter(|(room, _)| room.site == Site::Void) {
        let foot = room.centre.with_z(room.shape.bounds.min.z);
        let floor = plan.map.nearest(foot, WAY_OUT_REACH, WAY_OUT_REACH * 2.0, |area| !area.class.open);
        let Some(floor) = floor.and_then(|place| plan.room_over(place)) else { continue };
        let layout::AreaSettings { first_link, link_count, .. } =
            file.settings[numbers[floor as usize] as usize];
        let walk = (first_link..first_link + link_count)
            .find(|&link| file.links[link as usize].travel == travel::WALK);
        file.settings[number as usize].first_link = walk.unwrap_or(0);
    }
}

fn link_record(plan: &Plan, link: &Link, area: i32) -> layout::Link {
    let level = &plan.map.setting().level.data;
    let (mut face, mut edge) = (0, 0);
    if let Some(ride) = link.ride {
        let mover = &level.movers[usize::from(ride.mover)];
        let travel = ride.leaves_at - ride.boards_at;
        (face, edge) = (mover.number as i32, travel.z.abs() as i32);
        if link.kind == LinkKind::Platform {
            let axis = travel.abs().max_position();
            let [on, off] = [ride.boards_at, ride.leaves_at]
                .map(|offset| (mover.bounds().centre() + offset)[axis].round() as i32);
            (face, edge) = (face | [1, 2, 0][axis] << 16, on << 16 | off & 0xffff);
        }
    } else if let Site::Carrier(trigger) = plan.rooms[link.from as usize].site
        && let Some(push) = level.triggers[trigger as usize].effect.push(plan.map.physique().gravity)
    {
        (face, edge) = (push.z as i32, flat(push).length() as i32);
    }
    let travel = match link.kind {
        LinkKind::Barrier => travel::BARRIER_JUMP,
        LinkKind::Jump => travel::JUMP,
        LinkKind::Drop => travel::WALK_OFF_LEDGE,
        LinkKind::Swim => travel::SWIM,
        LinkKind::WaterJump => travel::WATER_JUMP,
        LinkKind::Teleport => travel::TELEPORT,
        LinkKind::Lift => travel::ELEVATOR,
        LinkKind::JumpPad => travel::JUMP_PAD,
        LinkKind::Platform => travel::BOBBING_PLATFORM,
        // A bot that walks ducks by itself where it has to.
        _ => travel::WALK,
    };
    let centiseconds = ((link.seconds * 100.0).round() as u16).clamp(1, 6000);
    layout::Link { area, face, edge, start: link.start, end: link.end, travel, centiseconds, padding: 0 }
}

/// Gives the number by which its parent names it. The first node to be added is the root.
fn add_branch(
    file: &mut File,
    plan: &Plan,
    branch: Branch,
    numbers: &[i32],
    planes: &mut BTreeMap<[u32; 4], i32>,
) -> i32 {
    let fork = match branch {
        Branch::Solid => return 0,
        Branch::Area(room) => return -numbers[room as usize],
        Branch::Node(node) => plan.tree.nodes[node as usize],
    };
    let axis = fork.plane.normal.abs().max_position();
    let (plane, children) = match fork.plane.normal[axis] > 0.0 {
        true => (fork.plane, [fork.front, fork.back]),
        false => (reversed(fork.plane), [fork.back, fork.front]),
    };
    let key = (plane.normal.extend(plane.distance) + 0.0).to_array().map(f32::to_bits);
    let plane = *planes.entry(key).or_insert_with(|| {
        let axis = axis as i32 + if plane.is_axial() { 0 } else { 3 };
        let record = |Plane { normal, distance }| layout::Plane { normal: normal + 0.0, distance, axis };
        file.planes.extend([plane, reversed(plane)].map(record));
        file.planes.len() as i32 - 2
    });
    let number = file.nodes.len();
    file.nodes.push(Default::default());
    file.nodes[number] = layout::Node {
        plane,
        children: children.map(|child| add_branch(file, plan, child, numbers, planes)),
    };
    number as i32
}
