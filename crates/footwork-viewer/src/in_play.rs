//! Which areas matter. The rest are roofs, the insides of hollow things and the floor of the void.

use footwork::{LinkInfo, MarkerKind, Nav, Router, TravelFlags};

use crate::model::ends_of;

/// A part of the level is a main one if it has this share of the areas of the largest.
const MAIN_SHARE: f32 = 0.25;

/// The areas that links lead to from the spawns. An AAS file has none, so its main parts stand in for them.
pub fn areas_in_play(nav: &Nav, links: &[LinkInfo]) -> Vec<bool> {
    let ends: Vec<[usize; 2]> = links.iter().map(|link| ends_of(nav, link)).collect();
    let (mut exits, mut entries) = (vec![Vec::new(); nav.areas().len()], vec![Vec::new(); nav.areas().len()]);
    for [from, to] in ends {
        exits[from].push(to);
        entries[to].push(from);
    }
    let starts = if nav.is_proven() { landings(nav) } else { main_parts(&exits, &entries) };
    let mut is_in_play = vec![starts.is_empty(); exits.len()];
    flood(starts, &exits, &mut is_in_play);
    is_in_play
}

/// A spawn may be high over its floor. A search finds where the body comes down.
fn landings(nav: &Nav) -> Vec<usize> {
    let mut router = Router::new(nav);
    let spawns = nav.level().markers().filter(|marker| marker.kind == MarkerKind::Spawn);
    let spots =
        spawns.filter_map(|spawn| router.random_reachable_point(spawn.position, TravelFlags::NONE, 0));
    spots.filter_map(|spot| Some(nav.area(spot.area)?.number)).collect()
}

/// Marks all that `pending` leads to, and counts what was not marked before.
fn flood(mut pending: Vec<usize>, onward: &[Vec<usize>], is_marked: &mut [bool]) -> usize {
    let mut count = 0;
    while let Some(area) = pending.pop() {
        if !std::mem::replace(&mut is_marked[area], true) {
            pending.extend(&onward[area]);
            count += 1;
        }
    }
    count
}

/// An area of each large part in which all areas lead to one another, by Kosaraju's method.
fn main_parts(exits: &[Vec<usize>], entries: &[Vec<usize>]) -> Vec<usize> {
    let (mut finished, mut is_seen) = (Vec::new(), vec![false; exits.len()]);
    let mut pending: Vec<(usize, bool)> = (0..exits.len()).map(|area| (area, false)).collect();
    while let Some((area, is_done)) = pending.pop() {
        if is_done {
            finished.push(area);
        } else if !std::mem::replace(&mut is_seen[area], true) {
            pending.push((area, true));
            pending.extend(exits[area].iter().map(|&next| (next, false)));
        }
    }
    is_seen.fill(false);
    let parts: Vec<(usize, usize)> =
        finished.into_iter().rev().map(|area| (area, flood(vec![area], entries, &mut is_seen))).collect();
    let largest = parts.iter().map(|part| part.1).max().unwrap_or(0);
    parts.into_iter().filter(|part| part.1 as f32 >= largest as f32 * MAIN_SHARE).map(|part| part.0).collect()
}
