//! A model of how the game's bot takes one link. It is much cruder than our agent: it looks ten times a second, heads
//! straight for one of the link's two points, and rehearses nothing.

use glam::{Vec2, Vec3};

use super::Plan;
use super::links::{Link, Ride};
use crate::body::{Body, Intent};
use crate::geometry::flat;
use crate::level::mover::Motion;
use crate::travel::LinkKind;
use crate::world::Scene;

/// It asks for speeds on a scale that ends at 400, and gets this share of what it asks.
const SPEED_SHARE: f32 = 0.8;
const FULL: f32 = 320.0;
/// It believes in this gravity on every level.
const GRAVITY: f32 = 800.0;
const LONGEST_RUN_UP: f32 = 80.0;
/// It jumps at its first look that is this near to the start.
const JUMP_WITHIN: f32 = 32.0;
/// It turns from a ledge's start to its end this soon.
const DROP_WITHIN: f32 = 48.0;
/// It creeps over a ledge whose end is no farther out than this.
pub(super) const SHEER: f32 = 20.0;

pub(super) struct Bot<'a> {
    link: &'a Link,
    /// Where it goes before it runs at a jump.
    mark: Vec3,
    is_running: bool,
}

/// Heads for a point, at a speed that depends on how far that is.
pub(super) fn head_for(body: &Body, point: Vec3, speed: impl Fn(f32) -> f32) -> Intent {
    let offset = point - body.position;
    let (direction, distance) = if body.swims() { offset } else { offset.with_z(0.0) }.normalize_and_length();
    let facing = direction.normalize_or(Vec3::X);
    Intent { wish: direction * speed(distance).min(FULL), facing, ..Intent::default() }
}

fn run_at(body: &Body, point: Vec3) -> Intent {
    head_for(body, point, |_| FULL)
}

/// Slows down as it gets near, by `rate` for each unit.
pub(super) fn ease_to(body: &Body, point: Vec3, rate: f32) -> Intent {
    head_for(body, point, |distance| distance.min(360.0 / rate) * rate * SPEED_SHARE)
}

/// In the air it pushes against the miss that it foresees. It foresees in coarse steps, and so a fall that is too fast.
fn glide_to(body: &Body, point: Vec3) -> Intent {
    let rise = body.velocity.z - GRAVITY * 0.05;
    let squared = rise * rise + 2.0 * GRAVITY * (body.position.z - point.z);
    let seconds = (rise + squared.max(0.0).sqrt()) / GRAVITY;
    let miss = flat(point - body.position - body.velocity * seconds);
    Intent { wish: (miss * 13.0 * SPEED_SHARE).clamp_length_max(FULL).extend(0.0), ..Intent::default() }
}

impl<'a> Bot<'a> {
    pub fn new(plan: &Plan, link: &'a Link) -> Self {
        let mut mark = link.start;
        if link.kind == LinkKind::Jump {
            // Its run-up is as long as the room allows, and it takes none with a hole just behind the start.
            let back = flat(link.start - link.end).normalize_or_zero().extend(0.0);
            let room_at = |distance: f32| plan.tree.cell_at(link.start + back * distance + Vec3::Z * 2.0);
            let has_floor = room_at(32.0).is_none_or(|(_, bottom)| bottom > link.start.z - 18.0);
            let tens =
                (1..=8).take_while(|&tens| room_at(tens as f32 * 10.0).is_some_and(|at| at.0 == link.from));
            mark += back * if has_floor { (tens.count() as f32 * 10.0).min(LONGEST_RUN_UP) } else { 0.0 };
        }
        Self { link, mark, is_running: false }
    }

    pub fn mark(&self) -> Vec3 {
        self.mark
    }

