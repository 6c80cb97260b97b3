"""Each item's class by size (ABC), and by pattern of demand."""

from functools import cached_property

import numpy as np

from core.arrays import Flags, Floats, Ints
from core.records import record
from core.table import Grouping, Periods, combine

ABC = ("A", "B", "C")
PATTERNS = ("Smooth", "Erratic", "Intermittent", "Lumpy", "No demand")
_SHARES_BEFORE = (0.8, 0.95)
# The cuts are those of Syntetos, Boylan and Croston (2005).
_RARE = 1.32  # periods for each one with demand
_VARIABLE = 0.49  # the squared coefficient of variation of that demand


@record(eq=False)
class Demand:
    """All of a table's rows, so that a filter moves no item to another class."""

    items: Grouping
    periods: Periods | None
    actual: Floats
    data: Flags

    def abc(self, weights: Floats | None) -> Ints:
        """Each row's place in ABC."""
        sizes = np.abs(self.actual if weights is None else self.actual * weights)
        totals = self.items.take(self._once).total(np.nan_to_num(sizes[self._once]))
        order = np.argsort(-totals, kind="stable")
        before = (np.cumsum(totals[order]) - totals[order]) / (totals.sum() or 1)
        classes = np.empty(self.items.count, np.intp)
        classes[order] = np.searchsorted(_SHARES_BEFORE, before.round(12), side="right")
        return classes[self.items.codes]

    def patterns(self) -> Ints:
        """Each row's place in PATTERNS."""
        sold = self._once[self.actual[self._once] != 0]
        items, amounts = self.items.take(sold), self.actual[sold]
        means = items.mean(amounts)
        with np.errstate(all="ignore"):
            variances = items.total(np.square(amounts - means[items.codes])) / np.maximum(
                items.sizes - 1, 1
            )
            is_variable = variances / np.square(means) >= _VARIABLE
            is_rare = self._lengths / items.sizes >= _RARE
        classes = np.where(items.sizes > 0, is_variable + 2 * is_rare, len(PATTERNS) - 1)
        return np.asarray(classes[self.items.codes])

    @cached_property
    def _once(self) -> Ints:
        """One row for each actual, which is repeated for each lag."""
        rows = np.flatnonzero(self.data & ~np.isnan(self.actual))
        if self.periods is None or not len(rows):
            return rows
        cells = combine([self.items.take(rows), self.periods.take(rows)], len(rows))
        return rows[cells.firsts] if cells.is_uniform(self.actual[rows]).all() else rows

    @cached_property
    def _lengths(self) -> Ints:
        """Each item's periods, counting those between its rows, in which it sold nothing."""
        if self.periods is None:
            return self.items.take(self._once).sizes
        codes = self.periods.codes
        past = self.data & (codes >= 0) & (codes <= codes[self._once].max(initial=-1))
        steps = self.periods.for_each_row(self.periods.steps, 0)
        return np.asarray(1 - self.items.smallest(-steps, past) - self.items.smallest(steps, past))
