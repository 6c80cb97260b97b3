"""The rows that are searched and tested, with each error set against what is usual for its size."""

from collections.abc import Collection
from dataclasses import replace
from functools import cached_property
from itertools import combinations

import numpy as np

from core.arrays import Flags, Floats
from core.evaluate.findings.aspects import Aspect, calendar_aspects, label_aspects, size_aspects
from core.evaluate.findings.misses import Misses
from core.evaluate.findings.verdict_labels import is_a_verdict
from core.records import record
from core.table import Grain, Grouping, combine, steps_of

MOST_ROWS = 60_000  # anything large enough to be worth saying shows in this many
_FURTHEST = 30  # usual misses; beyond this, one row would drown out all the others
_SIZE_GROUPS = 8


@record(eq=False)
class Evidence:
    misses: Misses
    error: Floats  # less whatever earlier findings account for
    usual: Floats  # the miss to expect of a row of this size, at this lag
    items: Grouping
    aspects: list[Aspect]
    searches: int = 1  # how many like this are made, which share the allowance for chance

    @classmethod
    def of(cls, all_misses: Misses, searches: int = 1) -> "Evidence":
        misses, analysis = _sample(all_misses), all_misses.analysis
        labels = label_aspects(analysis.rows, analysis.series.item_columns)
        items = _items(misses, labels)
        aspects = [each for each in labels if not is_a_verdict(each, misses, items)]
        if misses.periods is None:
            items = _items(misses, aspects)
        else:
            aspects += calendar_aspects(misses.periods)
        aspects += size_aspects(
            analysis.rows.forecasts[all_misses.forecast].point, misses.predicted
        )
        return cls(
            misses,
            error=misses.error,
            usual=_usual_misses(misses),
            items=items,
            aspects=aspects,
            searches=searches,
        )

    def __len__(self) -> int:
        return len(self.error)

    @cached_property
    def scaled_errors(self) -> Floats:
        """Each error in usual misses. In a sound forecast these average zero."""
        return np.clip(self.error / self.usual, -_FURTHEST, _FURTHEST)

    @cached_property
    def log_misses(self) -> Floats:
        """Each miss on a scale of ratios, in which heavy tails are tame and zero has a place."""
        ratios = np.abs(self.scaled_errors)
        return np.log(ratios / (ratios.mean() or 1) + 0.25)

    @cached_property
    def stretches(self) -> Grouping:
        return self.misses.stretches()

    def calendar(self, grain: Grain) -> Grouping:
        """Each day, or each month of each year, in time order."""
        periods = self.misses.periods
        assert periods is not None
        steps = steps_of(periods.points, grain)
        steps = (steps - steps[0])[self.misses.when]
        return combine([Grouping(steps, int(steps.max()) + 1)], len(self))

    def without(self, kinds: Collection[str]) -> "Evidence":
        """A copy with no aspects of these kinds to search."""
        return replace(self, aspects=[each for each in self.aspects if each.kind not in kinds])

    def without_lean(self, rows: Flags, lean: float) -> "Evidence":
        """Takes `lean` usual misses off these rows' errors, so that it is not found again."""
        return replace(self, error=self.error - lean * self.usual * rows)

    def expecting(self, rows: Flags, times: float) -> "Evidence":
        """Multiplies these rows' usual miss, so that their larger misses are not found again."""
        return replace(self, usual=np.where(rows, times * self.usual, self.usual))

    def times_worse(self, rows: Flags, others: Flags) -> float:
        """How these rows' misses compare with the others', each against what is usual for them."""
        miss = np.abs(self.error)
        own, theirs = (miss[each].sum() / self.usual[each].sum() for each in (rows, others))
        return float(own / max(theirs, 1e-6 * own)) if own else 0.0


def _sample(misses: Misses) -> Misses:
    """Rows spread over the sheet, all with a period. The same rows give the same sample."""
    if len(misses) > MOST_ROWS:
        edges = np.linspace(0, len(misses), MOST_ROWS + 1).astype(np.intp)
        misses = misses.take(np.random.default_rng(0).integers(edges[:-1], edges[1:]))
    return misses.take(misses.when >= 0) if misses.when.min() < 0 else misses


def _items(misses: Misses, labels: list[Aspect]) -> Grouping:
    """With no periods, the rows that share all their labels are an item, or else each row is."""
    analysis, size = misses.analysis, len(misses)
    if misses.periods is not None:
        columns = analysis.series.item_columns
        return combine([each.labels.take(misses.positions) for each in columns], size)
    if misses.is_in_time_order:
        return Grouping(np.zeros(size, np.intp), 1)
    table = analysis.rows.table
    named = [table[name].labels for name in analysis.rows.roles.label_names()]
    if not labels or any(len(each) >= len(table) for each in named):
        return Grouping(np.arange(size), size)
    return combine([Grouping(misses.codes(each), each.count) for each in labels], size)


def _usual_misses(misses: Misses) -> Floats:
    """A power of the forecast, between 0 (a constant miss) and 1 (a constant percentage).

    Small items miss by more in percent, and long lags by more than short ones. Neither is news.
    """
    sizes = np.abs(misses.predicted)
    floor = np.quantile(sizes[sizes > 0], 0.25) / 4 if sizes.any() else 1.0
    sizes = np.maximum(sizes, floor)
    usual = sizes ** _power(sizes, misses.miss)
    lags = misses.analysis.rows.lags
    by_lag = (
        Grouping.whole(len(misses)) if lags is None else Grouping.of_values(lags[misses.positions])
    )
    ratios = misses.miss / usual
    overall = float(ratios.mean()) or 1.0
    # A lag with only a few rows keeps near to the average of all.
    return np.asarray(
        usual * by_lag.spread((by_lag.total(ratios) + 5 * overall) / (by_lag.sizes + 5))
    )


def _power(sizes: Floats, misses: Floats) -> float:
    """The median slope between groups of like size, which one odd group does not move."""
    count = min(_SIZE_GROUPS, len(sizes) // 4)
    edges = np.quantile(sizes, np.linspace(0, 1, count + 1)[1:-1])
    groups = Grouping(np.searchsorted(edges, sizes, "right"), max(count, 1))
    size, miss = groups.mean(sizes), groups.mean(misses)
    points = np.log([size[miss > 0], miss[miss > 0]]).T
    slopes = [(b[1] - a[1]) / (b[0] - a[0]) for a, b in combinations(points, 2) if b[0] > a[0]]
    return float(np.clip(np.median(slopes), 0, 1)) if slopes else 1.0
