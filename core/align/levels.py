"""Sum to a level, such as family and quarter, before scoring."""

from dataclasses import replace

import numpy as np

from core.align.filters import rejected_labels
from core.align.roles import CALENDAR_COLUMNS, Roles
from core.align.rows import Level, Rows
from core.arrays import Flags, Floats, Ints
from core.formatting import listed, quoted
from core.notices import Reason
from core.problems import Answer, Question
from core.setup import Breakdown, Scope
from core.table import (
    Column,
    Grouping,
    Key,
    NewColumns,
    Periods,
    Table,
    Use,
    combine,
    is_data,
    is_scored,
)


def summed_to_level(rows: Rows, breakdown: Breakdown, scope: Scope) -> Rows:
    """Only scored rows are summed, and apart from them the history that MASE needs."""
    if not all(each.has_point for each in rows.figures.forecasts):
        raise Question(
            "Ranges cannot be added up, and there is no other forecast to add.",
            "The bounds of a sum are not the sum of the bounds.",
            "level",
            (Answer.of("Score the rows as they are", "level", ()),),
        )
    items, stretches, time = _level_columns(rows.roles, breakdown.level)
    used, sums = _sums(rows, items, time, scope)
    firsts = used[sums.firsts]
    labels = [*items, *stretches]
    scored = np.flatnonzero(is_scored(rows.reasons[used]))
    scored_sums = combine([sums.take(scored)], len(scored))
    labels += _grouping_columns(rows.roles, breakdown, [*labels, time], used[scored], scored_sums)

    totals = rows.figures.without_bounds().mapped(lambda values: sums.total(values[used]))
    kept = {each: each.take(firsts) for each in labels}
    period = None if time is None else replace(time.take(firsts), made_from=(), origin=None)
    actual = Column.of_values(rows.roles.compared[0].name, totals.actual)
    forecasts = tuple(Column.of_values(each.name, each.point) for each in totals.forecasts)
    new = NewColumns([*kept.values(), *filter(None, [period]), actual, *forecasts])
    lags = None if rows.lags is None else rows.lags[firsts]
    if lags is not None:
        new.add(Column.of_values("Lag", lags, Use.LAG))
    new.add(Column.of_values("Rows summed", sums.sizes.astype(float), Use.WORKED_OUT))

    measure = kept[rows.roles.measure] if rows.roles.measure else None
    table = Table(
        tuple(new.columns),
        rows.table.row_numbers[firsts],
        np.zeros(len(firsts), np.int8),
        measure_column=measure.name if measure else None,
    )
    roles = Roles(table, actual, forecasts, period, measure=measure, is_series=rows.roles.is_series)
    reasons = np.where(is_scored(rows.reasons[firsts]), Reason.SCORED, Reason.NO_FORECAST)
    periods_per_sum = _periods_per_sum(rows.roles.time, time)
    level = Level(breakdown.level, [kept[each] for each in items], periods_per_sum)
    return Rows(roles, totals, reasons.astype(np.int8), lags, rows, level)


def _level_columns(
    roles: Roles, level: tuple[str, ...]
) -> tuple[list[Column], list[Column], Column | None]:
    """What makes an item, the sheet's own names for stretches of time, and the new periods."""
    named = [roles.label_column(name, "level") for name in level]
    items, stretches, times = [], [], []
    for column in dict.fromkeys([*named, *filter(None, [roles.measure])]):
        if column is roles.time or column.name in CALENDAR_COLUMNS:
            times.append(column)
        elif roles.time and (runs := _runs_of(column, roles.time)):
            stretches.append(column)
            times.append(runs)
        else:
            items.append(column)
    return items, stretches, max(times, key=lambda each: len(each.periods), default=roles.time)


def _runs_of(column: Column, time: Column) -> Column | None:
    """A column such as Quarter or Fiscal year as periods: each run of one label is one."""
    if column.use is not Use.PERIOD:
        return None
    periods, labels = time.periods, column.labels
    dated = np.flatnonzero((periods.codes >= 0) & (labels.codes != labels.blank_code))
    by_period = combine([periods.take(dated)], len(dated))
    if not len(dated) or not by_period.is_uniform(labels.codes[dated]).all():
        return None
    firsts = dated[by_period.firsts]
    starts = periods.codes[firsts[np.diff(labels.codes[firsts], prepend=-1) != 0]]
    runs = np.searchsorted(starts, np.arange(len(periods)), side="right").clip(1) - 1
    codes, points = periods.for_each_row(runs, -1), periods.points[starts]
    summed = Periods.of(codes, points) if periods.grain else Periods(codes, points)
    return Column.of_periods(time.name, summed)


