"""A text's pattern is the text with each digit turned into 9: "1.204,50 €" is "9.999,99 €".

A million typed numbers or dates have only a handful of patterns. So each is understood once,
by an ordinary regular expression, and the digits are then moved by whole-array operations.
"""

from collections.abc import Collection
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from core.arrays import Ints
from core.read.arrow_arrays import bytes_of
from core.records import record

Bytes = NDArray[np.uint8]
_NINES = bytes.maketrans(b"012345678", b"9" * 9)
# Keyboards for Japanese and Chinese type digits and signs at full width.
_FULL_WIDTH = dict(
    zip("０１２３４５６７８９．，－＋％（）／：￥", "0123456789.,-+%()/:¥", strict=True)
)
_FULL_WIDTH_LEAD_BYTE = 0xEF
_NINES_IN_TEXT = str.maketrans("012345678", "9" * 9)
_NINES_IN_TEXT |= {
    ord(wide): ord(plain.translate(_NINES_IN_TEXT)) for wide, plain in _FULL_WIDTH.items()
}


@record(eq=False)
class Patterned:
    data: Bytes  # every text's bytes, end to end
    offsets: Ints  # where each text starts in `data`, and where the last one ends
    patterns: list[str]
    codes: Ints  # each text's place in `patterns`


def pattern_of(text: str) -> str:
    if text.isascii():  # bytes are translated several times as fast
        return text.encode().translate(_NINES).decode()
    return text.translate(_NINES_IN_TEXT)


def patterns_of(texts: Collection[str]) -> list[str]:
    """All at once, unless a text has the NUL that would part them."""
    patterns = pattern_of("\0".join(texts)).split("\0")
    return patterns if len(patterns) == len(texts) else list(map(pattern_of, texts))


def pack(data: Bytes | bytes, offsets: NDArray[Any]) -> pa.Array:
    bounds = pa.py_buffer(offsets.astype(np.int32, copy=False))
    return pa.StringArray.from_buffers(len(offsets) - 1, bounds, pa.py_buffer(data))


def patterned(texts: pa.Array, mark_lone_zeros: bool = False) -> Patterned:
    """Blanks have the pattern "". With `mark_lone_zeros`, "0.125" has the pattern "0.999"."""
    texts = pc.fill_null(texts, "") if texts.null_count else texts
    if _FULL_WIDTH_LEAD_BYTE in bytes_of(texts)[0]:
        for wide, plain in _FULL_WIDTH.items():
            texts = pc.replace_substring(texts, wide, plain)
    data, offsets = bytes_of(texts)
    nines = np.frombuffer(bytearray(data.data).translate(_NINES), np.uint8)
    if mark_lone_zeros:
        follows_digit = np.append(False, nines == ord("9"))
        follows_digit[offsets] = False
        zeros = np.flatnonzero((data == ord("0")) & ~follows_digit[:-1])
        nines[zeros] = ord("0")
    encoded = pc.dictionary_encode(pack(nines, offsets))
    return Patterned(data, offsets, encoded.dictionary.to_pylist(), encoded.indices.to_numpy())


def byte_span(pattern: str, span: tuple[int, int]) -> range:
    return range(len(pattern[: span[0]].encode()), len(pattern[: span[1]].encode()))
