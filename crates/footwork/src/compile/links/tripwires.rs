//! The ways to walk over a line that teleports.

use glam::Vec3;

use super::prover::{Draft, Prover};
use crate::geometry::{Aabb, flat};
use crate::level::Tripwire;
use crate::travel::{Aim, LinkKind, Until};

const SPACING: f32 = 128.0;
const MAX_SITES: f32 = 8.0;
/// A take-off is about this far in front of the line, and its aim as far behind.
const STRIDE: f32 = 10.0;

/// For each stretch of the line, drafts that cross it from the front, the one nearest its middle first.
pub(super) fn crossings(prover: &mut Prover, wire: Tripwire) -> Vec<Vec<Draft>> {
    let map = prover.map;
    let bounds =
        map.setting().level.data.triggers[wire.trigger as usize].bounds.grown_by(map.physique().standing);
    let parts = (wire.from.distance(wire.to) / SPACING).ceil().clamp(1.0, MAX_SITES);
    let mut stretches = Vec::new();
    for part in 0..parts as u32 {
        let mut drafts = Vec::new();
        for share in [0.5, 0.2, 0.8] {
            let on_line = wire.from.lerp(wire.to, (part as f32 + share) / parts);
            let before = on_line + wire.front() * STRIDE;
            let column = Aabb::new(before.extend(bounds.min.z), before.extend(bounds.max.z));
            let mut places = Vec::new();
            map.areas_near(column.padded(Vec3::splat(STRIDE)), |index, area| {
                let place = map.place_in(index, before.extend(area.bounds.centre().z));
                let is_near =
                    flat(place.point).distance(before) < STRIDE && wire.height_of(place.point) > 0.0;
                places.extend((is_near && area.class.deck.is_none() && !area.class.open).then_some(place));
            });
            places.sort_by(|a, b| {
                flat(a.point)
                    .distance(before)
                    .total_cmp(&flat(b.point).distance(before))
                    .then(a.area.cmp(&b.area))
            });
            for place in places.into_iter().take(2) {
                let beyond = place.point - wire.front().extend(0.0) * (wire.height_of(place.point) + STRIDE);
                let aim = Aim::new(beyond, Until::Carried(wire.trigger));
                drafts.extend(prover.draft(LinkKind::Teleport, place, false, (aim, place.area)));
            }
        }
        stretches.push(drafts);
    }
    stretches
}
