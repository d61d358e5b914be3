//! Steering without a route. The ideas are those of the KAI library for GZDoom.

mod collision;
mod flight;
mod options;
mod pacing;
mod probe;
mod state;
mod step;
mod waypoints;

use glam::Vec3;

pub use collision::Contact;
use options::Limits;
pub use options::SteerOptions;
use probe::Probe;
use state::State;
use step::Step;

use crate::body::{Body, Intent, Physique, Profile};
use crate::error::Result;
use crate::geometry::{Angles, Frame, UpAxis};

const TICS_A_SECOND: f32 = 35.0;
const STEP_SECONDS: f32 = 2.0 / TICS_A_SECOND;
const LONGEST_FRAME: f32 = 1.0;
const FARTHEST_POINT: f32 = 1e9;
const WANDER_DETOUR_FACTOR: f32 = 0.5;

/// Moves one body towards a point, away from one, or at random, with no [`Nav`](crate::Nav) and no route. It bounces
/// off what blocks it, so it suits open ground and simple rooms. It does not promise to arrive.
///
/// It chooses a step every 2/35 of a second, whatever the frame rate. A walker's [`Intent`] holds a displacement,
/// and never leads off a ledge. If the profile flies, it holds a velocity.
///
/// # The collision callback
///
/// It knows the level only through `collision(from, to, half_size)`, which moves the centre of an axis-aligned box
/// and gives the first [`Contact`], if there is one. A half size of zero asks for a line of sight. The callback
/// must leave out the body itself. [`Physics::collision`](crate::Physics::collision) is a ready-made one.
///
/// A time that is not above zero, or a body or point that is not finite, gives an intent to stand still. Frames
/// count for a second at most.
#[derive(Debug, Clone)]
pub struct Steering {
    physique: Physique,
    frame: Frame,
    state: State,
}

#[derive(Debug, Clone, Copy)]
enum Errand {
    Towards(Vec3),
    Away(Vec3),
    Wander,
}

impl Steering {
    /// Steering that faces along X. The same seed and the same calls give the same moves.
    ///
    /// # Errors
    /// Names a value of the profile that is out of range.
    pub fn new(profile: &Profile, up: UpAxis, seed: u64) -> Result<Self> {
        profile.validate().map_err(|error| error.at("profile"))?;
        let scale = Physique::scale_for(profile);
        Ok(Self {
            physique: Physique::new(profile, None, scale),
            frame: Frame { up, scale },
            state: State::new(seed),
        })
    }

    /// Turns it at once, and ends any detour. A direction that is zero or not finite is ignored.
    pub fn face(&mut self, direction: impl Into<Vec3>) {
        if let Some(direction) = self.frame.axes().inward(direction.into()).try_normalize() {
            let angles = Angles::of(direction);
            self.state.facing = angles;
            self.state.heading = if self.physique.flies { angles } else { Angles::level(angles.yaw) };
            (self.state.detour_steps, self.state.step_left) = (0, 0.0);
        }
    }

    /// One frame of heading for `target`, which is where the body's origin is to be. It stops there.
    pub fn move_towards(
        &mut self,
        body: &Body,
        target: impl Into<Vec3>,
        options: &SteerOptions,
        mut collision: impl FnMut(Vec3, Vec3, Vec3) -> Option<Contact>,
        seconds: f32,
    ) -> Intent {
        self.update(body, Errand::Towards(self.frame.inward(target.into())), options, &mut collision, seconds)
    }

    /// One frame of fleeing from a body whose origin is at `threat`.
    pub fn move_away(
        &mut self,
        body: &Body,
        threat: impl Into<Vec3>,
        options: &SteerOptions,
        mut collision: impl FnMut(Vec3, Vec3, Vec3) -> Option<Contact>,
        seconds: f32,
    ) -> Intent {
        self.update(body, Errand::Away(self.frame.inward(threat.into())), options, &mut collision, seconds)
    }

    /// One frame of going from one random place in sight to another. Its detours are half as long.
    pub fn wander(
        &mut self,
        body: &Body,
        options: &SteerOptions,
        mut collision: impl FnMut(Vec3, Vec3, Vec3) -> Option<Contact>,
        seconds: f32,
    ) -> Intent {
        self.update(body, Errand::Wander, options, &mut collision, seconds)
    }

    /// Whether it is held up: its way is blocked, and it has taken no other.
    pub fn is_blocked(&self) -> bool {
        self.state.blocked
    }

    /// The random point that it is heading for, when it zigzags, moves away or wanders.
    pub fn waypoint(&self) -> Option<Vec3> {
        self.state.waypoint.map(|waypoint| self.frame.outward(waypoint.point))
    }

    /// Its state, for a saved game or a rollback. Later releases will read it too.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.state.encode()
    }

    /// Goes on exactly where [`to_bytes`](Self::to_bytes) left off, given the same profile and up axis.
    ///
    /// # Errors
    /// Says that the bytes are damaged or of a later version, or names a value of the profile that is out of range.
    pub fn from_bytes(bytes: &[u8], profile: &Profile, up: UpAxis) -> Result<Self> {
        Ok(Self { state: State::decode(bytes)?, ..Self::new(profile, up, 0)? })
    }

    fn update(
        &mut self,
        body: &Body,
        errand: Errand,
        options: &SteerOptions,
        collision: &mut dyn FnMut(Vec3, Vec3, Vec3) -> Option<Contact>,
        seconds: f32,
    ) -> Intent {
        let (frame, body) = (self.frame, body.inward(self.frame));
        let mut limits = Limits::new(options, frame, self.physique.run_speed);
        let errand = match (options.chase_goal, options.leader, errand) {
            (Some(goal), _, _) | (None, Some(goal), Errand::Wander) => Errand::Towards(frame.inward(goal)),
            (None, None, Errand::Wander) => {
                limits.detour_factor *= WANDER_DETOUR_FACTOR;
                errand
            }
            _ => errand,
        };
        let is_sound = seconds > 0.0 && seconds.is_finite() && body.is_finite() && errand.is_finite();
        if options.dont_move || !is_sound {
            return Intent { facing: self.state.facing.direction(), ..Intent::default() }.outward(frame);
        }
        let mut probe = Probe {
            collision,
            frame,
            physique: &self.physique,
            hull: self.physique.hull(body.crouched),
            stays_on_material: options.stay_on_material,
        };
        let step = Step { state: &mut self.state, probe: &mut probe, options, limits, origin: body.position };
        step.play_frame(&body, errand, seconds.min(LONGEST_FRAME)).outward(frame)
    }
}

impl Errand {
    fn is_finite(self) -> bool {
        match self {
            Self::Towards(point) | Self::Away(point) => point.length() < FARTHEST_POINT,
            Self::Wander => true,
        }
    }
}
