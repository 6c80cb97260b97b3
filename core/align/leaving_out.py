"""Leave out the rows of data that cannot be scored, or that the user did not ask for.

Each gets the first reason that applies to it. Rows that are no data at all come with theirs.
"""

from dataclasses import replace
from functools import partial

import numpy as np

from core.align.closed import closed_rows
from core.align.filters import unwanted_rows
from core.align.roles import Roles
from core.align.rows import Figures, Forecast, Rows
from core.align.unmatched import settle_unmatched
from core.arrays import Flags, Floats
from core.formatting import count, listed, quoted
from core.notices import Reason
from core.problems import Answer, Question
from core.setup import Scope
from core.table import Column, Grouping, Reasons, combine, is_data, is_scored, leave_out

_NARROWING = ("focus", "where", "since", "until", "last", "lag")


def align(roles: Roles, scope: Scope, needs_dates: bool = False) -> Rows:
    """Rows that are to be summed by period need dates."""
    assert roles.actual is not None
    reasons, lags = roles.table.reasons.copy(), roles.lags
    forecasts = tuple(map(Forecast.of, roles.forecasts))
    figures = Figures(roles.actual.values, forecasts)

    # What the user did not ask to see is set aside first, so that it raises no questions.
    for unwanted, reason in unwanted_rows(roles, scope):
        np.putmask(reasons, unwanted & is_data(reasons), reason)
    if roles.table.matched:
        figures = settle_unmatched(roles.table, figures, reasons, scope.unmatched)
    on_own_rows = scope.scored_on == "own"
    for column in roles.compared:
        unread = column.numbers.unread
        if on_own_rows and column is not roles.actual:
            unread = unread[~figures.has_forecast[unread]]
        leave_out(reasons, unread, Reason.NOT_A_NUMBER)
    if scope.blanks == "zero":
        figures = _blanks_as_zero(roles, figures)
    _leave_out_blanks(reasons, figures, on_own_rows)
    if lags is not None:
        lags = _with_implied_lags(lags, reasons, scope.lag)
    if scope.skip_closed is not False:
        figures = _without_closed_periods(Rows(roles, figures, reasons, lags), scope)
    if roles.weight is not None:
        figures = _weighted(figures, roles.weight.values, reasons)
    if needs_dates and roles.time is not None:
        leave_out(reasons, roles.time.periods.codes < 0, Reason.NO_DATE)
    rows = Rows(roles, figures, reasons, lags)
    if on_own_rows and len(rows):
        _check_own_rows(rows, are_to_be_summed=needs_dates)
    return rows


def check_something_is_scored(rows: Rows, scope: Scope) -> None:
    if len(rows):
        return
    why = listed([f"{count(n, 'row')}: {reason.words}" for reason, n in rows.left_out().items()])
    headline = "No row has both an actual and a forecast to score."
    advice = f"Left out: {why}. Check the chosen columns"
    for field in _NARROWING:
        if getattr(scope, field) != (default := getattr(Scope(), field)):
            answer = Answer.of("Remove the filter", field, default)
            if set(rows.left_out()) & {Reason.FILTERED_OUT, Reason.OTHER_LAG}:
                headline = "The filters leave no row to score."
            raise Question(headline, f"{advice} and the filters.", field, (answer,))
    raise Question(headline, f"{advice}.", "forecasts")


