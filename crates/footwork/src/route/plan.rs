//! A whole route in the map's terms: straight moves, links to take and things to do.

use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::straighten::Straightener;
use super::ways::Way as Row;
use super::windows::through_windows;
use super::{Rules, Target};
use crate::compile::links::Found;
use crate::geometry::{Aabb, flat};
use crate::nav::{Gate, Link, Map, Passage, Place, Role, Way};
use crate::travel::LinkKind;

/// A body waits this far short of a bridge that is not there yet.
const WAITING_DISTANCE: f32 = 16.0;
/// A route to a box ends this far inside it.
const TOUCH_DEPTH: f32 = 12.0;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Plan {
    pub start: Place,
    pub first_link: Option<u32>,
    pub steps: Vec<Step>,
    /// What the profile charges on top of the steps' seconds.
    pub penalty: f32,
    /// Each door that it needs, with the index of a step that does.
    pub gates: Vec<(Gate, usize)>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Step {
    /// Where it ends.
    pub place: Place,
    pub kind: LinkKind,
    pub seconds: f32,
    pub act: Act,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) enum Act {
    /// Walks, swims or flies straight there.
    Move,
    Take(u32),
    /// A leap that touches the goal on its way.
    Leap(Arc<Found>),
    /// Stands until a bridge is in place.
    Await(Gate),
    /// Uses one of the level's switches.
    Throw(u32),
}

/// The memory that plans are made with.
#[derive(Debug, Clone, Default)]
pub(super) struct Workshop {
    /// Old plans.
    pub spare: Vec<Plan>,
    straightener: Straightener,
}

impl Step {
    pub fn link(&self) -> Option<u32> {
        if let Act::Take(link) = self.act { Some(link) } else { None }
    }

    pub fn passage<'a>(&'a self, map: &'a Map) -> Option<&'a Passage> {
        match &self.act {
            Act::Take(link) => map.passage(map.link(*link)),
            Act::Leap(leap) => Some(&leap.passage),
            _ => None,
        }
    }
}

impl Plan {
    pub fn at(start: Place) -> Self {
        Self {
            start,
            first_link: None,
            steps: Vec::with_capacity(64),
            penalty: 0.0,
            gates: Vec::with_capacity(16),
        }
    }

    /// The same, in the memory of an old one.
    fn reusing(mut self, start: Place) -> Self {
        self.steps.clear();
        self.gates.clear();
        Self { start, first_link: None, penalty: 0.0, ..self }
    }

    /// Whether every index that it holds is one of this map's.
    pub fn fits(&self, map: &Map) -> bool {
        let (graph, level) = (&map.graph, &map.setting().level.data);
        let is_area = |area: u32| (area as usize) < graph.areas.len();
        let is_link = |link: u32| (link as usize) < graph.links.len();
        let fits = |step: &Step| match &step.act {
            Act::Move => true,
            Act::Take(link) => is_link(*link),
            Act::Leap(leap) => leap.passage.manoeuvre.fits(level),
            Act::Await(gate) => usize::from(gate.mover) < level.movers.len(),
            Act::Throw(switch) => (*switch as usize) < level.switches.len(),
        };
        is_area(self.start.area)
            && self.first_link.is_none_or(is_link)
            && self.steps.iter().all(|step| is_area(step.place.area) && fits(step))
    }

    pub fn end(&self) -> Place {
        self.steps.last().map_or(self.start, |step| step.place)
    }

    pub fn seconds(&self) -> f32 {
        self.seconds_through(self.steps.len())
    }

    /// The seconds that the first `count` steps take.
    pub fn seconds_through(&self, count: usize) -> f32 {
        self.steps[..count].iter().fold(0.0, |sum, step| sum + step.seconds)
    }

    pub fn cost(&self) -> f32 {
        self.seconds() + self.penalty
    }

    pub fn append(&mut self, mut rest: Self) {
        self.gates.extend(rest.gates.iter().map(|&(gate, step)| (gate, step + self.steps.len())));
        self.steps.append(&mut rest.steps);
        self.first_link = self.first_link.or(rest.first_link);
        self.penalty += rest.penalty;
    }

    /// Adds a step that goes nowhere.
    pub fn pause(&mut self, map: &Map, act: Act, seconds: f32) {
        let place = self.end();
        self.steps.push(Step { place, kind: map.area(place.area).class.kind(map.physique()), seconds, act });
    }

    /// The plan that goes along a row of links.
    pub(super) fn along(
        map: &Map,
        row: Row,
        rules: &Rules,
        start: Place,
        target: Option<Target>,
        workshop: &mut Workshop,
    ) -> Self {
        let mut plan = workshop.spare.pop().map_or_else(|| Self::at(start), |old| old.reusing(start));
        let (openings, straightener) = (&map.network().openings, &mut workshop.straightener);
        plan.first_link = row.first_link(map, rules);
        let mut links = row.links;
        if let Some(Target::Area(area)) = target {
            let entering = links.iter().position(|&link| openings[link as usize].to == area);
            links = &links[..entering.filter(|_| start.area != area).map_or(0, |entering| entering + 1)];
        }
        while let Some(at) = links.iter().position(|&link| openings[link as usize].is_passage) {
            let link = map.link(links[at]);
            let Some(passage) = map.passage(link) else { break };
            let mark = Place { area: link.from, point: passage.manoeuvre.start };
            plan.go(map, &links[..at], mark, rules, straightener);
            plan.take(map, passage, link.to, link.kind, Act::Take(links[at]));
            links = &links[at + 1..];
        }
        if let Some(Target::Area(_)) = target {
            if let Some(last) = links.last().map(|&link| map.link(link)) {
                let (entry, centre) = (map.crossing(last, plan.end().point).0, map.centre(last.to).point);
                plan.go(
                    map,
                    links,
                    map.place_in(last.to, entry.move_towards(centre, 16.0)),
                    rules,
                    straightener,
                );
            }
            return plan;
        }
        let end = if let Some(Target::Place(exact)) = target { exact } else { row.finish.place };
        plan.go(map, links, end, rules, straightener);
        match (&row.finish.leap, target) {
            (Some(leap), _) => plan.take(map, &leap.passage, leap.to, leap.kind, Act::Leap(Arc::clone(leap))),
            (None, Some(Target::Touch { bounds, .. })) => plan.stop_on_touching(map, bounds),
            _ => {}
        }
        plan
    }

    fn take(&mut self, map: &Map, passage: &Passage, to: u32, kind: LinkKind, act: Act) {
        let gates = passage.gates.iter().chain(&map.area(to).class.gates);
        self.gates.extend(gates.map(|&gate| (gate, self.steps.len())));
        self.penalty += passage.penalty;
        self.steps.push(Step {
            place: Place { area: to, point: passage.manoeuvre.end() },
            kind,
            seconds: passage.seconds,
            act,
        });
    }

    /// Goes through a row of touching areas, as straight as it can.
    fn go(&mut self, map: &Map, links: &[u32], to: Place, rules: &Rules, straightener: &mut Straightener) {
        let from = self.end();
        if map.area(from.area).class.open {
            let gates = links.iter().flat_map(|&link| map.gates_on(map.link(link)));
            self.gates.extend(gates.map(|gate| (gate, self.steps.len())));
            for corner in through_windows(map, from, links, to, rules) {
                self.move_to(map, corner, corner.area);
            }
        } else if links.is_empty() {
            self.move_to(map, to, to.area);
        } else {
            straightener.over_floor(map, rules, [from, to], links, |corner, is_plain| {
                match is_plain {
                    true => self.move_to(map, corner, corner.area),
                    false => self.walk_to(map, corner, rules),
                }
                self.end().area
            });
        }
    }

    /// Adds one straight move, at the pace of the area `through`.
    fn move_to(&mut self, map: &Map, place: Place, through: u32) {
        let (class, physique, offset) =
            (&map.area(through).class, map.physique(), place.point - self.end().point);
        let distance = if class.open { offset.length() } else { flat(offset).length().max(offset.z) };
        let seconds = distance / class.speed(physique);
        self.penalty += distance * map.tolls[through as usize] - seconds;
        self.gates.extend(class.gates.iter().map(|&gate| (gate, self.steps.len())));
        if distance > 0.01 {
            self.steps.push(Step { place, kind: class.kind(physique), seconds, act: Act::Move });
        }
    }

    /// Adds a straight walk, in parts wherever the floor changes its kind.
    fn walk_to(&mut self, map: &Map, to: Place, rules: &Rules) {
        let from = self.end();
        let direction = flat(to.point - from.point).normalize_or_zero();
        let line = map.walk_line(from, flat(to.point), |link, distance| {
            let (before, after) = (&map.area(link.from).class, &map.area(link.to).class);
            if before != after {
                if !after.gates.iter().all(|&gate| rules.passes(map, gate)) {
                    return false;
                }
                let crossing = from.point + direction.extend(0.0) * distance;
                let new_gates = || after.gates.iter().copied().filter(|gate| !before.gates.contains(gate));
                if new_gates().any(|gate| map.is_awaited(gate)) {
                    self.stop_short_of(map, link, crossing);
                    new_gates()
                        .filter(|&gate| map.is_awaited(gate))
                        .for_each(|gate| self.pause(map, Act::Await(gate), 0.0));
                }
                self.move_to(map, map.place_in(link.to, crossing), link.from);
                if let Some(step) = self.steps.last_mut().filter(|_| before.gates.is_empty()) {
                    step.seconds += new_gates().map(|gate| opening_delay(map, gate)).fold(0.0, f32::max);
                }
            }
            true
        });
        // A corner on an edge is in the area that the walk has got to, so that the next one crosses that edge.
        let area = line.map_or(to.area, |end| end.area);
        self.move_to(map, Place { area, ..to }, area);
    }

    /// Moves to a place that is safely before an edge.
    fn stop_short_of(&mut self, map: &Map, link: &Link, crossing: Vec3) {
        let Way::Edge { left, right } = link.way else { return };
        let is_too_near = |step: &mut Step| {
            matches!(step.act, Act::Move) && step.place.point.distance(crossing) < WAITING_DISTANCE
        };
        self.steps.pop_if(is_too_near);
        let back = flat(left - right).perp().normalize_or_zero();
        self.move_to(
            map,
            map.walk_on(map.place_in(link.from, crossing), back, WAITING_DISTANCE, 4.0),
            link.from,
        );
    }

    /// Cuts the last moves short, where the body is first well into a box.
    fn stop_on_touching(&mut self, map: &Map, bounds: Aabb) {
        let moves = self.steps.iter().rev().take_while(|step| matches!(step.act, Act::Move)).count();
        let region = bounds.grown_by(map.physique().crouching).inset(Vec3::splat(TOUCH_DEPTH));
        for index in self.steps.len() - moves..self.steps.len() {
            let from = index.checked_sub(1).map_or(self.start, |before| self.steps[before].place);
            let offset = self.steps[index].place.point - from.point;
            let crossings = [region.min, region.max].map(|side| (side - from.point) / offset);
            let share = crossings[0].min(crossings[1]).max_element().max(0.0);
            let point = from.point + offset * share;
            let place = match map.area(from.area).class.open {
                _ if !(0.0..1.0).contains(&share) => None,
                true => map.open_line(from, point, |_| true).ok(),
                false => map.walk_line(from, flat(point), |_, _| true).ok(),
            };
            if let Some(place) = place.filter(|place| region.padded(Vec3::ONE).contains(place.point)) {
                self.steps.truncate(index + 1);
                self.gates.retain(|&(_, step)| step <= index);
                let step = &mut self.steps[index];
                (step.place, step.seconds) = (place, step.seconds * share);
                return;
            }
        }
    }
}

/// How long a running body is held up by a door that opens as it comes.
fn opening_delay(map: &Map, gate: Gate) -> f32 {
    let index = usize::from(gate.mover);
    let is_automatic = gate.away && map.graph.roles[index] == Role::Door { automatic: true };
    let door = map.setting().level.data.movers[index].shuttle().filter(|_| is_automatic);
    door.map_or(0.0, |door| (door.seconds * 0.6 - 0.35).max(0.0))
}
