//! Links that start or end at a ledge or a shore: drops, jumps, barriers, and the ways into and out of water.

use glam::{Vec2, Vec3};

use super::flight::{come_down, landing_of};
use super::flood::Flood;
use super::journal::Fall;
use super::prover::{Draft, FRAME, Found, Prover};
use super::sites::{RUN_UP_SECONDS, Site, Target, range_of, target_in};
use super::worthwhile_beyond;
use crate::body::Body;
use crate::geometry::{Aabb, flat};
use crate::nav::Place;
use crate::travel::{Aim, LinkKind, Manoeuvre, Pilot, Trial, drive};

/// A take-off is this far inside the rim.
const TAKEOFF_INSET: f32 = 2.0;
/// Failed proofs from one site, after which it is given up.
const MAX_FAILURES: u32 = 6;

pub(super) struct Linker<'a, 'p> {
    prover: &'p mut Prover<'a>,
    flood: Flood<'a>,
    pub found: Vec<Found>,
    /// How many of those the flood knows.
    learnt: usize,
}

impl<'a, 'p> Linker<'a, 'p> {
    pub fn new(prover: &'p mut Prover<'a>) -> Self {
        Self { flood: Flood::new(prover), prover, found: Vec::new(), learnt: 0 }
    }

    /// Gives the number of links that it adds.
    pub fn link(&mut self, site: &Site) -> usize {
        let known = self.found.len();
        self.found[self.learnt..].iter().for_each(|link| self.flood.learn(link));
        self.prover.note_areas(Aabb::new(site.ends[0], site.ends[1]));
        self.flood.clear();
        self.flood.arrive(site.place, 0.0);
        self.run_off(site);
        self.leap(site);
        self.climb_to(site);
        self.learnt = self.found.len();
        self.found.len() - known
    }

    fn keep(&mut self, draft: Option<Draft>) -> bool {
        let Some(link) = draft.and_then(|draft| self.prover.prove(&draft)) else { return false };
        self.flood.learn(&link);
        self.flood.arrive(link.end(), link.cost());
        self.found.push(link);
        true
    }

    fn takeoff(&self, site: &Site, on_rim: Vec3) -> Place {
        let map = self.prover.map;
        map.walk_on(map.place_in(site.place.area, on_rim), -site.outward, TAKEOFF_INSET, 0.5)
    }

    /// Runs straight off, and sees where that ends. It finds slides, long falls and water.
    fn run_off(&mut self, site: &Site) {
        let (map, physique) = (self.prover.map, self.prover.map.physique());
        let Some(takeoff) = self.prover.snapped(self.takeoff(site, site.place.point)) else { return };
        let class = &map.area(takeoff.area).class;
        for speed in [class.speed(physique), class.speed(physique) * 0.7, physique.run_speed * 0.15] {
            let velocity = site.outward * speed;
            let fall = self.prover.fall(takeoff, velocity, |prover| run_off_at(prover, takeoff, velocity));
            let Some(fall) = fall else { continue };
            self.prover.note_areas(Aabb::at(fall.end));
            let Some(landing) = landing_of(map, fall) else { continue };
            if self.flood.reaches(landing, worthwhile_beyond(fall.seconds + RUN_UP_SECONDS)) {
                return;
            }
            let Some((aim, to)) = self.prover.aim_at(landing) else { continue };
            let mut draft = self.prover.draft(LinkKind::Drop, takeoff, false, (aim, to));
            if self.keep(draft.clone()) {
                return;
            }
            if let Some(Draft { manoeuvre, .. }) = &mut draft {
                (manoeuvre.speed, manoeuvre.aims[0].steer_below) = (speed, f32::MIN);
            }
            if self.keep(draft) {
                return;
            }
        }
    }

    fn targets(&self, site: &Site) -> Vec<Target> {
        let (map, physique, origin) = (self.prover.map, self.prover.map.physique(), site.place.point);
        let mut targets = Vec::new();
        map.areas_near(range_of(map, site), |index, _| {
            targets.extend(target_in(map, site, index).filter(|_| index != site.place.area))
        });
        // Of those that take as long, the nearest is the surest.
        let order =
            |target: &Target| target.seconds + target.place.point.distance(origin) / physique.run_speed;
        targets.sort_unstable_by(|a, b| order(a).total_cmp(&order(b)).then(a.place.area.cmp(&b.place.area)));
        targets
    }

