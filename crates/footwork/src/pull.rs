//! The autopilot that drives a player to a goal.

use std::sync::Arc;

use glam::{Vec2, Vec3};

use crate::body::{Body, Intent};
use crate::geometry::{Aabb, Angles, flat, nearest_on_segment};
use crate::nav::{AreaId, Nav};
use crate::random::Random;
use crate::route::{Goal, Route, Router};
use crate::travel::{LinkKind, TravelFlags};

const SPEED: f32 = 100.0;
/// The goal is reached when it lies in the body's box, grown by this.
const ARRIVAL_MARGIN: f32 = 8.0;
/// The share of its error that the view keeps after a sixtieth of a second.
const VIEW_ERROR_KEPT: f32 = 0.9;
const EASING_RATE: f32 = 60.0;
/// A corner this near has been reached.
const CORNER_DISTANCE: f32 = 0.25;
/// A body this far to the side of its way, or above or below a corner, needs a new route.
const STRAYING_DISTANCE: f32 = 40.0;
/// How far ahead it looks for walls and ledges to keep clear of.
const LOOK_AHEAD: f32 = 16.0;
/// It gives up when the body has stayed near one place for longer than a door takes to open.
const PATIENCE_SECONDS: f32 = 5.0;
const PROGRESS_DISTANCE: f32 = 16.0;
/// After this long it tries a new route. It does so only so often, or it could go round in circles.
const SNAG_SECONDS: f32 = 1.0;
const MAX_SNAGS: u32 = 8;
const RANDOM_TRIES: usize = 16;
const LONGEST_FRAME: f32 = 1.0;

/// How a [`Pull`] is getting on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PullStatus {
    /// It has no goal.
    Idle,
    /// It is under way.
    Active,
    /// The body has reached the goal.
    Arrived,
    /// There is no way to the goal by walking alone.
    NoRoute,
    /// The body has been held up for five seconds.
    Blocked,
}

impl PullStatus {
    /// Its name in traces, such as `no_route`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Idle => "idle",
            Self::Active => "active",
            Self::Arrived => "arrived",
            Self::NoRoute => "no_route",
            Self::Blocked => "blocked",
        }
    }
}

/// An autopilot for trying out a level: it walks a player to a goal, and eases the view to where the body is going.
///
/// Each frame, pass the player's own input through [`update`](Self::update), and move the body by the result.
/// The default has no goal.
#[derive(Debug, Clone, Default)]
pub struct Pull {
    trip: Option<Trip>,
    /// It has one in random mode.
    random: Option<Random>,
    /// What is added to the player's own view.
    view_offset: Angles,
}

#[derive(Debug, Clone)]
struct Trip {
    goal: Goal,
    /// The map that its corners were found in.
    nav: Option<Nav>,
    /// Found in the first frame.
    destination: Option<Destination>,
    status: PullStatus,
    /// The corners that are still to come, the next one last. They are held, because a route that was found
    /// afresh at each corner could lead back to the one before.
    corners: Vec<Vec3>,
    /// Where the way to the next corner began.
    last_corner: Vec3,
    /// Where the body last made progress, and the seconds since.
    progress: (Vec3, f32),
    snags: u32,
}

#[derive(Debug, Clone, Copy)]
struct Destination {
    /// What the route leads to. A route to an area would end at its edge, so this is the centre.
    goal: Goal,
    /// What the body is to touch, in the library's own units.
    bounds: Aabb,
}

impl Pull {
    /// Starts a pull, in place of any other. For an area, it leads to the centre.
    pub fn start(&mut self, goal: impl Into<Goal>) {
        (self.trip, self.random) = (Some(Trip::to(goal.into())), None);
    }

    /// Pulls to a random area that can be walked to, and to another whenever a pull finishes.
    pub fn start_random(&mut self, seed: u64) {
        (self.trip, self.random) = (None, Some(Random::new(seed)));
    }

    /// Drops the goal. The view stays as it has been turned.
    pub fn stop(&mut self) {
        (self.trip, self.random) = (None, None);
    }

    /// The goal of the latest pull.
    pub fn goal(&self) -> Option<Goal> {
        self.trip.as_ref().map(|trip| trip.goal)
    }

    /// How the latest pull stands. All but `Active` mean that it has finished. Random mode reports each finish for
    /// one frame, and then goes on.
    pub fn status(&self) -> PullStatus {
        match (&self.trip, &self.random) {
            (Some(trip), _) => trip.status,
            (None, Some(_)) => PullStatus::Active,
            (None, None) => PullStatus::Idle,
        }
    }