def _sums(
    rows: Rows, items: list[Column], time: Column | None, scope: Scope
) -> tuple[Ints, Grouping]:
    """The rows that are summed, and which sum each goes into. Lags are never added together."""
    scored = is_scored(rows.reasons)
    keys: list[Key] = [each.labels for each in items]
    cells = combine(keys if time is None else [*keys, time.periods], len(scored))
    history = np.zeros(len(scored), bool)
    if time is not None and not scored.all():
        history = _history(rows, scope) & (cells.total(scored) == 0)[cells.codes]
        history &= time.periods.codes >= 0
    if rows.lags is None:
        used = np.flatnonzero(scored | history)
        return used, combine([cells.take(used)], len(used))
    history = _at_one_lag(history, cells, rows.lags)
    used = np.flatnonzero(scored | history)
    lags = Grouping.of_values(np.where(history, np.nan, rows.lags)[used])
    return used, combine([cells.take(used), lags], len(used))


def _history(rows: Rows, scope: Scope) -> Flags:
    """The actuals of the items in view, at any time. Filters on time cut none off from its past."""
    roles, table = rows.roles, rows.table
    history = is_data(table.reasons) & ~np.isnan(rows.figures.actual)
    history &= table.reasons != int(Reason.INCOMPLETE_PERIOD)
    history &= rows.reasons != int(Reason.LEFT_OUT_BY_YOU)
    assert roles.time is not None
    periods = combine([roles.time.periods], len(table))
    for column, rejected in rejected_labels(roles, scope):
        is_about_time = column.use is Use.PERIOD or column is roles.time
        if not (is_about_time and periods.is_uniform(rejected.astype(np.int8)).all()):
            history &= ~rejected
    return history


def _at_one_lag(history: Flags, cells: Grouping, lags: Floats) -> Flags:
    """An actual is listed again for each lag. A sum takes the lag that has most of its rows."""
    lagged = np.flatnonzero(history & ~np.isnan(lags))
    pairs = combine([cells.take(lagged), Grouping.of_values(lags[lagged])], len(lagged))
    owners = cells.codes[lagged[pairs.firsts]] if len(lagged) else lagged
    fullest = np.zeros(cells.count, np.intp)
    by_size = np.argsort(pairs.sizes, kind="stable") if len(lagged) else lagged
    fullest[owners[by_size]] = by_size
    history = history.copy()
    history[lagged] = pairs.codes == fullest[cells.codes[lagged]]
    return history


def _grouping_columns(
    roles: Roles, breakdown: Breakdown, present: list[Column | None], used: Ints, sums: Grouping
) -> list[Column]:
    """The other columns to group by, each of which must hold for a whole sum."""
    columns = []
    for name in breakdown.by:
        column = roles.label_column(name, "by")
        if column in present or column in columns:
            continue
        if not sums.is_uniform(column.labels.codes[used]).all():
            raise _mixed_question(breakdown.level, name)
        if column.name not in CALENDAR_COLUMNS:
            columns.append(column)
    return columns


def _mixed_question(level: tuple[str, ...], name: str) -> Question:
    return Question(
        f"Rows summed to {listed(level)} cannot be grouped by {quoted(name)}.",
        "Each sum mixes several of its values.",
        "by",
        (Answer.of(f"Sum by {name} too", "level", (*level, name)),),
    )


def _periods_per_sum(before: Column | None, after: Column | None) -> int:
    if before is None or after is None or after is before:
        return 1
    dated = np.flatnonzero(before.periods.codes >= 0)
    sum_of_period = np.zeros(len(before.periods), np.intp)
    sum_of_period[before.periods.codes[dated]] = after.periods.codes[dated] + 1
    return int(np.bincount(sum_of_period)[1:].max(initial=1))
