//! The prover's questions, put through its [`Journal`](super::journal::Journal) if it keeps one.

use glam::{Vec2, Vec3};
use serde::Serialize;
use smallvec::SmallVec;

use super::journal::{Ending, Fall, Rests};
use super::prover::{Draft, Found, Prover};
use crate::geometry::Aabb;
use crate::nav::{Passage, Place};

impl Prover<'_> {
    /// Notes that what it finds depends on the areas in and round a region.
    pub fn note_areas(&self, region: Aabb) {
        if let Some(journal) = self.journal {
            journal.note_areas(region.padded(Vec3::splat(self.map.physique().foothold * 2.0)));
        }
    }

    /// As [`Map::walk_on`](crate::nav::Map::walk_on).
    pub fn walk_on(&self, from: Place, direction: Vec2, distance: f32, margin: f32) -> Place {
        let end = self.map.walk_on(from, direction, distance, margin);
        // On stairs the floor may rise and fall again on the way.
        self.note_areas(Aabb::new(from.point, end.point).padded(Vec3::Z * distance * 0.5));
        end
    }

    /// Whether a body that a proof has brought to rest has as good as arrived.
    pub fn arrives(&self, rest: Vec3, end: Place) -> bool {
        let arrives = self.map.is_as_good_as(rest, end);
        self.note_areas(Aabb::new(rest, end.point));
        self.journal.iter().for_each(|journal| journal.rests.update(|rests| rests.with(rest, arrives)));
        arrives
    }

    pub fn prove(&mut self, draft: &Draft) -> Option<Found> {
        let Some(journal) = self.journal else { return self.prove_afresh(draft) };
        let (map, manoeuvre) = (self.map, &draft.manoeuvre);
        let ending = |rests: Rests, link: &Option<Found>| match link {
            None => Some(Ending::Proof { rests, link: None }),
            // The link that is kept has its ride added, so it is not the one that was proven.
            Some(_) if manoeuvre.has_deck() => None,
            Some(_) => Some(Ending::Proof { rests, link: Some(journal.proven.get().try_into().ok()?) }),
        };
        let end = Place { area: draft.to, point: manoeuvre.end() };
        let margin = Vec3::splat(map.physique().foothold * 2.0);
        let recall = |earlier: Ending, first_link: u32| {
            let (Ending::Proof { rests, link }, revision) = (earlier, journal.revision?) else { return None };
            for (rest, arrived) in rests.iter() {
                journal.note_areas(Aabb::new(rest, end.point).padded(margin));
                (map.is_as_good_as(rest, end) == arrived).then_some(())?;
            }
            let link = link.map(|link| first_link + u32::from(link)).map(|passage| {
                let (kind, passage) =
                    (revision.old_link(passage).kind, &revision.old.graph.passages[passage as usize]);
                Found { from: draft.from, to: draft.to, kind, passage: Passage::clone(passage) }
            });
            let ending = ending(rests, &link);
            Some((link, ending))
        };
        let classes = [draft.from, draft.to].map(|area| &map.area(area).class);
        let link = journal.run(key_of(&(manoeuvre, draft.kind, draft.clock, classes)), recall, || {
            journal.rests.take();
            let link = self.prove_afresh(draft);
            let ending = ending(journal.rests.take(), &link);
            (link, ending)
        });
        journal.proven.update(|proven| proven + u32::from(link.is_some()));
        link
    }

    /// Where a body that runs off a ledge comes down, as `simulate` finds.
    pub fn fall(
        &mut self,
        takeoff: Place,
        velocity: Vec2,
        simulate: impl FnOnce(&mut Self) -> Option<Fall>,
    ) -> Option<Fall> {
        let Some(journal) = self.journal else { return simulate(self) };
        let kept = |fall: Option<Fall>| (fall, Some(Ending::Fall(fall)));
        let recall = |earlier, _| if let Ending::Fall(fall) = earlier { Some(kept(fall)) } else { None };
        journal.run(key_of(&(takeoff.point, velocity, &self.map.area(takeoff.area).class)), recall, || {
            kept(simulate(self))
        })
    }

    /// A quick test of a flight, which errs on the side of yes: `at` gives the origin at each share of it.
    pub fn may_fly(&self, parts: u32, at: impl Fn(f32) -> Vec3) -> bool {
        let points: SmallVec<[Vec3; 8]> = (0..=parts).map(|part| at(part as f32 / parts as f32)).collect();
        let Some(journal) = self.journal else { return self.is_clear_through(&points) };
        let (mut key, hull) = (Key::default(), self.map.physique().standing);
        for point in &points {
            key.add(u64::from(point.x.to_bits()) << 32 | u64::from(point.y.to_bits()));
            key.add(point.z.to_bits().into());
        }
        let parts = || points.windows(2).map(|ends| Aabb::new(ends[0], ends[1]).swept_by(hull));
        journal.flight(
            key.0,
            Aabb::of_points(points.iter().copied()).swept_by(hull),
            |revision| parts().any(|part| revision.solids.touches(part)),
            || self.is_clear_through(&points),
        )
    }
}

/// A hash. Only those of one job are compared, so 64 bits leave no real chance of two being the same.
#[derive(Default)]
struct Key(u64);

impl Key {
    fn add(&mut self, word: u64) {
        let mixed = (self.0 ^ word).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mixed = (mixed ^ mixed >> 32).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        self.0 = mixed ^ mixed >> 29;
    }
}

impl postcard::ser_flavors::Flavor for Key {
    type Output = u64;

    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.try_extend(&[byte])
    }

    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        bytes
            .chunks(7)
            .for_each(|chunk| self.add(chunk.iter().fold(1, |word, &byte| word << 8 | u64::from(byte))));
        Ok(())
    }

    fn finalize(self) -> postcard::Result<u64> {
        Ok(self.0)
    }
}

fn key_of(value: &impl Serialize) -> u64 {
    postcard::serialize_with_flavor(value, Key::default()).expect("hashing cannot fail")
}
