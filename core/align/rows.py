"""Aligned rows: what every layout has become by the time that a metric runs."""

from collections.abc import Callable, Mapping
from dataclasses import field, replace
from functools import cached_property

import numpy as np
import pandas as pd

from core.align.ranges import RangeLevel, levels_of
from core.align.roles import Roles
from core.arrays import Flags, Floats, Ints
from core.notices import Reason
from core.records import record
from core.table import BoundAt, Column, Periods, Reasons, Table, any_value, leave_out, scored_index


@record(eq=False)
class Forecast:
    name: str
    point: Floats
    bounds: Mapping[BoundAt, Floats] = field(default_factory=dict)
    has_point: bool = True  # if not, `point` is only the middle of the bounds

    @classmethod
    def of(cls, column: Column) -> "Forecast":
        if column.bounds is None:
            return cls(column.name, column.values)
        bounds = {at: each.values for at, each in column.bounds.columns.items()}
        return cls(column.name, column.values, bounds, column.has_point)

    @property
    def levels(self) -> list[RangeLevel]:
        """Of its central ranges."""
        return levels_of(self.bounds)

    def mapped(self, change: Callable[[Floats], Floats]) -> "Forecast":
        bounds = {at: change(each) for at, each in self.bounds.items()}
        return replace(self, point=change(self.point), bounds=bounds)


@record(eq=False)
class Figures:
    """The actual and each forecast, row by row."""

    actual: Floats
    forecasts: tuple[Forecast, ...]

    @property
    def has_forecast(self) -> Flags:
        return any_value((each.point for each in self.forecasts), len(self.actual))

    def mapped(self, change: Callable[[Floats], Floats]) -> "Figures":
        """With the same thing done to the actual and to each forecast and bound."""
        return Figures(change(self.actual), tuple(each.mapped(change) for each in self.forecasts))

    def without_bounds(self) -> "Figures":
        return replace(self, forecasts=tuple(replace(each, bounds={}) for each in self.forecasts))

    def with_forecasts_mapped(self, change: Callable[[Floats], Floats]) -> "Figures":
        """The bounds stay as they are."""
        forecasts = (replace(each, point=change(each.point)) for each in self.forecasts)
        return replace(self, forecasts=tuple(forecasts))


@record(eq=False)
class Level:
    names: tuple[str, ...]  # what the user asked to sum to
    items: list[Column]  # the labels among those
    periods_per_sum: int = 1  # 3 where months were summed to quarters


@record(eq=False)
class Rows:
    roles: Roles
    figures: Figures  # on each of the table's rows, scored or not
    reasons: Reasons
    lags: Floats | None = None
    before_summing: "Rows | None" = None  # set where these rows are sums at a level
    level: Level | None = None  # likewise

    @property
    def table(self) -> Table:
        return self.roles.table

    @property
    def source(self) -> "Rows":
        """The rows that the user's sheet has, which are the ones counted as scored or left out."""
        return self if self.before_summing is None else self.before_summing

    @property
    def names(self) -> list[str]:
        return [each.name for each in self.figures.forecasts]

    @cached_property
    def scored(self) -> Ints | slice:
        return scored_index(self.reasons)

    @cached_property
    def positions(self) -> Ints:
        """Where each scored row is in the table."""
        return np.arange(len(self.reasons))[self.scored]

    @cached_property
    def scored_figures(self) -> Figures:
        return self.figures.mapped(lambda values: values[self.scored])

    @property
    def actual(self) -> Floats:
        """Of the scored rows."""
        return self.scored_figures.actual

    @property
    def forecasts(self) -> tuple[Forecast, ...]:
        """Of the scored rows."""
        return self.scored_figures.forecasts

    def __len__(self) -> int:
        return len(self.actual)

    @cached_property
    def periods(self) -> Periods | None:
        """Of the scored rows."""
        return None if self.roles.time is None else self.roles.time.periods.take(self.scored)

    @cached_property
    def scored_lags(self) -> list[int]:
        if self.lags is None:
            return []
        lags = pd.unique(self.lags[self.scored])
        return sorted({int(lag) for lag in lags[np.isfinite(lags)]})

    def periods_ahead(self, lags: Floats) -> Ints:
        """Lags in these rows' own periods, and at least 1: three months ahead is one quarter."""
        span = 1 if self.level is None else self.level.periods_per_sum
        return np.ceil(np.nan_to_num(lags) / span).clip(1, 2**31).astype(np.int64)

    def left_out(self) -> dict[Reason, int]:
        return dict(self._left_out)

    @cached_property
    def _left_out(self) -> dict[Reason, int]:
        counts = np.bincount(self.reasons) if self.reasons.any() else [0]
        return {Reason(code): int(rows) for code, rows in enumerate(counts) if code and rows}

    def with_rival(self, rival: Forecast) -> "Rows":
        """With one more forecast, on just the rows that it covers too."""
        reasons = self.reasons.copy()
        uncovered = self.positions[np.isnan(rival.point[self.scored])]
        leave_out(reasons, uncovered, Reason.NOT_IN_EVERY_FORECAST)
        figures = replace(self.figures, forecasts=(*self.figures.forecasts, rival))
        return replace(self, figures=figures, reasons=reasons)
