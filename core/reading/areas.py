"""Keep a table that was pointed out in a form that finds it again once it has grown or moved."""

from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.arrays import Ints
from core.read.grid import Grid
from core.reading.body import filled_rows
from core.setup import Area, Growth, Input, Landmark

_TOP_ROWS = 3  # show how wide a table is, where other things may lie beside it further down


def area_pointed_at(grid: Grid, top: int, left: int, bottom: int, right: int) -> Area:
    numbers = _filled_from(grid, top, left, right)
    ends = _block_ends(numbers)
    inside = int(np.searchsorted(numbers, bottom, side="right"))
    last_block = int(np.searchsorted(ends, inside))
    growth = Growth(
        blocks=last_block + 1 if inside < len(numbers) else None,
        spare_rows=int(ends[last_block]) - inside,
        spare_columns=_reach_to_the_right(grid, top, right) - right,
    )
    return Area(top, left, bottom, right, growth)


def resolved(grid: Grid, area: Area) -> Area:
    """The cells that it stands for in this sheet."""
    last_column = max(grid.columns, default=area.left)
    right = last_column if area.right is None else area.right
    if (growth := area.growth) is None:
        bottom = int(grid.row_numbers.max(initial=0)) if area.bottom is None else area.bottom
        return Area(area.top, area.left, bottom, right)
    right = max(right, _reach_to_the_right(grid, area.top, right) - growth.spare_columns)
    numbers = _filled_from(grid, area.top, area.left, right)
    ends = _block_ends(numbers)
    end = int(ends[: growth.blocks][-1]) - growth.spare_rows
    return Area(area.top, area.left, int(numbers[end - 1]) if end > 0 else area.top - 1, right)


def window(grid: Grid, area: Area) -> Grid:
    """The sheet as if it had only the area's columns, and ended where the area does."""
    area = resolved(grid, area)
    assert area.bottom is not None and area.right is not None
    rows = slice(int(np.searchsorted(grid.row_numbers, area.bottom, side="right")))
    columns = {
        index: cells.sliced(rows)
        for index, cells in grid.columns.items()
        if area.left <= index <= area.right
    }
    return replace(grid, row_numbers=grid.row_numbers[rows], columns=columns, cell_counts=None)


def landmark_at(grid: Grid, row: int, left: int = 0) -> Landmark | None:
    """The row's first text that has no digits, since a date or a figure would change."""
    place = int(np.searchsorted(grid.row_numbers, row))
    if place == len(grid.row_numbers) or grid.row_numbers[place] != row:
        return None
    for index, cells in grid.columns.items():
        text = cells.texts[place].as_py() if cells.texts and index >= left else None
        if text and not any(map(str.isdigit, text)):
            nth = int(np.searchsorted(_rows_saying(grid, index, text), row))
            return Landmark(row, index, text, nth)
    return None


def found_again(grid: Grid, input: Input) -> Input:
    """With its row numbers moved by as much as its landmark has moved."""
    if (landmark := input.landmark) is None:
        return input
    shifts = _rows_saying(grid, landmark.column, landmark.text) - landmark.row
    if landmark.nth is not None and 0 <= landmark.nth < len(shifts):
        shift = int(shifts[landmark.nth])
    else:
        shift = int(shifts[np.abs(shifts).argmin()]) if len(shifts) else 0
    if not shift:
        return input
    area = input.area
    return replace(
        input,
        area=area
        and replace(area, top=max(area.top + shift, 1), bottom=area.bottom and area.bottom + shift),
        header_rows=input.header_rows and tuple(row + shift for row in input.header_rows),
        landmark=replace(landmark, row=landmark.row + shift),
    )


def _rows_saying(grid: Grid, column: int, text: str) -> Ints:
    if column not in grid.columns or (texts := grid.columns[column].texts) is None:
        return grid.row_numbers[:0]
    found = pc.fill_null(pc.equal(texts.cast(pa.string()), text), False)
    return grid.row_numbers[np.flatnonzero(found)]


def _filled_from(grid: Grid, top: int, left: int, right: int) -> Ints:
    rows = slice(int(np.searchsorted(grid.row_numbers, top)), None)
    columns = [index for index in grid.columns if left <= index <= right]
    return grid.row_numbers[rows][filled_rows(grid, columns, rows)]


def _block_ends(numbers: Ints) -> Ints:
    """For each run of rows between blank ones, how many rows there are up to its end."""
    return np.append(np.flatnonzero(np.diff(numbers) > 1) + 1, len(numbers))


def _reach_to_the_right(grid: Grid, top: int, right: int) -> int:
    start = int(np.searchsorted(grid.row_numbers, top))
    while filled_rows(grid, [right + 1], slice(start, start + _TOP_ROWS)).any():
        right += 1
    return right
