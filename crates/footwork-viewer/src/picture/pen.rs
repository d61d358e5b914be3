//! Lines, dots and text.

use footwork::Vec3;
use tiny_skia::{
    FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, StrokeDash, Transform,
};

use super::font;

/// Draws on a canvas. Colours are `0xRRGGBB`, and points are pixels whose third part is ignored.
pub struct Pen<'a>(pub &'a mut Pixmap);

impl Pen<'_> {
    pub fn line(&mut self, points: &[Vec3], colour: u32, width: f32) {
        self.stroke(polyline(points), colour, width, None);
    }

    pub fn dotted_line(&mut self, points: &[Vec3], colour: u32, width: f32) {
        self.stroke(polyline(points), colour, width, StrokeDash::new(vec![0.1, width * 2.0], 0.0));
    }

    pub fn dot(&mut self, centre: Vec3, colour: u32, radius: f32) {
        if let Some(circle) = PathBuilder::from_circle(centre.x, centre.y, radius) {
            self.0.fill_path(&circle, &paint(colour), FillRule::Winding, Transform::identity(), None);
        }
    }

    /// `left` is the middle of the text's left side.
    pub fn text(&mut self, text: &str, left: Vec3, colour: u32, height: f32) {
        self.stroke(
            font::path(text, left.x, left.y + height / 2.0, height),
            colour,
            0.5 + height / 10.0,
            None,
        );
    }

    pub fn centred_text(&mut self, text: &str, centre: Vec3, colour: u32, height: f32) {
        self.text(text, centre - Vec3::X * font::width(text, height) / 2.0, colour, height);
    }

    fn stroke(&mut self, path: Option<Path>, colour: u32, width: f32, dash: Option<StrokeDash>) {
        let stroke =
            Stroke { width, dash, line_cap: LineCap::Round, line_join: LineJoin::Round, miter_limit: 4.0 };
        if let Some(path) = path {
            self.0.stroke_path(&path, &paint(colour), &stroke, Transform::identity(), None);
        }
    }
}

fn polyline(points: &[Vec3]) -> Option<Path> {
    let (first, rest) = points.split_first()?;
    let mut path = PathBuilder::new();
    path.move_to(first.x, first.y);
    rest.iter().for_each(|point| path.line_to(point.x, point.y));
    path.finish()
}

fn paint(colour: u32) -> Paint<'static> {
    let [_, r, g, b] = colour.to_be_bytes();
    let mut paint = Paint::default();
    paint.set_color_rgba8(r, g, b, 255);
    paint
}
