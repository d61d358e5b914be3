//! Weapons and shots.

use footwork::{AimMode, AimTarget, LevelTracer, ShotKind, Skill, ThingId};
use pyo3::prelude::*;

use crate::errors::invalid;
use crate::locked::Locked;
use crate::names;
use crate::values::{NOT_NEGATIVE, Point, Real, UP_TO_INFINITY, repr, within};
use crate::world::World;

/// How a weapon's shots fly. With no speed they arrive at once.
///
/// `gravity` pulls the shot down, `radius` is half the side of its cube, `range` limits how far it is aimed, and
/// `lifetime` how many seconds it flies. A `blast_radius` allows splash shots, which are kept `blast_margin` farther
/// from the muzzle. An arc may rise by `height_ratio` times the distance.
#[pyclass(frozen, module = "footwork")]
pub struct Weapon(pub footwork::Weapon);

#[pymethods]
impl Weapon {
    #[new]
    #[pyo3(signature = (speed=None, *, gravity=0.0, radius=0.0, range=None, lifetime=10.0, blast_radius=0.0, blast_margin=0.0, height_ratio=1.0))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords in Python")]
    fn new(
        speed: Option<f32>,
        gravity: f32,
        radius: f32,
        range: Option<f32>,
        lifetime: f32,
        blast_radius: f32,
        blast_margin: f32,
        height_ratio: f32,
    ) -> PyResult<Self> {
        let mut weapon = footwork::Weapon::hitscan();
        weapon.speed = within("speed", speed.unwrap_or(weapon.speed), UP_TO_INFINITY)?;
        weapon.gravity = within("gravity", gravity, NOT_NEGATIVE)?;
        weapon.radius = within("radius", radius, NOT_NEGATIVE)?;
        weapon.range = within("range", range.unwrap_or(weapon.range), UP_TO_INFINITY)?;
        weapon.lifetime = within("lifetime", lifetime, 0.0..=600.0)?;
        weapon.blast_radius = within("blast_radius", blast_radius, NOT_NEGATIVE)?;
        weapon.blast_margin = within("blast_margin", blast_margin, NOT_NEGATIVE)?;
        weapon.height_ratio = within("height_ratio", height_ratio, UP_TO_INFINITY)?;
        Ok(Self(weapon))
    }

    fn __repr__(&self) -> String {
        let footwork::Weapon { speed, gravity, radius, blast_radius, .. } = self.0;
        format!("<Weapon speed={speed} gravity={gravity} radius={radius} blast_radius={blast_radius}>")
    }
}

/// One shooter's aim. Call `aim` each frame, point the weapon along the shot's `facing`, and fire when it says to.
///
/// It is perfect unless it has an `error` in degrees, a `reaction_time` in seconds, or a `turn_speed` in degrees a
/// second. The mode "exposed" aims at the middle of what shows; "elfbot" is the routine of SkinSki's ELFBot.
#[pyclass(frozen, module = "footwork")]
pub struct Aimer(Locked<footwork::Aimer>);

#[pymethods]
impl Aimer {
    #[new]
    #[pyo3(signature = (*, seed=0, mode="exposed", error=0.0, reaction_time=0.0, turn_speed=None, facing=None))]
    fn new(
        seed: u64,
        mode: &str,
        error: f32,
        reaction_time: f32,
        turn_speed: Option<f32>,
        facing: Option<Point>,
    ) -> PyResult<Self> {
        let (mut aimer, mut skill) = (footwork::Aimer::new(seed), Skill::default());
        skill.error = within("error", error, 0.0..=180.0)?;
        skill.reaction_time = within("reaction_time", reaction_time, NOT_NEGATIVE)?;
        skill.turn_speed = within("turn_speed", turn_speed.unwrap_or(skill.turn_speed), UP_TO_INFINITY)?;
        aimer.set_skill(skill);
        aimer.set_mode(names::choose(
            "mode",
            mode,
            &[("exposed", AimMode::Exposed), ("elfbot", AimMode::Elfbot)],
        )?);
        facing.into_iter().for_each(|facing| aimer.set_facing(facing.0));
        Ok(Self(Locked::new(aimer)))
    }

    /// Aims for one frame at the thing whose id is `target`. The level, its movers and the world's things stop shots.
    ///
    /// `shooter` is the id of the shooter's own thing, whose team is spared. With a `target_gravity`, the target is
    /// expected to fall and to follow the floor.
    #[pyo3(signature = (world, weapon, muzzle, target, seconds=0.0, *, shooter=None, target_gravity=0.0))]
    #[expect(clippy::too_many_arguments, reason = "some are keywords in Python")]
    fn aim(
        &self,
        py: Python,
        world: &World,
        weapon: &Weapon,
        muzzle: Point,
        target: u64,
        seconds: f32,
        shooter: Option<u64>,
        target_gravity: f32,
    ) -> PyResult<Shot> {
        let seconds = within("seconds", seconds, NOT_NEGATIVE)?;
        let gravity = within("target_gravity", target_gravity, NOT_NEGATIVE)?;
        let mut aimer = self.0.lock(py);
        world.with_level(py, |world, level| {
            let thing = world
                .thing(ThingId(target))
                .ok_or_else(|| invalid(format!("the world has no thing {target}")))?;
            let (centre, half_size) =
                (thing.position + thing.min.midpoint(thing.max), (thing.max - thing.min) / 2.0);
            let mut target = AimTarget::new(ThingId(target), centre, half_size);
            (target.velocity, target.gravity) = (thing.velocity, gravity);
            let tracer = LevelTracer::new(level, &[]).with_things(world);
            let tracer = shooter.map(ThingId).into_iter().fold(tracer, LevelTracer::with_shooter);
            Ok(Shot(aimer.aim(&tracer, &weapon.0, muzzle.0, &target, seconds)))
        })
    }

    /// Makes the next target a new one to react to. Call it on losing sight of one.
    fn forget_target(&self, py: Python) {
        self.0.lock(py).forget_target();
    }

    fn __repr__(&self) -> &'static str {
        "<Aimer>"
    }
}

/// One frame's aim.
#[pyclass(frozen, module = "footwork")]
pub struct Shot(footwork::Shot);

#[pymethods]
impl Shot {
    /// Whether there is a clear shot.
    #[getter]
    fn clear(&self) -> bool {
        self.0.outcome.is_ok()
    }

    /// How a clear shot gets there: "direct", "high_arc" or "splash".
    #[getter]
    fn kind(&self) -> Option<&'static str> {
        self.0.outcome.ok().map(|kind| match kind {
            ShotKind::HighArc => "high_arc",
            ShotKind::Splash => "splash",
            _ => "direct",
        })
    }

    /// Why there is no clear shot, as a phrase.
    #[getter]
    fn reason(&self) -> Option<String> {
        self.0.outcome.err().map(|why| why.to_string())
    }

    /// The unit direction of the clear shot, or else the best that there is.
    #[getter]
    fn direction(&self) -> Point {
        Point(self.0.direction)
    }

    /// The seconds until the clear shot lands.
    #[getter]
    fn seconds(&self) -> Real {
        Real(self.0.seconds)
    }

    /// Where the weapon points: `direction`, as well as the shooter's skill allows.
    #[getter]
    fn facing(&self) -> Point {
        Point(self.0.facing)
    }

    /// Whether to fire along `facing` now.
    #[getter]
    fn fire(&self) -> bool {
        self.0.fire
    }

    fn __repr__(this: &Bound<Self>) -> PyResult<String> {
        repr(this, &[if this.get().clear() { "kind" } else { "reason" }, "direction", "fire"])
    }
}
