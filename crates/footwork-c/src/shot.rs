//! What aim is given, and what it gives.

use std::mem::MaybeUninit;

use footwork::{AimTarget, NoShot, Shot, ShotKind, Struck, ThingId, Vec3, Weapon};

use crate::basics::{NO_THING, fwMoverId, fwThingId, fwVec3, thing_number};
use crate::boundary::{amount, flag};
use crate::result::{Outcome, invalid, require};
use crate::tracer::fwStruck;

/// How a weapon's shots fly. No value may be negative. The default is a ray that arrives at once.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct fwWeapon {
    pub(crate) size: u32,
    /// The speed at the muzzle. INFINITY for a shot that arrives at once.
    speed: f32,
    /// The shot's downward acceleration.
    gravity: f32,
    /// Half the side of the shot's cube.
    radius: f32,
    /// How far from the muzzle it may be aimed. The default is INFINITY.
    range: f32,
    /// The seconds for which a projectile flies. The default is 10.
    lifetime: f32,
    /// An arc may rise by this many times the target's distance. The default is 1.
    height_ratio: f32,
    /// How far the blast reaches. Above 0, it allows splash shots.
    blast_radius: f32,
    /// How far the shooter's body reaches from the muzzle. Blasts are kept this much farther off.
    blast_margin: f32,
}

impl Default for fwWeapon {
    fn default() -> Self {
        let Weapon {
            speed, gravity, radius, range, lifetime, height_ratio, blast_radius, blast_margin, ..
        } = Weapon::hitscan();
        Self { size: 0, speed, gravity, radius, range, lifetime, height_ratio, blast_radius, blast_margin }
    }
}

impl fwWeapon {
    pub(crate) fn get(&self) -> Outcome<Weapon> {
        let limit =
            |value: f32, name: &str| if value == f32::INFINITY { Ok(value) } else { amount(value, name) };
        let mut weapon = Weapon::projectile(limit(self.speed, "fwWeapon.speed")?);
        weapon.gravity = amount(self.gravity, "fwWeapon.gravity")?;
        weapon.radius = amount(self.radius, "fwWeapon.radius")?;
        weapon.range = limit(self.range, "fwWeapon.range")?;
        weapon.lifetime = limit(self.lifetime, "fwWeapon.lifetime")?;
        weapon.height_ratio = limit(self.height_ratio, "fwWeapon.heightRatio")?;
        weapon.blast_radius = amount(self.blast_radius, "fwWeapon.blastRadius")?;
        weapon.blast_margin = amount(self.blast_margin, "fwWeapon.blastMargin")?;
        Ok(weapon)
    }
}

/// What to hit: an axis-aligned box, and how it moves.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct fwTarget {
    pub(crate) size: u32,
    /// A target with gravity is expected to stop at a ledge, and not run off it. The default is true.
    stops_at_ledges: MaybeUninit<bool>,
    centre: fwVec3,
    half_size: fwVec3,
    /// It is expected to keep this, sliding along what it meets.
    velocity: fwVec3,
    /// Above 0 it falls, lands, and follows slopes and steps. At 0 it flies.
    gravity: f32,
    /// The thing that the tracer knows it as. The default is FW_NO_THING.
    thing: fwThingId,
}

impl Default for fwTarget {
    fn default() -> Self {
        let (stops_at_ledges, zero) = (MaybeUninit::new(true), fwVec3::default());
        Self {
            size: 0,
            stops_at_ledges,
            centre: zero,
            half_size: zero,
            velocity: zero,
            gravity: 0.0,
            thing: NO_THING,
        }
    }
}

impl fwTarget {
    pub(crate) fn get(&self) -> Outcome<AimTarget> {
        let half_size = self.half_size.get("fwTarget.halfSize")?;
        require(half_size.min_element() >= 0.0, "fwTarget.halfSize is negative")?;
        let mut target = AimTarget::new(ThingId(self.thing), self.centre.get("fwTarget.centre")?, half_size);
        target.velocity = self.velocity.get("fwTarget.velocity")?;
        target.gravity = amount(self.gravity, "fwTarget.gravity")?;
        target.stops_at_ledges = flag(self.stops_at_ledges, "fwTarget.stopsAtLedges")?;
        Ok(target)
    }
}

/// The kind of shot that is clear, or why none is.
#[repr(u32)]
#[derive(Clone, Copy, Default)]
pub enum fwShotKind {
    /// Clear, in a straight line or by the low arc.
    Direct,
    /// Clear, by the high arc.
    HighArc,
    /// Clear, by bursting on a surface near the target.
    Splash,
    /// Something is in the way.
    Blocked,
    #[default]
    /// The target is too far, too high or too fast.
    OutOfRange,
    /// The arc would rise more than the weapon's `heightRatio` allows.
    TooHigh,
    /// The blast would reach the shooter.
    OwnBlast,
}

/// One frame's aim.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct fwShot {
    pub(crate) size: u32,
    kind: fwShotKind,
    /// There is a clear shot.
    clear: bool,
    /// Fire along `facing` now.
    fire: bool,
    /// The unit direction of the clear shot, or else the best there is.
    direction: fwVec3,
    /// Where the weapon points: `direction`, as well as the skill allows.
    facing: fwVec3,
    /// Until the clear shot lands.
    seconds: f32,
    /// For FW_SHOT_KIND_BLOCKED: where the shot would stop. The next three members say on what.
    blocked_at: fwVec3,
    struck: fwStruck,
    mover: fwMoverId,
    thing: fwThingId,
}

impl fwShot {
    pub(crate) fn new(shot: &Shot) -> Outcome<Self> {
        let (mut position, mut blocker) = (Vec3::ZERO, Struck::Level);
        let kind = match shot.outcome {
            Ok(ShotKind::HighArc) => fwShotKind::HighArc,
            Ok(ShotKind::Splash) => fwShotKind::Splash,
            Ok(_) => fwShotKind::Direct,
            Err(NoShot::Blocked(impact)) => {
                (position, blocker) = (impact.position, impact.struck);
                fwShotKind::Blocked
            }
            Err(NoShot::TooHigh) => fwShotKind::TooHigh,
            Err(NoShot::OwnBlast) => fwShotKind::OwnBlast,
            Err(reason @ NoShot::InvalidInput) => return Err(invalid(reason.to_string())),
            Err(_) => fwShotKind::OutOfRange,
        };
        let (struck, mover) = match blocker {
            Struck::Mover(mover) => (fwStruck::Mover, mover.number()),
            Struck::Ally(_) => (fwStruck::Ally, 0),
            Struck::Thing(_) => (fwStruck::Thing, 0),
            _ => (fwStruck::Level, 0),
        };
        Ok(Self {
            size: 0,
            kind,
            clear: shot.outcome.is_ok(),
            fire: shot.fire,
            direction: shot.direction.into(),
            facing: shot.facing.into(),
            seconds: shot.seconds,
            blocked_at: position.into(),
            struck,
            mover,
            thing: thing_number(blocker.thing()),
        })
    }
}
