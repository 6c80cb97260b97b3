"""Columns that take in each band of rows as it comes, so that the bands' memory is used again."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from core.read import arrow_arrays
from core.read.grid import CODED_TEXT

_BLOCK = 65_536


class GrowingArray:
    def __init__(self, kind: type[np.generic], blank: float) -> None:
        self._values: NDArray[Any] = np.empty(0, kind)
        self._blank, self._end = blank, 0

    def put(self, start: int, piece: NDArray[Any], expected: int = 0) -> None:
        end = start + len(piece)
        if end > len(self._values):  # room that is never written to takes no memory
            larger = np.empty(max(end, expected, 2 * self._end), self._values.dtype)
            larger[: self._end] = self._values[: self._end]
            self._values = larger
        self._values[self._end : start] = self._blank
        self._values[start:end] = piece
        self._end = end

    def whole(self, height: int) -> NDArray[Any]:
        self.put(height, self._values[:0])
        return self._values[:height]


class GrowingTexts:
    """Coded bands after the first are united under one list of distinct texts.

    The sheet's first row stays apart. As it is mostly the heading, the rest can then serve as the
    column's labels without a copy.
    """

    def __init__(self) -> None:
        self._pieces: list[tuple[int, pa.ChunkedArray]] = []
        self._codes = GrowingArray(np.int32, -1)
        self._lists: list[pa.Array] = []
        self._listed = 0

    def put(self, start: int, piece: pa.ChunkedArray, expected: int) -> None:
        if piece.type != CODED_TEXT or not self._pieces:
            self._pieces.append((start, piece))
            return
        if not self._lists:
            at, first = self._pieces.pop()
            self._pieces.append((0, first[: 0 if at else 1]))
            rest = first[0 if at else 1 :].cast(pa.string()).dictionary_encode()
            self._put_codes(max(at, 1), rest, expected)
        self._put_codes(start, piece, expected)

    def _put_codes(self, start: int, piece: pa.ChunkedArray, expected: int) -> None:
        for chunk in piece.chunks:
            codes = arrow_arrays.integers(chunk.indices, blank=-1 - self._listed) + self._listed
            self._codes.put(start, codes, expected)
            self._lists.append(chunk.dictionary)
            self._listed += len(chunk.dictionary)
            start += len(chunk)

    def whole(self, height: int, blanks_of: Callable[[pa.DataType], pa.Array]) -> pa.ChunkedArray:
        if not self._lists:
            return _joined(self._pieces, height, blanks_of)
        pooled = pa.concat_arrays(self._lists).dictionary_encode()
        places = np.append(arrow_arrays.integers(pooled.indices), np.int32(-1))
        codes = self._codes.whole(height)[1:]
        for start in range(0, len(codes), _BLOCK):
            codes[start : start + _BLOCK] = places.take(codes[start : start + _BLOCK])
        indices = arrow_arrays.of_positions(codes)
        rest = pa.DictionaryArray.from_arrays(indices, pooled.dictionary, safe=False)
        return _joined([*self._pieces, (1, pa.chunked_array([rest]))], height, blanks_of)


def _joined(
    pieces: list[tuple[int, pa.ChunkedArray]],
    height: int,
    blanks_of: Callable[[pa.DataType], pa.Array],
) -> pa.ChunkedArray:
    kind = pieces[0][1].type

    def gap(length: int) -> Iterator[pa.Array]:
        blanks = blanks_of(kind)
        return (blanks[: length - done] for done in range(0, length, len(blanks)))

    chunks: list[pa.Array] = []
    end = 0
    for start, piece in pieces:
        chunks += [*gap(start - end), *piece.chunks]
        end = start + len(piece)
    return pa.chunked_array([*chunks, *gap(height - end)], kind)
