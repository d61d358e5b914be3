use smallvec::SmallVec;

use crate::nav::{Gate, Link, Map, Passage, Role};
use crate::travel::TravelFlags;

/// All that decides which links a search may use. Each list is sorted.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Rules {
    pub flags: TravelFlags,
    /// The doors that a switch has opened.
    pub opened: SmallVec<[u16; 8]>,
    /// The doors that are taken to be wherever the route needs them.
    pub hoped: SmallVec<[u16; 8]>,
    pub distrusted: SmallVec<[u32; 4]>,
}

impl Rules {
    pub fn new(flags: TravelFlags) -> Self {
        Self { flags, ..Self::default() }
    }

    pub fn passes(&self, map: &Map, gate: Gate) -> bool {
        map.graph.roles[usize::from(gate.mover)] == Role::Door { automatic: true }
            || self.opened.contains(&gate.mover) == gate.away
            || self.hoped.contains(&gate.mover)
    }

    /// Whether a link is open, distrust aside.
    pub fn allows(&self, map: &Map, link: &Link) -> bool {
        let is_allowed = map
            .passage(link)
            .map_or(self.flags.allows(link.kind), |passage| self.flags.allows_all(passage.needs));
        is_allowed && map.gates_on(link).all(|gate| self.passes(map, gate))
    }

    pub fn allows_passage(&self, map: &Map, passage: &Passage) -> bool {
        self.flags.allows_all(passage.needs) && passage.gates.iter().all(|&gate| self.passes(map, gate))
    }

    pub fn allows_link(&self, map: &Map, link: u32) -> bool {
        self.allows(map, map.link(link)) && self.distrusted.binary_search(&link).is_err()
    }

    /// The same, less the links between areas that are distrusted too.
    pub fn crosses(&self, map: &Map, link: &Link) -> bool {
        self.allows(map, link) && !self.distrusted.iter().any(|&other| map.link(other) == link)
    }

    /// These rules, with every door wherever it is needed.
    pub fn with_every_door(&self, map: &Map) -> Self {
        let doors = (0..).zip(&map.graph.roles).filter(|(_, role)| **role == Role::Door { automatic: false });
        Self { hoped: doors.map(|(door, _)| door).collect(), ..self.clone() }
    }
}
