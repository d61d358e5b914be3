//! One frame of an agent's way to its goal: following, taking links, using switches and recovering.

use glam::{Vec2, Vec3};

use super::follow::{Follower, Following, place_of};
use super::rehearse::{LONGEST_FALL, Stage};
use super::trust::Trust;
use crate::body::{Body, Depth, Intent};
use crate::geometry::flat;
use crate::level::data::Cause;
use crate::nav::{Gate, Map, Passage, Place, Role};
use crate::route::{Act, OpenDoors, Plan, Router, Rules, Step, Target, open_for, starting_place};
use crate::travel::{Manoeuvre, Pilot, Progress, TravelFlags, drive};
use crate::world::Phase;

/// From this near to a take-off, the body tries to take the link in its stride.
const RUNNING_START: f32 = 192.0;
/// How often it looks ahead.
const THINKING_SECONDS: f32 = 0.045;
const STUCK_SECONDS: f32 = 0.8;
const STUCK_RADIUS: f32 = 12.0;
const SHUFFLE_SECONDS: f32 = 0.35;
/// How long it waits for a mover, on top of the mover's own round.
const PATIENCE: f32 = 2.0;
/// How long it tries to make a link work from its start, when no mover is in the way.
const SETTLING_SECONDS: f32 = 0.4;
const THROWING_SECONDS: f32 = 1.5;

/// What an agent remembers between frames.
#[derive(Debug, Clone)]
pub(super) struct Journey {
    pub flags: TravelFlags,
    pub trust: Trust,
    pub plan: Option<Plan>,
    pub follower: Follower,
    pub flight: Option<Flight>,
    pub is_blocked: bool,
    /// The doors that it has set going, each with the seconds until it shuts.
    thrown: OpenDoors,
    /// Where it last walked, and what for.
    footing: Option<(Place, Place)>,
    /// The first link of its plan, if that is a plain one.
    first_edge: Option<u32>,
    seeks_air: bool,
    seconds_submerged: f32,
    until_thinking: f32,
    waited: f32,
    /// Where it last made headway, and the seconds since.
    headway: (Vec3, f32),
    /// The number of shuffles that it has made to get unstuck, and the seconds left of this one.
    shuffle: (u32, f32),
}

/// A manoeuvre under way.
#[derive(Debug, Clone)]
pub(super) struct Flight {
    pub link: Option<u32>,
    manoeuvre: Manoeuvre,
    end: Place,
    pilot: Pilot,
    custom: Option<u32>,
    seconds_left: f32,
}

/// The one frame.
pub(super) struct Moment<'a> {
    pub router: &'a mut Router,
    pub stage: Stage<'a>,
    pub body: Body,
    pub thinks: bool,
}

impl Journey {
    pub fn new() -> Self {
        Self {
            flags: TravelFlags::ALL,
            trust: Trust::default(),
            plan: None,
            follower: Follower::START,
            flight: None,
            is_blocked: false,
            thrown: OpenDoors::new(),
            footing: None,
            first_edge: None,
            seeks_air: false,
            seconds_submerged: 0.0,
            until_thinking: 0.0,
            waited: 0.0,
            headway: (Vec3::ZERO, 0.0),
            shuffle: (0, 0.0),
        }
    }

    pub fn rules(&self) -> Rules {
        Rules { distrusted: self.trust.distrusted.clone(), ..Rules::new(self.flags) }
    }

    /// Where a new plan would start: at the end of the link under way, or where the body is or will come down.
    pub fn origin(&self, now: &mut Moment) -> Option<Place> {
        let (map, movers) = (now.stage.map, now.stage.movers);
        let landing = self.flight.as_ref().map(|flight| flight.end);
        landing
            .or_else(|| place_of(map, &now.body, &now.stage.scene()))
            .or_else(|| starting_place(map, &now.body, movers).map(|start| start.0))
    }

