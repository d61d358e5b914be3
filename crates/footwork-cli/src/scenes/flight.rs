//! A gorge with a gatehouse, an aqueduct and a belfry, whose items only a flyer can reach.

use footwork::Shape;
use footwork_viewer::internal::Material::{Brass, Rock, Stone, Trim, Water};
use footwork_viewer::internal::masonry::{battlements, column, paving, roof, tower, windows};
use footwork_viewer::internal::{Site, point};

pub fn build(site: &mut Site) {
    paving(site, [0, 576], [0, 896]);
    site.block(Rock, [576, 1152], [0, 896], [-80, -64]);
    site.block(Water, [576, 1152], [0, 896], [-64, -16]);
    paving(site, [1152, 1664], [0, 896]);
    gatehouse(site);
    aqueduct(site);
    belfry(site);
    site.level.add_spawn("perch", point(96, 160, 40));
    let items = [
        ("banner", point(448, 448, 240)),
        ("fish", point(864, 540, 48)),
        ("nest", point(1020, 600, 380)),
        ("bell", point(1472, 704, 490)),
        ("coin", point(1440, 128, 100)),
    ];
    for (name, centre) in items {
        site.level.add_item(name, centre, 15.0);
    }
    column(site, [1440, 128], 28, [0, 72]);
}

/// The shortest way past it is the window.
fn gatehouse(site: &mut Site) {
    let x = [320, 352];
    tower(site, x, [0, 256], [0, 320]);
    tower(site, x, [416, 896], [0, 320]);
    tower(site, x, [256, 416], [0, 128]);
    tower(site, x, [256, 416], [272, 320]);
}

fn aqueduct(site: &mut Site) {
    let y = [568, 632];
    for west in [576, 768, 960] {
        for (pier, inward) in [(west, 1), (west + 192, -1)] {
            let face = pier + 24 * inward;
            site.block(Stone, [pier.min(face), pier.max(face)], y, [-64, 272]);
            let haunch = [(face, 200), (face, 272), (face + 56 * inward, 272)];
            site.add(Stone, Shape::convex(haunch.into_iter().flat_map(|(x, z)| y.map(|y| point(x, y, z)))));
        }
    }
    tower(site, [560, 1168], [560, 640], [272, 312]);
    battlements(site, [576, 1168], 616, 312);
}

fn belfry(site: &mut Site) {
    tower(site, [1344, 1600], [576, 832], [0, 416]);
    for sill in [96, 256] {
        windows(site, &[1400, 1512], 576, sill);
    }
    for at in [[1368, 600], [1576, 600], [1368, 808], [1576, 808]] {
        column(site, at, 14, [416, 608]);
    }
    site.block(Trim, [1336, 1608], [568, 840], [608, 624]);
    roof(site, Brass, [1336, 1608], [568, 840], [624, 736]);
}
