//! Searches that spread out from a body: for the nearest place of some kind, for a random one, and for walls.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{Vec2, Vec3};

use super::overlay::Overlay;
use super::{Router, Rules};
use crate::geometry::{Aabb, flat};
use crate::nav::{AreaId, Link, Map, Place, RimKind, Way};
use crate::random::Random;
use crate::travel::TravelFlags;

const SAMPLE_SPACING: f32 = 40.0;
const MAX_SAMPLES_A_SIDE: f32 = 16.0;
/// A way round a box bends this far outside its corners.
const BEND_MARGIN: f32 = 1.0;
/// The seconds that each unit of approach to a threat costs.
const APPROACH_COST: f32 = 0.1;

/// What limits a search for the nearest place.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct NearestOptions<'a> {
    /// The kinds of link that the way there may use.
    pub flags: TravelFlags,
    /// Something to keep away from on the way.
    pub threat: Option<Vec3>,
    /// Boxes, each between two opposite corners, that the way may not cross.
    pub obstacles: &'a [(Vec3, Vec3)],
    /// It gives up beyond this travel time.
    pub max_seconds: f32,
}

impl Default for NearestOptions<'_> {
    fn default() -> Self {
        Self { flags: TravelFlags::ALL, threat: None, obstacles: &[], max_seconds: f32::INFINITY }
    }
}

/// A place that a search found.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Spot {
    /// Where a body's origin would be.
    pub point: Vec3,
    /// The area that it is in.
    pub area: AreaId,
    /// About how long it takes to get there.
    pub seconds: f32,
}

/// A search in the map's terms.
pub(crate) struct Spread<'a> {
    pub rules: &'a Rules,
    pub threat: Option<Vec3>,
    /// The origins that the body must keep out of.
    pub boxes: &'a [Aabb],
    pub max_seconds: f32,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Stop {
    /// Where an area is entered.
    Entry,
    /// The corner of a box, from which more of the area shows.
    Bend,
    Sample,
}

/// An arrival at a place.
#[derive(Debug, Clone, Copy)]
struct Visit {
    place: Place,
    seconds: f32,
    stop: Stop,
}

/// The memory that such searches reuse.
#[derive(Debug, Clone, Default)]
pub(super) struct Frontier {
    visits: Vec<Visit>,
    /// Costs, as bits, each with its visit.
    pending: BinaryHeap<Reverse<(u32, u32)>>,
    is_entered: Vec<bool>,
    bends: Vec<Place>,
}

impl Frontier {
    fn push(&mut self, cost: f32, visit: Visit) {
        self.pending.push(Reverse((cost.to_bits(), self.visits.len() as u32)));
        self.visits.push(visit);
    }

    /// Offers places, the cheapest first, until one is taken. With `samples`, they are spread over each area; else
    /// they are where each area is entered.
    fn search(
        &mut self,
        (map, overlay): (&Map, &Overlay),
        from: Place,
        spread: &Spread,
        samples: bool,
        mut take: impl FnMut(Place, f32) -> bool,
    ) -> Option<(Place, f32)> {
        self.visits.clear();
        self.pending.clear();
        self.bends.clear();
        self.is_entered.clear();
        self.is_entered.resize(map.graph.areas.len(), false);
        self.push(0.0, Visit { place: from, seconds: 0.0, stop: Stop::Entry });
        while let Some(Reverse((cost, index))) = self.pending.pop() {
            let Visit { place, seconds, stop } = self.visits[index as usize];
            match stop {
                Stop::Entry if std::mem::replace(&mut self.is_entered[place.area as usize], true) => continue,
                Stop::Bend if self.bends.contains(&place) => continue,
                Stop::Bend => self.bends.push(place),
                _ => {}
            }
            if stop == (if samples { Stop::Sample } else { Stop::Entry }) && take(place, seconds) {
                return Some((place, seconds));
            } else if stop == Stop::Sample {
                continue;
            }
            let (pace, factor) = (map.tolls[place.area as usize], overlay.factor(map, place.area));
            // Goes to `start` in this area, and from there to `to` in `extra` seconds.
            let offer = |frontier: &mut Self, start: Vec3, to: Place, extra: f32, stop: Stop| {
                let walk = start.distance(place.point) * pace;
                let approach = spread.threat.map_or(0.0, |threat| {
                    let passing = threat.distance(crate::geometry::nearest_on_segment(
                        place.point,
                        start,
                        flat(threat),
                    ));
                    (threat.distance(place.point) - passing.min(threat.distance(to.point))).max(0.0)
                });
                let is_free = |bounds: &Aabb| {
                    bounds.entered_by(place.point, start).is_none() && !bounds.contains(to.point)
                };
                if seconds + walk + extra <= spread.max_seconds && spread.boxes.iter().all(is_free) {
                    let cost = f32::from_bits(cost) + walk * factor + extra + approach * APPROACH_COST;
                    frontier.push(cost, Visit { place: to, seconds: seconds + walk + extra, stop });
                }
            };
            for link in map.exits(place.area).map(|link| map.link(link)) {
                if self.is_entered[link.to as usize]
                    || !spread.rules.crosses(map, link)
                    || !overlay.is_open(map, link)
                {
                    continue;
                }
                // A box or a threat may bar the nearest point of an edge, and not its ends.
                let ends = match link.way {
                    Way::Edge { left, right } if spread.threat.is_some() || !spread.boxes.is_empty() => {
                        Some([left, right])
                    }
                    _ => None,
                };
                for near in [place.point].into_iter().chain(ends.into_iter().flatten()) {
                    let (start, point) = map.crossing(link, near);
                    let extra = map.passage(link).map_or(0.0, |passage| passage.seconds);
                    offer(self, start, Place { area: link.to, point }, extra, Stop::Entry);
                }
            }
            bends_of(map, place.area, spread.boxes)
                .for_each(|bend| offer(self, bend.point, bend, 0.0, Stop::Bend));
            if samples && map.area(place.area).class.deck.is_none() {
                samples_of(map, place.area)
                    .for_each(|sample| offer(self, sample.point, sample, 0.0, Stop::Sample));
            }
        }
        None
    }
}

