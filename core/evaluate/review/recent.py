"""The latest periods, which a review reaches back over whatever the first date that is scored."""

from dataclasses import field, replace
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np

from core.align import Series, align, summed_to_level
from core.arrays import Floats, Ints
from core.evaluate.analysis import Analysis
from core.evaluate.metrics import Metric
from core.evaluate.terms import Term
from core.notices import Reason
from core.records import record
from core.setup import Scope
from core.table import Grouping, Periods

_HISTORIES = WeakKeyDictionary[Series, Analysis]()  # a series changes whenever its rows do


def over_all_dates(analysis: Analysis) -> Analysis:
    """Up to the same last date. Rows on one side only are skipped, unless the user has said."""
    setup, scope = analysis.setup, analysis.setup.scope
    if scope.since is None and scope.last is None:
        return analysis
    scope = replace(scope, since=None, last=None, unmatched=scope.unmatched or "skip")
    earlier = _HISTORIES.get(analysis.series)
    series = _series_within(scope, analysis) if earlier is None else earlier.series
    history = Analysis(series.rows, replace(setup, scope=scope), series)
    if earlier is not None:
        history.build_on(earlier)
    _HISTORIES[analysis.series] = history
    return history


def _series_within(scope: Scope, analysis: Analysis) -> Series:
    setup, chronology = analysis.setup, analysis.series.chronology
    rows = align(analysis.rows.source.roles, scope, bool(setup.breakdown.level))
    if setup.breakdown.level:
        rows = summed_to_level(rows, setup.breakdown, scope)
        chronology = replace(chronology, table=rows.table, time=rows.roles.time, level=rows.level)
    return Series(rows, setup.history, chronology)


@record(eq=False)
class Stretches:
    """The latest stretches, of equal length. Older rows are no part of it, and so cost nothing."""

    analysis: Analysis  # of their rows alone
    rows: Ints  # the places of those among the scored rows of all dates
    ages: Ints  # of each row's stretch, from 0 for the latest
    count: int
    _splits: dict[Grouping, Grouping] = field(default_factory=dict, init=False)

    def split(self, by: Grouping) -> Grouping:
        """Each group's stretches. `by` groups the scored rows of all dates."""
        if by not in self._splits:
            codes = by.codes[self.rows] * np.intp(self.count) + self.ages
            self._splits[by] = Grouping(codes, by.count * self.count)
        return self._splits[by]

    def scores(self, metric: Metric, forecast: int, by: Grouping) -> Floats:
        """A line for each group, and a column for each stretch, the latest first."""
        scores = self.analysis.group_scores(metric, forecast, split := self.split(by))
        return np.where(split.sizes > 0, scores, np.nan).reshape(-1, self.count)

    def totals(self, term: Term, forecast: int, by: Grouping) -> Floats:
        """Laid out as the scores are."""
        return self.analysis.total(term, forecast, self.split(by)).reshape(-1, self.count)


@record(eq=False)
class RecentPeriods:
    """The scored rows by their age: 0 in the last period, 1 in the one before, and so on."""

    analysis: Analysis
    _latest: dict[int, tuple[Analysis, Ints]] = field(default_factory=dict, init=False)
    _stretches: dict[tuple[int, int], Stretches] = field(default_factory=dict, init=False)

    @cached_property
    def periods(self) -> Periods:
        assert self.analysis.rows.periods is not None
        return self.analysis.rows.periods

    @cached_property
    def codes(self) -> Ints:
        """Of the periods that have scored rows, by age."""
        return np.flatnonzero(np.bincount(self.periods.codes + 1)[1:])[::-1]

    def __len__(self) -> int:
        return len(self.codes)

    @cached_property
    def ages(self) -> Ints:
        """An undated row is older than any other."""
        ages = np.full(len(self.periods) + 1, len(self))
        ages[self.codes] = np.arange(len(self))
        return ages[self.periods.codes]

    def name(self, length: int, age: int = 0) -> str:
        """Of `length` periods, the latest of which has this age."""
        return self.periods.span_name(self.codes[age + length - 1], self.codes[age])

    def in_words(self, length: int, age: int = 0) -> str:
        """The same, to follow "in"."""
        lead = (
            ("the week of " if length == 1 else "the weeks of ")
            if self.periods.grain == "week"
            else ""
        )
        return lead + self.name(length, age)

    def stretches(self, length: int, count: int = 1) -> Stretches:
        """The latest `count` stretches of `length` periods."""
        if (length, count) not in self._stretches:
            reach = min(length * count, len(self))
            if reach not in self._latest:
                self._latest[reach] = self._of_latest(reach)
            analysis, rows = self._latest[reach]
            self._stretches[length, count] = Stretches(
                analysis, rows, self.ages[rows] // length, count
            )
        return self._stretches[length, count]

    def _of_latest(self, periods: int) -> tuple[Analysis, Ints]:
        analysis, rows = self.analysis, np.flatnonzero(self.ages < periods)
        if len(rows) == len(analysis.rows):
            return analysis, rows
        reasons = np.full_like(analysis.rows.reasons, Reason.FILTERED_OUT)
        reasons[analysis.rows.positions[rows]] = Reason.SCORED
        latest = replace(analysis.rows, reasons=reasons)
        return Analysis(latest, analysis.setup, analysis.series), rows
