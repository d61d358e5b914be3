//! Feeling one's way with no route: by the best of eight compass headings that is free for a little way.

use std::f32::consts::FRAC_1_SQRT_2;

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::moment::{Desire, Moment};
use crate::geometry::flat;
use crate::level::Mask;
use crate::level::data::Effect;
use crate::random::Random;
use crate::world::ThingId;

const PROBE: f32 = 48.0;
const PACE: f32 = 12.0;
/// It goes no faster than lets it stop in this distance, well within what it has probed.
const LONGEST_STOP: f32 = 24.0;
/// An offset along an axis that is less than this gives no heading.
const DEAD_ZONE: f32 = 10.0;
const HIGHEST_CLIMB: f32 = 256.0;
const CLIMB_STEP: f32 = 32.0;
const D: f32 = FRAC_1_SQRT_2;
const COMPASS: [[f32; 2]; 8] =
    [[1.0, 0.0], [D, D], [0.0, 1.0], [-D, D], [-1.0, 0.0], [-D, -D], [0.0, -1.0], [D, -D]];

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Fallback {
    /// An index of the compass, and for a flyer the height to go at.
    heading: Option<(usize, f32)>,
    seconds_left: f32,
}

fn direction_of(heading: usize) -> Vec2 {
    COMPASS[heading % 8].into()
}

fn heading_of(direction: Vec2) -> usize {
    (0..8)
        .max_by(|&a, &b| direction_of(a).dot(direction).total_cmp(&direction_of(b).dot(direction)))
        .unwrap_or(0)
}

impl Fallback {
    /// `None` if no heading is free. Touching `quarry` counts as free.
    pub fn steer(
        &mut self,
        now: &mut Moment,
        destination: Vec3,
        quarry: Option<ThingId>,
        random: &mut Random,
    ) -> Option<Desire> {
        let (position, braking) = (now.body.position, now.physique().braking());
        let speed = now.physique().run_speed.min((2.0 * braking * LONGEST_STOP).sqrt());
        let left = destination - position;
        if flat(left).length() < PROBE && is_free(now, position, flat(left), quarry) {
            return Some(now.go_by(left));
        }
        self.seconds_left -= now.stage.seconds;
        let reach = PROBE.min(PACE + speed * (now.stage.seconds + speed / (2.0 * braking)));
        let holds = |&(heading, height): &(usize, f32)| {
            let from = if now.physique().flies { position.with_z(height) } else { position };
            self.seconds_left > 0.0
                && (now.is_falling() || is_free(now, from, direction_of(heading) * reach, quarry))
        };
        if self.heading.as_ref().is_none_or(|heading| !{ holds }(heading)) {
            self.heading = self.choose(now, left, quarry, random);
            self.seconds_left = 0.5 + 0.5 * random.unit();
        }
        let (heading, height) = self.heading?;
        let rise = if now.physique().flies {
            height - position.z
        } else if now.body.swims() {
            1.0
        } else {
            0.0
        };
        // It gets to its height before it goes on, or it would fly into what it means to clear.
        let onward = if rise.abs() > 4.0 && !is_free(now, position, direction_of(heading) * reach, quarry) {
            0.0
        } else {
            speed
        };
        Some(Desire::at(
            (direction_of(heading) * onward)
                .extend((rise * 8.0).clamp(-speed, speed))
                .clamp_length_max(speed),
        ))
    }

