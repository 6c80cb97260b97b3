"""A forecast that follows an earlier actual more closely than the one that it forecasts."""

import numpy as np

from core.arrays import Floats, Ints
from core.evaluate.findings.chance import FALSE_ALARMS, chance_of_mean
from core.evaluate.findings.evidence import Evidence
from core.evaluate.findings.kinds import Late
from core.evaluate.findings.misses import Misses

_CLOSER = 0.5  # any smoothing follows the last actual somewhat; this is half the distance or less
_MOST_PERIODS = 12
_FEWEST_ROWS = 8
_EXAMPLE = 24  # periods


def find_late(all_misses: Misses, evidence: Evidence) -> Late | None:
    sample, series = evidence.misses, all_misses.analysis.series
    if not sample.is_in_time_order or series.problem:
        return None
    periods, earlier, closest = 0, sample.actual, 1.0
    for back in range(1, _MOST_PERIODS + 1):
        actuals = series.earlier_actual(back, sample.positions)
        if not (distance := _distance(sample, actuals)) < closest:
            break
        periods, earlier, closest = back, actuals, distance
    if closest > _CLOSER:
        return None
    nearer = (sample.miss - np.abs(earlier - sample.predicted)) / evidence.usual
    known = np.flatnonzero(~np.isnan(nearer))
    chance = chance_of_mean(nearer[known], evidence.stretches.take(known), in_time_order=True)
    if chance * evidence.searches > FALSE_ALARMS:
        return None
    gaps = np.abs(series.earlier_actual(periods, all_misses.positions) - all_misses.predicted)
    own, other = float(all_misses.miss[~np.isnan(gaps)].mean()), float(np.nanmean(gaps))
    positions, rows = all_misses.positions, gaps < all_misses.miss
    return Late(
        share=1 - other / own,
        positions=lambda: positions[rows],
        in_percent=False,
        periods=periods,
        own_miss=own,
        earlier_miss=other,
        example=_example(all_misses),
    )


def _distance(misses: Misses, earlier: Floats) -> float:
    """The forecast's distance from the earlier actuals, as a share of that from its own.

    Also with the lean taken off each: on a trend, a forecast that is merely low looks late.
    """
    known = ~np.isnan(earlier)
    if np.count_nonzero(known) < _FEWEST_ROWS:
        return np.inf
    gaps, errors = (earlier - misses.predicted)[known], misses.error[known]
    pairs = ((gaps, errors), (gaps - gaps.mean(), errors - errors.mean()))
    with np.errstate(all="ignore"):
        return float(np.max([np.abs(gap).sum() / np.abs(error).sum() for gap, error in pairs]))


def _example(misses: Misses) -> Ints:
    """The last periods of the item with the most error, each at its shortest lag."""
    rows = misses.analysis.rows
    items = misses.analysis.series.items.take(misses.positions)
    own = np.flatnonzero((items.codes == items.total(misses.miss).argmax()) & (misses.when >= 0))
    if rows.lags is not None:
        own = own[np.argsort(rows.lags[misses.positions[own]], kind="stable")]
    _, firsts = np.unique(misses.when[own], return_index=True)
    return np.arange(len(rows))[misses.places][own[firsts[-_EXAMPLE:]]]
