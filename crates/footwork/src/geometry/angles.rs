//! Directions as a yaw and a pitch, in radians.

use std::f32::consts::{PI, TAU};

use glam::Vec3;
use serde::{Deserialize, Serialize};

/// A direction. The default is along X.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Angles {
    /// Anticlockwise from X.
    pub yaw: f32,
    /// Above the horizon.
    pub pitch: f32,
}

impl Angles {
    pub fn of(direction: Vec3) -> Self {
        Self {
            yaw: libm::atan2f(direction.y, direction.x),
            pitch: libm::atan2f(direction.z, direction.truncate().length()),
        }
    }

    pub fn level(yaw: f32) -> Self {
        Self { yaw: wrapped(yaw), pitch: 0.0 }
    }

    pub fn direction(self) -> Vec3 {
        let ((y, x), (up, along)) = (libm::sincosf(self.yaw), libm::sincosf(self.pitch));
        Vec3::new(x * along, y * along, up)
    }

    /// The turn from here to `other`, the short way round.
    pub fn turn_to(self, other: Self) -> Self {
        Self { yaw: wrapped(other.yaw - self.yaw), pitch: other.pitch - self.pitch }
    }

    /// It never tips past straight up or down.
    pub fn turned(self, by: Self) -> Self {
        Self { yaw: wrapped(self.yaw + by.yaw), pitch: (self.pitch + by.pitch).clamp(-PI / 2.0, PI / 2.0) }
    }
}

fn wrapped(angle: f32) -> f32 {
    libm::remainderf(angle, TAU)
}