    fn choose(
        &self,
        now: &mut Moment,
        left: Vec3,
        quarry: Option<ThingId>,
        random: &mut Random,
    ) -> Option<(usize, f32)> {
        let signs =
            Vec2::select(flat(left).abs().cmpgt(Vec2::splat(DEAD_ZONE)), flat(left).signum(), Vec2::ZERO);
        let toward = |direction: Vec2| (direction != Vec2::ZERO).then(|| heading_of(direction));
        let diagonal = toward(signs).filter(|_| signs.x != 0.0 && signs.y != 0.0);
        let mut axes = [toward(signs.with_y(0.0)), toward(signs.with_x(0.0))];
        if left.y.abs() > left.x.abs() {
            axes.reverse();
        }
        let present = self.heading.map(|(heading, _)| heading % 8);
        let reverse = present.map(|heading| (heading + 4) % 8);
        let (first, turn) = (random.below(8) as usize, if random.below(2) == 0 { 1 } else { 7 });
        let others = (0..8).map(|index| (first + index * turn) % 8);
        let ranked = [diagonal, axes[0], axes[1], present].into_iter().flatten().chain(others);
        let (position, flies) = (now.body.position, now.physique().flies);
        let climbs = (1..=(HIGHEST_CLIMB / CLIMB_STEP) as u32).map(|step| step as f32 * CLIMB_STEP);
        let rises =
            [left.z.clamp(-PROBE, PROBE), 0.0, -CLIMB_STEP, -2.0 * CLIMB_STEP].into_iter().chain(climbs);
        ranked.filter(|&heading| Some(heading) != reverse).chain(reverse).find_map(|heading| {
            let mut rises = rises.clone().filter(|&rise| flies || rise == 0.0);
            let rise = rises.find(|&rise| {
                let (physique, from) = (now.physique(), position + Vec3::Z * rise);
                (rise == 0.0
                    || now
                        .stage
                        .scene()
                        .trace(position, from, physique.standing, physique.solid_mask)
                        .is_clear())
                    && is_free(now, from, direction_of(heading) * PROBE, quarry)
            })?;
            Some((heading, position.z + rise))
        })
    }
}

/// Whether a body can go by `offset` with no wall, thing, ledge, hazard or switched-off area in its way.
fn is_free(now: &mut Moment, from: Vec3, offset: Vec2, quarry: Option<ThingId>) -> bool {
    let (map, physique, is_afloat) = (now.map(), now.physique(), now.is_afloat());
    let hull = physique.hull(now.body.crouched);
    let meeting = now.near.iter().filter(|(_, thing)| now.is_level_with(thing)).filter_map(|(id, thing)| {
        Some((thing.bounds().grown_by(hull).entered_by(from, from + offset.extend(0.0))?, *id))
    });
    let offset = match meeting.min_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((share, id)) if Some(id) == quarry => offset * share,
        Some(_) => return false,
        None => offset,
    };
    let paces = (offset.length() / PACE).ceil();
    let (mut point, pace, step) = (from, (offset / paces).extend(0.0), Vec3::Z * physique.step_height);
    let mut scene = now.stage.scene();
    let mut end_of_pace = |point: Vec3| {
        let trace = |from: Vec3, to: Vec3| scene.trace(from, to, hull, physique.solid_mask);
        let mut end = point + pace;
        if is_afloat {
            trace(point, end).is_clear().then_some(())?;
        } else {
            let raised = point + step * trace(point, point + step).fraction;
            trace(raised, raised + pace).is_clear().then_some(())?;
            let lowest = end - step - Vec3::Z * PACE;
            let floor = Some(trace(raised + pace, lowest))
                .filter(|floor| floor.normal.z >= physique.min_floor_normal)?;
            end = (raised + pace).lerp(lowest, floor.fraction);
        }
        let is_harmless = |trigger: u32| {
            matches!(map.setting().level.data.triggers[trigger as usize].effect, Effect::Switch(_))
        };
        let is_safe = scene.triggers_in(hull.shifted(end)).into_iter().all(is_harmless)
            && !map.setting().level.fixed.any_overlaps(hull.shifted(end), Mask::LAVA | Mask::SLIME);
        is_safe.then_some(end)
    };
    (0..paces as u32).all(|_| {
        let Some(end) = end_of_pace(point) else { return false };
        point = end;
        let area = map
            .holding(end, |_| true)
            .map(|place| place.area)
            .filter(|&area| now.here.is_none_or(|here| here.area != area));
        area.is_none_or(|area| now.router.is_enabled(area))
            && now.world.obstacles.iter().all(|(_, bounds)| {
                let region = map.keep_out_of(map.setting().frame.box_inward(bounds.min, bounds.max));
                !region.contains(end) || region.contains(from)
            })
    })
}
