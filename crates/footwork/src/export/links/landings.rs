//! Where a pad or a teleporter takes a bot.

use glam::Vec3;

use super::Link;
use super::carriers::{Carrier, Entrance};
use crate::body::Body;
use crate::export::Plan;
use crate::export::rehearsal::{Opening, Outcome, Record, play, rehearse};
use crate::export::rooms::Site;
use crate::geometry::flat;
use crate::nav::Place;
use crate::travel::{LinkKind, Until};

const MOST_LAUNCHES: usize = 10;
const MOST_LANDINGS: usize = 16;

pub(super) fn launches(entrances: &[Entrance]) -> Vec<Opening> {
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
pub(super) fn exit(plan: &Plan, carrier: Carrier, entrances: &mut Vec<Entrance>) -> Option<(Link, Record)> {
    let all = launches(entrances);
    let mut forms = unsteered(plan, carrier, &all);
    for chained in entrances.iter().filter(|entrance| plan.is_carrier(entrance.0.from)) {
        forms.extend(unsteered(plan, carrier, &launches(std::slice::from_ref(chained))));
    }
    forms.extend(steered(plan, carrier).into_iter().take(MOST_LANDINGS));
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
    // A chain of carriers has no other way on, so it counts for more than any way in on foot.
    let weight = |entrance: &Entrance| if plan.is_carrier(entrance.0.from) { 100 } else { 1 };
    let served =
        |form: &&Link| entrances.iter().filter(|way| serves(form, way).is_some()).map(weight).sum::<u32>();
    let form = *forms.iter().rev().max_by_key(served)?;
    entrances.retain(|entrance| serves(&form, entrance).is_some());
    let record = serves(&form, entrances.first()?)?;
    Some((Link { seconds: record.seconds, ..form }, record))
}

fn link_to(plan: &Plan, carrier: Carrier, end: (u32, Vec3)) -> Link {
    let kind = if carrier.teleports { LinkKind::Teleport } else { LinkKind::JumpPad };
    Link::new(kind, (carrier.room, plan.rooms[carrier.room as usize].centre), end)
}

/// Links to where its bodies come down if they are left alone.
fn unsteered(plan: &Plan, carrier: Carrier, launches: &[Opening]) -> Vec<Link> {
    // After a teleporter, a bot does not steer.
    let coasting = Link { kind: LinkKind::Teleport, ..link_to(plan, carrier, (carrier.room, Vec3::ZERO)) };
    let end_of = |opening: &Opening| match play(plan, &coasting, opening) {
        (Outcome::Down(body), _) => {
            let room = plan.room_near(body.position)?;
            let place =
                plan.rooms[room as usize].place(plan.map, body.position).map(|place| plan.map.cleared(place));
            Some(
                place
                    .and_then(|place| Some((plan.room_over(place)?, place.point)))
                    .unwrap_or((room, body.position)),
            )
        }
        (Outcome::Carried(next, _), seconds) => {
            Some((plan.room_at_site(Site::Carrier(next))?, passing(plan, opening, seconds)))
        }
        _ => None,
    };
    let mut ends: Vec<_> = launches.iter().filter_map(end_of).filter(|end| end.0 != carrier.room).collect();
    // The middlemost first, as it needs the least steering from the rest.
    let middle = ends.iter().map(|end| end.1).sum::<Vec3>() / ends.len().max(1) as f32;
    ends.sort_by(|a, b| a.1.distance(middle).total_cmp(&b.1.distance(middle)));
    ends.dedup_by(|a, b| a.1.distance(b.1) < 12.0);
    ends.into_iter().take(4).map(|end| link_to(plan, carrier, end)).collect()
}

/// Links to where the compiler steered a body from it, and to a little beyond. The highest come first.
pub(super) fn steered(plan: &Plan, carrier: Carrier) -> Vec<Link> {
    let (map, from) = (plan.map, plan.rooms[carrier.room as usize].centre);
    let mut ends: Vec<(u32, Vec3)> = Vec::new();
    for (link, passage) in map.graph.links.iter().filter_map(|link| Some((link, map.passage(link)?))) {
        let pairs = passage.manoeuvre.aims.windows(2);
        for aim in pairs.filter(|pair| pair[0].until == Until::Carried(carrier.trigger)).map(|pair| pair[1]) {
            let mut add = |room: Option<u32>, point: Vec3| {
                let is_new = ends.iter().all(|end| end.1.distance(point) > 24.0);
                ends.extend(room.filter(|&room| is_new && room != carrier.room).map(|room| (room, point)));
            };
            if let Until::Carried(next) = aim.until {
                add(plan.room_at_site(Site::Carrier(next)), aim.point);
                continue;
            }
            let place = Place { area: link.to, point: aim.point };
            for place in [place, map.walk_on(place, flat(aim.point - from).normalize_or_zero(), 48.0, 24.0)] {
                add(plan.room_of(place), place.point);
            }
        }
    }
    ends.sort_by_key(|end| -(end.1.z / 32.0) as i32);
    ends.into_iter().map(|end| link_to(plan, carrier, end)).collect()
}

/// A point for a bot to aim at, that keeps it on the arc that meets the next carrier after `seconds`. It aims for
/// the way down, so one that is met on the way up is aimed past.
fn passing(plan: &Plan, opening: &Opening, seconds: f32) -> Vec3 {
    let (body, gravity) = (&opening.body, plan.map.physique().gravity);
    let seconds = seconds.max(2.0 * body.velocity.z / gravity - seconds);
    body.position + body.velocity * seconds - Vec3::Z * (0.5 * gravity * seconds * seconds)
}
