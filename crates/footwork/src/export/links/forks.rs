//! Pads that lead to several places, by steering in the air.
//!
//! Once a pad has thrown a bot, the engine makes it follow the pad's own jump-pad link, wherever it meant to go. So
//! a pad that is the only good way to somewhere else is given none. Jump-pad links start on the floors round it, and
//! for a bot that chooses again on the pad, there are drops, which it steers in the same way.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec3;

use super::carriers::{Carrier, Entrance};
use super::{Link, landings};
use crate::export::Plan;
use crate::export::rehearsal::rehearse;
use crate::travel::LinkKind;

/// A landing is added if a bot takes longer than this to get there without it.
const LONGEST_DETOUR: f32 = 12.0;
const MOST_TRIES: usize = 48;

pub(super) fn add(plan: &Plan, pad: Carrier, mut entrances: Vec<Entrance>, links: &mut Vec<Link>) {
    // A link that comes down onto the pad would steer the bot back to it.
    entrances.retain(|entrance| entrance.0.kind == LinkKind::Walk);
    let launches = landings::launches(&entrances);
    let timed = |link: Link| Some(Link { seconds: rehearse(plan, &link, &launches)?.seconds, ..link });
    let as_drop = |link: Link| timed(Link { kind: LinkKind::Drop, ..link });

    let mut flood = Flood::new(plan, links);
    flood.spread(pad.room, plan.rooms[pad.room as usize].centre, 0.0);
    let (mut added, mut tries) = (Vec::new(), 0);
    for landing in landings::steered(plan, pad) {
        if tries < MOST_TRIES && flood.seconds[landing.to as usize] > LONGEST_DETOUR {
            tries += 1;
            if let Some(link) = timed(landing).filter(|&link| as_drop(link).is_some()) {
                flood.spread(link.to, link.end, link.seconds);
                added.push(link);
            }
        }
    }
    let usual = links.iter().copied().find(|link| link.from == pad.room);
    let Some(first) = added.first().map(|&first| usual.unwrap_or(first)) else { return };
    links.retain(|link| link.from != pad.room && link.to != pad.room);
    for landing in usual.into_iter().chain(added) {
        links.extend(as_drop(landing));
        links.extend(entrances.iter().map(|entrance| entrance.0.through(landing)));
    }
    // A bot gets an item that hangs over a pad by making for the pad's room.
    links.extend(entrances.iter().map(|entrance| Link { to: pad.room, ..entrance.0.through(first) }));
}

/// How soon a bot gets to each room.
struct Flood {
    exits: Vec<Vec<Link>>,
    seconds: Vec<f32>,
    speed: f32,
}

impl Flood {
    fn new(plan: &Plan, links: &[Link]) -> Self {
        let mut exits = vec![Vec::new(); plan.rooms.len()];
        links.iter().for_each(|link| exits[link.from as usize].push(*link));
        Self { exits, seconds: vec![f32::MAX; plan.rooms.len()], speed: plan.map.physique().run_speed }
    }

    fn spread(&mut self, room: u32, point: Vec3, seconds: f32) {
        let entry = |room: u32, point: Vec3, seconds: f32| {
            Reverse((seconds.to_bits(), room, point.to_array().map(f32::to_bits)))
        };
        let mut pending = BinaryHeap::from([entry(room, point, seconds)]);
        while let Some(Reverse((seconds, room, point))) = pending.pop() {
            let (seconds, point) = (f32::from_bits(seconds), Vec3::from(point.map(f32::from_bits)));
            if seconds < self.seconds[room as usize].min(LONGEST_DETOUR) {
                self.seconds[room as usize] = seconds;
                let after = |link: &Link| seconds + point.distance(link.start) / self.speed + link.seconds;
                pending.extend(
                    self.exits[room as usize].iter().map(|link| entry(link.to, link.end, after(link))),
                );
            }
        }
    }
}