def _blanks_as_zero(roles: Roles, figures: Figures) -> Figures:
    """Not in the history before the first forecast, nor in the future after the last actual."""
    size, lags = len(roles.table), roles.lags
    when = np.arange(size) if roles.time is None else roles.time.periods.codes
    data = is_data(roles.table.reasons) & (when >= 0)
    has_actual, has_forecast = ~np.isnan(figures.actual), figures.has_forecast
    fillable = (has_actual | has_forecast) & (when <= when[data & has_actual].max(initial=-1))
    by_lag = Grouping.whole(size) if lags is None else Grouping.of_values(lags)

    def filled(column: Column, values: Floats, forecast: Flags) -> Floats:
        # Each lag begins in its own period, and one that was never forecast never begins.
        firsts = by_lag.smallest(when, data & forecast)
        begun = when >= firsts[by_lag.codes]
        if lags is not None:
            if column is not roles.actual and roles.time is not None:
                # A snapshot that was never saved is no forecast of zero.
                snapshots = combine([roles.time.periods, by_lag], size)
                begun &= (snapshots.total(data & forecast) > 0)[snapshots.codes]
            begun |= np.isnan(lags) & (when >= firsts.min())
        blank = np.isnan(values) & fillable & begun
        blank[column.numbers.unread] = False
        return np.where(blank, 0.0, values)

    forecasts = (
        replace(each, point=filled(column, each.point, ~np.isnan(each.point)))
        for column, each in zip(roles.forecasts, figures.forecasts, strict=True)
    )
    return Figures(filled(roles.compared[0], figures.actual, has_forecast), tuple(forecasts))


def _leave_out_blanks(reasons: Reasons, figures: Figures, on_own_rows: bool) -> None:
    columns = (figures.actual, *(each.point for each in figures.forecasts))
    if not any(np.isnan(each.max(initial=0)) for each in columns):
        return
    no_actual = np.isnan(figures.actual)
    no_forecast = [np.isnan(each.point) for each in figures.forecasts]
    none, some = np.logical_and.reduce(no_forecast), np.logical_or.reduce(no_forecast)
    leave_out(reasons, no_actual & none, Reason.NO_VALUES)
    leave_out(reasons, no_actual, Reason.NO_ACTUAL)
    leave_out(reasons, none, Reason.NO_FORECAST)
    if not on_own_rows:
        leave_out(reasons, some, Reason.NOT_IN_EVERY_FORECAST)


def _without_closed_periods(rows: Rows, scope: Scope) -> Figures:
    """Gives their rows a reason. On its own rows, a forecast loses only what it copies."""

    def closed_in(*forecasts: Forecast) -> Flags:
        figures = replace(rows.figures, forecasts=forecasts)
        find = partial(closed_rows, rows.roles, figures, rows.reasons, rows.lags)
        return find(only_the_first=True) | (find() if scope.skip_closed else False)

    forecasts = rows.figures.forecasts
    if scope.scored_on == "shared":
        leave_out(rows.reasons, closed_in(*forecasts), Reason.CLOSED_PERIOD)
        return rows.figures
    opened = (
        replace(each, point=np.where(closed_in(each), np.nan, each.point)) for each in forecasts
    )
    figures = replace(rows.figures, forecasts=tuple(opened))
    leave_out(rows.reasons, ~figures.has_forecast, Reason.CLOSED_PERIOD)
    return figures


def _check_own_rows(rows: Rows, are_to_be_summed: bool) -> None:
    for each in rows.forecasts:
        gaps = np.isnan(each.point)
        if gaps.all():
            others = tuple(name for name in rows.names if name != each.name)
            raise Question(
                f"{quoted(each.name)} has no forecast for any of the rows to score.",
                "Score the others without it, or check the filters.",
                "forecasts",
                (Answer.of("Score the others", "forecasts", others),),
            )
        if are_to_be_summed and gaps.any():
            raise Question(
                "Rows cannot be added up while each forecast is scored on its own rows.",
                "Each forecast would need sums of its own.",
                "scored_on",
                (Answer.of("Use the rows that all of them cover", "scored_on", "shared"),),
            )


def _with_implied_lags(lags: Floats, reasons: Reasons, chosen: int | None) -> Floats:
    """A missing forecast that counts as zero belongs to the lag in view, if there is just one."""
    scored = is_scored(reasons)
    missing = scored & np.isnan(lags)
    if not missing.any():
        return lags
    in_view = np.unique(lags[scored & ~missing]) if chosen is None else [chosen]
    return np.where(missing, in_view[0], lags) if len(in_view) == 1 else lags


def _weighted(figures: Figures, weights: Floats, reasons: Reasons) -> Figures:
    usable = weights >= 0
    leave_out(reasons, ~usable, Reason.BLANK_OR_NEGATIVE_WEIGHT)
    weights = np.where(usable, weights, np.nan)
    return figures.mapped(lambda values: values * weights)
