//! Searching for routes, straightening them, and saying why there is none.

mod access;
mod answers;
mod barrier;
mod cache;
mod changes;
mod check;
mod corners;
mod detour;
mod goal;
mod locks;
mod nearest;
mod offers;
mod overlay;
mod plan;
mod planning;
mod reason;
mod rules;
mod search;
mod start;
mod straighten;
mod succession;
mod survey;
mod switch_places;
mod switches;
mod table;
mod taut;
mod traps;
mod ways;
mod windows;

use std::sync::Arc;

use glam::Vec3;

pub use answers::{Leg, NextLink, Route, SwitchUse, WalkPath};

pub use check::{Problem, ProblemKind, Report};
pub use goal::Goal;
pub(crate) use goal::{Finish, Target};
use nearest::Frontier;
pub(crate) use nearest::Spread;
pub use nearest::{NearestOptions, Spot};
use overlay::Overlay;
pub(crate) use plan::{Act, Plan, Step};
pub(crate) use planning::Hindrances;
pub use reason::{NoRoute, Obstacle};
pub(crate) use rules::Rules;
pub(crate) use start::starting_place;

pub(crate) use access::{Access, is_switched, open_for};

use plan::Workshop;
use table::Table;
use ways::{Summary, Ways};

use crate::body::Body;
use crate::geometry::Aabb;
use crate::level::Keys;
use crate::nav::{Map, Nav, Place};
use crate::travel::{LinkKind, TravelFlags};
use crate::world::MoverState;

const DEFAULT_CACHE_BYTES: usize = 32 << 20;

/// Finds routes in one [`Nav`], and remembers recent goals. Keep one for each thread, and share it between agents.
///
/// Its answers are for the level as it starts, with every door shut. They never depend on what it remembers.
///
/// ```
/// use footwork::{Level, LinkKind, Nav, Profile, Router, TravelFlags};
///
/// let mut level = Level::builder();
/// level.add_box([0.0, 0.0, -16.0], [256.0, 256.0, 0.0]);
/// level.add_box([416.0, 0.0, -16.0], [672.0, 256.0, 0.0]);
/// let nav = Nav::compile(&level.build()?, &Profile::quake3())?;
///
/// let route = Router::new(&nav).route([64.0, 128.0, 24.0], [600.0, 128.0, 24.0], TravelFlags::ALL)?;
/// assert!(route.legs.iter().any(|leg| leg.kind == LinkKind::Jump));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct Router {
    nav: Nav,
    ways: Ways,
    overlay: Arc<Overlay>,
    /// The origins that its own answers keep out of.
    obstacles: Vec<Aabb>,
    keys: Keys,
    resting: Vec<MoverState>,
    frontier: Frontier,
    workshop: Workshop,
}

impl Router {
    /// A router that may remember 32 MiB.
    pub fn new(nav: &Nav) -> Self {
        let resting = vec![MoverState::AT_REST; nav.0.graph.roles.len()];
        let (overlay, obstacles, frontier, workshop) = Default::default();
        Self {
            nav: nav.clone(),
            ways: Ways::new(DEFAULT_CACHE_BYTES),
            overlay,
            obstacles,
            keys: Keys::NONE,
            resting,
            frontier,
            workshop,
        }
    }

    /// The map that it searches.
    pub fn nav(&self) -> &Nav {
        &self.nav
    }

    /// Says which keys the body holds, for its own answers. An agent goes by its [`Body`]'s.
    pub fn set_keys(&mut self, keys: Keys) {
        self.keys = keys;
    }

    /// Limits what it remembers. The goals that were used longest ago are forgotten first.
    pub fn set_cache_budget(&mut self, bytes: usize) {
        self.ways.cache.set_budget(bytes);
    }

    /// How much it remembers now.
    pub fn cache_bytes(&self) -> usize {
        self.ways.cache.bytes()
    }

    /// Searches the whole level for a goal now, so that later questions about it are lookups. It comes to that by
    /// itself for a goal that is often asked about.
    pub fn remember(&mut self, goal: impl Into<Goal>, flags: TravelFlags) {
        let map = &*self.nav.0;
        if let Some(target) = Target::of(map, goal.into()) {
            self.ways.table(map, target, &Rules::hopeful(map, flags));
        }
    }

