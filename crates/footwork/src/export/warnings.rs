//! The spawns and items that the file leaves bots with no route from or to.

use glam::Vec3;

use super::Plan;
use super::limits::MAX_LINKS;
use super::links::Link;
use super::rooms::Site;
use crate::geometry::Aabb;
use crate::level::MarkerKind;
use crate::level::data::MarkerData;
use crate::route::{Problem, ProblemKind};

/// The links are sorted by the room that they leave.
pub(super) fn find(plan: &Plan, links: &[Link]) -> Vec<Problem> {
    let exits = |room: u32| {
        links[links.partition_point(|link| link.from < room)..]
            .iter()
            .take_while(move |link| link.from == room)
    };
    let markers = &plan.map.setting().level.data.markers;
    let of_kind = |kind: MarkerKind| markers.iter().filter(move |marker| marker.kind == kind);
    let problem =
        |kind, marker: &MarkerData, reason: String| Problem { kind, position: marker.position, reason };

    let (mut problems, mut pending) = (Vec::new(), Vec::new());
    for spawn in of_kind(MarkerKind::Spawn) {
        let mut below = plan.tree.fall(spawn.position).filter_map(|(_, point)| plan.room_at(point));
        match plan.room_near(spawn.position).or_else(|| below.next()) {
            // A level of one room has no links, and needs none.
            Some(room) if exits(room).next().is_some() || links.is_empty() => pending.push(room),
            _ => problems.push(problem(
                ProblemKind::SpawnCutOff,
                spawn,
                format!("bots have no way on from this {}", spawn.name),
            )),
        }
    }
    let mut is_reached = vec![false; plan.rooms.len()];
    while let Some(room) = pending.pop() {
        if !std::mem::replace(&mut is_reached[room as usize], true) {
            pending.extend(exits(room).map(|link| link.to));
        }
    }
    for item in of_kind(MarkerKind::Item).filter(|_| is_reached.contains(&true)) {
        let touching = Aabb::at(item.position)
            .padded(Vec3::splat(item.half_size))
            .grown_by(plan.map.physique().standing);
        let mut rooms = plan.rooms.iter().zip(&is_reached).filter(|(_, is_reached)| **is_reached);
        let is_served = rooms.any(|(room, _)| match room.site {
            Site::Floor(area) => plan.map.touches(plan.map.area(area), touching),
            Site::Carrier(trigger) => is_on_arc(plan, trigger, room.centre, touching),
            _ => room.shape.bounds.overlaps(touching),
        });
        if !is_served {
            problems.push(problem(
                ProblemKind::ItemUnreachable,
                item,
                format!("bots have no way to this {}", item.name),
            ));
        }
    }
    problems
}

pub(super) fn overfull(plan: &Plan, room: u32) -> Problem {
    let reason = format!(
        "more links lead into or out of this area than the engine's limit of {MAX_LINKS}, so the slowest are left out"
    );
    Problem { kind: ProblemKind::NotModelled, position: plan.rooms[room as usize].centre, reason }
}

fn is_on_arc(plan: &Plan, trigger: u32, from: Vec3, region: Aabb) -> bool {
    let gravity = plan.map.physique().gravity;
    plan.map.setting().level.data.triggers[trigger as usize].effect.push(gravity).is_some_and(|push| {
        let at = |step: u8| {
            let seconds = f32::from(step) * 0.1;
            from + push * seconds - Vec3::Z * (0.5 * gravity * seconds * seconds)
        };
        (0..30).any(|step| region.entered_by(at(step), at(step + 1)).is_some())
    })
}
