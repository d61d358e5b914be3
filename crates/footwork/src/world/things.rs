//! The actors and props of a world, with a grid to find those near a place.

use glam::{Vec3, Vec3A};

use super::grid::Grid;
use super::{Thing, ThingId};
use crate::geometry::{Aabb, Frame, flat};
use crate::prefetch::prefetch;

/// A cell is this many times as wide as the average thing.
const CELL_WIDTHS: f32 = 3.0;
/// Few things have a claim, and they are looked for from far off.
const CLAIM_CELL_WIDTHS: f32 = 12.0;
const MAX_CANDIDATES: usize = 32;

#[derive(Debug, Clone)]
pub(crate) struct Things {
    axes: Frame,
    /// In the order of their ids.
    all: Vec<(ThingId, Thing)>,
    /// The same ids, close together for searching.
    ids: Vec<ThingId>,
    /// So many of them count up from the first with no gap.
    row: u64,
    first_id: u64,
    /// In the library's axes and the game's units.
    grid: Grid,
    /// Those that claim a link.
    claimants: Grid,
}

/// A search for the things that are nearest to a body.
pub(crate) struct Nearest {
    pub hull: Aabb,
    pub except: Option<ThingId>,
    /// At most 16.
    pub count: usize,
    /// Along each axis.
    pub reach: f32,
}

impl Things {
    pub fn new(axes: Frame) -> Self {
        let (all, ids, grid, claimants) = Default::default();
        Self { axes, all, ids, row: 0, first_id: 0, grid, claimants }
    }

    /// `all` must be in the order of their ids.
    pub fn of(axes: Frame, all: Vec<(ThingId, Thing)>) -> Self {
        let mut things = Self { all, ..Self::new(axes) };
        things.regrid();
        things
    }

    pub fn all(&self) -> &[(ThingId, Thing)] {
        &self.all
    }

    pub fn get(&self, id: ThingId) -> Option<&Thing> {
        self.index_of(id).ok().map(|index| &self.all[index].1)
    }

    /// A thing's box, in the coordinates that `frame` leads to.
    pub fn bounds_of(&self, frame: Frame, id: ThingId) -> Option<Aabb> {
        self.index_of(id).ok().map(|index| self.grid.bounds(index).scaled(frame.scale))
    }

    /// The lowest id that is `id` or above.
    pub fn first_from(&self, id: ThingId) -> Option<ThingId> {
        let (Ok(index) | Err(index)) = self.index_of(id);
        self.ids.get(index).copied()
    }

    #[inline]
    fn index_of(&self, id: ThingId) -> Result<usize, usize> {
        // Most games number their things in a row.
        let guess = id.0.wrapping_sub(self.first_id);
        if guess < self.row { Ok(guess as usize) } else { self.ids.binary_search(&id) }
    }

    /// Fetches a thing's box, or all of it, if it can be found without a search.
    #[inline]
    pub fn prefetch(&self, id: ThingId, wholly: bool) {
        let index = id.0.wrapping_sub(self.first_id);
        if index < self.row {
            self.grid.prefetch(index as usize);
            if wholly {
                prefetch(&self.all[index as usize]);
            }
        }
    }

    pub fn set(&mut self, id: ThingId, thing: Thing) {
        match self.index_of(id) {
            Ok(index) => {
                self.all[index].1 = thing;
                self.place(index);
            }
            Err(index) if index == self.all.len() && index < self.grid.capacity() => {
                self.all.push((id, thing));
                self.enter(index);
            }
            Err(index) => {
                self.all.insert(index, (id, thing));
                self.regrid();
            }
        }
    }

    pub fn remove(&mut self, id: ThingId) -> Option<Thing> {
        let (_, thing) = self.all.remove(self.index_of(id).ok()?);
        self.regrid();
        Some(thing)
    }

    /// Takes in the first of `all` that is not yet known.
    fn enter(&mut self, index: usize) {
        let id = self.all[index].0;
        self.ids.push(id);
        self.row += u64::from(self.row == index as u64 && id.0.wrapping_sub(self.first_id) == self.row);
        self.place(index);
    }

    fn place(&mut self, index: usize) {
        let thing = &self.all[index].1;
        let bounds = self.axes.box_inward(thing.position + thing.min, thing.position + thing.max);
        self.grid.place(index, bounds);
        match thing.manners.as_ref().is_some_and(|manners| manners.claim.is_some()) {
            true => self.claimants.place(index, bounds),
            false => self.claimants.remove(index),
        }
    }

