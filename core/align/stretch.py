"""The stretch that is scored, from `since` to `until`, both included.

Each end is written as the date column counts time: an ISO day or moment, a period's number, or a
period's name. With no date column, it is a row's number in the sheet.
"""

from datetime import datetime
from typing import Literal

import numpy as np

from core.align.roles import Roles
from core.arrays import Flags
from core.formatting import quoted
from core.problems import Answer, Question
from core.setup import Scope
from core.table import Column, Periods, moment_name, start_of

End = Literal["since", "until"]
_IS_INSIDE: dict[End, np.ufunc] = {"since": np.greater_equal, "until": np.less_equal}


def outside_the_stretch(roles: Roles, scope: Scope) -> Flags:
    """Rows with no period are outside any stretch."""
    time = roles.time
    inside = np.ones(len(roles.table) if time is None else len(time.periods), bool)
    ends: dict[End, str | None] = {"since": scope.since, "until": scope.until}
    for end, text in ends.items():
        if text:
            inside &= (
                _rows_within(roles, text, end) if time is None else periods_within(time, text, end)
            )
    return ~inside if time is None else ~time.periods.for_each_row(inside, False)


def has_full_dates(periods: Periods) -> bool:
    return periods.grain is not None and not periods.yearless


def end_at(periods: Periods, code: int) -> str:
    """How a stretch that starts or ends with this period writes it."""
    if not has_full_dates(periods):
        return periods.name(code)
    point = periods.points[code]
    if periods.grain != "time":
        return str(np.datetime_as_string(point, "D"))
    return str(np.datetime_as_string(point, "s")).removesuffix(":00")


def end_in_words(time: Column | None, text: str, end: End) -> str:
    """Such as "3 Mar 2025", "Q2 2025", "Week 12" or "row 40"."""
    if time is None:
        return f"row {text}" if text.isdigit() else text
    if time.periods.are_numbered:
        return f"{time.name} {text}"
    if not has_full_dates(periods := time.periods) or (moment := _moment(text)) is None:
        return text
    inside = np.flatnonzero(_within_dates(periods, text, end))
    if periods.grain in ("month", "quarter", "year") and 0 < len(inside) < len(periods):
        return periods.name(inside[0 if end == "since" else -1])
    return moment_name(moment, "time" if ":" in text else "day")


def periods_within(time: Column, text: str, end: End) -> Flags:
    """For each period: whether it is on the inner side of this end."""
    periods, is_inside = time.periods, _IS_INSIDE[end]
    if has_full_dates(periods):
        return _within_dates(periods, text, end)
    if (code := _code_named(periods, text)) is not None:
        return np.asarray(is_inside(np.arange(len(periods)), code))
    if periods.are_numbered and text.removeprefix("-").replace(".", "", 1).isdecimal():
        return np.asarray(is_inside(periods.points, float(text)))
    advice = f"Its periods run from {periods.name(0)} to {periods.name(len(periods) - 1)}."
    raise _question(f"{quoted(time.name)} has no period {quoted(text)}.", advice, end)


def _rows_within(roles: Roles, text: str, end: End) -> Flags:
    if not text.isdecimal():
        answers = (Answer.of("Remove the filter", end, None),)
        raise Question("A range of dates needs a column of dates.", "Choose one.", "time", answers)
    return np.asarray(_IS_INSIDE[end](roles.table.row_numbers, float(text)))


def _within_dates(periods: Periods, text: str, end: End) -> Flags:
    """A day takes in all of its hours, and `since` all of the period that it falls in."""
    assert periods.grain is not None
    if (moment := _moment(text)) is None:
        advice = "Write it as year, month and day, such as 2025-01-31."
        raise _question(f"{quoted(text)} is not a date.", advice, end)
    at = np.array([moment], "datetime64[s]")
    if end == "since":
        return np.asarray(periods.points >= start_of(at, periods.grain))
    return np.asarray((periods.points if ":" in text else start_of(periods.points, "day")) <= at)


def _moment(text: str) -> datetime | None:
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        return None
    return moment if "-" in text and moment.tzinfo is None else None


def _code_named(periods: Periods, text: str) -> int | None:
    """Numbers and full dates are compared as such, and are not looked for by name."""
    if has_full_dates(periods) or periods.are_numbered:
        return None
    wanted = text.casefold().strip()
    codes = range(len(periods))
    return next((code for code in codes if periods.name(code).casefold() == wanted), None)


def _question(headline: str, advice: str, end: End) -> Question:
    return Question(headline, advice, end, (Answer.of("Remove the filter", end, None),))
