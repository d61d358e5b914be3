//! Keeping a distance from walls and edges.

use glam::{Vec2, Vec3};
use smallvec::SmallVec;

use super::{Map, Place, RimKind};
use crate::geometry::{Aabb, flat, nearest_on_segment};

const WALL_MARGIN: f32 = 3.0;
const LEDGE_MARGIN: f32 = 8.0;
const BRINK_MARGIN: f32 = 16.0;

impl Map {
    fn margin(&self, kind: RimKind) -> f32 {
        match kind {
            RimKind::Wall => WALL_MARGIN,
            RimKind::Ledge => LEDGE_MARGIN + self.physique().foothold,
            RimKind::Brink => BRINK_MARGIN + self.physique().foothold,
        }
    }

    /// The shift that takes a point on the floor clear of the rims around it, or midway between them.
    pub fn clearance(&self, place: Place) -> Vec2 {
        let (point, deck) = (place.point, self.area(place.area).class.deck);
        let reach = self.margin(RimKind::Brink) * 2.0;
        // Directions away from rims, each with how far the point should go. That is negative if it has room.
        let mut needs: SmallVec<[(Vec2, f32); 16]> = SmallVec::new();
        self.rims_near(Aabb::at(point).padded(Vec3::new(reach, reach, self.height_slack() + 8.0)), |rim| {
            let away = flat(point - nearest_on_segment(rim.a, rim.b, flat(point)));
            let (distance, inward) = (away.length(), -rim.outward());
            if away.dot(inward) > -0.6 && distance < reach && self.area(rim.area).class.deck == deck {
                needs.push((
                    if distance > 0.6 { away / distance } else { inward },
                    self.margin(rim.kind) - distance,
                ));
            }
        });
        // Ties must not go by the order of the tree, which depends on rims far away.
        let order = |a: &(Vec2, f32), b: &(Vec2, f32)| {
            a.1.total_cmp(&b.1).then(a.0.x.total_cmp(&b.0.x)).then(a.0.y.total_cmp(&b.0.y))
        };
        let greatest =
            |allow: &dyn Fn(Vec2) -> bool| needs.iter().copied().filter(|need| allow(need.0)).max_by(order);
        let Some((direction, need)) = greatest(&|_| true).filter(|need| need.1 > 0.0) else {
            return Vec2::ZERO;
        };
        let opposed = greatest(&|other| other.dot(direction) < -0.7).map_or(f32::MIN, |other| other.1);
        let across = greatest(&|other| other.dot(direction).abs() <= 0.7);
        direction * need.min((need - opposed) * 0.5)
            + across.map_or(Vec2::ZERO, |(other, need)| other * need.max(0.0))
    }

    /// A place on the floor, moved clear of the rims around it as far as there is room.
    pub fn cleared(&self, place: Place) -> Place {
        match self.clearance(place).normalize_and_length() {
            (direction, distance) if distance > 0.01 => {
                self.walk_on(place, direction, distance, distance * 0.5)
            }
            _ => place,
        }
    }

    /// Whether a straight walk passes close by the corner of a drop, between its ends.
    pub fn grazes_edge(&self, from: Vec3, to: Vec3) -> bool {
        let mut found = false;
        self.rims_near(Aabb::new(from, to).padded(Vec3::splat(LEDGE_MARGIN)), |rim| {
            found |= rim.kind != RimKind::Wall
                && [rim.a, rim.b].into_iter().any(|corner| {
                    let nearest = nearest_on_segment(from, to, flat(corner));
                    nearest != from && nearest != to && flat(nearest - corner).length() < LEDGE_MARGIN * 0.5
                });
        });
        found
    }

    /// Whether a body could fall or be carried off within `distance` of a point.
    pub fn has_edge_within(&self, point: Vec3, distance: f32) -> bool {
        self.has_rim_within(point, distance, |kind| kind != RimKind::Wall)
    }

    /// The same, for falls that kill.
    pub fn has_brink_within(&self, point: Vec3, distance: f32) -> bool {
        self.has_rim_within(point, distance, |kind| kind == RimKind::Brink)
    }

    fn has_rim_within(&self, point: Vec3, distance: f32, counts: impl Fn(RimKind) -> bool) -> bool {
        let mut found = false;
        self.rims_near(Aabb::at(point).padded(Vec3::splat(distance)), |rim| {
            found = found
                || counts(rim.kind)
                    && flat(point - nearest_on_segment(rim.a, rim.b, flat(point))).length() < distance;
        });
        found
    }
}
