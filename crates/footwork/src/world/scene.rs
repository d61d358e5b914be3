//! Collision for one body, in a level with its movers.

use glam::Vec3;
use smallvec::SmallVec;

use super::{MoverState, Phase, Setting};
use crate::body::{Body, Physique, Surroundings, sense};
use crate::geometry::{Aabb, Trail};
use crate::level::mover::Motion;
use crate::level::{Hit, Mask, Sweep};

/// How far around a query the solids are gathered. One walk of the tree then serves several steps.
const NEIGHBOURHOOD: Vec3 = Vec3::new(40.0, 40.0, 28.0);
/// The most that a neighbourhood is stretched.
const LOOK_AHEAD: f32 = 96.0;
/// Longer sweeps walk the tree themselves.
const LONGEST_LOCAL_SWEEP: f32 = 128.0;

/// With more solids near, as on a fine mesh, the tree is quicker than the list.
const MOST_LISTED: usize = 96;

pub(crate) struct Scene<'a> {
    pub setting: &'a Setting,
    pub movers: &'a mut [MoverState],
    /// Boxes that are solid too, to the body but not to traces.
    pub blockers: &'a [Aabb],
    /// It is told of every region whose solids are looked at.
    pub trail: Option<&'a Trail>,
    /// Whether movers are taken as they were before their last advance.
    pub(super) lagging: bool,
    gathered: Aabb,
    solids: SmallVec<[u32; 128]>,
    volumes: SmallVec<[u32; 32]>,
    pub(super) near_movers: SmallVec<[u16; 16]>,
}

impl<'a> Scene<'a> {
    pub fn new(setting: &'a Setting, movers: &'a mut [MoverState]) -> Self {
        let (solids, volumes, near_movers) = Default::default();
        Self {
            setting,
            movers,
            blockers: &[],
            trail: None,
            lagging: false,
            gathered: Aabb::EMPTY,
            solids,
            volumes,
            near_movers,
        }
    }

