//! Cuts the rooms into clusters, so that the engine routes in two levels and a first route to a goal is quick.
//!
//! A portal is a room that belongs to exactly two clusters, and no link may join two clusters but through one. Rooms
//! are put in rings by their distance in links from one end of the level, and thin rings become the portals.

use super::links::Link;

/// The engine's routes through portals are a little worse, so a cluster is no smaller than this.
const LEAST_ROOMS: usize = 512;
/// It routes through each of a cluster's portals in turn.
const MOST_PORTALS: usize = 12;

/// Clusters are numbered from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Home {
    /// It has no links.
    None,
    Cluster(u32),
    /// Between this cluster and the next.
    Portal(u32),
}

/// Each room's home, and the number of clusters.
pub(super) fn find(rooms: usize, links: &[Link]) -> (Vec<Home>, u32) {
    let mut neighbours = vec![Vec::new(); rooms];
    for link in links {
        neighbours[link.from as usize].push(link.to);
        neighbours[link.to as usize].push(link.from);
    }
    let (mut homes, mut cluster, mut size) = (vec![Home::None; rooms], 1, 0);
    let mut visits = vec![0; rooms];
    for room in 0..rooms {
        if homes[room] != Home::None || neighbours[room].is_empty() {
            continue;
        }
        let far_end = rings(&neighbours, room as u32, &mut visits).concat().pop().unwrap_or(room as u32);
        let rings = rings(&neighbours, far_end, &mut visits);
        let mut left: usize = rings.iter().map(Vec::len).sum();
        if size >= LEAST_ROOMS {
            (cluster, size) = (cluster + 1, 0);
        }
        for ring in rings {
            left -= ring.len();
            let is_cut = ring.len() <= MOST_PORTALS && size.min(left) >= LEAST_ROOMS;
            let home = if is_cut { Home::Portal(cluster) } else { Home::Cluster(cluster) };
            ring.iter().for_each(|&room| homes[room as usize] = home);
            (cluster, size) = if is_cut { (cluster + 1, 0) } else { (cluster, size + ring.len()) };
        }
    }
    (homes, cluster)
}

/// The rooms that are joined to `first`, by their distance from it. `visits` counts how often each has been listed.
fn rings(neighbours: &[Vec<u32>], first: u32, visits: &mut [u8]) -> Vec<Vec<u32>> {
    visits[first as usize] += 1;
    let (visit, mut rings) = (visits[first as usize], vec![vec![first]]);
    loop {
        let around = rings[rings.len() - 1].iter().flat_map(|&room| &neighbours[room as usize]).copied();
        let next: Vec<u32> =
            around.filter(|&room| std::mem::replace(&mut visits[room as usize], visit) != visit).collect();
        if next.is_empty() {
            return rings;
        }
        rings.push(next);
    }
}
