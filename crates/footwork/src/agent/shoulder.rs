//! Avoidance for a carried body, which cannot fall and may brush past others. So it needs no search, and no turns.

use glam::Vec2;

use super::journey::Standing;
use super::moment::{Desire, Moment};
use crate::geometry::flat;

/// Meetings farther off than this are left for later.
const HORIZON: f32 = 0.6;
const MARGIN: f32 = 4.0;
/// It takes at least this long to step aside, or to close a gap.
const REACTION: f32 = 0.15;
/// Everyone keeps right, which settles symmetric meetings.
const KEEP_RIGHT: f32 = 2.0;
/// It never stops for others: this share of its speed is left.
const LEAST_PACE: f32 = 0.5;
/// It gives up this share of the speed at which it would bump into someone.
const DEFERENCE: f32 = 0.3;

/// The velocity that steps aside from whom it would meet, and does not run into whom it follows.
pub(super) fn past_others(now: &Moment, desire: Desire, standing: Standing, is_impatient: bool) -> Vec2 {
    let (wanted, hull) = (flat(desire.velocity), now.hull());
    let (heading, speed) = wanted.normalize_and_length();
    if speed < 1.0 {
        return wanted;
    }
    let horizon = HORIZON.min(desire.reach / speed);
    let (mut aside, mut slowing) = (Vec2::ZERO, Vec2::ZERO);
    for (id, thing) in &now.near {
        let theirs = thing.bounds();
        let (offset, closing) = (flat(theirs.centre() - hull.centre()), wanted - flat(thing.velocity));
        let is_level = theirs.min.z < hull.max.z && theirs.max.z > hull.min.z;
        if !is_level
            || offset.dot(closing) <= 0.0
            || offset.dot(heading) <= 0.0
            || standing.quarry.contains(&Some(*id))
        {
            continue;
        }
        let room = (hull.size().x + theirs.size().x) * 0.5;
        let (line, rate) = closing.normalize_and_length();
        let (towards, distance) = offset.normalize_and_length();
        let (miss, seconds) = (line.perp_dot(offset) + KEEP_RIGHT, (distance - room).max(0.0) / rate);
        if miss.abs() < room + MARGIN && seconds < horizon {
            aside -= line.perp() * ((room + MARGIN).copysign(miss) - miss) / (seconds + REACTION);
            let excess = (closing.dot(towards) - (distance - room).max(0.0) / REACTION) * DEFERENCE;
            if excess > 0.0 && excess * excess > slowing.length_squared() {
                slowing = towards * excess;
            }
        }
    }
    let velocity = wanted + aside.clamp_length_max(speed) - if is_impatient { Vec2::ZERO } else { slowing };
    (velocity + heading * (speed * LEAST_PACE - velocity.dot(heading)).max(0.0)).clamp_length_max(speed)
}
