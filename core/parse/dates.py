"""Turn typed dates into moments in time, a whole column at once."""

from collections import defaultdict
from dataclasses import replace
from typing import Literal

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from core.arrays import Flags, Floats, Ints
from core.parse.date_grammar import DateForm, date_form
from core.parse.digit_patterns import patterned
from core.parse.zones import ZONE_OFFSETS
from core.records import record

Moments = NDArray[np.datetime64]
NO_YEAR = 4  # a leap year that no real data has: where bare months and quarters are placed
FIRST_SERIAL, LAST_SERIAL = 18_000, 74_000  # about 1950 and 2100
_ABSENT = -1
_SERIAL_ZERO = np.datetime64("1899-12-30", "s")
_NO_MOMENT = np.datetime64("NaT", "s")
_DAY = np.timedelta64(86_400, "s")


@record
class DateStyle:
    """How a column writes its dates, wherever its texts could mean more than one thing."""

    order: Literal["day-first", "month-first", "year-first"] | None = None  # of 01/02/25
    order_in_doubt: bool = False  # nothing in the file rules out day and month the other way round
    six_digits: Literal["month", "week"] = "month"  # the 07 of 202507
    after_month: Literal["year", "day"] = "year"  # the 25 of "Jan 25"
    runs_on: bool = False  # months without a year enter the next one each time that they fall back
    serials: bool = False  # the numbers are Excel's counts of days

    @property
    def swapped(self) -> "DateStyle":
        """With day and month the other way round."""
        order: Literal["day-first", "month-first"]
        order = "day-first" if self.order == "month-first" else "month-first"
        return replace(self, order=order)


@record(eq=False)
class TypedDates:
    """The digits of each text, by field, before a DateStyle has said what they mean."""

    fields: defaultdict[str, Ints]  # _ABSENT where a text has no such field
    understood: Flags
    dotted: bool
    offsets: Floats  # from UTC, in seconds; NaN where a text states none

    def has(self, field: str) -> Flags:
        return np.asarray(self.fields[field] != _ABSENT)

    def moments(self, style: DateStyle) -> Moments:
        """NaT where the text is no date, or no such day exists."""
        moments = self.settled(style)._moments()
        return _running_on(moments) if style.runs_on else moments

    def settled(self, style: DateStyle) -> "TypedDates":
        """With each field that could mean two things filed under what it does mean."""
        fields = self.fields.copy()
        meanings: dict[str, str] = {
            "month_or_week": style.six_digits,
            "year_or_day": style.after_month,
        }
        if style.order == "year-first":
            fields["day"] = fields.pop("year", fields["day"])
            meanings |= {"first": "year", "second": "month"}
        elif style.order == "month-first":
            meanings |= {"first": "month", "second": "day"}
        else:
            meanings |= {"first": "day", "second": "month"}
        for either, meant in meanings.items():
            if either in fields:
                fields[meant] = np.maximum(fields[meant], fields.pop(either))
        return replace(self, fields=fields)

    def _moments(self) -> Moments:
        days, real_day = self._days()
        seconds, real_time = self._time_of_day()
        moments = np.where(self.understood & real_day & real_time, days + seconds, _NO_MOMENT)
        serial = self.fields["serial"]
        is_serial = (serial > FIRST_SERIAL) & (serial < LAST_SERIAL)
        from_serial = np.where(is_serial, _SERIAL_ZERO + serial * _DAY, _NO_MOMENT)
        return np.where(self.has("serial"), from_serial, moments)

    def _days(self) -> tuple[Moments, Flags]:
        """Each text's day, and whether the calendar has such a day."""
        fields = self.fields
        year = np.where(fields["year"] < 100, _with_century(fields["year"]), fields["year"])
        year = np.where(self.has("year"), year, NO_YEAR)
        month = np.where(self.has("month"), fields["month"], 1)
        month = np.where(self.has("quarter"), 3 * fields["quarter"] - 2, month)
        day = np.where(self.has("day"), fields["day"], 1)

        months = ((year - 1970) * 12 + month - 1).astype("datetime64[M]")
        days = months.astype("datetime64[D]") + (day - 1).astype("timedelta64[D]")
        real = (month >= 1) & (month <= 12) & (days.astype("datetime64[M]") == months)
        real &= ~self.has("year") | ((year >= 1800) & (year <= 2200))
        if (weekly := self.has("week")).any():
            fourth = days + np.timedelta64(3, "D")  # 4 January is always in ISO week 1
            weeks = (7 * (fields["week"] - 1)).astype("timedelta64[D]")
            mondays = monday_of(fourth) + weeks
            # A week 53 that ISO lacks takes the day before, to differ from next year's first.
            thursdays = mondays + np.timedelta64(3, "D")
            is_extra = thursdays.astype("datetime64[Y]") > fourth.astype("datetime64[Y]")
            days = np.where(weekly, mondays - is_extra.astype("timedelta64[D]"), days)
            real &= ~weekly | ((fields["week"] >= 1) & (fields["week"] <= 53))
        return days, real

    def _time_of_day(self) -> tuple[NDArray[np.timedelta64], Flags]:
        hour, minute, second = (
            np.maximum(self.fields[name], 0) for name in ("hour", "minute", "second_of_minute")
        )
        real = (hour <= 24) & (minute < 60) & (second <= 60)
        return (3600 * hour + 60 * minute + second).astype("timedelta64[s]"), real


