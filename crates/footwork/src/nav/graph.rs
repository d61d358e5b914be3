//! What the compiler makes, as plain data. All points are places of the body's origin.

use std::ops::Range;

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::body::Physique;
use crate::error::{Result, ensure};
use crate::geometry::{Aabb, Plane, flat};
use crate::level::data::LevelData;
use crate::travel::{LinkKind, Manoeuvre, TravelFlags};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Graph {
    pub tiles: Vec<Tile>,
    /// In the order of their tiles.
    pub areas: Vec<Area>,
    pub corners: Vec<Vec2>,
    pub planes: Vec<Plane>,
    /// In the order of the areas that they leave.
    pub links: Vec<Link>,
    pub passages: Vec<Passage>,
    pub rims: Vec<Rim>,
    /// One for each of the level's movers.
    pub roles: Vec<Role>,
}

/// What a mover is to this body.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Role {
    /// A button, or a mover that hardly moves.
    Fixed,
    /// Blocks some floor, or is some, at each end of its travel. An automatic one opens on approach.
    Door { automatic: bool },
    /// Carries a body that stands at `hub`, which is given where the mover starts. One that is called waits
    /// for a switch, not for a rider.
    Deck { hub: Vec3, called: bool },
    /// All that it sweeps is kept out of.
    Hazard,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tile {
    pub key: [i16; 2],
    pub generation: u32,
    pub areas: Range<u32>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Area {
    pub class: Class,
    pub bounds: Aabb,
    /// A ground area's slope along X and Y, and its height at the corner of its bounds. Stairs are within half a
    /// step of it.
    pub floor: Vec3,
    /// A ground area's corners; or the planes that an open area lies in front of, inside its bounds.
    pub shape: Range<u32>,
    /// Seconds of swimming to the nearest air.
    pub to_air: f32,
}

/// What sets areas apart. Areas of different classes never merge.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Class {
    /// A volume to swim or fly in, not a floor.
    pub open: bool,
    pub crouch: bool,
    pub wade: bool,
    pub slime: bool,
    pub material: u32,
    /// The lift or platform that it rides on. It is stored where that mover starts.
    pub deck: Option<u16>,
    pub gates: Gates,
}

pub(crate) type Gates = SmallVec<[Gate; 2]>;

/// A door that must be at one end of its travel.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Gate {
    pub mover: u16,
    pub away: bool,
    /// It is the floor, not an obstacle.
    pub bears: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Link {
    pub from: u32,
    pub to: u32,
    pub kind: LinkKind,
    pub way: Way,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Way {
    /// An edge between floors. Its ends are named as one who crosses sees them.
    Edge {
        left: Vec3,
        right: Vec3,
    },
    /// A box that lies in both open areas.
    Window(Aabb),
    Passage(u32),
}

/// A link that takes more than walking or swimming.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Passage {
    pub manoeuvre: Manoeuvre,
    pub seconds: f32,
    /// What the profile charges on top, for a fall or for slime.
    pub penalty: f32,
    pub needs: TravelFlags,
    pub gates: Gates,
    /// Where its proofs went.
    pub swept: Aabb,
    /// The tag of a link that the game performs.
    pub custom: Option<u32>,
}

/// An edge of the floor that cannot be walked over. The floor is on its left.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Rim {
    pub area: u32,
    pub a: Vec3,
    pub b: Vec3,
    pub kind: RimKind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum RimKind {
    Wall,
    Ledge,
    /// Beyond it is the void, a hazard, a pad or a teleporter.
    Brink,
}

impl Role {
    /// Whether a route has to see to it that the mover is started.
    pub fn is_switched(self) -> bool {
        matches!(self, Self::Door { automatic: false } | Self::Deck { called: true, .. })
    }
}

impl Rim {
    pub fn outward(&self) -> Vec2 {
        -flat(self.b - self.a).perp().normalize_or_zero()
    }
}

impl Class {
    pub fn kind(&self, physique: &Physique) -> LinkKind {
        match (self.open, self.crouch) {
            (true, _) if physique.flies => LinkKind::Fly,
            (true, _) => LinkKind::Swim,
            (false, true) => LinkKind::Crouch,
            (false, false) => LinkKind::Walk,
        }
    }

    pub fn speed(&self, physique: &Physique) -> f32 {
        match self.kind(physique) {
            LinkKind::Swim => physique.swim_speed,
            LinkKind::Crouch => physique.crouch_speed,
            _ if self.wade => physique.wade_speed(),
            _ => physique.run_speed,
        }
    }

    /// The seconds that a route counts for each unit of distance.
    pub fn toll(&self, physique: &Physique) -> f32 {
        (1.0 + if self.slime { physique.slime_cost } else { 0.0 }) / self.speed(physique)
    }
}

impl Area {
    pub fn height_at(&self, point: Vec2) -> f32 {
        flat(self.floor).dot(point - flat(self.bounds.min)) + self.floor.z
    }
}

impl Graph {
    /// Checks the indices and numbers of a graph that was read from a file.
    pub fn validate(&self, level: &LevelData) -> Result<()> {
        let areas = self.areas.len() as u32;
        let is_mover = |mover: u16| usize::from(mover) < level.movers.len();
        let are_doors = |gates: &Gates| {
            gates
                .iter()
                .all(|gate| is_mover(gate.mover) && level.movers[usize::from(gate.mover)].shuttle().is_some())
        };
        let is_box = |bounds: Aabb| bounds.size().is_finite() && !bounds.is_empty();
        let tiled = self.tiles.iter().try_fold(0, |next, Tile { areas, .. }| {
            (areas.start == next && areas.end >= next).then_some(areas.end)
        });
        ensure!(self.roles.len() == level.movers.len(), "its movers are not the level's");
        ensure!(self.tiles.is_sorted_by(|a, b| a.key < b.key), "its tiles are out of order");
        ensure!(tiled == Some(areas), "its tiles do not hold its areas");
        for (index, Area { class, bounds, floor, shape, .. }) in self.areas.iter().enumerate() {
            let (least, count) = if class.open { (0, self.planes.len()) } else { (3, self.corners.len()) };
            let has_shape = shape.start <= shape.end && shape.len() >= least && shape.end as usize <= count;
            let has_movers = class.deck.is_none_or(is_mover) && are_doors(&class.gates);
            ensure!(
                has_shape && has_movers && is_box(*bounds) && floor.is_finite(),
                "area {index} is not valid"
            );
        }
        for (index, link) in self.links.iter().enumerate() {
            let has_way = match link.way {
                Way::Edge { left, right } => (left + right).is_finite(),
                Way::Window(window) => is_box(window),
                Way::Passage(passage) => (passage as usize) < self.passages.len(),
            };
            ensure!(has_way && link.from < areas && link.to < areas, "link {index} is not valid");
        }
        ensure!(self.links.is_sorted_by_key(|link| link.from), "its links are out of order");
        ensure!(self.rims.is_sorted_by_key(|rim| rim.area), "its rims are out of order");
        for (index, Passage { manoeuvre, gates, .. }) in self.passages.iter().enumerate() {
            ensure!(manoeuvre.fits(level) && are_doors(gates), "passage {index} is not valid");
        }
        ensure!(self.corners.iter().all(|corner| corner.is_finite()), "it has a corner that is not finite");
        ensure!(
            self.rims.iter().all(|rim| rim.area < areas && (rim.a + rim.b).is_finite()),
            "it has a rim that is not valid"
        );
        Ok(())
    }
}
