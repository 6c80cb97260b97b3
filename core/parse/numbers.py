"""Read a whole column of numbers, whether stored as numbers or typed as text."""

from dataclasses import replace
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.arrays import Floats, Ints, freeze
from core.jobs import in_parallel
from core.parse.digit_patterns import Patterned, pack, patterned
from core.parse.number_grammar import DIGIT, DROP, is_placeholder, number_form
from core.read.arrow_arrays import bytes_of
from core.read.grid import Cells
from core.read.packing import unpacked
from core.records import record
from core.setup import DecimalMark

NOWHERE: Ints = np.empty(0, np.intp)
LARGEST = 1e100  # beyond it a squared error could overflow; no real figure comes near
_BATCH, _HEAD = 65_536, 64


@record(eq=False)
class Numbers:
    values: Floats  # NaN where blank or unread
    unread: Ints  # cells that hold something, but neither a number nor a placeholder
    proves: frozenset[DecimalMark] = frozenset()  # marks that some cell can only be read with
    doubtful: str | None = None  # a cell, such as 1.200, that depends on the decimal mark
    units: frozenset[str] = frozenset()

    def __post_init__(self) -> None:
        freeze(self.values, self.unread)


def read_numbers(cells: Cells, mark: DecimalMark, size: int) -> Numbers:
    """`mark` settles only the doubtful cells: "1,5" is one and a half in any column."""
    if cells.widths is not None:
        return _read_packed(cells, mark) or read_numbers(unpacked(cells), mark, size)
    if cells.texts is None:
        stored = np.full(size, np.nan) if cells.numbers is None else cells.numbers
        return _within_range(Numbers(stored, NOWHERE))
    values = np.frombuffer(pa.allocate_buffer(8 * size))  # reuses what reading has freed
    read_batch = partial(_read_into, values, cells.texts, mark)
    parts = list(in_parallel(read_batch, range(0, size, _BATCH)))
    if cells.numbers is not None:
        np.copyto(values, cells.numbers, where=~np.isnan(cells.numbers))
    return Numbers(
        values,
        np.concatenate([NOWHERE, *(part.unread for part in parts)]),
        frozenset().union(*(part.proves for part in parts)),
        next((part.doubtful for part in parts if part.doubtful), None),
        frozenset().union(*(part.units for part in parts)),
    )


def places_of(values: Floats) -> int | None:
    """How many decimals these values are rounded to, if they are."""
    for places in range(5):
        if (values.round(places) == values).all():
            return places
    return None


def _read_packed(cells: Cells, mark: DecimalMark) -> Numbers | None:
    """None where anything speaks for a decimal comma, which its numbers were not read with."""
    assert cells.numbers is not None
    head = read_numbers(unpacked(cells.sliced(slice(_HEAD))), mark, len(cells.numbers[:_HEAD]))
    read = Numbers(cells.numbers, NOWHERE, frozenset({"."}), head.doubtful)
    if cells.texts is not None and cells.texts.null_count < len(cells.texts):
        rows = np.flatnonzero(pc.is_valid(cells.texts))
        others = read_numbers(Cells(None, cells.texts.drop_null()), mark, len(rows))
        values = cells.numbers
        if not np.isnan(others.values).all():
            values = values.copy()
            values[rows] = others.values
        proves, doubtful = read.proves | others.proves, read.doubtful or others.doubtful
        read = Numbers(values, rows[others.unread], proves, doubtful, others.units)
    return read if mark == "." and "," not in read.proves else None


def _read_into(values: Floats, column: pa.ChunkedArray, mark: DecimalMark, start: int) -> Numbers:
    texts = column.slice(start, _BATCH).cast(pa.string()).combine_chunks()
    read = _within_range(_read_plain(texts, mark) or _read_typed(texts, mark))
    place = values[start : start + len(texts)]
    place[:] = read.values
    return replace(read, values=place, unread=read.unread + start)


def _read_plain(texts: pa.Array, mark: DecimalMark) -> Numbers | None:
    """The common case, in which nothing needs removing and no cell can be in doubt."""
    first = texts.slice(0, _HEAD)
    head = _described(np.empty(0), first, patterned(first, mark_lone_zeros=True))
    settled = mark == "." and head.proves == {"."}
    if head.units or len(head.unread) or not (settled or ord(".") not in bytes_of(texts)[0]):
        return None
    try:
        first.cast(pa.float64())  # failing is slow, so fail on a few
        values = texts.cast(pa.float64()).to_numpy(zero_copy_only=False)
    except pa.ArrowInvalid:
        return None
    return Numbers(values, NOWHERE, head.proves, head.doubtful)


def _read_typed(texts: pa.Array, mark: DecimalMark) -> Numbers:
    cells = patterned(texts, mark_lone_zeros=True)
    meanings = [number_form(pattern) for pattern in cells.patterns]
    templates = [
        meaning.templates.get(mark) or next(iter(meaning.templates.values()))
        if meaning
        else bytes(len(pattern.encode()))
        for pattern, meaning in zip(cells.patterns, meanings, strict=True)
    ]
    factors = np.array([meaning.factor if meaning else np.nan for meaning in meanings])
    with np.errstate(over="ignore"):  # whatever is out of range is marked as unread later
        return _described(_apply(templates, cells) * factors[cells.codes], texts, cells)


def _described(values: Floats, texts: pa.Array, cells: Patterned) -> Numbers:
    """The values, with what the patterns of these texts show."""
    meanings = [number_form(pattern) for pattern in cells.patterns]
    unread = [
        meaning is None and not is_placeholder(pattern)
        for pattern, meaning in zip(cells.patterns, meanings, strict=True)
    ]
    doubt = next((code for code, each in enumerate(meanings) if each and each.doubtful), None)
    return Numbers(
        values,
        np.flatnonzero(np.array(unread)[cells.codes]) if any(unread) else NOWHERE,
        frozenset(each.proves for each in meanings if each and each.proves),
        None if doubt is None else texts[int(np.argmax(cells.codes == doubt))].as_py().strip(),
        frozenset(each.unit for each in meanings if each and each.unit),
    )


def _apply(templates: list[bytes], cells: Patterned) -> Floats:
    """Rewrite every text as a bare numeral, and convert that, so that no precision is lost."""
    plan, _ = bytes_of(pa.array(templates, pa.binary()).take(cells.codes))
    kept = np.where(plan == DIGIT, cells.data, plan).tobytes().translate(None, bytes([DROP]))
    lengths = np.array([len(each) - each.count(DROP) for each in templates], np.int32)[cells.codes]
    numerals = pack(kept, np.append(0, np.cumsum(lengths)))
    if not lengths.all():
        numerals = pc.if_else(lengths > 0, numerals, None)
    return np.asarray(numerals.cast(pa.float64()).to_numpy(zero_copy_only=False))


def _within_range(read: Numbers) -> Numbers:
    beyond = np.flatnonzero((read.values > LARGEST) | (read.values < -LARGEST))
    if not len(beyond):
        return read
    values = read.values.copy()
    values[beyond] = np.nan
    return replace(read, values=values, unread=np.union1d(read.unread, beyond))
