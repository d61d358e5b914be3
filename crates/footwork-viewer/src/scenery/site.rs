//! Builds a level and its looks together.

use footwork::{Contents, Error, Level, LevelBuilder, Shape, Vec3};

use super::{Face, Material, Scenery};

/// From the lesser coordinate to the greater.
pub type Span = [i16; 2];

pub fn cuboid(x: Span, y: Span, z: Span) -> Shape {
    let corner = |end: usize| [x[end], y[end], z[end]].map(f32::from);
    Shape::cuboid(corner(0), corner(1))
}

pub fn point(x: i16, y: i16, z: i16) -> Vec3 {
    [x, y, z].map(f32::from).into()
}

pub struct Site {
    pub level: LevelBuilder,
    shown: Vec<(Shape, Material)>,
    labels: Vec<(Vec3, &'static str)>,
}

impl Default for Site {
    fn default() -> Self {
        Self { level: Level::builder(), shown: Vec::new(), labels: Vec::new() }
    }
}

impl Site {
    /// Puts a shape in the picture only, and hands it back for the level.
    pub fn show(&mut self, material: Material, shape: Shape) -> Shape {
        self.shown.push((shape.clone(), material));
        shape
    }

    /// Puts water, or something solid, in the picture and the level.
    pub fn add(&mut self, material: Material, shape: Shape) {
        let contents = if material == Material::Water { Contents::Water } else { Contents::Solid };
        let shape = self.show(material, shape);
        self.level.add(shape, contents);
    }

    pub fn block(&mut self, material: Material, x: Span, y: Span, z: Span) {
        self.add(material, cuboid(x, y, z));
    }

    pub fn label(&mut self, at: Vec3, text: &'static str) {
        self.labels.push((at, text));
    }

    pub fn finish(self) -> Result<Scenery, Error> {
        let mut faces = Vec::new();
        for (shape, material) in self.shown {
            // Only a level can give a shape's faces.
            let alone = Level::builder().add(shape, Contents::Solid).build()?;
            faces.extend(alone.faces(Contents::Solid).map(|corners| Face { corners, material }));
        }
        Ok(Scenery { level: self.level.build()?, faces, labels: self.labels })
    }
}
