"""The tracking signal as textbooks show it: worked out afresh after each period."""

import numpy as np

from core.arrays import Floats, Ints
from core.evaluate.analysis import Analysis
from core.records import record


@record(eq=False)
class Tracking:
    """Each figure is for a scored row, over that row and those before it in time."""

    order: Ints  # the scored rows, in time order
    total_error: Floats
    mean_miss: Floats  # MAD
    signal: Floats  # NaN until the first miss


def tracking(analysis: Analysis, forecast: int) -> Tracking | None:
    """None unless the rows are one series, at one lag."""
    rows = analysis.rows
    if analysis.series.problem or len(analysis.items) > 1 or len(rows.scored_lags) > 1:
        return None
    order = np.argsort(analysis.series.steps[rows.scored], kind="stable")
    errors = analysis.terms(forecast, order)["error"]
    total, mean_miss = np.empty((2, len(order)))
    total[order] = np.cumsum(errors)
    mean_miss[order] = np.cumsum(np.abs(errors)) / np.arange(1, len(order) + 1)
    with np.errstate(invalid="ignore"):
        return Tracking(order, total, mean_miss, total / mean_miss)