    /// Drops or jumps to each area in reach that is otherwise a long way round.
    fn leap(&mut self, site: &Site) {
        let physique = self.prover.map.physique();
        let mut failures = 0;
        for Target { place, takeoff, seconds } in self.targets(site) {
            if failures >= MAX_FAILURES {
                return;
            }
            if self.flood.reaches(place, worthwhile_beyond(seconds)) {
                continue;
            }
            let (direction, gap) = flat(place.point - takeoff).normalize_and_length();
            let rise = place.point.z - takeoff.z;
            for jumps in [false, true] {
                let rise_speed = if jumps { physique.jump_speed } else { 0.0 };
                let flight = physique.seconds_to_land(rise_speed, rise - physique.step_height).unwrap_or(0.0);
                let spare = flight * physique.run_speed - gap;
                // A body that cannot jump has no surer way over a gap.
                if spare < if jumps || physique.jump_speed == 0.0 { 0.0 } else { 24.0 }
                    || jumps && physique.jump_speed == 0.0
                {
                    continue;
                }
                let arc = |share: f32| {
                    let seconds = share * physique.seconds_to_land(rise_speed, rise).unwrap_or(flight);
                    let height = takeoff.z + (rise_speed - 0.5 * physique.gravity * seconds) * seconds;
                    (flat(takeoff) + direction * (4.0 + (gap + 8.0) * share)).extend(height)
                };
                if !self.prover.may_fly(3, arc) {
                    continue;
                }
                let landing = self.prover.walk_on(place, direction, (spare * 0.5).clamp(16.0, 48.0), 20.0);
                let Some(aim) = self.prover.aim_at(landing) else { break };
                let kind = if jumps { LinkKind::Jump } else { LinkKind::Drop };
                let draft = self.prover.draft(kind, self.takeoff(site, takeoff), jumps, aim);
                if self.keep(draft) {
                    break;
                }
                failures += 1;
            }
        }
    }

    /// Comes up to the site from the floor or the water just below it.
    fn climb_to(&mut self, site: &Site) {
        let (map, physique, top) = (self.prover.map, self.prover.map.physique(), site.place.point);
        let beyond = top + site.outward.extend(0.0) * 12.0;
        let depth = physique.climb_height() + map.height_slack();
        let region =
            Aabb::new(beyond - Vec3::new(48.0, 48.0, depth + 32.0), beyond + Vec3::new(48.0, 48.0, 24.0));
        self.prover.note_areas(region.inset(Vec3::splat(48.0)));
        let mut feet: Vec<Place> = Vec::new();
        map.areas_near(region, |index, area| {
            let foot = map.place_in(index, beyond);
            let is_below = area.class.open || (top.z - depth..top.z + 1.0).contains(&foot.point.z);
            let is_ahead = flat(foot.point - top).dot(site.outward) > 0.1;
            if is_below && is_ahead && region.contains(foot.point) && area.class.deck.is_none() {
                feet.push(foot);
            }
        });
        let order = |foot: &Place| flat(foot.point - beyond).length() + (top.z - foot.point.z) * 0.25;
        feet.sort_by(|a, b| order(a).total_cmp(&order(b)).then(a.area.cmp(&b.area)));
        let mut tries = 0;
        for foot in feet {
            let swims = map.area(foot.area).class.open;
            self.flood.clear();
            self.flood.arrive(foot, 0.0);
            // The ways out of water are few, so each is worth more of a detour.
            if self.flood.reaches(site.place, worthwhile_beyond(if swims { 0.9 } else { 0.7 })) {
                return;
            }
            if if swims { self.swim_to(site, foot) } else { self.jump_to(site, foot) } {
                return;
            }
            tries += 1;
            if tries == 2 {
                return;
            }
        }
    }

    fn aim_beyond(&mut self, site: &Site, distance: f32) -> Option<(Aim, u32)> {
        self.prover.aim_at(self.prover.map.walk_on(site.place, -site.outward, distance, 16.0))
    }

    fn jump_to(&mut self, site: &Site, foot: Place) -> bool {
        let physique = self.prover.map.physique();
        let rise = site.place.point.z - foot.point.z;
        let walks = (rise <= physique.step_height + 2.0).then_some((false, 8.0, 16.0));
        let rises = physique.jump_speed / physique.gravity * physique.run_speed;
        let jumps =
            [(true, rises * 0.6, 48.0), (true, 12.0, 16.0)].into_iter().filter(|_| physique.jump_speed > 0.0);
        walks.into_iter().chain(jumps).any(|(jumps, before, beyond)| {
            let Some(aim) = self.aim_beyond(site, beyond) else { return false };
            let draft = self.prover.draft(
                LinkKind::Barrier,
                self.prover.walk_on(foot, site.outward, before, 24.0),
                jumps,
                aim,
            );
            self.keep(draft)
        })
    }

    fn swim_to(&mut self, site: &Site, start: Place) -> bool {
        let physique = self.prover.map.physique();
        let Some((aim, to)) = self.aim_beyond(site, 20.0) else { return false };
        let manoeuvre = Manoeuvre::new(physique, start.point, start.point, false, aim);
        self.keep(Some(Draft { from: start.area, to, kind: LinkKind::Swim, manoeuvre, clock: 0.0 }))
    }
}

fn run_off_at(prover: &mut Prover, takeoff: Place, velocity: Vec2) -> Option<Fall> {
    let (physique, crouched) = (prover.map.physique(), prover.map.area(takeoff.area).class.crouch);
    let body = Body { velocity: velocity.extend(0.0), crouched, ..Body::at(takeoff.point) };
    let mut scene = prover.scene(&[takeoff.area], 0.0);
    let mut trial = Trial::new(body, Pilot::in_flight(), &mut scene);
    while trial.body.on_ground && !trial.body.swims() && trial.seconds < 0.5 {
        let intent = drive::at_velocity(&trial.body, physique, velocity, FRAME);
        let events = trial.play(&mut scene, &intent, FRAME);
        if events.harmed || events.carried_by.is_some() {
            return None;
        }
    }
    come_down(&mut trial, &mut scene).ok()
}
