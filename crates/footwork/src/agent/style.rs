//! How an agent carries itself: how fast it turns, and whether it can move any way but forward.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::moment::{Desire, Moment};
use super::swerve;
use crate::body::{Physique, Profile};
use crate::geometry::flat;
use crate::travel::{LinkKind, TravelFlags};

/// The yaw speed grows by this many times the error, each second.
const TURN_ACCELERATION: f32 = 60.0;
const SNAP_DEGREES: f32 = 0.1;
/// Turning is worked out in steps no longer than this, so that it is the same at any frame rate.
const TURN_STEP: f32 = 1.0 / 120.0;
const LEAST_LEAN: f32 = 0.02;
const KICK_FORCE: f32 = 4096.0;

/// An agent's settings, in the level's units. Start from [`Style::player`] or [`Style::monster`].
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Style {
    /// The kinds of link that it may use.
    pub travel: TravelFlags,
    /// The share of its top speed that it goes at, between links.
    pub pace: f32,
    /// Degrees a second. Infinite turns at once, and 0 never.
    pub turn_rate: f32,
    /// It can move any way, whichever way it faces. Else it walks only along its facing.
    pub strafes: bool,
    /// It weaves from side to side along its route, where there is room.
    pub zigzags: bool,
    /// It goes round actors and props, and takes turns with other agents.
    pub avoids: bool,
    /// On the ground its intent gives a velocity instead of a wish, and it stops nearer to its goal.
    pub velocity_driven: bool,
    /// With an enemy, it is [`blocked`](crate::MoveFlags::blocked) once it has neither left this radius nor attacked
    /// for three quarters of a second.
    pub blocked_radius: Option<f32>,
    /// The speed that it gives a prop by walking into it.
    pub kick_force: f32,
    /// How far above its enemy's eyes a flyer hovers.
    pub hover_height: f32,
    /// How wide it sees, in degrees.
    pub field_of_view: f32,
}

impl Style {
    /// It uses every kind of link, turns at once and strafes.
    pub fn player(profile: &Profile) -> Self {
        Self {
            travel: TravelFlags::ALL,
            pace: 1.0,
            turn_rate: f32::INFINITY,
            strafes: true,
            zigzags: false,
            avoids: true,
            velocity_driven: false,
            blocked_radius: None,
            kick_force: KICK_FORCE / Physique::scale_for(profile),
            hover_height: 0.0,
            field_of_view: 360.0,
        }
    }

    /// It only walks or flies, turns 360° a second, and moves along its facing, as Doom 3's monsters do.
    pub fn monster(profile: &Profile) -> Self {
        let travel = TravelFlags::NONE.with(LinkKind::Walk).with(LinkKind::Fly);
        Self { travel, turn_rate: 360.0, strafes: false, ..Self::player(profile) }
    }

    /// Each number within its range.
    pub(super) fn sane(self) -> Self {
        let within = |value: f32, least: f32, most: f32, usual: f32| {
            if value.is_nan() { usual } else { value.clamp(least, most) }
        };
        Self {
            pace: within(self.pace, 0.05, 1.0, 1.0),
            turn_rate: within(self.turn_rate, 0.0, f32::INFINITY, f32::INFINITY),
            kick_force: within(self.kick_force, 0.0, 1e8, 0.0),
            hover_height: within(self.hover_height, -1e6, 1e6, 0.0),
            field_of_view: within(self.field_of_view, 0.0, 360.0, 360.0),
            ..self
        }
    }
}

/// Which way an agent looks.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) struct Gaze {
    pub facing: Vec3,
    /// Where it would like to look.
    pub wished: Vec3,
    /// Degrees a second.
    yaw_speed: f32,
}

impl Gaze {
    pub fn along(facing: Vec3) -> Self {
        Self { facing, wished: facing, yaw_speed: 0.0 }
    }

    pub fn level(&self) -> Vec2 {
        flat(self.facing).normalize_or(Vec2::X)
    }

    /// Turns towards `wished`, or on towards what it last wished if that is zero.
    pub fn turn(&mut self, wished: Vec3, rate: f32, seconds: f32) {
        self.wished = wished.try_normalize().unwrap_or(self.wished);
        if rate == 0.0 || rate.is_infinite() {
            self.facing = if rate > 0.0 { self.wished } else { self.facing };
            return;
        }
        // Straight up or down there is no yaw to turn from.
        if flat(self.wished).length() < LEAST_LEAN * 0.5 {
            self.wished = (self.level() * LEAST_LEAN).extend(self.wished.z).normalize();
        }
        let level = flat(self.wished).normalize();
        let mut error = libm::atan2f(self.level().perp_dot(level), self.level().dot(level)).to_degrees();
        let steps = (seconds / TURN_STEP).ceil();
        for _ in 0..steps as u32 {
            self.yaw_speed =
                (self.yaw_speed + TURN_ACCELERATION * error * seconds / steps).clamp(-rate, rate);
            let turn = self.yaw_speed * seconds / steps;
            if turn * error.signum() >= error.abs() || error.abs() < SNAP_DEGREES {
                (error, self.yaw_speed) = (0.0, 0.0);
                break;
            }
            error -= turn;
        }
        let (sine, cosine) = libm::sincosf(-error.to_radians());
        self.facing =
            (level.rotate(Vec2::new(cosine, sine)) * flat(self.wished).length()).extend(self.wished.z);
    }

    /// What is left of a desire, for a body that walks only along its facing: it slows to turn, and stops rather
    /// than stray off the floor.
    pub fn forward_part(&self, now: &Moment, desire: Desire) -> Desire {
        let (heading, speed) = flat(desire.velocity).normalize_and_length();
        let (ahead, alignment) = (self.level().extend(0.0), self.level().dot(heading));
        let speed = speed * ((alignment - 0.7) / 0.3).max(0.0).powi(2);
        let reach = (speed * now.stage.seconds.max(0.12)).min(desire.reach);
        let is_safe =
            alignment > 0.999 || now.here.is_none_or(|here| swerve::is_passable(now, here, ahead, reach));
        Desire { velocity: if is_safe { ahead * speed } else { Vec3::ZERO }, ..desire }
    }
}
