//! What steering asks of a game's collision, and footwork's own answer.

use glam::Vec3;

use crate::body::Physique;
use crate::level::mover::Motion;
use crate::level::{Mask, Sweep, TraceHit};
use crate::world::{Physics, ThingId, World};

/// What stopped a box, as a [`Steering`](crate::Steering)'s collision callback reports it.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The share of the way that was clear.
    pub fraction: f32,
    /// The normal of the surface.
    pub normal: Vec3,
    /// The game's own number for what the surface is made of.
    pub material: u32,
    /// It is a door or a button that this body may use.
    pub usable: bool,
}

impl Contact {
    /// A surface of material 0, that cannot be used.
    pub fn new(fraction: f32, normal: Vec3) -> Self {
        Self { fraction, normal, material: 0, usable: false }
    }
}

impl From<TraceHit> for Contact {
    fn from(hit: TraceHit) -> Self {
        Self::new(hit.fraction, hit.normal)
    }
}

impl Physics {
    /// A collision callback for a [`Steering`](crate::Steering) of this profile: the level, with its movers where
    /// `world` has them, and the world's things but for the body's `own`. Buttons, and doors that open on
    /// approach, are usable.
    ///
    /// If the world is another level's, the movers are left out.
    pub fn collision(
        &self,
        world: &World,
        own: Option<ThingId>,
    ) -> impl Fn(Vec3, Vec3, Vec3) -> Option<Contact> {
        let setting = &*self.0;
        let (level, frame) = (&*setting.level, setting.frame);
        let states = if setting.fits(world) { &world.movers[..] } else { &[] };
        move |from, to, half_size| {
            if !(from + to + half_size).is_finite() {
                return None;
            }
            let is_ray = half_size == Vec3::ZERO;
            let (mask, skin) =
                if is_ray { (Mask::SOLID, 0.0) } else { (setting.physique.solid_mask, Physique::SKIN) };
            let sweep = Sweep::new(
                frame.inward(from),
                frame.inward(to),
                frame.box_inward(-half_size, half_size),
                skin,
            );
            let mut hit = level.fixed.sweep(&sweep, mask);
            for (index, (mover, state)) in level.data.movers.iter().zip(states).enumerate() {
                if level.mover_reach[index].overlaps(sweep.bounds())
                    && !matches!(mover.motion, Motion::Spin { .. })
                {
                    let relative = sweep.shifted(-mover.motion.offset_at(state.clock));
                    hit.merge(level.mover_solids[index].sweep(&relative, mask), index as u16);
                }
            }
            world.things.near(frame, sweep.bounds(), |id, thing| {
                if Some(id) != own && !is_ray {
                    sweep.against_box(thing.bounds(), &mut hit);
                }
            });
            (hit.fraction < 1.0).then(|| Contact {
                material: hit.material,
                usable: hit.mover.is_some_and(|mover| level.data.switches_used_at(mover).next().is_some()),
                ..Contact::new(hit.fraction, frame.axes().outward(hit.normal))
            })
        }
    }
}
