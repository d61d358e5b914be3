//! Views of what an agent means to do.

use glam::Vec3;

use super::{DebugDraw, Figure, Meaning};
use crate::agent::Agent;
use crate::aim::Aimer;
use crate::body::{Body, Intent, Profile};
use crate::travel::LinkKind;

/// The length of a heading's line, in halves of the body's width.
const HEADING_LENGTH: f32 = 5.0;
const SHOT_SEGMENTS: u16 = 16;

impl<F: FnMut(Meaning, Figure<'_>)> DebugDraw<F> {
    /// An agent's move goal and destination, straight lines between the corners of its way, the obstacles that it
    /// knows of (grown by its body), and its detours.
    pub fn agent(&mut self, agent: &Agent, body: &Body) {
        let (nav, frame) = (agent.nav(), agent.nav().frame());
        let way: Vec<Vec3> = [body.position].into_iter().chain(agent.waypoints()).collect();
        self.line(Meaning::Route(if nav.profile().flies { LinkKind::Fly } else { LinkKind::Walk }), &way);
        way.get(1).into_iter().for_each(|&point| self.point(Meaning::MoveGoal, point));
        agent.destination().into_iter().for_each(|point| self.point(Meaning::Destination, point));
        agent.avoided_regions().iter().for_each(|&region| self.cuboid(Meaning::Obstacle, region, frame));

        let bends_round = |index: usize| {
            (1..way.len() - 1).contains(&index) && agent.is_detour_corner(frame.inward(way[index]))
        };
        for index in (1..way.len()).filter(|&index| bends_round(index - 1) || bends_round(index)) {
            self.line(Meaning::Detour, &way[index - 1..=index]);
        }
        if let Some(swerve) = agent.swerve() {
            self.heading(Meaning::Detour, nav.profile(), body, frame.axes().outward(swerve));
        }
    }

    /// Where a body is asked to move, where it does, and where it looks. The intent may come from an agent, from
    /// steering or from a pull.
    pub fn headings(&mut self, profile: &Profile, body: &Body, intent: &Intent) {
        let wished = intent.velocity.or(intent.displacement).unwrap_or(intent.wish);
        self.heading(Meaning::WishedHeading, profile, body, wished);
        self.heading(Meaning::ActualHeading, profile, body, body.velocity);
        self.heading(Meaning::Facing, profile, body, intent.facing);
    }

    /// The shots that an aimer last tried, and the one that it chose.
    pub fn shots(&mut self, aimer: &Aimer) {
        for shot in aimer.tested_shots() {
            let shares = (0..=SHOT_SEGMENTS).map(|index| f32::from(index) / f32::from(SHOT_SEGMENTS));
            let points: Vec<Vec3> = shares.map(|share| shot.point(share)).collect();
            self.line(if shot.chosen { Meaning::ChosenShot } else { Meaning::TestedShot }, &points);
        }
    }

    fn heading(&mut self, meaning: Meaning, profile: &Profile, body: &Body, direction: Vec3) {
        if let Some(direction) = direction.try_normalize() {
            let tip = body.position + direction * profile.half_width * HEADING_LENGTH;
            self.line(meaning, &[body.position, tip]);
        }
    }
}
