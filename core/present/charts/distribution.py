"""How the errors are spread: the histogram, and the share of rows within a given error."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from core.arrays import Flags, Floats, Ints
from core.evaluate.analysis import Analysis
from core.formatting import count, number, percent
from core.present import wording
from core.present.blocks import Link, Remark, RowPick
from core.present.charts.axes import bulk, number_axis, round_step
from core.present.charts.parts import Bars, Chart, Line, Marks, Points, Rule, series_colour
from core.view import ErrorKind

KIND_NAMES: dict[ErrorKind, str] = {
    "error": "Error",
    "absolute_error": "Absolute error",
    "percent_error": "% error",
}
_CURVE_POINTS = 300


@dataclass(frozen=True, eq=False)
class Errors:
    """One kind of error, of one forecast, for each scored row."""

    analysis: Analysis
    kind: ErrorKind
    values: Floats  # NaN where a percentage is skipped
    known: Floats

    @classmethod
    def of(cls, analysis: Analysis, forecast: int, kind: ErrorKind) -> "Errors":
        kind = "percent_error" if analysis.unlike_units else kind
        values = analysis.terms(forecast)[kind]
        gaps = np.isnan(values)
        return cls(analysis, kind, values, values[~gaps] if gaps.any() else values)

    @property
    def percent(self) -> bool:
        return self.kind == "percent_error"

    @property
    def label(self) -> str:
        if self.kind == "error":
            return f"Error: {wording.error_definition(self.analysis.setup)}"
        return (
            f"Error as % of the {self.analysis.setup.percent_of}"
            if self.percent
            else "Size of the miss"
        )

    def say(self, value: float) -> str:
        return wording.amount(value, self.analysis, self.percent)

    def pick(self, description: str, test: Callable[[Floats], Flags]) -> RowPick:
        return RowPick(description, lambda: self.analysis.rows.positions[test(self.values)])


@dataclass(frozen=True, eq=False)
class Bins:
    """Bin 0 has the errors of exactly zero, bin 1 those up to one width, bin −1 down to one."""

    errors: Errors
    width: float
    numbers: Ints
    counts: Floats

    @classmethod
    def of(cls, errors: Errors) -> "Bins":
        low, high = bulk(errors.known)
        width = _bin_width(errors.known, low, high)
        first, last = (int(each) for each in _bin_numbers(np.array([low, high]), width))
        # A spare bin at each end takes whatever is off the chart.
        places = np.clip(_bin_numbers(errors.known, width), first - 1, last + 1) - (first - 1)
        counts = np.bincount(places.astype(np.intp), minlength=last - first + 3)[1:-1]
        return cls(errors, width, np.arange(first, last + 1), counts.astype(float))

    @property
    def exact(self) -> bool:
        """Whether each bin is one whole number."""
        return self.width == 1 and _are_whole(self.errors.known)

    @property
    def sides(self) -> list[tuple[str, str, Flags]]:
        """The name, colour and bins of each kind of bar."""
        right = ("Exactly right", "neutral", self.numbers == 0)
        if self.errors.kind == "absolute_error":
            return [("Missed", "too low", self.numbers > 0), right]
        ways = {side: wording.direction(side, self.errors.analysis.setup) for side in (-1, 1)}
        return [
            *((way.capitalize(), way, side * self.numbers > 0) for side, way in ways.items()),
            right,
        ]

    def span(self, number: int) -> str:
        ends = (number,) if self.exact or not number else sorted((number, number - np.sign(number)))
        return " to ".join(self.errors.say(end * self.width) for end in ends)

    def pick(self, number: int) -> RowPick:
        description = f"with an error of {self.span(number)}"
        return self.errors.pick(
            description, lambda values: _bin_numbers(values, self.width) == number
        )

    def beyond(self) -> Remark | None:
        errors, first, last = self.errors, self.numbers[0], self.numbers[-1]
        if self.counts.sum() == len(errors.known):
            return None

        def is_outside(values: Floats) -> Flags:
            numbers = _bin_numbers(values, self.width)
            return np.asarray((numbers < first) | (numbers > last))

        outside = errors.known[is_outside(errors.known)]
        furthest = errors.say(float(outside[np.abs(outside).argmax()]))
        share = percent(100 * len(outside) / len(errors.known))
        text = f"{count(len(outside), 'row')} ({share}) off the chart, as far as {furthest}."
        return Remark(text, (Link("Show", errors.pick("off the chart", is_outside)),))


def histogram(errors: Errors) -> Chart:
    bins = Bins.of(errors)
    bars = [_bars(bins, *side) for side in bins.sides]
    left = min(float(each.left.min(initial=0)) for each in bars)
    right = max(float(each.right.max(initial=0)) for each in bars)
    mean = float(errors.known.mean())
    mean = 0.0 if abs(mean) < 1e-9 * bins.width else mean
    name = f"Mean {errors.say(mean)}" + ("" if left <= mean <= right else ", off the chart")
    return Chart(
        "How the errors are spread",
        number_axis(errors.label, left, right, errors.percent, bins.exact, margin=0.03),
        number_axis("Rows", 0, float(bins.counts.max()), whole=True),
        (
            *bars,
            Rule(0, upright=True, colour="ink"),
            Rule(mean, upright=True, dashed=True, colour="mean", name=name),
        ),
        bins.beyond(),
    )


def _bars(bins: Bins, name: str, colour: str, chosen: Flags) -> Bars:
    drawn = chosen & (bins.counts > 0)
    numbers, counts = bins.numbers[drawn], bins.counts[drawn]
    middles = bins.width * (numbers if bins.exact else numbers - np.sign(numbers) / 2)
    halves = bins.width * np.where(bins.exact | (numbers != 0), 0.46, 0.2)
    return Bars(
        middles - halves,
        middles + halves,
        np.zeros(len(numbers)),
        counts,
        colour=colour,
        name=name if len(numbers) else "",
        tip=lambda bar: (
            f"{count(int(counts[bar]), 'row')}\nwith an error of {bins.span(numbers[bar])}"
        ),
        action=lambda bar: bins.pick(numbers[bar]),
    )


def _bin_numbers(values: Floats, width: float) -> Floats:
    # A hair less, so that binary rounding does not tip 0.3 out of the bin that ends at 0.3.
    numbers: Floats = np.copysign(np.ceil(np.abs(values) * ((1 - 1e-9) / width)), values)
    return numbers


def share_within(errors: list[Errors], names: list[str]) -> Chart:
    """A curve for each forecast: the higher, the better."""
    sizes = [np.sort(np.abs(each.known)) for each in errors]
    first, alone = errors[0], len(errors) == 1
    reached = [float(each[math.ceil(0.9 * len(each)) - 1]) for each in sizes]
    high = max(*(bulk(each)[1] for each in sizes), 1.05 * max(reached))
    layers: list[Marks] = [
        _curve(each, ordered, high, series_colour(place), "" if alone else names[place])
        for place, (each, ordered) in enumerate(zip(errors, sizes, strict=True))
    ]
    title = "Share of rows within a given miss"
    caption = Remark("The higher a curve, the more of its misses are small.")
    if alone:
        share = 100 * float(np.searchsorted(sizes[0], reached[0], "right")) / len(sizes[0])
        rows = "All rows" if share == 100 else f"{number(math.floor(share))}% of rows"
        caption = Remark(f"{rows} were within {first.say(reached[0])}.")
        layers.append(Points(np.array(reached), np.array([share]), 9, colour="mean"))
    label = "Size of the miss" + (
        f", as % of the {first.analysis.setup.percent_of}" * first.percent
    )
    return Chart(
        title,
        number_axis(label, 0, high, first.percent),
        number_axis("Rows", 0, 100, percent=True),
        tuple(layers),
        caption,
    )


def _curve(errors: Errors, ordered: Floats, high: float, colour: str, name: str) -> Line:
    few = len(ordered) <= _CURVE_POINTS
    limits = np.unique(ordered) if few else np.linspace(0, high, _CURVE_POINTS)
    shares = 100 * np.searchsorted(ordered, limits, "right") / len(ordered)
    if few:  # a staircase, since no row lies between two neighbours
        limits = np.concatenate([[0], np.repeat(limits, 2), [max(1.05 * high, limits[-1])]])
        shares = np.repeat(np.append(0, shares), 2)

    def tip(point: int) -> str:
        share = 100 * float(np.searchsorted(ordered, limits[point], "right")) / len(ordered)
        return f"{name}\n{percent(share)} of rows were within {errors.say(limits[point])}".strip()

    def missed_by_more(point: int) -> RowPick:
        limit = limits[point]
        return errors.pick(
            f"missed by more than {errors.say(limit)}", lambda each: np.abs(each) > limit
        )

    return Line(limits, shares, colour=colour, name=name, tip=tip, action=missed_by_more)


def _bin_width(values: Floats, low: float, high: float) -> float:
    span = max(high - low, max(abs(low), abs(high)) / 3) or 1.0
    width = round_step(span / np.clip(2 * math.sqrt(len(values)), 5, 60))
    return max(width, 1.0) if _are_whole(values) else width


def _are_whole(values: Floats) -> bool:
    return bool((values[:2000] % 1 == 0).all())
