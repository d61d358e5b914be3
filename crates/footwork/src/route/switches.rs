//! Plans that first fetch the keys, and visit the buttons, triggers and targets, that open their doors.
//!
//! It takes the best way with every door open, and the last shut door on it. Getting to that door's switch is the
//! same problem over again, and so is getting on from there.

use smallvec::SmallVec;

use super::plan::{Act, Plan, Workshop};
use super::survey::Survey;
use super::switch_places::box_to_touch;
use super::traps::door_moved_on_the_way;
use super::ways::{Way, Ways};
use super::{Access, Finish, Rules, Target};
use crate::level::Keys;
use crate::level::data::Cause;
use crate::nav::{Gate, Map, Place, Role};

/// A switch is not looked for unless its door saves this many seconds.
const LEAST_SAVING: f32 = 1.5;
/// The number of switches that one plan may weigh: to better a way that it has, and to find one at all.
const TRIALS_TO_IMPROVE: u32 = 32;
const MAX_TRIALS: u32 = 256;
/// The number of doors, one behind another, that a plan may open. It bounds the stack.
const MAX_DEPTH: u32 = 64;
/// The number of doors that one plan may find that it would shut on itself.
const MAX_TRAPS: u32 = 8;
/// So many switches are tried sooner than a survey rules any out.
const FEW_SWITCHES: usize = 12;
const THROW_SECONDS: f32 = 0.1;

pub(super) struct Planner<'a> {
    map: &'a Map,
    ways: &'a mut Ways,
    workshop: &'a mut Workshop,
    trials: u32,
    depth: u32,
    /// It has met a limit, so that finding no plan shows nothing.
    pub has_given_up: bool,
    /// A door that the body would shut on itself.
    pub trap: Option<u16>,
    /// The keys that it is on its way to, and so cannot count on.
    seeking: Keys,
    /// A door that shuts too soon, and by how many seconds.
    pub too_brief: Option<(u16, f32)>,
}

/// Where a part of a plan starts. `rules.hoped` are the doors that it may try to open.
#[derive(Clone, Copy)]
struct Outset<'a> {
    from: Place,
    rules: &'a Rules,
    access: &'a Access,
}

/// The rest of the way, if every door were open.
#[derive(Clone, Copy)]
struct Onward<'a> {
    target: Target,
    rules: &'a Rules,
}

fn better(best: Option<Plan>, other: Option<Plan>) -> Option<Plan> {
    best.into_iter().chain(other).min_by(|a, b| a.cost().total_cmp(&b.cost()))
}

impl<'a> Planner<'a> {
    pub fn new(map: &'a Map, ways: &'a mut Ways, workshop: &'a mut Workshop) -> Self {
        Self {
            map,
            ways,
            workshop,
            trials: 0,
            depth: 0,
            has_given_up: false,
            trap: None,
            seeking: Keys::NONE,
            too_brief: None,
        }
    }

    pub fn plan(&mut self, from: Place, target: Target, rules: &Rules, access: &Access) -> Option<Plan> {
        (self.trials, self.has_given_up, self.trap, self.too_brief) = (0, false, None, None);
        let map = self.map;
        if map.network().switched.is_empty() && access.doors.is_empty() {
            // Most levels have no door to plan for.
            let plan = self
                .ways
                .find(map, from, target, rules)
                .map(|way| Plan::along(map, way, rules, from, Some(target), self.workshop));
            match plan {
                Some(plan) if door_moved_on_the_way(map, &plan).is_none() => return Some(plan),
                None if !matches!(target, Target::Touch { leaps: false, .. }) => return None,
                _ => {}
            }
        }
        let rules = rules.with_every_door(map);
        // The parts of the way to a goal that is often asked about will be asked about as often.
        self.ways.is_eager = !self.ways.is_sparing
            && map.setting().level.data.switches.len() <= FEW_SWITCHES
            && self.ways.has_table(map, target, &rules);
        let plan = self.plan_past_traps(from, target, rules, access);
        self.ways.is_eager = false;
        plan
    }

    fn plan_past_traps(
        &mut self,
        from: Place,
        target: Target,
        mut rules: Rules,
        access: &Access,
    ) -> Option<Plan> {
        let map = self.map;
        for _ in 0..MAX_TRAPS {
            let plan = self.plan_or_leap(Outset { from, rules: &rules, access }, target)?;
            let Some(door) = door_moved_on_the_way(map, &plan) else { return Some(plan) };
            self.trap = Some(door);
            for (index, link) in (0..).zip(&map.graph.links) {
                if map.gates_on(link).any(|gate| gate.mover == door && !gate.away) {
                    rules.close(index);
                }
            }
        }
        None
    }

    fn plan_or_leap(&mut self, outset: Outset, target: Target) -> Option<Plan> {
        self.plan_with(outset, target).or_else(|| match target {
            Target::Touch { bounds, leaps: false } => {
                self.plan_with(outset, Target::Touch { bounds, leaps: true })
            }
            _ => None,
        })
    }

