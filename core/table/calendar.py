"""A column as a time axis: its dates in a given style, else its numbers, else the sheet's order."""

from dataclasses import replace

import numpy as np

from core.arrays import Floats, Ints
from core.parse import FIRST_SERIAL, LAST_SERIAL, DateStyle, TypedDates, serial_moments
from core.records import record
from core.table.labels import Labels
from core.table.periods import Grain, Periods


@record(eq=False)
class Calendar:
    periods: Periods
    rival: Periods | None = None  # with day and month swapped, while their order is in doubt
    example: str = ""  # a date that the two readings disagree on

    @property
    def sorts_alike(self) -> bool:
        return self.rival is None or np.array_equal(self.periods.codes, self.rival.codes)

    def take_or_blank(self, rows: Ints) -> "Calendar":
        rival = self.rival and self.rival.take_or_blank(rows)
        return replace(self, periods=self.periods.take_or_blank(rows), rival=rival)


def calendar_of_dates(labels: Labels, typed: TypedDates, style: DateStyle) -> Calendar:
    """`typed` has the digits of each of the labels' names."""
    moments = typed.moments(style)
    stated = typed.offsets[~np.isnat(moments)]
    if len(stated) and not np.isnan(stated).any():
        periods = Periods.on_a_clock(
            labels.codes, moments, np.nan_to_num(typed.offsets).astype(int)
        )
    else:
        periods = Periods.of(labels.codes, moments, _stated_grain(typed.settled(style)))
    if not style.order_in_doubt:
        return Calendar(periods)
    swapped = typed.moments(style.swapped)
    differ = (moments != swapped) & ~np.isnat(moments) & ~np.isnat(swapped)
    return Calendar(periods, Periods.of(labels.codes, swapped), labels.name(int(differ.argmax())))


def calendar_of_numbers(labels: Labels, values: Floats, serials: bool) -> Calendar:
    distinct = np.full(len(labels), np.nan)
    distinct[labels.codes] = values
    if not serials:
        return Calendar(Periods.of(labels.codes, distinct))
    is_serial = (distinct > FIRST_SERIAL) & (distinct < LAST_SERIAL)
    return Calendar(Periods.of(labels.codes, serial_moments(np.where(is_serial, distinct, np.nan))))


def calendar_of_texts(labels: Labels) -> Calendar:
    places = np.arange(len(labels), dtype=float)
    places[places == labels.blank_code] = np.nan
    periods = Periods.of(labels.codes, places)
    texts = labels.names.to_numpy(zero_copy_only=False)[periods.points.astype(int)]
    return Calendar(replace(periods, points=texts))


def _stated_grain(typed: TypedDates) -> Grain | None:
    """The grain that the spelling itself gives, as "Q1 2025" does."""
    if (typed.has("day") | typed.has("serial")).any():
        return None
    grains: tuple[Grain, ...] = ("week", "month", "quarter")
    return next((grain for grain in grains if typed.has(grain).any()), "year")
