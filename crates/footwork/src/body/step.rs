//! One step of a body's physics. With the `quake3` profile it behaves as OpenArena's player does.

use glam::Vec3;

use super::slide::{Travel, deflected};
use super::state::Surface;
use super::{Body, Depth, Intent, Lock, Physique, Surroundings};
use crate::geometry::flat;
use crate::level::Mask;

/// A floor this close holds the body up.
const GROUND_PROBE: f32 = 0.25;
/// Leaving a floor faster than this is a take-off.
const TAKE_OFF_SPEED: f32 = 10.0;
const HARD_LANDING_SPEED: f32 = 200.0;
const HARD_LANDING_SECONDS: f32 = 0.25;
const SINKING_SPEED: f32 = 60.0;
/// A water jump's forward speed, as a share of its upward one.
const WATER_JUMP_FORWARD: f32 = 4.0 / 7.0;
/// A displacement is taken in pieces no longer than this, so that it meets one stair at a time.
const PACE: f32 = 8.0;
/// The speed at which a pace is slid. Sliding has thresholds that suit a running body.
const PACE_SPEED: f32 = 320.0;
/// Longer displacements are cut short, which bounds the work of a frame.
const LONGEST_DISPLACEMENT: f32 = 8192.0;
const FASTEST_GIVEN_VELOCITY: f32 = 1e5;

/// Finds what the body stands on, swims in or clings to.
pub(crate) fn sense(body: &mut Body, physique: &Physique, around: &mut impl Surroundings) {
    let hull = physique.hull(body.crouched);
    let below = around.sweep(body.position, body.position - Vec3::Z * GROUND_PROBE, hull);
    let takes_off = body.velocity.z > 0.0 && body.velocity.dot(below.normal) > TAKE_OFF_SPEED;
    body.surface = (below.fraction < 1.0 && !below.trapped && !takes_off && !physique.flies).then(|| {
        Surface { normal: below.normal, slick: below.contents.has(Mask::SLICK), mover: below.mover }
    });
    body.on_ground = body.surface.is_some_and(|surface| surface.normal.z >= physique.min_floor_normal);

    let [feet, waist, eyes] = physique.depth_marks(body.crouched);
    let mut liquid_at = |height: f32| around.liquid_at(body.position + Vec3::Z * height);
    body.liquid = liquid_at(feet);
    body.depth = match () {
        () if !body.liquid.has(Mask::LIQUID)
            || body.liquid.has(Mask::FILM) && !body.liquid.has(Mask::WATER) =>
        {
            Depth::Dry
        }
        () if !liquid_at(waist).has(Mask::LIQUID) => Depth::Wading,
        () if !liquid_at(eyes).has(Mask::LIQUID) => Depth::Swimming,
        () => Depth::Submerged,
    };
    body.on_ladder = physique.climb_speed > 0.0 && around.overlaps(hull.shifted(body.position), Mask::LADDER);
}

/// Moves a body whose senses are up to date, and leaves them so.
pub(crate) fn step(
    body: &mut Body,
    intent: &Intent,
    physique: &Physique,
    around: &mut impl Surroundings,
    seconds: f32,
) {
    let was_crouched = body.crouched;
    body.crouched = physique.can_crouch()
        && (intent.crouch
            || was_crouched && around.sweep(body.position, body.position, physique.standing).trapped);
    body.jump_held &= intent.jump;
    body.bumped = None;
    // The slack keeps rounding from adding a frame to a lock.
    body.lock = body.lock.map(|(lock, left)| (lock, left - seconds)).filter(|&(_, left)| left > 1e-4);

    let fall_speed = -body.velocity.z;
    let mut stride = Stride { body, intent, physique, around, seconds };
    stride.advance();

    let was_on_ground = body.on_ground;
    sense(body, physique, around);
    if body.on_ground && body.is_locked(Lock::WaterJump) {
        body.lock = None;
    }
    if physique.thrusts {
        if was_on_ground && !body.on_ground && body.velocity.z <= 0.0 {
            body.velocity.z -= physique.gravity * Physique::LEDGE_HEAD_START;
        }
    } else if body.on_ground && !was_on_ground && fall_speed > HARD_LANDING_SPEED {
        let lock = if body.is_locked(Lock::Stunned) { Lock::Stunned } else { Lock::HardLanding };
        body.lock = Some((lock, HARD_LANDING_SECONDS));
    }
}

/// Shifts a body whose senses are up to date, and leaves them so. Its velocity does not change.
pub(crate) fn displace(body: &mut Body, motion: Vec3, physique: &Physique, around: &mut impl Surroundings) {
    let is_afloat = physique.flies || body.swims();
    let motion = if is_afloat { motion } else { motion.with_z(0.0) };
    let (direction, length) = motion.clamp_length_max(LONGEST_DISPLACEMENT).normalize_and_length();
    if length == 0.0 {
        return;
    }
    let (velocity, hull, paces) = (body.velocity, physique.hull(body.crouched), (length / PACE).ceil());
    let travel = Travel { hull, seconds: length / paces / PACE_SPEED, gravity: 0.0 };
    let hugs_floor = body.on_ground && direction.z == 0.0;
    // Downhill, a pace may end higher above the floor than a step is tall.
    let drop = Vec3::Z * (physique.step_height.max(PACE) + GROUND_PROBE);
    for _ in 0..paces as u32 {
        body.velocity = direction * PACE_SPEED;
        travel.slide_or_step(body, around, physique);
        if hugs_floor {
            let floor = around.sweep(body.position, body.position - drop, hull);
            if floor.normal.z >= physique.min_floor_normal {
                body.position -= drop * floor.fraction;
            }
        }
    }
    body.velocity = velocity;
    sense(body, physique, around);
}

