//! What goes round each ground area: edges to its neighbours, and rims.

use std::ops::Range;
use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::adjacency::Adjacency;

use super::merge::{Core, KEPT_DEPTH};
use super::part::Part;
use crate::body::Physique;
use crate::geometry::{Aabb, flat};
use crate::level::Mask;
use crate::level::data::Effect;
use crate::nav::{Link, Rim, RimKind, Way};
use crate::world::Scene;

/// Stretches this close together are one.
const GAP: f32 = 0.3;
const SHORTEST_EDGE: f32 = 0.1;
/// A search keeps one way on from each edge, which on a longer one would be a poor way from one of its ends.
const LONGEST_EDGE: f32 = 130.0;
const SHORTEST_RIM: f32 = 0.4;
/// A rim is probed this often, to see what is beyond it.
const PROBE_SPACING: f32 = 32.0;
const DEEPEST_PROBE: f32 = 4096.0;

/// Floor in fragments: that of some areas, and all that is beside it.
pub(super) struct Floor<'a> {
    pub adjacency: Adjacency<'a>,

    pub area_of: &'a [u32],
    pub parts: &'a [Arc<Part>],
}

impl Floor<'_> {
    pub fn outline_area(
        &self,
        fragments: Range<u32>,
        outline: &[Vec2],
        scene: &Scene,
        links: &mut Vec<Link>,
        rims: &mut Vec<Rim>,
    ) {
        let Some(&from) = self.area_of.get(fragments.start as usize).filter(|_| !fragments.is_empty()) else {
            return;
        };
        let deck = self.parts[from as usize].class.deck;
        let mut stretches = Vec::new();
        // The fragments in the area's middle are gone, and their place must not be taken for a hole.
        let core =
            Core::new(&outline.iter().copied().map(Vec2::as_dvec2).collect::<Vec<_>>(), KEPT_DEPTH * 0.5);
        let is_outer = |a, b| !(core.holds(a) && core.holds(b));
        let joins = |other: usize| self.parts[self.area_of[other] as usize].class.deck == deck;
        for fragment in fragments {
            self.adjacency.go_round(fragment, is_outer, joins, &mut stretches);
        }
        stretches.retain(|stretch| is_outer(stretch.a, stretch.b));
        // They were found in the order of a tree, which depends on floor far away.
        stretches.sort_by_key(|stretch| (stretch.fragment, stretch.beyond));
        let mut runs: Vec<(Option<u32>, Vec3, Vec3)> = stretches
            .iter()
            .map(|stretch| {
                let height = self.adjacency.fragments[stretch.fragment as usize].height;
                let [a, b] = [stretch.a, stretch.b].map(|end| end.extend(height.at(end)).as_vec3());
                (stretch.beyond.map(|beyond| self.area_of[beyond as usize]), a, b)
            })
            .filter(|run| run.0 != Some(from))
            .collect();
        runs.sort_by_key(|run| run.0);
        for group in runs.chunk_by(|a, b| a.0 == b.0) {
            for (a, b) in joined(group.iter().map(|&(_, a, b)| (a, b)).collect()) {
                match (group[0].0, flat(b - a).length()) {
                    (Some(to), SHORTEST_EDGE..) => {
                        let kind = self.parts[to as usize].class.kind(scene.physique());
                        let parts = (flat(b - a).length() / LONGEST_EDGE).ceil();
                        let at = |part: u32| a.lerp(b, part as f32 / parts);
                        links.extend((0..parts as u32).map(|part| Link {
                            from,
                            to,
                            kind,
                            way: Way::Edge { left: at(part + 1), right: at(part) },
                        }));
                        // A bridge may not be there, and slime is not to be touched in passing.
                        let [here, beyond] = [from, to].map(|area| &self.parts[area as usize].class);
                        if beyond.slime && !here.slime
                            || beyond.gates.iter().any(|gate| gate.bears && !here.gates.contains(gate))
                        {
                            rims.push(Rim { area: from, a, b, kind: RimKind::Brink });
                        }
                    }
                    (None, SHORTEST_RIM..) if deck.is_some() => {
                        rims.push(Rim { area: from, a, b, kind: RimKind::Ledge })
                    }
                    (None, SHORTEST_RIM..) => {
                        self.add_rims(Rim { area: from, a, b, kind: RimKind::Wall }, scene, rims)
                    }
                    _ => {}
                }
            }
        }
    }

    /// Adds a rim, split wherever what is beyond it changes.
    fn add_rims(&self, whole: Rim, scene: &Scene, rims: &mut Vec<Rim>) {
        let parts = (flat(whole.b - whole.a).length() / PROBE_SPACING).ceil();
        let at = |part: f32| whole.a + (whole.b - whole.a) * (part / parts);
        for part in 0..parts as u32 {
            let kind = probe(at(part as f32 + 0.5), whole.outward(), scene);
            match rims.last_mut() {
                Some(last) if part > 0 && last.kind == kind => last.b = at(part as f32 + 1.0),
                _ => rims.push(Rim { a: at(part as f32), b: at(part as f32 + 1.0), kind, ..whole }),
            }
        }
    }
}