    /// The whole way from a body's origin to a goal. A body in the air starts where it comes down.
    ///
    /// # Errors
    /// Says why there is none. That takes longer than finding a route: [`travel_time`](Self::travel_time) is the
    /// quick way to ask only whether there is one.
    pub fn route(
        &mut self,
        from: impl Into<Vec3>,
        goal: impl Into<Goal>,
        flags: TravelFlags,
    ) -> Result<Route, NoRoute> {
        let (map, goal, rules) = (Arc::clone(&self.nav.0), goal.into(), Rules::new(flags));
        let from = self.nav.frame().inward(from.into());
        let (start, falling) =
            self.place_of(from).ok_or_else(|| NoRoute::nowhere(&map, "the start", from))?;
        let target = Target::of(&map, goal).ok_or_else(|| NoRoute::goal_is_nowhere(&map, goal))?;
        let route = self.answer(start, target, &rules, |_, plan| Route::of(&map, plan, falling));
        route.ok_or_else(|| self.explain(start, target, &rules, self.keys, &self.obstacles.clone()))
    }

    /// The seconds to a goal, with what the profile charges for falls and slime. For a [remembered](Self::remember) goal
    /// it is a lookup.
    pub fn travel_time(
        &mut self,
        from: impl Into<Vec3>,
        goal: impl Into<Goal>,
        flags: TravelFlags,
    ) -> Option<f32> {
        let look_up = |ways: &mut Ways, map: &Map, start: Place, target: Target, rules: &Rules| {
            Some((ways.summary(map, start, target, rules)?, None))
        };
        self.onward(from.into(), goal.into(), flags, look_up).map(|(_, seconds)| seconds)
    }

    /// The link to take next, and the travel time. In a goal area there is no link, and the time is 0.
    pub fn next_link(
        &mut self,
        from: impl Into<Vec3>,
        goal: impl Into<Goal>,
        flags: TravelFlags,
    ) -> Option<NextLink> {
        let (link, seconds) = self.onward(from.into(), goal.into(), flags, Ways::summary_and_link)?;
        Some(NextLink { link: link.map(|link| self.nav.0.link_id(link)), seconds })
    }

    /// One point to steer at, and the link that starts there, if any.
    pub fn walk_path_to_goal(
        &mut self,
        from: impl Into<Vec3>,
        goal: impl Into<Goal>,
        flags: TravelFlags,
    ) -> Option<WalkPath> {
        let (from, rules) = (from.into(), Rules::new(flags));
        let (start, _) = self.place_of(self.nav.frame().inward(from))?;
        let (target, overlay) = (Target::of(&self.nav.0, goal.into())?, Arc::clone(&self.overlay));
        let may_cut = self.obstacles.is_empty();
        self.answer(start, target, &rules, |map, plan| {
            WalkPath::of(
                map,
                plan,
                from,
                |link| rules.crosses(map, link) && overlay.is_open(map, link),
                may_cut,
            )
        })
    }

    /// The same for a body that flies: the kind is `Fly`, unless a teleporter starts at the move goal.
    pub fn fly_path_to_goal(
        &mut self,
        from: impl Into<Vec3>,
        goal: impl Into<Goal>,
        flags: TravelFlags,
    ) -> Option<WalkPath> {
        let path = self.walk_path_to_goal(from, goal, flags).filter(|_| self.nav.profile().flies)?;
        Some(WalkPath { kind: if path.kind == LinkKind::Walk { LinkKind::Fly } else { path.kind }, ..path })
    }

    /// The first link, and the seconds. `look_up` answers unless the way has to be planned.
    fn onward(
        &mut self,
        from: Vec3,
        goal: Goal,
        flags: TravelFlags,
        look_up: impl FnOnce(&mut Ways, &Map, Place, Target, &Rules) -> Option<(Summary, Option<u32>)>,
    ) -> Option<(Option<u32>, f32)> {
        let (start, _) = self.place_of(self.nav.frame().inward(from))?;
        let (map, rules) = (&*self.nav.0, Rules::hopeful(&self.nav.0, flags));
        let target = Target::of(map, goal)?;
        match target {
            Target::Area(area) if area == start.area => return Some((None, 0.0)),
            Target::Place(place) if place.area == start.area && self.obstacles.is_empty() => {
                return Some((None, place.point.distance(start.point) * map.tolls[start.area as usize]));
            }
            _ => {}
        }
        if self.overlay.is_empty() && self.obstacles.is_empty() {
            self.ways.is_sparing = false;
            let summary = look_up(&mut self.ways, map, start, target, &rules);
            self.ways.is_sparing = true;
            match summary {
                Some((Summary { seconds, is_gated: false }, first_link)) => {
                    return Some((first_link, seconds));
                }
                None if !matches!(target, Target::Touch { .. }) => return None,
                _ => {}
            }
        }
        self.answer(start, target, &rules, |_, plan| (plan.first_link, plan.cost()))
    }

    fn place_of(&self, point: Vec3) -> Option<(Place, f32)> {
        starting_place(&self.nav.0, &Body::at(point), &self.resting)
    }
}
