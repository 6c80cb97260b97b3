"""Cut a table's cells out of its sheet."""

from collections.abc import Iterable, Mapping

import numpy as np

from core.arrays import Flags, Ints
from core.read.grid import Cells, Grid
from core.reading.reading import Extent
from core.records import record
from core.table import Content, cut, filled_cells

_NO_CELLS = Cells(None, None)


@record(eq=False)
class Body:
    row_numbers: Ints
    contents: Mapping[int, Content]  # by the column's index in the sheet
    cell_counts: Ints | None = None  # as in the Grid


def cut_out(grid: Grid, extent: Extent) -> Body:
    start, stop = grid.position_of(extent.first_row), grid.position_of(extent.last_row + 1)
    rows: Ints | slice = slice(start, stop)
    if not (filled := filled_rows(grid, extent.columns, slice(start, stop))).all():
        rows = np.flatnonzero(filled) + start
    numbers = grid.row_numbers[rows]
    contents = {
        index: Content(cut(grid.columns.get(index, _NO_CELLS), rows), len(numbers))
        for index in extent.columns
    }
    return Body(numbers, contents, None if grid.cell_counts is None else grid.cell_counts[rows])


def filled_rows(grid: Grid, columns: Iterable[int], rows: slice) -> Flags:
    """Which of these rows of the grid have anything in these columns."""
    filled = np.zeros(len(grid.row_numbers[rows]), bool)
    for cells in (grid.columns.get(index, _NO_CELLS) for index in columns):
        filled |= filled_cells(cells.sliced(rows), len(filled))
        if filled.all():
            break
    return filled
