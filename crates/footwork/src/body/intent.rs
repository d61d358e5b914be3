use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::geometry::{Frame, UpAxis};

/// What a body should try to do for one frame. It takes the place of a player's input.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Intent {
    /// The wished direction and speed. It has a vertical part only in water, in flight and on a ladder.
    ///
    /// For a profile that [eases](crate::Profile::eases), it is the velocity to move towards. For any other it is
    /// input for Quake's or Doom's acceleration, and may point well away from where the body should go.
    pub wish: Vec3,
    /// Takes the place of `wish`: the body moves at this velocity, with no friction or acceleration. Unless it
    /// flies or swims, only the horizontal part counts, and it still falls and jumps.
    pub velocity: Option<Vec3>,
    /// A step to take in this frame, on top of any other motion. It slides along walls, goes up and down stairs,
    /// and leaves no momentum. Unless the body flies or swims, only the horizontal part counts.
    pub displacement: Option<Vec3>,
    /// The unit direction to look in.
    pub facing: Vec3,
    /// Hold the jump button.
    pub jump: bool,
    /// Hold the crouch button.
    pub crouch: bool,
    /// Shoot along `facing`.
    pub fire: bool,
    /// Use what is just ahead: press a button, or open a door that opens on approach.
    pub activate: bool,
    /// Give the props the pushes that [`Agent::kicks`](crate::Agent::kicks) lists.
    pub kick: bool,
    /// The tag of a custom link that the game should now perform.
    pub custom_link: Option<u32>,
}

impl Default for Intent {
    /// Stands still, facing along X.
    fn default() -> Self {
        Self {
            wish: Vec3::ZERO,
            velocity: None,
            displacement: None,
            facing: Vec3::X,
            jump: false,
            crouch: false,
            fire: false,
            activate: false,
            kick: false,
            custom_link: None,
        }
    }
}

impl Intent {
    /// The view's turn about the up axis in degrees, anticlockwise from X as seen from above.
    pub fn yaw(&self, up: UpAxis) -> f32 {
        let facing = Frame::unscaled(up).inward(self.facing);
        libm::atan2f(facing.y, facing.x).to_degrees()
    }

    /// The view's angle below the horizon in degrees, as the Quake family measures it.
    pub fn pitch(&self, up: UpAxis) -> f32 {
        let facing = Frame::unscaled(up).inward(self.facing);
        libm::atan2f(0.0 - facing.z, facing.truncate().length()).to_degrees()
    }

    pub(crate) fn inward(self, frame: Frame) -> Self {
        Self { facing: frame.axes().inward(self.facing), ..self.with_motions(|motion| frame.inward(motion)) }
    }

    pub(crate) fn outward(self, frame: Frame) -> Self {
        Self {
            facing: frame.axes().outward(self.facing),
            ..self.with_motions(|motion| frame.outward(motion))
        }
    }

    /// Whether every vector has a finite length.
    pub(crate) fn is_finite(&self) -> bool {
        let vectors = [Some(self.wish), self.velocity, self.displacement, Some(self.facing)];
        vectors.into_iter().flatten().all(|vector| vector.length().is_finite())
    }

    fn with_motions(self, convert: impl Fn(Vec3) -> Vec3) -> Self {
        Self {
            wish: convert(self.wish),
            velocity: self.velocity.map(&convert),
            displacement: self.displacement.map(&convert),
            ..self
        }
    }
}
