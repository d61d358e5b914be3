//! An overview of a scene in which Z is up, with an agent's track.

mod font;
mod model;
mod pen;
mod raster;

use anyhow::{Context, Result};
use footwork::{LinkKind, MarkerKind, Vec3};
use tiny_skia::Pixmap;

use crate::scenes::Scene;
use model::Model;
use pen::Pen;
use raster::Camera;

const WIDTH: usize = 1600;
const HEIGHT: usize = 1200;
const MARGIN: f32 = 56.0;
const TO_CAMERA: Vec3 = Vec3::new(-0.48, -0.88, 0.72);
const INK: u32 = 0x0d111c;
const PAPER: u32 = 0xf4f6fa;
const FAINT: u32 = 0x9aa6bf;
const GOLD: u32 = 0xffe08a;
/// The track is drawn this far over the feet, so that floors do not hide it.
const TRACK_HEIGHT: f32 = 10.0;
/// A body that moves farther in one frame was teleported.
const LONGEST_STRIDE: f32 = 64.0;

/// Where a body was after a frame, and how it got there.
#[derive(Clone, Copy)]
pub struct Footprint {
    pub position: Vec3,
    pub kind: LinkKind,
}

pub struct Overview<'a> {
    pub scene: &'a Scene,
    pub track: &'a [Footprint],
    /// The height of the body's feet, from its origin.
    pub floor: f32,
    pub caption: &'a str,
}

pub fn png(overview: &Overview) -> Result<Vec<u8>> {
    let mut canvas = Pixmap::new(WIDTH as u32, HEIGHT as u32).context("the picture has no size")?;
    let faces = &overview.scene.faces;
    let camera =
        Camera::fitting(faces, TO_CAMERA, [MARGIN; 2], [WIDTH as f32 - MARGIN, HEIGHT as f32 - MARGIN]);
    let model = Model::new(faces, camera);
    model.paint(&mut canvas);

    let mut pen = Pen(&mut canvas);
    draw_track(&mut pen, overview, &camera, &model);
    draw_markers(&mut pen, overview, &camera);
    draw_title(&mut pen, overview);
    draw_legend(&mut pen, overview.track);
    Ok(canvas.encode_png()?)
}

fn rgb(colour: u32) -> Vec3 {
    let [_, r, g, b] = colour.to_be_bytes();
    Vec3::from([r, g, b].map(f32::from)) / 255.0
}

fn pixel(x: f32, y: f32) -> Vec3 {
    Vec3::new(x, y, 0.0)
}

fn colour_of(kind: LinkKind) -> u32 {
    match kind {
        LinkKind::Crouch => 0xff9ec7,
        LinkKind::Drop => 0xff5a5a,
        LinkKind::Barrier => 0xff9a2e,
        LinkKind::Jump => 0xffe433,
        LinkKind::Swim => 0x5ee7ff,
        LinkKind::WaterJump => 0x3d6bff,
        LinkKind::Ladder => 0xc6f53d,
        LinkKind::Lift => 0x19c9b0,
        LinkKind::Platform => 0xa9c4ff,
        LinkKind::Teleport => 0xb879ff,
        LinkKind::JumpPad => 0x3ff06e,
        LinkKind::Custom => 0xff45d4,
        _ => PAPER,
    }
}

/// Solid where it can be seen, and dotted behind walls and through teleporters.
fn draw_track(pen: &mut Pen, overview: &Overview, camera: &Camera, model: &Model) {
    let lift = Vec3::Z * (overview.floor + TRACK_HEIGHT);
    let mut spells: Vec<((LinkKind, bool), Vec<Vec3>)> = Vec::new();
    for pair in overview.track.windows(2) {
        let (from, to) = (pair[0].position + lift, pair[1].position + lift);
        let style = (pair[1].kind, from.distance(to) < LONGEST_STRIDE && !model.hides(to));
        match spells.last_mut() {
            Some((last, points)) if *last == style => points.push(camera.project(to)),
            _ => spells.push((style, vec![camera.project(from), camera.project(to)])),
        }
    }
    for (_, points) in spells.iter().filter(|((_, is_seen), _)| *is_seen) {
        pen.line(points, INK, 9.0);
    }
    for ((kind, is_seen), points) in &spells {
        match is_seen {
            true => pen.line(points, colour_of(*kind), if *kind == LinkKind::Walk { 4.0 } else { 5.5 }),
            false => pen.dotted_line(points, colour_of(*kind), 4.0),
        }
    }
}

fn draw_markers(pen: &mut Pen, overview: &Overview, camera: &Camera) {
    let items = overview.scene.level.markers().filter(|marker| marker.kind == MarkerKind::Item);
    for (number, item) in (1..).zip(items) {
        draw_badge(pen, &number.to_string(), camera.project(item.position));
    }
    for &(at, text) in &overview.scene.labels {
        draw_tag(pen, text, camera.project(at));
    }
    if let Some(start) = overview.track.first() {
        let at = camera.project(start.position + Vec3::Z * (overview.floor + TRACK_HEIGHT));
        draw_tag(pen, "start", at);
        pen.dot(at, INK, 10.0);
        pen.dot(at, PAPER, 7.0);
    }
}

fn draw_badge(pen: &mut Pen, text: &str, centre: Vec3) {
    pen.dot(centre, INK, 15.5);
    pen.dot(centre, GOLD, 13.0);
    pen.centred_text(text, centre, INK, 13.0);
}

fn draw_tag(pen: &mut Pen, text: &str, foot: Vec3) {
    let (centre, half) = (foot - Vec3::Y * 32.0, Vec3::X * font::width(text, 10.0) / 2.0);
    pen.line(&[foot, centre], INK, 2.0);
    pen.line(&[centre - half, centre + half], INK, 24.0);
    pen.centred_text(text, centre, PAPER, 10.0);
}

fn draw_title(pen: &mut Pen, overview: &Overview) {
    pen.text("footwork", pixel(MARGIN, MARGIN + 24.0), PAPER, 44.0);
    let caption = format!("{}: {}", overview.scene.name, overview.caption);
    pen.text(&caption, pixel(MARGIN, MARGIN + 82.0), FAINT, 15.0);
}

fn draw_legend(pen: &mut Pen, track: &[Footprint]) {
    const ROWS: usize = 5;
    const CELL: [f32; 2] = [190.0, 30.0];
    let kinds: Vec<_> =
        LinkKind::ALL.iter().filter(|&&kind| track.iter().any(|step| step.kind == kind)).collect();
    let columns = (kinds.len() + 1).div_ceil(ROWS);
    let corner =
        pixel(WIDTH as f32 - columns as f32 * CELL[0], HEIGHT as f32 - MARGIN - (ROWS - 1) as f32 * CELL[1]);
    let cell =
        |index: usize| corner + pixel((index / ROWS) as f32 * CELL[0], (index % ROWS) as f32 * CELL[1]);
    for (index, &&kind) in kinds.iter().enumerate() {
        pen.line(&[cell(index), cell(index) + Vec3::X * 28.0], colour_of(kind), 6.0);
        pen.text(&kind.name().replace('_', " "), cell(index) + Vec3::X * 44.0, PAPER, 12.0);
    }
    pen.dot(cell(kinds.len()) + Vec3::X * 14.0, GOLD, 9.0);
    pen.text("item", cell(kinds.len()) + Vec3::X * 44.0, PAPER, 12.0);
}
