//! The compiled map: areas, links, point location and the file format.

mod clearance;
pub(crate) mod file;
mod graph;
mod grid;
mod import;
mod locate;
mod map;
mod network;
mod open_line;
mod outlines;
mod partition;
mod succession;
mod views;
mod walk_line;

use std::path::Path;
use std::sync::Arc;

use glam::Vec3;

pub(crate) use graph::{Area, Class, Gate, Gates, Graph, Link, Passage, Rim, RimKind, Role, Tile, Way};
pub(crate) use import::Import;
pub(crate) use map::{Map, Place};
pub(crate) use network::{
    Bearing, Block, EXACT_TICKS, GRAIN_TICKS, LANES, Landmarks, Lanes, Network, Opening, Survey,
    TICKS_A_SECOND, ticks_across,
};
pub(crate) use network::{strong_components, ticks, ticks_between};
pub(crate) use partition::Partition;
#[cfg(feature = "aas")]
pub(crate) use partition::{Branch, Fork};
use succession::Lineage;
pub(crate) use succession::is_same_area;
pub use views::{AreaId, AreaInfo, LinkId, LinkInfo};

use crate::body::Profile;
use crate::error::Result;
use crate::files;
use crate::geometry::{Frame, flat};
use crate::level::{Level, Sweep};
use crate::travel::TravelFlags;
use crate::world::Physics;

/// Everywhere that one kind of body can go in one level, and how. It never changes, is cheap to clone, and can be
/// shared between threads. Ask a [`Router`](crate::Router) for routes.
#[derive(Debug, Clone)]
pub struct Nav(pub(crate) Arc<Map>);

/// How far a straight line can be walked or flown.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct StraightPath {
    /// It can be followed all the way.
    pub valid: bool,
    /// Where it ended.
    pub end: Vec3,
    /// The area that it ended in, unless it started in none.
    pub area: Option<AreaId>,
}

impl Nav {
    /// The level that it was compiled from.
    pub fn level(&self) -> &Level {
        self.0.physics.level()
    }

    /// The profile that it was compiled for.
    pub fn profile(&self) -> &Profile {
        self.0.physics.profile()
    }

    /// The physics that its links were proven with.
    pub fn physics(&self) -> &Physics {
        &self.0.physics
    }

    /// Whether footwork proved its links. If not, it was read from another compiler's AAS file: its routes and
    /// times are that file's word, and its level has no solids, so nothing can be simulated, traced or checked in it.
    pub fn is_proven(&self) -> bool {
        self.0.import.is_none()
    }

    /// The bytes of a `.nav` file. They hold the level and the profile too.
    pub fn to_bytes(&self) -> Vec<u8> {
        file::encode(&self.0)
    }

    /// Writes a `.nav` file. An existing file is replaced only by a complete one.
    ///
    /// # Errors
    /// Names the file, and why it cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        files::write_atomically(path.as_ref(), &self.to_bytes())
    }

    /// The area that holds a body whose origin is at `point`; or else the nearest, within twice the body's width
    /// sideways and upward, and twice its height downward.
    pub fn area_at(&self, point: impl Into<Vec3>) -> Option<AreaId> {
        self.0.locate(self.frame().inward(point.into()), |_| true).map(|place| self.0.area_id(place.area))
    }

    /// The point of an area that is nearest to `point`. `None` if the area is not of this `Nav`.
    pub fn push_into_area(&self, area: AreaId, point: impl Into<Vec3>) -> Option<Vec3> {
        let nearest = self.0.nearest_in(self.0.area_index(area)?, self.frame().inward(point.into()));
        Some(self.frame().outward(nearest)).filter(|point| point.is_finite())
    }

    /// Whether a body can walk from `from` straight to `to`, over steps and slopes and through doorways.
    pub fn walk_path_valid(
        &self,
        from: impl Into<Vec3>,
        to: impl Into<Vec3>,
        flags: TravelFlags,
    ) -> StraightPath {
        let (map, frame, from) = (&*self.0, self.frame(), from.into());
        let to = frame.inward(to.into());
        let start = map.locate(frame.inward(from), |_| true).filter(|_| to.is_finite());
        let Some(start) = start else { return StraightPath { valid: false, end: from, area: None } };
        let line = map.walk_line(start, flat(to), |link, _| flags.allows(link.kind));
        let (Ok(end) | Err(end)) = line;
        // The line may have come to a floor over or under the one that was meant.
        let is_meant = || {
            (end.point.z - to.z).abs() <= map.height_slack()
                || map.locate(to, |_| true).is_some_and(|place| place.area == end.area)
        };
        StraightPath {
            valid: line.is_ok() && is_meant(),
            end: frame.outward(end.point),
            area: Some(map.area_id(end.area)),
        }
    }

    /// Whether a body that flies, or one that is swimming, can go from `from` straight to `to`.
    pub fn fly_path_valid(&self, from: impl Into<Vec3>, to: impl Into<Vec3>) -> StraightPath {
        let (map, frame, from) = (&*self.0, self.frame(), from.into());
        let (origin, to) = (frame.inward(from), frame.inward(to.into()));
        let is_open = |area: &Area| area.class.open;
        let start = map.holding(origin, is_open).or_else(|| map.nearest(origin, 8.0, 8.0, is_open));
        let Some(start) = start.filter(|_| to.is_finite()) else {
            return StraightPath { valid: false, end: from, area: None };
        };
        let line = map.open_line(start, to, |_| true);
        let (Ok(end) | Err(end)) = line;
        // Beside a curved wall the areas leave out a little of the space, so the solids have the last word.
        let (physique, sweep) = (map.physique(), Sweep::new(origin, to, map.physique().standing, 0.0));
        let valid = match physique.flies {
            true => !map.setting().level.fixed.blocks(&sweep, physique.solid_mask),
            false => line.is_ok(),
        };
        let end = if valid {
            map.locate(to, is_open).map_or(end, |place| Place { point: to, ..place })
        } else {
            end
        };
        StraightPath { valid, end: frame.outward(end.point), area: Some(map.area_id(end.area)) }
    }

    /// A map with no areas. Its agents have no routes, and feel their way by the level's solids alone.
    ///
    /// # Errors
    /// Names a value of the profile that is out of range.
    pub fn without_areas(level: &Level, profile: &Profile) -> Result<Self> {
        let graph = Graph { roles: vec![Role::Fixed; level.0.data.movers.len()], ..Graph::default() };
        Ok(Self(Arc::new(Map::new(Physics::new(level, profile)?, graph))))
    }

    pub(crate) fn frame(&self) -> Frame {
        self.0.setting().frame
    }
}
