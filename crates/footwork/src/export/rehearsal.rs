//! Plays the model of the bot through a link, from the several ways in which it may come to it.

use glam::Vec3;

use super::Plan;
use super::bot::{Bot, ease_to};
use super::links::Link;
use super::rooms::Site;
use crate::body::{Body, Intent, Lock};
use crate::compile::roles::bare_stage;
use crate::geometry::flat;
use crate::level::Mask;
use crate::nav::{Place, Role};
use crate::travel::LinkKind;
use crate::world::{MoverState, Phase, Scene};

/// The server's frame. The bot looks on every second one.
const FRAME: f32 = 0.05;
const MOST_WAYS_IN: usize = 4;
/// A rehearsal starts no farther off than this.
const LONGEST_APPROACH: f32 = 88.0;
/// A bot that has not left its room by then chooses again.
const PATIENCE: f32 = 3.0;
const LONGEST_FLIGHT: f32 = 12.0;
const LONGEST_RIDE: f32 = 40.0;
/// What a try that comes to nothing is taken to cost, in seconds: if it wanders into another room, and if it falls.
const STRAYING: f32 = 4.0;
const MISSING: f32 = 8.0;

/// One of the ways in which a rehearsal begins.
#[derive(Debug, Clone, Copy)]
pub(super) struct Opening {
    pub body: Body,
    /// Varies the frame of its first look, and where the platforms are.
    pub variant: u32,
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Outcome {
    /// It came to rest here, on a floor or in water.
    Down(Body),
    Carried(u32, Body),
    /// It left its room on foot, or not at all.
    Strayed(Body),
    Died,
}

/// How a link went, over all its openings. None of them died.
#[derive(Debug, Clone, Default)]
pub(super) struct Record {
    /// What it should cost, failures included.
    pub seconds: f32,
    pub is_sure: bool,
    /// The bodies that ended as they should.
    pub arrivals: Vec<Body>,
}

/// How a bot comes to a link from a floor: from the room's doorways, and from its middle.
pub(super) fn openings(plan: &Plan, doorways: &[(Vec3, Vec3)], link: &Link) -> Vec<Opening> {
    let (map, room, mark) = (plan.map, &plan.rooms[link.from as usize], Bot::new(plan, link).mark());
    let mut ways = vec![(room.centre, Vec3::ZERO)];
    let bearing = |point: Vec3| flat(point - mark).normalize_or_zero();
    while ways.len() < MOST_WAYS_IN {
        let likeness =
            |point: Vec3| ways.iter().map(|way| bearing(way.0).dot(bearing(point))).fold(-1.0, f32::max);
        let novel = doorways.iter().map(|&way| (likeness(way.0), way)).min_by(|a, b| a.0.total_cmp(&b.0));
        let Some((_, way)) = novel.filter(|novel| novel.0 < 0.95) else { break };
        ways.push(way);
    }
    let variants = if ways.len() < 3 { 3 } else { 2 } * ways.len() as u32;
    let opening = |variant: u32| {
        let (mut point, mut heading) = ways[variant as usize % ways.len()];
        let (direction, distance) = (point - mark).normalize_and_length();
        let longest = LONGEST_APPROACH + variant as f32 * 4.5;
        if distance > longest {
            (point, heading) = (mark + direction * longest, -direction.with_z(0.0));
        }
        let Some(place) = room.place(map, point) else { return Opening { body: Body::at(point), variant } };
        // It has come slowly if the floor ends just ahead.
        let ahead = map.walk_line(place, flat(place.point + heading * 180.0), |_, _| true);
        let speed = ahead.map_or_else(|end| 32.0 + end.point.distance(place.point) * 1.6, |_| 320.0);
        let position = map.floor_under(place.point).unwrap_or(place.point);
        let velocity = heading * if room.crouch { 80.0 } else { speed };
        let variant = variant / ways.len() as u32 + variant * 2;
        Opening { body: Body { velocity, crouched: room.crouch, ..Body::at(position) }, variant }
    };
    (0..variants).map(opening).collect()
}

/// `None` if it ever dies, or seldom gets there.
pub(super) fn rehearse(plan: &Plan, link: &Link, openings: &[Opening]) -> Option<Record> {
    let (mut record, mut seconds, mut lost) = (Record::default(), 0.0, 0.0);
    for (done, opening) in openings.iter().enumerate() {
        let (outcome, taken) = play(plan, link, opening);
        match outcome {
            Outcome::Died => return None,
            _ if let Some(body) = arrival(plan, link, outcome) => {
                // The engine counts the walk to the start itself.
                seconds +=
                    taken - flat(link.start - opening.body.position).length() / plan.map.physique().run_speed;
                record.arrivals.push(body);
            }
            Outcome::Strayed(_) => lost += STRAYING,
            _ => lost += MISSING,
        }
        if (done + 1 - record.arrivals.len()) * 3 > openings.len() * 2 {
            return None;
        }
    }
    let arrivals = Some(record.arrivals.len() as f32).filter(|&count| count > 0.0)?;
    Some(Record { seconds: (seconds.max(0.0) + lost) / arrivals, is_sure: lost == 0.0, ..record })
}

fn arrival(plan: &Plan, link: &Link, outcome: Outcome) -> Option<Body> {
    let (Outcome::Down(body) | Outcome::Strayed(body) | Outcome::Carried(_, body)) = outcome else {
        return None;
    };
    let is_there = match (plan.rooms[link.to as usize].site, outcome) {
        (site, Outcome::Carried(trigger, _)) => site == Site::Carrier(trigger),
        (Site::Shaft(mover), _) => body.riding() == Some(mover),
        (Site::Water, _) => body.swims() && flat(body.position - link.end).length() < 256.0,
        (Site::Floor(area), _) => {
            !body.swims() && plan.map.is_as_good_as(body.position, Place { area, point: link.end })
        }
        _ => false,
    };
    is_there.then_some(body)
}

/// Doors are open, but for those that are floors. Platforms are somewhere in their round.
fn stage(plan: &Plan, link: &Link, variant: u32) -> Vec<MoverState> {
    let (roles, movers) = (&plan.map.graph.roles, &plan.map.setting().level.data.movers);
    let mut states = bare_stage(roles);
    for ((state, role), mover) in states.iter_mut().zip(roles).zip(movers) {
        if matches!(role, Role::Deck { .. } | Role::Hazard) {
            let clock = mover.motion.period().map_or(0.0, |period| period * (variant as f32 * 0.382).fract());
            *state = MoverState::at(clock, Phase::Resting);
        }
    }
    for room in [link.from, link.to] {
        if let Site::Floor(area) = plan.rooms[room as usize].site {
            for gate in plan.map.area(area).class.gates.iter().filter(|gate| gate.bears) {
                states[usize::from(gate.mover)] = MoverState::at(f32::from(gate.away), Phase::Held);
            }
        }
    }
    states
}

/// The outcome, and the seconds until the bot was ready for its next link. A link that leads to its own room is a
/// way to see where the bot comes down by itself.
pub(super) fn play(plan: &Plan, link: &Link, opening: &Opening) -> (Outcome, f32) {
    let mut movers = stage(plan, link, opening.variant);
    let mut scene = Scene::new(plan.map.setting(), &mut movers);
    let (mut bot, mut body, site) = (Bot::new(plan, link), opening.body, plan.rooms[link.from as usize].site);
    if let Site::Shaft(mover) = site {
        body.position += scene.displacement(Some(mover));
    }
    scene.sense(&mut body);
    let mut intent = Intent { wish: body.velocity.with_z(0.0), ..Intent::default() };
    if let Site::Carrier(_) = site {
        intent.wish = Vec3::ZERO;
    }
    let limit = if link.ride.is_some() { LONGEST_RIDE } else { LONGEST_FLIGHT };
    let (mut has_flown, mut done_at) = (matches!(site, Site::Carrier(_) | Site::Water), None);
    let mut end = link.end;
    for frame in 0..(limit / FRAME) as u32 {
        let (seconds, is_down) = (frame as f32 * FRAME, body.on_ground || body.swims());
        has_flown |= !is_down;
        if (frame + opening.variant).is_multiple_of(2) {
            if done_at.is_none() && is_down && !body.is_locked(Lock::WaterJump) && has_left(plan, link, &body)
            {
                done_at = Some(seconds);
                end = if link.to == link.from { body.position } else { end };
                if !has_flown && link.ride.is_none() {
                    return (Outcome::Strayed(body), seconds);
                }
            }
            let is_still = body.swims() || body.on_ground && flat(body.velocity).length() < 100.0;
            intent = match done_at {
                Some(done) if is_still || is_down && seconds > done + 0.6 => {
                    return (Outcome::Down(body), done);
                }
                // Where it goes next is not known. At best, that is away from the edge.
                Some(_) if link.ride.is_none() => ease_to(&body, end, 6.0),
                None if is_down && link.ride.is_none() && seconds > PATIENCE + 2.0 * f32::from(has_flown) => {
                    break;
                }
                _ => bot.decide(&body, &scene),
            };
        }
        let events = scene.play(None, &mut body, &intent, FRAME);
        if events.harmed || body.liquid.has(Mask::SLIME) && !opening.body.liquid.has(Mask::SLIME) {
            return (Outcome::Died, seconds);
        }
        // A tall pad holds a body for many frames, and one that is come back to is a new launch.
        let is_own = |trigger: u32| site == Site::Carrier(trigger) && link.kind != LinkKind::Teleport;
        if let Some(trigger) = events.carried_by.filter(|&trigger| !is_own(trigger)) {
            return (Outcome::Carried(trigger, body), seconds + FRAME);
        }
    }
    (if body.on_ground || body.swims() { Outcome::Strayed(body) } else { Outcome::Died }, limit)
}

/// Whether a bot that is down would choose a new link.
fn has_left(plan: &Plan, link: &Link, body: &Body) -> bool {
    let Some(room) = plan.room_near(body.position) else { return false };
    match link.ride {
        Some(_) => room == link.to || body.riding().is_none() && room != link.from,
        None => room != link.from,
    }
}
