//! Which fixed solids differ between two levels.

use std::collections::HashMap;

use super::data::{LevelData, Solid};

/// The solids to take out of an old list and of a new one, in order, to leave the two the same.
#[derive(Debug, Default)]
pub(crate) struct Difference {
    pub removed: Vec<usize>,
    pub added: Vec<usize>,
}

impl Difference {
    pub fn between(old: &[Solid], new: &[Solid]) -> Self {
        let first = old.iter().zip(new).take_while(|(a, b)| a == b).count();
        let after =
            old[first..].iter().rev().zip(new[first..].iter().rev()).take_while(|(a, b)| a == b).count();
        let (old, new) = (&old[..old.len() - after], &new[..new.len() - after]);
        // How many more solids with each box are still to come in the old list than in the new.
        let mut surplus: HashMap<[[u32; 3]; 2], i32> = HashMap::new();
        let key = |solid: &Solid| {
            let bounds = solid.piece.bounds();
            [bounds.min, bounds.max].map(|corner| corner.to_array().map(f32::to_bits))
        };
        old[first..].iter().for_each(|solid| *surplus.entry(key(solid)).or_default() += 1);
        new[first..].iter().for_each(|solid| *surplus.entry(key(solid)).or_default() -= 1);

        let (mut difference, mut in_old, mut in_new) = (Self::default(), first, first);
        while let (Some(a), Some(b)) = (old.get(in_old), new.get(in_new)) {
            if a == b {
                (in_old, in_new) = (in_old + 1, in_new + 1);
            } else if surplus[&key(a)] <= 0 && surplus[&key(b)] < 0 {
                *surplus.entry(key(b)).or_default() += 1;
                difference.added.push(in_new);
                in_new += 1;
            } else {
                *surplus.entry(key(a)).or_default() -= 1;
                difference.removed.push(in_old);
                in_old += 1;
            }
        }
        difference.removed.extend(in_old..old.len());
        difference.added.extend(in_new..new.len());
        difference
    }
}

impl LevelData {
    /// Whether all that acts on a body is the same in both, but for the fixed solids.
    pub fn works_like(&self, other: &Self) -> bool {
        (self.up, self.gravity, &self.triggers, &self.tripwires)
            == (other.up, other.gravity, &other.triggers, &other.tripwires)
            && (&self.movers, &self.switches) == (&other.movers, &other.switches)
    }
}
