//! Traces shots through a level, its movers and a list of boxes.

use glam::Vec3;

use super::view::line_through_box;
use super::{Impact, ShotSweep, ShotTracer, Struck};
use crate::geometry::UpAxis;
use crate::level::mover::Motion;
use crate::level::{Hit, Level, Mask, MoverId, Sweep};
use crate::world::{ThingId, World};

/// An actor or prop, as shots meet it: an axis-aligned box.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Hitbox {
    /// The thing that it belongs to.
    pub id: ThingId,
    /// Its middle.
    pub centre: Vec3,
    /// Half its size.
    pub half_size: Vec3,
    /// It is taken to keep this velocity while a shot flies.
    pub velocity: Vec3,
    /// Whether the shooter must not hurt it.
    pub ally: bool,
}

impl Hitbox {
    /// A box that stands still and is no ally.
    pub fn new(id: ThingId, centre: impl Into<Vec3>, half_size: impl Into<Vec3>) -> Self {
        Self { id, centre: centre.into(), half_size: half_size.into(), velocity: Vec3::ZERO, ally: false }
    }

    fn trace(&self, sweep: &ShotSweep) -> Option<Impact> {
        let [early, late] = sweep.seconds.map(|seconds| self.centre + self.velocity * seconds);
        let (from, reach) = (sweep.from - early, self.half_size + sweep.half_size);
        let along = sweep.to - late - from;
        let crossing = line_through_box(from, along, reach)?;
        if crossing.enter > 1.0 || crossing.leave <= 0.0 {
            return None;
        }
        let facing = -Vec3::AXES[crossing.axis] * along[crossing.axis].signum();
        let normal = if crossing.enter < 0.0 { Vec3::ZERO } else { facing };
        let struck = if self.ally { Struck::Ally(self.id) } else { Struck::Thing(self.id) };
        Some(sweep.stopped(crossing.enter, normal, struck))
    }
}

/// A [`ShotTracer`] over a level's solids and a list of boxes. It only borrows them, so make one for each call.
#[derive(Debug, Clone, Copy)]
pub struct LevelTracer<'a> {
    level: &'a Level,
    hitboxes: &'a [Hitbox],
    world: Option<&'a World>,
    meets_things: bool,
    shooter: Option<ThingId>,
}

impl<'a> LevelTracer<'a> {
    /// Movers are left out until [`with_world`](Self::with_world) says where they are.
    pub fn new(level: &'a Level, hitboxes: &'a [Hitbox]) -> Self {
        Self { level, hitboxes, world: None, meets_things: false, shooter: None }
    }

    /// Lets the level's movers stop shots, where `world` has them now.
    #[must_use]
    pub fn with_world(self, world: &'a World) -> Self {
        Self { world: Some(world), ..self }
    }

    /// As [`with_world`](Self::with_world), and the world's things stop shots too. Those of the shooter's team are
    /// allies.
    #[must_use]
    pub fn with_things(self, world: &'a World) -> Self {
        Self { meets_things: true, ..self.with_world(world) }
    }

    /// Lets shots pass through the shooter's own box.
    #[must_use]
    pub fn with_shooter(self, shooter: ThingId) -> Self {
        Self { shooter: Some(shooter), ..self }
    }

    fn world_hitboxes(&self) -> impl Iterator<Item = Hitbox> {
        let world = self.world.filter(|_| self.meets_things);
        let team = world.and_then(|world| world.thing(self.shooter?)).map_or(0, |shooter| shooter.team);
        world.into_iter().flat_map(World::things).map(move |(id, thing)| Hitbox {
            velocity: thing.velocity,
            ally: team != 0 && thing.team == team,
            ..Hitbox::new(id, thing.bounds().centre(), thing.bounds().size() * 0.5)
        })
    }

    fn trace_level(&self, sweep: &ShotSweep) -> Option<Impact> {
        let (level, frame) = (&*self.level.0, self.level.frame());
        let hull = frame.box_inward(-sweep.half_size, sweep.half_size);
        let inner = Sweep::new(frame.inward(sweep.from), frame.inward(sweep.to), hull, 0.0);
        let impact = |hit: Hit, struck| match hit {
            _ if hit.is_clear() => None,
            _ if hit.started_inside => Some(sweep.stopped(0.0, Vec3::ZERO, struck)),
            _ => Some(sweep.stopped(hit.fraction, frame.outward(hit.normal), struck)),
        };
        let fixed = impact(level.fixed.sweep(&inner, Mask::SOLID), Struck::Level);
        let Some(world) = self.world else { return fixed };
        let movers = level.data.movers.iter().enumerate().filter(|&(index, mover)| {
            level.mover_reach[index].overlaps(inner.bounds()) && !matches!(mover.motion, Motion::Spin { .. })
        });
        earliest(fixed.into_iter().chain(movers.filter_map(|(index, mover)| {
            let id = MoverId(mover.number);
            let shifted = inner.shifted(-frame.inward(world.offset(id)?));
            impact(level.mover_solids[index].sweep(&shifted, Mask::SOLID), Struck::Mover(id))
        })))
    }
}

impl ShotTracer for LevelTracer<'_> {
    fn up_axis(&self) -> UpAxis {
        self.level.up_axis()
    }

    /// A sweep or a box that is not finite hits nothing.
    fn trace(&self, sweep: &ShotSweep) -> Option<Impact> {
        if !(sweep.from + sweep.to + sweep.half_size).is_finite() {
            return None;
        }
        let in_play = |hitbox: &Hitbox| ![self.shooter, sweep.ignored].contains(&Some(hitbox.id));
        let hitboxes = self.hitboxes.iter().copied().chain(self.world_hitboxes());
        let things = hitboxes.filter(in_play).filter_map(|hitbox| hitbox.trace(sweep));
        earliest(self.trace_level(sweep).into_iter().chain(things))
    }
}

fn earliest(impacts: impl Iterator<Item = Impact>) -> Option<Impact> {
    impacts.min_by(|a, b| a.fraction.total_cmp(&b.fraction))
}