/// The places of an area that are nearest to the corners of the boxes that reach into it.
fn bends_of(map: &Map, index: u32, boxes: &[Aabb]) -> impl Iterator<Item = Place> {
    let area = map.area(index);
    boxes.iter().filter(move |bounds| map.touches(area, **bounds)).flat_map(move |bounds| {
        let outer = bounds.padded(Vec3::splat(BEND_MARGIN));
        (0..if area.class.open { 8 } else { 4 }).map(move |corner| {
            let sides = glam::BVec3::new(corner & 1 != 0, corner & 2 != 0, corner & 4 != 0);
            map.place_in(index, Vec3::select(sides, outer.max, outer.min))
        })
    })
}

/// Whether a body there has floor under its middle, and some to spare. The floor's areas reach as far as its box can
/// hang on.
fn is_clear_of_ledges(map: &Map, place: Place) -> bool {
    let physique = map.physique();
    let distance = (physique.half_width * 1.5 - physique.foothold).max(physique.half_width * 0.4);
    map.area(place.area).class.open || !map.has_edge_within(place.point, distance)
}

/// Places spread over an area.
fn samples_of(map: &Map, index: u32) -> impl Iterator<Item = Place> {
    let area = map.area(index);
    let mut counts =
        (area.bounds.size() / SAMPLE_SPACING).ceil().clamp(Vec3::ONE, Vec3::splat(MAX_SAMPLES_A_SIDE));
    counts = if area.class.open { (counts * 0.5).ceil() } else { counts.with_z(1.0) };
    let [across, along, _] = counts.as_uvec3().to_array();
    let grid = (0..counts.element_product() as u32).filter_map(move |cell| {
        let shares = (Vec3::new(
            (cell % across) as f32,
            (cell / across % along) as f32,
            (cell / across / along) as f32,
        ) + 0.5)
            / counts;
        let point = area.bounds.min + area.bounds.size() * shares;
        (area.class.open || map.is_over(area, flat(point), 0.0)).then(|| map.place_in(index, point))
    });
    [map.centre(index)].into_iter().chain(grid)
}

impl Router {
    pub(crate) fn nearest_place(
        &mut self,
        from: Place,
        spread: &Spread,
        mut accept: impl FnMut(Place) -> bool,
    ) -> Option<(Place, f32)> {
        let map = &*self.nav.0;
        let mut take = |place: Place, _| {
            is_clear_of_ledges(map, place) && map.area(place.area).class.gates.is_empty() && accept(place)
        };
        if take(from, 0.0) {
            return Some((from, 0.0));
        }
        self.frontier.search((map, &self.overlay), from, spread, true, take)
    }

    /// The place that is soonest reached of those that `accept` takes: the body's own, or one of the points that are
    /// sampled over every area. It is never at a ledge or in a doorway.
    pub fn nearest_goal(
        &mut self,
        from: impl Into<Vec3>,
        options: &NearestOptions,
        mut accept: impl FnMut(Vec3) -> bool,
    ) -> Option<Spot> {
        let (nav, frame) = (self.nav.clone(), self.nav.frame());
        let (start, _) = self.place_of(frame.inward(from.into()))?;
        let given = options.obstacles.iter().map(|&(a, b)| nav.0.keep_out_of(frame.box_inward(a, b)));
        let boxes: Vec<Aabb> = given.chain(self.obstacles.iter().copied()).collect();
        let threat = options.threat.map(|threat| frame.inward(threat)).filter(|threat| threat.is_finite());
        let spread = Spread {
            rules: &Rules::new(options.flags),
            threat,
            boxes: &boxes,
            max_seconds: options.max_seconds,
        };
        let (place, seconds) =
            self.nearest_place(start, &spread, |place| accept(frame.outward(place.point)))?;
        Some(Spot { point: frame.outward(place.point), area: nav.0.area_id(place.area), seconds })
    }

