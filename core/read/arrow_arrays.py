"""Arrow arrays straight from memory. `pa.array` would first import pandas, which takes long."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from core.arrays import Floats, Ints


def strings(texts: Sequence[str]) -> pa.Array:
    encoded = [text.encode(errors="replace") for text in texts]
    offsets = np.cumsum([0, *map(len, encoded)], dtype=np.int32)
    return _strings(b"".join(encoded), offsets)


def slices(data: bytes | bytearray, starts: Ints, ends: Ints) -> pa.Array:
    """The given stretches of `data`, which are in order and do not overlap, as strings."""
    offsets = np.zeros(2 * len(starts) + 1, np.int32)
    offsets[1::2] = starts
    offsets[2::2] = ends
    return take(_strings(data, offsets), np.arange(1, len(offsets), 2, dtype=np.int32))


def take(values: pa.Array, positions: Ints) -> pa.Array:
    """Null where the position is negative."""
    return values.take(of_positions(positions))


def of_positions(positions: Ints) -> pa.Array:
    """Null where negative."""
    positions = np.ascontiguousarray(positions, np.int32)
    validity = None
    if positions.min(initial=0) < 0:
        validity = pa.py_buffer(np.packbits(positions >= 0, bitorder="little"))
    return pa.Array.from_buffers(pa.int32(), len(positions), [validity, pa.py_buffer(positions)])


def integers(values: pa.Array, blank: int = -1) -> Ints:
    """Of 32 bits."""
    validity, data = values.buffers()
    whole = np.frombuffer(data, np.int32, len(values), 4 * values.offset)
    if not values.null_count:
        return whole
    bits = np.unpackbits(np.frombuffer(validity, np.uint8), bitorder="little")
    return np.where(bits[values.offset : values.offset + len(values)], whole, np.int32(blank))


def joined(texts: pa.Array, firsts: Ints) -> pa.Array:
    """Neighbours joined: each result runs from one of `firsts` up to the next."""
    return _strings(texts.buffers()[2], _offsets(texts).take(firsts))


def lengths(texts: pa.Array) -> Ints:
    return np.diff(_offsets(texts))


def content(texts: pa.Array) -> bytes:
    return bytes(texts.buffers()[2])


def bytes_of(texts: pa.Array) -> tuple[NDArray[np.uint8], Ints]:
    """Their bytes end to end, without a copy, and where each text starts and the last ends."""
    offsets = _offsets(texts)
    codes = np.frombuffer(texts.buffers()[2] or b"", np.uint8)[offsets[0] : offsets[-1]]
    return codes, offsets - offsets[0] if offsets[0] else offsets


def floats(texts: pa.Array) -> Floats:
    """Raises ArrowInvalid unless every text is a number."""
    return np.frombuffer(texts.cast(pa.float64()).buffers()[1], np.float64, len(texts))


def of_integers(values: Ints, kind: pa.DataType) -> pa.Array:
    values = np.ascontiguousarray(values, f"i{kind.byte_width}")
    return pa.Array.from_buffers(kind, len(values), [None, pa.py_buffer(values)])


def _offsets(texts: pa.Array) -> Ints:
    return np.frombuffer(texts.buffers()[1], np.int32, len(texts) + 1, 4 * texts.offset)


def _strings(data: bytes | bytearray, offsets: Ints) -> pa.Array:
    # Arrow trusts these, and would crash on what broken XML can make of them.
    if offsets[0] < 0 or offsets[-1] > len(data) or (offsets[1:] < offsets[:-1]).any():
        raise ValueError("texts overlap or lie outside their data")
    return pa.Array.from_buffers(
        pa.string(), len(offsets) - 1, [None, pa.py_buffer(offsets), pa.py_buffer(data)]
    )
