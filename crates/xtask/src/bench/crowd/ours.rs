//! Plays footwork's crowd by the calls that a game would make, as `peers/src/crowd.cpp` plays dtCrowd.

use std::slice;

use footwork::{Actor, Agent, Body, Crowd, MoveCommand, Nav, Router, ThingId, World};

use super::errands::{Errands, FRAME, FRAMES_A_RUN, Outcome, WARM_UP_FRAMES, walking};
use crate::bench::clock::{cpu_seconds, middle};

const ARRIVED_WITHIN: f32 = 30.0;
/// All have started their commands well within this many frames.
const BURST_FRAMES: usize = 28;

/// How bodies are moved.
#[derive(Clone, Copy, PartialEq)]
pub enum Moving {
    Carried,
    Physics,
}

/// The seconds of a frame's parts.
#[derive(Clone, Copy, Default)]
pub struct Parts {
    /// Putting the agents in the world, and their decisions.
    pub update: f64,
    pub moving: f64,
    /// Looking for arrivals, and planning for new goals.
    pub goals: f64,
}

impl Parts {
    pub fn total(self) -> f64 {
        self.update + self.moving + self.goals
    }
}

pub struct Game<'a> {
    errands: &'a Errands,
    moving: Moving,
    router: Router,
    world: World,
    crowd: Crowd,
    actors: Vec<Actor>,
    arrivals: Vec<usize>,
}

impl<'a> Game<'a> {
    /// A crowd that has been sent on its way, and has warmed up.
    pub fn start(nav: &Nav, errands: &'a Errands, moving: Moving) -> Self {
        let actors = errands.starts.iter().zip(0..).map(|(&start, id)| {
            let mut agent = Agent::new(nav);
            agent.set_id(ThingId(id));
            agent.set_travel_flags(walking());
            Actor::new(agent, Body::at(start))
        });
        let mut game = Self {
            errands,
            moving,
            router: Router::new(nav),
            world: World::new(nav.level()),
            crowd: Crowd::default(),
            actors: actors.collect(),
            arrivals: vec![0; errands.starts.len()],
        };
        game.send_all();
        (0..WARM_UP_FRAMES).for_each(|_| _ = game.frame());
        game
    }

    fn send_all(&mut self) {
        for (index, actor) in self.actors.iter_mut().enumerate() {
            actor.agent.command_soon(MoveCommand::To(self.errands.goal(index, self.arrivals[index]).into()));
        }
    }

    fn frame(&mut self) -> Parts {
        let start = cpu_seconds();
        self.crowd.update(slice::from_mut(&mut self.router), &mut self.world, &mut self.actors, FRAME);
        let updated = cpu_seconds();
        self.world.advance(FRAME);
        match self.moving {
            Moving::Carried => self.crowd.carry(&mut self.world, &mut self.actors, FRAME),
            Moving::Physics => {
                for (Actor { agent, body, intent, .. }, id) in self.actors.iter_mut().zip(0..) {
                    agent.nav().physics().step(body, intent, &mut self.world, FRAME);
                    self.world.set_thing(ThingId(id), agent.thing(body));
                }
            }
        }
        let moved = cpu_seconds();
        for (index, Actor { agent, body, .. }) in self.actors.iter_mut().enumerate() {
            if body.position.distance(self.errands.goal(index, self.arrivals[index])) < ARRIVED_WITHIN {
                self.arrivals[index] += 1;
                agent.move_to(
                    &mut self.router,
                    &self.world,
                    body,
                    self.errands.goal(index, self.arrivals[index]),
                );
            }
        }
        Parts { update: updated - start, moving: moved - updated, goals: cpu_seconds() - moved }
    }

    /// The mean frame of one run.
    pub fn run(&mut self) -> Parts {
        (0..FRAMES_A_RUN).map(|_| self.frame()).fold(Parts::default(), |sum, frame| Parts {
            update: sum.update + frame.update / FRAMES_A_RUN as f64,
            moving: sum.moving + frame.moving / FRAMES_A_RUN as f64,
            goals: sum.goals + frame.goals / FRAMES_A_RUN as f64,
        })
    }

    /// The mean frame of the run that is in the middle by its time.
    pub fn median_run(&mut self, runs: u16) -> Parts {
        let mut frames: Vec<Parts> = (0..runs).map(|_| self.run()).collect();
        frames.sort_by(|a, b| a.total().total_cmp(&b.total()));
        frames[frames.len() / 2]
    }

    /// The seconds of the slowest frame after all are given new goals at once, as the median of `runs`.
    pub fn burst(&mut self, runs: u16) -> f64 {
        let slowest = (0..runs).map(|_| {
            self.arrivals.iter_mut().for_each(|arrivals| *arrivals += 1);
            let start = cpu_seconds();
            self.send_all();
            self.frame();
            let first = cpu_seconds() - start;
            (1..BURST_FRAMES).map(|_| self.frame().total()).fold(first, f64::max)
        });
        middle(slowest)
    }

    pub fn outcome(&self) -> Outcome {
        let count = |is: fn(&Actor) -> bool| self.actors.iter().filter(|actor| is(actor)).count();
        Outcome {
            waiting: count(|actor| !actor.agent.flags().done && actor.agent.destination().is_none()),
            stranded: count(|actor| actor.agent.flags().unreachable || actor.body.health <= 0.0),
            arrivals: self.arrivals.clone(),
            ends: self.actors.iter().map(|actor| actor.body.position.to_array()).collect(),
        }
    }
}
