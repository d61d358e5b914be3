//! Views of a router's answers.

use glam::Vec3;

use super::{DebugDraw, Figure, Meaning};
use crate::agent::{Agent, MoveCommand};
use crate::body::Body;
use crate::route::{Goal, Router};
use crate::travel::TravelFlags;
use crate::world::World;

impl<F: FnMut(Meaning, Figure<'_>)> DebugDraw<F> {
    /// The whole way to a goal, for a body that walks or flies, with its move goal and its end.
    pub fn route(
        &mut self,
        router: &mut Router,
        from: impl Into<Vec3>,
        goal: impl Into<Goal>,
        flags: TravelFlags,
    ) {
        let (from, goal, nav) = (from.into(), goal.into(), router.nav().clone());
        // This is asked first because it does not stop to explain a failure.
        let Some(path) = router.walk_path_to_goal(from, goal, flags) else { return };
        let Ok(route) = router.route(from, goal, flags) else { return };
        for leg in &route.legs {
            let meaning = Meaning::Route(leg.kind);
            let link = leg.link.and_then(|link| nav.0.link_index(link));
            let Some([first, last]) = link.and_then(|link| self.trajectory(meaning, &nav, link)) else {
                self.line(meaning, &[leg.from, leg.to]);
                continue;
            };
            // A mover carries the body over what is left.
            for ride in [[leg.from, first], [last, leg.to]].iter().filter(|ride| ride[0] != ride[1]) {
                self.line(meaning, ride);
            }
        }
        self.point(Meaning::MoveGoal, path.move_goal);
        self.point(Meaning::Destination, route.legs.last().map_or(from, |leg| leg.to));
    }

    /// The travel time to a goal, and the next area on the way.
    pub fn next_area(
        &mut self,
        router: &mut Router,
        from: impl Into<Vec3>,
        goal: impl Into<Goal>,
        flags: TravelFlags,
    ) {
        let from = from.into();
        let Some(next) = router.next_link(from, goal, flags) else { return };
        let nav = router.nav();
        self.text(Meaning::NextArea, from, &format!("{:.2} s", next.seconds));
        if let Some(link) = next.link.and_then(|link| nav.link(link))
            && let Some(area) = nav.area(link.to)
        {
            self.line(Meaning::NextArea, &[from, link.start, link.end, area.centre]);
        }
    }

    /// Where [`MoveCommand::ToCover`] would take a body to hide from `threat`, and the way there.
    pub fn hiding_place(
        &mut self,
        router: &mut Router,
        world: &World,
        from: impl Into<Vec3>,
        threat: impl Into<Vec3>,
    ) {
        let (from, mut agent) = (from.into(), Agent::new(router.nav()));
        if agent.command(router, world, &Body::at(from), MoveCommand::ToCover(threat.into())) {
            let place = agent.destination().unwrap_or(from);
            self.route(router, from, place, agent.style().travel);
            self.point(Meaning::HidingPlace, place);
        }
    }
}
