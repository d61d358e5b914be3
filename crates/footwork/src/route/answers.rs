//! What a [`Router`](super::Router) answers, in the game's own coordinates.

use glam::Vec3;

use super::plan::{Act, Plan};
use crate::geometry::flat;
use crate::level::Keys;
use crate::level::data::Cause;
use crate::nav::{AreaId, Link, LinkId, Map};
use crate::travel::LinkKind;

const AT_CORNER: f32 = 2.0;

/// A whole way to a goal.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Route {
    /// How long it should take.
    pub seconds: f32,
    /// Each starts where the last one ended. There are none if the body is there already.
    pub legs: Vec<Leg>,
}

/// A straight move, or one link.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Leg {
    /// How it is travelled.
    pub kind: LinkKind,
    /// Where it starts. On a lift or platform, that is where the mover starts.
    pub from: Vec3,
    /// Where it ends.
    pub to: Vec3,
    /// How long it should take, with any wait.
    pub seconds: f32,
    /// The link, if it takes more than walking, swimming or flying.
    pub link: Option<LinkId>,
    /// What the body does at its end, to open a door.
    pub switch: Option<SwitchUse>,
    /// The keys that the body picks up at its end.
    pub keys: Keys,
}

/// A way of opening a door.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum SwitchUse {
    /// Walking into a trigger.
    Enter,
    /// Bumping into a button.
    Press,
    /// Shooting a target.
    Shoot,
    /// Facing a panel, and using it.
    Use,
}

/// The first link of a route, and the cost of all of it.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct NextLink {
    /// `None` in the goal's own area.
    pub link: Option<LinkId>,
    /// The travel time, with what the profile charges for falls and slime.
    pub seconds: f32,
}

/// Where to head now, for a game that does its own steering.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct WalkPath {
    /// The farthest point of the route that can be walked to in a straight line.
    pub move_goal: Vec3,
    /// The area that it is in.
    pub move_area: AreaId,
    /// `Walk`, or the kind of link that starts at the move goal.
    pub kind: LinkKind,
    /// Where that link ends. With no link, it is the body's own position.
    pub secondary_goal: Vec3,
    /// That link.
    pub link: Option<LinkId>,
}

impl Route {
    pub(super) fn of(map: &Map, plan: &Plan, falling_seconds: f32) -> Self {
        let frame = map.setting().frame;
        let (mut legs, mut from): (Vec<Leg>, _) =
            (Vec::with_capacity(plan.steps.len()), frame.outward(plan.start.point));
        for step in &plan.steps {
            let to = frame.outward(step.place.point);
            let mut leg = Leg {
                kind: step.kind,
                from,
                to,
                seconds: step.seconds,
                link: None,
                switch: None,
                keys: Keys::NONE,
            };
            from = to;
            match step.act {
                Act::Take(link) => leg.link = Some(map.link_id(link)),
                Act::Throw(switch) => {
                    let data = &map.setting().level.data;
                    let switch = &data.switches[switch as usize];
                    let named = switch.gives.indices().filter(|&key| !data.keys[key].is_empty());
                    leg.keys = named.fold(Keys::NONE, |keys, key| keys | Keys::only(key));
                    leg.switch = Some(match switch.cause {
                        Cause::Approach(_) | Cause::Enter(_) => SwitchUse::Enter,
                        Cause::Press(_) => SwitchUse::Press,
                        Cause::Shoot(_) => SwitchUse::Shoot,
                        Cause::Use(_) => SwitchUse::Use,
                    });
                }
                _ => {}
            }
            let is_plain = step.passage(map).is_none();
            match legs.last_mut().filter(|last| last.switch.is_none()) {
                Some(last) if is_plain && (leg.from == leg.to || continues(last, &leg)) => {
                    *last = Leg {
                        to,
                        seconds: last.seconds + leg.seconds,
                        switch: leg.switch,
                        keys: leg.keys,
                        ..*last
                    };
                }
                _ => legs.push(leg),
            }
        }
        Self { seconds: plan.seconds() + falling_seconds, legs }
    }
}

fn continues(last: &Leg, next: &Leg) -> bool {
    let (before, after) = (last.to - last.from, next.to - next.from);
    let along = before.dot(after);
    last.link.is_none()
        && last.kind == next.kind
        && along > 0.0
        && along * along > 0.999_998 * before.length_squared() * after.length_squared()
}

impl WalkPath {
    pub(super) fn of(
        map: &Map,
        plan: &Plan,
        position: Vec3,
        crosses: impl Fn(&Link) -> bool,
        may_cut: bool,
    ) -> Self {
        let moves = plan.steps.iter().take_while(|step| matches!(step.act, Act::Move)).count();
        // A corner that the body has all but reached is no use to it.
        let first = plan.steps[..moves]
            .iter()
            .take_while(|step| step.place.point.distance(plan.start.point) < AT_CORNER)
            .count();
        let is_straight = |&index: &usize| {
            let to = plan.steps[index].place.point;
            index <= first
                || may_cut
                    && map.goes_straight(plan.start, to, &crosses)
                    && !map.grazes_edge(plan.start.point, to)
        };
        let farthest = (0..moves).rev().find(is_straight);
        let place = farthest.map_or(plan.start, |index| plan.steps[index].place);
        let next =
            plan.steps.get(farthest.map_or(0, |index| index + 1)).filter(|step| step.passage(map).is_some());
        // Such a game leaps from the move goal, so that is the take-off where it can be.
        let takeoff = next.and_then(|step| {
            map.walk_line(plan.start, flat(step.passage(map)?.manoeuvre.takeoff), |link, _| crosses(link))
                .ok()
        });
        let (place, frame) = (takeoff.unwrap_or(place), map.setting().frame);
        Self {
            move_goal: frame.outward(place.point),
            move_area: map.area_id(place.area),
            kind: next.map_or(LinkKind::Walk, |step| step.kind),
            secondary_goal: next.map_or(position, |step| frame.outward(step.place.point)),
            link: next.and_then(|step| match step.act {
                Act::Take(link) => Some(map.link_id(link)),
                _ => None,
            }),
        }
    }
}
