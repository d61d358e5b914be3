//! An agent's way to a target by its route: planning, following, taking links and recovering.

mod doors;
mod flights;
mod gridlock;
mod headway;
mod obstacles;
mod succession;
mod trust;

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::follow::{Course, Follower, Following};
use super::moment::{Decision, Desire, Moment, gap};
use crate::body::{Depth, Intent, Physique};
use crate::geometry::flat;
use crate::nav::{Map, Place};
use crate::prefetch::prefetch;
use crate::route::{Access, Act, Plan, Router, Rules, Step, Target, starting_place};
use crate::travel::TravelFlags;
use crate::world::{Claim, ThingId, World};
pub(super) use flights::Flight;
use gridlock::Gridlock;
use headway::Headway;
use obstacles::Obstacles;
pub(super) use obstacles::is_standing;
use trust::Trust;

/// How often it looks ahead.
const THINKING_SECONDS: f32 = 0.045;
/// A target that moves less than this keeps its route.
const SLIGHT_MOVE: f32 = 96.0;
/// Farther than it starts to rehearse a link from, by as much as it goes between decisions.
const PLAIN_WALK: f32 = 256.0;
const ZIGZAG_SECONDS: f32 = 1.8;
const ZIGZAG_REACH: f32 = 256.0;

/// What an agent remembers between frames.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Journey {
    pub plan: Option<Plan>,
    pub flight: Option<Flight>,
    pub trust: Trust,
    pub obstacles: Obstacles,
    pub headway: Headway,
    /// What this frame came to.
    pub report: Report,
    /// Others have lately been in its way, so a lack of headway is not its route's fault.
    pub is_jostled: bool,
    follower: Follower,
    gridlock: Gridlock,
    /// The doors that it has set going, and the keys that it has gone to.
    thrown: Access,
    /// The seconds until it may use a panel again. A game needs the button let go, and time to show the effect.
    until_use: f32,
    has_queued: bool,
    seeks_air: bool,
    seconds_submerged: f32,
    until_thinking: f32,
    until_zigzag: f32,
    /// The seconds spent waiting in the present step.
    waited: f32,
    /// The revisions of the router's changes and of the world's obstacles that the plan knows.
    revisions: [u64; 2],
}

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Report {
    pub waits_for_mover: bool,
    /// The thing that keeps it from taking a link.
    pub waits_for: Option<ThingId>,
    /// The link that it is taking, or wants to.
    pub claim: Option<Claim>,
}

/// How an agent stands with others, in this frame.
#[derive(Clone, Copy)]
pub(super) struct Standing {
    pub rank: u64,
    /// What it is after, which it does not avoid.
    pub quarry: [Option<ThingId>; 2],
}

impl Journey {
    pub fn new() -> Self {
        Self {
            plan: None,
            flight: None,
            trust: Trust::default(),
            obstacles: Obstacles::default(),
            headway: Headway::default(),
            report: Report::default(),
            is_jostled: false,
            follower: Follower::START,
            gridlock: Gridlock::default(),
            thrown: Access::default(),
            until_use: 0.0,
            has_queued: false,
            seeks_air: false,
            seconds_submerged: 0.0,
            until_thinking: 0.0,
            until_zigzag: 0.0,
            waited: 0.0,
            revisions: [0; 2],
        }
    }

    pub fn rules(&self, flags: TravelFlags) -> Rules {
        let mut rules =
            Rules { closed: self.trust.distrusted.iter().copied().collect(), ..Rules::new(flags) };
        self.gridlock.shunned.iter().for_each(|&link| _ = rules.close(link));
        rules
    }

    /// The steps that are still to come.
    pub fn steps_left(&self) -> &[Step] {
        self.plan.as_ref().and_then(|plan| plan.steps.get(self.follower.step..)).unwrap_or_default()
    }

    /// Fetches what it reads to walk on.
    pub fn prefetch(&self) {
        prefetch(&self.plan);
        prefetch(&self.flight);
        prefetch(&self.obstacles.boxes);
        prefetch(&self.headway);
        prefetch(&self.report);
        prefetch(&self.follower);
        prefetch(&self.gridlock.refuge);
        prefetch(&self.thrown);
        prefetch(&self.revisions);
        prefetch(&self.until_thinking);
    }

