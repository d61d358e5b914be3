//! Trying things in simulation before the body does them.

use glam::Vec3;
use smallvec::SmallVec;

use crate::body::Body;
use crate::compile::links::{natural_landing, steered_landings};
use crate::geometry::{Aabb, flat};
use crate::nav::{Map, Place};
use crate::travel::{Aim, Failure, Manoeuvre, Pilot, Trial, Until};
use crate::world::{MoverState, Scene};

/// Rehearsals are played at the game's frame rate, within these bounds.
const FRAMES: std::ops::RangeInclusive<f32> = 1.0 / 125.0..=0.1;
pub(super) const LONGEST_FALL: f32 = 15.0;
const HANDICAP: f32 = 6.0;
const MAX_RESCUES: usize = 24;

/// The world as it is now, to play futures in.
pub(super) struct Stage<'a> {
    pub map: &'a Map,
    pub movers: &'a [MoverState],
    pub scratch: &'a mut Vec<MoverState>,
    /// The things that stand near by, which are solid.
    pub blockers: SmallVec<[Aabb; 20]>,
    pub seconds: f32,
}

impl Stage<'_> {
    pub fn scene(&mut self) -> Scene<'_> {
        self.scratch.clear();
        self.scratch.extend_from_slice(self.movers);
        let mut scene = Scene::new(self.map.setting(), self.scratch);
        scene.blockers = &self.blockers;
        scene
    }

    pub fn frame(&self) -> f32 {
        self.seconds.clamp(*FRAMES.start(), *FRAMES.end())
    }

    /// The seconds until a manoeuvre ends safely at `end`, if it does within `limit`.
    pub fn play(
        &mut self,
        manoeuvre: &Manoeuvre,
        end: Place,
        pilot: Pilot,
        body: &Body,
        limit: f32,
    ) -> Result<f32, Failure> {
        let (map, frame, deck) = (self.map, self.frame(), manoeuvre.end_deck);
        let mut scene = self.scene();
        let mut trial = Trial::new(*body, pilot, &mut scene);
        if pilot.handicap > 0.0 {
            trial = trial.wary(&scene);
        }
        trial.perform(manoeuvre, &mut scene, frame, limit)?;
        let seconds = trial.seconds;
        trial.settle(end.point, deck, &mut scene, frame)?;
        let is_there = map.is_as_good_as(trial.body.position - scene.displacement(deck), end);
        if is_there { Ok(seconds) } else { Err(Failure::Missed) }
    }

    /// Whether a manoeuvre succeeds from here even if the body is a little slow and jumps a little early.
    pub fn has_margin(&mut self, manoeuvre: &Manoeuvre, end: Place, body: &Body, limit: f32) -> bool {
        let sluggish = Body { velocity: body.velocity * 0.85, ..*body };
        self.play(manoeuvre, end, Pilot::with_handicap(HANDICAP), &sluggish, limit).is_ok()
    }

    /// A safe way down for a body that is in the air against its will, the best for its goal first. `onward` gives the
    /// seconds from a landing to that goal.
    pub fn rescue(
        &mut self,
        body: &Body,
        mut onward: impl FnMut(Place) -> Option<f32>,
    ) -> Option<(Manoeuvre, Place)> {
        let map = self.map;
        let natural = {
            let mut scene = self.scene();
            natural_landing(map, &mut Trial::new(*body, Pilot::in_flight(), &mut scene), &mut scene).ok()
        };
        let steered = steered_landings(map, body).into_iter().take(MAX_RESCUES).map(|(place, seconds)| {
            let inward = flat(place.point - body.position - body.velocity * seconds).normalize_or_zero();
            (map.cleared(map.walk_on(place, inward, 24.0, 16.0)), f32::MAX)
        });
        let coasting = natural.into_iter().flat_map(|place| [(place, f32::MAX), (place, f32::MIN)]);
        let mut landings: Vec<(Place, f32)> = coasting.chain(steered).collect();
        landings.sort_by_cached_key(|&(place, _)| onward(place).unwrap_or(f32::MAX).to_bits());
        landings.into_iter().find_map(|(place, steer_below)| {
            let until = if map.area(place.area).class.open { Until::Swimming } else { Until::Standing };
            let aim = Aim { steer_below, ..Aim::new(place.point, until) };
            let manoeuvre = Manoeuvre::new(map.physique(), body.position, Vec3::ZERO, false, aim);
            self.play(&manoeuvre, place, Pilot::in_flight(), body, LONGEST_FALL)
                .ok()
                .map(|_| (manoeuvre, place))
        })
    }
}
