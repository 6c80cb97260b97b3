"""A selection, how its sheet is read so far, and the means to try reading it otherwise."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from core.arrays import Ints
from core.notices import Reason
from core.outcome import Outcome, Sheet
from core.pointing.carrying import Run as Run
from core.pointing.carrying import carried_over
from core.pointing.selection import Selection
from core.problems import Problem
from core.read.grid import Grid
from core.read.structure import Block
from core.reading import found_again
from core.records import record
from core.setup import Input, Setup
from core.table import Column


class CannotPoint(Problem):
    """The selected cells cannot be what the user says. Nothing has been changed."""


def with_columns(input: Input, columns: Iterable[Column], **choices: Any) -> Input:
    for column in columns:
        before = input.column(column.name, column.letter)  # it may go by the letter
        others = tuple(each for each in input.columns if each != before)
        own = replace(before, name=column.name, by_heading=True)
        input = replace(input, columns=(*others, own)).with_column(column.name, **choices)
    return input


@record(eq=False)
class Gesture:
    outcome: Outcome
    selection: Selection
    run: Run

    @property
    def setup(self) -> Setup:
        return self.outcome.setup

    @property
    def sheet(self) -> Sheet:
        return self.outcome.sheets[self.selection.input]

    @property
    def grid(self) -> Grid:
        assert self.sheet.grid is not None
        return self.sheet.grid

    @cached_property
    def input(self) -> Input:
        """With the row numbers of this file, and tied to this sheet, since they fit no other.

        Forecasts that are borrowed from other sheets would be lost by that, so then it is not.
        """
        input = found_again(self.grid, self.setup.input(self.selection.input))
        return input if self.outcome.borrowing else replace(input, sheet=self.sheet_name)

    @property
    def sheet_name(self) -> str | None:
        """None where the file has no other."""
        return self.sheet.name if len(self.sheet.others) > 1 else None

    @property
    def heading_rows(self) -> tuple[int, ...]:
        return self.sheet.reading.heading_rows.value if self.sheet.reading else ()

    @cached_property
    def own_rows(self) -> Ints:
        """The numbers of the table's rows, without those that are taken for another table's."""
        if (table := self.sheet.table) is None:
            return np.empty(0, np.intp)
        return table.row_numbers[np.flatnonzero(table.reasons != int(Reason.ANOTHER_TABLE))]

    @cached_property
    def table_block(self) -> Block | None:
        """Down to its last row of data, and without its headings."""
        table, reading = self.sheet.table, self.sheet.reading
        if table is None or reading is None or not len(self.own_rows):
            return None
        beyond = np.isin(table.reasons, (Reason.ANOTHER_TABLE, Reason.NOT_DATA))
        last = self.own_rows[-1] if beyond.all() else table.row_numbers[~beyond][-1]
        columns = reading.extent.value.columns
        return Block(int(self.own_rows[0]), columns[0], int(last), columns[-1])

    def table_columns(self, indexes: Iterable[int] | None = None) -> list[Column]:
        """The table's columns at these places in the sheet, or else the selected ones."""
        wanted = set(
            self.selection.columns_among(self.grid.columns) if indexes is None else indexes
        )
        table = self.sheet.table
        return [each for each in table.columns if each.index in wanted] if table else []

    def with_input(self, input: Input) -> Setup:
        return self.setup.with_input(self.selection.input, input)

    def after(self, setup: Setup) -> "Gesture":
        return self if setup == self.setup else replace(self, outcome=self.run(setup))

    def carrying_over(self, setup: Setup) -> "Gesture":
        """For a change that can rename columns."""
        return self.after(carried_over(self.outcome, setup, self.run))

    def reread(self, **choices: Any) -> "Gesture":
        """With these choices of the Input changed."""
        return self.carrying_over(self.with_input(replace(self.input, **choices)))

    def reread_columns(self, columns: Iterable[Column], **choices: Any) -> "Gesture":
        input = with_columns(self.input, columns, **choices)
        return self if input == self.input else self.reread(columns=input.columns)
