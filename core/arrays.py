"""Names for the NumPy array types used throughout."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.signedinteger[Any]]
Flags = NDArray[np.bool_]


def index_of(wanted: Flags) -> Ints | slice:
    """Picks these rows, and costs no copy when that is all of them."""
    return slice(None) if wanted.all() else np.flatnonzero(wanted)


def freeze(*arrays: NDArray[Any]) -> None:
    """Columns share their arrays, so a write to one must fail rather than change another."""
    for array in arrays:
        array.flags.writeable = False
