//! Using switches, and waiting for doors and bridges.

use glam::Vec3;

use super::Journey;
use crate::agent::moment::{Decision, Desire, Moment};
use crate::body::Intent;
use crate::geometry::{Aabb, flat};
use crate::level::Keys;
use crate::level::data::{Cause, Panel};
use crate::nav::{Gate, Map, Place, Role};
use crate::route::{Access, Act, Plan, Step, is_switched, open_for};
use crate::world::Phase;

/// How long it waits for a mover, on top of the mover's own round.
const PATIENCE: f32 = 2.0;
const THROWING_SECONDS: f32 = 1.5;
const CROWDED_CROSSING: f32 = 2.0;
const USING_SECONDS: f32 = 0.3;
/// How far past a tripwire it steps.
const OVERSTEP: f32 = 8.0;

impl Journey {
    /// The body's keys, the doors that are seen to be open, and those that it has set going.
    pub fn access(&self, now: &Moment) -> Access {
        let (map, mut access) = (now.map(), self.thrown.clone());
        access.keys |= now.body.keys;
        for (door, state) in (0..).zip(now.stage.movers) {
            let left = match (map.setting().level.data.movers[usize::from(door)].shuttle(), state.phase) {
                _ if !is_switched(map.graph.roles[usize::from(door)]) => continue,
                (Some(shuttle), Phase::Leaving) => open_for(map, door, -state.clock * shuttle.seconds),
                (Some(shuttle), Phase::Away(left)) => left + shuttle.seconds * 0.2,
                _ => continue,
            };
            access.open(door, left);
        }
        access
    }

    /// Uses a shut door that it is coming to, if that is all that it takes to open it.
    pub(super) fn open_door_ahead(&mut self, now: &mut Moment, plan: &Plan) -> Option<Decision> {
        let map = now.map();
        let is_shut = |door: u16| {
            let state = now.stage.movers[usize::from(door)];
            map.graph.roles[usize::from(door)] == Role::Door { automatic: true }
                && matches!(state.phase, Phase::Resting | Phase::Returning)
                && state.starts_in.is_none()
        };
        let soon = self.follower.step..self.follower.step + 4;
        let mut gates = plan.gates.iter().filter(|_| self.until_use <= 0.0);
        let &(gate, step) =
            gates.find(|(gate, step)| gate.away && soon.contains(step) && is_shut(gate.mover))?;
        let mut panels = map.setting().level.data.switches.iter().filter_map(|switch| match switch.cause {
            Cause::Use(panel) if switch.moves(gate.mover) => Some(panel),
            _ => None,
        });
        let Some(facing) = panels.clone().find_map(|panel| facing_to_use(now, panel)) else {
            // A link may start too far from its door to use it.
            let is_next = step == self.follower.step && plan.steps.get(step)?.passage(map).is_some();
            let here = now
                .here
                .filter(|_| is_next && now.shift() == Vec3::ZERO && self.waited < THROWING_SECONDS)?;
            let spot = flat(now.body.position);
            let panel = panels.find(|panel| panel.front().dot(spot - flat(panel.low)) > 0.0)?;
            let within_reach = panel.mark_for(spot).move_towards(spot, Panel::REACH * 0.6);
            self.waited += now.stage.seconds * 0.5;
            return Some(Decision::Steer(
                now.go_by(map.nearest_in(here.area, within_reach.extend(0.0)) - now.body.position),
            ));
        };
        self.until_use = USING_SECONDS;
        let onward = Desire::at(now.body.velocity).intent(&now.body, now.physique(), now.stage.seconds);
        Some(Decision::Exact(Intent { facing, activate: true, crouch: now.body.crouched, ..onward }))
    }

    /// Whether a door is at rest with nothing about to start it.
    fn is_idle(&self, now: &Moment, door: u16) -> bool {
        let state = now.stage.movers[usize::from(door)];
        state.phase == Phase::Resting
            && state.starts_in.is_none()
            && self.thrown.doors.iter().all(|known| known.0 != door)
    }