    /// The player's own `input`, with its view turned by all the easing so far, and with a velocity while the pull
    /// is active. The pull makes no progress if there is no body, if it is not finite, or if no time passes.
    pub fn update(
        &mut self,
        router: &mut Router,
        body: Option<&Body>,
        input: Intent,
        seconds: f32,
    ) -> Intent {
        let frame = router.nav().frame();
        let own_view = Angles::of(frame.axes().inward(input.facing).normalize_or(Vec3::X));
        let mut intent = input;
        let body = body.filter(|body| body.is_finite() && seconds > 0.0 && seconds.is_finite());
        let seconds = seconds.min(LONGEST_FRAME);
        if let Some(body) = body
            && let Some(way) = self.way_ahead(router, body, seconds)
        {
            let view = own_view.turned(self.view_offset);
            let error = view.turn_to(Angles::of(way.with_z(way.z * 0.5)));
            let share = 1.0 - libm::powf(VIEW_ERROR_KEPT, seconds * EASING_RATE);
            let eased = view.turned(Angles { yaw: error.yaw * share, pitch: error.pitch * share });
            self.view_offset = own_view.turn_to(eased);

            let ahead = clear_move(router.nav(), frame.inward(body.position), flat(way), seconds);
            // Overshooting a corner could take the body over a ledge.
            let speed = SPEED.min(ahead.length() / seconds);
            let velocity = (ahead.normalize_or_zero() * speed).extend(frame.inward(body.velocity).z);
            intent.velocity = Some(frame.outward(velocity));
        }
        if self.view_offset != Angles::default() {
            intent.facing = frame.axes().outward(own_view.turned(self.view_offset).direction());
        }
        intent
    }

    /// The offset to the next corner in the library's own units, unless the pull has finished.
    fn way_ahead(&mut self, router: &mut Router, body: &Body, seconds: f32) -> Option<Vec3> {
        let is_under_way = self.trip.as_ref().is_some_and(|trip| trip.status == PullStatus::Active);
        if let Some(random) = self.random.as_mut().filter(|_| !is_under_way) {
            match random_area(router, body, random) {
                Some(area) => self.trip = Some(Trip::to(area.into())),
                None => {
                    let here = Trip::to(body.position.into());
                    self.trip = Some(Trip { status: PullStatus::NoRoute, ..here });
                }
            }
        }
        let trip = self.trip.as_mut().filter(|trip| trip.status == PullStatus::Active)?;
        trip.way_ahead(router, body, seconds).inspect_err(|&ending| trip.status = ending).ok()
    }
}

impl Trip {
    fn to(goal: Goal) -> Self {
        Self {
            goal,
            nav: None,
            destination: None,
            status: PullStatus::Active,
            corners: Vec::new(),
            last_corner: Vec3::ZERO,
            progress: (Vec3::ZERO, 0.0),
            snags: 0,
        }
    }

    /// The error is how the pull has ended.
    fn way_ahead(&mut self, router: &mut Router, body: &Body, seconds: f32) -> Result<Vec3, PullStatus> {
        let frame = router.nav().frame();
        let position = frame.inward(body.position);
        if !self.nav.as_ref().is_some_and(|nav| Arc::ptr_eq(&nav.0, &router.nav().0)) {
            self.nav = Some(router.nav().clone());
            self.corners.clear();
            // The id of an area may have gone stale, so its centre stands for it.
            let goal = match self.goal {
                Goal::Area(_) => self.destination.map_or(self.goal, |known| known.goal),
                goal => goal,
            };
            self.destination = destination_of(router.nav(), goal);
        }
        let destination = self.destination.ok_or(PullStatus::NoRoute)?;
        if reaches(router.nav(), body, destination) {
            return Err(PullStatus::Arrived);
        }

        let (place, waited) = self.progress;
        self.progress = if place.distance(position) < PROGRESS_DISTANCE {
            (place, waited + seconds)
        } else {
            (position, 0.0)
        };
        if self.progress.1 > PATIENCE_SECONDS {
            return Err(PullStatus::Blocked);
        }
        if waited <= SNAG_SECONDS && self.progress.1 > SNAG_SECONDS && self.snags < MAX_SNAGS {
            self.snags += 1;
            self.corners.clear();
        }

        let corner = match self.next_corner(position) {
            Some(corner) => corner,
            None => {
                let route = walk_to(router, body, destination).ok_or(PullStatus::NoRoute)?;
                self.corners = route.legs.iter().rev().map(|leg| frame.inward(leg.to)).collect();
                self.last_corner = position;
                self.next_corner(position).unwrap_or(position)
            }
        };
        Ok(corner - position)
    }

