//! The places that commands look for: out of range, to attack from, and in cover.

use glam::Vec3;

use super::journey::Journey;
use super::moment::{Moment, is_in_sight};
use crate::geometry::{Aabb, flat};
use crate::nav::{Map, Place};
use crate::route::Spread;
use crate::world::{Scene, Thing, ThingId, World};

const LEAST_ATTACK_DISTANCE: f32 = 64.0;
/// A body stops this near to such a place, so the place must do from that far off too.
pub(super) const TOLERANCE: f32 = 4.0;

#[derive(Clone, Copy)]
pub(super) enum Position {
    OutOfRange(Thing, f32),
    ToAttack(ThingId, Thing),
    Cover(Vec3),
}

impl Position {
    fn threat(self) -> Option<Vec3> {
        match self {
            Self::OutOfRange(thing, _) => Some(thing.position),
            Self::ToAttack(..) => None,
            Self::Cover(eye) => Some(eye),
        }
    }

    /// `slack` is how far from `origin` the body may really be.
    fn holds_at(
        self,
        (map, world, scene): (&Map, &World, &Scene),
        me: Option<ThingId>,
        origin: Vec3,
        slack: f32,
    ) -> bool {
        let physique = map.physique();
        let eye = origin + Vec3::Z * physique.eye;
        let eyes =
            [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::NEG_X, Vec3::NEG_Y].map(|side| eye + side * slack * 1.5);
        match self {
            Self::OutOfRange(thing, range) => {
                flat(origin - thing.position).length() >= range + slack * 1.5
                    && eyes
                        .into_iter()
                        .all(|eye| is_in_sight(scene, thing.position + Vec3::Z * thing.eye, eye))
            }
            Self::ToAttack(id, thing) => {
                let is_clear = |from: Vec3, to: Vec3| {
                    let mut is_clear = is_in_sight(scene, from, to);
                    world.things.near(map.setting().frame, Aabb::new(from, to), |other, between| {
                        is_clear &= other == id
                            || Some(other) == me
                            || between.bounds().entered_by(from, to).is_none();
                    });
                    is_clear
                };
                let marks = [thing.position + Vec3::Z * thing.eye, thing.bounds().centre()];
                flat(origin - thing.position).length() > LEAST_ATTACK_DISTANCE + slack * 1.5
                    && marks.into_iter().any(|mark| eyes.into_iter().all(|eye| is_clear(eye, mark)))
            }
            Self::Cover(threat) => {
                // The middle first, then the edges and corners. A point inside a wall is hidden whatever else shows.
                let hull = physique
                    .standing
                    .shifted(origin)
                    .padded(Vec3::new(slack, slack, 0.0))
                    .inset(Vec3::splat(0.2));
                const SHARES: [f32; 3] = [0.5, 1.0, 0.0];
                let points = (0..27).map(|i| {
                    hull.min + hull.size() * Vec3::new(SHARES[i % 3], SHARES[i / 3 % 3], SHARES[i / 9])
                });
                points.into_iter().all(|point| !is_in_sight(scene, threat, point))
            }
        }
    }

    pub fn holds(self, now: &mut Moment, me: Option<ThingId>, origin: Vec3, slack: f32) -> bool {
        let (map, world) = (now.map(), now.world);
        self.holds_at((map, world, &now.stage.scene()), me, map.floor_under(origin).unwrap_or(origin), slack)
    }

    /// The one that is soonest reached.
    pub fn find(self, now: &mut Moment, me: Option<ThingId>, journey: &Journey) -> Option<Place> {
        let (map, world, from) = (now.map(), now.world, journey.origin(now)?);
        let frame = map.setting().frame;
        let fixed = world.obstacles.iter().map(|(_, bounds)| frame.box_inward(bounds.min, bounds.max));
        let things = now
            .near
            .iter()
            .filter(|(_, thing)| super::journey::is_standing(thing))
            .map(|(_, thing)| thing.bounds());
        let boxes: smallvec::SmallVec<[Aabb; 16]> = fixed.map(|bounds| map.keep_out_of(bounds)).collect();
        let taken: smallvec::SmallVec<[Aabb; 12]> = things.map(|bounds| map.keep_out_of(bounds)).collect();
        let spread = Spread {
            rules: &journey.rules(now.style.travel),
            threat: self.threat(),
            boxes: &boxes,
            max_seconds: f32::INFINITY,
        };
        let scene = now.stage.scene();
        let found = now.router.nearest_place(from, &spread, |place| {
            let origin = map
                .floor_under(place.point)
                .filter(|_| !map.area(place.area).class.open)
                .unwrap_or(place.point);
            !taken.iter().any(|bounds| bounds.contains(origin))
                && self.holds_at((map, world, &scene), me, origin, TOLERANCE)
        });
        found.map(|(place, _)| place)
    }
}
