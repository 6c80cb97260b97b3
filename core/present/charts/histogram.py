"""How the errors are spread."""

import math
from functools import cached_property

import numpy as np

from core.arrays import Flags, Floats, Ints
from core.evaluate.direction import direction_of
from core.formatting import count, percent
from core.present import wording
from core.present.blocks import Link, Remark, RowPick
from core.present.charts.axes import bulk, number_axis, round_step, short_figure
from core.present.charts.categories import CategoryChart, Trace
from core.present.charts.errors import Errors
from core.present.charts.parts import Bars, Chart, Colour, Rule, series_colour
from core.records import record

_TITLE = "How the errors are spread"
_MOST_SPANS = 8


@record(eq=False)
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
        places = _bin_numbers(errors.known, width)
        np.clip(places, first - 1, last + 1, out=places)
        places -= first - 1
        counts = np.bincount(places.astype(np.intp), minlength=last - first + 3)[1:-1]
        return cls(errors, width, np.arange(first, last + 1), counts.astype(float))

    @property
    def exact(self) -> bool:
        """Whether each bin is one whole number."""
        return self.width == 1 and _are_whole(self.errors.known)

    @property
    def sides(self) -> list[tuple[str, Colour, Flags]]:
        """The name, colour and bins of each kind of bar."""
        sides: list[tuple[str, Colour, Flags]] = []
        if self.errors.kind == "absolute_error":
            sides.append(("Missed", series_colour(0), self.numbers > 0))
        else:
            for sign in (-1, 1):
                way = direction_of(sign, self.errors.analysis.setup.formula)
                sides.append((wording.DIRECTIONS[way].capitalize(), way, sign * self.numbers > 0))
        return [*sides, ("Exactly right", "neutral", self.numbers == 0)]

    def span(self, number: int) -> str:
        ends = (number,) if self.exact or not number else sorted((number, number - np.sign(number)))
        return " to ".join(self.errors.say(end * self.width) for end in ends)

    def pick(self, number: int) -> RowPick:
        description = f"with an error of {self.span(number)}"
        return self.errors.pick(
            description, lambda values: _bin_numbers(values, self.width) == number
        )

    @cached_property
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
    name = f"Mean {errors.say(mean)}, off the chart"
    # With every row on the chart the mean is too, though rounding may tip it into the next bin.
    beyond, own_bin = bins.beyond, _bin_numbers(np.array(mean), bins.width)
    if beyond is None or bins.numbers[0] <= own_bin <= bins.numbers[-1]:
        name, left, right = f"Mean {errors.say(mean)}", min(left, mean), max(right, mean)
    return Chart(
        _TITLE,
        number_axis(
            errors.label, left, right, percent=errors.percent, whole=bins.exact, margin=0.03
        ),
        number_axis("Rows", 0, float(bins.counts.max()), whole=True),
        (
            *bars,
            Rule(0, upright=True, colour="ink"),
            Rule(mean, upright=True, dashed=True, colour="mean", name=name),
        ),
        beyond,
        plain=in_categories(bins),
    )


def in_categories(bins: Bins) -> CategoryChart:
    shown = bins.exact | (bins.numbers != 0) | (bins.counts > 0)
    traces = [
        Trace(name, colour, (bins.counts * chosen)[shown])
        for name, colour, chosen in bins.sides
        if bins.counts[chosen].any()
    ]
    numbers = bins.numbers[shown].tolist()
    if len(numbers) > _MOST_SPANS:  # each bar goes by its outer end, or the labels would fill it
        spans = [short_figure(number * bins.width, bins.errors.percent, 4) for number in numbers]
    else:
        spans = [bins.span(number) for number in numbers]
    return CategoryChart(
        kind="histogram",
        title=_TITLE,
        categories=spans,
        traces=traces,
        category_label=bins.errors.label,
        value_label="Rows",
        caption=bins.beyond,
    )


def _bars(bins: Bins, name: str, colour: Colour, chosen: Flags) -> Bars:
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


def _bin_width(values: Floats, low: float, high: float) -> float:
    span = max(high - low, max(abs(low), abs(high)) / 3) or 1.0
    width = round_step(span / np.clip(2 * math.sqrt(len(values)), 5, 60))
    return max(width, 1.0) if _are_whole(values) else width


def _are_whole(values: Floats) -> bool:
    return bool((values[:2000] % 1 == 0).all())
