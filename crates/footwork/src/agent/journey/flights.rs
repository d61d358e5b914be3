//! Taking links: waiting for one's turn, rehearsing, going, and finding a way down when it goes wrong.

use glam::Vec3;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::doors::patience_with;
use super::{Journey, Standing};
use crate::agent::moment::{Decision, Desire, Moment, gap};
use crate::agent::rehearse::LONGEST_FALL;
use crate::agent::swerve::is_passable;
use crate::body::Intent;
use crate::geometry::{Aabb, flat};
use crate::nav::{Map, Passage, Place, Role};
use crate::route::{Act, Step, Target};
use crate::travel::{Failure, Manoeuvre, Pilot, Progress, Until};
use crate::world::{Claim, Phase, Setting, ThingId};

/// From this near to a take-off, the body tries to take the link in its stride: alone, and in company.
const RUNNING_START: f32 = 192.0;
const CROWDED_START: f32 = 72.0;
/// It waits for its turn this far from the take-off.
const QUEUE_DISTANCE: f32 = 104.0;
/// A floor this far under a lift that is up was to be stepped onto while the lift was down.
const OUT_OF_REACH: f32 = 128.0;
const AT_START: f32 = 4.0;
const SLIDING_SPEED: f32 = 24.0;
const LONGEST_BACKLASH: f32 = 400.0;
/// How long it tries to make a link work from its start, when nothing else is in the way.
const SETTLING_SECONDS: f32 = 0.4;
/// How long it waits for a thing to get out of a link's way, before it looks for another link.
const COURTESY_SECONDS: f32 = 3.0;

/// A manoeuvre under way.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(in crate::agent) struct Flight {
    pub link: Option<u32>,
    pub manoeuvre: Manoeuvre,
    pub end: Place,
    pilot: Pilot,
    custom: Option<u32>,
    seconds_left: f32,
    /// It has brushed against something, so a miss says nothing about the link.
    is_excused: bool,
}

impl Flight {
    fn new(manoeuvre: Manoeuvre, end: Place, pilot: Pilot, seconds_left: f32) -> Self {
        Self { link: None, manoeuvre, end, pilot, custom: None, seconds_left, is_excused: false }
    }

    fn steer(&mut self, now: &mut Moment) -> Progress {
        let (body, seconds) = (now.body, now.stage.seconds);
        match self.custom {
            _ if self.seconds_left < 0.0 => Progress::Missed,
            Some(_) if body.position.distance(self.end.point) < 24.0 => Progress::Finished,
            Some(tag) => Progress::Going(Intent { custom_link: Some(tag), ..now.stand() }),
            // The game's body may come down short of where its likeness did. Any floor ends a rescue.
            None if self.is_rescue()
                && body.on_ground
                && now.here.is_some()
                && now.map().setting().box_stands_in() =>
            {
                Progress::Finished
            }
            None => {
                let progress = self.pilot.steer(&self.manoeuvre, &body, &mut now.stage.scene(), seconds);
                // A proof ends where the body slides to, which may be past a gap from where it lands.
                let is_short = || {
                    body.on_ground
                        && !self.manoeuvre.has_deck()
                        && flat(body.velocity).dot(flat(self.end.point - body.position)) > 0.0
                        && flat(body.velocity).length() > SLIDING_SPEED
                        && !now.map().is_as_good_as(body.position, self.end)
                };
                match progress {
                    Progress::Finished if is_short() => {
                        Progress::Going(Intent { crouch: body.crouched, ..now.stand() })
                    }
                    progress => progress,
                }
            }
        }
    }

    fn is_rescue(&self) -> bool {
        let aims = &self.manoeuvre.aims;
        self.link.is_none() && self.pilot.has_jumped && aims.len() == 1 && aims[0].until == Until::Standing
    }

    pub fn has_left_floor(&self) -> bool {
        self.pilot.has_flown || self.pilot.aim > 0
    }

