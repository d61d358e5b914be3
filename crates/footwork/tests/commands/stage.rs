//! The levels and the bits of script that these tests share.

use footwork::{
    Body, Level, LevelBuilder, MoveCommand, MoveStatus, Nav, Profile, Style, Thing, ThingId, Vec3,
};

pub use crate::harness::*;

pub const ENEMY: ThingId = ThingId(7);
pub const OTHER: ThingId = ThingId(8);
pub const WEST: Vec3 = Vec3::new(-400.0, 100.0, ORIGIN);
pub const EAST: Vec3 = Vec3::new(400.0, 100.0, ORIGIN);
/// The middles of the doorways of `two_doorways`, along Y. The first is on the line from `WEST` to `EAST`.
pub const DOORWAYS: [f32; 2] = [100.0, -300.0];

pub fn preset(name: &str) -> Profile {
    Profile::preset(name).unwrap()
}

/// A closed room, 1,200 square and 512 high, about the origin.
pub fn hall() -> LevelBuilder {
    let mut level = Level::builder();
    level.room([-600, 600], [-600, 600]).floor([-600, 600], [-600, 600], 528);
    level
}

/// The hall, parted at X = 0 by a wall with two doorways 64 wide and 96 high.
pub fn two_doorways() -> LevelBuilder {
    let mut level = hall();
    for y in [[-600, -332], [-268, 68], [132, 600]] {
        level.block([-16, 16], y, [0, 96]);
    }
    level.block([-16, 16], [-600, 600], [96, 512]);
    level
}

/// A closed corridor 64 wide and 96 high, from `WEST` to `EAST`.
pub fn corridor() -> LevelBuilder {
    let mut level = Level::builder();
    level.room([-600, 600], [68, 132]).floor([-600, 600], [68, 132], 112);
    level
}

/// A walker's map and a flyer's.
pub fn both(level: &LevelBuilder) -> [Nav; 2] {
    [level.nav(), level.nav_for(&preset("flyer"))]
}

/// The corners of a box 48 wide and 90 high, that stands on the floor.
pub fn crate_corners(x: f32, y: f32) -> (Vec3, Vec3) {
    (Vec3::new(x - 24.0, y - 24.0, 0.0), Vec3::new(x + 24.0, y + 24.0, 90.0))
}

pub fn crate_at(x: f32, y: f32) -> Thing {
    let (least, most) = crate_corners(x, y);
    Thing::prop(least, most)
}

pub fn player_at(game: &Game, origin: Vec3) -> Thing {
    let mut thing = Thing::actor(&game.physics, &Body::at(origin));
    (thing.min, thing.max, thing.eye) = (Vec3::new(-15.0, -15.0, -24.0), Vec3::new(15.0, 15.0, 32.0), 26.0);
    thing
}

pub fn yaw(facing: Vec3) -> f32 {
    facing.y.atan2(facing.x).to_degrees()
}

/// Which of `DOORWAYS` a line of points goes through.
pub fn doorway_of(points: impl IntoIterator<Item = Vec3>) -> usize {
    let points: Vec<Vec3> = points.into_iter().collect();
    let pair = points.windows(2).find(|pair| pair[0].x * pair[1].x <= 0.0).expect("it should pass the wall");
    let y = pair[0].lerp(pair[1], pair[0].x / (pair[0].x - pair[1].x)).y;
    DOORWAYS.iter().position(|middle| (y - middle).abs() < 32.0).expect("it should use a doorway")
}

impl Game {
    pub fn order(&mut self, command: MoveCommand) -> bool {
        self.agent.command(&mut self.router, &self.world, &self.body, command)
    }

    pub fn restyle(&mut self, change: impl FnOnce(&mut Style)) {
        let mut style = self.agent.style();
        change(&mut style);
        self.agent.set_style(style);
    }

    pub fn put_player(&mut self, id: ThingId, origin: Vec3) {
        assert!(self.world.set_thing(id, player_at(self, origin)));
    }

    pub fn put_enemy(&mut self, origin: Vec3) {
        self.put_player(ENEMY, origin);
        self.agent.set_enemy(Some(ENEMY));
    }

    /// Plays until the command ends, and gives the status that it ends with.
    #[track_caller]
    pub fn finish_despite(&mut self, mut meddle: impl FnMut(&mut Self)) -> MoveStatus {
        let deadline = self.seconds + 30.0;
        while !self.agent.flags().done {
            assert!(self.seconds < deadline, "still {:?} at {}", self.agent.status(), self.body.position);
            self.step();
            meddle(self);
        }
        self.agent.status()
    }

    #[track_caller]
    pub fn finish(&mut self) -> MoveStatus {
        self.finish_despite(|_| {})
    }

    #[track_caller]
    pub fn carry_out(&mut self, command: MoveCommand) {
        assert!(self.order(command), "{command:?} is {:?}", self.agent.status());
        assert_eq!(self.finish(), MoveStatus::Done, "at {}", self.body.position);
    }

    #[track_caller]
    pub fn assert_refuses(&mut self, command: MoveCommand, status: MoveStatus) {
        assert!(!self.order(command), "{command:?} should fail");
        let flags = self.agent.flags();
        assert_eq!((self.agent.status(), self.agent.current_command()), (status, MoveCommand::None));
        assert_eq!((flags.done, flags.forward), (true, false));
        assert_eq!(flags.unreachable, status == MoveStatus::DestUnreachable);
    }

    #[track_caller]
    pub fn assert_at(&self, point: Vec3) {
        let position = self.body.position;
        assert!((position - point).abs().max_element() <= 16.01, "{position} is not at {point}");
    }

    /// The distance from the body's box to a thing's.
    pub fn gap_to(&self, id: ThingId) -> f32 {
        let (own, other) = (self.agent.thing(&self.body), self.world.thing(id).unwrap());
        let offset = other.position - own.position;
        (offset + other.min - own.max).max(own.min - other.max - offset).max(Vec3::ZERO).length()
    }
}
