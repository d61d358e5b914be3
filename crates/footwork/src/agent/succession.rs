//! Moving an agent to another map, in the middle of whatever it is doing.

use std::sync::Arc;

use super::mind::Mind;
use super::{Agent, MoveCommand, MoveStatus};
use crate::nav::{Map, Nav};
use crate::route::{Goal, Router, Target};

impl Agent {
    /// Moves it to another map for the same body. It keeps its command, finishes a jump that is under way, and plans
    /// again. It does this by itself when its router has been given a map [recompiled](Nav::recompile) from its own.
    pub fn set_nav(&mut self, nav: &Nav) {
        if !Arc::ptr_eq(&self.nav.0, &nav.0) {
            let old = std::mem::replace(&mut self.nav, nav.clone());
            self.mind.carry_over(&old.0, &nav.0);
        }
    }

    #[inline]
    pub(super) fn keep_up_with(&mut self, router: &Router) {
        if !Arc::ptr_eq(&self.nav.0, &router.nav().0) && self.nav.0.is_kin_of(&router.nav().0) {
            self.set_nav(router.nav());
        }
    }
}

/// Which of the routers serves a map: its own, or else one whose map is an edit of it.
pub(crate) fn router_for(routers: &[Router], nav: &Nav) -> Option<usize> {
    let own = routers.iter().position(|router| Arc::ptr_eq(&router.nav().0, &nav.0));
    own.or_else(|| routers.iter().position(|router| router.nav().0.is_kin_of(&nav.0)))
}

impl Mind {
    fn carry_over(&mut self, old: &Map, new: &Map) {
        for command in [&mut self.command, &mut self.last_asked] {
            if let MoveCommand::To(goal @ Goal::Area(_)) = command
                && let Some(Target::Area(area)) = Target::of(old, *goal)
            {
                // The area that has its middle stands for one that has been rebuilt.
                let centre = old.centre(area);
                *goal = match new.heir_of_place(old, centre) {
                    Some(heir) => Goal::Area(new.area_id(heir.area)),
                    None => Goal::Point(old.setting().frame.outward(centre.point)),
                };
            }
        }
        if let Some(enemy) = &mut self.enemy {
            enemy.last_reachable = enemy.last_reachable.and_then(|place| new.heir_of_place(old, place));
        }
        self.journey.carry_over(old, new);
        self.until_retry = 0.0;
        match (self.target.take(), self.command) {
            (None, _) => {}
            (Some(_), MoveCommand::To(goal)) => match Target::of(new, goal) {
                None => self.end(MoveStatus::DestUnreachable),
                target => self.target = target,
            },
            (Some(target), command) => {
                if let Target::Place(place) = target {
                    self.target = new.heir_of_place(old, place).map(Target::Place);
                }
                self.must_restart |= self.target.is_none() && command != MoveCommand::None;
            }
        }
        // A level that was built afresh may have other movers.
        if !self.journey.fits(new) {
            self.start_afresh();
        }
    }
}