    pub fn fits(&self, map: &Map) -> bool {
        self.manoeuvre.fits(&map.setting().level.data)
            && self.pilot.aim < self.manoeuvre.aims.len()
            && (self.end.area as usize) < map.graph.areas.len()
            && self.link.is_none_or(|link| (link as usize) < map.graph.links.len())
    }
}

/// The part of a manoeuvre in which two bodies cannot pass.
fn claim_of(now: &mut Moment, manoeuvre: &Manoeuvre, is_taken: bool) -> Claim {
    let scene = now.stage.scene();
    let to = manoeuvre.end() + scene.displacement(manoeuvre.end_deck);
    let from = manoeuvre.takeoff + scene.displacement(manoeuvre.start_deck);
    Claim { from, to, backlash: backlash_of(scene.setting, manoeuvre), is_taken }
}

fn backlash_of(setting: &Setting, manoeuvre: &Manoeuvre) -> Option<Vec3> {
    let (physique, Until::Carried(pad)) = (&setting.physique, manoeuvre.aims[0].until) else { return None };
    let push = setting.level.data.triggers[pad as usize].effect.push(physique.gravity)?;
    let seconds = ((physique.top - physique.bottom) / push.z.max(1.0)).min(1.0);
    let back = (push.with_z(0.0) * seconds * 1.5).clamp_length_max(LONGEST_BACKLASH);
    let way_in = (manoeuvre.aims[0].point - manoeuvre.start).normalize_or_zero();
    (back.dot(way_in) < -physique.half_width * 3.0).then_some(manoeuvre.takeoff + back)
}

/// From the nearest point of a segment to `point`.
fn offset_from(from: Vec3, to: Vec3, point: Vec3) -> Vec3 {
    let share = (point - from).dot(to - from) / from.distance_squared(to).max(1e-6);
    point - from.lerp(to, share.clamp(0.0, 1.0))
}

impl Claim {
    fn distance_to(&self, point: Vec3) -> f32 {
        offset_from(self.from, self.to, point).length()
    }

    /// The direction in which a body that waits for this claim should get out of its way, if it is in it.
    fn way_clear_of(&self, point: Vec3, width: f32) -> Option<Vec3> {
        match self.backlash {
            Some(end) => {
                let across = (end - self.from).cross(Vec3::Z).normalize_or_zero();
                let aside = offset_from(self.from, end, point);
                (flat(aside).length() < width + 6.0).then(|| across * aside.dot(across).signum())
            }
            None => (self.distance_to(point) < QUEUE_DISTANCE * 0.6).then(|| (point - self.to).with_z(0.0)),
        }
    }

    /// Whether two bodies that take these at once could meet, other than one behind the other.
    fn crosses(&self, other: &Self, width: f32) -> bool {
        let heading = |claim: &Self| (claim.to - claim.from).normalize_or_zero();
        let shares_pad = other.backlash.is_some() && self.from.distance(other.from) < QUEUE_DISTANCE;
        shares_pad
            || heading(self).dot(heading(other)) < 0.6
                && (0..=8).any(|part| other.distance_to(self.from.lerp(self.to, part as f32 / 8.0)) < width)
    }
}

/// Whoever has the right to a link's way first, and where they will come out.
fn first_in_turn(now: &Moment, claim: Claim, rank: u64) -> Option<(ThingId, Claim)> {
    let (physique, mut first) = (now.physique(), None);
    let width = (physique.half_width * 3.0).max(physique.top - physique.bottom);
    // To land on the heels of another is to bounce off them, and over the edge.
    let is_exposed = !now.world.things.all().is_empty() && now.map().has_brink_within(claim.to, width);
    let region = Aabb::new(claim.from, claim.to)
        .including(claim.backlash.unwrap_or(claim.from))
        .padded(Vec3::splat(RUNNING_START));
    now.world.things.claimants_near(now.map().setting().frame, region, |id, thing| {
        if let Some((other, other_rank)) =
            thing.manners.and_then(|manners| Some((manners.claim?, manners.rank)))
            && (other.is_taken || other_rank > rank)
            && thing.position != now.body.position
            && (claim.crosses(&other, width)
                || is_exposed && other.is_taken && other.to.distance(claim.to) < width)
            && first.is_none_or(|(known, _)| id < known)
        {
            first = Some((id, other));
        }
    });
    first
}

