"""A long text file's plain figures, such as 255.40, held as a number and the text's length.

That takes half the memory of keeping both, and the text can be had back exactly.
"""

import numpy as np
import pyarrow as pa

from core.arrays import Flags, Ints
from core.read import arrow_arrays
from core.read.grid import Cells
from core.regexes import regex

_MINUS, _POINT, _ZERO, _NINE = b"-.09"
_LONGEST = 16  # a point and 15 digits, which any float keeps
_SMALLEST, _LARGEST = 1e-6, 1e10  # Arrow writes those between without an exponent
_SHOWS_A_POINT = regex(r"-?\d+\.(?:\d\d?|\d{4,})")  # 1.200 could be twelve hundred


def is_worth_packing(sample: pa.Array) -> bool:
    """Only a column whose decimal mark is beyond doubt."""
    cells = packed(sample)
    if cells.widths is None or 2 * np.count_nonzero(cells.widths) < len(sample) - sample.null_count:
        return False
    return any(_SHOWS_A_POINT.fullmatch(text) for text in sample[:100].to_pylist() if text)


def packed(texts: pa.Array) -> Cells:
    """Any other cell stays text."""
    widths = arrow_arrays.lengths(texts)
    is_plain = _are_plain(texts, widths)
    plain = texts if is_plain.all() else _only(texts, is_plain)
    try:
        numbers = arrow_arrays.floats(plain)
    except pa.ArrowInvalid:  # such as 1.2.3
        return Cells(None, pa.chunked_array([texts]))
    sizes = np.abs(numbers)
    if plain is texts and sizes.min() >= _SMALLEST and sizes.max() < _LARGEST:
        return Cells(numbers, None, widths.astype(np.int8))
    is_plain &= (sizes < _LARGEST) & ((sizes >= _SMALLEST) | (sizes == 0))
    is_text = ~is_plain & (widths > 0)
    return Cells(
        np.where(is_plain, numbers, np.nan),
        pa.chunked_array([_only(texts, is_text)]) if is_text.any() else None,
        (widths * is_plain).astype(np.int8),
    )


def _are_plain(texts: pa.Array, widths: Ints) -> Flags:
    """Only digits, a point and a minus; and neither 007 nor .5, which a number would forget."""
    codes, offsets = arrow_arrays.bytes_of(texts)
    if not len(codes):
        return np.zeros(len(texts), bool)
    starts = offsets[:-1].astype(np.intp)
    firsts = codes.take(starts, mode="clip")
    is_plain = (widths > 0) & (widths <= _LONGEST)
    if len(odd := np.flatnonzero(firsts <= _ZERO)):
        is_signed = firsts.take(odd) == _MINUS
        leading = starts.take(odd) + is_signed
        first, second = (codes.take(leading + ahead, mode="clip") for ahead in (0, 1))
        digits = widths.take(odd) - is_signed
        is_lone_zero = (first == _ZERO) & ((digits == 1) | (second == _POINT))
        is_plain[odd] &= (digits > 0) & ((first > _ZERO) | is_lone_zero)
    if codes.max() > _NINE or codes.min() < _MINUS:
        others = np.flatnonzero((codes > _NINE) | (codes < _MINUS))
        is_plain[np.searchsorted(offsets, others, "right") - 1] = False
    return np.asarray(is_plain)


def _only(texts: pa.Array, kept: Flags) -> pa.Array:
    return arrow_arrays.take(texts, np.where(kept, np.arange(len(texts)), -1))


def unpacked(cells: Cells) -> Cells:
    """With every cell as the file has it."""
    if cells.widths is None or cells.numbers is None:
        return cells
    from pyarrow import compute

    numerals = pa.array(cells.numbers, from_pandas=True).cast(pa.string())
    lacking = np.maximum(cells.widths - arrow_arrays.lengths(numerals), 0)
    needs_point = (lacking > 0) & (cells.numbers == np.trunc(cells.numbers))
    endings = [
        point + "0" * (count - len(point)) for count in range(_LONGEST) for point in ("", ".")
    ]
    texts = compute.binary_join_element_wise(
        numerals, pa.array(endings).take(2 * lacking + needs_point), ""
    )
    if cells.texts is not None:
        return Cells(None, compute.coalesce(cells.texts.cast(pa.string()), texts))
    return Cells(None, pa.chunked_array([texts]))


def spelled(number: float, width: int) -> str:
    """One cell, for which `unpacked` would take a hundred times as long."""
    text = np.format_float_positional(number)  # a whole number ends in its point
    return text[:width].ljust(width, "0")
