//! Parallel projection, and which face is nearest at each pixel.

use footwork::Vec3;

use crate::scenery::Face;

/// Maps the level to pixels. A projected point's third part is its nearness, in the level's units.
#[derive(Clone, Copy)]
pub struct Camera {
    right: Vec3,
    down: Vec3,
    /// The unit direction from the level to the camera.
    pub back: Vec3,
    scale: f32,
    offset: Vec3,
}

impl Camera {
    /// Looks from the direction `back`, with the faces filling the frame from `least` to `most`.
    pub fn fitting(faces: &[Face], back: Vec3, least: [f32; 2], most: [f32; 2]) -> Self {
        let back = back.normalize();
        let right = Vec3::Z.cross(back).normalize();
        let plain = Self { right, down: right.cross(back), back, scale: 1.0, offset: Vec3::ZERO };
        let corners = faces.iter().flat_map(|face| &face.corners).map(|&corner| plain.project(corner));
        let (low, high) = corners.fold((Vec3::MAX, Vec3::MIN), |(low, high), at| (low.min(at), high.max(at)));
        let scale = ((most[0] - least[0]) / (high.x - low.x)).min((most[1] - least[1]) / (high.y - low.y));
        let middle = Vec3::new(least[0] + most[0], least[1] + most[1], 0.0) / 2.0;
        Self { scale, offset: middle - (low + high).with_z(0.0) / 2.0 * scale, ..plain }
    }

    pub fn magnified(self, by: f32) -> Self {
        Self { scale: self.scale * by, offset: self.offset * by, ..self }
    }

    pub fn project(&self, point: Vec3) -> Vec3 {
        Vec3::new(point.dot(self.right) * self.scale, point.dot(self.down) * self.scale, point.dot(self.back))
            + self.offset
    }

    pub fn unproject(&self, pixel: Vec3) -> Vec3 {
        let pixel = pixel - self.offset;
        (self.right * pixel.x + self.down * pixel.y) / self.scale + self.back * pixel.z
    }
}

pub fn normal_of(face: &Face) -> Vec3 {
    let first = face.corners[0];
    let fan = face.corners.windows(2).map(|pair| (pair[0] - first).cross(pair[1] - first));
    fan.sum::<Vec3>().normalize_or_zero()
}

/// The nearest face at each pixel.
pub struct Raster {
    pub camera: Camera,
    width: usize,
    height: usize,
    /// The nearness and index of a face. The nearness is minus infinity where there is none.
    pixels: Vec<(f32, u32)>,
}

impl Raster {
    pub fn new(
        camera: Camera,
        [width, height]: [usize; 2],
        faces: &[Face],
        keep: impl Fn(&Face) -> bool,
    ) -> Self {
        let mut raster = Self { camera, width, height, pixels: vec![(f32::NEG_INFINITY, 0); width * height] };
        for (index, face) in (0..).zip(faces) {
            if keep(face) && normal_of(face).dot(camera.back) > 1e-3 {
                raster.fill(face, index);
            }
        }
        raster
    }

    /// The nearness and index of the face at a pixel.
    pub fn at(&self, x: usize, y: usize) -> Option<(f32, usize)> {
        let (nearness, face) =
            (x < self.width && y < self.height).then(|| self.pixels[y * self.width + x])?;
        nearness.is_finite().then_some((nearness, face as usize))
    }

    /// Whether a face stands between a point and the camera.
    pub fn hides(&self, point: Vec3) -> bool {
        let pixel = self.camera.project(point);
        self.at(pixel.x as usize, pixel.y as usize).is_some_and(|(nearness, _)| nearness > pixel.z)
    }

    fn fill(&mut self, face: &Face, index: u32) {
        let corners: Vec<Vec3> = face.corners.iter().map(|&corner| self.camera.project(corner)).collect();
        let (top, bottom) =
            corners.iter().fold((f32::MAX, f32::MIN), |(a, b), at| (a.min(at.y), b.max(at.y)));
        for row in top.round() as usize..(bottom.round() as usize).min(self.height) {
            let y = row as f32 + 0.5;
            let edges = corners.iter().zip(corners.iter().cycle().skip(1));
            let mut crossings = edges
                .filter(|(a, b)| (a.y <= y) != (b.y <= y))
                .map(|(a, b)| a.lerp(*b, (y - a.y) / (b.y - a.y)));
            let (Some(a), Some(b)) = (crossings.next(), crossings.next()) else { continue };
            let (left, right) = if a.x < b.x { (a, b) } else { (b, a) };
            for column in left.x.round() as usize..(right.x.round() as usize).min(self.width) {
                let nearness =
                    left.z + (right.z - left.z) * (column as f32 + 0.5 - left.x) / (right.x - left.x);
                let pixel = &mut self.pixels[row * self.width + column];
                // Of two faces in one plane, the later wins everywhere.
                if nearness > pixel.0 - 0.05 {
                    *pixel = (nearness, index);
                }
            }
        }
    }
}
