//! Numbers as people read them.

use footwork::Vec3;

/// Three decimals, without the noise of widening an `f32`, and without a negative zero.
pub fn rounded(number: impl Into<f64>) -> f64 {
    (number.into() * 1e3).round() / 1e3 + 0.0
}

/// Such as "(1.25, 64, 0)".
pub fn point_text(point: Vec3) -> String {
    let decimals = |axis: f32| if axis.abs() < 10.0 { 100.0 } else { 10.0 };
    let [x, y, z] = point.to_array().map(|axis| (axis * decimals(axis)).round() / decimals(axis) + 0.0);
    format!("({x}, {y}, {z})")
}

/// Such as "1 area" or "2 areas".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
