//! Joins areas to their neighbours. After an edit, only those near to what has changed are joined afresh.

use std::ops::Range;

use glam::Vec3;

use super::adjacency::Adjacency;
use super::areas::Draft;
use super::boundaries::{Floor, probed_from};
use super::part::Part;
use super::roles::bare_stage;
use super::{Work, open};
use crate::geometry::{BoxTree, Zone};
use crate::nav::{Link, Rim, Role, Way};
use crate::world::{Scene, Setting};

pub(super) struct Earlier<'a> {
    pub draft: &'a Draft,
    /// The number that each of the new parts had in it.
    pub numbers: &'a [Option<u32>],
    /// Where the level has changed since.
    pub solids: &'a Zone,
}

/// Gives a draft that has only its parts all its links and rims.
pub(super) fn add(draft: &mut Draft, setting: &Setting, roles: &[Role], earlier: &Earlier, work: &Work) {
    let (old, parts) = (earlier.draft, &draft.parts);
    let mut successors = vec![None; old.parts.len()];
    for (area, was) in (0..).zip(earlier.numbers) {
        was.iter().for_each(|&was| successors[was as usize] = Some(area));
    }
    let around = |part: &Part| {
        part.reach.padded(Vec3::new(
            0.25,
            0.25,
            if part.class.open { 0.25 } else { setting.physique.step_height + 1.0 },
        ))
    };
    let unpaired = old.parts.iter().zip(&successors).chain(parts.iter().zip(earlier.numbers));
    let changed = Zone::new(unpaired.filter(|(_, twin)| twin.is_none()).map(|(part, _)| around(part)));
    let kept: Vec<Option<u32>> = (parts.iter().zip(earlier.numbers))
        .map(|(part, was)| {
            let is_probed =
                || !part.class.open && earlier.solids.touches(probed_from(part.reach, &setting.physique));
            was.filter(|_| !changed.touches(part.reach) && !is_probed())
        })
        .collect();
    let wanted =
        Zone::new(parts.iter().zip(&kept).filter(|(_, was)| was.is_none()).map(|(part, _)| around(part)));

    // The fragments and open areas that those may be joined to.
    let (mut slabs, mut area_of, mut slabs_of, mut cells) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for ((area, part), was) in (0..).zip(parts).zip(&kept) {
        let first = slabs.len() as u32;
        if was.is_none() || wanted.touches(part.reach) {
            slabs.extend(part.slabs().filter(|slab| was.is_none() || wanted.touches(slab.bounds())));
            area_of.resize(slabs.len(), area);
            cells.extend(part.class.open.then_some(area));
        }
        slabs_of.push(first..slabs.len() as u32);
    }
    let floor =
        Floor { adjacency: Adjacency::new(slabs, setting.physique.step_height), area_of: &area_of, parts };
    let tree = BoxTree::new(cells.iter().map(|&cell| parts[cell as usize].bounds));

    let joined = work.map(0.25..0.35, &draft.tiles, |tile| {
        let (mut links, mut rims, mut movers) = (Vec::new(), Vec::new(), bare_stage(roles));
        let scene = Scene::new(setting, &mut movers);
        for area in tile.areas.clone() {
            let part = &parts[area as usize];
            if let Some(was) = kept[area as usize] {
                let exits = old.links[run_of(&old.links, was, |link| link.from)].iter();
                links.extend(exits.filter_map(|link| {
                    Some(Link { from: area, to: successors[link.to as usize]?, ..*link })
                }));
                rims.extend(
                    old.rims[run_of(&old.rims, was, |rim| rim.area)].iter().map(|rim| Rim { area, ..*rim }),
                );
            } else if part.class.open {
                let mut near = Vec::new();
                tree.overlapping(part.bounds.padded(Vec3::splat(0.02)), |cell| {
                    near.push(cells[cell as usize])
                });
                near.sort_unstable();
                links.extend(near.into_iter().filter(|&to| to != area).filter_map(|to| {
                    let other = &parts[to as usize];
                    let window = open::window(
                        part.bounds,
                        other.bounds,
                        part.planes.iter().chain(&other.planes).copied(),
                    )?;
                    Some(Link {
                        from: area,
                        to,
                        kind: other.class.kind(&setting.physique),
                        way: Way::Window(window),
                    })
                }));
            } else {
                floor.outline_area(
                    slabs_of[area as usize].clone(),
                    &part.corners,
                    &scene,
                    &mut links,
                    &mut rims,
                );
            }
        }
        (links, rims)
    });
    let (links, rims): (Vec<_>, Vec<_>) = joined.into_iter().unzip();
    (draft.links, draft.rims) = (links.concat(), rims.concat());
}

/// Where one area's items are, in a list that is in the order of areas.
fn run_of<T>(items: &[T], area: u32, area_of: impl Fn(&T) -> u32) -> Range<usize> {
    let first = items.partition_point(|item| area_of(item) < area);
    first..first + items[first..].iter().take_while(|item| area_of(item) == area).count()
}
