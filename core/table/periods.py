"""A column as a time axis: dates, period numbers, or any text in the sheet's order."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from core.arrays import Flags, Floats, Ints, freeze
from core.formatting import as_name
from core.parse import NO_YEAR, Moments, monday_of
from core.records import record
from core.table.clocks import offset_name
from core.table.fiscal import FiscalYear
from core.table.frames import Frame

Grain = Literal["time", "day", "week", "month", "quarter", "year"]
GRAINS: tuple[Grain, ...] = ("time", "day", "week", "month", "quarter", "year")  # fine to coarse
MONTHS_IN: dict[Grain, int] = {"month": 1, "quarter": 3, "year": 12}
_SEASONS: dict[Grain | None, int] = {"day": 7, "week": 52, "month": 12, "quarter": 4}
_MONTH_NAMES = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


@record(eq=False)
class Periods:
    codes: Ints  # each row's place in `points`; -1 where the row has no period
    points: NDArray[Any]  # the distinct periods in time order: moments, numbers or texts
    grain: Grain | None = None  # None unless the points are moments
    offsets: Ints | None = None  # of each point's clock from UTC, in seconds, where that is known
    fiscal: FiscalYear | None = None  # which quarters and years follow
    frame: Frame | None = None  # where the periods are not those of the calendar, as 4-4-5 are not

    def __post_init__(self) -> None:
        freeze(self.codes, self.points)

    @classmethod
    def of(cls, codes: Ints, values: NDArray[Any], grain: Grain | None = None) -> "Periods":
        """From each row's place in `values`, which may repeat, be unsorted, or be NaN or NaT."""
        known = ~np.isnan(values)
        points, places = np.unique(values[known], return_inverse=True)
        lookup = np.full(len(values) + 1, -1, np.int32)  # the spare last entry serves code -1
        lookup[:-1][known] = places
        if grain is None and points.dtype.kind == "M":
            grain = _grain_of(points)
        unchanged = np.array_equal(lookup[:-1], np.arange(len(values)))
        return cls(codes if unchanged else lookup[codes], points, grain)

    @classmethod
    def on_a_clock(cls, codes: Ints, times: Moments, offsets: Ints) -> "Periods":
        """From local times and their offsets. The hour that autumn repeats is two periods."""
        known = np.flatnonzero(~np.isnat(times))
        grain = _grain_of(np.unique(times[known]))
        keys = times - offsets.astype("timedelta64[s]")
        are_midnights = (times[known] == start_of(times[known], "day")).all()
        if not are_midnights and len(np.unique(keys[known])) > len(np.unique(times[known])):
            grain = "time"
        if grain != "time":  # a day is the same day on any clock
            keys = times
        firsts = known[np.unique(keys[known], return_index=True)[1]]
        return cls(cls.of(codes, keys, grain).codes, times[firsts], grain, offsets[firsts])

    @classmethod
    def pooled(cls, parts: Sequence["Periods"], grain: Grain | None) -> "Periods":
        """The rows of one after those of another, with the same code for the same period."""
        starts = np.cumsum([0, *map(len, parts)])
        every = cls.of(
            np.arange(starts[-1]), np.concatenate([each.points for each in parts]), grain
        )
        own_codes = np.split(every.codes.astype(np.int32), starts[1:-1])
        codes = [
            each.for_each_row(own, np.int32(-1)) for each, own in zip(parts, own_codes, strict=True)
        ]
        return replace(every, codes=np.concatenate(codes))

    def __len__(self) -> int:
        return len(self.points)

    @property
    def are_numbered(self) -> bool:
        """1, 2, 3 and so on, rather than dates or names."""
        return bool(self.points.dtype.kind == "f")

    @property
    def yearless(self) -> bool:
        return self.grain is not None and bool((self.points < np.datetime64("0100")).all())

    @property
    def spans_quarters(self) -> bool:
        """Are these months or shorter, over so long that quarters and years are of use?"""
        if self.grain in (None, "quarter", "year") or self.yearless or not len(self):
            return False
        return bool(np.ptp(steps_of(self.points[[0, -1]], "month")) >= 5)

    @property
    def season(self) -> int | None:
        """How many periods make the calendar's own cycle."""
        if self.grain == "time" and len(self) > 1:
            return int(86_400 // np.median(np.diff(self.seconds))) or None
        return _SEASONS.get(self.grain)

    @property
    def instants(self) -> Moments:
        """The points in UTC, if their clock is known."""
        if self.offsets is None:
            return self.points
        return np.asarray(self.points - self.offsets.astype("timedelta64[s]"))

    @cached_property
    def seconds(self) -> Floats:
        """Where each period lies along a chart's axis."""
        if self.points.dtype.kind == "O":
            return np.arange(len(self), dtype=float)
        if self.grain == "time" and self.offsets is not None:
            return (self.instants.astype(np.int64) + self.offsets[:1]).astype(float)
        return (self.points.astype(np.int64) if self.grain else self.points).astype(float)

    @cached_property
    def steps(self) -> Ints:
        """Numbers in which "one period earlier" is one less. Missing months leave a gap."""
        if self.grain in MONTHS_IN or self.grain == "week":
            steps = steps_of(self.points, self.grain)
            # A short week 53 shares its Monday with week 52.
            return np.asarray(steps + np.cumsum(np.diff(steps, prepend=steps[:1] - 1) == 0))
        return np.arange(len(self))

    def coarsened(self, grain: Grain) -> "Periods":
        if grain == self.grain and (self.frame or self.offsets is not None):
            return self
        if self.fiscal and grain in ("quarter", "year"):
            starts = self.fiscal.start_of(self.points, MONTHS_IN[grain])
        else:
            starts = start_of(self.points, grain)
        return replace(Periods.of(self.codes, starts, grain), fiscal=self.fiscal)

    def take(self, rows: Ints | slice) -> "Periods":
        return replace(self, codes=self.codes[rows])

    def take_or_blank(self, rows: Ints) -> "Periods":
        """-1 gives no period."""
        codes = self.codes[rows]
        codes[rows < 0] = -1
        return replace(self, codes=codes)

    def for_each_row(self, of_each_period: NDArray[Any], undated: object) -> NDArray[Any]:
        """Each row gets the value of its period, or `undated` if it has none."""
        lookup = np.append(of_each_period, np.asarray(undated))  # the last entry serves code -1
        return np.asarray(lookup[self.codes])

    def span_name(self, first: int, last: int) -> str:
        """Such as "Jan 2025 to Mar 2025", or the one name where both are the same."""
        return " to ".join(dict.fromkeys((self.name(first), self.name(last))))

    def name(self, code: int) -> str:
        point = self.points[code]
        if self.grain is None:
            return point if isinstance(point, str) else as_name(point)
        if self.fiscal and self.grain in ("quarter", "year") and not self.yearless:
            return self.fiscal.name(point.item(), with_quarter=self.grain == "quarter")
        name = moment_name(point.item(), self.grain)
        if self.offsets is not None and self._repeats_a_time[code]:
            return f"{name} {offset_name(self.offsets[code])}"
        return name

    @cached_property
    def _repeats_a_time(self) -> Flags:
        _, places, counts = np.unique(self.points, return_inverse=True, return_counts=True)
        return np.asarray(counts[places] > 1)


def moment_name(moment: datetime, grain: Grain) -> str:
    year = f" {moment.year}" if moment.year > NO_YEAR + 90 else ""
    month = _MONTH_NAMES[moment.month - 1]
    return {
        "year": year.strip() or "Year",
        "quarter": f"Q{(moment.month + 2) // 3}{year}",
        "month": month + year,
        "time": f"{moment.day} {month}{year} {moment:%H:%M}",
    }.get(grain, f"{moment.day} {month}{year}")


def steps_of(moments: Moments, grain: Grain) -> Ints:
    """Whole periods since 1970."""
    if grain in MONTHS_IN:
        return moments.astype("datetime64[M]").astype(np.int64) // MONTHS_IN[grain]
    if grain == "week":
        return monday_of(moments).astype(np.int64) // 7
    return moments.astype("datetime64[D]" if grain == "day" else "datetime64[h]").astype(np.int64)


def start_of(moments: Moments, grain: Grain) -> Moments:
    if grain in MONTHS_IN:
        moments = (steps_of(moments, grain) * MONTHS_IN[grain]).astype("datetime64[M]")
    elif grain != "time":
        moments = monday_of(moments) if grain == "week" else moments.astype("datetime64[D]")
    return moments.astype("datetime64[s]")


def months_later(moments: Moments, months: Ints | int) -> Moments:
    """As far into their new months as they were into their own."""
    own = moments.astype("datetime64[M]")
    return np.asarray(own + months + (moments - own), "datetime64[s]")


def _grain_of(points: Moments) -> Grain:
    """The coarsest grain that the spacing allows: month ends are months too."""
    if (points != start_of(points, "day")).any():
        return "time" if len(np.unique(start_of(points, "day"))) < len(points) else "day"
    if len(points) < 2:
        return "day"
    gaps = np.diff(points).astype("timedelta64[D]").astype(np.int64)
    shortest: dict[Grain, int] = {"year": 360, "quarter": 85, "month": 28}
    for grain, days in shortest.items():
        if np.median(gaps) >= days and np.diff(steps_of(points, grain)).min() > 0:
            return grain
    return "day" if (gaps % 7).any() else "week"
