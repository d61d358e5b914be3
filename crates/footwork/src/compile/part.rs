//! One area, standing alone, with what is needed to join it to its neighbours.

use glam::{DVec2, Vec2, Vec3};

use super::adjacency::Slab;
use super::merge::Merged;
use super::open::Cell;
use crate::geometry::polygon::Linear;
use crate::geometry::{Aabb, Plane, flat};
use crate::nav::Class;

#[derive(PartialEq)]
pub(super) struct Part {
    /// Holds its bounds and its fragments.
    pub reach: Aabb,
    pub bounds: Aabb,
    pub class: Class,
    pub floor: Vec3,
    pub corners: Box<[Vec2]>,
    pub planes: Box<[Plane]>,
    /// The height and the number of corners of each fragment near its outline.
    fragments: Box<[(Linear, u32)]>,
    fragment_corners: Box<[DVec2]>,
}

impl Part {
    pub fn of_ground(merged: &Merged) -> Self {
        let Merged { outline, height, fragments, .. } = merged;
        let corners = outline.iter().map(|&corner| corner.extend(height.at(corner)).as_vec3());
        let bounds = Aabb::of_points(corners.clone());
        Self {
            reach: Aabb::of_boxes(fragments.iter().map(|fragment| fragment.bounds())).union(bounds),
            bounds,
            class: fragments[0].class.clone(),
            floor: height.gradient.extend(height.at(flat(bounds.min).as_dvec2())).as_vec3(),
            corners: corners.map(flat).collect(),
            planes: Box::default(),
            fragments: fragments
                .iter()
                .map(|fragment| (fragment.height, fragment.outline.len() as u32))
                .collect(),
            fragment_corners: fragments.iter().flat_map(|fragment| &fragment.outline).copied().collect(),
        }
    }

    pub fn of_cell(Cell { bounds, planes, class }: Cell) -> Self {
        let (corners, fragments, fragment_corners) = Default::default();
        Self {
            reach: bounds,
            bounds,
            class,
            floor: Vec3::ZERO,
            corners,
            planes: planes[..].into(),
            fragments,
            fragment_corners,
        }
    }

    pub fn slabs(&self) -> impl Iterator<Item = Slab<'_>> {
        self.fragments.iter().scan(&self.fragment_corners[..], |rest, &(height, corners)| {
            Some(Slab { outline: rest.split_off(..corners as usize)?, height })
        })
    }
}
