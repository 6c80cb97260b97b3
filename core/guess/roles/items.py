"""What makes one item: the fewest label columns that leave no period twice in a series."""

from functools import cached_property
from itertools import combinations
from math import prod

import numpy as np

from core.align import lags_of
from core.arrays import Ints
from core.jobs import checkpoint
from core.notices import Reason
from core.records import record
from core.table import Column, Grouping, Key, Table, combine, is_data, label_columns

_MOST_CANDIDATES = 12
_FIRST_LOOK = 20_000


@record(eq=False)
class ItemGuess:
    """From the sheet's own figures, so that no filter or option changes what an item is."""

    table: Table
    actual: Column
    time: Column | None
    made: Column | None = None
    lag_column: Column | None = None

    def __call__(self) -> list[Column]:
        return self._columns

    @cached_property
    def _columns(self) -> list[Column]:
        table, time = self.table, self.time
        if time is None:
            return [table[table.measure_column]] if table.measure_column else []
        lags = lags_of(time, self.made, self.lag_column)
        when: list[Key] = (
            [time.periods] if lags is None else [time.periods, Grouping.of_values(lags)]
        )
        written = is_data(table.reasons) & (time.periods.codes >= 0) & ~np.isnan(self.actual.values)
        written &= table.reasons != int(Reason.FILTERED_OUT)  # before matching, as a version is
        return _fewest_that_tell_apart(self._candidates(time), when, np.flatnonzero(written))

    def _candidates(self, time: Column) -> list[Column]:
        """Not the parts of the date, nor a label that is new on every row."""
        return [
            column
            for column in label_columns(self.table.without_details.columns)
            if column not in (time, self.made, self.lag_column, self.actual)
            and column.name not in time.made_from
            and not column.made_from
            and (len(column.labels) < column.size or len(time.periods) == 1)
        ][:_MOST_CANDIDATES]


def _fewest_that_tell_apart(candidates: list[Column], when: list[Key], rows: Ints) -> list[Column]:
    """`when` is the period and the lag; only `rows` count. If none will do, all of them."""

    def tells_apart(columns: tuple[Column, ...]) -> bool:
        checkpoint()
        keys = [*when, *(column.labels for column in columns)]
        return prod(map(len, keys)) >= len(rows) and all(
            combine([key.take(some) for key in keys], len(some)).count >= len(some)
            for some in (rows[:_FIRST_LOOK], rows)
        )

    for size in range(len(candidates) + 1):
        if size == 2 and not tells_apart(tuple(candidates)):
            break
        subsets = combinations(candidates, size)
        for columns in sorted(subsets, key=lambda each: prod(len(c.labels) for c in each)):
            if tells_apart(columns):
                return list(columns)
    return candidates
