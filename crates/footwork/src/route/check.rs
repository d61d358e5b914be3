//! What a level's designer should know: what cannot be reached, what cannot be left, and what is broken.

use glam::Vec3;

use super::barrier::reachable;
use super::reason::spelled;
use super::{NoRoute, Obstacle, Router, Rules, Target};
use crate::body::Body;
use crate::compile::links::natural_landing;
use crate::compile::roles::bare_stage;
use crate::geometry::{Aabb, flat};
use crate::level::data::{Cause, Effect, MarkerData, NoteKind};
use crate::level::{Keys, MarkerKind};
use crate::nav::{Map, Nav, Place, strong_components};
use crate::travel::{Failure, Pilot, TravelFlags, Trial, Until};
use crate::world::Scene;

/// A pit with less floor than this is a cranny, which nobody would notice.
const SMALLEST_PIT: f32 = 256.0;

/// The findings of [`Nav::check`].
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// Spawns times items.
    pub pairs: usize,
    /// The pairs that have a route.
    pub routed: usize,
    /// What is wrong with the level.
    pub problems: Vec<Problem>,
}

/// One thing about a level, and where it is.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Problem {
    /// What sort of thing it is.
    pub kind: ProblemKind,
    /// Where to look.
    pub position: Vec3,
    /// What is wrong, as a sentence. It may quote names from the level.
    pub reason: String,
}

/// What sort of thing a [`Problem`] is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ProblemKind {
    /// No spawn can reach an item.
    ItemUnreachable,
    /// A spawn has no floor, or cannot reach items that others can.
    SpawnCutOff,
    /// A body can get in, and not out again.
    OneWayPit,
    /// A teleporter leads nowhere, or into solid.
    UnlinkedTeleporter,
    /// A jump pad has no target.
    UnlinkedPad,
    /// A jump pad kills whoever takes it.
    DeadlyPad,
    /// An entity bears on movement in a way that footwork does not model.
    NotModelled,
    /// An item, or the way back, may lie behind an action that footwork does not model.
    Unknown,
}

impl ProblemKind {
    fn unless_unknown(self, why: &NoRoute) -> Self {
        if why.obstacle == Obstacle::Unknown { Self::Unknown } else { self }
    }

    /// Its name in JSON, such as `one_way_pit`.
    pub fn name(self) -> &'static str {
        match self {
            Self::ItemUnreachable => "item_unreachable",
            Self::SpawnCutOff => "spawn_cut_off",
            Self::OneWayPit => "one_way_pit",
            Self::UnlinkedTeleporter => "unlinked_teleporter",
            Self::UnlinkedPad => "unlinked_pad",
            Self::DeadlyPad => "deadly_pad",
            Self::NotModelled => "not_modelled",
            Self::Unknown => "unknown",
        }
    }
}

impl Nav {
    /// Can every spawn reach every item, and get back?
    pub fn check(&self) -> Report {
        let map = &*self.0;
        let mut checker = Checker { map, router: Router::new(self), problems: Vec::new() };
        let markers =
            |kind| map.setting().level.data.markers.iter().filter(move |marker| marker.kind == kind);
        let spawns: Vec<_> =
            markers(MarkerKind::Spawn).filter_map(|spawn| checker.place_spawn(spawn)).collect();
        let items: Vec<_> = markers(MarkerKind::Item).collect();
        let routed = checker.route_items(&spawns, &items);
        checker.find_pits(&spawns, &items);
        checker.try_carriers();
        let mut problems = checker.problems;
        problems.extend(self.warnings().filter(|warning| warning.kind != ProblemKind::NotModelled));
        Report { pairs: markers(MarkerKind::Spawn).count() * items.len(), routed, problems }
    }

    /// The entities of the level's file that bear on movement, and are broken or not modelled.
    pub fn warnings(&self) -> impl Iterator<Item = Problem> {
        self.0.setting().level.data.notes.iter().map(|note| Problem {
            kind: match note.kind {
                NoteKind::NotModelled => ProblemKind::NotModelled,
                NoteKind::UnlinkedTeleporter => ProblemKind::UnlinkedTeleporter,
                NoteKind::UnlinkedPad => ProblemKind::UnlinkedPad,
            },
            position: self.frame().outward(note.position),
            reason: note.text.clone(),
        })
    }
}