    /// Whether one of some doors has shut again, and will stay so until its switch is thrown.
    pub(super) fn has_missed(&self, now: &Moment, gates: &[Gate]) -> bool {
        gates.iter().any(|gate| {
            gate.away
                && is_switched(now.map().graph.roles[usize::from(gate.mover)])
                && self.is_idle(now, gate.mover)
        })
    }

    /// Whether the body is held up by a door that is on its way, and is worth waiting for.
    pub(super) fn waits_at_door(&mut self, now: &Moment, here: Place) -> bool {
        let mut door = None;
        now.map().areas_near(Aabb::at(here.point).padded(Vec3::splat(8.0)), |_, area| {
            door = door.or(area.class.gates.iter().copied().find(|&gate| !is_in_place(now, gate)));
        });
        let Some(gate) = door.filter(|gate| !self.is_idle(now, gate.mover)) else { return false };
        self.waited += now.elapsed;
        self.report.waits_for_mover = self.still_expects(now, gate.mover);
        self.report.waits_for_mover
    }

    /// Whether a door is worth more waiting for. If not, it no longer counts on having opened it.
    fn still_expects(&mut self, now: &Moment, door: u16) -> bool {
        let is_patient = self.waited < patience_with(now.map(), door);
        self.thrown.doors.retain(|known| is_patient || known.0 != door);
        is_patient
    }

    pub(super) fn skip_ready_bridge(&mut self, now: &Moment, steps: &[Step]) {
        if let Some([Step { act: Act::Move, place, .. }, Step { act: Act::Await(gate), .. }, ..]) =
            steps.get(self.follower.step..)
            && flat(place.point - now.body.position).length() < 32.0
            && is_in_place(now, *gate)
        {
            self.follower.step += 1;
        }
    }

    /// Stands until a bridge is in place, and then has no more to do. `None` gives it up.
    pub(super) fn await_bridge(&mut self, now: &Moment, gate: Gate) -> Option<Option<Decision>> {
        if is_in_place(now, gate) {
            return Some(None);
        }
        self.report.waits_for_mover = true;
        (self.still_expects(now, gate.mover) && !self.is_idle(now, gate.mover))
            .then_some(Some(Decision::STAND))
    }

