//! Merges fragments of floor into few convex areas. It starts from all that is connected, and splits that only
//! where it is not convex or not flat.

use glam::{DMat2, DVec2};

use super::adjacency::{Adjacency, Slab, Stretch};
use super::floors::Fragment;
use crate::geometry::polygon::{self, Linear, Polygon};

/// A dent in an outline that is shallower than this is ignored.
const DENT: f64 = 0.4;
/// Shorter borders come from rounding, at corners.
const SHORTEST_BORDER: f64 = 0.15;
const SMALLEST_AREA: f64 = 0.05;
/// A finished area keeps the fragments that come this near to its outline.
pub(super) const KEPT_DEPTH: f64 = 2.0;

pub(super) struct Merged {
    pub outline: Polygon,
    pub height: Linear,
    /// Never empty, and all of one class. Once it is finished, only those near its outline are kept.
    pub fragments: Vec<Fragment>,
    borders: Vec<Stretch>,
}

impl Merged {
    /// Frees what later passes do not need, which on a fine mesh is most of it.
    fn finished(mut self) -> Self {
        let core = Core::new(&self.outline, KEPT_DEPTH);
        let is_kept = |fragment: &Fragment| !fragment.outline.iter().all(|&corner| core.holds(corner));
        if self.fragments.iter().any(is_kept) {
            self.fragments.retain(is_kept);
        }
        self.fragments.shrink_to_fit();
        Self { borders: Vec::new(), ..self }
    }
}

/// What lies more than some depth inside a convex outline.
pub(super) struct Core(Vec<Linear>);

impl Core {
    pub fn new(outline: &[DVec2], depth: f64) -> Self {
        Self(polygon::edges(outline).map(|(a, b)| Linear::right_of(a, b).plus(depth)).collect())
    }

    pub fn holds(&self, point: DVec2) -> bool {
        self.0.iter().all(|side| side.at(point) < 0.0)
    }

    fn is_crossed_by(&self, stretch: &Stretch) -> bool {
        let narrowed = |span, side: &Linear| {
            Some(side.narrow(stretch.a, stretch.b, span)).filter(|span| span.0 < span.1)
        };
        self.0.iter().try_fold((0.0, 1.0), narrowed).is_some()
    }
}

/// Fragments, with the stretches between and around them.
#[derive(Default)]
struct Patch {
    fragments: Vec<Fragment>,
    stretches: Vec<Stretch>,
}

pub(super) fn merge(fragments: Vec<Fragment>, step_height: f32) -> Vec<Merged> {
    let slabs = fragments.iter().map(|fragment| Slab { outline: &fragment.outline, height: fragment.height });
    let adjacency = Adjacency::new(slabs.collect(), step_height);
    let mut stretches = Vec::new();
    for (index, fragment) in (0..).zip(&fragments) {
        adjacency.go_round(
            index,
            |_, _| true,
            |other| fragments[other].class == fragment.class,
            &mut stretches,
        );
    }
    stretches.retain(|stretch| match stretch.beyond {
        Some(_) => stretch.a.distance(stretch.b) > 0.05,
        None => stretch.a.distance(stretch.b) > SHORTEST_BORDER,
    });
    let bump = f64::from(step_height * 0.5).max(2.0);
    let mut areas = Vec::new();
    for connected in (Patch { fragments, stretches }).components() {
        let (mut pending, mut convex) = (vec![connected], Vec::new());
        while let Some(patch) = pending.pop() {
            let outline = hull_of(patch.fragments.iter().map(|fragment| &fragment.outline));
            if polygon::is_sliver(&outline) || polygon::area(&outline) < SMALLEST_AREA {
                continue;
            }
            let (height, misfit) = fit_plane(patch.fragments.iter());
            let line = patch.line_along_border(&outline);
            match line.or_else(|| (misfit > bump).then(|| patch.line_across_bump(&outline, height)).flatten())
            {
                Some(line) => pending.extend(
                    [line, line.negated()].into_iter().flat_map(|side| patch.behind(side).components()),
                ),
                // Hairlines that meet at an angle have no border deep inside their hull, which is not floor for all that.
                None if patch.area() < polygon::area(&outline) * 0.5 => {}
                None => {
                    let borders =
                        patch.stretches.into_iter().filter(|stretch| stretch.beyond.is_none()).collect();
                    convex.push(Merged { outline, height, fragments: patch.fragments, borders });
                }
            }
        }
        rejoin(&mut convex, bump);
        areas.extend(convex.into_iter().map(Merged::finished));
    }
    areas
}

