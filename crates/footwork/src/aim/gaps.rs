//! Looks for any clear shot at a target whose centre and corners are covered.
//!
//! A gap between two pieces of cover nearly always crosses the target's outline. The traces on either side of it
//! then stop on different surfaces, so halving the way between such traces finds it, however narrow. Ways between
//! traces that stop on one surface are halved too, but less finely, for slits and windows in it.

use glam::Vec3;
use smallvec::SmallVec;

use super::NoShot;
use super::exposed::Search;
use super::trials::ClearShot;
use super::view::View;

const MOST_TRIES: usize = 96;
/// The ways that are too short to halve, in the box's half widths: across one surface, and between two.
const FINEST_ON_ONE_SURFACE: f32 = 0.2;
const FINEST_BETWEEN_SURFACES: f32 = 0.015;
/// Ways across the inside count as this much of their length.
const INSIDE_WEIGHT: f32 = 0.5;

#[derive(Clone, Copy)]
struct Miss {
    point: Vec3,
    why: NoShot,
}

/// The way between two misses.
#[derive(Clone, Copy)]
struct Span {
    ends: [u8; 2],
    weight: f32,
    /// Its length over the finest that is worth halving.
    promise: f32,
}

struct Gaps<'s, 'a, 'b> {
    search: &'s mut Search<'a, 'b>,
    misses: SmallVec<[Miss; MOST_TRIES]>,
    spans: SmallVec<[Span; 128]>,
}

pub(super) fn find(search: &mut Search, at_centre: NoShot) -> Option<ClearShot> {
    let mut gaps = Gaps { search, misses: SmallVec::new(), spans: SmallVec::new() };
    gaps.misses.push(Miss { point: Vec3::ZERO, why: at_centre });
    gaps.explore().err()
}

impl Gaps<'_, '_, '_> {
    /// Stops early, with `Err`, at a clear shot.
    fn explore(&mut self) -> Result<(), ClearShot> {
        let view = self.search.view;
        let corners = View::corners_of(view.half_size);
        let mut miss_at = [None; 8];
        for edge in view.outline() {
            let mut ends = [0; 2];
            for (end, corner) in ends.iter_mut().zip(edge) {
                *end = match miss_at[corner] {
                    Some(miss) => miss,
                    None => {
                        let miss = self.miss(corners[corner])?;
                        self.join([0, miss], INSIDE_WEIGHT);
                        *miss_at[corner].insert(miss)
                    }
                };
            }
            self.join(ends, 1.0);
        }
        while self.misses.len() < MOST_TRIES
            && let Some(Span { ends: [a, b], weight, .. }) = self.take_most_promising()
        {
            let middle = self.miss(self.at(a).point.midpoint(self.at(b).point))?;
            self.join([a, middle], weight);
            self.join([middle, b], weight);
        }
        Ok(())
    }

    fn at(&self, miss: u8) -> &Miss {
        &self.misses[usize::from(miss)]
    }

    fn miss(&mut self, point: Vec3) -> Result<u8, ClearShot> {
        match self.search.shoot(point) {
            Ok(shot) => Err(shot),
            Err(why) => {
                self.misses.push(Miss { point, why });
                Ok(self.misses.len() as u8 - 1)
            }
        }
    }

    fn join(&mut self, ends: [u8; 2], weight: f32) {
        let (view, [a, b]) = (&self.search.view, ends.map(|end| self.at(end)));
        let alike = are_alike(&a.why, &b.why, view.half_size.length());
        let finest = if alike { FINEST_ON_ONE_SURFACE } else { FINEST_BETWEEN_SURFACES };
        let promise = weight * view.project(a.point).distance(view.project(b.point)) / finest;
        if promise > 1.0 {
            self.spans.push(Span { ends, weight, promise });
        }
    }

    fn take_most_promising(&mut self) -> Option<Span> {
        let by_promise = |&a: &usize, &b: &usize| self.spans[a].promise.total_cmp(&self.spans[b].promise);
        let best = (0..self.spans.len()).max_by(by_promise)?;
        Some(self.spans.swap_remove(best))
    }
}

/// Whether two shots failed on one flat surface, or for one other reason.
fn are_alike(a: &NoShot, b: &NoShot, size: f32) -> bool {
    let (NoShot::Blocked(a), NoShot::Blocked(b)) = (a, b) else { return a == b };
    let off_plane = (a.position - b.position).dot(a.normal).abs();
    a.struck == b.struck && a.normal.distance_squared(b.normal) < 1e-4 && off_plane < size * 0.01
}
