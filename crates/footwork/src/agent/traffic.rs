//! Getting past others who are on the move: by swerving where there is room, and by giving way where there is not.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::journey::Standing;
use super::moment::{Desire, MAX_NEAR, Moment, gap};
use super::{shoulder, swerve};
use crate::geometry::{Aabb, flat};
use crate::nav::Place;
use crate::world::{Manners, Thing, ThingId};

/// A body that makes less than this share of the headway that it wants is held up.
const HELD_BELOW: f32 = 0.3;
const AVERAGING_SECONDS: f32 = 0.2;
/// Whoever is this near ahead is what holds it up.
const PUSHING_DISTANCE: f32 = 48.0;
const JOSTLED_SECONDS: f32 = 0.6;
const HEMMED_IN_SECONDS: f32 = 2.0;
/// A carried body that gets nowhere for this long squeezes through.
const SQUEEZING_SECONDS: f32 = 1.5;
/// Others push it at no more than this share of its speed: as a rule, and while it squeezes.
const PLIANCY: f32 = 0.6;
const SQUEEZING_PLIANCY: f32 = 0.4;
const YIELDING_SECONDS: f32 = 1.0;
/// One that cannot get out of the way for this long takes the right of way instead.
const CORNERED_SECONDS: f32 = 0.8;
const BORROWED_SECONDS: f32 = 1.0;
const LOOKING_SECONDS: f32 = 0.3;
const BAY_REACH: f32 = 128.0;
const LONGEST_RETREAT: f32 = 1536.0;
const RANK_STEP: u64 = 1 << 48;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[repr(C)]
pub(super) struct Traffic {
    /// The direction that it wants to go in.
    pub heading: Vec3,
    pub pushes: Option<ThingId>,
    /// A rank above its own, and the seconds that it keeps it for.
    pub borrowed: (u64, f32),
    /// How much of the wanted headway it has lately failed to make.
    shortfall: f32,
    jostled_left: f32,

    yielding: Option<Yielding>,
    /// The swerve that it chose when it last thought, if any.
    swerve: Option<Vec3>,
    /// Where it last moved on, and the seconds since.
    anchor: (Vec3, f32),
    /// The nearest thing, once it has got nowhere for a while.
    hemmed_in_by: Option<ThingId>,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
struct Yielding {
    to: ThingId,
    /// Their heading.
    line: Vec3,
    spot: Vec3,
    seconds_left: f32,
    cornered_for: f32,
    /// The seconds until it looks for a better spot, in a throng.
    until_looking: f32,
    /// There is nowhere to step aside behind it.
    is_dead_end: bool,
}

impl Traffic {
    pub fn rank(&self, id: Option<ThingId>) -> u64 {
        (id.map_or(0, |id| id.0) % RANK_STEP).max(if self.borrowed.1 > 0.0 { self.borrowed.0 } else { 0 })
    }

    pub fn is_jostled(&self) -> bool {
        self.jostled_left > 0.0
    }

    /// Whom it is held up by, or stands aside for.
    pub fn blocker(&self) -> Option<ThingId> {
        self.yielding.map(|yielding| yielding.to).or(self.pushes).or(self.hemmed_in_by)
    }

    fn squeezes(&self) -> bool {
        self.anchor.1 > SQUEEZING_SECONDS && self.heading != Vec3::ZERO
    }

    /// The fastest that others may push a carried body, as a share of its top speed.
    pub fn pliancy(&self, pace: f32) -> f32 {
        if self.squeezes() { SQUEEZING_PLIANCY * pace } else { PLIANCY }
    }

    /// As [`negotiate`](Self::negotiate), for a carried body.
    pub fn shoulder(&mut self, now: &Moment, standing: Standing, desire: Desire, avoids: bool) -> Desire {
        self.pass_time(now);
        self.heading = desire.velocity.normalize_or_zero();
        let Some(here) = now.here.filter(|_| avoids) else { return desire };
        let velocity = shoulder::past_others(now, desire, standing, self.squeezes()).extend(0.0);
        if velocity == desire.velocity {
            return desire;
        }
        self.jostled_left = JOSTLED_SECONDS;
        // Only the game's changes can forbid floor that it could be carried over.
        let is_barred = now.router.has_changes()
            && !swerve::is_passable(now, here, velocity.normalize_or_zero(), PUSHING_DISTANCE);
        if is_barred { desire } else { Desire { velocity, ..desire } }
    }

