"""Names for annotations."""

from collections.abc import Sequence
from typing import Any, TypeAlias

from numpy.typing import NDArray

Point: TypeAlias = Sequence[float] | NDArray[Any]
Vector: TypeAlias = tuple[float, float, float]
