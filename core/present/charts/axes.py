"""Axes with round ticks, and the range that shows the bulk of some values."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from core import formatting
from core.arrays import Floats
from core.present.charts.parts import Axis, Ticks
from core.table import GRAINS, Grain, Periods, moment_name, start_of, steps_of

_SAMPLE = 50_000
_CALENDAR_STEPS: tuple[tuple[Grain, str, tuple[int, ...]], ...] = (
    ("time", "h", (1, 3, 6, 12)),
    ("day", "D", (1, 2, 7, 14)),
    ("month", "M", (1, 2, 3, 6)),
    ("year", "Y", (1, 2, 5, 10, 20, 50, 100, 500)),
)


def short_figure(value: float, percent: bool, digits: int = 3, beside: float = 0) -> str:
    text = formatting.compact(value, digits, beside)
    return f"{text}%" if percent else text


def round_step(rough: float) -> float:
    """The next of 1, 2, 5, 10, 20, …"""
    power = 10.0 ** math.floor(math.log10(rough))
    return next(power * each for each in (1, 2, 5, 10) if power * each >= rough * (1 - 1e-9))


def number_axis(
    label: str,
    low: float,
    high: float,
    *,
    percent: bool = False,
    whole: bool = False,
    margin: float = 0.05,
) -> Axis:
    """An end that is exactly zero gets no margin, so that bars stand on the axis."""
    if not high - low > 1e-12 * abs(high):
        low, high = low - abs(low) / 10, high + (abs(high) / 10 or 1)
    pad = margin * (high - low)
    low, high = low and low - pad, high and high + pad

    def ticks(room: int) -> Ticks:
        step = max(round_step((high - low) / max(room, 1)), 1.0 if whole else 0.0)
        values = step * np.arange(math.ceil(low / step), math.floor(high / step) + 1)
        digits = 2 + math.ceil(math.log10(max(abs(low), abs(high), step) / step))
        return [
            (each, short_figure(each, percent, digits, beside=np.abs(values).max()))
            for each in values.tolist()
        ]

    return Axis(label, low, high, ticks, figures_at=np.asarray, percent=percent)


def stretched_axis(
    label: str, high: float, knee: float, percent: bool
) -> tuple[Axis, Callable[[Floats], Floats]]:
    """An axis from zero whose every step is ten times the last, and how to place values on it."""
    first = 10.0 ** math.floor(math.log10(knee))

    def place(values: Floats) -> Floats:
        return np.arcsinh(3 * values / first)

    def ticks(room: int) -> Ticks:
        values = first * 10.0 ** np.arange(math.floor(math.log10(high / first)) + 1)
        values = np.append(0, values[:: math.ceil(len(values) / max(room - 1, 1))])
        return [(float(place(each)), short_figure(each, percent)) for each in values]

    def figures_at(places: Floats) -> Floats:
        return np.sinh(places) * first / 3

    name, top = f"{label}, each step ×10", 1.03 * float(place(np.array(high)))
    return Axis(name, 0, top, ticks, figures_at=figures_at, percent=percent), place


def names_axis(names: Sequence[str], label: str = "", downwards: bool = True) -> Axis:
    """The first name is at 0 and the next at −1, or at 1 when not `downwards`."""
    sign = -1 if downwards else 1
    ticks = [(float(sign * place), name) for place, name in enumerate(names)]
    low, high = sorted((-0.6 * sign, sign * (len(names) - 0.4)))
    return Axis(label, low, high, lambda room: ticks, names=True)


def category_axis(names: Sequence[str], label: str = "", every_one: bool = False) -> Axis:
    """Along the bottom, from 0. Where there is little room, names are skipped or else cut short."""

    def ticks(room: int) -> Ticks:
        stride, longest = math.ceil(len(names) / max(room, 1)), 18
        if every_one:
            stride, longest = 1, min(max(7 * room // len(names), 3), 30)
        places = range(0, len(names), stride)
        return [(float(at), formatting.shortened(names[at], longest)) for at in places]

    return Axis(label, -0.6, len(names) - 0.4, ticks)


def period_axis(periods: Periods, label: str, low: float, high: float, pad: float) -> Axis:
    places = periods.seconds
    shown = np.flatnonzero((places >= low) & (places <= high))

    def own_ticks(room: int) -> Ticks:
        codes = shown[:: math.ceil(len(shown) / max(room, 1))]
        return [
            (float(places[code]), formatting.shortened(periods.name(code), 18)) for code in codes
        ]

    def calendar_ticks(room: int) -> Ticks:
        ends = np.array([low, high]).astype(np.int64).astype("datetime64[s]")
        for grain, unit, strides in _CALENDAR_STEPS:
            if GRAINS.index(grain) < GRAINS.index(periods.grain or "time"):
                continue
            first, last = steps_of(ends, grain).tolist()
            for stride in strides:
                if (last - first) / stride <= room:
                    shift = 1970 if grain == "year" else 0
                    steps = np.arange(first + -(first + shift) % stride, last + 1, stride)
                    moments = start_of(steps.astype(f"datetime64[{unit}]"), grain)
                    return [
                        (float(each.astype(np.int64)), moment_name(each.item(), grain))
                        for each in moments
                    ]
        return own_ticks(room)

    if periods.are_numbered and len(shown) > 12:
        return number_axis(label, low - pad, high + pad, whole=True, margin=0)
    by_calendar = periods.grain is not None and len(shown) > 24
    return Axis(
        "" if periods.grain else label,
        low - pad,
        high + pad,
        calendar_ticks if by_calendar else own_ticks,
    )


def bulk(values: Floats) -> tuple[float, float]:
    """The range to draw: all of it, unless a few far values would squash the rest into a sliver."""
    least, most = float(values.min()), float(values.max())
    sample = values[:: max(1, len(values) // _SAMPLE) | 1]
    for tail in (0.25, 0.1, 0.02):
        lower, upper = np.quantile(sample, [tail, 1 - tail])
        if upper > lower:
            break
    reaches = (4, 8, 16) if len(values) >= 30 else (25,)
    for reach in reaches:
        low, high = lower - reach * (upper - lower), upper + reach * (upper - lower)
        inside = sample[(sample >= low) & (sample <= high)]
        if len(inside) >= 0.94 * len(sample):
            break
    if upper == lower or most - least <= 1.5 * np.ptp(inside):
        return least, most
    return (least if least >= low else float(inside.min())), (
        most if most <= high else float(inside.max())
    )