    /// Makes a new plan, and says whether there is one.
    pub fn replan(&mut self, now: &mut Moment, from: Place, target: Target) -> bool {
        let map = now.stage.map;
        let mut open = self.thrown.clone();
        for (door, state) in (0..).zip(now.stage.movers) {
            let shuttle = map.setting().level.data.movers[usize::from(door)].shuttle();
            let left = match (shuttle, state.phase) {
                _ if map.graph.roles[usize::from(door)] != Role::Door { automatic: false } => continue,
                (Some(shuttle), Phase::Leaving) => open_for(map, door, -state.clock * shuttle.seconds),
                (Some(shuttle), Phase::Away(left)) => left + shuttle.seconds * 0.2,
                _ => continue,
            };
            open.retain(|known| known.0 != door);
            open.push((door, left));
        }
        let target = if self.seeks_air { Target::Air } else { target };
        self.plan = now.router.plan(from, target, &self.rules(), &open);
        if self.plan.is_none() && self.trust.pardon() {
            self.plan = now.router.plan(from, target, &self.rules(), &open);
        }
        (self.follower.step, self.waited) = (0, 0.0);
        self.first_edge = self
            .plan
            .as_ref()
            .and_then(|plan| plan.first_link)
            .filter(|&link| map.passage(map.link(link)).is_none());
        self.plan.is_some() || std::mem::take(&mut self.seeks_air)
    }

    /// Lets time pass, and says whether this frame is one to look ahead in.
    pub fn tick(&mut self, body: &Body, seconds: f32) -> bool {
        self.thrown.retain(|door| {
            door.1 -= seconds;
            door.1 > 0.0
        });
        self.seconds_submerged =
            if body.depth == Depth::Submerged { self.seconds_submerged + seconds } else { 0.0 };
        self.until_thinking -= seconds;
        let thinks = self.until_thinking <= 0.0;
        self.until_thinking = if thinks { THINKING_SECONDS } else { self.until_thinking };
        self.is_blocked = false;
        thinks
    }

    /// What to do now, or `None` if there is no route.
    pub fn advance(&mut self, now: &mut Moment, target: Target) -> Option<Intent> {
        if let Some(intent) = self.fly(now, Some(target)) {
            return Some(intent);
        }
        let map = now.stage.map;
        let Some(here) = place_of(map, &now.body, &now.stage.scene()) else {
            return Some(self.find_floor(now, target));
        };
        self.mind_breath(map, here);
        let mut is_fresh = false;
        loop {
            if self.plan.is_none() {
                is_fresh = true;
                if !self.replan(now, here, target) {
                    // A body that is passing over some floor may yet come down on another.
                    return (!now.body.on_ground && !now.body.swims() && !map.physique().flies)
                        .then(|| self.find_floor(now, target));
                }
            }
            let plan = self.plan.take()?;
            let intent = self.follow(now, &plan.steps, here, is_fresh, target);
            self.plan = intent.is_some().then_some(plan);
            if self.plan.is_none() || self.flight.as_ref().is_some_and(|flight| flight.link.is_none()) {
                self.note_slip(map, here);
            }
            if intent.is_some() || is_fresh {
                return intent.or_else(|| Some(stand(now)));
            }
        }
    }

    /// Blames the edge that the body was about to cross, if it has slipped down from there.
    fn note_slip(&mut self, map: &Map, here: Place) {
        if let Some((from, to)) = self.footing.take()
            && here.point.z < from.point.z.min(to.point.z) - map.height_slack()
            && let Some(link) = first_edge(map, from, to)
        {
            self.trust.note_failure(map, link);
        }
    }

    /// What to do with no goal: come down safely, and keep the head above water.
    pub fn idle(&mut self, now: &mut Moment) -> Intent {
        self.fly(now, None).unwrap_or_else(|| match now.body.depth {
            Depth::Submerged if !now.stage.map.physique().flies => {
                drive::through_space(&now.body, now.stage.map.physique(), Vec3::Z * 1e4, now.stage.seconds)
            }
            _ => stand(now),
        })
    }

