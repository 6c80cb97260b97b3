"""Guess whether one table has actuals by the day, and forecasts by the week or the month."""

from dataclasses import replace

import numpy as np

from core.align import Roles
from core.arrays import Flags
from core.guess.match.calendar_log import Dates
from core.guess.match.incomplete import guess_part_periods
from core.guess.match.repeats import check_repeats, guess_ways
from core.guess.match.timing import guess_timing
from core.parse import Moments
from core.reshape import KeyPair, Match, OneGrain, keyed
from core.setup import Matching
from core.table import WEEK, Column, Periods, Table, Use, any_value, is_scored, label_columns

_FINER_BY = 3  # periods with actuals, for each with a forecast
_FINER_IF_APART = 1.5  # where no row has both
_FIRST_LOOK = 10_000


def guess_one_grain(roles: Roles, told: Matching) -> OneGrain | None:
    """A forecast on every seventh day may be for that day alone, unless its size shows not."""
    table, time, actual = roles.table, roles.time, roles.actual
    if table.matched or time is None or actual is None or roles.lags is not None:
        return None
    if time.periods.grain is None or not _are_sparse(roles):
        return None
    counts = is_scored(table.reasons) & (time.periods.codes >= 0)
    has_actual = counts & ~np.isnan(actual.values)
    has_forecast = counts & any_value((each.values for each in roles.forecasts), len(table))
    if not (has_actual.any() and has_forecast.any()):
        return None
    points = time.periods.points
    planned, sold = (
        points[np.unique(time.periods.codes[each])] for each in (has_forecast, has_actual)
    )
    are_apart = not (has_actual & has_forecast).any()
    if not _are_finer(sold, planned, _FINER_IF_APART if are_apart else _FINER_BY):
        return None

    labels = [
        each
        for each in label_columns(table.columns)
        if each.use is Use.LABEL and each is not time and each.filled[has_forecast].all()
    ]
    actuals = _side(table, time, [*labels, actual], has_actual)
    forecasts = _side(table, time, [*labels, *roles.forecasts], has_forecast)
    sides = (
        Dates("actuals", actuals, actuals[time.name]),
        Dates("forecasts", forecasts, forecasts[time.name]),
    )
    timing, log = guess_timing(sides, told)
    pairs = tuple(KeyPair(each.name, each.name) for each in labels)
    keys = keyed(actuals, forecasts, Match(pairs, KeyPair(time.name, time.name), timing=timing))
    if keys.finer != 0 or keys.actuals.shares is not None or not keys.actuals.repeats:
        return None
    ways = guess_ways(keys, told.duplicates, None)
    is_evident = (
        are_days_against_months(sold, planned) or guess_ways(keys, None, None).actuals is not None
    )
    if not (is_evident or are_apart) and told.duplicates in (None, "sum"):
        return None
    if log.doubt is not None:
        raise log.doubt
    check_repeats(keys, replace(ways, forecasts="sum"), ())
    parts = guess_part_periods(keys, ways.actuals, told.part_periods)
    assert ways.actuals is not None
    notices = (*log.notices, *ways.notices, *parts.notices)
    return OneGrain(keys, ways.actuals, parts.left_out, notices)


def are_days_against_months(sold: Moments, planned: Moments) -> bool:
    """Many days, against dates that are all the first or all the last day of a month."""
    days = planned.astype("datetime64[D]")
    at_an_edge = any((each == each.astype("datetime64[M]")).all() for each in (days, days + 1))
    if len(planned) < 2 or not at_an_edge or not _are_finer(sold, planned):
        return False
    return bool(np.median(np.diff(sold).astype(np.int64)) < WEEK)


def _are_sparse(roles: Roles) -> bool:
    """A quick look, which settles most tables."""
    blanks = (np.isnan(each.values[:_FIRST_LOOK]).mean() for each in roles.forecasts)
    return bool(roles.forecasts) and all(each > 0.5 for each in blanks)


def _side(table: Table, time: Column, columns: list[Column], rows: Flags) -> Table:
    """The table as if it had only these rows, whose dates may then show another grain."""
    periods = time.periods
    codes = np.where(rows, periods.codes, -1)
    is_used = np.bincount(codes[rows], minlength=len(periods)) > 0
    points = np.where(is_used, periods.points, np.datetime64("NaT", "s"))
    dates = Column.of_periods(time.name, Periods.of(codes, points))
    return Table((dates, *columns), table.row_numbers, table.reasons)


def _are_finer(sold: Moments, planned: Moments, times: float = _FINER_BY) -> bool:
    """Where the two overlap."""
    sales = np.count_nonzero((sold >= planned[0]) & (sold <= planned[-1]))
    plans = np.count_nonzero((planned >= sold[0]) & (planned <= sold[-1]))
    return bool(len(planned) > 1 and sales >= times * max(int(plans) - 1, 1))
