//! Drops, jumps, barriers and water jumps: the compiler's, in whichever form the bot takes best.

use glam::{Vec2, Vec3};

use super::{Link, Linker, toll_of_doors};
use crate::compile::Work;
use crate::export::bot::SHEER;
use crate::geometry::flat;
use crate::nav::{self, Passage, Place};
use crate::travel::{LinkKind, Until};

/// One sure link between two rooms serves for this far along the ledge.
const SPACING: f32 = 128.0;
/// A rehearsal cannot try everything, so a leap has to save this much to be taken.
const CAUTION: f32 = 0.15;
/// The same for a leap over something deadly.
const DREAD: f32 = 1.0;
/// The bot turns its head slowly, and has to face the bank.
const WATER_JUMP_SECONDS: f32 = 2.0;

pub(super) fn find(linker: &Linker, work: &Work) -> Vec<Link> {
    let (plan, map) = (linker.plan, linker.plan.map);
    let is_leap = |passage: &Passage| {
        matches!(passage.manoeuvre.aims[0].until, Until::Standing | Until::Swimming)
            && !passage.manoeuvre.has_deck()
    };
    let mut leaps: Vec<([u32; 2], &nav::Link, &Passage)> = Vec::new();
    for link in &map.graph.links {
        if let Some(passage) = map.passage(link).filter(|passage| is_leap(passage))
            && let Some(from) = plan.room_of(takeoff_of(linker, link, passage))
            && let Some(to) = plan.room_of(Place { area: link.to, point: passage.manoeuvre.end() })
        {
            leaps.push(([from, to], link, passage));
        }
    }
    leaps.sort_by(|a, b| a.0.cmp(&b.0).then(a.2.seconds.total_cmp(&b.2.seconds)));
    let groups: Vec<_> = leaps.chunk_by(|a, b| a.0 == b.0).collect();
    let found = work.map(0.7..0.95, &groups, |group| {
        let mut kept: Vec<(Link, bool)> = Vec::new();
        for &([_, to], link, passage) in *group {
            let takeoff = passage.manoeuvre.takeoff;
            if !kept.iter().any(|&(link, is_sure)| is_sure && link.start.distance(takeoff) < SPACING) {
                let best = linker.best_of(forms(linker, link, passage, (to, passage.manoeuvre.end())));
                kept.extend(best.map(|(link, record)| (link, record.is_sure)));
            }
        }
        kept.sort_by(|a, b| a.0.seconds.total_cmp(&b.0.seconds));
        let cheapest = kept.first().map_or(0.0, |first| first.0.seconds);
        kept.into_iter().map(|kept| kept.0).filter(|link| link.seconds < cheapest + 1.0).collect::<Vec<_>>()
    });
    found.concat()
}

/// A passage's own area is the one that its run-up starts in.
fn takeoff_of(linker: &Linker, link: &nav::Link, passage: &Passage) -> Place {
    let start = Place { area: link.from, point: passage.manoeuvre.start };
    let (Ok(place) | Err(place)) =
        linker.plan.map.walk_line(start, flat(passage.manoeuvre.takeoff), |_, _| true);
    place
}

/// The links that might take a bot from a passage's take-off to `end`, the likeliest first.
pub(super) fn forms(linker: &Linker, link: &nav::Link, passage: &Passage, end: (u32, Vec3)) -> Vec<Link> {
    let (plan, map, takeoff) = (linker.plan, linker.plan.map, takeoff_of(linker, link, passage));
    let (Some(from), Some(doors)) = (plan.room_of(takeoff), toll_of_doors(plan, map.gates_on(link))) else {
        return Vec::new();
    };
    let start = map.floor_under(takeoff.point).unwrap_or(takeoff.point);
    let onward = flat(end.1 - start).normalize_or(Vec2::X);
    let dread = if map.has_brink_within(start, 32.0) { DREAD } else { 0.0 };
    let seconds = doors + passage.penalty + CAUTION + dread;
    let form = |kind, start: (u32, Vec3), end: (u32, Vec3)| Link { seconds, ..Link::new(kind, start, end) };
    // The same landing, so much farther on or back.
    let moved = |distance: f32| {
        let landing = plan.rooms[end.0 as usize].place(map, end.1)?;
        let moved = map.walk_on(landing, onward * distance.signum(), distance.abs(), 8.0);
        Some((plan.room_over(moved)?, moved.point)).filter(|_| moved.point.distance(end.1) > 6.0)
    };
    let ends = [Some(end), moved(40.0), moved(-40.0)];

    if map.area(link.from).class.open {
        let leap = |end| Link {
            seconds: seconds + WATER_JUMP_SECONDS,
            ..form(LinkKind::WaterJump, (from, start), end)
        };
        return [moved(-10.0), Some(end)].into_iter().flatten().map(leap).collect();
    }
    let mut forms = Vec::new();
    let rim = map.walk_on(takeoff, onward, 96.0, 0.5);
    let edge = plan.room_over(rim).map(|room| (room, map.floor_under(rim.point).unwrap_or(rim.point)));
    if link.kind == LinkKind::Barrier || end.1.z > start.z + map.physique().step_height {
        let ends = [moved(-24.0), Some(end)].into_iter().flatten();
        forms.extend(ends.filter_map(|end| Some(form(LinkKind::Barrier, edge?, end))));
    } else if !passage.manoeuvre.jumps {
        forms.extend(ends.into_iter().flatten().map(|end| form(LinkKind::Drop, (from, start), end)));
        let below = (flat(start) + onward * (SHEER - 2.0)).extend(end.1.z);
        forms.extend(plan.room_near(below).map(|room| form(LinkKind::Drop, (from, start), (room, below))));
    }
    // The bot jumps up to a body's width before the start, so a long jump does better with its start over the edge.
    for (lead, end) in [(0.0, ends[0]), (0.0, ends[1]), (8.0, ends[0]), (0.0, ends[2])] {
        let start = start + (onward * lead).extend(4.0);
        forms.extend(end.map(|end| form(LinkKind::Jump, (from, start), end)));
    }
    // A run-up along the room's side strays out of it.
    let aside = flat(plan.rooms[from as usize].centre - start).dot(onward.perp()).clamp(-32.0, 32.0);
    let inner = map.walk_on(takeoff, onward.perp() * aside.signum(), aside.abs(), 8.0);
    if plan.room_over(inner) == Some(from) && aside.abs() > 8.0 {
        let rim = map.walk_on(inner, onward, 32.0, 2.0);
        forms.push(form(LinkKind::Jump, (from, rim.point + Vec3::Z * 4.0), end));
    }
    // Its run-up stays within one room. Where the last is only a strip, it does better to jump from the one before.
    let before = map.walk_on(takeoff, -onward, 24.0, 4.0);
    if let Some(earlier) = plan.room_over(before).filter(|&earlier| earlier != from) {
        let last = map.walk_line(before, flat(start), |_, _| false).unwrap_or_else(|end| end);
        forms.push(form(LinkKind::Jump, (earlier, last.point + (onward * 9.0).extend(4.0)), end));
    }
    forms
}
