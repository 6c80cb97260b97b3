"""Columns that take in each band of rows as it comes, so that the bands' memory is used again."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from core.arrays import Ints
from core.read import arrow_arrays
from core.read.grid import CODED_TEXT
from core.read.known_names import KnownNames
from core.regexes import regex

_Pieces = list[tuple[int, pa.ChunkedArray]]  # each with the row at which it starts

_BLOCK = 65_536
_ROWS_CODED_AT_ONCE: tuple[int, ...] = (100_000, 1_000_000)  # the first in which names repeat
_NAME_OR_DATE = regex(r"[^\W\d]|\d{4}-\d\d-")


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
        self._pieces: _Pieces = []
        self._first_row: pa.ChunkedArray | None = None
        self._codes = GrowingArray(np.int32, -1)
        self._lists: list[pa.Array] = []
        self._listed = 0
        self._batches = _ROWS_CODED_AT_ONCE
        self._known: KnownNames | None = None

    def put(self, start: int, piece: pa.ChunkedArray, expected: int) -> None:
        self._pieces.append((start, piece))
        if piece.type == CODED_TEXT:
            if self._lists or len(self._pieces) > 1:
                self._code_pieces(expected)
        elif self._batches and start - self._pieces[0][0] > self._batches[0]:
            if self._lists:
                self._code_pieces(expected)
            elif not (_are_names(piece) and self._code_if_repeated(expected)):
                self._batches = self._batches[1:]

    def _code_if_repeated(self, expected: int) -> bool:
        coded = _coded(_chunks(_without_first_row(self._pieces)))
        if 2 * len(coded.dictionary) >= len(coded):
            return False
        self._set_first_row_apart()
        self._take_in(self._listed_codes(coded), expected)
        self._known = KnownNames(coded.dictionary)
        return True

    def _set_first_row_apart(self) -> None:
        at, first = self._pieces[0]
        self._first_row = first[: 0 if at else 1].cast(pa.string()).dictionary_encode()
        self._pieces = _without_first_row(self._pieces)

    def _code_pieces(self, expected: int) -> None:
        first = self._pieces[0][1]
        if not self._lists:
            self._set_first_row_apart()
            codes = self._listed_codes(_coded(_chunks(self._pieces)))
        elif len(self._pieces) == first.num_chunks == 1 and first.type == CODED_TEXT:
            codes = self._listed_codes(first.chunk(0))
        else:
            codes = self._looked_up(_chunks(self._pieces))
        self._take_in(codes, expected)

    def _looked_up(self, chunks: list[pa.Array]) -> Ints:
        """Most names are in the first list, and only the others start a new one."""
        if self._known is None:
            return self._listed_codes(_coded(chunks))
        places = [self._known.places(chunk) for chunk in chunks]
        others = [
            arrow_arrays.take(chunk, np.flatnonzero(own < 0))
            for chunk, own in zip(chunks, places, strict=True)
        ]
        codes = np.concatenate(places)
        codes[codes < 0] = self._listed_codes(_coded(others))
        return codes

    def _listed_codes(self, coded: pa.DictionaryArray) -> Ints:
        """Places in all the lists end to end, after adding this one's."""
        codes = arrow_arrays.integers(coded.indices, blank=-1 - self._listed) + self._listed
        self._lists.append(coded.dictionary)
        self._listed += len(coded.dictionary)
        return codes

    def _take_in(self, codes: Ints, expected: int) -> None:
        for start, piece in self._pieces:
            self._codes.put(start, codes[: len(piece)], expected)
            codes = codes[len(piece) :]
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


def _without_first_row(pieces: _Pieces) -> _Pieces:
    at, first = pieces[0]
    return pieces if at else [(1, first[1:]), *pieces[1:]]


def _chunks(pieces: _Pieces) -> list[pa.Array]:
    return [chunk for _, piece in pieces for chunk in piece.cast(pa.string()).chunks]


def _coded(chunks: list[pa.Array]) -> pa.DictionaryArray:
    return pa.chunked_array(chunks, pa.string()).dictionary_encode().combine_chunks()


def _are_names(piece: pa.ChunkedArray) -> bool:
    """Not figures, which would have to be spelled out again to be read."""
    sample = piece[:100].to_pylist()
    return 2 * sum(bool(text and _NAME_OR_DATE.match(text)) for text in sample) > len(sample)


def _joined(
    pieces: _Pieces,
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
