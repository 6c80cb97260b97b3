"""The one place that leaves rows out. Each gets the first reason that applies to it."""

from collections.abc import Iterator

import numpy as np

from core.arrays import Flags, Floats, Ints
from core.formatting import count, listed, quoted
from core.notices import LAST_NON_DATA, Reason
from core.prepare import doubts
from core.prepare.choices import Choices
from core.prepare.grouping import Grouping, Key, combine
from core.prepare.rows import Rows, frame_of
from core.prepare.time_columns import lags_of
from core.problems import Answer, Question
from core.setup import Setup
from core.tidy.column import Column
from core.tidy.periods import start_of
from core.tidy.table import Reasons

_ONE_SIDED = (Reason.ONLY_IN_THE_ACTUALS, Reason.ONLY_IN_THE_FORECASTS)


def align(choices: Choices, setup: Setup) -> Rows:
    columns = doubts.check_columns(choices)
    doubts.check_dates(choices, setup)
    reasons = choices.table.reasons.copy()
    values = [column.values for column in columns]
    lags = lags_of(choices.time, choices.made, choices.lag_column)

    def leave_out(rows: Flags | Ints, reason: Reason) -> None:
        reasons[rows] = np.where(reasons[rows] == Reason.SCORED, reason, reasons[rows])

    # What the user did not ask to see is set aside first, so that it raises no questions.
    for unwanted, reason in _unwanted(choices, setup, lags):
        reasons[unwanted & ((reasons == Reason.SCORED) | (reasons > LAST_NON_DATA))] = reason
    if choices.table.matched:
        values = _settle_unmatched(choices, setup, reasons, values)
    for column in columns:
        leave_out(column.numbers.unread, Reason.NOT_A_NUMBER)
    if setup.blanks == "zero":
        values = _blanks_as_zero(choices, columns, values)

    no_actual, *no_forecast = (np.isnan(each) for each in values)
    none, some = np.logical_and.reduce(no_forecast), np.logical_or.reduce(no_forecast)
    leave_out(no_actual & none, Reason.NO_VALUES)
    leave_out(no_actual, Reason.NO_ACTUAL)
    leave_out(none, Reason.NO_FORECAST)
    leave_out(some, Reason.NOT_IN_EVERY_FORECAST)
    if setup.skip_closed:
        leave_out(closed_rows(choices, values, reasons, lags), Reason.CLOSED_PERIOD)
    if choices.weight is not None:
        usable = choices.weight.values >= 0
        leave_out(~usable, Reason.BLANK_OR_NEGATIVE_WEIGHT)
        values = [each * np.where(usable, choices.weight.values, np.nan) for each in values]
    if setup.level and choices.time is not None:
        leave_out(choices.time.periods.codes < 0, Reason.NO_DATE)

    frame = frame_of({column.name: each for column, each in zip(columns, values, strict=True)})
    return Rows(choices, setup, frame, reasons, lags)


def closed_rows(
    choices: Choices, values: list[Floats], reasons: Reasons, lags: Floats | None
) -> Flags:
    """Periods in which a forecast is a copy of the actual throughout: it was overwritten."""
    closed = np.zeros(len(reasons), bool)
    actual, *forecasts = values
    copies = [forecast == actual for forecast in forecasts]
    if choices.time is None or not any(each.any() for each in copies):
        return closed
    rows = np.flatnonzero(reasons == Reason.SCORED)
    keys: list[Key] = [choices.time.periods.take(rows)]
    periods = combine(keys if lags is None else [*keys, Grouping.of_values(lags[rows])], len(rows))
    telling = periods.total(actual[rows] != 0)
    for copied in copies:
        whole = periods.total(~copied[rows]) == 0
        # One exact hit can be luck; several in a period, or a run from the start, cannot.
        opening = np.logical_and.accumulate(whole) & (whole[:2].all() and len(whole) > 2)
        closed[rows] |= (whole & ((telling > 1) | (opening & (telling > 0))))[periods.codes]
    return closed


