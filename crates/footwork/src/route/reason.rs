//! Why there is no route.

use std::fmt;

use glam::Vec3;

use super::plan::Plan;
use super::plan::Workshop;
use super::switch_places::bounds_at_rest;
use super::switches::Planner;
use super::ways::Ways;
use super::{Access, Goal, Rules, Target, barrier, locks};
use crate::geometry::Aabb;
use crate::level::Keys;
use crate::nav::{Map, Place};
use crate::travel::{LinkKind, TravelFlags};

/// Why a goal cannot be reached: what stands in the way, where, and by how much. It prints as a sentence.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct NoRoute {
    /// What stands in the way.
    pub obstacle: Obstacle,
    /// Where it is.
    pub position: Vec3,
    /// How much too wide, high, narrow or low it is, in the level's units; or how many seconds too brief.
    pub by: Option<f32>,
    text: String,
}

/// What stands between a body and its goal.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// The start or the goal is inside something solid.
    InsideSolid,
    /// There is nowhere to stand, swim or fly near the start or the goal.
    NoFloor,
    /// A gap is wider than the body can jump.
    GapTooWide,
    /// A ledge, or the goal itself, is higher than the body can get.
    LedgeTooHigh,
    /// An opening is narrower than the body.
    OpeningTooNarrow,
    /// An opening is lower than the body, even crouched.
    OpeningTooLow,
    /// Nothing that the body can get to opens a door.
    DoorNeverOpens,
    /// A door shuts before the body can get to it from its switch.
    DoorShutsTooSoon,
    /// The only way is by a kind of link that is not allowed.
    Forbidden(LinkKind),
    /// The only way is by a link that this agent keeps failing.
    Distrusted,
    /// The only way is through an area or a link that the game has switched off.
    SwitchedOff,
    /// The only way is through one of the world's obstacles.
    Obstructed,
    /// Walls or hazards cut the goal off, with no one place nearly passable.
    CutOff,
    /// A door needs a key that the level lacks, or that is out of reach.
    NeedsKey,
    /// A door needs a key that can be reached only through a door that needs it.
    KeyBehindItsDoor,
    /// No way is known, but an action that footwork does not model may open one; or the way is by more switches
    /// than it weighs.
    Unknown,
}

impl Obstacle {
    /// Its name in JSON, such as `gap_too_wide`.
    pub fn name(self) -> &'static str {
        match self {
            Self::InsideSolid => "inside_solid",
            Self::NoFloor => "no_floor",
            Self::GapTooWide => "gap_too_wide",
            Self::LedgeTooHigh => "ledge_too_high",
            Self::OpeningTooNarrow => "opening_too_narrow",
            Self::OpeningTooLow => "opening_too_low",
            Self::DoorNeverOpens => "door_never_opens",
            Self::DoorShutsTooSoon => "door_shuts_too_soon",
            Self::Forbidden(_) => "forbidden",
            Self::Distrusted => "distrusted",
            Self::SwitchedOff => "switched_off",
            Self::Obstructed => "obstructed",
            Self::CutOff => "cut_off",
            Self::NeedsKey => "needs_key",
            Self::KeyBehindItsDoor => "key_behind_its_door",
            Self::Unknown => "unknown",
        }
    }
}

