"""Actual against forecast. Rows that would overprint become one point, darker for more rows."""

import numpy as np

from core.arrays import Floats
from core.evaluate.analysis import Analysis
from core.formatting import count, sentence_case
from core.present import wording
from core.present.blocks import Link, Remark, RowPick
from core.present.charts.axes import bulk, number_axis
from core.present.charts.parts import Chart, Line, Points, series_colour
from core.table import Grouping, combine

_CELLS = 110  # along each side


def scatter(analysis: Analysis, forecast: int) -> Chart:
    rows = analysis.rows
    actual, predicted = rows.actual, rows.forecasts[forecast].point
    lows, highs = zip(bulk(actual), bulk(predicted), strict=True)
    low, high = min(lows), max(highs)
    inside = (actual >= low) & (predicted >= low) & (actual <= high) & (predicted <= high)
    shown = np.flatnonzero(inside)

    def cell(values: Floats) -> Grouping:
        places = values[shown]
        places -= low
        places *= _CELLS / (high - low or 1)
        return Grouping(places.astype(np.int32), _CELLS + 1)

    cells = combine([cell(actual), cell(predicted)], len(shown))
    firsts, sizes = shown[cells.firsts], cells.sizes

    def tip(point: int) -> str:
        row = int(firsts[point])
        name = (
            sentence_case(wording.row_phrase(rows, row))
            if sizes[point] == 1
            else f"{count(sizes[point], 'row')} near"
        )
        values = (wording.amount(each[row], analysis) for each in (actual, predicted))
        return "{}\nActual {}\nForecast {}".format(name, *values)

    def pick(point: int) -> RowPick:
        return RowPick("at that point", lambda: rows.positions[shown[cells.codes == point]])

    caption = Remark("Points above the line were forecast too high; points below it, too low.")
    if hidden := len(rows) - len(shown):
        off_chart = RowPick("off the chart", lambda: rows.positions[~inside])
        text = (
            f"Points above the line were forecast too high. {count(hidden, 'row')} off the chart."
        )
        caption = Remark(text, (Link("Show", off_chart),))
    axis = number_axis("Actual", low, high)
    ends = np.array([axis.low, axis.high])
    few = len(rows) < 60
    strength = None if few else 0.3 + 0.7 * np.log(sizes) / np.log(max(sizes.max(), 2))
    return Chart(
        "Actual against forecast",
        axis,
        number_axis("Forecast", low, high),
        (
            Points(
                actual[firsts],
                predicted[firsts],
                9 if few else 5,
                strength,
                colour=series_colour(forecast),
                tip=tip,
                action=pick,
            ),
            Line(ends, ends, "dashed", 1.2, colour="ink", name="Perfect forecast"),
        ),
        caption,
    )
