"""Columns that a workbook formats as elapsed time, such as [h]:mm.

They are numbers of hours, whatever the format shows, so that any two can be compared.
"""

from dataclasses import replace

import numpy as np
import pyarrow as pa

from core.arrays import Floats
from core.read import arrow_arrays
from core.read.date_cells import clock_texts
from core.read.grid import Cells, Grid
from core.regexes import regex

_SAMPLE_ROWS = 1_000
_CLOCK = regex(r"(\d\d):(\d\d):(\d\d)")


def settled(grid: Grid) -> Grid:
    """Each such column wholly as hours or, where they only mark out the rows, as clock texts."""
    if not grid.duration_columns:
        return grid
    numbers = {
        index: cells.numbers[:_SAMPLE_ROWS]
        for index, cells in grid.columns.items()
        if cells.numbers is not None
    }
    timed = {index: numbers[index] for index in grid.duration_columns if index in numbers}
    are_times = len(numbers) > len(timed) and _are_a_time_axis(list(timed.values()))
    convert = _as_clock_texts if are_times else _as_hours
    return replace(
        grid,
        columns={**grid.columns, **{index: convert(grid.columns[index]) for index in timed}},
        duration_columns=frozenset(() if are_times else timed),
    )


def _are_a_time_axis(columns: list[Floats]) -> bool:
    """Each mostly goes up in equal steps, or the only one always goes up."""
    steps = [np.diff(np.rint(hours[~np.isnan(hours)] * 3_600)) for hours in columns]
    if len(steps) == 1 and len(steps[0]) > 2 and (steps[0] > 0).all():
        return True
    return all(_are_mostly_equal(each[each != 0]) for each in steps)


def _are_mostly_equal(steps: Floats) -> bool:
    _, counts = np.unique(steps[steps > 0], return_counts=True)
    return bool(counts.max(initial=0) > max(len(steps) / 2, 1))


def _as_hours(cells: Cells) -> Cells:
    """Cells that are formatted as times of day are lengths of time too, in such a column."""
    if cells.texts is None or cells.numbers is None:
        return cells
    hours, texts = cells.numbers.copy(), cells.texts.combine_chunks()
    kept = np.arange(len(texts))
    for row, text in enumerate(texts.to_pylist()):
        if text and (clock := _CLOCK.fullmatch(text)):
            hours[row] = (int(clock[1]) * 3_600 + int(clock[2]) * 60 + int(clock[3])) / 3_600
            kept[row] = -1
    texts = arrow_arrays.take(texts, kept)
    return Cells(hours, pa.chunked_array([texts]) if texts.null_count < len(texts) else None)


def _as_clock_texts(cells: Cells) -> Cells:
    from pyarrow import compute

    assert cells.numbers is not None
    filled = ~np.isnan(cells.numbers)
    clocks = clock_texts(np.rint(cells.numbers[filled] * 3_600).astype(np.int64))
    texts = pa.chunked_array([arrow_arrays.take(clocks, np.where(filled, filled.cumsum() - 1, -1))])
    return Cells(None, texts if cells.texts is None else compute.coalesce(cells.texts, texts))
