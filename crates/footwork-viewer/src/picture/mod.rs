//! An overview of a scene in which Z is up, with its actors' tracks.

#![expect(missing_docs, reason = "it is public only through `internal`")]

mod font;
mod model;
mod pen;
mod raster;

use footwork::{Contents, LinkKind, MarkerKind, Vec3};
use tiny_skia::Pixmap;

use crate::scenery::Scenery;
use crate::track::Track;
use model::Model;
pub use pen::Pen;
pub use raster::{Camera, Raster};

const WIDTH: usize = 1600;
const HEIGHT: usize = 1200;
const MARGIN: f32 = 56.0;
const TO_CAMERA: Vec3 = Vec3::new(-0.48, -0.88, 0.72);
pub const INK: u32 = 0x0d111c;
pub const PAPER: u32 = 0xf4f6fa;
pub const FAINT: u32 = 0x9aa6bf;
const GOLD: u32 = 0xffe08a;
/// The track is drawn this far over the feet, so that floors do not hide it.
const TRACK_HEIGHT: f32 = 10.0;
/// A body that moves farther in one frame was teleported.
const LONGEST_STRIDE: f32 = 64.0;
/// Frames between the plumb lines that show a flyer's height.
const PLUMB_SPACING: usize = 20;
const CAST_COLOURS: [u32; 6] = [0xffe433, 0x5ee7ff, 0xff7ab8, 0x3ff06e, 0xff9a2e, 0xb879ff];

pub struct Overview<'a> {
    pub name: &'a str,
    pub scene: &'a Scenery,
    pub tracks: &'a [Track],
    /// A name for each track.
    pub cast: &'a [String],
    pub caption: &'a str,
}

impl Overview<'_> {
    /// The colour of each name. There are none for a lone actor, whose colours show how it moves.
    fn cast_colours(&self) -> Vec<(&str, u32)> {
        let mut colours: Vec<(&str, u32)> = Vec::new();
        for name in self.cast.iter().filter(|_| self.tracks.len() > 1) {
            if colours.iter().all(|(other, _)| other != name) {
                colours.push((name, CAST_COLOURS[colours.len() % CAST_COLOURS.len()]));
            }
        }
        colours
    }

    fn colour_of_actor(&self, actor: usize) -> Option<u32> {
        let name = self.cast.get(actor)?;
        self.cast_colours().into_iter().find(|(other, _)| other == name).map(|(_, colour)| colour)
    }
}

pub fn png(overview: &Overview) -> Vec<u8> {
    let mut canvas = Pixmap::new(WIDTH as u32, HEIGHT as u32).expect("the size is not zero");
    let faces = &overview.scene.faces;
    let camera =
        Camera::fitting(faces, TO_CAMERA, [MARGIN; 2], [WIDTH as f32 - MARGIN, HEIGHT as f32 - MARGIN]);
    let model = Model::new(faces, camera);
    model.paint(&mut canvas);

    let mut pen = Pen(&mut canvas);
    for (actor, track) in overview.tracks.iter().enumerate() {
        draw_plumb_lines(&mut pen, track, overview.scene, &camera, &model);
        draw_track(&mut pen, track, overview.colour_of_actor(actor), &camera, &model);
    }
    draw_markers(&mut pen, overview, &camera);
    draw_title(&mut pen, overview);
    draw_legend(&mut pen, overview);
    canvas.encode_png().expect("it is written to memory")
}

pub fn rgb(colour: u32) -> Vec3 {
    let [_, r, g, b] = colour.to_be_bytes();
    Vec3::from([r, g, b].map(f32::from)) / 255.0
}

pub fn pixel(x: f32, y: f32) -> Vec3 {
    Vec3::new(x, y, 0.0)
}

pub fn colour_of(kind: LinkKind) -> u32 {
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
        LinkKind::Fly => 0x7df0ff,
        _ => PAPER,
    }
}

