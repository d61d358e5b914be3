//! The ends of edges that routes bend round, and where a body passes each, clear of walls and drops.
//!
//! That depends on the map alone and is slow to work out, so the latest are kept.

use glam::Vec2;

use crate::geometry::flat;
use crate::nav::{Map, Place, Way};

const KEPT: usize = 4096;

#[derive(Debug, Clone, Copy)]
pub(super) struct Corner {
    pub place: Place,
    pub cleared: Place,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Corners {
    /// Each with its link.
    slots: Vec<Option<(u32, Corner)>>,
}

impl Corner {
    pub fn at(place: Place) -> Self {
        Self { place, cleared: place }
    }

    /// It has no rim beside it, so it is a corner only because of how the floor was cut into areas.
    pub fn is_in_the_open(&self) -> bool {
        self.cleared == self.place
    }
}

impl Corners {
    /// The corner at a spot on a link's edge. `side` tells the edge's two ends apart.
    pub fn get(&mut self, map: &Map, link: u32, side: usize, spot: Vec2) -> Corner {
        let count = KEPT.min((2 * map.graph.links.len()).next_power_of_two());
        self.slots.resize(count, None);
        let slot = &mut self.slots[(2 * link as usize + side) & (count - 1)];
        match *slot {
            Some((known, corner)) if known == link && flat(corner.place.point) == spot => corner,
            _ => {
                let (area, way) = (map.link(link).to, map.link(link).way);
                let height = match way {
                    Way::Edge { left, right } => {
                        let along = flat(right - left);
                        let share = (spot - flat(left)).dot(along) / along.length_squared().max(1e-6);
                        left.z + (right.z - left.z) * share
                    }
                    _ => map.area(area).height_at(spot),
                };
                let place = Place { area, point: spot.extend(height) };
                slot.insert((link, Corner { place, cleared: map.cleared(place) })).1
            }
        }
    }
}