    /// For a frame in which it has no say in where it goes.
    pub fn pass_time(&mut self, now: &Moment) {
        let (jostled_left, heading) =
            (self.jostled_left - now.elapsed, now.body.velocity.normalize_or_zero());
        *self = Self { jostled_left, heading, anchor: self.anchor, ..Self::default() };
        self.look_around(now);
    }

    fn look_around(&mut self, now: &Moment) {
        let (anchor, seconds) = self.anchor;
        let is_still = anchor.distance(now.body.position) < PUSHING_DISTANCE;
        self.anchor = if is_still { (anchor, seconds + now.elapsed) } else { (now.body.position, 0.0) };
        let nearest =
            now.near.first().filter(|(_, thing)| gap(thing.bounds(), now.hull()) < PUSHING_DISTANCE);
        self.hemmed_in_by = nearest.filter(|_| self.anchor.1 > HEMMED_IN_SECONDS).map(|(id, _)| *id);
    }

    /// The velocity to go at instead of the desired one.
    pub fn negotiate(
        &mut self,
        now: &mut Moment,
        id: Option<ThingId>,
        standing: Standing,
        mut desire: Desire,
        avoids: bool,
    ) -> Desire {
        let seconds = now.elapsed;
        (self.jostled_left, self.borrowed.1) = (self.jostled_left - seconds, self.borrowed.1 - seconds);
        // A doorway may shut and a bridge may go, so one who is there keeps going.
        let is_in_doorway =
            now.here.is_some_and(|here| now.map().area(here.area).class.gates.iter().any(|gate| gate.away));
        if is_in_doorway && self.yielding.is_none() && self.rank(id) < RANK_STEP * 8 {
            self.borrowed = (self.rank(id) % RANK_STEP + RANK_STEP * 8, BORROWED_SECONDS * 0.5);
        }
        if let Some(here) = now.here.filter(|_| avoids && !now.is_falling()) {
            self.heed_pushers(now, id, desire);
            desire =
                self.give_way(now, here).map_or(desire, |aside| Desire { crouch: desire.crouch, ..aside });
        } else {
            self.yielding = None;
        }
        self.feel_resistance(now, desire);
        self.look_around(now);
        let Some(here) = now.here.filter(|_| avoids && !now.is_falling()) else { return desire };
        if now.thinks {
            self.swerve = swerve::choose(now, here, desire, standing, self.shortfall);
        }
        if self.swerve.is_some() || self.yielding.is_some() || self.pushes.is_some() {
            self.jostled_left = JOSTLED_SECONDS;
        }
        Desire { velocity: self.swerve.unwrap_or(desire.velocity), ..desire }
    }

    fn feel_resistance(&mut self, now: &Moment, desire: Desire) {
        let (heading, speed) = desire.velocity.normalize_and_length();
        self.heading = if speed > 1.0 { heading } else { Vec3::ZERO };
        let wanted =
            speed.min(now.here.map_or(speed, |here| now.map().area(here.area).class.speed(now.physique())));
        let shortfall =
            if speed > 1.0 { 1.0 - (now.body.velocity.dot(heading) / wanted).min(1.0) } else { 0.0 };
        self.shortfall += (shortfall - self.shortfall) * (now.elapsed / AVERAGING_SECONDS).min(1.0);
        let ahead = (self.shortfall > 1.0 - HELD_BELOW)
            .then(|| now.thing_ahead(self.heading, PUSHING_DISTANCE))
            .flatten();
        self.pushes = ahead.map(|(id, _)| *id);
    }

