//! A level as a game has it: triangles, in metres, with Y up.

use anyhow::{Result, ensure};
use footwork::{Contents, Level, UpAxis, Vec3};

/// The demo level is built for Quake's player, whose unit is about an inch.
const DEMO_UNITS_A_METRE: f32 = 40.0;

#[derive(Default)]
pub struct Mesh {
    pub vertices: Vec<Vec3>,
    /// Anticlockwise from outside.
    pub triangles: Vec<[u32; 3]>,
}

impl Mesh {
    /// `demo`, or a file. Only solids are taken, and a door or lift stays where it starts.
    pub fn load(name: &str) -> Result<Self> {
        let (level, scale) = match name {
            "demo" => (footwork_viewer::demo_level(), 1.0 / DEMO_UNITS_A_METRE),
            path => (Level::open(path)?, 1.0),
        };
        let is_y_up = level.up_axis() == UpAxis::Y;
        ensure!(
            is_y_up || name == "demo",
            "{name}: is not a mesh with Y up. Give a glTF or OBJ file in metres"
        );
        let placed = |v: Vec3| if is_y_up { v } else { Vec3::new(v.x, v.z, -v.y) } * scale;
        let mut mesh = Self::default();
        for face in level.faces(Contents::Solid) {
            let first = mesh.vertices.len() as u32;
            mesh.triangles
                .extend((2..face.len() as u32).map(|corner| [first, first + corner - 1, first + corner]));
            mesh.vertices.extend(face.into_iter().map(placed));
        }
        ensure!(!mesh.triangles.is_empty(), "{name}: has no solid triangles");
        Ok(mesh)
    }

    pub fn corners(&self) -> impl Iterator<Item = [Vec3; 3]> {
        self.triangles.iter().map(|triangle| triangle.map(|corner| self.vertices[corner as usize]))
    }
}
