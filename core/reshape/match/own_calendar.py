"""Put the periods of one table in their true years: fiscal ones, or those that it leaves unsaid."""

from dataclasses import replace

import numpy as np

from core.arrays import Flags
from core.notices import Notice
from core.records import record
from core.reshape.match.dating import Dating, periods_as_dated
from core.reshape.match.shared import in_numbered_years
from core.table import (
    WEEK,
    Calendar,
    Column,
    Content,
    FiscalYear,
    Kind,
    Periods,
    Table,
    Use,
    is_scored,
)


@record
class OwnCalendar:
    column: str
    dating: Dating | None = None  # None: numbered periods stay such, but go in their years' order
    fiscal: FiscalYear | None = None
    notices: tuple[Notice, ...] = ()
    runs_on: bool = False  # months with no year enter the next one with each January


def on_own_calendar(table: Table, calendar: OwnCalendar) -> Table:
    """The column keeps its labels, so that filters and marks still find their rows."""
    column: Column = table[calendar.column]
    if calendar.runs_on:
        dates = Calendar(_running_on(column.periods, is_scored(table.reasons)))
    elif calendar.dating is None:
        dates = Calendar(in_numbered_years(column) or column.periods)
    else:
        periods = replace(
            periods_as_dated(table, column.name, calendar.dating), fiscal=calendar.fiscal
        )
        if calendar.dating.frame.length == WEEK:
            periods = replace(periods, frame=calendar.dating.frame)
        dates = replace(column.calendar, periods=periods)
    content = Content.of_labels(column.labels, dates)
    placed = replace(column, content=content, kind=Kind.DATE, use=Use.PERIOD)
    return replace(table.with_column(placed), notices=(*table.notices, *calendar.notices))


def _running_on(periods: Periods, counted: Flags) -> Periods:
    rows = np.flatnonzero(counted & (periods.codes >= 0))
    codes = np.full(len(counted), -1, np.int32)
    codes[rows] = np.arange(len(rows))
    first = periods.points[periods.codes[rows[0]]].astype("datetime64[M]")
    months = first + np.arange(len(rows)).astype("timedelta64[M]")
    return Periods(codes, months.astype("datetime64[s]"), "month")
