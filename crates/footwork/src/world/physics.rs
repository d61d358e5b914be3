use std::sync::Arc;

use glam::Vec3;

use super::{Movement, Scene, World};
use crate::body::{Body, Intent, Physique, Profile};
use crate::error::Result;
use crate::geometry::{Aabb, Frame};
use crate::level::{Indexed, Level};

/// Longer frames are taken in several steps.
pub(crate) const LONGEST_STEP: f32 = 0.066;
const LONGEST_FRAME: f32 = 1.0;

/// Moves bodies of one profile through one level: friction, acceleration, sliding, steps, jumping, swimming and
/// climbing, and the level's pads, teleporters, movers and hazards. Cheap to clone.
#[derive(Debug, Clone)]
pub struct Physics(pub(crate) Arc<Setting>);

/// A level and a profile, both in the library's own units.
#[derive(Debug)]
pub(crate) struct Setting {
    pub level: Arc<Indexed>,
    pub physique: Physique,
    pub frame: Frame,
    /// All that a body could stand on or be caught by.
    pub bounds: Aabb,
    pub given_level: Level,
    pub given_profile: Profile,
    pub movement: Option<Movement>,
}

impl Physics {
    /// # Errors
    /// Names a value of the profile that is out of range, or says that the level is too large for so small a body.
    pub fn new(level: &Level, profile: &Profile) -> Result<Self> {
        Self::with_movement(level, profile, None)
    }

    pub(crate) fn with_movement(
        level: &Level,
        profile: &Profile,
        movement: Option<&Movement>,
    ) -> Result<Self> {
        movement.map_or(Ok(()), Movement::validate)?;
        profile.validate().map_err(|error| error.at("profile"))?;
        let scale = Physique::scale_for(profile);
        let scaled = if scale == 1.0 {
            level.clone()
        } else {
            Level::new(level.0.data.scaled(scale)).map_err(|error| {
                error.at(format_args!(
                    "the level is too large for this body (are their units the same?) at {scale} times"
                ))
            })?
        };
        Ok(Self(Arc::new(Setting {
            bounds: Aabb::of_boxes(scaled.0.mover_reach.iter().copied()).union(scaled.0.fixed.bounds),
            level: scaled.0,
            physique: Physique::new(profile, level.gravity(), scale),
            frame: Frame { up: level.up_axis(), scale },
            given_level: level.clone(),
            given_profile: profile.clone(),
            movement: movement.cloned(),
        })))
    }

    /// Moves a body for one frame, of a second at most. Call it after [`World::advance`]. The world's things are
    /// solid to it, but for those that it already overlaps, such as its own.
    ///
    /// The physics of a map that was compiled with a [`Movement`] moves the body with that.
    ///
    /// It does nothing if the time or the body is not finite, or if the world is another level's.
    pub fn step(&self, body: &mut Body, intent: &Intent, world: &mut World, seconds: f32) {
        let setting = &*self.0;
        if !(seconds > 0.0 && seconds.is_finite() && body.is_finite() && setting.fits(world)) {
            return;
        }
        let mut intent = intent.inward(setting.frame);
        if !intent.is_finite() {
            intent = Intent::default();
        }
        // Normalising a unit vector again would change its last bits, and a step would differ from its proof.
        if !intent.facing.is_normalized() {
            intent.facing = intent.facing.normalize_or(Vec3::X);
        }
        let mut inner = body.inward(setting.frame);
        let hull = setting.physique.hull(inner.crouched).shifted(inner.position);
        let motion = inner.velocity.length().max(intent.velocity.map_or(0.0, glam::Vec3::length))
            + setting.physique.run_speed;
        let travel = motion * seconds.min(LONGEST_FRAME) + intent.displacement.map_or(0.0, Vec3::length);
        let reach =
            travel + Vec3::splat(setting.physique.half_width).with_z(setting.physique.standing.size().z);
        let blockers = world.solids_near(setting.frame, hull, reach);
        let mut scene = Scene::new(setting, &mut world.movers);
        scene.blockers = &blockers;
        scene.play_after_advance(&mut inner, &intent, seconds.min(LONGEST_FRAME));
        *body = inner.outward(setting.frame);
    }

    /// The level, as it was given.
    pub fn level(&self) -> &Level {
        &self.0.given_level
    }

    /// The profile, as it was given.
    pub fn profile(&self) -> &Profile {
        &self.0.given_profile
    }
}

impl Setting {
    /// Whether the box and the profile's physics are known to be only a likeness of the game's body.
    pub fn box_stands_in(&self) -> bool {
        self.physique.is_rounded() || self.movement.is_some() && !self.physique.flies
    }

    pub fn movement_name(&self) -> Option<&str> {
        self.movement.as_ref().map(Movement::name)
    }

    pub fn fits(&self, world: &World) -> bool {
        world.movers.len() == self.level.data.movers.len()
    }
}
