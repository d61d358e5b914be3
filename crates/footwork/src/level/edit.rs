//! Adding, moving and removing solids, which gives a new level.

use std::collections::BTreeMap;

use glam::Vec3;

use super::data::{LevelData, Solid, check_points};
use super::naming::Names;
use super::{Contents, Level, Shape, SolidId};
use crate::error::{Error, Result};

/// Changes to a [`Level`]'s fixed solids. The first mistake, if any, is reported by [`build`](Self::build).
///
/// ```
/// use footwork::{Contents, Level, Nav, Profile, Shape};
///
/// let level = Level::builder().add_box([0.0, 0.0, -16.0], [512.0, 512.0, 0.0]).build()?;
/// let nav = Nav::compile(&level, &Profile::quake3())?;
///
/// let mut edit = level.edit();
/// edit.add(Shape::cuboid([64.0, 64.0, 0.0], [128.0, 128.0, 64.0]), Contents::Solid);
/// let nav = nav.recompile(&edit.build()?)?;
/// # Ok::<(), footwork::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct LevelEdit {
    level: Level,
    /// The pieces that each changed solid now has, by its number. A removed one has `None`.
    changed: BTreeMap<u32, Option<Vec<Solid>>>,
    next_number: u32,
    material: u32,
    mistake: Option<Error>,
}

impl Level {
    /// Starts to change its solids. The level itself stays as it is.
    pub fn edit(&self) -> LevelEdit {
        let next_number = self.next_number();
        LevelEdit { level: self.clone(), changed: BTreeMap::new(), next_number, material: 0, mistake: None }
    }
}

impl LevelEdit {
    /// Sets the [material](crate::LevelBuilder::set_material) of the solids that are added from now on.
    pub fn set_material(&mut self, material: u32) -> &mut Self {
        self.material = material;
        self
    }

    /// Adds a solid, a clip volume, a liquid or a ladder. The id names the whole shape, in every later level too.
    pub fn add(&mut self, shape: Shape, contents: Contents) -> SolidId {
        let (number, material) = (self.next_number, self.material);
        let pieces = match number.checked_add(1) {
            Some(next_number) => {
                self.next_number = next_number;
                shape.into_pieces(self.level.frame())
            }
            None => Err(Error::new("the level has run out of ids")),
        };
        match pieces {
            Ok(pieces) => {
                let solid = |piece| Solid { material, ..Solid::new(piece, contents.into()) };
                self.changed.insert(number, Some(pieces.into_iter().map(solid).collect()));
            }
            Err(error) => self.keep_mistake(number, error),
        }
        self.level.solid_id(number)
    }

    /// Moves a solid from where it now is.
    pub fn move_by(&mut self, solid: SolidId, offset: impl Into<Vec3>) -> &mut Self {
        let offset = offset.into();
        let inward = self.level.frame().inward(offset);
        let moved = check_points(&[offset]).and_then(|()| {
            let shift = |solid: &Solid| {
                let piece = solid.piece.shifted(inward);
                piece.validate().map(|()| Solid { piece, ..*solid })
            };
            self.pieces(solid)?.iter().map(shift).collect()
        });
        self.replace(solid, moved.map(Some))
    }

    /// Takes a solid away. Its id is never used again.
    pub fn remove(&mut self, solid: SolidId) -> &mut Self {
        self.replace(solid, self.pieces(solid).map(|_| None))
    }

    /// The level with these changes.
    ///
    /// # Errors
    /// Names the first solid that is not valid, or that the level does not have.
    pub fn build(&self) -> std::result::Result<Level, Error> {
        if let Some(mistake) = &self.mistake {
            return Err(mistake.clone());
        }
        let (level, data) = (&self.level, &self.level.0.data);
        let (mut solids, mut numbers) = (Vec::with_capacity(data.solids.len() + 1), Vec::new());
        let mut kept_from = 0;
        // Solids keep their order, which breaks ties between them.
        for (&number, pieces) in self.changed.iter().chain([(&u32::MAX, &None)]) {
            let replaced = level.span_of(number);
            solids.extend_from_slice(&data.solids[kept_from..replaced.start]);
            numbers.extend((kept_from..replaced.start).map(|index| level.number_at(index)));
            solids.extend(pieces.iter().flatten().cloned());
            numbers.resize(solids.len(), number);
            kept_from = replaced.end;
        }
        let names = Names { family: level.family(), numbers, next_number: self.next_number };
        Level::named(data.with_solids(solids), Some(names))
    }

    fn pieces(&self, solid: SolidId) -> Result<&[Solid]> {
        let pieces = match self.changed.get(&solid.number) {
            Some(pieces) => pieces.as_deref().filter(|_| solid.family == self.level.family()),
            None => self.level.pieces_of(solid),
        };
        pieces.ok_or_else(|| Error::new("it has been removed, or is another level's"))
    }

    fn replace(&mut self, solid: SolidId, pieces: Result<Option<Vec<Solid>>>) -> &mut Self {
        match pieces {
            Ok(pieces) => _ = self.changed.insert(solid.number, pieces),
            Err(error) => self.keep_mistake(solid.number, error),
        }
        self
    }

    fn keep_mistake(&mut self, number: u32, error: Error) {
        self.mistake.get_or_insert_with(|| error.at(format_args!("solid {number}")));
    }
}

impl LevelData {
    /// The same level with other fixed solids.
    pub(crate) fn with_solids(&self, solids: Vec<Solid>) -> Self {
        Self {
            name: self.name.clone(),
            up: self.up,
            gravity: self.gravity,
            preset: self.preset.clone(),
            solids,
            triggers: self.triggers.clone(),
            movers: self.movers.clone(),
            switches: self.switches.clone(),
            markers: self.markers.clone(),
            custom_links: self.custom_links.clone(),
            notes: self.notes.clone(),
            keys: self.keys.clone(),
            materials: self.materials.clone(),
            unknowns: self.unknowns.clone(),
            tripwires: self.tripwires.clone(),
        }
    }
}
