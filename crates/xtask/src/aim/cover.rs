//! Straight shots at a target that stands still with its centre covered.

use footwork::{AimMode, Vec3, Weapon};

use super::Figures;
use super::scene::{Pair, Scene};

const FARTHEST: f32 = 1500.0;
/// Brute force tries this many directions each way across the target.
const GRID: usize = 48;
/// Ends the search on a level with hardly any cover.
const MOST_DRAWS_A_PAIR: u64 = 400;

pub fn measure(scene: &mut Scene, pairs: u64, figures: &mut Figures) {
    for _ in 0..pairs * MOST_DRAWS_A_PAIR {
        if figures.covered.cases == pairs {
            return;
        }
        let Some(pair) = scene.draw(FARTHEST).filter(|pair| !hits(scene, pair, pair.centre - pair.muzzle))
        else {
            continue;
        };
        let shows = shows(scene, &pair);
        let [default, elfbot] = if shows {
            [&mut figures.covered, &mut figures.covered_elfbot]
        } else {
            [&mut figures.hidden, &mut figures.hidden_elfbot]
        };
        for (mode, tally) in [(AimMode::Exposed, default), (AimMode::Elfbot, elfbot)] {
            let (shot, traces) = scene.aim(&pair, Weapon::hitscan(), mode);
            let hit = shot.fire.then(|| hits(scene, &pair, shot.facing));
            tally.count(hit, traces);
            if hit == Some(false) || (hit.is_none() && shows && mode == AimMode::Exposed) {
                scene.list_failure("covered", &pair, &shot);
            }
        }
    }
}

fn hits(scene: &Scene, pair: &Pair, direction: Vec3) -> bool {
    let from = pair.muzzle - pair.centre;
    let way = direction.normalize() * (2.0 * from.length());
    pair.contact(from, from + way)
        .is_some_and(|share| scene.is_clear(pair.muzzle, pair.muzzle + way * share, Vec3::splat(pair.radius)))
}

/// Tries a grid of directions over the rectangle that the target fills.
fn shows(scene: &Scene, pair: &Pair) -> bool {
    let ahead = (pair.centre - pair.muzzle).normalize();
    let right = ahead.cross(Vec3::Z).normalize_or(Vec3::X);
    let up = right.cross(ahead);
    let (mut min, mut max) = (Vec3::INFINITY, Vec3::NEG_INFINITY);
    for corner in 0..8 {
        let side = Vec3::from([1, 2, 4].map(|bit| if corner & bit == 0 { -1.0 } else { 1.0 }));
        let line = pair.centre + pair.reach() * side - pair.muzzle;
        let seen = Vec3::new(line.dot(right), line.dot(up), 0.0) / line.dot(ahead);
        (min, max) = (min.min(seen), max.max(seen));
    }
    (0..GRID * GRID).any(|cell| {
        let place = (Vec3::new((cell % GRID) as f32, (cell / GRID) as f32, 0.0) + 0.5) / GRID as f32;
        let seen = min + (max - min) * place;
        hits(scene, pair, ahead + right * seen.x + up * seen.y)
    })
}
