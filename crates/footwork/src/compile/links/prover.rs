//! Proves a link: the pilot must take it from rest at two frame rates, once with a handicap, and stop safely.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::journal::Journal;
use crate::body::Body;
use crate::compile::roles::bare_stage;
use crate::geometry::{Aabb, flat};
use crate::level::data::Effect;
use crate::nav::{Gate, Gates, Map, Passage, Place, Role};
use crate::travel::{Aim, LinkKind, Manoeuvre, PROOF_RATES, Pilot, TravelFlags, Trial, Until};
use crate::world::{MoverState, Phase, Scene};

/// In the second proof, the body jumps this much too early.
const HANDICAP: f32 = 12.0;
const RUN_UP: f32 = 40.0;
pub(super) const FRAME: f32 = 1.0 / PROOF_RATES[0] as f32;
pub(super) const LONGEST_LINK: f32 = 30.0;

/// A link that is yet to be proven.
#[derive(Debug, Clone)]
pub(super) struct Draft {
    pub from: u32,
    pub to: u32,
    /// What it is meant to be. The proof may find otherwise.
    pub kind: LinkKind,
    pub manoeuvre: Manoeuvre,
    /// The clock of the decks that it starts or ends on.
    pub clock: f32,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Found {
    pub from: u32,
    pub to: u32,
    pub kind: LinkKind,
    pub passage: Passage,
}

pub(super) struct Prover<'a> {
    pub map: &'a Map,
    pub journal: Option<&'a Journal<'a>>,
    bare: Vec<MoverState>,
    movers: Vec<MoverState>,
    doors: Vec<u16>,
}

impl Draft {
    #[must_use]
    pub fn then(&self, aim: Aim, to: u32) -> Self {
        Self { to, manoeuvre: self.manoeuvre.then(aim), ..*self }
    }
}

impl Found {
    pub fn start(&self) -> Place {
        Place { area: self.from, point: self.passage.manoeuvre.start }
    }

    pub fn end(&self) -> Place {
        Place { area: self.to, point: self.passage.manoeuvre.end() }
    }

    pub fn cost(&self) -> f32 {
        self.passage.seconds + self.passage.penalty
    }
}

impl<'a> Prover<'a> {
    pub fn new(map: &'a Map) -> Self {
        let (roles, bare) = (&map.graph.roles, bare_stage(&map.graph.roles));
        let doors = (0..).zip(roles).filter(|(_, role)| matches!(role, Role::Door { .. }));
        Self { map, journal: None, movers: bare.clone(), bare, doors: doors.map(|(door, _)| door).collect() }
    }