def split_dates(texts: pa.Array) -> TypedDates:
    cells = patterned(texts)
    size = len(texts)
    fields: defaultdict[str, Ints] = defaultdict(lambda: np.full(size, _ABSENT))
    understood, dotted = np.zeros(size, bool), True
    offsets, zones = np.full(size, np.nan), set()
    by_pattern = np.argsort(cells.codes, kind="stable")
    ends = np.cumsum(np.bincount(cells.codes, minlength=len(cells.patterns)))
    for pattern, start, end in zip(cells.patterns, np.append(0, ends), ends, strict=False):
        if (meaning := date_form(pattern)) is None:
            continue
        rows = by_pattern[start:end]
        starts = cells.offsets[rows]
        understood[rows] = True
        dotted &= meaning.dotted or "first" not in meaning.digits
        for name, places in meaning.digits.items():
            value = np.zeros(len(rows), np.int64)
            for place in places:
                value = 10 * value + cells.data[starts + place] - ord("0")
            fields[name][rows] = value
        if meaning.month:
            fields["month"][rows] = meaning.month
        if meaning.half:
            fields["hour"][rows] = fields["hour"][rows] % 12 + (12 if meaning.half == "p" else 0)
        offsets[rows] = _offsets(meaning, fields, rows)
        zones.add(meaning.zone)
    if zones == {"CST"}:  # with no CDT beside it, this could be China's
        offsets[:] = np.nan
    return TypedDates(fields, understood, dotted, offsets)


def _offsets(meaning: DateForm, fields: defaultdict[str, Ints], rows: Ints) -> Floats | float:
    if not meaning.sign:
        return 3600 * ZONE_OFFSETS.get(meaning.zone, np.nan)
    minutes = 60 * fields["offset_hour"][rows] + np.maximum(fields["offset_minute"][rows], 0)
    return (60 * meaning.sign * minutes).astype(float)


def serial_moments(serials: NDArray[np.float64]) -> Moments:
    return np.asarray(_SERIAL_ZERO + np.round(serials * 86_400).astype("timedelta64[s]"))


def monday_of(days: Moments) -> Moments:
    since_monday = (days.astype("datetime64[D]").astype(np.int64) + 3) % 7
    return np.asarray(days.astype("datetime64[D]") - since_monday.astype("timedelta64[D]"))


def _with_century(years: Ints) -> Ints:
    return years + np.where(years < 60, 2000, 1900)


def _running_on(moments: Moments) -> Moments:
    known = np.flatnonzero(~np.isnat(moments))
    own = moments[known]
    years = np.cumsum(np.diff(own, prepend=own[:1]) < np.timedelta64(0, "s"))
    months = own.astype("datetime64[M]")
    shifted = moments.copy()
    shifted[known] = (months + (12 * years).astype("timedelta64[M]")) + (own - months)
    return shifted
