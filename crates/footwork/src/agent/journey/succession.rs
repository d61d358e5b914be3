//! What is left of a journey on another map.

use super::{Flight, Gridlock, Journey};
use crate::nav::{Map, Place};
use crate::travel::LinkKind;

impl Journey {
    pub fn carry_over(&mut self, old: &Map, new: &Map) {
        (self.plan, self.gridlock) = (None, Gridlock::default());
        self.flight = self.flight.take().and_then(|flight| carried(flight, old, new));
        self.headway.suspect = self.headway.suspect.and_then(|link| new.same_link(old, link));
        self.headway.forget_record();
        let culprits = std::mem::take(&mut self.trust).culprits;
        for link in culprits.into_iter().filter_map(|link| new.same_link(old, link)) {
            self.trust.distrust(new, link);
        }
    }
}

/// A run-up is given up if its link has gone. A body that has left the floor can only go on.
fn carried(mut flight: Flight, old: &Map, new: &Map) -> Option<Flight> {
    let is_custom = |link: u32| old.passage(old.link(link)).is_some_and(|passage| passage.custom.is_some());
    flight.link = flight.link.and_then(|link| match is_custom(link) {
        true => new.heirs_of_link(old, link).first().copied(),
        false => new.same_link(old, link),
    });
    flight.end = match flight.link.filter(|&link| new.link(link).kind == LinkKind::Custom) {
        Some(link) => {
            let link = new.link(link);
            Place { area: link.to, point: new.crossing(link, flight.end.point).1 }
        }
        None => new.heir_of_place(old, flight.end)?,
    };
    (flight.link.is_some() || flight.has_left_floor()).then_some(flight)
}
