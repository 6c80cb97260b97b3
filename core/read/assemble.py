"""Builds Grids: from loose cells, and from bands of rows."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache, partial

import numpy as np
import pyarrow as pa

from core.arrays import Floats, Ints
from core.jobs import checkpoint
from core.read import arrow_arrays, failures, limits
from core.read.grid import Cells, Grid, Hours, Value
from core.read.growing import GrowingArray, GrowingTexts
from core.read.packing import unpacked
from core.read.reader import Bands

Row = tuple[int, dict[int, Value]]  # the row's number, and its values by column

_BAND_CELLS = 30_000


def grid_of_cells(
    rows: Ints, columns: Ints, numbers: Floats, text_ids: Ints, texts: pa.Array
) -> Grid:
    """Each cell has a number (else NaN) or a position in `texts` (else -1), or is blank."""
    filled = (text_ids >= 0) | ~np.isnan(numbers)
    if not filled.all():
        rows, columns = rows[filled], columns[filled]
        numbers, text_ids = numbers[filled], text_ids[filled]
    if not len(rows):
        return Grid(np.empty(0, np.int64))
    if rows.min() < 1 or columns.min() < 0:
        raise failures.damaged()
    limits.check_shape(int(rows.max()), 1)
    limits.check_shape(1, int(columns.max()) + 1)
    row_numbers, row_places = _ranks(rows)
    column_numbers, column_places = _ranks(columns)
    height, width = len(row_numbers), len(column_numbers)
    limits.check_shape(height, width)
    limits.check_spread(height * width, len(rows))
    places = column_places * height + row_places
    number_table = np.full((width, height), np.nan)
    number_table.ravel()[places] = numbers
    id_table = np.full((width, height), -1, np.int32)
    id_table.ravel()[places] = text_ids
    has_numbers = ~np.isnan(number_table).all(axis=1)
    has_texts = id_table.max(axis=1) >= 0
    return Grid(
        row_numbers,
        {
            column: Cells(
                number_table[i].copy() if has_numbers[i] else None,
                pa.chunked_array([arrow_arrays.take(texts, id_table[i])]) if has_texts[i] else None,
            )
            for i, column in enumerate(column_numbers.tolist())
        },
    )


def _ranks(values: Ints) -> tuple[Ints, Ints]:
    """The distinct values in order, and each value's place among them; mostly without a sort."""
    lowest = int(values.min())
    above = np.subtract(values, lowest, dtype=np.intp)
    span = int(above.max()) + 1
    if span > limits.MAX_SPREAD * len(values):
        return np.unique(values, return_inverse=True)
    used = np.zeros(span, np.bool_)
    used[above] = True
    places = above if used.all() else (np.cumsum(used) - 1).take(above)
    return np.flatnonzero(used) + lowest, places


def bands_of_rows(rows: Iterable[Row]) -> Bands:
    """For the formats that are read a cell at a time."""
    batch: list[Row] = []
    cells = 0
    for row in rows:
        batch.append(row)
        cells += len(row[1]) + 1
        if cells >= _BAND_CELLS:
            checkpoint()
            yield partial(_grid_of_rows, batch)
            batch, cells = [], 0
    yield partial(_grid_of_rows, batch)


def _grid_of_rows(rows: list[Row]) -> Grid:
    values = [value for _, cells in rows for value in cells.values()]
    is_text = np.array([isinstance(value, str) and value != "" for value in values], np.bool_)
    columns = [column for _, cells in rows for column in cells]
    grid = grid_of_cells(
        np.array([number for number, cells in rows for _ in cells], np.int64),
        np.array(columns, np.int64),
        np.array([np.nan if isinstance(value, str) else value for value in values], np.float64),
        np.where(is_text, np.cumsum(is_text) - 1, -1),
        arrow_arrays.strings([value for value in values if isinstance(value, str) and value]),
    )
    timed = (column for column, value in zip(columns, values, strict=True) if type(value) is Hours)
    return replace(grid, duration_columns=frozenset(timed))