    /// Goes on with the manoeuvre under way, if there is one.
    fn fly(&mut self, now: &mut Moment, target: Option<Target>) -> Option<Intent> {
        let (map, seconds, body) = (now.stage.map, now.stage.seconds, now.body);
        let flight = self.flight.as_mut()?;
        flight.seconds_left -= seconds;
        let is_falling = !body.on_ground && !body.swims() && !body.on_ladder && !map.physique().flies;
        let progress = match flight.custom {
            _ if flight.seconds_left < 0.0 => Progress::Missed,
            Some(_) if body.position.distance(flight.end.point) < 24.0 => Progress::Finished,
            Some(tag) => Progress::Going(Intent { custom_link: Some(tag), ..stand(now) }),
            None => {
                let before = flight.pilot;
                let progress = flight.pilot.steer(&flight.manoeuvre, &body, &mut now.stage.scene(), seconds);
                let is_doomed = is_falling
                    && now.thinks
                    && now
                        .stage
                        .play(&flight.manoeuvre, flight.end, before, &body, flight.seconds_left)
                        .is_err();
                let link = flight.link;
                if is_doomed && self.rescue(now, target) {
                    link.into_iter().for_each(|link| self.trust.note_failure(map, link));
                    return self.flight.as_mut()?.steer(now);
                }
                progress
            }
        };
        match (progress, self.flight.as_ref()?.link) {
            (Progress::Going(intent), _) => return Some(intent),
            (Progress::Finished, Some(link)) => self.trust.note_success(map, link),
            (Progress::Missed, Some(link)) => self.trust.note_failure(map, link),
            (_, None) => {}
        }
        (self.flight, self.plan, self.footing, self.headway) = (None, None, None, (body.position, 0.0));
        None
    }

    /// Starts on a safe way down, if there is one.
    fn rescue(&mut self, now: &mut Moment, target: Option<Target>) -> bool {
        let onward =
            target.map(|target| now.router.table(target, &self.rules().with_every_door(now.stage.map)));
        let Some((manoeuvre, end)) = now.stage.rescue(&now.body, onward.as_deref()) else { return false };
        self.flight = Some(Flight {
            link: None,
            manoeuvre,
            end,
            pilot: Pilot::in_flight(),
            custom: None,
            seconds_left: LONGEST_FALL,
        });
        true
    }

    /// For a body that is in no area: in the air, on a prop, or on a slope or hazard.
    fn find_floor(&mut self, now: &mut Moment, target: Target) -> Intent {
        let (map, body) = (now.stage.map, now.body);
        self.plan = None;
        if !body.on_ground && !body.swims() && now.thinks && self.rescue(now, Some(target)) {
            return self.flight.as_mut().and_then(|flight| flight.steer(now)).unwrap_or_default();
        }
        let nearest = map.nearest(body.position, 256.0, 512.0, |area| area.class.deck.is_none());
        let left = nearest.map_or(target.point(map), |place| map.cleared(place).point) - body.position;
        let (physique, seconds) = (map.physique(), now.stage.seconds);
        let intent = if body.swims() || physique.flies {
            drive::through_space(&body, physique, left.normalize_or_zero() * physique.run_speed, seconds)
        } else if body.on_ground {
            // Straight above the floor, it must be on something that the map does not know: any way off will do.
            let aside = flat(target.point(map) - body.position).normalize_or(Vec2::X);
            let direction = if flat(left).length() < 4.0 { aside } else { flat(left).normalize() };
            drive::at_velocity(&body, physique, direction * physique.run_speed * 0.5, seconds)
        } else {
            return Intent {
                facing: flat(body.velocity).normalize_or(Vec2::X).extend(0.0),
                ..Intent::default()
            };
        };
        self.unstick(now, intent, None)
    }

    fn mind_breath(&mut self, map: &Map, here: Place) {
        let (to_air, breath) = (map.area(here.area).to_air, map.physique().breath);
        let steps = self.plan.iter().flat_map(|plan| &plan.steps[self.follower.step.min(plan.steps.len())..]);
        let swim_left: f32 =
            steps.take_while(|step| map.area(step.place.area).class.open).map(|step| step.seconds).sum();
        // Turning back to the air that it has just left would get it nowhere.
        let needs_air = self.seconds_submerged + to_air + 2.0 > breath
            && self.seconds_submerged + swim_left > breath
            && to_air < self.seconds_submerged * 0.6;
        let seeks_air = if self.seeks_air { self.seconds_submerged > 0.0 } else { needs_air };
        if seeks_air != self.seeks_air {
            (self.seeks_air, self.plan) = (seeks_air, None);
        }
    }

