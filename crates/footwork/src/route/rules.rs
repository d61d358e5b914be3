use smallvec::SmallVec;

use super::Access;
use crate::nav::{Gate, Link, Map, Passage};
use crate::travel::TravelFlags;

/// All that decides which links a search may use. Each list is sorted.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Rules {
    pub flags: TravelFlags,
    /// The doors that a switch has opened.
    pub opened: SmallVec<[u16; 8]>,
    /// The doors that are taken to be wherever the route needs them.
    pub hoped: SmallVec<[u16; 8]>,
    /// Links that are distrusted, switched off or blocked.
    pub closed: SmallVec<[u32; 32]>,
    /// Areas, each with the factor that its cost is raised by.
    pub dearer: SmallVec<[(u32, f32); 8]>,
}

impl Rules {
    pub fn new(flags: TravelFlags) -> Self {
        Self { flags, ..Self::default() }
    }

    /// With every door wherever it is needed.
    pub fn hopeful(map: &Map, flags: TravelFlags) -> Self {
        Self { hoped: SmallVec::from_slice(&map.network().switched), ..Self::new(flags) }
    }

    /// Whether they are [`hopeful`](Self::hopeful), and no more.
    pub fn is_hopeful(&self, map: &Map) -> bool {
        self.opened.is_empty()
            && self.closed.is_empty()
            && self.dearer.is_empty()
            && self.hoped.iter().eq(&map.network().switched)
    }

    /// Says whether it was open until now.
    pub fn close(&mut self, link: u32) -> bool {
        self.closed.binary_search(&link).map_err(|at| self.closed.insert(at, link)).is_err()
    }

    /// Says whether that changes anything.
    pub fn make_dearer(&mut self, area: u32, factor: f32) -> bool {
        factor > 1.0
            && self
                .dearer
                .binary_search_by_key(&area, |known| known.0)
                .map_err(|at| self.dearer.insert(at, (area, factor)))
                .is_err()
    }

    /// The seconds that are counted for each unit of distance in an area.
    pub fn toll(&self, map: &Map, area: u32) -> f32 {
        let factor =
            self.dearer.binary_search_by_key(&area, |known| known.0).map_or(1.0, |at| self.dearer[at].1);
        map.tolls[area as usize] * factor
    }

    pub fn passes(&self, map: &Map, gate: Gate) -> bool {
        map.opens_by_itself(gate)
            || self.opened.contains(&gate.mover) == gate.away
            || self.hoped.contains(&gate.mover)
    }

    fn allows_kind(&self, map: &Map, link: &Link) -> bool {
        map.passage(link).map_or(self.flags.allows(link.kind), |passage| self.flags.allows_all(passage.needs))
    }

    /// Whether a link is of an allowed kind, and its doors are open.
    pub fn allows(&self, map: &Map, link: &Link) -> bool {
        self.allows_kind(map, link) && map.gates_on(link).all(|gate| self.passes(map, gate))
    }

    /// Whether a link could be taken, if its doors were open.
    pub fn lets_try(&self, map: &Map, link: u32) -> bool {
        self.allows_kind(map, map.link(link)) && self.closed.binary_search(&link).is_err()
    }

    pub fn allows_passage(&self, map: &Map, passage: &Passage) -> bool {
        self.flags.allows_all(passage.needs) && passage.gates.iter().all(|&gate| self.passes(map, gate))
    }

    pub fn allows_link(&self, map: &Map, link: u32) -> bool {
        self.allows(map, map.link(link)) && self.closed.binary_search(&link).is_err()
    }

    pub fn crosses(&self, map: &Map, link: &Link) -> bool {
        self.allows(map, link)
            && (self.closed.is_empty() || self.closed.binary_search(&map.index_of(link)).is_err())
    }

    /// These rules, with only the doors that are open now.
    pub fn with_only(&self, access: &Access) -> Self {
        let mut opened: SmallVec<[u16; 8]> = access.doors.iter().map(|door| door.0).collect();
        opened.sort_unstable();
        Self {
            opened,
            hoped: SmallVec::new(),
            closed: self.closed.clone(),
            dearer: self.dearer.clone(),
            ..*self
        }
    }

    /// These rules, with every door wherever it is needed.
    pub fn with_every_door(&self, map: &Map) -> Self {
        Self { hoped: map.network().switched.clone(), ..self.clone() }
    }
}
