//! Walks on which a bot overshoots: it turns late, or leaves the ground on a slope, and goes over an edge. They stay,
//! as there may be no other way, but cost what the falls do.

use glam::Vec3;

use super::{Link, Linker};
use crate::body::Intent;
use crate::compile::Work;
use crate::export::Plan;
use crate::export::bot::{Bot, ease_to};
use crate::export::rehearsal::{FRAME, Opening, openings, stage};
use crate::travel::LinkKind;
use crate::world::Scene;

/// A walk that is farther from any edge is safe.
const REACH: f32 = 96.0;
const MOST_TRIES: usize = 6;
/// A fall is the walk's fault if it starts within this many frames of its end.
const AFTERMATH: u32 = 8;
const MOST_FRAMES: u32 = 60;
/// In seconds.
const FALLING: f32 = 4.0;
const DYING: f32 = 24.0;

pub(super) fn charge(linker: &Linker, work: &Work, links: &mut [Link]) {
    let plan = linker.plan;
    let mut onward = vec![Vec::new(); plan.rooms.len()];
    for link in links.iter().filter(|link| link.kind == LinkKind::Walk && link.seconds < 0.5) {
        onward[link.from as usize].push(*link);
    }
    let tolls = work.map(0.55..0.7, links, |link| {
        if link.kind != LinkKind::Walk || !plan.map.has_edge_within(link.start, REACH) {
            return 0.0;
        }
        let mut openings = openings(plan, &linker.doorways[link.from as usize], link);
        openings.truncate(MOST_TRIES);
        openings.iter().map(|opening| loss(plan, &onward, link, opening)).sum::<f32>() / openings.len() as f32
    });
    links.iter_mut().zip(tolls).for_each(|(link, toll)| link.seconds += toll);
}

/// Takes the walk, and then any of the `onward` walks from each room that it comes to.
fn loss(plan: &Plan, onward: &[Vec<Link>], link: &Link, opening: &Opening) -> f32 {
    let mut movers = stage(plan, link, opening.variant);
    let mut scene = Scene::new(plan.map.setting(), &mut movers);
    let mut body = opening.body;
    scene.sense(&mut body);
    let mut intent = Intent { wish: body.velocity.with_z(0.0), ..Intent::default() };
    let (mut room, mut walk, mut until, mut footing) = (link.from, Some(link), MOST_FRAMES, body.position);
    for frame in 0..MOST_FRAMES {
        if body.swims() {
            return 0.0;
        } else if body.on_ground {
            if footing.z - body.position.z > 40.0 && !is_near(plan, room, footing, body.position) {
                return FALLING;
            } else if frame >= until {
                return 0.0;
            }
            footing = body.position;
        }
        if (frame + opening.variant).is_multiple_of(2) {
            if let Some(next) = plan.room_near(body.position).filter(|&next| body.on_ground && next != room) {
                let ways = onward[next as usize].iter().filter(|way| way.to != room);
                walk = ways.cycle().nth(opening.variant as usize);
                (room, until) = (next, until.min(frame + AFTERMATH));
            }
            intent = match walk {
                Some(walk) => Bot::new(plan, walk).decide(&body, &scene),
                None => ease_to(&body, footing, 6.0),
            };
        }
        let events = scene.play(None, &mut body, &intent, FRAME);
        if events.harmed {
            return DYING;
        } else if events.carried_by.is_some() {
            return 0.0;
        }
    }
    if body.on_ground { 0.0 } else { DYING }
}

/// Whether a bot that has come down at `landing` can walk straight back to where it left the ground.
fn is_near(plan: &Plan, room: u32, footing: Vec3, landing: Vec3) -> bool {
    let place = plan.rooms[room as usize].place(plan.map, footing);
    place.is_some_and(|place| plan.map.is_as_good_as(landing, place))
}
