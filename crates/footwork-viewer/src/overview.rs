//! A picture of a compiled level, with a legend and a scale.

use footwork::{MarkerKind, Vec3};
use tiny_skia::{ColorU8, Pixmap};

use crate::Model;
use crate::layers::{Group, Style};
use crate::picture::{Camera, FAINT, INK, PAPER, Pen, Raster, pixel, rgb};
use crate::scenery::{Face, Material};
use crate::space::{edges_of, normal_of};
use crate::text::counted;

const SIZE: [usize; 2] = [1800, 1200];
/// Samples along each side of a pixel.
const SAMPLES: usize = 2;
const MARGIN: f32 = 48.0;
const LEGEND_WIDTH: f32 = 300.0;
/// Areas and links show through this much of the level, as they lie within half a step of stairs.
const SEE_THROUGH: f32 = 14.0;

/// Faces, each with its style, and which is nearest at each sample.
struct Sheet {
    faces: Vec<(Style, Vec3)>,
    raster: Raster,
}

impl Sheet {
    fn new(camera: Camera, shapes: &[(Style, &Vec<Vec3>)], keep: impl Fn(Style) -> bool) -> Self {
        let kept = || shapes.iter().filter(|shape| keep(shape.0));
        let faces: Vec<Face> = kept().map(|shape| plain(shape.1.clone())).collect();
        let raster =
            Raster::new(camera.magnified(SAMPLES as f32), SIZE.map(|side| side * SAMPLES), &faces, |_| true);
        Self { faces: kept().map(|&(style, corners)| (style, normal_of(corners))).collect(), raster }
    }
}

fn plain(corners: Vec<Vec3>) -> Face {
    Face { corners, material: Material::Stone }
}

pub fn png(model: &Model) -> Vec<u8> {
    let style = |layer: usize| model.layers[layer].style;
    let of_layers = model.layers.iter().flat_map(|layer| layer.faces.iter().map(|face| (layer.style, face)));
    let of_movers =
        model.movers.iter().flat_map(|mover| mover.faces.iter().map(|face| (style(mover.layer), face)));
    let of_areas = model.areas.iter().flat_map(|area| {
        area.faces.iter().map(|face| (Style { colour: area.colour, ..style(area.layer) }, face))
    });
    let shapes: Vec<_> = of_layers.chain(of_movers).chain(of_areas).filter(|shape| shape.0.shown).collect();
    let camera = camera_for(model, &shapes);
    let solid = Sheet::new(camera, &shapes, |style| style.opacity == 1.0);
    let areas = Sheet::new(camera, &shapes, |style| style.group == Group::Areas && style.opacity > 0.5);
    let volumes = Sheet::new(camera, &shapes, |style| style.group == Group::Level && style.opacity < 1.0);

    let mut canvas = Pixmap::new(SIZE[0] as u32, SIZE[1] as u32).expect("the size is not zero");
    for (index, pixel) in canvas.pixels_mut().iter_mut().enumerate() {
        let (x, y) = (index % SIZE[0] * SAMPLES, index / SIZE[0] * SAMPLES);
        let sample =
            |i: usize| colour_at(model, [&solid, &areas, &volumes], x + i % SAMPLES, y + i / SAMPLES);
        let mean = (0..SAMPLES * SAMPLES).map(sample).sum::<Vec3>() / (SAMPLES * SAMPLES) as f32;
        let [red, green, blue] = (mean * 255.0).to_array().map(|part| part as u8);
        *pixel = ColorU8::from_rgba(red, green, blue, 255).premultiply();
    }
    let mut pen = Pen(&mut canvas);
    draw_lines(&mut pen, model, &camera, &solid.raster);
    for marker in &model.markers {
        // One that is under another storey is dimmed.
        let mut style = style(marker.layer);
        if solid.raster.hides(marker.position + camera.back * SEE_THROUGH) {
            style.colour = style.colour >> 1 & 0x7f7f7f;
        }
        draw_marker(&mut pen, camera.project(marker.position), style, marker.kind);
        if marker.kind == MarkerKind::Exit {
            let at = camera.project(marker.position) - Vec3::Y * 26.0;
            pen.line(&[at - Vec3::X * 18.0, at + Vec3::X * 18.0], INK, 22.0);
            pen.text("exit", at - Vec3::X * 17.0, PAPER, 11.0);
        }
    }
    draw_legend(&mut pen, model);
    draw_scale(&mut pen, model, &camera);
    canvas.encode_png().expect("it is written to memory")
}

