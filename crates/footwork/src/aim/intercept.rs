//! When a projectile can be where its target is.

/// Each time tried is this much later than the last.
const GROWTH: f32 = 1.2;
const HALVINGS: usize = 24;
const DIP_ROUNDS: usize = 16;

/// The first and second times at which `shortfall` is zero are those of the low and the high arc.
///
/// `shortfall` gives the distance by which a shot of some flight time would fall short, whichever way it is fired.
/// It is positive at 0. `first_guess` is a time before which it is unlikely to have a root.
pub(super) fn flight_time(
    mut shortfall: impl FnMut(f32) -> f32,
    first_guess: f32,
    latest: f32,
    high: bool,
) -> Option<f32> {
    let mut before = (0.0, shortfall(0.0));
    let mut earlier = before;
    let mut time = first_guess.max(latest * 1e-7).max(f32::MIN_POSITIVE);
    while before.0 < latest {
        time = time.min(latest);
        let now = (time, shortfall(time));
        let (was_short, is_short) = (before.1 > 0.0, now.1 > 0.0);
        match (was_short, is_short) {
            (true, false) if !high => return Some(boundary(|t| shortfall(t) <= 0.0, before.0, time)),
            (false, true) if high => return Some(boundary(|t| shortfall(t) <= 0.0, time, before.0)),
            // Near the limit of its range both roots can lie between two tries.
            (true, true) if before.1 < earlier.1 && (before.1 < now.1 || time == latest) => {
                if let Some(within) = dip(&mut shortfall, earlier.0, time) {
                    let outside = if high { time } else { earlier.0 };
                    return Some(boundary(|t| shortfall(t) <= 0.0, outside, within));
                }
            }
            _ => {}
        }
        (earlier, before, time) = (before, now, time * GROWTH);
    }
    None
}

/// A value at which `holds` is true, right beside one at which it is not.
pub(super) fn boundary(mut holds: impl FnMut(f32) -> bool, mut outside: f32, mut inside: f32) -> f32 {
    for _ in 0..HALVINGS {
        let middle = 0.5 * (outside + inside);
        *(if holds(middle) { &mut inside } else { &mut outside }) = middle;
    }
    inside
}

/// A time at which a function with one minimum is not positive.
fn dip(function: &mut impl FnMut(f32) -> f32, mut start: f32, mut end: f32) -> Option<f32> {
    for _ in 0..DIP_ROUNDS {
        let third = (end - start) / 3.0;
        let [early, late] = [start + third, end - third].map(|time| (time, function(time)));
        let lower = if early.1 < late.1 { early } else { late };
        if lower.1 <= 0.0 {
            return Some(lower.0);
        }
        (start, end) = if early.1 < late.1 { (start, late.0) } else { (early.0, end) };
    }
    None
}
