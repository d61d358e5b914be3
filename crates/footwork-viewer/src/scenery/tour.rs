//! A citadel in three rows, each higher than the last, so that all of it shows from the south-west.
//!
//! The way winds east along the front, west over the terraces and east again over the towers. It only ever gains
//! height, so a fall or a leap leads back, and no link can be skipped.

use footwork::{Contents, Opener, Shape};

use super::Material::{Brass, Button, Iron, Lava, Pad, Portal, Rock, Stone, Trim, Water};
use super::masonry::{battlements, tower, windows};
use super::site::{Site, Span, cuboid, point};

const FRONT: Span = [0, 448];
const MIDDLE: Span = [448, 832];
const BACK: Span = [832, 1216];
const BEDROCK: i16 = -176;
const TERRACE: i16 = 176;
const ZIP_LINE_TAG: u32 = 1;

pub fn build(site: &mut Site) {
    gate_court(site);
    lava_and_crawlway(site);
    pool(site);
    terraces(site);
    keep(site);
    towers(site);
    site.level.add_spawn("gate", point(48, 280, 24)).add_spawn("bank", point(1952, 96, 24));
    let items = [
        ("key", point(1200, 224, 24)),
        ("pearl", point(1472, 96, -120)),
        ("shield", point(1552, 656, TERRACE + 24)),
        ("lantern", point(160, 1056, 392)),
        ("bell", point(1264, 1136, 680)),
        ("crown", point(1984, 1136, 856)),
    ];
    for (name, centre) in items {
        site.level.add_item(name, centre, 15.0);
    }
}

fn gate_court(site: &mut Site) {
    ground(site, [0, 672], [0, 1216]);
    let wall = [448, 480];
    site.block(Stone, wall, [0, 128], [0, 128]);
    site.block(Stone, wall, [256, 448], [0, 128]);
    site.block(Stone, wall, MIDDLE, [0, TERRACE - 24]);
    site.block(Trim, [440, 488], [112, 272], [104, 144]);
    let door = site.show(Brass, cuboid([456, 472], [128, 256], [0, 104]));
    let door = site.level.add_door(door, point(0, 0, -104), 200.0, 6.0);
    site.block(Trim, [208, 272], [336, 368], [0, 96]);
    // They are too high to jump onto, or they would be steps over the wall.
    for button in [cuboid([224, 256], [328, 336], [36, 72]), cuboid([480, 488], [368, 400], [36, 72])] {
        let button = site.show(Button, button);
        site.level.add_opener(door, Opener::Button(button), 0.0);
    }
    site.label(point(240, 352, 96), "button");
    site.label(point(464, 192, 144), "door");
}

fn lava_and_crawlway(site: &mut Site) {
    for (x, y) in [([672, 832], FRONT), ([672, 1408], [448, 1216])] {
        site.block(Rock, x, y, [BEDROCK, -64]);
        site.show(Lava, cuboid(x, y, [-64, -16]));
        // It overhangs its bed, or a body could stand dry on the very edge and never get out.
        site.level.add(cuboid(x, [y[0] - 32, y[1] + 32], [-64, -16]), Contents::Lava);
    }
    ground(site, [832, 1280], FRONT);
    site.block(Stone, [832, 1408], [424, 448], [0, 72]);
    let wall = [1008, 1056];
    site.block(Stone, wall, [0, 144], [0, 96]);
    site.block(Stone, wall, [272, 424], [0, 96]);
    site.block(Trim, [1000, 1064], [136, 280], [48, 104]);
}

fn pool(site: &mut Site) {
    site.block(Rock, [1280, 1728], FRONT, [BEDROCK, -144]);
    site.block(Stone, [1280, 1728], [424, 448], [-144, 0]);
    site.block(Water, [1280, 1728], [0, 424], [-144, -10]);
    // An unseen pane, so that the dive shows from the front.
    site.level.add(cuboid([1280, 1728], [-16, 0], [BEDROCK, 96]), Contents::PlayerClip);
    ground(site, [1728, 2048], FRONT);
}

fn terraces(site: &mut Site) {
    for step in 0..8 {
        site.block(Stone, [1888, 2048], [256 + 24 * step, 448], [16 * step, 16 * (step + 1)]);
    }
    ground(site, [1408, 2048], [448, 1216]);
    tower(site, [1664, 2048], [448, 1216], [0, 128]);
    tower(site, [1408, 1664], [448, 1216], [0, TERRACE]);

    let ferry = site.show(Brass, cuboid([1072, 1200], [576, 704], [TERRACE - 16, TERRACE]));
    site.level.add_bobbing_platform(ferry, point(200, 0, 0), 6.0);

    site.block(Trim, [0, 864], MIDDLE, [TERRACE - 24, TERRACE]);
    for (x, y) in [(0, 448), (144, 448), (288, 448), (624, 448), (0, 624)] {
        site.block(Stone, [x, x + 32], [y, y + 32], [0, TERRACE - 24]);
    }
    for y in [448, 800] {
        site.block(Stone, [832, 864], [y, y + 32], [-64, TERRACE - 24]);
    }
}