fn hull_of<'a>(outlines: impl Iterator<Item = &'a Polygon>) -> Polygon {
    polygon::hull(&mut outlines.flatten().copied().collect::<Vec<_>>(), 0.02)
}

/// The plane that fits best by least squares, and how far the floor strays from it.
fn fit_plane<'a>(fragments: impl Iterator<Item = &'a Fragment> + Clone) -> (Linear, f64) {
    let points = fragments.flat_map(|fragment| {
        let weight = polygon::area(&fragment.outline) / fragment.outline.len() as f64;
        fragment.outline.iter().map(move |&corner| (corner.extend(fragment.height.at(corner)), weight))
    });
    let total: f64 = points.clone().map(|(_, weight)| weight).sum();
    let mean = points.clone().map(|(point, weight)| point * weight).sum::<glam::DVec3>() / total;
    // The small diagonal keeps a thin strip from tilting sideways.
    let (mut spread, mut rise) = (DMat2::IDENTITY * (total * 1e-3), DVec2::ZERO);
    for (point, weight) in points.clone() {
        let offset = (point - mean).truncate();
        spread += DMat2::from_cols(offset * offset.x, offset * offset.y) * weight;
        rise += offset * ((point.z - mean.z) * weight);
    }
    let gradient = spread.inverse() * rise;
    let plane = Linear { gradient, offset: mean.z - gradient.dot(mean.truncate()) };
    (plane, points.map(|(point, _)| (point.z - plane.at(point.truncate())).abs()).fold(0.0, f64::max))
}

/// Tests whether a stretch runs through the inside of an outline.
fn inside_test(outline: &Polygon) -> impl Fn(&Stretch) -> bool + use<> {
    let core = Core::new(outline, DENT);
    move |stretch| core.is_crossed_by(stretch)
}

impl Patch {
    fn area(&self) -> f64 {
        self.fragments.iter().map(|fragment| polygon::area(&fragment.outline)).sum()
    }

