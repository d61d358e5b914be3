//! All of a file but its links: the rooms and the tree, and the ways to find a room.

use std::ops::Range;

use glam::Vec3;

use super::fill::Filling;
use super::rooms::{self, Room, Site};
use super::{extent, tree};
use crate::error::{Result, ensure};
use crate::formats::Bsp;
use crate::nav::{Branch, Map, Partition, Place};

pub(super) struct Plan<'a> {
    pub map: &'a Map,
    pub rooms: Vec<Room>,
    /// For each of the compiler's areas, the rooms that are over it.
    pub over: Vec<Range<u32>>,
    pub tree: Partition,
    /// For each room, whether it has a cell. A sliver may have none.
    pub in_tree: Vec<bool>,
}

impl<'a> Plan<'a> {
    pub fn new(map: &'a Map, bsp: &Bsp) -> Result<Self> {
        let is_kept = extent::in_play(map);
        let (mut rooms, over) = rooms::plan(map, &is_kept, &bsp.do_not_enter()?);
        ensure!(
            rooms.iter().any(|room| matches!(room.site, Site::Floor(_))),
            "has no floor that a player can stand on, near any spawn or item"
        );
        let tree = tree::build(&Filling::new(map, bsp, &is_kept, &rooms), &mut rooms)?;
        let mut in_tree = vec![false; rooms.len()];
        for branch in tree.nodes.iter().flat_map(|fork| [fork.front, fork.back]) {
            if let Branch::Area(room) = branch {
                in_tree[room as usize] = true;
            }
        }
        Ok(Self { map, rooms, over, tree, in_tree })
    }

    /// The room that holds a point, unless that is void.
    pub fn room_at(&self, point: Vec3) -> Option<u32> {
        self.tree
            .cell_at(point)
            .map(|cell| cell.0)
            .filter(|&room| self.rooms[room as usize].site != Site::Void)
    }

    /// The room that a bot takes itself to be in. It looks a little way round if it is in none.
    pub fn room_near(&self, point: Vec3) -> Option<u32> {
        const SIDES: [f32; 3] = [0.0, 1.0, -1.0];
        let ways = SIDES
            .into_iter()
            .flat_map(|z| SIDES.into_iter().flat_map(move |x| SIDES.map(|y| Vec3::new(x, y, z))));
        let reaches = [Vec3::new(2.0, 2.0, 4.0), Vec3::new(8.0, 8.0, 12.0)];
        reaches.into_iter().find_map(|reach| ways.clone().find_map(|way| self.room_at(point + way * reach)))
    }

    pub fn is_carrier(&self, room: u32) -> bool {
        matches!(self.rooms[room as usize].site, Site::Carrier(_))
    }

    pub fn room_at_site(&self, site: Site) -> Option<u32> {
        self.rooms.iter().position(|room| room.site == site).map(|room| room as u32)
    }

    /// The room over a place on a floor.
    pub fn room_over(&self, place: Place) -> Option<u32> {
        let outside = |room: u32| {
            let walls = self.rooms[room as usize].shape.planes().filter(|plane| plane.normal.z == 0.0);
            walls.map(|wall| wall.height_of(place.point)).fold(f32::MIN, f32::max)
        };
        let rooms = self.over[place.area as usize].clone().filter(|&room| self.in_tree[room as usize]);
        rooms.min_by(|&a, &b| outside(a).total_cmp(&outside(b)))
    }

    /// The same for a place that may be in water.
    pub fn room_of(&self, place: Place) -> Option<u32> {
        if !self.map.area(place.area).class.open {
            return self.room_over(place);
        }
        let points =
            [0.0, 3.0, 10.0].map(|depth| self.map.nearest_in(place.area, place.point - Vec3::Z * depth));
        points
            .into_iter()
            .filter_map(|point| self.room_near(point))
            .find(|&room| self.rooms[room as usize].site == Site::Water)
    }
}
