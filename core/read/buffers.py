"""Arrow arrays straight from memory. `pa.array` would first import pandas, which takes long."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from core.arrays import Ints


def strings(texts: Sequence[str]) -> pa.Array:
    encoded = [text.encode(errors="replace") for text in texts]
    offsets = np.cumsum([0, *map(len, encoded)], dtype=np.int32)
    return _strings(b"".join(encoded), offsets)


def slices(data: bytes, starts: Ints, ends: Ints) -> pa.Array:
    """The given stretches of `data`, which are in order and do not overlap, as strings."""
    offsets = np.zeros(2 * len(starts) + 1, np.int32)
    offsets[1::2] = starts
    offsets[2::2] = ends
    return take(_strings(data, offsets), np.arange(1, len(offsets), 2, dtype=np.int32))


def take(values: pa.Array, positions: Ints) -> pa.Array:
    """Null where the position is negative."""
    positions = np.ascontiguousarray(positions, np.int32)
    present = positions >= 0
    validity = None if present.all() else pa.py_buffer(np.packbits(present, bitorder="little"))
    return values.take(
        pa.Array.from_buffers(pa.int32(), len(positions), [validity, pa.py_buffer(positions)])
    )


def _strings(data: bytes, offsets: Ints) -> pa.Array:
    return pa.Array.from_buffers(
        pa.string(), len(offsets) - 1, [None, pa.py_buffer(offsets), pa.py_buffer(data)]
    )
