"""A workbook's dates and times as ISO texts, and its lengths of time as hours."""

import datetime as dt
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import numpy as np
import pyarrow as pa

from core.arrays import Flags, Floats, Ints
from core.read import arrow_arrays
from core.read.grid import Hours, Value
from core.regexes import regex

NUMBER, DATE, DURATION = range(3)  # what a cell's format shows its number as

_DAY = 86_400
_DAY_ZERO = dt.datetime(1899, 12, 30)
_UNIX_EPOCH = 25_569  # as Excel counts days
_YEAR_10000 = 2_958_466
_DAYS_TO_1904 = 1_462
_BUILT_IN_DATES = {*range(14, 23), *range(27, 37), 45, 47, *range(50, 59), *range(71, 82)}
_BUILT_IN_DURATION = 46
_LITERALS = regex(r'"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]|general|standard|fixed')


def style_kinds(format_ids: list[int], codes: dict[int, str | None]) -> Ints:
    """The kind of each style, and a last one for any style that is not listed."""
    kinds = {id_: _format_kind(id_, codes.get(id_)) for id_ in set(format_ids)}
    return np.array([*(kinds[id_] for id_ in format_ids), NUMBER], np.int8)


def _format_kind(format_id: int, code: str | None) -> int:
    if code is None:
        if format_id == _BUILT_IN_DURATION:
            return DURATION
        return DATE if format_id in _BUILT_IN_DATES else NUMBER
    return format_kind(code)


@lru_cache(maxsize=1_024)
def format_kind(code: str) -> int:
    symbols = _LITERALS.sub("", code.lower()).partition(";")[0]
    if re.search(r"\[[hms]", symbols):
        return DURATION
    return DATE if re.search("[dmyhs]", symbols) else NUMBER


def serial_hours(serials: Floats) -> Floats:
    """To the microsecond, which clears away what a fraction of a day cannot hold exactly."""
    return np.asarray((serials.clip(-1e100, 1e100) * _DAY).round(6) / 3_600)


def serial_value(serial: float, kind: int, from_1904: bool = False) -> Value:
    """What one number stands for, under a format of this kind."""
    if kind == DURATION:
        return Hours(serial_hours(np.array(serial)))
    if kind != DATE or not 0 <= serial < _YEAR_10000 - _DAYS_TO_1904 - 1:
        return serial
    if serial < 1:
        return clock_text(serial * _DAY)
    return moment_text(_DAY_ZERO + dt.timedelta(serial + _days_off(serial, from_1904)))


def serial_of(moment: dt.datetime) -> float:
    serial = (moment - _DAY_ZERO) / dt.timedelta(days=1)
    return serial - int(_days_off(serial - 1, from_1904=False))


def _days_off(serials: Any, from_1904: bool) -> Any:
    """Excel believes in 29 February 1900, so the days before it are off by one."""
    return _DAYS_TO_1904 if from_1904 else serials < 60


def serial_texts(serials: Floats, from_1904: bool) -> Iterator[tuple[Flags, pa.Array]]:
    """Which of Excel's day counts get which texts. Those that are no possible date get none."""
    seconds = np.rint(serials.clip(-_YEAR_10000, _YEAR_10000) * _DAY).astype(np.int64)
    is_clock = (seconds >= 0) & (serials < 1)
    if is_clock.any():
        yield is_clock, clock_texts(seconds[is_clock])
    seconds += _DAY * _days_off(serials, from_1904)
    is_date = ~is_clock & (serials >= 1) & (seconds < _YEAR_10000 * _DAY)
    seconds -= _UNIX_EPOCH * _DAY
    days = seconds // _DAY
    at_midnight = days * _DAY == seconds
    for chosen, values, kind in (
        (is_date & at_midnight, days, pa.date32()),
        (is_date & ~at_midnight, seconds, pa.timestamp("s")),
    ):
        if chosen.any():  # dates repeat, so each is written out once
            coded = arrow_arrays.of_integers(values[chosen], kind).dictionary_encode()
            yield chosen, coded.dictionary.cast(pa.string()).take(coded.indices)


def iso_text(written: str) -> str:
    """A date that the file itself holds in ISO form, in the one spelling used here."""
    try:
        return moment_text(dt.datetime.fromisoformat(written))
    except ValueError:
        return written.removeprefix("T").partition(".")[0]


def moment_text(moment: dt.datetime) -> str:
    """To the second, and a bare date at midnight."""
    if moment.microsecond >= 500_000 and moment.year < dt.MAXYEAR:
        moment += dt.timedelta(seconds=1)
    return moment.replace(tzinfo=None).isoformat(" ", "seconds").removesuffix(" 00:00:00")


def clock_texts(seconds: Ints) -> pa.Array:
    distinct, places = np.unique(seconds, return_inverse=True)
    return arrow_arrays.take(arrow_arrays.strings([*map(clock_text, distinct.tolist())]), places)


def clock_text(seconds: float) -> str:
    """A time of day, or a duration, whose hours may pass 24."""
    minutes, second = divmod(round(abs(seconds)), 60)
    return f"{'-' if seconds < 0 else ''}{minutes // 60:02}:{minutes % 60:02}:{second:02}"