    fn regrid(&mut self) {
        let width_of = |thing: &Thing| flat(self.axes.inward(thing.max - thing.min)).abs().max_element();
        let widths: f32 = self.all.iter().map(|entry| width_of(&entry.1)).sum();
        let width = (widths / self.all.len().max(1) as f32).max(1e-3);
        let capacity = self.all.len().next_power_of_two();
        self.grid.reset(width * CELL_WIDTHS, capacity);
        self.claimants.reset(width * CLAIM_CELL_WIDTHS, capacity);
        self.ids.clear();
        (self.row, self.first_id) = (0, self.all.first().map_or(0, |entry| entry.0.0));
        (0..self.all.len()).for_each(|index| self.enter(index));
    }

    /// Visits, in no fixed order, the things that touch `region`. Both are in the coordinates that `frame` leads to.
    pub fn near(&self, frame: Frame, region: Aabb, mut visit: impl FnMut(ThingId, Thing)) {
        self.grid.touching(region.scaled(1.0 / frame.scale), |index, _, _| {
            visit(self.ids[index], self.all[index].1.inward(frame));
        });
    }

    /// The same, for their boxes alone.
    pub fn boxes_near(&self, frame: Frame, region: Aabb, mut visit: impl FnMut(ThingId, Aabb)) {
        self.grid.touching(region.scaled(1.0 / frame.scale), |index, min, max| {
            visit(self.ids[index], Aabb { min: (min * frame.scale).into(), max: (max * frame.scale).into() });
        });
    }

    /// The same, for those that claim a link.
    pub fn claimants_near(&self, frame: Frame, region: Aabb, mut visit: impl FnMut(ThingId, Thing)) {
        self.claimants.touching(region.scaled(1.0 / frame.scale), |index, _, _| {
            visit(self.ids[index], self.all[index].1.inward(frame));
        });
    }

    /// Visits the nearest things in order: by the gap between the boxes, or their middles if they touch, and by id.
    ///
    /// The search starts `radius` wide, and leaves there how wide it should have. That changes no result.
    pub fn nearest(
        &self,
        frame: Frame,
        Nearest { hull, except, count, reach }: Nearest,
        radius: &mut f32,
        mut visit: impl FnMut(ThingId, &Thing),
    ) {
        const APART: u32 = 1 << 31;
        let (hull, reach) = (hull.scaled(1.0 / frame.scale), reach / frame.scale);
        let (own_min, own_max) = (Vec3A::from(hull.min), Vec3A::from(hull.max));
        let own = except.and_then(|id| self.index_of(id).ok()).unwrap_or(usize::MAX);
        // The squares of distances sort as their bits do.
        let (mut keys, mut found) = ([0_u64; MAX_CANDIDATES], 0);
        let mut width = radius.min(reach);
        while found < count {
            let is_last = width >= reach;
            let mut limit =
                if is_last { u64::MAX } else { u64::from((width * width).to_bits() | APART) << 32 };
            found = 0;
            let region = hull.padded(Vec3::splat((width * 1.01).min(reach)));
            self.grid.touching(region, |index, min, max| {
                let gap = (min - own_max).max(own_min - max).max(Vec3A::ZERO).length_squared();
                let offset = (min + max - own_min - own_max).length_squared();
                let order = if gap > 0.0 { gap.to_bits() | APART } else { offset.to_bits() };
                keys[found] = u64::from(order) << 32 | index as u64;
                found += usize::from(keys[found] < limit && index != own);
                if found == MAX_CANDIDATES {
                    (limit, found) = (*keys.select_nth_unstable(count).1, count);
                }
            });
            if is_last {
                break;
            }
            width = (width * 2.0 + reach / 16.0).min(reach);
        }
        keys[..found].iter().for_each(|&key| prefetch(&self.all[key as u32 as usize]));
        keys[..found].sort_unstable();
        let order = (keys[count - 1] >> 32) as u32;
        let farthest = if order & APART == 0 { 0.0 } else { f32::from_bits(order & !APART).sqrt() };
        *radius = if found < count { reach } else { farthest * 1.2 + reach / 32.0 };
        for &key in &keys[..found.min(count)] {
            let (id, thing) = &self.all[key as u32 as usize];
            visit(*id, thing);
        }
    }
}