impl fmt::Display for NoRoute {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl std::error::Error for NoRoute {}

/// A number with three figures or so, and no needless decimals.
pub(crate) fn rounded(number: f32, scale: f32) -> String {
    let decimals = if scale > 4.0 { 2 } else { usize::from(number != 0.0 && number.abs() < 1.0) };
    format!("{:.decimals$}", if number.abs() < 0.005 { 0.0 } else { number })
}

/// A point of the map, in the game's coordinates.
pub(crate) fn spelled(map: &Map, point: Vec3) -> String {
    let frame = map.setting().frame;
    let point = frame.outward(point);
    let [x, y, z] = point
        .to_array()
        .map(|axis| rounded(if frame.scale > 4.0 { axis } else { axis.round() }, frame.scale));
    format!("({x}, {y}, {z})")
}

impl NoRoute {
    /// `subject` names what is at `position`. `by` is in the map's units.
    pub(super) fn new(map: &Map, obstacle: Obstacle, subject: &str, position: Vec3, by: Option<f32>) -> Self {
        let frame = map.setting().frame;
        let by = by.map(|by| if obstacle == Obstacle::DoorShutsTooSoon { by } else { by / frame.scale });
        let (at, amount) = (spelled(map, position), rounded(by.unwrap_or(0.0), frame.scale));
        let text = match obstacle {
            Obstacle::InsideSolid => format!("{subject} at {at} is inside solid"),
            Obstacle::NoFloor => format!("{subject} at {at} has no safe floor near it"),
            Obstacle::GapTooWide => format!("gap {amount} units too wide at {at}"),
            Obstacle::LedgeTooHigh => format!("{subject} {amount} units too high at {at}"),
            Obstacle::OpeningTooNarrow => format!("opening {amount} units too narrow at {at}"),
            Obstacle::OpeningTooLow => format!("opening {amount} units too low at {at}"),
            Obstacle::DoorNeverOpens => format!("the door at {at} never opens: {subject}"),
            Obstacle::DoorShutsTooSoon => {
                format!(
                    "the door at {at} shuts {:.1} s too soon to be reached from its switch",
                    by.unwrap_or(0.0)
                )
            }
            Obstacle::Forbidden(kind) => format!("only by a {kind} link, which is forbidden, at {at}"),
            Obstacle::Distrusted => format!("only by the {subject} link at {at}, which keeps failing"),
            Obstacle::SwitchedOff => format!("the way is switched off at {at}"),
            Obstacle::Obstructed => format!("an obstacle at {at} bars the way"),
            Obstacle::NeedsKey | Obstacle::KeyBehindItsDoor => format!("the door at {at} needs {subject}"),
            Obstacle::Unknown if subject.is_empty() => {
                format!("unknown: there are too many switches to weigh on the way to {at}")
            }
            Obstacle::Unknown => format!("unknown: {subject} at {at} is not modelled, and may open a way"),
            Obstacle::CutOff => {
                format!("walls or hazards cut the goal off; the nearest that the body gets is {at}")
            }
        };
        Self { obstacle, position: frame.outward(position), by, text }
    }

    /// For a start or goal that has no area near it.
    pub(crate) fn nowhere(map: &Map, subject: &str, point: Vec3) -> Self {
        let hull = map.physique().crouching.shifted(point);
        let is_inside =
            point.is_finite() && map.setting().level.fixed.any_overlaps(hull, map.physique().solid_mask);
        Self::new(
            map,
            if is_inside { Obstacle::InsideSolid } else { Obstacle::NoFloor },
            subject,
            point,
            None,
        )
    }

