//! An agent: it holds a move command, and turns it into an intent each frame.

mod carry;
mod coast;
mod command;
mod crowd;
mod enemy;
mod fallback;
mod follow;
mod foresight;
mod inspect;
mod journey;
mod kick;
mod mind;
mod moment;
mod positions;
mod rehearse;
mod saving;
mod shoulder;
mod status;
mod style;
mod succession;
mod swerve;
mod traffic;

use glam::Vec3;

pub use command::MoveCommand;
pub use crowd::{Actor, Crowd};
pub use enemy::EnemyInfo;
pub use kick::Kick;
pub use status::{MoveFlags, MoveStatus};
pub use style::Style;
pub(crate) use succession::router_for;

use crate::body::{Body, Intent};
use crate::nav::{LinkId, Nav};
use crate::random::Random;
use crate::route::{Goal, NoRoute, Router, Target};
use crate::travel::TravelFlags;
use crate::world::{Thing, ThingId, World};
use enemy::Enemy;
use mind::Mind;
use moment::{Moment, Scratch};
use style::Gaze;

/// The frame that is assumed when a command is issued.
const USUAL_FRAME: f32 = 0.05;

/// Moves one body. Each frame the game says where the body is, and gets an [`Intent`] to move it by.
///
/// Every call that takes a router needs one of the agent's own [`Nav`], and a world with its level's movers. With any
/// other, or with a body that is not finite, commands fail and the agent stands still.
///
/// ```
/// use footwork::{Agent, Body, Level, Nav, Profile, Router, World};
///
/// let level = Level::builder().add_box([0.0, 0.0, -16.0], [512.0, 512.0, 0.0]).build()?;
/// let nav = Nav::compile(&level, &Profile::quake3())?;
/// let (mut router, mut world) = (Router::new(&nav), World::new(&level));
/// let (mut agent, mut body) = (Agent::new(&nav), Body::at([64.0, 64.0, 24.0]));
///
/// assert!(agent.move_to(&mut router, &world, &body, [400.0, 400.0, 24.0]));
/// while !agent.flags().done {
///     let intent = agent.update(&mut router, &world, &body, 1.0 / 60.0);
///     world.advance(1.0 / 60.0);
///     nav.physics().step(&mut body, &intent, &mut world, 1.0 / 60.0); // or the game's own physics
/// }
/// assert!(body.position.distance([400.0, 400.0, 24.0].into()) < 24.0);
/// # Ok::<(), footwork::Error>(())
/// ```
#[derive(Debug, Clone)]
#[repr(C)]
pub struct Agent {
    nav: Nav,
    mind: Mind,
    scratch: Scratch,
}

impl Agent {
    /// An agent with no command, in the style that its profile asks for.
    pub fn new(nav: &Nav) -> Self {
        let style =
            if nav.profile().monster { Style::monster(nav.profile()) } else { Style::player(nav.profile()) };
        Self { nav: nav.clone(), mind: Mind::new(style), scratch: Scratch::default() }
    }

    /// The map that it moves on.
    pub fn nav(&self) -> &Nav {
        &self.nav
    }

    /// Its settings.
    pub fn style(&self) -> Style {
        self.mind.style
    }

    /// Changes its settings. A number that is out of range is brought into it.
    pub fn set_style(&mut self, style: Style) {
        if style != self.mind.style {
            self.mind.coast.end();
        }
        if std::mem::replace(&mut self.mind.style, style.sane()).travel != style.travel {
            self.mind.journey.plan = None;
        }
    }

    /// Short for changing [`Style::travel`].
    pub fn set_travel_flags(&mut self, travel: TravelFlags) {
        self.set_style(Style { travel, ..self.mind.style });
    }

    /// Which of the world's things it is.
    pub fn id(&self) -> Option<ThingId> {
        self.mind.id
    }

