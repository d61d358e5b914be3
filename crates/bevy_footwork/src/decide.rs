//! One step of every agent: its order, its intent and its events.

use bevy_ecs::prelude::*;
use bevy_time::Time;
use footwork::{Body, Intent, MoveCommand, MoveStatus, NoRoute, Router, World};

use crate::agent::Wait;
use crate::navigation::Map;
use crate::{Arrived, MoveFailed, NavAgent, NavBody, NavIntent, Navigation, RouteLost};

pub(crate) fn agents(
    mut agents: Query<(Entity, &mut NavAgent, &NavBody, &mut NavIntent)>,
    time: Res<Time>,
    mut navigation: ResMut<Navigation>,
    mut commands: Commands,
) {
    let (Navigation { maps, world, .. }, seconds) = (&mut *navigation, time.delta_secs());
    if seconds <= 0.0 {
        return;
    }
    for (entity, mut agent, body, mut intent) in &mut agents {
        let map = Map::of(maps, &agent.profile);
        let decided = map.and_then(|Map { router, revision, .. }| {
            let (router, commands) = (router.as_mut()?, commands.reborrow());
            let mut turn = Turn { entity, own: &mut agent, body, router, world, commands };
            if body.health <= 0.0 {
                turn.give_up();
                return None;
            }
            turn.take_order(*revision);
            turn.follow_order(seconds)
        });
        let mut standing = Intent::default();
        standing.facing = intent.facing;
        intent.0 = decided.unwrap_or(standing);
    }
    world.advance(seconds);
}

struct Turn<'a, 'w> {
    entity: Entity,
    own: &'a mut NavAgent,
    body: &'a Body,
    router: &'a mut Router,
    world: &'a World,
    commands: Commands<'w, 'a>,
}

impl Turn<'_, '_> {
    /// An order that fails is tried once more, when the map has caught up with the level.
    fn take_order(&mut self, revision: u64) {
        let NavAgent { agent: Some(agent), order, wait, refused, .. } = &mut *self.own else { return };
        let is_last_try = wait.is_over(revision);
        let Some(command) = order.take().or_else(|| refused.take_if(|_| is_last_try)) else { return };
        let has_started = agent.command(self.router, self.world, self.body, command);
        let has_ended = agent.current_command() == MoveCommand::None;
        if has_ended && !has_started && !is_last_try {
            *refused = Some(command);
            *wait = if *wait == Wait::No { Wait::ForFrameEnd } else { *wait };
            return;
        }
        (*refused, *wait) = (None, Wait::No);
        if has_ended && command != MoveCommand::None {
            self.report_end(command);
        }
    }

    fn follow_order(&mut self, seconds: f32) -> Option<Intent> {
        let agent = self.own.agent.as_mut()?;
        let command = agent.current_command();
        let intent = agent.update(self.router, self.world, self.body, seconds);
        let is_running = agent.current_command() != MoveCommand::None;
        let is_lost = is_running && agent.flags().unreachable;
        self.own.has_explained &= agent.flags().unreachable;
        if is_lost && !self.own.is_lost {
            let reason = self.reason();
            self.commands.trigger(RouteLost { entity: self.entity, reason });
        } else if !is_running && command != MoveCommand::None {
            self.report_end(command);
        }
        self.own.is_lost = is_lost;
        Some(intent)
    }

    fn give_up(&mut self) {
        let NavAgent { agent: Some(agent), order, refused, wait, .. } = &mut *self.own else { return };
        let command = order.take().or(refused.take()).unwrap_or(agent.current_command());
        agent.stop();
        *wait = Wait::No;
        if command != MoveCommand::None {
            let (entity, status) = (self.entity, MoveStatus::DestUnreachable);
            self.commands.trigger(MoveFailed { entity, command, status, reason: None });
        }
    }

    fn report_end(&mut self, command: MoveCommand) {
        let (entity, reason) = (self.entity, self.reason());
        match self.own.status() {
            Some(MoveStatus::Done) => self.commands.trigger(Arrived { entity, command }),
            Some(status) => self.commands.trigger(MoveFailed { entity, command, status, reason }),
            None => {}
        }
    }

    /// It takes milliseconds, and a game may give a hopeless order in every frame.
    fn reason(&mut self) -> Option<NoRoute> {
        let agent = self.own.agent.as_mut().filter(|_| !self.own.has_explained)?;
        let reason = agent.why_unreachable(self.router, self.world, self.body);
        self.own.has_explained = reason.is_some();
        reason
    }
}
