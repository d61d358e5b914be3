use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Physics, ThingId};
use crate::body::Body;
use crate::geometry::{Aabb, Frame};

/// A living actor or a loose prop: a solid box that agents see, avoid, chase and kick.
///
/// It is in the game's own axes and units, so bodies of every size share it.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Thing {
    /// What it is.
    pub kind: ThingKind,
    /// An actor's origin, or a prop's centre.
    pub position: Vec3,
    /// In units a second.
    pub velocity: Vec3,
    /// The least corner of its box, from `position`.
    pub min: Vec3,
    /// The greatest corner of its box, from `position`.
    pub max: Vec3,
    /// The height of its eyes, from `position`.
    pub eye: f32,
    /// Things of one team are allies, except in team 0.
    pub team: u32,
    /// A prop can be kicked if it has a mass.
    pub mass: Option<f32>,
    pub(crate) manners: Option<Manners>,
}

/// What a [`Thing`] is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ThingKind {
    /// A player or a monster.
    Actor,
    /// A crate, a barrel, or the like.
    Prop,
}

/// What an agent that is on its way tells others, so that they can take turns. It is in the game's coordinates.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Manners {
    /// The direction that it wants to go in. Zero while it waits.
    pub heading: Vec3,
    /// The lower gives way to the higher.
    pub rank: u64,
    /// Who holds it up.
    pub pushes: Option<ThingId>,
    pub claim: Option<Claim>,
}

/// A link that an agent is taking, or is about to.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Claim {
    pub from: Vec3,
    pub to: Vec3,
    /// For a pad that throws a body back over the way in: where that flight is above everyone's heads.
    pub backlash: Option<Vec3>,
    pub is_taken: bool,
}

/// Whether a point is finite, and small enough that its square is too.
pub(crate) fn is_somewhere(point: Vec3) -> bool {
    point.abs().cmplt(Vec3::splat(1e9)).all()
}

impl Thing {
    /// An actor with a body of this physics' profile. For one that an agent drives, use
    /// [`Agent::thing`](crate::Agent::thing).
    pub fn actor(physics: &Physics, body: &Body) -> Self {
        let (physique, frame) = (&physics.0.physique, physics.0.frame);
        let (min, max) = frame.box_outward(physique.hull(body.crouched));
        let eye = physique.depth_marks(body.crouched)[2] / frame.scale;
        let still = Self::prop(min, max);
        Self {
            kind: ThingKind::Actor,
            position: body.position,
            velocity: body.velocity,
            min,
            max,
            eye,
            ..still
        }
    }

    /// A prop at rest between two opposite corners, that cannot be kicked.
    pub fn prop(corner: impl Into<Vec3>, opposite: impl Into<Vec3>) -> Self {
        let (corner, opposite) = (corner.into(), opposite.into());
        let (position, half) = (corner.midpoint(opposite), (opposite - corner).abs() * 0.5);
        let kind = ThingKind::Prop;
        Self {
            kind,
            position,
            velocity: Vec3::ZERO,
            min: -half,
            max: half,
            eye: 0.0,
            team: 0,
            mass: None,
            manners: None,
        }
    }

    pub(crate) fn bounds(&self) -> Aabb {
        Aabb::new(self.min, self.max).shifted(self.position)
    }

    pub(crate) fn is_finite(&self) -> bool {
        [self.position, self.velocity, self.min, self.max].into_iter().all(is_somewhere)
            && self.eye.is_finite()
            && self.mass.is_none_or(|mass| mass.is_finite() && mass > 0.0)
    }

    pub(crate) fn inward(&self, frame: Frame) -> Self {
        let hull = frame.box_inward(self.min, self.max);
        Self {
            position: frame.inward(self.position),
            velocity: frame.inward(self.velocity),
            min: hull.min,
            max: hull.max,
            eye: self.eye * frame.scale,
            manners: self.manners.map(|manners| manners.mapped(|v| frame.inward(v))),
            ..*self
        }
    }
}

impl Manners {
    pub fn mapped(self, convert: impl Fn(Vec3) -> Vec3) -> Self {
        let claim = self.claim.map(|claim| Claim {
            from: convert(claim.from),
            to: convert(claim.to),
            backlash: claim.backlash.map(&convert),
            ..claim
        });
        Self { heading: convert(self.heading).normalize_or_zero(), claim, ..self }
    }
}
