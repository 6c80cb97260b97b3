"""Columns that take in each band of rows as it comes, so that the bands' memory is used again."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from core.read import arrow_arrays
from core.read.grid import CODED_TEXT

_BLOCK = 65_536
_ROWS_CODED_AT_ONCE = 2**20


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

    So are names that turn out to repeat only over many bands, as those of shuffled items do. The
    sheet's first row stays apart. As it is mostly the heading, the rest can then serve as the
    column's labels without a copy.
    """

    def __init__(self) -> None:
        self._pieces: list[tuple[int, pa.ChunkedArray]] = []
        self._first_row: pa.ChunkedArray | None = None
        self._codes = GrowingArray(np.int32, -1)
        self._lists: list[pa.Array] = []
        self._listed = 0
        self._may_repeat = True

    def put(self, start: int, piece: pa.ChunkedArray, expected: int) -> None:
        self._pieces.append((start, piece))
        if piece.type == CODED_TEXT:
            if self._lists or len(self._pieces) > 1:
                self._code_pieces(expected)
        elif self._may_repeat and start - self._pieces[0][0] > _ROWS_CODED_AT_ONCE:
            self._may_repeat = bool(self._lists) or _are_repeated_names(self._pieces)
            if self._may_repeat:
                self._code_pieces(expected)

    def _code_pieces(self, expected: int) -> None:
        at, first = self._pieces[0]
        if not self._lists:
            self._first_row = first[: 0 if at else 1].cast(pa.string()).dictionary_encode()
            self._pieces[0] = max(at, 1), first[0 if at else 1 :]
        is_ready = self._lists and len(self._pieces) == first.num_chunks == 1
        coded = first.chunk(0) if is_ready and first.type == CODED_TEXT else _coded(self._pieces)
        codes = arrow_arrays.integers(coded.indices, blank=-1 - self._listed) + self._listed
        for start, piece in self._pieces:
            self._codes.put(start, codes[: len(piece)], expected)
            codes = codes[len(piece) :]
        self._lists.append(coded.dictionary)
        self._listed += len(coded.dictionary)
        self._pieces.clear()

    def whole(self, height: int, blanks_of: Callable[[pa.DataType], pa.Array]) -> pa.ChunkedArray:
        if not self._lists:
            return _joined(self._pieces, height, blanks_of)
        if self._pieces:
            self._code_pieces(height)
        pooled = pa.concat_arrays(self._lists).dictionary_encode()
        places = np.append(arrow_arrays.integers(pooled.indices), np.int32(-1))
        codes = self._codes.whole(height)[1:]
        for start in range(0, len(codes), _BLOCK):
            codes[start : start + _BLOCK] = places.take(codes[start : start + _BLOCK])
        indices = arrow_arrays.of_positions(codes)
        rest = pa.DictionaryArray.from_arrays(indices, pooled.dictionary, safe=False)
        return _joined([(0, self._first_row), (1, pa.chunked_array([rest]))], height, blanks_of)


def _coded(pieces: list[tuple[int, pa.ChunkedArray]]) -> pa.DictionaryArray:
    chunks = [chunk for _, piece in pieces for chunk in piece.cast(pa.string()).chunks]
    return pa.chunked_array(chunks, pa.string()).dictionary_encode().combine_chunks()


def _are_repeated_names(pieces: list[tuple[int, pa.ChunkedArray]]) -> bool:
    """Not figures, which would have to be spelled out again to be read."""
    sample = pieces[-1][1][:100].to_pylist()
    if 2 * sum(bool(text) and text[0].isalpha() for text in sample) <= len(sample):
        return False
    coded = _coded(pieces)
    return bool(2 * len(coded.dictionary) < len(coded))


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
