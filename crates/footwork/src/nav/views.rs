//! Areas and links as users see them: opaque ids, and descriptions in the game's own coordinates.

use std::ops::Range;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Map, Nav, Way};
use crate::level::MoverId;
use crate::travel::LinkKind;

/// Names an area of one [`Nav`], and of those [recompiled](Nav::recompile) from it while the areas nearby stay the same.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct AreaId(Scoped);

/// Names a link of one [`Nav`], and of those [recompiled](Nav::recompile) from it while the links nearby stay the same.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct LinkId(Scoped);

/// An index within one generation of one tile, so that it can outlive an edit elsewhere.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
struct Scoped {
    tile: [i16; 2],
    generation: u32,
    index: u32,
}

/// A convex region where a body's origin may be.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct AreaInfo {
    /// Its place in [`Nav::areas`].
    pub number: usize,
    /// How a body moves in it: `Walk`, `Crouch`, `Swim` or `Fly`.
    pub kind: LinkKind,
    /// A point inside it.
    pub centre: Vec3,
    /// A floor's corners, anticlockwise from above. Empty for a volume.
    pub outline: Vec<Vec3>,
    /// The least corner of its bounds.
    pub min: Vec3,
    /// The greatest corner of its bounds.
    pub max: Vec3,
    /// The lift or platform that it rides on. It is described where that starts.
    pub mover: Option<MoverId>,
    /// Its floor's [material](crate::LevelBuilder::set_material).
    pub material: u32,
}

/// A one-way passage between areas.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct LinkInfo {
    /// Its place in [`Nav::links`].
    pub number: usize,
    /// How it is taken.
    pub kind: LinkKind,
    /// The area that it leaves.
    pub from: AreaId,
    /// The area that it enters.
    pub to: AreaId,
    /// Where it starts.
    pub start: Vec3,
    /// Where it ends.
    pub end: Vec3,
    /// How long it takes. Zero between areas that touch.
    pub seconds: f32,
    /// `false` if it is [taken on trust](Nav::is_proven) from another compiler.
    pub is_proven: bool,
}

impl Map {
    pub fn tile_of(&self, area: u32) -> usize {
        self.graph.tiles.partition_point(|tile| tile.areas.end <= area)
    }

    pub fn tile_at(&self, key: [i16; 2]) -> Option<usize> {
        let tiles = &self.graph.tiles;
        // One number compares with no branch, where two take one.
        let packed = |[x, y]: [i16; 2]| (i64::from(x) << 16) + i64::from(y);
        let found = tiles.binary_search_by_key(&packed(key), |tile| packed(tile.key));
        found.ok().filter(|&tile| !tiles[tile].areas.is_empty())
    }

    /// The links that leave a tile's areas.
    pub fn links_of(&self, tile: usize) -> Range<u32> {
        let areas = &self.graph.tiles[tile].areas;
        self.exits(areas.start).start..self.exits(areas.end - 1).end
    }

    pub fn area_id(&self, area: u32) -> AreaId {
        let tile = &self.graph.tiles[self.tile_of(area)];
        AreaId(Scoped { tile: tile.key, generation: tile.generation, index: area - tile.areas.start })
    }

    pub fn area_index(&self, AreaId(id): AreaId) -> Option<u32> {
        let tile = Some(&self.graph.tiles[self.tile_at(id.tile)?])
            .filter(|tile| tile.generation == id.generation)?;
        tile.areas.clone().nth(id.index as usize)
    }

    pub fn link_id(&self, link: u32) -> LinkId {
        let tile = self.tile_of(self.link(link).from);
        let index = link - self.links_of(tile).start;
        LinkId(Scoped { tile: self.graph.tiles[tile].key, generation: self.link_generation(tile), index })
    }

    pub fn link_index(&self, LinkId(id): LinkId) -> Option<u32> {
        let tile = self.tile_at(id.tile).filter(|&tile| self.link_generation(tile) == id.generation)?;
        self.links_of(tile).nth(id.index as usize)
    }
}

impl Nav {
    /// Every area.
    pub fn areas(&self) -> impl ExactSizeIterator<Item = AreaId> {
        (0..self.0.graph.areas.len() as u32).map(|area| self.0.area_id(area))
    }

    /// Every link.
    pub fn links(&self) -> impl ExactSizeIterator<Item = LinkId> {
        (0..self.0.graph.links.len() as u32).map(|link| self.0.link_id(link))
    }

    /// Describes an area. `None` if it is not of this `Nav`.
    pub fn area(&self, id: AreaId) -> Option<AreaInfo> {
        let (map, frame) = (&*self.0, self.frame());
        let index = map.area_index(id)?;
        let area = map.area(index);
        let corners = if area.class.open { &[] } else { map.corners(area) };
        let (min, max) = frame.box_outward(area.bounds);
        Some(AreaInfo {
            number: index as usize,
            kind: area.class.kind(map.physique()),
            centre: frame.outward(map.centre(index).point),
            outline: corners
                .iter()
                .map(|&corner| frame.outward(corner.extend(area.height_at(corner))))
                .collect(),
            min,
            max,
            material: area.class.material,
            mover: area
                .class
                .deck
                .map(|deck| MoverId(map.setting().level.data.movers[usize::from(deck)].number)),
        })
    }

    /// Describes a link. `None` if it is not of this `Nav`.
    pub fn link(&self, id: LinkId) -> Option<LinkInfo> {
        let map = &*self.0;
        let index = map.link_index(id)?;
        let link = map.link(index);
        let middle = match link.way {
            Way::Edge { left, right } => (left + right) * 0.5,
            Way::Window(window) => window.centre(),
            Way::Passage(_) => Vec3::ZERO,
        };
        let (start, end) = map.crossing(link, middle);
        Some(LinkInfo {
            number: index as usize,
            kind: link.kind,
            from: map.area_id(link.from),
            to: map.area_id(link.to),
            start: self.frame().outward(start),
            end: self.frame().outward(end),
            seconds: map.passage(link).map_or(0.0, |passage| passage.seconds),
            is_proven: self.is_proven(),
        })
    }
}