    pub(crate) fn goal_is_nowhere(map: &Map, goal: Goal) -> Self {
        let point = match goal {
            Goal::Point(point) | Goal::Touch(point, _) => map.setting().frame.inward(point),
            Goal::Area(_) => Vec3::NAN,
        };
        let unknowns = &map.setting().level.data.unknowns;
        let may_open = |bounds: &Aabb| bounds.grown_by(map.physique().standing).contains(point);
        match unknowns.iter().find(|unknown| unknown.affects.iter().any(may_open)) {
            Some(unknown) => Self::new(map, Obstacle::Unknown, &unknown.text, unknown.at.centre(), None),
            None => Self::nowhere(map, "the goal", point),
        }
    }
}

/// Explains why the planner found nothing, by finding the least that would have to be different.
pub(super) fn explain(
    map: &Map,
    ways: &mut Ways,
    workshop: &mut Workshop,
    from: Place,
    target: Target,
    rules: &Rules,
    keys: Keys,
) -> NoRoute {
    let access = Access::holding(keys);
    let mut planner = Planner::new(map, ways, workshop);
    let mut plan_under = |rules: &Rules| planner.plan(from, target, rules, &access);
    let trusting = Rules::new(rules.flags);
    if let Some(&link) = rules.closed.first().filter(|_| plan_under(&trusting).is_some()) {
        let link = map.link(link);
        return NoRoute::new(
            map,
            Obstacle::Distrusted,
            link.kind.name(),
            map.crossing(link, from.point).0,
            None,
        );
    }
    if rules.flags != TravelFlags::ALL {
        // The fewer kinds that it takes to get there, the plainer the reason.
        let forbidden = LinkKind::ALL.iter().filter(|&&kind| !rules.flags.allows(kind));
        let mut allowances = forbidden.map(|&kind| rules.flags.with(kind)).chain([TravelFlags::ALL]);
        let plan = allowances.find_map(|flags| plan_under(&Rules::new(flags)));
        if let Some((kind, position)) = plan.and_then(|plan| first_forbidden(map, &plan, rules.flags)) {
            return NoRoute::new(map, Obstacle::Forbidden(kind), "", position, None);
        }
    }
    // Only an attempt shows whether a door shuts too soon.

    planner.plan(from, target, rules, &access);
    let too_brief = planner.too_brief;
    if planner.has_given_up {
        return NoRoute::new(map, Obstacle::Unknown, "", target.point(map), None);
    }
    if let Some(door) = planner.trap {
        let (at, subject) =
            (bounds_at_rest(map, door).centre(), "the way to it sets off the trigger that shuts it");
        return NoRoute::new(map, Obstacle::DoorNeverOpens, subject, at, None);
    }
    let anyhow = Rules::new(TravelFlags::ALL).with_every_door(map);
    let targets = match target {
        Target::Touch { bounds, .. } => vec![target, Target::Touch { bounds, leaps: true }],
        _ => vec![target],
    };
    let tables: Vec<_> = targets.iter().map(|&target| ways.table(map, target, &anyhow)).collect();
    let through_doors = targets.iter().find_map(|&target| {
        Some(Plan::along(map, ways.find(map, from, target, &anyhow)?, &anyhow, from, None, workshop))
    });
    let cache = &mut ways.cache;
    let by_door = through_doors.and_then(|plan| locks::shut_door(map, cache, &plan, keys, too_brief));
    let is_certain = by_door.as_ref().is_some_and(|why| why.obstacle == Obstacle::DoorShutsTooSoon);
    let unknown =
        (!is_certain).then(|| locks::unknown_way(map, cache, from, target, &tables, keys)).flatten();
    unknown.or(by_door).unwrap_or_else(|| match target {
        Target::Touch { bounds, .. } if tables.iter().all(|table| table.finishes.is_empty()) => {
            untouchable(map, bounds)
        }
        _ => barrier::nearest_miss(map, from, target.point(map), &tables, &anyhow),
    })
}

fn first_forbidden(map: &Map, plan: &Plan, flags: TravelFlags) -> Option<(LinkKind, Vec3)> {
    let starts = [plan.start].into_iter().chain(plan.steps.iter().map(|step| step.place));
    plan.steps.iter().zip(starts).find_map(|(step, start)| {
        let passage = step.passage(map);
        let mut needs =
            [step.kind].into_iter().chain(passage.into_iter().flat_map(|passage| passage.needs.kinds()));
        Some((
            needs.find(|&kind| !flags.allows(kind))?,
            passage.map_or(start.point, |passage| passage.manoeuvre.takeoff),
        ))
    })
}

/// For a box that cannot be touched from anywhere.
fn untouchable(map: &Map, bounds: Aabb) -> NoRoute {
    let (physique, centre) = (map.physique(), bounds.centre());
    let region = bounds.grown_by(physique.standing);
    let below =
        map.nearest(centre.with_z(region.min.z), physique.half_width * 3.0, 4096.0, |area| !area.class.open);
    let excess = below
        .map(|floor| region.min.z - floor.point.z - physique.jump_height())
        .filter(|&excess| excess > 0.0);
    let is_buried = map
        .setting()
        .level
        .fixed
        .any_overlaps(Aabb::at(centre).padded(Vec3::splat(0.5)), physique.solid_mask);
    match excess {
        _ if is_buried => NoRoute::new(map, Obstacle::InsideSolid, "the goal", centre, None),
        Some(_) => NoRoute::new(map, Obstacle::LedgeTooHigh, "the goal is", centre, excess),
        None => NoRoute::new(map, Obstacle::NoFloor, "the goal", centre, None),
    }
}
