"""A table's rows by item and period. No change of forecast or filter moves them, so it is kept."""

from collections.abc import Callable, Sequence
from dataclasses import field
from functools import cached_property

import numpy as np

from core.align.rows import Level
from core.arrays import Flags, Floats, Ints
from core.records import record
from core.table import Column, Grouping, Key, Table, combine, is_data, sort_order

_SETS_KEPT = 2  # with and without the rows that a filter rejects


@record(eq=False)
class DatedRows:
    """Some of the rows that have a period."""

    flags: Flags
    lags: Floats | None
    keys: Ints  # of every row
    told_apart_by: Sequence[Key]  # apart from the lag; none where rows have no dates to repeat

    def is_of(self, flags: Flags, lags: Floats | None) -> bool:
        if lags is None or self.lags is None:
            return lags is self.lags and np.array_equal(flags, self.flags)
        # Bit for bit, so that a blank lag equals a blank lag.
        same_lags = np.array_equal(lags.view(np.int64), self.lags.view(np.int64))
        return same_lags and np.array_equal(flags, self.flags)

    @cached_property
    def repeats(self) -> bool:
        """Whether an item has a period twice at one lag."""
        if not self.told_apart_by:
            return False
        rows = np.flatnonzero(self.flags)
        keys = [key.take(rows) for key in self.told_apart_by]
        if self.lags is not None:
            keys.append(Grouping.of_values(self.lags[rows]))
        return combine(keys, len(rows)).count < len(rows)

    @cached_property
    def in_order(self) -> tuple[Ints, Ints]:
        """The first row of each item and period, in order, and its key."""
        rows = np.flatnonzero(self.flags)
        order = rows[sort_order(self.keys[rows])]
        keys = self.keys[order]
        is_first = np.diff(keys, prepend=-1) != 0
        return (order, keys) if is_first.all() else (order[is_first], keys[is_first])


@record(eq=False)
class Chronology:
    table: Table
    time: Column | None
    level: Level | None = None
    told_items: tuple[str, ...] | None = None
    guessed_items: Callable[[], Sequence[Column]] = tuple  # slow, and asked only if it must be
    _recent: list[DatedRows] = field(default_factory=list, init=False)

    @cached_property
    def item_columns(self) -> list[Column]:
        if self.level is not None and self.time is not None:
            return self.level.items
        if self.told_items is not None and self.level is None:
            measure = filter(None, [self.table.measure_column])  # each has its own series
            names = (*self.told_items, *measure)
            return list(dict.fromkeys(self.table.require(name, "item") for name in names))
        return list(self.guessed_items())

    @cached_property
    def items(self) -> Grouping:
        return combine([column.labels for column in self.item_columns], len(self.table))

    @cached_property
    def dated(self) -> Flags:
        data = is_data(self.table.reasons)
        return data if self.time is None else data & (self.time.periods.codes >= 0)

    @cached_property
    def steps(self) -> Ints:
        """Each row's period, counted from 0; with no date column, its place within its item."""
        if self.time is not None:
            steps = self.time.periods.steps
            return self.time.periods.for_each_row(steps - steps.min(initial=2**40), -1)
        data = np.flatnonzero(self.dated)
        places = np.full(len(self.table), -1)
        places[data] = self.items.take(data).places
        return places

    @cached_property
    def keys(self) -> Ints:
        """A number for each row, which is one less in its item's period before."""
        return self.items.codes.astype(np.int64) * (int(self.steps.max()) + 1) + self.steps

    def among(self, flags: Flags, lags: Floats | None) -> DatedRows:
        for each in list(self._recent):
            if each.is_of(flags, lags):
                return each
        told_apart_by: list[Key] = [] if self.time is None else [self.items, self.time.periods]
        dated = DatedRows(flags, lags, self.keys, told_apart_by)
        self._recent[:] = [dated, *self._recent][:_SETS_KEPT]
        return dated
