//! Views of a level, and of what moves in it.

use glam::Vec3;

use super::{DebugDraw, Figure, Meaning};
use crate::geometry::Convex;
use crate::level::data::{Effect, Piece};
use crate::level::{Contents, Level, Mask, MoverId};
use crate::world::World;

/// A volume of several contents is shown as the first of these.
const BY_PRECEDENCE: [Contents; 8] = [
    Contents::Solid,
    Contents::Lava,
    Contents::Slime,
    Contents::Water,
    Contents::Ladder,
    Contents::PlayerClip,
    Contents::MonsterClip,
    Contents::BotClip,
];

impl<F: FnMut(Meaning, Figure<'_>)> DebugDraw<F> {
    /// All of a level that stays put: volumes, hazards, pads, teleporters, switches and markers.
    pub fn level(&mut self, level: &Level) {
        let (data, frame) = (&level.0.data, level.frame());
        for solid in &data.solids {
            let meaning = match solid.contents.has(Mask::TRIGGER) {
                true => Some(meaning_of(data.triggers[solid.trigger as usize].effect)),
                false => {
                    BY_PRECEDENCE.into_iter().find(|&one| solid.contents.has(one.into())).map(Meaning::Volume)
                }
            };
            if let Some(meaning) = meaning {
                self.faces(meaning, faces_of(&solid.piece), |corner| frame.outward(corner));
            }
        }
        for trigger in &data.triggers {
            if let Effect::Teleport { to, .. } = trigger.effect {
                self.point(Meaning::Teleporter, frame.outward(to));
            }
        }
        for marker in level.markers() {
            self.point(Meaning::Marker(marker.kind), marker.position);
            self.text(Meaning::Marker(marker.kind), marker.position, marker.name);
        }
    }

    /// A level's movers where its world has them now, with the lines that they travel.
    pub fn movers(&mut self, level: &Level, world: &World) {
        let frame = level.frame();
        for mover in &level.0.data.movers {
            let id = MoverId(mover.number);
            let Some(offset) = world.offset(id) else { continue };
            for solid in &mover.solids {
                self.faces(Meaning::Mover(id), faces_of(&solid.piece), |corner| {
                    frame.outward(corner) + offset
                });
            }
            let (stops, middle) = (mover.motion.stops(), mover.bounds().centre());
            let round_trip = stops.iter().chain(stops.first().filter(|_| stops.len() > 2));
            let path: Vec<Vec3> = round_trip.map(|stop| frame.outward(middle + stop)).collect();
            self.line(Meaning::MoverPath(id), &path);
        }
    }

    /// The boxes of a world's actors, props and obstacles.
    pub fn things(&mut self, world: &World) {
        let boxes = world.things().map(|(_, thing)| (Meaning::Thing(thing.kind), thing.bounds()));
        let obstacles = world.obstacles.iter().map(|&(_, bounds)| (Meaning::Obstacle, bounds));
        for (meaning, bounds) in boxes.chain(obstacles) {
            self.faces(meaning, Convex::cuboid(bounds).faces(), |corner| corner);
        }
    }
}

fn meaning_of(effect: Effect) -> Meaning {
    match effect {
        Effect::Teleport { .. } => Meaning::Teleporter,
        Effect::Push { .. } | Effect::Launch { .. } => Meaning::JumpPad,
        Effect::Switch(_) => Meaning::Switch,
        Effect::Hurt { .. } | Effect::Unpredictable => Meaning::Hazard,
    }
}

fn faces_of(piece: &Piece) -> Vec<Vec<Vec3>> {
    match piece {
        Piece::Convex(convex) => convex.faces(),
        &Piece::Triangle([a, b, c]) => vec![vec![a, b, c], vec![c, b, a]],
    }
}
