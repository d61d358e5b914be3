//! The file's areas are called rooms here, to tell them from the compiler's. Those that are known before the tree is
//! built are made in this file: the space over each floor, in each pad and teleporter, and over each deck.

use std::ops::Range;

use glam::{DVec2, Vec3};

use super::shape::{Shape, reversed, sides_of};
use crate::aas::quake3::layout::contents;
use crate::body::Physique;
use crate::geometry::polygon::{self, Linear, Polygon};
use crate::geometry::{Aabb, BoxTree, Convex, Plane, flat};
use crate::level::data::Effect;
use crate::level::mover::Motion;
use crate::level::{Hit, Mask, Sweep};
use crate::nav::{Area, Map, Place, Role};

/// A room over a floor is this tall where nothing is in the way, so that it holds a body that jumps.
const TALLEST: f32 = 64.0;
const LOWEST: f32 = 8.0;
/// A body that presses against a wall is on its floor's very edge.
const SIDE_SLACK: f64 = 0.1;
/// Rooms may overlap by this much. The tree gives the overlap to one of them.
const OVERLAP: f32 = 0.6;

#[derive(Debug, Clone)]
pub(super) struct Room {
    pub site: Site,
    pub shape: Shape,
    /// A place in it where a body can be.
    pub centre: Vec3,
    pub contents: u32,
    pub crouch: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Site {
    /// Over one of the compiler's areas, or part of it.
    Floor(u32),
    /// In this pad's or teleporter's trigger.
    Carrier(u32),
    /// Where this mover takes a body.
    Shaft(u16),
    Water,
    /// Nothing leads in or out.
    Void,
}

/// The rooms, and for each of the compiler's areas, those that are over it.
pub(super) fn plan(map: &Map, is_kept: &[bool], shunned: &[Convex]) -> (Vec<Room>, Vec<Range<u32>>) {
    let (mut rooms, mut over) = (Vec::new(), Vec::new());
    for (index, area) in (0..).zip(&map.graph.areas) {
        let first = rooms.len() as u32;
        // A bot does not wait for a floor that a switch brings, so there has to be another under it.
        let is_brought = area.class.gates.iter().any(|gate| gate.bears && gate.away);
        let is_there = !is_brought || {
            let is_fixed =
                |other: &Area| other.class.gates.iter().all(|gate| !gate.bears) && !other.class.slime;
            map.nearest(map.centre(index).point, 8.0, 256.0, is_fixed).is_some()
        };
        if is_kept[index as usize] && is_there && !area.class.open && area.class.deck.is_none() {
            let parts = parts_of(map, area, shunned);
            rooms.extend(parts.iter().filter_map(|(outline, flag)| over_floor(map, index, outline, *flag)));
        }
        over.push(first..rooms.len() as u32);
    }
    let floors = rooms.len();
    rooms.extend(carriers(map).chain(shafts(map)));

    let tree = BoxTree::new(rooms.iter().map(|room| room.shape.bounds));
    for index in 0..rooms.len() {
        let mut near = Vec::new();
        tree.overlapping(rooms[index].shape.bounds, |other| near.push(other as usize));
        near.sort_unstable();
        for other in near.into_iter().filter(|&other| other != index && (index < floors || other < index)) {
            if let Some(shape) = kept_clear(map, &rooms[index], &rooms[other].shape) {
                rooms[index].shape = shape;
            }
        }
    }
    (rooms, over)
}

fn height_of(area: &Area) -> Linear {
    let gradient = flat(area.floor).as_dvec2();
    Linear { gradient, offset: f64::from(area.floor.z) - gradient.dot(flat(area.bounds.min).as_dvec2()) }
}

/// It faces up.
fn plane_at(height: Linear) -> Plane {
    let (normal, length) = (-height.gradient).extend(1.0).normalize_and_length();
    Plane { normal: normal.as_vec3(), distance: (height.offset / length) as f32 }
}

/// An area's outline, cut where it goes into a do-not-enter brush, with each part's contents.
fn parts_of(map: &Map, area: &Area, shunned: &[Convex]) -> Vec<(Polygon, u32)> {
    let (hull, height) = (map.physique().standing, height_of(area));
    let mut parts = vec![(map.corners(area).iter().map(|corner| corner.as_dvec2()).collect::<Polygon>(), 0)];
    let is_thin = |outline: &Polygon| outline.len() < 3 || polygon::area(outline) < 16.0;
    for brush in shunned.iter().filter(|brush| brush.bounds.grown_by(hull).overlaps(area.bounds)) {
        let planes =
            sides_of(brush.bounds).chain(brush.planes.iter().copied()).map(|plane| plane.grown_by(hull));
        let sides = planes.map(|Plane { normal, distance }| Linear {
            gradient: flat(normal).as_dvec2() + height.gradient * f64::from(normal.z),
            offset: height.offset * f64::from(normal.z) - f64::from(distance),
        });
        for (mut outline, flag) in std::mem::take(&mut parts) {
            if flag != 0
                || is_thin(&sides.clone().fold(outline.clone(), |left, side| polygon::clipped(&left, side)))
            {
                parts.push((outline, flag));
                continue;
            }
            for side in sides.clone() {
                let outside = polygon::clipped(&outline, side.negated());
                if !is_thin(&outside) {
                    parts.push((outside, 0));
                    polygon::clip(&mut outline, side);
                }
            }
            parts.push((outline, contents::DO_NOT_ENTER));
        }
    }
    parts
}

fn sweep(map: &Map, from: Vec3, rise: f32, hull: Aabb) -> Hit {
    let sweep = Sweep::new(from, from + Vec3::Z * rise, hull, 0.0);
    map.setting().level.fixed.sweep(&sweep, map.physique().solid_mask)
}

fn over_floor(map: &Map, index: u32, outline: &[DVec2], flag: u32) -> Option<Room> {
    let (area, middle) = (map.area(index), polygon::mean(outline));
    let (height, class) = (height_of(area), &area.class);
    let point_at = |spot: DVec2| spot.extend(height.at(spot)).as_vec3();

    // Stairs stray from the area's plane, and the room has to hold the lowest of them.
    let (mut depth, mut headroom) = (0.0_f32, TALLEST);
    let spots = outline.iter().flat_map(|&corner| [0.03, 0.37].map(|share| corner.lerp(middle, share)));
    for point in spots.chain([middle]).map(point_at) {
        let floor = map.floor_under(point).unwrap_or(point);
        depth = depth.max(point.z - floor.z);
        let above = sweep(map, floor, TALLEST, map.physique().hull(class.crouch));
        headroom = if above.started_inside { headroom } else { headroom.min(above.fraction * TALLEST) };
    }
    let bottom = plane_at(height.plus(-f64::from(depth + Physique::SKIN)));
    let top = plane_at(height.plus(f64::from(headroom.max(LOWEST + depth) - Physique::SKIN)));
    let walls = polygon::edges(outline).map(|(a, b)| {
        let Linear { gradient, offset } = Linear::right_of(a, b);
        Plane { normal: gradient.as_vec2().extend(0.0), distance: (SIDE_SLACK - offset) as f32 }
    });
    let bounds =
        Aabb::of_points(outline.iter().copied().map(point_at)).padded(Vec3::new(1.0, 1.0, TALLEST * 2.0));
    let shape = Shape::cuboid(bounds).behind_all([reversed(bottom), top].into_iter().chain(walls))?;

    let door = class.gates.iter().filter(|gate| gate.away).map(|gate| mover_contents(map, gate.mover)).next();
    let liquid = if class.slime { contents::SLIME } else { u32::from(class.wade) * contents::WATER };
    let contents = flag | liquid | door.unwrap_or(0);
    Some(Room { site: Site::Floor(index), shape, centre: point_at(middle), contents, crouch: class.crouch })
}

/// The number is how a bot finds a door's button before it gets to the door.
fn mover_contents(map: &Map, mover: u16) -> u32 {
    let number = u8::try_from(map.setting().level.data.movers[usize::from(mover)].number).unwrap_or(0);
    contents::MOVER | u32::from(number) << contents::MODEL_SHIFT
}

fn carriers(map: &Map) -> impl Iterator<Item = Room> + '_ {
    let (level, hull) = (&map.setting().level, map.physique().standing);
    let triggers = (0..).zip(&level.data.triggers).filter(|(_, trigger)| trigger.effect.carries());
    triggers.filter_map(move |(index, trigger)| {
        let mut brushes = Vec::new();
        level.fixed.near(trigger.bounds, |solid, entry| {
            brushes.extend((entry.contents.has(Mask::TRIGGER) && entry.trigger == index).then_some(solid));
        });
        let slants =
            brushes.iter().filter(|_| brushes.len() == 1).flat_map(|&solid| level.fixed.planes(solid));
        let shape = Shape::cuboid(trigger.bounds.grown_by(hull))
            .behind_all(slants.map(|plane| plane.grown_by(hull)))?;

        // Growing takes it down into the floor, which a bot would take for a hole.
        let (bounds, middle) = (shape.bounds, shape.centre());
        let spots = shape.corners.iter().map(|corner| corner.lerp(middle, 0.1)).chain([middle]);
        let falls = spots.filter_map(|spot| {
            let mut heights = [bounds.max.z, middle.z].into_iter();
            heights.find_map(|height| {
                let hit = sweep(map, spot.with_z(height), bounds.min.z - height, hull);
                (!hit.started_inside).then_some(height + (bounds.min.z - height) * hit.fraction)
            })
        });
        let floor = falls.reduce(f32::min).unwrap_or(bounds.min.z);
        let shape = shape.behind(Plane { normal: Vec3::NEG_Z, distance: -floor }).unwrap_or(shape);
        let is_pad = !matches!(trigger.effect, Effect::Teleport { .. });
        let contents = if is_pad { contents::JUMP_PAD } else { contents::TELEPORTER };
        Some(Room { site: Site::Carrier(index), centre: shape.centre(), shape, contents, crouch: false })
    })
}