    /// Whether there is nothing to do but walk, for a good way on.
    pub fn is_only_walking(&self, now: &Moment) -> bool {
        let (mut from, mut distance) = (now.body.position, 0.0);
        let mut soon = self.steps_left().iter().take_while(|step| {
            let is_soon = distance < PLAIN_WALK;
            (from, distance) = (step.place.point, distance + from.distance(step.place.point));
            is_soon
        });
        self.report.claim.is_none()
            && soon.all(|step| matches!(step.act, Act::Move) && !now.map().area(step.place.area).class.open)
    }

    /// Where a new plan would start: at the end of the link under way, or where the body is or will come down.
    pub fn origin(&self, now: &Moment) -> Option<Place> {
        let core =
            now.physique().crouching.shifted(now.body.position).inset(Vec3::splat(Physique::DEEPEST_OVERLAP));
        if !now.is_carried && now.map().setting().level.fixed.any_overlaps(core, now.physique().solid_mask) {
            return None;
        }
        let landing = || starting_place(now.map(), &now.body, now.stage.movers).map(|start| start.0);
        self.flight.as_ref().map(|flight| flight.end).or(now.here).or_else(landing)
    }

    pub fn drop_plan(&mut self, now: &mut Moment) {
        self.plan.take().into_iter().for_each(|plan| now.router.recycle(plan));
    }

    /// Makes for a new target, and says whether there is a route. `old` is the one that it had, if any.
    pub fn retarget(&mut self, now: &mut Moment, old: Option<Target>, target: Target) -> bool {
        let map = now.map();
        self.headway.forget_record();
        if old.is_none() {
            self.gridlock = Gridlock::default();
        }
        if let (Some(Target::Place(old)), Target::Place(new), Some(plan)) = (old, target, &mut self.plan)
            && old.point.distance(new.point) < SLIGHT_MOVE
            && let [.., last] = &plan.steps[self.follower.step.min(plan.steps.len())..]
            && matches!(last.act, Act::Move)
            && last.place == old
        {
            let count = plan.steps.len();
            let before =
                if self.follower.step + 1 < count { Some(plan.steps[count - 2].place) } else { now.here };
            let rules = Rules::new(now.style.travel);
            if before.is_some_and(|before| {
                map.goes_straight(before, new.point, |link| now.router.lets_through(&rules, link))
            }) {
                plan.steps[count - 1].place = new;
                return true;
            }
        }
        self.drop_plan(now);
        self.origin(now).is_some_and(|from| self.replan(now, from, target))
    }

    /// Makes a new plan, and says whether there is one.
    fn replan(&mut self, now: &mut Moment, from: Place, target: Target) -> bool {
        let refuge = self.gridlock.refuge.map(|(place, _)| Target::Place(place));
        let (access, target) =
            (self.access(now), if self.seeks_air { Target::Air } else { refuge.unwrap_or(target) });
        self.drop_plan(now);
        self.plan = self.obstacles.plan(now, from, target, &self.rules(now.style.travel), &access);
        if self.plan.is_none() && (self.gridlock.shunned.drain(..).count() > 0 || self.trust.pardon()) {
            self.plan = self.obstacles.plan(now, from, target, &self.rules(now.style.travel), &access);
        }
        (self.follower.step, self.waited, self.revisions) = (0, 0.0, revisions(now.router, now.world));
        self.plan.is_some() || std::mem::take(&mut self.seeks_air) || self.gridlock.refuge.take().is_some()
    }

    /// Lets time pass, and says whether this frame is one to look ahead in.
    pub fn tick(&mut self, now: &Moment) -> bool {
        let seconds = now.elapsed;
        self.thrown.pass_time(seconds);
        // Once the game has shown a key, it is the game's to take away.
        self.thrown.keys = self.thrown.keys.without(now.body.keys);
        self.until_use -= seconds;
        self.seconds_submerged =
            if now.body.depth == Depth::Submerged { self.seconds_submerged + seconds } else { 0.0 };
        (self.until_thinking, self.until_zigzag) =
            (self.until_thinking - seconds, self.until_zigzag - seconds);
        let thinks = self.until_thinking <= 0.0;
        self.until_thinking = if thinks { THINKING_SECONDS } else { self.until_thinking };
        self.has_queued = self.report.waits_for.is_some();
        // Between thoughts, it goes on waiting for what it was.
        self.report =
            Report { waits_for_mover: false, ..if thinks { Report::default() } else { self.report } };
        thinks
    }

