//! Links onto and off lifts and platforms. They all meet at the deck's hub, where a body waits while it rides.

use glam::{Vec2, Vec3};

use super::flood::Flood;
use super::prover::{Draft, Found, Prover};
use crate::geometry::{Aabb, flat};
use crate::nav::{Gate, Map, Place, Role};
use crate::travel::{Aim, LinkKind, Manoeuvre, Until};

const HIGHEST_DROP: f32 = 512.0;
/// No second way on or off is made within this many seconds' walk of the first.
const SPACING: f32 = 1.0;
const MAX_FAILURES: u32 = 64;

struct Deck {
    mover: u16,
    hub: Place,
    kind: LinkKind,
    period: Option<f32>,
    /// It waits for a switch, not for a rider.
    called: bool,
}

/// A floor that is near the deck at some time.
struct Berth {
    place: Place,
    /// The deck's nearest point, where the deck starts.
    edge: Place,
    clock: f32,
    /// From that point, where it then is, to the floor.
    offset: Vec3,
}

fn displacement(map: &Map, mover: u16, clock: f32) -> Vec3 {
    let motion = &map.setting().level.data.movers[usize::from(mover)].motion;
    motion.offset_at(motion.period().map_or(clock.min(1.0), |period| clock % period)) - motion.offset_at(0.0)
}

impl Deck {
    fn new(map: &Map, mover: u16, hub: Vec3) -> Option<Self> {
        let period = map.setting().level.data.movers[usize::from(mover)].motion.period();
        let area = map.locate(hub, |area| area.class.deck == Some(mover))?.area;
        let kind = if period.is_some() { LinkKind::Platform } else { LinkKind::Lift };
        let called = matches!(map.graph.roles[usize::from(mover)], Role::Deck { called: true, .. });
        Some(Self { mover, hub: Place { area, point: hub }, kind, period, called })
    }

    fn clocks(&self) -> Vec<f32> {
        let Some(period) = self.period else { return vec![0.0, 1.0] };
        let count = (period * 5.0).clamp(8.0, 96.0) as u32;
        (0..count).map(|index| period * index as f32 / count as f32).collect()
    }

    fn edge_towards(&self, map: &Map, point: Vec3) -> Place {
        map.walk_on(self.hub, flat(point - self.hub.point).normalize_or(Vec2::X), 1024.0, 3.0)
    }

    /// The nearest first.
    fn berths(&self, prover: &Prover) -> Vec<Berth> {
        let (map, physique) = (prover.map, prover.map.physique());
        let size = map.setting().level.data.movers[usize::from(self.mover)].bounds().size();
        let reach = physique.jump_reach(-128.0).unwrap_or(0.0).min(1024.0);
        let mut berths = Vec::new();
        for clock in self.clocks() {
            let shift = displacement(map, self.mover, clock);
            let hub = self.hub.point + shift;
            let (around, first) =
                (Aabb::at(hub).padded((flat(size) + reach).extend(HIGHEST_DROP)), berths.len());
            prover.note_areas(around);
            map.areas_near(around, |index, area| {
                if area.class.deck.is_none() && !area.class.open {
                    let place = map.place_in(index, hub);
                    let edge = self.edge_towards(map, place.point - shift);
                    let offset = place.point - edge.point - shift;
                    berths.extend((flat(offset).length() < reach).then_some(Berth {
                        place,
                        edge,
                        clock,
                        offset,
                    }));
                }
            });
            berths[first..].sort_by_key(|berth: &Berth| berth.place.area);
        }
        let order =
            |berth: &Berth| berth.offset.length() + 0.1 * flat(berth.edge.point - self.hub.point).length();
        // A way that needs no call comes first.
        let needs_call = |berth: &Berth| self.called && berth.clock > 0.0;
        berths.sort_by(|a, b| needs_call(a).cmp(&needs_call(b)).then(order(a).total_cmp(&order(b))));
        berths
    }

    /// The leap from the deck's edge, begun `lead` seconds before it is nearest.
    fn alight(&self, map: &Map, edge: Place, clock: f32, jumps: bool, (aim, to): (Aim, u32)) -> Draft {
        let physique = map.physique();
        let mut manoeuvre = Manoeuvre::new(physique, self.hub.point, edge.point, jumps, aim);
        (manoeuvre.start_deck, manoeuvre.end_deck) = (Some(self.mover), map.area(to).class.deck);
        let ahead = manoeuvre.end_deck.map_or(Vec3::ZERO, |other| displacement(map, other, clock));
        manoeuvre.fit_speed(physique, ahead - displacement(map, self.mover, clock));
        let lead = self.hub.point.distance(edge.point) / physique.run_speed;
        Draft { from: self.hub.area, to, kind: self.kind, manoeuvre, clock: self.before(clock, lead) }
    }

    fn before(&self, clock: f32, seconds: f32) -> f32 {
        self.period.map_or(clock, |period| (clock - seconds).rem_euclid(period))
    }