/// Joins stretches that follow one another on a line.
fn joined(mut stretches: Vec<(Vec3, Vec3)>) -> Vec<(Vec3, Vec3)> {
    let length = |(a, b): &(Vec3, Vec3)| flat(b - a).length_squared();
    let mut whole = Vec::new();
    while let Some(&(origin, end)) = stretches.iter().max_by(|a, b| length(a).total_cmp(&length(b))) {
        let direction = flat(end - origin).normalize_or_zero();
        let along = |point: Vec3| flat(point - origin).dot(direction);
        let is_on_line = |point: Vec3| flat(point - origin).perp_dot(direction).abs() < GAP;
        let mut on_line: Vec<_> =
            stretches.extract_if(.., |&mut (a, b)| is_on_line(a) && is_on_line(b)).collect();
        on_line.retain(|&(a, b)| along(b) > along(a));
        on_line.sort_by(|a, b| along(a.0).total_cmp(&along(b.0)));
        on_line.dedup_by(|next, last| {
            let follows = along(next.0) < along(last.1) + GAP;
            if follows && along(next.1) > along(last.1) {
                last.1 = next.1;
            }
            follows
        });
        whole.append(&mut on_line);
    }
    whole
}

/// Holds every solid that a probe from a rim within `bounds` could meet.
pub(super) fn probed_from(bounds: Aabb, physique: &Physique) -> Aabb {
    let aside = 8.0 + physique.half_width * 1.5;
    let way = Aabb::new(
        Vec3::new(-aside, -aside, -DEEPEST_PROBE),
        Vec3::new(aside, aside, physique.step_height + 4.0),
    );
    bounds.swept_by(way).swept_by(physique.standing)
}

fn probe(point: Vec3, outward: Vec2, scene: &Scene) -> RimKind {
    let (physique, level) = (scene.physique(), &scene.setting.level);
    let trace = |from: Vec3, to: Vec3| scene.trace(from, to, physique.crouching, physique.solid_mask);
    // On stairs the rim's line passes through the steps.
    let inside = point - outward.extend(0.0) * 0.2;
    let mut starts = [2.0, physique.step_height].into_iter().map(|height| inside + Vec3::Z * height);
    let across = starts.find_map(|start| {
        Some((start, trace(start, start + outward.extend(0.0) * 6.0))).filter(|(_, hit)| !hit.started_inside)
    });
    let Some((start, hit)) = across.filter(|(_, hit)| hit.fraction > 0.25) else { return RimKind::Wall };
    let beyond = start + outward.extend(0.0) * (6.0 * hit.fraction);
    let fall = trace(beyond, beyond - Vec3::Z * DEEPEST_PROBE).fraction;
    let shaft = Aabb::new(beyond, beyond - Vec3::Z * (DEEPEST_PROBE * fall)).swept_by(physique.standing);
    let mut is_deadly = fall >= 1.0;
    level.fixed.near(shaft, |solid, entry| {
        let is_hazard = entry.contents.has(Mask::LAVA | Mask::SLIME)
            || entry.contents.has(Mask::TRIGGER)
                && !matches!(level.data.triggers[entry.trigger as usize].effect, Effect::Switch(_));
        is_deadly = is_deadly || is_hazard && level.fixed.overlaps(solid, shaft);
    });
    if is_deadly { RimKind::Brink } else { RimKind::Ledge }
}
