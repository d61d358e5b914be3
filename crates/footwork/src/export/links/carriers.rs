//! Jump pads and teleporters. Links lead into a trigger's room, and just one leads on: a bot that a pad has thrown
//! follows that one, wherever it meant to go.

use glam::Vec3;

use super::{Link, Linker, leaps};
use crate::body::Body;
use crate::compile::Work;
use crate::export::Plan;
use crate::export::rehearsal::{Opening, Outcome, Record, play, rehearse};
use crate::export::rooms::Site;
use crate::geometry::flat;
use crate::level::data::Effect;
use crate::nav::{Place, RimKind};
use crate::travel::{LinkKind, Until};

/// A walk into a trigger aims this far past the end of the floor.
const DEPTHS: [f32; 2] = [14.0, 28.0];
const MOST_LAUNCHES: usize = 10;
const MOST_LANDINGS: usize = 12;

/// A way into a trigger, and the bodies as it sends them off.
type Entrance = (Link, Record);

pub(super) fn find(linker: &Linker, work: &Work) -> Vec<Link> {
    let rooms = (0..).zip(&linker.plan.rooms);
    let carriers: Vec<(u32, u32)> = rooms
        .filter_map(
            |(index, room)| {
                if let Site::Carrier(trigger) = room.site { Some((index, trigger)) } else { None }
            },
        )
        .collect();
    let mut entrances = work.map(0.97..1.0, &carriers, |&(room, trigger)| entrances(linker, room, trigger));

    // One carrier may be the only way into the next, which is then planned for the bodies that it sends.
    let mut exits: Vec<Option<Link>> = vec![None; carriers.len()];
    let (mut pending, mut links): (Vec<usize>, _) = ((0..carriers.len()).rev().collect(), Vec::new());
    while let Some(index) = pending.pop() {
        let Some((exit, record)) = exit(linker.plan, carriers[index], &mut entrances[index]) else {
            continue;
        };
        exits[index] = Some(exit);
        if let Some(next) = carriers.iter().position(|carrier| carrier.0 == exit.to)
            && entrances[next].is_empty()
        {
            entrances[next].push((exit, record));
            pending.push(next);
        }
    }
    for (exit, entrances) in exits.into_iter().zip(entrances) {
        let Some(exit) = exit else { continue };
        links.push(exit);
        for (entrance, _) in entrances {
            match (linker.plan.rooms[entrance.from as usize].site, entrance.kind) {
                (Site::Carrier(_), _) => {}
                (_, LinkKind::Teleport) => {
                    links.push(Link {
                        to: exit.to,
                        end: exit.end,
                        seconds: entrance.seconds + exit.seconds,
                        ..entrance
                    });
                }
                _ => links.push(entrance),
            }
        }
    }
    links
}

fn is_teleporter(plan: &Plan, trigger: u32) -> bool {
    matches!(plan.map.setting().level.data.triggers[trigger as usize].effect, Effect::Teleport { .. })
}

