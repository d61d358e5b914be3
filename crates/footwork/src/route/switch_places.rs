//! The places from which a body can throw a switch.

use glam::{Vec2, Vec3};

use super::{Finish, Target};
use crate::body::Body;
use crate::geometry::{Aabb, flat};
use crate::level::data::{Cause, Panel, Switch};
use crate::level::{Sweep, Tripwire};
use crate::nav::{Area, Map, Place};
use crate::world::{MoverState, Phase, Scene};

const SHOT_RANGE: f32 = 1536.0;
const MAX_SHOOTING_PLACES: usize = 96;
/// A body stands this far before a panel, if it can.
const STANDOFF: f32 = 24.0;
/// It is never quite where it means to be, so it keeps this far inside its reach.
const SLACK: f32 = 6.0;
const WIRE_SPACING: f32 = 64.0;

pub(super) fn bounds_at_rest(map: &Map, mover: u16) -> Aabb {
    let mover = &map.setting().level.data.movers[usize::from(mover)];
    mover.bounds().shifted(mover.motion.offset_at(0.0))
}

/// The box to touch, for a switch that is thrown that way.
pub(super) fn box_to_touch(map: &Map, cause: Cause) -> Option<Aabb> {
    match cause {
        Cause::Approach(trigger) | Cause::Enter(trigger) => {
            let data = &map.setting().level.data;
            data.tripwire(trigger).is_none().then(|| data.triggers[trigger as usize].bounds)
        }
        Cause::Press(button) => Some(bounds_at_rest(map, button).padded(Vec3::splat(4.0))),
        Cause::Shoot(_) | Cause::Use(_) => None,
    }
}

pub(super) fn finishes(map: &Map, switch: u32) -> Vec<Finish> {
    let switch = &map.setting().level.data.switches[switch as usize];
    match switch.cause {
        Cause::Shoot(mark) => for_shooting(map, mark),
        Cause::Use(panel) => before_panel(map, switch, panel),
        Cause::Enter(trigger) if let Some(wire) = map.setting().level.data.tripwire(trigger) => {
            on_tripwire(map, switch, wire)
        }
        cause => {
            let targets = box_to_touch(map, cause)
                .into_iter()
                .flat_map(|bounds| [false, true].map(|leaps| Target::Touch { bounds, leaps }));
            targets
                .map(|target| target.finishes(map))
                .find(|finishes| !finishes.is_empty())
                .unwrap_or_default()
        }
    }
}

/// A floor that is there only once a door has moved is no place to move it from.
fn is_there_before(area: &Area, switch: &Switch) -> bool {
    area.class.gates.iter().all(|gate| !gate.away || !switch.moves(gate.mover))
}

/// Places just before a line, from which a step takes the body over it.
fn on_tripwire(map: &Map, switch: &Switch, wire: Tripwire) -> Vec<Finish> {
    let (level, physique) = (&map.setting().level, map.physique());
    let region = level.data.triggers[wire.trigger as usize].bounds.grown_by(physique.standing);
    let parts = (wire.from.distance(wire.to) / WIRE_SPACING).ceil().clamp(1.0, 64.0);
    let spots = (0..parts as u32).map(|part| wire.from.lerp(wire.to, (part as f32 + 0.5) / parts));
    let sides = [1.0, -1.0].into_iter().take(if wire.front_only { 1 } else { 2 });
    let mut finishes = Vec::new();
    for (spot, offset) in
        spots.flat_map(|spot| sides.clone().map(move |side| (spot, wire.front() * side * SLACK)))
    {
        let before = spot + offset;
        map.areas_near(Aabb::new(before.extend(region.min.z), before.extend(region.max.z)), |index, area| {
            let point = before.extend(area.height_at(before));
            let is_clear = |rise: f32| {
                let from = point + Vec3::Z * rise;
                let step = Sweep::new(from, from - offset.extend(0.0) * 2.0, physique.crouching, 0.0);
                !level.fixed.blocks(&step, physique.solid_mask)
            };
            if !area.class.open
                && is_there_before(area, switch)
                && map.is_over(area, before, 0.0)
                && [0.5, physique.step_height * 0.5, physique.step_height].into_iter().any(is_clear)
            {
                finishes.push(Finish::at(Place { area: index, point }));
            }
        });
    }
    finishes
}

fn before_panel(map: &Map, switch: &Switch, panel: Panel) -> Vec<Finish> {
    let mut movers = vec![MoverState::AT_REST; map.graph.roles.len()];
    let reaches = |scene: &Scene, point: Vec3| {
        let (direction, distance) = (panel.mark_for(flat(point)) - flat(point)).normalize_and_length();
        distance < Panel::REACH - SLACK && scene.reaches_panel(&Body::at(point), direction, panel)
    };
    let middle = flat(panel.bounds().centre());
    let mut finishes = Vec::new();
    let region =
        panel.bounds().grown_by(map.physique().standing).padded(Vec2::splat(Panel::REACH).extend(0.0));
    map.areas_near(region, |index, area| {
        // A body that is in this area has the doors where the area needs them.
        for gate in &area.class.gates {
            movers[usize::from(gate.mover)] = MoverState::at(f32::from(gate.away), Phase::Held);
        }
        let scene = Scene::new(map.setting(), &mut movers);
        let marks = [middle, panel.mark_for(flat(area.bounds.centre()))];
        let mut places = marks.into_iter().map(|mark| {
            let wanted = (mark + panel.front() * STANDOFF).extend(panel.bounds().centre().z);
            let place = map.place_in(index, wanted);
            (Place { point: place.point.move_towards(map.centre(index).point, 3.0), ..place }, wanted)
        });

        if let Some((place, wanted)) =
            places.find(|(place, _)| is_there_before(area, switch) && reaches(&scene, place.point))
        {
            let cost = flat(place.point - wanted).length() * 1.5 / map.physique().run_speed;
            finishes.push(Finish { place, cost, leap: None });
        }
        drop(scene);
        area.class.gates.iter().for_each(|gate| movers[usize::from(gate.mover)] = MoverState::AT_REST);
    });
    finishes
}

/// Places with a clear line to a mover. Those nearer to it count as better, since shots stray.
fn for_shooting(map: &Map, mark: u16) -> Vec<Finish> {
    let (physique, bounds) = (map.physique(), bounds_at_rest(map, mark));
    let mut movers = vec![MoverState::AT_REST; map.graph.roles.len()];
    let scene = Scene::new(map.setting(), &mut movers);
    let mut places = Vec::new();
    map.areas_near(bounds.padded(Vec3::splat(SHOT_RANGE)), |index, area| {
        if area.class.open == physique.flies && area.class.deck.is_none() && area.class.gates.is_empty() {
            places.push(map.centre(index));
        }
    });
    places.sort_by(|a, b| a.point.distance(bounds.centre()).total_cmp(&b.point.distance(bounds.centre())));
    let finishes = places.into_iter().filter_map(|place| {
        let eye = place.point + Vec3::Z * physique.depth_marks(map.area(place.area).class.crouch)[2];
        let sees = |eye: Vec3| {
            scene.first_mover_in_sight(eye, (bounds.centre() - eye).normalize_or_zero()) == Some(mark)
        };
        let margins = [Vec3::ZERO, Vec3::Z, Vec3::NEG_Z, Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y];
        let cost = 0.4 * eye.distance(bounds.centre()) / physique.run_speed;
        margins.into_iter().all(|side| sees(eye + side * 8.0)).then_some(Finish { place, cost, leap: None })
    });
    finishes.take(MAX_SHOOTING_PLACES).collect()
}