/// Makes rehearsals run into whoever is where a link ends, however far off that is. Gives one of them.
fn note_those_at(now: &mut Moment, end: Vec3) -> Option<ThingId> {
    let (hull, own, mut found) =
        (now.physique().standing.shifted(end), now.hull(), SmallVec::<[_; 16]>::new());
    now.world.things.near(now.map().setting().frame, hull.padded(Vec3::new(24.0, 24.0, 0.0)), |id, thing| {
        let is_leaving =
            thing.velocity.dot((thing.position - end).normalize_or_zero()) > now.physique().run_speed * 0.5;
        if !is_leaving && !thing.bounds().overlaps(own) {
            found.push((id, thing.bounds()));
        }
    });
    found.sort_unstable_by_key(|thing| thing.0);
    let room =
        now.stage.blockers.inline_size() - now.stage.blockers.len().min(now.stage.blockers.inline_size());
    now.stage.blockers.extend(found.iter().take(room).map(|thing| thing.1));
    found.first().map(|thing| thing.0)
}

impl Journey {
    /// Goes on with the manoeuvre under way, if there is one.
    pub(super) fn fly(&mut self, now: &mut Moment, target: Option<Target>) -> Option<Intent> {
        let (map, body, hull) = (now.map(), now.body, now.hull());
        let flight = self.flight.as_mut()?;
        flight.seconds_left -= now.stage.seconds;
        flight.is_excused |= now.near.first().is_some_and(|(_, thing)| gap(thing.bounds(), hull) < 2.0);
        let claim = claim_of(now, &flight.manoeuvre, true);
        let is_clear = flight.pilot.aim > 0 && body.position.z > claim.from.z + QUEUE_DISTANCE;
        self.report.claim = Some(Claim { backlash: claim.backlash.filter(|_| !is_clear), ..claim });
        let (before, blamed) = (flight.pilot, flight.link.filter(|_| !flight.is_excused));
        let mut progress = flight.steer(now);
        // On the run-up, only other things can have spoilt it.
        let is_running_up = body.on_ground && !before.has_flown && !now.near.is_empty();
        if now.thinks
            && flight.custom.is_none()
            && (now.is_falling() || is_running_up)
            && let Err(failure) =
                now.stage.play(&flight.manoeuvre, flight.end, before, &body, flight.seconds_left)
        {
            // A likeness of the body may miss where the body will not. That is no reason to turn back, nor to strand it.
            let is_in_doubt =
                map.setting().box_stands_in() && matches!(failure, Failure::Missed | Failure::FellPast);
            if is_running_up {
                (flight.is_excused, progress) = (true, Progress::Missed);
            } else if !(is_in_doubt && failure == Failure::Missed)
                && let Some(intent) = self.rescue_if(now, target, is_in_doubt)
            {
                blamed.into_iter().for_each(|link| self.trust.note_failure(map, link));
                return Some(intent);
            }
        }
        // Near the end but beside a step that it should be on, it would only take the same link again.
        let is_beside = |flight: &Flight| {
            map.setting().box_stands_in()
                && !flight.manoeuvre.jumps
                && !flight.pilot.has_flown
                && !flight.manoeuvre.has_deck()
                && flight.custom.is_none()
                && !map.is_as_good_as(body.position, flight.end)
        };
        if matches!(progress, Progress::Finished) && self.flight.as_ref().is_some_and(is_beside) {
            progress = Progress::Missed;
        }
        match (progress, self.flight.as_ref().and_then(|flight| flight.link.filter(|_| !flight.is_excused))) {
            (Progress::Going(intent), _) => return Some(intent),
            (Progress::Finished, Some(link)) => self.trust.note_success(map, link),
            (Progress::Missed, Some(link)) => self.trust.note_failure(map, link),
            (_, None) => self.headway.forget_record(),
        }
        (self.flight, self.report.claim) = (None, None);
        self.headway.restart(body.position);
        self.drop_plan(now);
        None
    }

