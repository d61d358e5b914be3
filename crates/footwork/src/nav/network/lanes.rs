//! The links into each area, side by side in fours, so that the compiler can turn a search's loops into vector code.

use std::ops::Range;

use glam::Vec3;

use super::{Entry, NO_LINK};
use crate::nav::Map;
use crate::travel::TravelFlags;

pub(crate) const LANES: usize = 4;

#[derive(Debug, Default)]
pub(crate) struct Lanes {
    /// One for each area.
    pub gateways: Vec<Gateway>,
    pub blocks: Vec<Block>,
    /// One for each lane of each block.
    pub slots: Vec<Slot>,
}

/// All the links into one area.
#[derive(Debug, Clone)]
pub(crate) struct Gateway {
    pub blocks: Range<u32>,
    /// The end of those blocks that hold a link which the landmarks lead to. Most others come from roofs.
    pub reached_end: u32,
    pub needs: TravelFlags,
    pub is_gated: bool,
}

/// Where some links end, and what each costs. A lane with no link costs without end.
#[derive(Debug, Clone, Copy)]
#[repr(align(16))]
pub(crate) struct Block {
    pub x: [f32; LANES],
    pub y: [f32; LANES],
    pub z: [f32; LANES],
    pub ticks: [f32; LANES],
    pub nodes: [u32; LANES],
    pub needs: [TravelFlags; LANES],
}

/// What a search needs of a link once it takes it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Slot {
    pub start: Vec3,
    pub from: u32,
    pub link: u32,
    /// The slot of the link back, or else this one.
    pub back: u32,
}

impl Slot {
    pub fn link(&self) -> Option<u32> {
        Some(self.link).filter(|&link| link != NO_LINK)
    }
}

impl Lanes {
    pub fn new(map: &Map, is_reached: impl Fn(u32) -> bool) -> Self {
        let (network, areas) = (map.network(), map.graph.areas.len());
        let room = network.exits.len() / LANES + areas;
        let mut lanes = Self {
            gateways: Vec::with_capacity(areas),
            blocks: Vec::with_capacity(room),
            slots: Vec::with_capacity(room * LANES),
        };
        let (mut sorted, mut slot_of) = (Vec::new(), vec![NO_LINK; network.node_count()]);
        for entries in (0..areas as u32).map(|area| network.entries(area)) {
            sorted.clear();
            // Passages come last, so that a search for a body that only walks can stop short of them.
            for is_passage in [false, true] {
                let is_next = |entry: &&Entry| (entry.ticks > 0.0) == is_passage && is_reached(entry.node);
                sorted.extend(entries.iter().filter(is_next));
            }
            let (first, reached) = (lanes.blocks.len() as u32, sorted.len());
            sorted.extend(entries.iter().filter(|entry| reached < entries.len() && !is_reached(entry.node)));
            sorted.chunks(LANES).for_each(|four| lanes.add_block(map, four, &mut slot_of));
            lanes.gateways.push(Gateway {
                blocks: first..lanes.blocks.len() as u32,
                reached_end: first + reached.div_ceil(LANES) as u32,
                needs: entries.iter().fold(TravelFlags::NONE, |needs, entry| needs.and(entry.needs)),
                is_gated: entries.iter().any(|entry| entry.is_gated),
            });
        }
        lanes
    }

    fn add_block(&mut self, map: &Map, entries: &[&Entry], slot_of: &mut [u32]) {
        let zeros = [0.0; LANES];
        let mut block = Block {
            x: zeros,
            y: zeros,
            z: zeros,
            ticks: [f32::INFINITY; LANES],
            nodes: [entries[0].node; LANES],
            needs: [entries[0].needs; LANES],
        };
        for lane in 0..LANES {
            let index = self.slots.len() as u32;
            let mut slot = Slot { start: Vec3::ZERO, from: 0, link: NO_LINK, back: index };
            if let Some(entry) = entries.get(lane) {
                let exit = &map.network().exits[entry.link as usize];
                [block.x[lane], block.y[lane], block.z[lane]] = entry.end.to_array();
                (block.ticks[lane], block.nodes[lane]) = (entry.ticks, entry.node);
                block.needs[lane] = entry.needs;
                (slot.start, slot.from, slot.link) = (exit.start, exit.from, entry.link);
                let back = std::mem::replace(&mut slot_of[entry.node as usize], index);
                if let Some(other) = self.slots.get_mut(back as usize) {
                    (slot.back, other.back) = (back, index);
                }
            }
            self.slots.push(slot);
        }
        self.blocks.push(block);
    }
}
