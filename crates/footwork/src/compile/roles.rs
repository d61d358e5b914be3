//! What each mover is to a body: an obstacle, a door, or something to ride.

use glam::Vec3;

use crate::body::{Body, Intent, Physique};
use crate::geometry::{Aabb, flat};
use crate::level::data::{Cause, LevelData, Switch};
use crate::level::mover::{Motion, Shuttle};
use crate::level::{Keys, Mask, Sweep};
use crate::nav::Role;
use crate::travel::{Pilot, Trial};
use crate::world::{MoverState, Phase, Scene, Setting};

/// A mover that travels less than this is as good as fixed.
const LEAST_TRAVEL: f32 = 10.0;
/// Anything narrower is a door, even if a body could balance on it.
const LEAST_LIFT_WIDTH: f32 = 40.0;
const WIDEST_ONE_WAY_LIFT: f32 = 320.0;
const LONGEST_RIDE: f32 = 120.0;

pub(crate) fn assign(setting: &Setting) -> Vec<Role> {
    (0..setting.level.data.movers.len() as u16).map(|mover| role_of(setting, mover)).collect()
}

pub(super) fn role_of(setting: &Setting, index: u16) -> Role {
    let data = &setting.level.data;
    let mover = &data.movers[usize::from(index)];
    let travel = (mover.reach().size() - mover.bounds().size()).length();
    let is_button = data.switches.iter().any(|switch| switch.cause == Cause::Press(index));
    let deck = |called: bool| {
        find_hub(setting, index, called)
            .filter(|_| !setting.physique.flies)
            .map(|hub| Role::Deck { hub, called })
    };
    match mover.motion {
        Motion::Spin { .. } => Role::Hazard,
        _ if travel < LEAST_TRAVEL => Role::Fixed,
        Motion::Shuttle(shuttle) if shuttle.waits_for_riders => {
            deck(false).or_else(|| deck(true)).unwrap_or(Role::Hazard)
        }
        Motion::Shuttle(shuttle) => {
            let way = shuttle.away - shuttle.rest;
            let is_wide = flat(mover.bounds().size()).min_element() >= LEAST_LIFT_WIDTH;
            let is_upright = mover.bounds().size().min_position() != 2;
            let automatic = is_automatic(data, index);
            let may_lift = is_wide && way.z.abs() > setting.physique.step_height;
            let lift = (may_lift && !(automatic && is_upright)).then(|| deck(false)).flatten();
            let called = || {
                (may_lift && !automatic && is_worth_calling(setting, index, &shuttle)).then(|| deck(true))?
            };
            lift.or_else(called).unwrap_or(if is_button { Role::Fixed } else { Role::Door { automatic } })
        }
        Motion::Wave { .. } | Motion::Path(_) => deck(false).unwrap_or(Role::Hazard),
    }
}

/// Whether any body that comes to a door can open it on the spot: by coming, or by using either face.
fn is_automatic(data: &LevelData, door: u16) -> bool {
    let mover = &data.movers[usize::from(door)];
    let bounds = mover.bounds().shifted(mover.motion.offset_at(0.0)).padded(Vec3::ONE);
    let rises = mover.shuttle().is_some_and(|shuttle| shuttle.away.z >= shuttle.rest.z);
    let openers = data.switches.iter().filter(|switch| switch.moves(door) && switch.needs == Keys::NONE);
    let faces = openers.clone().filter_map(|switch| match switch.cause {
        Cause::Use(panel) if rises && bounds.overlaps(panel.bounds()) => Some(panel.front()),
        _ => None,
    });
    openers.clone().any(|switch| matches!(switch.cause, Cause::Approach(_)))
        || faces.clone().any(|front| faces.clone().any(|back| front.dot(back) < -0.7))
}

/// Whether a mover that a switch starts is better ridden than gone past.
fn is_worth_calling(setting: &Setting, index: u16, shuttle: &Shuttle) -> bool {
    let (data, physique) = (&setting.level.data, &setting.physique);
    let bounds_of = |mover: u16| {
        let mover = &data.movers[usize::from(mover)];
        mover.bounds().shifted(mover.motion.offset_at(0.0))
    };
    let bounds = bounds_of(index);
    let aboard =
        Aabb::new(bounds.min.with_z(bounds.max.z), bounds.max + Vec3::Z * physique.standing.size().z);
    let is_aboard = |switch: &Switch| match switch.cause {
        Cause::Approach(trigger) | Cause::Enter(trigger) => {
            let trigger = data.triggers[trigger as usize].bounds;
            aboard.contains(trigger.centre().with_z(aboard.centre().z)) && aboard.overlaps(trigger)
        }
        Cause::Press(button) => aboard.padded(Vec3::splat(8.0)).overlaps(bounds_of(button)),
        Cause::Use(panel) => {
            aboard.contains((flat(panel.bounds().centre()) + panel.front() * 16.0).extend(aboard.centre().z))
        }
        Cause::Shoot(_) => false,
    };
    let mut openers = data.switches.iter().filter(|switch| switch.moves(index));
    // One that never comes back is a floor in either place, unless a body has to be on it to start it.
    let carries = match shuttle.wait.is_finite() {
        true => openers.next().is_some(),
        false => flat(bounds.size()).max_element() <= WIDEST_ONE_WAY_LIFT && openers.any(is_aboard),
    };
    carries && !(shuttle.away.z > shuttle.rest.z && stands_in_doorway(setting, bounds))
}