    /// Gives way to one that it holds up; or, if that one is behind it in the same queue, takes on its rank.
    fn heed_pushers(&mut self, now: &Moment, id: Option<ThingId>, desire: Desire) {
        let pushers = now.near.iter().filter_map(|(other, thing)| {
            Some((*other, thing.manners.filter(|manners| id.is_some() && manners.pushes == id)?))
        });
        let Some((other, Manners { heading: line, rank, .. })) =
            pushers.max_by_key(|(other, manners)| (manners.rank, *other))
        else {
            return;
        };
        let own = self.yielding.map_or(desire.velocity, |yielding| yielding.spot - now.body.position);
        let is_waiting = self.yielding.is_none() && desire.velocity.length() < 20.0;
        if rank < self.rank(id) && !is_waiting || rank == self.rank(id) && self.yielding.is_some() {
            return;
        }
        self.borrowed = (rank.max(self.rank(id)), BORROWED_SECONDS);
        let is_same_way = own.length() > 8.0 && own.normalize().dot(line) > 0.5 && !is_waiting;
        if !is_same_way && self.yielding.is_none_or(|yielding| yielding.to != other) {
            let lane = now.thing(other).map(|thing| Lane::of(now, &thing, line));
            // To back all the way down a dead end would only be to get shut in there.
            let is_dead_end = !now.is_afloat()
                && lane.zip(now.here).is_some_and(|(lane, here)| lane.bay(now, here).is_none());
            if is_dead_end && !is_waiting && rank < RANK_STEP {
                self.borrowed = (rank + RANK_STEP, BORROWED_SECONDS * 3.0);
                return;
            }
            let spot = now.body.position;
            self.yielding = Some(Yielding {
                to: other,
                line,
                spot,
                seconds_left: YIELDING_SECONDS,
                cornered_for: 0.0,
                until_looking: 0.0,
                is_dead_end,
            });
        }
    }

    fn give_way(&mut self, now: &mut Moment, here: Place) -> Option<Desire> {
        let (mut yielding, position, seconds) = (self.yielding.take()?, now.body.position, now.elapsed);
        let other = now.thing(yielding.to)?;
        let manners = other.manners?;
        yielding.line = if manners.heading == Vec3::ZERO { yielding.line } else { manners.heading };
        let lane = Lane::of(now, &other, yielding.line);
        let is_coming = lane.along(position) < BAY_REACH
            && (other.velocity.dot(yielding.line) > 20.0 || !lane.is_clear(position));
        yielding.seconds_left = if is_coming && manners.heading != Vec3::ZERO {
            YIELDING_SECONDS
        } else {
            yielding.seconds_left - seconds
        };
        if yielding.seconds_left < 0.0 || lane.along(position) < -lane.half_width * 0.5 {
            return None;
        }
        yielding.until_looking -= seconds;
        if now.thinks && (yielding.until_looking <= 0.0 || !now.is_thronged() || lane.is_clear(position)) {
            yielding.until_looking = LOOKING_SECONDS;
            yielding.spot = if lane.is_clear(position) { position } else { lane.way_out(now, here, &other) };
        }
        yielding.is_dead_end &= !lane.is_clear(yielding.spot);
        let is_cornered = !lane.is_clear(position)
            && now.body.velocity.length() < 30.0
            && lane.along(position) < lane.half_width + PUSHING_DISTANCE;
        yielding.cornered_for = if is_cornered || yielding.is_dead_end && !lane.is_clear(position) {
            yielding.cornered_for + seconds
        } else {
            0.0
        };
        if yielding.cornered_for > CORNERED_SECONDS {
            self.borrowed = (manners.rank.saturating_add(RANK_STEP), BORROWED_SECONDS * 3.0);
            return None;
        }
        if self.borrowed.0 <= manners.rank {
            self.borrowed = (manners.rank, BORROWED_SECONDS * 0.2);
        }
        self.yielding = Some(yielding);
        Some(now.go_by(yielding.spot - position))
    }
}

/// The strip that another body needs, to go on as it wants.
struct Lane {
    origin: Vec3,
    direction: Vec3,
    /// How far from its middle the own body's origin must be.
    half_width: f32,
}

impl Lane {
    fn of(now: &Moment, other: &Thing, heading: Vec3) -> Self {
        let region = other.bounds().grown_by(now.physique().standing);
        let direction = if now.is_afloat() { heading } else { heading.with_z(0.0) }.normalize_or(Vec3::X);
        let across = flat(direction).perp().normalize_or(Vec2::X);
        Self {
            origin: region.centre(),
            direction,
            half_width: across.abs().dot(flat(region.size()) * 0.5) + 2.0,
        }
    }