    /// Proves a link, and adds a lift's ride to it.
    fn prove(&self, prover: &mut Prover, draft: Draft) -> Option<Found> {
        let mut link = prover.prove(&draft)?;
        let Some(lift) = prover.map.setting().level.data.movers[usize::from(self.mover)].shuttle() else {
            return Some(link);
        };
        let (away, returns) = (draft.clock > 0.0, lift.wait.is_finite());
        link.passage.seconds += lift.seconds * draft.clock;
        if self.called && away && returns && draft.manoeuvre.end_deck.is_some() {
            link.passage.seconds += lift.wait + lift.seconds;
        }
        if self.called && (away || !returns) {
            link.passage.gates.push(Gate { mover: self.mover, away, bears: false });
        }
        Some(link)
    }
}

pub(super) fn link(prover: &mut Prover, mover: u16, hub: Vec3) -> Vec<Found> {
    let (map, physique) = (prover.map, prover.map.physique());
    let Some(deck) = Deck::new(map, mover, hub) else { return Vec::new() };
    let (berths, mut flood, mut found) = (deck.berths(prover), Flood::new(prover), Vec::new());
    for boards in [true, false] {
        flood.clear();
        let mut failures = 0;
        // A lift that cannot be called waits at rest, so that is where it is boarded.
        let comes = deck.period.is_some() || deck.called;
        for berth in berths.iter().filter(|berth| !boards || comes || berth.clock == 0.0) {
            prover.note_areas(Aabb::at(berth.place.point));
            let (direction, gap) = flat(berth.offset).normalize_and_length();
            let rise = if boards { -berth.offset.z } else { berth.offset.z };
            let is_in_reach = physique.jump_reach(rise - 0.5).is_some_and(|reach| gap < reach.max(8.0));
            let spacing = SPACING + berth.offset.length() / physique.run_speed * 4.0;
            let on_deck = berth.place.point - berth.offset;
            let high = |share: f32| {
                on_deck.lerp(berth.place.point, share).with_z(on_deck.z.max(berth.place.point.z))
            };
            if failures > MAX_FAILURES
                || !is_in_reach
                || flood.reaches(berth.place, spacing)
                || !prover.may_fly(1, high)
            {
                continue;
            }
            let link = [false, true]
                .into_iter()
                .filter(|&jumps| !jumps || physique.jump_speed > 0.0)
                .find_map(|jumps| {
                    let draft = if boards {
                        let shift = displacement(map, mover, berth.clock);
                        let takeoff = map.walk_on(berth.place, direction, if jumps { 4.0 } else { 1.0 }, 0.5);
                        let aim = Aim::new(hub + shift, Until::Standing);
                        let mut draft = prover.draft(deck.kind, takeoff, jumps, (aim, deck.hub.area))?;
                        (draft.manoeuvre.aims[0].point, draft.manoeuvre.end_deck) = (hub, Some(mover));
                        Draft { clock: deck.before(berth.clock, 0.2 + gap / physique.run_speed), ..draft }
                    } else {
                        let aim = prover.aim_at(map.walk_on(berth.place, direction, 32.0, 16.0))?;
                        deck.alight(map, berth.edge, berth.clock, jumps, aim)
                    };
                    deck.prove(prover, draft)
                });
            match link {
                Some(link) => {
                    flood.arrive(berth.place, 0.0);
                    found.push(link);
                }
                None => failures += 1,
            }
        }
    }
    found.extend(to_other_platforms(prover, &deck));
    found
}

fn to_other_platforms(prover: &mut Prover, deck: &Deck) -> Vec<Found> {
    let map = prover.map;
    let others = (0..).zip(&map.graph.roles).filter_map(|(mover, role)| match *role {
        Role::Deck { hub, .. } if mover != deck.mover && deck.period.is_some() => Deck::new(map, mover, hub),
        _ => None,
    });
    let link_to = |other: Deck| {
        let gap_at = |clock: f32| {
            let shift = displacement(map, other.mover, clock) - displacement(map, deck.mover, clock);
            let edge = deck.edge_towards(map, other.hub.point + shift);
            (other.edge_towards(map, edge.point - shift).point + shift - edge.point, edge, clock)
        };
        let mut gaps: Vec<_> = deck.clocks().into_iter().map(gap_at).collect();
        gaps.retain(|(gap, ..)| {
            map.physique().jump_reach(gap.z).is_some_and(|reach| flat(*gap).length() < reach)
        });
        gaps.sort_by(|a, b| a.0.length().total_cmp(&b.0.length()));
        let aim = (Aim::new(other.hub.point, Until::Standing), other.hub.area);
        let mut drafts = gaps.iter().take(4).flat_map(|&(_, edge, clock)| {
            [false, true].map(|jumps| deck.alight(map, edge, clock, jumps, aim))
        });
        drafts.find_map(|draft| deck.prove(prover, draft))
    };
    others.filter(|other| other.period.is_some()).filter_map(link_to).collect()
}
