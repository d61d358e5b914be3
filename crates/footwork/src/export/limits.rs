//! Keeps a file to what the engine can take.

use std::collections::BTreeSet;

use super::links::Link;
use crate::error::{Result, ensure};

/// The engine's router has room for this many links out of an area, and as many into one.
pub(super) const MAX_LINKS: usize = 128;
/// Half of the 128 MB that the engine has by default for a whole level.
const MAX_MEMORY: usize = 64 << 20;
/// What the engine sets aside beyond the file itself.
const BYTES_FOR_A_LINK: usize = 160;
const BYTES_FOR_AN_AREA: usize = 96;

/// Leaves out the links into dead ends, which the engine cannot route to, and the least useful of too many.
/// It gives the rooms that had so many that the only link between two rooms had to go.
pub(super) fn trim(links: &mut Vec<Link>, rooms: usize) -> BTreeSet<u32> {
    // A second link between two rooms goes before the only one between two others.
    links.sort_by(|a, b| (a.from, a.to).cmp(&(b.from, b.to)).then(a.seconds.total_cmp(&b.seconds)));
    let pairs = links.chunk_by(|a, b| (a.from, a.to) == (b.from, b.to));
    let mut ranked: Vec<(usize, Link)> = pairs.flat_map(|pair| pair.iter().copied().enumerate()).collect();

    ranked.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.seconds.total_cmp(&b.1.seconds)));
    let (mut exits, mut entries) = (vec![0; rooms], vec![0; rooms]);
    let mut overfull = BTreeSet::new();
    links.clear();
    for (rank, link) in ranked {
        if exits[link.from as usize] < MAX_LINKS && entries[link.to as usize] < MAX_LINKS {
            exits[link.from as usize] += 1;
            entries[link.to as usize] += 1;
            links.push(link);
        } else if rank == 0 {
            overfull.insert(if exits[link.from as usize] < MAX_LINKS { link.to } else { link.from });
        }
    }
    loop {
        let before = links.len();
        links.retain(|link| {
            let leads_on = exits[link.to as usize] > 0;
            exits[link.from as usize] -= usize::from(!leads_on);
            leads_on
        });
        if links.len() == before {
            links.sort_by_key(|link| link.from);
            return overfull;
        }
    }
}

pub(super) fn check_memory(areas: usize, links: usize, bytes: usize) -> Result<()> {
    let needed = bytes + links * BYTES_FOR_A_LINK + areas * BYTES_FOR_AN_AREA;
    ensure!(
        needed <= MAX_MEMORY,
        "its {areas} areas and {links} links would take {} MB of the engine's memory, and the limit is {} MB",
        needed.div_ceil(1 << 20),
        MAX_MEMORY >> 20
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::check_memory;

    #[test]
    fn a_file_too_large_for_the_engine_is_refused_with_the_limit() {
        assert!(check_memory(20_000, 30_000, 4 << 20).is_ok());
        let refusal = check_memory(200_000, 300_000, 40 << 20).unwrap_err().to_string();
        assert!(refusal.contains("300000 links would take 105 MB") && refusal.contains("limit is 64 MB"));
    }
}
