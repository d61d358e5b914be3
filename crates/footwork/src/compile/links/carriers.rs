//! Links through teleporters and jump pads: each way in, joined to each place that is worth coming down at.

use glam::Vec3;

use super::flight::{Bend, landing_region, natural_landing, steered_landings};
use super::flood::Flood;
use super::prover::{Draft, FRAME, Found, LONGEST_LINK, Prover, kind_of_carrier};
use super::{approaches, tripwires, worthwhile_beyond};
use crate::body::Intent;
use crate::geometry::{Aabb, flat};
use crate::nav::{Map, Place};
use crate::travel::{Aim, Failure, Trial, Until};

const LONGEST_CHAIN: usize = 16;
/// Steered flights from one way in, after which only the plain ones are followed.
const MAX_FAILURES: u32 = 24;
const MAX_STEERED_CARRIERS: u32 = 8;
/// A shorter flight is not worth steering.
const SHORTEST_FLIGHT: f32 = 0.4;

struct Explorer<'a, 'p> {
    prover: &'p mut Prover<'a>,
    flood: &'p mut Flood<'a>,
    /// The carriers that cannot be walked into.
    midair: &'p [u32],
    found: Vec<Found>,
    failures: u32,
    steered_carriers: u32,
}

/// The origins at which a body touches a trigger's box.
fn region_of(map: &Map, trigger: u32) -> Aabb {
    map.setting().level.data.triggers[trigger as usize].bounds.grown_by(map.physique().standing)
}

/// The carriers that cannot be walked into.
pub(super) fn in_midair(map: &Map) -> Vec<u32> {
    let level = &map.setting().level.data;
    let carriers =
        (0..).zip(&level.triggers).filter(|(_, data)| data.effect.carries()).map(|(trigger, _)| trigger);
    carriers
        .filter(|&trigger| {
            level.tripwire(trigger).is_none() && !approaches::adjoins_floor(map, region_of(map, trigger))
        })
        .collect()
}

pub(super) fn link<'a>(prover: &mut Prover<'a>, trigger: u32, midair: &[u32]) -> Vec<Found> {
    let (map, level) = (prover.map, &prover.map.setting().level.data);
    prover.note_areas(region_of(map, trigger));
    let (mut flood, mut found) = (Flood::new(prover), Vec::new());
    let kind = kind_of_carrier(map, trigger);
    let mut take = |prover: &mut Prover<'a>, entry: Draft| {
        let Some(trial) = prover.attempt(&entry) else { return false };
        flood.clear();
        flood.arrive(Place { area: entry.from, point: entry.manoeuvre.start }, 0.0);
        let mut explorer = Explorer {
            prover,
            flood: &mut flood,
            midair,
            found: Vec::new(),
            failures: 0,
            steered_carriers: 0,
        };
        explorer.explore(&entry, trial);
        let has_exit = !explorer.found.is_empty();
        found.append(&mut explorer.found);
        has_exit
    };
    let stretches =
        level.tripwire(trigger).map(|wire| tripwires::crossings(prover, wire)).unwrap_or_default();
    let crossed = stretches.into_iter().map(|drafts| drafts.into_iter().any(|draft| take(prover, draft)));
    if crossed.filter(|&is_crossed| is_crossed).count() == 0 {
        approaches::offer(prover, region_of(map, trigger), Until::Carried(trigger), kind, take);
    }
    found
}

impl Explorer<'_, '_> {
    /// Goes on from a body that the last aim of `so_far` has just sent on its way.
    fn explore(&mut self, so_far: &Draft, launched: Trial) {
        let (map, mut coasted) = (self.prover.map, launched);
        let landing = natural_landing(map, &mut coasted, &mut self.prover.scene(&[], 0.0));
        self.prover.note_areas(Aabb::at(coasted.body.position));
        match landing {
            Ok(place) => {
                let is_kept =
                    [f32::MAX, 0.0, f32::MIN].into_iter().any(|below| self.land(so_far, place, below));
                if !is_kept && !map.area(place.area).class.open {
                    // It may slide on for some way before it can stop.
                    let onward = self.prover.walk_on(
                        place,
                        flat(coasted.body.velocity).normalize_or_zero(),
                        64.0,
                        16.0,
                    );
                    self.land(so_far, onward, f32::MIN);
                }
            }
            Err(Failure::Carried(next)) => {
                let aim = Aim::new(coasted.position_before, Until::Carried(next));
                self.chain(so_far, Aim { steer_below: f32::MIN, ..aim });
            }
            Err(_) => {}
        }
        if coasted.seconds - launched.seconds > SHORTEST_FLIGHT && !map.physique().flies {
            let launched = self.released(so_far, launched);
            self.steer_to_floors(so_far, &launched, coasted.swept.max.z);
            self.steer_to_carriers(so_far, &launched, coasted.swept.max.z, landing.err());
        }
    }