    /// What it does until its next look.
    pub fn decide(&mut self, body: &Body, scene: &Scene) -> Intent {
        let Link { start, end, .. } = *self.link;
        let (to_start, is_airborne) =
            (flat(start - body.position).length(), !body.on_ground && !body.swims());
        match (self.link.kind, self.link.ride) {
            (_, Some(ride)) => self.ride(ride, body, scene),
            (LinkKind::Jump, _) => self.jump(body, is_airborne),
            (LinkKind::Drop, _) if is_airborne => {
                let ahead = flat(end - body.position);
                let beyond = if ahead.length() > 16.0 { ahead.normalize() * 16.0 } else { Vec2::ZERO };
                glide_to(body, end + beyond.extend(0.0))
            }
            (LinkKind::Drop, _) => self.step_off(body, to_start),
            (LinkKind::JumpPad, _) if is_airborne => glide_to(body, end),
            (LinkKind::Barrier, _) if is_airborne => run_at(body, end),
            (LinkKind::Barrier, _) if to_start < 9.0 => Intent { jump: !body.jump_held, ..Intent::default() },
            (LinkKind::Barrier, _) => ease_to(body, start, 6.0),
            (LinkKind::Teleport, _) if is_airborne => Intent::default(),
            (LinkKind::Teleport, _) => {
                head_for(body, start, |far| if far < 30.0 { FULL * 0.5 } else { FULL })
            }
            (LinkKind::WaterJump, _) => {
                let facing = (end - body.position + Vec3::Z * 15.0).normalize_or(Vec3::X);
                let up = if flat(end - body.position).length() < 40.0 { Vec3::Z } else { Vec3::ZERO };
                Intent { wish: (facing + up).normalize_or_zero() * FULL, facing, ..Intent::default() }
            }
            (LinkKind::Walk, _) if to_start < 10.0 => run_at(body, end),
            _ => run_at(body, start),
        }
    }

    fn step_off(&self, body: &Body, to_start: f32) -> Intent {
        let Link { start, end, .. } = *self.link;
        let (reach, fall) = (flat(end - start).length(), start.z - end.z);
        let speed = match (to_start < DROP_WITHIN, reach < SHEER) {
            (true, true) => 100.0,
            (true, false) if fall > 0.0 => {
                Some(reach / (2.0 * fall / GRAVITY).sqrt()).filter(|&speed| speed <= FULL).unwrap_or(400.0)
            }
            _ => 400.0,
        };
        head_for(body, if to_start < DROP_WITHIN { end } else { start }, |_| speed * SPEED_SHARE)
    }

    fn jump(&mut self, body: &Body, is_airborne: bool) -> Intent {
        let Link { start, end, .. } = *self.link;
        let [to_start, to_mark, to_end] = [start, self.mark, end].map(|point| flat(point - body.position));
        if is_airborne {
            let is_past = to_end.length() < 24.0 && cosine(to_end, flat(end - start)) < -0.5;
            return if self.is_running && !is_past { run_at(body, end) } else { Intent::default() };
        }
        if cosine(to_start, to_mark) < -0.8 || to_mark.length() < 5.0 {
            self.is_running = true;
            let (run, jump) = (run_at(body, end), to_start.length() < JUMP_WITHIN && !body.jump_held);
            // The jump key takes a share of its push.
            return Intent { jump, wish: run.wish * if jump { 0.75 } else { 1.0 }, ..run };
        }
        head_for(body, self.mark, |distance| distance * 5.0 * SPEED_SHARE)
    }

    fn ride(&self, ride: Ride, body: &Body, scene: &Scene) -> Intent {
        let Link { start, end, .. } = *self.link;
        let (mover, offset) =
            (&scene.setting.level.data.movers[usize::from(ride.mover)], scene.offset(ride.mover));
        let deck = mover.bounds().shifted(offset);
        let (may_board, may_leave) = match mover.motion {
            Motion::Wave { .. } => {
                (offset.distance(ride.boards_at) < 16.0, offset.distance(ride.leaves_at) < 24.0)
            }
            _ => (deck.max.z + 1.0 < start.z, (body.position.z - end.z).abs() < 32.0),
        };
        let [to_start, to_middle] = [start, deck.centre()].map(|point| flat(point - body.position));
        let is_under_way = to_start.length() < 20.0
            || to_middle.length() < to_start.length()
            || to_start.dot(to_middle) < 0.0;
        let is_aboard = body.riding() == Some(ride.mover);
        match () {
            () if is_aboard && may_leave => run_at(body, end),
            () if is_aboard && to_middle.length() <= 10.0 => Intent::default(),
            () if is_aboard => ease_to(body, deck.centre(), 4.0),
            () if !body.on_ground && self.link.kind == LinkKind::Platform => {
                if may_leave {
                    Intent::default()
                } else {
                    ease_to(body, deck.centre(), 4.0)
                }
            }
            () if !body.on_ground => {
                let is_up = (end.z - body.position.z).abs() <= (start.z - body.position.z).abs();
                head_for(body, if is_up { end } else { deck.centre() }, |_| FULL * 0.75)
            }
            () if body.position.distance(end) < 64.0 => ease_to(body, end, 6.0),
            () => ease_to(body, if may_board && is_under_way { deck.centre() } else { start }, 6.0),
        }
    }
}

fn cosine(a: Vec2, b: Vec2) -> f32 {
    a.normalize_or_zero().dot(b.normalize_or_zero())
}
