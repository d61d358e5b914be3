use crate::level::{Contents, MarkerKind, MoverId};
use crate::travel::LinkKind;
use crate::world::ThingKind;

/// What a [`Figure`](crate::Figure) stands for. Its colour is the caller's choice.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Meaning {
    /// A face of a solid, a liquid or a ladder. A triangle of a mesh comes once for each side.
    Volume(Contents),
    /// A face of a volume that hurts, or that moves a body in a way that cannot be foreseen.
    Hazard,
    /// A face of a jump pad's trigger.
    JumpPad,
    /// A face of a teleporter's trigger, or the point that it leads to.
    Teleporter,
    /// A face of a trigger that starts a mover.
    Switch,
    /// A spawn or an item: its point, and its name.
    Marker(MarkerKind),
    /// A face of a door, lift, button or platform.
    Mover(MoverId),
    /// The line that a mover's middle travels.
    MoverPath(MoverId),
    /// A face of an actor's or a prop's box.
    Thing(ThingKind),
    /// A face of a box that routes keep out of.
    Obstacle,
    /// A face of an area in which a body moves in this way, or its flags as text.
    Area(LinkKind),
    /// A link's trajectory, the edge between two areas that touch, or its flags as text.
    Link(LinkKind),
    /// The line from where a body enters a teleporter to where it comes out.
    Teleportation,
    /// An edge of the floor at a wall.
    Wall,
    /// An edge of the floor at a drop, a hazard, a pad or a teleporter.
    Ledge,
    /// The line by which a point is pushed into an area.
    Push,
    /// A part of a route that is travelled in this way.
    Route(LinkKind),
    /// The line to the next area on the way to a goal, and the travel time as text.
    NextArea,
    /// The point that a body heads for now.
    MoveGoal,
    /// The point where a route ends.
    Destination,
    /// The nearest point that is hidden from a threat.
    HidingPlace,
    /// The way round an obstacle, or the direction of a swerve round someone who moves.
    Detour,
    /// The direction that a body is asked to move in.
    WishedHeading,
    /// The direction that it does move in.
    ActualHeading,
    /// The direction that it looks in.
    Facing,
    /// A shot that was tried and not chosen, as far as it got.
    TestedShot,
    /// The shot that was chosen.
    ChosenShot,
}