pub(crate) fn velocity_after_friction(body: &Body, physique: &Physique, seconds: f32) -> Vec3 {
    let speed = if body.on_ground { flat(body.velocity).length() } else { body.velocity.length() };
    if speed < 1.0 {
        return Vec3::Z * body.velocity.z;
    }
    let mut braking = speed * physique.water_friction * f32::from(body.depth as u8);
    if physique.flies || (body.has_grip() && !body.swims()) {
        braking += speed.max(physique.stop_speed) * physique.friction;
    }
    body.velocity * ((speed - braking * seconds).max(0.0) / speed)
}

struct Stride<'a, S> {
    body: &'a mut Body,
    intent: &'a Intent,
    physique: &'a Physique,
    around: &'a mut S,
    seconds: f32,
}

impl<S: Surroundings> Stride<'_, S> {
    fn advance(&mut self) {
        let (body, intent) = (&mut *self.body, self.intent);
        if let Some(velocity) = intent.velocity {
            self.move_at(velocity.clamp_length_max(FASTEST_GIVEN_VELOCITY));
        } else if self.physique.flies {
            self.glide(self.physique.run_speed, self.physique.ground_acceleration);
        } else if body.is_locked(Lock::WaterJump) {
            self.leap_from_water();
        } else if body.on_ladder && (!body.on_ground || intent.wish.z > 0.0) {
            self.climb();
        } else if body.swims() {
            self.swim();
        } else if !body.on_ground || self.takes_off() {
            self.fall();
        } else {
            self.walk();
        }
    }

    /// Starts a jump, if the body wants one and can make it.
    fn takes_off(&mut self) -> bool {
        let body = &mut *self.body;
        let jumps = self.intent.jump && !body.jump_held && self.physique.jump_speed > 0.0;
        if jumps {
            (body.jump_held, body.on_ground, body.surface) = (true, false, None);
            body.velocity.z = self.physique.jump_speed;
        }
        jumps
    }

    fn move_at(&mut self, velocity: Vec3) {
        if self.physique.flies || self.body.swims() {
            self.body.velocity = velocity;
            self.move_with_steps(0.0);
        } else if !self.body.on_ground || self.takes_off() {
            self.body.velocity = velocity.with_z(self.body.velocity.z);
            self.drop_freely();
        } else {
            let (start, wanted) = (self.body.position, velocity.with_z(0.0));
            self.body.velocity = wanted;
            displace(self.body, wanted * self.seconds, self.physique, self.around);
            let moved = (self.body.position - start).with_z(0.0);
            if moved.distance(wanted * self.seconds) > Physique::SKIN {
                self.body.velocity = moved / self.seconds;
            }
        }
    }

    fn travel(&self, gravity: f32) -> Travel {
        Travel { hull: self.physique.hull(self.body.crouched), seconds: self.seconds, gravity }
    }

    fn move_with_steps(&mut self, gravity: f32) {
        self.travel(gravity).slide_or_step(self.body, self.around, self.physique);
    }

    /// Applies friction, then tops the speed along `wish` up to the wished speed, but not past `speed_limit`.
    fn accelerate(&mut self, wish: Vec3, rate: f32, speed_limit: f32) {
        if self.physique.eases {
            return self.ease(wish, rate);
        }
        let velocity = velocity_after_friction(self.body, self.physique, self.seconds);
        let (direction, speed) = wish.normalize_and_length();
        let thrusts = self.physique.thrusts && self.body.has_grip() && !self.body.swims();
        let shortfall = if thrusts { f32::MAX } else { speed.min(speed_limit) - velocity.dot(direction) };
        self.body.velocity = velocity + direction * shortfall.clamp(0.0, rate * self.seconds * speed);
    }

    fn ease(&mut self, wish: Vec3, rate: f32) {
        let body = &mut *self.body;
        let is_falling = !(body.has_grip() || body.swims() || self.physique.flies);
        let wish = if is_falling { wish.with_z(body.velocity.z) } else { wish };
        body.velocity = body.velocity.move_towards(wish, rate * self.physique.run_speed * self.seconds);
    }

    /// Turns the velocity along a surface, losing no speed.
    fn follow(&mut self, normal: Vec3) {
        let velocity = self.body.velocity;
        self.body.velocity = deflected(velocity, normal).normalize_or_zero() * velocity.length();
    }

    fn level_wish(&self) -> Vec3 {
        flat(self.intent.wish).clamp_length_max(self.physique.run_speed).extend(0.0)
    }

    fn walk(&mut self) {
        let physique = self.physique;
        let floor = self.body.surface.map_or(Vec3::Z, |surface| surface.normal);
        let (mut wish, hugs_floor) = (self.level_wish(), physique.eases && self.body.has_grip());
        if floor.z < 1.0 && !hugs_floor {
            // Forward and sideways each tilt onto the slope, as a player's keys do.
            let forward = flat(self.intent.facing).normalize_or(glam::Vec2::X);
            let tilted = |axis: Vec3| deflected(axis, floor).normalize_or_zero() * wish.dot(axis);
            wish = tilted(forward.extend(0.0)) + tilted(forward.perp().extend(0.0));
        }
        if self.body.crouched {
            wish = wish.clamp_length_max(physique.crouch_speed);
        } else if self.body.depth == Depth::Wading {
            wish = wish.clamp_length_max(physique.wade_speed());
        }
        if hugs_floor {
            return self.ease_along(floor, wish);
        }
        if self.body.has_grip() {
            self.accelerate(wish, physique.ground_acceleration, f32::INFINITY);
        } else {
            self.accelerate(wish, physique.air_acceleration, f32::INFINITY);
            self.body.velocity.z -= physique.gravity * self.seconds;
        }
        self.follow(floor);
        if flat(self.body.velocity) != glam::Vec2::ZERO {
            self.move_with_steps(0.0);
        }
    }

    /// A body that eases has no vertical speed on the ground, so a ramp does not launch it. It snaps down to the floor.
    fn ease_along(&mut self, floor: Vec3, wish: Vec3) {
        self.body.velocity.z = 0.0;
        self.ease(wish, self.physique.ground_acceleration);
        if self.body.velocity == Vec3::ZERO {
            return;
        }
        self.body.velocity.z = -self.body.velocity.dot(floor) / floor.z;
        self.move_with_steps(0.0);
        self.body.velocity.z = 0.0;
        let (position, snap) = (self.body.position, Vec3::Z * self.physique.step_height * 0.5);
        let below = self.around.sweep(position, position - snap, self.physique.hull(self.body.crouched));
        if below.normal.z >= self.physique.min_floor_normal {
            self.body.position -= snap * below.fraction;
        }
    }

    fn fall(&mut self) {
        self.accelerate(self.level_wish(), self.physique.air_acceleration, self.physique.air_speed_limit);
        self.drop_freely();
    }

    fn drop_freely(&mut self) {
        if let Some(steep) = self.body.surface {
            self.body.velocity = deflected(self.body.velocity, steep.normal);
        }
        self.move_with_steps(self.physique.gravity);
    }

    fn climb(&mut self) {
        self.body.velocity = self.intent.wish.clamp_length_max(self.physique.climb_speed);
        (self.body.surface, self.body.lock) = (None, None);
        self.move_with_steps(0.0);
    }

    fn glide(&mut self, top_speed: f32, rate: f32) {
        let sinks = self.intent.wish == Vec3::ZERO && !self.physique.flies;
        let wish =
            if sinks { Vec3::NEG_Z * SINKING_SPEED } else { self.intent.wish.clamp_length_max(top_speed) };
        self.accelerate(wish, rate, f32::INFINITY);
        if let Some(bed) = self.body.surface.filter(|bed| self.body.velocity.dot(bed.normal) < 0.0) {
            self.follow(bed.normal);
        }
        if self.physique.thrusts {
            // It has no jump, and gets out of water by stepping onto the bank.
            self.move_with_steps(0.0);
        } else {
            self.travel(0.0).slide(self.body, self.around);
        }
    }

    fn swim(&mut self) {
        if self.faces_low_bank() {
            let speed = self.physique.water_jump_speed;
            self.body.velocity = (self.intent.facing * speed * WATER_JUMP_FORWARD).with_z(speed);
            self.body.lock = Some((Lock::WaterJump, 2.0));
            self.leap_from_water();
        } else {
            self.glide(self.physique.swim_speed, self.physique.water_acceleration);
        }
    }

    /// Whether, with its head out of the water, it faces something solid at the waist but not at the chest.
    /// The bank's top may be under water.
    fn faces_low_bank(&mut self) -> bool {
        let physique = self.physique;
        if self.body.depth != Depth::Swimming || self.body.lock.is_some() || physique.water_jump_speed == 0.0
        {
            return false;
        }
        let ahead = flat(self.intent.facing).normalize_or_zero() * physique.half_width * 2.0;
        let waist = self.body.position + ahead.extend((physique.bottom + physique.top) * 0.5);
        self.around.contents_at(waist).has(Mask::SOLID)
            && !self.around.contents_at(waist + Vec3::Z * 16.0).has(physique.solid_mask)
    }

    /// Gravity acts twice over on a water jump.
    fn leap_from_water(&mut self) {
        self.move_with_steps(self.physique.gravity);
        self.body.velocity.z -= self.physique.gravity * self.seconds;
        if self.body.velocity.z < 0.0 {
            self.body.lock = None;
        }
    }
}
