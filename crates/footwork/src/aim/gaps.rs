//! Looks for any clear shot at a target whose centre and corners are covered.
//!
//! A gap between two pieces of cover nearly always crosses the target's outline. The traces on either side of it
//! then stop on different surfaces, so halving the way between such traces finds it, however narrow. Ways between
//! traces that stop on one surface are halved too, but less finely, for slits in it. Last comes a grid, for windows.

use glam::Vec3;
use smallvec::SmallVec;

use super::NoShot;
use super::exposed::Search;
use super::trials::ClearShot;

const MOST_TRIES: usize = 48;
/// The grid's lines, in the target's half widths. It finds any window over a quarter as wide and high as the target.
const GRID: [f32; 4] = [-0.25, 0.25, -0.75, 0.75];
/// The ways that are too short to halve, in the box's half widths: across one surface, and between two.
const FINEST_ON_ONE_SURFACE: f32 = 0.3;
const FINEST_BETWEEN_SURFACES: f32 = 0.015;
/// Ways from the centre to the outline count as this much of their length.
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
    misses: SmallVec<[Miss; 64]>,
    spans: SmallVec<[Span; 64]>,
}

pub(super) fn find(search: &mut Search, at_centre: NoShot) -> Option<ClearShot> {
    let mut gaps = Gaps { search, misses: SmallVec::new(), spans: SmallVec::new() };
    gaps.misses.push(Miss { point: Vec3::ZERO, why: at_centre });
    gaps.explore().err().or_else(|| {
        let view = gaps.search.view;
        let [right, up] = view.across.map(|axis| axis * view.extent(axis));
        let mut grid = GRID.into_iter().flat_map(|x| GRID.map(|y| right * x + up * y));
        grid.find_map(|point| gaps.search.shoot(point).ok())
    })
}

impl Gaps<'_, '_, '_> {
    /// Stops early, with `Err`, at a clear shot.
    fn explore(&mut self) -> Result<(), ClearShot> {
        let view = self.search.view;
        let corners = view.corners();
        let mut miss_at = [None; 8];
        for edge in view.outline() {
            let mut ends = [0; 2];
            for (end, corner) in ends.iter_mut().zip(edge) {
                *end = match miss_at[corner] {
                    Some(miss) => miss,
                    None => {
                        let miss = self.miss(corners[corner])?;
                        if !self.are_alike([0, miss]) {
                            self.join([0, miss], INSIDE_WEIGHT);
                        }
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
        let finest = if self.are_alike(ends) { FINEST_ON_ONE_SURFACE } else { FINEST_BETWEEN_SURFACES };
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

    /// Whether two shots failed on one flat surface, or for one other reason.
    fn are_alike(&self, ends: [u8; 2]) -> bool {
        let [a, b] = ends.map(|end| self.at(end).why);
        let (NoShot::Blocked(a), NoShot::Blocked(b)) = (a, b) else { return a == b };
        let off_plane = (a.position - b.position).dot(a.normal).abs() / self.search.view.half_size.length();
        a.struck == b.struck && a.normal.distance_squared(b.normal) < 1e-4 && off_plane < 0.01
    }
}