    /// The body as its carrier lets go of it, which for a tall push volume is long after the first touch.
    fn released(&mut self, so_far: &Draft, mut held: Trial) -> Trial {
        let (mut scene, mut next) = (self.prover.scene(&[], 0.0), held);
        while next.seconds < LONGEST_LINK {
            let carrier = next.play(&mut scene, &Intent::default(), FRAME).carried_by;
            if carrier.map(Until::Carried) != Some(so_far.manoeuvre.last_aim().until) {
                break;
            }
            held = next;
        }
        held
    }

    fn land(&mut self, so_far: &Draft, place: Place, steer_below: f32) -> bool {
        let Some((aim, to)) = self.prover.aim_at(place) else { return false };
        let Some(link) = self.prover.prove(&so_far.then(Aim { steer_below, ..aim }, to)) else {
            self.failures += 1;
            return false;
        };
        self.flood.arrive(link.end(), link.cost());
        self.found.push(link);
        true
    }

    fn chain(&mut self, so_far: &Draft, aim: Aim) -> bool {
        let aims = &so_far.manoeuvre.aims;
        if aims.len() >= LONGEST_CHAIN || aims.iter().any(|earlier| earlier.until == aim.until) {
            return false;
        }
        let longer = so_far.then(aim, so_far.from);
        self.prover.attempt(&longer).map(|trial| self.explore(&longer, trial)).is_some()
    }

    /// `highest` is how high it gets if it coasts, which may be up against a ceiling.
    fn steer_to_floors(&mut self, so_far: &Draft, launched: &Trial, highest: f32) {
        let (map, physique, body) = (self.prover.map, self.prover.map.physique(), &launched.body);
        self.prover.note_areas(landing_region(physique, body));
        for (place, seconds) in steered_landings(map, body) {
            if self.failures >= MAX_FAILURES {
                return;
            }
            if self.flood.reaches(place, worthwhile_beyond(launched.seconds + seconds)) {
                continue;
            }
            self.prover.note_areas(Aabb::at(place.point).padded(Vec3::splat(24.0)));
            let ballistic = body.position + body.velocity * seconds;
            let inward = flat(place.point - ballistic).try_normalize().unwrap_or_default();
            let landing = map.cleared(map.walk_on(place, inward, 24.0, 16.0));
            for bend in Bend::all(physique, body, place.point, seconds) {
                if self.prover.may_fly(6, |share| bend.at(physique, body, share, highest))
                    && self.land(so_far, landing, bend.steer_below)
                {
                    break;
                }
            }
        }
    }

    fn steer_to_carriers(
        &mut self,
        so_far: &Draft,
        launched: &Trial,
        highest: f32,
        natural: Option<Failure>,
    ) {
        let map = self.prover.map;
        for &next in self.midair.iter().filter(|&&next| natural != Some(Failure::Carried(next))) {
            for aim in
                aims_through(self.prover, launched, highest, region_of(map, next), Until::Carried(next))
            {
                if self.steered_carriers >= MAX_STEERED_CARRIERS {
                    return;
                }
                self.steered_carriers += 1;
                if self.chain(so_far, aim) {
                    break;
                }
            }
        }
    }
}

/// Aims that might steer a body in flight through `region`, the easiest first.
pub(super) fn aims_through(
    prover: &Prover,
    launched: &Trial,
    highest: f32,
    region: Aabb,
    until: Until,
) -> Vec<Aim> {
    let (physique, body) = (prover.map.physique(), &launched.body);
    let core = region.inset(Vec3::new(20.0, 20.0, 8.0));
    let to_apex = body.velocity.z / physique.gravity;
    let apex = body.position.z + body.velocity.z.max(0.0) * to_apex * 0.5;
    let mut aims = Vec::new();
    for height in [core.max.z, core.centre().z, core.min.z] {
        let height = height.min(apex - 1.0);
        let falling = physique.seconds_to_land(body.velocity.z, height - body.position.z);
        let Some(falling) = falling.filter(|_| height > region.min.z) else { continue };
        for (rising, seconds) in [(false, falling), (true, 2.0 * to_apex - falling)] {
            let point = core.nearest(body.position + body.velocity * seconds).with_z(height);
            let bends = Bend::all(physique, body, point, seconds);
            let clear =
                bends.filter(|bend| prover.may_fly(5, |share| bend.at(physique, body, share * 0.9, highest)));
            aims.extend(
                clear.map(|bend| (bend.effort, Aim { point, until, steer_below: bend.steer_below, rising })),
            );
        }
    }
    aims.sort_by(|a, b| a.0.total_cmp(&b.0));
    aims.into_iter().take(4).map(|(_, aim)| aim).collect()
}
