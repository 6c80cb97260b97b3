"""Which columns and rows below the headings belong to the table."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Flags, Ints
from core.formatting import listed
from core.notices import Notice
from core.read.grid import Cells, Grid, column_letter
from core.tidy.column import filled_cells
from core.tidy.header import Header
from core.tidy.number_grammar import is_number
from core.vocabulary import Role, role_of

_LONGEST_LABEL = 30
_MOST_NOTES = 50


@dataclass(frozen=True, eq=False)
class Extent:
    indexes: list[int]
    rows: Ints | slice  # positions in the grid
    notices: tuple[Notice, ...]


def find_extent(grid: Grid, header: Header) -> Extent:
    start, size = header.body_start, len(grid.row_numbers)
    filled = {index: filled_cells(cells, size)[start:] for index, cells in grid.columns.items()}
    present = [index for index in filled if index in header.headings or filled[index].any()]
    if not present:
        return Extent([], slice(0, 0), ())

    indexes, notices = _without_side_tables(present, filled, header)
    per_row = np.zeros(size - start, np.int16)
    for index in indexes:
        per_row += filled[index]
    rows = np.flatnonzero(per_row) + start
    notes = _notes_below(grid, indexes, rows, per_row[rows[-_MOST_NOTES:] - start])
    if notes:
        numbers = [str(number) for number in grid.row_numbers[rows[-notes:]]]
        text = f"Notes below the table ({'rows' if notes > 1 else 'row'} {listed(numbers)})"
        notices.append(Notice("notes", f"{text} were not read as data."))
        rows = rows[:-notes]
    unbroken = len(rows) and rows[-1] - rows[0] + 1 == len(rows)
    return Extent(indexes, slice(rows[0], rows[-1] + 1) if unbroken else rows, tuple(notices))


def _without_side_tables(
    present: list[int], filled: dict[int, Flags], header: Header
) -> tuple[list[int], list[Notice]]:
    """Empty columns cut the sheet into blocks. A block stays if it runs along the main one."""
    blocks: list[list[int]] = []
    for index in present:
        if blocks and index == blocks[-1][-1] + 1:
            blocks[-1].append(index)
        else:
            blocks.append([index])
    if len(blocks) == 1:
        return present, []

    def headings(block: list[int]) -> set[str]:
        return {" ".join(header.headings[index]) for index in block if index in header.headings}

    def roles(block: list[int]) -> set[Role | None]:
        return set(map(role_of, headings(block))) & {Role.ACTUAL, Role.FORECAST}

    rows = [np.logical_or.reduce([filled[index] for index in block]) for block in blocks]
    weights = [
        int(each.sum()) * (1 + len(roles(block))) * (2 if headings(block) else 1)
        for block, each in zip(blocks, rows, strict=True)
    ]
    main = weights.index(max(weights))
    kept, dropped = [], []
    for block, its_rows in zip(blocks, rows, strict=True):
        shared = int((its_rows & rows[main]).sum())
        runs_along = 2 * shared > rows[main].sum() and 2 * shared > its_rows.sum()
        headed = bool(headings(block)) or not header.headings or block[0] < blocks[main][0]
        repeats = bool(roles(block)) and len(headings(block) & headings(blocks[main])) > 1
        adds_role = bool(roles(block) - roles(blocks[main]))
        if block is blocks[main] or adds_role or (runs_along and headed and not repeats):
            kept += block
        else:
            dropped.append("–".join(dict.fromkeys(map(column_letter, (block[0], block[-1])))))
    text = f"Cells beside the table (in {listed(dropped)}) were not read as data."
    return kept, [Notice("side-table", text)] if dropped else []


def _notes_below(grid: Grid, indexes: list[int], rows: Ints, last_counts: Ints) -> int:
    """How many of the last rows are a lone text that is set apart, or reads like a remark."""
    notes = 0
    for back, cells_in_row in enumerate(last_counts[::-1], start=1):
        if cells_in_row > 1 or len(indexes) < 2 or back == len(rows):
            break
        row = int(rows[-back])
        text = next(filter(None, (_text_at(grid.columns[index], row) for index in indexes)), "")
        if not text or is_number(text):
            break
        set_apart = grid.row_numbers[row] > grid.row_numbers[rows[-back - 1]] + 1
        if set_apart or len(text) > _LONGEST_LABEL or ": " in text or text[0] in "*#(©":
            notes = back
    return notes


def _text_at(cells: Cells, row: int) -> str | None:
    return None if cells.texts is None else str(cells.texts[row].as_py() or "")