    /// `None` if the body has strayed from the route, or come to its end.
    fn next_corner(&mut self, position: Vec3) -> Option<Vec3> {
        while let Some(corner) =
            self.corners.pop_if(|corner| flat(*corner - position).length() <= CORNER_DISTANCE)
        {
            if (corner.z - position.z).abs() > STRAYING_DISTANCE {
                return None;
            }
            self.last_corner = corner;
        }
        self.corners.last().copied().filter(|&corner| {
            let on_way = nearest_on_segment(self.last_corner, corner, flat(position));
            flat(on_way - position).length() <= STRAYING_DISTANCE
        })
    }
}

/// A route that takes nothing but walking: no other kind of link, and no switch.
fn walk_to(router: &mut Router, body: &Body, destination: Destination) -> Option<Route> {
    let walking = TravelFlags::NONE.with(LinkKind::Walk);
    // This is much quicker than a failed search for a route, which works out the reason.
    router.travel_time(body.position, destination.goal, walking)?;
    let route = router.route(body.position, destination.goal, walking).ok()?;
    route.legs.iter().all(|leg| leg.kind == LinkKind::Walk && leg.switch.is_none()).then_some(route)
}

/// The horizontal move to make next on the `way` to a corner. A straight line may graze a ledge, so this veers off.
fn clear_move(nav: &Nav, position: Vec3, way: Vec2, seconds: f32) -> Vec2 {
    let (map, reach) = (&*nav.0, LOOK_AHEAD.max(SPEED * seconds));
    let veering = || {
        let here = map.locate(position, |area| !area.class.open)?;
        let (Ok(ahead) | Err(ahead)) =
            map.walk_line(here, flat(position) + way.clamp_length_max(reach), |_, _| true);
        let aside = Some(map.clearance(ahead)).filter(|&aside| aside != Vec2::ZERO)?;
        let clear = flat(position) + way.clamp_length_max(reach) + aside.reject_from(way);
        map.walk_line(here, clear, |_, _| true).is_ok().then(|| clear - flat(position))
    };
    if way.length() > reach { veering().unwrap_or(way) } else { way }
}

fn destination_of(nav: &Nav, goal: Goal) -> Option<Destination> {
    let point = match goal {
        Goal::Area(area) => nav.area(area)?.centre,
        Goal::Point(point) => nav.push_into_area(nav.area_at(point)?, point)?,
        Goal::Touch(a, b) => {
            return (a - b).is_finite().then(|| Destination { goal, bounds: nav.frame().box_inward(a, b) });
        }
    };
    let bounds = Aabb::at(nav.frame().inward(point)).padded(Vec3::splat(ARRIVAL_MARGIN));
    Some(Destination { goal: point.into(), bounds })
}

fn reaches(nav: &Nav, body: &Body, destination: Destination) -> bool {
    nav.0
        .physique()
        .hull(body.crouched)
        .shifted(nav.frame().inward(body.position))
        .overlaps(destination.bounds)
}

/// An area that the body can walk to, and is not at already.
fn random_area(router: &mut Router, body: &Body, random: &mut Random) -> Option<AreaId> {
    let nav = router.nav().clone();
    let map = &*nav.0;
    let start = map.area_index(nav.area_at(body.position)?)?;
    let (mut joined, mut is_seen) = (vec![start], vec![false; nav.areas().len()]);
    is_seen[start as usize] = true;
    let mut visited = 0;
    while let Some(&area) = joined.get(visited) {
        visited += 1;
        for link in map.exits(area).map(|link| map.link(link)) {
            if link.kind == LinkKind::Walk && !std::mem::replace(&mut is_seen[link.to as usize], true) {
                joined.push(link.to);
            }
        }
    }
    // A joined area may still lie behind a door that needs a switch.
    (0..RANDOM_TRIES.min(joined.len())).find_map(|_| {
        let area = map.area_id(joined.swap_remove(random.below(joined.len() as u32) as usize));
        let destination = destination_of(&nav, area.into())?;
        (!reaches(&nav, body, destination) && walk_to(router, body, destination).is_some()).then_some(area)
    })
}
