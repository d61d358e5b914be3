//! Where a body can go, found with nothing but the collision callback.

use glam::{Vec2, Vec3};

use super::Contact;
use crate::body::Physique;
use crate::geometry::{Aabb, Frame};

/// A walk is tried in pieces no longer than this, so that it meets one stair or gap at a time.
const PACE: f32 = 8.0;
/// A box is tried this far above its floor, in case the callback leaves it in exact contact.
const HOVER: f32 = 1.0 / 32.0;
/// Covers the gap that a body keeps from its floor.
const FLOOR_SLACK: f32 = 0.5;
/// Even a box keeps this much of itself over the floor.
const LEAST_FOOTHOLD: f32 = 2.0;
/// How far up and down a flyer looks for a way past.
const OPENING_RANGE: f32 = 1024.0;
/// The heights that it tries are this far apart, or a sixteenth of their distance if that is more.
const OPENING_SPACING: f32 = 4.0;

/// Why a move cannot be made.
#[derive(Debug, Clone, Copy)]
pub(super) struct Blockage {
    /// How far the body can get.
    pub reached: Vec3,
    pub usable: bool,
}

/// One body's view of the collision callback, in the library's own axes and units.
pub(super) struct Probe<'a> {
    pub collision: &'a mut dyn FnMut(Vec3, Vec3, Vec3) -> Option<Contact>,
    pub frame: Frame,
    pub physique: &'a Physique,
    pub hull: Aabb,
    pub stays_on_material: bool,
}

impl Probe<'_> {
    /// Where a straight move ends. A walker follows the floor, and ignores the vertical part.
    pub fn travel(&mut self, from: Vec3, motion: Vec3) -> Result<Vec3, Blockage> {
        if self.physique.flies { self.fly(from, motion) } else { self.walk(from, motion.truncate()) }
    }

    /// As far as a straight move gets.
    pub fn reach(&mut self, from: Vec3, motion: Vec3) -> Vec3 {
        self.travel(from, motion).unwrap_or_else(|blockage| blockage.reached)
    }

    pub fn has_floor(&mut self, at: Vec3) -> bool {
        self.land(at + Vec3::Z * HOVER, self.greatest_drop()).is_some()
    }

    /// Whether bodies of this size at the two places have each other's eyes in sight.
    pub fn sees(&mut self, from: Vec3, to: Vec3) -> bool {
        let eye = Aabb::at(Vec3::Z * self.physique.eye.min(self.hull.max.z));
        self.sweep(from, to - from, eye).is_none()
    }

    /// Whether the body could move `room` along each horizontal axis.
    pub fn has_room(&mut self, at: Vec3, room: f32) -> bool {
        [Vec3::X, Vec3::Y, Vec3::NEG_X, Vec3::NEG_Y]
            .into_iter()
            .all(|side| self.travel(at, side * room).is_ok())
    }

    /// The least climb, or dive if it is negative, after which a flyer can make a level move.
    pub fn nearest_opening(&mut self, from: Vec3, motion: Vec3) -> Option<f32> {
        let rooms = [1.0, -1.0].map(|side: f32| {
            (side, (self.reach(from, Vec3::Z * side * OPENING_RANGE).z - from.z).abs() - HOVER)
        });
        let mut tried = 0.0;
        while tried < OPENING_RANGE {
            let next = tried + OPENING_SPACING.max(tried / 16.0);
            for (side, room) in rooms {
                let offset = side * next.min(room);
                if room > tried && self.fly(from + Vec3::Z * offset, motion).is_ok() {
                    return Some(offset);
                }
            }
            tried = next;
        }
        None
    }

    fn fly(&mut self, from: Vec3, motion: Vec3) -> Result<Vec3, Blockage> {
        match self.sweep(from, motion, self.hull) {
            None => Ok(from + motion),
            Some(contact) => {
                Err(Blockage { reached: from + motion * contact.fraction, usable: contact.usable })
            }
        }
    }

    fn walk(&mut self, from: Vec3, motion: Vec2) -> Result<Vec3, Blockage> {
        let paces = (motion.length() / PACE).ceil();
        let mut at = from + Vec3::Z * HOVER;
        let material = if self.stays_on_material { self.material_under(at) } else { None };
        for _ in 0..paces as u32 {
            let next = self.pace(at, (motion / paces).extend(0.0))?;
            // A body that already hangs over an edge must be free to get back.
            let loses_footing = !self.has_footing(next) && self.has_footing(at);
            if loses_footing || material.is_some() && self.material_under(next) != material {
                return Err(Blockage { reached: at, usable: false });
            }
            at = next;
        }
        Ok(at)
    }

    fn pace(&mut self, from: Vec3, motion: Vec3) -> Result<Vec3, Blockage> {
        let mut rise = 0.0;
        let low = self.sweep(from, motion, self.hull);
        let is_usable = low.is_some_and(|contact| contact.usable);
        if let Some(low) = low {
            let is_slope = (self.physique.min_floor_normal..0.999).contains(&low.normal.z);
            let wanted = if is_slope { self.greatest_drop() } else { self.physique.step_height };
            rise = self
                .sweep(from, Vec3::Z * wanted, self.hull)
                .map_or(wanted, |ceiling| (wanted * ceiling.fraction - HOVER).max(0.0));
            if let Some(wall) = self.sweep(from + Vec3::Z * rise, motion, self.hull) {
                return Err(Blockage { reached: from, usable: is_usable || wall.usable });
            }
        }
        self.land(from + motion + Vec3::Z * rise, rise + self.greatest_drop())
            .ok_or(Blockage { reached: from, usable: is_usable })
    }

    /// Where the body comes to stand, within `depth` below.
    fn land(&mut self, from: Vec3, depth: f32) -> Option<Vec3> {
        let floor = self.sweep(from, Vec3::NEG_Z * depth, self.hull)?;
        (floor.normal.z >= self.physique.min_floor_normal)
            .then(|| from + Vec3::Z * (HOVER - depth * floor.fraction))
    }

    fn has_footing(&mut self, at: Vec3) -> bool {
        self.floor_under(at, self.physique.foothold.max(LEAST_FOOTHOLD)).is_some()
    }

    fn material_under(&mut self, at: Vec3) -> Option<u32> {
        self.floor_under(at, self.physique.half_width).map(|floor| floor.material)
    }

    /// The floor under the body, leaving out a border of `inset`.
    fn floor_under(&mut self, at: Vec3, inset: f32) -> Option<Contact> {
        // It stays a box, however thin, because a callback may take a ray to be a line of sight.
        let inset = inset.min(self.physique.half_width - HOVER);
        // On stairs and slopes the box rests on its rim, and the floor under its middle is lower.
        let depth = self.greatest_drop() + inset * 2.0;
        self.sweep(at, Vec3::NEG_Z * depth, self.hull.inset(Vec3::new(inset, inset, 0.0)))
    }

    /// A step down, or a pace down a steep slope. Any more is a ledge.
    fn greatest_drop(&self) -> f32 {
        self.physique.step_height.max(PACE) + FLOOR_SLACK
    }

    fn sweep(&mut self, from: Vec3, motion: Vec3, shape: Aabb) -> Option<Contact> {
        let (frame, centre) = (self.frame, from + shape.centre());
        let half_size = frame.outward(shape.size() * 0.5).abs();
        let contact = (self.collision)(frame.outward(centre), frame.outward(centre + motion), half_size)?;
        let fraction = if contact.fraction > 0.0 { contact.fraction.min(1.0) } else { 0.0 };
        Some(Contact { fraction, normal: frame.axes().inward(contact.normal), ..contact })
    }
}
