"""How the errors are spread: the histogram, and the share of rows within a given error."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from core.arrays import Flags, Floats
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

    def beyond(self, low: float, high: float) -> Remark | None:
        """Says what the chart's range leaves out."""
        outside = self.known[(self.known < low) | (self.known > high)]
        if not len(outside):
            return None
        furthest = self.say(float(outside[np.abs(outside).argmax()]))
        share = percent(100 * len(outside) / len(self.known))
        text = f"{count(len(outside), 'row')} ({share}) off the chart, as far as {furthest}."
        pick = self.pick("off the chart", lambda values: (values < low) | (values > high))
        return Remark(text, (Link("Show", pick),))


def histogram(errors: Errors) -> Chart:
    signed, setup = errors.kind != "absolute_error", errors.analysis.setup
    low, high = bulk(errors.known)
    width = _bin_width(errors.known, low, high)
    # Signed bins are centred on zero, so that a perfect row is on neither side.
    whole = width == 1 and _are_whole(errors.known)
    shift = 0.5 if signed or whole else 0.0

    def bin_of(values: Floats) -> Floats:
        return np.floor(values / width + (shift + 1e-9))

    first, last = (int(each) for each in bin_of(np.array([low, high])))
    bins = np.clip(bin_of(errors.known), first - 1, last + 1).astype(np.intp) - (first - 1)
    counts = np.bincount(bins, minlength=last - first + 3)[1:-1].astype(float)
    numbers = np.arange(first, last + 1)
    lefts = (numbers - shift) * width

    def bars(chosen: Flags, colour: str, name: str = "") -> Bars:
        at = np.flatnonzero(chosen & (counts > 0))

        def span(bar: int) -> str:
            if whole:
                return f"of {errors.say(numbers[at[bar]])}"
            return f"from {errors.say(lefts[at[bar]])} to {errors.say(lefts[at[bar]] + width)}"

        return Bars(
            lefts[at] + 0.04 * width,
            lefts[at] + 0.96 * width,
            np.zeros(len(at)),
            counts[at],
            colour=colour,
            name=name if len(at) else "",
            tip=lambda bar: f"{count(int(counts[at[bar]]), 'row')}\nwith an error {span(bar)}",
            action=lambda bar: errors.pick(
                f"with an error {span(bar)}", lambda values: bin_of(values) == numbers[at[bar]]
            ),
        )

    layers: list[Marks] = [
        bars(numbers == 0 if signed else counts > 0, "neutral" if signed else "too low")
    ]
    if signed:
        for side in (-1, 1):
            way = wording.direction(side, setup)
            layers.append(bars(side * numbers > 0, way, way.capitalize()))
    layers.append(Rule(0, upright=True, colour="ink"))
    left, right = float(lefts[0]), float(lefts[-1] + width)
    mean = float(errors.known.mean())
    mean = 0.0 if abs(mean) < 1e-9 * width else mean
    off_chart = "" if min(left, 0) <= mean <= max(right, 0) else ", off the chart"
    layers.append(Rule(mean, True, True, colour="mean", name=f"Mean {errors.say(mean)}{off_chart}"))
    return Chart(
        "How the errors are spread",
        number_axis(errors.label, min(left, 0), max(right, 0), errors.percent, whole, 0.02),
        number_axis("Rows", 0, float(counts.max()), whole=True),
        tuple(layers),
        errors.beyond(left - 1e-9 * width, right),
    )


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
