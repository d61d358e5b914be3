//! Pieces of building that the scenes share.

use footwork::Shape;

use super::Material::{self, Iron, Rock, Stone, Trim};
use super::site::{Site, Span, point};

/// A paved floor at height 0, on rock.
pub fn paving(site: &mut Site, x: Span, y: Span) {
    site.block(Rock, x, y, [-80, -16]);
    site.block(Stone, x, y, [-16, 0]);
}

/// An eight-sided prism.
pub fn drum(site: &mut Site, material: Material, [x, y]: [i16; 2], radius: i16, z: Span) {
    let side = radius * 5 / 12;
    let quarter = [(radius, side), (side, radius)];
    let rim = quarter.into_iter().flat_map(|(a, b)| [(a, b), (-a, b), (a, -b), (-a, -b)]);
    site.add(material, Shape::convex(rim.flat_map(|(a, b)| z.map(|z| point(x + a, y + b, z)))));
}

/// A shaft with a capital.
pub fn column(site: &mut Site, at: [i16; 2], radius: i16, [foot, top]: Span) {
    drum(site, Stone, at, radius, [foot, top - 12]);
    drum(site, Trim, at, radius + 6, [top - 12, top]);
}

/// A pyramid.
pub fn roof(site: &mut Site, material: Material, x: Span, y: Span, [eaves, peak]: Span) {
    let corners = x.into_iter().flat_map(|x| y.map(|y| point(x, y, eaves)));
    site.add(material, Shape::convex(corners.chain([point(x[0].midpoint(x[1]), y[0].midpoint(y[1]), peak)])));
}

/// A block with a paved top.
pub fn tower(site: &mut Site, x: Span, y: Span, [foot, top]: Span) {
    site.block(Stone, x, y, [foot, top - 16]);
    site.block(Trim, x, y, [top - 16, top]);
}

/// Painted on a south wall.
pub fn windows(site: &mut Site, lefts: &[i16], y: i16, sill: i16) {
    for left in lefts {
        let arch = [(0, 0), (32, 0), (32, 56), (26, 68), (16, 74), (6, 68), (0, 56)];
        let corners = arch.into_iter().flat_map(|(x, z)| [y - 1, y].map(|y| point(left + x, y, sill + z)));
        site.show(Iron, Shape::convex(corners));
    }
}

pub fn battlements(site: &mut Site, [west, east]: Span, y: i16, floor: i16) {
    for x in (west..east).step_by(64) {
        site.block(Stone, [x, x + 36], [y, y + 24], [floor, floor + 40]);
    }
}