    /// The intent that carries the plan on, or `None` if it needs a new one.
    fn follow(
        &mut self,
        now: &mut Moment,
        steps: &[Step],
        here: Place,
        is_fresh: bool,
        target: Target,
    ) -> Option<Intent> {
        let (map, body, seconds) = (now.stage.map, now.body, now.stage.seconds);
        let shift = now.stage.scene().displacement(map.area(here.area).class.deck);
        loop {
            if let Some(intent) = self.take_in_stride(now, steps) {
                return Some(intent);
            }
            self.skip_ready_bridges(now, steps);
            if now.thinks {
                self.choose_pace(now, steps);
            }
            match self.follower.steer(map, steps, &body, here, shift, seconds) {
                Following::Astray(_)
                    if !body.on_ground
                        && !body.swims()
                        && now.thinks
                        && self.is_falling_off(now, steps)
                        && self.rescue(now, Some(target)) =>
                {
                    return self.flight.as_mut()?.steer(now);
                }
                Following::Astray(_)
                    if !is_fresh && (body.on_ground || body.swims() || map.physique().flies) =>
                {
                    return None;
                }
                Following::Going(intent) | Following::Astray(intent) => {
                    if body.on_ground {
                        self.footing = Some((here, steps[self.follower.step].place));
                    }
                    return self.unstick_along(now, intent, here, &steps[self.follower.step]);
                }
                Following::Stopped => {}
            }
            let Some(step) = steps.get(self.follower.step) else {
                // The plan is over and the goal not met, so it presses on to the goal's very middle.
                self.waited += seconds;
                let intent = match (body.swims() || map.physique().flies, target.point(map) + shift) {
                    (true, _) if self.seeks_air => {
                        drive::through_space(&body, map.physique(), Vec3::Z * 1e4, seconds)
                    }
                    (true, goal) => {
                        drive::through_space(&body, map.physique(), (goal - body.position) * 8.0, seconds)
                    }
                    (false, goal) => drive::to_point(
                        &body,
                        map.physique(),
                        map.nearest_in(here.area, goal - shift) + shift,
                        seconds,
                    ),
                };
                return (self.waited < 0.5).then(|| self.unstick(now, intent, None));
            };
            self.waited += seconds;
            let waiting = match step.act {
                Act::Await(gate) => (!is_in_place(now, gate)).then(|| stand(now)),
                Act::Throw(switch) => self.throw(now, switch),
                _ => return self.take_from_rest(now, step, shift),
            };
            match (waiting, &step.act) {
                (Some(_), Act::Await(gate))
                    if self.waited > patience_with(map, gate.mover)
                        || is_idle(now, &self.thrown, gate.mover) =>
                {
                    return None;
                }
                (Some(intent), _) => return Some(intent),
                (None, _) => (self.follower.step, self.waited) = (self.follower.step + 1, 0.0),
            }
        }
    }

    fn is_falling_off(&self, now: &mut Moment, steps: &[Step]) -> bool {
        let (map, frame, body) = (now.stage.map, now.stage.frame(), now.body);
        !self.follower.is_safe(map, steps, &body, &mut now.stage.scene(), frame)
    }

    /// Slows down where running on would carry the body over an edge.
    fn choose_pace(&mut self, now: &mut Moment, steps: &[Step]) {
        let (map, frame, body) = (now.stage.map, now.stage.frame(), now.body);
        let reach = flat(body.velocity).length().max(map.physique().run_speed * 0.5) * 0.5;
        let is_exposed = !body.swims() && !map.physique().flies && map.has_edge_within(body.position, reach);
        let mut is_safe = |pace: f32| {
            Follower { pace, ..self.follower }.is_safe(map, steps, &body, &mut now.stage.scene(), frame)
        };
        self.follower.pace =
            [1.0, 0.7, 0.4, 0.15].into_iter().find(|&pace| !is_exposed || is_safe(pace)).unwrap_or(0.4);
    }