fn keep(site: &mut Site) {
    let lift = site.show(Brass, cuboid([96, 224], [704, 832], [TERRACE, TERRACE + 8]));
    site.level.add_lift(lift, 184.0, 160.0);
    for x in [112, 200] {
        site.show(Iron, cuboid([x, x + 8], [829, 832], [TERRACE, 368]));
    }
    tower(site, [0, 672], BACK, [0, 368]);
    windows(site, &[304, 416, 528], 832, 240);
    battlements(site, [0, 288], 1192, 368);
    let ramp = [(288, 368), (512, 368), (512, 432)];
    site.add(Stone, Shape::convex(ramp.into_iter().flat_map(|(x, z)| [point(x, 928, z), point(x, 1120, z)])));
    tower(site, [512, 672], [928, 1120], [368, 432]);
    site.show(Pad, cuboid([568, 632], [992, 1056], [432, 435]));
    site.level.add_jump_pad(cuboid([568, 632], [992, 1056], [432, 440]), point(900, 990, 700));
}

fn towers(site: &mut Site) {
    site.block(Stone, [1088, 1344], [928, 1184], [-64, 400]);
    windows(site, &[1136, 1264], 928, 264);
    let corbel = [(1088, 1344, 928, 1184, 400), (1056, 1376, 896, 1216, 472)];
    let corbel =
        corbel.map(|(w, e, s, n, z)| [point(w, s, z), point(e, s, z), point(e, n, z), point(w, n, z)]);
    site.add(Stone, Shape::convex(corbel.into_iter().flatten()));
    site.block(Trim, [1056, 1376], [896, 1216], [472, 496]);
    tower(site, [1216, 1376], [1056, 1216], [496, 656]);
    ladder(site, [1272, 1320], 1056, [496, 656]);

    let (from, to) = (point(1344, 1104, 680), point(1904, 1104, 600));
    site.level.add_custom_link(from, to, 1.5, ZIP_LINE_TAG);
    let mut cable = Vec::new();
    for (x, floor) in [(1360, 656), (1888, 576)] {
        site.show(Brass, cuboid([x - 4, x + 4], [1100, 1108], [floor, floor + 88]));
        cable.extend([(-2, 80), (2, 80), (0, 84)].map(|(y, z)| point(x, 1104 + y, floor + z)));
    }
    site.show(Brass, Shape::convex(cable));
    site.label(point(1480, 1104, 740), "zip line");

    tower(site, [1856, 2048], [1024, 1216], [128, 576]);
    tower(site, [1856, 2048], [704, 1024], [128, 416]);
    windows(site, &[1888, 1984], 704, 272);
    portal(site, 2016, 768, 416);
    site.level.add_teleporter(
        cuboid([2008, 2024], [736, 800], [416, 504]),
        point(1856, 1136, 860),
        point(100, 0, 0),
    );

    // Only the teleporter leads to this floating isle.
    site.block(Trim, [1792, 2048], [1056, 1216], [816, 832]);
    let rim = [(1792, 1056), (2048, 1056), (2048, 1216), (1792, 1216)].map(|(x, y)| point(x, y, 816));
    site.add(Rock, Shape::convex(rim.into_iter().chain([point(1888, 1104, 728), point(1952, 1104, 728)])));
    site.show(Portal, cuboid([1828, 1884], [1108, 1164], [832, 834]));
}

fn ground(site: &mut Site, x: Span, y: Span) {
    site.block(Rock, x, y, [BEDROCK, -16]);
    site.block(Stone, x, y, [-16, 0]);
}

/// On a south wall.
fn ladder(site: &mut Site, [west, east]: Span, y: i16, [foot, top]: Span) {
    site.level.add(cuboid([west, east], [y - 8, y], [foot, top]), Contents::Ladder);
    for x in [west, east - 4] {
        site.show(Iron, cuboid([x, x + 4], [y - 4, y], [foot, top]));
    }
    for z in (foot + 12..top).step_by(20) {
        site.show(Iron, cuboid([west, east], [y - 3, y], [z, z + 4]));
    }
}

/// A frame that faces west.
fn portal(site: &mut Site, x: i16, y: i16, floor: i16) {
    let depth = [x - 8, x + 8];
    site.block(Iron, depth, [y - 48, y - 36], [floor, floor + 92]);
    site.block(Iron, depth, [y + 36, y + 48], [floor, floor + 92]);
    site.block(Iron, depth, [y - 48, y + 48], [floor + 92, floor + 104]);
    site.show(Portal, cuboid([x - 2, x + 2], [y - 36, y + 36], [floor, floor + 92]));
}
