"""A chart as spreadsheets and slides take it: categories, and each trace's value in each."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Literal

import numpy as np

from core.arrays import Floats
from core.evaluate.direction import direction_of
from core.formatting import number, percent, shortened
from core.present.blocks import Action, Remark
from core.present.charts.axes import category_axis, names_axis, number_axis
from core.present.charts.parts import Bars, Chart, Colour, Line, Marks, Rule
from core.present.wording import DIRECTIONS
from core.records import record
from core.setup import Formula


@record(eq=False)
class Trace:
    name: str
    colour: Colour
    values: Floats  # NaN where it has none


@record(eq=False, kw_only=True)
class CategoryChart:
    # Columns stand, and bars lie. A bridge is stacked columns, on its first trace, which is unseen.
    kind: Literal["histogram", "columns", "lines", "bars", "bridge"]
    title: str
    categories: list[str]
    traces: list[Trace]
    category_label: str = ""
    value_label: str = ""
    caption: Remark | None = None
    percent: bool = False
    starts_at: float = 0  # the scale of lines, or of a bridge
    figures: Sequence[str] = ()  # written beside each column of a bridge


def signed_traces(errors: Floats, formula: Formula) -> list[Trace]:
    """One for each direction that occurs. The errors have the sign that the formula gives them."""
    traces = []
    for sign in (-1, 1):
        way, own = direction_of(sign, formula), sign * errors > 0
        if own.any():
            traces.append(Trace(DIRECTIONS[way].capitalize(), way, np.where(own, errors, np.nan)))
    if (errors == 0).any() or not traces:
        traces.append(Trace("", "neutral", np.where(errors == 0, 0.0, np.nan)))
    return traces


def chart_of(
    shown: CategoryChart,
    *,
    say: Callable[[float], str] | None = None,
    action: Callable[[int], Action] | None = None,
) -> Chart:
    """The chart as the window and the PDF draw it. Only lines may share a category."""
    say = say or (percent if shown.percent else number)
    values = np.array([each.values for each in shown.traces])

    def tip(place: int) -> str:
        known = (each for each in shown.traces if not np.isnan(each.values[place]))
        lines = (f"{each.name} {say(each.values[place])}".strip() for each in known)
        return "\n".join([shown.categories[place], *lines])

    at, known = np.arange(len(shown.categories), dtype=float), values[~np.isnan(values)]
    layers: list[Marks] = []
    for each in shown.traces:
        ends = np.nan_to_num(each.values)
        marks: Marks = Line(at, each.values, colour=each.colour)
        if shown.kind == "bars":
            marks = Bars(0 * at, ends, -at - 0.32, -at + 0.32, colour=each.colour)
        elif shown.kind != "lines":
            marks = Bars(at - 0.38, at + 0.38, 0 * at, ends, colour=each.colour)
        layers.append(replace(marks, name=each.name, tip=tip, action=action))
    if shown.kind != "lines":
        known = np.append(known, 0)
        layers.append(Rule(0, upright=shown.kind == "bars", colour="ink"))
    scale = number_axis(
        shown.value_label, float(known.min()), float(known.max()), percent=shown.percent
    )
    if shown.kind != "bars":
        along = category_axis(shown.categories, shown.category_label)
        return Chart(shown.title, along, scale, tuple(layers), shown.caption, plain=shown)
    names = names_axis([shortened(name, 26) for name in shown.categories])
    figures = names_axis([say(each) for each in np.fmax.reduce(values).tolist()])
    return Chart(
        shown.title, scale, names, tuple(layers), shown.caption, right=figures, plain=shown
    )
