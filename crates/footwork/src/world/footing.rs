//! Bodies that are not boxes: where the box of one goes, and whether it has the floor that it needs.

use glam::Vec3;

use super::Scene;
use crate::body::{Body, Physique, Sole, Surroundings};
use crate::geometry::flat;

/// A body that comes down faster than this, and that the game has in the air, has missed the floor that its box is on.
const FALLING_SPEED: f32 = 16.0;
/// A game's controller may hold a body this far above its floor, as a share of its half width.
const WIDEST_GAP: f32 = 0.5;
/// A rounded body keeps its speed and heading over a step this high, as a share of its half width.
const SMOOTH_STEP: f32 = 0.7;
/// How far a box is moved sideways to free it, as shares of its half width. A corner of it is 0.41 outside a
/// capsule, and more in a wedge. None is enough to take it through a wall.
const NUDGES: [f32; 7] = [0.0, 0.125, 0.3, 0.5, 0.75, 1.0, 1.35];
const SIDES: [[f32; 2]; 8] =
    [[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0], [1.0, 1.0], [-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0]];

/// How the floor lies under the middle of a body whose box is on it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Footing {
    /// How far under the box it is.
    pub sag: f32,
    /// It is not on the edge of a step that could slow it or turn it aside.
    pub is_smooth: bool,
}

impl Scene<'_> {
    /// `None` if the body has too little floor to stand on.
    pub fn footing(&mut self, body: &Body) -> Option<Footing> {
        let physique = self.physique();
        let mut footing = None;
        for Sole { inset, depth } in physique.soles() {
            let hull = physique.crouching.inset(Vec3::new(inset, inset, 0.0));
            let hit = self.sweep(body.position, body.position - Vec3::Z * depth, hull);
            if hit.is_clear() {
                return None;
            }
            let slope = flat(hit.normal).abs().element_sum() / hit.normal.z.max(physique.min_floor_normal);
            let sag = depth * hit.fraction;
            footing =
                Some(Footing { sag, is_smooth: sag - slope * inset <= physique.half_width * SMOOTH_STEP });
        }
        footing
    }

    /// Whether a rounded body's box is on a floor that the body would roll off.
    pub fn teeters(&mut self, body: &Body) -> bool {
        self.physique().is_rounded() && body.on_ground && !body.swims() && self.footing(body).is_none()
    }

    /// Whether a rounded body that runs on for `seconds` will have no floor under its middle.
    pub fn runs_out_of_floor(&mut self, body: &Body, seconds: f32) -> bool {
        let physique = self.physique();
        physique.is_rounded() && {
            let [_, Sole { inset, depth }] = physique.soles();
            let ahead = body.position + body.velocity.with_z(0.0) * seconds;
            let hull = physique.crouching.inset(Vec3::new(inset, inset, 0.0));
            self.sweep(ahead, ahead - Vec3::Z * depth, hull).is_clear()
        }
    }

    /// Senses for a body that the game has moved. A capsule gets nearer to slopes, steps and slanting walls than its
    /// box can, and most controllers hover a little. So the box is first put in the nearest place where it fits.
    pub fn take_in(&mut self, body: &mut Body) {
        let (physique, given) = (self.physique(), *body);
        body.shift = Vec3::ZERO;
        if !self.setting.box_stands_in() {
            return self.sense(body);
        }
        body.position = self.room_for(body).unwrap_or(body.position);
        self.sense(body);
        if given.on_ground && !body.on_ground {
            let gap = Vec3::Z * physique.half_width * WIDEST_GAP;
            let floor = self.sweep(body.position, body.position - gap, physique.hull(body.crouched));
            if floor.normal.z >= physique.min_floor_normal {
                (body.position, body.velocity.z) = (body.position - gap * floor.fraction, 0.0);
                self.sense(body);
            }
            body.on_ground |= self.setting.movement.is_some();
        } else if !given.on_ground && given.velocity.z < -FALLING_SPEED {
            (body.on_ground, body.surface) = (false, body.surface.filter(|_| !body.on_ground));
        }
        body.shift = body.position - given.position;
    }

    /// Where the box is free, if it is not so already and a little to the side or above will do.
    fn room_for(&mut self, body: &Body) -> Option<Vec3> {
        let (physique, hull) = (self.physique(), self.physique().hull(body.crouched));
        if !self.sweep(body.position, body.position, hull).started_inside {
            return None;
        }
        // Under a low ceiling it has to crouch where it is.
        if !self.sweep(body.position, body.position, physique.crouching).started_inside {
            return None;
        }
        let highest = physique.soles()[1].depth;
        let mut best: Option<Vec3> = None;
        for nudge in NUDGES.map(|share| share * physique.half_width) {
            for [x, y] in SIDES.into_iter().take(if nudge == 0.0 { 1 } else { SIDES.len() }) {
                let aside = Vec3::new(x, y, 0.0) * nudge;
                let limit = best.map_or(f32::MAX, Vec3::length);
                if aside.length() >= limit {
                    break;
                }
                // A lower start is for a low ceiling.
                let lifted = [Physique::SKIN * 2.0, highest * 0.25, highest * 0.5, highest]
                    .into_iter()
                    .find_map(|lift| {
                        let to = body.position + aside;
                        let hit = self.sweep(to + Vec3::Z * lift, to, hull);
                        (!hit.started_inside).then(|| aside.with_z(lift * (1.0 - hit.fraction)))
                    });
                best = lifted.filter(|shift| shift.length() < limit).or(best);
            }
        }
        best.map(|shift| body.position + shift)
    }
}
