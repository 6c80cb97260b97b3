"""Guess which column says when, which says when the forecast was made, and which gives its lag."""

from collections.abc import Iterable

import numpy as np

from core.align import lags_between, lags_in
from core.guess.vocabulary import (
    Role,
    figure_words,
    label_words,
    role_of,
    without_role,
)
from core.table import Column, Kind, Table, Use, amounts, combine, label_columns, spread_rows

_ROWS_COMPARED = 5_000
_MOST_COMPARED = 12  # date columns, each with all the others
_LONGEST_PERIOD = 16  # letters
_LEAST_AHEAD = 0.05  # of the rows


def guess_time(table: Table, unless_named: Iterable[str | None] = ()) -> Column | None:
    return next(iter(time_candidates(table, unless_named)), None)


def time_candidates(table: Table, unless_named: Iterable[str | None] = ()) -> list[Column]:
    """The likeliest first. `unless_named` are columns that the user has given another purpose."""
    if table.period_column is not None:
        return [table[table.period_column]]
    taken = [table.find(name) for name in unless_named if name]
    candidates = [each for each in label_columns(table.columns) if _could_be_time(each)]
    parts = {name for each in candidates for name in each.made_from}  # Year, in "Year + Month"
    candidates = [each for each in candidates if each not in taken and each.name not in parts]
    ranked = sorted(candidates, key=_fitness_as_time, reverse=True)[:_MOST_COMPARED]
    ranked = sorted(ranked, key=lambda each: _describes_an_item(each, ranked, table))
    return sorted(ranked, key=lambda a: any(_dates_the_forecasts(a, b) for b in ranked))


def rows_are_in_order(table: Table) -> bool:
    """For a table without periods. Rows that are named, as accounts or products are, are not."""
    return not any(_names_the_rows(each) for each in label_columns(table.columns))


def _names_the_rows(column: Column) -> bool:
    if column.use is Use.REMARK or column.filled.mean() < 0.5:
        return False
    if column.kind is Kind.NUMBER:
        return label_words.ITEM.within(column.name)
    return len(column.labels) > 1


def _describes_an_item(column: Column, candidates: list[Column], table: Table) -> bool:
    """As a launch date does: it never varies within an item, while another of these does."""
    rows = slice(_ROWS_COMPARED)
    texts = [each for each in table.of_kind(Kind.TEXT) if each not in candidates]
    for label in texts[:_MOST_COMPARED] if len(candidates) > 1 else ():
        items = combine([label.labels.take(rows)], min(len(table), _ROWS_COMPARED))
        steady = [each for each in candidates if items.is_uniform(each.periods.codes[rows]).all()]
        is_dated = any(each.periods.grain for each in candidates if each not in steady)
        if items.count > 1 and column in steady and is_dated and not _says_when_made(column):
            return True
    return False


def guess_made(table: Table, time: Column | None) -> Column | None:
    if time is None or time.periods.grain is None:
        return None
    rows = spread_rows(len(table))
    # In a waterfall, the months before each snapshot are there but blank.
    figures = [each.values[rows] for each in amounts(table.columns)]
    if figures and (complete := ~np.isnan(figures).any(axis=0)).any():
        rows = rows[complete]
    for column in table.of_kind(Kind.DATE):
        if (
            column is time
            or not column.periods.grain
            or column.periods.yearless > time.periods.yearless
        ):
            continue
        if table.matched and not (column.from_forecast_side or column.name in table.matched_on):
            continue
        if column.use is Use.LAG or _says_when_made(column) or _dates_the_forecasts(column, time):
            lags = lags_between(column.periods.take(rows), time.periods.take(rows))
            # Snapshots of a whole year have as many months behind them as before them.
            is_plain = column.use is Use.LAG and (lags > 0).mean() > _LEAST_AHEAD
            if is_plain or (lags >= 0).sum() > (lags < 0).sum():
                return column
    return None


def guess_lag_column(table: Table) -> Column | None:
    for column in label_columns(table.columns):
        named = label_words.LAG.within(column.name) and column.kind is not Kind.DATE
        if named and len(column.labels) <= 1000 and not np.isnan(lags_in(column)).all():
            return column
    return None


def _could_be_time(column: Column) -> bool:
    name = column.name
    if label_words.BIRTH.within(name) and column.kind is Kind.DATE:  # unless births are counted
        return bool((np.diff(column.periods.codes[:_ROWS_COMPARED]) >= 0).all())
    named = label_words.DATE.within(name) or label_words.PERIOD.within(name)
    is_span = label_words.LAG.within(name) or label_words.LEAD.within(name)
    is_named = (named or column.use is Use.PERIOD) and not is_span
    return column.kind is Kind.DATE or (is_named and not _lists_phrases(column))


def _lists_phrases(column: Column) -> bool:
    """As the tasks under "Time plan" are. No period takes that many letters and no digit."""
    names = column.labels.names[:_MOST_COMPARED].to_pylist() if column.kind is Kind.TEXT else []
    phrases = (len(each) > _LONGEST_PERIOD and not any(map(str.isdigit, each)) for each in names)
    return 2 * sum(phrases) > len(names) > 0


def _fitness_as_time(column: Column) -> tuple[bool, bool, bool, bool, int]:
    periods = column.periods
    well_filled = bool((periods.codes[spread_rows(column.size)] < 0).mean() < 0.5)
    varies = len(periods) > 1
    return not _says_when_made(column), well_filled, varies, periods.grain is not None, len(periods)


def _dates_the_forecasts(column: Column, target: Column) -> bool:
    """A "Forecast month" is when it was made if a "Target month" or "Month" always follows it."""
    if column is target or not (column.kind is target.kind is Kind.DATE):
        return False
    rest = without_role(target.name)
    is_target = label_words.PERIOD.are_all_of(rest) or label_words.DATE.are_all_of(rest)
    if not (is_target and role_of(column.name) is Role.FORECAST):
        return False
    if figure_words.TARGET.within(column.name) or not column.periods.grain:
        return False
    rows = spread_rows(column.size)
    lags = lags_between(column.periods.take(rows), target.periods.take(rows))
    return bool((lags > 0).any() and not (lags < 0).any())


def _says_when_made(column: Column) -> bool:
    return label_words.MADE.within(column.name)