def _unwanted(
    choices: Choices, setup: Setup, lags: Floats | None
) -> Iterator[tuple[Flags, Reason]]:
    for field, filters in (("where", setup.where), ("focus", setup.focus)):
        for each in filters:
            column = choices.label_column(each.column, field)
            named = column.labels.among(each.values)
            if not named.any() and each.values and not each.exclude:
                known = listed(column.labels.names[:8].to_pylist(), len(column.labels), most=8)
                raise Question(
                    f"No row has {listed([quoted(v) for v in each.values], joiner='or')} "
                    f"in {quoted(column.name)}.",
                    f"It has {known}.",
                    field,
                    (Answer("Show everything", field, ()),),
                )
            yield (named == each.exclude)[column.labels.codes], Reason.FILTERED_OUT
    if setup.since or setup.until:
        days = choices.time
        if days is None or days.periods.grain is None:
            raise Question("A range of dates needs a column of dates.", "Choose one.", "time")
        points = days.periods.points.astype("datetime64[D]")
        first = start_of(np.array([setup.since or "0001-01-01"], "M8[D]"), days.periods.grain)
        inside = (points >= first) & (points <= np.datetime64(setup.until or "9999-12-31"))
        yield ~np.append(inside, False)[days.periods.codes], Reason.FILTERED_OUT
    if setup.lag is not None:
        if lags is None:
            raise Question(
                f"Lag {setup.lag} is chosen, but no column gives the lag.",
                "Choose the column that says when each forecast was made, or its lag.",
                "made",
                (Answer("Use every row", "lag", None),),
            )
        # An actual with no forecast at all has no lag, and is as unmatched at one lag as at any.
        without = np.isnan(lags) & np.isnan(choices.forecasts[0].values)
        yield (lags != setup.lag) & ~without, Reason.OTHER_LAG


def _settle_unmatched(
    choices: Choices, setup: Setup, reasons: Reasons, values: list[Floats]
) -> list[Floats]:
    """Clears the reason of each one-sided row that is to count, and fills its other side."""
    one_sided = np.isin(reasons, _ONE_SIDED)
    has_value = np.logical_or.reduce([~np.isnan(each) for each in values])
    reasons[one_sided & ~has_value] = Reason.NO_VALUES
    unmatched = one_sided & has_value
    if setup.unmatched is None and unmatched.any():
        raise doubts.unmatched_question(choices.table, reasons, unmatched)
    if setup.unmatched != "zero":
        return values
    absent = [reasons == Reason.ONLY_IN_THE_FORECASTS]
    absent += [reasons == Reason.ONLY_IN_THE_ACTUALS] * (len(values) - 1)
    reasons[unmatched] = Reason.SCORED
    return [
        np.where(gone & np.isnan(each), 0.0, each)
        for gone, each in zip(absent, values, strict=True)
    ]


def _blanks_as_zero(
    choices: Choices, columns: tuple[Column, ...], values: list[Floats]
) -> list[Floats]:
    """Not in the history before the first forecast, nor in the future after the last actual."""
    table = choices.table
    when = np.arange(len(table)) if choices.time is None else choices.time.periods.codes
    data = ((table.reasons == Reason.SCORED) | (table.reasons > LAST_NON_DATA)) & (when >= 0)
    has_actual, *has_forecast = (~np.isnan(each) for each in values)
    any_forecast = np.logical_or.reduce(has_forecast)
    last = when[data & has_actual].max(initial=-1)
    filled = []
    for column, each, starts in zip(columns, values, [any_forecast, *has_forecast], strict=True):
        first = when[data & starts].min(initial=len(table))
        blank = np.isnan(each) & (when >= first) & (when <= last) & (has_actual | any_forecast)
        blank[column.numbers.unread] = False
        filled.append(np.where(blank, 0.0, each))
    return filled


def check_something_is_scored(rows: Rows) -> None:
    if len(rows):
        return
    why = listed([f"{count(n, 'row')}: {reason.words}" for reason, n in rows.left_out().items()])
    narrowed = [
        field
        for field in ("focus", "where", "since", "until", "lag")
        if getattr(rows.setup, field) not in (None, ())
    ]
    raise Question(
        "No row has both an actual and a forecast to score.",
        f"Left out: {why}. Check the chosen columns{' and the filters' if narrowed else ''}.",
        narrowed[0] if narrowed else "forecasts",
        tuple(
            Answer("Remove the filter", field, getattr(Setup(), field)) for field in narrowed[:1]
        ),
    )