    fn along(&self, point: Vec3) -> f32 {
        (point - self.origin).dot(self.direction)
    }

    fn aside(&self, point: Vec3) -> f32 {
        flat(point - self.origin - self.direction * self.along(point)).length()
    }

    fn is_clear(&self, point: Vec3) -> bool {
        self.aside(point) >= self.half_width
    }

    /// The first place along it with room to step aside, as far as it runs straight.
    fn bay(&self, now: &Moment, here: Place) -> Option<Vec3> {
        const SPACING: f32 = 8.0;
        let (map, ahead) = (now.map(), flat(self.direction).normalize_or(Vec2::X));
        // The lane's heading is never quite the corridor's.
        let back = |place: &Place| {
            let turns = [0.0, 0.2, -0.2, 0.6, -0.6].map(|turn| ahead + ahead.perp() * turn);
            turns
                .into_iter()
                .find_map(|way| map.walk_line(*place, flat(place.point) + way * SPACING, |_, _| true).ok())
        };
        let mut places = std::iter::successors(Some(here), back).take((LONGEST_RETREAT / SPACING) as usize);
        let has_room = |place: &Place| {
            let beside = |side: f32| flat(place.point) + ahead.perp() * side * (self.half_width + 2.0);
            [1.0, -1.0].into_iter().any(|side| map.walk_line(*place, beside(side), |_, _| true).is_ok())
        };
        places.find(has_room).map(|place| place.point)
    }

    /// The nearest spot out of the lane, or else the way into one, or else the farthest along it.
    fn way_out(&self, now: &Moment, here: Place, other: &Thing) -> Vec3 {
        let (map, position) = (now.map(), now.body.position);
        let barred = |thing: &Thing| thing.bounds().grown_by(now.physique().standing);
        let level = now.near.iter().filter(|(_, thing)| now.is_level_with(thing));
        let regions: SmallVec<[Aabb; MAX_NEAR]> = level.map(|(_, thing)| barred(thing)).collect();
        let mut best = (f32::MIN, position);
        let mut consider = |spot: Vec3| {
            let worth = match self.aside(spot) >= self.half_width + 1.0 {
                true => 1000.0 - spot.distance(position),
                false => self.along(spot) + self.aside(spot) * 0.5,
            };
            let swept = Aabb::new(position, spot);
            let is_met =
                |region: &Aabb| region.overlaps(swept) && region.entered_by(position, spot).is_some();
            if worth <= best.0 || is_met(&barred(other)) {
                return;
            }
            let in_way = regions.iter().filter(|region| is_met(region)).count();
            let score = worth - in_way as f32 * if worth > 500.0 { 900.0 } else { 24.0 };
            let (direction, distance) = (spot - position).normalize_and_length();
            if score > best.0 && swerve::is_passable(now, here, direction, distance) {
                best = (score, spot);
            }
        };
        let ahead = flat(self.direction).normalize_or(Vec2::X);
        for turn in 0..12 {
            let direction = ahead.rotate(Vec2::from_angle(turn as f32 * std::f32::consts::TAU / 12.0));
            let distances = [self.half_width * 0.5, self.half_width + 6.0, BAY_REACH * 0.75];
            let room = match map.area(here.area).class.open {
                true => f32::MAX,
                false => {
                    let end = map.walk_on(here, direction, distances[1].max(distances[2]), 2.0);
                    flat(end.point - position).length()
                }
            };
            for distance in distances {
                consider(position + direction.extend(0.0) * distance.min(room));
            }
        }
        map.areas_near(Aabb::at(position).padded(Vec3::new(BAY_REACH, BAY_REACH, 32.0)), |area, _| {
            let (nearest, centre) = (map.nearest_in(area, position), map.centre(area).point);
            for spot in [centre, nearest.move_towards(centre, self.half_width + 6.0)] {
                if spot.distance(position) < BAY_REACH {
                    consider(if now.is_afloat() { spot } else { spot.with_z(position.z) });
                }
            }
        });
        let mouth = || self.bay(now, here).filter(|mouth| mouth.distance(position) > 4.0);
        if best.0 > 500.0 { best.1 } else { mouth().unwrap_or(best.1) }
    }
}