    pub fn physique(&self) -> &'a Physique {
        &self.setting.physique
    }

    pub fn sense(&mut self, body: &mut Body) {
        sense(body, self.physique(), self);
    }

    pub fn offset(&self, mover: u16) -> Vec3 {
        let state = &self.movers[usize::from(mover)];
        self.motion(mover).offset_at(if self.lagging { state.earlier_clock } else { state.clock })
    }

    /// How far a mover is from where it starts, which is where the areas on top of it are.
    pub fn displacement(&self, mover: Option<u16>) -> Vec3 {
        mover.map_or(Vec3::ZERO, |mover| self.offset(mover) - self.motion(mover).offset_at(0.0))
    }

    pub fn motion(&self, mover: u16) -> &'a Motion {
        &self.setting.level.data.movers[usize::from(mover)].motion
    }

    pub(super) fn is_solid(&self, mover: u16) -> bool {
        self.movers[usize::from(mover)].phase != Phase::Absent
            && !matches!(self.motion(mover), Motion::Spin { .. })
    }

    #[inline]
    pub(super) fn gather(&mut self, region: Aabb) {
        if let Some(trail) = self.trail {
            trail.add(region);
        }
        if !self.gathered.encloses(region) {
            self.gather_afresh(self.ahead_of(region));
        }
    }

    /// A body that has left one neighbourhood will likely go on the same way, so the next reaches farther that way.
    fn ahead_of(&self, region: Aabb) -> Aabb {
        let around = region.padded(NEIGHBOURHOOD);
        if !self.gathered.overlaps(region) || self.solids.len() > MOST_LISTED / 3 {
            return around;
        }
        let drift = (region.centre() - self.gathered.centre()).clamp_length_max(LOOK_AHEAD);
        around.union(around.shifted(drift))
    }

    fn gather_afresh(&mut self, region: Aabb) {
        let (level, solid_mask) = (&self.setting.level, self.physique().solid_mask);
        self.gathered = region;
        self.solids.clear();
        self.volumes.clear();
        level.fixed.near(region, |solid, entry| {
            if entry.contents.has(solid_mask) {
                self.solids.push(solid);
            }
            if entry.contents.has(Mask::LIQUID | Mask::LADDER | Mask::TRIGGER) {
                self.volumes.push(solid);
            }
        });
        self.near_movers.clear();
        let reaches = level.mover_reach.iter().zip(0..);
        self.near_movers.extend(reaches.filter(|(reach, _)| reach.overlaps(region)).map(|(_, mover)| mover));
    }

    /// Moves a box through all that has some of `mask`, over any distance.
    pub fn trace(&self, from: Vec3, to: Vec3, hull: Aabb, mask: Mask) -> Hit {
        let is_ray = hull.min == hull.max;
        let sweep = Sweep::new(from, to, hull, if is_ray { 0.0 } else { Physique::SKIN });
        if let Some(trail) = self.trail {
            trail.add(sweep.bounds());
        }
        let mut hit = self.setting.level.fixed.sweep(&sweep, mask);
        self.sweep_movers(0..self.movers.len() as u16, &sweep, mask, &mut hit);
        hit
    }

    fn sweep_movers(&self, movers: impl Iterator<Item = u16>, sweep: &Sweep, mask: Mask, hit: &mut Hit) {
        let level = &self.setting.level;
        for mover in movers {
            if level.mover_reach[usize::from(mover)].overlaps(sweep.bounds()) && self.is_solid(mover) {
                hit.merge(
                    level.mover_solids[usize::from(mover)].sweep(&sweep.shifted(-self.offset(mover)), mask),
                    mover,
                );
            }
        }
    }

    /// The triggers that `region` overlaps, in the level's order.
    pub fn triggers_in(&mut self, region: Aabb) -> SmallVec<[u32; 4]> {
        self.gather(region);
        let fixed = &self.setting.level.fixed;
        let mut triggers = SmallVec::new();
        for &volume in &self.volumes {
            let entry = fixed.entry(volume);
            if entry.contents.has(Mask::TRIGGER)
                && fixed.overlaps(volume, region)
                && !triggers.contains(&entry.trigger)
            {
                triggers.push(entry.trigger);
            }
        }
        triggers.sort_unstable();
        triggers
    }

    fn contents_among(&self, solids: &[u32], point: Vec3, mask: Mask) -> Mask {
        let fixed = &self.setting.level.fixed;
        let holding = solids
            .iter()
            .filter(|&&solid| fixed.entry(solid).contents.has(mask) && fixed.holds(solid, point));
        holding.fold(Mask::NONE, |all, &solid| all | fixed.entry(solid).contents)
    }
}

impl Surroundings for Scene<'_> {
    fn sweep(&mut self, from: Vec3, to: Vec3, hull: Aabb) -> Hit {
        let mask = self.physique().solid_mask;
        let sweep = Sweep::new(from, to, hull, Physique::SKIN);
        let mut hit;
        if (to - from).abs().max_element() > LONGEST_LOCAL_SWEEP {
            hit = self.trace(from, to, hull, mask);
        } else {
            self.gather(sweep.bounds());
            let fixed = &self.setting.level.fixed;
            hit = match self.solids.len() > MOST_LISTED {
                true => fixed.sweep(&sweep, mask),
                false => fixed.sweep_among(&self.solids, &sweep),
            };
            self.sweep_movers(self.near_movers.iter().copied(), &sweep, mask, &mut hit);
        }
        self.blockers.iter().for_each(|&blocker| sweep.against_box(blocker, &mut hit));
        hit
    }

    fn liquid_at(&mut self, point: Vec3) -> Mask {
        self.gather(Aabb::at(point));
        self.contents_among(&self.volumes, point, Mask::LIQUID)
    }

    fn contents_at(&mut self, point: Vec3) -> Mask {
        self.liquid_at(point) | self.contents_among(&self.solids, point, self.physique().solid_mask)
    }

    fn overlaps(&mut self, region: Aabb, mask: Mask) -> bool {
        self.gather(region);
        let fixed = &self.setting.level.fixed;
        self.volumes
            .iter()
            .any(|&volume| fixed.entry(volume).contents.has(mask) && fixed.overlaps(volume, region))
    }
}