/// A bot that finds itself on a train does nothing but get off.
fn shafts(map: &Map) -> impl Iterator<Item = Room> + '_ {
    let decks = (0..).zip(&map.graph.roles).zip(&map.setting().level.data.movers);
    decks.filter_map(|((index, role), mover)| {
        let (&Role::Deck { hub, .. }, Motion::Shuttle(_) | Motion::Wave { .. }) = (role, &mover.motion)
        else {
            return None;
        };
        let stops = mover.motion.stops().into_iter().map(|stop| hub + stop - mover.motion.offset_at(0.0));
        let (ride, mut bounds) = (Aabb::of_points(stops), mover.reach().grown_by(map.physique().standing));
        (bounds.min.z, bounds.max.z) = (ride.min.z - Physique::SKIN, ride.max.z + map.physique().step_height);
        let (shape, contents) = (Shape::cuboid(bounds), mover_contents(map, index));
        Some(Room { site: Site::Shaft(index), shape, centre: hub, contents, crouch: false })
    })
}

/// What is left of a room that gives way to another, if they overlap. One over a floor only gets lower.
fn kept_clear(map: &Map, room: &Room, other: &Shape) -> Option<Shape> {
    let inset = other.planes().map(|plane| Plane { distance: plane.distance - OVERLAP, ..plane });
    if other.planes().any(|plane| room.shape.heights(plane).0 > -OVERLAP) {
        return None;
    }
    let shared = room.shape.behind_all(inset)?;
    if let Site::Floor(area) = room.site {
        let floor = plane_at(height_of(map.area(area)));
        let gap = shared.heights(floor).0 - OVERLAP;
        return room.shape.behind(Plane { distance: floor.distance + gap, ..floor }).filter(|_| gap > 1.0);
    }
    let share = |plane: &Plane| {
        let (low, high) = room.shape.heights(*plane);
        high / (high - low)
    };
    room.shape.behind(reversed(other.planes().max_by(|a, b| share(a).total_cmp(&share(b)))?))
}

impl Room {
    /// Where a floor's room has its floor, near a point.
    pub fn place(&self, map: &Map, near: Vec3) -> Option<Place> {
        let Site::Floor(area) = self.site else { return None };
        Some(map.place_in(area, near))
    }
}
