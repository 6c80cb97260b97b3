"""Looks up millions of texts in one list of names, for which Arrow takes five times as long.

Arrow waits for memory at each text. Taken all at once, as NumPy does, those waits overlap.
"""

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from core.arrays import Ints
from core.read import arrow_arrays

_MOST_WORDS = 8  # of eight bytes
_SLOTS_PER_NAME = 8
_MIXER = np.uint64(0x9E3779B97F4A7C15)  # 2**64 over the golden ratio, as in Fibonacci hashing
_PADDING = 0xFF  # never part of UTF-8


class KnownNames:
    """What it finds is certain. It misses very long names, and a few that share another's slot."""

    def __init__(self, names: pa.Array) -> None:
        lengths = arrow_arrays.lengths(names)
        self._width = 8 * min(int(lengths.max(initial=0)) // 8 + 1, _MOST_WORDS)
        self._slot_bits = (_SLOTS_PER_NAME * len(names) + 1).bit_length()
        is_beyond = np.arange(self._width) >= np.arange(self._width + 1)[:, None]
        self._padding_by_length = (is_beyond * np.uint8(_PADDING)).view(np.uint64)
        self._words = self._words_of(names)
        self._slots = np.full(2**self._slot_bits, -1, np.int32)
        fitting = np.flatnonzero((lengths > 0) & (lengths < self._width))
        self._slots[self._slots_of(self._words)[fitting]] = fitting

    def places(self, texts: pa.Array) -> Ints:
        """Each text's place in the list, or -1."""
        words = self._words_of(texts)
        places = self._slots.take(self._slots_of(words))
        if len(self._words):
            words ^= self._words.take(places, axis=0)
            for column in words.T:
                places[column != 0] = -1
        return places

    def _words_of(self, texts: pa.Array) -> NDArray[np.uint64]:
        """A row for each text: its first bytes, padded to the width."""
        codes, offsets = arrow_arrays.bytes_of(texts)
        padded = np.append(codes, np.zeros(self._width, np.uint8))
        stretches = np.ndarray(len(codes) + 1, f"V{self._width}", padded, strides=(1,))
        words = stretches[offsets[:-1]].view(np.uint64).reshape(len(texts), self._width // 8)
        words |= self._padding_by_length.take(np.diff(offsets), axis=0, mode="clip")
        return words

    def _slots_of(self, words: NDArray[np.uint64]) -> Ints:
        mixed = np.zeros(len(words), np.uint64)
        for column in words.T:
            mixed ^= mixed >> np.uint64(32)
            mixed += column
            mixed *= _MIXER
        return (mixed >> np.uint64(64 - self._slot_bits)).view(np.int64)
