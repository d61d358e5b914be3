//! The controllers that take links. The compiler proves a link with the controller that the agent takes it with.

pub(crate) mod drive;
mod kind;
mod manoeuvre;
mod pilot;
mod trial;
mod wariness;

pub use kind::{LinkKind, TravelFlags};
pub(crate) use manoeuvre::{Aim, Manoeuvre, Until};
pub(crate) use pilot::{Pilot, Progress};
pub(crate) use trial::{Failure, Trial};

/// Raised whenever the compiler, a controller or the physics changes, which makes stored proofs stale.
pub(crate) const CONTROLLERS_VERSION: u32 = 5;
/// The frame rates at which links are proven: as they are, and with a handicap.
pub(crate) const PROOF_RATES: [u16; 2] = [20, 60];
