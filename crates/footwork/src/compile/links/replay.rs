//! Takes a proven link again, to see where the body goes.

use glam::Vec3;

use super::prover::{FRAME, LONGEST_LINK, Prover};
use crate::body::Body;
use crate::nav::Map;
use crate::travel::{Manoeuvre, Pilot, Trial};

/// A link does not keep the moment of its mover's travel that it was proven at, so this many are tried.
const MOMENTS: u16 = 64;
/// A body that goes this much farther in a frame than its speed explains was teleported.
const LONGEST_STRIDE: f32 = 48.0;

/// The body's origin in each frame, in one run for each stretch between teleporters. `None` if it never arrives.
pub(crate) fn replay(map: &Map, [from, to]: [u32; 2], manoeuvre: &Manoeuvre) -> Option<Vec<Vec<Vec3>>> {
    let decks = [manoeuvre.start_deck, manoeuvre.end_deck].into_iter().flatten();
    let motions = decks.map(|deck| &map.setting().level.data.movers[usize::from(deck)].motion);
    let span = motions.map(|motion| motion.period().unwrap_or(1.0)).fold(0.0, f32::max);
    let moments = [0, MOMENTS].into_iter().chain(1..MOMENTS).take_while(|&moment| moment == 0 || span > 0.0);
    let mut prover = Prover::new(map);
    moments.map(|moment| span * f32::from(moment) / f32::from(MOMENTS)).find_map(|clock| {
        let mut scene = prover.scene(&[from, to], clock);
        let start = manoeuvre.start + scene.displacement(manoeuvre.start_deck);
        let body = Body { crouched: map.area(from).class.crouch, ..Body::at(start) };
        let mut trial = Trial::new(body, Pilot::with_handicap(0.0), &mut scene);
        let (mut runs, mut run, mut speed) = (Vec::new(), vec![start], 0.0);
        let watch = |trial: &Trial| {
            if trial.body.position.distance(trial.position_before) > LONGEST_STRIDE + speed * FRAME {
                runs.push(std::mem::take(&mut run));
            }
            run.push(trial.body.position);
            speed = trial.body.velocity.length();
        };
        trial.perform_watched(manoeuvre, &mut scene, FRAME, LONGEST_LINK, watch).ok()?;
        run.push(manoeuvre.end() + scene.displacement(manoeuvre.end_deck));
        runs.push(run);
        Some(runs)
    })
}
