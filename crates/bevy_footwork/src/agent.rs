use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_transform::prelude::Transform;
use footwork::{Agent, Body, Goal, Intent, MoveCommand, MoveStatus, Profile, Style};

use crate::lines::{self, NavLine};
use crate::thing_id;

/// Finds an entity's way, and writes its [`NavIntent`]. The entity's place is the origin of its profile: for the
/// humanoid, the feet. Its scale is ignored.
///
/// A new agent waits until the level that it was spawned into is compiled for its profile, and keeps its order
/// meanwhile. Agents avoid one another, whatever their profiles.
#[derive(Component, Debug, Clone)]
#[require(Transform, NavBody, NavIntent)]
pub struct NavAgent {
    pub(crate) profile: Arc<Profile>,
    pub(crate) agent: Option<Agent>,
    /// An order that the agent has not taken up yet.
    pub(crate) order: Option<MoveCommand>,
    /// An order that has failed once, and is to be tried again.
    pub(crate) refused: Option<MoveCommand>,
    pub(crate) wait: Wait,
    /// It has reported that its route is gone, and has found none since.
    pub(crate) is_lost: bool,
    /// It has said why it has no route, and has had none since.
    pub(crate) has_explained: bool,
    /// Settings for the agent to start with.
    style: Option<Style>,
    enemy: Option<Entity>,
}

/// A new agent, or an order that has failed, waits for the map to catch up with the level: the floor or the bridge
/// that it needs may have been spawned in the same frame.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wait {
    No,
    /// This frame's changes to the level are not known yet.
    ForFrameEnd,
    ForRevision(u64),
}

impl Wait {
    pub fn is_over(self, revision: u64) -> bool {
        matches!(self, Self::ForRevision(awaited) if awaited <= revision)
    }
}

impl Default for NavAgent {
    /// A humanoid.
    fn default() -> Self {
        Self::new(Profile::humanoid())
    }
}

impl NavAgent {
    /// An agent with no order. Those with equal profiles share a map.
    pub fn new(profile: Profile) -> Self {
        let (agent, order, refused, is_lost, style, enemy) = Default::default();
        Self {
            profile: Arc::new(profile),
            agent,
            order,
            refused,
            wait: Wait::ForFrameEnd,
            is_lost,
            has_explained: false,
            style,
            enemy,
        }
    }

    /// The same agent, told to [`move_to`](Self::move_to) a goal.
    #[must_use]
    pub fn going_to(mut self, goal: impl Into<Goal>) -> Self {
        self.move_to(goal);
        self
    }

    /// Its body's size and abilities.
    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    /// Gives it an order in place of any other, once or every frame. One that ends triggers
    /// [`Arrived`](crate::Arrived) or [`MoveFailed`](crate::MoveFailed).
    pub fn command(&mut self, command: MoveCommand) {
        self.order = Some(command);
    }

    /// Tells it to go to a point, an area or a box to touch.
    pub fn move_to(&mut self, goal: impl Into<Goal>) {
        self.command(MoveCommand::To(goal.into()));
    }

    /// Tells it to follow another agent, or a [`NavObstacle`](crate::NavObstacle) that is a prop or an actor.
    pub fn chase(&mut self, quarry: Entity) {
        self.command(MoveCommand::ToThing(thing_id(quarry)));
    }

    /// Ends its order, with no event. A jump that is under way is still steered to its landing.
    pub fn stop(&mut self) {
        self.command(MoveCommand::None);
    }

    /// Changes how it carries itself: its pace, its rate of turn, and the links that it may use.
    pub fn set_style(&mut self, style: Style) {
        match &mut self.agent {
            Some(agent) => agent.set_style(style),
            None => self.style = Some(style),
        }
    }

    /// Gives it an enemy to keep track of, or none.
    pub fn set_enemy(&mut self, enemy: Option<Entity>) {
        match &mut self.agent {
            Some(agent) => agent.set_enemy(enemy.map(thing_id)),
            None => self.enemy = enemy,
        }
    }

    /// How its order stands. `None` until it has a map, and while it has an order that it has not taken up.
    pub fn status(&self) -> Option<MoveStatus> {
        self.agent.as_ref().filter(|_| self.order.or(self.refused).is_none()).map(Agent::status)
    }

    /// footwork's own agent, once it has a map: for its flags, waypoints, blocker and enemy.
    pub fn agent(&self) -> Option<&Agent> {
        self.agent.as_ref()
    }

    /// The same, to change.
    pub fn agent_mut(&mut self) -> Option<&mut Agent> {
        self.agent.as_mut()
    }

    /// Its way ahead, its detours and the obstacles that it knows of, at the height of the feet.
    pub fn lines(&self, body: &NavBody) -> Vec<NavLine> {
        self.agent.as_ref().map_or_else(Vec::new, |agent| lines::of_agent(agent, body))
    }

    pub(crate) fn wake(&mut self, agent: Agent) {
        (self.agent, self.wait) = (Some(agent), Wait::No);
        if let Some(style) = self.style {
            self.set_style(style);
        }
        self.set_enemy(self.enemy);
    }
}

/// What an agent knows of its body. The position is read from its transform. Unless it has
/// [`NavPhysics`](crate::NavPhysics), the game keeps `velocity`, `on_ground` and `crouched` up to date.
///
/// At no health the agent's orders fail, and it is in nobody's way. footwork's physics takes health for lava,
/// hazards, drowning and falling out of the level.
#[derive(Component, Debug, Clone, Copy, PartialEq)]
pub struct NavBody(pub Body);

impl Default for NavBody {
    fn default() -> Self {
        Self(Body::at(Vec3::ZERO))
    }
}

impl Deref for NavBody {
    type Target = Body;

    fn deref(&self) -> &Body {
        &self.0
    }
}

impl DerefMut for NavBody {
    fn deref_mut(&mut self) -> &mut Body {
        &mut self.0
    }
}

/// What an agent wants its body to do in this step, in world space.
#[derive(Component, Debug, Clone, Copy, Default, PartialEq)]
pub struct NavIntent(pub Intent);

impl Deref for NavIntent {
    type Target = Intent;

    fn deref(&self) -> &Intent {
        &self.0
    }
}

impl DerefMut for NavIntent {
    fn deref_mut(&mut self) -> &mut Intent {
        &mut self.0
    }
}
