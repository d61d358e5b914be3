//! Lifts and bobbing platforms. One link leads aboard, into the shaft's room, and another leads off.

use glam::Vec3;

use super::{Link, Linker, Ride};
use crate::body::Body;
use crate::compile::Work;
use crate::export::rehearsal::{Opening, rehearse};
use crate::export::rooms::Site;
use crate::geometry::{flat, nearest_on_segment};
use crate::level::mover::Motion;
use crate::nav::{self, Passage, Place};
use crate::travel::LinkKind;

/// How many places in its round a platform is tried from.
const PHASES: u32 = 8;

pub(super) fn find(linker: &Linker, work: &Work) -> Vec<Link> {
    let map = linker.plan.map;
    let passages = map.graph.links.iter().filter_map(|link| Some((link, map.passage(link)?)));
    let rides: Vec<_> = passages.filter(|(_, passage)| passage.manoeuvre.has_deck()).collect();
    work.map(0.95..0.97, &rides, |&(link, passage)| link_for(linker, link, passage))
        .into_iter()
        .flatten()
        .collect()
}

fn link_for(linker: &Linker, link: &nav::Link, passage: &Passage) -> Option<Link> {
    let (plan, map, manoeuvre) = (linker.plan, linker.plan.map, &passage.manoeuvre);
    let mover = manoeuvre.start_deck.xor(manoeuvre.end_deck)?;
    let shaft = plan.room_at_site(Site::Shaft(mover))?;
    let (motion, hub) =
        (&map.setting().level.data.movers[usize::from(mover)].motion, plan.rooms[shaft as usize].centre);
    let kind = if matches!(motion, Motion::Wave { .. }) { LinkKind::Platform } else { LinkKind::Lift };
    let (stops, origin) = (motion.stops(), motion.offset_at(0.0));
    let hub_at = |offset: Vec3| hub + offset - origin;
    // The offset at which the deck is nearest to a point.
    let berth = |point: Vec3| match stops[0].z == stops[1].z {
        true => nearest_on_segment(stops[0], stops[1], flat(point - hub + origin)),
        false => stops[0]
            .with_z((point - hub + origin).z.clamp(stops[0].z.min(stops[1].z), stops[0].z.max(stops[1].z))),
    };
    let opposite = |offset: Vec3| stops[usize::from(offset.distance(stops[0]) < offset.distance(stops[1]))];

    if manoeuvre.end_deck.is_some() {
        // A bot waits at the start, which had better be well clear of the shaft.
        let (near, boards_at) = (Place { area: link.from, point: manoeuvre.start }, berth(manoeuvre.takeoff));
        let ride = Ride { mover, boards_at, leaves_at: opposite(boards_at) };
        let onward = flat(manoeuvre.takeoff - near.point).normalize_or_zero();
        let forms = [20.0, 0.0].into_iter().filter_map(|distance| {
            let start = map.walk_on(near, onward, distance, 12.0);
            let link =
                Link::new(kind, (plan.room_over(start)?, start.point), (shaft, hub_at(ride.leaves_at)));
            Some(Link { ride: Some(ride), seconds: 0.5, ..link })
        });
        return linker.best_of(forms).map(|best| best.0);
    }
    let (end, leaves_at) = (manoeuvre.end(), berth(manoeuvre.end()));
    let ride = Ride { mover, boards_at: opposite(leaves_at), leaves_at };
    let start = hub_at(if kind == LinkKind::Lift { origin } else { ride.boards_at });
    let to = plan.room_of(Place { area: link.to, point: end })?;
    let link = Link { ride: Some(ride), ..Link::new(kind, (shaft, start), (to, end)) };
    let variants = if kind == LinkKind::Lift { 2 } else { PHASES };
    let openings: Vec<_> = (0..variants).map(|variant| Opening { body: Body::at(hub), variant }).collect();
    Some(Link { seconds: rehearse(plan, &link, &openings)?.seconds + passage.penalty, ..link })
}