    /// Says which of the world's things it is, so that it does not avoid itself. That seeds its random choices too.
    pub fn set_id(&mut self, id: ThingId) {
        (self.mind.id, self.mind.random) = (Some(id), Random::new(id.0));
    }

    /// Seeds its random choices: wandering, zigzags and kicks.
    pub fn set_seed(&mut self, seed: u64) {
        self.mind.random = Random::new(seed);
    }

    /// Its body as a thing, for [`World::set_thing`]. That also tells other agents where it wants to go, so that
    /// they can take turns.
    pub fn thing(&self, body: &Body) -> Thing {
        let manners = self.mind.manners().map(|manners| manners.mapped(|v| self.nav.frame().outward(v)));
        Thing { manners, ..Thing::actor(self.nav.physics(), body) }
    }

    fn with_moment<T>(
        &mut self,
        given: (&mut Router, &World, &Body),
        seconds: f32,
        act: impl FnOnce(&mut Mind, &mut Moment) -> T,
    ) -> Option<T> {
        self.keep_up_with(given.0);
        let area = self.mind.carriage.check(self.nav.frame().inward(given.2.position));
        let own = (self.mind.style, self.mind.id, area);
        Moment::with(&self.nav.0, given, own, &mut self.scratch, seconds, |now| {
            let result = act(&mut self.mind, now);
            self.mind.may_claim = self.mind.journey.report.claim.is_some();
            result
        })
    }

    /// Gives it a command, and says whether that could start. It moves on later [`update`](Self::update)s.
    ///
    /// The same command again, or one whose goal has moved a little, is cheap and keeps its progress. So a script may
    /// issue it once or every frame.
    pub fn command(&mut self, router: &mut Router, world: &World, body: &Body, command: MoveCommand) -> bool {
        self.keep_up_with(router);
        let is_unchanged = command == self.mind.command && matches!(command, MoveCommand::To(_));
        if is_unchanged
            && self.mind.coast.lasts(f32::MIN_POSITIVE)
            && body.is_finite()
            && self.nav.0.setting().fits(world)
            && std::ptr::eq(&*self.nav.0, &*router.nav().0)
        {
            return true;
        }
        // A command that has yet to start is not one to carry on with, but a slide keeps its time.
        if std::mem::take(&mut self.mind.must_restart) && !matches!(self.mind.command, MoveCommand::Slide(..))
        {
            self.mind.command = MoveCommand::None;
        }
        self.with_moment((router, world, body), USUAL_FRAME, |mind, now| mind.obey(now, command))
            .unwrap_or_else(|| {
                (self.mind.last_asked, self.mind.journey.plan) = (command, None);
                self.mind.end(MoveStatus::DestUnreachable);
                false
            })
    }

    /// Gives it a command that starts in a later update, so that a [`Crowd`] can spread the planning for many over a
    /// few frames. Until then it stands, with the status `Moving`. If the command cannot start, its status says why.
    ///
    /// Each new goal is a new start. To chase what moves, give [`MoveCommand::ToThing`] once.
    pub fn command_soon(&mut self, command: MoveCommand) {
        if command == MoveCommand::None {
            self.stop();
        } else if command != self.mind.command {
            self.mind.end(MoveStatus::Moving);
            (self.mind.command, self.mind.flags.done, self.mind.must_restart) = (command, false, true);
            self.mind.slid_for = 0.0;
        }
    }

    /// Short for [`command`](Self::command) with [`MoveCommand::To`].
    pub fn move_to(
        &mut self,
        router: &mut Router,
        world: &World,
        body: &Body,
        goal: impl Into<Goal>,
    ) -> bool {
        self.command(router, world, body, MoveCommand::To(goal.into()))
    }

    /// Ends the command. A jump that is under way is still steered to its landing.
    pub fn stop(&mut self) {
        self.mind.must_restart = false;
        self.mind.end(MoveStatus::Done);
    }

