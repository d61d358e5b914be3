//! Runs the passes that need no simulation, tile by tile, and puts their areas together in one graph.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};
use std::ops::Range;

use glam::{Vec2, Vec3};

use super::adjacency::Adjacency;
use super::boundaries::Floor;
use super::floors::{self, Fragment};
use super::merge::{Merged, merge};
use super::open::{self, Cell};
use super::roles::bare_stage;
use super::{Work, grow, perches};
use crate::body::Surroundings;
use crate::error::{Result, ensure};
use crate::geometry::{Aabb, BoxTree, flat};
use crate::level::Mask;
use crate::nav::{Area, Graph, Link, Role, Tile, Way};
use crate::world::{Scene, Setting};

const TILE_SIZE: f32 = 512.0;
const MAX_TILES: usize = 1 << 16;
/// Floor is found in parts of a tile that hold no more solids than this, which bounds the memory that it takes.
const MOST_SOLIDS: usize = 8192;
const SMALLEST_PART: f32 = 32.0;
/// A flyer may go this far beyond all that is in the level.
const SKY: f32 = 128.0;
/// Water is swum only as far from air as this share of the body's breath lasts.
const BREATH_SHARE: f32 = 0.7;

pub(super) fn build(setting: &Setting, roles: &[Role], work: &Work) -> Result<Graph> {
    let keys = tile_keys(setting)?;
    let tiles = work.map(0.0..0.25, &keys, |&key| build_tile(setting, roles, key));

    let mut graph = Graph { roles: roles.to_vec(), ..Graph::default() };
    let (mut fragments, mut area_of, mut fragments_of) = (Vec::new(), Vec::new(), Vec::new());
    for (key, (ground, cells)) in keys.into_iter().zip(&tiles) {
        let first = graph.areas.len() as u32;
        for merged in ground {
            let start = fragments.len() as u32;
            add_ground(&mut graph, merged);
            fragments.extend(&merged.fragments);
            area_of.resize(fragments.len(), graph.areas.len() as u32 - 1);
            fragments_of.push(start..fragments.len() as u32);
        }
        for cell in cells {
            let shape = appended(&mut graph.planes, cell.planes.iter().copied());
            graph.areas.push(Area {
                class: cell.class.clone(),
                bounds: cell.bounds,
                floor: Vec3::ZERO,
                shape,
                to_air: 0.0,
            });
            fragments_of.push(0..0);
        }
        let areas = first..graph.areas.len() as u32;
        if !areas.is_empty() {
            graph.tiles.push(Tile { key, generation: 0, areas });
        }
    }

    let adjacency = Adjacency::new(&fragments, setting.physique.step_height);
    let floor = Floor { adjacency, fragments: &fragments, area_of: &area_of, areas: &graph.areas };
    let tree = BoxTree::new(graph.areas.iter().map(|area| area.bounds));
    let boundaries = work.map(0.25..0.35, &graph.tiles, |tile| {
        let (mut links, mut rims, mut movers) = (Vec::new(), Vec::new(), bare_stage(roles));
        let scene = Scene::new(setting, &mut movers);
        for area in tile.areas.clone() {
            let Area { class, shape, .. } = &graph.areas[area as usize];
            if !class.open {
                let outline = &graph.corners[shape.start as usize..shape.end as usize];
                floor.outline_area(
                    fragments_of[area as usize].clone(),
                    outline,
                    &scene,
                    &mut links,
                    &mut rims,
                );
            }
            add_windows(setting, &graph, &tree, area, &mut links);
        }
        (links, rims)
    });
    for (mut links, mut rims) in boundaries {
        graph.links.append(&mut links);
        graph.rims.append(&mut rims);
    }
    perches::remove(&mut graph);
    measure_air(setting, roles, &mut graph);
    Ok(graph)
}

fn airspace(setting: &Setting) -> Aabb {
    setting.bounds.padded(Vec3::splat(SKY))
}

/// The tiles that may hold an area, in order.
fn tile_keys(setting: &Setting) -> Result<Vec<[i16; 2]>> {
    let (level, physique) = (&setting.level, &setting.physique);
    let bearing = level.fixed.entries().iter().filter(|entry| {
        entry.contents.has(physique.solid_mask | Mask::WATER) && !entry.contents.has(Mask::OUTSIDE)
    });
    let mut boxes: Vec<Aabb> =
        bearing.map(|entry| entry.bounds).chain(level.mover_reach.iter().copied()).collect();
    if physique.flies && !boxes.is_empty() {
        boxes = vec![airspace(setting)];
    }
    let spans: BTreeSet<[[i32; 2]; 2]> = boxes
        .into_iter()
        .map(|bounds| {
            let bounds = bounds.grown_by(physique.standing).padded(Vec3::ONE);
            [bounds.min, bounds.max]
                .map(|corner| (flat(corner) / TILE_SIZE).floor().to_array().map(|key| key as i32))
        })
        .collect();
    let mut keys = BTreeSet::new();
    for [min, max] in spans {
        for x in min[0]..=max[0] {
            keys.extend((min[1]..=max[1]).map(|y| [x as i16, y as i16]));
            ensure!(
                keys.len() <= MAX_TILES,
                "the level's floor covers more than the limit of {MAX_TILES} squares of 16 body widths"
            );
        }
    }
    Ok(keys.into_iter().collect())
}

