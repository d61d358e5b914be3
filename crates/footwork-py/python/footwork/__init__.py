"""Moves the characters of 3D action games. A route from footwork is one that the body can really follow.

1. Read a `Level` from a file, or build one with a `LevelBuilder`.
2. Describe the body with a `Profile`, and compile the two into a `Nav`.
3. Ask a `Router` for routes and travel times, or give an `Agent` a goal and move the body by its `Intent`.

`Sim` plays a whole level with footwork's own physics, and `Aimer` aims shots.

A point is any sequence or array of three numbers, in the level's own axes and units, and comes back as a
tuple. Every object can be used from any thread.
"""

from ._native import (
    Actor,
    Agent,
    Aimer,
    Area,
    Body,
    Command,
    Event,
    Goal,
    Hit,
    Intent,
    Leg,
    Level,
    LevelBuilder,
    LevelEdit,
    Link,
    Marker,
    Nav,
    NoRouteError,
    ObstacleId,
    Opener,
    Problem,
    Profile,
    Reason,
    Report,
    Route,
    Router,
    Shape,
    Shot,
    Sim,
    SolidId,
    Thing,
    Weapon,
    World,
    __version__,
)
from ._types import Point, Vector

__all__ = [
    "Actor",
    "Agent",
    "Aimer",
    "Area",
    "Body",
    "Command",
    "Event",
    "Goal",
    "Hit",
    "Intent",
    "Leg",
    "Level",
    "LevelBuilder",
    "LevelEdit",
    "Link",
    "Marker",
    "Nav",
    "NoRouteError",
    "ObstacleId",
    "Opener",
    "Point",
    "Problem",
    "Profile",
    "Reason",
    "Report",
    "Route",
    "Router",
    "Shape",
    "Shot",
    "Sim",
    "SolidId",
    "Thing",
    "Vector",
    "Weapon",
    "World",
    "__version__",
]
