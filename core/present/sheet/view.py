"""One input's sheet as a spreadsheet program shows it. Cells are fetched as they come into view."""

from collections.abc import Sequence
from functools import cached_property, partial

import numpy as np

from core import formatting
from core.arrays import Ints
from core.outcome import Outcome
from core.pointing import Selection, cell_at, is_figure, last_cell, same_sheet, selected_rows
from core.present.choices.catalogue import Setting
from core.present.listing import Field
from core.present.sheet.candidates import Candidate
from core.present.sheet.explanations import Explanation, column_tag, explain
from core.present.sheet.parts import UNREAD, Part, Placing, TableParts
from core.read.grid import Grid
from core.read.letters import column_letter
from core.read.structure import Block, Cell
from core.records import record

_NO_CELLS = Grid(np.empty(0, np.intp))
_DIGITS = 10  # as in a spreadsheet's General format
_ROWS_MEASURED, _COLUMNS_MEASURED = 60, 300
_LONGEST_SHOWN = 300


@record(eq=False)
class SheetView:
    input: int
    inputs: tuple[str, ...]  # the title of each
    grid: Grid
    tables: tuple[TableParts, ...]  # of this input first, then of others on the same sheet
    settings: tuple[Setting, ...]
    candidates: tuple[Candidate, ...]
    longest: dict[int, list[str]]  # by column: texts that it should be wide enough for

    @cached_property
    def last(self) -> Cell:
        return last_cell(self.grid)

    @property
    def merged(self) -> Sequence[Block]:
        return self.grid.structure.merged

    @property
    def legend(self) -> list[Part]:
        used = {Part.UNREAD}.union(*(each.parts_in_use for each in self.tables))
        return [part for part in Part if part in used]

    def text(self, row: int, column: int) -> tuple[str, bool]:
        """And whether it is a number, which stands on the right."""
        return _shown(self.grid, row, column)

    def placing(self, row: int, column: int) -> Placing:
        placings = (each.at(row, column) for each in self.tables)
        return next((each for each in placings if each is not UNREAD), UNREAD)

    def column_tag(self, column: int) -> tuple[str, Part]:
        for table in self.tables:
            if tag := column_tag(table, column):
                return tag, table.column_parts[column]
        return "", Part.UNREAD

    def is_hidden(self, row: int) -> bool:
        """In the user's spreadsheet program."""
        hidden = self.grid.hidden_rows
        place = int(hidden.searchsorted(row))
        return place < len(hidden) and hidden[place] == row

    def explain(self, row: int, column: int) -> Explanation:
        if not self.tables:
            return Explanation(Part.UNREAD, "Not read", "No table was found on this sheet.")
        own = (each for each in self.tables if each.at(row, column) is not UNREAD)
        found = explain(next(own, self.tables[0]), row, column)
        if not self.is_hidden(row):
            return found
        return Explanation(found.part, found.title, f"{found.text} The workbook hides this row.")

    def column_state(self, column: int) -> set[str]:
        """The keys of the meanings that hold for it: its type, and what becomes of its blanks."""
        readings = (how for each in self.tables for how in each.reading.columns)
        how = next((each for each in readings if each.index == column), None)
        if how is None:
            return set()
        return {how.kind.value.value, "fill_down" if how.fill_down.value else "keep_blanks"}

    def to_copy(self, selection: Selection) -> tuple[list[Field], Ints]:
        """Under their columns' letters."""
        fields = [
            Field(
                column_letter(column),
                partial(_value, self.grid, column),
                lambda: np.empty(0),
                formatting.in_full,
            )
            for column in selection.columns_among(self.grid.columns)
        ]
        return fields, selected_rows(self.grid, selection)


def sheet_view(
    outcome: Outcome, input: int, settings: tuple[Setting, ...], candidates: Sequence[Candidate]
) -> SheetView:
    own = outcome.sheets[input]
    alike = [at for at, each in enumerate(outcome.sheets) if at != input and same_sheet(each, own)]
    tables = tuple(
        TableParts(outcome, place, sheet.reading, sheet.table)
        for place in (input, *alike)
        if (sheet := outcome.sheets[place]).reading is not None and sheet.table is not None
    )
    tables += tuple(
        TableParts(outcome, input, *each.as_read, each.title)
        for each in (own.stack.blocks if own.stack and own.whole else ())
        if each.as_read
    )
    grid = own.grid or _NO_CELLS
    marked = tuple(each for each in candidates if each.input in (input, *alike))
    return SheetView(input, _titles(outcome), grid, tables, settings, marked, _longest(grid))


def _titles(outcome: Outcome) -> tuple[str, ...]:
    first = outcome.sheet
    return tuple(
        f"{'Forecasts' if place else 'Actuals'}: "
        + (each.name if each.source == first.source and each.name else each.title)
        for place, each in enumerate(outcome.sheets)
    )


def _value(grid: Grid, column: int, row: int) -> float | str | None:
    return cell_at(grid, row, column)


def _shown(grid: Grid, row: int, column: int) -> tuple[str, bool]:
    value = cell_at(grid, row, column)
    if value is None:
        return "", False
    if isinstance(value, str):
        text = " ".join(value[:_LONGEST_SHOWN].split())
        return text, is_figure(text)
    rounded = value if value.is_integer() else float(f"{value:.{_DIGITS}g}")
    return formatting.in_full(rounded) if abs(value) < 1e15 else formatting.number(value), True


def _longest(grid: Grid) -> dict[int, list[str]]:
    """Words that can run on over a blank neighbour, as a title does, need no room of their own."""
    numbers = grid.row_numbers
    rows = np.union1d(numbers[:_ROWS_MEASURED], numbers[:: max(len(numbers) // 10, 1)]).tolist()
    columns = list(grid.columns)[:_COLUMNS_MEASURED]
    rows = rows[: max(4, 3_000 // max(len(columns), 1))]
    longest = {}
    for column in columns:
        cells = ((row, *_shown(grid, row, column)) for row in rows)
        texts = [
            text
            for row, text, is_number in cells
            if is_number or len(text) < 20 or cell_at(grid, row, column + 1) is not None
        ]
        longest[column] = sorted(texts, key=len)[-2:]
    return longest
