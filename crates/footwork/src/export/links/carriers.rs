//! Jump pads and teleporters. Links lead into a trigger's room, and as a rule just one leads on.

use std::collections::BTreeSet;

use glam::Vec3;

use super::{Link, Linker, forks, landings, leaps};
use crate::compile::Work;
use crate::export::rehearsal::Record;
use crate::export::rooms::{Room, Site};
use crate::geometry::{flat, nearest_on_segment};
use crate::level::data::Effect;
use crate::nav::{Place, Rim, RimKind};
use crate::travel::{LinkKind, Until};

/// A walk into a trigger aims this far past the end of the floor.
const DEPTHS: [f32; 2] = [14.0, 28.0];

#[derive(Debug, Clone, Copy)]
pub(super) struct Carrier {
    pub room: u32,
    pub trigger: u32,
    pub teleports: bool,
}

/// A way into a trigger, and the bodies as it sends them off.
pub(super) type Entrance = (Link, Record);

/// `links` has all the other kinds already.
pub(super) fn add(linker: &Linker, work: &Work, links: &mut Vec<Link>) {
    let plan = linker.plan;
    let carrier = |(room, data): (u32, &Room)| {
        let Site::Carrier(trigger) = data.site else { return None };
        let effect = plan.map.setting().level.data.triggers[trigger as usize].effect;
        Some(Carrier { room, trigger, teleports: matches!(effect, Effect::Teleport { .. }) })
    };
    let carriers: Vec<Carrier> = (0..).zip(&plan.rooms).filter_map(carrier).collect();
    let mut entrances = work.map(0.97..1.0, &carriers, |&carrier| entrances(linker, carrier));

    // A carrier that another leads into is planned again, for the bodies that the other sends.
    let mut exits: Vec<Option<Link>> = vec![None; carriers.len()];
    let (mut pending, mut fed) = (Vec::from_iter((0..carriers.len()).rev()), BTreeSet::new());
    while let Some(index) = pending.pop() {
        let found = landings::exit(plan, carriers[index], &mut entrances[index]);
        exits[index] = found.as_ref().map(|found| found.0);
        let Some((exit, record)) = found else { continue };
        if let Some(next) = carriers.iter().position(|carrier| carrier.room == exit.to)
            && fed.insert((index, next))
        {
            entrances[next].push((exit, record));
            pending.push(next);
        }
    }
    for (exit, ways_in) in exits.iter().zip(&entrances).filter_map(|(exit, ways)| Some(((*exit)?, ways))) {
        let next = carriers.iter().position(|carrier| carrier.room == exit.to);
        if next.is_some_and(|next| entrances[next].iter().all(|way| way.0.from != exit.from)) {
            continue;
        }
        links.push(exit);
        for &(entrance, _) in ways_in.iter().filter(|way| !plan.is_carrier(way.0.from)) {
            links.push(if entrance.kind == LinkKind::Teleport { entrance.through(exit) } else { entrance });
        }
    }
    for (&carrier, entrances) in carriers.iter().zip(entrances) {
        if !carrier.teleports && exits.iter().flatten().all(|exit| exit.to != carrier.room) {
            forks::add(plan, carrier, entrances, links);
        }
    }
}

fn entrances(linker: &Linker, Carrier { room, trigger, teleports }: Carrier) -> Vec<Entrance> {
    let (plan, map, shape) = (linker.plan, linker.plan.map, &linker.plan.rooms[room as usize].shape);

    let kind = if teleports { LinkKind::Teleport } else { LinkKind::Walk };
    let mut rims = Vec::new();
    map.rims_near(shape.bounds.padded(Vec3::splat(8.0)), |rim| {
        rims.extend((rim.kind != RimKind::Wall).then_some(*rim))
    });
    let order = |rim: &Rim| (rim.area, rim.a.midpoint(rim.b).distance(shape.centre()).to_bits());
    rims.sort_by_key(order);

    let mut found: Vec<Entrance> = Vec::new();
    let is_sure = |found: &[Entrance], from: u32| {
        found.iter().any(|(link, record)| link.from == from && record.is_sure)
    };
    for rim in rims {
        let edge = nearest_on_segment(rim.a.lerp(rim.b, 0.2), rim.b.lerp(rim.a, 0.2), flat(shape.centre()));
        let outward = rim.outward().extend(0.0);
        let Some(from) = plan.room_over(Place { area: rim.area, point: edge - outward }) else { continue };
        if shape.holds(edge + outward * 4.0 + Vec3::Z * 2.0) && !is_sure(&found, from) {
            let inward = (shape.centre() - edge).with_z(0.0).normalize_or(outward);
            let forms = DEPTHS.map(|depth| {
                Link::new(kind, (from, edge + inward * depth), (room, edge + inward * (depth + 16.0)))
            });
            found.extend(linker.best_of(forms));
        }
    }

    let walked = found.len();
    for (link, passage) in map.graph.links.iter().filter_map(|link| Some((link, map.passage(link)?))) {
        let aim = passage.manoeuvre.aims[0];
        let Some(from) = plan.room_of(Place { area: link.from, point: passage.manoeuvre.start }) else {
            continue;
        };
        // A passage for each landing starts in the same way.
        let is_first = || {
            let mut earlier =
                map.exits(link.from).map(|other| map.link(other)).filter_map(|other| map.passage(other));
            earlier.find(|other| {
                other.manoeuvre.aims[0] == aim && other.manoeuvre.start == passage.manoeuvre.start
            }) == Some(passage)
        };
        if aim.until != Until::Carried(trigger) || is_sure(&found[..walked], from) || !is_first() {
            continue;
        }
        let swims = map.area(link.from).class.open;
        let straight = Link::new(
            if swims && !teleports { LinkKind::Swim } else { kind },
            (from, aim.point),
            (room, aim.point),
        );
        let leaps = if swims { Vec::new() } else { leaps::forms(linker, link, passage, (room, aim.point)) };
        let best = linker.best_of([straight].into_iter().filter(|_| !passage.manoeuvre.jumps).chain(leaps));
        found.extend(best.filter(|best| !is_sure(&found, best.0.from)));
    }
    found
}
