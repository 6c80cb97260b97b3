"""The share of rows that are within a given error."""

import math

import numpy as np

from core.arrays import Floats
from core.formatting import number, percent
from core.present.blocks import Remark, RowPick
from core.present.charts.axes import bulk, number_axis
from core.present.charts.errors import Errors
from core.present.charts.parts import (
    Chart,
    Colour,
    Line,
    Marks,
    Points,
    one_standing_out,
    series_colour,
)

_CURVE_POINTS = 300


def share_within(errors: list[Errors], names: list[str], chosen: int = 0) -> Chart:
    """A curve for each forecast: the higher, the better."""
    sizes = [np.abs(each.known) for each in errors]
    for each in sizes:
        each.sort()
    first, alone = errors[0], len(errors) == 1
    reached = [float(each[math.ceil(0.9 * len(each)) - 1]) for each in sizes]
    high = max(*(bulk(each)[1] for each in sizes), 1.05 * max(reached))
    curves = [
        _curve(each, ordered, high, series_colour(place), "" if alone else names[place])
        for place, (each, ordered) in enumerate(zip(errors, sizes, strict=True))
    ]
    layers: list[Marks] = [*one_standing_out(curves, chosen)]
    title = "Share of rows within a given miss"
    caption = Remark("The higher a curve, the more of its misses are small.")
    if alone:
        share = 100 * float(np.searchsorted(sizes[0], reached[0], "right")) / len(sizes[0])
        rows = "All rows" if share == 100 else f"{number(math.floor(share))}% of rows"
        caption = Remark(f"{rows} were within {first.say(reached[0])} of the actual.")
        layers.append(Points(np.array(reached), np.array([share]), 9, colour="mean"))
    label = "Size of the miss"
    if first.percent:
        label = f"Size of the miss, as % of the {first.analysis.setup.formula.percent_of}"
    return Chart(
        title,
        number_axis(label, 0, high, percent=first.percent),
        number_axis("Rows", 0, 100, percent=True),
        tuple(layers),
        caption,
    )


def _curve(errors: Errors, ordered: Floats, high: float, colour: Colour, name: str) -> Line:
    few = len(ordered) <= _CURVE_POINTS
    limits = np.unique(ordered) if few else np.linspace(0, high, _CURVE_POINTS)
    if few:  # a staircase, since no row lies between two neighbours
        limits = np.concatenate([[0], np.repeat(limits, 2), [max(1.05 * high, limits[-1])]])
    shares = within = 100 * np.searchsorted(ordered, limits, "right") / len(ordered)
    if few:  # each step is first drawn at the height of the one before
        shares = np.repeat(np.append(0, within[1:-1:2]), 2)

    def tip(point: int) -> str:
        share = percent(within[point])
        return f"{name}\n{share} of rows were within {errors.say(limits[point])}".strip()

    def missed_by_more(point: int) -> RowPick:
        limit = limits[point]
        return errors.pick(
            f"missed by more than {errors.say(limit)}", lambda each: np.abs(each) > limit
        )

    return Line(limits, shares, colour=colour, name=name, tip=tip, action=missed_by_more)
