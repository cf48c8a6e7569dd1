"""Names for the kinds of arrays in use."""

from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]


def at(items: Sequence[T], places: Ints) -> list[T]:
    return [items[place] for place in places.tolist()]
