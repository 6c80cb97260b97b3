"""The cell that each value of a reshaped or matched column came from."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from core.arrays import Ints, freeze
from core.read.letters import column_letter
from core.records import record


@record(eq=False)
class Addresses:
    rows: Ints  # 0 where there was no cell
    columns: Ints
    tables: Ints | None = None  # in a stack: the place of each cell's table


@record(eq=False)
class Origin:
    """No score needs the addresses, so they are worked out only when something shows them."""

    find: Callable[[], Addresses]
    titles: tuple[str, ...] = ()  # of a stack's tables
    shown: int = 0  # the one whose sheet can be seen
    share_a_sheet: bool = False

    @classmethod
    def in_column(cls, index: int, row_numbers: Ints) -> "Origin":
        size = len(row_numbers)
        return cls(lambda: Addresses(row_numbers, np.broadcast_to(np.int16(index), size)))

    @classmethod
    def nowhere(cls, size: int) -> "Origin":
        return cls.in_column(0, np.broadcast_to(np.int32(0), size))

    @classmethod
    def stacked(
        cls, parts: Sequence["Origin"], titles: tuple[str, ...], shown: int, share_a_sheet: bool
    ) -> "Origin":
        """The rows of one table after those of another."""

        def find() -> Addresses:
            own = [each.find() for each in parts]
            return Addresses(
                np.concatenate([each.rows for each in own]),
                np.concatenate([each.columns for each in own]),
                np.arange(len(own), dtype=np.int16).repeat([len(each.rows) for each in own]),
            )

        return cls(find, titles, shown, share_a_sheet)

    @classmethod
    def row_by_row(cls, columns: Sequence["Origin"]) -> "Origin":
        """The first row's cells, then the second's, and so on."""

        def find() -> Addresses:
            own = [each.find() for each in columns]
            none = np.zeros(len(own[0].rows), np.int16)
            tables = [none if each.tables is None else each.tables for each in own]
            return Addresses(
                np.column_stack([each.rows for each in own]).ravel(),
                np.column_stack([each.columns for each in own]).ravel(),
                np.column_stack(tables).ravel() if model.titles else None,
            )

        model = next((each for each in columns if each.titles), columns[0])
        return replace(model, find=find)

    def take(self, rows: Ints) -> "Origin":
        """-1 gives no cell."""
        freeze(rows)
        find_all = self.find

        def find() -> Addresses:
            own = find_all()
            tables = None if own.tables is None else own.tables[rows]
            return Addresses(np.where(rows < 0, 0, own.rows[rows]), own.columns[rows], tables)

        return replace(self, find=find)

    @cached_property
    def _addresses(self) -> Addresses:
        return self.find()

    @property
    def rows(self) -> Ints:
        return self._addresses.rows

    @property
    def columns(self) -> Ints:
        return self._addresses.columns

    @property
    def tables(self) -> Ints | None:
        return self._addresses.tables

    @property
    def rows_shown(self) -> Ints:
        """With 0 also for the cells of a stack's other tables."""
        return self.rows_in(None)

    def rows_in(self, title: str | None) -> Ints:
        """With 0 for the cells of any other table. None is the one that is shown."""
        if self.tables is None:
            return self.rows
        place = self.shown if title is None else self.titles.index(title)
        return np.where(self.tables == place, self.rows, 0)

    def address(self, row: int) -> str:
        if not self.rows[row]:
            return ""
        cell = f"{column_letter(int(self.columns[row]))}{self.rows[row]}"
        return f"{self.title(row)}!{cell}" if self.titles and not self.share_a_sheet else cell

    def title(self, row: int) -> str:
        """Of the table that the row's cell is in, where there are several."""
        return "" if self.tables is None else self.titles[self.tables[row]]
