"""Turn typed dates into moments in time, a whole column at once."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from core.arrays import Flags, Ints
from core.setup import DateOrder
from core.tidy.date_grammar import date_shape
from core.tidy.shapes import shaped

Moments = NDArray[np.datetime64]
NO_YEAR = 4  # a leap year that no real data has: where bare months and quarters are placed
_ABSENT = -1
_SERIAL_ZERO = np.datetime64("1899-12-30", "s")
_DAY = np.timedelta64(86_400, "s")


@dataclass(frozen=True, eq=False)
class TypedDates:
    """The digits of each text, by field, before any choice of day or month first."""

    fields: defaultdict[str, Ints]  # _ABSENT where a text has no such field
    understood: Flags
    dotted: bool

    def has(self, field: str) -> Flags:
        return np.asarray(self.fields[field] != _ABSENT)

    def moments(self, order: DateOrder) -> Moments:
        """NaT where the text is no date, or no such day exists."""
        fields = self.fields
        day_key, month_key = ("first", "second") if order == "day-first" else ("second", "first")
        year = np.where(fields["year"] < 100, _with_century(fields["year"]), fields["year"])
        year = np.where(self.has("year"), year, NO_YEAR)
        month = np.maximum.reduce([fields["month"], fields[month_key], 3 * fields["quarter"] - 2])
        month = np.where(self.has("quarter") & (month < 0), 0, month)
        day = np.maximum(fields["day"], fields[day_key])
        month, day = np.where(month < 0, 1, month), np.where(day < 0, 1, day)

        months = ((year - 1970) * 12 + month - 1).astype("datetime64[M]")
        days = months.astype("datetime64[D]") + (day - 1).astype("timedelta64[D]")
        valid = self.understood & (month >= 1) & (month <= 12) & (days.astype("M8[M]") == months)
        valid &= ~self.has("year") | ((year >= 1800) & (year <= 2200))
        if (weekly := self.has("week")).any():
            fourth = days + np.timedelta64(3, "D")  # 4 January is always in ISO week 1
            weeks = (7 * (fields["week"] - 1)).astype("timedelta64[D]")
            days = np.where(weekly, monday_of(fourth) + weeks, days)
            valid &= ~weekly | ((fields["week"] >= 1) & (fields["week"] <= 53))

        hour, minute, second = (
            np.maximum(fields[name], 0) for name in ("hour", "minute", "second_of_minute")
        )
        valid &= (hour <= 24) & (minute < 60) & (second <= 60)
        moments = days.astype("M8[s]") + (3600 * hour + 60 * minute + second).astype("m8[s]")
        moments = np.where(self.has("serial"), _SERIAL_ZERO + fields["serial"] * _DAY, moments)
        valid &= ~self.has("serial") | ((fields["serial"] > 18_000) & (fields["serial"] < 74_000))
        return np.where(valid, moments, np.datetime64("NaT", "s"))


def split_dates(texts: pa.Array, weeks: bool = False) -> TypedDates:
    """With `weeks`, 202507 is the seventh week rather than July."""
    cells = shaped(texts)
    size = len(texts)
    fields: defaultdict[str, Ints] = defaultdict(lambda: np.full(size, _ABSENT))
    understood, dotted = np.zeros(size, bool), True
    by_shape = np.argsort(cells.codes, kind="stable")
    ends = np.cumsum(np.bincount(cells.codes, minlength=len(cells.shapes)))
    for shape, start, end in zip(cells.shapes, np.append(0, ends), ends, strict=False):
        if (meaning := date_shape(shape)) is None:
            continue
        rows = by_shape[start:end]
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

    weekly = weeks or 12 < fields["month_or_week"].max(initial=0) <= 53
    _settle(fields, "month_or_week", "week" if weekly else "month")
    _settle(fields, "year_or_day", "day" if _are_days(fields) else "year")
    return TypedDates(fields, understood, dotted)


def serial_moments(serials: NDArray[np.float64]) -> Moments:
    return np.asarray(_SERIAL_ZERO + np.round(serials * 86_400).astype("timedelta64[s]"))


def monday_of(days: Moments) -> Moments:
    since_monday = (days.astype("datetime64[D]").astype(np.int64) + 3) % 7
    return np.asarray(days.astype("datetime64[D]") - since_monday.astype("timedelta64[D]"))


def _with_century(years: Ints) -> Ints:
    return years + np.where(years < 60, 2000, 1900)


def _settle(fields: defaultdict[str, Ints], either: str, meant: str) -> None:
    fields[meant] = np.maximum(fields[meant], fields.pop(either, _ABSENT))


def _are_days(fields: defaultdict[str, Ints]) -> bool:
    """Is the 25 of "Jan 25" a day? Years come with many months each; days do not."""
    present = fields["year_or_day"] != _ABSENT
    numbers, months = np.unique(fields["year_or_day"][present]), fields["month"][present]
    if not len(numbers) or numbers[-1] > 31 or numbers[0] == 0:
        return False
    return (
        len(numbers) > len(np.unique(months))
        or len(numbers) > 12
        or 3 * len(numbers) > present.sum() > 4
    )
