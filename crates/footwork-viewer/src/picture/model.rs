//! Paints the level as a sunlit model.

use footwork::Vec3;
use tiny_skia::{ColorU8, Pixmap};

use super::raster::{Camera, Raster, normal_of};
use super::{HEIGHT, WIDTH, rgb};
use crate::scenery::{Face, Material};

/// Samples along each side of a pixel.
const SAMPLES: usize = 2;
const TO_SUN: Vec3 = Vec3::new(0.35, -0.55, 1.0);
const SHADOW_MAP_SIDE: usize = 2600;
const PAVING: f32 = 64.0;

pub struct Model<'a> {
    faces: &'a [Face],
    normals: Vec<Vec3>,
    solid: Raster,
    water: Raster,
    sun: Raster,
}

impl<'a> Model<'a> {
    pub fn new(faces: &'a [Face], camera: Camera) -> Self {
        let (camera, size) = (camera.magnified(SAMPLES as f32), [WIDTH * SAMPLES, HEIGHT * SAMPLES]);
        let sun = Camera::fitting(faces, TO_SUN, [0.0; 2], [SHADOW_MAP_SIDE as f32; 2]);
        let is_opaque = |face: &Face| face.material != Material::Water;
        Self {
            faces,
            normals: faces.iter().map(normal_of).collect(),
            solid: Raster::new(camera, size, faces, is_opaque),
            water: Raster::new(camera, size, faces, |face| !is_opaque(face)),
            sun: Raster::new(sun, [SHADOW_MAP_SIDE; 2], faces, is_opaque),
        }
    }

    pub fn hides(&self, point: Vec3) -> bool {
        self.solid.hides(point)
    }

    pub fn paint(&self, canvas: &mut Pixmap) {
        for (index, pixel) in canvas.pixels_mut().iter_mut().enumerate() {
            let (x, y) = (index % WIDTH * SAMPLES, index / WIDTH * SAMPLES);
            let samples = (0..SAMPLES * SAMPLES).map(|i| self.colour_at(x + i % SAMPLES, y + i / SAMPLES));
            let [r, g, b] = (samples.sum::<Vec3>() * 255.0 / (SAMPLES * SAMPLES) as f32).to_array();
            *pixel = ColorU8::from_rgba(r as u8, g as u8, b as u8, 255).premultiply();
        }
    }

    fn colour_at(&self, x: usize, y: usize) -> Vec3 {
        let (solid, water) = (self.solid.at(x, y), self.water.at(x, y));
        let mut colour = match solid {
            Some((nearness, face)) => {
                let point = self.solid.camera.unproject(Vec3::new(x as f32 + 0.5, y as f32 + 0.5, nearness));
                self.surface(face, point) * if self.is_edge(x, y, nearness, face) { 0.72 } else { 1.0 }
            }
            None => rgb(0x1b2438).lerp(rgb(0x0d111c), y as f32 / (HEIGHT * SAMPLES) as f32),
        };
        if let Some((nearness, face)) = water.filter(|water| solid.is_none_or(|solid| solid.0 < water.0)) {
            let depth = solid.map_or(f32::MAX, |solid| nearness - solid.0);
            let tint = if self.normals[face].z > 0.5 { rgb(0x2b86b5) } else { rgb(0x175a88) };
            colour = colour.lerp(tint, (0.5 + depth / 900.0).min(0.8));
        }
        colour
    }

    /// At a crease, or where one thing passes behind another.
    fn is_edge(&self, x: usize, y: usize, nearness: f32, face: usize) -> bool {
        let differs = |(other_nearness, other): (f32, usize)| {
            other != face
                && (self.normals[other].dot(self.normals[face]) < 0.99
                    || (other_nearness - nearness).abs() > 8.0)
        };
        [(x + 2, y), (x, y + 2)].into_iter().filter_map(|(x, y)| self.solid.at(x, y)).any(differs)
    }

    fn surface(&self, face: usize, point: Vec3) -> Vec3 {
        let (material, normal) = (self.faces[face].material, self.normals[face]);
        // Higher storeys are paler, which tells them apart where they overlap.
        let storey = (point.z / 800.0).clamp(0.0, 1.0);
        let paint = match material {
            Material::Stone => rgb(0x707b90).lerp(rgb(0xa3abbb), storey),
            Material::Trim => rgb(0x8791a3).lerp(rgb(0xc3c8d2), storey),
            Material::Rock => rgb(0x4a4f63),
            Material::Brass => rgb(0xc9a262),
            Material::Leaf => rgb(0x4f8a62),
            Material::Iron => rgb(0x2c3242),
            Material::Button => return rgb(0xff4d4d),
            Material::Pad => return rgb(0x3d9c58),
            Material::Portal => return rgb(0x8a55d6),
            Material::Water => return rgb(0x2b86b5),
            Material::Lava => return lava(point) * (0.75 + 0.25 * normal.z),
        };
        let is_paved = matches!(material, Material::Stone | Material::Trim) && normal.z > 0.9;
        let is_dark_slab = is_paved && ((point / PAVING).floor().with_z(0.0).element_sum() as i32) % 2 == 0;
        let sunlight = normal.dot(self.sun.camera.back).max(0.0) * self.sunlit_share(point + normal * 2.5);
        let light = rgb(0x9ca3b8) * (0.92 + 0.16 * normal.z) + rgb(0x786c58) * sunlight;
        (paint * light * if is_dark_slab { 0.96 } else { 1.0 }).min(Vec3::ONE)
    }

    /// A few looks at the sun soften a shadow's edge.
    fn sunlit_share(&self, point: Vec3) -> f32 {
        let nudges = [Vec3::X, Vec3::Y, Vec3::NEG_X, Vec3::NEG_Y];
        nudges.into_iter().filter(|&nudge| !self.sun.hides(point + nudge)).count() as f32 / 4.0
    }
}

fn lava(point: Vec3) -> Vec3 {
    let (u, v) = (point.x / 31.0, (point.y + point.z) / 37.0);
    let swirl = (u + 1.7 * (v * 0.9).sin()).sin() * (v + 1.9 * (u * 0.6).sin()).sin();
    rgb(0xa8301a).lerp(rgb(0xe8702a), (1.0 - swirl.abs()).powi(4))
}
