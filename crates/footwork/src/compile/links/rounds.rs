//! Goes round the sites of a tile. After an edit, a site that nothing has changed for keeps its links.

use std::sync::Arc;

use glam::Vec3;

use super::Found;
use super::journal::{Journal, Precedent, Record};
use super::ledges::Linker;
use super::prover::Prover;
use super::revision::{Revision, mark_of};
use super::sites::{Site, range_of, sites, target_in};
use crate::compile::areas::column_of;
use crate::geometry::Aabb;
use crate::nav::{Map, Place, Tile};

/// A tile's sites in order, each with its record.
pub(super) type Round = Vec<(Site, Arc<Record>)>;

/// `earlier` is the tile's round before an edit, and the first of its links among the old passages.
pub(super) fn link<'a>(
    prover: &mut Prover<'a>,
    journal: &Journal,
    tile: &Tile,
    earlier: Option<(&Round, u32)>,
) -> (Vec<Found>, Round) {
    let (map, mut linker) = (prover.map, Linker::new(prover));
    let Some(((round, first_link), revision)) = earlier.zip(journal.revision) else {
        let round = sites(map, tile)
            .into_iter()
            .map(|site| (site, journal.record(None, || linker.link(&site))))
            .collect();
        return (linker.found, round);
    };
    let precedents: Vec<Precedent> = (round.iter())
        .scan(first_link, |next, (_, record)| {
            Some(Precedent {
                record: Arc::clone(record),
                first_link: std::mem::replace(next, *next + record.links),
            })
        })
        .collect();
    let carried = |site: &Site| {
        Some(Site { place: Place { area: revision.successor(site.place.area)?, ..site.place }, ..*site })
    };
    let is_touched = revision.areas.touches(column_of(tile.key).padded(Vec3::splat(4.0)));
    let same_sites =
        (!is_touched).then(|| round.iter().map(|(site, _)| carried(site)).collect::<Option<Vec<_>>>());

    // A site's flood goes by the links of those before it. These are the marks of the areas that others now leave.
    let mut relinked: Vec<Aabb> = Vec::new();
    let starts_of = |precedent: &Precedent| {
        precedent.passages().map(|passage| mark_of(revision.old, revision.old_link(passage).from))
    };
    let (mut next, mut new_round) = (0, Vec::with_capacity(round.len()));
    for site in same_sites.flatten().unwrap_or_else(|| sites(map, tile)) {
        let is_it = |&index: &usize| {
            let was = &round[index].0;
            (was.ends, was.place.point, was.outward) == (site.ends, site.place.point, site.outward)
        };
        let (twin, first) = ((next..round.len()).chain(0..next).find(is_it), linker.found.len());
        let in_turn = twin.filter(|&twin| twin >= next).map(|twin| {
            relinked
                .extend(precedents[std::mem::replace(&mut next, twin + 1)..twin].iter().flat_map(starts_of));
            (&round[twin].0, &precedents[twin])
        });
        let standing = in_turn.and_then(|(was, precedent)| {
            let is_same = revision.successor(was.place.area) == Some(site.place.area)
                && !relinked.iter().any(|mark| mark.overlaps(precedent.record.flooded));
            let links = is_same.then(|| precedent.links_that_stand(revision))??;
            (!has_other_targets(map, revision, &site)).then_some((links, &precedent.record))
        });
        if let Some((mut links, record)) = standing {
            linker.found.append(&mut links);
            new_round.push((site, Arc::clone(record)));
            continue;
        }
        new_round
            .push((site, journal.record(twin.map(|twin| precedents[twin].clone()), || linker.link(&site))));
        let (links, before) = (&linker.found[first..], in_turn.map(|(_, precedent)| precedent));
        let is_same = |(link, passage): (&Found, u32)| {
            revision.found(passage).is_some_and(|was| {
                (was.start(), was.end(), was.cost()) == (link.start(), link.end(), link.cost())
            })
        };
        if !before.is_some_and(|before| {
            before.passages().len() == links.len() && links.iter().zip(before.passages()).all(is_same)
        }) {
            relinked.extend(
                before
                    .into_iter()
                    .flat_map(starts_of)
                    .chain(links.iter().map(|link| mark_of(map, link.from))),
            );
        }
    }
    (linker.found, new_round)
}

fn has_other_targets(map: &Map, revision: &Revision, site: &Site) -> bool {
    let range = range_of(map, site);
    revision.areas.touches(range)
        && [(revision.old, &revision.gone), (map, &revision.come)].into_iter().any(|(map, areas)| {
            areas
                .iter()
                .any(|&area| map.area(area).bounds.overlaps(range) && target_in(map, site, area).is_some())
        })
}
