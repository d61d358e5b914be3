//! The entities that make up the level.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_math::{Affine3A, Vec3};
use bevy_transform::prelude::{GlobalTransform, Transform};
use footwork::{Contents, LevelBuilder, Shape};

use crate::Navigation;

/// Makes an entity a part of the level, as its [`GlobalTransform`] moves, turns and scales it.
///
/// To add, change, move or remove one compiles the level again. Use a [`NavObstacle`](crate::NavObstacle) for what
/// moves all the time. Clones share their vertices.
#[derive(Component, Debug, Clone)]
#[require(Transform)]
pub struct NavGeometry {
    form: Arc<Form>,
    contents: Contents,
    material: u32,
}

#[derive(Debug, PartialEq)]
enum Form {
    Cuboid(Vec3),
    Convex(Vec<Vec3>),
    Triangles(Vec<[Vec3; 3]>),
}

impl Default for NavGeometry {
    /// A cube of one metre.
    fn default() -> Self {
        Self::cuboid(Vec3::ONE)
    }
}

impl NavGeometry {
    /// A box of this full size, centred on the entity.
    pub fn cuboid(size: impl Into<Vec3>) -> Self {
        Self::solid(Form::Cuboid(size.into()))
    }

    /// The convex hull of up to 256 points.
    pub fn convex(points: impl IntoIterator<Item = impl Into<Vec3>>) -> Self {
        Self::solid(Form::Convex(points.into_iter().map(Into::into).collect()))
    }

    /// Triangles, solid from both sides. They need not be closed, and have no inside.
    ///
    /// For a Bevy `Mesh`, pass `mesh.triangles()?.map(|triangle| triangle.vertices)`.
    pub fn triangles(triangles: impl IntoIterator<Item = [Vec3; 3]>) -> Self {
        Self::solid(Form::Triangles(triangles.into_iter().collect()))
    }

    /// Makes it water, lava, a ladder or a clip volume, instead of a solid.
    #[must_use]
    pub fn with_contents(self, contents: Contents) -> Self {
        Self { contents, ..self }
    }

    /// Gives it the game's own number for its surface, for [`footwork::Router::set_material_cost`].
    #[must_use]
    pub fn with_material(self, material: u32) -> Self {
        Self { material, ..self }
    }

    fn solid(form: Form) -> Self {
        Self { form: Arc::new(form), contents: Contents::Solid, material: 0 }
    }
}

/// A geometry where its entity has it.
#[derive(Debug, Clone)]
pub(crate) struct Placed {
    pub entity: Entity,
    geometry: NavGeometry,
    placement: Affine3A,
}

impl Placed {
    pub fn add_to(&self, level: &mut LevelBuilder) {
        level.set_material(self.geometry.material).add(self.shape(), self.geometry.contents);
    }

    fn shape(&self) -> Shape {
        let place = |point: Vec3| self.placement.transform_point3(point);
        match &*self.geometry.form {
            Form::Cuboid(size) if self.keeps_axes() => Shape::cuboid(place(size * -0.5), place(size * 0.5)),
            Form::Cuboid(size) => Shape::convex((0..8).map(|corner: u8| {
                let sides = [1, 2, 4].map(|axis| if corner & axis == 0 { -0.5 } else { 0.5 });
                place(size * Vec3::from(sides))
            })),
            Form::Convex(points) => Shape::convex(points.iter().copied().map(place)),
            Form::Triangles(triangles) => Shape::mesh(
                triangles.iter().flatten().copied().map(place),
                (0..triangles.len() as u32).map(|index| [0, 1, 2].map(|corner| index * 3 + corner)),
            ),
        }
    }

    fn keeps_axes(&self) -> bool {
        let [[_, xy, xz], [yx, _, yz], [zx, zy, _]] = self.placement.matrix3.to_cols_array_2d();
        [xy, xz, yx, yz, zx, zy] == [0.0; 6]
    }

    /// A NaN is the same as itself here, or a bad transform that is written every frame would compile for ever.
    fn is_same(&self, other: &Self) -> bool {
        let (own, theirs) = (&self.geometry, &other.geometry);
        let bits = |placed: &Self| placed.placement.to_cols_array().map(f32::to_bits);
        (self.entity, own.contents, own.material) == (other.entity, theirs.contents, theirs.material)
            && bits(self) == bits(other)
            && (Arc::ptr_eq(&own.form, &theirs.form) || own.form == theirs.form)
    }
}

/// Compares lists of entities instead of watching removals, so that disabling one counts too.
pub(crate) fn gather(
    parts: Query<(Entity, Ref<NavGeometry>, Ref<GlobalTransform>)>,
    mut seen: Local<Vec<Entity>>,
    mut navigation: ResMut<Navigation>,
) {
    let untouched = parts.iter().map(|(entity, geometry, transform)| {
        (!geometry.is_changed() && !transform.is_changed()).then_some(entity)
    });
    if untouched.eq(seen.iter().copied().map(Some)) {
        return;
    }
    let mut placed: Vec<Placed> = (parts.iter())
        .map(|(entity, geometry, transform)| Placed {
            entity,
            geometry: NavGeometry::clone(&geometry),
            placement: transform.affine(),
        })
        .collect();
    *seen = placed.iter().map(|part| part.entity).collect();
    // A query's order changes with its entities' other components.
    placed.sort_unstable_by_key(|part| part.entity.index_u32());
    let source = &mut navigation.source;
    if placed.len() != source.parts.len() || !placed.iter().zip(&*source.parts).all(|(a, b)| a.is_same(b)) {
        source.parts = placed.into();
        source.revision += 1;
    }
}
