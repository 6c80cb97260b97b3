"""Columns that follow from others: hour and weekday, size of forecast, and class of item."""

import calendar
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

import numpy as np

from core.align.segments import ABC, PATTERNS, Demand
from core.arrays import Flags, Floats, Ints
from core.formatting import number
from core.problems import Question
from core.table import Column, Periods, steps_of

Derived = Literal["hour", "weekday", "size", "abc", "pattern"]
DERIVED_COLUMNS: dict[Derived, str] = {
    "hour": "Hour of the day",
    "weekday": "Day of the week",
    "size": "Size of the forecast",
    "abc": "ABC class",
    "pattern": "Demand pattern",
}
HOURS = tuple(f"{hour:02}" for hour in range(24))
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_SIZE_BANDS = 5
_FEWEST_ROWS_FOR_SIZES = 60
_MOST_ROWS_MEASURED = 20_000


def derived_kind(name: str) -> Derived | None:
    """Of "Hour of the day", or just "hour"."""
    wanted = name.casefold().strip()
    spellings = DERIVED_COLUMNS.items()
    return next((kind for kind, full in spellings if wanted in (kind, full.casefold())), None)


def derived_names(time: Column | None, forecasts: Sequence[Column]) -> list[str]:
    """Those worth offering: a cycle that the dates go round twice, and sizes among enough rows."""
    kinds: list[Derived] = []
    periods = None if time is None else time.periods
    if periods is not None and periods.grain in ("time", "day") and len(periods):
        days = int(np.ptp(steps_of(periods.points[[0, -1]], "day"))) + 1
        if periods.grain == "time" and days >= 2:
            kinds.append("hour")
        if days >= 14 and not periods.yearless:
            kinds.append("weekday")
    if forecasts and np.count_nonzero(~np.isnan(forecasts[0].values)) >= _FEWEST_ROWS_FOR_SIZES:
        kinds += ["size"] if len(size_edges(forecasts[0].sample)) else []
    return [DERIVED_COLUMNS[each] for each in kinds]


def derived_column(
    kind: Derived, time: Column | None, forecasts: Sequence[Column], data: Flags, field: str
) -> Column:
    """Its labels have an order of their own, as periods do. `field` is the choice that named it."""
    if kind == "size":
        return _sizes(forecasts, data, field)
    grains = ("time",) if kind == "hour" else ("time", "day", "week")
    if time is None or time.periods.grain not in grains or time.periods.yearless:
        what = "times of day" if kind == "hour" else "days with dates"
        advice = "Choose a date column that has them, or group by something else."
        raise Question(f"There are no {what} to take the {kind} from.", advice, field)
    periods = time.periods
    places, names = (hours(periods), HOURS) if kind == "hour" else (weekdays(periods), WEEKDAYS)
    return _ordered(kind, periods.for_each_row(places, -1), names, time.name)


def segment_column(kind: Derived, demand: Demand, weight: Column | None, source: str) -> Column:
    if kind == "abc":
        return _ordered(kind, demand.abc(None if weight is None else weight.values), ABC, source)
    return _ordered(kind, demand.patterns(), PATTERNS, source)


def hours(periods: Periods) -> Ints:
    """For each period, its place in HOURS."""
    return steps_of(periods.points, "time") % 24


def weekdays(periods: Periods) -> Ints:
    """For each period, its place in WEEKDAYS."""
    return (steps_of(periods.points, "day") + calendar.THURSDAY) % 7  # as 1 January 1970 was


def size_edges(sample: Floats) -> Floats:
    """Where each band but the first begins: at fifths of these forecasts, in round figures."""
    sample = sample[~np.isnan(sample)]
    if not len(sample):
        return sample
    cuts = np.unique(np.quantile(sample, np.linspace(0, 1, _SIZE_BANDS + 1)))
    gaps = np.diff(cuts)
    steps = 10 ** np.floor(np.log10(np.minimum(gaps[:-1], gaps[1:]) / 2) + 1e-9)
    return np.array([float(f"{each:.12g}") for each in np.round(cuts[1:-1] / steps) * steps])


def size_name(edges: Sequence[float], first: int, last: int) -> str:
    """The name of the bands from `first` to `last`, taken together."""
    if not edges:
        return "any size"
    if first == 0:
        return f"under {number(edges[last], 12)}"
    if last == len(edges):
        return f"{number(edges[first - 1], 12)} or more"
    return f"{number(edges[first - 1], 12)} to {number(edges[last], 12)}"


def _sizes(forecasts: Sequence[Column], data: Flags, field: str) -> Column:
    """Bands of the first forecast that a row has. Bands of the actual would always lean.

    They are cut over the whole table, so that looking inside one does not move them.
    """
    if not forecasts:
        raise Question("There is no forecast to take the size of.", "Choose one.", field)
    values = np.full(len(data), np.nan)
    for each in forecasts:
        values = np.where(np.isnan(values), each.values, values)
    known = values[data & ~np.isnan(values)]
    if len(known) > _MOST_ROWS_MEASURED:
        known = np.random.default_rng(0).choice(known, _MOST_ROWS_MEASURED)
    edges = size_edges(known)
    codes = np.where(np.isnan(values), -1, np.searchsorted(edges, values, "right"))
    names = [size_name(edges.tolist(), band, band) for band in range(len(edges) + 1)]
    return _ordered("size", codes, names, forecasts[0].name)


def _ordered(kind: Derived, codes: Ints, names: Sequence[str], source: str) -> Column:
    column = Column.of_periods(DERIVED_COLUMNS[kind], Periods(codes, np.array(names, object)))
    return replace(column, made_from=(source,))
