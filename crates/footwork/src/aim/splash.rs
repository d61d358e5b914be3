//! Finds a surface near the target on which a shot can burst.

use glam::Vec3;
use smallvec::SmallVec;

use super::projectile::path_end;
use super::trials::{ClearShot, Launch, Trials};
use super::{Impact, NoShot, ShotKind, ShotSweep, TestedShot};
use crate::geometry::Frame;

/// How many ways to look from the target for a surface.
const DIRECTIONS: usize = 64;
/// The share of the blast's radius within which it still does enough harm.
const USEFUL_SHARE: f32 = 0.75;
/// A shot is followed this much past its mark, so that it is sure to meet the surface.
const OVERSHOOT: f32 = 1.02;
/// Turning by this many radians at a time spreads directions most evenly.
const GOLDEN_ANGLE: f32 = 2.399_963;

pub(super) fn find(trials: &mut Trials) -> Option<ClearShot> {
    // A blast that went round an ally would hurt it.
    if trials.weapon.blast_radius == 0.0 || trials.refusal().is_ally() {
        return None;
    }
    trials.arcs().iter().find_map(|&arc| {
        let time = trials.lead(Vec3::ZERO, arc)?.time;
        let centre = trials.centre_at(time);
        let marks = surfaces_around(trials, centre);
        marks.into_iter().find_map(|mark| {
            let launch = trials.lob(mark, arc)?;
            try_burst(trials, launch, mark - centre)
        })
    })
}

/// Where a shot would touch the surfaces that the target is open to, nearest first.
fn surfaces_around(trials: &Trials, centre: Vec3) -> SmallVec<[Vec3; DIRECTIONS]> {
    let frame = Frame::unscaled(trials.tracer.up_axis());
    let reach = trials.weapon.blast_radius * USEFUL_SHARE + trials.target.half_size.length();
    let marks = (0..DIRECTIONS).filter_map(|index| {
        let height = 2.0 * index as f32 / (DIRECTIONS - 1) as f32 - 1.0;
        let (sine, cosine) = libm::sincosf(index as f32 * GOLDEN_ANGLE);
        let level = libm::sqrtf(1.0 - height * height);
        let direction = frame.outward(Vec3::new(cosine * level, sine * level, height));
        let surface = look(trials, centre, centre + direction * reach, trials.weapon.radius)?;
        (surface.struck.thing().is_none() && surface.normal != Vec3::ZERO).then_some(surface.position)
    });
    let mut marks: SmallVec<_> = marks.filter(|&mark| is_in_blast(trials, centre, mark)).collect();
    marks.sort_unstable_by(|a: &Vec3, b| a.distance(centre).total_cmp(&b.distance(centre)));
    marks
}

fn try_burst(trials: &mut Trials, Launch { path, time }: Launch, offset: Vec3) -> Option<ClearShot> {
    let (end, impact) = trials.landing(&path, (time * OVERSHOOT).min(path_end(trials.weapon)))?;
    let centre = trials.centre_at(end);
    // A blast does not pass through walls. It is looked at from just off the surface.
    let burst = impact.position + impact.normal * (trials.weapon.blast_radius * 0.01);
    let harms = impact.struck.thing().is_none()
        && impact.normal != Vec3::ZERO
        && is_in_blast(trials, centre, impact.position)
        && look(trials, centre, burst, 0.0).is_none();
    let refusal = if harms {
        trials.check_limits(&path, end).and_then(|()| trials.check_safety(&path, end)).err()
    } else {
        Some(NoShot::Blocked(impact))
    };
    trials.record(TestedShot { refusal, chosen: false, path, end }, offset, ShotKind::Splash).ok()
}

fn is_in_blast(trials: &Trials, centre: Vec3, burst: Vec3) -> bool {
    let from_box = ((burst - centre).abs() - trials.target.half_size).max(Vec3::ZERO);
    from_box.length() <= trials.weapon.blast_radius * USEFUL_SHARE
}

fn look(trials: &Trials, from: Vec3, to: Vec3, radius: f32) -> Option<Impact> {
    let sweep = ShotSweep::new(from, to, Vec3::splat(radius));
    trials.tracer.trace(&ShotSweep { ignored: Some(trials.target.id), ..sweep })
}
