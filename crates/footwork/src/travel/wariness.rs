//! A box stands in for a rounded body in simulation. This refuses what the box does and the body might not.

use crate::body::{Body, Intent};
use crate::world::Scene;

/// A rounded body keeps its speed and heading over a step this high, as a share of its half width.
const SMOOTH_STEP: f32 = 0.7;
/// A game's jump may be lower than its numbers say by this share of the half width, as one that applies gravity first is.
const JUMP_MARGIN: f32 = 0.25;

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Wariness {
    /// The box is on a floor, but the part that the body stands on is not.
    teeters: bool,
    had_foothold: bool,
}

/// One frame of a trial.
pub(super) struct Played<'a> {
    pub before: &'a Body,
    pub intent: &'a Intent,
    /// A jump is still to come.
    pub runs_up: bool,
}

impl Wariness {
    /// Whether the body would have done what the box just has. It also takes from a jump what the body's would lack.
    pub fn accepts(&mut self, body: &mut Body, played: Played, scene: &mut Scene) -> bool {
        let (physique, before) = (scene.physique(), played.before);
        if body.swims() || before.swims() || body.on_ladder || before.on_ladder || body.riding().is_some() {
            *self = Self::default();
            return true;
        }
        if played.intent.jump && body.velocity.z > 0.0 {
            let lost =
                scene.footing(before).map_or(0.0, |footing| footing.sag) + physique.half_width * JUMP_MARGIN;
            body.velocity.z = (body.velocity.z.powi(2) - 2.0 * physique.gravity * lost).max(0.0).sqrt();
        }
        let footing = if body.on_ground { scene.footing(body) } else { None };
        let was_teetering = std::mem::replace(&mut self.teeters, body.on_ground && footing.is_none());
        // It may roll off a lip, and it may start on one. It may not land on one, nor jump or walk back from one.
        let slips = match self.teeters {
            true => !before.on_ground,
            false => was_teetering && self.had_foothold && (body.on_ground || played.intent.jump),
        };
        self.had_foothold |= footing.is_some();
        let stumbles =
            played.runs_up && footing.is_none_or(|footing| footing.step > physique.half_width * SMOOTH_STEP);
        // Where a box slides down a steep face, a capsule may stick or glance off.
        let slides = !body.on_ground && body.surface.is_some();
        !(slips || stumbles || slides)
    }
}