    /// A place that a body can get to, and stand or hover at. All floor is equally likely, and the same seed gives
    /// the same place.
    pub fn random_reachable_point(
        &mut self,
        from: impl Into<Vec3>,
        flags: TravelFlags,
        seed: u64,
    ) -> Option<Spot> {
        const TRIES: u32 = 16;
        let (start, _) = self.place_of(self.nav.frame().inward(from.into()))?;
        let (map, mut random) = (&*self.nav.0, Random::new(seed));
        let spread = Spread {
            rules: &Rules::new(flags),
            threat: None,
            boxes: &self.obstacles,
            max_seconds: f32::INFINITY,
        };
        let (mut total, mut chosen) = (0.0, None);
        self.frontier.search((map, &self.overlay), start, &spread, false, |entry, seconds| {
            let (area, size) = (map.area(entry.area), map.area(entry.area).bounds.size());
            let weight =
                if area.class.open { size.element_product() / size.z.max(128.0) } else { map.extent(area) };
            if area.class.deck.is_some()
                || !area.class.gates.is_empty()
                || random.unit() * (total + weight) >= weight
            {
                total += weight;
                return false;
            }
            let mut points = (0..TRIES)
                .map(|_| area.bounds.min + size * Vec3::new(random.unit(), random.unit(), random.unit()));
            let place = points.find_map(|point| {
                let place = map.place_in(entry.area, point);
                let is_safe =
                    area.class.open || map.is_over(area, flat(point), 0.0) && is_clear_of_ledges(map, place);
                (is_safe && !spread.boxes.iter().any(|bounds| bounds.contains(place.point))).then_some(place)
            });
            if let Some(place) = place {
                total += weight;
                chosen = Some((
                    place,
                    seconds + place.point.distance(entry.point) * map.tolls[entry.area as usize],
                ));
            }
            false
        });
        let (place, seconds) = chosen.unwrap_or((start, 0.0));
        let point =
            map.floor_under(place.point).filter(|_| !map.area(place.area).class.open).unwrap_or(place.point);
        Some(Spot { point: self.nav.frame().outward(point), area: map.area_id(place.area), seconds })
    }

    /// The edges of the floor that no allowed link crosses, in the areas that are joined to a body's own within
    /// `distance` of it. The floor is on the left of each, as seen from above.
    pub fn wall_edges(&self, from: impl Into<Vec3>, distance: f32, flags: TravelFlags) -> Vec<[Vec3; 2]> {
        let (map, frame, rules) = (&*self.nav.0, self.nav.frame(), Rules::new(flags));
        let Some((start, _)) = self.place_of(frame.inward(from.into())) else { return Vec::new() };
        let region = Aabb::at(start.point).padded(Vec3::splat(distance * frame.scale));
        let is_open = |link: &Link| rules.allows(map, link) && self.overlay.is_open(map, link);
        let (mut areas, mut edges, mut next) = (vec![start.area], Vec::new(), 0);
        while let Some(&area) = areas.get(next) {
            next += 1;
            for link in map.exits(area).map(|link| map.link(link)) {
                match link.way {
                    Way::Edge { left, right } if !is_open(link) => edges.push([right, left]),
                    Way::Edge { left, right }
                        if Aabb::new(left, right).overlaps(region) && !areas.contains(&link.to) =>
                    {
                        areas.push(link.to);
                    }
                    _ => {}
                }
            }
        }
        let exits = areas.iter().flat_map(|&area| map.exits(area)).map(|link| map.link(link));
        let takeoffs: Vec<Vec2> = exits
            .filter(|link| is_open(link))
            .filter_map(|link| Some(flat(map.passage(link)?.manoeuvre.takeoff)))
            .collect();
        for rim in areas.iter().flat_map(|&area| map.rims_of(area)) {
            let is_near = |takeoff: &Vec2| {
                flat(crate::geometry::nearest_on_segment(rim.a, rim.b, *takeoff)).distance(*takeoff) < 6.0
            };
            if rim.kind == RimKind::Wall || !takeoffs.iter().any(is_near) {
                edges.push([rim.a, rim.b]);
            }
        }
        edges.retain(|&[a, b]| Aabb::new(a, b).overlaps(region));
        edges.into_iter().map(|edge| edge.map(|end| frame.outward(end))).collect()
    }

    /// The same edges, chained end to end into lines. A closed line ends where it starts.
    pub fn wall_outlines(&self, from: impl Into<Vec3>, distance: f32, flags: TravelFlags) -> Vec<Vec<Vec3>> {
        let (mut edges, gap) = (self.wall_edges(from, distance, flags), 1.0 / self.nav.frame().scale);
        let mut outlines = Vec::new();
        while let Some(first) = edges.pop() {
            let mut line = std::collections::VecDeque::from(first);
            while let Some(next) = edges.iter().position(|edge| edge[0].distance(line[line.len() - 1]) < gap)
            {
                line.push_back(edges.swap_remove(next)[1]);
            }
            while let Some(before) = edges.iter().position(|edge| edge[1].distance(line[0]) < gap) {
                line.push_front(edges.swap_remove(before)[0]);
            }
            let (first, last) = (line[0], line.len() - 1);
            if last > 2 && line[last].distance(first) < gap {
                line[last] = first;
            }
            outlines.push(line.into());
        }
        outlines
    }
}