    fn may_try(&mut self, best: &Option<Plan>) -> bool {
        let limit = if best.is_some() { TRIALS_TO_IMPROVE } else { MAX_TRIALS };
        let may_try = self.trials < limit && self.depth < MAX_DEPTH;
        self.has_given_up |= !may_try && best.is_none();
        may_try
    }

    fn plan_with(&mut self, outset: Outset, target: Target) -> Option<Plan> {
        let (map, Outset { from, rules, access }) = (self.map, outset);
        let plain = rules.with_only(access);
        let mut hopeful = Rules { hoped: rules.hoped.clone(), ..plain.clone() };
        let way = self.ways.find(map, from, target, &hopeful)?;
        let needs_doors = !hopeful.hoped.is_empty() && !shut_doors(map, way, &plain).is_empty();
        let way = if needs_doors { self.ways.find(map, from, target, &plain) } else { Some(way) };
        let mut best = way.map(|way| Plan::along(map, way, &plain, from, Some(target), self.workshop));
        if let Some((door, late)) = best.as_ref().and_then(|plan| access.first_late(map, plan)) {
            self.too_brief = Some((door, late));
            let mut access = access.clone();
            access.doors.retain(|other| other.0 != door);
            return self.plan_with(Outset { access: &access, ..outset }, target);
        }

        let mut has_surveyed = false;
        while needs_doors && !hopeful.hoped.is_empty() && self.may_try(&best) {
            let to_beat = best.as_ref().map_or(f32::MAX, |plan| plan.cost() - LEAST_SAVING);
            let way = self.ways.find(map, from, target, &hopeful);
            let way = way.filter(|way| way.summary(map, &hopeful, from).seconds < to_beat);
            let Some(shut) = way.map(|way| shut_doors(map, way, &plain)).filter(|shut| !shut.is_empty())
            else {
                break;
            };
            let is_worth_a_survey =
                map.setting().level.data.switches.len() > FEW_SWITCHES || self.trials > FEW_SWITCHES as u32;
            if is_worth_a_survey && !std::mem::replace(&mut has_surveyed, true) {
                let opened =
                    Survey::new(map, &mut self.ways.cache, from.area, &hopeful, access, self.seeking).opened;
                hopeful.hoped.retain(|door| opened[usize::from(*door)]);
                if shut.iter().any(|gate| !opened[usize::from(gate.mover)]) {
                    continue;
                }
            }
            // Another door may have to come first, as when the way to the last one's switch is one-way.
            let mut doors = shut.iter().rev().filter(|gate| gate.away).map(|gate| gate.mover);
            let outset = Outset { rules: &hopeful, ..outset };
            self.depth += 1;
            let plan = doors.find_map(|door| {
                self.may_try(&best).then(|| self.plan_by_door(outset, door, target, to_beat))?
            });
            self.depth -= 1;
            best = better(best, plan);
            let given_up = shut.iter().find(|gate| !gate.away).or(shut.last()).map(|gate| gate.mover);
            hopeful.hoped.retain(|door| Some(*door) != given_up);
        }
        best
    }

    fn plan_by_door(&mut self, outset: Outset, door: u16, target: Target, to_beat: f32) -> Option<Plan> {
        let onward = Onward { target, rules: outset.rules };
        let (map, mut best) = (self.map, None::<Plan>);
        let openers = (0..).zip(&map.setting().level.data.switches).filter(|(_, switch)| switch.moves(door));
        let mut rules = outset.rules.clone();
        rules.hoped.retain(|other| *other != door);
        let outset = Outset { rules: &rules, ..outset };
        for (least, switch) in self.by_promise(outset, openers.map(|(index, _)| index), Some(onward)) {
            let to_beat = best.as_ref().map_or(to_beat, |plan| plan.cost().min(to_beat));
            if least >= to_beat || !self.may_try(&best) {
                break;
            }
            let plan = self.plan_to_throw(outset, switch, Some(onward)).and_then(|plan| {
                let access = &outset.access.after(map, &plan);
                let rest = self.plan_with(Outset { from: plan.end(), access, ..outset }, target)?;
                Some(joined_at_switch(map, plan, switch, rest))
            });
            best = better(best, plan);
        }
        best
    }

    /// Those of some switches that might be got to, each with the least that a way by it could cost. Cheapest first.
    fn by_promise(
        &mut self,
        outset: Outset,
        switches: impl Iterator<Item = u32>,
        onward: Option<Onward>,
    ) -> SmallVec<[(f32, u32); 8]> {
        let (map, anyhow) = (self.map, Rules::new(outset.rules.flags).with_every_door(self.map));
        let promise = |switch: u32| {
            let there = self.ways.summary(map, outset.from, Target::Switch(switch), &anyhow)?.seconds;
            let Some(onward) = onward else { return Some((there, switch)) };
            let finishes = self.ways.cache.finishes(map, Target::Switch(switch));
            let rests = finishes.iter().filter_map(|finish| self.seconds_on(finish.place, onward));
            Some((there + rests.min_by(f32::total_cmp)?, switch))
        };
        let mut promises: SmallVec<[(f32, u32); 8]> = switches.filter_map(promise).collect();
        promises.sort_by(|a, b| a.0.total_cmp(&b.0));
        promises
    }