    /// Uses a switch, until it is seen to have worked.
    pub(super) fn throw(&mut self, now: &mut Moment, index: u32) -> Option<Decision> {
        let (map, position) = (now.map(), now.body.position);
        let data = &map.setting().level.data;
        let switch = &data.switches[index as usize];
        let is_leaving = |mover: u16| now.stage.movers[usize::from(mover)].phase == Phase::Leaving;
        let phases =
            switch.starts.iter().map(|start| (now.stage.movers[usize::from(start.0)], wait_of(map, start.0)));
        let is_line = data.is_line(switch.cause);
        let has_worked = phases.clone().all(|(state, wait)| match state.phase {
            Phase::Away(left) => left >= wait * 0.6,
            phase => phase == Phase::Leaving || state.starts_in.is_some(),
        });
        // A line does nothing until its movers are back.
        let is_busy = phases.clone().any(|(state, wait)| state.phase != Phase::Resting && wait.is_finite());
        let decision = match switch.cause {
            _ if is_line && has_worked && (self.until_use > 0.0 || !switch.starts.is_empty()) => None,
            _ if is_line && is_busy => {
                (self.waited, self.report.waits_for_mover) = (0.0, true);
                Some(Decision::STAND)
            }
            _ if self.waited > THROWING_SECONDS => None,
            Cause::Enter(trigger) if let Some(wire) = data.tripwire(trigger) => {
                let height = wire.height_of(position);
                Some(Decision::Steer(
                    now.go_by(wire.front().extend(0.0) * -(height + OVERSTEP.copysign(height))),
                ))
            }
            Cause::Approach(trigger) | Cause::Enter(trigger) => {
                let (hull, middle) = (now.hull(), data.triggers[trigger as usize].bounds.centre());
                let is_inside = now.stage.scene().triggers_in(hull).contains(&trigger);
                // A lock shows only by its door whether the body has the key.
                let is_locked = switch.needs != Keys::NONE && !has_worked;
                (!is_inside)
                    .then(|| Decision::Steer(now.go_by(middle - position)))
                    .or(is_locked.then_some(Decision::STAND))
            }
            Cause::Press(mover) | Cause::Shoot(mover)
                if is_leaving(mover) || switch.starts.iter().any(|start| is_leaving(start.0)) =>
            {
                None
            }

            Cause::Use(_) if self.until_use > 0.0 => Some(Decision::STAND),
            Cause::Use(panel) => Some(match facing_to_use(now, panel) {
                Some(facing) => {
                    self.until_use = USING_SECONDS;
                    Decision::Exact(Intent { facing, activate: true, ..now.stand() })
                }
                None => Decision::Steer(now.go_by(panel.bounds().centre() - position)),
            }),
            Cause::Shoot(mover) => {
                let mark =
                    data.movers[usize::from(mover)].bounds().centre() + now.stage.scene().offset(mover);
                Some(Decision::Exact(Intent {
                    facing: (mark - now.eye()).normalize_or(Vec3::X),
                    fire: true,
                    ..now.stand()
                }))
            }
            Cause::Press(mover) => {
                let button =
                    data.movers[usize::from(mover)].bounds().shifted(now.stage.scene().offset(mover));
                let left = now.go_by(button.inset(Vec3::splat(4.0)).nearest(position) - position);
                let push = Desire::at(left.velocity.normalize_or_zero() * now.physique().run_speed * 0.5);
                Some(Decision::Exact(push.intent(&now.body, now.physique(), now.stage.seconds)))
            }
        };
        if decision.is_none() && self.waited > THROWING_SECONDS && switch.needs != Keys::NONE {
            // The game has the last word on keys: a lock that does not give shows that the body lacks one.
            self.thrown.keys = self.thrown.keys.without(switch.needs);
        } else if decision.is_none() {
            self.thrown.throw(map, index);
        }
        decision
    }
}

fn facing_to_use(now: &mut Moment, panel: Panel) -> Option<Vec3> {
    let body = now.body;
    let (direction, distance) =
        (panel.mark_for(flat(body.position)) - flat(body.position)).normalize_and_length();
    let reaches = distance < Panel::REACH - 2.0 && now.stage.scene().reaches_panel(&body, direction, panel);
    reaches.then(|| direction.extend(0.0))
}

fn is_in_place(now: &Moment, gate: Gate) -> bool {
    let state = now.stage.movers[usize::from(gate.mover)];
    // Others may hold the body up on a bridge.
    let spare = if now.map().is_awaited(gate) && !now.near.is_empty() { CROWDED_CROSSING } else { 0.0 };
    let stays =
        !matches!(state.phase, Phase::Away(left) if left < spare.min(wait_of(now.map(), gate.mover) * 0.5));
    if gate.away {
        state.clock > 0.98 && state.phase != Phase::Returning && stays
    } else {
        state.phase == Phase::Resting
    }
}

fn wait_of(map: &Map, door: u16) -> f32 {
    map.setting().level.data.movers[usize::from(door)].shuttle().map_or(0.0, |shuttle| shuttle.wait)
}

/// The longest that is worth waiting for a mover.
pub(super) fn patience_with(map: &Map, index: u16) -> f32 {
    let data = &map.setting().level.data;
    let mover = &data.movers[usize::from(index)];
    let delays = data.switches.iter().flat_map(|switch| &switch.starts).filter(|start| start.0 == index);
    let delay = delays.map(|start| start.1).fold(0.0, f32::max);
    let round = mover.shuttle().map(|shuttle| delay + shuttle.seconds * 2.0 + shuttle.wait.min(10.0));
    PATIENCE + round.or(mover.motion.period().map(|period| period * 2.0)).unwrap_or(0.0)
}
