"""Names for annotations."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

if TYPE_CHECKING:
    from numpy.typing import NDArray

    Point: TypeAlias = Sequence[float] | NDArray[Any]
else:
    # NumPy takes longer to import than all the rest, so it waits for the first array.
    Point = Sequence[float]

Vector: TypeAlias = tuple[float, float, float]
Axis: TypeAlias = Literal["z", "y"]
Contents: TypeAlias = Literal[
    "solid", "player_clip", "monster_clip", "bot_clip", "water", "slime", "lava", "ladder"
]
