//! Switching areas and links off and on, making them dearer, and saving those changes.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Router;
use super::overlay::{MAX_FACTOR, Overlay};
use crate::error::{Result, ensure};
use crate::geometry::Aabb;
use crate::nav::{AreaId, LinkId, Map, Nav};
use crate::saved::{Format, decoded, encoded, stamp};
use crate::travel::LinkKind;
use crate::world::{World, is_somewhere};

/// Changes apply to every agent that uses this router, from its next frame. They leave what the router remembers as
/// it is: only a route that runs into a change is searched for again.
impl Router {
    fn edited(&mut self) -> &mut Overlay {
        Arc::make_mut(&mut self.overlay)
    }

    /// Lets routes enter an area, or not. A body that is in it can still leave. False if the id is not of this map.
    pub fn set_area_enabled(&mut self, area: AreaId, enabled: bool) -> bool {
        let area = self.nav.0.area_index(area);
        area.map(|area| self.edited().set_area_closed(area, !enabled)).is_some()
    }

    /// Switches the doorways that a body touching a box would be in, as for a locked door. If the box touches no
    /// doorway, it switches all the areas that it does touch. Gives the number of areas.
    pub fn set_areas_enabled(
        &mut self,
        corner: impl Into<Vec3>,
        opposite: impl Into<Vec3>,
        enabled: bool,
    ) -> usize {
        let (corner, opposite) = (corner.into(), opposite.into());
        if !(is_somewhere(corner) && is_somewhere(opposite)) {
            return 0;
        }
        let bounds = self.nav.frame().box_inward(corner, opposite);
        let areas = switched_by(&self.nav.0, bounds);
        let boxes = &mut self.edited().closed_boxes;
        boxes.retain(|&known| known != bounds);
        boxes.extend((!enabled).then_some(bounds));
        areas.iter().for_each(|&area| self.edited().set_area_closed(area, !enabled));
        areas.len()
    }

    /// Lets routes take a link, or not. False if the id is not of this map.
    pub fn set_link_enabled(&mut self, link: LinkId, enabled: bool) -> bool {
        let link = self.nav.0.link_index(link);
        link.map(|link| self.edited().set_link_closed(link, !enabled)).is_some()
    }

    /// Counts each second in an area as `factor` seconds, from 1 to 1,000. False if the id is not of this map.
    pub fn set_area_cost(&mut self, area: AreaId, factor: f32) -> bool {
        let area = self.nav.0.area_index(area);
        area.map(|area| self.edited().set_area_factor(area, factor)).is_some()
    }

    /// The same for all floor of one [material](crate::LevelBuilder::set_material). To favour a road, make the
    /// rest dearer.
    pub fn set_material_cost(&mut self, material: u32, factor: f32) {
        self.edited().set_material_factor(material, factor);
    }

    /// Makes its own answers keep out of the world's [obstacles](World::add_obstacle), as they are now. Agents see
    /// those by themselves.
    pub fn observe(&mut self, world: &World) {
        let (map, frame) = (&*self.nav.0, self.nav.frame());
        self.obstacles.clear();
        self.obstacles.extend(
            world
                .obstacles
                .iter()
                .map(|(_, bounds)| map.keep_out_of(frame.box_inward(bounds.min, bounds.max))),
        );
    }
}

/// The doorways that a body touching a box would be in; or else all the areas.
pub(super) fn switched_by(map: &Map, bounds: Aabb) -> Vec<u32> {
    let region = bounds.grown_by(map.physique().standing).inset(Vec3::splat(0.5));
    let mut areas = Vec::new();
    map.areas_near(region, |index, area| areas.extend(map.touches(area, region).then_some(index)));
    if areas.iter().any(|&area| !map.area(area).class.gates.is_empty()) {
        areas.retain(|&area| !map.area(area).class.gates.is_empty());
    }
    areas
}

const FORMAT: Format = Format { magic: b"FW-ROUTE", version: 1, name: "saved set of changes" };
/// A link whose two ends have moved this far between them is another link.
const LINK_DRIFT: f32 = 256.0;