    fn skip_ready_bridges(&mut self, now: &Moment, steps: &[Step]) {
        if let [Step { act: Act::Move, place, .. }, Step { act: Act::Await(gate), .. }, ..] =
            &steps[self.follower.step.min(steps.len())..]
            && flat(place.point - now.body.position).length() < 32.0
            && is_in_place(now, *gate)
        {
            self.follower.step += 1;
        }
    }

    /// Starts the next link without stopping, if a rehearsal shows that it works from here.
    fn take_in_stride(&mut self, now: &mut Moment, steps: &[Step]) -> Option<Intent> {
        let (map, body) = (now.stage.map, now.body);
        let step =
            steps.get(self.follower.step..)?.iter().take(4).find(|step| !matches!(step.act, Act::Move))?;
        let passage = step.passage(map).filter(|passage| now.thinks && passage.custom.is_none())?;
        let manoeuvre = &passage.manoeuvre;
        let takeoff = manoeuvre.takeoff + now.stage.scene().displacement(manoeuvre.start_deck);
        let is_near = takeoff.distance(body.position) < RUNNING_START || manoeuvre.start_deck.is_some();
        if !is_near || !(body.on_ground || body.swims() || map.physique().flies) {
            return None;
        }
        let limit = passage.seconds * 1.2
            + 0.3
            + takeoff.distance(body.position)
                * map.tolls[step.place.area as usize].max(1.0 / map.physique().swim_speed.max(1.0));
        let seconds = now.stage.play(manoeuvre, step.place, Pilot::default(), &body, limit).ok()?;
        now.stage
            .has_margin(manoeuvre, step.place, &body, limit + 0.2)
            .then(|| self.take(now, step, passage, seconds))?
    }

    /// Takes a link as it was proven, once its movers allow.
    fn take_from_rest(&mut self, now: &mut Moment, step: &Step, shift: Vec3) -> Option<Intent> {
        let (map, body) = (now.stage.map, now.body);
        let (passage, physique) = (step.passage(map)?, map.physique());
        let left = passage.manoeuvre.start + shift - body.position;
        if flat(left).length() > 48.0 {
            return None;
        }
        let swept = passage.swept.swept_by(physique.standing);
        let movers = (0..).zip(&map.graph.roles).filter(|&(mover, role)| {
            *role != Role::Fixed
                && map.setting().level.mover_reach[usize::from(mover)].overlaps(swept.padded(Vec3::ONE))
        });
        let patience = movers.map(|(mover, _)| patience_with(map, mover)).fold(0.0, f32::max);
        let is_hopeful = self.waited > patience * 0.5 && now.thinks;
        let rehearsed = is_hopeful
            .then(|| {
                now.stage
                    .play(
                        &passage.manoeuvre,
                        step.place,
                        Pilot::default(),
                        &body,
                        passage.seconds * 2.0 + 2.0,
                    )
                    .ok()
            })
            .flatten();
        if passage.custom.is_some() || rehearsed.is_some() {
            return self.take(now, step, passage, rehearsed.unwrap_or(passage.seconds));
        }
        if self.waited > patience + SETTLING_SECONDS {
            if let Act::Take(link) = step.act {
                self.trust.distrust(map, link);
            }
            return None;
        }
        let intent = match body.swims() || physique.flies {
            true => drive::through_space(&body, physique, left * 4.0, now.stage.seconds),
            false => drive::to_point(&body, physique, body.position + left, now.stage.seconds),
        };
        Some(Intent { crouch: body.crouched, ..intent })
    }

