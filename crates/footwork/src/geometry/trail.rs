//! A few boxes that together hold many.

use std::cell::{Cell, RefCell};

use glam::Vec3;

use super::Aabb;

/// A box grows no larger than this by taking in another.
const LARGEST: Vec3 = Vec3::new(320.0, 320.0, 448.0);

/// Gathers boxes that follow one another closely, as along a body's way.
#[derive(Debug)]
pub(crate) struct Trail {
    growing: Cell<Aabb>,
    grown: RefCell<Vec<Aabb>>,
}

impl Default for Trail {
    fn default() -> Self {
        Self { growing: Cell::new(Aabb::EMPTY), grown: RefCell::default() }
    }
}

fn joined(a: Aabb, b: Aabb) -> Option<Aabb> {
    Some(a.union(b)).filter(|both| both.size().cmple(LARGEST).all())
}

impl Trail {
    #[inline]
    pub fn add(&self, region: Aabb) {
        match joined(self.growing.get(), region) {
            Some(both) => self.growing.set(both),
            None => self.keep(self.growing.replace(region)),
        }
    }

    fn keep(&self, region: Aabb) {
        let mut grown = self.grown.borrow_mut();
        // A way is often gone over twice.
        let mut recent = grown.iter_mut().rev().take(16);
        match recent.find_map(|known| Some((joined(*known, region)?, known))) {
            Some((both, known)) => *known = both,
            None => grown.extend((!region.is_empty()).then_some(region)),
        }
    }

    /// Moves its boxes to the end of a list.
    pub fn drain_into(&self, boxes: &mut Vec<Aabb>) {
        self.keep(self.growing.replace(Aabb::EMPTY));
        boxes.append(&mut self.grown.borrow_mut());
    }
}

/// A part of space, for asking many times whether a box touches it. It may be larger than the boxes that it was made of.
#[derive(Debug, Clone)]
pub(crate) struct Zone {
    whole: Aabb,
    boxes: Vec<Aabb>,
}

impl Zone {
    const MOST_BOXES: usize = 256;

    pub fn new(boxes: impl IntoIterator<Item = Aabb>) -> Self {
        let mut boxes: Vec<Aabb> = boxes.into_iter().collect();
        if boxes.len() > Self::MOST_BOXES {
            let groups = boxes.chunks(boxes.len().div_ceil(Self::MOST_BOXES));
            boxes = groups.map(|group| Aabb::of_boxes(group.iter().copied())).collect();
        }
        Self { whole: Aabb::of_boxes(boxes.iter().copied()), boxes }
    }

    pub fn boxes(&self) -> impl Iterator<Item = Aabb> {
        self.boxes.iter().copied()
    }

    #[inline]
    pub fn touches(&self, region: Aabb) -> bool {
        self.whole.overlaps(region) && self.boxes.iter().any(|bounds| bounds.overlaps(region))
    }
}
