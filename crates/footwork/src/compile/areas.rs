//! Runs the passes that need no simulation, tile by tile, and puts their areas together in one graph.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::change::{Change, pair_in_order};
use super::floors::{self, Fragment};
use super::merge::{Merged, merge};
use super::open::{self, Cell};
use super::part::Part;
use super::{Work, air, grow, joins, perches};
use crate::error::{Result, ensure};
use crate::geometry::{Aabb, Zone, flat};
use crate::level::Mask;
use crate::nav::{Area, Graph, Link, Rim, Role, Tile};
use crate::world::Setting;

const TILE_SIZE: f32 = 512.0;
const MAX_TILES: usize = 1 << 16;
/// Floor is found in parts of a tile that hold no more solids than this, which bounds the memory that it takes.
const MOST_SOLIDS: usize = 8192;
const SMALLEST_PART: f32 = 32.0;
/// A flyer may go this far beyond all that is in the level.
const SKY: f32 = 128.0;

/// Every area with the edges, windows and rims round it, before any is taken out.
#[derive(Default)]
pub(super) struct Draft {
    pub tiles: Vec<Tile>,
    pub parts: Vec<Arc<Part>>,
    pub links: Vec<Link>,
    pub rims: Vec<Rim>,
}

pub(super) fn draft(
    setting: &Setting,
    roles: &[Role],
    change: Option<&Change>,
    work: &Work,
) -> Result<Draft> {
    let nothing = Draft::default();
    let touched = change
        .and_then(|change| Some((change, keys_over(setting, change.solids.boxes(), grow::MARGIN).ok()?)));
    let (old, keys, solids) = match touched {
        Some((change, keys)) => (&change.workings.draft, keys, change.solids.clone()),
        None => (&nothing, tile_keys(setting)?, Zone::new([])),
    };
    let built = work.map(0.0..0.25, &keys, |&key| build_tile(setting, roles, key));

    // Each part, with its number in the old draft if it was there too.
    let (mut draft, mut olds) = (Draft::default(), Vec::new());
    let mut built = keys.iter().zip(built).peekable();
    for key in keys.iter().copied().chain(old.tiles.iter().map(|tile| tile.key)).collect::<BTreeSet<_>>() {
        let was = old
            .tiles
            .binary_search_by_key(&key, |tile| tile.key)
            .map_or(0..0, |tile| old.tiles[tile].areas.clone());
        let (old_parts, first) = (&old.parts[was.start as usize..was.end as usize], draft.parts.len() as u32);
        match built.next_if(|built| *built.0 == key) {
            Some((_, parts)) => {
                let pairs = pair_in_order(old_parts.len(), parts.len(), |a, b| old_parts[a] == parts[b]);
                olds.extend(pairs.into_iter().map(|pair| pair.map(|index| was.start + index as u32)));
                draft.parts.extend(parts);
            }
            None => {
                olds.extend(was.map(Some));
                draft.parts.extend_from_slice(old_parts);
            }
        }
        let areas = first..draft.parts.len() as u32;
        draft.tiles.extend((!areas.is_empty()).then_some(Tile { key, generation: 0, areas }));
    }
    joins::add(
        &mut draft,
        setting,
        roles,
        &joins::Earlier { draft: old, numbers: &olds, solids: &solids },
        work,
    );
    Ok(draft)
}

impl Draft {
    /// The graph of what a body can count on.
    pub fn finished(&self, setting: &Setting, roles: &[Role]) -> Graph {
        let (tiles, links, rims) = (self.tiles.clone(), self.links.clone(), self.rims.clone());
        let mut graph = Graph { tiles, links, rims, roles: roles.to_vec(), ..Graph::default() };
        for part in &self.parts {
            let shape = match part.class.open {
                true => appended(&mut graph.planes, &part.planes),
                false => appended(&mut graph.corners, &part.corners),
            };
            graph.areas.push(Area {
                class: part.class.clone(),
                bounds: part.bounds,
                floor: part.floor,
                shape,
                to_air: 0.0,
            });
        }
        perches::remove(&mut graph);
        air::measure(setting, &mut graph);
        graph
    }
}

/// The origins in a tile.
pub(super) fn column_of(key: [i16; 2]) -> Aabb {
    let corner = Vec2::from(key.map(f32::from)) * TILE_SIZE;
    Aabb::column(corner, corner + TILE_SIZE)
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
    keys_over(setting, boxes.into_iter(), 1.0)
}

/// The tiles in which a body comes within `margin` of any of the boxes, in order.
fn keys_over(setting: &Setting, boxes: impl Iterator<Item = Aabb>, margin: f32) -> Result<Vec<[i16; 2]>> {
    let spans: BTreeSet<[[i32; 2]; 2]> = boxes
        .map(|bounds| {
            let bounds = bounds.grown_by(setting.physique.standing).padded(Vec3::splat(margin));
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

fn build_tile(setting: &Setting, roles: &[Role], key: [i16; 2]) -> Vec<Arc<Part>> {
    let (mut pending, mut ground, mut cells) =
        (vec![(flat(column_of(key).min), TILE_SIZE)], Vec::new(), Vec::new());
    while let Some((corner, size)) = pending.pop() {
        let (region, mut solids) = (Aabb::column(corner, corner + size), 0);
        setting.level.fixed.near(region, |_, _| solids += 1);
        if solids > MOST_SOLIDS && size > SMALLEST_PART {
            let half = size * 0.5;
            pending
                .extend([Vec2::ONE, Vec2::X, Vec2::Y, Vec2::ZERO].map(|part| (corner + part * half, half)));
        } else {
            let (more_ground, more_cells) = build_region(setting, roles, region);
            ground.extend(more_ground.iter().map(Part::of_ground));
            cells.extend(more_cells.into_iter().map(Part::of_cell));
        }
    }
    ground.into_iter().chain(cells).map(Arc::new).collect()
}

fn build_region(setting: &Setting, roles: &[Role], region: Aabb) -> (Vec<Merged>, Vec<Cell>) {
    let physique = &setting.physique;
    let volumes = grow::volumes_in(setting, roles, region);
    if physique.flies {
        return (Vec::new(), open::find(&volumes, region.intersection(airspace(setting)), true));
    }
    let mut fragments: Vec<Fragment> = floors::find(&volumes, region, physique.min_floor_normal, None);
    for (deck, _) in roles.iter().enumerate().filter(|(_, role)| matches!(role, Role::Deck { .. })) {
        let volumes = grow::volumes_of_deck(setting, deck, region);
        fragments.append(&mut floors::find(&volumes, region, physique.min_floor_normal, Some(deck as u16)));
    }
    (merge(fragments, physique.step_height), open::find(&volumes, region, false))
}

fn appended<T: Copy>(all: &mut Vec<T>, more: &[T]) -> Range<u32> {
    all.extend_from_slice(more);
    (all.len() - more.len()) as u32..all.len() as u32
}