/// Whether a box is too tall to climb, and stands on a floor that a body could walk on through its place.
fn stands_in_doorway(setting: &Setting, bounds: Aabb) -> bool {
    let (solids, physique) = (&setting.level.fixed, &setting.physique);
    let has_floor = |spot: Vec3| {
        let origin = spot.with_z(bounds.min.z - physique.bottom);
        let reach = Vec3::Z * (physique.step_height + 1.0);
        let body = Aabb { max: physique.crouching.max.with_z(physique.bottom + 1.0), ..physique.crouching };
        let hit = solids.sweep(&Sweep::new(origin + reach, origin - reach, body, 0.0), physique.solid_mask);
        !hit.started_inside && hit.fraction < 1.0
    };
    let sides = [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y];
    bounds.size().z > physique.climb_height()
        && has_floor(bounds.centre())
        && sides
            .into_iter()
            .any(|side| has_floor(bounds.centre() + side * (bounds.size() * 0.5 + physique.half_width)))
}

/// Where on a mover a body can stand, and be carried all the way unharmed.
fn find_hub(setting: &Setting, index: u16, called: bool) -> Option<Vec3> {
    let (level, physique) = (&setting.level, &setting.physique);
    let mover = &level.data.movers[usize::from(index)];
    let start = mover.motion.offset_at(0.0);
    let bounds = mover.bounds().shifted(start);
    let triggers = level.data.switches.iter().filter_map(|switch| match switch.cause {
        Cause::Enter(trigger) if switch.moves(index) && !called => {
            let trigger = level.data.triggers[trigger as usize].bounds;
            Some(bounds.inset(Vec3::splat(physique.half_width)).nearest(trigger.centre()))
        }
        _ => None,
    });
    let solids = &level.mover_solids[usize::from(index)];
    // A ceiling's top is out of the level.
    if solids.entries().iter().all(|entry| entry.contents.has(Mask::OUTSIDE)) {
        return None;
    }
    let parts = solids.entries().iter().take(8).map(|entry| entry.bounds.centre() + start);
    [bounds.centre()].into_iter().chain(triggers).chain(parts).find_map(|spot| {
        // From under a roof too, for a lift with a cage.
        let heights = [bounds.max.z + 1.0, bounds.centre().z, bounds.min.z + physique.step_height * 2.0];
        heights.into_iter().find_map(|height| {
            let from = spot.with_z(height - physique.bottom);
            let to = spot.with_z(bounds.min.z - physique.bottom - 1.0);
            let sweep = Sweep::new(from - start, to - start, physique.standing, Physique::SKIN);
            let hit = solids.sweep(&sweep, physique.solid_mask);
            let hub = from + (to - from) * hit.fraction;
            let stands = !hit.started_inside && hit.normal.z >= physique.min_floor_normal;
            (stands && carries(setting, index, hub, called)).then_some(hub)
        })
    })
}

fn carries(setting: &Setting, index: u16, hub: Vec3, called: bool) -> bool {
    let mut movers = vec![MoverState::at(0.0, Phase::Absent); setting.level.data.movers.len()];
    movers[usize::from(index)] = MoverState::at(0.0, if called { Phase::Leaving } else { Phase::Resting });
    if setting.level.fixed.any_overlaps(setting.physique.crouching.shifted(hub), setting.physique.solid_mask)
        && called
    {
        return false;
    }
    let mut scene = Scene::new(setting, &mut movers);
    let mut trial = Trial::new(Body::at(hub), Pilot::default(), &mut scene);
    let period = scene.motion(index).period();
    while trial.seconds < period.unwrap_or(f32::MAX).min(LONGEST_RIDE) {
        let events = trial.play(&mut scene, &Intent::default(), 0.05);
        let state = scene.movers[usize::from(index)];
        let is_idle = period.is_none() && state.phase == Phase::Resting && state.starts_in.is_none();
        let has_slipped = trial.body.position.distance(hub + scene.displacement(Some(index))) > 8.0;
        if events.harmed || events.carried_by.is_some() || has_slipped || (is_idle && trial.seconds > 0.2) {
            return false;
        }
        if matches!(state.phase, Phase::Away(_)) {
            return true;
        }
    }
    period.is_some()
}

/// The movers as a proof finds them, before it sets those that it uses.
pub(crate) fn bare_stage(roles: &[Role]) -> Vec<MoverState> {
    let phase = |role: &Role| if *role == Role::Fixed { Phase::Held } else { Phase::Absent };
    roles.iter().map(|role| MoverState::at(0.0, phase(role))).collect()
}
