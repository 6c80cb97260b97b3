"""One forecast's misses on some of the scored rows, and their totals over any part of those."""

import math
from dataclasses import field, replace
from functools import cached_property

import numpy as np

from core.arrays import Flags, Floats, Ints
from core.evaluate.analysis import Analysis
from core.evaluate.findings.aspects import Aspect, Part, Places
from core.evaluate.findings.kinds import Totals
from core.records import record
from core.table import Grouping, Periods, combine

_MOST_STRETCHES = 48
_ONE_SIGN = 0.9  # the least that the actuals add up to, as a share of their sizes


@record(eq=False)
class Misses:
    """Here an error is always actual − forecast, whatever the company's formula."""

    analysis: Analysis
    forecast: int
    places: Places = field(default_factory=lambda: slice(None))

    def __len__(self) -> int:
        return len(self.actual)

    def take(self, rows: Flags | Ints) -> "Misses":
        return replace(self, places=np.arange(len(self.analysis.rows))[self.places][rows])

    @cached_property
    def actual(self) -> Floats:
        return self.analysis.rows.actual[self.places]

    @cached_property
    def predicted(self) -> Floats:
        return self.analysis.rows.forecasts[self.forecast].point[self.places]

    @cached_property
    def error(self) -> Floats:
        return self.actual - self.predicted

    @cached_property
    def miss(self) -> Floats:
        return np.abs(self.error)

    @cached_property
    def volume(self) -> Floats:
        """What a percentage is of."""
        of_forecast = self.analysis.setup.formula.percent_of == "forecast"
        return np.abs(self.predicted if of_forecast else self.actual)

    @cached_property
    def positions(self) -> Ints:
        """Where each row is in the table."""
        return self.analysis.rows.positions[self.places]

    @cached_property
    def periods(self) -> Periods | None:
        """None unless most of the rows have one."""
        periods = self.analysis.rows.periods
        if periods is None or 2 * np.count_nonzero(periods.codes < 0) > len(periods.codes):
            return None
        return periods

    @cached_property
    def when(self) -> Ints:
        """Each row's period, or −1. Without periods, its place in the sheet."""
        return self.positions if self.periods is None else self.periods.codes[self.places]

    @cached_property
    def is_in_time_order(self) -> bool:
        """With no periods, only an unlabelled list of figures is taken to run in time."""
        if self.periods is not None:
            return True
        roles = self.analysis.rows.roles
        return not self.analysis.series.problem and not roles.label_names()

    def stretches(self, most: int = _MOST_STRETCHES) -> Grouping:
        """Runs of whole periods in time order, with about as many rows in each."""
        when = np.maximum(self.when, 0)
        sizes = np.bincount(when)
        of_each_period = (np.cumsum(sizes) - sizes) * most // len(self)
        if np.count_nonzero(sizes) <= most:
            of_each_period = np.cumsum(sizes > 0) - 1
        return combine([Grouping(of_each_period[when], most)], len(self))

    def codes(self, aspect: Aspect) -> Ints:
        if aspect not in self._codes:
            self._codes[aspect] = aspect.codes(self.places)
        return self._codes[aspect]

    def within(self, part: Part) -> Flags:
        inside = np.ones(len(self), bool)
        for condition in part:
            wanted = np.zeros(condition.aspect.count + 1, bool)
            wanted[list(condition.values)] = True
            inside &= wanted[self.codes(condition.aspect)]
        return inside

    def totals(self, rows: Flags | None = None) -> Totals:
        if rows is None:
            return self.totals_by(Grouping.whole(len(self)))[0]
        sums = (
            float(np.einsum("i,i", each, rows)) for each in (self.volume, self.error, self.miss)
        )
        return Totals(int(np.count_nonzero(rows)), *sums)

    def totals_by(self, groups: Grouping) -> list[Totals]:
        sums = (groups.total(each).tolist() for each in (self.volume, self.error, self.miss))
        return [Totals(*each) for each in zip(groups.sizes.tolist(), *sums, strict=True)]

    @cached_property
    def changes_sign(self) -> bool:
        """A few returns among sales do not count."""
        return abs(float(self.actual.sum())) < _ONE_SIGN * float(np.abs(self.actual).sum())

    @cached_property
    def has_percentages(self) -> bool:
        return not self.changes_sign and bool(self.volume.any())

    def level(self, totals: Totals) -> float:
        """The error for its size: WAPE as a fraction or, without percentages, MAE."""
        size = totals.volume if self.has_percentages else totals.rows
        return totals.miss / size if size else math.inf

    @cached_property
    def _codes(self) -> dict[Aspect, Ints]:
        return {}
