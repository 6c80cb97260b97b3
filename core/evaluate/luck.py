"""Could the winner's lead be luck? The Diebold–Mariano test, on absolute errors."""

import math
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.evaluate.analysis import Analysis
from core.evaluate.metrics import BY_KEY, Metric
from core.evaluate.student_t import two_sided_p
from core.prepare.grouping import Grouping, combine

FEWEST_PERIODS = 8
_STREAKS_FROM = 30


@dataclass(frozen=True)
class Comparison:
    a: int  # the two best forecasts, in the order that they were chosen
    b: int
    periods: int
    statistic: float | None = None  # negative where `a` has the smaller errors
    p: float | None = None


def ranking_metric(analysis: Analysis) -> Metric:
    return BY_KEY["MAPE" if analysis.unlike_units else "MAE"]


def ranking(analysis: Analysis) -> list[int]:
    """The forecasts, best first."""
    metric = ranking_metric(analysis)
    scores = [analysis.score(metric, each) for each in range(len(analysis.rows.names))]
    return [int(each) for each in np.argsort(scores, kind="stable")]


def compare_leaders(analysis: Analysis) -> Comparison | None:
    if len(analysis.rows.names) < 2 or analysis.unlike_units:
        return None
    a, b = sorted(ranking(analysis)[:2])
    rows = analysis.rows
    steps = (analysis.series.steps[rows.scored] if rows.periods is None else rows.periods.codes) + 1
    periods = combine([Grouping(steps, int(steps.max()) + 1)], len(rows))
    losses = [analysis.total_miss(each, periods) for each in (a, b)]
    differences = (losses[0] - losses[1])[int(steps.min() == 0) :]  # without the undated rows
    noise = 1e-12 * float(max(loss.max() for loss in losses))
    if len(differences) < FEWEST_PERIODS or np.ptp(differences) <= noise:
        return Comparison(a, b, len(differences))
    statistic = diebold_mariano(differences, horizon=max([1, *rows.scored_lags]))
    if statistic is None:
        return Comparison(a, b, len(differences))
    return Comparison(
        a, b, len(differences), statistic, two_sided_p(statistic, len(differences) - 1)
    )


def diebold_mariano(differences: Floats, horizon: int) -> float | None:
    """With the Harvey–Leybourne–Newbold correction for short series."""
    n = len(differences)
    streaky = n >= _STREAKS_FROM
    h = min(max(horizon, math.ceil(math.cbrt(n) - 1e-9)) if streaky else horizon, n - 1)
    centred = differences - differences.mean()
    covariances = np.array([centred[lag:] @ centred[: n - lag] for lag in range(h)]) / n
    variance = 2 * covariances.sum() - covariances[0]
    if streaky or variance <= 0:
        variance = 2 * covariances @ (1 - np.arange(h) / h) - covariances[0]  # Bartlett weights
    if variance <= 0:
        return None
    correction = math.sqrt((n + 1 - 2 * h + h * (h - 1) / n) / n)
    return float(correction * differences.mean() / math.sqrt(variance / n))