    /// What to do now, or `None` if there is no route.
    pub fn advance(&mut self, now: &mut Moment, target: Target, standing: Standing) -> Option<Decision> {
        if let Some(intent) = self.fly(now, Some(target)) {
            return Some(Decision::Exact(intent));
        }
        let Some(here) = now.here else { return Some(self.find_floor(now, target)) };
        let steps =
            self.plan.as_ref().and_then(|plan| plan.steps.get(self.follower.step..)).unwrap_or_default();
        let sees_change = now.thinks && self.obstacles.look(now, here, steps, standing);
        let is_held = now.style.avoids && (self.is_jostled || self.has_queued);
        let withdraws = (!now.is_carried || self.gridlock.refuge.is_some())
            && self.gridlock.changes_plan(now, here, &self.rules(now.style.travel), standing, is_held);
        if withdraws && self.gridlock.refuge.is_some() {
            self.go_another_way(now, here, target);
        }
        if self.breath_changes_plan(now.map(), here)
            || sees_change
            || withdraws
            || self.revisions != revisions(now.router, now.world)
        {
            self.drop_plan(now);
            self.headway.forget_record();
        }
        loop {
            let is_fresh = self.plan.is_none();
            if is_fresh && !self.replan(now, here, target) {
                // A body that is passing over some floor may yet come down on another.
                return now.is_falling().then(|| self.find_floor(now, target));
            }
            let Some(plan) = self.plan.take() else { return Some(Decision::STAND) };
            let decision = self.follow(now, &plan, here, is_fresh, (target, standing));
            self.plan = Some(plan);
            if decision.is_some() {
                return decision;
            }
            self.drop_plan(now);
            if is_fresh {
                return Some(Decision::STAND);
            }
        }
    }

    /// What to do with no route: come down safely, and keep the head above water.
    pub fn idle(&mut self, now: &mut Moment) -> Option<Decision> {
        let surfaces = now.body.depth == Depth::Submerged && !now.physique().flies;
        let rise = Decision::Steer(Desire::at(Vec3::Z * now.physique().swim_speed));
        let flying = self.fly(now, None);
        let is_lost = flying.is_none()
            && now.thinks
            && now.is_falling()
            && (now.here.is_none() || now.body.velocity.truncate().length() > 16.0);
        let rescue = is_lost.then(|| self.rescue(now, None)).flatten();
        flying.or(rescue).map(Decision::Exact).or(surfaces.then_some(rise))
    }

    /// For a body that is in no area: in the air, on a prop, or on a slope or hazard.
    fn find_floor(&mut self, now: &mut Moment, target: Target) -> Decision {
        let (map, body) = (now.map(), now.body);
        self.drop_plan(now);
        if body.on_ladder
            && !body.on_ground
            && let Some((foot, _)) = starting_place(map, &body, now.stage.movers)
        {
            let wish = Vec3::Z * (foot.point.z - body.position.z).signum() * now.physique().climb_speed;
            return Decision::Exact(Intent { wish, ..now.stand() });
        }
        if let Some(rescue) =
            (now.is_falling() && now.thinks).then(|| self.rescue(now, Some(target))).flatten()
        {
            return Decision::Exact(rescue);
        }
        // A body that is held fast in the air, as between a pad and someone's feet, has to work its way out.
        if now.is_falling() && now.near.first().is_none_or(|(_, thing)| gap(thing.bounds(), now.hull()) > 2.0)
        {
            return Decision::Exact(Intent { facing: Vec3::ZERO, ..Intent::default() });
        }
        let nearest = map.nearest(body.position, 256.0, 512.0, |area| area.class.deck.is_none());
        let mut left = nearest.map_or(target.point(map), |place| map.cleared(place).point) - body.position;
        if !now.is_afloat() {
            left.z = 0.0;
            // Straight above a floor, it stands on something that the map does not have: any safe way off will do.
            if let Some(under) = nearest.filter(|_| left.length() < 4.0) {
                let onward = flat(target.point(map) - body.position).normalize_or(Vec2::X);
                let room = |way: &Vec2| {
                    flat(map.walk_on(under, *way, 128.0, 16.0).point - under.point).length()
                        + way.dot(onward) * 16.0
                };
                let ways = [onward, onward.perp(), -onward.perp(), -onward];
                left =
                    ways.into_iter().max_by(|a, b| room(a).total_cmp(&room(b))).unwrap_or(onward).extend(0.0);
            }
        }
        self.headway.watch(now, Desire::at(left.normalize_or_zero() * now.physique().run_speed * 0.5), false)
    }

