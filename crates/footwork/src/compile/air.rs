//! How far each part of the water is from air.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec3;

use super::roles::bare_stage;
use crate::body::Surroundings;
use crate::level::Mask;
use crate::nav::{Graph, Way};
use crate::world::{Scene, Setting};

/// Water is swum only as far from air as this share of the body's breath lasts.
const BREATH_SHARE: f32 = 0.7;

/// Finds how far each part of the water is from air, and cuts the ways into what is too far.
pub(super) fn measure(setting: &Setting, graph: &mut Graph) {
    let physique = &setting.physique;
    if physique.flies {
        return;
    }
    let mut movers = bare_stage(&graph.roles);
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