    fn take(&mut self, now: &mut Moment, step: &Step, passage: &Passage, seconds: f32) -> Option<Intent> {
        let flight = self.flight.insert(Flight {
            link: if let Act::Take(link) = step.act { Some(link) } else { None },
            manoeuvre: passage.manoeuvre.clone(),
            end: step.place,
            pilot: Pilot::default(),
            custom: passage.custom,
            seconds_left: seconds * 2.0 + 4.0,
        });
        match passage.custom {
            Some(tag) => Some(Intent { custom_link: Some(tag), ..stand(now) }),
            None => flight.steer(now).or_else(|| Some(stand(now))),
        }
    }

    /// Uses a switch, until it is seen to have worked.
    fn throw(&mut self, now: &mut Moment, switch: u32) -> Option<Intent> {
        let (map, body, seconds) = (now.stage.map, now.body, now.stage.seconds);
        let (data, physique) = (&map.setting().level.data, map.physique());
        let switch = &data.switches[switch as usize];
        let intent = match switch.cause {
            _ if self.waited > THROWING_SECONDS => None,
            Cause::Approach(trigger) | Cause::Enter(trigger) => {
                let is_inside = now
                    .stage
                    .scene()
                    .triggers_in(physique.hull(body.crouched).shifted(body.position))
                    .contains(&trigger);
                (!is_inside).then(|| {
                    drive::to_point(&body, physique, data.triggers[trigger as usize].bounds.centre(), seconds)
                })
            }
            Cause::Press(mover) | Cause::Shoot(mover)
                if now.stage.movers[usize::from(mover)].phase == Phase::Leaving =>
            {
                None
            }
            Cause::Press(mover) | Cause::Shoot(mover) => {
                let scene = now.stage.scene();
                let bounds = data.movers[usize::from(mover)].bounds().shifted(scene.offset(mover));
                let is_seen = switch
                    .starts
                    .iter()
                    .any(|start| scene.movers[usize::from(start.0)].phase == Phase::Leaving);
                let facing = (bounds.centre() - scene.eye_of(&body)).normalize_or(Vec3::X);
                drop(scene);
                let left = bounds.inset(Vec3::splat(4.0)).nearest(body.position) - body.position;
                (!is_seen).then(|| match switch.cause {
                    Cause::Shoot(_) => Intent { facing, fire: true, ..stand(now) },
                    _ if body.swims() || physique.flies => {
                        drive::through_space(&body, physique, left * 16.0, seconds)
                    }
                    _ => drive::at_velocity(
                        &body,
                        physique,
                        flat(left).normalize_or_zero() * physique.run_speed * 0.5,
                        seconds,
                    ),
                })
            }
        };
        if intent.is_none() {
            for &(door, delay) in &switch.starts {
                if map.graph.roles[usize::from(door)] == (Role::Door { automatic: false }) {
                    self.thrown.retain(|known| known.0 != door);
                    self.thrown.push((door, open_for(map, door, delay)));
                }
            }
        }
        intent
    }

    /// Watches a move for headway. A door that is on its way is waited for.
    fn unstick_along(
        &mut self,
        now: &mut Moment,
        intent: Intent,
        here: Place,
        step: &Step,
    ) -> Option<Intent> {
        let map = now.stage.map;
        if self.headway.1 + now.stage.seconds <= STUCK_SECONDS {
            return Some(self.unstick(now, intent, None));
        }
        let mut door = None;
        map.areas_near(crate::geometry::Aabb::at(here.point).padded(Vec3::splat(8.0)), |_, area| {
            door = door.or(area.class.gates.iter().copied().find(|&gate| !is_in_place(now, gate)));
        });
        if let Some(gate) = door.filter(|gate| !is_idle(now, &self.thrown, gate.mover)) {
            self.waited += now.stage.seconds;
            if self.waited < patience_with(map, gate.mover) {
                return Some(intent);
            }
        }
        let intent = self.unstick(
            now,
            intent,
            first_edge(map, here, step.place).or(self.first_edge).filter(|_| door.is_none()),
        );
        (self.shuffle.1 < SHUFFLE_SECONDS).then_some(intent)
    }