    /// Whether it now has to make for air, or has had some.
    fn breath_changes_plan(&mut self, map: &Map, here: Place) -> bool {
        let (to_air, breath, under) =
            (map.area(here.area).to_air, map.physique().breath, self.seconds_submerged);
        let swims = self.steps_left().iter().take_while(|step| map.area(step.place.area).class.open);
        // Turning back to the air that it has just left would get it nowhere.
        let needs_air = under + to_air + 2.0 > breath
            && to_air < under * 0.6
            && under + swims.map(|step| step.seconds).sum::<f32>() > breath;
        let seeks_air = if self.seeks_air { under > 0.0 } else { needs_air };
        std::mem::replace(&mut self.seeks_air, seeks_air) != seeks_air
    }

    /// The decision that carries the plan on, or `None` if it needs a new one.
    fn follow(
        &mut self,
        now: &mut Moment,
        plan: &Plan,
        here: Place,
        is_fresh: bool,
        (target, standing): (Target, Standing),
    ) -> Option<Decision> {
        let (map, body, shift) = (now.map(), now.body, now.shift());
        if let Some(decision) = self.open_door_ahead(now, plan) {
            return Some(decision);
        }
        loop {
            if let Some(decision) = self.take_in_stride(now, &plan.steps, standing) {
                return Some(decision);
            }
            self.skip_ready_bridge(now, &plan.steps);
            let (boxes, is_jostled) = (&self.obstacles.boxes[..], self.is_jostled);
            let (is_carried, seconds) = (now.is_carried, now.stage.seconds);
            let course = Course { map, steps: &plan.steps, boxes, is_jostled, is_carried, seconds };
            if now.thinks {
                self.follower.pace = safe_pace(now, course, self.follower);
            }
            let step_before = self.follower.step;
            let following = self.follower.steer(course, &body, here, shift);
            self.waited = if self.follower.step == step_before { self.waited } else { 0.0 };
            match following {
                Following::Astray(_) if !is_fresh && !now.is_falling() => return None,
                Following::Astray(desire) if now.is_falling() => {
                    let course = Course { seconds: now.stage.frame(), ..course };
                    let is_lost = now.thinks && !self.follower.is_safe(course, &body, &mut now.stage.scene());
                    let rescue = is_lost.then(|| self.rescue(now, Some(target))).flatten();
                    return Some(rescue.map_or(Decision::Steer(desire), Decision::Exact));
                }
                Following::Going(desire) | Following::Astray(desire) => {
                    return self.move_on(now, plan, here, desire);
                }
                Following::Stopped => {}
            }
            self.waited += now.stage.seconds;
            let Some(step) = plan.steps.get(self.follower.step) else {
                return self.press_on(now, here, target);
            };
            let doing = match step.act {
                Act::Await(gate) => self.await_bridge(now, gate)?,
                Act::Throw(switch) => self.throw(now, switch),
                _ => return self.take_from_rest(now, step),
            };
            if doing.is_some() {
                return doing;
            }
            (self.follower.step, self.waited) = (self.follower.step + 1, 0.0);
        }
    }