    /// The level with no doors or decks, but for those that bear these areas.
    pub fn scene(&mut self, areas: &[u32], clock: f32) -> Scene<'_> {
        let map = self.map;
        self.movers.copy_from_slice(&self.bare);
        for class in areas.iter().map(|&area| &map.area(area).class) {
            for gate in class.gates.iter().filter(|gate| gate.bears) {
                self.movers[usize::from(gate.mover)] = MoverState::at(f32::from(gate.away), Phase::Held);
            }
            if let Some(deck) = class.deck.map(usize::from) {
                self.movers[deck] = match map.setting().level.data.movers[deck].motion.period() {
                    Some(period) => MoverState::at(clock % period, Phase::Resting),
                    None => MoverState::at(clock.min(1.0), Phase::Held),
                };
            }
        }
        let mut scene = Scene::new(map.setting(), &mut self.movers);
        scene.trail = self.journal.map(|journal| &journal.trail);
        scene
    }

    /// The place with its exact height, which on stairs is not the area's.
    pub fn snapped(&mut self, place: Place) -> Option<Place> {
        let (physique, slack) = (self.map.physique(), self.map.height_slack() * 0.6);
        if self.map.area(place.area).class.open {
            return Some(place);
        }
        let scene = self.scene(&[place.area], 0.0);
        [slack, 0.5].into_iter().find_map(|height| {
            let (from, to) = (place.point + Vec3::Z * height, place.point - Vec3::Z * slack);
            let hit = scene.trace(from, to, physique.crouching, physique.solid_mask);
            let stands = !hit.started_inside && hit.normal.z >= physique.min_floor_normal;
            stands.then(|| Place { point: from.lerp(to, hit.fraction), ..place })
        })
    }

    /// An aim that ends at a place, unless that is too narrow a perch to count on.
    pub fn aim_at(&mut self, place: Place) -> Option<(Aim, u32)> {
        self.note_areas(Aabb::at(place.point));
        if self.map.area(place.area).class.open {
            return Some((Aim::new(place.point, Until::Swimming), place.area));
        }
        let place =
            Some(self.map.cleared(place)).filter(|place| !self.map.has_edge_within(place.point, 3.0))?;
        Some((Aim::new(self.snapped(place)?.point, Until::Standing), place.area))
    }

    /// A run-up to `takeoff`, in line with the aim.
    pub fn draft(
        &mut self,
        kind: LinkKind,
        takeoff: Place,
        jumps: bool,
        (aim, to): (Aim, u32),
    ) -> Option<Draft> {
        let (map, takeoff) = (self.map, self.snapped(takeoff)?);
        let back = flat(takeoff.point - aim.point).normalize_or(Vec2::X);
        let is_leap = aim.until == Until::Standing && matches!(kind, LinkKind::Drop | LinkKind::Jump);
        let run_up = if is_leap { map.physique().run_up(aim.point - takeoff.point, RUN_UP) } else { RUN_UP };
        let start = self.snapped(self.walk_on(takeoff, back, run_up, 8.0))?;
        let mut manoeuvre = Manoeuvre::new(map.physique(), start.point, takeoff.point, jumps, aim);
        manoeuvre.crouches = [takeoff.area, to].iter().any(|&area| map.area(area).class.crouch);
        Some(Draft { from: start.area, to, kind, manoeuvre, clock: 0.0 })
    }

    /// The body as a draft's last aim is met.
    pub fn attempt(&mut self, draft: &Draft) -> Option<Trial> {
        let crouched = self.map.area(draft.from).class.crouch;
        let mut scene = self.scene(&[draft.from, draft.to], draft.clock);
        let mut trial = trial_at_start(&draft.manoeuvre, crouched, 0.0, &mut scene);
        trial.perform(&draft.manoeuvre, &mut scene, FRAME, LONGEST_LINK).ok().map(|()| trial)
    }

    pub fn prove_afresh(&mut self, draft: &Draft) -> Option<Found> {
        let (map, manoeuvre) = (self.map, &draft.manoeuvre);
        let mut gates = Gates::new();
        let (trial, seconds) = self.prove_once(draft, FRAME, 0.0, &mut gates)?;
        let physique = map.physique();
        let excess = trial.impact_speed.powi(2) / (2.0 * physique.gravity * physique.safe_fall) - 1.0;
        let charge = |amount: f32, cost: f32| if amount > 0.0 { amount * cost } else { 0.0 };
        let penalty =
            charge(excess, physique.fall_cost) + charge(trial.seconds_in_slime, physique.slime_cost);
        if penalty.is_infinite() {
            return None;
        }
        let (second, _) = self.prove_once(draft, 1.0 / f32::from(PROOF_RATES[1]), HANDICAP, &mut gates)?;
        if gates.iter().any(|gate| gates.contains(&Gate { away: !gate.away, ..*gate })) {
            return None;
        }
        let swept = trial.swept.union(second.swept);
        let seconds = seconds + self.wait_for_movers(draft, swept)?;
        let (kind, needs) = self.kinds_of(draft, &trial);
        let passage =
            Passage { manoeuvre: manoeuvre.clone(), seconds, penalty, needs, gates, swept, custom: None };
        Some(Found { from: draft.from, to: draft.to, kind, passage })
    }

    /// The mean wait until the platforms that a link uses or passes are where it needs them, if they ever are.
    fn wait_for_movers(&mut self, draft: &Draft, swept: Aabb) -> Option<f32> {
        const SAMPLES: u32 = 8;
        let (map, manoeuvre) = (self.map, &draft.manoeuvre);
        let (level, swept) = (&map.setting().level, swept.swept_by(map.physique().standing));
        let is_own = |mover: usize| [manoeuvre.start_deck, manoeuvre.end_deck].contains(&Some(mover as u16));
        let period_of = |mover: usize| level.data.movers[mover].motion.period();
        let near: Vec<usize> = (0..self.bare.len())
            .filter(|&mover| matches!(map.graph.roles[mover], Role::Deck { .. } | Role::Hazard))
            .filter(|&mover| {
                if is_own(mover) {
                    period_of(mover).is_some()
                } else {
                    level.mover_reach[mover].overlaps(swept)
                }
            })
            .collect();
        if near.is_empty() {
            return Some(0.0);
        }
        let period = near.iter().filter_map(|&mover| period_of(mover)).fold(0.0, f32::max);
        let samples = if period > 0.0 { SAMPLES } else { 1 };
        let mut missed = 0;
        for sample in 0..samples {
            let clock = draft.clock + period * sample as f32 / samples as f32;
            for &mover in &near {
                self.bare[mover] =
                    MoverState::at(period_of(mover).map_or(0.0, |own| clock % own), Phase::Resting);
            }
            let has_own_cycle = near.iter().any(|&mover| is_own(mover));
            let draft = Draft { clock: if has_own_cycle { clock } else { draft.clock }, ..draft.clone() };
            missed += u32::from(self.attempt(&draft).is_none());
        }
        near.into_iter().for_each(|mover| self.bare[mover] = MoverState::at(0.0, Phase::Absent));
        (missed < samples).then(|| period * 0.5 * (missed as f32 / samples as f32).powi(2))
    }

    /// Gives the trial as it came to rest, and the seconds that the link takes.
    fn prove_once(
        &mut self,
        draft: &Draft,
        frame: f32,
        handicap: f32,
        gates: &mut Gates,
    ) -> Option<(Trial, f32)> {
        let (map, manoeuvre, doors) = (self.map, &draft.manoeuvre, std::mem::take(&mut self.doors));
        let mut scene = self.scene(&[draft.from, draft.to], draft.clock);
        let mut trial = trial_at_start(manoeuvre, map.area(draft.from).class.crouch, handicap, &mut scene);
        let watch = |trial: &Trial| note_doors(map, &doors, &trial.body, gates);
        let performed = trial.perform_watched(manoeuvre, &mut scene, frame, LONGEST_LINK, watch);
        let (end, deck) = (manoeuvre.end(), manoeuvre.end_deck);
        let left = flat(end + scene.displacement(deck) - trial.body.position).length();
        let seconds = trial.seconds - frame + left / map.area(draft.to).class.speed(map.physique());
        let settled = performed.and_then(|()| trial.settle(end, deck, &mut scene, frame));
        let rest = trial.body.position - scene.displacement(deck);
        drop(scene);
        self.doors = doors;
        settled.ok()?;
        let is_there = self.arrives(rest, Place { area: draft.to, point: end });
        is_there.then_some((trial, seconds.max(frame)))
    }

    fn kinds_of(&self, draft: &Draft, trial: &Trial) -> (LinkKind, TravelFlags) {
        let (map, physique) = (self.map, self.map.physique());
        let is_open = |area: u32| map.area(area).class.open;
        let falls = trial.fall > physique.step_height + 2.0 || trial.longest_leap > physique.half_width * 4.0;
        let falls_freely = !matches!(draft.kind, LinkKind::Teleport | LinkKind::JumpPad | LinkKind::Ladder);
        let leaving = match () {
            () if physique.flies => LinkKind::Fly,
            () if trial.water_jumped => LinkKind::WaterJump,
            () if is_open(draft.from) => LinkKind::Swim,
            () if draft.manoeuvre.jumps && draft.kind == LinkKind::Barrier => LinkKind::Barrier,
            () if draft.manoeuvre.jumps => LinkKind::Jump,
            () if falls && falls_freely => LinkKind::Drop,
            () => map.area(draft.to).class.kind(physique),
        };
        let is_plain =
            matches!(draft.kind, LinkKind::Drop | LinkKind::Barrier | LinkKind::Jump | LinkKind::Swim);
        let kind = if is_plain { leaving } else { draft.kind };
        let mut needs =
            TravelFlags::NONE.with(kind).with(leaving).with(map.area(draft.to).class.kind(physique));
        for aim in &draft.manoeuvre.aims {
            if let Until::Carried(trigger) = aim.until {
                needs = needs.with(kind_of_carrier(map, trigger));
            }
        }
        (kind, needs)
    }

    /// Whether a body that is a little slimmer gets through these points unhindered.
    pub fn is_clear_through(&self, points: &[Vec3]) -> bool {
        let (physique, solids) = (self.map.physique(), &self.map.setting().level.fixed);
        let mut slim = physique.crouching.inset(Vec3::new(3.0, 3.0, 0.0));
        slim.min.z = (slim.min.z + physique.step_height + 2.0).min(slim.max.z);
        points.windows(2).all(|ends| {
            !solids.blocks(&crate::level::Sweep::new(ends[0], ends[1], slim, 0.0), physique.solid_mask)
        })
    }
}

