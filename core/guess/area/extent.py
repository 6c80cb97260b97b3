"""Which columns and rows below the headings belong to the table."""

import numpy as np

from core.arrays import Flags, Ints
from core.decision import Decision
from core.formatting import listed
from core.guess.area.heading_rows import Header
from core.guess.vocabulary import Role, role_of
from core.parse import is_number
from core.read.grid import Cells, Grid
from core.read.letters import column_letter
from core.reading import Aside, Extent, filled_rows
from core.records import record
from core.setup import Area

_LONGEST_LABEL = 30
_MOST_NOTES = 50


def whole_extent(grid: Grid, header: Header | None, start: int) -> Extent:
    """From this position down: every column that has a heading or a cell."""
    headings, below = {} if header is None else header.headings, slice(start, None)
    columns = tuple(
        index
        for index in grid.columns
        if index in headings or filled_rows(grid, [index], below).any()
    )
    filled = filled_rows(grid, columns, below)
    if not filled.any():
        return Extent(1, 0, ())
    first, last = start + filled.argmax(), start + len(filled) - 1 - filled[::-1].argmax()
    return Extent(int(grid.row_numbers[first]), int(grid.row_numbers[last]), columns)


def find_extent(grid: Grid, header: Header) -> tuple[Decision[Extent], tuple[Aside, ...]]:
    """All that is below the headings, apart from side tables and closing notes."""
    start = header.body_start
    whole = whole_extent(grid, header, start)
    if not whole.columns:
        return Decision(whole), ()
    indexes, asides = _without_side_tables(grid, whole, header)
    rows = _last_filled(filled_rows(grid, indexes, slice(start, None))) + start
    if not len(rows):
        return Decision(Extent(1, 0, ())), ()
    if notes := _notes_below(grid, indexes, rows):
        numbers = grid.row_numbers[rows[-notes:]].tolist()
        named = f"{'rows' if notes > 1 else 'row'} {listed(list(map(str, numbers)))}"
        text = f"Notes below the table ({named}) were not read as data."
        asides.append(Aside(Area(numbers[0], indexes[0], numbers[-1], indexes[-1]), "notes", text))
    extent = Extent(whole.first_row, int(grid.row_numbers[rows[-notes - 1]]), tuple(indexes))
    runners_up = () if extent == whole else (whole,)
    return Decision(extent, "These cells lie under the headings.", runners_up), tuple(asides)


def _last_filled(filled: Flags) -> Ints:
    start = len(filled) - _MOST_NOTES
    if start > 0 and filled[start:].all():
        return np.arange(start, len(filled))
    return np.flatnonzero(filled)[-_MOST_NOTES:]


@record(eq=False)
class _Block:
    """Neighbouring columns, between empty ones."""

    indexes: list[int]
    headings: set[str]
    rows: Flags  # those in which it has anything

    @property
    def roles(self) -> set[Role | None]:
        return set(map(role_of, self.headings)) & {Role.ACTUAL, Role.FORECAST}

    @property
    def weight(self) -> int:
        return int(self.rows.sum()) * (1 + len(self.roles)) * (2 if self.headings else 1)

    @property
    def letters(self) -> str:
        first, last = column_letter(self.indexes[0]), column_letter(self.indexes[-1])
        return first if first == last else f"{first}–{last}"

    def belongs_with(self, main: "_Block") -> bool:
        """It has what the main block lacks, or runs along it without being a second table."""
        if self is main or self.roles - main.roles:
            return True
        shared = int((self.rows & main.rows).sum())
        runs_along = 2 * shared > max(main.rows.sum(), self.rows.sum())
        are_remarks = main.headings and not self.headings and self.indexes > main.indexes
        repeats = self.roles and len(self.headings & main.headings) > 1
        return bool(runs_along and not are_remarks and not repeats)


def _without_side_tables(
    grid: Grid, whole: Extent, header: Header
) -> tuple[list[int], list[Aside]]:
    runs = np.split(np.array(whole.columns), np.flatnonzero(np.diff(whole.columns) > 1) + 1)
    if len(runs) == 1:
        return list(whole.columns), []
    blocks = [_block(grid, run.tolist(), header) for run in runs]
    main = max(blocks, key=lambda block: block.weight)
    belongs = {block: block.belongs_with(main) for block in blocks}
    dropped = [block for block in blocks if not belongs[block]]
    letters = listed([block.letters for block in dropped])
    text = f"Cells beside the table (in {letters}) were not read as data."
    asides = [
        Aside(Area(1, block.indexes[0], whole.last_row, block.indexes[-1]), "side-table", text)
        for block in dropped
    ]
    return [index for block in blocks if belongs[block] for index in block.indexes], asides


def _block(grid: Grid, indexes: list[int], header: Header) -> _Block:
    headings = {" ".join(header.headings[index]) for index in indexes if index in header.headings}
    return _Block(indexes, headings, filled_rows(grid, indexes, slice(header.body_start, None)))


def _notes_below(grid: Grid, indexes: list[int], rows: Ints) -> int:
    """How many of these last rows are a lone text that is set apart, or reads like a remark."""
    tail = slice(int(rows[0]), int(rows[-1]) + 1)
    counts = np.sum([filled_rows(grid, [index], tail) for index in indexes], axis=0)
    notes = 0
    for back, cells_in_row in enumerate(counts[rows - rows[0]][::-1], start=1):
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