    /// For when the plan is over and the target is not met: it makes for the target's very middle.
    fn press_on(&mut self, now: &mut Moment, here: Place, target: Target) -> Option<Decision> {
        if self.gridlock.refuge.is_some() && !self.seeks_air {
            self.report.waits_for = now.near.first().map(|(id, _)| *id);
            return Some(Decision::STAND);
        }
        let (map, shift) = (now.map(), now.shift());
        let goal = match now.is_afloat() {
            true if self.seeks_air => now.body.position + Vec3::Z * 256.0,
            true => target.point(map),
            false => map.nearest_in(here.area, target.point(map)) + shift,
        };
        let desire = now.go_by(goal - now.body.position);
        let is_barred = self.obstacles.boxes.iter().any(|bounds| bounds.contains(goal));
        (self.waited < 0.5 || is_barred).then(|| self.headway.watch(now, desire, is_barred))
    }

    /// Now and then, puts a corner off to one side of a long straight move.
    pub fn zigzag(&mut self, now: &mut Moment, mut unit: impl FnMut() -> f32) {
        let (map, index) = (now.map(), self.follower.step);
        let (Some(here), Some(plan)) = (now.here, &mut self.plan) else { return };
        let Some(step) =
            plan.steps.get(index).filter(|step| matches!(step.act, Act::Move) && self.until_zigzag <= 0.0)
        else {
            return;
        };
        let (ahead, distance) = flat(step.place.point - here.point).normalize_and_length();
        let side = ahead.perp() * (0.5 + unit()) * if unit() < 0.5 { -1.0 } else { 1.0 };
        let corner =
            map.walk_on(here, (ahead + side).normalize_or_zero(), ZIGZAG_REACH.min(distance * 0.5), 24.0);
        let rules = Rules::new(now.style.travel);
        let is_clear = |from: Place, to: Place| {
            map.goes_straight(from, to.point, |link| now.router.lets_through(&rules, link))
        };
        if corner.point.distance(here.point) > 48.0
            && self.obstacles.boxes.is_empty()
            && is_clear(here, corner)
            && is_clear(corner, step.place)
        {
            self.until_zigzag =
                ZIGZAG_SECONDS.min(corner.point.distance(here.point) * 2.0 / now.physique().run_speed);
            plan.steps.insert(index, Step { place: corner, seconds: 0.0, ..step.clone() });
            self.headway.forget_record();
        }
    }

    /// Whether every index that it holds is one of this map's.
    pub fn fits(&self, map: &Map) -> bool {
        let is_mover = |door: &(u16, f32)| usize::from(door.0) < map.graph.roles.len();
        self.plan.as_ref().is_none_or(|plan| plan.fits(map))
            && self.flight.as_ref().is_none_or(|flight| flight.fits(map))
            && self
                .trust
                .links()
                .chain(self.headway.suspect)
                .chain(self.gridlock.shunned.iter().copied())
                .all(|link| (link as usize) < map.graph.links.len())
            && self.gridlock.refuge.is_none_or(|(place, _)| Target::Place(place).fits(map))
            && self.thrown.doors.iter().all(is_mover)
    }
}

pub(super) fn revisions(router: &Router, world: &World) -> [u64; 2] {
    [router.revision(), world.obstacle_revision]
}

/// Slows down where running on would carry the body over an edge.
fn safe_pace(now: &mut Moment, course: Course, follower: Follower) -> f32 {
    // In a throng it will not keep to its way for long, so a short and rough look is as good.
    let (frame, foresight) = if now.is_thronged() {
        (now.stage.frame().max(THINKING_SECONDS), 0.25)
    } else {
        (now.stage.frame(), 0.5)
    };
    let (map, body, course) = (now.map(), now.body, Course { seconds: frame, ..course });
    let reach = flat(body.velocity).length().max(map.physique().run_speed * 0.5) * foresight;
    if now.is_carried || now.is_afloat() || !map.has_edge_within(body.position, reach) {
        return 1.0;
    }
    let is_safe = |&pace: &f32| Follower { pace, ..follower }.is_safe(course, &body, &mut now.stage.scene());
    [1.0, 0.7, 0.4, 0.15].into_iter().find(is_safe).unwrap_or(0.4)
}
