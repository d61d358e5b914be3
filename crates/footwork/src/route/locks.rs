//! Reasons that have to do with doors, keys, and actions that are not modelled.

use glam::Vec3;

use super::cache::Cache;
use super::survey::Survey;
use super::switch_places::bounds_at_rest;
use super::{Access, NoRoute, Obstacle, Plan, Rules, Table, Target};
use crate::level::Keys;
use crate::level::data::Panel;
use crate::nav::{Map, Place};
use crate::travel::TravelFlags;

/// Which door stops a plan that takes every door to be open, and why.
pub(super) fn shut_door(
    map: &Map,
    cache: &mut Cache,
    plan: &Plan,
    keys: Keys,
    too_brief: Option<(u16, f32)>,
) -> Option<NoRoute> {
    let (data, plain) = (&map.setting().level.data, Rules::new(TravelFlags::ALL));
    let hopeful = plain.with_every_door(map);
    let survey_with = |cache: &mut Cache, keys: Keys| {
        Survey::new(map, cache, plan.start.area, &hopeful, &Access::holding(keys), Keys::NONE)
    };
    let survey = survey_with(cache, keys);
    let mut shut = plan.gates.iter().map(|gate| gate.0).filter(|&gate| !plain.passes(map, gate));
    let because = |obstacle: Obstacle, door: u16, subject: &str, by: Option<f32>| {
        Some(NoRoute::new(map, obstacle, subject, bounds_at_rest(map, door).centre(), by))
    };
    let Some(door) = shut.clone().find(|&gate| !survey.passes(gate)).map(|gate| gate.mover) else {
        let first = shut.next()?.mover;
        return match too_brief {
            Some((door, late)) => because(Obstacle::DoorShutsTooSoon, door, "", Some(late)),
            None => because(Obstacle::DoorNeverOpens, first, "there is no way from its switch to it", None),
        };
    };
    let openers = (0..).zip(&data.switches).filter(|(_, switch)| switch.moves(door));
    let lock = openers.clone().find(|&(index, _)| survey.gets_to_switch(cache, index));
    let lacks = lock.and_then(|(_, lock)| lock.needs.without(survey.keys).indices().next());
    let Some(key) = lacks.filter(|&key| !data.keys[key].is_empty()) else {
        let subject = match lacks {
            Some(_) => "one of the switches that it waits for is out of reach",
            None if openers.count() == 0 => "it has no switch",
            None => "its switch is out of reach",
        };
        return because(Obstacle::DoorNeverOpens, door, subject, None);
    };
    let mut givers = (0..).zip(&data.switches).filter(|(_, switch)| switch.gives.contains(Keys::only(key)));
    let unlocked = survey_with(cache, keys | Keys::only(key));
    let (obstacle, remark) = match givers.clone().next() {
        None => (Obstacle::NeedsKey, "which the level does not have"),
        Some(_) if givers.any(|(index, _)| unlocked.gets_to_switch(cache, index)) => {
            (Obstacle::KeyBehindItsDoor, "which is behind its own door")
        }
        Some(_) => (Obstacle::NeedsKey, "which is out of reach"),
    };
    because(obstacle, door, &format!("the {} key, {remark}", data.keys[key]), None)
}

/// An action that is not modelled, that the body can get to, and that may open a way. `tables` are the target's.
pub(super) fn unknown_way(
    map: &Map,
    cache: &mut Cache,
    from: Place,
    target: Target,
    tables: &[Table],
    keys: Keys,
) -> Option<NoRoute> {
    let mut untried: Vec<_> = map.setting().level.data.unknowns.iter().collect();
    if untried.is_empty() {
        return None;
    }
    // One that says what it affects makes a better reason.
    untried.sort_by_key(|unknown| unknown.affects.is_empty());
    let (hull, hopeful) = (map.physique().standing, Rules::new(TravelFlags::ALL).with_every_door(map));
    let mut survey = Survey::new(map, cache, from.area, &hopeful, &Access::holding(keys), Keys::NONE);
    let reach = Vec3::new(Panel::REACH, Panel::REACH, 0.0);
    loop {
        let next =
            untried.iter().position(|unknown| survey.gets_near(unknown.at.grown_by(hull).padded(reach)))?;
        let unknown = untried.remove(next);
        let mut opens_way = unknown.affects.is_empty();
        for region in unknown.affects.iter().map(|bounds| bounds.grown_by(hull).padded(Vec3::splat(4.0))) {
            survey.break_into(cache, region);
            opens_way |= region.contains(target.point(map));
        }
        let mut finishes = tables.iter().flat_map(|table| table.finishes.iter());
        if opens_way || finishes.any(|finish| survey.reached[finish.place.area as usize]) {
            return Some(NoRoute::new(map, Obstacle::Unknown, &unknown.text, unknown.at.centre(), None));
        }
    }
}
