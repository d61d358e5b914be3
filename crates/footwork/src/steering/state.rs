//! All that steering remembers between frames, and its saved form.
//!
//! Saves store these types as they are laid out here, so a change needs a new version and a migration.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::STEP_SECONDS;
use crate::error::{Error, Result, ensure};
use crate::geometry::Angles;
use crate::random::Random;

const MAGIC: &[u8; 8] = b"FOOTSTEE";
const FORMAT_VERSION: u32 = 1;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct State {
    pub(super) random: Random,
    pub(super) heading: Angles,
    pub(super) facing: Angles,
    /// Seconds until the next step is chosen.
    pub(super) step_left: f32,
    /// How it moves during this step.
    pub(super) velocity: Vec3,
    /// The velocity that a flyer was last given. What the body has instead shows what pushed or stopped it.
    pub(super) given_velocity: Vec3,
    /// Where a walker was in the last frame, and how far it was told to go.
    pub(super) last_move: Option<(Vec3, f32)>,
    /// For how long a walker has not gone where it was told.
    pub(super) stalled_seconds: f32,
    pub(super) detour_steps: u32,
    /// The steps for which a body that holds its heading may turn.
    pub(super) turning_steps: u32,
    /// Whether the last bounce was to the left.
    pub(super) bounced_left: bool,
    /// The steps for which it tries that side first.
    pub(super) side_steps: u32,
    pub(super) blocked: bool,
    /// It spent the last step in using what blocks it.
    pub(super) used: bool,
    pub(super) waypoint: Option<Waypoint>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Waypoint {
    pub purpose: Purpose,
    pub point: Vec3,
    pub steps_left: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Purpose {
    Zigzag,
    Flee,
    Wander,
}

impl State {
    pub fn new(seed: u64) -> Self {
        Self {
            random: Random::new(seed),
            heading: Angles::default(),
            facing: Angles::default(),
            step_left: 0.0,
            velocity: Vec3::ZERO,
            given_velocity: Vec3::ZERO,
            last_move: None,
            stalled_seconds: 0.0,
            detour_steps: 0,
            turning_steps: 0,
            bounced_left: false,
            side_steps: 0,
            blocked: false,
            used: false,
            waypoint: None,
        }
    }

    /// The magic, the version, a CRC-32 of the rest, and the fields as postcard encodes them.
    pub fn encode(&self) -> Vec<u8> {
        let fields = postcard::to_stdvec(self).expect("plain data always encodes");
        [&MAGIC[..], &FORMAT_VERSION.to_le_bytes(), &crc32fast::hash(&fields).to_le_bytes(), &fields].concat()
    }

    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let rest = bytes.strip_prefix(MAGIC).ok_or_else(|| Error::new("is not a saved steering state"))?;
        let truncated = || Error::new("is truncated: it ends inside its header");
        let (version, rest) = rest.split_first_chunk().ok_or_else(truncated)?;
        let (checksum, fields) = rest.split_first_chunk().ok_or_else(truncated)?;
        let version = u32::from_le_bytes(*version);
        ensure!(
            version == FORMAT_VERSION,
            "is a version {version} steering state, and this footwork reads version {FORMAT_VERSION}"
        );
        ensure!(
            crc32fast::hash(fields) == u32::from_le_bytes(*checksum),
            "is corrupt: its checksum does not match"
        );
        let state: Self = postcard::from_bytes(fields).map_err(|error| Error::new(error).at("is corrupt"))?;
        ensure!(state.is_sound(), "is corrupt: a number is out of range");
        Ok(state)
    }

    fn is_sound(&self) -> bool {
        let places = [self.last_move.map(|(place, _)| place), self.waypoint.map(|waypoint| waypoint.point)];
        let directions = [self.heading, self.facing].map(Angles::direction);
        let mut vectors =
            places.into_iter().flatten().chain(directions).chain([self.velocity, self.given_velocity]);
        vectors.all(|vector| vector.length().is_finite())
            && (0.0..=STEP_SECONDS).contains(&self.step_left)
            && self.stalled_seconds >= 0.0
    }
}
