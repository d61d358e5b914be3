//! A grid over the level as seen from above, which says which areas may hold a point.

use glam::{UVec2, Vec2, Vec3};

use super::Area;
use crate::geometry::{Aabb, flat};

/// Cells are sized so that an area is in about this many.
const CELLS_AN_AREA: f64 = 5.0;
/// A cell is this many strips wide, each way.
const STRIPS: u32 = 16;
const MAX_CELLS_ACROSS: f32 = 16_384.0;
/// More than the tolerance of any test that follows, and than rounding.
const MARGIN: f32 = 0.125;

#[derive(Debug)]
pub(super) struct AreaGrid {
    origin: Vec2,
    strips_a_unit: f32,
    last_strip: Vec2,
    cells_across: u32,
    /// Cells' numbers wrap round at a power of two, so that empty space costs no memory.
    wrap: u32,
    firsts: Vec<u32>,
    tenants: Vec<Tenant>,
}

/// An area's box within one cell.
#[derive(Debug, Clone, Copy, Default)]
struct Tenant {
    area: u32,
    /// A bit for each strip that it reaches: along X in the low half, and along Y in the high.
    strips: u32,
    bottom: f32,
    top: f32,
}

impl AreaGrid {
    /// A point may be `slack` over or under an area.
    pub fn new(areas: &[Area], slack: f32) -> Self {
        let margin = Vec3::new(MARGIN, MARGIN, MARGIN + slack);
        let boxes = || areas.iter().map(|area| area.bounds.padded(margin));
        let whole = if areas.is_empty() { Aabb::at(Vec3::ZERO) } else { Aabb::of_boxes(boxes()) };
        let size = flat(whole.size());
        let cell = cell_size(boxes()).max(size.max_element() / MAX_CELLS_ACROSS).max(1.0);
        let strips_a_unit = STRIPS as f32 / cell;
        let last_strip = (size * strips_a_unit).max(Vec2::ZERO);
        let cells = last_strip.as_uvec2() / STRIPS + 1;
        let count = (cells.element_product() as usize).min(areas.len() * 8).next_power_of_two();
        let mut grid = Self {
            origin: flat(whole.min),
            strips_a_unit,
            last_strip,
            cells_across: cells.x,
            wrap: count as u32 - 1,
            firsts: Vec::new(),
            tenants: Vec::new(),
        };
        // Each cell's count is two places on. Summing, and then filling, leave its first where it belongs.
        let mut firsts = vec![0_u32; count + 2];
        boxes().for_each(|bounds| grid.cover(bounds, |cell, _| firsts[cell + 2] += 1));
        (1..firsts.len()).for_each(|cell| firsts[cell] += firsts[cell - 1]);
        let mut tenants = vec![Tenant::default(); firsts[count + 1] as usize];
        for (bounds, area) in boxes().zip(0..) {
            grid.cover(bounds, |cell, strips| {
                tenants[firsts[cell + 1] as usize] =
                    Tenant { area, strips, bottom: bounds.min.z, top: bounds.max.z };
                firsts[cell + 1] += 1;
            });
        }
        (grid.firsts, grid.tenants) = (firsts, tenants);
        grid
    }

    /// Every area that may hold `point`, and seldom another. `None` where there are too many to look through.
    #[inline]
    pub fn candidates(&self, point: Vec3) -> Option<impl Iterator<Item = u32>> {
        let strip = self.strip_at(flat(point));
        let cell = self.number_of(strip / STRIPS);
        let tenants = &self.tenants[self.firsts[cell] as usize..self.firsts[cell + 1] as usize];
        if tenants.len() > u64::BITS as usize {
            return None;
        }
        let wanted = 1 << (strip.x % STRIPS) | 1 << (strip.y % STRIPS + STRIPS);
        // Gathering bits takes no branch, where a branch for each tenant would often be mispredicted.
        let mut chosen = tenants.iter().rev().fold(0_u64, |chosen, tenant| {
            let holds =
                (tenant.strips & wanted == wanted) & (tenant.bottom <= point.z) & (point.z <= tenant.top);
            chosen << 1 | u64::from(holds)
        });
        Some(std::iter::from_fn(move || {
            let tenant = tenants.get(chosen.trailing_zeros() as usize)?;
            chosen &= chosen - 1;
            Some(tenant.area)
        }))
    }

    #[inline]
    fn strip_at(&self, point: Vec2) -> UVec2 {
        ((point - self.origin) * self.strips_a_unit).max(Vec2::ZERO).min(self.last_strip).as_uvec2()
    }

    #[inline]
    fn number_of(&self, cell: UVec2) -> usize {
        ((cell.y * self.cells_across + cell.x) & self.wrap) as usize
    }

    /// Visits each cell that a box reaches, with the strips that it reaches there.
    fn cover(&self, bounds: Aabb, mut visit: impl FnMut(usize, u32)) {
        let (low, high) = (self.strip_at(flat(bounds.min)), self.strip_at(flat(bounds.max)));
        let strips = |cell: u32, low: u32, high: u32| {
            (2 << (high - cell * STRIPS).min(STRIPS - 1)) - (1 << low.saturating_sub(cell * STRIPS))
        };
        for y in low.y / STRIPS..high.y / STRIPS + 1 {
            let rows = strips(y, low.y, high.y) << STRIPS;
            for x in low.x / STRIPS..high.x / STRIPS + 1 {
                visit(self.number_of(UVec2::new(x, y)), rows | strips(x, low.x, high.x));
            }
        }
    }
}

/// A box of `w` by `h` is in `(w / s + 1) (h / s + 1)` cells of size `s` on average. This solves the sum for `s`.
fn cell_size(boxes: impl ExactSizeIterator<Item = Aabb>) -> f32 {
    let extra = (CELLS_AN_AREA - 1.0) * boxes.len().max(1) as f64;
    let (extents, sides) = boxes
        .map(|bounds| flat(bounds.size()).as_dvec2())
        .fold((0.0, 0.0), |(extents, sides), size| (extents + size.x * size.y, sides + size.x + size.y));
    ((sides + (sides * sides + 4.0 * extents * extra).sqrt()) / (2.0 * extra)) as f32
}