fn draw_plumb_lines(pen: &mut Pen, track: &Track, scene: &Scenery, camera: &Camera, model: &Model) {
    let flown = track.footprints.iter().step_by(PLUMB_SPACING).filter(|step| step.kind == LinkKind::Fly);
    for top in flown.map(|step| step.position + Vec3::Z * (track.floor + TRACK_HEIGHT)) {
        let below = scene.level.trace_ray(top, top - Vec3::Z * 1e4, &[Contents::Solid, Contents::Water]);
        let Some(foot) = below.map(|hit| hit.position + Vec3::Z) else { continue };
        if !model.hides(top) && !model.hides(foot) {
            pen.line(&[camera.project(top), camera.project(foot)], FAINT, 1.2);
            pen.dot(camera.project(foot), INK, 3.0);
        }
    }
}

/// Solid where it can be seen, and dotted behind walls and through teleporters.
fn draw_track(pen: &mut Pen, track: &Track, colour: Option<u32>, camera: &Camera, model: &Model) {
    let lift = Vec3::Z * (track.floor + TRACK_HEIGHT);
    let mut spells: Vec<((LinkKind, bool), Vec<Vec3>)> = Vec::new();
    for pair in track.footprints.windows(2) {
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
        let colour = colour.unwrap_or(colour_of(*kind));
        match is_seen {
            true => pen.line(points, colour, if *kind == LinkKind::Walk { 4.0 } else { 5.5 }),
            false => pen.dotted_line(points, colour, 4.0),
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
    for (actor, track) in overview.tracks.iter().enumerate() {
        let Some((start, end)) = track.footprints.first().zip(track.footprints.last()) else { continue };
        let lift = Vec3::Z * (track.floor + TRACK_HEIGHT);
        let [start, end] = [start, end].map(|step| camera.project(step.position + lift));
        match overview.colour_of_actor(actor) {
            Some(colour) => {
                draw_stop(pen, start, colour, true);
                draw_stop(pen, end, colour, false);
            }
            None => {
                draw_tag(pen, "start", start);
                draw_stop(pen, start, PAPER, false);
            }
        }
    }
}

fn draw_stop(pen: &mut Pen, centre: Vec3, colour: u32, is_hollow: bool) {
    pen.dot(centre, INK, 10.0);
    pen.dot(centre, colour, 7.0);
    if is_hollow {
        pen.dot(centre, INK, 4.5);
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
    let caption = format!("{}: {}", overview.name, overview.caption);
    pen.text(&caption, pixel(MARGIN, MARGIN + 82.0), FAINT, 15.0);
}

fn draw_legend(pen: &mut Pen, overview: &Overview) {
    const MAX_ROWS: usize = 5;
    const CELL: [f32; 2] = [190.0, 30.0];
    let mut lines = overview.cast_colours();
    let mut dots = vec![("start", PAPER, true), ("end", PAPER, false)];
    if let [track] = overview.tracks {
        let kinds =
            LinkKind::ALL.iter().filter(|&&kind| track.footprints.iter().any(|step| step.kind == kind));
        lines.extend(kinds.map(|&kind| (kind.name(), colour_of(kind))));
        dots = vec![("item", GOLD, false)];
    }
    let count = lines.len() + dots.len();
    let columns = count.div_ceil(MAX_ROWS);
    let rows = count.div_ceil(columns);
    let corner =
        pixel(WIDTH as f32 - columns as f32 * CELL[0], HEIGHT as f32 - MARGIN - (rows - 1) as f32 * CELL[1]);
    let cell =
        |index: usize| corner + pixel((index / rows) as f32 * CELL[0], (index % rows) as f32 * CELL[1]);
    for (index, &(name, colour)) in lines.iter().enumerate() {
        pen.line(&[cell(index), cell(index) + Vec3::X * 28.0], colour, 6.0);
        pen.text(&name.replace('_', " "), cell(index) + Vec3::X * 44.0, PAPER, 12.0);
    }
    for (index, (name, colour, is_hollow)) in (lines.len()..).zip(dots) {
        draw_stop(pen, cell(index) + Vec3::X * 14.0, colour, is_hollow);
        pen.text(name, cell(index) + Vec3::X * 44.0, PAPER, 12.0);
    }
}
