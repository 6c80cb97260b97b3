"""A column for each lag, or for each version of a forecast, becomes a row for each."""

from dataclasses import replace

import numpy as np

from core.arrays import Ints
from core.formatting import listed
from core.notices import Notice, Reason
from core.records import record
from core.reshape.rearranging import rearranged
from core.reshape.unfolding import Series, as_kept, as_one_column
from core.table import (
    MONTHS_IN,
    Column,
    Grain,
    NewColumns,
    Periods,
    Table,
    Use,
    any_value,
    combine,
    is_scored,
    key_of,
    leave_out,
    start_of,
)

PERIOD = "Period"
_SECONDS_IN: dict[Grain | None, int] = {"time": 3_600, "day": 86_400, "week": 7 * 86_400}


@record
class Ahead:
    """Each forecast is for the period that lies its lag after the row's date."""

    made: str | None  # None: the table has no dates, and is still to be given one by its name
    step: Grain | None = None  # "time" is an hour; None is one of the dates' own periods


@record
class LagColumns:
    headings: Column  # a row for each: its lag, or when it was made
    series: tuple[Series, ...]
    labels: tuple[str, ...]
    figures: tuple[str, ...]  # of the row's own date, as the actual is: they serve every lag
    ahead: Ahead | None = None  # None: the row's date is the period that they are all for


def by_lag(table: Table, lags: LagColumns) -> Table:
    """A blank cell is a forecast that was not made, and gives no row. A blank row gives one."""
    width = lags.headings.size
    forecasts = [
        as_one_column(table, each, [table[name] if name else None for name in each.columns])
        for each in lags.series
    ]
    filled = np.logical_or.reduce([each.filled for each in forecasts]).reshape(-1, width)
    is_bare = ~filled.any(axis=1)
    filled[is_bare, 0] = True
    cells = np.flatnonzero(filled)
    rows, places = np.divmod(cells, width)
    places[is_bare[rows]] = -1

    new = NewColumns(as_kept(table[name]).take(rows) for name in lags.labels)
    lag = new.add(lags.headings.take(places))
    period, own_rows = table.period_column, rows
    if lags.ahead is not None and lags.ahead.made is not None:
        made = next(each for each in new.columns if each.name == lags.ahead.made)
        targets = periods_ahead(made, new.columns[-1], lags.ahead.step)
        own_rows = _rows_dated(table, lags, rows, targets)
        new.columns[new.columns.index(made)] = replace(made, use=Use.LAG)
        period = new.add(targets)
    for name in lags.figures:
        column = table.located(table[name])
        new.add(column.take(rows if column.use is Use.PRICE else own_rows))
    for column in forecasts:
        new.add(replace(column.take(cells), is_forecast=True))

    names = listed([name for each in lags.series for name in each.columns if name], most=3)
    notice = Notice(
        "layout", f"Forecasts made at different times are told apart by {lag}: {names}."
    )
    result = rearranged(table, rows, new.columns, notice)
    reasons = result.reasons.copy()
    if lags.ahead is not None:
        leave_out(reasons, result[lag].values < 0, Reason.MADE_AFTER_ITS_PERIOD)
    return replace(result, reasons=reasons, period_column=period)


def periods_ahead(made: Column, lag: Column, step: Grain | None) -> Column:
    """The period that each row's forecast is for. A row with no lag keeps its own."""
    dates = made.periods
    pairs = combine([dates, lag.labels], made.size)
    codes, counts = dates.codes[pairs.firsts], np.nan_to_num(lag.values[pairs.firsts]).astype(int)
    points, grain = dates.points[codes], dates.grain
    if grain is None:
        points = points + counts
    elif months := MONTHS_IN.get(step or grain):
        grain = step or grain
        points = start_of(points, grain).astype("datetime64[M]") + counts * months
    else:
        own = (
            np.diff(dates.seconds).min(initial=3_600) if grain == "time" else _SECONDS_IN.get(grain)
        )
        points = points + counts * np.timedelta64(int(_SECONDS_IN.get(step) or own or 0), "s")
        grain = grain if step in (None, grain) else None
    if dates.grain is not None:
        points = points.astype("datetime64[s]")
    rows = np.where(codes < 0, -1, np.arange(len(codes)))[pairs.codes]
    return Column.of_periods(PERIOD, Periods.of(rows, points, grain))


def _rows_dated(table: Table, lags: LagColumns, rows: Ints, targets: Column) -> Ints:
    """For each of `rows`, the row of the same item whose date is its target; -1 if none is."""
    assert lags.ahead is not None and lags.ahead.made is not None
    amounts = [table[name].values for name in lags.figures if table[name].use is not Use.PRICE]
    if not amounts:
        return rows
    dates, wanted = table[lags.ahead.made].periods, targets.periods
    if wanted.grain in MONTHS_IN:
        dates = dates.coarsened(wanted.grain)
    when = Periods.pooled([dates, wanted], wanted.grain)
    both = np.concatenate([np.arange(len(table)), rows])
    naming = [table[name] for name in lags.labels if name != lags.ahead.made]
    items = [key_of(each).take(both) for each in naming if each.use in (Use.LABEL, Use.VERSION)]
    keys = combine([when, *items], len(both))
    sources = np.flatnonzero(
        is_scored(table.reasons) & (dates.codes >= 0) & any_value(amounts, len(table))
    )
    return keys.first_of(sources)[keys.codes[len(table) :]]
