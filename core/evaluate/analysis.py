"""The scores of one set of aligned rows. Each is worked out when first asked for, then kept."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial
from weakref import WeakKeyDictionary

import numpy as np

from core.align import Forecast, RangeLevel, Rows, Scales, Series
from core.arrays import Flags, Floats, Ints
from core.evaluate.findings.kinds import Finding
from core.evaluate.groups import Groups
from core.evaluate.metrics import Metric, Need
from core.evaluate.scores import Scores
from core.evaluate.statistics import Tally, gather
from core.evaluate.terms import SCALED_TERMS, Term, Terms
from core.jobs import both
from core.notices import Reason
from core.setup import Setup
from core.table import Grouping, combine, leave_out

_USUAL_LEVEL = 80


class Analysis:
    def __init__(
        self,
        rows: Rows,
        setup: Setup,
        series: Series,
        *,
        steps: Sequence[str] = (),
        naive: Sequence[str] = (),
    ) -> None:
        """`steps` names the forecasts that build on one another, first to last.

        `naive` names those that are meant only to repeat the past.
        """
        self.rows, self.setup = rows, setup
        self.steps, self.naive = ([*map(rows.names.index, names)] for names in (steps, naive))
        self.series = series
        self.whole = Grouping.whole(len(rows))
        by = self.setup.breakdown.by or tuple(filter(None, [rows.table.measure_column]))
        columns = dict.fromkeys(rows.roles.label_column(name, "by") for name in by)
        self.groups = Groups(rows, tuple(columns)) if columns else None
        if self.groups is not None and not setup.breakdown.by and len(self.groups) == 1:
            self.groups = None  # a filter has left one measure
        self.findings: dict[int, tuple[Finding, ...]] = {}  # by forecast, once searched for
        # Each forecast is scored on its own rows, and those differ, so no verdict is fair.
        self.has_uneven_rows = setup.scope.scored_on == "own" and any(
            np.isnan(each.point).any() for each in rows.forecasts
        )
        self._narrowed: dict[int, Analysis] = {}
        # What is known of a grouping goes when the grouping does: pages make their own each time.
        self._tallies = WeakKeyDictionary[Grouping, dict[int, dict[Need, Tally]]]()
        self._by_item = WeakKeyDictionary[Grouping, tuple[Grouping, Grouping]]()
        self._mixed = WeakKeyDictionary[Grouping, Flags]()
        self._single = WeakKeyDictionary[Grouping, Flags]()

    def build_on(self, earlier: "Analysis") -> None:
        """Take over whatever an analysis of the same rows has worked out that still holds."""
        if earlier.rows is not self.rows:
            return
        self.whole = earlier.whole
        if self.groups and earlier.groups and self.groups.columns == earlier.groups.columns:
            self.groups = earlier.groups
        if earlier.series is not self.series:
            return
        if "items" in vars(earlier):
            self.items = earlier.items
        if earlier.setup.formula == self.setup.formula:
            self.findings = earlier.findings
            for grouping in [self.whole, *([self.groups.grouping] if self.groups else [])]:
                known = list(earlier._tallies.get(grouping, {}).items())
                self._tallies[grouping] = {forecast: dict(each) for forecast, each in known}

    @property
    def showing(self) -> int:
        """The forecast that leads."""
        names = [name.casefold() for name in self.rows.names]
        wanted = (self.setup.showing or "").casefold()
        return names.index(wanted) if wanted in names else 0

    @property
    def has_point(self) -> bool:
        """Bounds with neither a forecast nor a median between them have no errors to score."""
        return all(each.has_point for each in self.rows.figures.forecasts)

    @cached_property
    def has_ranges(self) -> bool:
        """Bounds that only the periods still to come have cannot be scored."""
        bounds = (bound for each in self.rows.forecasts for bound in each.bounds.values())
        return any(not np.isnan(each).all() for each in bounds)

    @cached_property
    def main_range(self) -> RangeLevel:
        """The chosen level, or else of those that most forecasts have, the nearest to 80%."""
        levels = [level for each in self.rows.figures.forecasts for level in each.levels]
        if (chosen := self.setup.ranges.main_range) is not None and chosen in levels:
            return chosen
        return min(
            levels,
            key=lambda each: (-levels.count(each), abs((each or 0) - _USUAL_LEVEL)),
            default=None,
        )

    @property
    def runs_in_time(self) -> bool:
        """Unlike accounts or products with no dates, through which a line would mean nothing."""
        return self.rows.periods is not None or not self.series.problem

    @cached_property
    def periods_ahead(self) -> Ints | None:
        """How far ahead each scored row was forecast; None where nothing says."""
        rows, ahead = self.rows, self.setup.history.ahead
        if rows.lags is not None:
            return rows.periods_ahead(rows.lags[rows.scored])
        if ahead is None:
            return None
        return np.broadcast_to(rows.periods_ahead(np.array([ahead], float)), len(rows))

    @cached_property
    def items(self) -> Groups:
        return Groups(self.rows, tuple(self.series.item_columns))

    @cached_property
    def unlike_units(self) -> bool:
        return bool(self._mixes_units(self.whole)[0])

    @property
    def unit(self) -> str:
        roles = self.rows.source.roles
        column = roles.weight or roles.actual
        return "" if column is None or self.rows.roles.measure else column.unit

    def on_rows_of(self, forecast: int) -> "Analysis":
        """Narrowed to the rows that this forecast covers. Its scores stay the same."""
        if isinstance(self._covered(forecast), slice):
            return self
        if forecast not in self._narrowed:
            reasons, point = self.rows.reasons.copy(), self.rows.figures.forecasts[forecast].point
            leave_out(reasons, np.isnan(point), Reason.NO_FORECAST)
            narrowed = Analysis(replace(self.rows, reasons=reasons), self.setup, self.series)
            narrowed.naive, narrowed.has_uneven_rows = self.naive, True
            self._narrowed[forecast] = narrowed
        return self._narrowed[forecast]

    def rows_in(self, by: Grouping, forecast: int) -> Ints:
        """How many rows of each group this forecast is scored on."""
        covered = self._covered(forecast)
        return by.sizes if isinstance(covered, slice) else by.take(covered).sizes

    def terms(self, forecast: int = 0, rows: Ints | slice = slice(None)) -> Terms:
        """Each scored row's errors, or those of just these scored `rows`."""

        def scales() -> tuple[Floats, Floats]:
            items, scales = self._item_scales
            own = items[rows]
            return scales.absolute[own], scales.squared[own]

        own = self.rows.forecasts[forecast]
        return Terms(
            self.rows.actual[rows],
            own.point[rows],
            self.setup.formula,
            scales,
            lambda: {at: each[rows] for at, each in own.bounds.items()},
        )

    def scores(
        self,
        metrics: Sequence[Metric],
        *,
        by: Grouping | None = None,
        forecasts: Sequence[int] | None = None,
    ) -> Scores:
        """Scores every forecast, unless some are named. Without `by`, all rows are one group."""
        grouping = self.whole if by is None else by
        forecasts = range(len(self.rows.names)) if forecasts is None else forecasts
        needs = [need for each in metrics if self._is_possible(each) for need in each.needs]
        cells = self._cells(grouping)

        def tally(wanted: Sequence[Need]) -> None:
            for forecast in forecasts:  # in one pass over the rows, rather than one for each metric
                self.tallies(wanted, forecast, cells)

        medians = [need for need in needs if need[0] == "median"]
        if medians and any(term in SCALED_TERMS for _, term in needs):  # both sort every row
            both(partial(tally, medians), lambda: self._item_scales)
        tally(needs)
        return Scores.collected(metrics, grouping.count, forecasts, partial(self._scored, grouping))

    def score(self, metric: Metric, forecast: int = 0) -> float:
        """One entry of the overall scores."""
        return float(self.group_scores(metric, forecast, self.whole)[0])

    def group_scores(self, metric: Metric, forecast: int, by: Grouping) -> Floats:
        """One metric and forecast of the scores, for every group."""
        return self._scored(by, metric, forecast).values

    def tallies(self, needs: Sequence[Need], forecast: int, by: Grouping) -> dict[Need, Tally]:
        known = self._tallies.setdefault(by, {}).setdefault(forecast, {})
        if missing := set(needs) - known.keys():
            if any(term in SCALED_TERMS for _, term in missing):
                _ = self._item_scales  # once here, rather than in every thread at once
            covered = self._covered(forecast)
            if isinstance(covered, slice):
                known |= gather(missing, partial(self.terms, forecast), by)
            elif len(covered):
                own = self.on_rows_of(forecast)
                known |= gather(missing, partial(own.terms, forecast), by.take(covered))
            else:
                known |= dict.fromkeys(missing, _of_no_rows(by))
        return known

    def total(self, term: Term, forecast: int, by: Grouping) -> Floats:
        """The term's sum in each group; NaN where that would add unlike units."""
        need: Need = ("total", term)
        totals = self.tallies([need], forecast, by)[need].values
        return np.where(self._mixes_units(by), np.nan, totals)

    def why_undefined(self, metric: Metric) -> str:
        """Why the overall score has no value, in words that follow a colon."""
        if not (metric.of_ranges or self.has_point):
            return "there are only bounds, with no forecast or median between them"
        if metric.of_ranges and not self.has_ranges:
            return (
                "ranges cannot be added up"
                if self.rows.before_summing and self.rows.source.roles.bounds
                else "there are no ranges"
            )
        if metric.adds_units and self.unlike_units:
            return "the measures are in different units"
        if metric.needs_series and self.series.problem:
            return self.series.problem
        if metric.per_item and len(self.items) > 1 and self.setup.formula.average != "items":
            return "it applies to one item at a time"
        return metric.undefined_when.format(base=self.setup.formula.percent_of)

    def with_rival(self, name: str, values: Floats) -> "Analysis":
        return Analysis(self.rows.with_rival(Forecast(name, values)), self.setup, self.series)

    def _covered(self, forecast: int) -> Ints | slice:
        """The scored rows that have this forecast."""
        if self.has_uneven_rows and (gaps := np.isnan(self.rows.forecasts[forecast].point)).any():
            return np.flatnonzero(~gaps)
        return slice(None)

    def _scored(self, grouping: Grouping, metric: Metric, forecast: int) -> Tally:
        if not self._is_possible(metric):
            return _of_no_rows(grouping)
        cells = self._cells(grouping)
        tally = self._applied(metric, self.tallies(metric.needs, forecast, cells), cells)
        if cells is not grouping:
            tally = _averaged(tally, self._items_in(grouping)[1])
        values = tally.values
        if metric.adds_units and self.rows.roles.measure is not None:
            values = np.where(self._mixes_units(grouping), np.nan, values)
        return Tally(values, np.where(np.isnan(values), 0, tally.rows))

    def _is_possible(self, metric: Metric) -> bool:
        if metric.of_ranges:
            return self.has_ranges
        return self.has_point and not (metric.needs_series and self.series.problem)

    def _applied(self, metric: Metric, tallies: dict[Need, Tally], cells: Grouping) -> Tally:
        with np.errstate(all="ignore"):
            values = metric.function(*(tallies[need].values for need in metric.needs))
        defined = np.isfinite(values) & (tallies[metric.needs[0]].rows > 0)
        if metric.per_item:
            defined &= self._is_one_item(cells)
        return Tally(np.where(defined, values + 0.0, np.nan), tallies[metric.needs[0]].rows)

    def _cells(self, grouping: Grouping) -> Grouping:
        """What a metric is worked out on: each group or, where items are averaged, its items."""
        return self._items_in(grouping)[0] if self.setup.formula.average == "items" else grouping

    def _items_in(self, grouping: Grouping) -> tuple[Grouping, Grouping]:
        """The rows by group and item, and each of those cells' group."""
        if grouping not in self._by_item:
            cells = combine([grouping, self.items.grouping], len(self.rows))
            if cells.count == len(self.rows):  # a row in each, which are quickest in their order
                cells = Grouping(np.arange(cells.count), cells.count)
            self._by_item[grouping] = cells, grouping.take(cells.firsts)
        return self._by_item[grouping]

    def _mixes_units(self, grouping: Grouping) -> Flags:
        measures = self.rows.roles.measure
        if measures is None:
            return np.zeros(grouping.count, bool)
        if grouping not in self._mixed:
            self._mixed[grouping] = ~grouping.is_uniform(measures.labels.codes[self.rows.scored])
        return self._mixed[grouping]

    def _is_one_item(self, cells: Grouping) -> Flags:
        if cells not in self._single:
            self._single[cells] = cells.is_uniform(self.items.grouping.codes)
        return self._single[cells]

    @cached_property
    def _item_scales(self) -> tuple[Ints, Scales]:
        """Each scored row's item, and each item's scales."""
        return self.series.items.codes[self.rows.scored], self.series.scales


def _of_no_rows(groups: Grouping) -> Tally:
    return Tally(np.full(groups.count, np.nan), np.zeros(groups.count, np.intp))


def _averaged(of_items: Tally, groups: Grouping) -> Tally:
    values, rows = of_items.values, of_items.rows
    if (gaps := np.isnan(values)).any():
        defined = np.flatnonzero(~gaps)
        values, rows, groups = values[defined], rows[defined], groups.take(defined)
    return Tally(groups.mean(values), groups.total(rows.astype(float)).astype(np.intp))
