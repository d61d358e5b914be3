//! What the debug views show of an agent's mind, in the map's terms.

use glam::Vec3;

use super::Agent;
use crate::geometry::Aabb;

/// A corner this near to an obstacle is there because of it.
const HUGGING: f32 = 16.0;
/// The cosine of the least turn that counts as a swerve.
const SWERVE: f32 = 0.99;

impl Agent {
    /// The origins that its plan keeps out of.
    pub(crate) fn avoided_regions(&self) -> &[Aabb] {
        if self.mind.target.is_some() { &self.mind.journey.obstacles.boxes } else { &[] }
    }

    /// Whether a corner of its way is one that takes it round an obstacle.
    pub(crate) fn is_detour_corner(&self, corner: Vec3) -> bool {
        self.avoided_regions().iter().any(|region| region.padded(Vec3::splat(HUGGING)).contains(corner))
    }

    /// The direction that it steers in to miss someone, if that is not where it wants to go.
    pub(crate) fn swerve(&self) -> Option<Vec3> {
        let (steered, wanted) =
            (self.mind.steered.try_normalize()?, self.mind.traffic.heading.try_normalize()?);
        (!self.mind.flags.done && steered.dot(wanted) < SWERVE).then_some(steered)
    }
}