def stack(bands: Iterable[Grid]) -> Grid:
    """Bands one under another. Those of a text file each count their rows from 1."""
    last = Grid(np.empty(0, np.int32))
    row_numbers = GrowingArray(np.int32, 0)
    numbers: dict[int, GrowingArray] = defaultdict(partial(GrowingArray, np.float64, np.nan))
    widths: dict[int, GrowingArray] = defaultdict(partial(GrowingArray, np.int8, 0))
    texts: dict[int, GrowingTexts] = defaultdict(GrowingTexts)
    cell_counts: list[Ints] = []
    used: set[int] = set()
    timed: set[int] = set()
    height = bottom = filled = 0
    for last in bands:
        if not len(last.row_numbers):
            continue
        own_numbers = last.row_numbers + height if last.separator else last.row_numbers
        if own_numbers[0] <= bottom:
            raise failures.damaged()
        most = min(limits.MAX_ROWS, limits.MAX_CELLS // max(len(last.columns), 1))
        expected = min(int(1.1 * len(own_numbers) / last.share), most)
        row_numbers.put(height, own_numbers, expected)
        for column, cells in last.columns.items():
            if cells.numbers is not None:
                numbers[column].put(height, cells.numbers, expected)
            if cells.widths is not None:
                widths[column].put(height, cells.widths, expected)
            if cells.texts is not None:
                texts[column].put(height, cells.texts, expected)
        if last.cell_counts is not None:
            cell_counts.append(last.cell_counts)
        used.update(last.columns)
        timed.update(last.duration_columns)
        filled += _filled_at_most(last)
        height, bottom = height + len(own_numbers), int(own_numbers[-1])
        limits.check_shape(height, len(used))
        limits.check_spread(height * len(used), filled)
    blanks_of = cache(partial(pa.nulls, min(height, 2**18)))
    columns = {}
    for column in sorted(used):
        checkpoint()
        columns[column] = Cells(
            numbers.pop(column).whole(height) if column in numbers else None,
            texts.pop(column).whole(height, blanks_of) if column in texts else None,
            widths.pop(column).whole(height) if column in widths else None,
        )
    return replace(
        last,
        row_numbers=row_numbers.whole(height),
        columns=columns,
        share=1.0,
        cell_counts=_join_if_uneven(cell_counts),
        duration_columns=frozenset(timed),
    )


def _filled_at_most(band: Grid) -> int:
    """Counted only where the band is wide enough to be thinly spread."""
    if len(band.columns) < 10:
        return len(band.row_numbers) * max(len(band.columns), 1)
    return sum(
        (0 if cells.numbers is None else int(np.count_nonzero(~np.isnan(cells.numbers))))
        + (0 if cells.texts is None else len(cells.texts) - cells.texts.null_count)
        for cells in band.columns.values()
    )


def _join_if_uneven(cell_counts: list[Ints]) -> Ints | None:
    # An even band holds its one count broadcast, which need not be searched.
    distinct = (counts if counts.strides[0] else counts[:1] for counts in cell_counts)
    is_even = all((counts == cell_counts[0][0]).all() for counts in distinct)
    return None if is_even else np.concatenate(cell_counts)


def first_rows(bands: Iterable[Grid], count: int) -> Grid:
    """Takes no more bands than it needs."""

    def cut() -> Iterator[Grid]:
        wanted = count
        for band in bands:
            yield _head(band, wanted)
            wanted -= len(band.row_numbers)
            if wanted <= 0:
                return

    return stack(cut())


def _head(grid: Grid, count: int) -> Grid:
    columns = {}
    for column, cells in grid.columns.items():
        head = unpacked(cells.sliced(slice(count)))
        numbers, texts = head.numbers, head.texts
        if numbers is not None and np.isnan(numbers).all():
            numbers = None
        if texts is not None and texts.null_count == len(texts):
            texts = None
        if numbers is not None or texts is not None:
            columns[column] = Cells(numbers, texts)
    cell_counts = None if grid.cell_counts is None else grid.cell_counts[:count]
    return replace(
        grid, row_numbers=grid.row_numbers[:count], columns=columns, cell_counts=cell_counts
    )
