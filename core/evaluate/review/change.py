"""The move in WAPE from one stretch to the next, split into points that add up to it."""

from functools import cached_property

import numpy as np

from core.arrays import Flags, Floats
from core.evaluate.review.recent import RecentPeriods, Stretches
from core.records import record
from core.table import Grouping


@record(eq=False)
class WapeChange:
    """The last `length` periods against as many before them. The rows are always pooled."""

    recent: RecentPeriods
    forecast: int
    length: int

    @classmethod
    def of(cls, recent: RecentPeriods, forecast: int, length: int) -> "WapeChange | None":
        if len(recent) < 2 * length or recent.analysis.unlike_units:
            return None
        change = cls(recent, forecast, length)
        return change if change._bases.all() else None

    @cached_property
    def wapes(self) -> tuple[float, float]:
        """Before, and now."""
        now, before = self._parts(self.recent.analysis.whole)[0]
        return float(before), float(now)

    def points(self, by: Grouping) -> Floats:
        now, before = self._parts(by).T
        return np.asarray(now - before)

    def arrivals(self, by: Grouping) -> tuple[Flags, Flags]:
        """The groups that are new, and those that have gone: nothing but zeros in one stretch."""
        terms = self._both.analysis.terms(self.forecast)
        is_live = (terms["actual"] != 0) | (terms["forecast"] != 0)
        now, before = (self._both.split(by).total(is_live).reshape(-1, 2) > 0).T
        return now & ~before, before & ~now

    def _parts(self, by: Grouping) -> Floats:
        return np.asarray(
            100 * self._both.totals("absolute_error", self.forecast, by) / self._bases
        )

    @cached_property
    def _bases(self) -> Floats:
        return np.asarray(self._both.totals("base", self.forecast, self.recent.analysis.whole)[0])

    @property
    def _both(self) -> Stretches:
        return self.recent.stretches(self.length, 2)
