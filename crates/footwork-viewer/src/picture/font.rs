//! A small font of capitals, drawn with a round pen.

use tiny_skia::{Path, PathBuilder, Transform};

/// The height of a letter, in the units of `strokes`.
const HEIGHT: f32 = 8.0;
const GAP: f32 = 2.4;
const SPACE: f32 = 3.0;

/// A glyph's strokes, parted by `|`. A point is two digits, x and then y upward. `~` marks a curve's control point.
fn strokes(character: char) -> &'static str {
    match character.to_ascii_uppercase() {
        'A' => "00 38 60|12 52",
        'B' => "00 08 28 ~58 56 ~54 24 04|24 ~54 52 ~50 20 00",
        'C' => "67 ~58 48 ~08 04 ~00 40 ~50 61",
        'D' => "00 08 28 ~68 64 ~60 20 00",
        'E' => "58 08 00 50|04 44",
        'F' => "58 08 00|04 44",
        'G' => "67 ~58 48 ~08 04 ~00 40 ~50 61 64 44",
        'H' => "00 08|60 68|04 64",
        'I' => "00 08",
        'J' => "48 42 ~40 20 ~00 02",
        'K' => "00 08|58 03|25 50",
        'L' => "08 00 50",
        'M' => "00 08 42 88 80",
        'N' => "00 08 60 68",
        'O' => "04 ~08 48 ~88 84 ~80 40 ~00 04",
        'P' => "00 08 28 ~58 56 ~53 23 03",
        'Q' => "04 ~08 48 ~88 84 ~80 40 ~00 04|53 80",
        'R' => "00 08 28 ~58 56 ~54 24 04|24 50",
        'S' => "57 ~48 38 ~08 06 ~05 24 ~53 52 ~50 20 ~10 01",
        'T' => "08 68|38 30",
        'U' => "08 03 ~00 30 ~60 63 68",
        'V' => "08 30 68",
        'W' => "08 20 47 60 88",
        'X' => "00 68|08 60",
        'Y' => "08 34 68|34 30",
        'Z' => "08 68 00 60",
        '0' => "04 ~08 38 ~68 64 ~60 30 ~00 04",
        '1' => "06 28 20",
        '2' => "07 ~18 28 ~58 56 ~54 00 50",
        '3' => "07 ~18 28 ~58 56 ~54 24 ~54 52 ~50 20 ~10 01",
        '4' => "40 48 02 62",
        '5' => "58 18 04 ~15 25 ~55 53 ~50 20 ~10 01",
        '6' => "48 ~08 03 ~00 30 ~50 52 ~55 35 ~05 03",
        '7' => "08 58 20",
        '8' => "34 ~14 16 ~18 38 ~58 56 ~54 34 ~04 02 ~00 30 ~60 62 ~64 34",
        '9' => "10 ~50 55 ~58 28 ~08 06 ~03 23 ~53 55",
        '.' => "00 00",
        ':' => "01 01|05 05",
        '_' => "00 50",
        '-' => "04 34",
        _ => "",
    }
}

fn coordinates(point: &str) -> (f32, f32) {
    let digit = |index: usize| f32::from(point.trim_start_matches('~').as_bytes()[index] - b'0');
    (digit(0), digit(1))
}

fn advance(character: char) -> f32 {
    let points = strokes(character).split(['|', ' ']).filter(|point| !point.is_empty());
    points.map(|point| coordinates(point).0).reduce(f32::max).unwrap_or(SPACE) + GAP
}

pub fn width(text: &str, height: f32) -> f32 {
    (text.chars().map(advance).sum::<f32>() - GAP) * height / HEIGHT
}

/// The pen's path for a text whose baseline starts at `x` and `y`. `None` if it is blank.
pub fn path(text: &str, x: f32, y: f32, height: f32) -> Option<Path> {
    let (mut path, mut left) = (PathBuilder::new(), 0.0);
    for character in text.chars() {
        for stroke in strokes(character).split('|') {
            let mut control = None;
            for (index, point) in stroke.split_whitespace().enumerate() {
                let (x, y) = coordinates(point);
                match control.take() {
                    _ if index == 0 => path.move_to(left + x, y),
                    _ if point.starts_with('~') => control = Some((left + x, y)),
                    Some((control_x, control_y)) => path.quad_to(control_x, control_y, left + x, y),
                    None => path.line_to(left + x, y),
                }
            }
        }
        left += advance(character);
    }
    let scale = height / HEIGHT;
    path.finish()?.transform(Transform::from_row(scale, 0.0, 0.0, -scale, x, y))
}
