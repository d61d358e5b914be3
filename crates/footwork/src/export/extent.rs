//! Which of the compiled areas the file needs.

use crate::level::MarkerKind;
use crate::nav::{Link, Map};

/// A player may be knocked, or jump with a rocket, onto floor this high above the rest. A bot has to get down.
const HIGHEST_PERCH: f32 = 256.0;

/// For each area, whether a player can get there from a spawn or an item, or be thrown there.
pub(super) fn in_play(map: &Map) -> Vec<bool> {
    let markers = &map.setting().level.data.markers;
    if !markers.iter().any(|marker| marker.kind == MarkerKind::Spawn) {
        return vec![true; map.graph.areas.len()];
    }
    let mut is_kept = vec![false; map.graph.areas.len()];
    let mut pending: Vec<u32> = markers
        .iter()
        .filter_map(|marker| Some(map.nearest(marker.position, 64.0, 512.0, |_| true)?.area))
        .collect();
    while let Some(area) = pending.pop() {
        if !std::mem::replace(&mut is_kept[area as usize], true) {
            pending.extend(map.exits(area).map(|link| map.link(link).to));
        }
    }

    let comes_down = |link: &&Link| {
        let height = map.passage(link).map_or(0.0, |passage| passage.swept.size().z);
        is_kept[link.to as usize] && !is_kept[link.from as usize] && height < HIGHEST_PERCH
    };
    pending.extend(map.graph.links.iter().filter(comes_down).map(|link| link.from));
    while let Some(area) = pending.pop() {
        if !std::mem::replace(&mut is_kept[area as usize], true) {
            let links = map.exits(area).map(|link| map.link(link));
            pending.extend(links.filter(|link| map.passage(link).is_none()).map(|link| link.to));
        }
    }
    is_kept
}
