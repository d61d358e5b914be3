//! Costs are whole numbers of ticks. They are kept in floats, which vector code is quicker with.

use glam::Vec3;

pub(crate) const TICKS_A_SECOND: f32 = 10_000.0;
/// Below this, the sum of two costs is exact. It is also what rounds a float to a whole number when added.
pub(crate) const EXACT_TICKS: f32 = (1 << 23) as f32;
/// A grain is two to this many ticks: about the time of a step of one unit. Landmarks count in grains, so they lose
/// nothing to rounding along a way.
pub(super) const GRAIN_SHIFT: u32 = 5;
pub(crate) const GRAIN_TICKS: f32 = (1 << GRAIN_SHIFT) as f32;

#[inline]
pub(crate) fn ticks(seconds: f32) -> f32 {
    seconds * TICKS_A_SECOND + EXACT_TICKS - EXACT_TICKS
}

/// The cost of going straight across an area: whole grains, and one tick so that costs rise along every way.
#[inline]
pub(crate) fn ticks_across([x, y, z]: [f32; 3], toll: f32) -> f32 {
    const TO_GRAINS: f32 = EXACT_TICKS * GRAIN_TICKS;
    (x * x + y * y + z * z).sqrt() * (toll * TICKS_A_SECOND) + TO_GRAINS - TO_GRAINS + 1.0
}

#[inline]
pub(crate) fn ticks_between(a: Vec3, b: Vec3, toll: f32) -> f32 {
    ticks_across((a - b).to_array(), toll)
}
