//! What a compile keeps for the next one, and where the next one's level differs.

use std::fmt;

use glam::Vec3;

use super::areas::Draft;
use super::links::Records;
use super::roles;
use crate::geometry::{Aabb, Zone};
use crate::level::Difference;
use crate::nav::{Map, Role};
use crate::world::Setting;

/// A body that tries out a mover stays this near to it.
const RIDER_REACH: f32 = 256.0;

/// How a map was worked out. A file does not hold it.
pub(crate) struct Workings {
    pub(super) draft: Draft,
    pub(super) records: Records,
}

impl fmt::Debug for Workings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Workings").finish_non_exhaustive()
    }
}

/// An earlier map, and how a level differs from that one's.
pub(super) struct Change<'a> {
    pub old: &'a Map,
    pub workings: &'a Workings,
    /// Holds each solid that has come or gone, and each mover that has another role.
    pub solids: Zone,
    /// The same, and the heights at which a falling body is now lost, or no longer is.
    pub hazards: Zone,
    pub roles: Vec<Role>,
}

impl<'a> Change<'a> {
    /// `None` if nothing of the old map can be used.
    pub fn since(old: &'a Map, setting: &Setting) -> Option<Self> {
        let (workings, before) = (old.workings.as_ref()?, old.setting());
        let (was, is) = (&before.level.data, &setting.level.data);
        // A flyer's space goes as far as the level does.
        if !was.works_like(is) || setting.physique.flies && setting.bounds != before.bounds {
            return None;
        }
        let Difference { removed, added } = Difference::between(&was.solids, &is.solids);
        let changed = removed
            .iter()
            .map(|&index| &was.solids[index])
            .chain(added.iter().map(|&index| &is.solids[index]));
        let solids = Zone::new(changed.map(|solid| solid.piece.bounds().padded(Vec3::splat(0.5))));

        let (mut roles, mut boxes) = (old.graph.roles.clone(), solids.boxes().collect::<Vec<_>>());
        for ((mover, role), &reach) in (0..).zip(&mut roles).zip(&setting.level.mover_reach) {
            if solids.touches(reach.padded(Vec3::splat(RIDER_REACH))) {
                let before = std::mem::replace(role, roles::role_of(setting, mover));
                boxes.extend((before != *role).then_some(reach.padded(Vec3::ONE)));
            }
        }
        let bottoms = [before, setting].map(|setting| setting.bounds.min.z);
        let void = (bottoms[0] != bottoms[1])
            .then(|| Aabb { min: Vec3::MIN, max: Vec3::MAX.with_z(bottoms[0].max(bottoms[1])) });
        let hazards = Zone::new(boxes.iter().copied().chain(void));
        Some(Self { old, workings, solids: Zone::new(boxes), hazards, roles })
    }
}

/// For each new item, the old one that it is. They keep their order, since that breaks ties in later passes.
pub(super) fn pair_in_order(
    old: usize,
    new: usize,
    is_same: impl Fn(usize, usize) -> bool,
) -> Vec<Option<usize>> {
    let mut next = 0;
    let twins: Vec<Option<usize>> = (0..new)
        .map(|item| (next..old).chain(0..next).find(|&was| is_same(was, item)).inspect(|was| next = was + 1))
        .collect();
    // The longest run of twins that rises: the last item of the best run of each length, and the one before each item.
    let (mut lasts, mut before): (Vec<usize>, _) = (Vec::new(), vec![None; new]);
    for item in (0..new).filter(|&item| twins[item].is_some()) {
        let length = lasts.partition_point(|&last| twins[last] < twins[item]);
        before[item] = length.checked_sub(1).map(|shorter| lasts[shorter]);
        match lasts.get_mut(length) {
            Some(last) => *last = item,
            None => lasts.push(item),
        }
    }
    let mut pairs = vec![None; new];
    std::iter::successors(lasts.last().copied(), |&item| before[item])
        .for_each(|item| pairs[item] = twins[item]);
    pairs
}
