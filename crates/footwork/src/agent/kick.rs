//! Kicking props out of the way.

use glam::Vec3;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::geometry::{Frame, flat};
use crate::random::Random;
use crate::world::{Thing, ThingId, ThingKind};

/// A kick reaches what is in the body's box, moved this far forward and grown by the second.
pub(super) const REACH: f32 = 32.0;
pub(super) const SPREAD: f32 = 8.0;

/// A push that the game should give to a prop.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Kick {
    /// The prop.
    pub thing: ThingId,
    /// Its mass times the velocity that it gains.
    pub impulse: Vec3,
}

pub(super) type Kicks = SmallVec<[Kick; 8]>;

/// Adds a kick at a thing, if it can be pushed and has none yet. `force` is in the game's units.
pub(super) fn add(
    kicks: &mut Kicks,
    frame: Frame,
    from: Vec3,
    (id, thing): (ThingId, &Thing),
    force: f32,
    random: &mut Random,
) {
    let mass =
        thing.mass.filter(|_| thing.kind == ThingKind::Prop && kicks.iter().all(|kick| kick.thing != id));
    if let Some(mass) = mass.filter(|_| force > 0.0 && force.is_finite()) {
        let away = flat(thing.bounds().centre() - from).normalize_or(glam::Vec2::X);
        let direction = (away + away.perp() * (random.unit() - 0.5)).extend(0.5);
        kicks.push(Kick { thing: id, impulse: frame.axes().outward(direction) * force * mass });
    }
}
