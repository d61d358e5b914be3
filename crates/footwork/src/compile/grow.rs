//! Grows what is in a region by the body's box, so that the body becomes a point.

use glam::{DVec3, Vec3};
use smallvec::SmallVec;

use crate::body::Physique;
use crate::geometry::{Aabb, Plane, polygon};
use crate::level::data::Effect;
use crate::level::mover::Motion;
use crate::level::{Mask, SolidSet, Tripwire};
use crate::nav::{Gate, Role};
use crate::world::Setting;

/// Floors end this far short of a hazard, a pad or a teleporter.
const HAZARD_MARGIN: f32 = 2.0;
/// And this far in front of a line that teleports.
const TRIPWIRE_MARGIN: f32 = 3.0;
/// Nothing that is farther than this from a body bears on it.
pub(super) const MARGIN: f32 = HAZARD_MARGIN * 2.0;
/// Each solid's top is raised by a different share of this, so that of two level ones just one is the floor.
const TIE_BREAK: f64 = 0.004;

/// The points `p` with `normal · p < distance`.
#[derive(Debug, Clone, Copy)]
pub(super) struct Half {
    pub normal: DVec3,
    pub distance: f64,
}

/// A convex set of origins, and what it means for a body to be there.
#[derive(Debug, Clone)]
pub(super) struct Volume {
    pub bounds: Aabb,
    /// The six sides of its box, then its slanted ones.
    pub halves: SmallVec<[Half; 10]>,
    pub meaning: Meaning,
    /// Its top is a floor.
    pub bears: bool,
    pub material: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Meaning {
    Solid,
    KeepOut,
    Deep,
    /// A door is here at one end of its travel, so the gate names the other.
    Door(Gate),
    Crouch,
    Wade,
    Slime,
    /// Slime that does not slow.
    Film,
}

struct Grower<'a> {
    physique: &'a Physique,
    region: Aabb,
    volumes: Vec<Volume>,
}

/// All that bears on origins within `region`, decks aside.
pub(super) fn volumes_in(setting: &Setting, roles: &[Role], region: Aabb) -> Vec<Volume> {
    let (level, physique) = (&setting.level, &setting.physique);
    let mut grower = Grower { physique, region, volumes: Vec::new() };
    let mut near = Vec::new();
    level.fixed.near(grower.reach(), |solid, _| near.push(solid));
    near.sort_unstable();
    for solid in near {
        let entry = level.fixed.entry(solid);
        if entry.contents.has(physique.solid_mask) {
            grower.add_solid(&level.fixed, solid, Vec3::ZERO, !entry.contents.has(Mask::OUTSIDE));
        } else if entry.contents.has(Mask::LIQUID) {
            grower.add_liquid(&level.fixed, solid);
        } else if entry.contents.has(Mask::TRIGGER)
            && !matches!(level.data.triggers[entry.trigger as usize].effect, Effect::Switch(_))
        {
            let hull = physique.standing.padded(Vec3::new(HAZARD_MARGIN, HAZARD_MARGIN, 0.0));
            match level.data.tripwire(entry.trigger) {
                Some(wire) => grower.add_tripwire(wire, entry.bounds, hull),
                None => {
                    _ = grower.add(entry.bounds, level.fixed.planes(solid), hull, Meaning::KeepOut, false)
                }
            }
        }
    }
    for (mover, &role) in (0..).zip(roles) {
        if level.mover_reach[usize::from(mover)].overlaps(grower.reach()) {
            grower.add_mover(setting, mover, role);
        }
    }
    grower.volumes
}

/// A deck's own solids, where it starts.
pub(super) fn volumes_of_deck(setting: &Setting, deck: usize, region: Aabb) -> Vec<Volume> {
    let mut grower = Grower { physique: &setting.physique, region, volumes: Vec::new() };
    let (solids, start) =
        (&setting.level.mover_solids[deck], setting.level.data.movers[deck].motion.offset_at(0.0));
    for solid in solids_of(solids, grower.physique) {
        grower.add_solid(solids, solid, start, true);
    }
    grower.volumes
}