pub(super) fn kind_of_carrier(map: &Map, trigger: u32) -> LinkKind {
    match map.setting().level.data.triggers[trigger as usize].effect {
        Effect::Teleport { .. } => LinkKind::Teleport,
        _ => LinkKind::JumpPad,
    }
}

fn trial_at_start(manoeuvre: &Manoeuvre, crouched: bool, handicap: f32, scene: &mut Scene) -> Trial {
    let body = Body { crouched, ..Body::at(manoeuvre.start + scene.displacement(manoeuvre.start_deck)) };
    Trial::new(body, Pilot::with_handicap(handicap), scene)
}

/// Adds a gate for each door that would be in the body's way at one end of its travel.
fn note_doors(map: &Map, doors: &[u16], body: &Body, gates: &mut Gates) {
    let (level, physique) = (&map.setting().level, map.physique());
    let hull: Aabb = physique.hull(body.crouched).shifted(body.position);
    for &door in doors.iter().filter(|&&door| level.mover_reach[usize::from(door)].overlaps(hull)) {
        for away in [false, true] {
            let offset = level.data.movers[usize::from(door)].motion.offset_at(f32::from(away));
            let gate = Gate { mover: door, away: !away, bears: false };
            if !gates.contains(&gate)
                && level.mover_solids[usize::from(door)]
                    .any_overlaps(hull.shifted(-offset), physique.solid_mask)
            {
                gates.push(gate);
            }
        }
    }
}
