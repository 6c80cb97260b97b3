"""Scores as one long table, from which every listing, chart and export takes its figures."""

from collections.abc import Callable, Sequence
from typing import Any, Literal

import numpy as np
import pandas as pd

from core.evaluate.metrics import Metric
from core.evaluate.statistics import Tally
from core.records import record


@record(eq=False)
class Scores:
    """`table` has a row for every metric (by key), group and forecast (by number), in that order.

    Its `value` is NaN where the score is undefined, and `rows` counts the rows that it rests on.
    No combination is missing, so a pivot is a reshape, which is far quicker than `unstack`.
    """

    table: pd.DataFrame

    @classmethod
    def collected(
        cls,
        metrics: Sequence[Metric],
        groups: int,
        forecasts: Sequence[int],
        score: Callable[[Metric, int], Tally],
    ) -> "Scores":
        """`score` gives one metric of one forecast, for every group."""
        values = np.empty((len(metrics), groups, len(forecasts)))
        rows = np.empty(values.shape, np.int32)
        for column, forecast in enumerate(forecasts):
            for line, metric in enumerate(metrics):
                tally = score(metric, forecast)
                values[line, :, column], rows[line, :, column] = tally.values, tally.rows
        keys = [metric.key for metric in metrics]
        levels: list[Any] = [keys, range(groups), forecasts]
        index = pd.MultiIndex(
            levels=levels,
            codes=[_codes(values.shape, axis) for axis in range(len(levels))],
            names=["metric", "group", "forecast"],
            verify_integrity=False,
        )
        return cls(pd.DataFrame({"value": values.ravel(), "rows": rows.ravel()}, index, copy=False))

    def by_forecast(self, metric: Metric) -> pd.DataFrame:
        """A row for each group, and a column for each forecast."""
        _, groups, forecasts = self._index.levels
        values = self.by_metric()[metric.key].to_numpy().reshape(len(groups), len(forecasts))
        return pd.DataFrame(values, groups, forecasts, copy=False)

    def by_metric(self, column: Literal["value", "rows"] = "value") -> pd.DataFrame:
        """A row for each group and forecast, and a column for each metric."""
        metrics = self._index.levels[0]
        figures = self.table[column].to_numpy().reshape(len(metrics), -1).T
        return pd.DataFrame(figures, self._index[: len(figures)].droplevel(0), metrics, copy=False)

    @property
    def _index(self) -> pd.MultiIndex:
        assert isinstance(self.table.index, pd.MultiIndex)
        return self.table.index


def _codes(sizes: tuple[int, ...], axis: int) -> Any:
    """Each entry's place along one axis, in the narrow type that pandas would make of it."""
    places = np.arange(sizes[axis], dtype=np.min_scalar_type(-sizes[axis] - 1))
    codes = np.empty(sizes, places.dtype)
    codes[...] = places.reshape(-1, *[1] * (len(sizes) - 1 - axis))
    return codes.ravel()
