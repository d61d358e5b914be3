//! The aiming routine of SkinSki's ELFBot: fire at the centre if that is clear, or else at the first of 25 random
//! points that is. Here the points lie in the target's own box, shots start at the muzzle, have their width and
//! stop at actors, and a point is kept for as long as it stays clear.

use glam::Vec3;

use super::ShotKind;
use super::trials::{ClearShot, Trials};
use crate::random::Random;

const RANDOM_TRIES: usize = 25;

pub(super) fn find(
    trials: &mut Trials,
    arc: ShotKind,
    earlier: Option<Vec3>,
    random: &mut Random,
) -> Option<ClearShot> {
    let half_size = trials.target.half_size;
    let random_point = |_| Vec3::from_array([(); 3].map(|()| 2.0 * random.unit() - 1.0)) * half_size;
    let mut points = [Vec3::ZERO].into_iter().chain(earlier).chain((0..RANDOM_TRIES).map(random_point));
    points.find_map(|point| trials.at_target(point, arc).ok())
}