    /// When the body gets nowhere, it hops and sidesteps a little, and blames `link` if that has not helped.
    fn unstick(&mut self, now: &mut Moment, intent: Intent, link: Option<u32>) -> Intent {
        let (map, body, seconds) = (now.stage.map, now.body, now.stage.seconds);
        self.headway.1 += seconds;
        if body.position.distance(self.headway.0) > STUCK_RADIUS * (1.0 + self.shuffle.0.min(4) as f32)
            && self.shuffle.1 <= 0.0
        {
            (self.headway, self.shuffle.0) = ((body.position, 0.0), 0);
        }
        self.shuffle.1 -= seconds;
        if self.headway.1 > STUCK_SECONDS {
            (self.headway.1, self.shuffle) = (0.0, (self.shuffle.0 + 1, SHUFFLE_SECONDS));
            link.into_iter()
                .filter(|_| self.shuffle.0 > 1)
                .for_each(|link| self.trust.note_failure(map, link));
        }
        self.is_blocked = self.shuffle.0 > 0;
        if self.shuffle.1 <= 0.0 {
            return intent;
        }
        let (physique, count) = (map.physique(), self.shuffle.0);
        let side = intent.wish.cross(Vec3::Z) * [0.0, 1.5, -1.5][count as usize % 3];
        let is_exposed = map.has_edge_within(body.position, physique.run_speed * 0.4);
        let wish = if is_exposed { (intent.wish + side) * 0.3 } else { intent.wish + side };
        let jump = body.on_ground && !is_exposed && self.flags.allows(crate::travel::LinkKind::Barrier);
        Intent {
            wish: wish.clamp_length_max(physique.run_speed),
            jump,
            crouch: intent.crouch && !jump,
            ..intent
        }
    }
}

impl Flight {
    fn steer(&mut self, now: &mut Moment) -> Option<Intent> {
        let (body, seconds) = (now.body, now.stage.seconds);
        match self.pilot.steer(&self.manoeuvre, &body, &mut now.stage.scene(), seconds) {
            Progress::Going(intent) => Some(intent),
            Progress::Finished | Progress::Missed => None,
        }
    }
}

/// The first link on a straight walk.
fn first_edge(map: &Map, from: Place, to: Place) -> Option<u32> {
    let mut first = None;
    let _ = map.walk_line(from, flat(to.point), |link, _| {
        first = map.exits(link.from).find(|&index| map.link(index) == link);
        false
    });
    first
}

/// Brakes to a stop. Its facing is zero, which leaves the view as it was.
fn stand(now: &Moment) -> Intent {
    let (body, physique, seconds) = (&now.body, now.stage.map.physique(), now.stage.seconds);
    let intent = match body.swims() || physique.flies {
        true => drive::through_space(body, physique, Vec3::ZERO, seconds),
        false => drive::at_velocity(body, physique, Vec2::ZERO, seconds),
    };
    Intent { facing: Vec3::ZERO, ..intent }
}

fn is_in_place(now: &Moment, gate: Gate) -> bool {
    let state = now.stage.movers[usize::from(gate.mover)];
    if gate.away {
        state.clock > 0.98 && state.phase != Phase::Returning
    } else {
        state.phase == Phase::Resting
    }
}

/// Whether a door is at rest with nothing about to start it.
fn is_idle(now: &Moment, thrown: &OpenDoors, door: u16) -> bool {
    let state = now.stage.movers[usize::from(door)];
    state.phase == Phase::Resting && state.starts_in.is_none() && thrown.iter().all(|known| known.0 != door)
}

/// The longest that is worth waiting for a mover.
fn patience_with(map: &Map, mover: u16) -> f32 {
    let (data, index) = (&map.setting().level.data, mover);
    let mover = &data.movers[usize::from(index)];
    let delays = data.switches.iter().flat_map(|switch| &switch.starts).filter(|start| start.0 == index);
    let delay = delays.map(|start| start.1).fold(0.0, f32::max);
    let round = mover.shuttle().map(|shuttle| delay + shuttle.seconds * 2.0 + shuttle.wait.min(10.0));
    PATIENCE + round.or(mover.motion.period().map(|period| period * 2.0)).unwrap_or(0.0)
}
