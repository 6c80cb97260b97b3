"""Closed periods: those whose forecast was overwritten with the actual once that was known."""

import numpy as np

from core.align.roles import Roles
from core.align.rows import Figures
from core.arrays import Flags, Floats, Ints
from core.table import Grouping, Reasons, combine, is_scored

_FEWEST_COPIES = 3  # other than zeros; a textbook's one starting value is no closed period
_FLOAT_ERROR = 1e-14
_MOST_CHANCE = 0.002
_ROWS_GLANCED_AT = 20_000


def closed_rows(
    roles: Roles,
    figures: Figures,
    reasons: Reasons,
    lags: Floats | None,
    only_the_first: bool = False,
) -> Flags:
    """The scored rows of periods in which a forecast is a copy of the actual throughout.

    With `only_the_first`, those must be the forecast's first periods, and others must follow.
    """
    closed = np.zeros(len(reasons), bool)
    actual = figures.actual
    if roles.time is None and not (only_the_first and roles.is_series):
        return closed
    periods: Grouping | None = None
    scored = is_scored(reasons)
    for forecast in (each.point for each in figures.forecasts):
        if only_the_first and _begins_with_a_miss(roles, actual, forecast, lags):
            continue
        copied = _copies(actual, forecast)
        telling = np.flatnonzero(copied)
        telling = telling[actual[telling] != 0]
        if not len(telling):
            continue
        paired = is_scored(roles.table.reasons) & ~np.isnan(actual) & ~np.isnan(forecast)
        # A month that is closed in the whole sheet stays closed when a filter leaves one item.
        views = [scored] if np.array_equal(scored, paired) else [scored, paired]
        for rows in [paired] if only_the_first else views:
            hits = telling[rows[telling]]
            if _are_all_beside_a_miss(hits, rows & ~copied, roles, lags):
                continue
            periods = periods or _periods(roles, lags, slice(None))
            rule = _are_the_first_closed if only_the_first else _are_closed
            counts = periods.total(rows), periods.total(rows & ~copied), periods.take(hits).sizes
            closed |= rule(*counts)[periods.codes] & scored
    return closed


def _copies(actual: Floats, forecast: Floats) -> Flags:
    """One that was worked back, as from a rate of change, can differ in its last binary digit."""

    def are_near(rows: slice) -> Flags:
        return np.asarray(
            np.abs(forecast[rows] - actual[rows]) <= _FLOAT_ERROR * np.abs(actual[rows])
        )

    equal, some = forecast == actual, slice(None, None, len(actual) // _ROWS_GLANCED_AT | 1)
    return equal if np.array_equal(are_near(some), equal[some]) else are_near(slice(None))


def _periods(roles: Roles, lags: Floats | None, rows: Ints | slice) -> Grouping:
    """Of these rows. Each lag has its own."""
    if roles.time is None:
        places = np.arange(len(roles.table))[rows]
        return Grouping(places, len(roles.table))
    periods = roles.time.periods.take(rows)
    by_lag = [] if lags is None else [Grouping.of_values(lags[rows])]
    return combine([periods, *by_lag], len(periods.codes))


def _are_all_beside_a_miss(hits: Ints, missed: Flags, roles: Roles, lags: Floats | None) -> bool:
    """A period with a miss is not closed. A sample shows that for most tables; False if unsure."""
    step = int(np.count_nonzero(missed)) // _ROWS_GLANCED_AT | 1
    misses = step * np.flatnonzero(missed[::step])
    periods = _periods(roles, lags, np.append(hits, misses))
    has_a_miss = periods.take(slice(len(hits), None)).sizes > 0
    return bool(has_a_miss[periods.codes[: len(hits)]].all())


def _begins_with_a_miss(
    roles: Roles, actual: Floats, forecast: Floats, lags: Floats | None
) -> bool:
    """A quick look at the first row, which settles most tables."""
    is_first_period = roles.time is None or roles.time.periods.codes[0] == 0
    is_data = not roles.table.reasons[0]
    return bool(
        is_first_period
        and is_data
        and lags is None
        and abs(actual[0] - forecast[0]) > _FLOAT_ERROR * abs(actual[0])
    )


def _are_closed(rows: Floats, misses: Floats, hits: Ints) -> Flags:
    """One exact hit can be luck; several in a period, or a run from the start, cannot."""
    exact = misses == 0
    opening = np.logical_and.accumulate(exact) & (rows > 0)
    is_a_run = opening.sum() >= 2 and np.count_nonzero(rows) > 2
    return np.asarray(exact & ((hits > 1) | (opening & is_a_run & (hits > 0))))


def _are_the_first_closed(rows: Floats, misses: Floats, hits: Ints) -> Flags:
    opening = np.logical_and.accumulate(misses == 0)
    later_rows, later_hits = rows[~opening].sum(), hits[~opening].sum()
    copies = hits[opening].sum()
    # A forecast that is often exact later on, as one of the rent is, may have been so at first.
    chance = (later_hits / later_rows) ** copies if later_rows else 1.0
    are_copies = copies >= _FEWEST_COPIES and chance < _MOST_CHANCE
    return np.asarray(opening & are_copies)