/// The changes by position, for a map that another version of footwork compiled. The layout is part of the format.
#[derive(Serialize, Deserialize)]
struct Portable {
    level: u32,
    /// Each area's centre, with its factor. A closed one's is infinite.
    areas: Vec<(Vec3, f32)>,
    /// Each closed link's kind, start and end.
    links: Vec<(LinkKind, Vec3, Vec3)>,
    materials: BTreeMap<u32, f32>,
}

impl Router {
    /// What has been switched off or made dearer, for a saved game or a rollback.
    pub fn changes_to_bytes(&self) -> Vec<u8> {
        let (map, overlay, frame) = (&*self.nav.0, &*self.overlay, self.nav.frame());
        let areas = overlay
            .closed_areas
            .iter()
            .map(|&area| (area, f32::INFINITY))
            .chain(overlay.area_factors.clone());
        let links = overlay.closed_links.iter().filter_map(|&link| self.nav.link(map.link_id(link)));
        let portable = Portable {
            level: self.nav.level().fingerprint(),
            areas: areas.map(|(area, factor)| (frame.outward(map.centre(area).point), factor)).collect(),
            links: links.map(|link| (link.kind, link.start, link.end)).collect(),
            materials: overlay.material_factors.clone(),
        };
        FORMAT.write(&[encoded(&portable), stamp(map.fingerprint()), encoded(overlay)])
    }

    /// Replaces its changes with saved ones. If another version of footwork saved them, each applies to the area or
    /// link that is now where it was.
    ///
    /// # Errors
    /// Says whether the bytes are truncated, corrupt, of a later version, or for another level. It is then unchanged.
    pub fn restore_changes(&mut self, bytes: &[u8]) -> Result<()> {
        let ([portable, fingerprint, overlay], nav) = (FORMAT.read(bytes)?, self.nav.clone());
        let portable: Portable = decoded(portable, "changes")?;
        ensure!(portable.level == nav.level().fingerprint(), "was saved for another level");
        if fingerprint == stamp(nav.0.fingerprint()) {
            let (overlay, graph): (Overlay, _) = (decoded(overlay, "changes")?, &nav.0.graph);
            let fits = overlay
                .closed_areas
                .iter()
                .chain(overlay.area_factors.keys())
                .all(|&area| (area as usize) < graph.areas.len())
                && overlay.closed_links.iter().all(|&link| (link as usize) < graph.links.len())
                && overlay.closed_boxes.iter().all(|bounds| bounds.min.is_finite() && bounds.max.is_finite())
                && overlay
                    .area_factors
                    .values()
                    .chain(overlay.material_factors.values())
                    .all(|factor| (1.0..=MAX_FACTOR).contains(factor));
            ensure!(fits, "is corrupt: its changes are not for this map");
            self.overlay = Arc::new(overlay);
            return Ok(());
        }
        self.overlay = Arc::default();
        portable
            .materials
            .into_iter()
            .for_each(|(material, factor)| self.set_material_cost(material, factor));
        for (area, factor) in
            portable.areas.into_iter().filter_map(|(centre, factor)| Some((nav.area_at(centre)?, factor)))
        {
            if factor.is_finite() {
                self.set_area_cost(area, factor)
            } else {
                self.set_area_enabled(area, false)
            };
        }
        for (kind, start, end) in portable.links {
            nearest_link(&nav, kind, start, end)
                .into_iter()
                .for_each(|link| _ = self.set_link_enabled(link, false));
        }
        Ok(())
    }
}

/// The link that is now where a saved one was.
fn nearest_link(nav: &Nav, kind: LinkKind, start: Vec3, end: Vec3) -> Option<LinkId> {
    let (map, frame, mut links) = (&*nav.0, nav.frame(), Vec::new());
    // A link may start a little outside the area that it leaves.
    let around = Aabb::at(frame.inward(start)).padded(Vec3::splat(LINK_DRIFT * 2.0));
    map.areas_near(around, |area, _| links.extend(map.exits(area)));
    let drifts = links.into_iter().filter_map(|index| {
        let link = nav.link(map.link_id(index)).filter(|link| link.kind == kind)?;
        let drift = (link.start.distance(start) + link.end.distance(end)) * frame.scale;
        (drift < LINK_DRIFT).then_some((drift.to_bits(), index))
    });
    drifts.min().map(|(_, index)| map.link_id(index))
}