fn entrances(linker: &Linker, room: u32, trigger: u32) -> Vec<Entrance> {
    let (plan, map, shape) = (linker.plan, linker.plan.map, &linker.plan.rooms[room as usize].shape);
    let teleports = is_teleporter(plan, trigger);
    let kind = if teleports { LinkKind::Teleport } else { LinkKind::Walk };
    let mut rims = Vec::new();
    map.rims_near(shape.bounds.padded(Vec3::splat(8.0)), |rim| {
        rims.extend((rim.kind != RimKind::Wall).then_some(*rim))
    });
    let order = |rim: &crate::nav::Rim| (rim.area, rim.a.midpoint(rim.b).distance(shape.centre()).to_bits());
    rims.sort_by_key(order);

    let mut found: Vec<Entrance> = Vec::new();
    let is_sure = |found: &[Entrance], from: u32| {
        found.iter().any(|(link, record)| link.from == from && record.is_sure)
    };
    for rim in rims {
        let edge = crate::geometry::nearest_on_segment(
            rim.a.lerp(rim.b, 0.2),
            rim.b.lerp(rim.a, 0.2),
            flat(shape.centre()),
        );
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

fn launches(entrances: &[Entrance]) -> Vec<Opening> {
    let bodies: Vec<Body> =
        entrances.iter().flat_map(|entrance| entrance.1.arrivals.iter().copied()).collect();
    let spread = bodies.iter().cycle().step_by(bodies.len().div_ceil(MOST_LAUNCHES).max(1) | 1);
    (0..)
        .zip(spread)
        .take((bodies.len() * 2).min(MOST_LAUNCHES))
        .map(|(variant, &body)| Opening { body, variant })
        .collect()
}

/// The one link out of a carrier. If none serves every entrance, it drops the entrances that are not served.
fn exit(plan: &Plan, (room, trigger): (u32, u32), entrances: &mut Vec<Entrance>) -> Option<(Link, Record)> {
    let all = launches(entrances);
    let forms = landings(plan, room, trigger, &all);
    let mut best: Option<(Link, Record)> = None;
    for form in &forms {
        let Some(record) = rehearse(plan, form, &all) else { continue };
        if record.is_sure {
            return Some((Link { seconds: record.seconds, ..*form }, record));
        }
        best = best
            .filter(|best| best.1.seconds <= record.seconds)
            .or(Some((Link { seconds: record.seconds, ..*form }, record)));
    }
    if best.is_some() {
        return best;
    }
    let serves =
        |form: &Link, entrance: &Entrance| rehearse(plan, form, &launches(std::slice::from_ref(entrance)));
    let served = |form: &&Link| entrances.iter().filter(|entrance| serves(form, entrance).is_some()).count();
    let form = *forms.iter().rev().max_by_key(served)?;
    entrances.retain(|entrance| serves(&form, entrance).is_some());
    let record = serves(&form, entrances.first()?)?;
    Some((Link { seconds: record.seconds, ..form }, record))
}

/// Links to where a carrier's bodies come down if they are left alone, and then to where the compiler steered them.
fn landings(plan: &Plan, room: u32, trigger: u32, launches: &[Opening]) -> Vec<Link> {
    let (map, start) = (plan.map, (room, plan.rooms[room as usize].centre));
    let kind = if is_teleporter(plan, trigger) { LinkKind::Teleport } else { LinkKind::JumpPad };
    let carrier_room = |trigger: u32| plan.rooms.iter().position(|room| room.site == Site::Carrier(trigger));
    let coasting = Link::new(LinkKind::Teleport, start, start);
    let mut ends: Vec<(u32, Vec3)> = Vec::new();
    for opening in launches {
        ends.extend(match play(plan, &coasting, opening) {
            (Outcome::Down(body), _) => plan.room_near(body.position).map(|room| {
                match plan.rooms[room as usize].place(map, body.position) {
                    Some(place) => {
                        (plan.room_over(map.cleared(place)).unwrap_or(room), map.cleared(place).point)
                    }
                    None => (room, body.position),
                }
            }),
            (Outcome::Carried(next, _), seconds) => {
                carrier_room(next).map(|room| (room as u32, passing(plan, opening, seconds)))
            }
            _ => None,
        });
    }
    // The middlemost first, as it needs the least steering from the rest.
    let middle = ends.iter().map(|end| end.1).sum::<Vec3>() / ends.len().max(1) as f32;
    ends.sort_by(|a, b| a.1.distance(middle).total_cmp(&b.1.distance(middle)));
    ends.truncate(4);
    for (link, passage) in map.graph.links.iter().filter_map(|link| Some((link, map.passage(link)?))) {
        for pair in passage.manoeuvre.aims.windows(2).filter(|pair| pair[0].until == Until::Carried(trigger))
        {
            let to = match pair[1].until {
                Until::Carried(next) => carrier_room(next).map(|room| room as u32),
                _ => plan.room_of(Place { area: link.to, point: pair[1].point }),
            };
            ends.extend(to.map(|to| (to, pair[1].point)));
        }
    }
    let mut forms: Vec<Link> = Vec::new();
    for end in ends.into_iter().filter(|end| end.0 != room) {
        if forms.len() < MOST_LANDINGS && forms.iter().all(|form| form.end.distance(end.1) > 12.0) {
            forms.push(Link::new(kind, start, end));
        }
    }
    forms
}

/// A point for a bot to aim at, that keeps it on the arc that meets the next carrier after `seconds`. It aims for
/// the way down, so one that is met on the way up is aimed past.
fn passing(plan: &Plan, opening: &Opening, seconds: f32) -> Vec3 {
    let (body, gravity) = (&opening.body, plan.map.physique().gravity);
    let seconds = seconds.max(2.0 * body.velocity.z / gravity - seconds);
    body.position + body.velocity * seconds - Vec3::Z * (0.5 * gravity * seconds * seconds)
}