    fn seconds_on(&mut self, from: Place, onward: Onward) -> Option<f32> {
        Some(self.ways.summary(self.map, from, onward.target, onward.rules)?.seconds)
    }

    /// A plan that fetches the keys that a switch needs, goes to it and throws it.
    fn plan_to_throw(&mut self, outset: Outset, switch: u32, onward: Option<Onward>) -> Option<Plan> {
        let (map, data) = (self.map, &self.map.setting().level.data);
        self.trials += 1;
        let lacks = data.switches[switch as usize].needs.without(outset.access.keys);
        if lacks != Keys::NONE {
            let gives_one =
                |gives: Keys| lacks.without(gives) != lacks && gives.without(self.seeking) == gives;
            let givers: SmallVec<[u32; 8]> = (0..)
                .zip(&data.switches)
                .filter(|(_, giver)| gives_one(giver.gives))
                .map(|(index, _)| index)
                .collect();
            return self.by_promise(outset, givers.into_iter(), None).into_iter().find_map(|(_, giver)| {
                self.may_try(&None).then_some(())?;
                let seeking = self.seeking;
                self.seeking |= data.switches[giver as usize].gives;
                let fetching = self.plan_to_throw(outset, giver, None);
                self.seeking = seeking;
                let mut plan = fetching?;
                let access = &outset.access.after(map, &plan);
                // A key that is fetched by a one-way drop must be the last on that side.
                let rules = Rules { hoped: outset.rules.hoped.clone(), ..outset.rules.with_only(access) };
                let onward_keys =
                    Survey::new(map, &mut self.ways.cache, plan.end().area, &rules, access, seeking).keys;
                onward_keys.contains(lacks).then_some(())?;
                plan.append(self.plan_to_throw(
                    Outset { from: plan.end(), access, ..outset },
                    switch,
                    onward,
                )?);
                Some(plan)
            });
        }
        let cause = data.switches[switch as usize].cause;
        let on_the_way = match (cause, onward) {
            (Cause::Shoot(_), Some(onward)) => {
                let places = self.ways.cache.finishes(map, Target::Switch(switch));
                let with_onward = |finish: &Finish| {
                    Some(Finish {
                        cost: finish.cost + self.seconds_on(finish.place, onward)?,
                        ..finish.clone()
                    })
                };
                let places: Vec<Finish> = places.iter().filter_map(with_onward).collect();
                let rules = outset.rules.with_only(outset.access);
                let way = self.ways.find_among(map, outset.from, &places, &rules);
                way.map(|way| Plan::along(map, way, &rules, outset.from, None, self.workshop))
            }
            _ => None,
        };
        let mut plan = on_the_way.or_else(|| match (cause, box_to_touch(map, cause)) {
            (Cause::Press(_), Some(bounds)) => self.plan_with(outset, Target::Touch { bounds, leaps: false }),
            (_, Some(bounds)) => self.plan_or_leap(outset, Target::Touch { bounds, leaps: false }),
            (_, None) => self.plan_with(outset, Target::Switch(switch)),
        })?;
        plan.pause(map, Act::Throw(switch), THROW_SECONDS);
        Some(plan)
    }
}

/// The doors on a way that `plain` does not pass, in order.
fn shut_doors(map: &Map, way: Way, plain: &Rules) -> SmallVec<[Gate; 8]> {
    let leap_gates = way.finish.leap.iter().flat_map(|leap| leap.passage.gates.iter().copied());
    let gated = way.links.iter().filter(|&&link| map.network().entry(link).is_gated);
    let mut shut = SmallVec::<[Gate; 8]>::new();
    for gate in gated.flat_map(|&link| map.gates_on(map.link(link))).chain(leap_gates) {
        if !plain.passes(map, gate) && shut.iter().all(|known| known.mover != gate.mover) {
            shut.push(gate);
        }
    }
    shut
}

/// Joins a plan that ends by throwing a switch to the rest, which may get to a door before that has opened.
fn joined_at_switch(map: &Map, mut plan: Plan, switch: u32, mut rest: Plan) -> Plan {
    let data = &map.setting().level.data;
    for &(door, delay) in &data.switches[switch as usize].starts {
        let ready =
            delay + data.movers[usize::from(door)].shuttle().map_or(0.0, |shuttle| shuttle.seconds * 0.8);
        let first_use = rest.gates.iter().find(|(gate, step)| gate.mover == door && *step < rest.steps.len());
        if let (Role::Door { automatic: false }, Some(&(_, step))) =
            (map.graph.roles[usize::from(door)], first_use)
        {
            rest.steps[step].seconds += (ready - rest.seconds_through(step)).max(0.0);
        }
    }
    plan.append(rest);
    plan
}