    /// Decides a frame that will last `seconds`.
    pub fn update(&mut self, router: &mut Router, world: &World, body: &Body, seconds: f32) -> Intent {
        if let Some(intent) = self.mind.hold_course(&self.nav.0, (router, world, body), seconds) {
            return intent.outward(self.nav.frame());
        }
        let intent = self.with_moment((router, world, body), seconds, Mind::decide);
        if intent.is_some_and(|intent| !intent.is_finite()) {
            self.mind.start_afresh();
        }
        intent
            .filter(Intent::is_finite)
            .unwrap_or(Intent { facing: self.mind.gaze.facing, ..Intent::default() })
            .outward(self.nav.frame())
    }

    /// The command that it holds.
    pub fn current_command(&self) -> MoveCommand {
        self.mind.command
    }

    /// How its command stands.
    pub fn status(&self) -> MoveStatus {
        self.mind.status
    }

    /// What a script polls.
    pub fn flags(&self) -> MoveFlags {
        MoveFlags { hit_enemy: self.mind.flags.hit_enemy || self.mind.has_hit_enemy, ..self.mind.flags }
    }

    /// The thing that holds it up, or else one that it will not be able to pass.
    pub fn blocker(&self) -> Option<ThingId> {
        self.mind.blocker.or(self
            .mind
            .journey
            .obstacles
            .impassable
            .filter(|_| self.mind.flags.obstacle_in_path))
    }

    /// Where its route ends, once pushed into an area.
    pub fn destination(&self) -> Option<Vec3> {
        self.mind.target.map(|target| self.nav.frame().outward(target.point(&self.nav.0)))
    }

    /// The corners of its way that are still to come. The first is where it is heading now.
    pub fn waypoints(&self) -> impl Iterator<Item = Vec3> {
        let journey = &self.mind.journey;
        let steps =
            if journey.flight.is_some() || self.mind.target.is_none() { &[] } else { journey.steps_left() };
        let places =
            journey.flight.iter().map(|flight| flight.end).chain(steps.iter().map(|step| step.place));
        places.map(|place| self.nav.frame().outward(place.point))
    }

    /// The unit direction that it looks in.
    pub fn facing(&self) -> Vec3 {
        self.nav.frame().axes().outward(self.mind.gaze.facing)
    }

    /// Turns it at once, as when it spawns. A direction that is zero or not finite is ignored.
    pub fn set_facing(&mut self, direction: impl Into<Vec3>) {
        let facing = self.nav.frame().axes().inward(direction.into()).try_normalize();
        self.mind.gaze = facing.map_or(self.mind.gaze, Gaze::along);
        self.mind.coast.end();
    }

    /// The link that it is taking, if that is more than walking, swimming or flying.
    pub fn current_link(&self) -> Option<LinkId> {
        self.mind.journey.flight.as_ref()?.link.map(|link| self.nav.0.link_id(link))
    }

    /// The links that it has failed to take, again and again. It avoids them and their like while there is another
    /// way.
    pub fn failed_links(&self) -> impl Iterator<Item = LinkId> {
        self.mind.journey.trust.culprits.iter().map(|&link| self.nav.0.link_id(link))
    }

    /// Why it has no route to its goal, to a thing or to its enemy. `None` unless its status is
    /// [`MoveStatus::DestUnreachable`] for that reason.
    pub fn why_unreachable(&mut self, router: &mut Router, world: &World, body: &Body) -> Option<NoRoute> {
        self.keep_up_with(router);
        let (nav, frame) = (self.nav.clone(), self.nav.frame());
        let point_of = |id: ThingId| world.thing(id).map(|thing| Goal::Point(thing.position));
        let goal = match self.mind.last_asked {
            _ if self.mind.status != MoveStatus::DestUnreachable => return None,
            MoveCommand::To(goal) => goal,
            MoveCommand::ToThing(id) => point_of(id)?,
            MoveCommand::ToEnemy => point_of(self.mind.enemy.filter(|enemy| enemy.is_visible)?.id)?,
            _ => return None,
        };
        let Some(target) = Target::of(&nav.0, goal) else {
            return Some(NoRoute::goal_is_nowhere(&nav.0, goal));
        };
        let reason = self.with_moment((router, world, body), USUAL_FRAME, |mind, now| {
            let (from, rules) = (mind.journey.origin(now)?, mind.journey.rules(now.style.travel));
            Some(now.router.explain(
                from,
                target,
                &rules,
                mind.journey.access(now).keys,
                &mind.journey.obstacles.boxes,
            ))
        });
        Some(
            reason
                .flatten()
                .unwrap_or_else(|| NoRoute::nowhere(&nav.0, "the body", frame.inward(body.position))),
        )
    }