/// Looks steeply down, with the level's longer side across the picture.
fn camera_for(model: &Model, shapes: &[(Style, &Vec<Vec3>)]) -> Camera {
    let (low, high) = (model.bounds.0 - 96.0, model.bounds.1 + 96.0);
    let size = high - low;
    let back = if size.y > size.x * 1.2 { Vec3::new(0.9, -0.35, 1.25) } else { Vec3::new(-0.35, -0.9, 1.25) };
    let framed = shapes.iter().filter(|shape| shape.0.group == Group::Areas || shape.0.opacity == 1.0);
    let corners = framed.flat_map(|shape| shape.1).map(|corner| corner.clamp(low, high));
    let middle = low.midpoint(high);
    let corners = corners.chain([middle - 64.0, middle + 64.0]).collect();
    let [width, height] = SIZE.map(|side| side as f32);
    Camera::fitting(
        &[plain(corners)],
        back,
        [MARGIN + LEGEND_WIDTH, MARGIN],
        [width - MARGIN, height - MARGIN],
    )
}

fn colour_at(model: &Model, [solid, areas, volumes]: [&Sheet; 3], x: usize, y: usize) -> Vec3 {
    let mut colour = rgb(0x1b2438).lerp(rgb(INK), y as f32 / (SIZE[1] * SAMPLES) as f32);
    // Higher storeys are paler, which tells them apart where they overlap.
    let storey = |nearness: f32| {
        let height = solid.raster.camera.unproject(Vec3::new(x as f32, y as f32, nearness)).z;
        0.62 + 0.6
            * ((height - model.bounds.0.z) / (model.bounds.1.z - model.bounds.0.z).max(256.0)).clamp(0.0, 1.0)
    };
    let front = solid.raster.at(x, y);
    if let Some((nearness, face)) = front {
        let (style, normal) = solid.faces[face];
        let light = 0.56 + 0.34 * normal.z + 0.16 * normal.dot(Vec3::new(0.6, -0.8, 0.0));
        colour = rgb(style.colour) * light * storey(nearness);
    }
    let shows = |nearness: f32, slack: f32| front.is_none_or(|front| nearness + slack > front.0);
    let area = areas.raster.at(x, y).filter(|area| shows(area.0, SEE_THROUGH));
    if let Some((_, face)) = area {
        let is_other = |(x, y)| areas.raster.at(x, y).is_none_or(|other| other.1 != face);
        let shade = if [(x + 1, y), (x, y + 1)].into_iter().any(is_other) { 1.25 } else { 1.0 };
        colour = colour.lerp(rgb(areas.faces[face].0.colour) * shade, 0.85);
    }
    if let Some((_, face)) =
        volumes.raster.at(x, y).filter(|at| shows(at.0, 0.5) && area.is_none_or(|area| at.0 > area.0))
    {
        colour = colour.lerp(rgb(volumes.faces[face].0.colour), volumes.faces[face].0.opacity);
    }
    let nearness = |(x, y)| {
        [solid, areas]
            .iter()
            .filter_map(|sheet| sheet.raster.at(x, y))
            .fold(f32::MIN, |most, at| most.max(at.0))
    };
    let is_far_behind = |other| (nearness(other) - nearness((x, y))).abs() > 32.0;
    colour * if [(x + 2, y), (x, y + 2)].into_iter().any(is_far_behind) { 0.4 } else { 1.0 }
}

