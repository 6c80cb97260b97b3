"""The cells in a run of an xlsx sheet's rows, worked out for all of them at once.

    <row r="2"><c r="A2" s="1" t="s"><f>formula</f><v>value</v></c>...</row>

`r` is the place, `s` the style and `t` the type; each may be missing.
"""

from collections.abc import Callable, Iterator

import numpy as np
import pyarrow as pa

from core.arrays import Flags, Floats, Ints
from core.read import arrow_arrays, date_cells
from core.read.excel.cell_values import CellValues
from core.read.excel.placeholder_zeros import Suspicion
from core.read.excel.tag_scanner import Tags, unescaped
from core.read.grid import UNCALCULATED, Grid
from core.records import record

# Types go by their first letter. "str", a formula's text, goes by its second, as "s" is taken.
_NUMBER, _SHARED, _FORMULA_TEXT, _INLINE, _TRUTH, _ERROR, _ISO_DATE = b"nstibed"


@record
class Context:
    """What a run of rows needs to know of the rest of the workbook."""

    shared_strings: Callable[[Ints], pa.Array]
    style_kinds: Ints
    from_1904: bool
    suspicion: Suspicion | None
    row_before: int = 0


def parse_rows(xml: bytearray, context: Context) -> Grid:
    tags = Tags(xml)
    cells = tags.named(b"c")
    types = _types(tags, cells)
    values = CellValues(len(cells))
    has_result = _read_values(tags, cells, types, values, context)
    if (types == _INLINE).any():
        texts = tags.rich_texts(cells)
        inline = np.flatnonzero(arrow_arrays.lengths(texts))
        values.set_texts(inline, arrow_arrays.take(texts, inline))
        has_result[types == _INLINE] = True
    formulas = tags.owners(cells, tags.named(b"f"))
    rows, columns = _places(tags, cells, context.row_before)
    is_uncalculated = ~has_result[formulas]
    if context.suspicion and len(formulas):
        results = values.numbers[formulas]
        is_uncalculated |= context.suspicion.placeholders(results, columns[formulas])
    if len(uncalculated := formulas[is_uncalculated]):
        values.set_texts(uncalculated, _choose([UNCALCULATED], np.zeros_like(uncalculated)))
    if context.style_kinds.any():
        styles = tags.counts(tags.attribute(b"s").take(cells))
        values.show_dates(styles, context.style_kinds, context.from_1904)
    return values.grid(rows, columns)


def formula_results(xml: bytearray, context: Context) -> tuple[Floats, Ints]:
    """The number that is stored for each formula (NaN if none is), and its column."""
    tags = Tags(xml)
    cells = tags.named(b"c")
    values = CellValues(len(cells))
    _read_values(tags, cells, _types(tags, cells), values, context)
    formulas = tags.owners(cells, tags.named(b"f"))
    return values.numbers[formulas], _places(tags, cells, context.row_before)[1][formulas]


def _types(tags: Tags, cells: Ints) -> Ints:
    positions = tags.attribute(b"t").take(cells)
    types = np.full(len(cells), _NUMBER, np.int8)
    stated = np.flatnonzero(positions > 0)
    first, second = (tags.at(positions.take(stated), ahead) for ahead in (0, 1))
    types[stated] = np.where(second == _FORMULA_TEXT, second, first)
    return types


def _read_values(
    tags: Tags, cells: Ints, types: Ints, values: CellValues, context: Context
) -> Flags:
    """Read each <v> by its cell's type, and say which cells have one that counts."""
    elements = tags.named(b"v")
    owners = tags.owners(cells, elements)
    starts, ends = tags.contents(elements)
    value_types = types.take(owners)
    counts = (ends > starts) | (value_types == _FORMULA_TEXT)
    kinds = value_types * counts
    for kind in _kinds_among(kinds):
        chosen = np.flatnonzero(kinds == kind)
        where, firsts = owners.take(chosen), starts.take(chosen)
        if kind == _SHARED:
            values.set_texts(where, context.shared_strings(tags.counts(firsts)))
            continue
        written = tags.slices(firsts, ends.take(chosen))
        if kind == _NUMBER:
            values.numbers[where] = numbers = _numbers(written)
            odd = np.flatnonzero(~np.isfinite(numbers))
            values.set_texts(where[odd], unescaped(arrow_arrays.take(written, odd)))
        elif kind == _TRUTH:
            is_true = np.isin(tags.at(firsts), list(b"1tT"))
            values.set_texts(where, _choose(["FALSE", "TRUE"], is_true.astype(np.int32)))
        elif kind == _ISO_DATE:
            values.set_texts(
                where, arrow_arrays.strings([*map(date_cells.iso_text, written.to_pylist())])
            )
        else:
            values.set_texts(where, unescaped(written))
    has_result = np.zeros(len(cells), np.bool_)
    has_result[owners] = counts
    return has_result


def _kinds_among(kinds: Ints) -> Iterator[int]:
    """Apart from 0. There are few, so this is quicker than counting them."""
    while kind := int(kinds.max(initial=0)):
        yield kind
        kinds = kinds * (kinds != kind)


def _numbers(written: pa.Array) -> Floats:
    """NaN for what a careless writer called a number, but is none."""
    try:
        return arrow_arrays.floats(written)
    except pa.ArrowInvalid:
        return np.array([_number(text) for text in written.to_pylist()])


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return np.nan


def _choose(texts: list[str], positions: Ints) -> pa.Array:
    return arrow_arrays.take(arrow_arrays.strings(texts), positions)


def _places(tags: Tags, cells: Ints, row_before: int) -> tuple[Ints, Ints]:
    rows = tags.named(b"row")
    references = tags.attribute(b"r")
    row_numbers = _count_on(np.concatenate([[row_before], tags.counts(references.take(rows))]))[1:]
    cell_rows = tags.owners(rows, cells)
    starts = references.take(cells)
    columns = tags.counts(starts, letters=True)
    if not columns.all():
        is_absolute = (starts > 0) & (tags.at(starts) == ord("$"))
        columns = tags.counts(starts + is_absolute, letters=True)
        starts_row = np.diff(cell_rows, prepend=-1) > 0
        columns = _count_on(np.where(starts_row & (columns == 0), 1, columns))
    return row_numbers.take(cell_rows), columns - 1


def _count_on(stated: Ints) -> Ints:
    """Where no number is stated (0), one more than the one before."""
    places = np.arange(len(stated))
    last_stated = np.maximum.accumulate(np.where(stated > 0, places, 0))
    counted: Ints = stated.take(last_stated) + places - last_stated
    return counted