    /// Starts on a safe way down, if there is one.
    pub(super) fn rescue(&mut self, now: &mut Moment, target: Option<Target>) -> Option<Intent> {
        self.rescue_if(now, target, false)
    }

    /// With `must_go_on`, only a landing from which the target can be reached will do.
    fn rescue_if(&mut self, now: &mut Moment, target: Option<Target>, must_go_on: bool) -> Option<Intent> {
        let rules = self.rules(now.style.travel).with_every_door(now.map());
        let mut onward = |place| now.router.seconds_to(place, target?, &rules);
        let (manoeuvre, end) = now.stage.rescue(&now.body, &mut onward)?;
        if must_go_on && target.is_some() && onward(end).is_none() {
            return None;
        }
        Some(self.begin(now, Flight::new(manoeuvre, end, Pilot::in_flight(), LONGEST_FALL)))
    }

    fn begin(&mut self, now: &mut Moment, flight: Flight) -> Intent {
        self.report.claim = Some(claim_of(now, &flight.manoeuvre, true));
        match self.flight.insert(flight).steer(now) {
            Progress::Going(intent) => intent,
            Progress::Finished | Progress::Missed => now.stand(),
        }
    }

    fn take(&mut self, now: &mut Moment, step: &Step, passage: &Passage, seconds: f32) -> Decision {
        let flight =
            Flight::new(passage.manoeuvre.clone(), step.place, Pilot::default(), seconds * 2.0 + 4.0);
        self.headway.suspect = step.link().or(self.headway.suspect);
        Decision::Exact(self.begin(now, Flight { link: step.link(), custom: passage.custom, ..flight }))
    }

    /// Starts the next link without stopping, if a rehearsal shows that it works from here; or queues for it.
    pub(super) fn take_in_stride(
        &mut self,
        now: &mut Moment,
        steps: &[Step],
        standing: Standing,
    ) -> Option<Decision> {
        let (map, body) = (now.map(), now.body);
        let step =
            steps.get(self.follower.step..)?.iter().take(4).find(|step| !matches!(step.act, Act::Move))?;
        let passage = step.passage(map).filter(|_| !now.is_falling())?;
        let (manoeuvre, claim) = (&passage.manoeuvre, claim_of(now, &passage.manoeuvre, false));
        let distance = if manoeuvre.start_deck.is_some() { 0.0 } else { claim.from.distance(body.position) };
        let backlash = claim.backlash.map_or(0.0, |end| end.distance(claim.from));
        if distance > RUNNING_START.max(backlash + CROWDED_START) {
            return None;
        }
        // A queue for a lift that is away would only block the floor round it.
        let is_deck_away = manoeuvre.end_deck.is_some() && (claim.to.z - claim.from.z).abs() > OUT_OF_REACH;
        if now.style.avoids && manoeuvre.start_deck.is_none() && !is_deck_away {
            self.report.claim = Some(claim);
            if let Some((other, theirs)) = first_in_turn(now, claim, standing.rank) {
                self.report.waits_for = Some(other);
                let away = theirs.way_clear_of(body.position, now.physique().half_width * 2.0);
                let ways =
                    away.into_iter().flat_map(|away| [away, away.cross(Vec3::Z), Vec3::Z.cross(away), -away]);
                let reach = if theirs.backlash.is_some() { 4.0 } else { 32.0 };
                let mut ways = ways.map(|way| way.normalize_or(Vec3::X));
                let way = ways.find(|&way| now.here.is_some_and(|here| is_passable(now, here, way, reach)));
                let velocity = way.unwrap_or_default() * now.physique().run_speed * 0.5;
                let is_queueing = distance < QUEUE_DISTANCE || theirs.backlash.is_some();
                return is_queueing.then_some(Decision::Steer(Desire::at(velocity)));
            }
        }
        let is_crowded = now.near.first().is_some_and(|(_, thing)| gap(thing.bounds(), now.hull()) < 96.0);
        let is_restricted =
            is_crowded || !now.style.strafes || !self.obstacles.boxes.is_empty() || now.router.has_changes();
        if !now.thinks
            || distance > RUNNING_START
            || passage.custom.is_some()
            || is_restricted && distance > CROWDED_START
        {
            return None;
        }
        note_those_at(now, claim.to);
        let slowest = if body.swims() { now.physique().swim_speed } else { now.physique().run_speed * 0.5 };
        let limit = passage.seconds * 1.2 + 0.3 + distance / slowest;
        let seconds = now.stage.play(manoeuvre, step.place, Pilot::default(), &body, limit).ok()?;
        now.stage
            .has_margin(manoeuvre, step.place, &body, limit + 0.2)
            .then(|| self.take(now, step, passage, seconds))
    }