/// Links, and the outlines of areas that are volumes, where the level does not hide them.
fn draw_lines(pen: &mut Pen, model: &Model, camera: &Camera, solid: &Raster) {
    let mut draw = |(a, b): (Vec3, Vec3), colour: u32, width: f32| {
        let count = (a.distance(b) / 8.0).clamp(1.0, 1024.0) as u16;
        let points: Vec<Vec3> =
            (0..=count).map(|index| a.lerp(b, f32::from(index) / f32::from(count))).collect();
        for seen in points.split(|&point| solid.hides(point + camera.back * SEE_THROUGH)) {
            if let [first, .., last] = seen {
                pen.line(&[camera.project(*first), camera.project(*last)], colour, width);
            }
        }
    };
    for area in model.areas.iter().filter(|area| area.faces.len() > 1 && model.layers[area.layer].style.shown)
    {
        let colour = model.layers[area.layer].style.colour;
        area.faces.iter().flat_map(|face| edges_of(face)).for_each(|edge| draw(edge, colour, 0.2));
    }
    let shown = || model.links.iter().filter(|link| model.layers[link.layer].style.shown);
    for link in shown() {
        let layer = &model.layers[link.layer];
        let width = if layer.members > 40 { (60.0 / layer.members as f32).clamp(0.45, 1.1) } else { 2.2 };
        for pair in link.runs.iter().step_by(2).flat_map(|run| run.windows(2)) {
            draw((pair[0], pair[1]), layer.style.colour, width);
        }
    }
    for link in shown() {
        for step in link.runs.iter().skip(1).step_by(2) {
            let ends: Vec<Vec3> = step.iter().map(|&end| camera.project(end)).collect();
            pen.dotted_line(&ends, model.layers[link.layer].style.colour, 2.6);
        }
    }
}

fn draw_marker(pen: &mut Pen, at: Vec3, style: Style, kind: MarkerKind) {
    let radius = match kind {
        MarkerKind::Spawn => 6.5,
        MarkerKind::Exit => 9.0,
        _ => 4.0,
    };
    pen.dot(at, INK, radius + 1.5);
    pen.dot(at, style.colour, radius);
    if kind == MarkerKind::Spawn {
        pen.dot(at, INK, 3.5);
    }
}

fn draw_legend(pen: &mut Pen, model: &Model) {
    pen.text(&model.title, pixel(MARGIN, MARGIN + 12.0), PAPER, 24.0);
    let counts = format!("{}   {}", counted(model.areas.len(), "area"), counted(model.links.len(), "link"));
    pen.text(&counts, pixel(MARGIN, MARGIN + 52.0), FAINT, 11.0);
    let mut at = pixel(MARGIN, MARGIN + 84.0);
    for (group, heading) in [
        (Group::Level, "level"),
        (Group::Areas, "areas"),
        (Group::Links, if model.nav.is_proven() { "links" } else { "unproven links" }),
        (Group::Markers, "markers"),
    ] {
        let layers = model.layers.iter().enumerate().filter(|(_, layer)| layer.style.group == group);
        for (row, (index, layer)) in
            layers.filter(|(_, layer)| layer.style.shown && layer.members + layer.faces.len() > 0).enumerate()
        {
            if row == 0 {
                pen.text(heading, at + Vec3::Y * 20.0, FAINT, 10.0);
                at.y += 48.0;
            }
            let (swatch, colour) = ([at + Vec3::X * 6.0, at + Vec3::X * 22.0], layer.style.colour);
            match model.markers.iter().find(|marker| marker.layer == index) {
                Some(marker) => draw_marker(pen, at + Vec3::X * 14.0, layer.style, marker.kind),
                None => pen.line(&swatch, colour, if group == Group::Links { 3.0 } else { 12.0 }),
            }
            let count = if layer.members > 0 { layer.members.to_string() } else { String::new() };
            pen.text(
                &format!("{}  {count}", layer.style.name.replace('_', " ")),
                at + Vec3::X * 42.0,
                PAPER,
                11.0,
            );
            at.y += 26.0;
        }
    }
    let crowded = model.layers.iter().filter(|layer| layer.style.group == Group::Links && !layer.style.shown);
    let left_out: usize = crowded.map(|layer| layer.members).sum();
    if left_out > 0 {
        pen.text(&format!("{} not drawn", counted(left_out, "link")), at + Vec3::Y * 20.0, FAINT, 10.0);
    }
}

/// A bar of a round length. The projection is parallel, so it holds across the whole picture.
fn draw_scale(pen: &mut Pen, model: &Model, camera: &Camera) {
    const LONGEST: f32 = 240.0;
    let units_a_pixel = camera.unproject(Vec3::X).distance(camera.unproject(Vec3::ZERO)) / model.space.scale;
    let length = (LONGEST * units_a_pixel).log2().floor().exp2();
    let (left, tick) = (pixel(MARGIN, SIZE[1] as f32 - MARGIN), Vec3::Y * 8.0);
    let right = left + Vec3::X * length / units_a_pixel;
    pen.line(&[left - tick, left, right, right - tick], PAPER, 2.0);
    pen.text(&format!("{length} units"), left - Vec3::Y * 26.0, PAPER, 11.0);
}