    fn line_along_border(&self, outline: &Polygon) -> Option<Linear> {
        let (is_inside, centre) = (inside_test(outline), polygon::mean(outline));
        let lines = self.stretches.iter().filter(|stretch| stretch.beyond.is_none() && is_inside(stretch));
        let scored = lines.map(|stretch| {
            let line = Linear::right_of(stretch.a, stretch.b);
            (stretch.a.distance(stretch.b) / (128.0 + line.at(centre).abs()), line)
        });
        scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1)
    }

    /// A line along the crease that strays most from the plane, or else across the middle.
    fn line_across_bump(&self, outline: &Polygon, plane: Linear) -> Option<Linear> {
        let (min, max) = polygon::bounds(outline);
        let (is_inside, size) = (inside_test(outline), max - min);
        let creases = self.stretches.iter().filter_map(|stretch| {
            let [near, far] =
                [stretch.fragment, stretch.beyond?].map(|side| self.fragments[side as usize].height);
            let (middle, along) = (stretch.a.midpoint(stretch.b), stretch.b - stretch.a);
            let is_crease =
                (near.at(middle) - far.at(middle)).abs() > 0.5 || near.gradient.distance(far.gradient) > 0.05;
            let is_long = along.length_squared() > along.abs().dot(size) * 0.4;
            (is_crease && is_long && is_inside(stretch))
                .then(|| ((near.at(middle) - plane.at(middle)).abs(), stretch))
        });
        let crease = creases
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, crease)| Linear::right_of(crease.a, crease.b));
        let axis = size.max_position();
        let middle = Linear { gradient: DVec2::AXES[axis], offset: -(min[axis] + max[axis]) * 0.5 };
        crease.or((size[axis] > 4.0).then_some(middle))
    }

    /// The part where `line` is not positive.
    fn behind(&self, line: Linear) -> Self {
        let mut part = Self::default();
        let numbers: Vec<Option<u32>> = self
            .fragments
            .iter()
            .map(|fragment| {
                if line.range(&fragment.outline).0 > 0.0 {
                    return None;
                }
                let outline = polygon::clipped(&fragment.outline, line);
                (!polygon::is_sliver(&outline)).then(|| {
                    part.fragments.push(Fragment {
                        outline,
                        height: fragment.height,
                        class: fragment.class.clone(),
                    });
                    part.fragments.len() as u32 - 1
                })
            })
            .collect();
        part.stretches.extend(self.stretches.iter().filter_map(|stretch| {
            let beyond = match stretch.beyond {
                Some(beyond) => Some(numbers[beyond as usize]?),
                None => None,
            };
            let (from, to) = line.plus(-1e-3).narrow(stretch.a, stretch.b, (0.0, 1.0));
            let (a, b) = (stretch.a.lerp(stretch.b, from), stretch.a.lerp(stretch.b, to));
            let fragment = numbers[stretch.fragment as usize]?;
            (from < to && a.distance(b) > 0.01).then_some(Stretch { fragment, a, b, beyond })
        }));
        part
    }

    fn components(self) -> Vec<Self> {
        fn root(parents: &mut [u32], mut index: u32) -> u32 {
            while parents[index as usize] != index {
                parents[index as usize] = parents[parents[index as usize] as usize];
                index = parents[index as usize];
            }
            index
        }
        let mut parents: Vec<u32> = (0..self.fragments.len() as u32).collect();
        for stretch in &self.stretches {
            let (a, b) = (
                root(&mut parents, stretch.fragment),
                root(&mut parents, stretch.beyond.unwrap_or(stretch.fragment)),
            );
            parents[a.max(b) as usize] = a.min(b);
        }
        if !parents.is_empty() && (0..parents.len() as u32).all(|index| root(&mut parents, index) == 0) {
            return vec![self];
        }
        let mut components: Vec<Self> = Vec::new();
        // Each fragment's component, and its number there.
        let mut homes: Vec<(usize, u32)> = Vec::with_capacity(parents.len());
        for (index, fragment) in (0..).zip(self.fragments) {
            let component =
                homes.get(root(&mut parents, index) as usize).map_or(components.len(), |home| home.0);
            if component == components.len() {
                components.push(Self::default());
            }
            homes.push((component, components[component].fragments.len() as u32));
            components[component].fragments.push(fragment);
        }
        for stretch in self.stretches {
            let (component, fragment) = homes[stretch.fragment as usize];
            let beyond = stretch.beyond.map(|beyond| homes[beyond as usize].1);
            components[component].stretches.push(Stretch { fragment, beyond, ..stretch });
        }
        components
    }
}

/// Joins again what a line split on its way to somewhere else.
fn rejoin(areas: &mut Vec<Merged>, bump: f64) {
    let mut first = 0;
    while first < areas.len() {
        let (min, max) = polygon::bounds(&areas[first].outline);
        let joined = (0..areas.len()).filter(|&second| second != first).find_map(|second| {
            let (a, b) = (&areas[first], &areas[second]);
            let (other_min, other_max) = polygon::bounds(&b.outline);
            if (other_min - max).max(min - other_max).max_element() > 0.1 {
                return None;
            }
            let outline = hull_of([&a.outline, &b.outline].into_iter());
            let excess = polygon::area(&outline) - polygon::area(&a.outline) - polygon::area(&b.outline);
            if excess.abs() > 0.02 * (max.max(other_max) - min.min(other_min)).max_element() {
                return None;
            }
            let (height, misfit) = fit_plane(a.fragments.iter().chain(&b.fragments));
            let is_whole = misfit <= bump && !a.borders.iter().chain(&b.borders).any(inside_test(&outline));
            is_whole.then_some((second, outline, height))
        });
        let Some((second, outline, height)) = joined else {
            first += 1;
            continue;
        };
        let mut absorbed = areas.remove(second);
        first -= usize::from(second < first);
        let area = &mut areas[first];
        (area.outline, area.height) = (outline, height);
        area.fragments.append(&mut absorbed.fragments);
        area.borders.append(&mut absorbed.borders);
    }
}