    /// Takes a link as it was proven, once its movers allow. `None` gives it up.
    pub(super) fn take_from_rest(&mut self, now: &mut Moment, step: &Step) -> Option<Decision> {
        let (map, body) = (now.map(), now.body);
        let passage = step.passage(map)?;
        let left = passage.manoeuvre.start + now.shift() - body.position;
        if flat(left).length() > 48.0 || self.has_missed(now, &passage.gates) {
            return None;
        }
        if passage.custom.is_some() {
            return Some(self.take(now, step, passage, passage.seconds));
        }
        let swept = passage.swept.swept_by(now.physique().standing).padded(Vec3::ONE);
        let movers = (0..).zip(&map.graph.roles).filter(|&(mover, role)| {
            *role != Role::Fixed && map.setting().level.mover_reach[usize::from(mover)].overlaps(swept)
        });
        let mut patience = movers.map(|(mover, _)| patience_with(map, mover)).fold(0.0, f32::max);
        // A lift that is up stays up for its rider, so to wait on it is only to keep it from everyone else.
        let lift = passage.manoeuvre.start_deck.map(|deck| now.stage.movers[usize::from(deck)]);
        if lift.is_some_and(|lift| matches!(lift.phase, Phase::Away(_)))
            && step.place.point.z < body.position.z - OUT_OF_REACH
        {
            patience = 0.0;
        }
        self.report.waits_for_mover = patience > 0.0;
        let at_end = note_those_at(now, step.place.point);
        // With a mover, it first holds out for a moment with some margin.
        if now.thinks && self.waited > patience * 0.5 {
            let limit = passage.seconds * 2.0 + 2.0;
            if let Ok(seconds) =
                now.stage.play(&passage.manoeuvre, step.place, Pilot::default(), &body, limit)
            {
                return Some(self.take(now, step, passage, seconds));
            }
        }
        // To claim a deck that is taken would hold up those who have to leave it.
        if passage.manoeuvre.end_deck.is_some() && at_end.is_some() && self.waited > SETTLING_SECONDS {
            self.report.claim = None;
        }
        let in_way = now.near.iter().find(|(_, thing)| thing.bounds().overlaps(swept)).map(|(id, _)| *id);
        if let Some(other) = at_end.or(in_way).filter(|_| passage.manoeuvre.start_deck.is_none()) {
            self.report.waits_for = Some(other);
            patience += COURTESY_SECONDS;
        }
        if self.waited > patience + SETTLING_SECONDS {
            // With nothing in the way, the proof counts for more than a rehearsal with a likeness of the body.
            let is_likeness = map.setting().box_stands_in() && map.setting().movement.is_none();
            if is_likeness
                && patience == 0.0
                && !passage.manoeuvre.has_deck()
                && flat(left).length() < AT_START
            {
                return Some(self.take(now, step, passage, passage.seconds));
            }
            step.link().into_iter().for_each(|link| self.trust.distrust(map, link));
            return None;
        }
        Some(Decision::Steer(Desire { crouch: body.crouched, ..now.go_by(left) }))
    }
}
