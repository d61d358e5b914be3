//! The best ways on that a search has offered to the links into an area. The loops have no branches, and are over
//! arrays of one size, so they become vector code on any machine that has it, and give the same on any that has not.

use glam::Vec3;

use super::search::Next;
use crate::nav::{Block, LANES, ticks_across};

const NEVER: [f32; LANES] = [f32::INFINITY; LANES];

/// For the links of one block.
#[derive(Debug, Clone, Copy)]
#[repr(align(16))]
pub(super) struct Offers {
    costs: [f32; LANES],
    /// The least that getting to each link can cost. It is endless for one that is settled or forbidden.
    least: [f32; LANES],
    nexts: [i32; LANES],
}

impl Offers {
    pub const NONE: Self = Self::new(NEVER);

    pub const fn new(least: [f32; LANES]) -> Self {
        Self { costs: NEVER, least, nexts: [0; LANES] }
    }

    /// Takes a link out of the search, and gives its best offer.
    #[inline]
    pub fn take(&mut self, lane: usize) -> (f32, Next) {
        self.least[lane] = f32::INFINITY;
        (self.costs[lane], Next(self.nexts[lane]))
    }
}

/// Unlike `f32::min`, it is one instruction.
#[inline]
fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline]
fn least_of([a, b, c, d]: [f32; LANES]) -> f32 {
    lesser(lesser(a, c), lesser(b, d))
}

/// Offers a way on that costs `cost` from `spot`, and gives the least key among the links.
#[inline]
pub(super) fn relax(
    all: &mut [Offers],
    blocks: &[Block],
    spot: Vec3,
    toll: f32,
    cost: f32,
    next: Next,
) -> f32 {
    let mut keys = NEVER;
    for (offers, block) in all.iter_mut().zip(blocks) {
        let Offers { mut costs, least, mut nexts } = *offers;
        for lane in 0..LANES {
            let offset = [block.x[lane] - spot.x, block.y[lane] - spot.y, block.z[lane] - spot.z];
            let offered = ticks_across(offset, toll) + block.ticks[lane] + cost;
            let is_better = (offered < costs[lane]) | (offered == costs[lane]) & (next.0 < nexts[lane]);
            nexts[lane] = if is_better { next.0 } else { nexts[lane] };
            costs[lane] = lesser(offered, costs[lane]);
            keys[lane] = lesser(costs[lane] + least[lane], keys[lane]);
        }
        (offers.costs, offers.nexts) = (costs, nexts);
    }
    least_of(keys)
}

/// The place of a link that has `key`, which is the least, and the least key among the others.
#[inline]
pub(super) fn cheapest(all: &[Offers], key: f32) -> (usize, f32) {
    let (mut firsts, mut seconds, mut blocks) = (NEVER, NEVER, [0_u32; LANES]);
    for (block, offers) in (0..).zip(all) {
        for lane in 0..LANES {
            let own = offers.costs[lane] + offers.least[lane];
            seconds[lane] = lesser(if own > firsts[lane] { own } else { firsts[lane] }, seconds[lane]);
            blocks[lane] = if own < firsts[lane] { block } else { blocks[lane] };
            firsts[lane] = lesser(own, firsts[lane]);
        }
    }
    let matches = (0..LANES).fold(0_u32, |matches, lane| matches | u32::from(firsts[lane] == key) << lane);
    let lane = matches.trailing_zeros() as usize % LANES;
    // Writing one lane and reading all would stall the processor.
    let others = std::array::from_fn(|other| if other == lane { seconds[other] } else { firsts[other] });
    (blocks[lane] as usize * LANES + lane, least_of(others))
}
