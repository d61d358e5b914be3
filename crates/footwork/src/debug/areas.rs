//! Views of the compiled map.

use glam::Vec3;

use super::{DebugDraw, Figure, Meaning};
use crate::compile::links::replay;
use crate::geometry::{Aabb, Convex, Plane};
use crate::nav::{AreaId, Gate, LinkId, Map, Nav, RimKind, Way};

impl<F: FnMut(Meaning, Figure<'_>)> DebugDraw<F> {
    /// An area's faces, and its flags.
    pub fn area(&mut self, nav: &Nav, area: AreaId) {
        let (map, frame) = (&*nav.0, nav.frame());
        let Some(index) = map.area_index(area) else { return };
        let area = map.area(index);
        let meaning = Meaning::Area(area.class.kind(map.physique()));
        let faces = if area.class.open {
            let outward = |plane: &Plane| Plane { normal: -plane.normal, distance: -plane.distance };
            Convex { bounds: area.bounds, planes: map.planes(area).iter().map(outward).collect() }.faces()
        } else {
            vec![map.corners(area).iter().map(|&corner| corner.extend(area.height_at(corner))).collect()]
        };
        self.faces(meaning, faces, |corner| frame.outward(corner));
        self.text(meaning, frame.outward(map.centre(index).point), &area_flags(map, index).join(", "));
    }

    /// The area that holds a body at `point`, with each link that leaves it.
    pub fn area_at(&mut self, nav: &Nav, point: impl Into<Vec3>) {
        let Some(area) = nav.area_at(point) else { return };
        self.area(nav, area);
        for link in nav.0.area_index(area).into_iter().flat_map(|index| nav.0.exits(index)) {
            self.link(nav, nav.0.link_id(link));
        }
    }

    /// A link, and its flags. One that takes more than walking or swimming is taken in simulation, and its line is
    /// where the body went. A custom link is a straight line.
    pub fn link(&mut self, nav: &Nav, link: LinkId) {
        let (map, frame) = (&*nav.0, nav.frame());
        let Some(index) = map.link_index(link) else { return };
        let (link, meaning) = (map.link(index), Meaning::Link(map.link(index).kind));
        match link.way {
            Way::Edge { left, right } => self.line(meaning, &[left, right].map(|end| frame.outward(end))),
            Way::Window(window) => {
                let points = [map.centre(link.from).point, window.centre(), map.centre(link.to).point];
                self.line(meaning, &points.map(|point| frame.outward(point)));
            }
            Way::Passage(_) => _ = self.trajectory(meaning, nav, index),
        }
        if let Some(passage) = map.passage(link) {
            let needs = passage.needs.kinds().filter(|&kind| kind != link.kind);
            let mut flags: Vec<String> = needs.map(|kind| format!("needs {kind}")).collect();
            flags.extend(passage.gates.iter().map(|&gate| gate_flag(map, gate)));
            flags.extend((passage.penalty > 0.0).then(|| format!("penalty {:.2} s", passage.penalty)));
            flags.extend(passage.custom.map(|tag| format!("tag {tag}")));
            self.text(meaning, frame.outward(passage.manoeuvre.start), &flags.join(", "));
        }
    }

    /// The edges of the floor that come within `reach` of a point, along each axis.
    pub fn walls(&mut self, nav: &Nav, point: impl Into<Vec3>, reach: f32) {
        let frame = nav.frame();
        let region = Aabb::at(frame.inward(point.into())).padded(Vec3::splat(reach * frame.scale));
        nav.0.rims_near(region, |rim| {
            let meaning = if rim.kind == RimKind::Wall { Meaning::Wall } else { Meaning::Ledge };
            self.line(meaning, &[frame.outward(rim.a), frame.outward(rim.b)]);
        });
    }

    /// How a point is pushed into the nearest area.
    pub fn push_into_area(&mut self, nav: &Nav, point: impl Into<Vec3>) {
        let point = point.into();
        if let Some(pushed) = nav.area_at(point).and_then(|area| nav.push_into_area(area, point)) {
            self.line(Meaning::Push, &[point, pushed]);
        }
    }

    /// Draws where a link takes the body, and gives the first and last points of that.
    pub(super) fn trajectory(&mut self, meaning: Meaning, nav: &Nav, link: u32) -> Option<[Vec3; 2]> {
        let (map, link) = (&*nav.0, nav.0.link(link));
        let passage = map.passage(link)?;
        let manoeuvre = &passage.manoeuvre;
        let replayed = passage.custom.is_none().then(|| replay(map, [link.from, link.to], manoeuvre));
        let mut runs = replayed.flatten().unwrap_or_else(|| vec![vec![manoeuvre.start, manoeuvre.end()]]);
        runs.iter_mut().flatten().for_each(|point| *point = nav.frame().outward(*point));
        let mut last = None;
        for run in &runs {
            if let Some(entry) = last {
                self.line(Meaning::Teleportation, &[entry, run[0]]);
            }
            self.line(meaning, run);
            last = run.last().copied();
        }
        Some([runs[0][0], last?])
    }
}

fn area_flags(map: &Map, area: u32) -> Vec<String> {
    let class = &map.area(area).class;
    let has_rim = |kind| map.rims_of(area).iter().any(|rim| rim.kind == kind);
    let plain = [
        (class.wade, "wade"),
        (class.slime, "slime"),
        (has_rim(RimKind::Wall), "wall"),
        (has_rim(RimKind::Ledge), "ledge"),
        (has_rim(RimKind::Brink), "brink"),
    ];
    let mut flags: Vec<String> = plain.iter().filter(|flag| flag.0).map(|flag| flag.1.to_owned()).collect();
    flags.extend(class.deck.map(|deck| format!("rides mover {}", mover_number(map, deck))));
    flags.extend(class.gates.iter().map(|&gate| gate_flag(map, gate)));
    flags.extend((class.material != 0).then(|| format!("material {}", class.material)));
    flags
}

fn gate_flag(map: &Map, gate: Gate) -> String {
    format!("needs mover {} {}", mover_number(map, gate.mover), if gate.away { "open" } else { "at rest" })
}

fn mover_number(map: &Map, mover: u16) -> u32 {
    map.setting().level.data.movers[usize::from(mover)].number
}
