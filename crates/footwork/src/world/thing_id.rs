use serde::{Deserialize, Serialize};

/// Names an actor or a prop by the game's own number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ThingId(pub u64);