struct Checker<'a> {
    map: &'a Map,
    router: Router,
    problems: Vec<Problem>,
}

type Spawn<'a> = (&'a MarkerData, Place);

/// A key counts as reached wherever it is picked up, which on a floor that moves is more than its marker.
fn target_of(map: &Map, item: &MarkerData) -> Target {
    let (data, cube) =
        (&map.setting().level.data, Aabb::at(item.position).padded(Vec3::splat(item.half_size)));
    let pickup = data.switches.iter().find_map(|switch| match switch.cause {
        Cause::Enter(trigger) if switch.starts.is_empty() && switch.gives != Keys::NONE => {
            Some(data.triggers[trigger as usize].bounds).filter(|bounds| {
                bounds.overlaps(cube) && flat(bounds.centre() - item.position).length() < 1.0
            })
        }
        _ => None,
    });
    Target::Touch { bounds: pickup.unwrap_or(cube), leaps: false }
}

impl Checker<'_> {
    fn report(&mut self, kind: ProblemKind, position: Vec3, reason: String) {
        self.problems.push(Problem { kind, position: self.map.setting().frame.outward(position), reason });
    }

    fn place_spawn<'a>(&mut self, spawn: &'a MarkerData) -> Option<Spawn<'a>> {
        let place = self.router.place_of(spawn.position).map(|(place, _)| (spawn, place));
        if place.is_none() {
            self.report(
                ProblemKind::SpawnCutOff,
                spawn.position,
                NoRoute::nowhere(self.map, &spawn.name, spawn.position).to_string(),
            );
        }
        place
    }

    fn route_items(&mut self, spawns: &[Spawn], items: &[&MarkerData]) -> usize {
        let (rules, mut routed) = (Rules::new(TravelFlags::ALL), 0);
        let mut missed_by: Vec<Vec<&MarkerData>> = vec![Vec::new(); spawns.len()];
        for &item in items.iter().filter(|_| !spawns.is_empty()) {
            let mut fails = |spawn: usize| {
                !self.router.reaches(spawns[spawn].1, target_of(self.map, item), &rules, Keys::NONE)
            };
            let failing: Vec<usize> = (0..spawns.len()).filter(|&spawn| fails(spawn)).collect();
            routed += spawns.len() - failing.len();
            if failing.len() == spawns.len() {
                let why =
                    self.router.explain(spawns[0].1, target_of(self.map, item), &rules, Keys::NONE, &[]);
                let (kind, verdict) = match why.obstacle {
                    Obstacle::Unknown => (ProblemKind::Unknown, "may be in reach"),
                    _ => (ProblemKind::ItemUnreachable, "is out of reach"),
                };
                self.report(kind, item.position, format!("{} {verdict}: {why}", item.name));
            } else {
                failing.into_iter().for_each(|spawn| missed_by[spawn].push(item));
            }
        }
        for (&(spawn, place), missed) in spawns.iter().zip(missed_by).filter(|(_, missed)| !missed.is_empty())
        {
            let why = self.router.explain(place, target_of(self.map, missed[0]), &rules, Keys::NONE, &[]);
            let (count, first, at) = (missed.len(), &missed[0].name, spelled(self.map, missed[0].position));
            let reason = format!(
                "{} cannot reach {count} of the items that others can, such as {first} at {at}: {why}",
                spawn.name
            );
            self.report(ProblemKind::SpawnCutOff.unless_unknown(&why), spawn.position, reason);
        }
        routed
    }

    /// A pit is floor that can be reached, from which there is no way to a spawn nor to the level's main part.
    fn find_pits(&mut self, spawns: &[Spawn], items: &[&MarkerData]) {
        let map = self.map;
        let rules = Rules::new(TravelFlags::ALL).with_every_door(map);
        let reached = reachable(map, spawns.iter().map(|spawn| spawn.1.area), &rules);
        let extent = |area: u32| match map.area(area) {
            area if area.class.open => area.bounds.size().x * area.bounds.size().y,
            area => map.extent(area),
        };
        let mut parts = strong_components(map, &reached);
        parts.sort_by(|a, b| {
            b.iter()
                .map(|&area| extent(area))
                .sum::<f32>()
                .total_cmp(&a.iter().map(|&area| extent(area)).sum())
        });
        let Some(&(_, first_spawn)) = spawns.first() else { return };
        let has_spawn = |part: &Vec<u32>| spawns.iter().any(|spawn| part.contains(&spawn.1.area));
        let exits = map.setting().level.data.markers.iter().filter(|marker| marker.kind == MarkerKind::Exit);
        let ends: Vec<u32> =
            exits.flat_map(|exit| target_of(map, exit).finishes(map)).map(|end| end.place.area).collect();
        let has_exit = |part: &Vec<u32>| {
            ends.iter().any(|end| part.binary_search(end).is_ok())
                || part
                    .iter()
                    .flat_map(|&area| map.exits(area))
                    .any(|link| part.binary_search(&map.link(link).to).is_err())
        };
        // Where spawns only lead down into an arena, the arena is no pit.
        let is_arena = |index: usize| index == 0 && spawns.len() > 1;
        for (_, part) in parts
            .iter()
            .enumerate()
            .filter(|&(index, part)| !is_arena(index) && !has_spawn(part) && !has_exit(part))
        {
            let holds = |item: &&&MarkerData| {
                target_of(self.map, item)
                    .finishes(map)
                    .iter()
                    .any(|finish| part.binary_search(&finish.place.area).is_ok())
            };
            let item = items.iter().find(holds);
            if item.is_none() && part.iter().map(|&area| extent(area)).sum::<f32>() < SMALLEST_PIT {
                continue;
            }
            let Some(floor) = part.iter().copied().max_by(|&a, &b| extent(a).total_cmp(&extent(b))) else {
                continue;
            };
            let home = if is_arena(0) { map.centre(parts[0][0]) } else { first_spawn };
            let why = self.router.explain(
                map.centre(floor),
                Target::Place(home),
                &Rules::new(TravelFlags::ALL),
                Keys::NONE,
                &[],
            );
            let place = item.map_or("here".to_owned(), |item| item.name.clone());
            self.report(
                ProblemKind::OneWayPit.unless_unknown(&why),
                map.centre(floor).point,
                format!("no way back from {place}: {why}"),
            );
        }
    }

    fn try_carriers(&mut self) {
        let (map, physique) = (self.map, self.map.physique());
        for (index, trigger) in (0..).zip(&map.setting().level.data.triggers) {
            let aims = map.graph.passages.iter().flat_map(|passage| &passage.manoeuvre.aims);
            if !trigger.effect.carries() || aims.into_iter().any(|aim| aim.until == Until::Carried(index)) {
                continue;
            }
            let (centre, mut movers) = (trigger.bounds.centre(), bare_stage(&map.graph.roles));
            let mut scene = Scene::new(map.setting(), &mut movers);
            if let Effect::Teleport { to, velocity, .. } = trigger.effect {
                if scene.trace(to, to, physique.crouching, physique.solid_mask).started_inside {
                    let reason = format!("the teleporter's destination {} is inside solid", spelled(map, to));
                    self.report(ProblemKind::UnlinkedTeleporter, centre, reason);
                } else if death_of(map, Body { velocity, ..Body::at(to) }, &mut scene).is_some() {
                    let reason = format!("the teleporter's destination {} is deadly", spelled(map, to));
                    self.report(ProblemKind::UnlinkedTeleporter, centre, reason);
                }
                continue;
            }
            let on_pad = centre.with_z(trigger.bounds.max.z - physique.bottom - 0.5);
            if let Some(death) = death_of(map, Body::at(on_pad), &mut scene) {
                let reason = format!("the jump pad throws a body to its death at {}", spelled(map, death));
                self.report(ProblemKind::DeadlyPad, centre, reason);
            }
        }
    }
}

/// Where a body that lets go of the controls comes to harm, if it does.
fn death_of(map: &Map, body: Body, scene: &mut Scene) -> Option<Vec3> {
    let mut trial = Trial::new(body, Pilot::in_flight(), scene);
    let mut ends = (0..64).map(|_| natural_landing(map, &mut trial, scene));
    let end = ends.find(|end| !matches!(end, Err(Failure::Carried(_))));
    (end == Some(Err(Failure::Harmed))).then_some(trial.body.position)
}