fn build_tile(setting: &Setting, roles: &[Role], key: [i16; 2]) -> (Vec<Merged>, Vec<Cell>) {
    let corner = Vec2::from(key.map(f32::from)) * TILE_SIZE;
    let (mut pending, mut ground, mut cells) = (vec![(corner, TILE_SIZE)], Vec::new(), Vec::new());
    while let Some((corner, size)) = pending.pop() {
        let (region, mut solids) = (Aabb::column(corner, corner + size), 0);
        setting.level.fixed.near(region, |_, _| solids += 1);
        if solids > MOST_SOLIDS && size > SMALLEST_PART {
            let half = size * 0.5;
            pending
                .extend([Vec2::ONE, Vec2::X, Vec2::Y, Vec2::ZERO].map(|part| (corner + part * half, half)));
        } else {
            let (mut more_ground, mut more_cells) = build_region(setting, roles, region);
            ground.append(&mut more_ground);
            cells.append(&mut more_cells);
        }
    }
    (ground, cells)
}

fn build_region(setting: &Setting, roles: &[Role], region: Aabb) -> (Vec<Merged>, Vec<Cell>) {
    let physique = &setting.physique;
    let volumes = grow::volumes_in(setting, roles, region);
    if physique.flies {
        return (Vec::new(), open::find(&volumes, region.intersection(airspace(setting)), true));
    }
    let mut fragments: Vec<Fragment> = floors::find(&volumes, region, physique, None);
    for (deck, _) in roles.iter().enumerate().filter(|(_, role)| matches!(role, Role::Deck { .. })) {
        let volumes = grow::volumes_of_deck(setting, deck, region);
        fragments.append(&mut floors::find(&volumes, region, physique, Some(deck as u16)));
    }
    (merge(fragments, physique.step_height), open::find(&volumes, region, false))
}

fn appended<T>(all: &mut Vec<T>, more: impl IntoIterator<Item = T>) -> Range<u32> {
    let start = all.len() as u32;
    all.extend(more);
    start..all.len() as u32
}

fn add_ground(graph: &mut Graph, merged: &Merged) {
    let corners = merged.outline.iter().map(|&corner| corner.extend(merged.height.at(corner)).as_vec3());
    let bounds = Aabb::of_points(corners.clone());
    graph.areas.push(Area {
        class: merged.fragments[0].class.clone(),
        bounds,
        floor: merged.height.gradient.extend(merged.height.at(flat(bounds.min).as_dvec2())).as_vec3(),
        shape: appended(&mut graph.corners, corners.map(flat)),
        to_air: 0.0,
    });
}

fn add_windows(setting: &Setting, graph: &Graph, tree: &BoxTree, from: u32, links: &mut Vec<Link>) {
    let area = &graph.areas[from as usize];
    if !area.class.open {
        return;
    }
    let planes =
        |area: &Area| graph.planes[area.shape.start as usize..area.shape.end as usize].iter().copied();
    tree.overlapping(area.bounds.padded(Vec3::splat(0.02)), |to| {
        let other = &graph.areas[to as usize];
        if to != from
            && other.class.open
            && let Some(window) = open::window(area.bounds, other.bounds, planes(area).chain(planes(other)))
        {
            links.push(Link {
                from,
                to,
                kind: other.class.kind(&setting.physique),
                way: Way::Window(window),
            });
        }
    });
}

/// Finds how far each part of the water is from air, and cuts the ways into what is too far.
fn measure_air(setting: &Setting, roles: &[Role], graph: &mut Graph) {
    let physique = &setting.physique;
    if physique.flies {
        return;
    }
    let mut movers = bare_stage(roles);
    let mut scene = Scene::new(setting, &mut movers);
    let mut pending = BinaryHeap::new();
    let mut nearest_air = vec![Vec3::ZERO; graph.areas.len()];
    for (index, area) in (0..).zip(&mut graph.areas).filter(|(_, area)| area.class.open) {
        let top = area.bounds.centre().with_z(area.bounds.max.z);
        // Water can end at a wall of air too.
        let sides = [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y]
            .map(|side| top + side * (area.bounds.size() * 0.5 + 1.0));
        let eyes = [top].into_iter().chain(sides).map(|origin| origin + Vec3::Z * (physique.eye - 1.0));
        let has_air = eyes.into_iter().any(|eye| scene.contents_at(eye) == Mask::NONE);
        area.to_air = if has_air { 0.0 } else { f32::INFINITY };
        nearest_air[index as usize] = top;
        pending.extend(has_air.then_some(Reverse((0_u32, index))));
    }
    while let Some(Reverse((_, from))) = pending.pop() {
        let first = graph.links.partition_point(|link| link.from < from);
        for link in graph.links[first..].iter().take_while(|link| link.from == from) {
            let Way::Window(window) = link.way else { continue };
            let previous = nearest_air[from as usize];
            let point = window.nearest(previous);
            let seconds =
                graph.areas[from as usize].to_air + point.distance(previous) / physique.swim_speed + 1e-3;
            if seconds < graph.areas[link.to as usize].to_air {
                (graph.areas[link.to as usize].to_air, nearest_air[link.to as usize]) = (seconds, point);
                pending.push(Reverse((seconds.to_bits(), link.to)));
            }
        }
    }
    let to_air = |area: u32| graph.areas[area as usize].to_air;
    // Water with no air at all is entered and left some other way, such as by a teleporter.
    graph.links.retain(|link| to_air(link.to) <= (physique.breath * BREATH_SHARE).max(to_air(link.from)));
}
