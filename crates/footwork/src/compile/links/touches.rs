//! Ways to touch a box that no floor reaches, such as an item in the air, and to come down safely afterwards.

use glam::Vec3;

use super::approaches;
use super::carriers::aims_through;
use super::flight::{natural_landing, steered_landings};
use super::prover::{Draft, Found, Prover};
use crate::geometry::{Aabb, flat};
use crate::nav::Map;
use crate::travel::{Aim, Failure, LinkKind, Manoeuvre, Trial, Until};

/// The box is made this much smaller, for a margin.
const MARGIN: f32 = 2.0;
const MAX_LANDINGS: usize = 6;
const MAX_WAYS: usize = 8;

/// Each way's `seconds` are those until the touch.
pub(crate) fn ways_to_touch(map: &Map, target: Aabb) -> Vec<Found> {
    let (mut prover, mut found) = (Prover::new(map), Vec::new());
    let until = Until::Touching(target.inset(Vec3::splat(MARGIN)));
    let region = target.inset(Vec3::splat(MARGIN)).grown_by(map.physique().standing);
    approaches::offer(&mut prover, region, until, LinkKind::Drop, |prover, draft| {
        let way = (found.len() < MAX_WAYS).then(|| touch_and_land(prover, &draft)).flatten();
        way.map(|way| found.push(way)).is_some()
    });
    for launch in launches(map) {
        let Some(launched) = prover.attempt(&launch) else { continue };
        let coasting = Aim { until, ..Aim::coasting(region.centre()) };
        let mut coasted = launched;
        let _ = natural_landing(map, &mut coasted, &mut prover.scene(&[], 0.0));
        let aims = aims_through(&prover, &launched, coasted.swept.max.z, region, until);
        let way = (aims.into_iter().chain([coasting]))
            .find_map(|aim| touch_and_land(&mut prover, &launch.then(aim, launch.from)));
        found.extend(way);
    }
    found
}

/// Every distinct beginning of a link that ends with a pad or teleporter taking the body.
fn launches(map: &Map) -> Vec<Draft> {
    let mut launches: Vec<Draft> = Vec::new();
    for (link, passage) in map.graph.links.iter().filter_map(|link| Some((link, map.passage(link)?))) {
        let aims = &passage.manoeuvre.aims;
        for last in (0..aims.len()).filter(|&aim| matches!(aims[aim].until, Until::Carried(_))) {
            let manoeuvre = Manoeuvre { aims: aims[..=last].into(), ..passage.manoeuvre };
            let mut from_here = launches.iter().rev().take_while(|known| known.from == link.from);
            if !from_here.any(|known| known.manoeuvre == manoeuvre) {
                launches.push(Draft {
                    from: link.from,
                    to: link.from,
                    kind: link.kind,
                    manoeuvre,
                    clock: 0.0,
                });
            }
        }
    }
    launches
}

fn touch_and_land(prover: &mut Prover, touch: &Draft) -> Option<Found> {
    let touched = prover.attempt(touch)?;
    let mut way = land(prover, touch, touched, 3)?;
    way.passage.seconds = touched.seconds;
    Some(way)
}

fn land(prover: &mut Prover, so_far: &Draft, trial: Trial, carriers_left: u32) -> Option<Found> {
    let (map, mut coasted) = (prover.map, trial);
    let natural = natural_landing(map, &mut coasted, &mut prover.scene(&[], 0.0));
    let steered =
        steered_landings(map, &trial.body).into_iter().take(MAX_LANDINGS).map(|(place, seconds)| {
            let inward =
                flat(place.point - trial.body.position - trial.body.velocity * seconds).normalize_or_zero();
            (map.walk_on(place, inward, 24.0, 16.0), f32::MAX)
        });
    let plain = natural.into_iter().flat_map(|place| [(place, f32::MAX), (place, f32::MIN)]);
    let landed = plain.chain(steered).find_map(|(place, steer_below)| {
        let (aim, to) = prover.aim_at(place)?;
        prover.prove(&so_far.then(Aim { steer_below, ..aim }, to))
    });
    match natural {
        Err(Failure::Carried(next)) if landed.is_none() && carriers_left > 0 => {
            let aim = Aim { until: Until::Carried(next), ..Aim::coasting(coasted.position_before) };
            let longer = so_far.then(aim, so_far.from);
            let trial = prover.attempt(&longer)?;
            land(prover, &longer, trial, carriers_left - 1)
        }
        _ => landed,
    }
}
