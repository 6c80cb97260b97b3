"""Find one's way about a sheet's raw cells, by row number and column."""

from collections.abc import Iterable

import numpy as np

from core.arrays import Ints
from core.parse import is_number, is_placeholder
from core.pointing.selection import Selection
from core.read.grid import Grid, Value, is_error
from core.read.structure import Block, Cell
from core.reading import filled_rows
from core.table import value_at

_ROWS_SEARCHED = 2_000
_COLUMNS_SEARCHED = 60


def cell_at(grid: Grid, row: int, column: int) -> Value | None:
    place = int(grid.row_numbers.searchsorted(grid.row_numbers.dtype.type(row)))
    cells = grid.columns.get(column)
    if cells is None or place == len(grid.row_numbers) or grid.row_numbers[place] != row:
        return None
    return value_at(cells, place)


def is_figure(value: Value | None) -> bool:
    return is_number(value) if isinstance(value, str) else value is not None


def last_cell(grid: Grid) -> Cell:
    bottom = int(grid.row_numbers[-1]) if len(grid.row_numbers) else 1
    return Cell(bottom, max(grid.columns, default=0))


def rows_filled_in(grid: Grid, columns: Iterable[int], among: slice = slice(None)) -> Ints:
    return grid.row_numbers[among][np.flatnonzero(filled_rows(grid, columns, among))]


def selected_rows(grid: Grid, selection: Selection, among: slice = slice(None)) -> Ints:
    """Those that have anything in the selected columns."""
    rows = rows_filled_in(grid, selection.columns_among(grid.columns), among)
    return rows[np.flatnonzero(selection.covers_rows(rows))]


def _first_selected_rows(grid: Grid, selection: Selection, below: int) -> Ints:
    start = grid.position_of(max([below + 1, *sorted(each.top for each in selection.blocks)[:1]]))
    rows = selected_rows(grid, selection, slice(start, start + _ROWS_SEARCHED))
    if len(rows) < _ROWS_SEARCHED:  # there are gaps, or the selection ends
        rows = selected_rows(grid, selection, slice(start, None))
    return rows[:_ROWS_SEARCHED]


def first_figure(grid: Grid, selection: Selection, below: int = 0) -> Cell | None:
    columns = selection.columns_among(grid.columns)[:_COLUMNS_SEARCHED]
    for row in _first_selected_rows(grid, selection, below).tolist():
        for column in selection.in_row(row).columns_among(columns):
            if is_figure(cell_at(grid, row, column)):
                return Cell(row, column)
    return None


def text_above(grid: Grid, cell: Cell) -> int | None:
    """The nearest row above that has words in this column, as its heading would."""
    texts = grid.columns[cell.column].texts
    if texts is None:
        return None
    above = grid.row_numbers[np.flatnonzero(texts.is_valid())]
    above = above[above < cell.row]
    # In a text file every figure is a text too, so the search also starts from the top.
    for row in np.union1d(above[:_ROWS_SEARCHED], above[-_ROWS_SEARCHED:])[::-1].tolist():
        text = str(cell_at(grid, row, cell.column))
        if not (is_number(text) or is_placeholder(text) or is_error(text)):
            return int(row)
    return None


def end_of_run(grid: Grid, start: Cell, down: int, right: int) -> Cell:
    """Where Ctrl and an arrow key lead in Excel, but never past the last cell in use."""
    last = last_cell(grid)
    if down:
        filled = rows_filled_in(grid, [start.column])
        return start._replace(row=_jump(filled, start.row, down, 1 if down < 0 else last.row))
    columns = [each for each in grid.columns if cell_at(grid, start.row, each) is not None]
    edge = 0 if right < 0 else last.column
    return start._replace(column=_jump(np.array(columns, np.intp), start.column, right, edge))


def _jump(filled: Ints, start: int, step: int, edge: int) -> int:
    ahead = filled[filled > start] if step > 0 else filled[filled < start][::-1]
    if not len(ahead):
        return max(start, edge) if step > 0 else edge
    if ahead[0] != start + step or start not in filled:
        return int(ahead[0])
    gaps = np.flatnonzero(np.diff(ahead) != step)
    return int(ahead[gaps[0] if len(gaps) else -1])


def region_around(grid: Grid, block: Block) -> Block:
    """The cells that hang together with these, out to blank rows and columns, as in Excel."""
    while (wider := _taller(grid, _wider(grid, block))) != block:
        block = wider
    return block


def _wider(grid: Grid, block: Block) -> Block:
    rows = slice(*np.searchsorted(grid.row_numbers, [block.top, block.bottom + 1]))
    left, right = block.left, block.right
    while filled_rows(grid, [left - 1], rows).any():
        left -= 1
    while filled_rows(grid, [right + 1], rows).any():
        right += 1
    return block._replace(left=left, right=right)


def _taller(grid: Grid, block: Block) -> Block:
    filled = rows_filled_in(grid, range(block.left, block.right + 1))
    above, below = filled[filled < block.top][::-1], filled[filled > block.bottom]
    up = np.count_nonzero(above == block.top - 1 - np.arange(len(above)))
    down = np.count_nonzero(below == block.bottom + 1 + np.arange(len(below)))
    return block._replace(top=block.top - int(up), bottom=block.bottom + int(down))
