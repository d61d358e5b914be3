//! One frame of a body's life: it moves, sets off what it touches, and is carried or pushed by movers.

use glam::Vec3;

use super::{LONGEST_STEP, Movement, Scene, mover_state};
use crate::body::{self, Body, Depth, Intent, Physique, Surroundings};
use crate::geometry::Aabb;
use crate::level::Mask;

use crate::level::mover::Motion;

/// Health lost a second, for each third of the body that is under.
const LAVA_DAMAGE: f32 = 43.0;
const SLIME_DAMAGE: f32 = 14.0;
/// Each second without breath hurts this much more than the last.
const DROWNING_DAMAGE: f32 = 2.0;
const CRUSHING_DAMAGE: f32 = 1e4;
/// A body this far below the level, and still falling, is lost.
const VOID_DEPTH: f32 = 256.0;
pub(crate) const SHOT_RANGE: f32 = 8192.0;
/// What befell a body in one frame.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Events {
    /// The pad or teleporter that took it.
    pub carried_by: Option<u32>,
    /// It met something that routes keep out of. Slime and lack of air are not counted.
    pub harmed: bool,
}

impl Scene<'_> {
    /// Plays a frame of a world that holds one body, whose senses are up to date.
    pub fn play(
        &mut self,
        movement: Option<&Movement>,
        body: &mut Body,
        intent: &Intent,
        seconds: f32,
    ) -> Events {
        mover_state::advance_all(self.movers, &self.setting.level.data.movers, seconds);
        self.lagging = true;
        self.live(movement, body, intent, seconds)
    }

    /// Plays one body's part of a frame in which the movers have already advanced.
    pub(super) fn play_after_advance(&mut self, body: &mut Body, intent: &Intent, seconds: f32) {
        self.lagging = true;
        if self.setting.movement.is_some() {
            self.take_in(body);
        } else {
            self.free(body);
            self.sense(body);
        }
        let movement = self.movement_for(body, seconds);
        self.live(movement, body, intent, seconds);
        body.position -= std::mem::take(&mut body.shift);
    }

    /// Moves a body that was put a little way into the level's solids to the nearest place outside them.
    fn free(&self, body: &mut Body) {
        let (solids, physique) = (&self.setting.level.fixed, self.physique());
        let hull = physique.crouching.shifted(body.position);
        let is_free = |offset: &Vec3| !solids.any_overlaps(hull.shifted(*offset), physique.solid_mask);
        if body.velocity != Vec3::ZERO
            || !solids.any_overlaps(hull.inset(Vec3::splat(0.01)), physique.solid_mask)
        {
            return;
        }
        let sides = [0.0, 1.0, -1.0];
        let ways = sides
            .into_iter()
            .flat_map(|x| sides.into_iter().flat_map(move |y| sides.map(|z| Vec3::new(x, y, z))));
        let depths = [0.25, 0.5, 1.0].map(|share| Physique::DEEPEST_OVERLAP * share + Physique::SKIN);
        let mut offsets = depths.into_iter().flat_map(|depth| ways.clone().map(move |way| way * depth));
        body.position += offsets.find(is_free).unwrap_or_default();
    }

    fn live(
        &mut self,
        movement: Option<&Movement>,
        body: &mut Body,
        intent: &Intent,
        seconds: f32,
    ) -> Events {
        let (start, mut events) = (body.position, Events::default());
        match movement {
            Some(movement) => events.harmed = !self.move_by(movement, body, intent, seconds),
            None => self.move_by_profile(body, intent, seconds),
        }
        if intent.activate {
            self.use_what_is_ahead(body, intent.facing);
        }
        self.touch_movers(body, intent);
        self.touch_triggers(body, start, seconds, &mut events);
        self.ride_movers(body, seconds, &mut events);
        self.suffer(body, seconds, &mut events);
        events
    }

    fn move_by_profile(&mut self, body: &mut Body, intent: &Intent, seconds: f32) {
        body.shift = Vec3::ZERO;
        let mut left = seconds;
        while left > 0.0 {
            body::step(body, intent, self.physique(), self, left.min(LONGEST_STEP));
            left -= LONGEST_STEP;
        }
        if let Some(displacement) = intent.displacement {
            body::displace(body, displacement, self.physique(), self);
        }
    }

    pub(super) fn box_of(&self, body: &Body) -> Aabb {
        self.physique().hull(body.crouched).shifted(body.position)
    }

    pub fn eye_of(&self, body: &Body) -> Vec3 {
        body.position + Vec3::Z * self.physique().depth_marks(body.crouched)[2]
    }

    pub fn first_mover_in_sight(&self, eye: Vec3, direction: Vec3) -> Option<u16> {
        self.trace(eye, eye + direction * SHOT_RANGE, Aabb::at(Vec3::ZERO), Mask::SOLID).mover
    }

    fn ride_movers(&mut self, body: &mut Body, seconds: f32, events: &mut Events) {
        self.lagging = false;
        self.gather(self.box_of(body));
        let (level, hull) = (&self.setting.level, self.physique().hull(body.crouched));
        let mut anything_moved = false;
        for mover in self.near_movers.clone() {
            let (index, motion) = (usize::from(mover), self.motion(mover));
            if let Motion::Spin { reach } = motion
                && reach.overlaps(self.box_of(body))
            {
                (body.health, events.harmed) = (body.health - LAVA_DAMAGE * seconds, true);
            }
            let state = self.movers[index];
            if state.clock == state.earlier_clock || !self.is_solid(mover) {
                continue;
            }
            anything_moved = true;
            let offset = motion.offset_at(state.clock);
            let in_the_way = level.mover_solids[index]
                .any_overlaps(self.box_of(body).shifted(-offset), self.physique().solid_mask);
            if !in_the_way && body.riding() != Some(mover) {
                continue;
            }
            let pushed = body.position + offset - motion.offset_at(state.earlier_clock);
            // Rounding can leave a body that was in exact contact just inside the mover.
            let away = if body.riding() == Some(mover) {
                Vec3::Z
            } else {
                (pushed - body.position).normalize_or_zero()
            };
            let mut places = [pushed, pushed + away * Physique::SKIN].into_iter();
            if let Some(free) = places.find(|&place| !self.sweep(place, place, hull).started_inside) {
                body.position = free;
            } else if in_the_way {
                let crushes = level.data.movers[index].crushes;
                self.movers[index].block(crushes);
                events.harmed = true;
                body.health -= if crushes { CRUSHING_DAMAGE * seconds } else { 0.0 };
            }
        }
        if anything_moved {
            self.sense(body);
        }
    }

    fn suffer(&mut self, body: &mut Body, seconds: f32, events: &mut Events) {
        let thirds_under = f32::from(body.depth as u8);
        if body.liquid.has(Mask::LAVA) {
            (body.health, events.harmed) = (body.health - LAVA_DAMAGE * thirds_under * seconds, true);
        } else if body.liquid.has(Mask::SLIME) {
            body.health -= (SLIME_DAMAGE * thirds_under + body.liquid.film_damage()) * seconds;
            events.harmed |= body.swims();
        }
        body.seconds_submerged =
            if body.depth == Depth::Submerged { body.seconds_submerged + seconds } else { 0.0 };
        let overdue = body.seconds_submerged - self.physique().breath;
        if overdue > 0.0 {
            body.health -= DROWNING_DAMAGE * (overdue + 1.0) * seconds;
        }
        if body.position.z < self.setting.bounds.min.z - VOID_DEPTH
            && body.velocity.z < 0.0
            && !self.physique().flies
        {
            (body.health, events.harmed) = (body.health.min(0.0), true);
        }
    }
}
