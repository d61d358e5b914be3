//! A box stands in for a rounded body in simulation. This refuses what the box does and the body might not.

use crate::body::{Body, Intent};
use crate::geometry::flat;
use crate::world::Scene;

/// In overhangs. A step that is met squarely takes 1, or 1.41 if it lies diagonally to the box.
const LONGEST_ASTRIDE: f32 = 1.7;

/// A game's jump may be lower than its numbers say by this share of the half width, as one that applies gravity first is.
const JUMP_MARGIN: f32 = 0.25;

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Wariness {
    /// The box is on a floor, but the part that the body stands on is not.
    teeters: bool,
    /// The speed at which the body would be falling, while its box still teeters.
    head_start: f32,
    had_foothold: bool,
    /// How far it has gone with its box on a step and its middle not.
    astride: Option<f32>,
}

/// One frame of a trial.
pub(super) struct Played<'a> {
    pub before: &'a Body,
    pub intent: &'a Intent,
    /// A jump is still to come.
    pub runs_up: bool,
    /// It also loses what the body's leap would lack.
    pub is_handicapped: bool,
    pub seconds: f32,
}

impl Wariness {
    /// Whether the body would have done what the box just has.
    pub fn accepts(&mut self, body: &mut Body, played: Played, scene: &mut Scene) -> bool {
        let (physique, before) = (scene.physique(), played.before);
        if body.swims() || before.swims() || body.on_ladder || before.on_ladder || body.riding().is_some() {
            *self = Self::default();
            return true;
        }
        if played.is_handicapped && played.intent.jump && body.velocity.z > 0.0 {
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
        let rolls_off = before.on_ground && !body.on_ground && body.velocity.z <= 0.0;
        if played.is_handicapped && rolls_off {
            body.velocity.z -= self.head_start.min((2.0 * physique.gravity * physique.half_width).sqrt());
        }
        self.head_start =
            if self.teeters { self.head_start + physique.gravity * played.seconds } else { 0.0 };
        let stumbles = played.runs_up && footing.is_none_or(|footing| !footing.is_smooth);
        // A capsule that meets a step at a glancing angle slides along it.
        let stride = flat(body.position - before.position).length();
        self.astride = footing
            .filter(|footing| !footing.is_smooth)
            .map(|_| self.astride.map_or(0.0, |gone| gone + stride));
        let glances = self.astride.is_some_and(|gone| gone > physique.overhang() * LONGEST_ASTRIDE);
        // Where a box slides down a steep face, a capsule may stick or glance off.
        let slides = !body.on_ground && body.surface.is_some();
        !(slips || stumbles || glances || slides)
    }
}
