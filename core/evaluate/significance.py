"""Could the winner's lead be luck? The Diebold–Mariano test, on absolute errors."""

import math

import numpy as np

from core.arrays import Floats
from core.evaluate.analysis import Analysis
from core.evaluate.metrics import BY_KEY, Metric
from core.evaluate.student_t import two_sided_p
from core.records import record
from core.table import Grouping

FEWEST_PERIODS = 8
_STREAKS_FROM = 30
_STREAKY = 0.5  # the correlation between neighbours
_ROUNDING = 1e-12  # differences that vary by less than this share of the losses do not vary


@record
class Comparison:
    a: int  # the two best forecasts, in the order that they were chosen
    b: int
    periods: int
    statistic: float | None = None  # negative where `a` has the smaller errors
    p: float | None = None
    wins: int = 0  # the periods in which the better one came closer
    is_one_streak: bool = False  # the gap changes so slowly that the periods are hardly separate


def ranking_metric(analysis: Analysis) -> Metric:
    return BY_KEY["MAPE" if analysis.unlike_units else "MAE"]


def ranking(analysis: Analysis) -> list[int]:
    """The forecasts, best first; in their own order where their rows differ."""
    if analysis.has_uneven_rows:
        return list(range(len(analysis.rows.names)))
    metric = ranking_metric(analysis)
    scores = analysis.scores([metric]).table["value"].to_numpy()
    return [int(each) for each in np.argsort(scores, kind="stable")]


def compare_leaders(analysis: Analysis) -> Comparison | None:
    if not analysis.has_point or analysis.unlike_units or analysis.has_uneven_rows:
        return None
    if len(analysis.rows.names) < 2:
        return None
    a, b = sorted(ranking(analysis)[:2])
    losses = [_loss_per_period(analysis, each) for each in (a, b)]
    differences = losses[0] - losses[1]
    periods = len(differences)
    if periods < FEWEST_PERIODS or np.ptp(differences) <= _ROUNDING * np.max(losses):
        return Comparison(a, b, periods)
    ahead = analysis.periods_ahead
    horizon = 1 if ahead is None else ahead.max()
    statistic = diebold_mariano(differences, int(horizon))
    if statistic is None:
        return Comparison(a, b, periods)
    return Comparison(
        a,
        b,
        periods,
        statistic,
        p=two_sided_p(statistic, periods - 1),
        wins=int(np.count_nonzero(differences * statistic > 0)),
        is_one_streak=_is_one_streak(differences),
    )


def _is_one_streak(differences: Floats) -> bool:
    """As when both forecasts were made once, for all the periods: one contest, and not many."""
    centred = differences - differences.mean()
    correlation = float(centred[1:] @ centred[:-1] / (centred @ centred))
    if correlation <= _STREAKY:
        return False
    return len(differences) * (1 - correlation) / (1 + correlation) < FEWEST_PERIODS


def _loss_per_period(analysis: Analysis, forecast: int) -> Floats:
    """Each period's absolute error, summed over the items. Undated rows do not count."""
    rows = analysis.rows
    steps = analysis.series.steps[rows.scored] if rows.periods is None else rows.periods.codes
    periods = Grouping(steps + 1, int(steps.max()) + 2)
    losses = periods.total(analysis.terms(forecast)["absolute_error"])
    return losses[1:][periods.sizes[1:] > 0]


def diebold_mariano(differences: Floats, horizon: int) -> float | None:
    """The test's statistic, with the Harvey–Leybourne–Newbold correction for short series."""
    n = len(differences)
    streaky = n >= _STREAKS_FROM
    h = min(max(horizon, math.ceil(math.cbrt(n) - 1e-9)) if streaky else horizon, n - 1)
    centred = differences - differences.mean()
    covariances = np.array([centred[lag:] @ centred[: n - lag] for lag in range(h)]) / n
    variance = 2 * covariances.sum() - covariances[0]
    if streaky or variance <= 0:
        variance = 2 * covariances @ (1 - np.arange(h) / h) - covariances[0]  # Bartlett weights
    if not 0 < variance < math.inf:
        return None
    correction = math.sqrt((n + 1 - 2 * h + h * (h - 1) / n) / n)
    return float(correction * differences.mean() / math.sqrt(variance / n))