fn solids_of<'a>(solids: &'a SolidSet, physique: &'a Physique) -> impl Iterator<Item = u32> + 'a {
    (0..solids.entries().len() as u32).filter(|&solid| solids.entry(solid).contents.has(physique.solid_mask))
}

/// Whether a mover is a level slab, of any outline, that goes straight up and down. Its box may hold much floor
/// that it never comes near.
fn is_upright_shaft(solids: &SolidSet, stops: &[Vec3]) -> bool {
    let heights = |solid: u32| (solids.entry(solid).bounds.min.z, solids.entry(solid).bounds.max.z);
    stops.iter().all(|stop| stop.truncate() == stops[0].truncate())
        && (0..solids.entries().len() as u32).all(|solid| {
            heights(solid) == heights(0) && solids.planes(solid).all(|plane| plane.normal.z == 0.0)
        })
}

impl Grower<'_> {
    fn reach(&self) -> Aabb {
        self.region.swept_by(self.physique.standing).padded(Vec3::splat(MARGIN))
    }

    fn add(
        &mut self,
        bounds: Aabb,
        planes: impl Iterator<Item = Plane>,
        hull: Aabb,
        meaning: Meaning,
        bears: bool,
    ) -> Option<&mut Volume> {
        let bounds = Some(bounds.grown_by(hull)).filter(|bounds| bounds.overlaps(self.region))?;
        let skin = if matches!(meaning, Meaning::Deep | Meaning::Wade | Meaning::Slime | Meaning::Film) {
            0.0
        } else {
            Physique::SKIN
        };
        // Where a door is level with the floor, the floor is what counts.
        let rank = (self.volumes.len() as f64 * 0.618_033_988_749_895).fract();
        let raised = (rank - if matches!(meaning, Meaning::Door(_)) { 2.0 } else { 0.0 }) * TIE_BREAK;
        let sides = (0..3).flat_map(|axis| {
            let normal = Vec3::AXES[axis];
            [
                Plane { normal, distance: bounds.max[axis] },
                Plane { normal: -normal, distance: -bounds.min[axis] },
            ]
        });
        let halves = sides.chain(planes.map(|plane| plane.grown_by(hull))).map(|plane| {
            let normal = plane.normal.as_dvec3();
            Half {
                normal,
                distance: f64::from(plane.distance) + f64::from(skin) + normal.z.max(0.0) * raised,
            }
        });
        let bounds = bounds.padded(Vec3::splat(skin + 0.01));
        self.volumes.push(Volume { bounds, halves: halves.collect(), meaning, bears, material: 0 });
        self.volumes.last_mut()
    }

    fn add_solid(&mut self, solids: &SolidSet, solid: u32, offset: Vec3, bears: bool) {
        let physique = self.physique;
        let bounds = solids.entry(solid).bounds.shifted(offset);
        let planes = solids.planes(solid).map(|plane| plane.shifted(offset));
        let Some(volume) = self.add(bounds, planes, physique.crouching, Meaning::Solid, bears) else {
            return;
        };
        volume.material = solids.entry(solid).material;
        if physique.can_crouch() {
            // The same with its underside lowered. Only the part that is lower needs testing.
            let mut ceiling = Volume { meaning: Meaning::Crouch, bears: false, ..volume.clone() };
            let lowered = physique.top - physique.crouched_top;
            let is_level = ceiling.halves[6..].iter().all(|half| half.normal.z >= 0.0);
            ceiling
                .halves
                .iter_mut()
                .for_each(|half| half.distance -= half.normal.z.min(0.0) * f64::from(lowered));
            ceiling.bounds.min.z -= lowered;
            ceiling.bounds.max.z = if is_level { bounds.min.z } else { bounds.max.z } - physique.crouched_top;
            self.volumes.push(ceiling);
        }
    }

    fn add_liquid(&mut self, solids: &SolidSet, solid: u32) {
        let (physique, entry) = (self.physique, solids.entry(solid));
        let [feet, waist, _] = physique.depth_marks(false);
        let mut add = |hull: Aabb, meaning| {
            self.add(entry.bounds, solids.planes(solid), hull, meaning, false);
        };
        let at = |height: f32| Aabb::at(Vec3::Z * height);
        let is_slime = entry.contents.has(Mask::SLIME);
        if entry.contents.has(Mask::LAVA) || is_slime && (physique.flies || physique.slime_cost.is_infinite())
        {
            let margin =
                if physique.flies { Vec3::splat(8.0) } else { Vec3::new(HAZARD_MARGIN, HAZARD_MARGIN, 0.0) };
            add(at(feet).padded(margin), Meaning::KeepOut);
        } else if entry.contents.has(Mask::FILM) {
            add(at(feet), Meaning::Film);
        } else if !physique.flies {
            add(at(feet), if is_slime { Meaning::Slime } else { Meaning::Wade });
            add(
                at(waist),
                if is_slime || physique.swim_speed == 0.0 { Meaning::KeepOut } else { Meaning::Deep },
            );
        }
    }

    /// Only the origin must keep off the line, so a teleporter's pad still has floor on it.
    fn add_tripwire(&mut self, wire: Tripwire, bounds: Aabb, hull: Aabb) {
        let (normal, on_line) = (wire.front().extend(0.0), wire.front().dot(wire.from));
        let sides = [
            Plane { normal, distance: on_line + TRIPWIRE_MARGIN },
            Plane { normal: -normal, distance: HAZARD_MARGIN - on_line },
        ];
        self.add(bounds.grown_by(hull), sides.into_iter(), Aabb::at(Vec3::ZERO), Meaning::KeepOut, false);
    }

    fn add_mover(&mut self, setting: &Setting, index: u16, role: Role) {
        let (physique, data) = (self.physique, &setting.level.data);
        let (mover, solids) =
            (&data.movers[usize::from(index)], &setting.level.mover_solids[usize::from(index)]);
        let stops = mover.motion.stops();
        match (role, &mover.motion) {
            (_, Motion::Spin { reach }) => self.keep_out(*reach),
            (Role::Fixed, motion) => {
                for solid in solids_of(solids, physique) {
                    let bears = !solids.entry(solid).contents.has(Mask::OUTSIDE);
                    self.add_solid(solids, solid, motion.offset_at(0.0), bears);
                }
            }
            (Role::Door { automatic }, _) => {
                for (offset, away) in [(stops[0], false), (stops[1], true)] {
                    for solid in solids_of(solids, physique) {
                        self.add(
                            solids.entry(solid).bounds.shifted(offset),
                            solids.planes(solid).map(|plane| plane.shifted(offset)),
                            physique.standing,
                            Meaning::Door(Gate { mover: index, away: !away, bears: false }),
                            // An automatic door opens underfoot.
                            (away || !automatic) && !solids.entry(solid).contents.has(Mask::OUTSIDE),
                        );
                    }
                }
            }
            (Role::Deck { .. } | Role::Hazard, _) if is_upright_shaft(solids, &stops) => {
                let travel = Aabb::of_points(stops.iter().copied());
                for solid in solids_of(solids, physique) {
                    let sides = solids.planes(solid).map(|plane| plane.shifted(stops[0]));
                    self.keep_out_within(travel.swept_by(solids.entry(solid).bounds), sides);
                }
            }
            (Role::Deck { .. } | Role::Hazard, _) => {
                for (from, to) in polygon::edges(&stops).take(if stops.len() == 2 { 1 } else { stops.len() })
                {
                    // A slanting run is swept in short boxes.
                    let lengths = (to - from).abs();
                    let slant = lengths.element_sum() - lengths.max_element();
                    let parts = (slant / 24.0).ceil().clamp(1.0, 256.0);
                    for part in 0..parts as u32 {
                        let at = |part: u32| from + (to - from) * (part as f32 / parts);
                        self.keep_out(Aabb::new(at(part), at(part + 1)).swept_by(mover.bounds()));
                    }
                }
            }
        }
    }

    fn keep_out(&mut self, region: Aabb) {
        self.keep_out_within(region, std::iter::empty());
    }

    fn keep_out_within(&mut self, region: Aabb, sides: impl Iterator<Item = Plane>) {
        let hull = self.physique.standing.padded(Vec3::new(HAZARD_MARGIN, HAZARD_MARGIN, 0.01));
        self.add(region, sides, hull, Meaning::KeepOut, false);
    }
}