    /// Gives it an enemy to keep track of, or none. It learns where a new one is, even if it cannot see it.
    pub fn set_enemy(&mut self, enemy: Option<ThingId>) {
        if self.mind.enemy.map(|known| known.id) != enemy {
            self.mind.enemy = enemy.map(Enemy::new);
            self.mind.coast.end();
        }
    }

    /// What it knows of its enemy.
    pub fn enemy(&self) -> Option<EnemyInfo> {
        let (enemy, frame) = (self.mind.enemy?, self.nav.frame());
        Some(EnemyInfo {
            id: enemy.id,
            visible: enemy.is_visible,
            last_seen: enemy.last_seen.map(|point| frame.outward(point)),
            last_reachable: enemy.last_reachable.map(|place| frame.outward(place.point)),
            seconds_unseen: enemy.seconds_unseen,
        })
    }

    /// Whether a thing's eyes or its middle show, within its field of view.
    pub fn can_see(&mut self, router: &mut Router, world: &World, body: &Body, thing: ThingId) -> bool {
        let sees = |mind: &mut Mind, now: &mut Moment| {
            now.thing(thing).is_some_and(|thing| enemy::can_see(now, &mind.gaze, &thing))
        };
        self.with_moment((router, world, body), USUAL_FRAME, sees).unwrap_or(false)
    }

    /// Tells it that it has attacked, so it is not [`blocked`](MoveFlags::blocked) for standing still.
    pub fn note_attack(&mut self) {
        self.mind.stillness.1 = 0.0;
    }

    /// Tells it that it has damaged its enemy.
    pub fn note_hit_enemy(&mut self) {
        self.mind.has_hit_enemy = true;
        self.mind.coast.end();
        self.note_attack();
    }

    /// Kicks the props just ahead of it, and `also` wherever that is. Each gains about `force` of speed, away and
    /// upward. They are among the next frame's [`kicks`](Self::kicks).
    pub fn kick_obstacles(&mut self, world: &World, body: &Body, force: f32, also: Option<ThingId>) {
        let (frame, mind) = (self.nav.frame(), &mut self.mind);
        let position = frame.inward(body.position);
        mind.coast.end();
        mind.may_kick = true;
        let hull = self.nav.0.physique().hull(body.crouched).shifted(position);
        let ahead =
            hull.shifted(mind.gaze.level().extend(0.0) * kick::REACH).padded(Vec3::splat(kick::SPREAD));
        let mut ids: smallvec::SmallVec<[ThingId; 16]> = also.into_iter().collect();
        world.things.near(frame, ahead, |id, _| ids.push(id));
        ids.sort_unstable();
        for (id, thing) in ids
            .into_iter()
            .filter_map(|id| Some((id, world.thing(id)?.inward(frame))))
            .filter(|_| body.is_finite())
        {
            kick::add(&mut mind.kicks[1], frame, position, (id, &thing), force, &mut mind.random);
        }
    }

    /// The pushes that the game should give to props in this frame, whenever [`Intent::kick`] is set.
    pub fn kicks(&self) -> &[Kick] {
        &self.mind.kicks[0]
    }
}
