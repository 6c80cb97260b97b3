"""A stack, and how the rows of its tables overlap: the evidence for what their names mean."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from core.arrays import Flags, Floats, Ints, index_of
from core.decision import Decision
from core.formatting import count
from core.guess.roles.time import guess_time
from core.guess.stack.names import Names
from core.guess.vocabulary import Role
from core.records import record
from core.reshape import Ahead, Naming
from core.setup import Input, NamesAre
from core.table import (
    Column,
    Grouping,
    Periods,
    Table,
    Use,
    amounts,
    any_value,
    combine,
    is_scored,
    key_of,
    label_columns,
    quantities,
)

_OVERLAP = 0.1  # of the rows; less is a few stragglers at the edges of each file
NEARLY_ALL = 0.9


@record(eq=False)
class Coverage:
    """An entry for each table and period in which it has figures."""

    tables: Grouping
    periods: Periods
    rows: Ints  # how many


@record(eq=False)
class Stacked:
    """A stack, and what else bears on its names."""

    table: Table
    parts: tuple[Table, ...]
    names: Names
    input: Input
    holds: Role | None  # None: both actuals and forecasts
    actuals: Table | None = None  # where this has the forecasts
    ahead: Ahead | None = None  # its lags count from a date that it does not have

    def with_table(self, table: Table) -> "Stacked":
        return replace(self, table=table)

    @cached_property
    def owners(self) -> Ints:
        """For each row, the place of the table that it came from."""
        return np.arange(len(self.parts), dtype=np.int16).repeat(list(map(len, self.parts)))

    @cached_property
    def time(self) -> Column | None:
        return guess_time(self.table)

    @cached_property
    def keys(self) -> list[Column]:
        return [each for each in label_columns(self.table.columns) if each.use is not Use.REMARK]

    @cached_property
    def figures(self) -> list[Column]:
        return amounts(quantities(self.table.columns))

    @cached_property
    def has_figures(self) -> Flags:
        values = (each.values for each in self.figures)
        return is_scored(self.table.reasons) & any_value(values, len(self.table))

    def _twins(self) -> tuple[Ints, Ints]:
        """Each row that an earlier table has too, and the first such row."""
        rows = np.flatnonzero(self.has_figures)
        groups = combine([key_of(each).take(rows) for each in self.keys], len(rows))
        firsts = rows[groups.firsts[groups.codes]]
        again = self.owners[rows] != self.owners[firsts]
        return rows[again], firsts[again]

    @cached_property
    def overlaps(self) -> bool:
        sizes = np.bincount(self.owners[self.has_figures], minlength=1)
        later = int(sizes.sum() - sizes.max())
        by_chance = 1 if self.time is None and later > 1 else 0  # two lists may share an "Other"
        return len(self._twins()[0]) > max(_OVERLAP * later, by_chance)

    @cached_property
    def repeated(self) -> list[Column]:
        """The figures that are the same wherever the tables overlap."""
        if not self.overlaps:
            return []
        late, early = self._twins()
        return [each for each in self.figures if _agree(each.values[late], each.values[early])]

    @cached_property
    def coverage(self) -> Coverage:
        assert self.time is not None
        periods, rows = self.time.periods, index_of(self.has_figures)
        tables = Grouping(self.owners[rows], len(self.parts))
        pairs = combine([tables, periods.take(rows)], len(tables.codes))
        firsts = pairs.firsts
        return Coverage(tables.take(firsts), periods.take(rows).take(firsts), pairs.sizes)

    @cached_property
    def starts(self) -> list[np.datetime64]:
        """Each table's first period with figures."""
        periods = self.coverage.periods
        firsts = self.coverage.tables.smallest(periods.codes, periods.codes >= 0)
        return list(periods.points[firsts.clip(max=len(periods) - 1)])


def _agree(late: Floats, early: Floats) -> bool:
    telling = ~np.isnan(late + early) & ((late != 0) | (early != 0))
    return bool(telling.any() and np.isclose(late, early)[telling].mean() >= NEARLY_ALL)


def without_a_column(stack: Stacked, names_are: NamesAre, by_user: bool) -> Decision[Naming]:
    why = f"{count(len(stack.names.titles), stack.names.noun)} are stacked, one below another."
    if names_are == "updates":
        why += " Where several have the same row, the last of them counts."
    return Decision(Naming(names_are, keys=names_of(stack.keys)), why, by_user=by_user)


def names_of(columns: Sequence[Column]) -> tuple[str, ...]:
    return tuple(each.name for each in columns)
